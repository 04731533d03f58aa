//! A table that holds memory only where it has items, wherever in the range of indices those lie.

use super::image::{Flaw, Image, ensure};
use super::index::TypedIndex;
use super::reuse::bytes_of;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// Items on a page. With more, each survivor of an unloaded level keeps more memory; with fewer, the list of pages leaves
/// the cache.
const PAGE: usize = 64;

/// Indexed like an `IndexVec`, at the price of one more pointer. A place that is on no page reads as the *vacant* item.
#[derive(Image)]
#[audited]
pub(crate) struct Paged<I, T> {
    pages: Vec<Vec<T>>,
    pages_in_use: usize,
    vacant: Option<T>,
    index: PhantomData<fn(I)>,
}

impl<I: TypedIndex, T> Paged<I, T> {
    /// It must be filled with no gaps. Its vacant item is the first that `trim` lets go of.
    pub const fn dense() -> Self {
        Self { pages: Vec::new(), pages_in_use: 0, vacant: None, index: PhantomData }
    }

    pub fn sparse(vacant: T) -> Self {
        Self { vacant: Some(vacant), ..Self::dense() }
    }

    /// `None` for a place that is on no page.
    #[inline]
    pub fn get(&self, index: I) -> Option<&T> {
        self.pages.get(index.at() / PAGE)?.get(index.at() % PAGE)
    }

    #[inline]
    pub fn get_mut(&mut self, index: I) -> Option<&mut T> {
        self.pages.get_mut(index.at() / PAGE)?.get_mut(index.at() % PAGE)
    }

    /// Those on the pages.
    pub fn items_mut(&mut self) -> impl Iterator<Item = (I, &mut T)> {
        let pages = self.pages.iter_mut().zip((0..).step_by(PAGE));
        pages.flat_map(|(page, first)| (first..).map(I::from_raw).zip(page))
    }

    /// Lets go of each page on which no item `is_needed`.
    pub fn trim(&mut self, is_needed: impl Fn(I, &T) -> bool) {
        for (page, first) in self.pages.iter_mut().zip((0..).step_by(PAGE)) {
            if !page.is_empty() && !(first..).zip(&*page).any(|(raw, item)| is_needed(I::from_raw(raw), item)) {
                let last = std::mem::take(page).pop();
                self.vacant = self.vacant.take().or(last);
                self.pages_in_use -= 1;
            }
        }
        self.pages.truncate(self.pages.iter().rposition(|page| !page.is_empty()).map_or(0, |last| last + 1));
        self.pages.shrink_to_fit();
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.pages) + self.pages_in_use * PAGE * size_of::<T>()
    }

    #[cold]
    fn vacant(&self) -> &T {
        self.vacant.as_ref().expect("a dense table has no gaps")
    }
}

impl<I: TypedIndex, T: Clone> Paged<I, T> {
    pub fn set(&mut self, index: I, item: T) {
        if let Some(place) = self.get_mut(index) {
            *place = item;
            return;
        }
        let (page, offset) = (index.at() / PAGE, index.at() % PAGE);
        if self.pages.len() <= page {
            self.pages.resize_with(page + 1, Vec::new);
        }
        let filled = self.pages[page].len();
        self.pages_in_use += usize::from(filled == 0);
        self.pages[page].reserve_exact(PAGE - filled);
        for _ in filled..offset {
            let vacant = self.vacant().clone();
            self.pages[page].push(vacant);
        }
        self.pages[page].push(item);
    }

    #[cold]
    fn fill_in(&mut self, index: I) {
        self.set(index, self.vacant().clone());
    }
}

impl<I: TypedIndex, T: Default> Default for Paged<I, T> {
    fn default() -> Self {
        Self::sparse(T::default())
    }
}

impl<I, T: Clone> Clone for Paged<I, T> {
    fn clone(&self) -> Self {
        Self { pages: self.pages.clone(), vacant: self.vacant.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.pages.clone_from(&source.pages);
        self.pages.iter_mut().filter(|page| page.is_empty()).for_each(Vec::shrink_to_fit);
        self.vacant.clone_from(&source.vacant);
        self.pages_in_use = source.pages_in_use;
    }
}

impl<I: TypedIndex, T> Index<I> for Paged<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, index: I) -> &T {
        self.get(index).unwrap_or_else(|| self.vacant())
    }
}

impl<I: TypedIndex, T: Clone> IndexMut<I> for Paged<I, T> {
    #[inline]
    fn index_mut(&mut self, index: I) -> &mut T {
        if self.get(index).is_none() {
            self.fill_in(index);
        }
        &mut self.pages[index.at() / PAGE][index.at() % PAGE]
    }
}

impl<I, T> Paged<I, T> {
    fn audit(&self) -> Result<(), Flaw> {
        let in_use = self.pages.iter().filter(|page| !page.is_empty()).count();
        ensure(in_use == self.pages_in_use && self.pages.iter().all(|page| page.len() <= PAGE), "a table is broken")
    }

    /// Whether indexing finds an item for each of the first `count` places.
    pub fn covers(&self, count: usize) -> bool {
        let is_on_page = |at: usize| self.pages.get(at / PAGE).is_some_and(|page| at % PAGE < page.len());
        self.vacant.is_some() || (0..count).all(is_on_page)
    }
}
