//! How two records of one ride differ.

use super::record::{Frame, Record};
use super::ride::Ride;
use super::thing::{Kind, farthest};
use crate::support::*;
use crate::verdict::{Gauge, Law, Verdict};
use std::collections::BTreeSet;

/// In millimetres, for what is on the ground or jointed, and for what is in flight.
const HELD: f64 = 1.0;
const FLYING: f64 = 10.0;

/// Distances may be `share` of their tolerances.
pub fn compare(ride: &Ride, still: &Record, other: &Record, share: f64) -> Verdict {
    let mut verdict = Verdict::default();
    for i in 0..ride.things.len() {
        compare_poses(ride, i, [still, other], share, &mut verdict);
        compare_ground_states(ride, i, [still, other], &mut verdict);
    }
    for (i, banner) in ride.banners.iter().enumerate() {
        let name = format!("cloth {i} on {}", ride.name_of(banner.holder));
        let mut gauge = Gauge::new(Law::Drawn, "cloth off in mm", FLYING * share).in_frames_of(&name);
        for (number, (a, b)) in (0..).zip(still.frames.iter().zip(&other.frames)) {
            gauge.read(1e3 * farthest(&a.cloths[i], &b.cloths[i]), number);
        }
        gauge.report(&mut verdict);
    }
    compare_visits(ride, [still, other], &mut verdict);
    verdict
}

fn is_flying(ride: &Ride, i: usize, frame: &Frame) -> bool {
    let (thing, sample) = (&ride.things[i], &frame.things[i]);
    if let Some(parent) = thing.holder(frame.time) {
        return parent.is_some_and(|parent| is_flying(ride, parent, frame));
    }
    let is_aloft = |clearance: f64| thing.points(sample.drawn).iter().all(|point| point.y > clearance);
    match thing.kind {
        Kind::Character(_) => sample.ground_state == Some(TACTUS_GROUND_STATE_IN_AIR),
        Kind::Prop { velocity: DVec3::ZERO, knock: None } => false,
        _ => is_aloft(1e-3 * HELD),
    }
}

fn compare_poses(ride: &Ride, i: usize, [still, other]: [&Record; 2], share: f64, verdict: &mut Verdict) {
    let (thing, name) = (&ride.things[i], ride.name_of(Some(i)));
    let gauge = |law, measure, limit| Gauge::new(law, measure, limit).in_frames_of(&name);
    let mut held = gauge(Law::Drawn, "drawn off in mm", HELD * share);
    let mut flying = gauge(Law::Drawn, "drawn off in flight in mm", FLYING * share);
    let mut ray = gauge(Law::Missed, "ray off in mm", HELD);
    let mut end = gauge(Law::Ended, "end off in mm", HELD * share);
    for (number, (a, b)) in (0..).zip(still.frames.iter().zip(&other.frames)) {
        let drawn = if is_flying(ride, i, a) { &mut flying } else { &mut held };
        drawn.read(1e3 * thing.distance(a.things[i].drawn, b.things[i].drawn), number);
        ray.read(1e3 * b.things[i].ray_error, number);
    }
    end.read(1e3 * thing.distance(still.final_poses[i], other.final_poses[i]), still.frames.len() as u32);
    [held, flying, ray, end].into_iter().for_each(|gauge| gauge.report(verdict));
}

/// Whether two lists of a kind and a frame are the same, to a frame.
fn agree(a: &[(u32, usize)], b: &[(u32, usize)]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && a.1.abs_diff(b.1) <= 1)
}

fn describe(changes: &[(u32, usize)], name: fn(u32) -> &'static str) -> String {
    let words: Vec<_> =
        changes.iter().take(6).map(|&(kind, frame)| format!("{} at frame {frame}", name(kind))).collect();
    format!("[{}{}]", words.join(", "), if changes.len() > words.len() { ", ..." } else { "" })
}

fn compare_ground_states(ride: &Ride, i: usize, records: [&Record; 2], verdict: &mut Verdict) {
    let [still, other] = records.map(|record| {
        let mut changes: Vec<_> =
            record.frames.iter().filter_map(|frame| frame.things[i].ground_state).zip(0..).collect();
        changes.dedup_by_key(|change| change.0);
        changes
    });
    if !agree(&still, &other) {
        let name = |state| match state {
            TACTUS_GROUND_STATE_ON_GROUND => "ground",
            TACTUS_GROUND_STATE_IN_AIR => "air",
            _ => "steep slope",
        };
        let [still, other] = [still, other].map(|changes| describe(&changes, name));
        verdict.fail(Law::GroundState, format!("{}: {other}, and when still {still}", ride.name_of(Some(i))));
    }
}

fn compare_visits(ride: &Ride, records: [&Record; 2], verdict: &mut Verdict) {
    for pair in records.iter().flat_map(|record| record.visits.keys()).collect::<BTreeSet<_>>() {
        let [still, other] = records.map(|record| record.visits.get(pair).map_or(&[][..], Vec::as_slice));
        if !agree(still, other) {
            let name = |kind| if kind == TACTUS_EVENT_SENSOR_ENTER { "enter" } else { "exit" };
            let [still, other] = [still, other].map(|events| describe(events, name));
            let [owner, visitor] = pair.map(|thing| ride.name_of(thing));
            verdict
                .fail(Law::SensorEvents, format!("{visitor} in a sensor of {owner}: {other}, and when still {still}"));
        }
    }
}
