//! Settings that many objects have alike, and both halves read, are stored once.

use super::image::Image;
use super::reuse::CloneInPlace;
use std::ops::Deref;
use std::sync::Arc;

/// More than the kinds of prop that a level places in turn. Each new value is compared with this many.
const REMEMBERED: usize = 16;

/// A share in a value that never changes.
#[derive(Debug, Image)]
pub(crate) struct Shared<T>(Arc<T>);

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> Shared<T> {
    /// None unless this is the only share.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        Arc::get_mut(&mut self.0)
    }

    /// Whether the two are shares in the very same value.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Clone for Shared<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }

    /// A snapshot mostly overwrites a share with its like, which needs no counting.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if !self.is(source) {
            *self = source.clone();
        }
    }
}

/// Hands out shares in the values that it was last given, if they come again.
#[derive(CloneInPlace, Image)]
pub(crate) struct Interner<T> {
    /// The latest first.
    recent: Vec<Shared<T>>,
}

impl<T: PartialEq> Interner<T> {
    pub const fn new() -> Self {
        Self { recent: Vec::new() }
    }

    pub fn share(&mut self, value: T) -> Shared<T> {
        match self.recent.iter().position(|known| **known == value) {
            Some(place) => self.recent[..=place].rotate_right(1),
            None => {
                self.recent.truncate(REMEMBERED - 1);
                self.recent.insert(0, value.into());
            }
        }
        self.recent[0].clone()
    }
}
