//! A table that holds memory only where it has items, wherever in the range of indices those lie.

use super::image::{Flaw, Image, ensure};
use super::index::{TypedIndex, check_growth};
use super::journal::{Entries, Journalled, ListJournal, Order};
use super::reuse::bytes_of;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

/// Items on a page. With more, each survivor of an unloaded level keeps more memory; with fewer, the list of pages leaves
/// the cache.
const PAGE: usize = 64;

/// Indexed like an `IndexVec`, at the price of one more pointer. A place that is on no page reads as the *vacant* item.
#[derive(Image)]
#[audited]
pub(crate) struct Paged<I, T> {
    pages: Pages<T>,
    vacant: Option<T>,
    #[scratch]
    journal: ListJournal<Option<T>>,
    index: PhantomData<fn(I)>,
}

impl<I: TypedIndex, T> Paged<I, T> {
    /// Each page must be filled with no gaps. Its vacant item is the first that `trim` lets go of.
    pub const fn dense() -> Self {
        Self { pages: Pages::new(), vacant: None, journal: ListJournal::new(), index: PhantomData }
    }

    pub fn sparse(vacant: T) -> Self {
        Self { vacant: Some(vacant), ..Self::dense() }
    }

    /// `None` for a place that is on no page.
    #[inline]
    pub fn get(&self, index: I) -> Option<&T> {
        self.pages.get(index.at())
    }

    /// Those on the pages.
    pub fn items(&self) -> impl Iterator<Item = (I, &T)> {
        let pages = self.pages.list.iter().zip((0..).step_by(PAGE));
        pages.flat_map(|(page, first)| (first..).map(I::from_raw).zip(page))
    }

    /// The places that may have been written since the snapshot at `place`, some of them more than once.
    pub fn written_since(&self, place: usize) -> impl Iterator<Item = I> {
        self.journal.written_since(place).map(|at| I::from_raw(at as u32))
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.pages.list) + self.pages.in_use * PAGE * size_of::<T>()
    }

    #[cold]
    fn vacant(&self) -> &T {
        self.vacant.as_ref().expect("a dense table has no gaps")
    }
}

impl<I: TypedIndex, T: Clone> Paged<I, T> {
    #[inline]
    pub fn get_mut(&mut self, index: I) -> Option<&mut T> {
        self.get(index)?;
        self.journal.keep(index.at(), &self.pages);
        self.pages.list.get_mut(index.at() / PAGE)?.get_mut(index.at() % PAGE)
    }

    /// A snapshot pays for all of them.
    pub fn items_mut(&mut self) -> impl Iterator<Item = (I, &mut T)> {
        (0..self.pages.list.len()).for_each(|page| self.journal.keep_range(self.pages.places_on(page), &self.pages));
        let pages = self.pages.list.iter_mut().zip((0..).step_by(PAGE));
        pages.flat_map(|(page, first)| (first..).map(I::from_raw).zip(page))
    }

    pub fn set(&mut self, index: I, item: T) {
        let filled = self.pages.places_on(index.at() / PAGE).end;
        self.journal.keep_range(filled.min(index.at())..index.at() + 1, &self.pages);
        self.pages.set(index.at(), item, self.vacant.as_ref());
    }

