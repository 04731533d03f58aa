//! Checked ids, and the slots that they name.

mod blocks;
mod outside;

pub(crate) use outside::Kept;

use super::error::{Error, ErrorKind, Result};
use super::image::{Flaw, Image, ensure};
use super::index::TypedIndex;
use super::limits::MAX_OBJECTS;
use super::paged::Paged;
use super::reuse::{CloneInPlace, bytes_of};
use super::tracked::Tracked;
use blocks::{BLOCK, Blocks};
use std::ops::{Index, IndexMut};

/// From the top: 4 bits of kind, 16 of owner, 20 of generation and 24 of slot index. 0 is "none".
pub(crate) type Id = u64;

const GENERATION_SHIFT: u32 = MAX_OBJECTS.ilog2();
const OWNER_SHIFT: u32 = 44;
const KIND_SHIFT: u32 = 60;
const LAST_GENERATION: u32 = (1 << (OWNER_SHIFT - GENERATION_SHIFT)) - 1;
/// Of a slot that has had no item.
const NO_GENERATION: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Image)]
pub(crate) enum IdKind {
    Body = 1,
    Collider,
    Shape,
    Hook,
    Joint,
    Ragdoll,
    Cloth,
    Vehicle,
}

impl IdKind {
    fn noun(self) -> &'static str {
        match self {
            Self::Body => "body",
            Self::Collider => "collider",
            Self::Shape => "shape",
            Self::Hook => "hook",
            Self::Joint => "joint",
            Self::Ragdoll => "ragdoll",
            Self::Cloth => "cloth",
            Self::Vehicle => "vehicle",
        }
    }
}

/// A slot's generation, and in the top bit whether its item was removed.
#[derive(Clone, Copy, PartialEq, Image)]
struct Tag(u32);

impl Tag {
    const REMOVED: u32 = 1 << 31;
    /// Of a slot that was passed over for one in a block of the other kind. It has yet to have its first generation.
    const UNUSED: Self = Self(Self::REMOVED | 1 << 30);

    fn generation(self) -> u32 {
        self.0 & !Self::UNUSED.0
    }

    fn is_alive(self) -> bool {
        self.0 & Self::REMOVED == 0
    }
}

/// The items of one kind, each with an index `I` for use inside the library and an id for the host.
///
/// A removed item stays readable by index, and its slot unused, until `recycle`. Results in flight can so still name
/// it, and slots are handed out in the same order in every sync mode. The lowest goes first, so the tables of a world
/// that has shrunk stay short.
#[derive(CloneInPlace, Image)]
#[audited]
pub(crate) struct Slots<I: TypedIndex, T> {
    kind: IdKind,
    /// The kind and the owner, in place.
    prefix: u64,
    items: Paged<I, T>,
    tags: Tracked<Tag>,
    removed: Vec<I>,
    /// One bit for each slot. No word before `first_free` has a slot of that kind: rolled back, or outside.
    free: Tracked<u64>,
    first_free: [usize; 2],
    blocks: Blocks,
    /// The id that the next insert hands out, or 0 for any.
    claimed: Id,
}

impl<I: TypedIndex, T: Clone> Slots<I, T> {
    pub const fn new(kind: IdKind, owner: u16) -> Self {
        let prefix = (kind as u64) << KIND_SHIFT | (owner as u64) << OWNER_SHIFT;
        Self {
            kind,
            prefix,
            items: Paged::dense(),
            tags: Tracked::new(),
            removed: Vec::new(),
            free: Tracked::new(),
            first_free: [0; 2],
            blocks: Blocks::new(),
            claimed: 0,
        }
    }

    /// For a table that has objects outside rollback: the slots between the blocks read as `vacant`.
    pub fn with_vacant(kind: IdKind, owner: u16, vacant: T) -> Self {
        Self { items: Paged::sparse(vacant), ..Self::new(kind, owner) }
    }

    pub fn owner(&self) -> u16 {
        (self.prefix >> OWNER_SHIFT) as u16
    }

    /// Of what each slot holds, or last held; or `NO_GENERATION`.
    pub fn generations(&self) -> impl Iterator<Item = u32> {
        self.tags.iter().map(|&tag| if tag == Tag::UNUSED { NO_GENERATION } else { tag.generation() })
    }

    /// Gives a new table a free slot of each generation, so that none of their ids is handed out again unless it is
    /// claimed. They read as `vacant`.
    pub fn set_generations(&mut self, generations: &[u32], vacant: T) -> Result<()> {
        if generations.len() > MAX_OBJECTS
            || generations.iter().any(|each| (LAST_GENERATION + 1..NO_GENERATION).contains(each))
        {
            return Err(Error::argument(format!("the {} ids have too many slots or generations", self.kind.noun())));
        }
        self.items = Paged::sparse(vacant);
        let tag = |&each: &u32| if each == NO_GENERATION { Tag::UNUSED } else { Tag(each | Tag::REMOVED) };
        self.tags.replace(generations.iter().map(tag).collect());
        self.removed = (0..self.tags.len() as u32).map(I::from_raw).collect();
        (self.blocks.len()..self.tags.len().div_ceil(BLOCK)).for_each(|_| self.blocks.deal(false));
        self.free.resize(self.tags.len().div_ceil(64), 0);
        self.recycle();
        self.removed.shrink_to_fit();
        Ok(())
    }

