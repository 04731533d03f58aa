//! Separating axes for a piece that moves straight, four at a time.
//!
//! Along any axis, the piece's shadow overlaps the obstacle's between two fractions. They can touch only after the last
//! of these entries and before the first of the exits. The piece is taken as the box around its core, grown by its
//! rounding, which is exact for a sphere, a capsule and a box, and holds any other.

use super::tolerances::ACCURACY;
use crate::geometry::convex::Convex;
use crate::geometry::frame::Frame;
use crate::geometry::wide::{Vec3x4, least_in_all};
use crate::math::{Mat3A, Vec3A, Vec4};

/// What rounding can do to a shadow, as a share of the coordinates' size.
const NOISE: f32 = 16.0 * f32::EPSILON;

pub(super) struct MovingBox {
    centre: Vec3A,
    rotation: Mat3A,
    half: Vec3A,
    /// Within this of the box, something may be touched.
    margin: f32,
    travel: Vec3A,
}

/// What the axes say of four triangles.
pub(super) struct Outlook {
    /// None is touched before this.
    pub entries: Vec4,
    /// A bit for each that may be touched.
    pub possible: u32,
    /// A bit for each on whose face the box's lowest corner lands.
    pub likely: u32,
}

impl MovingBox {
    #[inline(always)]
    pub fn new(piece: &Convex, start: &Frame, travel: Vec3A, gap: f32) -> Self {
        let core = piece.extent().grown(-piece.rounding());
        let size = (start.translation.abs() + travel.abs() + core.half).max_element();
        let margin = piece.rounding() + gap + ACCURACY + NOISE * size;
        Self { centre: start.to_outer(core.centre), rotation: start.rotation, half: core.half, margin, travel }
    }

    /// The components of four axes along the box's own.
    #[inline(always)]
    fn own(&self, axes: &Vec3x4) -> Vec3x4 {
        let along = |own: Vec3A| axes.dot(&Vec3x4::splat(own));
        Vec3x4 { x: along(self.rotation.x_axis), y: along(self.rotation.y_axis), z: along(self.rotation.z_axis) }
    }

    /// Half the shadow of the box grown by `margin`, on any axes. It is never 0: a zero axis parts nothing.
    #[inline(always)]
    fn reach(&self, axes: &Vec3x4, margin: Vec4) -> Vec4 {
        self.own(axes).abs().dot(&Vec3x4::splat(self.half)) + axes.dot(axes).sqrt() * margin + 1e-15
    }

    /// The fractions between which the centre's shadow has moved by `low` to `high`.
    #[inline(always)]
    fn crossing(&self, axes: &Vec3x4, low: Vec4, high: Vec4) -> (Vec4, Vec4) {
        let rate = axes.dot(&Vec3x4::splat(self.travel));
        let pace = Vec4::ONE / rate.abs().max(Vec4::splat(1e-25)).copysign(rate);
        ((low * pace).min(high * pace), (low * pace).max(high * pace))
    }

    /// The last axis to keep the box from that around `obstacle`, as a unit vector against the move. Nothing if they
    /// are kept apart up to `limit`. It tries the axes of the two boxes and, if both have edges, those across them.
    pub fn last_axis(&self, obstacle: &Convex, limit: f32) -> Option<Vec3A> {
        let core = obstacle.extent().grown(-obstacle.rounding());
        let margin =
            Vec4::splat(self.margin + obstacle.rounding() + NOISE * (core.half + core.centre.abs()).max_element());
        let (mut latest, mut last, mut earliest_exit) =
            (Vec4::NEG_INFINITY, Vec3x4::splat(Vec3A::Y), Vec4::splat(limit));
        let mut may_touch = |axes: Vec3x4| {
            let middle = axes.dot(&Vec3x4::splat(core.centre - self.centre));
            let reach = self.reach(&axes, margin) + axes.abs().dot(&Vec3x4::splat(core.half));
            let (enter, leave) = self.crossing(&axes, middle - reach, middle + reach);
            let pick = |new: Vec4, old: Vec4| Vec4::select(enter.cmpgt(latest), new, old);
            last = Vec3x4 { x: pick(axes.x, last.x), y: pick(axes.y, last.y), z: pick(axes.z, last.z) };
            (latest, earliest_exit) = (latest.max(enter), earliest_exit.min(leave));
            latest.max(Vec4::ZERO).cmple(least_in_all(earliest_exit)).all()
        };
        let Mat3A { x_axis, y_axis, z_axis } = self.rotation;
        let theirs = Vec3x4 { x: Vec4::X, y: Vec4::Y, z: Vec4::Z };
        let across = |own: Vec3A| theirs.cross(&Vec3x4::splat(own));
        let (is_point, has_edges) = (self.half == Vec3A::ZERO, core.half != Vec3A::ZERO);
        let is_met = may_touch(theirs)
            && (is_point || may_touch(Vec3x4::new([x_axis, y_axis, z_axis, Vec3A::ZERO])))
            && (is_point || !has_edges || may_touch(across(y_axis)))
            && (self.half.x == 0.0 || !has_edges || may_touch(across(x_axis)) && may_touch(across(z_axis)));
        is_met.then(|| {
            let axis = last
                .lane((-latest).cmpeq(least_in_all(-latest)).bitmask().trailing_zeros() as usize)
                .normalize_or(Vec3A::Y);
            axis * -axis.dot(self.travel).signum()
        })
    }

    /// Tries the triangles' normals, and the axes across their edges and the move. `entries` are known bounds.
    #[inline(always)]
    pub fn outlook(&self, corners: &[Vec3x4; 3], entries: Vec4, limit: f32) -> Outlook {
        let centre = Vec3x4::splat(self.centre);
        let [a, b, c] = [corners[0] - centre, corners[1] - centre, corners[2] - centre];
        let size = a.abs().max(&b.abs()).max(&c.abs());
        let margin = self.margin + NOISE * size.x.max(size.y).max(size.z);
        let shadow = |axes: &Vec3x4| {
            let (heights, reach) = ([axes.dot(&a), axes.dot(&b), axes.dot(&c)], self.reach(axes, margin));
            (heights[0].min(heights[1]).min(heights[2]) - reach, heights[0].max(heights[1]).max(heights[2]) + reach)
        };
        let normals = (b - a).cross(&(c - a));
        let normals = normals * normals.dot(&normals).max(Vec4::splat(1e-36)).sqrt().recip();
        let (low, high) = shadow(&normals);
        let (enter, leave) = self.crossing(&normals, low, high);
        let entries = entries.max(enter);
        let mut possible = entries.cmple(leave.min(Vec4::splat(limit))).bitmask();
        if possible == 0 {
            return Outlook { entries, possible, likely: 0 };
        }

        let travel = Vec3x4::splat(self.travel);
        let down = normals * Vec4::ONE.copysign(normals.dot(&travel));
        let (own, half) = (self.own(&down), Vec3x4::splat(self.half));
        let corner = Vec3x4 { x: half.x.copysign(own.x), y: half.y.copysign(own.y), z: half.z.copysign(own.z) };
        let lowest = corner.turned(&self.rotation) + down * Vec4::splat(self.margin);
        let (mut all_left, mut all_right) = (15, 15);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let axes = (to - from).cross(&travel);
            let ((low, high), drift) = (shadow(&axes), axes.dot(&travel).abs() * limit);
            possible &= (low.cmple(drift) & high.cmpge(-drift)).bitmask();
            let sides = axes.dot(&(lowest - from)).is_negative_bitmask();
            (all_left, all_right) = (all_left & sides, all_right & !sides);
        }
        Outlook { entries, possible, likely: possible & (all_left | all_right) }
    }
}
