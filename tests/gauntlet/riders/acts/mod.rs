//! An act fills one lane of the deck, along x, with things that meet only each other. All is calm: boxes land flat,
//! swings are small, and what moves is either well over the speed of sleep or stops dead.

mod characters;
mod props;

use super::ride::Ride;
use super::thing::{Block, Kind, Script, Thing};
use crate::draw::Draw;
use crate::support::*;

pub const ACTS: [fn(&mut Lane); 16] = [
    characters::stand,
    characters::walk_past_sensors,
    characters::meet_a_wall,
    characters::jump_by_a_wall,
    characters::climb,
    characters::jump_with_a_crate,
    characters::push,
    characters::meet_a_door,
    characters::carry,
    props::stack,
    props::knock_up,
    props::slide,
    props::fall,
    props::swing,
    props::stand_a_crane,
    props::hang,
];

/// Its methods take places relative to `middle`.
pub struct Lane<'a> {
    pub ride: &'a mut Ride,
    pub random: &'a mut Random,
    pub middle: DVec3,
    pub most_drop: f64,
}

impl Lane<'_> {
    fn between(&mut self, least: f64, most: f64) -> f64 {
        self.random.between(least, most)
    }

    fn chance(&mut self, share: f64) -> bool {
        self.random.chance(share)
    }

    /// The half extents of a box that is too low to tip over.
    fn squat(&mut self) -> DVec3 {
        dvec3(self.between(0.25, 0.4), self.between(0.1, 0.2), self.between(0.25, 0.4))
    }

    fn fit(&mut self, center: DVec3, half: DVec3) -> &mut Block {
        self.ride.deck.push_mut(Block::new(self.middle + center, half))
    }

    fn zone(&mut self, center: DVec3, half: DVec3) {
        self.ride.zones.push(Block::new(self.middle + center, half));
    }

    fn add(&mut self, role: &'static str, kind: Kind, center: DVec3, half: DVec3) -> usize {
        self.ride.things.push(Thing { role, kind, block: Block::new(self.middle + center, half), sensor: None });
        self.ride.things.len() - 1
    }

    fn prop(&mut self, role: &'static str, center: DVec3, half: DVec3) -> usize {
        self.add(role, Kind::Prop { velocity: DVec3::ZERO, knock: None }, center, half)
    }

    fn character(&mut self, role: &'static str, feet: DVec3, script: Script) -> usize {
        let is_hooked = self.chance(0.3);
        self.add(role, Kind::Character(Script { is_hooked, ..script }), feet, DVec3::ZERO)
    }

    fn attach(&mut self, role: &'static str, parent: Option<usize>, center: DVec3, released_at: Option<f64>) {
        self.add(role, Kind::Attachment { parent, slide: DVec3::ZERO, released_at }, center, dvec3(0.15, 0.06, 0.15));
    }
}
