//! Seated characters. A plain dynamic box is the car.

mod changes;
mod leaving;
mod sitting;

use super::*;

const DYNAMIC: u32 = TACTUS_BODY_DYNAMIC;
const BAD_STATE: TactusStatus = TACTUS_ERROR_INVALID_STATE;
/// 300 km/h.
const FAST: f32 = 83.0;

/// The feet are in the box, and the head is 1.1 m above its roof.
fn seat() -> TactusTransform {
    at(0.4, -0.2, 0.3)
}

/// On the level of the box's underside, and clear of its side by 0.3 m.
fn door() -> TactusTransform {
    at(1.5, -0.5, 0.3)
}

/// 1,500 kg and 1.8 x 1 x 4 m, with no friction.
fn add_car(world: &Solver, transform: TactusTransform, velocity: Vec3) -> TactusBodyId {
    let def = TactusBodyDef { mass: 1500.0, linear_velocity: velocity.into(), ..body_def(DYNAMIC, transform) };
    world.add_with(&def, &TactusColliderDef { friction: 0.0, ..collider_def(cuboid(0.9, 0.5, 2.0)) })
}

fn add_driver(world: &Solver, car: TactusBodyId) -> Walker {
    let driver = Walker::new(world, 50.0, 0.0, 50.0);
    driver.sit(car, seat());
    driver
}

/// A 1 m rod that the driver holds out to the side, above the car.
fn add_lance(world: &Solver, driver: &Walker) -> TactusBodyId {
    let lance = world.add(KINEMATIC, cuboid(0.5, 0.05, 0.05), at(0.0, 0.0, 0.0));
    world.attach(lance, driver.body, at(0.8, 1.2, 0.0));
    lance
}

fn run(world: &Solver, frames: u32) {
    (0..frames).for_each(|_| world.update(H));
}

/// Checks that `child` is at `offset` in the frame of `parent`, to a tenth of a millimetre.
#[track_caller]
fn assert_on(parent: TactusTransform, offset: TactusTransform, child: TactusTransform) {
    near(local(parent, position_of(child)).distance(position_of(offset)), 0.0, 1e-4);
    near((rotation_of(parent) * rotation_of(offset)).dot(rotation_of(child)).abs(), 1.0, 1e-6);
}

impl Walker {
    fn sit(&self, body: TactusBodyId, offset: TactusTransform) {
        ok(tactus_seat_character(self.solver.raw, self.body, body, offset));
    }

    fn get_out(&self, offset: TactusTransform) -> bool {
        output(|has_room| unsafe { tactus_unseat_character(self.solver.raw, self.body, offset, has_room) }) == 1
    }

    /// 0 if it is on foot.
    fn carrier(&self) -> TactusBodyId {
        output(|parent| unsafe { tactus_get_attachment(self.solver.raw, self.body, parent, null_mut()) })
    }

    fn tilt(&self) -> f32 {
        (rotation_of(self.solver.transform(self.body)) * Vec3::Y).distance(Vec3::Y)
    }
}
