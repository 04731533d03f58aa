//! Somebody else's static library in Rust, with an allocator of its own.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

struct Counter(AtomicUsize);

#[global_allocator]
static ALLOCATOR: Counter = Counter(AtomicUsize::new(0));

// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.0.fetch_add(1, Ordering::Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[cfg_attr(not(feature = "stand-in"), unsafe(export_name = "neighbour_allocate"))]
#[cfg_attr(feature = "stand-in", unsafe(export_name = "tactus_stand_in_allocate"))]
pub extern "C" fn allocate(count: usize) -> usize {
    for number in 0..count {
        black_box(Box::new(number));
    }
    ALLOCATOR.0.load(Ordering::Relaxed)
}

#[cfg_attr(not(feature = "stand-in"), unsafe(export_name = "neighbour_catch"))]
#[cfg_attr(feature = "stand-in", unsafe(export_name = "tactus_stand_in_catch"))]
pub extern "C" fn catch() -> i32 {
    let token = Arc::new(());
    let outcome = panic::catch_unwind(|| {
        let _held = black_box(token.clone());
        panic!("on purpose");
    });
    i32::from(outcome.is_err() && Arc::strong_count(&token) == 1)
}
