//! The two trees that queries search.
//!
//! The workers refit a tree of the awake bodies, which publishing swaps in. The scene's own tree has the rest: what
//! rests, what the scene poses, and what was written after the last published steps started.

use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, IndexSet, IndexVec, Paged, TypedIndex};
use crate::geometry::{BorrowedTree, Tree};
use crate::math::{Bounds, NONE};
use crate::scene::kinematics::Kinematics;
use crate::scene::store::{Change, Store};
use glam::{DVec3, Vec3};

/// A tree is kept for reuse unless it has twice the colliders that are now awake, and this many more.
const SPARE_COLLIDERS: usize = 1024;

/// The tree in which queries find a collider. Its entry in any other is stale.
#[derive(Clone, Copy, PartialEq, Eq, Image)]
struct Filed(u32);

impl Filed {
    const NOWHERE: Self = Self(NONE);
    const ACTIVE: Self = Self(NONE - 1);
    /// Asks for a place in the scene's own tree. Any lower value is a handle there.
    const OWN: Self = Self(NONE - 2);

    fn handle(self) -> Option<u32> {
        (self.0 < Self::OWN.0).then_some(self.0)
    }
}

impl Default for Filed {
    fn default() -> Self {
        Self::NOWHERE
    }
}

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct QueryTrees {
    /// The simulation shares it, until it has to change it.
    active: BorrowedTree,
    own: Tree,
    filed: Paged<ColliderIndex, Filed>,
    /// Each collider's body, so that a query can start to load the two at once. It is not paged, to stay in the cache.
    bodies: IndexVec<ColliderIndex, BodyIndex>,
    /// Bodies to file again after the next results.
    unsettled: IndexSet<BodyIndex>,
}

impl QueryTrees {
    #[inline]
    pub fn follow(&mut self, change: Change, store: &Store, kinematics: &Kinematics) {
        match change {
            Change::Displaced(body) => {
                self.expect_results_for(store, body);
                self.refile(store, body);
            }
            Change::ColliderAdded { collider, .. } | Change::ColliderReshaped(collider) => {
                let body = store.collider_body(collider);
                self.expect_results_for(store, body);
                self.file(store, collider, tree_for(store, body));
            }
            Change::ColliderMoved(collider) => self.file(store, collider, Filed::NOWHERE),
            Change::ColliderRemoved { collider, .. } => self.file(store, collider, Filed::NOWHERE),
            Change::ActivityChanged(body) if kinematics.keeps_step_time(store, body) => _ = self.unsettled.insert(body),
            Change::Failed(body) => _ = self.unsettled.insert(body),
            _ => {}
        }
    }

    /// A body that was written to is filed again once results can have moved it.
    fn expect_results_for(&mut self, store: &Store, body: BodyIndex) {
        if store.drive(body).is_step_moved() || store.is_edited(body) {
            self.unsettled.insert(body);
        }
    }

    /// Takes the tree that the workers have refitted, and leaves the old one in its place for them to reuse.
    pub fn swap_active(&mut self, tree: &mut BorrowedTree) {
        std::mem::swap(&mut self.active, tree);
        if tree.len() > 2 * self.active.len() + SPARE_COLLIDERS {
            *tree = BorrowedTree::default();
        }
    }

    /// After publishing: files the bodies that were written, woke or stopped.
    pub fn refile_unsettled(&mut self, store: &Store) {
        let mut unsettled = std::mem::take(&mut self.unsettled);
        unsettled.retain(|body| {
            self.refile(store, body);
            store.is_displaced_after(body, store.progress().completed())
        });
        self.unsettled = unsettled;
        self.maintain();
        if self.own.has_spare_handles() {
            self.trim_own();
        }
    }

    pub fn maintain(&mut self) {
        self.own.maintain();
    }

    /// After the store. The own tree's bounds are found anew, since they may last and rounding would add up.
    pub fn shift_origin(&mut self, store: &Store, translation: DVec3) {
        self.active.shift_origin(translation);
        for (collider, filed) in self.filed.items_mut() {
            if let Some(handle) = filed.handle() {
                self.own.update_deferred(handle, bounds_of(store, collider));
            }
        }
        self.maintain();
    }

    fn trim_own(&mut self) {
        self.own.trim(|collider, handle| self.filed[ColliderIndex::from_raw(collider)] = Filed(handle));
    }

