//! A hull is defined by its vertices. Its caches say how they were joined, since on their own they may be joined
//! another way. The rest is worked out again, so whatever the caches hold, a hull that loads is a true one.

use super::hull::Hull;
use super::quickhull::checked_facets;
use crate::base::memory;
use crate::geometry::error::{ShapeError, check_points, invalid};
use crate::geometry::packed::{Caches, Packable, write_list};
use glam::Vec3;
use std::sync::Arc;

impl Hull {
    /// Unscaled.
    pub fn definition(&self) -> Vec<Vec3> {
        self.cooked.loaded_from.as_deref().map_or_else(|| self.own_vertices().collect(), memory::copy)
    }

    fn own_vertices(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.cooked.vertices.iter().map(|&vertex| vertex.into())
    }

    /// The vertices are left out if they are the definition.
    pub fn write_caches(&self, caches: &mut Vec<u8>) {
        write_list(caches, self.own_vertices().take(if self.cooked.loaded_from.is_some() { usize::MAX } else { 0 }));
        self.cooked.grid_bounds.pack(caches);
        write_list(caches, self.cooked.triangles.iter().copied());
    }

    pub fn load(definition: Vec<Vec3>, caches: Option<&mut Caches>) -> Result<Self, ShapeError> {
        check_points("points", &definition)?;
        let mut hull = match caches {
            Some(caches) => Self::from_caches(&definition, caches)?,
            // What was given a thickness is not given one again.
            None => Self::exact(&definition).map_or_else(|| Self::new(&definition), Ok)?,
        };
        if !hull.own_vertices().eq(definition.iter().copied()) {
            Arc::get_mut(&mut hull.cooked).expect("it is new").loaded_from = Some(definition.into());
        }
        Ok(hull)
    }

    fn from_caches(definition: &[Vec3], caches: &mut Caches) -> Result<Self, ShapeError> {
        let own = caches.list::<Vec3>()?.to_vec();
        check_points("points", &own)?;
        let vertices = if own.is_empty() { definition } else { &own };
        let (bounds, triangles) = (caches.item()?, caches.list::<[u16; 3]>()?);
        let facets = checked_facets(vertices, bounds, triangles.iter().map(|corners| corners.map(u32::from)));
        let hull = facets.and_then(|facets| Self::of_facets(vertices, bounds, &facets));
        hull.map_or_else(|| invalid("a hull's cached triangles are not those of a convex solid"), Ok)
    }

    pub fn scale(&self) -> Vec3 {
        self.scale.into()
    }

    pub fn with_scale(&self, scale: Vec3) -> Self {
        Self { cooked: Arc::clone(&self.cooked), scale: scale.into() }
    }

    /// The same for all that share cooked data.
    pub fn cooked_address(&self) -> usize {
        Arc::as_ptr(&self.cooked).addr()
    }
}
