//! Solves exactly what springs would hold too loosely: mechanisms, and stacks that bear too much.
//!
//! `choice` picks those, and what they tie together is a `cluster`. Each cluster is a `Linkage`, which is solved after
//! every pass over the lanes. Its contacts keep their lanes, which go on following them but give no impulse.

mod choice;
mod cluster;
mod pile;
mod view;

pub(super) use view::GroupView;

use super::effort::of_swing;
use super::kinds::Constraints;
use super::rotation::Principal;
use super::slots::Slots;
use super::step::Step;
use crate::base::{BodyIndex, TypedIndex};
use crate::jobs::Team;
use crate::math::lanes::BATCH;
use crate::math::{NONE, Quat, Rotor};
use crate::simulation::mechanisms::{Source, Topology};
use choice::Choice;
use cluster::Cluster;

#[derive(Default)]
pub(super) struct Direct {
    choice: Choice,
    /// The first `count` are in use.
    clusters: Vec<Cluster>,
    count: usize,
    topology: Topology,
    /// By a body's place in the group: its place in the topology.
    listed: Vec<u32>,
    alone: Vec<(u32, u32)>,
}

impl Direct {
    /// Notes the bodies that call for a direct solve, and returns whether there are any.
    pub fn begin(&mut self, view: &GroupView) -> bool {
        self.count = 0;
        self.choice.begin(view)
    }

