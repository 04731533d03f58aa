//! The last resort when the system has no memory: enough for a call to reach its next checkpoint and give up.
//!
//! It is static, so it takes no resident memory until it is used, and goes with the library. It has no lock, since
//! waiting for one may allocate.

use std::alloc::Layout;
use std::cell::UnsafeCell;
use std::ptr::null_mut;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// The greatest alignment of the library's types.
const UNIT: usize = 128;
const UNITS: usize = (1 << 20) / UNIT;

#[repr(align(128))]
struct Bytes(UnsafeCell<[u8; UNITS * UNIT]>);

// SAFETY: a unit is used only by the thread that has marked it as taken, and by those that it gives the block to.
unsafe impl Sync for Bytes {}

static BYTES: Bytes = Bytes(UnsafeCell::new([0; _]));
static IS_TAKEN: [AtomicBool; UNITS] = [const { AtomicBool::new(false) }; _];

/// The first free run that is long enough, or null.
pub(super) fn take(layout: Layout) -> *mut u8 {
    let (count, mut first) = (layout.size().div_ceil(UNIT), 0);
    while let Some(run) = IS_TAKEN[first..].get(..count).filter(|_| layout.align() <= UNIT) {
        let claimed = run.iter().take_while(|unit| !unit.load(Relaxed) && !unit.swap(true, Acquire)).count();
        if claimed == count {
            return BYTES.0.get().cast::<u8>().wrapping_add(first * UNIT);
        }
        release(&run[..claimed]);
        first += claimed + 1;
    }
    null_mut()
}

#[inline]
pub(super) fn holds(block: *mut u8) -> bool {
    offset_of(block) < size_of::<Bytes>()
}

/// # Safety
/// `take` gave the block for this layout, and it is no longer used.
#[cold]
pub(super) unsafe fn give_back(block: *mut u8, layout: Layout) {
    release(&IS_TAKEN[offset_of(block) / UNIT..][..layout.size().div_ceil(UNIT)]);
}

#[inline]
fn offset_of(block: *mut u8) -> usize {
    block.addr().wrapping_sub(BYTES.0.get().addr())
}

fn release(units: &[AtomicBool]) {
    units.iter().for_each(|unit| unit.store(false, Release));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_lie_apart_and_their_room_is_used_again() {
        let [small, half, whole] =
            [1, UNITS * UNIT / 2, UNITS * UNIT].map(|size| Layout::from_size_align(size, UNIT).unwrap());
        let (first, second) = (take(small), take(half));
        assert!(holds(first) && first.addr() % UNIT == 0 && second.addr() == first.addr() + UNIT);
        assert!(take(half).is_null() && !holds(null_mut()));
        // SAFETY: each was taken with that layout.
        unsafe {
            give_back(first, small);
            give_back(second, half);
            assert_eq!(take(whole), first);
            give_back(first, whole);
        }
    }
}
