//! The changes of frame. Each compares where a body was drawn with where it now would be, and begins a handover.

use super::Drawing;
use super::handovers::Leap;
use crate::base::BodyIndex;
use crate::math::{Pose, rotation_vector};
use crate::scene::cargo::{Cargo, Ride};
use crate::scene::kinematics::Kinematics;
use crate::scene::store::Store;
use glam::Vec3;

impl Drawing {
    /// Before a step-moved body gets a new `ride`, from the step that was just completed. It lands in `landing` seconds.
    pub(in crate::scene) fn change_ride(
        &mut self,
        (store, kinematics, cargo): (&Store, &Kinematics, &Cargo),
        body: BodyIndex,
        ride: Option<Ride>,
        landing: f32,
    ) {
        let (drawn, old, step) = (self.poses(store, kinematics, cargo), cargo.ride(body), store.progress().completed());
        let berth = old.and_then(|old| old.berth);
        let is_new = old.is_none() && ride.is_some_and(|ride| ride.since == step);
        let [from, to] = [old, ride].map(|ride| ride.map(|ride| ride.carrier));
        if !is_new && (berth.is_some() || from != to) {
            let [before, after] = [old, ride].map(|ride| drawn.riding(body, ride));
            let velocity_of = |each: Option<BodyIndex>| {
                each.map_or(Vec3::ZERO, |each| store.velocity_at(each, store.pose(body).position))
            };
            // A new body waits in its berth for the shown instant to reach its first step. One that was let go flies on.
            let own = velocity_of(if berth.is_some_and(|berth| !berth.is_released) { from } else { Some(body) });
            let gain = drawn.rate_on(body, to, Some(own)) - drawn.rate_on(body, from, berth.is_none().then_some(own));
            let mut leap = Leap { landing, ..leap_between(store, before, after) };
            leap.shift -= gain * self.owed;
            if berth.is_some_and(|berth| berth.is_placed) {
                let start = store.history().latest_seconds() - f64::from(store.history().step_seconds());
                (leap.velocity, leap.wait) = (own - velocity_of(to), drawn.wait(body, start));
            }
            self.handovers.begin(body, leap, store.history().shown(), self.owed);
        }
        self.moved.insert(body);
    }

    /// A body that was drawn at the present is posed no more. It goes on from there, and so does its cargo.
    pub(super) fn fall_back(
        &mut self,
        (store, kinematics, cargo): (&Store, &Kinematics, &Cargo),
        body: BodyIndex,
        is_root: bool,
        is_placed: bool,
    ) {
        let (shown, completed) = (store.history().shown(), store.history().latest_seconds());
        let still = leap_between(store, Pose::IDENTITY, Pose::IDENTITY);
        let falls_back = is_root && store.drive(body).is_step_moved();
        for each in cargo.of(body).chain(falls_back.then_some(body)) {
            let (drawn, state) = (self.poses(store, kinematics, cargo), store.history().state(each));
            let leap = if each == body && is_placed {
                let wait = drawn.wait(body, completed + f64::from(store.progress().running_seconds()));
                Leap { velocity: state.linear_velocity, wait, ..still }
            } else if each == body {
                leap_between(store, store.last_posed_at(body), drawn.smoothed_pose(body))
            } else {
                let delay = drawn.wait(each, completed + f64::from(self.ahead));
                Leap { shift: store.velocity_at(body, state.position) * delay, ..still }
            };
            self.handovers.begin(each, leap, shown, 0.0);
        }
    }

    /// Has a new dynamic body set out from where something else was drawn.
    pub(in crate::scene) fn go_on_from(
        &mut self,
        (store, kinematics, cargo): (&Store, &Kinematics, &Cargo),
        body: BodyIndex,
        before: Pose,
    ) {
        let leap = leap_between(store, before, self.poses(store, kinematics, cargo).pose(body));
        self.handovers.begin(body, leap, store.history().shown(), 0.0);
    }

    /// Hides the `shift` from a character's new drawn position to its old one, as it changes what it is on.
    pub(in crate::scene) fn hand_over_character(
        &mut self,
        store: &Store,
        body: BodyIndex,
        shift: Vec3,
        up: Vec3,
        landing: f32,
    ) {
        self.handovers.begin(body, Leap { shift, up, landing, ..Leap::default() }, store.history().shown(), self.owed);
        self.moved.insert(body);
    }
}

/// Of a body in the air.
pub(super) fn leap_between(store: &Store, before: Pose, after: Pose) -> Leap {
    Leap {
        shift: (before.position - after.position).as_vec3(),
        turn: rotation_vector(before.rotation * after.rotation.conjugate()),
        up: -store.settings().gravity.normalize_or_zero(),
        landing: f32::INFINITY,
        ..Leap::default()
    }
}
