//! A line for each thing in each frame, if `TACTUS_TRACE` asks for it.

use super::record::{Record, Sample};
use super::ride::Ride;
use super::thing::farthest;
use crate::report::print;
use crate::simulation::IS_TRACED;
use crate::support::*;

fn describe(sample: &Sample) -> String {
    let stepped = sample.stepped.map_or(String::new(), |pose| format!(", stepped {:.4}", pose.position));
    let ground = match sample.ground_state {
        None => "",
        Some(TACTUS_GROUND_STATE_ON_GROUND) => ", on the ground",
        Some(TACTUS_GROUND_STATE_IN_AIR) => ", in the air",
        Some(_) => ", on a steep slope",
    };
    format!("drawn {:.4}{stepped}{ground}", sample.drawn.position)
}

fn lines(record: &Record, lines_of_frame: impl Fn(usize) -> Vec<String>) {
    if !*IS_TRACED {
        return;
    }
    for (number, frame) in record.frames.iter().enumerate() {
        let head = format!("frame {number} at {:.4} s, stepped to {:.4},", frame.time, frame.stepped_time);
        lines_of_frame(number).iter().for_each(|line| print(&format!("{head} {line}")));
    }
}

pub fn poses(record: &Record) {
    lines(record, |number| {
        let things = record.frames[number].things.iter().enumerate();
        things.map(|(i, sample)| format!("thing {i}: {}", describe(sample))).collect()
    });
}

pub fn differences(ride: &Ride, still: &Record, other: &Record) {
    lines(other, |number| {
        let (a, b) = (&still.frames[number], &other.frames[number]);
        let things = a.things.iter().zip(&b.things).enumerate().map(|(i, (a, b))| {
            let off = 1e3 * ride.things[i].distance(a.drawn, b.drawn);
            format!("thing {i}: {off:.3} mm off; {}; still: {}", describe(b), describe(a))
        });
        let cloths = a.cloths.iter().zip(&b.cloths).enumerate();
        things.chain(cloths.map(|(i, (a, b))| format!("cloth {i}: {:.3} mm off", 1e3 * farthest(a, b)))).collect()
    });
}
