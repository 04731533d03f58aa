//! The process-wide allocator hook.
//!
//! A block can outlive the allocator's turn, so one byte after its end names the allocator that made it. Rust gives a
//! block's size when freeing it, and a byte in front would cost a whole alignment.
//!
//! A block that is refused, and that Rust cannot do without, comes from the system or else from the `reserve`.
//! `base/memory` says what then becomes of the call.

use super::pages::Pages;
use super::reserve;
use super::status::guard;
use crate::api::TactusStatus;
use crate::base::{Error, Result, memory};
use crate::jobs::{ProcessWide, in_host_mode, is_under_process_lock};
use std::alloc::{GlobalAlloc, Layout};
use std::ffi::c_void;
use std::hint::black_box;
use std::ptr::{NonNull, copy_nonoverlapping, null_mut, with_exposed_provenance_mut};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};

/// Gives `size` bytes, never 0, at a multiple of `alignment`, a power of two, or NULL to refuse. A call whose memory
/// is sized by its input then gives `TACTUS_ERROR_OUT_OF_MEMORY`. Work that cannot stop, such as a step, takes the block
/// from the system, with `TACTUS_WARNING_OUT_OF_MEMORY`.
pub type TactusAllocate =
    Option<unsafe extern "C" fn(size: usize, alignment: usize, user_data: *mut c_void) -> *mut c_void>;

/// Takes back a block, with the size and alignment that it was asked for with.
pub type TactusDeallocate =
    Option<unsafe extern "C" fn(block: *mut c_void, size: usize, alignment: usize, user_data: *mut c_void)>;

struct HostAllocator {
    allocate: unsafe extern "C" fn(usize, usize, *mut c_void) -> *mut c_void,
    deallocate: unsafe extern "C" fn(*mut c_void, usize, usize, *mut c_void),
    user_data: usize,
}

/// By tag. Entries are never replaced, and the one at `SYSTEM` stays empty.
static HOSTS: [OnceLock<HostAllocator>; 256] = [const { OnceLock::new() }; 256];
const SYSTEM: u8 = 0;
static REGISTERING: ProcessWide<()> = ProcessWide::new(());
static CURRENT: AtomicU8 = AtomicU8::new(SYSTEM);

#[inline]
fn current_tag() -> u8 {
    let tag = CURRENT.load(Ordering::Acquire);
    if tag == SYSTEM || is_under_process_lock() { SYSTEM } else { tag }
}

struct Tagged;

#[cfg_attr(not(feature = "foreign-global-allocator"), global_allocator)]
#[cfg_attr(feature = "foreign-global-allocator", allow(dead_code))]
static ALLOCATOR: Tagged = Tagged;

/// `layout` with room for the tag; none if that overflows.
fn with_tag(layout: Layout) -> Option<Layout> {
    Layout::from_size_align(layout.size() + 1, layout.align()).ok()
}

/// # Safety
/// `block` is null or has room for `size + 1` bytes.
unsafe fn tagged(block: *mut u8, size: usize, tag: u8) -> *mut u8 {
    if !block.is_null() {
        // SAFETY: as the caller promises.
        unsafe { block.add(size).write(tag) };
    }
    block
}

/// `memory::attempt`. A call whose memory is sized by its input does its work in one.
#[inline]
pub(super) fn attempt<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    memory::attempt(system_has_room, work)
}

fn system_has_room(bytes: usize) -> bool {
    // SAFETY: the size is not 0, and the block goes back with its layout.
    Layout::array::<u8>(bytes.max(1)).is_ok_and(|layout| unsafe {
        let block = NonNull::new(black_box(Pages.alloc(layout)));
        block.inspect(|block| Pages.dealloc(block.as_ptr(), layout)).is_some()
    })
}

