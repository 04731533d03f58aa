//! The world's records of the joints, as the solver reads and writes them.

use crate::base::{BodyIndex, IndexVec, TypedIndex};
use crate::jobs::{Owners, Share, divisible};
use crate::math::{Vec4, WithW};
use crate::simulation::mechanisms::Forces;
use crate::simulation::world::joints::{Joint, JointSlot, JointView, Pivot, Rules, SolvedJoints};

divisible! {
    pub(crate) struct JointRecords<'a> {
        pub list: &'a IndexVec<JointSlot, Joint>,
        /// The first of each body's joints.
        pub heads: &'a IndexVec<BodyIndex, JointSlot>,
        pub pivots: Share<'a, Pivot>,
        pub rules: Share<'a, Rules>,
        pub reactions: Share<'a, [Vec4; 2]>,
    }
}

impl<'a> JointRecords<'a> {
    pub fn new(owners: &'a Owners, joints: &'a mut SolvedJoints) -> Self {
        Self {
            list: joints.list,
            heads: joints.heads,
            pivots: owners.share(&mut joints.pivots),
            rules: owners.share(&mut joints.rules),
            reactions: owners.share(&mut joints.reactions),
        }
    }

    #[inline]
    pub fn reborrow(&mut self) -> JointRecords<'_> {
        let Self { list, heads, pivots, rules, reactions } = self;
        JointRecords {
            list,
            heads,
            pivots: pivots.reborrow(),
            rules: rules.reborrow(),
            reactions: reactions.reborrow(),
        }
    }

    pub fn view(&self) -> JointView<'_> {
        JointView { list: self.list, pivots: self.pivots.reader(), rules: self.rules.reader() }
    }

    /// The joint that a lane has.
    #[inline]
    pub fn of_lane(&self, id: u32) -> &Joint {
        &self.list[JointSlot::from_raw(id)]
    }

    /// Takes the forces of a joint that was solved directly.
    pub fn store(&mut self, forces: &Forces) {
        self.pivots[forces.id].force = forces.last;
        self.reactions[forces.id] = forces.reaction.map(|part| part.with_w(0.0));
        if !self.list[forces.id].is_plain {
            let rules = &mut self.rules[forces.id];
            rules.axes.iter_mut().zip(forces.axes).for_each(|(axis, forces)| axis.forces = forces);
            rules.cone_force[0] = forces.cone;
        }
    }

    /// Whether a body has a joint.
    #[inline]
    pub fn hold(&self, body: BodyIndex) -> bool {
        self.heads.get(body).is_some_and(|&id| id != JointSlot::NONE)
    }
}
