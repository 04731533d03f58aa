//! The images of tuples, lists, maps and pointers.

use super::{Flaw, Image, ImageReader, ImageWriter};
use crate::base::memory;
use arrayvec::ArrayVec;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

/// The most that sorting a hash table takes for each entry.
const SORTED_ENTRY_BYTES: usize = 48;

macro_rules! tuples {
    ($(($($part:ident $place:tt),*))*) => {$(
        impl<$($part: Image),*> Image for ($($part,)*) {
            fn put(&self, writer: &mut ImageWriter) {
                $(self.$place.put(writer);)*
            }

            fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
                Ok(($($part::take(reader)?,)*))
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2));

impl<T> Image for PhantomData<T> {
    fn put(&self, _: &mut ImageWriter) {}

    fn take(_: &mut ImageReader) -> Result<Self, Flaw> {
        Ok(Self)
    }
}

impl<T: Image> Image for Option<T> {
    fn put(&self, writer: &mut ImageWriter) {
        self.is_some().put(writer);
        self.iter().for_each(|value| value.put(writer));
    }

    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        bool::take(reader)?.then(|| T::take(reader)).transpose()
    }
}

impl<T: Image> Image for Reverse<T> {
    fn put(&self, writer: &mut ImageWriter) {
        self.0.put(writer);
    }

    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        T::take(reader).map(Self)
    }
}

impl<T: Image> Image for Range<T> {
    fn put(&self, writer: &mut ImageWriter) {
        self.start.put(writer);
        self.end.put(writer);
    }

    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        Ok(T::take(reader)?..T::take(reader)?)
    }
}

impl<T: Image, const N: usize> Image for [T; N] {
    fn put(&self, writer: &mut ImageWriter) {
        self.iter().for_each(|item| item.put(writer));
    }

    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        let mut items = ArrayVec::<T, N>::new();
        for _ in 0..N {
            items.push(T::take(reader)?);
        }
        items.into_inner().map_err(|_| Flaw("an array is short"))
    }
}

impl ImageWriter<'_> {
    /// As a `Vec` of them is written.
    pub fn list<'i, T: Image + 'i>(&mut self, items: impl ExactSizeIterator<Item = &'i T>) {
        self.count(items.len());
        items.for_each(|item| item.put(self));
    }

    fn map<'i, K: Image + 'i, V: Image + 'i>(&mut self, entries: impl ExactSizeIterator<Item = (&'i K, &'i V)>) {
        self.count(entries.len());
        for (key, value) in entries {
            key.put(self);
            value.put(self);
        }
    }
}

macro_rules! lists {
    ($($list:ident $(: $bound:ident)?),*) => {$(
        impl<T: Image $(+ $bound)?> Image for $list<T> {
            fn put(&self, writer: &mut ImageWriter) {
                writer.list(self.iter());
            }

            fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
                reader.list(T::take).map(Self::from_iter)
            }
        }
    )*};
}

lists!(Vec, VecDeque, BinaryHeap: Ord, BTreeSet: Ord);

impl<K: Image + Ord, V: Image> Image for BTreeMap<K, V> {
    fn put(&self, writer: &mut ImageWriter) {
        writer.map(self.iter());
    }

    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        reader.list(Image::take).map(Self::from_iter)
    }
}

impl<K: Image + Ord + Hash, V: Image, S: BuildHasher + Default> Image for HashMap<K, V, S> {
    fn put(&self, writer: &mut ImageWriter) {
        memory::need(self.len() * SORTED_ENTRY_BYTES);
        writer.map(BTreeMap::from_iter(self).into_iter());
    }

    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        reader.list(Image::take).map(Self::from_iter)
    }
}

impl<T: Image + Ord + Hash, S: BuildHasher + Default> Image for HashSet<T, S> {
    fn put(&self, writer: &mut ImageWriter) {
        memory::need(self.len() * SORTED_ENTRY_BYTES);
        writer.list(BTreeSet::from_iter(self).into_iter());
    }

    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        reader.list(T::take).map(Self::from_iter)
    }
}

impl<T: Image> Image for Box<T> {
    fn put(&self, writer: &mut ImageWriter) {
        T::put(self, writer);
    }

    /// It has a frame of its own, as `boxed` does.
    #[inline(never)]
    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        reader.nested(T::take).map(Self::new)
    }
}

/// What is shared is written once, and is shared again when it is read.
impl<T: Image + 'static> Image for Arc<T> {
    fn put(&self, writer: &mut ImageWriter) {
        if writer.share(Self::as_ptr(self).addr()) {
            T::put(self, writer);
        }
    }

    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        reader.share(|reader| T::take(reader).map(Self::new))
    }
}

/// Empty ones of unlike types may have the same address, so these are not shared.
impl<T: Image> Image for Arc<[T]> {
    fn put(&self, writer: &mut ImageWriter) {
        writer.list(self.iter());
    }

    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        reader.list(T::take).map(Self::from)
    }
}
