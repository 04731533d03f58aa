//! Rays, overlaps and nearest points, in a shape's own frame.

use super::convex::{Convex, Pair};
use super::frame::{Extent, Frame};
use super::half_space;
use super::shape::{Form, Shape};
use crate::math::{Offset, Real, Vec3A};
use glam::Vec3;

/// Where a cast first meets a shape, in that shape's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CastHit {
    pub fraction: f32,
    pub point: Vec3,
    /// Out of the shape that was hit.
    pub normal: Vec3,
    /// The triangle, in the host's numbering, or the piece of a decomposition; 0 for a convex shape.
    pub part: u32,
}

/// The point of a shape nearest to another point, in the shape's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    pub point: Vec3,
    /// Out of the shape.
    pub normal: Vec3,
    /// Negative inside a solid.
    pub distance: f32,
    pub part: u32,
}

impl Shape {
    /// The first hit of `origin + t * translation` for `t` in `0..=limit`. A ray that starts inside a solid hits at 0.
    #[inline(always)]
    pub fn cast_ray(&self, origin: Vec3, translation: Vec3, limit: f32) -> Option<CastHit> {
        let (start, travel) = (Vec3A::from(origin), Vec3A::from(translation));
        let (fraction, normal, part) = match &self.form {
            Form::Convex(piece) => piece.cast_ray(start, travel, limit).map(|hit| (hit.0, hit.1, 0)),
            Form::Compound(pieces) => first_piece_hit(pieces, start, travel, limit),
            Form::Surface(surface) => surface.cast_ray(start, travel, limit),
            Form::Plane => half_space::cast_ray(start, travel, limit).map(|hit| (hit.0, hit.1, 0)),
        }?;
        Some(CastHit { fraction, point: origin + translation * fraction, normal: normal.into(), part })
    }

    /// Whether `other`, at `offset` in this shape's frame, overlaps it.
    pub fn overlaps(&self, other: &Shape, offset: &Offset) -> bool {
        if self.is_plane() || other.is_plane() {
            return self.overlaps_with_plane(other, offset);
        }
        let frame = &Frame::new(offset);
        let mut found = false;
        other.for_each_part_in(&frame.inverse().enclose(&self.extent), &mut |_, b| {
            if !found {
                self.for_each_part_in(&frame.enclose(&b.extent()), &mut |_, a| {
                    found = found || Pair { a, b, frame }.overlaps();
                });
            }
        });
        found
    }

    /// A quick lower bound on the distance to `other`, from each shape's box along its own axes.
    pub fn gap_between_boxes(&self, other: &Shape, offset: &Offset) -> f32 {
        let frame = Frame::new(offset);
        frame.enclose(&other.extent).gap(&self.extent).fmax(frame.inverse().enclose(&self.extent).gap(&other.extent))
    }

    /// The nearest point of the surface, if `point` is inside or at most `max_distance` from it.
    pub fn nearest(&self, point: Vec3, max_distance: f32) -> Option<Nearest> {
        if self.is_plane() {
            let nearest = Nearest { point: point.with_y(0.0), normal: Vec3::Y, distance: point.y, part: 0 };
            return (point.y <= max_distance).then_some(nearest);
        }
        let (at, mut limit, mut nearest) = (Vec3A::from(point), max_distance, None);
        let mut consider = |part: u32, piece: &Convex| {
            if piece.extent().gap(&Extent { centre: at, half: Vec3A::ZERO }) <= limit.fmax(0.0) {
                let (normal, distance) = piece.distance_to(at);
                if distance <= limit {
                    limit = distance;
                    nearest =
                        Some(Nearest { point: (at - normal * distance).into(), normal: normal.into(), distance, part });
                }
            }
            limit
        };
        if let Form::Surface(surface) = &self.form {
            surface.for_each_around(at, max_distance, |found| consider(found.part, &Convex::Triangle(found.corners)));
        }
        for (part, piece) in (0..).zip(self.pieces()) {
            consider(part, piece);
        }
        nearest
    }

    /// Calls `visit` for each triangle or piece whose box overlaps `extent`.
    pub(super) fn for_each_part_in(&self, extent: &Extent, visit: &mut dyn FnMut(u32, &Convex)) {
        if let Form::Surface(surface) = &self.form {
            surface.for_each_in(extent, |triangle| visit(triangle.part, &Convex::Triangle(triangle.corners)));
        }
        for (part, piece) in (0..).zip(self.pieces()).filter(|(_, piece)| piece.extent().gap(extent) <= 0.0) {
            visit(part, piece);
        }
    }

    /// Calls `visit` for the triangles or pieces that `extent` may meet as it moves by `travel`, up to the fraction
    /// that `visit` last returned.
    #[inline]
    pub(super) fn for_each_part_along(
        &self,
        extent: &Extent,
        travel: Vec3A,
        limit: f32,
        mut visit: impl FnMut(u32, &Convex) -> f32,
    ) {
        if let Form::Surface(surface) = &self.form {
            surface.for_each_along(extent, travel, limit, |met| visit(met.part, &Convex::Triangle(met.corners)));
        } else {
            let halfway = travel * (0.5 * limit);
            let way = Extent { centre: extent.centre + halfway, half: extent.half + halfway.abs() };
            self.for_each_part_in(&way, &mut |part, piece| _ = visit(part, piece));
        }
    }
}

fn first_piece_hit(pieces: &[Convex], origin: Vec3A, travel: Vec3A, mut limit: f32) -> Option<(f32, Vec3A, u32)> {
    let mut first = None;
    for (part, piece) in (0..).zip(pieces) {
        let Extent { centre, half } = piece.extent();
        let bounds = Convex::Cuboid { half: half * 1.001 };
        if bounds.cast_ray(origin - centre, travel, limit).is_some()
            && let Some((fraction, normal)) = piece.cast_ray(origin, travel, limit)
        {
            (limit, first) = (fraction, Some((fraction, normal, part)));
        }
    }
    first
}