/// In place of a block that was refused. Like those of the system, it has the tag `SYSTEM`.
///
/// # Safety
/// The size is not 0.
#[cold]
unsafe fn substitute(whole: Layout) -> *mut u8 {
    if !memory::note_refusal() {
        return null_mut();
    }
    // SAFETY: as the caller promises.
    let block = unsafe { Pages.alloc(whole) };
    if block.is_null() { reserve::take(whole) } else { block }
}

// SAFETY: each block has the size and alignment asked for, and goes back to its allocator with the same layout.
unsafe impl GlobalAlloc for Tagged {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(whole) = with_tag(layout) else { return null_mut() };
        let tag = current_tag();
        // SAFETY: the size is not 0, and the host gives a function that any thread may call with its pointer.
        unsafe {
            let block = match HOSTS[usize::from(tag)].get() {
                None => Pages.alloc(whole),
                Some(host) => in_host_mode(|| (host.allocate)(whole.size(), whole.align(), host.user_data())).cast(),
            };
            let (block, tag) = if block.is_null() { (substitute(whole), SYSTEM) } else { (block, tag) };
            tagged(block, layout.size(), tag)
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block came from `alloc` with this layout, so the larger one is valid and the tag is there.
        unsafe {
            let whole = Layout::from_size_align_unchecked(layout.size() + 1, layout.align());
            match HOSTS[usize::from(block.add(layout.size()).read())].get() {
                None if reserve::holds(block) => reserve::give_back(block, whole),
                None => Pages.dealloc(block, whole),
                Some(host) => {
                    in_host_mode(|| (host.deallocate)(block.cast(), whole.size(), whole.align(), host.user_data()))
                }
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `dealloc`, and the caller promises that `size` makes a valid layout.
        unsafe {
            let wanted = Layout::from_size_align_unchecked(size, layout.align());
            let is_system = block.add(layout.size()).read() == SYSTEM && current_tag() == SYSTEM;
            if is_system
                && !reserve::holds(block)
                && let Some((old, new)) = with_tag(layout).zip(with_tag(wanted))
            {
                // The system can often grow a block where it is.
                let grown = Pages.realloc(block, old, new.size());
                if !grown.is_null() {
                    return tagged(grown, size, SYSTEM);
                }
            }
            let moved = self.alloc(wanted);
            if !moved.is_null() {
                copy_nonoverlapping(block, moved, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

impl HostAllocator {
    fn user_data(&self) -> *mut c_void {
        with_exposed_provenance_mut(self.user_data)
    }

    /// Its tag, which is a new one unless it has been set before.
    fn register(self) -> Result<u8> {
        let identity = |host: &Self| (host.allocate as usize, host.deallocate as usize, host.user_data);
        let fits = |tag: &u8| HOSTS[usize::from(*tag)].get().is_none_or(|host| identity(host) == identity(&self));
        let tag = (1..=u8::MAX).find(fits).ok_or_else(|| Error::limit("255 different allocators have been set"))?;
        HOSTS[usize::from(tag)].get_or_init(|| self);
        Ok(tag)
    }
}

/// Takes all later heap memory, for every solver and shape, from the host. Two NULL functions go back to the system's
/// allocator. It can be called at any time: a block is always returned to the allocator that gave it, so the functions
/// and `user_data` must stay usable while any of their blocks is out. Any thread may call them, several at once, and
/// they must not call the library.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_set_allocator(
    allocate: TactusAllocate,
    deallocate: TactusDeallocate,
    user_data: *mut c_void,
) -> TactusStatus {
    guard(|| {
        if cfg!(feature = "foreign-global-allocator") {
            return Err(Error::state("this build leaves allocation to the program's own `#[global_allocator]`"));
        }
        let user_data = user_data.expose_provenance();
        let tag = match (allocate, deallocate) {
            (Some(allocate), Some(deallocate)) => {
                REGISTERING.write(|()| HostAllocator { allocate, deallocate, user_data }.register())?
            }
            (None, None) => SYSTEM,
            _ => return Err(Error::argument("only one of `allocate` and `deallocate` is null")),
        };
        CURRENT.store(tag, Ordering::Release);
        Ok(())
    })
}
