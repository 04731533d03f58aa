//! How bodies are drawn.

use super::check::Choice;
use super::record::Record;
use crate::base::Image;

/// How a body is drawn between steps.
/// cbindgen:prefix=TACTUS_SMOOTHING_
pub type TactusSmoothing = u32;
/// Draws a blend of completed steps, a steady delay behind the clock.
pub const TACTUS_SMOOTHING_INTERPOLATE: TactusSmoothing = 0;
/// Draws the last completed state carried straight on to the clock's present: no delay, but it overshoots at impacts.
pub const TACTUS_SMOOTHING_EXTRAPOLATE: TactusSmoothing = 1;
/// Draws the last completed pose.
pub const TACTUS_SMOOTHING_NONE: TactusSmoothing = 2;
/// For a body only: takes the solver's.
pub const TACTUS_SMOOTHING_INHERIT: TactusSmoothing = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Image)]
pub(crate) enum Smoothing {
    Interpolate,
    Extrapolate,
    None,
}

impl Choice for Smoothing {
    const OPTIONS: &[Self] = &[Self::Interpolate, Self::Extrapolate, Self::None];
}

/// A body's own smoothing, if it has one.
impl Choice for Option<Smoothing> {
    const OPTIONS: &[Self] = &[Some(Smoothing::Interpolate), Some(Smoothing::Extrapolate), Some(Smoothing::None), None];
}

/// A 4 x 4 matrix for column vectors, stored a column at a time: the translation is in 12, 13 and 14.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
pub struct TactusMatrix {
    pub m: [f32; 16],
}
