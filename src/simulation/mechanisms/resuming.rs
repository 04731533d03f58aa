//! A linkage that is loaded after the sub-steps, to be closed where impacts have left it.

use super::linkage::Linkage;
use super::row::{Row, Status};
use crate::math::{Pose, Quat};
use crate::simulation::world::joints::JointSlot;
use glam::DVec3;

impl Linkage {
    /// Takes the impulses that each joint has given in the step. Only locks and limits are to give any more.
    pub fn resume(&mut self, total_of: impl Fn(JointSlot) -> [DVec3; 2]) {
        for joint in &mut self.joints {
            joint.total = total_of(joint.id);
            joint.is_broken = (0..2).any(|at| joint.total[at].length() > 0.999 * joint.bearable[at]);
            for (law, row) in self.laws[joint.rows.clone()].iter().zip(&mut self.network.rows[joint.rows.clone()]) {
                row.impulse = 0.0;
                if joint.is_broken || !law.holds() {
                    *row = Row { nodes: row.nodes, ..Row::default() };
                }
            }
        }
    }

    /// Of a part's centre of mass.
    pub fn pose(&self, part: usize) -> Pose {
        let place = &self.parts[part].place;
        Pose { position: place.centre, rotation: Quat::from_dquat(place.rotation) }
    }

    pub fn forget_contacts(&mut self) {
        let parts = self.contacts.first().map_or(self.parts.len(), |contact| contact.parts[0]);
        self.parts.truncate(parts);
        self.network.nodes.truncate(parts);
        self.network.rows.truncate(self.laws.len());
        self.contacts.clear();
    }

    /// Takes out the velocity that would part the joints or close the contacts. Each part keeps its spin in its own
    /// frame through the closing, and so its energy.
    pub fn stop_parting(&mut self) {
        let moving = self.moving();
        for (part, node) in self.parts[..moving].iter_mut().zip(&mut self.network.nodes) {
            part.carry_spin(node);
        }
        for row in self.contacts.iter().flat_map(|contact| contact.point_rows()) {
            self.network.rows[row].status = Status::Between;
        }
        self.solve_velocities();
        self.break_overloaded();
        self.book_impulses();
    }
}
