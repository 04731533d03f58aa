//! Where a body is and how it moves: the part of it that a step changes.

use crate::base::Image;
use crate::exchange::BodyState;
use crate::math::{Offset, Pose, Quat, split};
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

/// What a step changes in a body. The kernels gather its first five quads.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable, Image)]
#[repr(C, align(64))]
pub(crate) struct State {
    pub rotation: Quat,
    /// The centre of mass as the sum of two floats, so that lanes can subtract far-off places exactly.
    pub centre_high: Vec3,
    /// How far any point may move in the next step, at the present velocity.
    pub reach: f32,
    pub centre_low: Vec3,
    pub still_seconds: f32,
    pub linear_velocity: Vec3,
    /// From the centre of mass to the farthest point.
    pub radius: f32,
    pub angular_velocity: Vec3,
    /// The centre of mass in the body's frame; zero unless the body is dynamic.
    pub local_centre: Vec3,
    /// Of the body's origin.
    pub position: DVec3,
    /// An odometer: no point of the body has moved further than this grows. Checks that found room to spare note the
    /// reading at which they are due again.
    pub travel: f64,
    /// The reading up to which the colliders stay inside their bounds in the tree.
    pub bounds_due: f64,
}

impl State {
    #[inline]
    pub fn pose(&self) -> Pose {
        Pose { position: self.position, rotation: self.rotation }
    }

    #[inline]
    pub fn centre(&self) -> DVec3 {
        self.centre_high.as_dvec3() + self.centre_low.as_dvec3()
    }

    /// From this body's centre of mass to `other`'s.
    #[inline]
    pub fn span_to(&self, other: &State) -> Vec3 {
        (other.centre_high - self.centre_high) + (other.centre_low - self.centre_low)
    }

    /// `other`'s centre of mass and axes, as seen from this body's.
    #[inline]
    pub fn offset_to(&self, other: &State) -> Offset {
        let to_own = self.rotation.conjugate();
        Offset { translation: to_own * self.span_to(other), rotation: to_own * other.rotation }
    }

    #[inline]
    pub fn place(&mut self, pose: Pose) {
        let centre = pose.transform_point(self.local_centre);
        (self.position, self.rotation) = (pose.position, pose.rotation);
        [self.centre_high, self.centre_low] = split(centre);
    }

    /// As `place`, and counts the way on the odometer.
    pub fn travel_to(&mut self, pose: Pose) {
        let was = *self;
        self.place(pose);
        let chord = 2.0 * (self.rotation * was.rotation.conjugate()).xyz().length();
        self.travel += f64::from(was.span_to(self).length() + chord * self.radius);
    }

    #[inline]
    pub fn stop(&mut self) {
        (self.linear_velocity, self.angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
    }

    /// An upper bound on the speed of every point.
    #[inline]
    pub fn top_speed(&self) -> f32 {
        self.linear_velocity.length() + self.angular_velocity.length() * self.radius
    }

    /// The velocity at `arm` from the centre of mass.
    #[inline]
    pub fn velocity_at(&self, arm: Vec3) -> Vec3 {
        self.linear_velocity + self.angular_velocity.cross(arm)
    }

    /// Where the present velocity takes the body in `seconds`, which may be negative.
    pub fn pose_after(&self, seconds: f32) -> Pose {
        // Normalising alone would move a plane by a centimetre at 100 km.
        let rotation = match self.angular_velocity == Vec3::ZERO && self.has_plane() {
            true => self.rotation,
            false => (Quat::from_scaled_axis(self.angular_velocity * seconds) * self.rotation).normalize(),
        };
        let swing = self.rotation * self.local_centre - rotation * self.local_centre;
        Pose { position: self.position + (self.linear_velocity * seconds + swing).as_dvec3(), rotation }
    }

    /// The odometer reading that the next step may reach.
    #[inline]
    pub fn horizon(&self) -> f64 {
        self.travel + f64::from(self.reach)
    }

    #[inline]
    pub fn published(&self) -> BodyState {
        let Self { rotation, position, linear_velocity, angular_velocity, .. } = *self;
        BodyState { rotation, position, linear_velocity, angular_velocity }
    }
}
