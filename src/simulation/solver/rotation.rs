//! The turn of each body over the step, and the spin that it ends with, in lanes.
//!
//! A free body keeps its angular momentum `L`, and not its spin. In its principal axes, with the inverse moments `a`,
//! `b` and `c`, it turns about `L` by `b L t`, about its x axis by `(a - b) Lx t`, and about its z axis by
//! `(c - b) Lz t`, half before the turn about x and half after. `math::Rotor` and `docs/solver.md`, "Rotation", derive
//! that. `L` is the mean over the sub-steps. What constraints added beyond the mean is put back afterwards, and the
//! sum is scaled down if it has more energy than the last sub-step left.
//!
//! This is `Rotor::carry` for the usual body, whose turn is slight enough for one slice of the flow and for short
//! series. Any other is marked, and left to that. A jointed body keeps the turn that its joints have followed, and is
//! given the spin that has its momentum there.

use super::bodies::Moving;
use crate::math::gather::SelectionMut;
use crate::math::lanes::{BATCH, Part, Simd, Wide, Wide3, WideQuat};
use crate::math::{Quat, Rotor};
use bytemuck::{Pod, Zeroable};

/// Radians. The series hold for turns up to this.
const MAX_ANGLE: f32 = 1.0;
/// Radians of wobble in a step. Up to this, one slice keeps the energy within a thousandth with no correction.
const MAX_PHASE: f32 = 0.1;

/// A body's inertia at the step's start.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Principal {
    /// From the principal axes to the world's.
    frame: Quat,
    /// The inverse moments about x and z, over that about y.
    inverse: [f32; 2],
    /// 1 if joints hold the body, whose turn is then the one that they have followed. Else 0.
    has_joint: f32,
    /// Set to 1 if the lanes have left the body as it was.
    is_left: f32,
}

impl Principal {
    #[inline]
    pub fn new(rotor: &Rotor, rotation: Quat, has_joint: bool) -> Self {
        let frame = if rotor.is_isotropic() { Quat::IDENTITY } else { rotation * rotor.axes };
        let inverse = [rotor.inverse.x / rotor.inverse.y, rotor.inverse.z / rotor.inverse.y];
        Self { frame, inverse, has_joint: has_joint.into(), is_left: 0.0 }
    }

    pub fn has_joint(&self) -> bool {
        self.has_joint > 0.0
    }

    pub fn is_left(&self) -> bool {
        self.is_left > 0.0
    }
}

/// Half of `sin(x) / x`, and `cos(x)`, at half the angle whose square is given.
#[inline(always)]
fn half_turn<S: Simd>(square: Wide<S>) -> (Wide<S>, Wide<S>) {
    let (x, one) = (square * 0.25, square.like(1.0));
    let sine = one - x * (x.like(1.0 / 6.0) - x * (x.like(1.0 / 120.0) - x * (1.0 / 5040.0)));
    let cosine = one - x * (x.like(0.5) - x * (x.like(1.0 / 24.0) - x * (x.like(1.0 / 720.0) - x * (1.0 / 40320.0))));
    (sine * 0.5, cosine)
}

/// Adds a turn through `angle` about one of the body's axes to `turn`, and turns `momentum` back by it. The vectors'
/// components are given with that axis first.
#[inline(always)]
fn turn_about_x<S: Simd>(turn: WideQuat<S>, momentum: Wide3<S>, angle: Wide<S>) -> (WideQuat<S>, Wide3<S>) {
    let (sine, cosine) = half_turn(angle * angle);
    let (sine, WideQuat { v, w }) = (sine * angle, turn);
    let turned = Wide3::new(v.x * cosine + w * sine, v.y * cosine + v.z * sine, v.z * cosine - v.y * sine);
    let (whole_sine, versine) = ((sine + sine) * cosine, (sine + sine) * sine);
    let Wide3 { x, y, z } = momentum;
    let momentum = Wide3::new(x, y + (z * whole_sine - y * versine), z - (y * whole_sine + z * versine));
    (WideQuat { v: turned, w: w * cosine - v.x * sine }, momentum)
}

