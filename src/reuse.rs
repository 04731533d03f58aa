//! Copying state into memory that is already there, for snapshots.

/// Implements `Clone` field by field, so that `clone_from` keeps the target's buffers; a derived one replaces them.
/// Every field must be listed. Those after `scratch:` hold nothing that matters between calls, and are not copied.
macro_rules! clone_in_place {
    ($name:ident $(<$item:ident>)? { $($field:ident),* $(,)? $(; scratch: $($scratch:ident),+ $(,)?)? }) => {
        impl$(<$item: Clone>)? Clone for $name$(<$item>)? {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field),)* $($($scratch: Default::default(),)+)? }
            }

            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)*
            }
        }
    };
}

pub(crate) use clone_in_place;

/// The list's own buffer, without what its items hold.
pub(crate) fn bytes_of<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