    pub fn trim(&mut self) {
        self.trim_own();
        self.filed.trim(|_, &filed| filed != Filed::NOWHERE);
        let last = self.filed.items().filter(|(_, filed)| **filed != Filed::NOWHERE).last();
        self.bodies.truncate(last.map_or(0, |(collider, _)| collider.at() + 1));
        self.bodies.shrink_to_fit();
    }

    pub fn heap_bytes(&self) -> usize {
        let tables = self.filed.heap_bytes() + self.bodies.heap_bytes();
        self.active.heap_bytes() + self.own.heap_bytes() + tables + self.unsettled.heap_bytes()
    }

    fn refile(&mut self, store: &Store, body: BodyIndex) {
        let wanted = tree_for(store, body);
        store.colliders_of(body).for_each(|collider| self.file(store, collider, wanted));
    }

    fn file(&mut self, store: &Store, collider: ColliderIndex, wanted: Filed) {
        let bounds = || bounds_of(store, collider);
        if self.filed[collider] == Filed::NOWHERE {
            *self.bodies.grow_to(collider, || BodyIndex::NONE) = store.collider_body(collider);
        }
        let filed = &mut self.filed[collider];
        *filed = match (filed.handle(), wanted) {
            (Some(handle), Filed::OWN) => {
                self.own.update(handle, bounds());
                Filed(handle)
            }
            (None, Filed::OWN) => Filed(self.own.insert(collider.raw(), bounds())),
            (Some(handle), _) => {
                self.own.remove(handle);
                wanted
            }
            _ => wanted,
        };
    }

    #[inline(always)]
    pub(super) fn body_of(&self, collider: ColliderIndex) -> BodyIndex {
        self.bodies[collider]
    }

    /// False for a collider that was removed or is on a disabled body.
    pub(super) fn has(&self, collider: ColliderIndex) -> bool {
        self.filed[collider] != Filed::NOWHERE
    }

    /// `Tree::query` over every collider, each once at most.
    pub fn for_each_near(&self, bounds: &Bounds, mut visit: impl FnMut(ColliderIndex)) {
        self.for_each_resting_near(bounds, &mut visit);
        self.for_each_active_near(bounds, visit);
    }

    /// Over the scene's own tree.
    pub fn for_each_resting_near(&self, bounds: &Bounds, mut visit: impl FnMut(ColliderIndex)) {
        self.own.query(bounds, |item| visit(ColliderIndex::from_raw(item)));
    }

    /// Over the colliders that the steps are moving.
    pub fn for_each_active_near(&self, bounds: &Bounds, mut visit: impl FnMut(ColliderIndex)) {
        self.active.query(bounds, |item| self.current(item, true).into_iter().for_each(&mut visit));
    }

    /// `Tree::nearest` over every collider, each once at most.
    pub(super) fn nearest(&self, point: DVec3, mut radius: f32, mut visit: impl FnMut(ColliderIndex) -> f32) {
        for (tree, is_active) in [(&self.own, false), (&*self.active, true)] {
            tree.nearest(point, radius, |item| {
                radius = self.current(item, is_active).map_or(radius, &mut visit);
                radius
            });
        }
    }

    /// `Tree::cast` over every collider, each once at most.
    pub(super) fn cast(
        &self,
        origin: DVec3,
        translation: Vec3,
        half_extents: Vec3,
        mut limit: f32,
        mut visit: impl FnMut(ColliderIndex) -> f32,
    ) {
        for (tree, is_active) in [(&self.own, false), (&*self.active, true)] {
            if limit < 0.0 {
                return;
            }
            tree.cast(origin, translation, half_extents, limit, |item| {
                limit = self.current(item, is_active).map_or(limit, &mut visit);
                limit
            });
        }
    }

    /// The collider of a tree's item, unless that entry is stale.
    #[inline]
    fn current(&self, item: u32, is_active: bool) -> Option<ColliderIndex> {
        Some(ColliderIndex::from_raw(item)).filter(|&collider| !is_active || self.filed[collider] == Filed::ACTIVE)
    }
}

fn bounds_of(store: &Store, collider: ColliderIndex) -> Bounds {
    store.shape(collider).bounds(&store.collider_pose(collider))
}

fn tree_for(store: &Store, body: BodyIndex) -> Filed {
    if !store.is_enabled(body) {
        Filed::NOWHERE
    } else if store.is_stepping(body) && !store.is_displaced_after(body, store.progress().completed()) {
        Filed::ACTIVE
    } else {
        Filed::OWN
    }
}
