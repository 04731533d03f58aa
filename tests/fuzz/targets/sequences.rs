//! Any sequence of calls agrees with the model. `TACTUS_PRINT_CALLS=1` prints the calls, to explain a failing input.

#![no_main]

#[allow(dead_code)]
#[path = "../../random/driver/mod.rs"]
mod driver;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((&first, calls)) = bytes.split_first() {
        let prints_calls = std::env::var_os("TACTUS_PRINT_CALLS").is_some();
        driver::run_sequence(
            calls,
            driver::Options {
                is_extreme: first & 1 == 1,
                has_outside: first & 2 == 2,
                is_other_machine: false,
                prints_calls,
            },
        );
    }
});
