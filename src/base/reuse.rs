//! Copying state into memory that is already there, for snapshots, and giving back what is not needed.

pub(crate) use tactus_derive::CloneInPlace;

/// The list's own buffer, without what its items hold.
pub(crate) fn bytes_of<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}

/// Frees a part's scratch and the spare room in its lists, which a clone does not have.
pub(crate) fn shed_spare_memory(part: &mut impl Clone) {
    *part = part.clone();
}

/// Frees most of a list that a flood, such as the loading of a level, has made far longer than is now `used`.
pub(crate) fn shrink_after_flood<T>(list: &mut Vec<T>, used: usize) {
    if is_flooded(list, used) {
        list.shrink_to(2 * used);
    }
}

pub(super) fn is_flooded<T>(list: &Vec<T>, used: usize) -> bool {
    /// Room that is never worth giving back.
    const USUAL: usize = 1024;
    list.capacity() > 8 * used + USUAL
}

/// Makes a large value in a frame of its own. The copies that Rust makes on the way to the heap would otherwise add up
/// in its callers' frames, and so in the stack that the host must have.
#[inline(never)]
pub(crate) fn boxed<T>(make: impl FnOnce() -> T) -> Box<T> {
    Box::new(make())
}
