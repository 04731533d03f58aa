//! Lists that give up the attempt when they cannot grow.

use super::{ask, need};
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash};

pub(crate) trait Growing {
    fn spare(&self) -> usize;
    fn try_grow(&mut self, count: usize) -> bool;
}

macro_rules! growing {
    ($([$($parameters:tt)*] $list:ty;)*) => {$(
        impl<$($parameters)*> Growing for $list {
            #[inline]
            fn spare(&self) -> usize {
                self.capacity() - self.len()
            }

            fn try_grow(&mut self, count: usize) -> bool {
                self.try_reserve(count).is_ok()
            }
        }
    )*};
}

growing! {
    [T] Vec<T>;
    [T: Eq + Hash, S: BuildHasher] HashSet<T, S>;
    [K: Eq + Hash, V, S: BuildHasher] HashMap<K, V, S>;
}

/// Goes before up to `count` items are added.
#[inline]
pub(crate) fn make_room(list: &mut impl Growing, count: usize) {
    #[cold]
    fn grow(list: &mut dyn Growing, count: usize) {
        ask(|| list.try_grow(count));
    }
    if list.spare() < count {
        grow(list, count);
    }
}

/// An empty one, with room for exactly `count` items.
pub(crate) fn list<T>(count: usize) -> Vec<T> {
    let mut items = Vec::new();
    if ask(|| items.try_reserve_exact(count).is_ok()) { items } else { Vec::with_capacity(count) }
}

pub(crate) fn filled<T: Clone>(item: T, count: usize) -> Vec<T> {
    let mut items = list(count);
    items.resize(count, item);
    items
}

pub(crate) fn copy<T: Copy>(source: &[T]) -> Vec<T> {
    let mut items = list(source.len());
    items.extend_from_slice(source);
    items
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) {
    make_room(items, 1);
    items.push(item);
}

#[inline]
pub(crate) fn extend<T: Copy>(items: &mut Vec<T>, more: &[T]) {
    make_room(items, more.len());
    items.extend_from_slice(more);
}

#[inline]
pub(crate) fn collect<T>(source: impl Iterator<Item = T>) -> Vec<T> {
    let (least, most) = source.size_hint();
    let mut items = list(least);
    if most == Some(least) {
        items.extend(source);
    } else {
        source.for_each(|item| push(&mut items, item));
    }
    items
}

/// Stops at the first error.
pub(crate) fn try_collect<T, E>(mut source: impl Iterator<Item = Result<T, E>>) -> Result<Vec<T>, E> {
    let mut items = list(source.size_hint().0);
    source.try_for_each(|item| item.map(|item| push(&mut items, item)))?;
    Ok(items)
}

/// Frees the spare room, which may take a copy.
pub(crate) fn shrink<T>(items: &mut Vec<T>) {
    if items.spare() > 0 {
        need(size_of_val(&items[..]));
        items.shrink_to_fit();
    }
}
