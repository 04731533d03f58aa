//! Dynamic bodies that the host makes, or puts down, aboard a carrier that it poses in frames.
//!
//! The host places them by the carrier's present pose, but the step that takes them starts with the carrier further back:
//! up to 1.7 m at 100 m/s. So each gets a berth on the carrier, and is put in that berth when its step starts. So is an
//! attachment that is let go.

use super::cargo::{Berth, Cargo, Ride};
use super::kinematics::{Kinematics, Swing};
use super::queries::QueryTrees;
use super::smoothing::normalised;
use super::store::{Change, Drive, Store};
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Id, Image, IndexSet, Result, Step, TypedIndex};
use crate::exchange::aboard::{HEADROOM, carries_flight, keeps_pace, starts_aboard};
use crate::exchange::filter::{Meeting, meeting};
use crate::geometry::Tree;
use crate::math::{Bounds, Pose};
use glam::Vec3;

/// Metres. A body that keeps pace with a carrier is aboard this near it, also beside or under it.
const ALONGSIDE: f32 = 2.0;

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Arrivals {
    /// Each with `Kinematics::serial` when it was placed.
    placed: Vec<(BodyIndex, u64)>,
    /// The colliders of the posed bodies that are under way.
    #[scratch]
    decks: Tree,
    #[scratch]
    waiting: IndexSet<BodyIndex>,
    #[scratch]
    seen: IndexSet<BodyIndex>,
}

/// All that the search for a berth reads.
#[derive(Clone, Copy)]
struct Search<'a> {
    store: &'a Store,
    kinematics: &'a Kinematics,
    trees: &'a QueryTrees,
    decks: &'a Tree,
    serial: u64,
}

impl Arrivals {
    /// After `cargo` has followed the change.
    #[inline]
    pub fn follow(&mut self, change: Change, store: &Store, kinematics: &Kinematics, cargo: &Cargo) {
        if let Change::BodyAdded { body, .. } | Change::Teleported { body, is_placed: true, .. } = change
            && store.drive(body) == Drive::Dynamic
            && cargo.ride(body).is_none()
        {
            self.placed.push((body, kinematics.serial()));
        } else if let Change::Split { body, .. } = change {
            // A piece is where its source was, which the host did not choose.
            self.placed.pop_if(|last| last.0 == body);
        }
    }

    /// For saving.
    pub fn describe(&self, store: &Store) -> Vec<Id> {
        let bodies = self.placed.iter().map(|placed| placed.0).filter(|&body| store.drive(body) == Drive::Dynamic);
        bodies.map(|body| store.body_id(body)).collect()
    }

    /// The other bodies of a loaded world were made too, but they are where the steps had them.
    pub fn rebuild(&mut self, store: &Store, kinematics: &Kinematics, bodies: &[Id]) -> Result<()> {
        let arrival = |&id| store.body_index(id, "arrivals").map(|body| (body, kinematics.serial()));
        bodies.iter().map(arrival).collect::<Result<_>>().map(|placed| self.placed = placed)
    }

    /// As a frame closes: berths the bodies that were placed aboard something.
    pub fn find_berths(&mut self, store: &Store, kinematics: &Kinematics, trees: &QueryTrees, cargo: &mut Cargo) {
        /// Loading a level takes a list that no later frame needs.
        const USUAL: usize = 1024;
        if !self.placed.is_empty() && kinematics.ahead_of_steps().next().is_some() {
            self.list_decks(store, kinematics);
            self.placed.retain(|&(body, _)| store.drive(body) == Drive::Dynamic);
            self.placed.iter().for_each(|&(body, _)| _ = self.waiting.insert(body));
            for place in (0..self.placed.len()).rev() {
                self.berth_assembly(store, kinematics, trees, cargo, self.placed[place]);
            }
            self.waiting.clear();
            self.seen.clear();
        }
        self.placed.clear();
        self.placed.shrink_to(USUAL);
    }

    fn list_decks(&mut self, store: &Store, kinematics: &Kinematics) {
        self.decks.clear();
        for body in kinematics.ahead_of_steps() {
            if is_under_way(store, kinematics, body) && self.seen.insert(body) {
                let way = [store.completed_pose(body), store.pose(body)];
                for collider in store.colliders_of(body) {
                    self.decks.insert(collider.raw(), Swing::bounds(store, collider, way));
                }
            }
        }
        self.seen.clear();
    }

