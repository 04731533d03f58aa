//! Strews one part of a level with props, doors and lifts.

use super::Outing;
use crate::draw::{self, Draw};
use crate::joint::Joint;
use crate::level::{LEVELS, Level};
use crate::scene::{Ground, Pose, Prop, Scene};
use crate::shape::{Kind, Shape, mesh, quad};
use crate::simulation::Simulation;
use crate::support::*;
use glam::DQuat;
use std::f64::consts::{FRAC_PI_2, TAU};

/// Metres from the middle within which everything starts.
const RANGE: f64 = 5.0;
const PROPS: usize = 30;
/// Metres. A lift leaves this much under a ceiling, which crushes a bot and no prop.
const HEADROOM: f64 = 1.3;
const LIFT_HALF_WIDTH: f64 = 0.8;

/// A piston that rises out of the floor, so that nothing can get under it.
#[derive(Debug)]
pub struct Lift {
    floor: DVec3,
    rise: f64,
    period: f64,
    is_mesh: bool,
}

impl Lift {
    pub fn create(&self, solver: Solver) -> TactusBodyId {
        let body = solver.create_body(&body_def(TACTUS_BODY_KINEMATIC, self.pose(0.0)));
        let (half, depth) = (LIFT_HALF_WIDTH, 0.5 * self.rise + 0.1);
        let top = quad(dvec3(-half, 0.0, -half), DVec3::Z * 2.0 * half, DVec3::X * 2.0 * half);
        let shaft = (cuboid(half as f32, depth as f32, half as f32), -depth - 0.05 * f64::from(self.is_mesh));
        for (shape, y) in self.is_mesh.then(|| (mesh(&top), 0.0)).into_iter().chain([shaft]) {
            solver.create_collider(
                body,
                &TactusColliderDef { offset: at(0.0, y, 0.0), layers: 4, ..collider_def(shape) },
            );
            ok(tactus_release_shape(shape));
        }
        body
    }

    pub fn pose(&self, time: f64) -> TactusTransform {
        Pose::at(self.floor + DVec3::Y * (0.5 * self.rise * (1.0 - (TAU * time / self.period).cos()))).transform()
    }

    pub fn top_speed(&self) -> f64 {
        0.5 * self.rise * TAU / self.period
    }
}

/// Finds places on the floor round one point.
struct Surveyor<'a> {
    simulation: &'a Simulation<'a>,
    middle: DVec3,
}

impl Surveyor<'_> {
    /// A point of level ground with a clear ball of `radius` over it, and the height of what is over that.
    fn spot(&self, random: &mut Random, radius: f64) -> Option<(DVec3, f64)> {
        (0..50).find_map(|_| {
            let over = self.middle + (random.in_cube() * RANGE).with_y(1.5);
            let (floor, normal) = self.simulation.ground_between(over, over - DVec3::Y * 4.0)?;
            let ceiling = self.simulation.ground_between(floor + DVec3::Y * 0.01, floor + DVec3::Y * 10.0);
            let is_clear = self.simulation.is_clear_of_ground(floor + DVec3::Y * (1.2 * radius + 0.01), radius);
            (normal.y > 0.85 && is_clear).then(|| (floor, ceiling.map_or(10.0, |ceiling| ceiling.0.y - floor.y)))
        })
    }
}

pub fn make(random: &mut Random) -> Outing {
    let level = &LEVELS[random.below(LEVELS.len())];
    let empty = Scene::new("bots", Ground::Level(level), Vec::new());
    let simulation = Simulation::new(&empty);
    let (surveyor, spots) = loop {
        let surveyor = Surveyor { simulation: &simulation, middle: any_point(random, level) };
        // With fewer spots than bots, some start in one place.
        let spots = (0..3 + random.below(8)).filter_map(|_| surveyor.spot(random, 0.4).filter(|spot| spot.1 > 2.0));
        let spots: Vec<_> = spots.map(|(floor, _)| floor + DVec3::Y * 0.1).collect();
        if spots.len() >= 2 {
            break (surveyor, spots);
        }
    };
    let lifts = (0..2).filter_map(|_| {
        let (floor, room) = surveyor.spot(random, 1.5 * LIFT_HALF_WIDTH)?;
        let (rise, period) = (random.between(0.5, 3.0).min(room - HEADROOM), random.between(3.0, 10.0));
        let cellar = simulation.ground_between(floor - DVec3::Y * 0.05, floor - DVec3::Y * 6.0);
        cellar.is_none().then_some(Lift { floor, rise, period, is_mesh: random.chance(0.5) })
    });
    let lifts: Vec<_> = lifts.collect();

    let mut scene = Scene { summary: "among props, doors and lifts".into(), ..empty.clone() };
    (0..2).for_each(|_| add_door(random, &surveyor, &lifts, &mut scene));
    for least in (0..PROPS).map(|prop| if prop < 4 { 0.35 } else { 0.015 }) {
        let size = draw::size_between(random, least, 0.7);
        let mut prop = Prop { density: random.log_between(100.0, 3000.0), ..draw::prop(random, size) };
        if let Some((floor, _)) = surveyor.spot(random, prop.reach()) {
            prop.pose.position = floor + DVec3::Y * (1.2 * prop.reach() + 0.01);
            add_if_clear(&mut scene, prop);
        }
    }
    let (mode, fps) = (MODES[random.below(3)], random.log_between(30.0, 144.0));
    Outing { scene, lifts, spots, is_stormy: random.chance(0.3), mode, fps, seed: random.below(1 << 30) as u64 }
}

fn any_point(random: &mut Random, level: &Level) -> DVec3 {
    let [a, b, c] = level.triangles[random.below(level.triangles.len())];
    a.lerp(b.lerp(c, random.unit()), random.unit().sqrt())
}

fn add_if_clear(scene: &mut Scene, prop: Prop) -> bool {
    let is_clear = |other: &Prop| other.pose.position.distance(prop.pose.position) > other.reach() + prop.reach();
    scene.props.iter().all(is_clear).then(|| scene.props.push(prop)).is_some()
}

/// Of 20 to 60 kg, on a free hinge. A lift would tear it off, so none is in its reach.
fn add_door(random: &mut Random, surveyor: &Surveyor, lifts: &[Lift], scene: &mut Scene) {
    let is_clear = |floor: DVec3| lifts.iter().all(|lift| (lift.floor - floor).with_y(0.0).length() > 2.6);
    let Some((floor, _)) = (0..4).find_map(|_| surveyor.spot(random, 1.1).filter(|spot| is_clear(spot.0))) else {
        return;
    };
    let leaf = draw::prop_of(random, Shape::new(Kind::Box, dvec3(0.9, 1.9, 0.04)));
    let pose = Pose { position: floor + DVec3::Y * 1.2, rotation: random.heading() };
    if add_if_clear(scene, Prop { pose, density: random.between(300.0, 900.0), ..leaf }) {
        let hinge = pose.compose(Pose { position: DVec3::X * 0.45, rotation: DQuat::from_rotation_z(FRAC_PI_2) });
        scene.joints.push(Joint::new(TACTUS_JOINT_HINGE, &scene.props, None, scene.props.len() - 1, hinge));
    }
}