    /// Has the next insert hand out `id`, which must be the last that an empty slot had. A slot whose item was removed
    /// must have been recycled since.
    pub fn claim(&mut self, id: Id) -> Result<()> {
        let index = Self::slot_of(id);
        if self.tags.get(index.at()).is_none_or(|tag| tag.is_alive()) || self.id(index) != id {
            return Err(Error::argument(format!("{id:#x} is not the id of a {} that can be made", self.kind.noun())));
        }
        self.claimed = id;
        Ok(())
    }

    #[inline]
    pub fn slot_of(id: Id) -> I {
        I::from_raw(id as u32 % MAX_OBJECTS as u32)
    }

    pub fn insert(&mut self, item: T) -> Result<I> {
        self.insert_among(false, item)
    }

    /// Among the items outside rollback, or the others.
    pub fn insert_among(&mut self, is_outside: bool, item: T) -> Result<I> {
        let (index, generation) = match std::mem::take(&mut self.claimed) {
            0 => {
                let index = self.first_free(is_outside).map_or_else(|| self.add_slot(is_outside), Ok)?;
                let tag = self.tags[index.at()];
                (index, if tag == Tag::UNUSED { 0 } else { tag.generation() + 1 })
            }
            id if self.is_outside(Self::slot_of(id)) != is_outside => {
                return Err(Error::argument(format!("{id:#x} is an id from the other side of rollback")));
            }
            id => (Self::slot_of(id), self.tags[Self::slot_of(id).at()].generation()),
        };
        self.free[index.at() / 64] &= !(1 << (index.at() % 64));
        self.tags[index.at()] = Tag(generation);
        self.items.set(index, item);
        Ok(index)
    }

    /// Lengthens the table to the next slot of that kind.
    fn add_slot(&mut self, is_outside: bool) -> Result<I> {
        let mut blocks = self.tags.len() / BLOCK..self.blocks.len();
        let block = blocks.find(|&block| self.blocks.is_outside(block) == is_outside).unwrap_or(self.blocks.len());
        if (block * BLOCK).max(self.tags.len()) >= MAX_OBJECTS {
            return Err(self.exhausted());
        }
        if block == self.blocks.len() {
            self.blocks.deal(is_outside);
        }
        let index = I::from_raw((block * BLOCK).max(self.tags.len()) as u32);
        self.reach(index);
        Ok(index)
    }

    /// Lengthens the table with free slots, if it does not have this one.
    fn reach(&mut self, index: I) {
        for slot in self.tags.len()..=index.at() {
            self.tags.push(Tag::UNUSED);
            self.free.resize(self.tags.len().div_ceil(64), 0);
            self.free[slot / 64] |= 1 << (slot % 64);
            self.first_free = self.first_free.map(|first| first.min(slot / 64));
        }
    }

    /// Checks that so many inserts would succeed: of items that are rolled back, and of others.
    pub fn check_room(&self, counts: [usize; 2]) -> Result<()> {
        let undealt = MAX_OBJECTS / BLOCK - self.blocks.len();
        let fits = |counts: [usize; 2]| counts[0].div_ceil(BLOCK) + counts[1].div_ceil(BLOCK) <= undealt;
        let take_free = |mut left: [usize; 2], block: usize| {
            let unused = ((block + 1) * BLOCK).saturating_sub(self.tags.len()).min(BLOCK);
            let free = self.free.get(block).map_or(0, |word| word.count_ones() as usize);
            let own = &mut left[usize::from(self.blocks.is_outside(block))];
            *own = own.saturating_sub(unused + free);
            left
        };
        if fits(counts) || fits((0..self.blocks.len()).fold(counts, take_free)) {
            Ok(())
        } else {
            Err(self.exhausted())
        }
    }

    fn exhausted(&self) -> Error {
        Error::limit(format!("no more than {MAX_OBJECTS} {} ids can be in use", self.kind.noun()))
    }

    fn first_free(&mut self, is_outside: bool) -> Option<I> {
        let first = &mut self.first_free[usize::from(is_outside)];
        while *self.free.get(*first)? == 0 || self.blocks.is_outside(*first) != is_outside {
            *first += 1;
        }
        Some(I::from_raw(64 * *first as u32 + self.free[*first].trailing_zeros()))
    }

    pub fn remove(&mut self, index: I) {
        self.tags[index.at()].0 |= Tag::REMOVED;
        self.removed.push(index);
    }

    /// Frees the slots of removed items. One whose generations have run out is retired, so no id ever comes back.
    pub fn recycle(&mut self) {
        for index in self.removed.drain(..).filter(|&index| self.tags[index.at()].generation() < LAST_GENERATION) {
            self.free[index.at() / 64] |= 1 << (index.at() % 64);
            self.first_free = self.first_free.map(|first| first.min(index.at() / 64));
        }
    }

