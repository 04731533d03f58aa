//! Mechanisms: the sets of awake bodies that joints hold together, and their direct solve. `docs/solver.md`,
//! "Mechanisms", has the method.
//!
//! This file finds them, and decides which are solved directly. The lanes take the rest: lattices, whose factors would
//! fill in, and crowds of limp things such as ragdolls.
//!
//! | layer | files | holds |
//! |---|---|---|
//! | the sub-steps | `linkage`, `loading`, `closing`, `breaking`, `resuming` | a `Linkage`: bodies that are solved together |
//! | the physics | `part`, `joint`, `laws`, `placement`, `contact` | the node of each body, and the rows of each constraint |
//! | the algebra | `network`, `row`, `matrix`, `plan`, `six` | velocities from nodes and rows, by a sparse factorisation |

mod breaking;
mod closing;
mod contact;
mod joint;
mod laws;
mod linkage;
mod loading;
mod matrix;
mod network;
mod part;
mod placement;
mod plan;
mod resuming;
mod row;
mod six;
#[cfg(test)]
mod tests;

pub(super) use contact::{ContactGeometry, ContactRows, Impulses};
pub(super) use linkage::Linkage;
pub(super) use loading::{Forces, Source, Topology};
pub(super) use placement::{CONE, Mount, Place};

use super::world::joints::{JointSlot, Joints};
use super::world::{Body, Link};
use crate::base::{BodyIndex, CloneInPlace, Image, IndexVec, bytes_of};
use crate::math::{NONE, Real};
use plan::{Plan, Planner};

/// A limp mechanism's masses are within this ratio.
const MAX_MASS_RATIO: f32 = 128.0;
/// With more joints than this in limp mechanisms that are awake, those are a crowd, and stay one down to the second
/// number. A tumbling ragdoll costs the direct solve about ten times what it does the lanes.
const CROWD: [usize; 2] = [128, 96];

/// What mechanisms are read from.
#[derive(Clone, Copy)]
pub(super) struct World<'a> {
    pub bodies: &'a IndexVec<BodyIndex, Body>,
    pub joints: &'a Joints,
}

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Mechanism {
    pub bodies: Vec<BodyIndex>,
    /// Each joint's id, and its ends as places in `bodies`, or `NONE` for one that it cannot move.
    pub joints: Vec<(JointSlot, [u32; 2])>,
    /// A second joint between two bodies, or to what does not move, makes a loop too.
    has_loops: bool,
    is_anchored: bool,
    pub is_lattice: bool,
    pub is_direct: bool,
    is_limp: bool,
}

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Mechanisms {
    /// The first `count` are in use.
    list: Vec<Mechanism>,
    count: usize,
    /// By body, as far as the last that has a joint: its mechanism, while it has one.
    of_body: IndexVec<BodyIndex, u32>,
    /// By body, likewise: its place in that.
    places: IndexVec<BodyIndex, u32>,
    pub is_crowded: bool,
    #[scratch]
    pairs: Vec<[u32; 2]>,
    #[scratch]
    planner: Planner,
    #[scratch]
    plan: Plan,
}

impl Mechanisms {
    pub fn all(&self) -> &[Mechanism] {
        &self.list[..self.count]
    }

    /// The mechanism of an awake dynamic body.
    #[inline]
    pub fn of(&self, body: BodyIndex) -> Option<&Mechanism> {
        self.list.get(*self.of_body.get(body)? as usize)
    }

    /// One body that stands for all of this one's mechanism.
    pub fn leader_of(&self, body: BodyIndex) -> BodyIndex {
        self.of(body).map_or(body, |mechanism| mechanism.bodies[0])
    }

    /// Finds the mechanisms that the active `links` make.
    pub fn find(&mut self, world: &World, links: &[Link]) {
        for mechanism in &self.list[..self.count] {
            mechanism.bodies.iter().for_each(|&body| self.of_body[body] = NONE);
        }
        self.of_body.resize(world.joints.heads.len(), NONE);
        self.places.resize(world.joints.heads.len(), NONE);
        self.count = 0;
        for body in links.iter().flat_map(|link| link.bodies) {
            if world.moves(body) && self.of_body[body] == NONE {
                self.list.resize_with(self.list.len().max(self.count + 1), Mechanism::default);
                self.gather(world, body);
                self.survey();
                self.count += 1;
            }
        }
        self.list.truncate(2 * self.count + 4);
    }

