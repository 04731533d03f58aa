//! One vehicle, from one step to the next.

use super::aids::{Aid, Aids};
use super::coupling::{Coupling, Part};
use super::drivetrain::{Drive, Drivetrain};
use super::ground::Survey;
use super::steering::{Going, Steering};
use super::tuning::Tuning;
use super::wheel::{Ground, Wheel};
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, TypedIndex};
use crate::exchange::{Activity, Blow, Controls, Force, Gauges, VehicleSetup, WheelReport};
use crate::math::{Mat3A, Real, Vec3A};
use crate::simulation::collision::BroadPhase;
use crate::simulation::world::{Tread, World};
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// kg/m³.
const AIR_DENSITY: f32 = 1.225;

#[derive(CloneInPlace, Image)]
pub(super) struct Vehicle {
    pub setup: Arc<VehicleSetup>,
    pub controls: Controls,
    pub tuning: Tuning,
    pub wheels: Vec<Wheel>,
    /// The second touches of this step, by wheel.
    pub edges: Vec<(usize, Ground)>,
    pub couplings: Vec<Coupling>,
    pub drivetrain: Drivetrain,
    pub steering: Steering,
    pub going: Going,
    pub aids: [Option<Aid>; 3],
    pub engine_work: f64,
    /// As `World::treads` has them, unless they are new.
    pub treads: Vec<Tread>,
    has_new_treads: bool,
    /// Its wheels know nothing of where it now is.
    pub is_placed: bool,
    /// Its wheels are to take the speed of the ground.
    pub takes_up_pace: bool,
    pub is_lowered: bool,
}

impl Vehicle {
    pub fn new(setup: Arc<VehicleSetup>) -> Self {
        Self {
            controls: Controls::default(),
            tuning: Tuning::default(),
            wheels: vec![Wheel { steer: Vec2::X, ..Wheel::default() }; setup.wheels.len()],
            edges: Vec::new(),
            couplings: Vec::new(),
            drivetrain: Drivetrain::new(&setup),
            steering: Steering::default(),
            going: Going::default(),
            aids: [None; 3],
            engine_work: 0.0,
            treads: Vec::new(),
            has_new_treads: false,
            is_placed: true,
            takes_up_pace: true,
            is_lowered: false,
            setup,
        }
    }

    pub fn redefine(&mut self, setup: Arc<VehicleSetup>) {
        self.drivetrain.shift(self.drivetrain.gear, &setup);
        self.setup = setup;
        self.tuning.outdate();
    }

    /// Finds the ground, and works out what the step asks of the wheels.
    pub fn prepare(&mut self, world: &World, broad_phase: &BroadPhase, candidates: &mut Vec<ColliderIndex>) {
        self.tune(world);
        if std::mem::take(&mut self.is_placed) {
            self.takes_up_pace |= !self.wheels.iter().any(Wheel::bears);
            for wheel in &mut self.wheels {
                (wheel.compression, wheel.ground, wheel.anchor) = (wheel.compression.fmax(0.0), None, None);
            }
        }
        self.find_ground(world, broad_phase, candidates);
        self.measure_going(world);
        let Self { setup, controls, tuning, going, wheels, .. } = self;
        self.steering.run(setup, tuning, going, *controls, world.seconds, wheels);
        let drive = Drive { setup, tuning, speed: going.speed, seconds: world.seconds };
        self.drivetrain.run(&drive, *controls, wheels);
        let most_force = drive.most_force();
        self.set_couplings(most_force, world.seconds);
        self.aids = self.choose_aids(world);
    }

    pub fn tune(&mut self, world: &World) {
        if self.tuning.update(world, &self.setup, &mut self.wheels) {
            Coupling::list(&self.setup, self.tuning.is_tracked, &self.wheels, &mut self.couplings);
        }
    }

