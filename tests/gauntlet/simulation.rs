//! A scene in a solver. All that goes in or comes out is in the scene's frame, wherever that is placed.

use crate::props::{moving, surface};
use crate::ragdoll;
use crate::report::print;
use crate::room::{Floor, Room};
use crate::scene::{Ground, Pose, Prop, Scene};
use crate::shape::{double, scaled, single};
use crate::support::*;
use glam::DMat3;
use std::sync::LazyLock;

pub static IS_TRACED: LazyLock<bool> = LazyLock::new(|| std::env::var("TACTUS_TRACE").is_ok_and(|value| value == "1"));

/// In place of the default, to see which failures more sub-steps mend.
static SUB_STEPS: LazyLock<Option<u32>> = LazyLock::new(|| {
    std::env::var("TACTUS_SUB_STEPS").ok().map(|count| count.parse().expect("TACTUS_SUB_STEPS is a number"))
});

const GROUND_LAYER: u32 = 1;
const PROP_LAYER: u32 = 2;

/// A prop at one moment.
#[derive(Clone, Copy)]
pub struct State {
    pub pose: Pose,
    /// The centre of mass.
    pub center: DVec3,
    pub velocity: DVec3,
    pub spin: DVec3,
    pub mass: f64,
    /// About the centre of mass.
    pub angular_momentum: DVec3,
    pub is_awake: bool,
}

impl State {
    pub fn spin_energy(&self) -> f64 {
        self.spin.dot(self.angular_momentum) / 2.0
    }

    pub fn kinetic_energy(&self) -> f64 {
        self.mass * self.velocity.length_squared() / 2.0 + self.spin_energy()
    }
}

pub struct Simulation<'a> {
    pub scene: &'a Scene,
    pub states: Vec<State>,
    /// How many steps have run.
    pub steps: u32,
    /// Seconds between the last two readings of the states.
    pub interval: f64,
    pub world: World<'static>,
    ragdoll: Option<TactusRagdollId>,
    bodies: Vec<(TactusBodyId, TactusMassDef)>,
}

