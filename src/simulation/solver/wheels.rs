//! Takes a group's vehicles through the sub-steps. They are solved before each push, so contacts have the last word.

use super::group::Group;
use super::input::SolverInput;
use super::slots::Slots;
use super::step::Step;
use crate::base::{BodyIndex, bytes_of};
use crate::math::{Mat3A, Vec3A, Vec4};
use crate::simulation::vehicles::{Bodies, Inertia, Rig, Twist};
use crate::simulation::world::Symmetric;

#[derive(Default)]
pub(super) struct Wheels {
    /// The first `count` are in use.
    rigs: Vec<Rig>,
    count: usize,
    slots: Vec<u32>,
}

impl Wheels {
    /// Once the bodies' inertia is settled.
    pub fn load(&mut self, group: &Group, input: &SolverInput, step: &Step, slots: &Slots) {
        self.count = group.vehicles.len();
        self.rigs.resize_with(self.rigs.len().max(self.count), Rig::default);
        self.slots.clear();
        for (rig, &chassis) in self.rigs.iter_mut().zip(&group.vehicles) {
            let slot_of = |body: BodyIndex| {
                let slot = group.slot_of_member(input.members[input.bodies[body].place as usize]);
                self.slots.push(slot);
                slot
            };
            rig.load(input.vehicles, chassis, step.sub_step_seconds, slots, slot_of);
        }
        self.slots.sort_unstable();
    }

    /// Those that wheels act on, in order.
    pub fn slots(&self) -> &[u32] {
        &self.slots
    }

    /// Applies the last step's forces again, as a first guess. Later sub-steps repeat each one's impulses by themselves.
    pub fn warm_start(&mut self, slots: &mut Slots) {
        self.rigs[..self.count].iter().for_each(|rig| rig.warm_start(slots));
    }

    /// Comes after the warm starts of the sub-step that has `done` others before it.
    pub fn push(&mut self, done: u32, slots: &mut Slots) {
        self.rigs[..self.count].iter_mut().for_each(|rig| rig.push(done, slots));
    }

    /// After the last sub-step.
    pub fn finish(&mut self, input: &SolverInput, step: &Step, slots: &Slots) {
        self.rigs[..self.count].iter_mut().for_each(|rig| rig.store(input.vehicles, step.sub_steps, slots));
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.rigs) + self.rigs.iter().map(Rig::heap_bytes).sum::<usize>()
    }
}

#[inline(always)]
fn vector(quad: [f32; 4]) -> Vec3A {
    Vec3A::from_vec4(Vec4::from(quad))
}

impl Bodies for Slots {
    #[inline(always)]
    fn velocity(&self, slot: u32) -> Twist {
        let moving = &self.moving[slot as usize];
        Twist { linear: vector(moving.linear_velocity), angular: vector(moving.angular_velocity) }
    }

    #[inline(always)]
    fn set_velocity(&mut self, slot: u32, Twist { linear, angular }: Twist) {
        let moving = &mut self.moving[slot as usize];
        [moving.linear_velocity, moving.angular_velocity] = [linear, angular].map(|part| part.extend(0.0).into());
    }

    #[inline(always)]
    fn movement(&self, slot: u32) -> Twist {
        let moving = &self.moving[slot as usize];
        Twist { linear: vector(moving.displacement), angular: vector(moving.angle) }
    }

    #[inline(always)]
    fn inverse_inertia(&self, slot: u32) -> Inertia {
        let massive = &self.massive[slot as usize];
        let [diagonal, off] = massive.inverse_inertia.map(|quad| vector(quad).into());
        Inertia { linear: vector(massive.inverse_mass), angular: Mat3A::from(Symmetric { diagonal, off }.matrix()) }
    }
}
