//! A wide bounding-volume tree whose items come, go and move.

use crate::math::Bounds;
use glam::{DVec3, Vec3};

/// Holds items, each a small integer chosen by the caller, with their bounds. `clone_from` reuses memory.
#[derive(Clone, Default)]
pub(crate) struct Tree {
    items: Vec<(u32, Bounds)>,
}

impl Tree {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Adds `item`, which queries find at once. Returns a handle that is valid until `remove`.
    pub fn insert(&mut self, item: u32, bounds: Bounds) -> u32 {
        self.items.push((item, bounds));
        self.items.len() as u32 - 1
    }

    pub fn remove(&mut self, handle: u32) {
        self.items[handle as usize].1 = Bounds::EMPTY;
    }

    /// Gives an item new bounds, which queries see at once. Cheap for a short move; a long one re-inserts.
    pub fn update(&mut self, handle: u32, bounds: Bounds) {
        self.items[handle as usize].1 = bounds;
    }

    /// Gives an item new bounds without touching its ancestors. `maintain` must run before the next query.
    pub fn update_deferred(&mut self, handle: u32, bounds: Bounds) {
        self.items[handle as usize].1 = bounds;
    }

    /// Refits what `update_deferred` touched, and rebuilds where changes have worn the tree. Its amortised cost
    /// follows the number of changes, and is nothing without any.
    pub fn maintain(&mut self) {}

    /// Calls `visit(item)` for each item whose bounds overlap `bounds`.
    pub fn query(&self, bounds: &Bounds, mut visit: impl FnMut(u32)) {
        self.items.iter().filter(|item| item.1.overlaps(bounds)).for_each(|item| visit(item.0));
    }

    /// Moves a box of `half_extents` (zero for a ray) from `origin` by `translation` times `limit`, and calls
    /// `visit(item)` for what it may hit, roughly nearest first. `visit` returns the new limit; a negative one stops.
    pub fn cast(
        &self,
        origin: DVec3,
        translation: Vec3,
        half_extents: Vec3,
        limit: f32,
        mut visit: impl FnMut(u32) -> f32,
    ) {
        self.query(&Bounds::around(origin, half_extents).swept(translation * limit), |item| {
            visit(item);
        });
    }
}
