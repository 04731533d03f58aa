//! Finds the islands among the awake bodies, and packs them into groups that are solved apart.
//!
//! The work is a union-find over the active links, and is skipped while they stay the same.

use super::Simulation;
use super::body::Body;
use super::links::Link;
use super::solver::{Group, GroupLink, Role};
use crate::exchange::{Activity, Motion};
use crate::math::NONE;
use crate::reuse::{bytes_of, clone_in_place};

/// Bodies plus links in a group of small islands: enough to fill the lanes, few enough to stay in the cache.
const GROUP_WEIGHT: u32 = 1200;

#[derive(Default)]
pub(super) struct Islands {
    /// By body. A movable one holds its index among the awake.
    roles: Vec<Role>,
    pub is_stale: bool,
    /// By index among the awake.
    pub island_of: Vec<u32>,
    /// By island: it touches a kinematic body that moves.
    pub is_driven: Vec<bool>,
    /// Contacts between an awake body and a sleeping one.
    pub brushes: Vec<Link>,
    /// The bodies that the host moves and that an awake body touches.
    pub carriers: Vec<u32>,
    /// The first `group_count` are in use.
    pub groups: Vec<Group>,
    pub group_count: usize,
    /// By island: its weight, then its group.
    tallies: Vec<u32>,
    /// By index among the awake: its index in its group.
    members: Vec<u32>,
}

clone_in_place!(Islands {
    roles,
    is_stale,
    island_of,
    is_driven,
    brushes,
    carriers,
    groups,
    group_count,
    tallies,
    members
});

fn root(parents: &mut [u32], mut node: u32) -> u32 {
    while parents[node as usize] != node {
        let grandparent = parents[parents[node as usize] as usize];
        parents[node as usize] = grandparent;
        node = grandparent;
    }
    node
}

impl Islands {
    pub fn set_role(&mut self, index: u32, body: &Body) {
        if self.roles.len() <= index as usize {
            self.roles.resize(index as usize + 1, Role::FIXED);
        }
        self.roles[index as usize] = match (body.activity, body.motion) {
            (Activity::Awake, Motion::Dynamic) => Role(body.place),
            (Activity::Awake, _) => Role::DRIVEN,
            (Activity::Asleep, Motion::Dynamic) => Role::SLEEPER,
            (Activity::Asleep, _) => Role::PARKED,
            _ => Role::FIXED,
        };
        self.is_stale = true;
    }

    #[inline]
    fn roles_of(&self, link: &Link) -> [Role; 2] {
        link.bodies.map(|body| self.roles.get(body as usize).copied().unwrap_or(Role::FIXED))
    }

    fn build(&mut self, awake: &[u32], contacts: &[Link], joints: &[Link]) {
        self.join(awake.len(), contacts, joints);
        self.pack(awake);
        self.brushes.clear();
        self.carriers.clear();
        contacts.iter().for_each(|link| self.deal(link, true));
        joints.iter().for_each(|link| self.deal(link, false));
        self.carriers.sort_unstable();
        self.carriers.dedup();
    }

    /// Numbers the islands in the order of their first bodies, and weighs them.
    fn join(&mut self, count: usize, contacts: &[Link], joints: &[Link]) {
        let mut parents = std::mem::take(&mut self.island_of);
        parents.clear();
        parents.extend(0..count as u32);
        self.members.clear();
        self.members.resize(count, 1);
        for link in contacts.iter().chain(joints) {
            let [a, b] = self.roles_of(link);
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
                self.tallies.push(0);
                self.tallies.len() as u32 - 1
            } else {
                parents[parents[node] as usize]
            };
            self.tallies[parents[node] as usize] += self.members[node];
        }
        self.island_of = parents;
        self.is_driven.clear();
        self.is_driven.resize(self.tallies.len(), false);
    }

    /// Gives each island a group, and each group its bodies.
    fn pack(&mut self, awake: &[u32]) {
        self.group_count = 0;
        let mut open = NONE;
        for tally in &mut self.tallies {
            let is_large = *tally >= GROUP_WEIGHT;
            let mut group = open;
            if is_large || self.groups.get(open as usize).is_none_or(|open| open.weight >= GROUP_WEIGHT) {
                group = self.group_count as u32;
                self.group_count += 1;
                if self.groups.len() < self.group_count {
                    self.groups.push(Group::default());
                }
                self.groups[group as usize].reset(is_large);
                open = if is_large { open } else { group };
            }
            self.groups[group as usize].weight += std::mem::replace(tally, group);
        }
        // What a level's first steps needed is not kept for the few bodies that stay awake.
        self.groups.truncate(2 * self.group_count + 4);
        for (node, &body) in awake.iter().enumerate() {
            let bodies = &mut self.groups[self.tallies[self.island_of[node] as usize] as usize].bodies;
            self.members[node] = bodies.len() as u32;
            bodies.push(body);
        }
    }

    /// Hands a link to its group.
    #[inline]
    fn deal(&mut self, link: &Link, is_contact: bool) {
        let roles = self.roles_of(link);
        let (first, second) = (Role(roles[0].0.min(roles[1].0)), Role(roles[0].0.max(roles[1].0)));
        if is_contact && roles.contains(&Role::SLEEPER) && (first.is_movable() || roles.contains(&Role::DRIVEN)) {
            self.brushes.push(*link);
        }
        if !first.is_movable() {
            return;
        }
        let island = self.island_of[first.0 as usize] as usize;
        let group = &mut self.groups[self.tallies[island] as usize];
        if second == Role::DRIVEN || second == Role::PARKED {
            let kinematic = link.bodies[usize::from(roles[1] == second)];
            self.carriers.push(kinematic);
            if second == Role::DRIVEN {
                self.is_driven[island] = true;
                group.driven.push(kinematic);
            }
        }
        let ends = roles.map(|role| if role.is_movable() { Role(self.members[role.0 as usize]) } else { role });
        let links = if is_contact { &mut group.contacts.links } else { &mut group.joints.links };
        links.push(GroupLink { link: *link, ends });
    }

    pub fn heap_bytes(&self) -> usize {
        let lists = bytes_of(&self.roles) + bytes_of(&self.island_of) + bytes_of(&self.members);
        lists + bytes_of(&self.tallies) + self.groups.iter().map(Group::heap_bytes).sum::<usize>()
    }
}

impl Simulation {
    pub(super) fn update_islands(&mut self) {
        self.rebuild_islands();
        while self.wake_disturbed_sleepers() {
            self.rebuild_islands();
        }
        if self.suspend_islands_out_of_range() {
            self.rebuild_islands();
        }
    }

    fn rebuild_islands(&mut self) {
        let flags = [&mut self.islands.is_stale, &mut self.contacts.links.changed, &mut self.joint_links.changed];
        if flags.map(std::mem::take).contains(&true) {
            self.roster.retired_islands = 0;
            self.islands.build(&self.awake, self.contacts.links.active(), self.joint_links.active());
        }
    }
}
