//! Finds the islands among the awake bodies, by a union-find over the active links, and packs them into *groups*: the
//! units of work of the solver.

use super::roles::Roles;
use crate::base::{BodyIndex, CloneInPlace, Image, IndexVec, TypedIndex, bytes_of};
use crate::math::{NONE, Real};
use crate::simulation::mechanisms::Mechanisms;
use crate::simulation::solver::{Effort, Group, GroupLink, MAX_EFFORT, Role, grant};
use crate::simulation::union_find::root;
use crate::simulation::world::{Body, Link, World};

/// Bodies plus links in a group of small islands: enough to fill the lanes, few enough to stay in the cache.
const GROUP_WEIGHT: u32 = 1200;
/// What a body weighs if its mechanism is solved directly.
const DIRECT_WEIGHT: u32 = 8;
/// What a vehicle's wheels add to its chassis.
const VEHICLE_WEIGHT: u32 = 24;

/// The most bodies in an island that takes more sub-steps for any strain. That costs a small one far less than the direct
/// solve would. A larger one would pay for a few strained bodies in all the others.
const MAX_STIFFENED: u32 = 32;
/// Its most links for each body. With more they were made in one place, and stiffer springs would burst them.
const MAX_LINKS_OF_STIFFENED: u32 = 3;
/// Its greatest `Tally::height`, which is that of two dice or a dozen plates. A taller column would sway on springs.
const MAX_HEIGHT_OF_STIFFENED: f32 = 1.5;
/// Its greatest ratio of masses. A heavier load would rock on them.
const MAX_RATIO_OF_STIFFENED: f32 = 16.0;

/// What islands are made of.
#[derive(Clone, Copy)]
pub(super) struct Graph<'a> {
    pub world: &'a World,
    pub roles: &'a Roles,
    pub contacts: &'a [Link],
    pub joints: &'a [Link],
    pub mechanisms: &'a Mechanisms,
    pub efforts: &'a IndexVec<BodyIndex, Effort>,
}

#[derive(Clone, Copy, Default, Image)]
struct Tally {
    weight: u32,
    /// How many of its bodies ask for each effort from 1.
    askers: [u32; MAX_EFFORT],
    /// The most that any of its bodies needs, or more than any effort if it has a joint.
    needed: u8,
    bodies: u32,
    /// If these matter: the sum of their inner radii, each over its outer one; the greatest mass, and one over the least.
    height: f32,
    most_mass: f32,
    most_inverse_mass: f32,
    group: u32,
}

impl Tally {
    /// The effort with which springs are stiff enough for all its contacts, if it is a low pile that needs one.
    fn stiffening(&self) -> Option<u8> {
        let is_small = (2..=MAX_STIFFENED).contains(&self.bodies);
        let is_loose = self.weight <= (1 + MAX_LINKS_OF_STIFFENED) * self.bodies;
        let is_low =
            self.height <= MAX_HEIGHT_OF_STIFFENED && self.most_mass * self.most_inverse_mass <= MAX_RATIO_OF_STIFFENED;
        ((1..=MAX_EFFORT as u8).contains(&self.needed) && is_small && is_loose && is_low).then_some(self.needed)
    }
}

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Partition {
    /// By index among the awake.
    pub island_of: Vec<u32>,
    /// By island: it touches a kinematic body that moves.
    pub is_driven: Vec<bool>,
    /// Contacts between an awake body and a sleeping one.
    pub contacts_with_sleepers: Vec<Link>,
    /// The contacts, the joints and the wheels between an awake dynamic body and a kinematic one.
    pub with_kinematic: [Vec<Link>; 3],
    /// The first `group_count` are in use.
    pub groups: Vec<Group>,
    pub group_count: usize,
    /// By island.
    tallies: Vec<Tally>,
    /// By index among the awake: its index in its group.
    pub members: Vec<u32>,
}

impl Partition {
    pub fn build(&mut self, graph: Graph) {
        self.join(graph);
        self.measure_piles(graph.world);
        self.pack(graph.world.awake.dynamic());
        self.contacts_with_sleepers.clear();
        self.with_kinematic.iter_mut().for_each(Vec::clear);
        for link in graph.contacts {
            let roles = graph.roles.of(link);
            self.note_sleeper(link, roles);
            self.deal(link, roles, 0).into_iter().for_each(|(group, link)| group.contacts.links.push(link));
        }
        for link in graph.joints {
            let Some((group, dealt)) = self.deal(link, graph.roles.of(link), 1) else { continue };
            let body = link.bodies[usize::from(!dealt.ends[0].is_movable())];
            group.joint_count += 1;
            match graph.mechanisms.of(body).filter(|mechanism| mechanism.is_direct) {
                Some(mechanism) => group.mechanisms.extend((mechanism.joints[0].0.raw() == link.id).then_some(body)),
                None => group.joints.links.push(dealt),
            }
        }
        for link in &graph.world.treads.links {
            if let Some((group, _)) = self.deal(link, graph.roles.of(link), 2) {
                group.vehicles.extend((link.bodies[1] == BodyIndex::NONE).then_some(link.bodies[0]));
            }
        }
    }

