//! Other shapes against a plane, which meets each at its lowest point.
//!
//! All tests between shapes are in `f32`, and a plane's origin may be 100 km away. So whoever places a plane for a test
//! first slides it along itself to where that is, with `Shape::pose_near`.

use super::cast::{ACCURACY, GRAZING};
use super::convex::Convex;
use super::frame::{Extent, Frame};
use super::half_space;
use super::queries::CastHit;
use super::shape::Shape;
use crate::math::{Offset, Pose, Real, Vec3A};
use glam::{DVec3, Vec3};

/// The point of a shape that is lowest over a plane, in the plane's frame.
#[derive(Clone, Copy)]
struct Lowest {
    point: Vec3A,
    part: u32,
}

impl Shape {
    /// A pose that gives the same solid as `pose`, and is exact near `point`. It is another only for a plane.
    #[inline]
    pub fn pose_near(&self, pose: Pose, point: DVec3) -> Pose {
        if self.is_plane() { half_space::slide(pose, point) } else { pose }
    }

    /// The poses of two shapes, each made exact near the other.
    #[inline]
    pub fn poses_near([a, b]: [&Shape; 2], [of_a, of_b]: [Pose; 2]) -> [Pose; 2] {
        let of_a = a.pose_near(of_a, of_b.position);
        [of_a, b.pose_near(of_b, of_a.position)]
    }

    /// Whether two shapes overlap at their poses in the world.
    #[inline]
    pub fn overlap_at(shapes: [&Shape; 2], poses: [Pose; 2]) -> bool {
        let [a, b] = Self::poses_near(shapes, poses);
        shapes[0].overlaps(shapes[1], &a.offset_to(&b))
    }

    /// `overlaps`, if either is a plane.
    pub(super) fn overlaps_with_plane(&self, other: &Shape, offset: &Offset) -> bool {
        let frame = Frame::new(offset);
        match (self.is_plane(), other.is_plane()) {
            (true, true) => half_space::reach((-frame.rotation.y_axis).into()) > 0.0 || frame.translation.y <= 0.0,
            (true, false) => other.dips_under(&frame),
            _ => self.dips_under(&frame.inverse()),
        }
    }

    /// `cast_shape`, if either is a plane. Two planes never hit each other.
    pub(super) fn cast_with_plane(
        &self,
        moving: &Shape,
        start: &Offset,
        translation: Vec3,
        gap: f32,
        limit: f32,
    ) -> Option<CastHit> {
        let (frame, travel) = (Frame::new(start), Vec3A::from(translation));
        if self.is_plane() {
            let (fraction, Lowest { point, .. }) = moving.landing(&frame, travel, gap, limit)?;
            let point = (point + travel * fraction).with_y(0.0).into();
            return Some(CastHit { fraction, point, normal: Vec3::Y, part: 0 });
        }
        let travel = frame.inverse_rotation * -travel;
        let (fraction, Lowest { point, part }) = self.landing(&frame.inverse(), travel, gap, limit)?;
        Some(CastHit { fraction, point: frame.to_outer(point).into(), normal: (-frame.rotation.y_axis).into(), part })
    }

    /// Calls `visit` for each part that may be under `height`, with `frame` placing the shape over a plane.
    pub(super) fn for_each_part_under(&self, frame: &Frame, height: f32, visit: &mut dyn FnMut(u32, &Convex)) {
        let Extent { centre, half } = frame.enclose(&self.extent);
        if centre.y - half.y <= height {
            let under = Extent::between(centre - half, (centre + half).with_y(height.fmin(centre.y + half.y)));
            let rounding = 4.0 * f32::EPSILON * (centre.abs() + half).max_element();
            self.for_each_part_in(&frame.inverse().enclose(&under.grown(rounding)), visit);
        }
    }

    fn dips_under(&self, frame: &Frame) -> bool {
        let Extent { centre, half } = frame.enclose(&self.extent);
        centre.y + half.y < 0.0 || self.lowest(frame, 0.0).is_some_and(|lowest| lowest.point.y <= 0.0)
    }

    /// None if it is surely over `height`.
    fn lowest(&self, frame: &Frame, height: f32) -> Option<Lowest> {
        let (down, mut lowest) = (-frame.inverse_rotation.y_axis, None::<Lowest>);
        self.for_each_part_under(frame, height, &mut |part, piece| {
            let point = frame.to_outer(piece.support(down).0) - Vec3A::Y * piece.rounding();
            if lowest.is_none_or(|other| point.y < other.point.y) {
                lowest = Some(Lowest { point, part });
            }
        });
        lowest
    }

    /// The fraction of `travel` at which the shape comes within `gap` of a plane, and the point that does, at the start.
    fn landing(&self, frame: &Frame, travel: Vec3A, gap: f32, limit: f32) -> Option<(f32, Lowest)> {
        if travel.y >= 0.0 || self.is_plane() {
            return None;
        }
        let lowest = self.lowest(frame, gap + ACCURACY - travel.y * limit)?;
        let room = lowest.point.y - gap;
        if room <= ACCURACY {
            return (-travel.y > GRAZING * travel.length()).then_some((0.0, lowest));
        }
        Some((room / -travel.y, lowest)).filter(|landing| landing.0 <= limit)
    }
}
