//! The table of contacts. Those of one pair form a linked list.

use super::contact::{Contact, Surface};
use crate::base::{BodyIndex, CloneInPlace, Flaw, Image, IndexVec, Tracked, TypedIndex, bytes_of, ensure, typed_index};
use crate::simulation::world::Links;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

typed_index! {
    pub(crate) struct ContactIndex;
}

/// What the solver does not need of a contact.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable, Image)]
#[repr(C)]
pub(crate) struct ContactTag {
    /// The pair's next contact.
    pub next: ContactIndex,
    pub parts: [u32; 2],
    /// Of the points, muted or not.
    pub count: u32,
}

#[derive(CloneInPlace, Image)]
pub(crate) struct Contacts {
    /// The first is blank, for unused lanes.
    pub(super) records: IndexVec<ContactIndex, Contact>,
    pub(super) tags: IndexVec<ContactIndex, ContactTag>,
    /// Empty while no pair is special. Otherwise it is as long as the others when the solver runs.
    pub(super) surfaces: IndexVec<ContactIndex, Surface>,
    pub(super) links: Links<ContactIndex>,
    free: Tracked<ContactIndex>,
}

impl Default for Contacts {
    fn default() -> Self {
        let (mut records, mut tags) = (IndexVec::new(), IndexVec::new());
        records.push(Contact::default());
        tags.push(ContactTag::default());
        Self { records, tags, surfaces: IndexVec::new(), links: Links::default(), free: Tracked::new() }
    }
}

impl Contacts {
    /// The contacts from `first` to the end of its list.
    #[inline]
    pub fn list(&self, first: ContactIndex) -> impl Iterator<Item = ContactIndex> {
        list(&self.tags, first)
    }

    /// The triangle or piece of each collider that a contact is on.
    pub fn parts(&self, id: ContactIndex) -> [u32; 2] {
        self.tags[id].parts
    }

    /// The velocity of B's surface over B, less that of A's over A, along the contact whose `normal` this is.
    pub fn belt(&self, id: ContactIndex, normal: Vec3) -> Vec3 {
        self.surfaces.get(id).map_or(Vec3::ZERO, |surface| surface.belt.reject_from_normalized(normal))
    }

    pub fn links(&self) -> &Links<ContactIndex> {
        &self.links
    }

    /// Adds an active contact.
    pub(super) fn insert(
        &mut self,
        contact: &Contact,
        tag: ContactTag,
        bodies: [BodyIndex; 2],
        is_dynamic: [bool; 2],
    ) -> ContactIndex {
        let id = self.free.pop().unwrap_or(ContactIndex(self.records.len() as u32));
        if id.at() == self.records.len() {
            self.records.push(*contact);
            self.tags.push(tag);
        } else {
            (self.records[id], self.tags[id]) = (*contact, tag);
        }
        self.surfaces.get_mut(id).into_iter().for_each(|surface| *surface = Surface::default());
        self.links.insert(id, bodies, is_dynamic);
        self.links.set_active(id, true);
        id
    }

    /// Removes the contacts from `first` to the end of its list.
    pub(super) fn remove_list(&mut self, first: ContactIndex) {
        for id in list(&self.tags, first) {
            self.links.remove(id);
            self.free.push(id);
        }
    }

    /// Closes the gaps between the contacts if they are many, and has `firsts`, which are those of all the lists, follow.
    pub(super) fn trim<'a>(&mut self, firsts: impl Iterator<Item = &'a mut ContactIndex>) {
        // A copy would only raise the peak of memory.
        if self.free.len() < self.records.len() / 4 {
            self.records.shrink_to_fit();
            self.tags.shrink_to_fit();
            self.surfaces.shrink_to_fit();
            return self.links.trim();
        }
        let renamed = |id: ContactIndex| id.some().map_or(id, |id| ContactIndex(self.links.position(id) + 1));
        let ids = || std::iter::once(0).chain(self.links.all().iter().map(|link| link.id)).map(ContactIndex);
        firsts.for_each(|first| *first = renamed(*first));
        let records = ids().map(|id| self.records[id]).collect();
        self.records.replace(records);
        let tags = ids().map(|id| ContactTag { next: renamed(self.tags[id].next), ..self.tags[id] }).collect();
        self.tags.replace(tags);
        let surfaces = ids().filter(|_| !self.surfaces.is_empty()).map(|id| self.surfaces.get(id).copied());
        let surfaces = surfaces.map(Option::unwrap_or_default).collect();
        self.surfaces.replace(surfaces);
        self.free.free();
        self.links.renumber(ContactIndex(1));
        self.links.trim();
    }

    /// Checks that each contact is free, or in one of the `lists`: each a first contact, and the bodies that it is between.
    pub(super) fn audit_lists(&self, lists: impl Iterator<Item = (ContactIndex, [BodyIndex; 2])>) -> Result<(), Flaw> {
        const FLAW: &str = "the contacts are broken";
        let (count, links) = (self.records.len(), self.links.all());
        ensure(self.tags.len() == count && 1 + links.len() + self.free.len() == count, FLAW)?;
        let mut ends = vec![None; count];
        for link in links {
            *ends.get_mut(link.id as usize).filter(|_| link.id > 0).ok_or(Flaw(FLAW))? = Some(link.bodies);
        }
        for &id in &self.free {
            ensure(
                id.at() > 0 && ends.get_mut(id.at()).is_some_and(|own| own.replace([BodyIndex::NONE; 2]).is_none()),
                FLAW,
            )?;
        }
        let mut listed = 0;
        for (mut next, bodies) in lists {
            while let Some(id) = next.some() {
                ensure(ends.get_mut(id.at()).and_then(Option::take) == Some(bodies) && self.tags[id].count <= 4, FLAW)?;
                (next, listed) = (self.tags[id].next, listed + 1);
            }
        }
        ensure(listed == links.len(), FLAW)
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.records)
            + bytes_of(&self.tags)
            + bytes_of(&self.surfaces)
            + bytes_of(&self.free)
            + self.links.heap_bytes()
    }
}

impl std::ops::Index<ContactIndex> for Contacts {
    type Output = Contact;

    #[inline]
    fn index(&self, id: ContactIndex) -> &Contact {
        &self.records[id]
    }
}

/// `Contacts::list`, for a caller that changes the records or the links on the way.
#[inline]
pub(super) fn list(
    tags: &IndexVec<ContactIndex, ContactTag>,
    first: ContactIndex,
) -> impl Iterator<Item = ContactIndex> {
    std::iter::successors(first.some(), move |&id| tags[id].next.some())
}
