//! Acts with a character. Each is back on the ground by the end.

use super::Lane;
use crate::riders::ride::SECONDS;
use crate::riders::thing::{Banner, HEIGHT, Kind, RADIUS, Script};
use crate::support::*;

/// Walks from about the start to the end, and jumps once in a share of the scenes.
fn stroll(lane: &mut Lane, walk: DVec3, jumping: f64) -> Script {
    let jumps_at = lane.chance(jumping).then(|| lane.between(0.2, 1.6));
    Script { walk, walks: lane.between(-0.1, 0.3)..SECONDS, jumps_at, ..Script::default() }
}

pub fn stand(lane: &mut Lane) {
    let script = stroll(lane, DVec3::ZERO, 0.7);
    let has_ceiling = script.jumps_at.is_some() && lane.chance(0.5);
    if has_ceiling {
        let y = HEIGHT + lane.between(0.4, 1.0);
        lane.fit(DVec3::Y * y, dvec3(1.2, 0.1, 1.2));
    }
    let role = match script.jumps_at {
        None => "a character who stands",
        Some(_) if has_ceiling => "a character who jumps at a ceiling",
        Some(_) => "a character who jumps",
    };
    lane.character(role, DVec3::ZERO, script);
}

pub fn walk_past_sensors(lane: &mut Lane) {
    let walk = DVec3::X * lane.between(1.5, 2.0);
    let script = stroll(lane, walk, 0.4);
    let walker = lane.character("a character who walks past sensors", DVec3::X * -3.0, script);
    lane.ride.things[walker].sensor = Some(dvec3(0.4, 2.0, 1.0));
    let x = lane.between(-2.0, 0.0);
    lane.zone(dvec3(x, 2.0, 0.0), dvec3(0.2, 2.0, 0.4));
    let (half, x) = (lane.squat(), lane.between(-1.5, 0.0));
    let post = lane.prop("a prop with a sensor", dvec3(x, half.y, 1.15), half);
    lane.ride.things[post].sensor = Some(dvec3(0.3, 3.0, 1.0));
}

pub fn meet_a_wall(lane: &mut Lane) {
    let (role, feet, walk) = if lane.chance(0.5) {
        lane.fit(dvec3(0.0, 1.75, 0.6), dvec3(3.5, 1.75, 0.05));
        let walk = dvec3(lane.between(0.5, 1.8), 0.0, lane.between(0.2, 1.0));
        ("a character who walks along a wall", DVec3::X * -3.0, walk)
    } else {
        let x = lane.ride.room.x - lane.between(0.5, 2.0);
        let walk = dvec3(lane.between(1.0, 4.0), 0.0, lane.between(-0.2, 0.2));
        let side = if lane.chance(0.5) { 1.0 } else { -1.0 };
        ("a character who walks into a wall", DVec3::X * x * side, walk * side)
    };
    let script = stroll(lane, walk, 0.5);
    lane.character(role, feet, script);
}

/// In a corner, so that a wall is ahead or astern on any course.
pub fn jump_by_a_wall(lane: &mut Lane) {
    let side = if lane.chance(0.5) { 1.0 } else { -1.0 };
    let [x, z] = [(); 2].map(|()| RADIUS + lane.between(0.03, 0.3));
    let feet = DVec3::X * side * (lane.ride.room.x - x);
    lane.fit(feet + dvec3(0.0, 1.75, side * (z + 0.05)), dvec3(1.0, 1.75, 0.05));
    let script = stroll(lane, DVec3::ZERO, 1.0);
    lane.character("a character who jumps in a corner", feet, script);
}