    pub fn find_ground(&mut self, world: &World, broad_phase: &BroadPhase, candidates: &mut Vec<ColliderIndex>) {
        let survey = Survey { world, setup: &self.setup, tuning: &self.tuning };
        survey.find_candidates(broad_phase, candidates);
        survey.lower(candidates, &mut self.wheels, &mut self.edges);
        let treads = survey.list_treads(candidates, &self.wheels, &self.edges);
        if !treads.clone().eq(self.treads.iter().copied()) {
            self.treads.clear();
            self.treads.extend(treads);
            self.has_new_treads = true;
        }
    }

    fn measure_going(&mut self, world: &World) {
        let state = &world.states[self.setup.body];
        // A loose prop under one wheel says nothing of how the ground turns.
        let is_deck = |tread: &&Tread| {
            let ground = &world.bodies[tread.ground];
            tread.bears && ground.is_awake() && !(ground.is_dynamic() && ground.inverse_mass * self.tuning.mass > 1.0)
        };
        let deck = self.treads.iter().find(is_deck).map(|tread| &world.states[tread.ground]);
        let spin = state.angular_velocity - deck.map_or(Vec3::ZERO, |deck| deck.angular_velocity);
        let (rotation, takes_up_pace) = (Mat3A::from_quat(state.rotation), std::mem::take(&mut self.takes_up_pace));
        let own_speed = || (rotation * self.tuning.axes[0]).dot(state.linear_velocity.into());
        let last = if takes_up_pace { own_speed() } else { self.going.speed };
        self.going = Going::of(&self.tuning, &rotation, spin.into(), &self.wheels, last);
        for wheel in self.wheels.iter_mut().filter(|_| takes_up_pace) {
            (wheel.speed, wheel.velocity, wheel.is_stuck) = (self.going.speed, Vec2::X * self.going.speed, false);
        }
    }

    /// Tracks that are neither driven nor steered roll freely, as the wheels of a trailer do.
    fn set_couplings(&mut self, most_force: f32, seconds: f32) {
        let Self { setup, controls, tuning, going, wheels, steering, .. } = self;
        let is_worked = controls.throttle != 0.0 || steering.position != 0.0;
        let weight = tuning.mass * tuning.gravity;
        for coupling in &mut self.couplings {
            let drive = || 0.5 * coupling.ends().map(|(at, _)| wheels[at].demand.drive.abs()).sum::<f32>();
            let locked = |lock: f32| if lock == 1.0 { weight } else { lock * drive() };
            (coupling.most, coupling.lead) = match coupling.part {
                Part::Axle => (locked(setup.def.axle_lock), 0.0),
                Part::Centre => (locked(setup.def.center_lock), 0.0),
                _ if !is_worked => (0.0, 0.0),
                Part::Track => (weight, 0.0),
                Part::Sides => (most_force, steering.lead_of_tracks(tuning, going, seconds)),
            };
        }
    }

    fn choose_aids(&self, world: &World) -> [Option<Aid>; 3] {
        let Self { setup, tuning, going, steering, wheels, .. } = self;
        let gravity = world.free_fall_of(setup.body).into();
        let aids =
            Aids { tuning, going, steering, wheels, gravity, spin: world.states[setup.body].angular_velocity.into() };
        let (is_controlled, is_handbraking) = (setup.def.has_stability_control, self.controls.handbrake > 0.0);
        let roll = match tuning.is_single_track {
            true => setup.def.has_balance.then(|| aids.for_balance()),
            false => is_controlled.then(|| aids.against_tipping()),
        };
        let [spin, weave] = is_controlled.then(|| aids.against_spin(is_handbraking)).flatten().unwrap_or_default();
        [spin, weave, roll.flatten()]
    }

