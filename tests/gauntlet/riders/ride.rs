//! A scene on a carrier, and its printed form.

use super::acts::{ACTS, Lane};
use super::course::Course;
use super::thing::{Banner, Block, Kind, Link, Thing};
use crate::draw::Draw;
use crate::runner::Case;
use crate::scene::Pose;
use crate::simulation::IS_TRACED;
use crate::support::*;
use std::fmt;
use std::sync::LazyLock;

/// A whole number of steps.
pub const SECONDS: f64 = 3.0;
const LANE_WIDTH: f64 = 3.0;
const HALF_LENGTH: f64 = 4.0;
const WALL_HEIGHT: f64 = 6.0;
pub const WALL_THICKNESS: f64 = 0.2;

/// In place of each seed's, to see what a failure owes to speed.
pub static SPEED: LazyLock<Option<f64>> =
    LazyLock::new(|| std::env::var("TACTUS_SPEED").ok().map(|speed| speed.parse().expect("TACTUS_SPEED is a number")));

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Carrier {
    Static,
    Posed,
    VelocityDriven,
    Dynamic,
}

#[derive(Clone)]
pub struct Ride {
    pub carrier: Carrier,
    /// The carrier of the run that it is compared with, if there is one.
    pub still_carrier: Option<Carrier>,
    pub course: Course,
    pub mode: u32,
    pub frames: Vec<f64>,
    pub can_sleep: bool,
    /// The corner of the space within the walls. The floor is at y = 0.
    pub room: DVec3,
    /// The carrier's colliders and sensors.
    pub deck: Vec<Block>,
    pub zones: Vec<Block>,
    pub things: Vec<Thing>,
    pub links: Vec<Link>,
    pub banners: Vec<Banner>,
    /// The centres of static balls of 1 m radius, in the world.
    pub scenery: Vec<DVec3>,
}

impl Ride {
    /// A few acts side by side, on a carrier that stands still. Nothing is dropped from over `most_drop`.
    pub fn new(random: &mut Random, most_drop: f64) -> Self {
        let lanes = 4 + random.below(3);
        let room = dvec3(HALF_LENGTH, WALL_HEIGHT, LANE_WIDTH * lanes as f64 / 2.0 + 1.0);
        let mut ride = Self {
            carrier: [Carrier::Posed, Carrier::VelocityDriven, Carrier::Dynamic][random.below(3)],
            still_carrier: None,
            course: Course { heading: random.between(-3.0, 3.0), ..Course::default() },
            mode: MODES[random.below(3)],
            frames: frame_times(random),
            can_sleep: true,
            room,
            deck: floor_and_walls(room),
            zones: Vec::new(),
            things: Vec::new(),
            links: Vec::new(),
            banners: Vec::new(),
            scenery: Vec::new(),
        };
        let mut acts = ACTS.to_vec();
        for lane in 0..lanes {
            let middle = DVec3::Z * LANE_WIDTH * (lane as f64 - (lanes - 1) as f64 / 2.0);
            let act = acts.swap_remove(random.below(acts.len()));
            act(&mut Lane { ride: &mut ride, random, middle, most_drop });
        }
        ride
    }

    /// Where a thing starts. None is the carrier.
    pub fn start_of(&self, thing: Option<usize>) -> Pose {
        thing.map_or(Pose::IDENTITY, |i| self.things[i].block.pose())
    }

    pub fn name_of(&self, thing: Option<usize>) -> String {
        let Some(i) = thing else { return "the carrier".into() };
        let is_hooked = matches!(&self.things[i].kind, Kind::Character(script) if script.is_hooked);
        format!("thing {i} ({}{})", self.things[i].role, if is_hooked { ", moved by a hook" } else { "" })
    }
}

/// They add up to `SECONDS`, so that at the end posed and stepped bodies are known at the same instant.
fn frame_times(random: &mut Random) -> Vec<f64> {
    let fps = if random.chance(0.4) { [30.0, 60.0, 240.0][random.below(3)] } else { random.log_between(30.0, 240.0) };
    let lengths: Vec<_> = (0..(fps * SECONDS) as usize).map(|_| random.between(0.8, 1.2)).collect();
    let scale = SECONDS / lengths.iter().sum::<f64>();
    lengths.iter().map(|length| length * scale).collect()
}

fn floor_and_walls(room: DVec3) -> Vec<Block> {
    let (outer, half) = (room + WALL_THICKNESS, WALL_THICKNESS / 2.0);
    let mut blocks = vec![Block::new(DVec3::Y * -0.25, outer.with_y(0.25))];
    for side in [-1.0, 1.0] {
        let y = room.y / 2.0;
        blocks.push(Block::new(dvec3(side * (room.x + half), y, 0.0), dvec3(half, y, outer.z)));
        blocks.push(Block::new(dvec3(0.0, y, side * (room.z + half)), dvec3(outer.x, y, half)));
    }
    blocks
}

impl Case for Ride {
    fn prop_count(&self) -> usize {
        self.things.len()
    }

    fn environment(&self) -> String {
        SPEED.map_or(String::new(), |speed| format!("TACTUS_SPEED={speed} "))
    }
}

impl fmt::Display for Ride {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mode = match self.mode {
            TACTUS_SYNC_MODE_SYNCHRONOUS => "synchronous",
            TACTUS_SYNC_MODE_ASYNCHRONOUS => "asynchronous",
            _ => "synchronous fixed",
        };
        let fps = self.frames.len() as f64 / SECONDS;
        write!(f, "  a {:?} carrier {}; {mode}, {fps:.0} fps", self.carrier, self.course)?;
        if let Some(still) = self.still_carrier {
            write!(f, "; against a still {still:?} one")?;
        }
        if !self.scenery.is_empty() {
            write!(f, "; with scenery")?;
        }
        if !*IS_TRACED {
            return Ok(());
        }
        self.things.iter().enumerate().try_for_each(|(i, thing)| write!(f, "\n  thing {i}: {thing:.3?}"))?;
        self.links.iter().try_for_each(|link| write!(f, "\n  {link:.3?}"))?;
        self.banners.iter().enumerate().try_for_each(|(i, banner)| write!(f, "\n  cloth {i}: {banner:.3?}"))?;
        self.deck.iter().try_for_each(|block| write!(f, "\n  deck: {block:.3?}"))?;
        self.zones.iter().try_for_each(|block| write!(f, "\n  sensor: {block:.3?}"))
    }
}
