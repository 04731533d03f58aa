//! Saved solvers and shapes that were changed behind their checksums are refused or work.

#![no_main]

#[allow(dead_code)]
#[path = "../../random/driver/mod.rs"]
mod driver;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static MAY_PANIC: AtomicBool = AtomicBool::new(false);

/// The fuzzer's own hook ends the process at any panic, even one that the library would catch.
fn allow_some_panics() {
    let stop = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        if !MAY_PANIC.load(Relaxed) {
            stop(info);
        }
    }));
}

libfuzzer_sys::fuzz_target!(init: allow_some_panics(), |bytes: &[u8]| {
    driver::forging::forge(bytes, |may_panic| MAY_PANIC.store(may_panic, Relaxed));
});
