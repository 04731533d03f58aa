//! The pushes that the steps have yet to take.

use crate::base::{Result, Ticks};
use crate::saved::world::{SavedInterval, SavedPush};
use crate::scene::characters::loads::{Loads, Push};
use crate::scene::store::Store;

impl Loads {
    pub(super) fn describe(&self, store: &Store, epoch: Ticks) -> Vec<SavedPush> {
        let stamped = self.stamped.iter().map(|&(frame, push)| (Some(SavedInterval::of(frame, epoch)), push));
        let describe = |(frame, Push { character, body, force, torque, distance, ground_speed, .. })| SavedPush {
            character: store.body_id(character),
            body,
            force,
            torque,
            distance,
            ground_speed,
            frame,
        };
        let all = stamped.chain(self.unstamped.iter().map(|&push| (None, push)));
        all.filter(|(_, push)| store.find_body(push.body).is_some()).map(describe).collect()
    }

    pub(super) fn rebuild(&mut self, store: &Store, epoch: Ticks, pushes: &[SavedPush]) -> Result<()> {
        for &SavedPush { character, body, force, torque, distance, ground_speed, ref frame } in pushes {
            let (character, _) = (store.body_index(character, "pushes")?, store.body_index(body, "pushes")?);
            let push = Push { character, body, force, torque, distance, ground_speed, is_from_hook: false };
            match frame {
                Some(frame) => self.stamped.push_back((frame.checked(epoch)?, push)),
                None => self.unstamped.push(push),
            }
        }
        Ok(())
    }
}
