//! Four triangles side by side, as two *quads*: pairs that share an edge.

use super::bvh::Item;
use crate::geometry::descent::{Boxes, boxes_between};
use crate::geometry::wide::{Vec3x4, greatest_axis, set_bits};
use crate::math::{Vec3A, Vec4};
use glam::BVec4A;

/// The bend at an edge that is open, shared by over two triangles, or sharper than bends can count.
pub(super) const SHARP: u8 = u8::MAX;
/// Radians in a unit of bend.
const BEND_UNIT: f32 = 0.001;
/// A surface that bends by no more than this at each edge is smooth there.
pub(super) const SMOOTH_BEND: u8 = 119;

/// The bend between two unit normals.
pub(super) fn bend_between(a: Vec3A, b: Vec3A) -> u8 {
    (a.distance(b) / BEND_UNIT).round() as u8
}

/// Aligned to take two cache lines, as scattered rays spend most of their time waiting for them.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Pack {
    /// Each triangle's corner that is not on the shared edge.
    pub tips: Vec3x4,
    /// The ends of the first quad's shared edge, then those of the second's.
    pub ends: Vec3x4,
    pub parts: [u32; 4],
    /// The greatest bend at any edge that meets one of the triangle's corners.
    pub bends: [u8; 4],
    /// A bit for each lane that holds a triangle.
    pub used: u32,
}

impl Pack {
    /// The second triangle of a quad must have the first one's last two corners, the other way round.
    pub fn set(&mut self, lane: usize, corners: [Vec3A; 3], part: u32, bend: u8) {
        let put = |four: &mut Vec3x4, lane: usize, at: Vec3A| [four.x[lane], four.y[lane], four.z[lane]] = at.into();
        put(&mut self.tips, lane, corners[0]);
        put(&mut self.ends, lane, corners[1]);
        put(&mut self.ends, lane ^ 1, corners[2]);
        (self.parts[lane], self.bends[lane]) = (part, bend);
        self.used |= 1 << lane;
    }

    #[inline]
    pub fn triangle(&self, lane: usize) -> [Vec3A; 3] {
        [self.tips.lane(lane), self.ends.lane(lane), self.ends.lane(lane ^ 1)]
    }

    #[inline(always)]
    pub fn corners(&self, scale: &Vec3x4) -> [Vec3x4; 3] {
        let ends = self.ends.times(scale);
        [self.tips.times(scale), ends, other_ends(&ends)]
    }

    /// Around each triangle.
    #[inline(always)]
    pub fn boxes(&self) -> Boxes {
        let (a, b, c) = (&self.tips, &self.ends, &other_ends(&self.ends));
        boxes_between(a.min(b).min(c), a.max(b).max(c))
    }

    /// Around all of its triangles.
    #[inline]
    pub fn around(&self) -> Item {
        let is_used = BVec4A::from_array([0, 1, 2, 3].map(|lane| self.used >> lane & 1 != 0));
        let [min, max] = self.boxes();
        let min = min.map(|axis| Vec4::select(is_used, axis, Vec4::INFINITY).min_element());
        let max = max.map(|axis| Vec4::select(is_used, axis, Vec4::NEG_INFINITY).max_element());
        Item { min: min.into(), max: max.into(), id: 0 }
    }

    /// The first hit up to `limit`: its fraction and lane.
    #[inline(always)]
    pub fn cast_ray(&self, ray: &Ray, mut limit: f32) -> Option<(f32, usize)> {
        let (a, b) = (self.tips - ray.origin, self.ends - ray.origin);
        let flat = |corner: &Vec3x4| (corner.dot(&ray.right), corner.dot(&ray.up));
        let turn = |p: (Vec4, Vec4), q: (Vec4, Vec4)| p.0 * q.1 - p.1 * q.0;
        let (flat_a, flat_b) = (flat(&a), flat(&b));
        let flat_c = (flat_b.0.yxwz(), flat_b.1.yxwz());
        let (u, v, w) = (turn(flat_b, flat_c), turn(flat_c, flat_a), turn(flat_a, flat_b));
        let inside = (u.min(v).min(w).cmpge(Vec4::ZERO) | u.max(v).max(w).cmple(Vec4::ZERO)).bitmask() & self.used;
        if inside == 0 {
            return None;
        }
        let (to_a, to_b) = (a.dot(&ray.ahead), b.dot(&ray.ahead));
        let fractions = (u * to_a + v * to_b + w * to_b.yxwz()) / (u + v + w);
        let mut hit = None;
        for lane in set_bits(inside & fractions.cmpge(Vec4::ZERO).bitmask()) {
            let fraction = fractions.as_ref()[lane & 3];
            if fraction <= limit {
                (limit, hit) = (fraction, Some((fraction, lane)));
            }
        }
        hit
    }
}

#[inline(always)]
fn other_ends(ends: &Vec3x4) -> Vec3x4 {
    Vec3x4 { x: ends.x.yxwz(), y: ends.y.yxwz(), z: ends.z.yxwz() }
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
    #[inline(always)]
    pub fn new(origin: Vec3A, travel: Vec3A) -> Option<Self> {
        // The view is skewed, which saves a square root and changes no point's side of an edge.
        const AXES: [Vec3A; 5] = [Vec3A::X, Vec3A::Y, Vec3A::Z, Vec3A::X, Vec3A::Y];
        let shrink = Some(travel.abs().max_element().recip()).filter(|shrink| shrink.is_normal())?;
        let (way, main) = (travel * shrink, greatest_axis(travel.abs()));
        let (right, up) = (way.cross(AXES[main + 1]), way.cross(AXES[main + 2]));
        let (origin, ahead) = (Vec3x4::splat(origin), Vec3x4::splat(way * (shrink / way.length_squared())));
        Some(Self { origin, right: Vec3x4::splat(right), up: Vec3x4::splat(up), ahead })
    }
}
