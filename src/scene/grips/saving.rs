//! Describes grips for saving, and takes them again.

use super::{Grips, exempt_pairs, parts_of};
use crate::api::GripDef;
use crate::base::{BodyIndex, IndexSet, Result};
use crate::exchange::filter::Relations;
use crate::exchange::{GripProgress, GripSetup, Progress};
use crate::math::Real;
use crate::saved::world::{Fields, SavedGrip, about, require};
use crate::scene::store::{Drive, Store};

/// No part of a prop meets any part of its holder, so a few bodies could make very many such pairs. A world that loads
/// has at most the first, and the second more for each slot of a body.
const MOST_EXEMPT_PAIRS: [usize; 2] = [1 << 18, 16];

impl Grips {
    pub(in crate::scene) fn describe(&self, store: &Store, progress: &Progress) -> Vec<SavedGrip> {
        let describe = |&body: &BodyIndex| {
            let (def, progress) = (self.def(store, body)?, progress.grips.get(&body));
            Some(SavedGrip {
                body: store.body_id(body),
                def: Fields::of((&def).into()),
                last_transforms: progress.map(|own| own.poses),
                is_in_hand: progress.is_some_and(|own| own.is_in_hand),
                stuck_seconds: progress.map_or(0.0, |own| own.stuck_seconds),
            })
        };
        self.grips.keys().filter_map(describe).collect()
    }

    /// Attachments must have been made.
    pub(in crate::scene) fn rebuild(
        &mut self,
        store: &mut Store,
        grips: &[SavedGrip],
        to: &mut Progress,
    ) -> Result<()> {
        let mut room = MOST_EXEMPT_PAIRS[0] + MOST_EXEMPT_PAIRS[1] * store.body_slots();
        for saved in grips {
            about("the grip of body", saved.body, || {
                let GripDef { holder, settings } = saved.def.raw.checked("def")?;
                let (body, holder) = (store.body_index(saved.body, "body")?, store.body_index(holder, "def.holder")?);
                require(store.drive(body) == Drive::Dynamic, "it is not dynamic")?;
                require(store.is_enabled(body) && store.is_enabled(holder), "it or its holder is disabled")?;
                require(!self.grips.contains_key(&body), "it is there twice")?;
                let pairs = parts_of(store, body).len().saturating_mul(parts_of(store, holder).len());
                require(pairs <= room, "props and their holders have too many parts")?;
                room -= pairs;
                let exempt = exempt_pairs(store, body, holder);
                self.set_up(store, body, GripSetup { holder, settings, exempt, is_new: true });
                let (is_in_hand, stuck_seconds) = (saved.is_in_hand, saved.stuck_seconds.fmax(0.0));
                to.grips.extend(
                    saved.last_transforms.map(|poses| (body, GripProgress { poses, is_in_hand, stuck_seconds })),
                );
                Ok(())
            })?;
        }
        require(!self.has_cycle(store), "grips make a cycle")
    }

    /// Each walk ends where an earlier one has been, so all together take linear time.
    fn has_cycle(&self, store: &Store) -> bool {
        let above = |&link: &BodyIndex| store.holder(link).or_else(|| Some(self.grips.get(&link)?.setup.holder));
        let mut seen = IndexSet::default();
        self.grips.keys().any(|&body| {
            let first = seen.members().len();
            let met = std::iter::successors(Some(body), above).find(|&link| !seen.insert(link));
            met.is_some_and(|link| seen.members()[first..].contains(&link))
        })
    }
}
