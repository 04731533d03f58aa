//! Indices that say what they count, so that a collider's cannot be used as a body's.

use super::image::Image;
use super::reuse::{CloneInPlace, bytes_of};
use super::tracked::Tracked;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

/// A place in a list of one kind of thing. Declare one with `typed_index!`.
pub(crate) trait TypedIndex: Copy + Eq + Ord {
    /// Refers to nothing. It stands in for an `Option` where four bytes matter.
    const NONE: Self;

    /// For trees and SIMD lanes, which hold plain numbers.
    fn from_raw(raw: u32) -> Self;
    fn raw(self) -> u32;

    #[inline]
    fn at(self) -> usize {
        self.raw() as usize
    }

    /// `None` for `NONE`.
    #[inline]
    fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

/// Goes before a table grows to `place`. Growing to `NONE` would take gigabytes, and so end the process, where a panic only
/// poisons one solver.
pub(crate) fn check_growth(place: usize) {
    assert!(place < u32::MAX as usize, "a table cannot grow to an index that is none");
}

macro_rules! typed_index {
    ($($(#[$doc:meta])* $visibility:vis struct $name:ident;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        $visibility struct $name(u32);

        impl $crate::base::TypedIndex for $name {
            const NONE: Self = Self(u32::MAX);

            #[inline]
            fn from_raw(raw: u32) -> Self {
                Self(raw)
            }

            #[inline]
            fn raw(self) -> u32 {
                self.0
            }
        }

        impl $crate::base::Image for $name {
            fn put(&self, writer: &mut $crate::base::ImageWriter) {
                $crate::base::Image::put(&self.0, writer);
            }

            fn take(reader: &mut $crate::base::ImageReader) -> std::result::Result<Self, $crate::base::Flaw> {
                reader.indices().map(Self)
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self(u32::MAX)
            }
        }

        /// For the lists that threads share, which take any index. The way back is always spelt out, as `from_raw`.
        impl From<$name> for u32 {
            #[inline]
            fn from(index: $name) -> u32 {
                index.0
            }
        }
    )+};
}

pub(crate) use typed_index;

typed_index! {
    /// A body's slot. The scene hands slots out, and the simulation uses the same ones.
    pub(crate) struct BodyIndex;
    pub(crate) struct ColliderIndex;
    pub(crate) struct JointIndex;
    pub(crate) struct ClothIndex;
    pub(crate) struct VehicleIndex;
}

/// A list that is indexed by `I` alone. Everything else that a `Tracked` does is reached through `Deref`.
#[derive(CloneInPlace, Image)]
pub(crate) struct IndexVec<I, T> {
    items: Tracked<T>,
    index: PhantomData<fn(I)>,
}

impl<I: TypedIndex, T> IndexVec<I, T> {
    pub const fn new() -> Self {
        Self { items: Tracked::new(), index: PhantomData }
    }

    /// `None` for `NONE`, and past the end.
    #[inline]
    pub fn get(&self, index: I) -> Option<&T> {
        self.items.get(index.at())
    }

    pub fn indices(&self) -> impl Iterator<Item = I> + Clone + use<I, T> {
        (0..self.items.len() as u32).map(I::from_raw)
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.items)
    }
}

impl<I: TypedIndex, T: Clone> IndexVec<I, T> {
    #[inline]
    pub fn get_mut(&mut self, index: I) -> Option<&mut T> {
        self.items.get_mut(index.at())
    }

    /// The item at `index`, after lengthening the list with `fill` if it is too short.
    pub fn grow_to(&mut self, index: I, fill: impl FnMut() -> T) -> &mut T {
        if self.items.len() <= index.at() {
            if self.items.capacity() <= index.at() {
                check_growth(index.at());
                // Doubling would leave up to half of a large world's memory unused.
                self.items.reserve_exact(index.at() + index.at() / 4 + 16 - self.items.len());
            }
            self.items.resize_with(index.at() + 1, fill);
        }
        &mut self[index]
    }
}

impl<I: TypedIndex, T> Default for IndexVec<I, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I, T> Deref for IndexVec<I, T> {
    type Target = Tracked<T>;

    #[inline]
    fn deref(&self) -> &Tracked<T> {
        &self.items
    }
}

impl<I, T> DerefMut for IndexVec<I, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Tracked<T> {
        &mut self.items
    }
}

impl<I: TypedIndex, T> Index<I> for IndexVec<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, index: I) -> &T {
        &self.items[index.at()]
    }
}

impl<I: TypedIndex, T: Clone> IndexMut<I> for IndexVec<I, T> {
    #[inline]
    fn index_mut(&mut self, index: I) -> &mut T {
        &mut self.items[index.at()]
    }
}
