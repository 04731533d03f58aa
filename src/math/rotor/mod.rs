//! The free rotation of a rigid body. `docs/solver.md`, "Rotation", derives it.
//!
//! With the inverse moments `a`, `b` and `c`, the energy is `(b |L|² + (a - b) Lx² + (c - b) Lz²) / 2`. Each term alone
//! is a steady turn, about the momentum or about one principal axis, and none changes the momentum in the world.

use super::turn_by;
use crate::base::Image;
use crate::math::portable::{Mat3A, Quat, Real};
use glam::{DMat3, DQuat, DVec3, Mat3, Vec3};

/// The most phase of the body's wobble that one slice of a flow covers, in radians. With more, the wobble is out of
/// step with the true one.
const SLICE_PHASE: f32 = 0.25;
/// Bounds the work. Past it a flow still keeps momentum and energy, but not the phase.
const MAX_SLICES: f32 = 32.0;
/// The share of the energy that is lost in rounding.
const ROUNDING: f32 = 1e-6;

/// An inertia tensor in its principal axes.
#[derive(Clone, Copy, Debug, PartialEq, Image)]
pub(crate) struct Rotor {
    /// From the principal axes to the body's.
    pub axes: Quat,
    /// One over each principal moment. That of y lies between the others, and nearer to that of z, so x is the axis of
    /// a rod or a disc.
    pub inverse: Vec3,
}

impl Rotor {
    pub const UNIT: Self = Self { axes: Quat::IDENTITY, inverse: Vec3::ONE };

    pub fn new(inertia: &Mat3) -> Self {
        let (moments, axes) = principal_axes(inertia.as_dmat3());
        // Rounding can leave a needle's least moment at or below zero.
        let inverse = moments.abs().max(DVec3::splat(1e-12 * moments.max_element())).recip();
        let (most, least) = (inverse.max_position(), inverse.min_position());
        if inverse[most] <= (1.0 + f64::from(ROUNDING)) * inverse[least] {
            return Self { axes: Quat::IDENTITY, inverse: Vec3::splat(inverse.x as f32) };
        }
        let y = 3 - most - least;
        let (x, z) =
            if inverse[most] - inverse[y] > inverse[y] - inverse[least] { (most, least) } else { (least, most) };
        let axes = DMat3::from_cols(axes.col(x), axes.col(y), axes.col(x).cross(axes.col(y)));
        Self {
            axes: Quat::from_dquat(DQuat::from_mat3(&axes).normalize()),
            inverse: DVec3::new(inverse[x], inverse[y], inverse[z]).as_vec3(),
        }
    }

    /// The inertia is the same about every axis.
    #[inline]
    pub fn is_isotropic(&self) -> bool {
        self.inverse.x == self.inverse.y
    }

    /// The inverse inertia in world axes, for a body at `rotation`.
    #[inline]
    pub fn inverse_at(&self, rotation: Quat) -> Mat3 {
        if self.is_isotropic() {
            return Mat3::from_diagonal(self.inverse);
        }
        let axes = Mat3A::from_quat(rotation * self.axes);
        (axes.mul_diagonal_scale(self.inverse) * axes.transpose()).into()
    }

    /// The same without the rounding, which in a needle is a thousandth of the lesser entries.
    pub fn exact_inverse_at(&self, rotation: Quat) -> DMat3 {
        let axes = DMat3::from_quat((rotation * self.axes).as_dquat().normalize());
        axes.mul_diagonal_scale(self.inverse.as_dvec3()) * axes.transpose()
    }

    /// The share of a spin about x that is the body's own turn about that axis, and not a turn about its momentum.
    #[inline]
    pub fn twist_share(&self) -> f32 {
        1.0 - self.inverse.y / self.inverse.x
    }

    /// The rotation and the angular velocity after `seconds` of flight, which may be negative.
    #[inline]
    pub fn fly(&self, rotation: Quat, spin: Vec3, seconds: f32) -> (Quat, Vec3) {
        self.carry(rotation, spin, spin, seconds)
    }

    /// As `fly`, for a body that torques acted on while its inertia was held at `rotation`. They gave it the `mean`
    /// angular velocity over the time, and the `last` at its end. The result has no more energy than `last`.
    #[inline]
    pub fn carry(&self, rotation: Quat, mean: Vec3, last: Vec3, seconds: f32) -> (Quat, Vec3) {
        if self.is_isotropic() {
            return ((turn_by(mean * seconds) * rotation).normalize(), last);
        }
        let frame = rotation * self.axes;
        let [mean, last] = [mean, last].map(|spin| self.momentum_in(frame, spin));
        let (turn, flown) = flow(self.inverse / self.inverse.y, mean, seconds);
        let frame = (frame * turn).normalize();
        (frame * self.axes.conjugate(), frame * self.spin_of(flown + self.kept_through(turn, last - mean), last))
    }

