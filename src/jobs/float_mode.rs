//! Runs code in a chosen floating-point mode.
//!
//! A host may have set any rounding, traps or flushing of subnormal numbers, and results must not depend on that. So the
//! library's work runs in IEEE 754's default mode, which is the only one that WebAssembly has.
//!
//! The compiler takes arithmetic to have no hidden input, and may move it across a write of the mode's register. Rust
//! therefore calls such a write [undefined behaviour][setcsr]. Here one `asm!` block sets the mode, calls the work and
//! puts the old mode back. The compiler cannot see into the block: the work is a separate function, whose address goes
//! in. So nothing of the caller's can be moved in, nothing of the work's can be moved out, and the block leaves the
//! mode as it found it.
//!
//! An export runs in the host's mode until it gets here, and does no arithmetic there.
//!
//! [setcsr]: https://doc.rust-lang.org/core/arch/x86_64/fn._mm_setcsr.html

use std::panic::{self, AssertUnwindSafe};

/// A setting of the processor's rounding, traps and treatment of subnormal numbers.
#[derive(Clone, Copy)]
pub(crate) struct FloatMode {
    /// The bits of the register that it leaves as they are, and what it sets the others to.
    kept: register::Value,
    set: register::Value,
}

/// Work that does not unwind.
type Work<'a> = &'a mut dyn FnMut();

impl FloatMode {
    /// The mode that this thread has.
    #[inline]
    pub fn current() -> Self {
        Self { kept: 0, set: register::read() }
    }

    /// Rounds to nearest, traps on nothing, and keeps subnormal numbers.
    #[inline]
    pub fn library() -> Self {
        Self { kept: !register::CONTROL, set: register::WANTED }
    }

    /// Of a mode that `current` gave. No processor has a setting in the upper half of its register.
    #[allow(clippy::unnecessary_cast, reason = "the register's width differs between processors")]
    pub fn to_bits(self) -> u32 {
        self.set as u32
    }

    /// `bits` are from `to_bits`.
    pub fn from_bits(bits: u32) -> Self {
        Self { kept: !register::CONTROL, set: register::Value::from(bits) & register::CONTROL }
    }

    /// Runs `work` in this mode. The thread has its own again afterwards, also if `work` panics or changes the mode.
    #[inline]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.run_from(Self::current(), work)
    }

    /// `run`, for a caller that has just read the `current` mode.
    #[inline]
    pub fn run_from<R>(self, current: Self, work: impl FnOnce() -> R) -> R {
        let (mut work, mut outcome, found) = (Some(work), None, current.set);
        // A panic must not unwind through assembly, so it is carried around it.
        register::call_in([found & self.kept | self.set, found], &mut || {
            outcome = work.take().map(|work| panic::catch_unwind(AssertUnwindSafe(work)))
        });
        outcome.expect("the work was called").unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

/// MXCSR.
#[cfg(target_arch = "x86_64")]
mod register {
    use super::Work;
    use std::arch::asm;

    pub type Value = u32;
    /// All but the flags that record past exceptions.
    pub const CONTROL: Value = 0xffc0;
    /// The six exception masks.
    pub const WANTED: Value = 0x1f80;

    #[inline]
    pub fn read() -> Value {
        let mut value = 0;
        // SAFETY: stores four bytes to a local.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut value, options(nostack, preserves_flags)) };
        value
    }

    /// It has this convention on Windows too, so that one block serves everywhere.
    extern "sysv64" fn trampoline(work: &mut Work) {
        work();
    }

    /// `modes` are the one for the work, and the present one. Writing the register is slow, so that is skipped
    /// whenever it has the right value.
    #[inline]
    pub fn call_in(mut modes: [Value; 2], mut work: Work) {
        // SAFETY: both modes have their reserved bits from the register. The stack is aligned for a call,
        // since `nostack` is not given. The callee keeps r12 and r13, and aborts rather than unwind.
        unsafe {
            asm!(
                "test r13d, r13d",
                "jz 2f",
                "ldmxcsr [r12]",
                "2:",
                "call rax",
                "stmxcsr [r12]",
                "mov eax, [r12]",
                "cmp eax, [r12 + 4]",
                "je 3f",
                "ldmxcsr [r12 + 4]",
                "3:",
                in("rax") trampoline as extern "sysv64" fn(&mut Work),
                in("rdi") &raw mut work,
                in("r12") &raw mut modes,
                in("r13") modes[0] ^ modes[1],
                clobber_abi("sysv64"),
            );
        }
    }
}

/// FPCR.
#[cfg(target_arch = "aarch64")]
mod register {
    use super::Work;
    use std::arch::asm;

    pub type Value = u64;
    /// Default NaN, flush to zero and rounding; the traps; the alternative behaviours.
    pub const CONTROL: Value = 0x03c0_0000 | 0x9f00 | 0x7;
    pub const WANTED: Value = 0;

    #[inline]
    pub fn read() -> Value {
        let value;
        // SAFETY: reads a register that user code may read.
        unsafe { asm!("mrs {}, fpcr", out(reg) value, options(nostack, preserves_flags)) };
        value
    }

    extern "C" fn trampoline(work: &mut Work) {
        work();
    }

    /// `modes` are the one for the work, and the present one. Writing the register is slow, so that is skipped
    /// whenever it has the right value.
    #[inline]
    pub fn call_in(modes: [Value; 2], mut work: Work) {
        // SAFETY: both modes have their reserved bits from the register. The stack is aligned for a
        // call, since `nostack` is not given. The callee keeps x20 and x21, and aborts rather than unwind.
        unsafe {
            asm!(
                "cmp x20, x21",
                "b.eq 2f",
                "msr fpcr, x20",
                "2:",
                "blr x1",
                "mrs x9, fpcr",
                "cmp x9, x21",
                "b.eq 3f",
                "msr fpcr, x21",
                "3:",
                in("x0") &raw mut work,
                in("x1") trampoline as extern "C" fn(&mut Work),
                in("x20") modes[0],
                in("x21") modes[1],
                clobber_abi("C"),
            );
        }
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

    pub fn call_in(_: [Value; 2], work: super::Work) {
        work();
    }
}

#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests {
    use super::super::panics::catch_panic;
    use super::*;
    use std::hint::black_box;

    #[test]
    fn a_host_flushes_subnormals_only_outside_the_librarys_mode() {
        let half_of_the_least_normal = || black_box(black_box(f32::MIN_POSITIVE) * black_box(0.5)).to_bits();
        let flush = if cfg!(target_arch = "x86_64") { 1 << 15 } else { 1 << 24 };
        let host = FloatMode { kept: 0, set: register::read() | flush };
        host.run(|| {
            FloatMode::library().run(|| {
                FloatMode::library().run(|| ());
                assert_eq!(host.run(half_of_the_least_normal), 0);
                assert_eq!(half_of_the_least_normal(), 1 << 22);
            });
            assert_eq!(half_of_the_least_normal(), 0);
            assert!(catch_panic(|| FloatMode::library().run(|| panic!("failed"))).is_err());
            assert_eq!(half_of_the_least_normal(), 0);
        });
    }
}
