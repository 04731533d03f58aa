//! Which colliders a query sees, and what it finds.

use super::body::BodyKind;
use super::check::{Checked, Range, bits};
use super::record::{Plain, Record};
use super::shape_info::TACTUS_NO_MATERIAL;
use super::values::{TactusBodyId, TactusColliderId, TactusFlag, TactusPosition, TactusVec3};
use crate::base::Image;
use crate::base::Result;
use std::ffi::c_void;
use std::fmt::Display;

/// The kinds of body that a query sees.
/// cbindgen:prefix=TACTUS_QUERY_
/// cbindgen:bits
pub type TactusBodyKinds = u32;
pub const TACTUS_QUERY_STATIC: TactusBodyKinds = 1;
pub const TACTUS_QUERY_KINEMATIC: TactusBodyKinds = 2;
pub const TACTUS_QUERY_DYNAMIC: TactusBodyKinds = 4;
pub const TACTUS_QUERY_ALL: TactusBodyKinds = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Image)]
pub(crate) struct BodyKinds(TactusBodyKinds);

impl BodyKinds {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn has(self, kind: BodyKind) -> bool {
        self.0 & 1 << kind as u32 != 0
    }
}

impl Checked<TactusBodyKinds> for BodyKinds {
    #[inline]
    fn check(raw: TactusBodyKinds, _: Range, name: impl Display) -> Result<Self> {
        bits(raw, TACTUS_QUERY_ALL, name).map(Self)
    }

    fn to_raw(&self) -> TactusBodyKinds {
        self.0
    }
}

/// A collider that a query asks its predicate about.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[record(grows)]
pub struct TactusCandidate {
    pub body: TactusBodyId,
    pub collider: TactusColliderId,
    /// The body's.
    pub user_data: u64,
    pub collider_user_data: u64,
}

/// Gives 0 to skip a collider that the rest of the filter takes. It runs during the query, on the same thread, in no
/// promised order, and also for colliders that are only near. It may read and query its solver; writes, polls,
/// frame-loop calls and reads of other solvers are refused. It must not wait for a thread that calls the solver, and
/// must return normally: no exception or `longjmp` may leave it.
pub type TactusQueryPredicate =
    Option<unsafe extern "C" fn(candidate: *const TactusCandidate, user_data: *mut c_void) -> TactusFlag>;

// SAFETY: a C function pointer is null, which is `None`, or the address of a function.
unsafe impl Plain for TactusQueryPredicate {
    const DEFAULT: Self = None;
}

/// Which colliders a query sees, and where.
#[repr(C)]
#[derive(Clone, Copy, Debug, Record)]
#[record(checked = QueryFilter)]
pub struct TactusQueryFilter {
    #[field(size)]
    pub size: u32,
    /// A collider's `layers` must share a bit with this.
    #[field(default = u32::MAX)]
    pub mask: u32,
    /// Colliders of this group are skipped, unless it is 0.
    pub group: u32,
    #[field(default = TACTUS_QUERY_ALL, as = BodyKinds)]
    pub body_kinds: TactusBodyKinds,
    pub include_sensors: TactusFlag,
    /// Sees drawn poses, so that a shot hits what the player saw, in place of completed and written ones.
    pub use_drawn_poses: TactusFlag,
    /// Bodies to skip. They may have been destroyed.
    #[field(borrowed)]
    pub ignored_bodies: *const TactusBodyId,
    #[field(borrowed)]
    pub ignored_body_count: usize,
    /// Has the last word on each collider.
    #[field(borrowed)]
    pub predicate: TactusQueryPredicate,
    #[field(borrowed)]
    pub predicate_user_data: *mut c_void,
}

impl Copy for QueryFilter {}

/// Where a ray or a swept shape meets a collider.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(grows)]
pub struct TactusHit {
    /// 0: nothing was hit.
    pub body: TactusBodyId,
    pub collider: TactusColliderId,
    #[field(unit = "m")]
    pub point: TactusPosition,
    /// Out of the surface that was hit.
    pub normal: TactusVec3,
    /// How far along the translation, from 0 to 1; 1 for a miss.
    pub fraction: f32,
    /// The body's.
    pub user_data: u64,
    /// The triangle of a mesh, as the host numbered it, or the piece of a decomposition. 0 for a convex shape.
    pub part: u32,
    /// The triangle's place in the `materials` that its shape was made with, or `TACTUS_NO_MATERIAL`.
    pub material_index: u32,
}

impl Default for TactusHit {
    fn default() -> Self {
        Self { material_index: TACTUS_NO_MATERIAL, ..Self::DEFAULT }
    }
}

/// A collider that a shape overlaps.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[record(grows)]
pub struct TactusOverlap {
    pub body: TactusBodyId,
    pub collider: TactusColliderId,
    /// The body's.
    pub user_data: u64,
}

/// A point at which a query's shape touches a collider, overlaps it, or is near it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[record(grows)]
pub struct TactusShapeContact {
    pub body: TactusBodyId,
    pub collider: TactusColliderId,
    /// On the collider's surface.
    #[field(unit = "m")]
    pub point: TactusPosition,
    /// Out of that surface, which is the way to move the shape to free it.
    pub normal: TactusVec3,
    /// Of overlap along the normal; negative for a gap.
    #[field(unit = "m")]
    pub depth: f32,
    /// The body's.
    pub user_data: u64,
    pub collider_user_data: u64,
    /// The collider's triangle, or its piece of a decomposition.
    pub part: u32,
    /// The triangle's place in the `materials` that its shape was made with, or `TACTUS_NO_MATERIAL`.
    pub material_index: u32,
}

/// The nearest point of any collider.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(grows)]
pub struct TactusClosestPoint {
    /// 0: nothing is within reach.
    pub body: TactusBodyId,
    pub collider: TactusColliderId,
    /// On the collider's surface.
    #[field(unit = "m")]
    pub point: TactusPosition,
    /// Out of that surface.
    pub normal: TactusVec3,
    /// Negative inside a solid.
    #[field(unit = "m")]
    pub distance: f32,
    /// The body's.
    pub user_data: u64,
    /// The triangle of a mesh, or the piece of a decomposition.
    pub part: u32,
    /// The triangle's place in the `materials` that its shape was made with, or `TACTUS_NO_MATERIAL`.
    pub material_index: u32,
}

impl Default for TactusClosestPoint {
    fn default() -> Self {
        Self { material_index: TACTUS_NO_MATERIAL, ..Self::DEFAULT }
    }
}
