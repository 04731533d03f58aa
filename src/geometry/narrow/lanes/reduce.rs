//! Chooses the four points that stand for a face's overlap, as `manifold::reduce` does. They are projected: see `face`.

use crate::geometry::narrow::manifold::{SAME_DEPTH, SKEW};
use crate::math::SLOP;
use crate::math::lanes::{Simd, Wide, Wide3};

pub(super) const CANDIDATES: usize = 12;

/// The point for which `$score` is highest, and that score.
macro_rules! highest {
    ($points:expr, $point:ident => $score:expr) => {{
        let (mut best, mut record) = ($points[0], $points[0].x.like(f32::MIN));
        for &$point in &$points {
            let score = $score;
            let is_higher = score.gt(record);
            (best, record) = (is_higher.pick3($point, best), is_higher.pick(score, record));
        }
        (best, record)
    }};
}

/// Twice the area of a triangle, which is positive if `point` is to the left of the way from `from` to `to`.
#[inline(always)]
fn area<S: Simd>(from: Wide3<S>, to: Wide3<S>, point: Wide3<S>) -> Wide<S> {
    (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)
}

/// How far `point` is from `from` toward `to`, times the length of that way.
#[inline(always)]
fn advance<S: Simd>(from: Wide3<S>, to: Wide3<S>, point: Wide3<S>) -> Wide<S> {
    (to.x - from.x) * (point.x - from.x) + (to.y - from.y) * (point.y - from.y)
}

/// Of the points within `margin`, keeps a deepest and up to three more that span the most area. Gives their number, the
/// points, and the least gap.
#[inline(always)]
pub(super) fn reduce<S: Simd>(
    mut points: [Wide3<S>; CANDIDATES],
    margin: Wide<S>,
) -> (Wide<S>, [Wide3<S>; 4], Wide<S>) {
    let (mut least, mut count, one) = (margin.like(f32::MAX), margin.like(0.0), margin.like(1.0));
    for point in &points {
        (least, count) = (least.min(point.z), count + point.z.le(margin).keep(one));
    }
    let (deep, lowest) = ((least + 2.0 * SAME_DEPTH).min(margin), one.like(f32::MIN));
    let (mut a, _) = highest!(points, point => point.z.le(deep).pick(point.x * SKEW.x + point.y * SKEW.y, lowest));
    for point in &mut points {
        *point = point.z.le(margin).pick3(*point, a);
    }
    let (b, span) = highest!(points, point => advance(a, point, point));
    // The area of a triangle on a and b that is too thin to count. With no points to spare, that is only rounding.
    let in_line = (span * 0.02).min(span.sqrt() * (0.1 * SLOP)) * count.gt(one.like(4.5)).pick(one, one.like(0.02));
    let bias = in_line * 0.8 * span.recip_or_zero();
    let (left, left_area) = highest!(points, point => area(a, b, point) + advance(a, b, point) * bias);
    let (right, right_area) = highest!(points, point => advance(b, a, point) * bias - area(a, b, point));
    let (has_left, has_right) = (left_area.gt(in_line), right_area.gt(in_line));

    // With one side bare, the fourth lies beyond another edge of the triangle. With both, the third lies behind a.
    let (has_side, has_both) = (has_left.or(has_right), has_left.and(has_right));
    let (c, winding) = (has_left.pick3(left, right), has_left.pick(-one, one));
    let (extra, extra_area) = highest!(points, point => {
        has_side.pick((area(b, c, point) * winding).max(area(c, a, point) * winding), -advance(a, b, point))
    });
    let has_extra = extra_area.gt(in_line).and_not(has_both);
    let others = one + has_left.keep(one) + has_right.keep(one) + has_extra.keep(one);
    let count = count.is_positive().keep(one + span.gt(one.like(SAME_DEPTH * SAME_DEPTH)).keep(others));
    let (third, fourth) = (has_side.pick3(c, extra), has_both.pick3(right, extra));

    // If the very deepest point was passed over, the first stands in for it.
    let mut kept = a.z;
    for (index, point) in [b, third, fourth].into_iter().enumerate() {
        kept = count.gt(one.like(index as f32 + 1.5)).pick(kept.min(point.z), kept);
    }
    a.z = kept.gt(least).pick(least, a.z);
    (count, [a, b, third, fourth], least)
}
