//! Meshes and height fields: two-sided triangles with no inside.

mod bvh;
mod height_field;
mod materials;
mod mesh;
mod pack;
mod quads;
mod saving;

pub(crate) use height_field::Grid;
pub(crate) use materials::{Material, Materials};
pub(super) use mesh::clean;
pub(crate) use mesh::{MAX_MESH_TRIANGLES, MAX_MESH_VERTICES};
pub(crate) use saving::Triangles;

use super::descent::{self, Along, Around, Search, Within};
use super::error::ShapeError;
use super::frame::Extent;
use super::packed::{Caches, Packed};
use super::wide::{Vec3x4, set_bits};
use crate::math::{Vec3A, Vec4};
use glam::{Vec2, Vec3};
use height_field::HeightField;
use materials::PackedMaterials;
use mesh::Mesh;
use pack::{Pack, Ray, SMOOTH_BEND};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

#[derive(Debug)]
enum Store {
    Mesh(Mesh),
    HeightField(HeightField),
}

/// What all scaled instances of a surface share.
#[derive(Debug)]
struct Cooked {
    store: Store,
    extent: Extent,
    materials: PackedMaterials,
    /// Of its saved form, or 0 until that has been asked for.
    digest: AtomicU64,
    /// The same for its caches.
    caches_digest: AtomicU64,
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
        let (materials, mesh) = (PackedMaterials::new(&materials, triangles.len())?, Mesh::new(vertices, triangles)?);
        Ok(Self::unscaled(mesh.bvh.extent, Store::Mesh(mesh), materials))
    }

    pub fn load_mesh(
        vertices: &Packed<Vec3>,
        triangles: &Packed<[u32; 3]>,
        materials: Materials,
        caches: Option<&mut Caches>,
    ) -> Result<Self, ShapeError> {
        let materials = PackedMaterials::new(&materials, triangles.len())?;
        let mesh = Mesh::load(vertices, triangles, caches)?;
        Ok(Self::unscaled(mesh.bvh.extent, Store::Mesh(mesh), materials))
    }

    pub fn height_field(grid: &Grid, materials: Materials, caches: Option<&mut Caches>) -> Result<Self, ShapeError> {
        let field = HeightField::new(grid, caches)?;
        let (extent, materials) = (field.extent(), PackedMaterials::new(&materials, field.triangle_count())?);
        Ok(Self::unscaled(extent, Store::HeightField(field), materials))
    }

    fn unscaled(extent: Extent, store: Store, materials: PackedMaterials) -> Self {
        let [digest, caches_digest] = Default::default();
        Self::new(Arc::new(Cooked { store, extent, materials, digest, caches_digest }), Vec3A::ONE)
    }

    pub fn scaled(&self, scale: Vec3A) -> Self {
        Self::new(Arc::clone(&self.cooked), self.scale * scale)
    }

    fn new(cooked: Arc<Cooked>, scale: Vec3A) -> Self {
        let evenness = scale.abs().min_element() / scale.abs().max_element();
        Self { cooked, scale, smooth_bend: ((f32::from(SMOOTH_BEND) + 0.999) * evenness) as u8 }
    }

    pub fn scale(&self) -> Vec3A {
        self.scale
    }

    pub fn extent(&self) -> Extent {
        self.cooked.extent.scaled(self.scale)
    }

    #[inline]
    pub fn material(&self, part: u32) -> Option<Material> {
        self.cooked.materials.of(part).map(|(material, _)| material)
    }

    #[inline]
    pub fn material_index(&self, part: u32) -> Option<u16> {
        self.cooked.materials.of(part).map(|(_, index)| index)
    }

    pub fn materials(&self) -> &[Material] {
        &self.cooked.materials.table
    }

    /// The columns, the rows and the spacing of a height field.
    pub fn grid(&self) -> Option<(usize, usize, Vec2)> {
        let Store::HeightField(field) = &self.cooked.store else { return None };
        Some((field.columns, field.rows, field.spacing * self.scale.xz()))
    }

    /// With those that were dropped, and those of holes.
    pub fn triangle_count(&self) -> usize {
        match &self.cooked.store {
            Store::Mesh(mesh) => mesh.triangle_count(),
            Store::HeightField(field) => field.triangle_count(),
        }
    }

    /// In the host's winding. That is reversed if the surface is mirrored, so that the same side is the front.
    pub fn triangle(&self, part: u32) -> Option<[Vec3A; 3]> {
        let corners = match &self.cooked.store {
            Store::Mesh(mesh) => mesh.triangle(part),
            Store::HeightField(field) => field.triangle(part),
        };
        let [a, b, c] = corners?.map(|corner| corner * self.scale);
        Some(if self.scale.element_product() < 0.0 { [a, c, b] } else { [a, b, c] })
    }

    /// Visits the packs that `search` meets, roughly in order, up to the distance that `visit` last returned.
    #[inline(always)]
    fn nearest_first(&self, search: &impl Search, limit: f32, mut visit: impl FnMut(&Pack) -> f32) {
        match &self.cooked.store {
            Store::Mesh(mesh) => descent::nearest_first(
                mesh,
                search,
                limit,
                #[inline(always)]
                |leaf| visit(&mesh.packs[leaf as usize]),
            ),
            Store::HeightField(field) => field.nearest_first(search, limit, &mut visit),
        }
    }

    #[inline(always)]
    fn along(&self, start: Extent, travel: Vec3A) -> Along {
        let size = start.centre.abs() + self.cooked.extent.centre.abs() + self.cooked.extent.half;
        Along::new(start.grown(size.max_element() * (4.0 * f32::EPSILON)), travel)
    }

    #[inline(always)]
    fn unpack(&self, pack: &Pack, lanes: u32) -> FourTriangles {
        let corners = pack.corners(&Vec3x4::splat(self.scale));
        let is_smooth = pack.bends.map(|bend| bend <= self.smooth_bend);
        FourTriangles { corners, parts: pack.parts, is_smooth, lanes }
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
        let search = Within::new(extent.min(), extent.max());
        let mut sift = |pack: &Pack| {
            let lanes = search.overlaps(&pack.boxes()) & pack.used;
            if lanes != 0 {
                visit(self.unpack(pack, lanes));
            }
        };
        match &self.cooked.store {
            Store::Mesh(mesh) => mesh.bvh.overlapping(&search, |leaf| sift(&mesh.packs[leaf as usize])),
            Store::HeightField(field) => field.overlapping(&search, &mut sift),
        }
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
        self.for_each_four_along(extent, travel, limit, |four, _| {
            set_bits(four.lanes).for_each(|lane| limit = visit(four.triangle(lane)));
            limit
        });
    }

    /// As `for_each_along`, up to four at a time, with the fractions at which their boxes are met.
    #[inline]
    pub fn for_each_four_along(
        &self,
        extent: &Extent,
        travel: Vec3A,
        mut limit: f32,
        mut visit: impl FnMut(&FourTriangles, Vec4) -> f32,
    ) {
        let search = self.along(extent.scaled(self.scale.recip()), travel / self.scale);
        self.nearest_first(
            &search,
            limit,
            #[inline(always)]
            |pack| {
                let entries = search.four(&pack.boxes());
                let lanes = entries.cmple(Vec4::splat(limit)).bitmask() & pack.used;
                if lanes != 0 {
                    limit = visit(&self.unpack(pack, lanes), entries);
                }
                limit
            },
        );
    }

    /// Calls `visit` for the triangles that may be near `point`, up to the distance that `visit` last returned.
    pub fn for_each_around(&self, point: Vec3A, mut limit: f32, mut visit: impl FnMut(Triangle) -> f32) {
        let start = Extent { centre: point / self.scale, half: Vec3A::ZERO };
        self.nearest_first(&Around { start, scale: self.scale }, limit * limit, |pack| {
            let four = self.unpack(pack, pack.used);
            set_bits(four.lanes).for_each(|lane| limit = visit(four.triangle(lane)));
            limit * limit
        });
    }

    /// The fraction of the first hit, the normal on the side that the ray comes from, and the triangle.
    pub fn cast_ray(&self, origin: Vec3A, travel: Vec3A, mut limit: f32) -> Option<(f32, Vec3A, u32)> {
        let (start, way) = (origin / self.scale, travel / self.scale);
        let (ray, mut hit) = (Ray::new(start, way)?, None);
        self.nearest_first(
            &self.along(Extent { centre: start, half: Vec3A::ZERO }, way),
            limit,
            #[inline(always)]
            |pack| {
                if let Some((fraction, lane)) = pack.cast_ray(&ray, limit) {
                    (limit, hit) = (fraction, Some((pack.triangle(lane), pack.parts[lane & 3])));
                }
                limit
            },
        );
        let ([a, b, c], part) = hit?;
        let (a, b, c) = (a * self.scale, b * self.scale, c * self.scale);
        let across = (b - a).cross(c - a);
        Some((limit, across.normalize_or(Vec3A::Y) * 1.0_f32.copysign(-across.dot(travel)), part))
    }
}
