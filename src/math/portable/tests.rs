use super::*;
use crate::math::testing::Random;
use glam::DVec3;

#[test]
fn of_two_zeros_the_second_is_both_lesser_and_greater() {
    for (a, b) in [(0.0, -0.0), (-0.0, 0.0f32)] {
        let (wide_a, wide_b) = (Vec4::splat(a), Vec4::splat(b));
        for found in [a.fmin(b), a.fmax(b), wide_a.min(wide_b).w, wide_a.max(wide_b).w] {
            assert_eq!(found.to_bits(), b.to_bits());
        }
    }
}

#[test]
fn a_number_is_preferred_to_nan() {
    assert_eq!([1.0.fmin(f32::NAN), f32::NAN.fmin(1.0), 1.0.fmax(f32::NAN), f32::NAN.fmax(1.0)], [1.0; 4]);
    assert_eq!([1.0.fmin(2.0), 2.0.fmin(1.0), 1.0.fmax(2.0), 2.0.fmax(1.0)], [1.0, 1.0, 2.0, 2.0]);
}

#[test]
fn each_product_is_rounded_and_sums_keep_their_order() {
    let mut random = Random(1);
    for _ in 0..1000 {
        let (a, b, w) = (random.vector(-9.0, 9.0), random.vector(-9.0, 9.0), random.between(-9.0, 9.0));
        let cross = [a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x];
        assert_eq!(Vec3A::from(a).cross(b.into()).to_array(), cross);
        assert_eq!(Vec3A::from(a).dot(b.into()), a.x * b.x + a.y * b.y + a.z * b.z);
        assert_eq!(a.with_w(w).dot(b.with_w(w)), (a.x * b.x + a.z * b.z) + (a.y * b.y + w * w));
        assert_eq!(a.with_w(w).min_element(), a.min_element().min(w));
        assert_eq!(Vec3A::from_vec4(a.with_w(w)).max_element(), a.max_element());
    }
}

#[test]
fn rotations_agree_with_those_in_double_precision() {
    let mut random = Random(2);
    for _ in 0..1000 {
        let (a, b, vector) = (random.rotation(), random.rotation(), random.vector(-1.0, 1.0));
        let expected: DVec3 = a.as_dquat() * (b.as_dquat() * vector.as_dvec3());
        for found in [a * b * vector, Mat3A::from_quat(a) * Mat3A::from_quat(b) * vector] {
            assert!(found.as_dvec3().distance(expected) < 2e-6);
        }
        let from = vector.normalize();
        for to in [from, -from, a * from] {
            assert!((Quat::from_rotation_arc(from, to) * from).distance(to) < 1e-3);
        }
    }
}
