//! One cluster through the sub-steps: a linkage, and the traffic between it and the group's slots.
//!
//! Clusters are solved side by side. Each reads the slots and works on a copy of its own, and one thread then puts the
//! copies back.

use crate::math::{Quat, Vec4, WithW, turn_by};
use crate::simulation::mechanisms::Linkage;
use crate::simulation::solver::bodies::Moving;
use crate::simulation::solver::contact::{ContactBatch, Responses};
use crate::simulation::solver::slots::Slots;
use crate::simulation::solver::step::Step;
use glam::DVec3;

/// m/s and rad/s. What the lanes change by less since a push is left to the relax.
const UNDISTURBED: f64 = 1e-4;

fn velocity_of(moving: &Moving) -> [DVec3; 2] {
    [moving.linear_velocity, moving.angular_velocity].map(|quad| Vec4::from(quad).xyz().as_dvec3())
}

#[derive(Default)]
pub(super) struct Cluster {
    pub linkage: Linkage,
    /// Of each part.
    pub slots: Vec<u32>,
    /// The batch and the lane of each contact.
    pub lanes: Vec<(usize, usize, Responses)>,
    /// One of its bodies has a contact, or a rolling resistance, that stays in the lanes; or is in a fluid.
    pub has_spring: bool,
    /// The slot and the turn of each part that moves.
    copies: Vec<(Moving, [f32; 4])>,
}

impl Cluster {
    fn read(&mut self, slots: &Slots) {
        self.copies.clear();
        let moving = self.slots[..self.linkage.moving()].iter().map(|&slot| slot as usize);
        self.copies.extend(moving.map(|slot| (slots.moving[slot], slots.turns[slot])));
    }

    /// Whether the slots have the velocities that the last solve left.
    fn is_undisturbed(&self, slots: &Slots) -> bool {
        self.slots[..self.linkage.moving()].iter().enumerate().all(|(part, &slot)| {
            let [linear, angular] = self.linkage.velocity(part);
            let [now_linear, now_angular] = velocity_of(&slots.moving[slot as usize]);
            now_linear.abs_diff_eq(linear, UNDISTURBED) && now_angular.abs_diff_eq(angular, UNDISTURBED)
        })
    }

    fn take_velocities(&mut self, slots: &Slots) {
        for (part, &slot) in self.slots.iter().enumerate() {
            self.linkage.set_velocity(part, velocity_of(&slots.moving[slot as usize]));
        }
    }

    fn solve(&mut self, slots: &Slots, solve: fn(&mut Linkage)) {
        self.take_velocities(slots);
        solve(&mut self.linkage);
        for (part, (moving, _)) in self.copies.iter_mut().enumerate() {
            let quads = self.linkage.velocity(part).map(|velocity| velocity.as_vec3().with_w(0.0).into());
            [moving.linear_velocity, moving.angular_velocity] = quads;
        }
    }

    pub fn push(&mut self, slots: &Slots) {
        self.read(slots);
        self.solve(slots, Linkage::push);
    }

    /// For one that `has_spring`, and so has been pushed once in this sub-step.
    pub fn push_again(&mut self, slots: &Slots) {
        if self.is_undisturbed(slots) { self.take_velocities(slots) } else { self.push(slots) }
    }

    /// Follows the sub-step's move, closes what that left open, and solves for velocity.
    pub fn relax(&mut self, step: &Step, slots: &Slots, batches: &[ContactBatch]) {
        for (contact, (batch, lane, responses)) in self.linkage.contacts.iter_mut().zip(&self.lanes) {
            contact.geometry = batches[*batch].geometry(*lane, responses, step);
        }
        self.read(slots);
        self.linkage.advance();
        self.linkage.close(|part, way| {
            let ([shift, turn], (moving, whole)) = (way.map(|way| way.as_vec3()), &mut self.copies[part]);
            moving.displacement = (Vec4::from(moving.displacement) + shift.with_w(0.0)).into();
            moving.angle = (Vec4::from(moving.angle) + turn.with_w(0.0)).into();
            *whole = (turn_by(turn) * Quat::from_array(*whole)).normalize().into();
        });
        self.solve(slots, Linkage::relax);
    }

    /// Puts back what a push or a relax has changed, if there has been one.
    pub fn write(&mut self, slots: &mut Slots) {
        for (copy, &slot) in self.copies.drain(..).zip(&self.slots) {
            (slots.moving[slot as usize], slots.turns[slot as usize]) = copy;
        }
    }

    /// Adds a sub-step's impulses to the contacts' batches.
    pub fn hand_back(&self, batches: &mut [ContactBatch], is_last: bool) {
        for (contact, (batch, lane, responses)) in self.lanes.iter().enumerate() {
            let steady = is_last.then(|| self.linkage.steady_share(contact));
            batches[*batch].take_back(*lane, responses, &self.linkage.impulses(contact), steady);
        }
    }
}
