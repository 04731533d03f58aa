//! The host's callbacks run in the host's floating-point mode, and not in the one that the library works in.
//!
//! On a thread of the host's, that is the mode with which it entered the call or the job. On one of the pool's, it is
//! the mode of the call that started the steps.

use super::float_mode::FloatMode;
use std::cell::Cell;

thread_local! {
    /// None while the thread is in the host's code.
    static HOST_MODE: Cell<Option<FloatMode>> = const { Cell::new(None) };
}

/// Runs the library's `work` for a host that has just called.
#[inline]
pub(crate) fn in_library_mode<R>(work: impl FnOnce() -> R) -> R {
    let found = FloatMode::current();
    with_host_mode(Some(found), || FloatMode::library().run_from(found, work))
}

/// Runs a callback. Whatever it does to the mode is undone when it returns.
#[inline]
pub(crate) fn in_host_mode<R>(callback: impl FnOnce() -> R) -> R {
    let Some(mode) = HOST_MODE.get() else { return callback() };
    x87::with(x87::read(), || with_host_mode(None, || mode.run(callback)))
}

#[inline]
fn with_host_mode<R>(mode: Option<FloatMode>, work: impl FnOnce() -> R) -> R {
    struct Restore<'a>(&'a Cell<Option<FloatMode>>, Option<FloatMode>);
    impl Drop for Restore<'_> {
        #[inline]
        fn drop(&mut self) {
            self.0.set(self.1);
        }
    }
    HOST_MODE.with(|cell| {
        let _restore = Restore(cell, cell.replace(mode));
        work()
    })
}

/// The host's mode on this thread, in a word that another thread can give to `on_behalf_of`.
pub(super) fn host_mode_bits() -> u64 {
    u64::from(HOST_MODE.get().unwrap_or_else(FloatMode::current).to_bits()) | u64::from(x87::read()) << 32
}

/// Runs the library's `work` on a thread of the pool's.
pub(super) fn on_behalf_of<R>(host_mode_bits: u64, work: impl FnOnce() -> R) -> R {
    let mode = FloatMode::from_bits(host_mode_bits as u32);
    x87::with((host_mode_bits >> 32) as u16, || with_host_mode(Some(mode), || FloatMode::library().run(work)))
}

/// The control word of the x87 unit. The library does no arithmetic there, but a host's `long double` does, and
/// `fegetround` reads it.
#[cfg(target_arch = "x86_64")]
mod x87 {
    use std::arch::asm;

    #[inline]
    pub fn read() -> u16 {
        let mut word = 0;
        // SAFETY: stores two bytes to a local.
        unsafe { asm!("fnstcw [{}]", in(reg) &raw mut word, options(nostack, preserves_flags)) };
        word
    }

    #[inline]
    fn write(word: u16) {
        if word != read() {
            // SAFETY: the word was read from such a unit, which no Rust code uses. Old exceptions are cleared, since one
            // that is unmasked would trap.
            unsafe { asm!("fnclex", "fldcw [{}]", in(reg) &raw const word, options(nostack)) };
        }
    }

    #[inline]
    pub fn with<R>(word: u16, work: impl FnOnce() -> R) -> R {
        let found = read();
        write(word);
        let outcome = work();
        write(found);
        outcome
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod x87 {
    pub fn read() -> u16 {
        0
    }

    pub fn with<R>(_: u16, work: impl FnOnce() -> R) -> R {
        work()
    }
}