    /// Jointed bodies are berthed together, and only if all of them are new.
    fn berth_assembly(
        &mut self,
        store: &Store,
        kinematics: &Kinematics,
        trees: &QueryTrees,
        cargo: &mut Cargo,
        (first, serial): (BodyIndex, u64),
    ) {
        let start = self.seen.members().len();
        self.seen.insert(first);
        let (mut next, mut holder, mut is_tied) = (start, None, false);
        while let Some(&body) = self.seen.members().get(next) {
            next += 1;
            for (_, other) in store.partners(body) {
                if other != BodyIndex::NONE && self.waiting.contains(other) {
                    self.seen.insert(other);
                } else if other != BodyIndex::NONE && is_under_way(store, kinematics, other) {
                    holder = Some(other);
                } else {
                    is_tied = true;
                }
            }
        }
        let (members, search) =
            (&self.seen.members()[start..], Search { store, kinematics, trees, decks: &self.decks, serial });
        let beneath = || members.iter().find_map(|&body| search.deck_of(body));
        let Some(carrier) = holder.or_else(beneath).filter(|_| !is_tied).map(|deck| store.root_of(deck)) else {
            return;
        };
        let frame = kinematics.pose_as_of(store, carrier, serial);
        for &body in members {
            let offset = frame.offset_to(&store.pose(body));
            cargo.berth(store, body, carrier, Berth { offset, is_placed: true, is_released: false });
        }
    }

    /// Just before `step` is handed over: puts the berthed bodies where their carriers are when it starts.
    pub fn take_berths(&self, store: &mut Store, kinematics: &mut Kinematics, cargo: &Cargo, step: Step) {
        for &body in cargo.berthed() {
            let Some(Ride { carrier, berth: Some(berth @ Berth { is_placed: true, .. }), .. }) = cargo.ride(body)
            else {
                continue;
            };
            let frame = kinematics.pose_at(store, carrier, step.fed.start);
            let pose = normalised(frame * berth.offset);
            // One that is let go at the end of a leap of its parent's stays there.
            let may_move =
                !berth.is_released || store.is_within_lag(body, Pose { position: pose.position, ..store.pose(body) });
            if may_move && frame.offset_to(&store.pose(body)) != berth.offset {
                kinematics.correct_pose(store, body, pose);
            }
        }
    }
}

impl Search<'_> {
    /// The carrier that is right beneath the body, or that it keeps pace with.
    fn deck_of(&self, body: BodyIndex) -> Option<BodyIndex> {
        let Self { store, kinematics, serial, .. } = *self;
        let (centre, velocity) = (store.pose(body).position, store.state(body).linear_velocity);
        let down = store.settings().gravity.normalize_or_zero() * HEADROOM;
        let mut best: Option<(f32, ColliderIndex)> = None;
        self.decks.query(&Bounds::around(centre, Vec3::splat(ALONGSIDE)).swept(down), |collider| {
            let collider = ColliderIndex::from_raw(collider);
            let (deck, settings) = (store.collider_body(collider), &store.collider_def(collider).settings);
            let (pose, pace) =
                (kinematics.pose_as_of(store, deck, serial), kinematics.velocity_at(store, deck, centre));
            let reach = settings.offset.translation.length() + settings.shape.outer_radius();
            if store.is_character(deck) || !carries_flight(reach, store.state(deck).angular_velocity) {
                return;
            }
            let drop = starts_aboard(velocity, pace).then(|| self.drop_onto(body, collider, pose, down)).flatten();
            let is_near = || settings.shape.nearest((pose * settings.offset).local_point(centre), ALONGSIDE).is_some();
            let rank = drop.or_else(|| (keeps_pace(velocity, pace) && is_near()).then_some(0.0));
            if let Some(rank) = rank.filter(|&rank| best.is_none_or(|best| (rank, collider) < best)) {
                best = Some((rank, collider));
            }
        });
        let (share, collider) = best?;
        let mut is_hidden = false;
        self.trees.for_each_resting_near(&Bounds::around(centre, Vec3::ZERO).swept(down * share), |other| {
            let owner = store.collider_body(other);
            is_hidden |= store.drive(owner) == Drive::Static
                && self.drop_onto(body, other, store.pose(owner), down).is_some_and(|nearer| nearer < share);
        });
        (!is_hidden).then(|| store.collider_body(collider))
    }

    /// The share of `down` at which the body's origin would meet a collider that holds it, whose own body is at `pose`.
    fn drop_onto(&self, body: BodyIndex, collider: ColliderIndex, pose: Pose, down: Vec3) -> Option<f32> {
        let (store, settings) = (self.store, &self.store.collider_def(collider).settings);
        let holds = |own| meeting(store.candidate(own), store.candidate(collider), store) == Some(Meeting::Contact);
        let pose = settings.shape.pose_near(pose * settings.offset, store.pose(body).position);
        let hit = settings.shape.cast_ray(
            pose.local_point(store.pose(body).position),
            pose.rotation.conjugate() * down,
            1.0,
        )?;
        store.colliders_of(body).any(holds).then_some(hit.fraction)
    }
}

fn is_under_way(store: &Store, kinematics: &Kinematics, body: BodyIndex) -> bool {
    store.drive(body).is_posed() && kinematics.is_ahead(store, body)
}
