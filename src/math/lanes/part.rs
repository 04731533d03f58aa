//! Loads and stores the part of a batch that fits one register.

use super::BATCH;
use super::vector::{Wide3, WideQuat, WideSymmetric};
use super::wide::Wide;
use crate::base::Image;
use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;
use fearless_simd::prelude::*;
use glam::Vec3;

/// One stored number for each lane of a batch.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable, Image)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [f32; BATCH]);

/// The vector of an item, from the rows of the batch that it is in.
#[inline]
pub(crate) fn lane_of(rows: &[Row; 3], item: usize) -> Vec3 {
    Vec3::new(rows[0].0[item % BATCH], rows[1].0[item % BATCH], rows[2].0[item % BATCH])
}

#[inline]
pub(crate) fn set_lane(rows: &mut [Row; 3], item: usize, value: Vec3) {
    rows.iter_mut().zip(value.to_array()).for_each(|(row, value)| row.0[item % BATCH] = value);
}

/// The lanes of a batch that one register holds.
#[derive(Clone, Copy)]
pub(crate) struct Part<S: Simd> {
    pub simd: S,
    index: usize,
}

impl<S: Simd> Part<S> {
    pub const WIDTH: usize = S::f32s::LEN;

    /// The parts that make up a batch.
    #[inline(always)]
    pub fn all(simd: S) -> impl Iterator<Item = Self> {
        (0..BATCH / Self::WIDTH).map(move |index| Self { simd, index })
    }

    /// This part's first lane.
    #[inline(always)]
    pub fn first(self) -> usize {
        self.index % (BATCH / Self::WIDTH) * Self::WIDTH
    }

    #[inline(always)]
    pub fn splat(self, value: f32) -> Wide<S> {
        Wide(S::f32s::splat(self.simd, value))
    }

    #[inline(always)]
    pub fn splat3(self, value: glam::Vec3) -> Wide3<S> {
        Wide3::new(self.splat(value.x), self.splat(value.y), self.splat(value.z))
    }

    #[inline(always)]
    pub fn load(self, row: &Row) -> Wide<S> {
        Wide(S::f32s::from_slice(self.simd, &row.0[self.first()..][..Self::WIDTH]))
    }

    #[inline(always)]
    pub fn store(self, row: &mut Row, value: Wide<S>) {
        value.0.store_slice(&mut row.0[self.first()..][..Self::WIDTH]);
    }

    #[inline(always)]
    pub fn load3(self, rows: &[Row; 3]) -> Wide3<S> {
        Wide3::new(self.load(&rows[0]), self.load(&rows[1]), self.load(&rows[2]))
    }

    #[inline(always)]
    pub fn store3(self, rows: &mut [Row; 3], value: Wide3<S>) {
        self.store(&mut rows[0], value.x);
        self.store(&mut rows[1], value.y);
        self.store(&mut rows[2], value.z);
    }

    #[inline(always)]
    pub fn load4(self, rows: &[Row; 4]) -> [Wide<S>; 4] {
        [self.load(&rows[0]), self.load(&rows[1]), self.load(&rows[2]), self.load(&rows[3])]
    }

    #[inline(always)]
    pub fn store4(self, rows: &mut [Row; 4], values: [Wide<S>; 4]) {
        self.store(&mut rows[0], values[0]);
        self.store(&mut rows[1], values[1]);
        self.store(&mut rows[2], values[2]);
        self.store(&mut rows[3], values[3]);
    }

    #[inline(always)]
    pub fn load_quat(self, rows: &[Row; 4]) -> WideQuat<S> {
        let [x, y, z, w] = self.load4(rows);
        WideQuat { v: Wide3::new(x, y, z), w }
    }

    #[inline(always)]
    pub fn store_quat(self, rows: &mut [Row; 4], value: WideQuat<S>) {
        self.store4(rows, value.v.extend(value.w));
    }

    #[inline(always)]
    pub fn load_symmetric(self, rows: &[[Row; 3]; 2]) -> WideSymmetric<S> {
        WideSymmetric { diagonal: self.load3(&rows[0]), off: self.load3(&rows[1]) }
    }

    #[inline(always)]
    pub fn store_symmetric(self, rows: &mut [[Row; 3]; 2], value: WideSymmetric<S>) {
        self.store3(&mut rows[0], value.diagonal);
        self.store3(&mut rows[1], value.off);
    }
}
