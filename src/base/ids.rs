//! Checked ids, and the slots that they name.

use super::error::{Error, ErrorKind, Result};
use super::image::{Flaw, Image, ensure};
use super::index::TypedIndex;
use super::limits::MAX_OBJECTS;
use super::paged::Paged;
use super::reuse::{CloneInPlace, bytes_of};
use std::ops::{Index, IndexMut};

/// From the top: 4 bits of kind, 16 of owner, 20 of generation and 24 of slot index. 0 is "none".
pub(crate) type Id = u64;

const GENERATION_SHIFT: u32 = MAX_OBJECTS.ilog2();
const OWNER_SHIFT: u32 = 44;
const KIND_SHIFT: u32 = 60;
const LAST_GENERATION: u32 = (1 << (OWNER_SHIFT - GENERATION_SHIFT)) - 1;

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
#[derive(Clone, Copy, Image)]
struct Tag(u32);

impl Tag {
    const REMOVED: u32 = 1 << 31;

    fn generation(self) -> u32 {
        self.0 & !Self::REMOVED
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
    tags: Vec<Tag>,
    removed: Vec<I>,
    /// One bit for each slot. The words before `first_free` are zero.
    free: Vec<u64>,
    first_free: usize,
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
            tags: Vec::new(),
            removed: Vec::new(),
            free: Vec::new(),
            first_free: 0,
            claimed: 0,
        }
    }

    pub fn owner(&self) -> u16 {
        (self.prefix >> OWNER_SHIFT) as u16
    }

    /// Of what each slot holds, or last held.
    pub fn generations(&self) -> impl Iterator<Item = u32> {
        self.tags.iter().map(|tag| tag.generation())
    }

    /// Gives a new table a free slot of each generation, so that none of their ids is handed out again unless it is
    /// claimed. They read as `vacant`.
    pub fn set_generations(&mut self, generations: &[u32], vacant: T) -> Result<()> {
        if generations.len() > MAX_OBJECTS || generations.iter().any(|&generation| generation > LAST_GENERATION) {
            return Err(Error::argument(format!("the {} ids have too many slots or generations", self.kind.noun())));
        }
        self.items = Paged::sparse(vacant);
        self.tags = generations.iter().map(|&generation| Tag(generation | Tag::REMOVED)).collect();
        self.removed = (0..self.tags.len() as u32).map(I::from_raw).collect();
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
    fn slot_of(id: Id) -> I {
        I::from_raw(id as u32 % MAX_OBJECTS as u32)
    }

    pub fn insert(&mut self, item: T) -> Result<I> {
        if self.claimed != 0 {
            let index = Self::slot_of(std::mem::take(&mut self.claimed));
            self.free[index.at() / 64] &= !(1 << (index.at() % 64));
            self.tags[index.at()].0 &= !Tag::REMOVED;
            self.items.set(index, item);
            return Ok(index);
        }
        if let Some(index) = self.take_free() {
            let tag = &mut self.tags[index.at()];
            *tag = Tag(tag.generation() + 1);
            self.items.set(index, item);
            return Ok(index);
        }
        if self.tags.len() == MAX_OBJECTS {
            return Err(self.exhausted());
        }
        let index = I::from_raw(self.tags.len() as u32);
        self.items.set(index, item);
        self.tags.push(Tag(0));
        Ok(index)
    }

    /// Checks that `count` inserts would succeed.
    pub fn check_room(&self, count: usize) -> Result<()> {
        let (unused, free) = (MAX_OBJECTS - self.tags.len(), self.free.iter().map(|word| word.count_ones() as usize));
        if count <= unused || count <= unused + free.sum::<usize>() { Ok(()) } else { Err(self.exhausted()) }
    }

    fn exhausted(&self) -> Error {
        Error::limit(format!("no more than {MAX_OBJECTS} {} ids can be in use", self.kind.noun()))
    }

    fn take_free(&mut self) -> Option<I> {
        while *self.free.get(self.first_free)? == 0 {
            self.first_free += 1;
        }
        let word = &mut self.free[self.first_free];
        let bit = word.trailing_zeros();
        *word &= *word - 1;
        Some(I::from_raw(64 * self.first_free as u32 + bit))
    }

    pub fn remove(&mut self, index: I) {
        self.tags[index.at()].0 |= Tag::REMOVED;
        self.removed.push(index);
    }

    /// Frees the slots of removed items. One whose generations have run out is retired, so no id ever comes back.
    pub fn recycle(&mut self) {
        self.free.resize(self.tags.len().div_ceil(64), 0);
        for index in self.removed.drain(..).filter(|&index| self.tags[index.at()].generation() < LAST_GENERATION) {
            self.free[index.at() / 64] |= 1 << (index.at() % 64);
            self.first_free = self.first_free.min(index.at() / 64);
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
        self.items.heap_bytes() + bytes_of(&self.tags) + bytes_of(&self.removed) + bytes_of(&self.free)
    }

    /// In use or not.
    pub fn slot_count(&self) -> usize {
        self.tags.len()
    }

    pub fn is_alive(&self, index: I) -> bool {
        self.tags[index.at()].is_alive()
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
        ensure(is_whole && free.all(is_gone) && removed.all(is_gone), "a table of ids is broken")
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
