//! What defines a mesh or a height field, and how one is made again from that.

use super::{Cooked, Store, Surface};
use crate::geometry::packed::Packed;
use glam::{Vec2, Vec3};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Unscaled.
pub(crate) enum Triangles {
    Mesh {
        vertices: Packed<'static, Vec3>,
        triangles: Packed<'static, [u32; 3]>,
    },
    /// `holes` is 1 or 0 for each cell, and empty if there are none.
    HeightField {
        columns: usize,
        rows: usize,
        spacing: Vec2,
        heights: Packed<'static, f32>,
        holes: Packed<'static, u8>,
    },
}

impl Surface {
    pub fn definition(&self) -> Triangles {
        match &self.cooked.store {
            Store::Mesh(mesh) => {
                let (vertices, triangles) = mesh.definition();
                Triangles::Mesh { vertices, triangles }
            }
            Store::HeightField(field) => {
                let (heights, holes) = field.definition();
                Triangles::HeightField {
                    columns: field.columns,
                    rows: field.rows,
                    spacing: field.spacing,
                    heights,
                    holes,
                }
            }
        }
    }

    pub fn write_caches(&self, caches: &mut Vec<u8>) {
        match &self.cooked.store {
            Store::Mesh(mesh) => mesh.write_caches(caches),
            Store::HeightField(field) => field.write_caches(caches),
        }
    }

    pub fn with_scale(&self, scale: Vec3) -> Self {
        Self::new(Arc::clone(&self.cooked), scale.into())
    }

    /// The same for all that share cooked data.
    pub fn cooked_address(&self) -> usize {
        Arc::<Cooked>::as_ptr(&self.cooked).addr()
    }

    pub fn digest(&self, work_out: impl FnOnce() -> u64) -> u64 {
        remembered(&self.cooked.digest, work_out)
    }

    pub fn caches_digest(&self, work_out: impl FnOnce() -> u64) -> u64 {
        remembered(&self.cooked.caches_digest, work_out)
    }
}

/// No thread waits for another to work it out, since a forked child would wait for good.
fn remembered(digest: &AtomicU64, work_out: impl FnOnce() -> u64) -> u64 {
    if digest.load(Relaxed) == 0 {
        digest.store(work_out(), Relaxed);
    }
    digest.load(Relaxed)
}
