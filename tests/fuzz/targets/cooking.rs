//! Shapes and cloth made from any data are refused or work.

#![no_main]

#[allow(dead_code)]
#[path = "../../random/driver/mod.rs"]
mod driver;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| driver::cooking::cook(bytes));