#[inline(always)]
fn turn_about_z<S: Simd>(turn: WideQuat<S>, momentum: Wide3<S>, angle: Wide<S>) -> (WideQuat<S>, Wide3<S>) {
    let (WideQuat { v, w }, m) = (turn, momentum);
    let (WideQuat { v, w }, m) =
        turn_about_x(WideQuat { v: Wide3::new(v.z, v.x, v.y), w }, Wide3::new(m.z, m.x, m.y), angle);
    (WideQuat { v: Wide3::new(v.y, v.z, v.x), w }, Wide3::new(m.y, m.z, m.x))
}

/// Leaves each body's turn in `turns`, and its last angular velocity in `moving`.
#[inline(always)]
pub(super) fn finish_turns<S: Simd>(
    simd: S,
    moving: &mut [Moving; BATCH],
    turns: &mut [[f32; 4]; BATCH],
    principals: &mut [Principal; BATCH],
    seconds: f32,
) {
    let (moving, turns, principals) =
        (SelectionMut::of_batch(moving), SelectionMut::of_batch(turns), SelectionMut::of_batch(principals));
    for part in Part::all(simd) {
        let (zero, one) = (part.splat(0.0), part.splat(1.0));
        let (frame, [x, z, has_joint, _]) = (WideQuat::of(principals.gather(part, 0)), principals.gather(part, 1));
        let (inverse, moments, is_jointed) =
            (Wide3::new(x, one, z), Wide3::new(one / x, one, one / z), has_joint.is_positive());
        // Momenta are times the step's length, and in units of the middle moment.
        let (spin, followed) = (Wide3::of(moving.gather(part, 1)).flushed(), WideQuat::of(turns.gather(part, 0)));
        let last = frame.conjugate().rotate(spin) * moments * seconds;
        let mean = frame.conjugate().rotate(Wide3::of(moving.gather(part, 3)).flushed()) * moments;
        let mean = is_jointed.pick3(Wide3::new(zero, zero, zero), mean);

        let (strong, weak, square) = (x - 1.0, (z - 1.0) * 0.5, mean.dot(mean));
        let (sine, cosine) = half_turn(square);
        let (turn, flown) = turn_about_z(WideQuat { v: mean * sine, w: cosine }, mean, weak * mean.z);
        let twist = strong * flown.x;
        let (turn, flown) = turn_about_x(turn, flown, twist);
        let (turn, flown) = turn_about_z(turn, flown, weak * flown.z);
        let v = is_jointed.pick3(frame.conjugate().rotate(followed.v), turn.v);
        let turn = WideQuat { v, w: is_jointed.pick(followed.w, turn.w) };

        let late = last - mean;
        let mut added = turn.conjugate().rotate(late);
        added.x += (late.x - added.x) * (one - moments.x).max(zero);
        let momentum = flown + added;
        let energy = momentum.dot(momentum * inverse);
        let most = last.dot(last * inverse) + (flown.dot(flown * inverse) - mean.dot(mean * inverse));
        let scale = energy.gt(most).pick((most.max(zero) / (energy + 1e-36)).sqrt(), one) * seconds.recip();
        let carried = frame.rotate(turn.rotate(momentum * inverse * scale));

        let is_left = square.max(twist * twist).gt(part.splat(MAX_ANGLE * MAX_ANGLE));
        let is_left = is_left.or(((strong * weak).abs() * square).gt(part.splat(0.5 * MAX_PHASE * MAX_PHASE)));
        let spin = strong.abs().is_positive().and_not(is_left).pick3(carried, spin);
        moving.scatter(part, 1, spin.extend(zero));
        turns.scatter(part, 0, frame.rotate(turn.v).flushed().extend(turn.w));
        principals.scatter(part, 1, [x, z, has_joint, is_left.pick(one, zero)]);
    }
}
