//! Acts with no character.

use super::Lane;
use crate::draw::Draw;
use crate::riders::thing::{Banner, Kind, Link};
use crate::support::*;
use glam::DQuat;

fn join(lane: &mut Lane, kind: u32, parent: Option<usize>, child: usize, anchor: DVec3) {
    lane.ride.links.push(Link { kind, parent, child, anchor: lane.middle + anchor });
}

/// Hangs a straight chain from `anchor`, drawn aside so that it swings.
fn chain(lane: &mut Lane, role: &'static str, kind: u32, mut parent: Option<usize>, mut anchor: DVec3, links: usize) {
    let (tilt, half) = (lane.between(0.15, 0.3), dvec3(0.1, lane.between(0.15, 0.25), 0.1));
    let down = DQuat::from_rotation_z(tilt) * DVec3::NEG_Y * (half.y + 0.03);
    for _ in 0..links {
        let link = lane.prop(role, anchor + down, half);
        lane.ride.things[link].block.tilt = tilt;
        join(lane, kind, parent, link, anchor);
        (parent, anchor) = (Some(link), anchor + 2.0 * down);
    }
}

/// Of two boxes, since a taller one settles a few tenths of a millimetre one way or another.
pub fn stack(lane: &mut Lane) {
    // So that rounding does not decide which corners touch.
    const OVERLAP: f64 = 5e-5;
    let (mut half, mut y) = (lane.squat(), -OVERLAP);
    lane.prop("a prop at rest", dvec3(2.0, half.y, 0.0), half);
    for _ in 0..2 {
        let center = (lane.random.in_cube() * 0.02).with_y(y + half.y);
        lane.prop("a prop in a stack", center, half);
        (y, half) = (y + 2.0 * half.y - OVERLAP, half * 0.65);
    }
}

pub fn knock_up(lane: &mut Lane) {
    let (half, speed) = (lane.squat(), lane.between(2.5, 5.0));
    let knock = Some((lane.between(0.1, 1.5), DVec3::Y * speed));
    let kind = Kind::Prop { velocity: DVec3::ZERO, knock };
    let prop = lane.add("a prop that is knocked up", kind, DVec3::Y * half.y, half);
    lane.attach("a box attached to a prop", Some(prop), DVec3::Y * (2.0 * half.y + 0.1), None);
    // The prop rises halfway into it.
    lane.zone(dvec3(half.x, 2.0 * half.y + speed * speed / (4.0 * G) + 1.0, 0.0), dvec3(0.05, 1.0, 0.5));
}

pub fn slide(lane: &mut Lane) {
    let (half, speed) = (lane.squat(), lane.between(1.0, 2.5));
    let knock = Some((lane.between(0.1, 2.0), lane.random.heading() * DVec3::X * speed));
    lane.add("a prop that slides", Kind::Prop { velocity: DVec3::ZERO, knock }, DVec3::Y * half.y, half);
}

pub fn fall(lane: &mut Lane) {
    for x in [-1.5, 1.5] {
        let (half, height) = (lane.squat(), lane.between(0.2, 1.0) * lane.most_drop);
        let velocity = lane.random.in_cube() * dvec3(0.6, 2.0, 0.4);
        let kind = Kind::Prop { velocity, knock: None };
        let prop = lane.add("a prop that starts in the air", kind, dvec3(x, height + half.y, 0.0), half);
        if x > 0.0 {
            lane.ride.things[prop].sensor = Some(dvec3(0.8, 0.1, 0.8));
        }
    }
}

pub fn swing(lane: &mut Lane) {
    let (kind, links) = ([TACTUS_JOINT_BALL, TACTUS_JOINT_HINGE][lane.random.below(2)], 1 + lane.random.below(3));
    chain(lane, "a link that hangs from the carrier", kind, None, DVec3::Y * 2.5, links);
}

pub fn stand_a_crane(lane: &mut Lane) {
    let base = lane.prop("the base of a crane", DVec3::Y * 0.1, dvec3(0.5, 0.1, 0.5));
    let mast = lane.prop("the mast of a crane", DVec3::Y * 0.7, dvec3(0.08, 0.5, 0.08));
    join(lane, TACTUS_JOINT_FIXED, Some(base), mast, DVec3::Y * 0.2);
    chain(lane, "the hook of a crane", TACTUS_JOINT_HINGE, Some(mast), dvec3(0.0, 1.15, 0.2), 1);
}

pub fn hang(lane: &mut Lane) {
    lane.attach("a box attached to the carrier", None, dvec3(-2.5, 2.0, 0.0), None);
    let (height, release) = (lane.between(0.2, 1.0) * lane.most_drop, lane.between(0.3, 1.5));
    lane.attach("a box that the carrier lets go", None, DVec3::Y * height, Some(release));
    let (side, tilt) = (lane.between(0.5, 1.0), lane.between(0.08, 0.15));
    lane.ride.banners.push(Banner { holder: None, top: lane.middle + dvec3(2.5, 2.0, 0.0), side, tilt });
}