    /// Gives back the memory of free slots, but for their generations. They then read as some removed item.
    pub fn trim(&mut self) {
        let is_free = |index: I| self.free.get(index.at() / 64).is_some_and(|word| word >> (index.at() % 64) & 1 != 0);
        self.items.trim(|index, _| !is_free(index));
        self.tags.shrink_to_fit();
        self.removed.shrink_to_fit();
    }

    pub fn heap_bytes(&self) -> usize {
        self.blocks.heap_bytes()
            + self.items.heap_bytes()
            + bytes_of(&self.tags)
            + bytes_of(&self.removed)
            + bytes_of(&self.free)
    }

    /// In use or not.
    pub fn slot_count(&self) -> usize {
        self.tags.len()
    }

    pub fn is_alive(&self, index: I) -> bool {
        self.tags.get(index.at()).is_some_and(|tag| tag.is_alive())
    }

    /// A living item, for an index that may be anything.
    pub fn get(&self, index: I) -> Option<&T> {
        self.tags.get(index.at())?.is_alive().then(|| &self.items[index])
    }

    /// The id of what the slot holds, or last held.
    pub fn id(&self, index: I) -> Id {
        self.prefix | u64::from(self.tags[index.at()].generation()) << GENERATION_SHIFT | u64::from(index.raw())
    }

    /// Where an item and its id are kept. Neither is read.
    #[inline(always)]
    pub fn places(&self, index: I) -> (Option<&T>, Option<&impl Sized>) {
        (self.items.get(index), self.tags.get(index.at()))
    }

    /// Whether `id` has the right kind and owner, alive or not.
    pub fn issued(&self, id: Id) -> bool {
        id >> OWNER_SHIFT == self.prefix >> OWNER_SHIFT
    }

    #[inline]
    pub fn find(&self, id: Id) -> Option<I> {
        let index = Self::slot_of(id);
        (self.tags.get(index.at())?.is_alive() && self.id(index) == id).then_some(index)
    }

    /// `find`, with an error that names the argument.
    #[inline]
    pub fn check(&self, id: Id, name: impl std::fmt::Display) -> Result<I> {
        self.find(id).ok_or_else(|| self.refusal(id, &name))
    }

    #[cold]
    pub fn refusal(&self, id: Id, name: &dyn std::fmt::Display) -> Error {
        let cause = if id == 0 {
            "is 0, which names nothing".to_owned()
        } else if id >> KIND_SHIFT != self.kind as u64 {
            format!("is not the id of a {}", self.kind.noun())
        } else if !self.issued(id) {
            "belongs to another solver".to_owned()
        } else {
            format!("names a {} that no longer exists", self.kind.noun())
        };
        Error::new(ErrorKind::InvalidId, format!("`{name}` {cause}"))
    }

    /// The living items, and some that were removed.
    pub fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.items_mut().map(|(_, item)| item)
    }

    /// The indices of the living items.
    pub fn indices(&self) -> impl Iterator<Item = I> + Clone {
        (0..self.tags.len() as u32).map(I::from_raw).filter(|&index| self.is_alive(index))
    }
}

impl<I: TypedIndex, T> Index<I> for Slots<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, index: I) -> &T {
        &self.items[index]
    }
}

impl<I: TypedIndex, T: Clone> IndexMut<I> for Slots<I, T> {
    #[inline]
    fn index_mut(&mut self, index: I) -> &mut T {
        &mut self.items[index]
    }
}

impl<I: TypedIndex, T> Slots<I, T> {
    fn audit(&self) -> std::result::Result<(), Flaw> {
        let is_gone = |at: usize| self.tags.get(at).is_some_and(|tag| !tag.is_alive());
        let is_free = |at: &usize| self.free[at / 64] >> (at % 64) & 1 != 0;
        let (mut free, mut removed) =
            ((0..64 * self.free.len()).filter(is_free), self.removed.iter().map(|index| index.at()));
        let is_whole = self.tags.len() <= MAX_OBJECTS && self.items.covers(self.tags.len()) && self.claimed == 0;
        let is_dealt = self.free.len() == self.tags.len().div_ceil(BLOCK) && self.free.len() <= self.blocks.len();
        ensure(is_whole && is_dealt && free.all(is_gone) && removed.all(is_gone), "a table of ids is broken")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::BodyIndex;

    #[test]
    fn a_rebuilt_table_hands_out_a_claimed_id_once_and_no_old_one_again() {
        let mut old = Slots::<BodyIndex, u8>::new(IdKind::Body, 7);
        let [gone, kept] = [1, 2].map(|item| old.insert(item).map(|index| old.id(index)).unwrap());
        let mut new = Slots::<BodyIndex, u8>::new(IdKind::Body, old.owner());
        new.set_generations(&old.generations().collect::<Vec<_>>(), 0).unwrap();
        new.claim(kept).unwrap();
        let [first, second] = [2, 3].map(|item| new.insert(item).unwrap());
        assert_eq!((new.id(first), new.id(second)), (kept, gone + (1 << GENERATION_SHIFT)));
        assert!(new.find(gone).is_none());
        assert!([kept, gone, kept + 1, 0].iter().all(|&id| new.claim(id).is_err()));
    }
}
