//! Box against box. The best of the 15 separating axes is the normal. The box with the face that is nearest to it
//! *leads*, and the manifold is where the other's facing side overlaps that face, seen along the normal.

use super::face::{Face, Greatest, span_within};
use super::question::{Answer, Question, invert};
use super::reduce::{CANDIDATES, reduce};
use crate::geometry::narrow::boxes::PREFERENCE;
use crate::math::lanes::{Simd, Wide, Wide3};

#[inline(always)]
pub(super) fn collide<S: Simd>(question: &Question<S>) -> Answer<S> {
    let Question { translation, margin, halves: [a, b], .. } = *question;
    let (axes, one) = (question.rotation.axes(), margin.like(1.0));
    let (back_axes, back) = invert(&axes, translation);
    let faces_a = translation.abs() - a - (axes[0].abs() * b.x + axes[1].abs() * b.y + axes[2].abs() * b.z);
    let faces_b = back.abs() - b - (back_axes[0].abs() * a.x + back_axes[1].abs() * a.y + back_axes[2].abs() * a.z);
    let (best_a, best_b) = (faces_a.max_element(), faces_b.max_element());
    let (best_face, (best_edge, across)) = (best_a.max(best_b), best_of_edges(a, b, &axes, translation));
    let across_in_b = invert(&axes, across).1;
    let is_edge = best_edge.gt(best_face + 5.0 * PREFERENCE);
    let edge_leads = is_edge.and(across_in_b.abs().max_element().gt(across.abs().max_element()));
    let b_leads = edge_leads.or(best_b.gt(best_a + PREFERENCE).and_not(is_edge));

    // From here on, all is in the frame of the box that leads.
    let (centre, other) = (b_leads.pick3(back, translation), b_leads.pick3(a, b));
    let outward = Wide3::new(one.copysign(centre.x), one.copysign(centre.y), one.copysign(centre.z));
    let of_face = Greatest::of(b_leads.pick3(faces_b, faces_a)).keep(outward);
    let normal = is_edge.pick3(b_leads.pick3(across_in_b, across), of_face);
    let face = Face::new(b_leads.pick3(b, a), normal);
    let mut arms = axes;
    for (arm, back) in arms.iter_mut().zip(back_axes) {
        *arm = b_leads.pick3(back, *arm);
    }
    let facing = Wide3::new(arms[0].dot(normal), arms[1].dot(normal), arms[2].dot(normal));
    let (side, [x, y, z]) = (Greatest::of(facing.abs()), [arms[0] * other.x, arms[1] * other.y, arms[2] * other.z]);
    let middle = face.project_point(centre - side.pick(x, y, z) * one.copysign(side.to_last(facing).z));
    let (u, v) = (face.project_vector(side.pick(y, z, x)), face.project_vector(side.pick(z, x, y)));
    // Faces that meet are taken wider, so that the corners of an equal box stacked square are inside.
    let half = face.wide_half(is_edge.pick(one.like(0.0), one.like(PREFERENCE)));
    let (count, chosen, least) = reduce(overlap(middle, [u, v], half), margin);

    let mut points = [(normal, one); 4];
    for (point, projected) in points.iter_mut().zip(chosen) {
        *point = (face.midway(projected), projected.z);
    }
    // If no point is as near as the axis says, corners or edges are closest, and no axis gives the distance.
    let (distance, allowed) =
        (best_face.max(best_edge), is_edge.pick(best_edge + PREFERENCE, best_face + 5.0 * PREFERENCE));
    let is_near = distance.le(margin);
    let is_unsure = is_near.and(least.gt(allowed.min(margin)));
    let mut answer = Answer { normal, count: is_near.keep(count), points, distance, is_unsure };
    answer.turn_round(b_leads, &axes, translation);
    answer
}

/// The greatest separation across an edge of each box, and its unit axis from A to B.
#[inline(always)]
fn best_of_edges<S: Simd>(a: Wide3<S>, b: Wide3<S>, axes: &[Wide3<S>; 3], centre: Wide3<S>) -> (Wide<S>, Wide3<S>) {
    let (zero, halves) = (a.x.like(0.0), [b.x, b.y, b.z]);
    let (mut best, mut across) = (zero.like(f32::MIN), Wide3::new(zero, zero, zero));
    for (index, &axis) in axes.iter().enumerate() {
        let (next, last, size) = ((index + 1) % 3, (index + 2) % 3, axis.abs());
        let reaches = a.yzx() * size.zxy()
            + a.zxy() * size.yzx()
            + axes[last].abs() * halves[next]
            + axes[next].abs() * halves[last];
        let (gaps, squares) = (axis.cross(centre).abs() - reaches, (axis * axis).yzx() + (axis * axis).zxy());
        for (gap, square, way) in [
            (gaps.x, squares.x, Wide3::new(zero, -axis.z, axis.y)),
            (gaps.y, squares.y, Wide3::new(axis.z, zero, -axis.x)),
            (gaps.z, squares.z, Wide3::new(-axis.y, axis.x, zero)),
        ] {
            // Nearly parallel edges give no axis that the faces do not.
            let separation = gap / square.sqrt();
            let is_better = square.gt(zero.like(1e-4)).and(separation.gt(best));
            (best, across) = (is_better.pick(separation, best), is_better.pick3(way, across));
        }
    }
    (best, across * across.length().recip_or_zero().copysign(across.dot(centre)))
}

/// The corners of the overlap of a face within `half` and the projected side `middle ± u ± v`: where the side's edges
/// enter the face and leave it, and the face's corners that the side covers. Those that there are not have the greatest gap.
#[inline(always)]
fn overlap<S: Simd>(middle: Wide3<S>, [u, v]: [Wide3<S>; 2], half: [Wide<S>; 2]) -> [Wide3<S>; CANDIDATES] {
    let (zero, one, none) = (u.x.like(0.0), u.x.like(1.0), u.x.like(f32::MAX));
    let (mut corners, scale) = ([middle; CANDIDATES], one / (u.x * v.y - u.y * v.x));
    for (index, (from, along)) in [(u + v, -u), (v - u, -v), (-u - v, u), (u - v, v)].into_iter().enumerate() {
        let (from, along) = (middle + from, along + along);
        let [enter, leave] = span_within(from, along, half);
        let (enter, leave) = (enter.max(zero), leave.min(one));
        let (entry, exit, crosses) = (from + along * enter, from + along * leave, enter.lt(leave));
        corners[index] = Wide3 { z: crosses.pick(entry.z, none), ..entry };
        corners[4 + index] = Wide3 { z: crosses.and(leave.lt(one)).pick(exit.z, none), ..exit };
    }
    let [x, y] = half;
    for (index, (x, y)) in [(x, y), (-x, y), (-x, -y), (x, -y)].into_iter().enumerate() {
        let (dx, dy) = (x - middle.x, y - middle.y);
        let (of_u, of_v) = ((dx * v.y - dy * v.x) * scale, (dy * u.x - dx * u.y) * scale);
        let is_covered = of_u.abs().max(of_v.abs()).lt(one);
        corners[8 + index] = Wide3::new(x, y, is_covered.pick(of_u * u.z + of_v * v.z + middle.z, none));
    }
    corners
}
