//! Bodies as the constraint kernels see them: a cache line that changes, and one that does not, gathered into lanes.

use super::effort::Strains;
use crate::jobs::{ColouredRun, Ends};
use crate::math::gather::{ScaledIndices, Selection, SelectionMut};
use crate::math::lanes::{Part, Simd, Wide, Wide3, WideQuat, WideSymmetric};
use bytemuck::{Pod, Zeroable};

/// What changes in each sub-step, in one cache line. Vectors are in world axes.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Moving {
    pub linear_velocity: [f32; 4],
    pub angular_velocity: [f32; 4],
    /// Of the centre of mass, since the step began.
    pub displacement: [f32; 4],
    /// The integral of the angular velocity since the step began, which is what contacts follow.
    pub angle: [f32; 4],
}

/// What stays the same through a step. It is zero for a body that constraints cannot move.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Massive {
    /// Along each world axis, because an axis can be locked; then the gravity scale.
    pub inverse_mass: [f32; 4],
    /// The inverse inertia in world axes: xx, yy, zz, then yz, xz, xy. Joints sum their pull after zz, and
    /// after xy is one over how far the body's contacts may give.
    pub inverse_inertia: [[f32; 4]; 2],
    /// Then the number of points that a contact must exceed to heed the lean.
    pub lean: [f32; 4],
}

/// The bodies of a run of batches, for the thread that solves those.
pub(crate) struct BodyRun<'a> {
    pub moving: ColouredRun<'a, Moving>,
    pub massive: ColouredRun<'a, Massive>,
    pub strains: ColouredRun<'a, Strains>,
    pub turns: &'a [[f32; 4]],
}

impl BodyRun<'_> {
    #[inline(always)]
    pub fn of(&self, batch: usize) -> Bodies<'_> {
        let Self { moving, massive, strains, turns } = self;
        Bodies { moving: moving.ends(batch), massive: massive.ends(batch), strains: strains.ends(batch), turns }
    }
}

/// The bodies of one batch, which are all that its kernels can reach. Side 0 is each constraint's body A, and side 1
/// its body B. What is written to a body that constraints cannot move goes to a spare record.
#[derive(Clone, Copy)]
pub(crate) struct Bodies<'a> {
    moving: Ends<'a, Moving>,
    pub massive: Ends<'a, Massive>,
    pub strains: Ends<'a, Strains>,
    turns: &'a [[f32; 4]],
}

#[derive(Clone, Copy)]
pub(crate) struct Velocity<S: Simd> {
    pub linear: Wide3<S>,
    pub angular: Wide3<S>,
}

#[derive(Clone, Copy)]
pub(crate) struct InverseMass<S: Simd> {
    pub linear: Wide3<S>,
    pub angular: WideSymmetric<S>,
}

/// One end of a batch's constraints.
pub(crate) struct End<'a> {
    read: Selection<'a, Moving, &'a ScaledIndices>,
    write: SelectionMut<'a, Moving, &'a ScaledIndices>,
    turns: Selection<'a, [f32; 4], &'a ScaledIndices>,
}

impl<'a> Bodies<'a> {
    #[inline(always)]
    fn end(self, side: usize) -> End<'a> {
        let turns = self.moving.read_in(self.turns, side);
        End { read: self.moving.read(side), write: self.moving.write(side), turns }
    }

    #[inline(always)]
    pub fn ends(self) -> [End<'a>; 2] {
        [self.end(0), self.end(1)]
    }

    #[inline(always)]
    pub fn inverse_mass<S: Simd>(self, part: Part<S>, side: usize) -> InverseMass<S> {
        self.inverse_mass_and_gravity(part, side).0
    }

    /// As a contact of so many `points` sees it.
    #[inline(always)]
    pub fn lean<S: Simd>(self, part: Part<S>, side: usize, points: Wide<S>) -> Wide3<S> {
        let lean = self.massive.read(side).gather(part, 3);
        points.gt(lean[3]).pick3(Wide3::of(lean), part.splat3(glam::Vec3::ZERO))
    }

    /// One over how far each body's contacts may give.
    #[inline(always)]
    pub fn firmness<S: Simd>(self, part: Part<S>, side: usize) -> Wide<S> {
        self.massive.read(side).gather(part, 2)[3]
    }

    /// The inverse mass and the gravity scale.
    #[inline(always)]
    pub fn inverse_mass_and_gravity<S: Simd>(self, part: Part<S>, side: usize) -> (InverseMass<S>, Wide<S>) {
        let from = self.massive.read(side);
        let [linear, diagonal] = from.gather_two(part, 0);
        let (diagonal, off) = (Wide3::of(diagonal), Wide3::of(from.gather(part, 2)));
        (InverseMass { linear: Wide3::of(linear), angular: WideSymmetric { diagonal, off } }, linear[3])
    }
}

impl End<'_> {
    #[inline(always)]
    pub fn velocity<S: Simd>(&self, part: Part<S>) -> Velocity<S> {
        let [linear, angular] = self.read.gather_two(part, 0);
        Velocity { linear: Wide3::of(linear), angular: Wide3::of(angular) }
    }

    #[inline(always)]
    pub fn set_velocity<S: Simd>(&self, part: Part<S>, velocity: Velocity<S>) {
        let Velocity { linear, angular } = velocity;
        self.write.scatter_two(part, 0, [linear.extend(linear.z), angular.extend(angular.z)]);
    }

    #[inline(always)]
    pub fn displacement<S: Simd>(&self, part: Part<S>) -> Wide3<S> {
        Wide3::of(self.read.gather(part, 2))
    }

    /// The displacement and the angle.
    #[inline(always)]
    pub fn movement<S: Simd>(&self, part: Part<S>) -> [Wide3<S>; 2] {
        let [displacement, angle] = self.read.gather_two(part, 2);
        [Wide3::of(displacement), Wide3::of(angle)]
    }

    #[inline(always)]
    pub fn turn<S: Simd>(&self, part: Part<S>) -> WideQuat<S> {
        WideQuat::of(self.turns.gather(part, 0))
    }
}
