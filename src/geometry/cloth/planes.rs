//! What a rigid shape looks like to a vertex of cloth: a few planes.

use crate::geometry::Shape;
use crate::geometry::convex::Convex;
use crate::geometry::shape::Form;
use crate::math::Vec3A;
use arrayvec::ArrayVec;
use glam::Vec3;

/// Metres. A point no further than this in front of a plane is taken to be on it.
const COPLANAR: f32 = 0.2 * crate::math::SLOP;
const MAX_CANDIDATES: usize = 8;

impl Shape {
    /// The half extents of the core and the radius around it, for a sphere, a capsule or a box.
    pub fn as_rounded_box(&self) -> Option<(Vec3, f32)> {
        match self.form {
            Form::Convex(Convex::Sphere { radius }) => Some((Vec3::ZERO, radius)),
            Form::Convex(Convex::Capsule { half_height, radius }) => Some((Vec3::Y * half_height, radius)),
            Form::Convex(Convex::Cuboid { half }) => Some((half.into(), 0.0)),
            _ => None,
        }
    }

    /// Calls `visit(normal, distance)` for the planes that fence `point` off from what is within `reach` of it, nearest
    /// first. A triangle or a piece that lies behind a nearer one's plane gives none, so flat ground gives just one.
    pub fn for_each_plane_around(&self, point: Vec3, reach: f32, mut visit: impl FnMut(Vec3, f32)) {
        if self.is_plane() {
            return self.nearest(point, reach).into_iter().for_each(|nearest| visit(nearest.normal, nearest.distance));
        }
        let point = Vec3A::from(point);
        let hides = |(normal, distance): (Vec3A, f32), place: Vec3A| normal.dot(place - point) + distance < COPLANAR;
        let mut found = ArrayVec::<(Vec3A, f32), MAX_CANDIDATES>::new();
        let consider = |found: &mut ArrayVec<(Vec3A, f32), MAX_CANDIDATES>, piece: &Convex| {
            let plane = piece.distance_to(point);
            let place = found.partition_point(|other| other.1 <= plane.1);
            if plane.1 <= reach && place < MAX_CANDIDATES {
                found.truncate(MAX_CANDIDATES - 1);
                found.insert(place, plane);
            }
        };
        if let Form::Surface(surface) = &self.form {
            surface.for_each_around(point, reach, |triangle| {
                let is_hidden = found.first().is_some_and(|&nearest| {
                    let gap = |corner: Vec3A| nearest.0.dot(corner - point) + nearest.1;
                    triangle.corners.iter().all(|&corner| gap(corner) < 0.0)
                });
                if !is_hidden {
                    consider(&mut found, &Convex::Triangle(triangle.corners));
                }
                if found.is_full() { found[MAX_CANDIDATES - 1].1 } else { reach }
            });
        }
        let is_near = |piece: &&Convex| {
            let extent = piece.extent();
            ((point - extent.centre).abs() - extent.half).max_element() <= reach
        };
        self.pieces().iter().filter(is_near).for_each(|piece| consider(&mut found, piece));
        let mut kept = ArrayVec::<_, MAX_CANDIDATES>::new();
        for plane @ (normal, distance) in found {
            if !kept.iter().any(|&nearer| hides(nearer, point - normal * distance)) {
                kept.push(plane);
                visit(normal.into(), distance);
            }
        }
    }
}
