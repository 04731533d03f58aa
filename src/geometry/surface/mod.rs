//! Meshes and height fields: two-sided triangles with no inside.

mod bvh;
mod height_field;
mod materials;
mod mesh;
mod pack;

pub(crate) use height_field::Grid;
pub(crate) use materials::{Material, Materials};
pub(super) use mesh::clean;
pub(crate) use mesh::{MAX_MESH_TRIANGLES, MAX_MESH_VERTICES};

use super::convex::triangle_normal;
use super::error::ShapeError;
use super::frame::Extent;
use super::wide::{Vec3x4, set_bits};
use bvh::Bvh;
use glam::{Vec3, Vec3A};
use height_field::HeightField;
use mesh::Mesh;
use pack::{BEND_UNIT, Pack, Ray};
use std::sync::Arc;

/// Radians. A surface that bends by no more than this at each edge is smooth there.
const SMOOTH_BEND: f32 = 0.12;

#[derive(Debug)]
enum Store {
    Mesh(Mesh),
    HeightField(HeightField),
}

/// What all scaled instances of a surface share.
#[derive(Debug)]
struct Cooked {
    store: Store,
    bvh: Bvh,
    materials: Materials,
}

#[derive(Clone, Debug)]
pub(super) struct Surface {
    cooked: Arc<Cooked>,
    scale: Vec3A,
    /// The greatest stored bend that is still smooth at this scale.
    smooth_bend: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Triangle {
    pub corners: [Vec3A; 3],
    pub part: u32,
    /// The surface goes on all round it with no sharp bend, so its edges and corners are not features to hit.
    pub is_smooth: bool,
}

pub(super) struct FourTriangles {
    pub corners: [Vec3x4; 3],
    parts: [u32; 4],
    is_smooth: [bool; 4],
    /// A bit for each lane in use.
    pub lanes: u32,
}

impl FourTriangles {
    #[inline]
    pub fn triangle(&self, lane: usize) -> Triangle {
        let [a, b, c] = &self.corners;
        Triangle {
            corners: [a.lane(lane), b.lane(lane), c.lane(lane)],
            part: self.parts[lane & 3],
            is_smooth: self.is_smooth[lane & 3],
        }
    }
}

impl Surface {
    pub fn mesh(vertices: &[Vec3], triangles: &[[u32; 3]], materials: Materials) -> Result<Self, ShapeError> {
        materials.check(triangles.len())?;
        let (mesh, bvh) = Mesh::new(vertices, triangles)?;
        Ok(Self::new(Arc::new(Cooked { store: Store::Mesh(mesh), bvh, materials }), Vec3A::ONE))
    }

    pub fn height_field(grid: &Grid, materials: Materials) -> Result<Self, ShapeError> {
        let (field, bvh) = HeightField::new(grid)?;
        materials.check(field.triangle_count())?;
        Ok(Self::new(Arc::new(Cooked { store: Store::HeightField(field), bvh, materials }), Vec3A::ONE))
    }

    pub fn scaled(&self, scale: Vec3A) -> Self {
        Self::new(Arc::clone(&self.cooked), self.scale * scale)
    }

    fn new(cooked: Arc<Cooked>, scale: Vec3A) -> Self {
        let evenness = scale.abs().min_element() / scale.abs().max_element();
        Self { cooked, scale, smooth_bend: (SMOOTH_BEND / BEND_UNIT * evenness) as u8 }
    }

    pub fn scale(&self) -> Vec3A {
        self.scale
    }

    pub fn extent(&self) -> Extent {
        self.cooked.bvh.extent.scaled(self.scale)
    }

    #[inline]
    pub fn material(&self, part: u32) -> Option<Material> {
        self.cooked.materials.of(part)
    }

    pub fn triangle(&self, part: u32) -> Option<[Vec3A; 3]> {
        let corners = match &self.cooked.store {
            Store::Mesh(mesh) => mesh.triangle(part),
            Store::HeightField(field) => field.triangle(part),
        };
        Some(corners?.map(|corner| corner * self.scale))
    }

    #[inline(always)]
    fn for_each_pack(&self, leaf: u32, mut visit: impl FnMut(&Pack)) {
        let made;
        let packs = match &self.cooked.store {
            Store::Mesh(mesh) => std::slice::from_ref(&mesh.packs[leaf as usize]),
            Store::HeightField(field) => {
                made = [field.pack(leaf, 0), field.pack(leaf, 1)];
                &made
            }
        };
        for pack in packs {
            visit(pack);
        }
    }

