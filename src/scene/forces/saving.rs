//! Describes for saving the forces that the steps have yet to take, and gives them again.

use super::{Forces, Push};
use crate::base::{Result, Ticks};
use crate::saved::world::{SavedForce, SavedInterval};
use crate::scene::store::Store;

impl Forces {
    /// `epoch` is the fed time at which the next step starts. Those of hooks never outlast their call.
    pub(in crate::scene) fn describe(&self, store: &Store, epoch: Ticks) -> Vec<SavedForce> {
        let stamped = self.stamped.iter().map(|&(frame, push)| (Some(SavedInterval::of(frame, epoch)), push));
        let all = stamped.chain(self.unstamped.iter().map(|&push| (None, push)));
        let describe = |(frame, Push { body, force, torque })| SavedForce { body, force, torque, frame };
        all.filter(|(_, push)| store.find_body(push.body).is_some()).map(describe).collect()
    }

    pub(in crate::scene) fn rebuild(&mut self, store: &Store, epoch: Ticks, forces: &[SavedForce]) -> Result<()> {
        for &SavedForce { body, force, torque, ref frame } in forces {
            store.body_index(body, "forces")?;
            match frame {
                Some(frame) => self.stamped.push_back((frame.checked(epoch)?, Push { body, force, torque })),
                None => self.unstamped.push(Push { body, force, torque }),
            }
        }
        Ok(())
    }
}