    /// Follows `prepare`, on the leading thread. It adds to `restless` the bodies that must wake, or stay awake.
    pub fn enter(&mut self, world: &mut World, restless: &mut Vec<BodyIndex>) {
        let body = self.setup.body;
        if std::mem::take(&mut self.has_new_treads) {
            world.treads.set(body, &self.treads);
        }
        if !world.bodies[body].is_awake() {
            return;
        }
        let is_turning = self.steering.position != if self.tuning.is_tracked { 0.0 } else { self.controls.steering };
        let mut is_restless = self.controls.throttle != 0.0 || is_turning;
        for tread in &self.treads {
            let ground = &world.bodies[tread.ground];
            restless.extend((ground.is_dynamic() && !ground.is_awake()).then_some(tread.ground));
            is_restless |= !ground.is_dynamic() && ground.is_awake() && world.states[tread.ground].top_speed() > 0.0
                || world.colliders[tread.collider].settings.surface_velocity != Vec3::ZERO;
        }
        restless.extend(is_restless.then_some(body));
        self.add_air(world);
    }

    fn add_air(&self, world: &mut World) {
        let (def, body) = (&self.setup.def, self.setup.body);
        if def.drag_area > 0.0 || def.downforce_area > 0.0 {
            let velocity = Vec3A::from(world.states[body].linear_velocity);
            // Taken implicitly, so that it cannot turn the body back.
            let drag = 0.5 * AIR_DENSITY * def.drag_area * velocity.length();
            let drag = drag / (1.0 + drag * world.seconds / self.tuning.mass);
            let down = 0.5 * AIR_DENSITY * def.downforce_area * velocity.dot(self.going.axes[0]).squared();
            let force = -(velocity * drag + self.going.axes[2] * down);
            world.add_load(&Force { body, force: force.into(), torque: Vec3::ZERO, wakes: false, top_speed: None });
        }
    }

    pub fn breaks(&self, world: &World) -> impl Iterator<Item = Blow> {
        let (body, state) = (&world.bodies[self.setup.body], &world.states[self.setup.body]);
        let treads = self.treads.iter().filter(|_| body.is_awake() && body.first_collider.some().is_some());
        treads.filter(|tread| world.colliders[tread.collider].is_special).filter_map(|tread| {
            let blow = |wheel: &Wheel| {
                let ground = wheel.ground.filter(|ground| ground.collider == tread.collider && wheel.bears())?;
                Some(Blow {
                    colliders: [tread.collider, body.first_collider],
                    point: state.centre() + ground.arms[0].as_dvec3(),
                    normal: ground.normal.into(),
                    speed: (-ground.velocity.dot(ground.normal)).fmax(0.0),
                    impulse: wheel.load() * world.seconds,
                    parts: [ground.part, 0],
                })
            };
            let whole = self.wheels.iter().filter_map(blow).reduce(Blow::join)?;
            (whole.impulse > world.colliders[tread.collider].settings.break_impulse).then_some(whole)
        })
    }

    /// At the step's end.
    pub fn report(&mut self, world: &World, wheels: &mut Vec<WheelReport>) -> Gauges {
        let body = &world.bodies[self.setup.body];
        let is_sound =
            self.wheels.iter().all(|wheel| (wheel.speed + wheel.compression + wheel.force.element_sum()).is_finite());
        if !(is_sound && self.engine_work.is_finite() && self.going.speed.is_finite() && body.settings.is_enabled) {
            // Its body has failed, and may be enabled again.
            let gear = self.drivetrain.gear;
            *self = Self { controls: self.controls, has_new_treads: true, ..Self::new(self.setup.clone()) };
            self.drivetrain.gear = gear;
        }
        if body.activity == Activity::Asleep {
            self.wheels.iter_mut().for_each(|wheel| (wheel.speed, wheel.velocity, wheel.skid) = (0.0, Vec2::ZERO, 0.0));
            (self.going.speed, self.drivetrain.rpm) = (0.0, self.setup.def.idle_rpm);
        }
        wheels.extend(self.wheels.iter().map(Wheel::report));
        self.wheels.iter_mut().for_each(|wheel| wheel.turned = 0.0);
        let Drivetrain { gear, rpm: engine_rpm, .. } = self.drivetrain;
        Gauges { engine_work: self.engine_work, speed: self.going.speed, engine_rpm, gear }
    }
}
