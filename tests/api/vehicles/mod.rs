//! Vehicles, held against the physics of driving.

mod braking;
mod bumps;
pub mod car;
mod drivetrain;
mod grounds;
mod hazards;
mod kinds;
mod lifetime;
mod parking;
mod turning;

use crate::props::{ground, mesh, plane, surface};
use crate::support::*;
use car::*;

const STATIC: u32 = TACTUS_BODY_STATIC;
const DYNAMIC: u32 = TACTUS_BODY_DYNAMIC;

/// An endless road at y = 0.
fn road(mode: u32, friction: f32) -> World<'static> {
    let world = World::in_mode(mode);
    world.add_with(&body_def(STATIC, at(0.0, 0.0, 0.0)), &surface(plane(), friction, 0.0));
    world
}

/// Calls `each` before each frame of one step.
fn run(world: &World, seconds: f64, mut each: impl FnMut(f64)) {
    for frame in 0..(seconds / H).round() as u32 {
        each(f64::from(frame) * H);
        world.update(H);
    }
}

fn wait(world: &World, seconds: f64) {
    run(world, seconds, |_| {});
}

#[track_caller]
fn within(actual: impl Into<f64>, expected: f64, share: f64) {
    near(actual, expected, share * expected.abs());
}

#[track_caller]
fn under(actual: impl Into<f64>, most: f64) {
    let actual = actual.into();
    assert!(actual < most, "{actual} is not under {most}");
}
