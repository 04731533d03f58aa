//! Shapes, manifolds, queries on shapes, and trees.

mod cast;
mod clipping;
mod cloth;
mod convex;
mod decomposition;
mod descent;
mod error;
mod frame;
mod half_space;
mod narrow;
mod one_way;
mod outline;
mod packed;
mod plane;
mod queries;
mod reading;
mod saving;
mod shape;
mod skim;
mod surface;
mod sweep;
#[cfg(test)]
mod tests;
mod tree;
mod tyre;
mod wide;

pub(crate) use clipping::{Exposure, Gauge, Moments, Patch, Wetted};
pub(crate) use cloth::{
    ClothMesh, ClothPatches, Face, Grain, HingeBatch, LINKS, PATCH, QuadBatch, Ridge, RidgeKind, Ridges, Route,
};
pub(crate) use convex::PairCache;
pub(crate) use decomposition::{Decomposition, MAX_DECOMPOSED_TRIANGLES};
pub(crate) use error::ShapeError;
pub(crate) use half_space::PLANE_REACH;
pub(crate) use narrow::{ContactFinder, Manifold, ManifoldPoint, Narrow, Ticket};
pub(crate) use one_way::OneWay;
pub(crate) use packed::{Caches, Packable, Packed};
pub(crate) use queries::{CastHit, Nearest};
pub(crate) use reading::Kind;
pub(crate) use shape::Shape;
pub(crate) use surface::{Grid, MAX_MESH_TRIANGLES, MAX_MESH_VERTICES, Material, Materials, Triangles};
pub(crate) use sweep::{Leeway, Moving, Stop, Touch, Track, crossing_time, greatest_cross, sweep};
pub(crate) use tree::{BorrowedTree, LentTree, Tree};
pub(crate) use tyre::{Lowering, Tyre, tyre_supports};
pub(crate) use wide::{Vec3x4, set_bits};
