//! A convex polyhedron: cooked data, and a scale to see it through.

use super::feature::{Feature, MAX_CORNERS};
use crate::geometry::frame::Extent;
use crate::geometry::wide::{Vec3x4, position_of_max};
use crate::math::{Mat3A, Vec3A, Vec4};
use glam::{Mat3, Vec3};
use std::sync::Arc;

/// Four faces' planes: the points `p` with `normal.dot(p) == offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Planes {
    pub normals: Vec3x4,
    pub offsets: Vec4,
}

/// What all scaled instances of a hull share. Lists of fours are padded with their last item.
#[derive(Debug)]
pub(super) struct Cooked {
    pub vertices: Box<[Vec3A]>,
    pub vertex_fours: Box<[Vec3x4]>,
    pub planes: Box<[Planes]>,
    /// Where each face starts in `corners`, and where the last one ends.
    pub face_starts: Box<[u16]>,
    /// Each face's vertices in order, thinned to at most `MAX_CORNERS`.
    pub corners: Box<[u16]>,
    /// The whole surface, anticlockwise from outside.
    pub triangles: Box<[[u16; 3]]>,
    pub edges: Box<[[u16; 2]]>,
    /// For each edge, a direction into the hull, midway between its faces.
    pub inwards: Box<[Vec3]>,
    pub extent: Extent,
    pub centre: Vec3A,
    pub inner_radius: f32,
    pub volume: f32,
    /// The mean of `r rᵀ` over the volume, with `r` from `centre`.
    pub spread: Mat3,
    /// The least and the greatest corner of the grid that `triangles` were found on.
    pub grid_bounds: [Vec3; 2],
    /// The points that it was loaded from, if cooking them gave other vertices. It is saved as those again, so that its
    /// digest lasts.
    pub loaded_from: Option<Box<[Vec3]>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Hull {
    pub(super) cooked: Arc<Cooked>,
    pub(super) scale: Vec3A,
}

impl Hull {
    pub fn scaled(&self, scale: Vec3A) -> Self {
        Self { cooked: Arc::clone(&self.cooked), scale: self.scale * scale }
    }

    #[inline]
    pub fn centre(&self) -> Vec3A {
        self.cooked.centre * self.scale
    }

    #[inline]
    pub fn extent(&self) -> Extent {
        self.cooked.extent.scaled(self.scale)
    }

    pub fn volume(&self) -> f32 {
        self.cooked.volume * self.scale.element_product().abs()
    }

    /// Whether a pass over the vertices costs less than loose bounds do.
    #[inline]
    pub fn is_small(&self) -> bool {
        self.cooked.vertices.len() <= 32
    }

    /// Whether a face has so many corners that the hull can roll round them, from the four that a contact keeps onto
    /// the others.
    pub fn has_rim(&self) -> bool {
        self.cooked.face_starts.windows(2).any(|starts| starts[1] - starts[0] >= 8)
    }

    /// The tight box round the hull turned by `rotation`.
    #[inline]
    pub fn turned_extent(&self, rotation: &Mat3A) -> Extent {
        let rows = rotation.transpose();
        let [x, y, z] = [rows.x_axis, rows.y_axis, rows.z_axis].map(|row| Vec3x4::splat(row * self.scale));
        let (mut min, mut max) = (Vec3x4::splat(Vec3A::INFINITY), Vec3x4::splat(Vec3A::NEG_INFINITY));
        for four in &self.cooked.vertex_fours {
            let turned = Vec3x4 { x: four.dot(&x), y: four.dot(&y), z: four.dot(&z) };
            (min, max) = (min.min(&turned), max.max(&turned));
        }
        let ([a, b, c, d], [e, f, g, h]) = (min.lanes(), max.lanes());
        Extent::between(a.min(b).min(c.min(d)), e.max(f).max(g.max(h)))
    }

    #[inline]
    pub fn inner_radius(&self) -> f32 {
        self.cooked.inner_radius * self.scale.abs().min_element()
    }

    #[inline]
    pub fn vertex(&self, id: u16) -> Vec3A {
        let vertices = &self.cooked.vertices;
        vertices[usize::from(id).min(vertices.len() - 1)] * self.scale
    }

    pub fn vertices(&self) -> impl Iterator<Item = Vec3A> {
        self.cooked.vertices.iter().map(|&vertex| vertex * self.scale)
    }

    /// The whole surface, anticlockwise from outside.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3A; 3]> {
        let is_mirrored = self.scale.element_product() < 0.0;
        let order = move |&[a, b, c]: &[u16; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
        self.cooked.triangles.iter().map(move |triangle| order(triangle).map(|id| self.vertex(id)))
    }

    pub fn edges(&self) -> impl Iterator<Item = [Vec3A; 2]> {
        self.cooked.edges.iter().map(|edge| edge.map(|id| self.vertex(id)))
    }

    /// For each of `edges`, a direction that leads from it into the hull.
    pub fn inwards(&self) -> impl Iterator<Item = Vec3A> {
        self.cooked.inwards.iter().map(|&inward| Vec3A::from(inward) * self.scale)
    }

    fn face_count(&self) -> usize {
        self.cooked.face_starts.len() - 1
    }

    /// A face's outward unit normal, and its plane's distance from the origin.
    #[inline]
    pub fn plane(&self, face: usize) -> (Vec3A, f32) {
        let planes = &self.cooked.planes[face / 4];
        let (normal, offset) = (planes.normals.lane(face), planes.offsets.as_ref()[face % 4]);
        if self.scale == Vec3A::ONE {
            return (normal, offset);
        }
        let normal = normal / self.scale;
        let shrink = normal.length().recip();
        (normal * shrink, offset * shrink)
    }

    pub fn planes(&self) -> impl Iterator<Item = (Vec3A, f32)> {
        (0..self.face_count()).map(|face| self.plane(face))
    }

    #[inline(always)]
    pub fn support(&self, direction: Vec3A) -> (Vec3A, u16) {
        let direction = Vec3x4::splat(direction * self.scale);
        let id = position_of_max(self.cooked.vertex_fours.iter().map(|four| four.dot(&direction))) as u16;
        (self.vertex(id), id)
    }

    /// Of the faces at the surface point `at`, the one that faces most nearly along `direction`.
    #[inline]
    pub(super) fn face_at(&self, direction: Vec3A, at: Vec3A, feature: &mut Feature) {
        /// How much a face loses in alignment for lying one hull size away from the point.
        const DISTANCE_PENALTY: f32 = 50.0;
        let cooked = &*self.cooked;
        let penalty = DISTANCE_PENALTY / cooked.extent.half.max_element();
        let face = if self.scale == Vec3A::ONE {
            let probe = Vec3x4::splat(direction + at * penalty);
            position_of_max(cooked.planes.iter().map(|four| four.normals.dot(&probe) - four.offsets * penalty))
        } else {
            let [shrink, direction, at] = [self.scale.recip(), direction, at / self.scale].map(Vec3x4::splat);
            position_of_max(cooked.planes.iter().map(|four| {
                let normals = four.normals.times(&shrink);
                let alignment = normals.dot(&direction) / normals.dot(&normals).sqrt();
                alignment + (four.normals.dot(&at) - four.offsets) * penalty
            }))
        };
        let face = face.min(self.face_count() - 1);
        feature.normal = self.plane(face).0;
        let corners = &cooked.corners[cooked.face_starts[face].into()..cooked.face_starts[face + 1].into()];
        for &id in corners.iter().take(MAX_CORNERS) {
            feature.corners.push(self.vertex(id));
        }
    }
}
