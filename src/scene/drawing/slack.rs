//! How the drawn poses differ from those in the query trees, for queries on what is drawn.
//!
//! Most colliders are drawn within a small margin of their pose. The others are *strays*, and have a tree of their own.

use crate::base::{BodyIndex, ColliderIndex, IndexSet, IndexVec, TypedIndex};
use crate::geometry::Tree;
use crate::math::{Bounds, NONE, Pose, Real};
use crate::scene::store::Store;

/// Metres. With more, every query would be widened too far; with less, more colliders would be strays.
const MAX_MARGIN: f32 = 0.5;

#[derive(Default)]
pub(crate) struct Slack {
    /// No collider but the strays is drawn farther than this from its pose.
    pub margin: f32,
    /// With their drawn bounds.
    pub strays: Tree,
    /// In `strays`, or `NONE`.
    handles: IndexVec<ColliderIndex, u32>,
    /// Includes the body of each stray.
    straying: IndexSet<BodyIndex>,
    /// Those to measure before the next query.
    pub(super) due: IndexSet<BodyIndex>,
    /// No other body's drawn pose has changed, but for what they carry.
    pub(super) is_mostly_known: bool,
}

impl Slack {
    #[inline]
    pub fn is_stray(&self, collider: ColliderIndex) -> bool {
        self.handles.get(collider).is_some_and(|&handle| handle != NONE)
    }

    /// Before all that may be drawn off its pose is measured anew.
    pub(super) fn restart(&mut self) {
        self.straying.members().iter().for_each(|&body| _ = self.due.insert(body));
        self.straying.clear();
        self.margin = 0.0;
    }

    /// Takes in where each body that is due is `drawn`.
    pub(super) fn measure_due(&mut self, store: &Store, drawn: impl Fn(BodyIndex) -> Pose) {
        for place in 0..self.due.members().len() {
            let body = self.due.members()[place];
            self.measure(store, body, drawn(body));
        }
        self.due.clear();
        self.strays.maintain();
        self.is_mostly_known = true;
    }

    fn measure(&mut self, store: &Store, body: BodyIndex, drawn: Pose) {
        let pose = store.pose(body);
        if drawn == pose && self.is_mostly_known && !self.straying.contains(body) {
            return;
        }
        let difference = pose.offset_to(&drawn);
        let chord = 2.0 * difference.rotation.xyz().length();
        for collider in store.colliders_of(body) {
            let settings = &store.collider_def(collider).settings;
            let reach = settings.offset.translation.length() + settings.shape.outer_radius();
            let distance = difference.translation.length() + chord * reach;
            if distance <= MAX_MARGIN {
                self.margin = self.margin.fmax(distance);
                self.remove(collider);
            } else {
                self.straying.insert(body);
                self.file(collider, settings.shape.bounds(&(drawn * settings.offset)));
            }
        }
    }

    fn file(&mut self, collider: ColliderIndex, bounds: Bounds) {
        match self.handles.grow_to(collider, || NONE) {
            handle @ &mut NONE => *handle = self.strays.insert(collider.raw(), bounds),
            handle => self.strays.update_deferred(*handle, bounds),
        }
    }

    pub(super) fn remove(&mut self, collider: ColliderIndex) {
        if self.is_stray(collider) {
            self.strays.remove(std::mem::replace(&mut self.handles[collider], NONE));
        }
    }
}
