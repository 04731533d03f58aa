//! The host's reads of a velocity, and its writes of one that it has read. `echoes` has the rule.

use super::Store;
use super::echoes::same_bits;
use super::patch::Velocity;
use super::records::Drive;
use crate::base::BodyIndex;
use glam::{DVec3, Vec3};

impl Store {
    pub fn read_velocity(&self, body: BodyIndex, which: Velocity) -> Vec3 {
        if self.can_echo(body) {
            self.echoes.readers.mark(body, which);
        }
        self.shown_velocity(body, which)
    }

    /// `point_velocity` as the host reads it.
    pub fn read_point_velocity(&self, body: BodyIndex, point: DVec3) -> Vec3 {
        let spin = self.shown_velocity(body, Velocity::Angular);
        self.read_velocity(body, Velocity::Linear) + spin.cross(self.arm_to(body, point))
    }

    /// Whether a write by this thread may hold echoes.
    pub(in crate::scene) fn was_read(&self, body: BodyIndex, which: Velocity) -> bool {
        self.can_echo(body) && self.echoes.readers.was_read(body, which)
    }

    /// Sets all of a velocity that `was_read`, but for the echoes.
    pub(in crate::scene) fn write_back(&mut self, body: BodyIndex, which: Velocity, velocity: Vec3) {
        let axes = !same_bits(velocity, self.shown_velocity(body, which));
        self.set_velocity(body, &which.patch(velocity, axes));
        self.echoes.note_write(body, which, velocity, axes);
    }

    /// The steps change the velocity of no other kind of body.
    fn can_echo(&self, body: BodyIndex) -> bool {
        self.progress.is_running() && self.drive(body) == Drive::Dynamic
    }

    fn shown_velocity(&self, body: BodyIndex, which: Velocity) -> Vec3 {
        let velocity = which.of(&self.state(body));
        if self.can_echo(body) { self.echoes.shown(body, which, velocity) } else { velocity }
    }
}
