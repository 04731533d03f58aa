//! In place of `linux`, where the cores are the process's and no thread's own.

pub fn note_scheduling() {}

pub fn core_count() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[cfg(all(unix, not(target_family = "wasm")))]
pub fn place(_: libc::pthread_t) {}

#[cfg(all(unix, not(target_family = "wasm")))]
pub fn settle_in(name: &std::ffi::CStr) {
    #[cfg(target_vendor = "apple")]
    // SAFETY: the name ends in a zero.
    unsafe {
        libc::pthread_setname_np(name.as_ptr());
    }
    _ = name;
}
