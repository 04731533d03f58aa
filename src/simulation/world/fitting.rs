//! The slots that an unloaded level has left empty.
//!
//! The kernels need flat tables, so only the vacant slots at the end can be given back.

use crate::base::{BodyIndex, ColliderIndex, IndexVec, Tracked};

/// Cuts tables off after the last slot that is in use. Each part shows it those of its own that are indexed by slot.
#[derive(Clone, Copy)]
pub(crate) struct Fitter {
    pub(super) body_slots: usize,
    pub(super) collider_slots: usize,
    pub(super) joint_slots: usize,
}

impl Fitter {
    pub fn bodies<T: Clone>(self, table: &mut IndexVec<BodyIndex, T>) {
        fit(table, self.body_slots);
    }

    pub fn colliders<T: Clone>(self, table: &mut IndexVec<ColliderIndex, T>) {
        fit(table, self.collider_slots);
    }

    pub fn joints<I, T: Clone>(self, table: &mut IndexVec<I, T>) {
        fit(table, self.joint_slots);
    }
}

fn fit<T: Clone>(table: &mut Tracked<T>, slots: usize) {
    table.truncate(slots);
    table.shrink_to_fit();
}
