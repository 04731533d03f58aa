//! Takes bodies into their slots, and moves them through the sub-steps.
//!
//! The method is semi-implicit Euler: a sub-step of length `h` first changes the velocity, and then moves by the new one.
//!
//! ```text
//! v ← v exp(-damping h) + h (g + F / m)        x ← x + h v
//! ```
//!
//! The inertia is held as it was when the step began, and `rotation` makes up for that at the end.

use super::bodies::{Massive, Moving};
use super::effort::{Strains, allowed_give};
use super::group::Group;
use super::input::SolverInput;
use super::limits::bears;
use super::rotation::Principal;
use super::slots::{AHEAD, BODY_BLOCK, Drive, Slots};
use super::step::Step;
use crate::base::{BodyIndex, TypedIndex};
use crate::jobs::{Reader, Team};
use crate::math::gather::{SelectionMut, prefetch};
use crate::math::lanes::{BATCH, Part, Simd, Wide3, WideQuat, with_lanes};
use crate::math::{Quat, Rotor, Vec4, WithW};
use crate::simulation::world::{State, Symmetric};
use glam::{Mat3, Vec3};

fn at_start(linear: Vec3, angular: Vec3) -> Moving {
    Moving {
        linear_velocity: linear.with_w(0.0).into(),
        angular_velocity: angular.with_w(0.0).into(),
        displacement: [0.0; 4],
        angle: [0.0; 4],
    }
}

pub(super) fn load_bodies(
    team: &Team,
    group: &Group,
    input: &SolverInput,
    step: &Step,
    leans: Reader<Vec3>,
    has_joint: impl Fn(BodyIndex) -> bool + Sync,
    slots: &mut Slots,
) {
    slots.resize(group.rest_slot() as usize, group.slot_count());
    let Slots { count, moving, massive, turns, principals, strains, drives } = slots;
    let lists =
        ((&mut moving[..], &mut massive[..], &mut drives[..], &mut principals[..]), &mut turns[..], &mut strains[..]);
    team.divide(
        0..*count + 1,
        BODY_BLOCK,
        lists,
        |_, range, ((moving, massive, drives, principals), turns, strains)| {
            turns.fill(Quat::IDENTITY.into());
            strains.fill(Strains::default());
            for (at, slot) in range.enumerate() {
                if let Some(&later) = group.bodies.get(slot + AHEAD) {
                    prefetch(&input.bodies[later]);
                    step.states.prefetch(later.raw());
                }
                if let Some(&index) = group.bodies.get(slot) {
                    (moving[at], massive[at], drives[at]) = load_dynamic(input, step, index, leans[index]);
                    let rotor = input.bodies[index].free_rotor();
                    principals[at] = Principal::new(rotor, step.states[index].rotation, has_joint(index));
                } else {
                    let driven =
                        group.driven.get(slot.wrapping_sub(group.movable_count())).map(|&index| &step.states[index]);
                    let [linear, angular] =
                        driven.map_or([Vec3::ZERO; 2], |state| [state.linear_velocity, state.angular_velocity]);
                    (moving[at], massive[at]) = (at_start(linear, angular), Massive::default());
                    drives[at] = Drive { gain: [Vec4::W; 2], free: [linear.with_w(0.0), angular.with_w(0.0)] };
                    principals[at] = Principal::new(&Rotor::UNIT, Quat::IDENTITY, false);
                }
            }
        },
    );
}

#[inline]
fn load_dynamic(input: &SolverInput, step: &Step, index: BodyIndex, lean: Vec3) -> (Moving, Massive, Drive) {
    let (body, h) = (&input.bodies[index], step.sub_step_seconds);
    let State { rotation, linear_velocity: mut linear, angular_velocity: mut angular, .. } = step.states[index];
    let (inverse_mass, inverse_inertia) = body.world_inverse_mass(rotation);
    let mut linear_gain = step.settings.gravity * (body.settings.gravity_scale * h);
    let mut angular_gain = Vec3::ZERO;
    if body.settings.has_locks() {
        let (moves, turns) = body.freedom();
        (linear, angular, linear_gain) = (linear * moves, angular * turns, linear_gain * moves);
    }
    if let Some(load) = input.loads.get(body.load as usize).filter(|load| bears(body, rotation, load, step.seconds)) {
        linear_gain += load.force * inverse_mass * h;
        angular_gain = inverse_inertia.matrix() * load.torque * h;
    }
    let kept = |damping: f32| if damping == 0.0 { 1.0 } else { libm::expf(-damping * h) };
    let moving = at_start(linear, angular);
    let massive = Massive {
        inverse_mass: inverse_mass.with_w(body.settings.gravity_scale).into(),
        inverse_inertia: [
            inverse_inertia.diagonal.with_w(0.0).into(),
            inverse_inertia.off.with_w(allowed_give(body.thickness).recip()).into(),
        ],
        // On a point or a line, a round body's slow turn is a roll. Only on a face is it a lean.
        lean: lean.with_w(if body.is_round { 2.0 } else { 0.0 }).into(),
    };
    let gain = [
        linear_gain.with_w(kept(body.settings.linear_damping)),
        angular_gain.with_w(kept(body.settings.angular_damping)),
    ];
    (moving, massive, Drive { gain, free: [moving.linear_velocity.into(), moving.angular_velocity.into()] })
}

