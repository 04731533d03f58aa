//! A sheet of any resolution that is draped on shapes, dragged over one, or hangs in the way of one.

mod judge;
mod obstacle;

pub use judge::judge;

use crate::draw::Draw;
use crate::runner::Case;
use crate::scene::Pose;
use crate::support::*;
use glam::{DQuat, DVec2, UVec2};
use obstacle::Obstacle;
use std::f64::consts::FRAC_PI_2;
use std::fmt;

/// Metres between an obstacle's top and the pins that pass over it.
const HEADROOM: f64 = 0.07;
/// Of the hand that drags a sheet, in m/s².
const ACCELERATION: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    /// It falls on the obstacles, with no pins.
    Drape,
    /// A hand lifts its first row from the floor to this height, and draws it along z at this speed.
    Drag { height: f64, speed: f64 },
    /// It hangs by its first row, and the obstacle passes under that, along z.
    Sweep { speed: f64, spin: f64 },
}

pub struct Trial {
    action: Action,
    /// Vertices in a row and in a column, and the metres that they span.
    counts: UVec2,
    size: DVec2,
    /// Of the middle of the first row. The rows follow along -z.
    pose: Pose,
    /// The seed by which vertices are moved off the grid and cells are cut either way, if they are.
    disorder: Option<u64>,
    obstacles: Vec<Obstacle>,
    seconds: f64,
}

pub fn make(random: &mut Random) -> Trial {
    let size = DVec2::new(random.between(0.5, 1.5), random.between(0.5, 1.5));
    let spacing = size.max_element() / random.log_between(7.0, 63.0);
    let mut trial = Trial {
        action: Action::Drape,
        counts: (size / spacing).round().as_uvec2() + 1,
        size,
        pose: Pose::IDENTITY,
        disorder: random.chance(0.25).then(|| random.below(1 << 30) as u64),
        obstacles: vec![Obstacle::any(random)],
        seconds: 2.0,
    };
    trial.obstacles[0].pose.position.x += random.between(-0.4, 0.4) * size.x;
    match random.below(3) {
        0 => trial.drape(random),
        1 => trial.drag(random),
        _ => trial.sweep(random),
    }
    trial
}

impl Trial {
    fn drape(&mut self, random: &mut Random) {
        for _ in 0..random.below(3) {
            let mut other = Obstacle::any(random);
            other.pose.position += 0.5 * random.in_cube().with_y(0.0);
            self.obstacles.push(other);
        }
        let top = self.obstacles.iter().map(|obstacle| obstacle.reach(DVec3::Y)).fold(0.0, f64::max);
        let rotation = if random.chance(0.3) { DQuat::IDENTITY } else { random.heading() };
        let position = rotation * dvec3(0.0, top + random.log_between(0.03, 1.0), 0.5 * self.size.y);
        self.pose = Pose { position, rotation };
    }

    fn drag(&mut self, random: &mut Random) {
        let (obstacle, speed) = (&self.obstacles[0], random.log_between(0.5, 3.0));
        let (height, start) = (obstacle.reach(DVec3::Y) + HEADROOM, -obstacle.reach(DVec3::NEG_Z) - HEADROOM);
        self.action = Action::Drag { height, speed };
        self.pose = Pose::at(dvec3(0.0, 0.02, start));
        let way = obstacle.reach(DVec3::Z) - start + self.size.y + 0.2;
        self.seconds = lifting_seconds(height) + way / speed + speed / ACCELERATION;
    }

    fn sweep(&mut self, random: &mut Random) {
        let obstacle = &self.obstacles[0];
        let (speed, spin) = (random.log_between(0.5, 6.0), random.between(-2.0, 2.0).max(0.0));
        let radius = obstacle.radius() + HEADROOM;
        self.action = Action::Sweep { speed, spin };
        let position = dvec3(0.0, (obstacle.reach(DVec3::Y) + HEADROOM).max(0.3), radius);
        self.pose = Pose { position, rotation: DQuat::from_rotation_x(-FRAC_PI_2) };
        self.seconds = (2.0 * radius + self.size.y + 0.2) / speed;
    }

    /// How far the hand has moved at `time`.
    pub fn hand(&self, time: f64) -> DVec3 {
        let Action::Drag { height, speed } = self.action else { return DVec3::ZERO };
        let (lift, drawn) = ((time / lifting_seconds(height)).min(1.0), (time - lifting_seconds(height)).max(0.0));
        let gathering = drawn.min(speed / ACCELERATION);
        let way = 0.5 * ACCELERATION * gathering * gathering + speed * (drawn - gathering);
        dvec3(0.0, height * lift * lift * (3.0 - 2.0 * lift), way)
    }

    /// The vertices, row by row, and the triangles.
    fn mesh(&self) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let (columns, count) = (self.counts.x, self.counts.element_product());
        let (mut random, disorder) = (Random(self.disorder.unwrap_or(0)), f64::from(self.disorder.is_some()));
        let vertex = |at: u32| {
            let cell = UVec2::new(at % columns, at / columns).as_dvec2() + 0.2 * disorder * random.in_cube().truncate();
            let place = cell / (self.counts - 1).as_dvec2() * self.size;
            dvec3(place.x - 0.5 * self.size.x, 0.0, -place.y).as_vec3()
        };
        let vertices = (0..count).map(vertex).collect();
        let cut = |at: u32| {
            let [a, b, c, d] = [at, at + 1, at + columns + 1, at + columns];
            if random.chance(0.5 * disorder) { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
        };
        (vertices, (0..count - columns).filter(|at| at % columns != columns - 1).flat_map(cut).collect())
    }
}

/// A smooth step of `height` peaks at an acceleration of six times that over the square of its time.
fn lifting_seconds(height: f64) -> f64 {
    (6.0 * height / ACCELERATION).sqrt()
}

impl fmt::Display for Trial {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { action, counts, size, seconds, .. } = self;
        let order = if self.disorder.is_some() { "uneven" } else { "even" };
        write!(out, "  {action:.2?} for {seconds:.1} s: {counts} {order} vertices over {size:.2} m")?;
        self.obstacles.iter().try_for_each(|obstacle| write!(out, "\n  {obstacle}"))
    }
}

impl Case for Trial {
    fn prop_count(&self) -> usize {
        self.obstacles.len()
    }

    fn environment(&self) -> String {
        String::new()
    }
}
