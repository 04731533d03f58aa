//! A rotation over a stretch of time, in a form whose speed is easy to bound.

use super::portable::Quat;
use super::{Rotor, rotation_vector, turn_by};
use glam::Vec3;

/// A body twists about an axis of its own, while that axis swings about one in the world. That is exactly how a rod, a
/// disc or a ball flies. A slight drift on top brings any other body to where it really ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turning {
    pub start: Quat,
    /// rad/s, in the body's axes.
    pub twist: Vec3,
    /// rad/s, in the world's axes.
    swing: Vec3,
    drift: Vec3,
}

impl Turning {
    /// At a constant angular velocity.
    pub fn steady(start: Quat, spin: Vec3) -> Self {
        Self { start, twist: start.conjugate() * spin, swing: Vec3::ZERO, drift: Vec3::ZERO }
    }

    /// Of a body that sets out at `spin`, and reaches `end` after `seconds`.
    pub fn between(rotor: &Rotor, start: Quat, spin: Vec3, end: Quat, seconds: f32) -> Self {
        let mut turning = Self::steady(start, spin);
        if !rotor.is_isotropic() {
            let axis = rotor.axes * Vec3::X;
            turning.twist = axis * (turning.twist.dot(axis) * rotor.twist_share());
            turning.swing = spin - start * turning.twist;
        }
        if seconds > 0.0 {
            turning.drift = rotation_vector(end * turning.at(seconds).conjugate()) / seconds;
        }
        turning
    }

    #[inline]
    pub fn at(&self, seconds: f32) -> Quat {
        turn_by(self.drift * seconds) * turn_by(self.swing * seconds) * self.start * turn_by(self.twist * seconds)
    }

    /// rad/s, at most.
    #[inline]
    pub fn rate(&self) -> f32 {
        self.swing_rate() + self.twist.length()
    }

    /// rad/s. How fast the twist's axis can turn.
    #[inline]
    pub fn swing_rate(&self) -> f32 {
        self.swing.length() + self.drift_rate()
    }

    /// rad/s. Between its ends, the angular velocity is off by about this much.
    #[inline]
    pub fn drift_rate(&self) -> f32 {
        self.drift.length()
    }
}
