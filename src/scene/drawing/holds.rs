//! A gripped prop is drawn in the frame of its holder, as an attachment is. The farther it has slipped from the hand,
//! the more it is drawn as any other dynamic body, so one that a wall holds back keeps still while the hand moves.

use super::handovers::Leap;
use super::poses::DrawnPoses;
use super::transitions::leap_between;
use super::{Drawing, Held};
use crate::base::BodyIndex;
use crate::math::{Offset, Pose, Real, rotation_vector};
use crate::scene::cargo::Cargo;
use crate::scene::kinematics::Kinematics;
use crate::scene::smoothing::turn_toward;
use crate::scene::store::{Drive, Store};
use glam::Vec3;

/// Metres and radians of slip from which a prop is drawn as any other body. With less, one that is fetched by a runner
/// darts into the hand. With more, one that is pressed on a wall follows the hand's bobbing.
const LOOSE: [f32; 2] = [0.1, 0.5];

/// Where a prop is to be drawn in this frame.
pub(crate) struct Hold {
    holder: BodyIndex,
    /// Where the holder is drawn, and the prop in that frame.
    frame: Pose,
    offset: Offset,
    /// Where the prop would be drawn with no grip, and the share that this has.
    loose: Pose,
    looseness: f32,
}

impl Hold {
    /// `slip` is in the frame of the `hand`, and that in the holder's.
    pub fn new(drawn: &DrawnPoses, body: BodyIndex, holder: BodyIndex, hand: Offset, slip: Offset) -> Self {
        let (frame, loose) = (drawn.pose(holder), drawn.loose_pose(body));
        let looseness =
            (slip.translation.length() / LOOSE[0] + rotation_vector(slip.rotation).length() / LOOSE[1]).fmin(1.0);
        let (held, free) = (hand * slip, frame.offset_to(&loose));
        let rotation = turn_toward(held.rotation, free.rotation, looseness);
        let offset = Offset { translation: held.translation.lerp(free.translation, looseness), rotation };
        Self { holder, frame, offset, loose, looseness }
    }

    pub fn pose(&self) -> Pose {
        self.frame * self.offset
    }

    /// Whether it may be somewhere that no step has had the prop.
    pub fn is_ahead_of_steps(&self) -> bool {
        self.looseness < 1.0
    }

    /// The holder has jumped, so the way from where the steps have the prop is none to be drawn on.
    pub fn skip_way(&mut self) {
        self.loose = self.pose();
    }

    /// In the world's axes.
    pub fn shift(&mut self, shift: Vec3) {
        self.offset.translation += self.frame.rotation.conjugate() * shift;
    }
}

impl Drawing {
    pub(in crate::scene) fn hold(
        &mut self,
        (store, kinematics, cargo): (&Store, &Kinematics, &Cargo),
        body: BodyIndex,
        hold: &Hold,
        is_phase: bool,
    ) {
        let leap = self.holds.get(body).filter(|_| !is_phase).map(|held| held.leap).unwrap_or_else(|| {
            let (drawn, carrier) = (self.poses(store, kinematics, cargo), cargo.ride(body).map(|ride| ride.carrier));
            let own = store.history().state(body).linear_velocity;
            let gain = drawn.rate_on(body, carrier, Some(own)) - drawn.rate_on(body, Some(hold.holder), None);
            let leap = leap_between(store, hold.pose(), hold.loose);
            Leap { shift: leap.shift - gain * (self.owed * (1.0 - hold.looseness)), ..leap }
        });
        let held = Held { holder: hold.holder, offset: hold.offset, leap };
        match self.holds.get_mut(body) {
            Some(old) => *old = held,
            None => self.holds.insert(body, held),
        }
        self.moved.insert(body);
    }

    /// Has a prop that is let go set out from where it was drawn.
    pub(in crate::scene) fn release(&mut self, store: &Store, body: BodyIndex) {
        if let Some(held) = self.holds.remove(body).filter(|_| store.drive(body) == Drive::Dynamic) {
            self.handovers.begin(body, held.leap, store.history().shown(), self.owed);
        }
        self.moved.insert(body);
    }
}
