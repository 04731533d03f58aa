//! A flat list that keeps a journal, so that snapshots need not copy it. Every way to write it goes through that.

use super::image::Image;
use super::journal::{Journalled, ListJournal, Order};
use bytemuck::Pod;
use std::ops::{Deref, DerefMut, Index, IndexMut, Range};

/// Debug builds check a `Named` borrow of a list that is up to this long. A longer one would slow each step too much.
const LONGEST_CHECKED: usize = 2048;

/// It reads like a `Vec`. Its items must have no interior mutability, unless the field is `#[copied]`.
#[derive(Image)]
pub(crate) struct Tracked<T> {
    items: Vec<T>,
    #[scratch]
    journal: ListJournal<T>,
}

impl<T> Tracked<T> {
    pub const fn new() -> Self {
        Self { items: Vec::new(), journal: ListJournal::new() }
    }

    /// A new place is none of a snapshot's, or else was kept when it was cut off.
    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
    }

    /// The places that may have been overwritten since the snapshot at `place`, some of them more than once.
    pub fn written_since(&self, place: usize) -> impl Iterator<Item = usize> {
        self.journal.written_since(place)
    }

    pub fn reserve_exact(&mut self, additional: usize) {
        self.items.reserve_exact(additional);
    }

    pub fn shrink_to(&mut self, capacity: usize) {
        self.items.shrink_to(capacity);
    }

    pub fn shrink_to_fit(&mut self) {
        self.items.shrink_to_fit();
    }
}

impl<T: Clone> Tracked<T> {
    #[inline]
    pub fn get_mut(&mut self, place: usize) -> Option<&mut T> {
        self.journal.keep(place, &self.items);
        self.items.get_mut(place)
    }

    #[inline]
    pub fn range_mut(&mut self, places: Range<usize>) -> &mut [T] {
        self.journal.keep_range(places.clone(), &self.items);
        &mut self.items[places]
    }

    /// A snapshot pays for all of them.
    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.range_mut(0..self.items.len()).iter_mut()
    }

    #[inline]
    pub fn swap(&mut self, first: usize, second: usize) {
        self.journal.keep(first, &self.items);
        self.journal.keep(second, &self.items);
        self.items.swap(first, second);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.journal.keep(self.items.len().checked_sub(1)?, &self.items);
        self.items.pop()
    }

    pub fn truncate(&mut self, len: usize) {
        self.journal.keep_range(len..self.items.len(), &self.items);
        self.items.truncate(len);
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    pub fn resize(&mut self, len: usize, item: T) {
        self.resize_with(len, || item.clone());
    }

    pub fn resize_with(&mut self, len: usize, fill: impl FnMut() -> T) {
        self.journal.keep_range(len..self.items.len(), &self.items);
        self.items.resize_with(len, fill);
    }

    /// Returns the items that it had.
    pub fn replace(&mut self, items: Vec<T>) -> Vec<T> {
        self.journal.keep_range(0..self.items.len(), &self.items);
        std::mem::replace(&mut self.items, items)
    }

    /// As `mem::swap`, but it leaves each journal where it is.
    pub fn exchange(&mut self, other: &mut Self) {
        let items = self.replace(other.replace(Vec::new()));
        other.replace(items);
    }

    /// Empties it, and gives back its memory.
    pub fn free(&mut self) {
        self.replace(Vec::new());
    }

    /// All items, for a kernel that writes none but the `named` ones.
    #[inline]
    pub fn write_only(&mut self, named: &Names<impl Iterator<Item = usize> + Clone>) -> Named<'_, T>
    where
        T: Pod,
    {
        if self.journal.is_on() {
            match named.dense_span() {
                Some(span) => self.journal.keep_range(span, &self.items),
                None => self.journal.keep_each(named.places.clone(), &self.items),
            }
        }
        Named { digest: self.digest_of_unkept(), list: self }
    }

    fn digest_of_unkept(&self) -> Option<u64>
    where
        T: Pod,
    {
        (cfg!(debug_assertions) && self.journal.is_on() && self.items.len() <= LONGEST_CHECKED).then(|| {
            let unkept = self.items.iter().enumerate().filter(|&(place, _)| self.journal.needs(place));
            unkept.fold(0, |digest, (_, item)| xxhash_rust::xxh3::xxh3_64_with_seed(bytemuck::bytes_of(item), digest))
        })
    }
}

/// The places that a kernel may write, in one list or several.
pub(crate) struct Names<P> {
    places: P,
    /// Worked out when a journal first asks.
    dense_span: std::cell::OnceCell<Option<Range<usize>>>,
}

impl<P: Iterator<Item = usize> + Clone> Names<P> {
    pub fn new(places: P) -> Self {
        Self { places, dense_span: Default::default() }
    }

    /// From the first to the last, if they fill half of that. One copy of it all is then quicker than one of each.
    fn dense_span(&self) -> Option<Range<usize>> {
        let find = || {
            let widen = |(first, last, count): (usize, usize, usize), at| (first.min(at), last.max(at), count + 1);
            let (first, last, count) = self.places.clone().fold((usize::MAX, 0, 0), widen);
            (count > 0 && last - first < 2 * count).then_some(first..last + 1)
        };
        self.dense_span.get_or_init(find).clone()
    }
}

/// See `Tracked::write_only`.
pub(crate) struct Named<'a, T: Pod> {
    list: &'a mut Tracked<T>,
    digest: Option<u64>,
}

impl<T: Pod> Deref for Named<'_, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.list.items
    }
}

impl<T: Pod> DerefMut for Named<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.list.items
    }
}

impl<T: Pod> Drop for Named<'_, T> {
    fn drop(&mut self) {
        let is_intact = || std::thread::panicking() || self.digest == self.list.digest_of_unkept();
        debug_assert!(is_intact(), "a kernel wrote a record that it had not named");
    }
}

impl<T: Clone> Journalled for Tracked<T> {
    fn obey(&mut self, order: Order) {
        self.journal.obey(order, &mut self.items);
    }
}

impl<T: Clone> Clone for Tracked<T> {
    /// With the journal, so that it can take the list's place.
    fn clone(&self) -> Self {
        match self.journal.is_left_out() {
            true => Self { items: Vec::new(), journal: ListJournal::left_out() },
            false => Self { items: self.items.clone(), journal: self.journal.clone() },
        }
    }

    /// A write of all items.
    fn clone_from(&mut self, source: &Self) {
        if !source.journal.is_left_out() {
            self.journal.keep_range(0..self.items.len(), &self.items);
            self.items.clone_from(&source.items);
        }
    }
}

impl<T> Default for Tracked<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Deref for Tracked<T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<'a, T> IntoIterator for &'a Tracked<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}

impl<T> Index<usize> for Tracked<T> {
    type Output = T;

    #[inline]
    fn index(&self, place: usize) -> &T {
        &self.items[place]
    }
}

impl<T: Clone> IndexMut<usize> for Tracked<T> {
    #[inline]
    fn index_mut(&mut self, place: usize) -> &mut T {
        self.journal.keep(place, &self.items);
        &mut self.items[place]
    }
}
