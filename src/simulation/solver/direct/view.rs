//! What the direct solve reads of a group.

use crate::base::BodyIndex;
use crate::jobs::Reader;
use crate::math::NONE;
use crate::math::lanes::BATCH;
use crate::simulation::mechanisms::Mechanism;
use crate::simulation::solver::effort::Effort;
use crate::simulation::solver::group::Group;
use crate::simulation::solver::input::SolverInput;
use crate::simulation::solver::step::Step;

pub(crate) struct GroupView<'a> {
    pub input: &'a SolverInput<'a>,
    pub step: &'a Step<'a>,
    pub group: &'a Group,
    pub efforts: Reader<'a, Effort>,
}

impl GroupView<'_> {
    /// The slot of a body of a direct mechanism.
    pub(super) fn slot_of(&self, body: BodyIndex) -> u32 {
        self.group.slot_of_member(self.input.members[self.input.bodies[body].place as usize])
    }

    /// The mechanism whose first body this is.
    pub(super) fn mechanism_led_by(&self, body: BodyIndex) -> Option<&Mechanism> {
        self.input.mechanisms.of(body).filter(|mechanism| mechanism.bodies[0] == body)
    }

    /// The slots of a contact's bodies, or `NONE` for one that it cannot move. A contact is numbered by its batch
    /// times `BATCH`, plus its lane.
    pub(super) fn ends_of(&self, contact: u32) -> [u32; 2] {
        [0, 1].map(|side| {
            let slot = self.group.contacts.colouring.end(contact as usize / BATCH, side, contact as usize % BATCH);
            let slot = self.group.contacts.hubs.resolve(slot);
            if (slot as usize) < self.group.bodies.len() { slot } else { NONE }
        })
    }
}
