//! Where an edge or a face of cloth is nearest to a ridge.

use crate::math::{Real, Vec3A};

#[derive(Clone, Copy)]
pub(super) struct Nearest<const CORNERS: usize> {
    /// Of the cloth's corners, in its point.
    pub weights: [f32; CORNERS],
    /// The ridge's point, from 0 at its first end to 1 at its second.
    pub share: f32,
    /// A unit vector from the ridge's point to the cloth's, or zero if they are one.
    pub normal: Vec3A,
    pub distance: f32,
    /// The cloth's point is on the edge or the face, and not beside it.
    pub is_on: bool,
}

/// Minimises `|a + s e - p - u d|` over the lines, clamps `s`, and then finds each of `u` and `s` for the other, as in
/// Ericson's "Real-Time Collision Detection", 5.1.9.
#[inline]
pub(super) fn nearest_on_edge([a, b]: [Vec3A; 2], [p, q]: [Vec3A; 2]) -> Nearest<2> {
    let (edge, ridge, apart) = (b - a, q - p, p - a);
    let ratio = |over: f32, under: f32| (over / under.fmax(1e-30)).clamp(0.0, 1.0);
    let across = edge.cross(ridge);
    let on_line = ratio(apart.cross(ridge).dot(across), across.length_squared());
    let share = ratio((edge * on_line - apart).dot(ridge), ridge.length_squared());
    let apart = apart + ridge * share;
    let weight = ratio(apart.dot(edge), edge.length_squared());
    let (normal, distance) = unit_and_length(edge * weight - apart);
    Nearest { weights: [1.0 - weight, weight], share, normal, distance, is_on: true }
}

/// The foot of a tip on the plane of a face.
#[inline]
pub(super) fn nearest_on_face(corners: [Vec3A; 3], [tip, _]: [Vec3A; 2]) -> Nearest<3> {
    let [a, b, c] = [corners[0] - tip, corners[1] - tip, corners[2] - tip];
    let (normal, area) = unit_and_length((b - a).cross(c - a));
    let (height, scale) = (normal.dot(a), area.fmax(1e-30).recip());
    let (first, second) = (b.cross(c).dot(normal) * scale, c.cross(a).dot(normal) * scale);
    let weights = [first, second, 1.0 - first - second];
    let is_on = first.fmin(second).fmin(weights[2]) >= 0.0 && normal != Vec3A::ZERO;
    Nearest { weights, share: 0.0, normal: normal * height.signum(), distance: height.abs(), is_on }
}

#[inline]
fn unit_and_length(vector: Vec3A) -> (Vec3A, f32) {
    let length = vector.length();
    (if length > 1e-12 { vector / length } else { Vec3A::ZERO }, length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noise(seed: usize) -> Vec3A {
        Vec3A::from([1.7, 2.3, 3.1].map(|rate: f32| (rate * (seed * seed % 1009) as f32).sin()))
    }

    #[test]
    fn no_points_of_an_edge_and_a_ridge_are_nearer_than_those_found() {
        for seed in (0..800).step_by(4) {
            let [a, b, p, q] = [0, 1, 2, 3].map(|index| noise(seed + index));
            for q in [q, p, p + (b - a) * 0.7] {
                let Nearest { weights, share, normal, distance, .. } = nearest_on_edge([a, b], [p, q]);
                assert!((a * weights[0] + b * weights[1]).distance(p.lerp(q, share) + normal * distance) < 1e-5);
                let sample =
                    |at: u16| a.lerp(b, f32::from(at % 21) / 20.0).distance(p.lerp(q, f32::from(at / 21) / 20.0));
                assert!((0..21 * 21).all(|at| sample(at) > distance - 1e-5), "seed {seed}");
            }
        }
    }

    #[test]
    fn a_tip_is_on_a_face_only_over_it() {
        let face = [Vec3A::ZERO, Vec3A::X, Vec3A::Z];
        let Nearest { weights, normal, distance, is_on, .. } = nearest_on_face(face, [Vec3A::new(0.25, 2.0, 0.5); 2]);
        assert_eq!((weights, normal, distance, is_on), ([0.25, 0.25, 0.5], Vec3A::NEG_Y, 2.0, true));
        assert!(!nearest_on_face(face, [Vec3A::new(0.75, 2.0, 0.5); 2]).is_on);
    }
}