    /// The spin at `to` of a body that flies freely with `spin` at `from`. Where `to` is a little off its flight, the
    /// energy is kept, and the momentum as nearly as can be.
    pub fn spin_at(&self, from: Quat, spin: Vec3, to: Quat) -> Vec3 {
        if self.is_isotropic() {
            return spin;
        }
        let ([from, to], inverse) = ([from, to].map(|rotation| rotation * self.axes), self.inverse / self.inverse.y);
        let before = self.momentum_in(from, spin);
        let (after, square, excess) = (to.conjugate() * (from * before), before.length_squared(), inverse - 1.0);
        let with_energy = |momentum: Vec3| {
            momentum * (before.dot(before * inverse) / momentum.dot(momentum * inverse).fmax(f32::MIN_POSITIVE)).sqrt()
        };

        // In a rod, a slight error in the momentum along x is a great one in the energy, so that part is found anew.
        let (wanted, across) = (before.dot(before * excess), after.with_x(0.0).normalize_or(Vec3::Y));
        let level = across.z * across.z * excess.z;
        let along = ((wanted - level * square) / (excess.x - level)).fmax(0.0).fmin(square);
        let side = if wanted * excess.x > 0.0 { before.x } else { after.x };
        let tilted = (across * (square - along).sqrt()).with_x(along.sqrt().copysign(side));

        let [tilted, scaled] = [tilted, after].map(with_energy);
        let is_tilted = tilted.distance_squared(after) < scaled.distance_squared(after).fmax(ROUNDING * square);
        to * (if is_tilted { tilted } else { scaled } * inverse)
    }

    /// In units of the middle moment, so that a pellet's or a ship's squares stay within `f32`.
    #[inline]
    fn momentum_in(&self, frame: Quat, spin: Vec3) -> Vec3 {
        frame.conjugate() * spin * (self.inverse.y / self.inverse)
    }

    /// A momentum that stays fixed in the world, in the principal axes after they `turn`. But a rod that swings gains
    /// none about its length, where a little is a great deal of energy.
    #[inline]
    fn kept_through(&self, turn: Quat, momentum: Vec3) -> Vec3 {
        let kept = turn.conjugate() * momentum;
        kept.with_x(kept.x + (momentum.x - kept.x) * self.twist_share().fmax(0.0))
    }

    /// The spin of `momentum`, with no more energy than `most` has.
    #[inline]
    fn spin_of(&self, momentum: Vec3, most: Vec3) -> Vec3 {
        let inverse = self.inverse / self.inverse.y;
        let (energy, most) = (momentum.dot(momentum * inverse), most.dot(most * inverse));
        momentum * inverse * if energy > most { (most / energy).sqrt() } else { 1.0 }
    }
}

/// The turn in `seconds`, and the momentum after it, both in the principal axes. `inverse.y` is 1.
#[inline]
fn flow(inverse: Vec3, start: Vec3, seconds: f32) -> (Quat, Vec3) {
    let (strong, weak) = (inverse.x - 1.0, inverse.z - 1.0);
    let phase_squared = (strong * weak).abs() * start.length_squared() * seconds * seconds;
    let is_slow = phase_squared < SLICE_PHASE * SLICE_PHASE;
    let slices = if is_slow { 1.0 } else { (phase_squared.sqrt() / SLICE_PHASE).ceil().fmin(MAX_SLICES) };
    let (mut turn, mut momentum, slice) = (turn_by(start * seconds), start, seconds / slices);
    let mut apply = |rates: Vec3, momentum: &mut Vec3| {
        let part = turn_by(rates * *momentum);
        (turn, *momentum) = (turn * part, part.conjugate() * *momentum);
    };
    for _ in 0..slices as u32 {
        apply(Vec3::Z * (0.5 * weak * slice), &mut momentum);
        apply(Vec3::X * (strong * slice), &mut momentum);
        apply(Vec3::Z * (0.5 * weak * slice), &mut momentum);
    }

    // Turning the body about L x w changes its energy fastest, and its momentum not at all. Newton's method finds the
    // turn that restores the energy.
    let wanted = start.dot(start * inverse);
    for _ in 0..3 {
        let excess = momentum.dot(momentum * inverse) / wanted - 1.0;
        if excess.abs() <= ROUNDING || excess.is_nan() {
            break;
        }
        let slope = momentum.cross(momentum * inverse) * (2.0 / wanted);
        let part = turn_by(slope * (excess / (slope.length_squared() + 4.0 * excess.abs())));
        (turn, momentum) = (turn * part, part.conjugate() * momentum);
    }
    (turn, momentum)
}

/// The eigenvalues of a symmetric matrix, and its eigenvectors as columns, by Jacobi's rotations.
pub(crate) fn principal_axes(mut matrix: DMat3) -> (DVec3, DMat3) {
    let mut axes = DMat3::IDENTITY;
    for (i, j) in [(0, 1), (1, 2), (2, 0)].into_iter().cycle().take(24) {
        let (first, second, off) = (matrix.col(i)[i], matrix.col(j)[j], matrix.col(i)[j]);
        if off.abs() > 1e-10 * first.abs().fmin(second.abs()) {
            let cotangent = (second - first) / (2.0 * off);
            let tangent = cotangent.signum() / (cotangent.abs() + (cotangent * cotangent + 1.0).sqrt());
            let cosine = (tangent * tangent + 1.0).sqrt().recip();
            let mut turn = DMat3::IDENTITY;
            (turn.col_mut(i)[i], turn.col_mut(j)[j]) = (cosine, cosine);
            (turn.col_mut(j)[i], turn.col_mut(i)[j]) = (tangent * cosine, -tangent * cosine);
            (matrix, axes) = (turn.transpose() * matrix * turn, axes * turn);
        }
    }
    (DVec3::new(matrix.x_axis.x, matrix.y_axis.y, matrix.z_axis.z), axes)
}

#[cfg(test)]
mod tests;
