//! Contact points where two features overlap, seen along the normal.

use super::manifold::Points;
use crate::geometry::convex::{Feature, MAX_CORNERS};
use crate::geometry::wide::{Vec3x4, set_bits};
use crate::math::{Real, Vec3A, Vec4};

/// A face whose cosine with the normal is less is seen edge on, and has no area to clip to.
const EDGE_ON: f32 = 0.1;
/// The square of the sine of the widest angle, seen along the axis, at which segments lie side by side.
pub(super) const PARALLEL: f32 = 0.01;
/// As a share of each side's length: a face is this much wider, so that an equal face stacked square is inside.
pub(super) const SLACK: f32 = 2e-5;
/// Metres. More would be a ledge that a slow walker catches on, along a very long side.
pub(super) const MAX_SLACK: f32 = 1e-4;
/// Room for the corners of one polygon, one more for each side of the other, and a candidate that is not kept.
const ROOM: usize = (2 * MAX_CORNERS + 1).next_power_of_two();

/// Adds the contact of `point`, on a core with `rounding`, that lies `gap` along `axis` from the other surface.
#[inline]
pub(super) fn add_point(points: &mut Points, point: Vec3A, axis: Vec3A, gap: f32, rounding: f32, margin: f32) {
    let separation = gap - rounding;
    if separation <= margin && !points.is_full() {
        points.push((point - axis * (rounding + 0.5 * separation)).extend(separation));
    }
}

/// Polygons being cut by Sutherland and Hodgman's method, kept so that no call has to clear them.
pub(super) struct Clipper {
    polygons: [[Vec3A; ROOM]; 2],
}

impl Default for Clipper {
    fn default() -> Self {
        Self { polygons: [[Vec3A::ZERO; ROOM]; 2] }
    }
}

impl Clipper {
    /// Adds the corners of the part of `incident` that lies over the face `reference`, within `margin` of it.
    /// `normal` is that face's, and `axis` points from the reference to the incident feature.
    #[inline]
    pub fn clip(
        &mut self,
        reference: &[Vec3A],
        normal: Vec3A,
        incident: &Feature,
        axis: Vec3A,
        margin: f32,
        points: &mut Points,
    ) {
        let facing = normal.dot(axis);
        let &[a, b, c, ..] = reference else { return };
        if facing < EDGE_ON {
            return;
        }
        let up = axis * (b - a).cross(c - b).dot(axis).signum();
        if reference.len() <= 4 && incident.corners.len() <= 4 {
            return clip_in_lanes(reference, normal / facing, up, incident, axis, margin, points);
        }
        let [mut polygon, mut spare] = self.polygons.each_mut();
        let mut count = incident.corners.len();
        for (slot, corner) in polygon.iter_mut().zip(&incident.corners) {
            *slot = *corner;
        }
        let mut from = reference[reference.len() - 1];
        for &to in reference {
            let inward = up.cross(to - from);
            count = if incident.is_face() {
                cut_polygon(&polygon[..count], from, inward, spare)
            } else {
                cut_segment(&polygon[..count], from, inward, spare)
            };
            if count == 0 {
                return;
            }
            (polygon, spare, from) = (spare, polygon, to);
        }
        let slope = normal / facing;
        for &point in &polygon[..count] {
            add_point(points, point, axis, slope.dot(point - a), incident.rounding, margin);
        }
    }
}

/// Adds those of twelve candidates whose bits are set.
#[inline(always)]
pub(super) fn add_chosen(points: &mut Points, candidates: &[[Vec4; 4]; 3], bits: u32) {
    for index in set_bits(bits & 0xFFF).take(points.remaining_capacity()) {
        points.push(candidates.as_flattened()[index]);
    }
}

