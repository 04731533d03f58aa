//! Drawing dynamic bodies in the frame of the kinematic body that they rest on.
//!
//! A host-moved lift is drawn in the present, and a crate on it a step or more in the past. Drawing the crate's
//! motion *relative to the lift*, from where the lift is drawn, keeps it on the deck. The crate is then said to
//! have a *ride*, which fades in and out so that the change of frame is not seen.

use super::moved::Moved;
use crate::base::{BodyIndex, CloneInPlace, IndexSet, TypedIndex};
use crate::exchange::Activity;
use crate::scene::side_table::SideTable;
use crate::scene::store::Store;
use std::collections::BTreeSet;

/// How long the correction takes to come or go.
const FADE_SECONDS: f64 = 0.2;
/// A body that bears on nothing stays aboard for this long, while it is within this many m/s of its carrier.
const HOP_SECONDS: f64 = 0.1;
const HOP_SPEED: f32 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Ride {
    pub carrier: BodyIndex,
    is_aboard: bool,
    /// The shown time at which the fade, in or out, began or would have.
    fade_start: f64,
    /// The last step after which the body was aboard.
    seen_in: u64,
}

impl Ride {
    /// How much of the correction applies, from 0 to 1.
    pub fn weight(&self, shown_seconds: f64) -> f64 {
        let progress = ((shown_seconds - self.fade_start) / FADE_SECONDS).clamp(0.0, 1.0);
        if self.is_aboard { progress } else { 1.0 - progress }
    }

    /// Fades the other way, from the present weight.
    fn reverse(&mut self, shown_seconds: f64) {
        let elapsed = (shown_seconds - self.fade_start).clamp(0.0, FADE_SECONDS);
        (self.is_aboard, self.fade_start) = (!self.is_aboard, shown_seconds - (FADE_SECONDS - elapsed));
    }

    /// Cargo on a lift that falls away goes light for a step now and then, which must not start the fade.
    fn has_left_carrier(&self, store: &Store, body: BodyIndex) -> bool {
        let (step, history) = (store.progress().completed(), store.history());
        if !self.is_aboard || self.seen_in == step {
            return false;
        }
        let centre = store.pose(body).transform_point(store.centre(body));
        let (carrier, state) = (history.state(self.carrier), history.state(body));
        let deck = carrier.linear_velocity + carrier.angular_velocity.cross((centre - carrier.position).as_vec3());
        (step - self.seen_in) as f64 * history.shown().step_seconds > HOP_SECONDS
            || state.linear_velocity.distance(deck) > HOP_SPEED
    }
}

#[derive(CloneInPlace, Default)]
pub(crate) struct Rides {
    /// A sleeping body keeps its ride, since its lift is drawn moving before a step wakes it.
    rides: SideTable<Ride>,
    /// Carrier and body, for every ride.
    by_carrier: BTreeSet<(BodyIndex, BodyIndex)>,
    /// Bodies with a ride that are awake or fading out.
    watched: IndexSet<BodyIndex>,
}

impl Rides {
    #[inline]
    pub(super) fn get(&self, body: BodyIndex) -> Option<&Ride> {
        self.rides.get(body)
    }

    /// Also while the ride fades out.
    pub fn has_ride(&self, body: BodyIndex) -> bool {
        self.get(body).is_some()
    }

    /// The carrier, unless the body has left it.
    pub fn carrier(&self, body: BodyIndex) -> Option<BodyIndex> {
        self.get(body).filter(|ride| ride.is_aboard).map(|ride| ride.carrier)
    }

    pub(super) fn riders(&self, carrier: BodyIndex) -> impl Iterator<Item = BodyIndex> {
        self.by_carrier.range((carrier, BodyIndex::from_raw(0))..=(carrier, BodyIndex::NONE)).map(|ride| ride.1)
    }

    pub(super) fn watch_if_awake(&mut self, store: &Store, body: BodyIndex) {
        if store.reported_activity(body) == Activity::Awake && self.has_ride(body) {
            self.watched.insert(body);
        }
    }

    /// Begins a ride that fades in from `fade_start`, in place of any other.
    pub(super) fn begin(
        &mut self,
        store: &Store,
        body: BodyIndex,
        carrier: BodyIndex,
        fade_start: f64,
        moved: &mut Moved,
    ) {
        self.remove(body, moved);
        self.rides.insert(body, Ride { carrier, is_aboard: true, fade_start, seen_in: store.progress().completed() });
        self.by_carrier.insert((carrier, body));
        self.watched.insert(body);
    }

    /// Notes that the body still rests on `carrier`. Returns false if it has no ride on that.
    pub(super) fn renew(&mut self, store: &Store, body: BodyIndex, carrier: BodyIndex) -> bool {
        let Some(ride) = self.rides.get_mut(body).filter(|ride| ride.carrier == carrier) else { return false };
        ride.seen_in = store.progress().completed();
        if !ride.is_aboard {
            ride.reverse(store.history().shown().seconds);
        }
        true
    }

    /// Starts to fade out the rides of bodies that have left, and removes those that have faded.
    pub(super) fn fade(&mut self, store: &Store, moved: &mut Moved) {
        let (mut watched, now) = (std::mem::take(&mut self.watched), store.history().shown().seconds);
        watched.retain(|body| {
            let Some(ride) = self.rides.get_mut(body) else { return false };
            let is_awake = store.reported_activity(body) == Activity::Awake;
            if is_awake && ride.has_left_carrier(store, body) {
                ride.reverse(now);
            }
            if !ride.is_aboard && ride.weight(now) == 0.0 {
                self.remove(body, moved);
                return false;
            }
            is_awake || !ride.is_aboard
        });
        self.watched = watched;
    }

    /// Ends the body's ride, and the rides on it, with no fade.
    pub(super) fn end(&mut self, body: BodyIndex, moved: &mut Moved) {
        self.remove(body, moved);
        loop {
            let Some(rider) = self.riders(body).next() else { return };
            self.remove(rider, moved);
        }
    }

    fn remove(&mut self, body: BodyIndex, moved: &mut Moved) {
        if let Some(ride) = self.rides.remove(body) {
            self.by_carrier.remove(&(ride.carrier, body));
            moved.insert(body);
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.rides.heap_bytes()
    }
}
