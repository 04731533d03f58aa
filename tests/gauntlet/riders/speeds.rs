//! How fast a thing can truly be going relative to the deck, worked out without its drawn poses.

use super::record::Record;
use super::ride::Ride;
use super::thing::{Kind, Script};
use crate::support::*;

const JUMP_SPEED: f64 = 5.0;
/// Over the edge of a stair, a capsule rises by several times the way that it goes.
const CLIMB_FACTOR: f64 = 6.0;
/// After a release, two steps must be seen completed before they give a speed.
const UNMEASURED_SECONDS: f64 = 0.15;

/// One for each frame.
pub fn true_speeds(ride: &Ride, i: usize, record: &Record) -> Vec<f64> {
    match &ride.things[i].kind {
        Kind::Character(script) => of_character(ride, i, script, record),
        Kind::Prop { .. } => of_steps(ride, i, record),
        Kind::Attachment { parent, slide, released_at } => {
            let (carried, own) = (parent.map(|parent| true_speeds(ride, parent, record)), of_steps(ride, i, record));
            let speeds = record.frames.iter().enumerate().map(|(number, frame)| {
                let held = slide.length() + carried.as_ref().map_or(0.0, |speeds| speeds[number]);
                let flight = released_at.map_or(0.0, |release| (frame.time - release).max(0.0));
                if flight < UNMEASURED_SECONDS { own[number].max(held + G * flight) } else { own[number] }
            });
            speeds.collect()
        }
    }
}

/// That of its fastest corner over the steps completed last, or 0 while it is not dynamic.
fn of_steps(ride: &Ride, i: usize, record: &Record) -> Vec<f64> {
    let thing = &ride.things[i];
    let (mut last, mut speed) = (thing.is_dynamic(0.0).then(|| (0.0, thing.block.pose())), 0.0);
    // Until a step has moved it, a released body is where the kinematic phase put it, at the present.
    let release = if let Kind::Attachment { released_at: Some(time), .. } = thing.kind { time } else { 0.0 };
    let speeds = record.frames.iter().map(|frame| {
        if let Some(pose) = frame.things[i].stepped.filter(|_| frame.stepped_time > release) {
            if let Some((time, earlier)) = last.filter(|&(time, _)| time < frame.stepped_time) {
                speed = thing.distance(earlier, pose) / (frame.stepped_time - time);
            }
            last = Some((frame.stepped_time, pose));
        }
        speed
    });
    speeds.collect()
}

/// Its walk and its jump or fall, and what the deck has gained on it in the air.
fn of_character(ride: &Ride, i: usize, script: &Script, record: &Record) -> Vec<f64> {
    let walk = script.walk.length() * if script.climbs { CLIMB_FACTOR } else { 1.0 };
    let acceleration = ride.course.most_acceleration(ride.room.with_y(0.0).length());
    let mut grounded_at = 0.0;
    let speeds = record.frames.iter().map(|frame| {
        if frame.things[i].ground_state == Some(TACTUS_GROUND_STATE_ON_GROUND) {
            grounded_at = frame.time;
            return walk;
        }
        let flight = frame.time - grounded_at;
        walk + JUMP_SPEED.max(G * flight - JUMP_SPEED) + acceleration * flight
    });
    speeds.collect()
}
