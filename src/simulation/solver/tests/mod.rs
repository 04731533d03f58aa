//! Holds the kernels for single bodies against plain scalar versions.

mod rig;

pub(super) use rig::{H, Jacobian, PAIRS, Pair, Rig, owners};

use super::bodies::Moving;
use super::integration::{accelerate, advance};
use super::rotation::{Principal, finish_turns};
use super::slots::{Drive, Slots};
use super::softness::Softness;
use super::step::Step;
use crate::exchange::Settings;
use crate::jobs::{Reader, Team};
use crate::math::lanes::{BATCH, with_lanes};
use crate::math::testing::Random;
use crate::math::{Quat, Rotor, SimdLevel, Vec4, WithW};
use glam::{Mat3, Vec3};
use std::array::from_fn;

fn vector(quad: [f32; 4]) -> Vec3 {
    Vec4::from(quad).truncate()
}

fn is_same_turn(a: Quat, b: Quat, tolerance: f32) -> bool {
    [b, -b].into_iter().any(|b| (Vec4::from(a) - Vec4::from(b)).abs().max_element() <= tolerance)
}

#[test]
fn a_soft_constraint_is_an_implicit_spring_and_damper() {
    let (mass, error, speed) = (3.0, 0.02, -0.5);
    for (hertz, ratio) in [(5.0, 0.0), (42.0, 2.5), (500.0, 1.0)] {
        let (omega, soft) = (std::f32::consts::TAU * hertz, Softness::new(hertz, ratio, H));
        let (stiffness, damping) = (mass * omega * omega, 2.0 * mass * ratio * omega);
        let impulse = -mass * soft.mass_scale * (speed + soft.bias_rate * error);
        let after = speed + impulse / mass;
        let expected = -H * (stiffness * (error + H * after) + damping * after);
        assert!((impulse / expected - 1.0).abs() < 1e-3, "{impulse} is not {expected}");
    }
}

#[test]
fn integration_is_semi_implicit_euler_and_repeats_what_constraints_did() {
    for level in SimdLevel::ALL {
        let (settings, mut random, mut slots) = (Settings::default(), Random(1), Slots::default());
        let step = Step::cut(level, &settings, 4.0 * H, 4, Reader::new(&[]));
        slots.resize(2 * BATCH, 2 * BATCH + 2);
        let mut expected = Vec::new();
        for slot in 0..slots.count {
            let [free, given, gain] = [(); 3].map(|()| [random.vector(-5.0, 5.0), random.vector(-60.0, 60.0)]);
            let (kept, turn) = (random.between(0.9, 1.0), random.rotation());
            let [linear_velocity, angular_velocity] = [0, 1].map(|at| (free[at] + given[at]).extend(0.0).into());
            slots.moving[slot] = Moving { linear_velocity, angular_velocity, displacement: [1.0; 4], angle: [2.0; 4] };
            slots.drives[slot] =
                Drive { gain: gain.map(|gain| gain.with_w(kept)), free: free.map(|free| free.with_w(0.0)) };
            slots.turns[slot] = turn.into();
            expected.push(([0, 1].map(|at| (free[at] + given[at]) * kept + gain[at] + given[at]), turn));
        }
        accelerate(&Team::solo(), &mut slots);
        advance(&Team::solo(), &step, &mut slots, true);
        for (slot, ([linear, angular], turn)) in expected.into_iter().enumerate() {
            let moving = slots.moving[slot];
            assert!(vector(moving.linear_velocity).abs_diff_eq(linear, 1e-4));
            assert!(vector(moving.angular_velocity).abs_diff_eq(angular, 1e-3));
            assert!(vector(moving.displacement).abs_diff_eq(1.0 + linear * H, 1e-5));
            assert!(vector(moving.angle).abs_diff_eq(2.0 + angular * H, 1e-5));
            assert!(is_same_turn(
                Quat::from_array(slots.turns[slot]),
                Quat::from_scaled_axis(angular * H) * turn,
                1e-5
            ));
        }
    }
}

#[test]
fn the_lanes_turn_a_body_as_its_rotor_does_or_leave_it() {
    const SECONDS: f32 = 1.0 / 60.0;
    for (level, seed) in SimdLevel::ALL.into_iter().flat_map(|level| (0..8).map(move |seed| (level, seed))) {
        let mut random = Random(seed);
        let bodies: [_; BATCH] = from_fn(|lane| {
            let (square, axes) = (random.vector(0.3, 1.0).powf(2.0), random.rotation().to_mat3());
            let inertia = axes * Mat3::from_diagonal(square.element_sum() - square) * axes.transpose();
            // The first turns too far for the series.
            let mean = if lane == 0 { Vec3::splat(100.0) } else { random.vector(-2.0, 2.0) };
            (Rotor::new(&inertia), random.rotation(), mean, mean + random.vector(-0.5, 0.5))
        });
        let mut moving = bodies.map(|(_, _, mean, last)| Moving {
            angular_velocity: last.extend(0.0).into(),
            angle: (mean * SECONDS).extend(0.0).into(),
            ..Moving::default()
        });
        let mut principals = bodies.map(|(rotor, rotation, ..)| Principal::new(&rotor, rotation, false));
        let mut turns = [Quat::IDENTITY.into(); BATCH];
        with_lanes!(level, simd => finish_turns(simd, &mut moving, &mut turns, &mut principals, SECONDS));

        assert!(principals[0].is_left() && vector(moving[0].angular_velocity) == bodies[0].3);
        for (lane, (rotor, start, mean, last)) in bodies.into_iter().enumerate().skip(1) {
            let (rotation, spin) = rotor.carry(start, mean, last, SECONDS);
            assert!(!principals[lane].is_left());
            assert!(is_same_turn(Quat::from_array(turns[lane]) * start, rotation, 1e-4), "{rotor:?}");
            assert!(vector(moving[lane].angular_velocity).distance(spin) < 1e-3 * spin.length(), "{rotor:?}");
        }
    }
}
