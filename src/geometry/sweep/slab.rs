//! A box that stands in for a plane in one sweep.

use super::track::Track;
use crate::geometry::shape::Shape;
use crate::math::{Offset, Real};
use glam::Vec3;

/// A box whose top is the `plane`, and its track. All along its way, a `shape` is over that top, and the top is its
/// nearest way out. None if the shape stays clear of the plane.
pub(super) fn slab_under(plane: &Track, shape: &Shape, track: &Track, times: [f32; 2]) -> Option<(Shape, Track)> {
    let [from, to] = times.map(|time| plane.place_at(time).inverse().transform_point(track.pivot_at(time)));
    let seconds = times[1] - times[0];
    // The pivot leaves its chord by the fall, and by the plane's own turning.
    let fall = track.acceleration.distance(plane.acceleration) * seconds * seconds / 8.0;
    let lever = from.length().fmax(to.length()) + plane.offset.translation.length();
    let stray = fall + (plane.turning.rate() * seconds).fmin(2.0) * lever;
    let (radius, height) = (track.offset.translation.length() + shape.outer_radius() + stray, from.y.fmin(to.y));
    if height > radius {
        return None;
    }
    let half = 2.0 * radius + from.distance(to) + (-height).fmax(0.0);
    let centre = Offset { translation: from.midpoint(to).with_y(-half), ..Offset::IDENTITY };
    Some((Shape::block(Vec3::splat(half)), Track { offset: plane.offset * centre, ..*plane }))
}