pub fn climb(lane: &mut Lane) {
    let (has_stairs, rise) = (lane.chance(0.5), lane.between(0.12, 0.25));
    let top = 4.0 * rise;
    if has_stairs {
        for stair in [1.0, 2.0, 3.0] {
            lane.fit(dvec3(0.5 * stair - 1.75, stair * rise / 2.0, 0.0), dvec3(0.25, stair * rise / 2.0, 1.0));
        }
    } else {
        let slope = dvec3(1.8, top, 0.0);
        let center = DVec3::Y * top - slope / 2.0 - 0.1 * DVec3::Z.cross(slope.normalize());
        lane.fit(center, dvec3(slope.length() / 2.0, 0.1, 1.0)).tilt = slope.y.atan2(slope.x);
    }
    lane.fit(dvec3(1.5, top / 2.0, 0.0), dvec3(1.5, top / 2.0, 1.0));
    let (feet, way) = if lane.chance(0.6) { (DVec3::X * -2.6, 1.0) } else { (dvec3(0.8, top, 0.0), -1.0) };
    let walk = DVec3::X * way * lane.between(1.0, 1.5);
    let script = Script { climbs: true, ..stroll(lane, walk, 0.0) };
    lane.character(if has_stairs { "a character on stairs" } else { "a character on a ramp" }, feet, script);
}

pub fn jump_with_a_crate(lane: &mut Lane) {
    let half = dvec3(0.7, lane.between(0.2, 0.3), 0.7);
    lane.prop("a crate that is jumped on or from", DVec3::Y * half.y, half);
    let (start, speed) = (lane.between(0.3, 1.5), lane.between(1.8, 2.2));
    let leap = Script { walk: DVec3::X * speed, walks: start..start + 0.9, jumps_at: Some(start), ..Script::default() };
    let top = DVec3::Y * 2.0 * half.y;
    match lane.random.below(3) {
        0 => lane.character("a character who jumps onto a crate", DVec3::X * -0.9 * speed, leap),
        1 => lane.character("a character who jumps off a crate", top, leap),
        _ => lane.character("a character who jumps on a crate", top, Script { walk: DVec3::ZERO, ..leap }),
    };
}

/// Not far, since a crate that is pushed at one point veers ever faster.
pub fn push(lane: &mut Lane) {
    let half = dvec3(0.3, 0.22, 0.45);
    lane.prop("a crate that is pushed", DVec3::Y * half.y, half);
    let (gap, speed, start) = (lane.between(0.1, 0.3), lane.between(0.5, 1.0), lane.between(0.1, 1.0));
    let script = Script { walk: DVec3::X * speed, walks: start..start + (gap + 0.4) / speed, ..Script::default() };
    lane.character("a character who pushes a crate", DVec3::X * -(half.x + RADIUS + gap), script);
}

/// The door has opened or shut by the time that the character comes.
pub fn meet_a_door(lane: &mut Lane) {
    let (shut, open) = (dvec3(0.0, 1.8, -0.4), dvec3(0.0, 1.8, 0.7));
    let (from, to) = if lane.chance(0.5) { (shut, open) } else { (open, shut) };
    let door = Kind::Attachment { parent: None, slide: to - from, released_at: None };
    lane.add("a sliding door", door, from, dvec3(0.05, 1.75, 0.6));
    let walk = DVec3::X * lane.between(1.2, 1.6);
    let script = stroll(lane, walk, 0.3);
    lane.character("a character who walks to a door", dvec3(-2.3, 0.0, -0.4), script);
}

pub fn carry(lane: &mut Lane) {
    let (feet, has_cape) = (DVec3::X * -2.0, lane.chance(0.5));
    // An undamped cape that is jerked flaps chaotically.
    let (speed, jumping) = if has_cape { (lane.between(0.1, 0.3), 0.0) } else { (lane.between(0.5, 1.5), 0.4) };
    let script = stroll(lane, DVec3::X * speed, jumping);
    let bearer = Some(lane.character("a character who carries things", feet, script));
    lane.attach("a box that a character holds", bearer, feet + dvec3(0.0, 1.0, -0.6), None);
    let release = lane.between(0.5, 1.5);
    lane.attach("a box that a character lets go", bearer, feet + dvec3(0.0, 0.6, 0.7), Some(release));
    if has_cape {
        let top = lane.middle + feet + dvec3(-0.6, 1.5, 0.0);
        lane.ride.banners.push(Banner { holder: bearer, top, side: 0.6, tilt: 0.1 });
    }
}
