//! What a shape may be made from, and why one cannot be.

use crate::base::Error;
use glam::Vec3;

/// Metres. The least radius or half extent.
pub(super) const MIN_LENGTH: f32 = 1e-4;
/// Metres. The greatest radius, half extent or coordinate.
pub(super) const MAX_LENGTH: f32 = 1e6;

/// Why a shape cannot be made: the argument and the cause.
#[derive(Debug)]
pub(crate) enum ShapeError {
    Invalid(String),
    TooLarge(String),
}

impl From<ShapeError> for Error {
    fn from(error: ShapeError) -> Self {
        match error {
            ShapeError::Invalid(message) => Self::argument(message),
            ShapeError::TooLarge(message) => Self::limit(message),
        }
    }
}

pub(super) fn invalid<T>(message: impl Into<String>) -> Result<T, ShapeError> {
    Err(ShapeError::Invalid(message.into()))
}

pub(super) fn check_length(name: &str, length: f32, least: f32) -> Result<(), ShapeError> {
    if !length.is_finite() || length < least {
        return invalid(format!("{name} must be finite and at least {least} m, but is {length}"));
    }
    if length > MAX_LENGTH {
        return Err(ShapeError::TooLarge(format!("{name} is {length} m, over the limit of {MAX_LENGTH} m")));
    }
    Ok(())
}

pub(super) fn check_count(name: &str, count: usize, limit: usize) -> Result<(), ShapeError> {
    if count > limit {
        return Err(ShapeError::TooLarge(format!("{name} is {count}, over the limit of {limit}")));
    }
    Ok(())
}

pub(super) fn check_points(name: &str, points: &[Vec3]) -> Result<(), ShapeError> {
    for (index, point) in points.iter().enumerate() {
        if !point.is_finite() {
            return invalid(format!("{name}[{index}] is not finite"));
        }
        if point.abs().max_element() > MAX_LENGTH {
            let message = format!("{name}[{index}] has a coordinate over the limit of {MAX_LENGTH} m");
            return Err(ShapeError::TooLarge(message));
        }
    }
    Ok(())
}
