//! The default allocator: large blocks come straight from the system's pages.
//!
//! A world's arrays grow by doubling. `malloc` copies the over-aligned ones and keeps the holes that they leave, which
//! adds a tenth or more to a large world's resident memory. Mapped pages grow without a copy, are resident only once
//! written, and go back when freed.

pub(super) use platform::Pages;

#[cfg(not(target_os = "linux"))]
mod platform {
    pub use std::alloc::System as Pages;
}

#[cfg(target_os = "linux")]
mod platform {
    use libc::{MAP_ANONYMOUS, MAP_FAILED, MAP_PRIVATE, MREMAP_MAYMOVE, PROT_READ, PROT_WRITE};
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::ffi::c_void;
    use std::ptr::{copy_nonoverlapping, null_mut};

    /// Bytes. Smaller blocks are not worth a system call.
    const LARGE: usize = 64 << 10;
    const LEAST_PAGE: usize = 4096;

    pub struct Pages;

    fn is_mapped(layout: Layout) -> bool {
        layout.size() >= LARGE && layout.align() <= LEAST_PAGE
    }

    fn or_null(block: *mut c_void) -> *mut u8 {
        if block == MAP_FAILED { null_mut() } else { block.cast() }
    }

    // SAFETY: a mapping starts on a page, and a block's layout alone says which of the two sources it came from.
    unsafe impl GlobalAlloc for Pages {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            // SAFETY: the caller promises a size above 0, and a new private mapping disturbs nothing.
            unsafe {
                if !is_mapped(layout) {
                    return System.alloc(layout);
                }
                or_null(libc::mmap(
                    null_mut(),
                    layout.size(),
                    PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS,
                    -1,
                    0,
                ))
            }
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            // SAFETY: the block came from `alloc` with this layout.
            unsafe {
                if is_mapped(layout) {
                    libc::munmap(block.cast(), layout.size());
                } else {
                    System.dealloc(block, layout);
                }
            }
        }

        unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            // SAFETY: as in `dealloc`, and the caller promises that `size` makes a valid layout.
            unsafe {
                let wanted = Layout::from_size_align_unchecked(size, layout.align());
                match (is_mapped(layout), is_mapped(wanted)) {
                    (false, false) => System.realloc(block, layout, size),
                    (true, true) => or_null(libc::mremap(block.cast(), layout.size(), size, MREMAP_MAYMOVE)),
                    _ => {
                        let moved = self.alloc(wanted);
                        if !moved.is_null() {
                            copy_nonoverlapping(block, moved, size.min(layout.size()));
                            self.dealloc(block, layout);
                        }
                        moved
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_block_keeps_its_contents_and_alignment_as_it_grows_and_shrinks() {
        #[derive(Clone, Copy)]
        #[repr(align(64))]
        struct Line(usize);
        let mut lines = Vec::new();
        for count in [10, 3000, 100_000, 5000, 20, 50_000] {
            lines.truncate(count);
            lines.extend((lines.len()..count).map(Line));
            lines.shrink_to_fit();
            assert!(lines.as_ptr().is_aligned() && lines.iter().map(|line| line.0).eq(0..count));
        }
    }
}
