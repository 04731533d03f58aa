//! A batch of general joints: their coordinates, and the response of those, where the bodies now are.

use super::coordinates;
use super::rules::{AxisRows, ConeRows};
use crate::exchange::{JOINT_AXES as AXES, TWIST};
use crate::math::gather::Selection;
use crate::math::lanes::{Mask, Part, Row, Simd, Wide3, WideQuat};
use crate::simulation::solver::bodies::Bodies;
use crate::simulation::solver::joint::anchors::{AnchorBatch, Places, Wrench};
use crate::simulation::solver::joint::block::{Six, least_responses, pivot_on, response};
use crate::simulation::solver::step::Step;
use crate::simulation::world::joints::{Needs, Rules};
use bytemuck::Zeroable;

#[derive(Clone, Copy, Zeroable)]
pub(crate) struct GeneralBatch {
    /// Of the whole batch, so that skipping work by it gives the same bits at every width.
    pub(super) needs: Needs,
    pub(super) directions: [[Row; 3]; AXES],
    /// The speeds for a unit of each impulse, and the same after pivoting on the locks.
    pub(super) response: [[Row; AXES]; AXES],
    pub(super) reduced: [[Row; AXES]; AXES],
    pub(super) axes: [AxisRows; AXES],
    pub(super) cone: ConeRows,
    /// The linear impulse, and the angular ones, that the bodies are owed.
    pub(super) lag: [[Row; 3]; 3],
    /// In the world, at the step's start.
    pub(super) frames: [[Row; 4]; 2],
    pub(super) is_radial: Row,
    pub(super) is_pinned: Row,
    /// Linear and angular, summed over the sub-steps.
    pub(super) step_impulse: [[Row; 3]; 2],
    /// The squares of the most that those may be.
    pub(super) bearable: [Row; 2],
    pub(super) anchors: AnchorBatch,
}

#[inline(always)]
pub(super) fn has(mask: u8, axis: usize) -> bool {
    mask >> axis & 1 != 0
}

impl GeneralBatch {
    /// `bodies` are their rotations at the step's start.
    #[inline(always)]
    pub(super) fn load_rules<S: Simd>(
        &mut self,
        part: Part<S>,
        rules: &Selection<Rules>,
        bodies: [WideQuat<S>; 2],
        step: &Step,
    ) {
        for (axis, rows) in self.axes.iter_mut().enumerate() {
            rows.load(part, rules, axis, has(self.needs.springs, axis), step);
        }
        for (side, body) in bodies.into_iter().enumerate() {
            part.store_quat(&mut self.frames[side], body * WideQuat::of(rules.gather(part, Rules::ROTATIONS + side)));
        }
        let [y, z, is_radial, is_pinned] = rules.gather(part, Rules::SHAPE);
        part.store(&mut self.cone.narrowness[0], y);
        part.store(&mut self.cone.narrowness[1], z);
        part.store(&mut self.cone.impulse, rules.gather(part, Rules::CONE_FORCE)[0] * step.sub_step_seconds);
        part.store(&mut self.is_radial, is_radial);
        part.store(&mut self.is_pinned, is_pinned);
    }

    /// Measures the coordinates, and works out their response.
    #[inline(always)]
    fn place<S: Simd>(&mut self, part: Part<S>, places: Places<S>, frames: [WideQuat<S>; 2]) {
        let (axes, is_pinned, is_radial) = (frames[0].axes(), part.load(&self.is_pinned), part.load(&self.is_radial));
        let linear = coordinates::linear(part, places.gap, axes, is_pinned, is_radial);
        let angular = coordinates::angular(frames, axes, part.load(&self.axes[TWIST].middle));
        for (first, three) in [(0, linear), (TWIST, angular)] {
            for index in 0..3 {
                part.store(&mut self.axes[first + index].value, three.values[index]);
                part.store3(&mut self.directions[first + index], three.directions[index]);
            }
        }
        self.cone.place(part, angular.values[1], angular.values[2]);
        // Directions that turn with A make the joint act on A where B's anchor is.
        let [a, b] = places.arms;
        self.anchors.set_arms(part, [(is_pinned + is_radial).is_positive().pick3(a, a + places.gap), b]);
        self.pivot_on_locks(part, response(part, &self.anchors, linear.directions, angular.directions));
    }

