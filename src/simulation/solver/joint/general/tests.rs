use super::coordinates::angular;
use crate::math::lanes::{Part, Wide3, WideQuat, with_lanes};
use crate::math::testing::Random;
use crate::math::{Quat, SimdLevel};
use glam::Vec3;

/// The twist and the swing between two frames, and the direction in which each grows.
fn measure(level: SimdLevel, frames: [Quat; 2]) -> (Vec3, [Vec3; 3]) {
    with_lanes!(level, simd => {
        let part = Part::all(simd).next().unwrap();
        let frames = frames.map(|frame| WideQuat { v: part.splat3(frame.xyz()), w: part.splat(frame.w) });
        let found = angular(frames, frames[0].axes(), part.splat(0.0));
        let vector = |Wide3 { x, y, z }| Vec3::new(x.greatest(), y.greatest(), z.greatest());
        (Vec3::from(found.values.map(|value| value.greatest())), found.directions.map(vector))
    })
}

#[test]
fn the_angles_are_a_twist_and_then_a_swing_and_the_directions_are_their_gradients() {
    const TURN: f32 = 0.01;
    let mut random = Random(1);
    for level in SimdLevel::ALL.repeat(50) {
        let (a, angles) = (random.rotation(), random.vector(-1.4, 1.4) * Vec3::new(2.0, 1.0, 1.0));
        let b = a * Quat::from_scaled_axis(angles.with_x(0.0)) * Quat::from_axis_angle(Vec3::X, angles.x);
        let (values, directions) = measure(level, [a, b]);
        assert!(values.abs_diff_eq(angles, 1e-4), "{values} is not {angles}");

        let spin = random.vector(-1.0, 1.0);
        let [before, after] = [-TURN, TURN].map(|turn| measure(level, [a, Quat::from_scaled_axis(spin * turn) * b]).0);
        let (rates, expected) = (Vec3::from(directions.map(|along| along.dot(spin))), (after - before) / (2.0 * TURN));
        assert!(rates.abs_diff_eq(expected, 3e-3), "{rates} is not {expected}");
    }
}
