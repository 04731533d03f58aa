//! The store of joints, and each body's list of them.

use super::records::{Needs, Pivot, Rules};
use crate::base::{
    BodyIndex, CloneInPlace, Flaw, Image, IndexVec, JointIndex, Named, TrackedHashMap, TypedIndex, audit_list,
    bytes_of, ensure, typed_index,
};
use crate::exchange::JointSettings;
use crate::jobs::Reader;
use crate::math::{Quat, Vec4};
use crate::simulation::world::{Body, Fitter, Links, State};
use glam::Vec3;

typed_index! {
    /// A joint's place in the tables: the scene's index plus one, since unused lanes take slot 0.
    pub(crate) struct JointSlot;
}

impl JointSlot {
    pub fn of(joint: JointIndex) -> Self {
        Self(joint.raw() + 1)
    }

    pub fn joint(self) -> JointIndex {
        JointIndex::from_raw(self.0 - 1)
    }
}

#[derive(Clone, Copy, Debug, Default, Image)]
pub(crate) struct Joint {
    /// `NONE` is the world.
    pub bodies: [BodyIndex; 2],
    /// Of each frame, in its body's.
    pub origins: [Vec3; 2],
    pub rotations: [Quat; 2],
    pub settings: JointSettings,
    pub needs: Needs,
    /// It needs no `Rules`.
    pub is_plain: bool,
    /// Neither broken nor switched off.
    pub is_enabled: bool,
    /// It can break or has a running motor, and so is looked at after each step.
    pub is_watched: bool,
    pub has_running_motor: bool,
    /// For each body, the previous and the next of its joints.
    pub siblings: [[JointSlot; 2]; 2],
}

impl Joint {
    pub fn side_of(&self, body: BodyIndex) -> usize {
        usize::from(self.bodies[1] == body)
    }
}

/// The solver's kernels work on the public tables in place.
#[derive(CloneInPlace, Default, Image)]
#[audited]
pub(crate) struct Joints {
    pub list: IndexVec<JointSlot, Joint>,
    pub pivots: IndexVec<JointSlot, Pivot>,
    /// Reaches only as far as the last joint that has needed them.
    pub rules: IndexVec<JointSlot, Rules>,
    /// Force and torque in the last step that solved the joint.
    pub reactions: IndexVec<JointSlot, [Vec4; 2]>,
    pub links: Links<JointSlot>,
    /// How many joints are `is_watched`.
    watched: usize,
    /// The first of each body's joints.
    pub heads: IndexVec<BodyIndex, JointSlot>,
    /// By pair of bodies: how many joints keep them from colliding.
    exemptions: TrackedHashMap<[BodyIndex; 2], u32>,
}

/// What defines the joints, for reading while the solver writes the forces of others.
#[derive(Clone, Copy)]
pub(crate) struct JointView<'a> {
    pub list: &'a IndexVec<JointSlot, Joint>,
    pub pivots: Reader<'a, Pivot>,
    pub rules: Reader<'a, Rules>,
}

/// The tables as the solver takes them. It writes the records of the active joints alone.
pub(crate) struct SolvedJoints<'a> {
    pub list: &'a IndexVec<JointSlot, Joint>,
    pub heads: &'a IndexVec<BodyIndex, JointSlot>,
    pub pivots: Named<'a, Pivot>,
    pub rules: Named<'a, Rules>,
    pub reactions: Named<'a, [Vec4; 2]>,
}

fn key([a, b]: [BodyIndex; 2]) -> [BodyIndex; 2] {
    [a.min(b), a.max(b)]
}

