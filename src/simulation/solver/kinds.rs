//! The list of the kinds of constraint. A new kind is added here, and the sub-steps then take it along.

use super::contact::ContactBatch;
use super::group::Group;
use super::integration::brace;
use super::joint::{JointBatch, JointRecords};
use super::passes::{Batches, Stage};
use super::slots::Slots;
use super::step::Step;
use crate::base::{CloneInPlace, Image, bytes_of};
use crate::jobs::{Owners, Share, Team, divisible};
use crate::simulation::collision::contact::Contact;
use crate::simulation::mechanisms::Mechanisms;
use crate::simulation::world::joints::SolvedJoints;

/// A group's constraints, through one step.
pub(super) struct Constraints<'a> {
    team: &'a Team,
    step: &'a Step<'a>,
    pub joints: Batches<'a, JointBatch>,
    pub contacts: Batches<'a, ContactBatch>,
}

impl<'a> Constraints<'a> {
    pub fn new(
        team: &'a Team,
        step: &'a Step<'a>,
        group: &'a Group,
        buffers: &'a mut Buffers,
        records: ConstraintRecords<'a>,
    ) -> Self {
        let joints = Batches::new(&group.joints, &mut buffers.joints, records.joints);
        let contacts = Batches::new(&group.contacts, &mut buffers.contacts, records.contacts);
        Self { team, step, joints, contacts }
    }

    /// The kind that comes last has the last word, so no joint pulls a body into a wall. Returns whether any kind had
    /// something to do.
    pub fn run(&mut self, stage: Stage, slots: &mut Slots) -> bool {
        self.joints.run(stage, self.team, self.step, slots) | self.contacts.run(stage, self.team, self.step, slots)
    }

    /// Settles the bodies' inertia, so it comes before anything that reads that.
    pub fn stiffen(&mut self, slots: &mut Slots) {
        if self.run(Stage::Stiffen, slots) {
            brace(self.team, slots, self.step.sub_step_seconds);
        }
    }
}

/// The memory of the batches.
#[derive(Default)]
pub(super) struct Buffers {
    joints: Vec<JointBatch>,
    contacts: Vec<ContactBatch>,
}

impl Buffers {
    pub fn heap_bytes(&self) -> usize {
        self.joints.iter().map(JointBatch::bytes).sum::<usize>() + bytes_of(&self.contacts)
    }
}

divisible! {
    /// The world's records of the constraints of some groups.
    pub(super) struct ConstraintRecords<'a> {
        pub joints: JointRecords<'a>,
        pub contacts: Share<'a, Contact>,
    }
}

/// Which batch of which group may write each record.
#[derive(CloneInPlace, Default, Image)]
pub(super) struct ConstraintOwners {
    joints: Owners,
    contacts: Owners,
}

impl ConstraintOwners {
    pub fn assign(&mut self, groups: &[Group], mechanisms: &Mechanisms) {
        fn used(ids: &[u32]) -> impl Iterator<Item = u32> {
            ids.iter().copied().filter(|&id| id != 0)
        }
        self.joints.clear();
        self.contacts.clear();
        for group in groups {
            // The joints of direct mechanisms are in no batch, and follow those that are.
            let direct = group.mechanisms.iter().filter_map(|&body| mechanisms.of(body)).flat_map(|one| &one.joints);
            let in_lanes = group.joints.lanes.iter().map(|lanes| &lanes.ids[..]);
            self.joints.add_group(
                in_lanes.chain(direct.map(|joint| bytemuck::cast_slice(std::slice::from_ref(&joint.0)))).map(used),
            );
            self.contacts.add_group(group.contacts.lanes.iter().map(|lanes| used(&lanes.ids)));
        }
    }

    pub fn share<'a>(&'a self, contacts: &'a mut [Contact], joints: &'a mut SolvedJoints) -> ConstraintRecords<'a> {
        ConstraintRecords { joints: JointRecords::new(&self.joints, joints), contacts: self.contacts.share(contacts) }
    }

    pub fn heap_bytes(&self) -> usize {
        self.joints.heap_bytes() + self.contacts.heap_bytes()
    }
}
