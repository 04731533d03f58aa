//! Life on a carrier, and what the tests of it share. The gauntlet compares whole random scenes with still ones.

mod bits;
mod cargo;
mod drawing;
mod jumps;
mod range;

use crate::characters::{Walker, play};
use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Posed,
    VelocityDriven,
    Dynamic,
}

const KINDS: [Kind; 3] = [Kind::Posed, Kind::VelocityDriven, Kind::Dynamic];
const JITTER: f64 = 0.2;

/// Every kind of carrier in every mode, at a low, a usual and a high frame rate.
fn every_ride() -> impl Iterator<Item = (Kind, u32, f64)> {
    KINDS
        .into_iter()
        .flat_map(|kind| MODES.into_iter().flat_map(move |mode| [30.0, 60.0, 240.0].map(|fps| (kind, mode, fps))))
}

/// A deck of 8 by 4 m, whose top is at its origin, at a steady velocity.
#[derive(Clone, Copy)]
struct Wagon {
    solver: Solver,
    body: TactusBodyId,
    kind: Kind,
    start: DVec3,
    velocity: DVec3,
}

impl Wagon {
    fn new(world: &World, kind: Kind, start: DVec3, velocity: DVec3) -> Self {
        let def =
            body_def(if kind == Kind::Dynamic { TACTUS_BODY_DYNAMIC } else { TACTUS_BODY_KINEMATIC }, place(start));
        let linear_velocity = if kind == Kind::Posed { Vec3::ZERO } else { velocity.as_vec3() }.into();
        let body = world.create_body(&TactusBodyDef { linear_velocity, mass: 1e9, gravity_scale: 0.0, ..def });
        let wagon = Self { solver: **world, body, kind, start, velocity };
        wagon.fit(DVec3::Y * -0.25, vec3(4.0, 0.25, 2.0));
        wagon
    }

    fn fit(self, centre: DVec3, half: Vec3) {
        let def = TactusColliderDef { offset: place(centre), ..collider_def(cuboid(half.x, half.y, half.z)) };
        self.solver.create_collider(self.body, &def);
    }

    fn drive(self, time: f64) {
        if self.kind == Kind::Posed {
            self.solver.move_kinematic(self.body, place(self.start + self.velocity * time));
        }
    }

    /// A box of 0.4 m and 1 kg, at rest relative to the wagon's pose as the host reads it.
    fn load(self, centre: DVec3) -> TactusBodyId {
        add_box(self.solver, self.solver.position(self.body) + centre, self.velocity)
    }

    fn board(self, feet: DVec3) -> Walker {
        let feet = self.solver.position(self.body) + feet;
        Walker::new(&self.solver, feet.x, feet.y, feet.z)
    }

    /// Where a body is drawn on it.
    fn drawn(self, body: TactusBodyId) -> DVec3 {
        local(self.solver.drawn(self.body), position_of(self.solver.drawn(body)))
    }

    /// A box that hangs 1 m under `hook`.
    fn hang(self, hook: DVec3) -> TactusBodyId {
        let lamp = self.load(hook - DVec3::Y);
        let def = sized(|def, size| unsafe { tactus_joint_def_init(def, size) });
        let (body_a, body_b, frame_a, frame_b) = (self.body, lamp, place(hook), place(DVec3::Y));
        let def = TactusJointDef { kind: TACTUS_JOINT_BALL, body_a, body_b, frame_a, frame_b, ..def };
        output(|joint| unsafe { tactus_create_joint(self.solver.raw, &def, joint) });
        lamp
    }
}

fn place(position: DVec3) -> TactusTransform {
    posed(position, Quat::IDENTITY)
}

fn add_box(solver: Solver, centre: DVec3, velocity: DVec3) -> TactusBodyId {
    let def = TactusBodyDef {
        linear_velocity: velocity.as_vec3().into(),
        mass: 1.0,
        ..body_def(TACTUS_BODY_DYNAMIC, place(centre))
    };
    solver.add_with(&def, &collider_def(cuboid(0.2, 0.2, 0.2)))
}

#[track_caller]
fn assert_at(found: DVec3, expected: DVec3, tolerance: f64, case: impl std::fmt::Debug) {
    assert!(found.distance(expected) <= tolerance, "{found} is not within {tolerance} of {expected}: {case:?}");
}
