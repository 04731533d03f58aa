//! Makes a pair of any two colliders whose bounds have come to overlap, if they may meet.

use super::broad_phase::BroadPhase;
use super::crowds::Crowds;
use super::pair_set::PairSet;
use super::pairs::Pairs;
use super::peers::is_peer;
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, TypedIndex, memory};
use crate::exchange::Motion;
use crate::jobs::Team;
use crate::simulation::outputs::Outputs;
use crate::simulation::world::{Collider, MAX_PAIRS, World};

/// Searches in a block of work.
const BLOCK: usize = 32;

#[derive(CloneInPlace, Default, Image)]
pub(super) struct PairSearch {
    /// New pairs. A collider that is paired with itself is crowded.
    #[scratch]
    found: Outputs<[ColliderIndex; 2]>,
}

impl PairSearch {
    /// Searches around each collider that has moved. Those that have too many neighbours are left to `crowds`.
    pub fn run(
        &mut self,
        team: &Team,
        world: &mut World,
        broad_phase: &mut BroadPhase,
        set: &mut PairSet,
        crowds: &mut Crowds,
    ) {
        broad_phase.begin_search(&mut world.colliders);
        let moved = broad_phase.moved();
        self.found.reset(moved.len().div_ceil(BLOCK));
        team.run(moved.len().div_ceil(BLOCK), &|_, block| {
            memory::check();
            let mut found = self.found.block(block);
            for &id in moved.iter().skip(block * BLOCK).take(BLOCK) {
                search_around(world, broad_phase, &set.pairs, id, &mut found);
            }
        });
        self.found.drain(|ids @ [id, other]| match id == other {
            true => crowds.enqueue(id, &mut world.colliders[id]),
            false => crowds.offer_pair(world, set, ids),
        });
        broad_phase.end_search(&mut world.colliders);
    }
}

fn search_around(
    world: &World,
    broad_phase: &BroadPhase,
    pairs: &Pairs,
    id: ColliderIndex,
    found: &mut Vec<[ColliderIndex; 2]>,
) {
    let collider = &world.colliders[id];
    if collider.is_crowded {
        return found.push([id, id]);
    }
    if collider.meets_nothing() {
        return;
    }
    // A convoy's own search knows a terrain's shape, and not only its bounds.
    let is_member = world.bodies[collider.body].leader != BodyIndex::NONE && !collider.settings.is_sensor;
    let is_left_to_convoy =
        |other: &Collider| is_member && !other.settings.is_sensor && world.bodies[other.body].motion == Motion::Static;
    let first = found.len();
    broad_phase.query(&collider.bounds, |other_id| found.push([id, other_id]));
    let (neighbours, mut kept) = ((found.len() - first) as u32, first);
    // Most have a pair already. Their look-ups are a loop of their own, so that the waits for memory overlap.
    for place in first..found.len() {
        found[kept] = found[place];
        kept += usize::from(found[place][1] != id && !pairs.contains(found[place]));
    }
    let unpaired = std::mem::replace(&mut kept, first);
    for place in first..unpaired {
        let other = &world.colliders[found[place][1]];
        // Of two that moved, the lower index finds the pair.
        let is_left = other.has_moved && found[place][1] < id || is_left_to_convoy(other);
        found[kept] = found[place];
        kept += usize::from(!is_left && world.may_meet(collider, other));
    }
    found.truncate(kept);
    if neighbours > MAX_PAIRS
        && world.is_dynamic(collider.body)
        && count_peers(world, broad_phase, collider) > MAX_PAIRS
    {
        found.truncate(first);
        found.push([id, id]);
    }
}

#[cold]
fn count_peers(world: &World, broad_phase: &BroadPhase, collider: &Collider) -> u32 {
    let mut count = 0;
    broad_phase.query(&collider.bounds, |other| {
        let other = &world.colliders[other];
        count += u32::from(count <= MAX_PAIRS && is_peer(world, collider, other) && world.may_meet(collider, other));
    });
    count
}