    /// Comes once the contacts are in their batches, and before they give any impulse. `wheeled` are the slots
    /// that wheels act on, in order.
    pub fn load(&mut self, view: &GroupView, constraints: &mut Constraints, slots: &mut Slots, wheeled: &[u32]) {
        let group = view.group;
        self.choice.find(view, constraints.contacts.batches);
        wheeled.iter().for_each(|&slot| self.choice.has_spring[slot as usize] = true);
        self.listed.resize(self.listed.len().max(group.bodies.len()), NONE);
        let (all, contacts) = (std::mem::take(&mut self.choice.bodies), std::mem::take(&mut self.choice.contacts));
        let mut rest = &contacts[..];
        for members in all.chunk_by(|a, b| a.0 == b.0) {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|contact| contact.0 == members[0].0));
            let is_jointed = |member: &(u32, u32)| view.input.mechanisms.of(group.bodies[member.1 as usize]).is_some();
            // A lone body has no load but its own weight, unless a wheel is on it.
            if members.len() == 1 && !is_jointed(&members[0]) && wheeled.binary_search(&members[0].1).is_err()
                || self.add_cluster(view, members, own, constraints, slots)
            {
                continue;
            }
            // It is a lattice, so its contacts stay springs, and its mechanisms are solved apart.
            for &(_, place) in members {
                self.choice.refused.push(place);
                self.choice.has_spring[place as usize] = true;
            }
            for &(_, place) in members {
                let body = group.bodies[place as usize];
                if let Some(mechanism) = view.mechanism_led_by(body) {
                    let mut alone = std::mem::take(&mut self.alone);
                    alone.clear();
                    alone.extend(mechanism.bodies.iter().map(|&body| (0, view.slot_of(body))));
                    self.add_cluster(view, &alone, &[], constraints, slots);
                    self.alone = alone;
                }
            }
        }
        (self.choice.bodies, self.choice.contacts) = (all, contacts);
        for &place in &self.choice.refused {
            slots.strains[place as usize].is_refused = 1;
        }
    }

    /// Makes a linkage of whole mechanisms and other bodies. Returns false if they are a lattice.
    fn add_cluster(
        &mut self,
        view: &GroupView,
        members: &[(u32, u32)],
        contacts: &[(u32, u32)],
        constraints: &mut Constraints,
        Slots { principals, .. }: &mut Slots,
    ) -> bool {
        let GroupView { step, group, .. } = *view;
        self.find_topology(view, members, contacts);
        self.clusters.resize_with(self.clusters.len().max(self.count + 1), Cluster::default);
        let Cluster { linkage, slots, lanes, has_spring, .. } = &mut self.clusters[self.count];
        let source = &Source {
            level: step.level,
            bodies: view.input.bodies,
            state_of: &|body| step.states[body],
            joints: constraints.joints.records.view(),
            seconds: [step.seconds, step.sub_step_seconds],
            max_push_speed: step.settings.max_push_speed,
        };
        if !linkage.load(source, &mut self.topology) {
            return false;
        }
        slots.clear();
        slots.resize(members.len(), 0);
        *has_spring = false;
        for (listed, &(_, slot)) in (0..).zip(members) {
            let index = linkage.part_of(listed);
            let (part, is_sprung) = (&mut linkage.parts[index], self.choice.has_spring[slot as usize]);
            part.is_tumbling &= !is_sprung && view.input.mechanisms.of(part.body).is_some();
            if part.is_tumbling {
                principals[slot as usize] = Principal::new(&Rotor::UNIT, Quat::IDENTITY, true);
            }
            (slots[index], *has_spring) = (slot, *has_spring || is_sprung);
        }
        slots.extend(linkage.parts[members.len()..].iter().map(|part| group.slot_of_driven(part.body)));
        lanes.clear();
        for &(_, contact) in contacts {
            let (batch, lane, ends) = (contact as usize / BATCH, contact as usize % BATCH, view.ends_of(contact));
            let parts = [0, 1].map(|side| match (ends[side], group.contacts.colouring.end(batch, side, lane)) {
                (NONE, slot) if slots.len() > members.len() && slots.last() == Some(&slot) => slots.len() - 1,
                (NONE, slot) => {
                    slots.push(slot);
                    linkage.add_fixed(source, BodyIndex::from_raw(group.contacts.lanes[batch].bodies[side][lane]))
                }
                (end, _) => linkage.part_of(self.listed[end as usize]),
            });
            let (contact, impulses, responses) = constraints.contacts.batches[batch].hand_over(lane, parts, step);
            *has_spring |= constraints.contacts.batches[batch].resists_rolling(lane);
            linkage.add_contact(contact, &impulses);
            lanes.push((batch, lane, responses));
        }
        self.count += 1;
        true
    }

    fn find_topology(&mut self, view: &GroupView, members: &[(u32, u32)], contacts: &[(u32, u32)]) {
        let Self { topology, listed, .. } = self;
        topology.clear();
        for &(_, place) in members {
            listed[place as usize] = topology.bodies.len() as u32;
            topology.bodies.push(view.group.bodies[place as usize]);
        }
        let listed = |place: u32| listed.get(place as usize).copied().unwrap_or(NONE);
        for index in 0..members.len() {
            let body = topology.bodies[index];
            if let Some(mechanism) = view.mechanism_led_by(body) {
                mechanism.list_joints(topology, |end| listed(view.slot_of(mechanism.bodies[end])));
            }
        }
        topology.pairs.extend(contacts.iter().map(|&(_, contact)| view.ends_of(contact).map(listed)));
    }

    /// A fluid is solved between a cluster's warm start and its push, as a contact in the lanes is.
    pub fn note_floating(&mut self, floats: impl Fn(u32) -> bool) {
        for cluster in &mut self.clusters[..self.count] {
            cluster.has_spring |= cluster.slots[..cluster.linkage.moving()].iter().any(|&slot| floats(slot));
        }
    }

    fn each(&mut self, team: &Team, slots: &mut Slots, work: impl Fn(&mut Cluster, &Slots) + Sync) {
        let clusters = &mut self.clusters[..self.count];
        team.for_chunks(clusters, 1, |_, _, cluster| work(&mut cluster[0], slots));
        clusters.iter_mut().for_each(|cluster| cluster.write(slots));
    }

    /// Gives the lanes the velocities that the linkages will leave. A blow that the last sub-step stopped has just been
    /// applied again, and must not be passed on.
    pub fn warm_start(&mut self, team: &Team, slots: &mut Slots) {
        self.each(team, slots, |cluster, slots| {
            if cluster.has_spring {
                cluster.push(slots);
            }
        });
    }

    /// Comes after all else that changes velocities before the bodies move.
    pub fn push(&mut self, team: &Team, slots: &mut Slots) {
        self.each(
            team,
            slots,
            |cluster, slots| if cluster.has_spring { cluster.push_again(slots) } else { cluster.push(slots) },
        );
    }

    /// If this is the step's last pass, it also hands the contacts back and writes the joints' forces.
    pub fn relax(&mut self, team: &Team, step: &Step, constraints: &mut Constraints, slots: &mut Slots, is_last: bool) {
        let (batches, joints) = (&mut *constraints.contacts.batches, &mut constraints.joints.records);
        self.each(team, slots, |cluster, slots| cluster.relax(step, slots, batches));
        for cluster in &self.clusters[..self.count] {
            cluster.hand_back(batches, is_last);
            if is_last {
                cluster.linkage.forces(step.seconds).for_each(|forces| joints.store(&forces));
                slots.strains[cluster.slots[0] as usize].of_swing =
                    of_swing(cluster.linkage.fastest_swing(), cluster.linkage.has_loops, step.settings, step.seconds);
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.clusters.iter().map(|cluster| size_of::<Cluster>() + cluster.linkage.heap_bytes()).sum()
    }
}
