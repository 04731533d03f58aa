//! Spheres and capsules against each other: the closest points of two segments, of which a sphere's has no length.

use super::question::{Answer, Question};
use crate::geometry::narrow::clip::PARALLEL;
use crate::math::lanes::{Simd, Wide3};

#[inline(always)]
pub(super) fn collide<S: Simd>(question: &Question<S>) -> Answer<S> {
    let Question { translation: centre, margin, halves: [a, b], .. } = *question;
    let (axis, zero, one) = (question.rotation.axes()[1], margin.like(0.0), margin.like(1.0));
    let (half_a, half_b, rounding) = (a.y - a.x, b.y - b.x, a.x + b.x);

    // Where B passes nearest to A's line, then A's point nearest to that, and then B's nearest to A's.
    let flat_square = (axis.x * axis.x + axis.z * axis.z).max(one.like(1e-12));
    let along_b = (-(centre.x * axis.x + centre.z * axis.z) / flat_square).clamp(-half_b, half_b);
    let on_a = Wide3::new(zero, (centre.y + axis.y * along_b).clamp(-half_a, half_a), zero);
    let on_b = centre + axis * (on_a - centre).dot(axis).clamp(-half_b, half_b);
    let length = (on_b - on_a).length();
    let (normal, separation) = ((on_b - on_a) * length.recip_or_zero(), length - rounding);
    let is_near = separation.le(margin);

    // Capsules that lie side by side touch along a stretch. These are the squares of their lengths across the normal.
    let across = [one - normal.y * normal.y, one - normal.dot(axis) * normal.dot(axis)];
    let sine = normal.x * axis.z - normal.z * axis.x;
    let is_level = across[0].min(across[1]).gt(one.like(0.5)).and(half_a.min(half_b).is_positive());
    let is_alongside = is_level.and((sine * sine).le(across[0] * across[1] * PARALLEL));
    Answer {
        normal,
        count: is_near.keep(one),
        points: [(on_b - normal * (b.x + separation * 0.5), separation); 4],
        distance: separation,
        is_unsure: is_near.and(is_alongside.or(length.le(rounding * 1e-4))),
    }
}
