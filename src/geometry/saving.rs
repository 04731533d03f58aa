//! What defines a shape, and how one is made again from that. With its caches too it is the same to the last bit.

use super::convex::{Convex, Hull};
use super::error::{ShapeError, check_count, check_length, invalid};
use super::packed::{Caches, Packed};
use super::shape::{Form, MAX_HULL_POINTS, MIN_INNER_RADIUS, Shape, check_scale};
use super::surface::{Grid, Materials, Surface, Triangles};
use crate::base::limits::MAX_PIECES;
use glam::Vec3;
use xxhash_rust::xxh3::xxh3_64;

/// A sphere, a box, a capsule or a cylinder is loaded with the sizes that scaling left it, so they may be a little under
/// what it can be made with.
impl Shape {
    pub fn load_sphere(radius: f32) -> Result<Self, ShapeError> {
        Ok(Self::ball(size("radius", radius)?))
    }

    pub fn load_cuboid(half_extents: Vec3) -> Result<Self, ShapeError> {
        half_extents.to_array().into_iter().try_for_each(|half| size("half_extents", half).map(drop))?;
        Ok(Self::block(half_extents))
    }

    pub fn load_capsule(half_height: f32, radius: f32) -> Result<Self, ShapeError> {
        check_length("half_height", half_height, 0.0)?;
        Ok(Self::of_pieces([Convex::Capsule { half_height, radius: size("radius", radius)? }]))
    }

    pub fn load_cylinder(half_height: f32, radius: f32) -> Result<Self, ShapeError> {
        let (half_height, radius) = (size("half_height", half_height)?, size("radius", radius)?);
        Ok(Self::of_pieces([Convex::Cylinder { half_height, radius }]))
    }
}

fn size(name: &str, length: f32) -> Result<f32, ShapeError> {
    check_length(name, length, MIN_INNER_RADIUS).map(|()| length)
}

/// The rest are *cooked*: each is unscaled data, which shapes can share, and a scale.
impl Shape {
    fn hulls(&self) -> impl Iterator<Item = &Hull> {
        self.pieces().iter().filter_map(|piece| if let Convex::Hull(hull) = piece { Some(hull) } else { None })
    }

    /// The same for all shapes that share cooked data. None if it has none.
    pub fn cooked_address(&self) -> Option<usize> {
        self.surface().map(Surface::cooked_address).or_else(|| self.hulls().next().map(Hull::cooked_address))
    }

    pub fn cooked_scale(&self) -> Vec3 {
        let of_surface = self.surface().map(|surface| surface.scale().into());
        of_surface.or_else(|| self.hulls().next().map(Hull::scale)).unwrap_or(Vec3::ONE)
    }

    /// The same cooked data, with `scale` in place of its own.
    pub fn with_cooked_scale(&self, scale: Vec3) -> Result<Self, ShapeError> {
        let shape = match &self.form {
            Form::Surface(surface) => {
                check_scale(scale.into())?;
                Self::of_surface(surface.with_scale(scale))
            }
            _ if self.cooked_address().is_some() && scale.is_finite() => {
                Self::of_pieces(self.hulls().map(|hull| Convex::Hull(hull.with_scale(scale))))
            }
            _ => return invalid("a scale must be finite, and of a hull, a decomposition, a mesh or a height field"),
        };
        if scale == Vec3::ONE { Ok(shape) } else { shape.checked_after_scaling() }
    }

    /// The points of each piece of a hull or a decomposition.
    pub fn hull_definitions(&self) -> impl Iterator<Item = Packed<'static, Vec3>> {
        self.hulls().map(|hull| hull.definition().into_iter().collect())
    }

    pub fn surface_definition(&self) -> Option<Triangles> {
        self.surface().map(Surface::definition)
    }

    /// A digest of the cooked data, which `work_out` gives. A surface's is remembered, as it may be large.
    pub fn cooked_digest(&self, work_out: impl FnOnce() -> u64) -> u64 {
        match self.surface() {
            Some(surface) => surface.digest(work_out),
            None => work_out(),
        }
    }

    pub fn write_caches(&self, caches: &mut Vec<u8>) {
        self.surface().inspect(|surface| surface.write_caches(caches));
        self.hulls().for_each(|hull| hull.write_caches(caches));
    }

    /// Tells apart two of one definition that were cooked differently, and so may not give the same bits.
    pub fn caches_digest(&self) -> u64 {
        let work_out = || {
            let mut caches = Vec::new();
            self.write_caches(&mut caches);
            xxh3_64(&caches)
        };
        self.surface().map_or_else(work_out, |surface| surface.caches_digest(work_out))
    }

    pub fn load_hulls(pieces: &[Packed<Vec3>], mut caches: Option<&mut Caches>) -> Result<Self, ShapeError> {
        check_count("the number of pieces", pieces.len(), MAX_PIECES as usize)?;
        if pieces.is_empty() {
            return invalid("a decomposition has no pieces");
        }
        let load = |points: &Packed<Vec3>| {
            check_count("point_count", points.len(), MAX_HULL_POINTS)?;
            Hull::load(points.to_vec(), caches.as_deref_mut()).map(Convex::Hull)
        };
        Ok(Self::of_pieces(pieces.iter().map(load).collect::<Result<Vec<_>, _>>()?))
    }

    pub fn load_mesh(
        vertices: &Packed<Vec3>,
        triangles: &Packed<[u32; 3]>,
        materials: Materials,
        caches: Option<&mut Caches>,
    ) -> Result<Self, ShapeError> {
        Surface::load_mesh(vertices, triangles, materials, caches).map(Self::of_surface)
    }

    pub fn load_height_field(
        grid: &Grid,
        materials: Materials,
        caches: Option<&mut Caches>,
    ) -> Result<Self, ShapeError> {
        Surface::height_field(grid, materials, caches).map(Self::of_surface)
    }
}