    #[inline(always)]
    pub(super) fn is_locked<S: Simd>(&self, part: Part<S>, axis: usize) -> Mask<S> {
        (part.load(&self.axes[axis].upper) - part.load(&self.axes[axis].lower)).lt(part.splat(f32::MIN_POSITIVE))
    }

    #[inline(always)]
    fn pivot_on_locks<S: Simd>(&mut self, part: Part<S>, whole: [Six<S>; AXES]) {
        let mut matrix = whole;
        let least = [
            least_responses(Wide3::new(whole[0][0], whole[1][1], whole[2][2])),
            least_responses(Wide3::new(whole[3][3], whole[4][4], whole[5][5])),
        ];
        macro_rules! pivot_on_each {
            ($($axis:literal)*) => {$(
                if has(self.needs.locks, $axis) {
                    pivot_on(&mut matrix, $axis, self.is_locked(part, $axis), least[$axis / 3][$axis % 3]);
                }
            )*};
        }
        pivot_on_each!(0 1 2 3 4 5);
        for axis in 0..AXES {
            for (row, &value) in self.reduced[axis].iter_mut().zip(&matrix[axis]) {
                part.store(row, value);
            }
            if has(self.needs.open(), axis) {
                for (row, &value) in self.response[axis].iter_mut().zip(&whole[axis]) {
                    part.store(row, value);
                }
                let yields = matrix[axis][axis].gt(least[axis / 3][axis % 3]);
                part.store(&mut self.axes[axis].mass, yields.pick(matrix[axis][axis].recip_or_zero(), part.splat(0.0)));
            }
        }
    }

    /// The linear and the angular impulse, in world axes, that impulses on the coordinates come to.
    #[inline(always)]
    pub(super) fn join<S: Simd>(&self, part: Part<S>, impulses: Six<S>) -> [Wide3<S>; 2] {
        let mut sums = [part.splat3(glam::Vec3::ZERO); 2];
        for axis in 0..AXES {
            sums[axis / 3] += part.load3(&self.directions[axis]) * impulses[axis];
        }
        sums
    }

    /// All that the joints give in a sub-step.
    #[inline(always)]
    pub(super) fn impulse<S: Simd>(&self, part: Part<S>) -> [Wide3<S>; 2] {
        let mut impulses = [part.splat(0.0); AXES];
        for (impulse, rows) in impulses.iter_mut().zip(&self.axes) {
            *impulse = rows.impulse(part);
        }
        let ([y, z], cone) = (self.cone.inward(part), part.load(&self.cone.impulse));
        impulses[4] += y * cone;
        impulses[5] += z * cone;
        self.join(part, impulses)
    }

    /// Measures the joints where the bodies now are, and notes the lag.
    #[inline(always)]
    pub(super) fn follow<S: Simd>(&mut self, simd: S, bodies: Bodies) {
        let ends = bodies.ends();
        for part in Part::all(simd) {
            let (was, turns) =
                (wrench(self.anchors.arms(part), self.impulse(part)), [ends[0].turn(part), ends[1].turn(part)]);
            let frames = [turns[0] * part.load_quat(&self.frames[0]), turns[1] * part.load_quat(&self.frames[1])];
            self.place(part, self.anchors.follow(part, &ends, turns), frames);
            let now = wrench(self.anchors.arms(part), self.impulse(part));
            part.store3(&mut self.lag[0], now.linear - was.linear);
            part.store3(&mut self.lag[1], now.angular[0] - was.angular[0]);
            part.store3(&mut self.lag[2], now.angular[1] - was.angular[1]);
        }
    }

    #[inline(always)]
    pub(super) fn lag<S: Simd>(&self, part: Part<S>) -> Wrench<S> {
        Wrench { linear: part.load3(&self.lag[0]), angular: [part.load3(&self.lag[1]), part.load3(&self.lag[2])] }
    }
}

#[inline(always)]
pub(super) fn wrench<S: Simd>(arms: [Wide3<S>; 2], [linear, angular]: [Wide3<S>; 2]) -> Wrench<S> {
    Wrench { linear, angular: [arms[0].cross(linear) + angular, arms[1].cross(linear) + angular] }
}
