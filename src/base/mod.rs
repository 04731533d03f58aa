//! What every other part uses: errors, ids, typed indices, tables, locks, limits and time.

mod census;
mod error;
mod ids;
mod image;
mod index;
mod index_set;
mod journal;
pub(crate) mod limits;
mod locks;
pub(crate) mod memory;
mod paged;
mod reuse;
mod shared;
mod threads;
mod time;
mod tracked;
mod tracked_map;

pub(crate) use census::Census;
pub(crate) use error::{Error, ErrorKind, Result};
pub(crate) use ids::{Id, IdKind, Kept, Slots};
pub(crate) use image::{Flaw, Image, ImageReader, ImageWriter, audit_list, ensure, is_forest};
pub(crate) use index::{
    BodyIndex, ClothIndex, ColliderIndex, IndexVec, JointIndex, TypedIndex, VehicleIndex, check_growth, typed_index,
};
pub(crate) use index_set::IndexSet;
pub(crate) use journal::{Field, Journalled, MAX_SPARES, Meter, Order, Unjournalled};
pub(crate) use locks::{Mutex, MutexGuard, RwLock, RwLockReadGuard, RwLockWriteGuard};
pub(crate) use paged::Paged;
pub(crate) use reuse::{CloneInPlace, boxed, bytes_of, shed_spare_memory, shrink_after_flood};
pub(crate) use shared::{Interner, Shared};
pub(crate) use threads::thread_token;
pub(crate) use time::{Frame, Interval, Now, Step, Ticks, to_seconds, to_ticks};
pub(crate) use tracked::{Named, Names, Tracked};
pub(crate) use tracked_map::{TrackedBTreeMap, TrackedBTreeSet, TrackedHashMap, TrackedHashSet};
