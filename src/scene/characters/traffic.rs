//! The kinematic bodies that are not where the query trees have them, or that have come far since the last phase.
//!
//! The trees hold what the steps move as it was completed, and what the host poses only where it ends. A character must
//! find both all along their way to the present.

use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, IndexSet, TypedIndex};
use crate::exchange::Activity;
use crate::geometry::Tree;
use crate::math::{Bounds, Pose};
use crate::scene::kinematics::{Kinematics, Swing};
use crate::scene::moment::Moment;
use crate::scene::side_table::SideTable;
use crate::scene::store::{Change, Drive, Store};

/// Metres. What stays this near its place in the trees is found there.
pub(super) const NEAR: f32 = 0.25;

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Traffic {
    /// Includes each kinematic body that the steps are moving, but for attachments.
    drivers: IndexSet<BodyIndex>,
    /// Where the last phase saw those.
    pub sightings: SideTable<Pose>,
    /// The colliders that are far from their place at some time in this phase.
    #[scratch]
    passing: Tree,
    #[scratch]
    seen: Vec<(BodyIndex, Pose)>,
}

impl Traffic {
    #[inline]
    pub fn follow(&mut self, change: Change, store: &Store, kinematics: &Kinematics) {
        match change {
            Change::BodyAdded { body, .. }
            | Change::StateEdited(body)
            | Change::Displaced(body)
            | Change::ActivityChanged(body)
                if is_driver(store, kinematics, body) =>
            {
                self.drivers.insert(body);
            }
            Change::Teleported { body, .. } | Change::BodyRemoved(body) => _ = self.sightings.remove(body),
            _ => {}
        }
    }

    /// Lists the ways of the drivers, with their attachments, in the `moments` of frames and of steps. `visit` is given
    /// the bounds of each way, and whether that is in frames.
    pub fn begin_phase(&mut self, moments: [Moment; 2], mut visit: impl FnMut(ColliderIndex, Bounds, bool)) {
        let (store, present) = (moments[0].store, Moment { sightings: Some(&self.sightings), ..moments[0] });
        self.passing.clear();
        for &driver in self.drivers.members().iter().filter(|&&body| is_driver(store, present.kinematics, body)) {
            self.seen.push((driver, present.way(driver).to));
            for body in std::iter::once(driver).chain(store.descendants(driver)) {
                let ways = [present.way(body), moments[1].way(body)];
                let is_in_place = ways.iter().all(|way| way.from == way.to) && ways[0].to == store.pose(body);
                for collider in store.colliders_of(body).filter(|_| !is_in_place) {
                    let bounds = ways.map(|way| Swing::bounds(store, collider, [way.from, way.to]));
                    note(&mut self.passing, store, collider, bounds[0].union(&bounds[1]));
                    for at in (0..2).filter(|&at| ways[at].from != ways[at].to) {
                        visit(collider, bounds[at], at == 0);
                    }
                }
            }
        }
    }

    /// Adds a collider that the host has moved, whose way has these `bounds`.
    pub fn add(&mut self, store: &Store, collider: ColliderIndex, bounds: Bounds) {
        note(&mut self.passing, store, collider, bounds);
    }

    pub fn for_each_near(&self, bounds: &Bounds, mut visit: impl FnMut(ColliderIndex)) {
        self.passing.query(bounds, |collider| visit(ColliderIndex::from_raw(collider)));
    }

    pub fn end_phase(&mut self, store: &Store, kinematics: &Kinematics) {
        self.passing.clear();
        for (body, pose) in self.seen.drain(..) {
            *self.sightings.get_or_insert_with(body, Pose::default) = pose;
        }
        self.drivers.retain(|body| {
            let is_under_way =
                store.activity(body) == Activity::Awake || store.pose(body) != store.completed_pose(body);
            let stays = is_driver(store, kinematics, body) && is_under_way;
            if !stays {
                self.sightings.remove(body);
            }
            stays
        });
    }

    /// With no character to see them, sightings would go stale.
    pub fn forget_sightings(&mut self) {
        self.drivers.members().iter().for_each(|&body| _ = self.sightings.remove(body));
    }
}

fn note(passing: &mut Tree, store: &Store, collider: ColliderIndex, bounds: Bounds) {
    if !store.shape(collider).bounds(&store.collider_pose(collider)).grown(NEAR).contains(&bounds) {
        passing.insert(collider.raw(), bounds);
    }
}

fn is_driver(store: &Store, kinematics: &Kinematics, body: BodyIndex) -> bool {
    match store.drive(body) {
        Drive::Velocity => true,
        Drive::Host => kinematics.is_hook_moved(body) && !store.is_character(body),
        _ => false,
    }
}
