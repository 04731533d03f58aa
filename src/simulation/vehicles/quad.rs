//! Four wheels through the sub-steps: their suspensions and their tyres, on the rows of their touches.

use super::bodies::{Bodies, Inertia, Twist};
use super::four::{Four, all, lanes_of, only, positive};
use super::rows::Rows;
use super::suspension::Suspension;
use super::tyre::{Rolling, Rules, Traction};
use super::wheel::{Ground, Wheel};
use crate::geometry::Vec3x4;
use crate::math::{Vec3A, Vec4};
use glam::{BVec4A, Vec2};
use std::f32::consts::TAU;

/// The most load, over that at rest, that is taken for a first guess. More was a blow, which will not come again.
const STEADY_LOAD: f32 = 20.0;
/// Wheels are *soft* while all of them together would take back less than this share of a change in a sub-step. They can
/// then be solved at once. With more they would overshoot, which the warm start doubles.
const SOFT: f32 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Quad {
    /// The lanes that have a wheel.
    pub count: usize,
    pub rows: Rows,
    pub suspension: Suspension,
    pub tyre: Traction,
    /// Of each wheel: the number of the one across from it, or its own.
    pub partners: [u8; 4],
    is_anchored: BVec4A,
    /// From the anchor: as the step began, and as the sub-step did.
    stretch: [[Vec4; 2]; 2],
    /// The sub-step's: the ground's, and the couplings'.
    pub impulse: Vec3x4,
    pub coupled: Vec4,
    /// The speed that the wheel is expected to end the sub-step with.
    pub foreseen: Vec4,
    /// What its ground bears of the suspension's force, and what its edge does.
    forces: [Vec4; 2],
    /// Over the step.
    whole: Vec3x4,
    rolled: Vec4,
}

/// What a solve would leave.
pub(super) struct Trial {
    impulse: Vec3x4,
    force: Vec4,
    rolling: Rolling,
    pub is_stopped: bool,
}

impl Quad {
    /// For `count` wheels from the one numbered `first`.
    #[inline(always)]
    pub fn new(
        wheels: &Four<Wheel>,
        grounds: &Four<Ground>,
        rows: Rows,
        [first, count]: [usize; 2],
        seconds: f32,
    ) -> Self {
        let (over, force) =
            (rows.along_axes(&grounds.vectors(|ground| ground.velocity)), wheels.vectors(|wheel| wheel.force));
        let velocity = [
            Vec4::select(rows.has_ground, over.x, wheels.numbers(|wheel| wheel.velocity.x)),
            Vec4::select(rows.has_ground, over.y, wheels.numbers(|wheel| wheel.velocity.y)),
        ];
        let steady =
            (STEADY_LOAD * wheels.numbers(|wheel| wheel.build.rest_load) / force.z.max(all(1e-30))).min(Vec4::ONE);
        let stretch = rows.along_axes(&wheels.vectors(|wheel| wheel.stretch.unwrap_or(Vec3A::ZERO)));
        let springs = Four(wheels.0.map(|wheel| &wheel.build.spring));
        Self {
            count,
            suspension: Suspension::new(&springs, wheels.numbers(|wheel| wheel.compression), seconds),
            tyre: Traction::new(wheels, grounds, velocity, seconds),
            partners: [0, 1, 2, 3].map(|lane| wheels.0[lane].build.partner.unwrap_or((first + lane) as u8)),
            is_anchored: wheels.flags(|wheel| wheel.stretch.is_some()),
            stretch: [[stretch.x, stretch.y]; 2],
            impulse: force * only(rows.has_ground, steady * seconds),
            coupled: Vec4::ZERO,
            foreseen: Vec4::ZERO,
            forces: [Vec4::ZERO; 2],
            whole: Vec3x4::default(),
            rolled: Vec4::ZERO,
            rows,
        }
    }

    /// `partners` are the compressions of those. Returns whether it is soft, among so many `wheels`.
    #[inline(always)]
    pub fn begin_sub_step(&mut self, rules: &Rules, partners: Vec4, wheels: f32, seconds: f32) -> bool {
        self.suspension.begin_sub_step(partners);
        self.tyre.begin_sub_step(rules, &self.impulse, self.coupled, self.is_anchored);
        let Vec3x4 { x, y, .. } = self.rows.response;
        let are_firm = (x.max(y) * wheels).cmpgt(self.tyre.give * SOFT)
            | self.suspension.firmness(self.rows.give(seconds)).cmpgt(all(SOFT / wheels));
        !(are_firm & self.rows.has_ground).any()
    }

