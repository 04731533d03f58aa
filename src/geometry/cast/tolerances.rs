//! How exact a cast is.

use crate::math::SLOP;

/// Metres. How near to the wanted gap a cast stops.
pub(in crate::geometry) const ACCURACY: f32 = 0.004 * SLOP;
/// The sine of the angle under which a move runs along a surface, not into it.
pub(in crate::geometry) const GRAZING: f32 = 1e-4;
