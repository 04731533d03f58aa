//! The hash by which a host checks that two runs have reached the same state.

use crate::math::{Offset, Pose};
use glam::Vec3;

/// Depends only on the words and their order, on every platform.
#[derive(Default)]
pub(super) struct StateHash(u64);

impl StateHash {
    /// A round of Sebastiano Vigna's SplitMix64, which is one-to-one: no change to a single word goes unseen.
    pub fn add(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        self.0 = mixed ^ mixed >> 31;
    }

    pub fn finish(self) -> u64 {
        self.0
    }

    pub fn add_floats(&mut self, floats: &[f32]) {
        for pair in floats.chunks(2) {
            self.add(pair.iter().fold(0, |word, float| word << 32 | u64::from(float.to_bits())));
        }
    }

    /// `None` differs from every rank.
    pub fn add_rank(&mut self, rank: Option<u32>) {
        self.add(rank.map_or(u64::MAX, u64::from));
    }

    pub fn add_flags(&mut self, flags: &[bool]) {
        self.add(flags.iter().fold(0, |word, &flag| word << 1 | u64::from(flag)));
    }

    pub fn add_vectors(&mut self, [a, b]: [Vec3; 2]) {
        self.add_floats([a.to_array(), b.to_array()].as_flattened());
    }

    pub fn add_pose(&mut self, pose: Pose) {
        self.add_position(pose.position);
        self.add_floats(&pose.rotation.to_array());
    }

    pub fn add_offset(&mut self, offset: Offset) {
        self.add_floats(&offset.translation.to_array());
        self.add_floats(&offset.rotation.to_array());
    }

    pub fn add_position(&mut self, position: glam::DVec3) {
        position.to_array().into_iter().for_each(|coordinate| self.add(coordinate.to_bits()));
    }
}