    /// Follows the joints from one body, to make the next mechanism.
    fn gather(&mut self, world: &World, first: BodyIndex) {
        let Mechanism { bodies, joints, .. } = &mut self.list[self.count];
        bodies.clear();
        joints.clear();
        bodies.push(first);
        (self.of_body[first], self.places[first]) = (self.count as u32, 0);
        let mut place = 0;
        while let Some(&body) = bodies.get(place) {
            for id in world.joints.of(body).filter(|&id| world.joints.holds(id, world.bodies)) {
                let ends = world.joints.list[id].bodies.map(|end| {
                    if !world.moves(end) {
                        return NONE;
                    }
                    if std::mem::replace(&mut self.of_body[end], self.count as u32) == NONE {
                        self.places[end] = bodies.len() as u32;
                        bodies.push(end);
                    }
                    self.places[end]
                });
                joints.extend((ends[0].min(ends[1]) as usize == place).then_some((id, ends)));
            }
            place += 1;
        }
    }

    /// Finds out what shape the next mechanism has.
    fn survey(&mut self) {
        let Mechanism { bodies, joints, is_anchored, has_loops, is_lattice, .. } = &mut self.list[self.count];
        self.pairs.clear();
        self.pairs.extend(joints.iter().map(|joint| joint.1));
        *is_anchored = self.pairs.iter().any(|pair| pair.contains(&NONE));
        *has_loops = joints.len() >= bodies.len() + usize::from(*is_anchored);
        *is_lattice = *has_loops && !self.planner.plan(bodies.len(), &mut self.pairs, &mut self.plan);
    }

    /// Decides which are solved directly in this step. Returns whether that changed for any.
    pub fn review(&mut self, world: &World) -> bool {
        let (list, mut has_changed) = (&mut self.list[..self.count], false);
        list.iter_mut().for_each(|mechanism| mechanism.is_limp = mechanism.hangs_loose(world));
        let limp_joints: usize = list.iter().filter(|one| one.is_limp).map(|one| one.joints.len()).sum();
        self.is_crowded = limp_joints > CROWD[usize::from(self.is_crowded)];
        for mechanism in list {
            let is_direct = !(mechanism.is_lattice || mechanism.is_limp && self.is_crowded);
            has_changed |= std::mem::replace(&mut mechanism.is_direct, is_direct) != is_direct;
        }
        has_changed
    }

    pub fn heap_bytes(&self) -> usize {
        let of_one = |one: &Mechanism| bytes_of(&one.bodies) + bytes_of(&one.joints);
        let lists = bytes_of(&self.list) + bytes_of(&self.of_body) + bytes_of(&self.places);
        lists + self.list.iter().map(of_one).sum::<usize>()
    }
}

impl World<'_> {
    fn moves(&self, body: BodyIndex) -> bool {
        self.bodies.get(body).is_some_and(|body| body.is_dynamic() && body.is_awake())
    }
}

impl Mechanism {
    /// `listed` gives the place in the topology of each of its bodies.
    pub fn list_joints(&self, topology: &mut Topology, listed: impl Fn(usize) -> u32) {
        let listed = |end: u32| if end == NONE { NONE } else { listed(end as usize) };
        topology.joints.extend(self.joints.iter().map(|&(id, ends)| (id, ends.map(listed), self.has_loops)));
    }

    /// Whether it is a loose tree of like masses, in which nothing drives or breaks.
    fn hangs_loose(&self, world: &World) -> bool {
        if self.has_loops || self.is_anchored {
            return false;
        }
        let masses = self.bodies.iter().map(|&body| world.bodies[body].inverse_mass);
        let (least, most) = masses.fold((f32::MAX, 0.0f32), |(least, most), mass| (least.fmin(mass), most.fmax(mass)));
        let mut joints = self.joints.iter().map(|&(id, _)| &world.joints.list[id]);
        most < MAX_MASS_RATIO * least && joints.all(|joint| joint.needs.springs == 0 && !joint.is_watched)
    }
}
