//! What a ride showed, in the carrier's frame.

use super::build::Ids;
use super::pilot::state_of;
use super::ride::{Carrier, Ride, SECONDS};
use crate::scene::Pose;
use crate::shape::{double, single};
use crate::support::*;
use std::collections::BTreeMap;

/// How far outside a prop a ray at it starts.
const RAY_START: f64 = 0.1;

pub struct Sample {
    /// Relative to the drawn carrier.
    pub drawn: Pose,
    /// Of a dynamic body: its pose after the last completed step, relative to the carrier's then.
    pub stepped: Option<Pose>,
    /// Of a dynamic body: how far from its drawn face a ray on drawn poses stops.
    pub ray_error: f64,
    /// Of a character.
    pub ground_state: Option<u32>,
}

pub struct Frame {
    /// The present, and the end of the last completed step.
    pub time: f64,
    pub stepped_time: f64,
    pub things: Vec<Sample>,
    pub cloths: Vec<Vec<DVec3>>,
}

#[derive(Default)]
pub struct Record {
    pub frames: Vec<Frame>,
    /// The kind and the frame of each sensor event, by the sensor's owner and the visitor. None is the carrier.
    pub visits: BTreeMap<[Option<usize>; 2], Vec<(u32, usize)>>,
    pub final_poses: Vec<Pose>,
}

fn pose_of(transform: TactusTransform) -> Pose {
    Pose { position: position_of(transform), rotation: rotation_of(transform).as_dquat().normalize() }
}

impl Frame {
    pub fn read(solver: Solver, ride: &Ride, ids: &Ids, time: f64) -> Self {
        let (deck, stepped_time) = (pose_of(solver.drawn(ids.carrier)), solver.time().simulation_seconds);
        let stepped_deck = match ride.carrier {
            Carrier::Posed => ride.course.pose(stepped_time),
            _ => pose_of(solver.transform(ids.carrier)),
        };
        let things = ride.things.iter().zip(&ids.things).map(|(thing, &body)| {
            let (drawn, is_dynamic) = (pose_of(solver.drawn(body)), thing.is_dynamic(time));
            Sample {
                drawn: deck.inverse().compose(drawn),
                stepped: is_dynamic.then(|| stepped_deck.inverse().compose(pose_of(solver.transform(body)))),
                ray_error: if is_dynamic { ray_error(solver, ids, body, drawn, thing.block.half.z) } else { 0.0 },
                ground_state: thing.is_character().then(|| state_of(solver, body).ground_state),
            }
        });
        let cloths = ids.cloths.iter().map(|&cloth| {
            let vertices = list(|items, room, count| unsafe {
                tactus_get_interpolated_cloth(solver.raw, cloth, deck.position.into(), items, room, count)
            });
            vertices.into_iter().map(|vertex| deck.rotation.inverse() * double(vertex)).collect()
        });
        Self { time, stepped_time, things: things.collect(), cloths: cloths.collect() }
    }
}

/// The ray ends at the box's centre, so a miss is off by `half_depth`.
fn ray_error(solver: Solver, ids: &Ids, body: TactusBodyId, drawn: Pose, half_depth: f64) -> f64 {
    let others: Vec<_> = ids.things.iter().copied().filter(|&other| other != body).chain([ids.carrier]).collect();
    let filter = TactusQueryFilter {
        use_drawn_poses: 1,
        ignored_bodies: others.as_ptr(),
        ignored_body_count: others.len(),
        ..query_filter()
    };
    let length = half_depth + RAY_START;
    let origin = drawn.point(DVec3::Z * length);
    let hit = solver.filtered_ray(origin.into(), single(drawn.position - origin), &filter);
    (f64::from(hit.fraction) * length - RAY_START).abs()
}

impl Record {
    pub fn add(&mut self, frame: Frame, events: Vec<TactusEvent>, ids: &Ids) {
        let number = self.frames.len();
        for event in events {
            let pair = [event.body_a, event.body_b].map(|body| ids.things.iter().position(|&thing| thing == body));
            assert!(event.kind != TACTUS_EVENT_BODY_FAILED, "the solver disables {:?} in frame {number}", pair[0]);
            if [TACTUS_EVENT_SENSOR_ENTER, TACTUS_EVENT_SENSOR_EXIT].contains(&event.kind) {
                self.visits.entry(pair).or_default().push((event.kind, number));
            }
        }
        self.frames.push(frame);
    }

    pub fn end(&mut self, solver: Solver, ids: &Ids) {
        near(solver.time().simulation_seconds, SECONDS, 1e-6);
        let to_deck = pose_of(solver.transform(ids.carrier)).inverse();
        self.final_poses = ids.things.iter().map(|&body| to_deck.compose(pose_of(solver.transform(body)))).collect();
    }
}
