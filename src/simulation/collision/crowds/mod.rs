//! Finds the pairs of colliders whose bounds overlap those of too many others.
//!
//! Bounds say little about long, thin or flat shapes: those of a turned plank hold hundreds of planks that it does not
//! touch. So a collider with more than `MAX_PAIRS` peers in its bounds is *crowded*, and is judged by its shape.
//!
//! - Two crowded colliders get a pair only when they are near. Each has a *leeway*, and searches again before its
//!   odometer has used that up, so the pair is made before they can touch. There is no limit on such pairs.
//! - A crowded collider that is sunk in `MAX_PEERS` of its peers is *piled*. Only then is a pair ever refused. It
//!   searches in every step and gives up the pairs that have come apart, so each of the others gets its turn.

mod leeway;
mod search;

use super::broad_phase::{BroadPhase, padding};
use super::pair_set::PairSet;
use super::pairs::EdgeWalk;
use super::peers::is_peer;
use crate::base::{CloneInPlace, ColliderIndex, Image};
use crate::exchange::StepEvent;
use crate::geometry::Narrow;
use crate::jobs::{PerThread, Team};
use crate::simulation::outputs::Outputs;
use crate::simulation::world::{Collider, ColliderWalk, MAX_PAIRS, MAX_PEERS, World};
use leeway::{Leeways, step_reach};
use search::{CrowdSearch, Survey};

/// Searches in a block of work.
const BLOCK: usize = 8;

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Crowds {
    /// How many colliders are crowded.
    count: usize,
    leeways: Leeways,
    /// The colliders that are marked `is_queued`.
    queue: Vec<ColliderIndex>,
    #[scratch]
    finders: PerThread<Narrow>,
    #[scratch]
    surveys: Outputs<(ColliderIndex, Survey)>,
    #[scratch]
    found: Outputs<[ColliderIndex; 2]>,
}

impl Crowds {
    /// Has the present search for pairs treat a collider as crowded.
    pub fn enqueue(&mut self, id: ColliderIndex, collider: &mut Collider) {
        if !std::mem::replace(&mut collider.is_queued, true) {
            self.queue.push(id);
        }
        self.count += usize::from(!std::mem::replace(&mut collider.is_crowded, true));
        self.leeways.make_room_for(id);
    }

    pub fn release(&mut self, collider: &mut Collider) {
        self.count -= usize::from(std::mem::take(&mut collider.is_crowded));
        collider.peers = 0;
    }

    /// Adds a pair that a search found, unless that crowds one of its colliders, whose own search then decides.
    pub fn offer_pair(&mut self, world: &mut World, set: &mut PairSet, ids @ [first, second]: [ColliderIndex; 2]) {
        let overflows = |&[own, other]: &[ColliderIndex; 2]| {
            let (own, other) = (&world.colliders[own], &world.colliders[other]);
            own.is_queued || (own.peer_pairs >= MAX_PAIRS && !own.is_crowded && is_peer(world, own, other))
        };
        match [ids, [second, first]].into_iter().find(overflows) {
            Some([id, _]) => self.enqueue(id, &mut world.colliders[id]),
            None => set.add(world, ids),
        }
    }

    /// Before a step: marks the crowded colliders that must search again, and drops the pairs that they can spare.
    pub fn review(
        &self,
        world: &mut World,
        broad_phase: &mut BroadPhase,
        set: &mut PairSet,
        events: &mut Vec<StepEvent>,
    ) {
        if self.count == 0 {
            return;
        }
        for place in 0..world.awake.dynamic().len() {
            let mut walk = ColliderWalk::of(&world.bodies[world.awake.dynamic()[place]]);
            while let Some(id) = walk.next(&world.colliders) {
                let collider = &world.colliders[id];
                if collider.is_crowded
                    && (collider.is_piled() || self.leeways.left(world, id) < step_reach(world, collider))
                {
                    self.drop_spare_pairs(world, broad_phase, set, id, events);
                    broad_phase.mark_moved(id, &mut world.colliders[id]);
                }
            }
        }
    }

