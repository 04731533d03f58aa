//! A set of places in a table, which takes memory only near its members.

use crate::base::bytes_of;
use std::ops::Range;

/// Words in a block. With fewer, the directory of a large table would cost more than its blocks.
const WORDS: usize = 32;
const NO_BLOCK: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Places {
    /// The block that has the bits of each stretch of places.
    directory: Vec<u32>,
    blocks: Vec<[u64; WORDS]>,
}

impl Places {
    pub const fn new() -> Self {
        Self { directory: Vec::new(), blocks: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.directory.clear();
        self.blocks.clear();
    }

    #[inline]
    pub fn contains(&self, place: usize) -> bool {
        let block = self.directory.get(place / 64 / WORDS).and_then(|&block| self.blocks.get(block as usize));
        block.is_some_and(|block| block[place / 64 % WORDS] >> (place % 64) & 1 != 0)
    }

    #[inline]
    pub fn insert(&mut self, place: usize) {
        *self.word(place / 64) |= 1 << (place % 64);
    }

    /// Adds `range`, and gives `found` each run of it that was not there, in order.
    pub fn claim(&mut self, range: Range<usize>, mut found: impl FnMut(Range<usize>)) {
        if range.len() == 1 && self.contains(range.start) {
            return;
        }
        let mut give = |run: Range<usize>| {
            if !run.is_empty() {
                found(run)
            }
        };
        let (mut run, mut next) = (0..0, range.start);
        while next < range.end {
            let (first, count) = (next / 64 * 64, (64 - next % 64).min(range.end - next));
            let (wanted, word) = (u64::MAX >> (64 - count) << (next % 64), self.word(next / 64));
            let mut new = wanted & !*word;
            *word |= wanted;
            while new != 0 {
                let start = first + new.trailing_zeros() as usize;
                let end = start + (new >> new.trailing_zeros()).trailing_ones() as usize;
                new &= new.wrapping_add(new & new.wrapping_neg());
                if start != run.end {
                    give(std::mem::replace(&mut run, start..end));
                }
                run.end = end;
            }
            next += count;
        }
        give(run);
    }

    #[inline]
    fn word(&mut self, word: usize) -> &mut u64 {
        if self.directory.get(word / WORDS).is_none_or(|&block| block == NO_BLOCK) {
            self.add_block(word / WORDS);
        }
        &mut self.blocks[self.directory[word / WORDS] as usize][word % WORDS]
    }

    #[cold]
    fn add_block(&mut self, stretch: usize) {
        self.directory.resize(self.directory.len().max(stretch + 1), NO_BLOCK);
        self.directory[stretch] = self.blocks.len() as u32;
        self.blocks.push([0; WORDS]);
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.directory) + bytes_of(&self.blocks)
    }
}