impl<'a> Simulation<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self::with(scene, |_| {})
    }

    pub fn with(scene: &'a Scene, change: impl FnOnce(&mut TactusSolverDef)) -> Self {
        let world = World::with(|def| {
            def.thread_count = 1;
            def.gravity = single(scene.placement.rotation * scene.gravity);
            def.enable_sleep = u32::from(!matches!(scene.ground, Ground::Space));
            def.sub_steps = SUB_STEPS.unwrap_or(def.sub_steps);
            change(def);
        });
        let ground = match scene.ground {
            Ground::Space => Vec::new(),
            Ground::Room(room) => room.shapes(),
            Ground::Level(level) => vec![(scaled(level.shape, DVec3::ONE), Pose::IDENTITY)],
        };
        for (shape, pose) in ground {
            let mut pose = scene.placement.compose(pose);
            if matches!(scene.ground, Ground::Room(Room { floor: Floor::Plane, .. })) {
                // Along the plane that the library sees, once its rotation is rounded.
                pose.position += pose.rotation.as_quat().as_dquat().normalize() * dvec3(6e4, 0.0, 8e4);
            }
            let body = body_def(TACTUS_BODY_STATIC, pose.transform());
            world.add_with(&body, &TactusColliderDef { layers: GROUND_LAYER, ..collider_def(shape) });
            ok(tactus_release_shape(shape));
        }
        let (ragdoll, bodies) = scene.ragdoll_mode.map(|mode| ragdoll::create(*world, scene, mode, PROP_LAYER)).unzip();
        let bodies = bodies.unwrap_or_else(|| add_props_and_joints(*world, scene));
        let mass_of = |body| sized(|def, size| unsafe { tactus_get_mass_def(world.raw, body, def, size) });
        let bodies = bodies.into_iter().map(|body| (body, mass_of(body))).collect();
        let mut simulation = Self { scene, states: Vec::new(), steps: 0, interval: H, world, ragdoll, bodies };
        simulation.read();
        simulation
    }

    pub fn step(&mut self) {
        if let Some(ragdoll) = self.ragdoll.filter(|_| self.scene.ragdoll_mode != Some(TACTUS_RAGDOLL_LIMP)) {
            ragdoll::hold_pose(*self.world, ragdoll, self.scene);
            self.world.update(H);
        } else {
            self.world.step(1);
        }
        self.steps += 1;
        self.read();
    }

    /// Runs a frame, of any number of steps.
    pub fn update(&mut self, seconds: f64) {
        self.world.update(seconds);
        let steps = (self.world.time().simulation_seconds / H).round() as u32;
        (self.interval, self.steps) = (f64::from(steps - self.steps) * H, steps);
        if self.interval > 0.0 {
            self.read();
        }
    }

    pub fn body(&self, prop: usize) -> TactusBodyId {
        self.bodies[prop].0
    }

    pub fn is_asleep(&self) -> bool {
        self.states.iter().all(|state| !state.is_awake)
    }

    /// Kinetic and potential. The lowest point of every ground is at y = 0.
    pub fn energy(&self) -> f64 {
        self.states.iter().map(|state| self.energy_of(state)).sum()
    }

    fn energy_of(&self, state: &State) -> f64 {
        state.kinetic_energy() - state.mass * self.scene.gravity.dot(state.center)
    }

    /// Where the line first meets the ground, and the normal there.
    pub fn ground_between(&self, from: DVec3, to: DVec3) -> Option<(DVec3, DVec3)> {
        let placement = self.scene.placement;
        let (origin, translation) = (placement.point(from).into(), single(placement.rotation * (to - from)));
        let hit = self.world.filtered_ray(origin, translation, &ground_filter());
        (hit.body != 0).then(|| (from.lerp(to, hit.fraction.into()), placement.rotation.inverse() * double(hit.normal)))
    }

    pub fn is_clear_of_ground(&self, center: DVec3, radius: f64) -> bool {
        let (ball, place) = (sphere(radius as f32), Pose::at(self.scene.placement.point(center)).transform());
        let (raw, size) = (self.world.raw, size_of::<TactusOverlap>());
        let overlaps = output(|count| unsafe {
            tactus_overlap_shape(raw, ball, place, &ground_filter(), null_mut(), size, 0, count)
        });
        ok(tactus_release_shape(ball));
        overlaps == 0
    }

    fn read(&mut self) {
        self.states = self.bodies.iter().map(|(body, mass)| self.state_of(*body, mass)).collect();
        for (i, state) in self.states.iter().enumerate() {
            let (step, energy, State { pose, velocity, spin, .. }) = (self.steps, self.energy_of(state), state);
            if *IS_TRACED {
                let sleep = if state.is_awake { "" } else { ", asleep" };
                let motion = format!("velocity {velocity:.4}, spin {spin:.3}, energy {energy:.5e}");
                print(&format!("step {step} prop {i} {pose}, {motion}{sleep}"));
            }
            assert!(energy.is_finite(), "prop {i} is not finite at step {step}");
        }
    }

    fn state_of(&self, body: TactusBodyId, mass: &TactusMassDef) -> State {
        let (to_scene, transform) = (self.scene.placement.inverse(), self.world.transform(body));
        let rotation = rotation_of(transform).as_dquat().normalize();
        let pose = to_scene.compose(Pose { position: position_of(transform), rotation });
        let spin = to_scene.rotation * self.world.spin(body).as_dvec3();
        let ([xx, yy, zz], [yz, zx, xy]) = (double(mass.inertia).into(), double(mass.off_diagonal_inertia).into());
        let inertia = DMat3::from_cols_array(&[xx, xy, zx, xy, yy, yz, zx, yz, zz]);
        let activity = self.world.activity(body);
        // A body that the solver has given up on must not pass for one that sleeps.
        assert!(activity != TACTUS_ACTIVITY_INERT, "the solver disables a prop at step {}, {pose}", self.steps);
        State {
            pose,
            center: pose.point(double(mass.center)),
            velocity: to_scene.rotation * self.world.velocity(body).as_dvec3(),
            spin,
            mass: mass.mass.into(),
            angular_momentum: pose.rotation * (inertia * (pose.rotation.inverse() * spin)),
            is_awake: activity == TACTUS_ACTIVITY_AWAKE,
        }
    }
}

fn ground_filter() -> TactusQueryFilter {
    TactusQueryFilter { mask: GROUND_LAYER, ..query_filter() }
}

fn add_props_and_joints(solver: Solver, scene: &Scene) -> Vec<TactusBodyId> {
    let bodies: Vec<_> = scene.props.iter().map(|prop| add_prop(solver, scene.placement, prop)).collect();
    scene.joints.iter().for_each(|joint| joint.create(solver, scene.placement, &bodies));
    bodies
}

fn add_prop(solver: Solver, placement: Pose, prop: &Prop) -> TactusBodyId {
    let [velocity, spin] = [prop.velocity, prop.spin].map(|vector| single(placement.rotation * vector));
    let def = moving(placement.compose(prop.pose).transform(), velocity);
    let body = solver.create_body(&TactusBodyDef {
        is_bullet: prop.is_bullet.into(),
        linear_damping: prop.damping as f32,
        angular_damping: prop.damping as f32,
        ..def
    });
    for part in &prop.parts {
        let def = TactusColliderDef {
            offset: part.offset.transform(),
            density: prop.density as f32,
            layers: PROP_LAYER,
            group: prop.group,
            ..surface(part.shape.cook(), prop.friction as f32, prop.restitution as f32)
        };
        solver.create_collider(body, &def);
        ok(tactus_release_shape(def.shape));
    }
    // Last, since each collider moves the centre of mass, and with it the velocity of a spinning body.
    solver.set_spin(body, spin);
    body
}
