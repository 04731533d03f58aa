//! Drawing dynamic bodies in the frame of the kinematic body that they rest on.
//!
//! A host-moved lift is drawn in the present, and a crate on it a step or more in the past. Drawing the crate's
//! motion *relative to the lift*, from where the lift is drawn, keeps it on the deck.

use super::bodies::{Body, Drive, pose_of};
use super::drawing::interpolate;
use super::index_set::IndexSet;
use super::path::turn_toward;
use super::{Scene, Smoothing};
use crate::exchange::{Activity, BodyState, Cargo};
use crate::math::{NONE, Pose, SLOP};
use std::collections::BTreeSet;

/// How long the correction takes to come or go.
const FADE_SECONDS: f64 = 0.2;
/// Metres. A change of drawn pose this small needs no fade.
const UNNOTICED: f64 = SLOP as f64 / 10.0;
/// A body that bears on nothing stays aboard for this long, while it is within this many m/s of its carrier.
const HOP_SECONDS: f64 = 0.1;
const HOP_SPEED: f32 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Ride {
    carrier: u32,
    is_aboard: bool,
    /// The shown time at which the fade, in or out, began or would have.
    fade_start: f64,
    /// The last step after which the body was aboard.
    seen_in: u64,
}

impl Body {
    /// The carrier, unless the body has left it.
    pub fn carrier(&self) -> Option<u32> {
        self.ride.as_ref().filter(|ride| ride.is_aboard).map(|ride| ride.carrier)
    }
}

impl Ride {
    /// How much of the correction applies, from 0 to 1.
    fn weight(&self, shown_seconds: f64) -> f64 {
        let progress = ((shown_seconds - self.fade_start) / FADE_SECONDS).clamp(0.0, 1.0);
        if self.is_aboard { progress } else { 1.0 - progress }
    }

    /// Fades the other way, from the present weight.
    fn reverse(&mut self, shown_seconds: f64) {
        let elapsed = (shown_seconds - self.fade_start).clamp(0.0, FADE_SECONDS);
        (self.is_aboard, self.fade_start) = (!self.is_aboard, shown_seconds - (FADE_SECONDS - elapsed));
    }
}

#[derive(Clone, Default)]
pub(super) struct Cargoes {
    /// Bodies with a ride that are awake or fading out.
    watched: IndexSet,
    /// Carrier and body, for every ride. A sleeping body keeps its ride, since its lift is drawn moving before a step
    /// wakes it.
    rides: BTreeSet<(u32, u32)>,
}

impl Cargoes {
    pub fn riders(&self, carrier: u32) -> impl Iterator<Item = u32> {
        self.rides.range((carrier, 0)..=(carrier, NONE)).map(|ride| ride.1)
    }

    pub fn watch(&mut self, body: u32) {
        self.watched.insert(body);
    }
}

impl Scene {
    pub(super) fn draw_cargo(&self, body: u32, carriers_left: u32) -> Pose {
        let Some(ride) = &self.bodies[body].ride else { return self.smoothed_pose(body) };
        let Some(carried) = self.carried_pose(body, ride.carrier, carriers_left) else {
            return self.smoothed_pose(body);
        };
        let weight = ride.weight(self.history.shown.seconds);
        if weight == 1.0 {
            return carried;
        }
        let (free, eased) = (self.smoothed_pose(body), weight * weight * (3.0 - 2.0 * weight));
        let position = free.position + (carried.position - free.position) * eased;
        Pose { position, rotation: turn_toward(free.rotation, carried.rotation, eased as f32) }
    }

    /// The body's smoothed pose in the carrier's frame, from where that is drawn. None if it makes no difference.
    pub(super) fn carried_pose(&self, body: u32, carrier: u32, carriers_left: u32) -> Option<Pose> {
        let (history, smoothing) = (&self.history, self.smoothing_of(body));
        if smoothing == Smoothing::None || !self.bodies[carrier].drive.is_posed() {
            return None;
        }
        let drawn = self.draw(carrier, carriers_left);
        let (carrier_span, span) = if smoothing == Smoothing::Interpolate && !self.is_sleeping(body) {
            (history.span(carrier, history.shown.step), history.span(body, history.shown.step))
        } else {
            ((history.state(carrier), history.state(carrier)), (history.state(body), history.state(body)))
        };
        if pose_of(carrier_span.0) == drawn && pose_of(carrier_span.1) == drawn {
            return None;
        }
        if smoothing == Smoothing::Extrapolate && !self.is_sleeping(body) {
            return Some(drawn * self.extrapolated_pose(carrier).offset_to(&self.extrapolated_pose(body)));
        }
        let (from, to) = (relative(carrier_span.0, span.0), relative(carrier_span.1, span.1));
        let local = interpolate(&from, &to, self.bodies[body].balance.centre, &history.shown);
        Some(drawn * Pose::IDENTITY.offset_to(&local))
    }