    /// The search that follows brings back any that is needed.
    fn drop_spare_pairs(
        &self,
        world: &mut World,
        broad_phase: &mut BroadPhase,
        set: &mut PairSet,
        id: ColliderIndex,
        events: &mut Vec<StepEvent>,
    ) {
        let needs_room = world.colliders[id].is_full();
        let mut edges = EdgeWalk::of_collider(id, &set.pairs);
        while let Some(edge) = edges.next(&world.colliders, &set.pairs) {
            let pair = &set.pairs[edge.pair()];
            let is_optional = !pair.is_sensor && pair.colliders.iter().all(|&id| world.colliders[id].is_crowded);
            let has_parted = needs_room && pair.is_peer(edge.side()) && pair.depth == 0.0;
            if is_optional && !pair.is_invalid() && (has_parted || self.leeways.is_far(world, pair)) {
                set.truncate_contacts(&mut world.colliders, edge.pair(), 0);
                events.extend(set.remove(world, broad_phase, edge.pair()));
            }
        }
    }

    /// Finds the pairs of the queued colliders, and of any that those crowd in turn. Returns whether any is piled.
    pub fn find_pairs(&mut self, team: &Team, world: &mut World, broad_phase: &BroadPhase, set: &mut PairSet) -> bool {
        let mut has_pile = false;
        while !self.queue.is_empty() {
            let (queue, mut found) = (std::mem::take(&mut self.queue), std::mem::take(&mut self.found));
            self.finders.resize(team.size(), Narrow::default);
            self.survey_all(team, world, broad_phase, set, &queue);
            has_pile |= queue.iter().any(|&id| world.colliders[id].is_piled());

            let search = CrowdSearch { world, broad_phase, pairs: &set.pairs, leeways: &self.leeways };
            search_each(team, &queue, &self.finders, &mut found, |id, finder, found| {
                search.find_pairs(id, finder, found)
            });
            queue.iter().for_each(|&id| world.colliders[id].is_queued = false);
            found.drain(|ids| {
                if !set.pairs.contains(ids) {
                    self.offer_pair(world, set, ids);
                }
            });
            self.found = found;
            if self.queue.is_empty() {
                self.queue = queue;
                self.queue.clear();
            }
        }
        has_pile
    }

    /// Decides which of the colliders are piled and which are crowded no more, and renews their leeway.
    fn survey_all(
        &mut self,
        team: &Team,
        world: &mut World,
        broad_phase: &BroadPhase,
        set: &PairSet,
        queue: &[ColliderIndex],
    ) {
        let mut surveys = std::mem::take(&mut self.surveys);
        let search = CrowdSearch { world, broad_phase, pairs: &set.pairs, leeways: &self.leeways };
        search_each(team, queue, &self.finders, &mut surveys, |id, finder, out| {
            out.push((id, search.survey(id, finder)))
        });
        surveys.drain(|(id, Survey { around, sunk })| {
            let collider = &world.colliders[id];
            self.leeways.set(world, id, step_reach(world, collider) + padding(collider));
            // Its search then cannot bring it to `MAX_PAIRS`, and so back into the queue.
            let has_room = sunk < MAX_PEERS && around + collider.peer_pairs < MAX_PAIRS;
            let is_free = has_room || !world.is_dynamic(collider.body);
            world.colliders[id].peers = sunk;
            if is_free {
                self.release(&mut world.colliders[id]);
            }
        });
        self.surveys = surveys;
    }
}

fn search_each<T: Send>(
    team: &Team,
    queue: &[ColliderIndex],
    finders: &PerThread<Narrow>,
    outputs: &mut Outputs<T>,
    search: impl Fn(ColliderIndex, &mut Narrow, &mut Vec<T>) + Sync,
) {
    outputs.reset(queue.len().div_ceil(BLOCK));
    team.run(outputs.len(), &|thread, block| {
        let (mut finder, mut output) = (finders.get(thread), outputs.block(block));
        queue.iter().skip(block * BLOCK).take(BLOCK).for_each(|&id| search(id, &mut finder, &mut output));
    });
}
