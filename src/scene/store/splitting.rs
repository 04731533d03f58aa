//! Moves colliders from a body, the *source*, to a new one, the *piece*.
//!
//! The piece begins as a copy of the source: the same pose, past, centre of mass and velocities. Both are then weighed
//! again, and a centre of mass that moves leaves the velocity of every point as it was.

use super::Store;
use super::change::Change;
use super::patch::StatePatch;
use crate::api::BodyDef;
use crate::base::{BodyIndex, ColliderIndex, Result};
use crate::exchange::Write;

impl Store {
    /// `def` is that of a dynamic body at rest. `is_placed` is as in `Change::Split`.
    pub(in crate::scene) fn split(
        &mut self,
        source: BodyIndex,
        colliders: &[ColliderIndex],
        def: &BodyDef,
        is_placed: bool,
    ) -> Result<BodyIndex> {
        let body = self.create_body(def)?;
        // The velocity of a body that is still being built is that of its final centre of mass.
        if !self.history.has_moved(source) {
            self.send_mass_if_stale(source);
        }
        self.bodies[body].balance.centre = self.centre(source);
        self.send(Write::CopyMotion { body, source });
        self.copy_state(body, source);
        if is_placed {
            self.write_pose(body, &StatePatch::pose(self.pose(source)));
        }
        self.record(Change::Split { body, source, is_placed });
        for &collider in colliders {
            self.leave_ring(collider);
            self.join_ring(collider, body);
            self.send(Write::MoveCollider { collider, body });
            self.record(Change::ColliderMoved(collider));
        }
        self.share_mass(source, body);
        self.displace(body);
        self.wake(source);
        Ok(body)
    }
}
