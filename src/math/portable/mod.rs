//! Arithmetic that has the same bits on every processor.
//!
//! Sums, products, quotients and square roots do, by IEEE 754, and so do glam's plain types, such as `Vec3`, `Mat3` and
//! `DQuat`, which are made of those. What does not is replaced here, and `clippy.toml` forbids it:
//!
//! | | differs by | instead |
//! |---|---|---|
//! | `sin`, `exp`, `powi` and the like | the system's library | `libm`, and [`Real`] |
//! | `min` and `max` of floats | which of 0 and -0 they give, and what they do with NaN | `fmin` and `fmax` |
//! | glam's SIMD types | those, the order of sums, and fused multiply-adds on NEON | the types of the same names |
//!
//! Those types hold glam's, and pass on only what works lane by lane. The rest is written once, in terms of that.
#![allow(clippy::disallowed_types)]

mod matrix;
mod quat;
mod real;
#[cfg(test)]
mod tests;
mod vectors;

pub(crate) use matrix::Mat3A;
pub(crate) use quat::Quat;
pub(crate) use real::{Real, angle_of};
pub(crate) use vectors::{TINY, Vec3A, Vec4, WithW};
