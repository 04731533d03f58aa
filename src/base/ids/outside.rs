//! The slots of objects outside rollback, which a restore takes back with the others and then brings forward again.

use super::blocks::{BLOCK, Blocks};
use super::{GENERATION_SHIFT, Id, LAST_GENERATION, Slots, Tag};
use crate::base::{Error, Result, TypedIndex};

/// What such a slot had just before a restore.
pub(crate) struct Kept<T> {
    pub id: Id,
    /// None if that object was destroyed.
    pub object: Option<T>,
}

impl<I: TypedIndex, T: Clone> Slots<I, T> {
    /// Whether it has ever had such an object.
    pub fn has_outside(&self) -> bool {
        self.blocks.has_outside()
    }

    /// False for `NONE`.
    #[inline]
    pub fn is_outside(&self, index: I) -> bool {
        self.blocks.is_outside(index.at() / BLOCK)
    }

    /// The slot that an item would have if there were none outside rollback. None for those.
    pub fn rank(&self, index: I) -> Option<u32> {
        self.blocks.rank(index.at())
    }

    pub fn outside_blocks(&self) -> impl Iterator<Item = u32> {
        (0..self.blocks.len()).filter(|&block| self.blocks.is_outside(block)).map(|block| block as u32)
    }

    /// The way back, just after `set_generations`.
    pub fn set_outside_blocks(&mut self, outside: &[u32]) -> Result<()> {
        let count = self.blocks.len() as u32;
        if !outside.is_sorted_by(|a, b| a < b) || outside.last().is_some_and(|&last| last >= count) {
            return Err(Error::argument(format!("the {} ids have wrong blocks outside rollback", self.kind.noun())));
        }
        self.blocks = Blocks::new();
        (0..count).for_each(|block| self.blocks.deal(outside.binary_search(&block).is_ok()));
        Ok(())
    }

    /// The living items that are rolled back.
    pub fn rolled_back(&self) -> impl Iterator<Item = I> + Clone {
        let blocks = (0..self.tags.len().div_ceil(BLOCK)).filter(|&block| !self.blocks.is_outside(block));
        let slots = blocks.flat_map(|block| block * BLOCK..(block + 1) * BLOCK);
        slots.map(|slot| I::from_raw(slot as u32)).filter(|&index| self.is_alive(index))
    }

    /// Those outside rollback that were written since the snapshot at `place`, or are among `others`. In order of slot.
    pub fn keep<K>(&self, place: usize, others: impl Iterator<Item = I>, describe: impl Fn(I) -> K) -> Vec<Kept<K>> {
        let retagged = self.tags.written_since(place).map(|slot| I::from_raw(slot as u32));
        let is_used = |index: I| self.tags.get(index.at()).is_some_and(|&tag| tag != Tag::UNUSED);
        let written = self.items.written_since(place).chain(retagged).chain(others);
        let mut slots: Vec<I> = written.filter(|&index| self.is_outside(index) && is_used(index)).collect();
        slots.sort_unstable();
        slots.dedup();
        let keep = |index| Kept { id: self.id(index), object: self.is_alive(index).then(|| describe(index)) };
        slots.into_iter().map(keep).collect()
    }

    /// What a restore has put in the slot of `kept`, if that is to go.
    pub fn usurper<K>(&self, kept: &Kept<K>) -> Option<I> {
        let index = Self::slot_of(kept.id);
        (self.is_alive(index) && (kept.object.is_none() || self.id(index) != kept.id)).then_some(index)
    }

    /// Once no slot has a usurper: gives the empty ones their generations again. Those whose objects are to be made
    /// anew wait for their claims, and the others for `recycle`.
    pub fn resume<K>(&mut self, kept: &[Kept<K>]) {
        self.removed.retain(|index| kept.binary_search_by_key(index, |kept| Self::slot_of(kept.id)).is_err());
        for Kept { id, object } in kept {
            let index = Self::slot_of(*id);
            if !self.is_alive(index) {
                self.reach(index);
                self.tags[index.at()] = Tag((id >> GENERATION_SHIFT) as u32 & LAST_GENERATION | Tag::REMOVED);
                self.free[index.at() / 64] &= !(1 << (index.at() % 64));
                self.removed.extend(object.is_none().then_some(index));
            }
        }
    }
}