    /// Solves each wheel as if the others stayed as they are.
    #[inline(always)]
    pub fn try_out(&self, velocity: Twist, bodies: &impl Bodies, seconds: f32) -> Trial {
        let Self { rows, impulse, .. } = self;
        let (free, per_force) =
            (rows.speeds(velocity, bodies) - rows.response.times(impulse), rows.steepness * seconds);
        let (force, is_stopped) =
            self.suspension.solve(rows.level - free.z * per_force, rows.give(seconds), self.forces[1]);
        let load = force * per_force;
        let free = [free.x + rows.coupling[0] * (load - impulse.z), free.y + rows.coupling[1] * (load - impulse.z)];
        let ([x, y], rolling) = self.tyre.solve(free, self.stretch[1], [rows.response.x, rows.response.y], load);
        Trial { impulse: Vec3x4 { x, y, z: load }, force, rolling, is_stopped }
    }

    /// Takes up what the trial found for some `lanes`.
    #[inline(always)]
    pub fn take_up(&mut self, trial: &Trial, lanes: BVec4A, chassis: (&mut Twist, &Inertia), bodies: &mut impl Bodies) {
        self.rows.apply(lanes, trial.impulse - self.impulse, chassis, bodies);
        let Self { impulse, forces, tyre: Traction { rolling, .. }, rows, .. } = self;
        let take = |old: &mut Vec4, new: Vec4, lanes: BVec4A| *old = Vec4::select(lanes, new, *old);
        take(&mut impulse.x, trial.impulse.x, lanes);
        take(&mut impulse.y, trial.impulse.y, lanes);
        take(&mut impulse.z, trial.impulse.z, lanes);
        take(&mut forces[0], trial.force, lanes);
        take(&mut rolling.speed, trial.rolling.speed, lanes);
        take(&mut rolling.velocity[0], trial.rolling.velocity[0], lanes & rows.has_ground);
        take(&mut rolling.velocity[1], trial.rolling.velocity[1], lanes & rows.has_ground);
    }

    /// Solves one wheel's second touch, which has no friction.
    pub fn solve_edge(
        &mut self,
        rows: &Rows,
        lane: usize,
        chassis: (&mut Twist, &Inertia),
        bodies: &mut impl Bodies,
        seconds: f32,
    ) {
        let (per_force, give, lanes) = (rows.steepness * seconds, rows.give(seconds), lanes_of(1 << lane));
        let free = rows.level - rows.speeds(*chassis.0, bodies).z * per_force + give * self.forces[1];
        let (force, _) = self.suspension.solve(free, give, self.forces[0]);
        rows.apply(lanes, Vec3x4 { z: (force - self.forces[1]) * per_force, ..Vec3x4::default() }, chassis, bodies);
        self.forces[1] = Vec4::select(lanes, force, self.forces[1]);
    }

    /// Follows the bodies to where they are, `time` into the step. Returns the engine's work on each wheel.
    #[inline(always)]
    pub fn end_sub_step(&mut self, movement: Twist, bodies: &impl Bodies, time: f32, seconds: f32) -> Vec4 {
        let (moved, speed) = (self.rows.follow(movement, bodies, time), self.tyre.rolling.speed);
        if self.is_anchored.any() {
            self.is_anchored &= self.tyre.rolling.is_stuck();
            let [ahead, aside] = self.stretch[0];
            self.stretch[1] = [ahead + moved.x, aside + moved.y].map(|stretch| only(self.is_anchored, stretch));
        }
        self.suspension.end_sub_step(self.rows.level);
        (self.whole, self.rolled) = (self.whole + self.impulse, self.rolled + speed * seconds);
        only(lanes_of((1 << self.count) - 1), positive((self.tyre.drive - self.coupled) * speed))
    }

    /// After the last of so many `sub_steps`.
    #[inline(always)]
    pub fn store(&self, wheels: &mut [Wheel], seconds: f32, sub_steps: u32) {
        let rolling @ Rolling { speed, velocity: [ahead, aside] } = self.tyre.rolling;
        let forces = (self.impulse * all(seconds.recip())).lanes();
        let means = (self.whole * all((seconds * sub_steps as f32).recip())).lanes();
        let stuck = (rolling.is_stuck() & self.rows.has_ground).bitmask();
        for (lane, wheel) in (0..4).zip(wheels) {
            wheel.ground.iter_mut().for_each(|ground| ground.level = self.rows.level[lane]);
            (wheel.speed, wheel.velocity) = (speed[lane], Vec2::new(ahead[lane], aside[lane]));
            (wheel.skid, wheel.is_stuck) = (self.tyre.skid[lane], stuck >> lane & 1 != 0);
            (wheel.force, wheel.mean_force) = (forces[lane], means[lane]);
            (wheel.compression, wheel.turned) =
                (self.suspension.compression[lane], self.rolled[lane] / wheel.build.tyre.radius);
            let angle = wheel.angle + wheel.turned;
            wheel.angle = angle - TAU * (angle * TAU.recip() + 0.5_f32.copysign(angle)) as i32 as f32;
        }
    }
}
