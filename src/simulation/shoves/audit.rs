//! Makes sure that a train loses the momentum that a character gains from a hard blow.
//!
//! Contacts take less from one that only grazes, or that gives way by pitching or at its joints.

use crate::base::BodyIndex;
use crate::simulation::world::World;
use glam::Vec3;
use std::ops::Range;

/// m/s. In a softer blow, a step of the train's other forces could hide what it lost.
const HARD: f32 = 2.0;

#[derive(Default)]
pub(super) struct Audit {
    /// Each blow's impulse, and its train in `members`.
    blows: Vec<(Vec3, Range<usize>)>,
    /// With their velocities before the step.
    members: Vec<(BodyIndex, Vec3)>,
}

impl Audit {
    /// A character of `mass` gains the velocity `gain` from `train`.
    pub fn expect(&mut self, world: &World, train: &[BodyIndex], mass: f32, gain: Vec3) {
        if gain.length() > HARD && train.iter().all(|&member| world.is_dynamic(member)) {
            let first = self.members.len();
            self.members.extend(train.iter().map(|&member| (member, world.states[member].linear_velocity)));
            self.blows.push((gain * mass, first..self.members.len()));
        }
    }

    /// After the impacts: slows each train as a whole by what it still owes.
    pub fn settle(&mut self, world: &mut World) {
        for (impulse, train) in self.blows.drain(..) {
            let (mut mass, mut lost) = (0.0, Vec3::ZERO);
            for &(body, before) in &self.members[train.clone()] {
                mass += world.bodies[body].inverse_mass.recip();
                lost += (before - world.states[body].linear_velocity) / world.bodies[body].inverse_mass;
            }
            let owed = impulse * (1.0 - lost.dot(impulse) / impulse.length_squared()).clamp(0.0, 1.0);
            for &(body, _) in self.members[train].iter().filter(|_| owed.length_squared().is_normal()) {
                let (record, state) = (&world.bodies[body], &world.states[body]);
                if record.is_awake() {
                    let velocity = state.linear_velocity - owed / mass * record.freedom().0;
                    world.correct_state(body, None, [velocity, state.angular_velocity]);
                }
            }
        }
        self.members.clear();
    }
}
