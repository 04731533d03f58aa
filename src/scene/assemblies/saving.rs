//! Describes for saving the teleports that other parts of an assembly may yet follow, and notes them again.

use super::{Assemblies, Move};
use crate::base::Result;
use crate::saved::world::SavedTeleport;
use crate::scene::store::Store;

impl Assemblies {
    pub(in crate::scene) fn describe(&self, store: &Store) -> Vec<SavedTeleport> {
        let describe = |(&body, &Move { from, is_alone, is_shift, .. })| SavedTeleport {
            body: store.body_id(body),
            from,
            is_alone,
            is_shift,
        };
        let mut teleports: Vec<_> = self.moves.iter().map(describe).collect();
        teleports.sort_unstable_by_key(|teleport| teleport.body);
        teleports
    }

    pub(in crate::scene) fn rebuild(&mut self, store: &Store, teleports: &[SavedTeleport]) -> Result<()> {
        for &SavedTeleport { body, from, is_alone, is_shift } in teleports {
            self.moves
                .insert(store.body_index(body, "teleports")?, Move { from, is_alone, is_settled: true, is_shift });
        }
        Ok(())
    }
}