    #[inline(always)]
    fn unpack(&self, pack: &Pack, lane: usize) -> Triangle {
        let ([a, b, c], is_smooth) = (pack.triangle(lane), pack.bends[lane & 3] <= self.smooth_bend);
        Triangle { corners: [a * self.scale, b * self.scale, c * self.scale], part: pack.parts[lane & 3], is_smooth }
    }

    /// Calls `visit` for each triangle whose box overlaps `extent`.
    pub fn for_each_in(&self, extent: &Extent, mut visit: impl FnMut(Triangle)) {
        self.for_each_four_in(extent, |four| set_bits(four.lanes).for_each(|lane| visit(four.triangle(lane))));
    }

    /// As `for_each_in`, up to four at a time.
    #[inline]
    pub fn for_each_four_in(&self, extent: &Extent, mut visit: impl FnMut(FourTriangles)) {
        let extent = extent.scaled(self.scale.recip());
        let extent = extent.grown(extent.centre.abs().max_element() * f32::EPSILON);
        if !(extent.min() + extent.max()).is_finite() {
            return;
        }
        let (min, max) = (Vec3x4::splat(extent.min()), Vec3x4::splat(extent.max()));
        self.cooked.bvh.overlapping(&min, &max, |leaf| {
            self.for_each_pack(leaf, |pack| {
                let (lanes, scale, [a, b, c]) =
                    (pack.overlapping(&min, &max), Vec3x4::splat(self.scale), &pack.corners);
                if lanes != 0 {
                    let is_smooth = pack.bends.map(|bend| bend <= self.smooth_bend);
                    visit(FourTriangles {
                        corners: [a.times(&scale), b.times(&scale), c.times(&scale)],
                        parts: pack.parts,
                        is_smooth,
                        lanes,
                    });
                }
            });
        });
    }

    /// Calls `visit` for the triangles that `extent` may meet as it moves by `travel`, roughly in order, up to the
    /// fraction that `visit` last returned.
    pub fn for_each_along(
        &self,
        extent: &Extent,
        travel: Vec3A,
        mut limit: f32,
        mut visit: impl FnMut(Triangle) -> f32,
    ) {
        let (Extent { centre, half }, travel) = (extent.scaled(self.scale.recip()), travel / self.scale);
        let reach = half + centre.abs() * f32::EPSILON;
        self.cooked.bvh.along(centre, travel, half, limit, |leaf| {
            let end = centre + travel * limit;
            let (min, max) = (Vec3x4::splat(centre.min(end) - reach), Vec3x4::splat(centre.max(end) + reach));
            self.for_each_pack(leaf, |pack| {
                for lane in set_bits(pack.overlapping(&min, &max)) {
                    limit = visit(self.unpack(pack, lane));
                }
            });
            limit
        });
    }

    /// Calls `visit` for the triangles that may be near `point`, up to the distance that `visit` last returned.
    pub fn for_each_around(&self, point: Vec3A, mut limit: f32, mut visit: impl FnMut(Triangle) -> f32) {
        self.cooked.bvh.around(point / self.scale, self.scale, limit * limit, |leaf| {
            self.for_each_pack(leaf, |pack| {
                set_bits(pack.used).for_each(|lane| limit = visit(self.unpack(pack, lane)))
            });
            limit * limit
        });
    }

    /// The fraction of the first hit, the normal on the side that the ray comes from, and the triangle.
    pub fn cast_ray(&self, origin: Vec3A, travel: Vec3A, mut limit: f32) -> Option<(f32, Vec3A, u32)> {
        let (start, way) = (origin / self.scale, travel / self.scale);
        let (ray, mut hit) = (Ray::new(start, way)?, None);
        self.cooked.bvh.along(start, way, Vec3A::ZERO, limit, |leaf| {
            self.for_each_pack(leaf, |pack| {
                if let Some((fraction, lane)) = pack.cast_ray(&ray, limit) {
                    (limit, hit) = (fraction, Some(self.unpack(pack, lane)));
                }
            });
            limit
        });
        let Triangle { corners, part, .. } = hit?;
        let normal = triangle_normal(&corners);
        Some((limit, normal * -normal.dot(travel).signum(), part))
    }
}