    /// Lets go of each page on which no item `is_needed`.
    pub fn trim(&mut self, is_needed: impl Fn(I, &T) -> bool) {
        for page in 0..self.pages.list.len() {
            let (places, items) = (self.pages.places_on(page), &self.pages.list[page]);
            if !places.clone().zip(items).any(|(at, item)| is_needed(I::from_raw(at as u32), item)) {
                self.vacant = self.vacant.take().or_else(|| items.last().cloned());
                self.journal.keep_range(places.clone(), &self.pages);
                self.pages.cut_off(places.start);
            }
        }
        let list = &mut self.pages.list;
        list.truncate(list.iter().rposition(|page| !page.is_empty()).map_or(0, |last| last + 1));
        list.shrink_to_fit();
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

impl<I, T: Clone> Journalled for Paged<I, T> {
    fn obey(&mut self, order: Order) {
        self.journal.obey(order, &mut self.pages);
    }
}

impl<I, T: Clone> Clone for Paged<I, T> {
    /// With the journal, so that it can take the table's place.
    fn clone(&self) -> Self {
        let (pages, vacant, journal) = match self.journal.is_left_out() {
            true => (Pages::new(), None, ListJournal::left_out()),
            false => (self.pages.clone(), self.vacant.clone(), self.journal.clone()),
        };
        Self { pages, vacant, journal, index: PhantomData }
    }

    /// A write of all items.
    fn clone_from(&mut self, source: &Self) {
        if !source.journal.is_left_out() {
            self.journal.keep_range(0..PAGE * self.pages.list.len().max(source.pages.list.len()), &self.pages);
            (self.pages, self.vacant) = (source.pages.clone(), source.vacant.clone());
        }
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
        self.journal.keep(index.at(), &self.pages);
        &mut self.pages.list[index.at() / PAGE][index.at() % PAGE]
    }
}

impl<I, T> Paged<I, T> {
    fn audit(&self) -> Result<(), Flaw> {
        let in_use = self.pages.list.iter().filter(|page| !page.is_empty()).count();
        ensure(
            in_use == self.pages.in_use && self.pages.list.iter().all(|page| page.len() <= PAGE),
            "a table is broken",
        )
    }

    /// Whether indexing finds an item for each of the first `count` places.
    pub fn covers(&self, count: usize) -> bool {
        let is_on_page = |at: usize| self.pages.get(at).is_some();
        self.vacant.is_some() || (0..count).all(is_on_page)
    }
}

#[derive(Clone, Image)]
struct Pages<T> {
    list: Vec<Vec<T>>,
    in_use: usize,
}

impl<T> Pages<T> {
    const fn new() -> Self {
        Self { list: Vec::new(), in_use: 0 }
    }

    #[inline]
    fn get(&self, place: usize) -> Option<&T> {
        self.list.get(place / PAGE)?.get(place % PAGE)
    }

    fn places_on(&self, page: usize) -> Range<usize> {
        page * PAGE..page * PAGE + self.list.get(page).map_or(0, Vec::len)
    }

    /// Takes `place` off its page, with those after it.
    fn cut_off(&mut self, place: usize) {
        if self.get(place).is_some() {
            let page = &mut self.list[place / PAGE];
            page.truncate(place % PAGE);
            if page.is_empty() {
                (*page, self.in_use) = (Vec::new(), self.in_use - 1);
            }
        }
    }

    /// Any gap before it on its page is filled with `vacant`, or else with copies of it.
    fn set(&mut self, place: usize, item: T, vacant: Option<&T>)
    where
        T: Clone,
    {
        check_growth(place);
        self.list.resize_with(self.list.len().max(place / PAGE + 1), Vec::new);
        let page = &mut self.list[place / PAGE];
        if let Some(old) = page.get_mut(place % PAGE) {
            *old = item;
            return;
        }
        self.in_use += usize::from(page.is_empty());
        page.reserve_exact(PAGE - page.len());
        page.resize_with(place % PAGE, || vacant.unwrap_or(&item).clone());
        page.push(item);
    }
}

/// `None` stands for a place that is on no page.
impl<T: Clone> Entries<Option<T>> for Pages<T> {
    fn end(&self) -> usize {
        usize::MAX
    }

    fn copy_out(&self, first: usize, values: &mut [Option<T>]) {
        for (place, value) in (first..).zip(values) {
            match (value, self.get(place)) {
                (Some(value), Some(item)) => value.clone_from(item),
                (value, item) => *value = item.cloned(),
            }
        }
    }

    fn append_to(&self, places: Range<usize>, values: &mut Vec<Option<T>>) {
        values.extend(places.map(|place| self.get(place).cloned()));
    }

    fn overwrite(&mut self, first: usize, values: &[Option<T>]) {
        for (place, value) in (first..).zip(values) {
            match (self.list.get_mut(place / PAGE).and_then(|page| page.get_mut(place % PAGE)), value) {
                (Some(item), Some(value)) => item.clone_from(value),
                (None, Some(value)) => self.set(place, value.clone(), None),
                (_, None) => self.cut_off(place),
            }
        }
    }

    fn set_end(&mut self, _: usize, _: Option<&Option<T>>) {}
}