impl Joints {
    pub(super) fn insert(&mut self, id: JointSlot, bodies: [BodyIndex; 2]) {
        let count = self.list.len().max(id.at() + 1);
        self.list.resize(count, Joint::default());
        self.pivots.resize(count, Pivot::default());
        self.reactions.resize(count, [Vec4::ZERO; 2]);
        self.pivots[id] = Pivot::default();
        self.rules_mut(JointSlot(0));
        if let Some(rules) = self.rules.get_mut(id) {
            *rules = Rules::default();
        }
        let mut joint = Joint {
            bodies,
            needs: Needs::BALL,
            is_plain: true,
            siblings: [[JointSlot::NONE; 2]; 2],
            ..Joint::default()
        };
        for (side, body) in bodies.into_iter().enumerate().filter(|&(_, body)| body != BodyIndex::NONE) {
            joint.siblings[side][1] = std::mem::replace(self.heads.grow_to(body, || JointSlot::NONE), id);
            if let Some(next) = self.list.get_mut(joint.siblings[side][1]) {
                next.siblings[next.side_of(body)][0] = id;
            }
        }
        self.list[id] = joint;
    }

    pub(super) fn remove(&mut self, id: JointSlot) {
        let joint = std::mem::take(&mut self.list[id]);
        self.watched -= usize::from(joint.is_watched);
        for (body, [previous, next]) in
            joint.bodies.into_iter().zip(joint.siblings).filter(|&(body, _)| body != BodyIndex::NONE)
        {
            match self.list.get_mut(previous) {
                Some(previous) => previous.siblings[previous.side_of(body)][1] = next,
                None => self.heads[body] = next,
            }
            if let Some(next) = self.list.get_mut(next) {
                next.siblings[next.side_of(body)][0] = previous;
            }
        }
    }

    pub fn view(&self) -> JointView<'_> {
        JointView { list: &self.list, pivots: Reader::new(&self.pivots), rules: Reader::new(&self.rules) }
    }

    pub fn for_solver(&mut self) -> SolvedJoints<'_> {
        let Self { list, heads, pivots, rules, reactions, links, .. } = self;
        let names = links.names();
        let (pivots, rules) = (pivots.write_only(&names), rules.write_only(&names));
        SolvedJoints { list, heads, pivots, rules, reactions: reactions.write_only(&names) }
    }

    pub(super) fn rules_mut(&mut self, id: JointSlot) -> &mut Rules {
        self.rules.grow_to(id, Rules::default)
    }

    pub fn first_of(&self, body: BodyIndex) -> Option<JointSlot> {
        self.heads.get(body)?.some()
    }

    fn next_of(&self, body: BodyIndex, id: JointSlot) -> Option<JointSlot> {
        let joint = &self.list[id];
        joint.siblings[joint.side_of(body)][1].some()
    }

    pub fn of(&self, body: BodyIndex) -> impl Iterator<Item = JointSlot> {
        std::iter::successors(self.first_of(body), move |&id| self.next_of(body, id))
    }

    /// Whether a joint and both its bodies are enabled.
    pub fn holds(&self, id: JointSlot, bodies: &[Body]) -> bool {
        let joint = &self.list[id];
        joint.is_enabled
            && joint.bodies.iter().all(|&end| bodies.get(end.at()).is_none_or(|body| body.settings.is_enabled))
    }

    /// Whether a joint keeps two bodies from colliding.
    #[inline]
    pub fn exempts(&self, bodies: [BodyIndex; 2]) -> bool {
        bodies.iter().all(|&body| self.first_of(body).is_some()) && self.exemptions.contains_key(&key(bodies))
    }

    /// Counts a joint in, or out, as one that keeps its bodies from colliding. Returns false for a joint to the world.
    pub(super) fn count_exemption(&mut self, id: JointSlot, is_added: bool) -> bool {
        let bodies = self.list[id].bodies;
        if bodies.contains(&BodyIndex::NONE) {
            return false;
        }
        let count = self.exemptions.get_or_default(key(bodies));
        *count = if is_added { *count + 1 } else { *count - 1 };
        if *count == 0 {
            self.exemptions.remove(&key(bodies));
        }
        true
    }

    pub(super) fn set_watched(&mut self, id: JointSlot, is_watched: bool) {
        self.watched += usize::from(is_watched);
        self.watched -= usize::from(std::mem::replace(&mut self.list[id].is_watched, is_watched));
    }

    /// Whether any joint can break or has a running motor.
    pub fn has_watched(&self) -> bool {
        self.watched > 0
    }

    /// How far apart the anchors are of a joint between two bodies that pins them together; zero for any other.
    pub fn pin_gap(&self, id: JointSlot, states: &IndexVec<BodyIndex, State>) -> f32 {
        let (joint, pivot) = (&self.list[id], &self.pivots[id]);
        let is_pinned = joint.is_plain || self.rules[id].is_pinned > 0.0;
        let [Some(a), Some(b)] = joint.bodies.map(|body| states.get(body).filter(|_| is_pinned)) else { return 0.0 };
        (a.span_to(b) + b.rotation * pivot.anchors[1].at - a.rotation * pivot.anchors[0].at).length()
    }

    /// Up to the last that is. Slot 0 always is.
    pub fn slots_in_use(&self) -> usize {
        self.list.iter().rposition(|joint| joint.bodies != [BodyIndex::NONE; 2]).map_or(1, |last| last + 1)
    }

    pub fn fit_tables(&mut self, fitter: Fitter) {
        fitter.joints(&mut self.list);
        fitter.joints(&mut self.pivots);
        fitter.joints(&mut self.rules);
        fitter.joints(&mut self.reactions);
        fitter.bodies(&mut self.heads);
        self.links.fit_tables(fitter);
    }

    pub fn trim(&mut self) {
        self.links.trim();
        self.exemptions.shrink_to_fit();
    }

    pub fn heap_bytes(&self) -> usize {
        let records = bytes_of(&self.pivots) + bytes_of(&self.rules) + bytes_of(&self.reactions);
        let lists = bytes_of(&self.list) + bytes_of(&self.heads) + self.links.heap_bytes();
        lists + records + self.exemptions.capacity() * size_of::<[u32; 3]>()
    }
}

