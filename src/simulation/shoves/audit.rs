//! Holds a character's gain from a hard blow against what the train has really lost.
//!
//! A train that gives way by pitching, or at its joints, delivers less than was foreseen. The character then keeps only
//! that, and the next step trades again.

use super::trade::Trade;
use crate::base::BodyIndex;
use crate::simulation::world::World;
use glam::Vec3;
use std::ops::Range;

/// m/s. In a softer blow, a step of the train's other forces could hide what it lost.
const HARD: f32 = 2.0;

struct Entry {
    character: BodyIndex,
    mass: f32,
    gain: Vec3,
    /// In `Audit::members`.
    train: Range<usize>,
}

#[derive(Default)]
pub(super) struct Audit {
    entries: Vec<Entry>,
    /// With their velocities before the step.
    members: Vec<(BodyIndex, Vec3)>,
}

impl Audit {
    pub fn expect(&mut self, world: &World, trade: &Trade, train: &[BodyIndex], gain: Vec3) {
        if gain.length() > HARD && train.iter().all(|&member| world.is_dynamic(member)) {
            let first = self.members.len();
            self.members.extend(train.iter().map(|&member| (member, world.states[member].linear_velocity)));
            let (character, mass) = (trade.body, trade.build.mass);
            self.entries.push(Entry { character, mass, gain, train: first..self.members.len() });
        }
    }

    /// After the step: gives each character the velocity that it was not paid.
    pub fn settle(&mut self, world: &World, mut take_back: impl FnMut(BodyIndex, Vec3)) {
        for Entry { character, mass, gain, train } in self.entries.drain(..) {
            let loss_of = |&(body, before): &(BodyIndex, Vec3)| {
                (before - world.states[body].linear_velocity) / world.bodies[body].inverse_mass
            };
            let paid = self.members[train].iter().map(loss_of).sum::<Vec3>().dot(gain) / (mass * gain.length_squared());
            if paid < 1.0 {
                take_back(character, gain * (1.0 - paid.max(0.0)));
            }
        }
        self.members.clear();
    }
}