    /// Starts and ends rides by what rests on what after the last step.
    pub(super) fn update_rides(&mut self, cargo: &[Cargo]) {
        let (step, now) = (self.progress.completed, self.history.shown.seconds);
        for &Cargo { body, carrier } in cargo {
            let record = &mut self.bodies[body];
            if let Some(ride) = record.ride.as_mut().filter(|ride| ride.carrier == carrier) {
                ride.seen_in = step;
                if !ride.is_aboard {
                    ride.reverse(now);
                }
            } else if record.drive == Drive::Dynamic && self.bodies[carrier].drive.is_posed() {
                self.board(body, carrier);
            }
        }
        self.sift(
            |scene| &mut scene.cargo.watched,
            |scene, body| {
                let is_awake = scene.bodies[body].activity == Activity::Awake;
                let has_left = is_awake && scene.has_left_carrier(body);
                let Some(ride) = &mut scene.bodies[body].ride else { return false };
                if has_left {
                    ride.reverse(now);
                }
                if !ride.is_aboard && ride.weight(now) == 0.0 {
                    scene.forget_ride(body);
                    return false;
                }
                is_awake || !ride.is_aboard
            },
        );
    }

    /// Cargo on a lift that falls away goes light for a step now and then, which must not start the fade.
    fn has_left_carrier(&self, body: u32) -> bool {
        let step = self.progress.completed;
        self.bodies[body].ride.as_ref().filter(|ride| ride.is_aboard && ride.seen_in != step).is_some_and(|ride| {
            let centre = self.pose(body).transform_point(self.centre(body));
            let (carrier, state) = (self.history.state(ride.carrier), self.history.state(body));
            let deck = carrier.linear_velocity + carrier.angular_velocity.cross((centre - carrier.position).as_vec3());
            (step - ride.seen_in) as f64 * self.history.shown.step_seconds > HOP_SECONDS
                || state.linear_velocity.distance(deck) > HOP_SPEED
        })
    }

    /// A body on another carrier first fades out of that one's frame, unless the two move as one.
    fn board(&mut self, body: u32, carrier: u32) {
        let carried = self.carried_pose(body, carrier, 0).unwrap_or_else(|| self.smoothed_pose(body));
        let is_unnoticed = carried.position.distance(self.draw_cargo(body, 0).position) < UNNOTICED;
        if is_unnoticed || self.bodies[body].ride.is_none() {
            let is_new = self.bodies[body].displaced_in > self.progress.completed_before;
            let now = self.history.shown.seconds;
            let fade_start = if is_unnoticed || is_new { f64::NEG_INFINITY } else { now };
            self.forget_ride(body);
            let ride = Ride { carrier, is_aboard: true, fade_start, seen_in: self.progress.completed };
            self.bodies[body].ride = Some(Box::new(ride));
            self.cargo.rides.insert((carrier, body));
            self.cargo.watch(body);
        }
    }

    /// Ends the body's ride, and the rides on it, with no fade.
    pub(super) fn end_ride(&mut self, body: u32) {
        self.forget_ride(body);
        loop {
            let Some(rider) = self.cargo.riders(body).next() else { return };
            self.forget_ride(rider);
        }
    }

    fn forget_ride(&mut self, body: u32) {
        if let Some(ride) = self.bodies[body].ride.take() {
            self.cargo.rides.remove(&(ride.carrier, body));
            self.moved.touch(body);
        }
    }
}

/// The pose and spin of `body` in the frame of `carrier`.
fn relative(carrier: &BodyState, body: &BodyState) -> BodyState {
    let offset = pose_of(carrier).offset_to(&pose_of(body));
    BodyState {
        position: offset.translation.as_dvec3(),
        rotation: offset.rotation,
        angular_velocity: carrier.rotation.conjugate() * (body.angular_velocity - carrier.angular_velocity),
        ..*body
    }
}