/// Goes through a body's joints. Unlike an iterator it borrows nothing, so they can be changed on the way.
pub(crate) struct JointWalk {
    body: BodyIndex,
    next: Option<JointSlot>,
}

impl Joints {
    /// The other end of each of a body's enabled joints. `NONE` is the world.
    pub fn partners(&self, body: BodyIndex) -> impl Iterator<Item = BodyIndex> {
        let enabled = self.of(body).map(|id| &self.list[id]).filter(|joint| joint.is_enabled);
        enabled.map(move |joint| joint.bodies[1 - joint.side_of(body)])
    }
}

impl JointWalk {
    pub fn of(body: BodyIndex, joints: &Joints) -> Self {
        Self { body, next: joints.first_of(body) }
    }

    pub fn next(&mut self, joints: &Joints) -> Option<JointSlot> {
        let id = self.next?;
        self.next = joints.next_of(self.body, id);
        Some(id)
    }

    /// The next dynamic body that an enabled joint holds to this one.
    pub fn next_partner(&mut self, joints: &Joints, bodies: &IndexVec<BodyIndex, Body>) -> Option<BodyIndex> {
        loop {
            let joint = &joints.list[self.next(joints)?];
            let other = joint.bodies[1 - joint.side_of(self.body)];
            if joint.is_enabled && bodies.get(other).is_some_and(Body::is_dynamic) {
                return Some(other);
            }
        }
    }
}

impl Joints {
    fn audit(&self) -> Result<(), Flaw> {
        let count = self.list.len();
        ensure(self.pivots.len() == count && self.reactions.len() == count, "the tables of joints differ in length")?;
        let mut listed = 0;
        for body in self.heads.indices() {
            listed += audit_list(self.first_of(body), |id| {
                let joint = self.list.get(id).filter(|joint| joint.bodies.contains(&body))?;
                Some(joint.siblings[joint.side_of(body)].map(TypedIndex::some))
            })?;
        }
        let ends = self.list.iter().flat_map(|joint| joint.bodies).filter_map(TypedIndex::some);
        ensure(listed == ends.count(), "a joint is not listed")
    }
}
