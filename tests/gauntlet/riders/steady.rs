//! A calm scene on a carrier at a steady velocity is the same as on a still one.

use super::compare::compare;
use super::course::Course;
use super::play::play;
use super::ride::{Carrier, Ride, SECONDS, SPEED, WALL_THICKNESS};
use super::{finish, trace};
use crate::draw::Draw;
use crate::support::*;
use crate::verdict::{Law, Verdict};

const MOST_SPEED: f64 = 100.0;
const NUDGE: f64 = 1e-6;
/// The share of the tolerances that a nudge may grow to.
const CALM_SHARE: f64 = 0.1;

pub fn make(random: &mut Random) -> Ride {
    let mut ride = Ride::new(random, 1.5);
    let speed = if random.chance(0.3) { MOST_SPEED } else { random.log_between(0.1, MOST_SPEED) };
    let direction = match random.below(6) {
        0 => [DVec3::Y, DVec3::NEG_Y][random.below(2)],
        1 | 2 => random.heading() * DVec3::X,
        _ => random.direction(),
    };
    ride.course.velocity = direction * SPEED.unwrap_or(speed);
    ride.still_carrier = Some(if random.chance(0.25) { Carrier::Static } else { ride.carrier });
    if random.chance(0.3) {
        ride.scenery = scenery(random, &ride, direction);
    }
    ride
}

/// Balls on all sides of the carrier's way, which clear it by 0.5 to 3 m.
fn scenery(random: &mut Random, ride: &Ride, direction: DVec3) -> Vec<DVec3> {
    let ball = |_| {
        let aside = random.direction().reject_from(direction).normalize();
        let local = ride.course.pose(0.0).rotation.inverse() * aside;
        let height = if local.y > 0.0 { ride.room.y } else { 0.5 };
        let reach = (ride.room + WALL_THICKNESS).with_y(height).dot(local.abs());
        ride.course.pose(random.between(0.0, SECONDS)).position + aside * (reach + random.between(1.5, 4.0))
    };
    (0..40).map(ball).collect()
}

/// With each thing a micrometre away, and awake throughout, as it is on a moving carrier.
fn nudged(ride: &Ride) -> Ride {
    let (mut ride, mut random) = (Ride { can_sleep: false, ..ride.clone() }, Random(0));
    ride.things.iter_mut().for_each(|thing| thing.block.center += random.direction() * NUDGE);
    ride.banners.iter_mut().for_each(|banner| banner.tilt += NUDGE / banner.side);
    ride
}

pub fn judge(ride: &Ride) -> Verdict {
    let course = Course { velocity: DVec3::ZERO, ..ride.course };
    let still = Ride { carrier: ride.still_carrier.unwrap_or(ride.carrier), course, ..ride.clone() };
    let (expected, nudged) = (play(&still), play(&nudged(&still)));
    if let Some(failure) = compare(ride, &expected, &nudged, CALM_SHARE).failures.first() {
        let mut verdict = Verdict::default();
        verdict.fail(Law::Restless, format!("nudged on the still carrier, {}", failure.detail));
        trace::differences(ride, &expected, &nudged);
        return finish(verdict);
    }
    let moving = play(ride);
    trace::differences(ride, &expected, &moving);
    finish(compare(ride, &expected, &moving, 1.0))
}