/// Clips features of up to four corners without a branch. The overlap's corners are where incident edges enter the
/// face and leave it, and the face's corners that lie under the incident feature.
#[inline(always)]
fn clip_in_lanes(
    reference: &[Vec3A],
    slope: Vec3A,
    up: Vec3A,
    incident: &Feature,
    axis: Vec3A,
    margin: f32,
    points: &mut Points,
) {
    let Some(&first) = incident.corners.first() else { return };
    // A missing corner repeats the first, which leaves an edge of no length.
    let padded = |corners: &[Vec3A]| {
        Vec3x4::new([0, 1, 2, 3].map(|at| corners[if at < corners.len() { at } else { 0 }] - first))
    };
    let (face, from, axes) = (padded(reference), padded(&incident.corners), Vec3x4::splat(axis));
    let (sides, along) = (face.edges(), from.edges());
    let inward = Vec3x4::splat(up).cross(&sides);
    let (mut enter, mut leave) = (Vec4::ZERO, Vec4::ONE);
    let lengths = sides.dot(&sides).sqrt();
    for plane in inward.extend(inward.dot(&face) - lengths * (lengths * SLACK).min(Vec4::splat(MAX_SLACK))) {
        let depth = from.x * plane.x + from.y * plane.y + from.z * plane.z - plane.w;
        let crossing = depth / (depth - depth.yzwx());
        enter = enter.max(Vec4::select(depth.cmplt(Vec4::ZERO), crossing, Vec4::ZERO));
        leave = leave.min(Vec4::select(depth.yzwx().cmplt(Vec4::ZERO), crossing, Vec4::ONE));
    }
    let edges = enter.cmple(leave).bitmask() & [0, 1, 1, 7, 15][incident.corners.len()];
    let exits = leave.cmplt(Vec4::ONE).bitmask() | u32::from(incident.corners.len() == 2);

    let outward = along.cross(&axes);
    let (mut least, mut most) = (Vec4::ZERO, Vec4::ZERO);
    for plane in outward.extend(outward.dot(&from)) {
        let beyond = face.x * plane.x + face.y * plane.y + face.z * plane.z - plane.w;
        (least, most) = (least.min(beyond), most.max(beyond));
    }
    let facing = incident.normal.dot(axis);
    let covered = (least.cmpeq(Vec4::ZERO) | most.cmpeq(Vec4::ZERO)).bitmask() & ((1 << reference.len()) - 1);
    let covered = if facing < -1e-3 { covered } else { 0 };
    let rise = face.dot(&Vec3x4::splat(incident.normal)) / -facing.fmin(-1e-3);

    let (slope, level) = (Vec3x4::splat(slope), slope.dot(reference[0] - first));
    let contacts = |on_core: Vec3x4| {
        let separation = on_core.dot(&slope) - (level + incident.rounding);
        let position = on_core - axes * (separation * 0.5 + incident.rounding) + Vec3x4::splat(first);
        (position.extend(separation), separation.cmple(Vec4::splat(margin)).bitmask())
    };
    let (entries, leavings, corners) =
        (contacts(from + along * enter), contacts(from + along * leave), contacts(face + axes * rise));
    let bits = (edges & entries.1) | (edges & exits & leavings.1) << 4 | (covered & corners.1) << 8;
    add_chosen(points, &[entries.0, leavings.0, corners.0], bits);
}

/// Every candidate is written and only the count depends on the tests, as they are too erratic to branch on.
#[inline]
fn cut_polygon(polygon: &[Vec3A], anchor: Vec3A, inward: Vec3A, kept: &mut [Vec3A; ROOM]) -> usize {
    let Some(&(mut from)) = polygon.last() else { return 0 };
    let (mut count, mut from_depth) = (0, inward.dot(from - anchor));
    for &to in polygon {
        let depth = inward.dot(to - anchor);
        kept[count % ROOM] = from + (to - from) * (from_depth / (from_depth - depth));
        count += usize::from((from_depth >= 0.0) != (depth >= 0.0));
        kept[count % ROOM] = to;
        count += usize::from(depth >= 0.0);
        (from, from_depth) = (to, depth);
    }
    if count < ROOM { count } else { 0 }
}

#[inline]
fn cut_segment(ends: &[Vec3A], anchor: Vec3A, inward: Vec3A, kept: &mut [Vec3A; ROOM]) -> usize {
    let (Some(&from), Some(&to)) = (ends.first(), ends.last()) else { return 0 };
    let (from_depth, to_depth) = (inward.dot(from - anchor), inward.dot(to - anchor));
    let crossing = from + (to - from) * (from_depth / (from_depth - to_depth));
    kept[0] = if from_depth >= 0.0 { from } else { crossing };
    kept[1] = if to_depth >= 0.0 { to } else { crossing };
    if from_depth.fmax(to_depth) >= 0.0 { ends.len() } else { 0 }
}

/// Adds the two ends of the stretch along which two nearly parallel segments lie side by side. `axis` points from
/// `a` to `b`, and `roundings` are theirs.
pub(super) fn clip_segments(
    a: [Vec3A; 2],
    b: [Vec3A; 2],
    roundings: [f32; 2],
    axis: Vec3A,
    margin: f32,
    points: &mut Points,
) {
    let (along_a, along_b) = (a[1] - a[0], b[1] - b[0]);
    let (flat_a, flat_b) = (along_a.reject_from_normalized(axis), along_b.reject_from_normalized(axis));
    let (square_a, square_b) = (flat_a.length_squared(), flat_b.length_squared());
    let is_upright = square_a <= 0.5 * along_a.length_squared() || square_b <= 0.5 * along_b.length_squared();
    if is_upright || flat_a.cross(flat_b).length_squared() > PARALLEL * square_a * square_b {
        return;
    }
    let [start, end] = b.map(|point| (point - a[0]).dot(flat_a) / square_a);
    let shares = [start.clamp(0.0, 1.0), end.clamp(0.0, 1.0)];
    if (shares[0] - shares[1]).abs() < 0.01 * (start - end).abs().fmin(1.0) {
        return;
    }
    for share in shares {
        let (on_a, on_b) = (a[0] + along_a * share, b[0] + along_b * ((share - start) / (end - start)));
        // Rounded sides that have drifted apart sideways are farther apart than the axis alone shows.
        let (height, rounding) = (axis.dot(on_b - on_a), roundings[0] + roundings[1]);
        let gap = if height > 0.5 * rounding && rounding > 0.0 { on_a.distance(on_b) } else { height };
        add_point(points, on_b, axis, gap - roundings[0], roundings[1], margin);
    }
}
