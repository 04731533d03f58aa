//! A set of indices that costs time only for its members. Parts keep their lists of things to do in these.

use super::image::{Flaw, Image, ensure};
use super::index::{TypedIndex, check_growth};
use super::reuse::{bytes_of, is_flooded, shrink_after_flood};

/// The memory of a flood is given back after this many light uses in a row, which is more than any one frame makes.
const LIGHT_USES: u8 = 16;

/// Members are listed in the order in which they were inserted.
#[derive(Default, Image)]
#[audited]
pub(crate) struct IndexSet<I: TypedIndex> {
    members: Vec<I>,
    bits: Vec<u64>,
    #[scratch]
    light_uses: u8,
}

impl<I: TypedIndex> IndexSet<I> {
    /// Returns whether `index` is new.
    pub fn insert(&mut self, index: I) -> bool {
        let word = index.at() / 64;
        if word >= self.bits.len() {
            check_growth(index.at());
            self.bits.resize(word + 1, 0);
        }
        let is_new = self.bits[word] & bit(index) == 0;
        if is_new {
            self.bits[word] |= bit(index);
            self.members.push(index);
        }
        is_new
    }

    pub fn contains(&self, index: I) -> bool {
        self.bits.get(index.at() / 64).is_some_and(|word| word & bit(index) != 0)
    }

    pub fn members(&self) -> &[I] {
        &self.members
    }

    pub fn retain(&mut self, mut keep: impl FnMut(I) -> bool) {
        let used = self.members.len();
        self.light_uses = if is_flooded(&self.members, used) { self.light_uses + 1 } else { 0 };
        if self.light_uses == LIGHT_USES {
            shrink_after_flood(&mut self.members, used);
            self.light_uses = 0;
        }
        self.members.retain(|&index| {
            let is_kept = keep(index);
            if !is_kept {
                self.bits[index.at() / 64] &= !bit(index);
            }
            is_kept
        });
    }

    pub fn remove_all(&mut self, indices: impl Iterator<Item = I>) {
        for index in indices {
            self.bits.get_mut(index.at() / 64).into_iter().for_each(|word| *word &= !bit(index));
        }
        self.members.retain(|&index| self.bits[index.at() / 64] & bit(index) != 0);
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.members) + bytes_of(&self.bits)
    }

    pub fn clear(&mut self) {
        self.retain(|_| false);
    }
}

impl<I: TypedIndex> Clone for IndexSet<I> {
    fn clone(&self) -> Self {
        let mut set = Self { members: Vec::new(), bits: Vec::new(), light_uses: 0 };
        set.clone_from(self);
        set
    }

    /// It takes no time for the indices that neither has.
    fn clone_from(&mut self, source: &Self) {
        self.members.iter().for_each(|index| self.bits[index.at() / 64] = 0);
        self.members.clone_from(&source.members);
        let words = self.members.iter().max().map_or(0, |last| last.at() / 64 + 1);
        self.bits.resize(self.bits.len().max(words), 0);
        self.members.iter().for_each(|&index| self.bits[index.at() / 64] |= bit(index));
    }
}

fn bit(index: impl TypedIndex) -> u64 {
    1 << (index.raw() % 64)
}

impl<I: TypedIndex> IndexSet<I> {
    fn audit(&self) -> Result<(), Flaw> {
        let marked: usize = self.bits.iter().map(|word| word.count_ones() as usize).sum();
        ensure(
            marked == self.members.len() && self.members.iter().all(|&index| self.contains(index)),
            "a set is broken",
        )
    }
}
