//! The pose at which to draw a body. It is worked out when asked for, so a body that is not drawn costs nothing.

use super::Drawing;
use crate::api::Smoothing;
use crate::base::{BodyIndex, TypedIndex};
use crate::exchange::{Activity, BodyState};
use crate::math::{Offset, Pose, Quat, Real};
use crate::scene::cargo::{Berth, Cargo, MAX_NESTING, Ride};
use crate::scene::kinematics::Kinematics;
use crate::scene::smoothing::{AMBIGUOUS_TURN, normalised, turn_toward};
use crate::scene::store::{Drive, Instant, Store, pose_of};
use glam::Vec3;

/// All that a drawn pose depends on.
#[derive(Clone, Copy)]
pub(crate) struct DrawnPoses<'a> {
    pub(super) store: &'a Store,
    pub(super) kinematics: &'a Kinematics,
    pub(super) cargo: &'a Cargo,
    pub(super) drawing: &'a Drawing,
}

/// The time at which a body is drawn.
pub(crate) struct Shown {
    pub smoothing: Smoothing,
    /// What interpolation shows.
    pub instant: Instant,
    /// Seconds from the latest step to what extrapolation shows.
    pub ahead: f32,
}

impl Drawing {
    pub(in crate::scene) fn poses<'a>(
        &'a self,
        store: &'a Store,
        kinematics: &'a Kinematics,
        cargo: &'a Cargo,
    ) -> DrawnPoses<'a> {
        DrawnPoses { store, kinematics, cargo, drawing: self }
    }
}

impl DrawnPoses<'_> {
    fn instant(&self) -> &Instant {
        self.store.history().shown()
    }

    /// The instant that interpolation shows, and the solver's smoothing.
    pub(in crate::scene) fn shown(&self) -> (Instant, Smoothing) {
        (*self.instant(), self.drawing.smoothing)
    }

    /// For a dynamic body. One that has left the steps is drawn as they left it.
    pub(in crate::scene) fn shown_of(&self, body: BodyIndex) -> Shown {
        let smoothing = match self.smoothing_of(body) {
            Smoothing::Extrapolate if self.store.reported_activity(body) != Activity::Awake => Smoothing::None,
            _ if self.is_sleeping(body) => Smoothing::None,
            smoothing => smoothing,
        };
        Shown { smoothing, instant: *self.instant(), ahead: self.drawing.ahead }
    }

    pub fn pose(&self, body: BodyIndex) -> Pose {
        self.draw(body, MAX_NESTING)
    }

    /// `NONE` is the world.
    pub fn pose_or_world(&self, body: BodyIndex) -> Pose {
        body.some().map_or(Pose::IDENTITY, |body| self.pose(body))
    }

    /// `carriers_left` is how many more carriers or supports may be followed.
    fn draw(&self, body: BodyIndex, carriers_left: u32) -> Pose {
        match self.store.drive(body) {
            Drive::Static => self.store.pose(body),
            Drive::Host | Drive::Attached if self.store.is_on_foot(body) => self.draw_character(body, carriers_left),
            Drive::Host if !self.kinematics.is_hook_moved(body) => self.store.pose(body),
            Drive::Host => self.smoothed_pose(body),
            Drive::Attached => self.draw_attachment(body, carriers_left),
            Drive::Dynamic | Drive::Velocity => match self.drawing.holds.get(body).filter(|_| carriers_left > 0) {
                Some(held) => normalised(self.draw(held.holder, carriers_left - 1) * held.offset),
                None => self.draw_loose(body, carriers_left),
            },
        }
    }

    /// Where a step-moved body is drawn but for any grip.
    pub(super) fn loose_pose(&self, body: BodyIndex) -> Pose {
        self.draw_loose(body, MAX_NESTING)
    }

    #[inline]
    fn draw_loose(&self, body: BodyIndex, carriers_left: u32) -> Pose {
        if self.smoothing_of(body) == Smoothing::None {
            return self.store.pose(body);
        }
        let pose = self.draw_riding(body, self.cargo.ride(body), carriers_left);
        self.drawing.handovers.apply(body, self.instant(), pose)
    }

    fn draw_attachment(&self, body: BodyIndex, carriers_left: u32) -> Pose {
        let (mut root, mut offset) = (body, Offset::IDENTITY);
        while let Some((parent, link)) = self.store.attachment(root) {
            (root, offset) = (parent, link * offset);
            if self.store.is_on_foot(root) {
                break;
            }
        }
        let drawn_root = self.draw(root, carriers_left);
        if drawn_root == self.store.pose(root) { self.store.pose(body) } else { normalised(drawn_root * offset) }
    }

    pub(super) fn smoothing_of(&self, body: BodyIndex) -> Smoothing {
        self.drawing.body_smoothing(body).unwrap_or(self.drawing.smoothing)
    }

    /// The body's own motion in the world, smoothed.
    pub(super) fn smoothed_pose(&self, body: BodyIndex) -> Pose {
        match self.smoothing_of(body) {
            Smoothing::Interpolate if !self.is_sleeping(body) => {
                let (from, to) = self.store.history().span(body, self.instant().step);
                interpolate(from, to, self.store.centre(body), self.instant())
            }
            Smoothing::Extrapolate if self.store.reported_activity(body) == Activity::Awake => {
                self.extrapolated_pose(body)
            }
            _ => self.store.pose(body),
        }
    }

    /// A kinematic body is asleep as soon as it stops, at any speed, so only a dynamic one can skip to its last pose.
    pub(super) fn is_sleeping(&self, body: BodyIndex) -> bool {
        self.store.drive(body) == Drive::Dynamic && self.store.reported_activity(body) == Activity::Asleep
    }

    fn extrapolated_pose(&self, body: BodyIndex) -> Pose {
        self.store.pose_after(body, self.drawing.ahead)
    }

    /// Where a step-moved body is drawn if it has `ride`, but for any handover.
    pub(super) fn riding(&self, body: BodyIndex, ride: Option<Ride>) -> Pose {
        self.draw_riding(body, ride, MAX_NESTING)
    }

    #[inline]
    fn draw_riding(&self, body: BodyIndex, ride: Option<Ride>, carriers_left: u32) -> Pose {
        let ride = ride.filter(|_| carriers_left > 0 && self.smoothing_of(body) != Smoothing::None);
        ride.and_then(|ride| self.carried_pose(body, ride, carriers_left - 1))
            .unwrap_or_else(|| self.smoothed_pose(body))
    }

    /// The body's smoothed pose in the carrier's frame, from where that is drawn. None if it makes no difference.
    fn carried_pose(&self, body: BodyIndex, Ride { carrier, since, berth }: Ride, carriers_left: u32) -> Option<Pose> {
        let (history, smoothing, step) = (self.store.history(), self.smoothing_of(body), self.instant().step);
        if let Some(berth) = berth {
            return Some(normalised(self.draw(carrier, carriers_left) * berth.offset));
        }
        let has_own_frame = || self.cargo.ride(carrier).is_some() || self.drawing.handovers.has(carrier);
        let keeps_time = self.store.drive(carrier).is_step_moved() && smoothing == self.smoothing_of(carrier);
        if keeps_time && since <= step && !has_own_frame() {
            return None;
        }
        let drawn = self.draw(carrier, carriers_left);
        let is_latest =
            smoothing != Smoothing::Interpolate || self.is_sleeping(body) || since > self.store.progress().completed();
        let [carrier_span, span] = [carrier, body].map(|each| match history.span(each, step.max(since)) {
            _ if is_latest => (history.state(each), history.state(each)),
            (start, _) if since > step => (start, start),
            span => span,
        });
        if pose_of(carrier_span.0) == drawn && pose_of(carrier_span.1) == drawn {
            return None;
        }
        if smoothing == Smoothing::Extrapolate && !self.is_sleeping(body) {
            return Some(drawn.outer_pose(&self.extrapolated_pose(carrier).inner_pose(&self.extrapolated_pose(body))));
        }
        let (from, to) = (relative(carrier_span.0, span.0), relative(carrier_span.1, span.1));
        let local = interpolate(&from, &to, self.store.centre(body), self.instant());
        Some(drawn.outer_pose(&local))
    }

    fn draw_character(&self, body: BodyIndex, carriers_left: u32) -> Pose {
        let support = self.store.attachment(body).filter(|_| carriers_left > 0).map(|(support, _)| support);
        let pose = if self.kinematics.is_hook_moved(body) && self.smoothing_of(body) != Smoothing::None {
            let exit = self.kinematics.exit_in(body, self.instant().step);
            let berth = exit.map(|offset| Berth { offset, is_placed: true, is_released: true });
            self.draw_riding(body, support.map(|carrier| Ride { carrier, since: 0, berth }), carriers_left)
        } else if support.is_some() {
            self.draw_attachment(body, carriers_left - 1)
        } else {
            self.store.pose(body)
        };
        self.drawing.handovers.apply(body, self.instant(), pose)
    }

    /// Seconds until the body is drawn as it is at the simulated time `seconds`.
    pub(super) fn wait(&self, body: BodyIndex, seconds: f64) -> f32 {
        let is_delayed = self.smoothing_of(body) == Smoothing::Interpolate;
        f32::from(is_delayed) * (seconds - self.instant().seconds).fmax(0.0) as f32
    }
}

