//! One wheel through the sub-steps: its suspension and its tyre, on the rows of its touch.

use super::leverage::{Bodies, Twist};
use super::rows::{Grounds, Rows};
use super::suspension::Suspension;
use super::tyre::{Rules, Traction};
use super::wheel::Wheel;
use glam::{Vec2, Vec3A, Vec3Swizzles};
use std::f32::consts::TAU;

/// The most load, over that at rest, that is taken for a first guess. More was a blow, which will not come again.
const STEADY_LOAD: f32 = 20.0;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub rows: Option<Rows>,
    pub suspension: Suspension,
    pub tyre: Traction,
    /// From its anchor, if it has one: as the step began, and as the sub-step did.
    stretch: Option<[Vec2; 2]>,
    pub partner: usize,
    /// The sub-step's: the ground's, and the couplings'.
    pub impulse: Vec3A,
    pub coupled: f32,
    /// The speed that the wheel is expected to end the sub-step with.
    pub foreseen: f32,
    /// What its ground bears of the suspension's force, and what its edge does.
    forces: [f32; 2],
    /// Over the step.
    whole: Vec3A,
    rolled: f32,
}

/// A wheel's second touch, with no friction.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub corner: usize,
    pub rows: Rows,
}

impl Corner {
    /// For the wheel numbered `at`.
    #[inline(always)]
    pub fn new(wheel: &Wheel, at: usize, rows: Option<Rows>, seconds: f32) -> Self {
        let (velocity, response, give) = match (&rows, &wheel.ground) {
            (Some(rows), Some(ground)) => {
                (rows.along_axes(ground.velocity).xy(), rows.response[0].xy(), rows.give(seconds))
            }
            _ => (wheel.velocity, Vec2::ZERO, 0.0),
        };
        let steady = (STEADY_LOAD * wheel.build.rest_load / wheel.force.z).min(1.0);
        Self {
            suspension: Suspension::new(wheel.build.spring, wheel.compression, seconds, give),
            tyre: Traction::new(wheel, velocity, response, seconds),
            stretch: rows.as_ref().zip(wheel.stretch).map(|(rows, stretch)| [rows.along_axes(stretch).xy(); 2]),
            partner: wheel.build.partner.map_or(at, usize::from),
            impulse: if rows.is_some() { wheel.force * (seconds * steady) } else { Vec3A::ZERO },
            coupled: 0.0,
            foreseen: 0.0,
            forces: [0.0; 2],
            whole: Vec3A::ZERO,
            rolled: 0.0,
            rows,
        }
    }

    /// `partner` is the compression of the wheel across from it.
    #[inline(always)]
    pub fn begin_sub_step(&mut self, rules: &Rules, partner: f32) {
        self.suspension.begin_sub_step(partner);
        self.tyre.begin_sub_step(rules, self.impulse.x, self.impulse.z, self.coupled, self.stretch.is_some());
    }

    /// Returns whether it is on its stop.
    #[inline(always)]
    pub fn solve(&mut self, grounds: &Grounds, velocity: &mut Twist, bodies: &mut impl Bodies, seconds: f32) -> bool {
        let Some(rows @ &Rows { response: [diagonal, of_load], steepness, .. }) = self.rows.as_ref() else {
            self.tyre.spin_freely();
            return false;
        };
        let free = rows.speeds(grounds, *velocity, bodies) - diagonal * self.impulse;
        let (force, is_stiff) = self.suspension.solve(rows.level - free.z * (seconds * steepness), self.forces[1]);
        let (load, stretch) = (force * (seconds * steepness), self.stretch.map_or(Vec2::ZERO, |stretch| stretch[1]));
        let along = self.tyre.solve((free + of_load * (load - self.impulse.z)).xy(), stretch, load);
        let impulse = Vec3A::new(along.x, along.y, load);
        rows.apply(grounds, velocity, bodies, impulse - std::mem::replace(&mut self.impulse, impulse));
        self.forces[0] = force;
        is_stiff
    }

    pub fn solve_edge(
        &mut self,
        rows: &Rows,
        grounds: &Grounds,
        velocity: &mut Twist,
        bodies: &mut impl Bodies,
        seconds: f32,
    ) {
        let (per_force, give) = (seconds * rows.steepness, rows.give(seconds));
        let free = rows.level - rows.speeds(grounds, *velocity, bodies).z * per_force + give * self.forces[1];
        let (force, _) = self.suspension.with_response(give).solve(free, self.forces[0]);
        rows.apply(grounds, velocity, bodies, Vec3A::Z * ((force - self.forces[1]) * per_force));
        self.forces[1] = force;
    }

    /// Follows the bodies to where they are, `time` into the step. Returns the engine's work.
    #[inline(always)]
    pub fn end_sub_step(
        &mut self,
        grounds: &Grounds,
        movement: Twist,
        bodies: &impl Bodies,
        [time, seconds]: [f32; 2],
    ) -> f32 {
        let mut level = f32::MIN;
        if let Some(rows) = &mut self.rows {
            let moved = rows.follow(grounds, movement, bodies, time);
            self.stretch = self.stretch.filter(|_| self.tyre.is_stuck).map(|[first, _]| [first, first + moved.xy()]);
            level = rows.level;
        }
        self.suspension.end_sub_step(level);
        (self.whole, self.rolled) = (self.whole + self.impulse, self.rolled + self.tyre.speed * seconds);
        ((self.tyre.drive - self.coupled) * self.tyre.speed).max(0.0)
    }

    /// After the last of so many `sub_steps`.
    #[inline(always)]
    pub fn store(&self, wheel: &mut Wheel, seconds: f32, sub_steps: u32) {
        if let (Some(ground), Some(rows)) = (&mut wheel.ground, &self.rows) {
            ground.level = rows.level;
        }
        let Traction { speed, velocity, skid, is_stuck, .. } = self.tyre;
        (wheel.speed, wheel.velocity, wheel.skid, wheel.is_stuck) = (speed, velocity, skid, is_stuck);
        (wheel.force, wheel.mean_force) = (self.impulse / seconds, self.whole / (seconds * sub_steps as f32));
        (wheel.compression, wheel.turned) = (self.suspension.compression, self.rolled / wheel.build.tyre.radius);
        let angle = wheel.angle + wheel.turned;
        wheel.angle = angle - TAU * (angle / TAU + 0.5_f32.copysign(angle)) as i64 as f32;
    }
}
