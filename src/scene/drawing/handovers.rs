//! Hides a change of the frame that a body is drawn in.
//!
//! Frames are drawn at different instants, so the change would be a leap of their speed times the delay. The leap is
//! kept as an offset, which fades.

use super::moved::Moved;
use crate::base::{BodyIndex, CloneInPlace, Image, IndexSet};
use crate::math::{Pose, Quat, Real};
use crate::scene::side_table::SideTable;
use crate::scene::store::Instant;
use glam::Vec3;

/// A fade takes this many seconds or steps, whichever is longer. A shorter one takes over a third off the drawn speed.
const FADE: [f64; 2] = [0.3, 18.0];
/// Seconds. On the ground, a gap under a body shows more than a slide does.
const SETTLE_SECONDS: f64 = 0.08;
/// Metres and radians. A smaller leap is dropped.
const UNNOTICED: f32 = 2e-4;

/// What to hide.
#[derive(Clone, Copy, Default, Image)]
pub(super) struct Leap {
    /// From the new drawn pose to the old.
    pub shift: Vec3,
    pub turn: Vec3,
    /// A body that was just placed stands still for `wait` seconds, in which it should go on at `velocity`.
    pub velocity: Vec3,
    pub wait: f32,
    pub up: Vec3,
    /// Seconds until it is on the ground.
    pub landing: f32,
}

#[derive(Clone, Copy, Image)]
struct Handover {
    leap: Leap,
    /// The shown times at which it began, and at which its fade does.
    start: f64,
    fade_start: f64,
    seconds: f64,
}

impl Handover {
    fn at(&self, shown_seconds: f64) -> [Vec3; 2] {
        let Leap { shift, turn, velocity, wait, up, landing } = self.leap;
        let left = |seconds: f64| {
            let progress = ((shown_seconds - self.fade_start) / seconds).clamp(0.0, 1.0) as f32;
            1.0 - progress * progress * (3.0 - 2.0 * progress)
        };
        let shift = shift + velocity * wait.fmin((shown_seconds - self.start) as f32);
        let (upward, soon) = (up * shift.dot(up), f64::from(landing).clamp(SETTLE_SECONDS, self.seconds));
        [(shift - upward) * left(self.seconds) + upward * left(soon), turn * left(soon)]
    }
}

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Handovers {
    handovers: SideTable<Handover>,
    /// Includes each body that has one.
    bodies: IndexSet<BodyIndex>,
}

impl Handovers {
    #[inline]
    pub fn apply(&self, body: BodyIndex, shown: &Instant, pose: Pose) -> Pose {
        let Some(handover) = self.handovers.get(body) else { return pose };
        let [shift, turn] = handover.at(shown.seconds);
        let rotation = if turn == Vec3::ZERO { pose.rotation } else { Quat::from_scaled_axis(turn) * pose.rotation };
        Pose { position: pose.position + shift.as_dvec3(), rotation }
    }

    pub fn has(&self, body: BodyIndex) -> bool {
        self.handovers.get(body).is_some()
    }

    pub fn bodies(&self) -> &[BodyIndex] {
        self.bodies.members()
    }

    pub fn end(&mut self, body: BodyIndex) {
        self.handovers.remove(body);
    }

    /// Adds to what is left of an earlier one. The shown time will advance by `owed` before anything is drawn.
    pub fn begin(&mut self, body: BodyIndex, mut leap: Leap, shown: &Instant, owed: f32) {
        if (leap.shift + leap.velocity * leap.wait).length().fmax(leap.turn.length()) < UNNOTICED {
            return;
        }
        let (start, fade_start) = (shown.seconds, shown.seconds + f64::from(owed));
        if let Some(earlier) = self.handovers.get(body) {
            let [shift, turn] = earlier.at(fade_start);
            (leap.shift, leap.turn) = (leap.shift + shift, leap.turn + turn);
        }
        let seconds = FADE[0].fmax(FADE[1] * shown.step_seconds);
        self.handovers.insert(body, Handover { leap, start, fade_start, seconds });
        self.bodies.insert(body);
    }

    /// Lets go of those that are over.
    pub fn expire(&mut self, shown_seconds: f64, moved: &mut Moved) {
        self.bodies.retain(|body| {
            let lasts = self.handovers.get(body).is_some_and(|own| shown_seconds < own.fade_start + own.seconds);
            if !lasts && self.handovers.remove(body).is_some() {
                moved.insert(body);
            }
            lasts
        });
    }

    pub fn trim(&mut self) {
        self.handovers.trim();
    }

    pub fn heap_bytes(&self) -> usize {
        self.handovers.heap_bytes()
    }
}
