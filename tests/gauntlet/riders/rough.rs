//! On a carrier that accelerates, turns, heaves and rolls, what is drawn still makes sense.

use super::course::Wave;
use super::play::play;
use super::record::Record;
use super::ride::{Ride, SPEED, WALL_THICKNESS};
use super::speeds::true_speeds;
use super::thing::{Kind, Link, RADIUS, Thing};
use super::{finish, trace};
use crate::draw::Draw;
use crate::scene::Pose;
use crate::support::*;
use crate::verdict::{Gauge, Law, Verdict};

const MOST_SPEED: f64 = 50.0;
/// In millimetres.
const MOST_DEPTH: f64 = 10.0;
const MOST_GAP: f64 = 10.0;
const MOST_POP: f64 = 2.0;
/// Drawing shows a thing as it was up to this long ago.
const MOST_DELAY: f64 = 0.12;

/// Friction holds cargo up to about 6 m/s², and these add up to half of that.
pub fn make(random: &mut Random) -> Ride {
    let mut ride = Ride::new(random, 4.0);
    let speed = if random.chance(0.3) { MOST_SPEED } else { random.log_between(1.0, MOST_SPEED) };
    let speed = SPEED.unwrap_or(speed);
    let course = &mut ride.course;
    course.velocity = course.pose(0.0).rotation * DVec3::X * speed;
    course.surge = wave(random, 1.5);
    course.heave = wave(random, 2.0);
    course.roll = wave(random, 0.05);
    let top_speed = speed + (course.surge.amplitude * course.surge.rate).abs();
    course.curvature = random.between(-1.0, 1.0) * (1.5 / (top_speed * top_speed)).min(0.15 / top_speed);
    ride
}

fn wave(random: &mut Random, most_acceleration: f64) -> Wave {
    let rate = random.between(1.0, 2.5);
    Wave { amplitude: random.between(-1.0, 1.0) * most_acceleration / (rate * rate), rate }
}

pub fn judge(ride: &Ride) -> Verdict {
    let (record, mut verdict) = (play(ride), Verdict::default());
    trace::poses(&record);
    for i in 0..ride.things.len() {
        check_place(ride, i, &record, &mut verdict);
        check_motion(ride, i, &record, &mut verdict);
    }
    ride.links.iter().for_each(|link| check_link(ride, link, &record, &mut verdict));
    finish(verdict)
}

/// The centres and radii of balls that must stay out of the deck.
fn balls(thing: &Thing, pose: Pose) -> Vec<(DVec3, f64)> {
    let Kind::Character(script) = &thing.kind else { return thing.points(pose).map(|corner| (corner, 0.0)).into() };
    // The feet rest on a slope or a stair, so there the round end of the capsule rightly cuts into it.
    let axis = thing.points(pose).into_iter().skip(if script.climbs { 2 } else { 0 });
    axis.map(|point| (point, RADIUS)).chain([(pose.position, 0.0)]).collect()
}

fn check_place(ride: &Ride, i: usize, record: &Record, verdict: &mut Verdict) {
    let (thing, name) = (&ride.things[i], ride.name_of(Some(i)));
    let mut depth = Gauge::new(Law::Sunk, "depth in the deck in mm", MOST_DEPTH).in_frames_of(&name);
    let mut beyond = Gauge::new(Law::Lost, "way past a wall in m", WALL_THICKNESS).in_frames_of(&name);
    for (number, frame) in (0..).zip(&record.frames) {
        // An attachment goes wherever its parent takes it.
        if thing.holder(frame.time).is_some() {
            continue;
        }
        let pose = frame.things[i].drawn;
        for (point, radius) in balls(thing, pose) {
            ride.deck.iter().for_each(|block| depth.read(1e3 * (radius - block.distance(point)), number));
        }
        beyond.read((pose.position.abs() - ride.room).with_y(-pose.position.y).max_element(), number);
    }
    depth.report(verdict);
    beyond.report(verdict);
}

fn check_motion(ride: &Ride, i: usize, record: &Record, verdict: &mut Verdict) {
    let mut pop = Gauge::new(Law::Popped, "pop in mm", MOST_POP).in_frames_of(&ride.name_of(Some(i)));
    let (speeds, mut last) = (true_speeds(ride, i, record), ride.start_of(Some(i)));
    for (number, frame) in record.frames.iter().enumerate() {
        let seconds = ride.frames[number];
        let first = record.frames.partition_point(|earlier| earlier.time < frame.time - seconds - MOST_DELAY);
        let speed = speeds[first..=number].iter().copied().fold(0.0, f64::max);
        // True speeds are means over up to three steps, so their peaks are a little higher.
        let allowed = (1.1 * speed + G * H) * seconds;
        let pose = frame.things[i].drawn;
        pop.read(1e3 * (pose.position.distance(last.position) - allowed), number as u32);
        last = pose;
    }
    pop.report(verdict);
}

fn check_link(ride: &Ride, link: &Link, record: &Record, verdict: &mut Verdict) {
    let name = format!("the joint from {} to {}", ride.name_of(link.parent), ride.name_of(Some(link.child)));
    let mut gap = Gauge::new(Law::Gap, "gap in mm", MOST_GAP).in_frames_of(&name);
    for (number, frame) in (0..).zip(&record.frames) {
        let [a, b] = [link.parent, Some(link.child)].map(|end| {
            let local = ride.start_of(end).inverse().point(link.anchor);
            end.map_or(local, |i| frame.things[i].drawn.point(local))
        });
        gap.read(1e3 * a.distance(b), number);
    }
    gap.report(verdict);
}