/// The pose at `instant` within a step, for a body whose point `centre` goes straight.
fn interpolate(from: &BodyState, to: &BodyState, centre: Vec3, instant: &Instant) -> Pose {
    if instant.fraction == 1.0 {
        return pose_of(to);
    }
    let mut position = from.position + (to.position - from.position) * instant.fraction;
    if from.rotation == to.rotation {
        return Pose { position, rotation: to.rotation };
    }
    let (fraction, turn) = (instant.fraction as f32, to.angular_velocity * instant.step_seconds as f32);
    let rotation = if turn.length_squared() < AMBIGUOUS_TURN * AMBIGUOUS_TURN {
        turn_toward(from.rotation, to.rotation, fraction)
    } else {
        // Spin from each end to the instant, then blend away what the spin does not explain.
        let forward = Quat::from_scaled_axis(turn * fraction) * from.rotation;
        turn_toward(forward, Quat::from_scaled_axis(turn * (fraction - 1.0)) * to.rotation, fraction)
    };
    if centre != Vec3::ZERO {
        position += ((from.rotation * centre).lerp(to.rotation * centre, fraction) - rotation * centre).as_dvec3();
    }
    Pose { position, rotation }
}

/// The pose and spin of `body` in the frame of `carrier`.
fn relative(carrier: &BodyState, body: &BodyState) -> BodyState {
    let Pose { position, rotation } = pose_of(carrier).inner_pose(&pose_of(body));
    BodyState {
        position,
        rotation,
        angular_velocity: carrier.rotation.conjugate() * (body.angular_velocity - carrier.angular_velocity),
        ..*body
    }
}
