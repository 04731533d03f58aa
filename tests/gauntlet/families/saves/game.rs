//! A scene of another family, and a host that plays in it. What the host does depends only on the frame's number and on
//! what it reads, so another process can take over.

use crate::bots::{self, Outing};
use crate::draw::Draw;
use crate::fair::{Fair, character, grip};
use crate::families::{cloths, heaps, levels, loads, loops, mechanisms, skeletons, stacks, vehicles};
use crate::readings;
use crate::riders::{self, Ride};
use crate::runner::Case;
use crate::scene::Scene;
use crate::shape::single;
use crate::simulation::Simulation;
use crate::support::*;
use std::fmt;

/// The user data of what the host has thrown in; and of the first body that it drives, which the next ones count on from.
const THROWN: u64 = 999;
const DRIVEN: u64 = 1000;

enum Stage {
    Props(Scene),
    Outing(Outing),
    Ride(Ride),
    Rally(vehicles::Rally),
    Sheet(cloths::Trial),
    Fair,
}

pub struct Game {
    pub seed: u64,
    stage: Stage,
    mode: u32,
    can_sleep: bool,
    fps: f64,
    /// The one that it is saved in.
    pub frame: u32,
    /// It is saved after the host's writes, and not after the update.
    pub is_mid_frame: bool,
}

impl Game {
    pub fn new(seed: u64) -> Self {
        let random = &mut Random(seed);
        let props =
            [heaps::make, levels::make, stacks::make, loads::make, mechanisms::make, loops::make, skeletons::make];
        let stage = match random.below(props.len() + 7) {
            0 => Stage::Outing(bots::make(random)),
            1 | 2 => Stage::Ride(riders::steady::make(random)),
            3 => Stage::Ride(riders::rough::make(random)),
            4 => Stage::Rally(vehicles::make(random)),
            5 => Stage::Sheet(cloths::make(random)),
            6 => Stage::Fair,
            other => Stage::Props(props[other - 7](random)),
        };
        let (mode, can_sleep, fps) = (MODES[random.below(3)], random.chance(0.5), random.log_between(30.0, 150.0));
        Self { seed, stage, mode, can_sleep, fps, frame: random.below(200) as u32, is_mid_frame: random.chance(0.5) }
    }

    pub fn build(&self) -> World<'static> {
        let settings = |def: &mut TactusSolverDef| {
            (def.sync_mode, def.thread_count, def.enable_sleep) = (self.mode, 1, self.can_sleep.into());
            def.report_all_contacts = (self.seed % 2) as u32;
        };
        let world = match &self.stage {
            Stage::Props(scene) | Stage::Outing(Outing { scene, .. }) => Simulation::with(scene, settings).world,
            _ => World::with(settings),
        };
        let driven = match &self.stage {
            Stage::Props(_) => Vec::new(),
            Stage::Outing(outing) => {
                outing.spots.iter().take(4).for_each(|&spot| _ = character(*world, spot.into()));
                outing.lifts.iter().map(|lift| lift.create(*world)).collect()
            }
            Stage::Ride(ride) => vec![riders::build(*world, ride).carrier],
            Stage::Rally(rally) => {
                rally.build(*world, &mut Random(self.seed));
                Vec::new()
            }
            Stage::Sheet(trial) => vec![trial.build(*world)],
            Stage::Fair => vec![Fair::new(*world).platform],
        };
        (DRIVEN..).zip(driven).for_each(|(mark, body)| ok(tactus_set_body_user_data(world.raw, body, mark)));
        world
    }

    /// At its start. Frames vary by a fifth.
    pub fn time_of(&self, frame: u32) -> f64 {
        let jitter = if frame == 0 { 0.0 } else { Random(self.seed ^ u64::from(frame)).between(-0.1, 0.1) };
        (f64::from(frame) + jitter) / self.fps
    }

    pub fn update(&self, world: Solver, frame: u32) {
        world.update(self.time_of(frame + 1) - self.time_of(frame));
    }

    /// The host's writes in a frame. From `calm` on it leaves things alone, and only a ride goes on.
    pub fn write(&self, world: Solver, frame: u32, calm: u32) {
        let (random, bodies) = (&mut Random(self.seed.rotate_left(20) ^ u64::from(frame)), world.bodies());
        let time = self.time_of(if matches!(self.stage, Stage::Ride(_)) { frame } else { frame.min(calm) } + 1);
        for &body in &bodies {
            if let Some(number) = user_data(world, body).checked_sub(DRIVEN).filter(|&number| number < 100) {
                self.drive(world, body, number as usize, time);
            }
            if frame == calm || frame < calm && random.chance(0.05) {
                steer(world, body, random, f32::from(frame < calm));
            }
        }
        if frame < calm && random.chance(0.1) {
            meddle(world, &bodies, random);
        }
    }

    fn drive(&self, world: Solver, body: TactusBodyId, number: usize, time: f64) {
        match &self.stage {
            Stage::Outing(outing) => world.move_kinematic(body, outing.lifts[number].pose(time)),
            Stage::Ride(ride) => riders::drive(world, ride, body, time),
            Stage::Sheet(trial) => world.move_kinematic(body, posed(trial.hand(time), Quat::IDENTITY)),
            _ => world.move_kinematic(body, Fair::platform_at(time)),
        }
    }

    /// What things are at rest on, if that is not the ground.
    pub fn carrier(&self, world: Solver) -> Option<TactusBodyId> {
        let is_carrier =
            |&body: &TactusBodyId| matches!(self.stage, Stage::Ride(_)) && user_data(world, body) == DRIVEN;
        world.bodies().into_iter().find(is_carrier)
    }
}

