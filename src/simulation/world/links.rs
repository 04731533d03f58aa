//! The edges of the constraint graph, and their colouring.
//!
//! Two constraints that move the same body cannot be solved at once, whether by two threads or by two SIMD lanes. So
//! each takes the lowest colour that neither of its dynamic bodies has yet, and the solver goes colour by colour.

use super::fitting::Fitter;
use crate::base::{BodyIndex, CloneInPlace, Flaw, Image, IndexVec, Names, Tracked, TypedIndex, bytes_of, ensure};
use crate::math::NONE;

/// Colours that a body's mask has room for. A link that finds none free has this colour.
pub(crate) const COLOURS: usize = 64;

/// A constraint between two bodies. No dynamic body has two links of one colour, so those can be solved at once.
#[derive(Clone, Copy, Debug, PartialEq, Image)]
pub(crate) struct Link {
    /// `NONE` is the world.
    pub bodies: [BodyIndex; 2],
    /// The constraint's index in its own store, as the lanes hold it.
    #[indices]
    pub id: u32,
    pub colour: u8,
    /// Only links of one class share a batch.
    pub class: u8,
    /// Which bodies hold the colour: the dynamic ones.
    pub holds: [bool; 2],
}

/// The links of one kind of constraint. A link keeps its colour for life, which keeps the solve order steady.
#[derive(CloneInPlace, Default, Image)]
#[audited]
pub(crate) struct Links<I: TypedIndex> {
    /// The active ones first.
    links: Tracked<Link>,
    active: usize,
    /// Of each constraint in `links`.
    positions: IndexVec<I, u32>,
    /// The colours in use.
    masks: IndexVec<BodyIndex, u64>,
    /// The active links differ from those that the islands were built from.
    changed: bool,
}

impl<I: TypedIndex> Links<I> {
    pub fn has_changed(&self) -> bool {
        self.changed
    }

    pub fn mark_changed(&mut self) {
        self.changed = true;
    }

    /// Whether the active links have changed since the last call.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub fn active(&self) -> &[Link] {
        &self.all()[..self.active]
    }

    /// For a kernel that writes only the records of the active constraints.
    pub fn names(&self) -> Names<impl Iterator<Item = usize> + Clone + use<'_, I>> {
        Names::new(self.active().iter().map(|link| link.id as usize))
    }

    pub fn get(&self, id: I) -> &Link {
        &self.links[self.positions[id] as usize]
    }

    /// Adds an inactive link.
    pub fn insert(&mut self, id: I, bodies: [BodyIndex; 2], is_dynamic: [bool; 2]) {
        *self.positions.grow_to(id, || NONE) = self.links.len() as u32;
        let mut link = Link { bodies, id: id.raw(), colour: 0, class: 0, holds: is_dynamic };
        self.take_colour(&mut link);
        self.links.push(link);
    }

    pub fn remove(&mut self, id: I) {
        self.set_active(id, false);
        self.swap(self.positions[id] as usize, self.links.len() - 1);
        let link = self.links.pop().expect("the link just moved there");
        self.release_colour(&link);
    }

    pub fn set_active(&mut self, id: I, is_active: bool) {
        let position = self.positions[id] as usize;
        if is_active == (position < self.active) {
            return;
        }
        self.changed = true;
        self.swap(position, self.active - usize::from(!is_active));
        self.active = if is_active { self.active + 1 } else { self.active - 1 };
    }

    /// Colours a link again after one of its bodies has become, or ceased to be, dynamic.
    pub fn recolour(&mut self, id: I, is_dynamic: [bool; 2]) {
        let position = self.positions[id] as usize;
        let mut link = self.links[position];
        self.release_colour(&link);
        link.holds = is_dynamic;
        self.take_colour(&mut link);
        self.links[position] = link;
        self.changed = true;
    }

    pub fn set_class(&mut self, id: I, class: u8) {
        self.links[self.positions[id] as usize].class = class;
        self.changed = true;
    }

    fn swap(&mut self, first: usize, second: usize) {
        self.links.swap(first, second);
        self.positions[I::from_raw(self.links[first].id)] = first as u32;
        self.positions[I::from_raw(self.links[second].id)] = second as u32;
    }

    fn take_colour(&mut self, link: &mut Link) {
        let mut used = 0;
        for body in link.holders() {
            used |= *self.masks.grow_to(body, || 0);
        }
        link.colour = used.trailing_ones() as u8;
        link.holders().for_each(|body| self.masks[body] |= link.bit());
    }

    fn release_colour(&mut self, link: &Link) {
        link.holders().for_each(|body| self.masks[body] &= !link.bit());
    }

    /// All of them. That of a constraint is at its `position`.
    pub fn all(&self) -> &[Link] {
        &self.links
    }

    pub fn position(&self, id: I) -> u32 {
        self.positions[id]
    }

    /// Gives the constraints the ids that count up from `first`, in order of position.
    pub fn renumber(&mut self, first: I) {
        self.links.iter_mut().zip(first.raw()..).for_each(|(link, id)| link.id = id);
        self.positions.replace(std::iter::repeat_n(NONE, first.at()).chain(0..self.links.len() as u32).collect());
        self.changed = true;
    }

    pub fn trim(&mut self) {
        self.links.shrink_to_fit();
        self.positions.truncate(self.links.iter().map(|link| link.id as usize + 1).max().unwrap_or(0));
        self.positions.shrink_to_fit();
    }

    pub fn fit_tables(&mut self, fitter: Fitter) {
        fitter.bodies(&mut self.masks);
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.links) + bytes_of(&self.positions) + bytes_of(&self.masks)
    }
}

impl Link {
    fn holders(self) -> impl Iterator<Item = BodyIndex> {
        (0..2).filter(move |&side| self.holds[side]).map(move |side| self.bodies[side])
    }

    fn bit(&self) -> u64 {
        1u64.checked_shl(self.colour.into()).unwrap_or(0)
    }
}

impl<I: TypedIndex> Links<I> {
    fn audit(&self) -> Result<(), Flaw> {
        let is_sound = |(position, link): (u32, &Link)| {
            self.positions.get(I::from_raw(link.id)) == Some(&position)
                && usize::from(link.colour) <= COLOURS
                && link.class < 2
                && link.holders().all(|body| body.at() < self.masks.len())
        };
        ensure(self.active <= self.links.len() && (0..).zip(&self.links).all(is_sound), "the links are broken")
    }
}
