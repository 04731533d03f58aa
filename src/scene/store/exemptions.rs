//! The pairs of bodies that do not meet, because the host has said so or because of a grip.

use super::Store;
use super::change::Change;
use super::records::Drive;
use crate::base::BodyIndex;
use crate::exchange::{Exemption, Write};

impl Store {
    pub fn is_ignored(&self, bodies: [BodyIndex; 2]) -> bool {
        self.exemptions.has(bodies, Exemption::Ignored)
    }

    pub fn ignore(&mut self, bodies: [BodyIndex; 2], is_ignored: bool) {
        if self.is_ignored(bodies) != is_ignored {
            self.set_exemption(bodies, Exemption::Ignored, is_ignored);
            self.send(Write::Ignore { bodies, is_ignored });
        }
    }

    /// The simulation is not told.
    pub(in crate::scene) fn set_exemption(&mut self, bodies: [BodyIndex; 2], reason: Exemption, holds: bool) {
        if self.exemptions.set(bodies, reason, holds) {
            // Either finds the overlaps between them, but each character must look for itself.
            let is_first = self.is_character(bodies[0]) || self.drive(bodies[1]) == Drive::Static;
            let wanted = [is_first, !is_first || self.is_character(bodies[1])];
            (0..2).filter(|&side| wanted[side]).for_each(|side| self.record(Change::Refiltered(bodies[side])));
        }
    }

    /// The simulation is not told.
    pub(in crate::scene) fn begin_parting(&mut self, bodies: [BodyIndex; 2]) {
        self.exemptions.begin_parting(bodies);
    }
}