fn user_data(world: Solver, body: TactusBodyId) -> u64 {
    output(|data| unsafe { tactus_get_body_user_data(world.raw, body, data) })
}

/// If the body is a character on foot, or a chassis. An `effort` of 0 stops it.
fn steer(world: Solver, body: TactusBodyId, random: &mut Random, effort: f32) {
    let [x, z, jump] = [(); 3].map(|()| effort * random.between(-1.0, 1.0) as f32);
    _ = tactus_steer_character(world.raw, body, v(3.0 * x, 0.0, 3.0 * z), (8.0 * jump - 3.0).max(0.0));
    match output(|vehicle| unsafe { tactus_get_body_vehicle(world.raw, body, vehicle) }) {
        0 => {}
        vehicle => ok(tactus_set_vehicle_input(world.raw, vehicle, x, 1.0 - effort, z, 1.0 - effort)),
    }
}

fn meddle(world: Solver, bodies: &[TactusBodyId], random: &mut Random) {
    let (body, way, raw) = (bodies[random.below(bodies.len())], random.direction(), world.raw);
    let (kind, mark) = (output(|kind| unsafe { tactus_get_body_kind(raw, body, kind) }), user_data(world, body));
    if kind != TACTUS_BODY_DYNAMIC || mark >= DRIVEN {
        let clothed = readings::cloths(world).into_iter().filter(|_| random.chance(0.2));
        return clothed.for_each(|cloth| ok(tactus_wake_cloth(raw, cloth)));
    }
    let mass = f64::from(output(|mass| unsafe { tactus_get_mass(raw, body, mass) }));
    match random.below(6) {
        _ if mark == THROWN => world.destroy_body(body),
        0 | 1 => world.apply_impulse(body, single(way * 0.1 * mass)),
        2 | 3 => world.apply_force(body, single(way * 5.0 * mass)),
        4 => {
            let (shape, place) = (cuboid(0.1, 0.05, 0.1), posed(world.position(body) + 2.0 * DVec3::Y, Quat::IDENTITY));
            let def = TactusBodyDef {
                user_data: THROWN,
                linear_velocity: world.velocity(body).into(),
                ..body_def(kind, place)
            };
            let thrown = world.add_with(&TactusBodyDef { mass: 0.1 * mass as f32, ..def }, &collider_def(shape));
            ok(tactus_release_shape(shape));
            if random.chance(0.2) {
                grip(world, thrown, body, at(0.0, 2.0, 0.0));
            }
        }
        _ => ok(tactus_wake_body(raw, body)),
    }
}

impl Case for Game {
    fn prop_count(&self) -> usize {
        1
    }

    fn environment(&self) -> String {
        String::new()
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { mode, can_sleep, fps, frame, is_mid_frame, .. } = self;
        let when = if *is_mid_frame { "in" } else { "before" };
        writeln!(f, "  saved {when} frame {frame}; mode {mode} at {fps:.0} fps, sleep {can_sleep}")?;
        match &self.stage {
            Stage::Props(scene) => write!(f, "  {}", scene.summary),
            Stage::Outing(outing) => write!(f, "  bots: {}", outing.scene.summary),
            Stage::Ride(ride) => write!(f, "{ride}"),
            Stage::Rally(rally) => write!(f, "  {rally}"),
            Stage::Sheet(trial) => write!(f, "{trial}"),
            Stage::Fair => write!(f, "  the fair"),
        }
    }
}
