//! Queries.

use super::check::{bits, flag};
use super::handle::read;
use super::memory::{Def, Growable, read_def, slice, write_def, write_sized};
use super::status::guard;
use super::{TactusBodyId, TactusColliderId, TactusPosition, TactusSolver, TactusStatus, TactusVec3};
use crate::scene::limits::MAX_COORDINATE;
use crate::scene::{Filter, Hit, Result, Scene};

/// Bits that select the kinds of body that a query sees.
pub const TACTUS_QUERY_STATIC: u32 = 1;
pub const TACTUS_QUERY_KINEMATIC: u32 = 2;
pub const TACTUS_QUERY_DYNAMIC: u32 = 4;
pub const TACTUS_QUERY_ALL: u32 = 7;

/// Which colliders a query sees, and where.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TactusQueryFilter {
    pub size: u32,
    /// A collider's `layers` must share a bit with this. All bits by default.
    pub mask: u32,
    /// Colliders of this group are skipped, unless it is 0.
    pub group: u32,
    /// `TACTUS_QUERY_*` bits; all by default.
    pub body_kinds: u32,
    /// 0 by default.
    pub include_sensors: u32,
    /// 0, the default, sees completed and written poses. 1 sees drawn poses, so that a shot hits what the player saw.
    pub use_drawn_poses: u32,
    /// Bodies to skip. They may have been destroyed.
    pub ignored_bodies: *const TactusBodyId,
    pub ignored_body_count: usize,
}

// SAFETY: plain numbers and a pointer, with no padding.
unsafe impl Growable for TactusQueryFilter {}

impl Def for TactusQueryFilter {
    fn defaults() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            mask: u32::MAX,
            group: 0,
            body_kinds: TACTUS_QUERY_ALL,
            include_sensors: 0,
            use_drawn_poses: 0,
            ignored_bodies: std::ptr::null(),
            ignored_body_count: 0,
        }
    }
}

/// # Safety
/// `filter` is null, or readable along with the list that it points to, during `'a`.
#[inline]
pub(super) unsafe fn read_filter<'a>(scene: &Scene, filter: *const TactusQueryFilter) -> Result<Filter<'a>> {
    // SAFETY: as the caller promises.
    let def = if filter.is_null() { Def::defaults() } else { unsafe { read_def(filter, "filter", Def::defaults()) }? };
    let kinds = bits(def.body_kinds, TACTUS_QUERY_ALL, "filter.body_kinds")?;
    let filter = Filter {
        mask: def.mask,
        group: def.group,
        kinds: [TACTUS_QUERY_STATIC, TACTUS_QUERY_KINEMATIC, TACTUS_QUERY_DYNAMIC].map(|kind| kinds & kind != 0),
        include_sensors: flag(def.include_sensors, "filter.include_sensors")?,
        as_drawn: flag(def.use_drawn_poses, "filter.use_drawn_poses")?,
        // SAFETY: as the caller promises.
        ignored_bodies: unsafe { slice(def.ignored_bodies, def.ignored_body_count, "filter.ignored_bodies") }?,
    };
    scene.check_filter(&filter).map(|()| filter)
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TactusHit {
    /// 0: nothing was hit.
    pub body: TactusBodyId,
    pub collider: TactusColliderId,
    pub point: TactusPosition,
    /// Out of the surface that was hit.
    pub normal: TactusVec3,
    /// How far along the translation, from 0 to 1; 1 for a miss.
    pub fraction: f32,
    /// The body's.
    pub user_data: u64,
    /// The triangle of a mesh, as the host numbered it, or the piece of a decomposition. 0 for a convex shape.
    pub part: u32,
    pub padding: u32,
}

// SAFETY: plain numbers, with named padding.
unsafe impl Growable for TactusHit {}

impl TactusHit {
    pub(super) fn of(scene: &Scene, hit: Option<Hit>) -> Self {
        let Some(hit) = hit else { return Self { fraction: 1.0, ..Self::default() } };
        let party = scene.collider_party(hit.collider);
        Self {
            body: party.body,
            collider: party.collider,
            point: hit.point.into(),
            normal: hit.normal.into(),
            fraction: hit.fraction,
            user_data: party.user_data,
            part: hit.part,
            padding: 0,
        }
    }
}

/// Fills `filter` with the defaults. `size` is `sizeof *filter`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_query_filter_init(filter: *mut TactusQueryFilter, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(filter, size, "filter", Def::defaults()) })
}

/// Finds the nearest hit from `origin` to `origin + translation`. A NULL `filter` sees everything but sensors. `size`
/// is `sizeof *hit`. Any number of threads can cast at once, also while steps run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_cast_ray(
    solver: *const TactusSolver,
    origin: TactusPosition,
    translation: TactusVec3,
    filter: *const TactusQueryFilter,
    hit: *mut TactusHit,
    size: usize,
) -> TactusStatus {
    read(solver, |state| {
        let (origin, translation) = (origin.checked("origin")?, translation.checked(MAX_COORDINATE, "translation")?);
        // SAFETY: the pointer contract.
        let nearest = state.scene.cast_ray(origin, translation, &unsafe { read_filter(&state.scene, filter) }?);
        // SAFETY: the pointer contract.
        unsafe { write_sized(hit, size, "hit", TactusHit::of(&state.scene, nearest)) }
    })
}
