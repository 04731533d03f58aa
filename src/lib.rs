//! Tactus is a 3D physics library that owns the frame loop. Hosts link it through the C ABI in
//! `include/tactus.h`.

#![cfg_attr(any(not(unix), target_family = "wasm"), allow(dead_code, reason = "there is no `fork` to recover from"))]
// Unit tests may work out what they expect in any way.
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::disallowed_types))]

mod api;
mod base;
mod exchange;
pub mod ffi;
mod frame;
mod geometry;
mod jobs;
mod math;
mod saved;
mod scene;
mod simulation;

pub use saved::envelope::sealed_file;
