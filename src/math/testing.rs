//! What the kernels' tests compare with: seeded random input, and dense algebra in `f64`.

use crate::math::Quat;
use glam::Vec3;

/// Steele, Lea and Flood's SplitMix64.
pub(crate) struct Random(pub u64);

impl Random {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        low + (high - low) * (mixed >> 40) as f32 / (1 << 24) as f32
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.between(0.0, count as f32) as usize).min(count - 1)
    }

    pub fn vector(&mut self, low: f32, high: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.between(low, high)))
    }

    pub fn rotation(&mut self) -> Quat {
        Quat::from_scaled_axis(self.vector(-1.8, 1.8))
    }
}

/// Solves a positive definite system by Gauss-Jordan elimination.
pub(crate) fn solve_dense(mut matrix: Vec<Vec<f64>>, mut values: Vec<f64>) -> Vec<f64> {
    for pivot in 0..values.len() {
        let (row, value) = (matrix[pivot].clone(), values[pivot]);
        for other in (0..values.len()).filter(|&other| other != pivot) {
            let factor = matrix[other][pivot] / row[pivot];
            matrix[other].iter_mut().zip(&row).for_each(|(entry, above)| *entry -= factor * above);
            values[other] -= factor * value;
        }
    }
    values.iter().enumerate().map(|(at, value)| value / matrix[at][at]).collect()
}
