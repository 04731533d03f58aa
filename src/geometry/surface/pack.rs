//! Four triangles side by side.

use crate::geometry::wide::{Vec3x4, set_bits};
use glam::{Vec3A, Vec4};

/// The bend at an edge that is open, shared by over two triangles, or sharper than bends can count.
pub(super) const SHARP: u8 = u8::MAX;
/// Radians in a unit of bend.
pub(super) const BEND_UNIT: f32 = 0.001;

/// The bend between two unit normals.
pub(super) fn bend_between(a: Vec3A, b: Vec3A) -> u8 {
    (a.distance(b) / BEND_UNIT).round() as u8
}

/// Aligned to take three cache lines, as scattered rays spend most of their time waiting for them.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Pack {
    pub corners: [Vec3x4; 3],
    pub parts: [u32; 4],
    /// The greatest bend at any edge that meets one of the triangle's corners.
    pub bends: [u8; 4],
    /// A bit for each lane that holds a triangle.
    pub used: u32,
}

impl Pack {
    pub fn set(&mut self, lane: usize, corners: [Vec3A; 3], part: u32, bend: u8) {
        for (four, corner) in self.corners.iter_mut().zip(corners) {
            (four.x[lane], four.y[lane], four.z[lane]) = corner.into();
        }
        (self.parts[lane], self.bends[lane]) = (part, bend);
        self.used |= 1 << lane;
    }

    #[inline]
    pub fn triangle(&self, lane: usize) -> [Vec3A; 3] {
        [self.corners[0].lane(lane), self.corners[1].lane(lane), self.corners[2].lane(lane)]
    }

    /// A bit for each triangle whose box overlaps the given one.
    #[inline]
    pub fn overlapping(&self, min: &Vec3x4, max: &Vec3x4) -> u32 {
        let [a, b, c] = &self.corners;
        a.min(b).min(c).at_most(max) & min.at_most(&a.max(b).max(c)) & self.used
    }

    /// The first hit up to `limit`: its fraction and lane.
    #[inline]
    pub fn cast_ray(&self, ray: &Ray, mut limit: f32) -> Option<(f32, usize)> {
        let [a, b, c] = [0, 1, 2].map(|corner| self.corners[corner] - ray.origin);
        let flat = |corner: &Vec3x4| (corner.dot(&ray.right), corner.dot(&ray.up));
        let turn = |p: (Vec4, Vec4), q: (Vec4, Vec4)| p.0 * q.1 - p.1 * q.0;
        let (flat_a, flat_b, flat_c) = (flat(&a), flat(&b), flat(&c));
        let (u, v, w) = (turn(flat_b, flat_c), turn(flat_c, flat_a), turn(flat_a, flat_b));
        let inside = (u.min(v).min(w).cmpge(Vec4::ZERO) | u.max(v).max(w).cmple(Vec4::ZERO)).bitmask() & self.used;
        if inside == 0 {
            return None;
        }
        let fractions = (u * a.dot(&ray.ahead) + v * b.dot(&ray.ahead) + w * c.dot(&ray.ahead)) / (u + v + w);
        let mut hit = None;
        for lane in set_bits(inside & fractions.cmpge(Vec4::ZERO).bitmask()) {
            if fractions[lane] <= limit {
                limit = fractions[lane];
                hit = Some((limit, lane));
            }
        }
        hit
    }
}

/// A ray as a view along it. Triangles that share an edge then agree exactly on which side of it the ray passes,
/// so none slips between them (after Woop, Benthin and Wald).
pub(super) struct Ray {
    origin: Vec3x4,
    right: Vec3x4,
    up: Vec3x4,
    /// Measures fractions.
    ahead: Vec3x4,
}

impl Ray {
    #[inline]
    pub fn new(origin: Vec3A, travel: Vec3A) -> Option<Self> {
        let shrink = Some(travel.length_recip()).filter(|shrink| shrink.is_normal())?;
        let (right, up) = (travel * shrink).any_orthonormal_pair();
        let [origin, right, up, ahead] = [origin, right, up, travel * shrink * shrink].map(Vec3x4::splat);
        Some(Self { origin, right, up, ahead })
    }
}
