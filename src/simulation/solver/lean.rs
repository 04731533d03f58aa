//! Keeps towers from buckling.
//!
//! Contacts are springs, so a stack of bodies is an elastic column, and a tall one would bend over under its own
//! weight where rigid bodies would stand. A body's *lean* is the slight, slow turn that such bending amounts to.
//! Contacts measure their overlap with it, but push on the body as if it had not happened, so it cannot feed itself.
//! A body that can roll has a lean only where it stands on a face.

use crate::math::Real;
use glam::Vec3;

/// Radians. A greater turn is real.
const MAX_LEAN: f32 = 0.015;
/// So is one of over this share of the angle at which the body might tip, or a board would stand where it must fall.
const SHARE_OF_TIPPING: f32 = 0.2;
/// rad/s. So is a faster one.
const MAX_RATE: f32 = 0.1;

/// The lean, as axis times angle, after a step that turned the body by `turn`. `slimness` is its thickness
/// over its size.
#[inline]
pub(super) fn after(lean: Vec3, turn: Vec3, seconds: f32, slimness: f32) -> Vec3 {
    let most = MAX_LEAN.fmin(SHARE_OF_TIPPING * slimness);
    let is_slight = turn.length_squared() < (MAX_RATE * seconds).squared() && lean.length_squared() < most * most;
    if is_slight { lean + turn } else { Vec3::ZERO }
}
