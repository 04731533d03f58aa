//! Which slots are for objects outside rollback, and which for those that are rolled back.
//!
//! Slots are dealt to the two kinds a block at a time, for good: a restore does not take that back. So neither kind can
//! get a slot that the other has in some snapshot, and a replay finds the blocks that the first run was dealt.

use crate::base::limits::MAX_OBJECTS;
use crate::base::{Flaw, Image, Journalled, Order, bytes_of, ensure};

/// Slots in a block. They fill one word of bits, and one page of a `Paged`.
pub(super) const BLOCK: usize = 64;
const OUTSIDE: u32 = u32::MAX;

#[derive(Default, Image)]
#[audited]
pub(super) struct Blocks {
    /// For each block that was dealt, its place among those that are rolled back, or `OUTSIDE`.
    ranks: Vec<u32>,
    outside_count: u32,
    /// As in a journal.
    #[scratch]
    is_left_out: bool,
}

impl Blocks {
    pub const fn new() -> Self {
        Self { ranks: Vec::new(), outside_count: 0, is_left_out: false }
    }

    pub fn len(&self) -> usize {
        self.ranks.len()
    }

    pub fn has_outside(&self) -> bool {
        self.outside_count > 0
    }

    #[inline]
    pub fn is_outside(&self, block: usize) -> bool {
        self.ranks.get(block) == Some(&OUTSIDE)
    }

    /// What a slot that is rolled back would be if no block were outside.
    pub fn rank(&self, slot: usize) -> Option<u32> {
        let rank = self.ranks.get(slot / BLOCK).filter(|&&rank| rank != OUTSIDE)?;
        Some(rank * BLOCK as u32 + (slot % BLOCK) as u32)
    }

    pub fn deal(&mut self, is_outside: bool) {
        self.ranks.push(if is_outside { OUTSIDE } else { self.ranks.len() as u32 - self.outside_count });
        self.outside_count += u32::from(is_outside);
    }

    fn audit(&self) -> Result<(), Flaw> {
        let mut dealt = Self::new();
        self.ranks.iter().take(MAX_OBJECTS / BLOCK).for_each(|&rank| dealt.deal(rank == OUTSIDE));
        ensure(
            (dealt.ranks, dealt.outside_count) == (self.ranks.clone(), self.outside_count),
            "blocks of ids are broken",
        )
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.ranks)
    }
}

impl Journalled for Blocks {
    fn obey(&mut self, order: Order) {
        self.is_left_out = matches!(order, Order::Mark(..));
    }
}

impl Clone for Blocks {
    fn clone(&self) -> Self {
        Self { ranks: if self.is_left_out { Vec::new() } else { self.ranks.clone() }, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        if !source.is_left_out {
            *self = source.clone();
        }
    }
}
