//! A box against a sphere or a capsule, whose core is the segment `centre + axis t` for `|t| ≤ half_length`.
//!
//! With `w(t)` the way from the box to that point, the squared distance is convex in `t`, and its slope `axis · w(t)` is
//! linear but for the six `t` at which the core crosses the plane of a face. The closest point is where the slope is
//! zero, between two of those. The manifold is the stretch of the core that is over the nearest face.

use super::face::{Face, span_between, span_within};
use super::question::{Answer, Question, invert};
use crate::geometry::narrow::manifold::SAME_DEPTH;
use crate::math::lanes::{Simd, Wide, Wide3};

/// A core in the frame of a box.
#[derive(Clone, Copy)]
struct Core<S: Simd> {
    centre: Wide3<S>,
    axis: Wide3<S>,
    half_length: Wide<S>,
    /// The box's corners, from the centre: a huge box's own coordinates would round a short way off.
    low: Wide3<S>,
    high: Wide3<S>,
}

impl<S: Simd> Core<S> {
    #[inline(always)]
    fn way_to(&self, t: Wide<S>) -> Wide3<S> {
        let (Wide3 { x, y, z }, Self { low, high, .. }) = (self.axis * t, self);
        Wide3::new(x - x.clamp(low.x, high.x), y - y.clamp(low.y, high.y), z - z.clamp(low.z, high.z))
    }

    #[inline(always)]
    fn nearest(&self, half: Wide3<S>) -> Wide<S> {
        let Self { centre, axis, half_length, .. } = *self;
        let (mut before, mut after, zero) = (-half_length, half_length, half_length.like(0.0));
        let (mut falling, mut rising) = (axis.dot(self.way_to(before)), axis.dot(self.way_to(after)));
        for (from, along, half) in [(centre.x, axis.x, half.x), (centre.y, axis.y, half.y), (centre.z, axis.z, half.z)]
        {
            for t in span_between(from, along, half) {
                let t = t.clamp(before, after);
                let slope = axis.dot(self.way_to(t));
                let falls = slope.lt(zero);
                (before, falling) = (falls.pick(t, before), falls.pick(slope, falling));
                (after, rising) = (falls.pick(after, t), falls.pick(rising, slope));
            }
        }
        before + (after - before) * (falling / (falling - rising).min(zero.like(-1e-30))).clamp(zero, zero.like(1.0))
    }
}

#[inline(always)]
pub(super) fn collide<S: Simd>(question: &Question<S>) -> Answer<S> {
    let Question { translation, margin, halves: [a, b], is_a_box, .. } = *question;
    let (axes, zero, one) = (question.rotation.axes(), margin.like(0.0), margin.like(1.0));
    let (back_axes, back) = invert(&axes, translation);
    let (half, round) = (is_a_box.pick3(a, b), is_a_box.pick3(b, a));
    let (centre, axis) = (is_a_box.pick3(translation, back), is_a_box.pick3(axes[1], back_axes[1]));
    let (radius, half_length) = (round.x, round.y - round.x);
    let core = Core { centre, axis, half_length, low: -half - centre, high: half - centre };
    let nearest = core.nearest(half);
    let way = core.way_to(nearest);
    let length = way.length();
    let (normal, separation) = (way * length.recip_or_zero(), length - radius);

    let face = Face::new(half, normal);
    let (from, along) = (face.project_point(centre), face.project_vector(axis));
    let [enter, leave] = span_within(from, along, face.wide_half(zero));
    let (enter, leave) = (enter.max(-half_length), leave.min(half_length));
    let ends = [(enter, from.z + along.z * enter - radius), (leave, from.z + along.z * leave - radius)];
    let is_over = (leave - enter).gt(half_length * 1e-3);
    let has_end = [is_over.and(ends[0].1.le(margin)), is_over.and(ends[1].1.le(margin))];
    let least = is_over.pick(ends[0].1.min(ends[1].1), one.like(f32::MAX));
    let has_any = has_end[0].or(has_end[1]);
    let lacks_nearest = separation.le(margin).and_not(has_any.and(least.le(separation + 0.5 * SAME_DEPTH)));

    // The ends come first, where there are any.
    let mut chosen = [(nearest, separation); 4];
    for (place, end, is_end) in [(0, 1, has_end[1]), (0, 0, has_end[0]), (1, 1, has_end[0].and(has_end[1]))] {
        chosen[place] = (is_end.pick(ends[end].0, chosen[place].0), is_end.pick(ends[end].1, chosen[place].1));
    }
    let mut points = [(centre, zero); 4];
    for (point, (t, separation)) in points.iter_mut().zip(chosen) {
        *point = (centre + axis * t - normal * (radius + separation * 0.5), separation);
    }
    let count = separation.le(margin).keep(has_end[0].keep(one) + has_end[1].keep(one) + lacks_nearest.keep(one));
    let mut answer = Answer { normal, count, points, distance: separation, is_unsure: length.le(radius * 1e-3) };
    answer.turn_round(one.is_positive().and_not(is_a_box), &axes, translation);
    answer
}
