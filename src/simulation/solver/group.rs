//! A group: whole islands that are solved together, and the slots that their bodies take.

use super::input::SolverInput;
use super::schedule::{Schedule, SlotMap, Sorter};
use crate::base::{BodyIndex, CloneInPlace, Image, TypedIndex, bytes_of};
use crate::math::lanes::BATCH;
use crate::simulation::world::State;
use glam::Vec3;

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Group {
    pub bodies: Vec<BodyIndex>,
    pub driven: Vec<BodyIndex>,
    pub contacts: Schedule,
    /// Those that the lanes solve.
    pub joints: Schedule,
    /// One body of each mechanism that is solved directly.
    pub mechanisms: Vec<BodyIndex>,
    /// The chassis of each vehicle.
    pub vehicles: Vec<BodyIndex>,
    /// By a body's index in the group, if there are any of those two: its slot.
    slots: Vec<u32>,
    pub joint_count: u32,
    /// See `effort`.
    pub(super) effort: u8,
    /// Its effort is enough for every strain in it, so nothing is solved directly.
    pub(super) is_stiffened: bool,
    /// Bodies plus links.
    pub weight: u32,
    /// It is one island, and may be worth sharing among threads.
    pub is_large: bool,
    /// Its first list of outcomes.
    pub(super) first_block: usize,
    is_arranged: bool,
}

impl Group {
    pub fn reset(&mut self, is_large: bool, effort: u8, is_stiffened: bool) {
        self.bodies.clear();
        self.mechanisms.clear();
        self.vehicles.clear();
        (self.joint_count, self.effort, self.is_stiffened) = (0, effort, is_stiffened);
        self.driven.clear();
        self.contacts.links.clear();
        self.joints.links.clear();
        (self.weight, self.is_large, self.is_arranged) = (0, is_large, false);
    }

    pub(super) fn is_arranged(&self) -> bool {
        self.is_arranged
    }

    /// The slots of its bodies and of their proxies.
    pub(super) fn movable_count(&self) -> usize {
        self.bodies.len() + self.contacts.hubs.proxy_count()
    }

    /// The slot of what does not move. See `slots`.
    pub(super) fn rest_slot(&self) -> u32 {
        (self.movable_count() + self.driven.len()).next_multiple_of(BATCH) as u32
    }

    /// With the spares.
    pub(super) fn slot_count(&self) -> usize {
        self.contacts.colouring.record_count().max(self.joints.colouring.record_count())
    }

    /// The slot of the body that joined the group as its `member`. It is known only if there are direct mechanisms
    /// or vehicles.
    pub(super) fn slot_of_member(&self, member: u32) -> u32 {
        self.slots[member as usize]
    }

    /// The slot that has the velocity of a body that constraints cannot move.
    pub(super) fn slot_of_driven(&self, body: BodyIndex) -> u32 {
        self.driven.binary_search(&body).map_or(self.rest_slot(), |place| (self.movable_count() + place) as u32)
    }

    /// Orders the bodies and batches the links, unless they are as in the last step.
    pub(super) fn arrange(&mut self, states: &[State], input: &SolverInput, sorter: &mut Sorter) {
        if std::mem::replace(&mut self.is_arranged, true) {
            return;
        }
        self.driven.sort_unstable();
        self.driven.dedup();
        if self.is_large {
            self.sort_in_space(states, sorter);
        } else {
            sorter.slots.clear();
            sorter.slots.extend(0..self.bodies.len() as u32);
        }
        self.contacts.split_hubs(&|body| input.bodies[body].inverse_mass, sorter);
        let map = SlotMap {
            any_body: self.bodies[0],
            bodies: self.bodies.len() as u32,
            driven: &self.driven,
            rest: self.rest_slot(),
        };
        for schedule in [&mut self.contacts, &mut self.joints] {
            schedule.build(map, self.is_large, input.settings.seed, sorter);
        }
        self.slots.clear();
        self.slots.extend(sorter.slots.iter().filter(|_| !(self.mechanisms.is_empty() && self.vehicles.is_empty())));
    }

    /// Sorts the bodies into slices across the island's longest side. Each thread then works in its own part of
    /// space in every colour, and few bodies pass between the cores' caches.
    fn sort_in_space(&mut self, states: &[State], sorter: &mut Sorter) {
        const SLICES: usize = 64;
        let centre = |body: BodyIndex| states[body.at()].centre_high;
        let sample = self.bodies.iter().step_by(self.bodies.len().div_ceil(64)).map(|&body| centre(body));
        let (low, high) = sample.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let axis = (high - low).max_position();
        let scale = SLICES as f32 / (high[axis] - low[axis]);

        let mut starts = [0; SLICES + 1];
        sorter.slots.clear();
        sorter.slots.extend(self.bodies.iter().map(|&body| {
            let slice = (((centre(body)[axis] - low[axis]) * scale) as u32).min(SLICES as u32 - 1);
            starts[slice as usize + 1] += 1;
            slice
        }));
        (1..SLICES).for_each(|slice| starts[slice] += starts[slice - 1]);
        sorter.bodies.clone_from(&self.bodies);
        for (slot, &body) in sorter.slots.iter_mut().zip(&sorter.bodies) {
            let place = &mut starts[*slot as usize];
            self.bodies[*place as usize] = body;
            *slot = *place;
            *place += 1;
        }
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.bodies) + bytes_of(&self.slots) + self.contacts.heap_bytes() + self.joints.heap_bytes()
    }
}
