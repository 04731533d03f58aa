//! Runs a ride as a game would.

use super::build::{DENSITY, Ids, build, set_motion};
use super::pilot::Pilot;
use super::record::{Frame, Record};
use super::ride::{Carrier, Ride};
use super::thing::Kind;
use crate::scene::Pose;
use crate::shape::single;
use crate::support::*;
use std::ops::Range;

pub fn play(ride: &Ride) -> Record {
    let mut world =
        World::with(|def| (def.sync_mode, def.thread_count, def.enable_sleep) = (ride.mode, 1, ride.can_sleep.into()));
    let (solver, ids) = (*world, build(*world, ride));
    let mut pilots = Vec::new();
    for (thing, &body) in ride.things.iter().zip(&ids.things) {
        let Kind::Character(script) = &thing.kind else { continue };
        let mut pilot = Pilot::new(body, script, ride.course);
        if script.is_hooked {
            world.hook(TACTUS_HOOK_BEFORE_STEP, 0, move |solver, _| pilot.steer(solver, H));
        } else {
            pilots.push(pilot);
        }
    }
    let (mut record, mut time) = (Record::default(), 0.0);
    for &seconds in &ride.frames {
        give_cues(solver, ride, &ids, time..time + seconds);
        time += seconds;
        drive(solver, ride, ids.carrier, time);
        pilots.iter_mut().for_each(|pilot| pilot.steer(solver, seconds));
        solver.update(seconds);
        record.add(Frame::read(solver, ride, &ids, time), solver.events(), &ids);
    }
    solver.complete();
    solver.update_kinematics();
    record.end(solver, &ids);
    record
}

pub fn drive(solver: Solver, ride: &Ride, carrier: TactusBodyId, time: f64) {
    match ride.carrier {
        Carrier::Posed => solver.move_kinematic(carrier, ride.course.pose(time).transform()),
        Carrier::VelocityDriven | Carrier::Dynamic if ride.course.most_acceleration(1.0) > 0.0 => {
            set_motion(solver, carrier, ride.course.motion(time, DVec3::ZERO));
        }
        _ => {}
    }
}

/// Knocks, slides and releases what is due in a frame.
fn give_cues(solver: Solver, ride: &Ride, ids: &Ids, frame: Range<f64>) {
    for (thing, &body) in ride.things.iter().zip(&ids.things) {
        match thing.kind {
            Kind::Prop { knock: Some((time, change)), .. } if frame.contains(&time) => {
                let mass = DENSITY * 8.0 * thing.block.half.element_product();
                solver.apply_impulse(body, single(ride.course.pose(time).rotation * change * mass));
            }
            Kind::Attachment { released_at: Some(time), .. } if frame.contains(&time) => {
                ok(tactus_detach_body(solver.raw, body));
                ok(tactus_set_body_kind(solver.raw, body, TACTUS_BODY_DYNAMIC));
            }
            Kind::Attachment { parent, slide, .. } if slide != DVec3::ZERO && frame.start < 1.0 => {
                let place = Pose::at(thing.block.center + slide * frame.end.min(1.0));
                solver.attach(body, ids.body(parent), ride.start_of(parent).inverse().compose(place).transform());
            }
            _ => {}
        }
    }
}
