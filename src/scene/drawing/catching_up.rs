//! How a drawn pose will move while the shown instant catches up.
//!
//! A frame changes in a kinematic phase or as results come in, when the host's poses are those of the new frame but the
//! shown instant may still wait for its steps. A leap must be measured as it will be seen, once that wait is over.

use super::poses::DrawnPoses;
use crate::api::Smoothing;
use crate::base::BodyIndex;
use crate::scene::cargo::MAX_NESTING;
use crate::scene::store::Drive;
use glam::{DVec3, Vec3};

impl DrawnPoses<'_> {
    /// Where a character will be drawn then, if it makes no move. The steps have it at `velocity`.
    pub(in crate::scene) fn character_soon(&self, body: BodyIndex, velocity: Vec3) -> DVec3 {
        let support = self.store.attachment(body).map(|(support, _)| support);
        let own = self.kinematics.is_hook_moved(body).then_some(velocity);
        self.pose(body).position + (self.rate_on(body, support, own) * self.drawing.owed).as_dvec3()
    }

    /// The drawn velocity, for each second of shown time, of a body in the frame of `carrier`. It is fixed in that frame,
    /// unless it is drawn from its history, in which it has the velocity `own`.
    pub(super) fn rate_on(&self, body: BodyIndex, carrier: Option<BodyIndex>, own: Option<Vec3>) -> Vec3 {
        self.rate_within(body, carrier, own, MAX_NESTING)
    }

    fn rate_within(&self, body: BodyIndex, carrier: Option<BodyIndex>, own: Option<Vec3>, nesting: u32) -> Vec3 {
        let (store, own) = (self.store, own.filter(|_| self.smoothing_of(body) == Smoothing::Interpolate));
        let Some(carrier) = carrier.filter(|_| nesting > 0) else { return own.unwrap_or_default() };
        let velocity_of = |other| store.velocity_at(other, store.pose(body).position);
        // Attachments are drawn fixed to their parents, up to a character or the root.
        let frame = store.chain_above(carrier).find(|&link| store.is_on_foot(link)).unwrap_or(store.root_of(carrier));
        let (ride, drive) = (self.cargo.ride(frame), store.drive(frame));
        let outer = store.attachment(frame).map(|(parent, _)| parent).or(ride.map(|ride| ride.carrier));
        let is_stepped = match drive {
            Drive::Static => false,
            Drive::Host | Drive::Attached => self.kinematics.is_hook_moved(frame),
            Drive::Dynamic | Drive::Velocity => ride.is_none_or(|ride| ride.berth.is_none()),
        };
        let carried = self.rate_within(frame, outer, is_stepped.then(|| velocity_of(frame)), nesting - 1);
        carried + own.map_or(Vec3::ZERO, |own| own - velocity_of(carrier))
    }
}
