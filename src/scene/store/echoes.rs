//! Reading a velocity, changing some of it and writing it all back, while steps run.
//!
//! What was read is from before those steps, so writing it back would undo them. A component that comes back with the
//! bits that its thread read is an *echo*, and is left to the steps.
//!
//! A constant that the host writes in every frame would pass for an echo every other time, since reads show the last
//! write. But it gives itself away when it is written over a different value: it is a *repeat*. While the next steps
//! run, reads then show what the last ones made of the constant, as they do in synchronous mode, so the two stay apart.
//! No echo is ever taken for a constant, so nothing sticks.

use super::history::History;
use super::patch::{StatePatch, Velocity};
use super::readers::Readers;
use crate::base::{BodyIndex, CloneInPlace, Image};
use foldhash::fast::FixedState;
use glam::{BVec3, Vec3};
use std::collections::HashMap;

/// A velocity that was read and then written, in this run of steps or the last.
#[derive(Clone, Copy, Default, Image)]
struct Written {
    velocity: Vec3,
    is_of_this_run: bool,
    repeats: BVec3,
    /// What the last run ended with, and the components of it that reads show.
    outcome: (Vec3, BVec3),
}

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Echoes {
    /// Empty while no step runs, and so at any snapshot.
    #[scratch]
    pub readers: Readers,
    written: HashMap<(BodyIndex, Velocity), Written, FixedState>,
}

impl Echoes {
    /// Any write takes the place of a repeat.
    pub fn follow_patch(&mut self, body: BodyIndex, patch: &StatePatch) {
        for (which, axes) in
            [(Velocity::Linear, patch.linear_velocity.1), (Velocity::Angular, patch.angular_velocity.1)]
        {
            if let Some(written) = self.written.get_mut(&(body, which)) {
                written.repeats &= !axes;
                written.outcome.1 &= !axes;
            }
        }
    }

    pub fn remove(&mut self, body: BodyIndex) {
        for which in [Velocity::Linear, Velocity::Angular] {
            self.written.remove(&(body, which));
        }
    }

    /// Before any read in this run of steps.
    pub fn trim(&mut self) {
        self.readers = Readers::default();
        self.written.shrink_to_fit();
    }

    /// What a read shows while steps run, of a `velocity` that the store has.
    pub fn shown(&self, body: BodyIndex, which: Velocity, velocity: Vec3) -> Vec3 {
        let written = self.written.get(&(body, which));
        written.map_or(velocity, |&Written { outcome: (outcome, axes), .. }| Vec3::select(axes, outcome, velocity))
    }

    /// Follows the write of a `velocity` that was read, of which `axes` were no echoes.
    pub fn note_write(&mut self, body: BodyIndex, which: Velocity, velocity: Vec3, axes: BVec3) {
        let entry = self.written.entry((body, which));
        let written = entry.and_modify(|last| last.repeats |= axes & same_bits(velocity, last.velocity)).or_default();
        (written.velocity, written.is_of_this_run) = (velocity, true);
    }

    /// Once some of a run's results are in. They are newer than any outcome.
    pub fn pause_run(&mut self) {
        self.written.values_mut().for_each(|written| written.outcome.1 = BVec3::FALSE);
    }

    /// Once all of them are in, and before the edits are laid over them.
    pub fn end_run(&mut self, history: &History) {
        self.readers.clear();
        self.written.retain(|&(body, which), written| {
            written.outcome = (which.of(history.state(body)), std::mem::take(&mut written.repeats));
            std::mem::take(&mut written.is_of_this_run)
        });
    }
}

pub(super) fn same_bits(a: Vec3, b: Vec3) -> BVec3 {
    BVec3::from_array(std::array::from_fn(|axis| a[axis].to_bits() == b[axis].to_bits()))
}
