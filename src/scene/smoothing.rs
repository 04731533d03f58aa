//! Steps and frames fall at different times, so poses are needed between the known ones. These functions make them.

use crate::math::{Pose, Quat, rotation_vector};

/// Radians, a little under half a turn. Past it, two rotations do not tell which way a body went between them.
pub(super) const AMBIGUOUS_TURN: f32 = 2.5;

/// Turns at a steady rate, the short way round.
pub(super) fn turn_toward(from: Quat, to: Quat, fraction: f32) -> Quat {
    /// Under 4° apart, a normalised straight blend is off by about a microradian.
    const NEARLY_PARALLEL: f32 = 0.9995;
    if from == to {
        from
    } else if from.dot(to).abs() > NEARLY_PARALLEL {
        from.lerp(to, fraction)
    } else {
        (Quat::from_scaled_axis(rotation_vector(to * from.conjugate()) * fraction) * from).normalize()
    }
}

pub(super) fn normalised(pose: Pose) -> Pose {
    Pose { rotation: pose.rotation.normalize(), ..pose }
}