    /// Numbers the islands in the order of their first bodies, and weighs them.
    fn join(&mut self, graph @ Graph { world, contacts, joints, mechanisms, efforts, .. }: Graph) {
        let awake = world.awake.dynamic();
        let (mut parents, count) = (std::mem::take(&mut self.island_of), awake.len());
        parents.clear();
        parents.extend(0..count as u32);
        self.members.clear();
        self.members.resize(count, 1);
        for link in world.treads.links.iter().filter(|link| link.bodies[1] == BodyIndex::NONE) {
            self.members[world.bodies[link.bodies[0]].place as usize] += VEHICLE_WEIGHT;
        }
        for link in contacts.iter().chain(joints).chain(&world.treads.links) {
            let [a, b] = graph.roles.of(link);
            let (first, second) = (Role(a.0.min(b.0)), Role(a.0.max(b.0)));
            if first.is_movable() {
                self.members[first.0 as usize] += 1;
            }
            if second.is_movable() {
                let (a, b) = (root(&mut parents, first.0), root(&mut parents, second.0));
                parents[a.max(b) as usize] = a.min(b);
            }
        }
        // A parent comes before its child, so it already holds its island's number.
        self.tallies.clear();
        for node in 0..count {
            parents[node] = if parents[node] as usize == node {
                self.tallies.push(Tally::default());
                self.tallies.len() as u32 - 1
            } else {
                parents[parents[node] as usize]
            };
            let (tally, body) = (&mut self.tallies[parents[node] as usize], awake[node]);
            let mechanism = mechanisms.of(body);
            let is_direct = mechanism.is_some_and(|mechanism| mechanism.is_direct);
            tally.needed = tally.needed.max(if mechanism.is_some() { u8::MAX } else { efforts[body].needed() });
            tally.bodies += 1;
            tally.weight += self.members[node] + u32::from(is_direct) * DIRECT_WEIGHT;
            if let Some(effort) = efforts[body].asked.checked_sub(1) {
                tally.askers[effort as usize] += 1;
            }
        }
        self.island_of = parents;
        self.is_driven.clear();
        self.is_driven.resize(self.tallies.len(), false);
    }

    fn measure_piles(&mut self, world: &World) {
        if self.tallies.iter().any(|tally| tally.stiffening().is_some()) {
            for (&body, &island) in world.awake.dynamic().iter().zip(&self.island_of) {
                let tally = &mut self.tallies[island as usize];
                if tally.stiffening().is_some() {
                    let Body { thickness, inverse_mass, .. } = world.bodies[body];
                    tally.height += thickness / world.states[body].radius;
                    tally.most_mass = tally.most_mass.fmax(inverse_mass.recip());
                    tally.most_inverse_mass = tally.most_inverse_mass.fmax(inverse_mass);
                }
            }
        }
    }

    /// Gives each island a group, and each group its bodies.
    fn pack(&mut self, awake: &[BodyIndex]) {
        self.group_count = 0;
        let mut open_groups = [[NONE; MAX_EFFORT + 1]; 2];
        for tally in &mut self.tallies {
            let (stiffening, is_large) = (tally.stiffening(), tally.weight >= GROUP_WEIGHT);
            let effort = stiffening.unwrap_or_else(|| grant(&tally.askers, tally.weight));
            let open = &mut open_groups[usize::from(stiffening.is_some())][usize::from(effort)];
            let mut group = *open;
            if is_large || self.groups.get(*open as usize).is_none_or(|open| open.weight >= GROUP_WEIGHT) {
                group = self.group_count as u32;
                self.group_count += 1;
                if self.groups.len() < self.group_count {
                    self.groups.push(Group::default());
                }
                self.groups[group as usize].reset(is_large, effort, stiffening.is_some());
                *open = if is_large { *open } else { group };
            }
            self.groups[group as usize].weight += tally.weight;
            tally.group = group;
        }
        // What a level's first steps needed is not kept for the few bodies that stay awake.
        self.groups.truncate(2 * self.group_count + 4);
        for (node, &body) in awake.iter().enumerate() {
            let bodies = &mut self.groups[self.tallies[self.island_of[node] as usize].group as usize].bodies;
            self.members[node] = bodies.len() as u32;
            bodies.push(body);
        }
    }

    #[inline]
    fn note_sleeper(&mut self, contact: &Link, roles: [Role; 2]) {
        if roles.contains(&Role::SLEEPER) && roles.iter().any(|&role| role.is_movable() || role == Role::DRIVEN) {
            self.contacts_with_sleepers.push(*contact);
        }
    }

    /// A link's group, and the link as that knows it. None if it moves nothing. `kind` is as in `with_kinematic`.
    #[inline]
    fn deal(&mut self, link: &Link, roles: [Role; 2], kind: usize) -> Option<(&mut Group, GroupLink)> {
        let (first, second) = (Role(roles[0].0.min(roles[1].0)), Role(roles[0].0.max(roles[1].0)));
        if !first.is_movable() {
            return None;
        }
        let island = self.island_of[first.0 as usize] as usize;
        let group = &mut self.groups[self.tallies[island].group as usize];
        if second == Role::DRIVEN || second == Role::PARKED {
            let kinematic = link.bodies[usize::from(roles[1] == second)];
            self.with_kinematic[kind].push(*link);
            if second == Role::DRIVEN {
                self.is_driven[island] = true;
                group.driven.push(kinematic);
            }
        }
        let ends = roles.map(|role| if role.is_movable() { Role(self.members[role.0 as usize]) } else { role });
        Some((group, GroupLink { link: *link, ends }))
    }

    pub fn heap_bytes(&self) -> usize {
        let lists = bytes_of(&self.island_of) + bytes_of(&self.members);
        lists + bytes_of(&self.tallies) + self.groups.iter().map(Group::heap_bytes).sum::<usize>()
    }
}
