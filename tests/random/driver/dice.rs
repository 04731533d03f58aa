//! Turns bytes into arguments.

use super::support::*;

/// Takes the given bytes first, so that a fuzzer can steer each choice, and then a stream that they seed.
pub struct Dice<'a> {
    bytes: &'a [u8],
    stream: Random,
    /// Numbers reach the stated limits, and are not only those of an everyday scene.
    pub is_extreme: bool,
}

impl<'a> Dice<'a> {
    pub fn new(bytes: &'a [u8], is_extreme: bool) -> Self {
        let seed = bytes.iter().fold(0u64, |seed, &byte| seed.wrapping_mul(257).wrapping_add(byte.into()));
        Self { bytes, stream: Random(seed), is_extreme }
    }

    pub fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or_else(|| self.stream.below(256) as u8)
    }

    /// `count` is at most 65,536.
    pub fn below(&mut self, count: usize) -> usize {
        let (low, high) = (self.byte(), if count > 256 { self.byte() } else { 0 });
        usize::from(u16::from_le_bytes([low, high])) % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn flag(&mut self, one_in: usize) -> u32 {
        self.one_in(one_in).into()
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// From -1 to 1, on a grid so that exact ties are common.
    fn signed_unit(&mut self) -> f64 {
        f64::from(self.byte() as i8) / 128.0
    }

    /// Near `usual`, or if extreme at times of any size from `least` to `most`.
    pub fn size(&mut self, usual: f64, least: f64, most: f64) -> f32 {
        if !(self.is_extreme && self.one_in(4)) {
            return (usual * (1.0 + 0.75 * self.signed_unit())) as f32;
        }
        // Rounding to `f32` must not cross a limit.
        let size = least * (most / least).powf(0.5 + 0.6 * self.signed_unit());
        size.clamp(least * 1.0001, most * 0.9999) as f32
    }

    /// Within `usual` of 0, or if extreme at times within `most`.
    pub fn number(&mut self, usual: f64, most: f64) -> f64 {
        let unit = self.signed_unit();
        if self.is_extreme && self.one_in(8) {
            f64::from(self.size(usual, 1e-12 * most, most)).copysign(unit)
        } else {
            usual * unit
        }
    }

    pub fn vector(&mut self, usual: f64, most: f64) -> TactusVec3 {
        Vec3::from_array([(); 3].map(|()| self.number(usual, most) as f32)).into()
    }

    pub fn position(&mut self, usual: f64, most: f64) -> TactusPosition {
        DVec3::from_array([(); 3].map(|()| self.number(usual, most))).into()
    }

    pub fn rotation(&mut self) -> TactusQuat {
        let turn = Vec3::from_array([(); 3].map(|()| 2.0 * self.signed_unit() as f32));
        quat(if self.one_in(2) { Quat::from_scaled_axis(turn) } else { Quat::IDENTITY })
    }

    /// In a room so small that things often meet.
    pub fn pose(&mut self) -> TactusTransform {
        TactusTransform { position: self.position(2.0, 1e9), rotation: self.rotation() }
    }

    pub fn offset(&mut self) -> TactusTransform {
        TactusTransform { position: self.position(1.0, 1e6), rotation: self.rotation() }
    }
}
