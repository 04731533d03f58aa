//! Finds the sensors that were entered and left again between the two ends of a step.

use super::path::Path;
use super::rules::touch_distance;
use super::search::{Lists, Search};
use crate::base::{BodyIndex, ColliderIndex};
use crate::geometry::{Moving, crossing_time};
use crate::jobs::{PerThread, Team};
use crate::math::Pose;
use crate::simulation::collision::Crossing;
use crate::simulation::outputs::Outputs;
use crate::simulation::world::Collider;
use std::vec::Drain;

/// Paths in a block of work.
const BLOCK: usize = 16;

#[derive(Default)]
pub(super) struct Crossings {
    found: Vec<Crossing>,
    outputs: Outputs<Crossing>,
}

impl Crossings {
    /// Follows every path in the timeline, past and present.
    pub fn find(&mut self, team: &Team, search: Search, lists: &PerThread<Lists>) {
        let timeline = search.timeline;
        let blocks = (timeline.entries.len() + timeline.past.len()).div_ceil(BLOCK);
        self.outputs.reset(blocks);
        team.run(blocks, &|thread, block| {
            let (mut crossed, mut lists) = (self.outputs.block(block), lists.get(thread));
            let present = timeline.entries.iter().map(|entry| (entry.body, &entry.flight.path));
            let paths = present.chain(timeline.past.iter().map(|(body, path)| (*body, path)));
            for (body, path) in paths.skip(block * BLOCK).take(BLOCK) {
                list_crossings(search, body, path, &mut lists.near, &mut crossed);
            }
        });
        self.outputs.drain(|crossing| self.found.push(crossing));
    }

    /// Gives the first of each pair, in order.
    pub fn take(&mut self) -> Drain<'_, Crossing> {
        self.found.sort_unstable_by(|a, b| a.colliders.cmp(&b.colliders).then(a.time.total_cmp(&b.time)));
        self.found.dedup_by_key(|crossing| crossing.colliders);
        self.found.drain(..)
    }
}

/// Adds each sensor and solid, one of them the body's, that run into each other along `path`.
fn list_crossings(
    search: Search,
    body: BodyIndex,
    path: &Path,
    near: &mut Vec<ColliderIndex>,
    crossings: &mut Vec<Crossing>,
) {
    let world = search.world;
    let state = &world.states[body];
    for (id, collider) in world.colliders.of(&world.bodies[body]) {
        let is_wanted = |other: &Collider| collider.settings.is_sensor != other.settings.is_sensor;
        search.list_near(collider, path.way_of(collider, state, path.start), [path.start, path.end], is_wanted, near);
        for &other_id in near.iter() {
            let other = &world.colliders[other_id];
            let other_path = search.flight(other.body).path;
            let tracks = [(other, &other_path), (collider, path)]
                .map(|(collider, own)| own.track(collider, &world.states[collider.body], path.centre));
            let colliders = [other, collider];
            let moving =
                [0, 1].map(|at| Moving { shape: &colliders[at].settings.shape, track: &tracks[at], one_way: None });
            if let Some(time) = crossing_time(moving, [path.start, path.end], touch_distance(world, colliders)) {
                let origin = Pose { position: path.centre, ..Pose::IDENTITY };
                let order = if collider.settings.is_sensor { [1, 0] } else { [0, 1] };
                let poses = order.map(|at| origin * tracks[at].place_at(time));
                crossings.push(Crossing { colliders: order.map(|at| [other_id, id][at]), time, poses });
            }
        }
    }
}
