//! The floating-point mode that all of the library's arithmetic assumes.

use std::marker::PhantomData;

/// While this lives, the thread rounds to nearest, traps on nothing, and treats subnormal numbers as zero. Results
/// then do not depend on what the host has set, and velocities that decay toward zero do not slow a step down.
pub(crate) struct FloatMode {
    /// The host's setting, if it differs.
    saved: Option<register::Value>,
    same_thread: PhantomData<*const ()>,
}

/// A mode that a thread had.
#[derive(Clone, Copy)]
pub(crate) struct FoundMode(register::Value);

impl FoundMode {
    pub fn now() -> Self {
        Self(register::read())
    }

    /// Goes back to this mode for a while, to run the host's code.
    #[must_use = "the mode is restored when the guard is dropped"]
    pub fn resume(self) -> FloatMode {
        let saved = Some(register::read());
        register::write(self.0);
        FloatMode { saved, same_thread: PhantomData }
    }
}

impl FloatMode {
    #[inline]
    #[must_use = "the mode is restored when the guard is dropped"]
    pub fn enter() -> Self {
        let found = register::read();
        let wanted = found & !register::CONTROL | register::WANTED;
        let saved = (found != wanted).then(|| {
            register::write(wanted);
            found
        });
        Self { saved, same_thread: PhantomData }
    }
}

impl Drop for FloatMode {
    #[inline]
    fn drop(&mut self) {
        if let Some(saved) = self.saved {
            register::write(saved);
        }
    }
}

/// MXCSR.
#[cfg(target_arch = "x86_64")]
mod register {
    use std::arch::asm;

    pub type Value = u32;
    /// All but the flags that record past exceptions.
    pub const CONTROL: Value = 0xffc0;
    /// Flush to zero, the six exception masks, and denormals are zero.
    pub const WANTED: Value = 0x8000 | 0x1f80 | 0x0040;

    #[inline]
    pub fn read() -> Value {
        let mut value = 0;
        // SAFETY: stores four bytes to a local.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut value, options(nostack, preserves_flags)) };
        value
    }

    #[inline]
    pub fn write(value: Value) {
        // SAFETY: no reserved bit is set. The compiler assumes the default mode, from which ours differs only for
        // subnormal numbers, and no memory access depends on those.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const value, options(nostack)) };
    }
}

/// FPCR.
#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub type Value = u64;
    /// Default NaN, flush to zero and rounding; the traps; the alternative behaviours.
    pub const CONTROL: Value = 0x03c0_0000 | 0x9f00 | 0x7;
    /// Flush to zero, which here covers inputs too.
    pub const WANTED: Value = 1 << 24;

    #[inline]
    pub fn read() -> Value {
        let value;
        // SAFETY: reads a register that user code may read.
        unsafe { asm!("mrs {}, fpcr", out(reg) value, options(nostack, preserves_flags)) };
        value
    }

    #[inline]
    pub fn write(value: Value) {
        // SAFETY: no reserved bit is changed. The compiler assumes the default mode, from which ours differs only for
        // subnormal numbers, and no memory access depends on those.
        unsafe { asm!("msr fpcr, {}", in(reg) value, options(nostack)) };
    }
}

/// Other processors keep the mode that they have.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod register {
    pub type Value = u32;
    pub const CONTROL: Value = 0;
    pub const WANTED: Value = 0;

    pub fn read() -> Value {
        0
    }

    pub fn write(_: Value) {}
}

#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests {
    use super::*;
    use std::hint::black_box;

    fn half_of_the_least_normal() -> u32 {
        black_box(black_box(f32::MIN_POSITIVE) * black_box(0.5)).to_bits()
    }

    #[test]
    fn subnormals_are_flushed_until_the_outermost_guard_is_dropped() {
        let outer = FloatMode::enter();
        drop(FloatMode::enter());
        assert_eq!(half_of_the_least_normal(), 0);
        drop(outer);
        assert_eq!(half_of_the_least_normal(), 1 << 22);
    }
}