/// Raises each body's inertia to where the joints that pull on it swing it by no more than a radian of phase a sub-step.
///
/// A force `F` at an arm `r` turns with the body, and so acts as a torsion spring of about `|F| |r|`, the geometric
/// stiffness. The sub-steps treat that explicitly, which is stable only while `h² |F| |r|` is under the inertia. The
/// remedy is Andrews, Teichmann and Kry's.
pub(super) fn brace(team: &Team, slots: &mut Slots, seconds: f32) {
    team.for_chunks(&mut slots.massive[..slots.count], 4 * BODY_BLOCK, |_, _, bodies| {
        for massive in bodies {
            let [diagonal, off] = massive.inverse_inertia.map(Vec4::from);
            let (needed, off_sum) = (diagonal.w * seconds, off.xyz().abs().element_sum());
            // Gershgorin's bound on the greatest eigenvalue.
            let greatest = diagonal.xyz().max_element() + off_sum;
            if needed * greatest > 1.0 {
                let inverse = Symmetric { diagonal: diagonal.xyz(), off: off.xyz() }.matrix();
                let scale = (Mat3::IDENTITY + inverse * (needed - greatest.recip())).as_dmat3().inverse();
                let braced = Symmetric::of(&(inverse.as_dmat3() * scale).as_mat3());
                massive.inverse_inertia = [braced.diagonal.with_w(0.0).into(), braced.off.with_w(off.w).into()];
            }
        }
    });
}

/// Applies gravity, forces and damping for a sub-step.
///
/// It also warm-starts every sub-step but the first. The impulses to apply again are the last sub-step's, and what
/// they did to each body is already known, as `v - free`, so no constraint needs a visit.
pub(super) fn accelerate(team: &Team, slots: &mut Slots) {
    let lists = (&mut slots.moving[..], &mut slots.drives[..]);
    team.divide(0..slots.count, 2 * BODY_BLOCK, lists, |_, _, (moving, drives)| {
        for (moving, drive) in moving.iter_mut().zip(drives) {
            for (part, velocity) in [&mut moving.linear_velocity, &mut moving.angular_velocity].into_iter().enumerate()
            {
                let now = Vec4::from(*velocity);
                let free = now * drive.gain[part].wwww() + drive.gain[part];
                *velocity = (free + (now - drive.free[part])).with_w(0.0).into();
                drive.free[part] = free;
            }
        }
    });
}

/// Moves the bodies through one sub-step.
pub(super) fn advance(team: &Team, step: &Step, slots: &mut Slots, has_joints: bool) {
    let batches = (slots.moving.as_chunks_mut().0, slots.turns.as_chunks_mut().0);
    team.divide(0..slots.count / BATCH, 2 * BODY_BLOCK / BATCH, batches, |_, _, (moving, turns)| {
        with_lanes!(step.level, simd => for (moving, turns) in moving.iter_mut().zip(turns) {
            advance_batch(simd, moving, turns, step.sub_step_seconds, has_joints);
        })
    });
}

/// A turn by `θ` about `n` is the square of the quaternion `(n tan(θ / 4), 1)`, up to its length.
#[inline(always)]
fn advance_batch<S: Simd>(
    simd: S,
    moving: &mut [Moving; BATCH],
    turns: &mut [[f32; 4]; BATCH],
    seconds: f32,
    has_joints: bool,
) {
    let (moving, turns) = (SelectionMut::of_batch(moving), SelectionMut::of_batch(turns));
    for part in Part::all(simd) {
        let displacement = Wide3::of(moving.gather(part, 2)) + Wide3::of(moving.gather(part, 0)) * seconds;
        moving.scatter(part, 2, displacement.extend(displacement.z));
        let spin = Wide3::of(moving.gather(part, 1));
        let angle = Wide3::of(moving.gather(part, 3)) + spin * seconds;
        moving.scatter(part, 3, angle.extend(angle.z));
        if !has_joints {
            continue;
        }
        // Half the turn, with a series for tan(x) / x, applied twice: exact up to about half a turn a sub-step.
        let quarter = spin * (0.25 * seconds);
        let square = quarter.dot(quarter).min(part.splat(1.0));
        let series = ((square * (62.0 / 2835.0) + 17.0 / 315.0) * square + 2.0 / 15.0) * square + 1.0 / 3.0;
        let half = quarter * (series * square + 1.0);
        let step = WideQuat { v: half + half, w: part.splat(1.0) - half.dot(half) };
        let turn = (step * WideQuat::of(turns.gather(part, 0))).normalize();
        turns.scatter(part, 0, turn.v.extend(turn.w));
    }
}
