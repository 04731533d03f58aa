//! The searches around one crowded collider. They only read, so they run in parallel.

use super::leeway::Leeways;
use crate::base::ColliderIndex;
use crate::geometry::{Manifold, Narrow, PairCache};
use crate::math::Real;
use crate::simulation::collision::broad_phase::BroadPhase;
use crate::simulation::collision::pair::Pair;
use crate::simulation::collision::pairs::Pairs;
use crate::simulation::collision::peers::is_peer;
use crate::simulation::world::{Collider, MAX_PEERS, World};

/// As a share of the thinner one's inner radius: two colliders this deep are sunk in each other. With less, a plank
/// that lands on many others is taken for a pile; with more, a pile has more contacts before it is capped.
const SUNK: f32 = 0.5;

#[derive(Clone, Copy, Default)]
pub(super) struct Survey {
    /// The peers in a collider's bounds.
    pub around: u32,
    /// Those that it is sunk in, up to `MAX_PEERS`.
    pub sunk: u8,
}

pub(super) struct CrowdSearch<'a> {
    pub world: &'a World,
    pub broad_phase: &'a BroadPhase,
    pub pairs: &'a Pairs,
    pub leeways: &'a Leeways,
}

impl CrowdSearch<'_> {
    pub fn survey(&self, id: ColliderIndex, finder: &mut Narrow) -> Survey {
        let (collider, mut survey) = (&self.world.colliders[id], Survey::default());
        // Its own pairs are enough to show that a pile still is one.
        let is_sunk = |pair: &Pair| {
            !pair.is_invalid() && pair.depth > sunk_depth(pair.colliders.map(|id| &self.world.colliders[id]))
        };
        let peers = self.pairs.edges(id).filter(|edge| self.pairs[edge.pair()].is_peer(edge.side()));
        if collider.is_piled() && peers.filter(|edge| is_sunk(&self.pairs[edge.pair()])).count() >= MAX_PEERS.into() {
            return Survey { sunk: MAX_PEERS, ..survey };
        }
        self.broad_phase.query(&collider.bounds, |other| {
            let other = &self.world.colliders[other];
            if survey.sunk < MAX_PEERS && is_peer(self.world, collider, other) && self.world.may_meet(collider, other) {
                survey.around += 1;
                survey.sunk += u8::from(self.are_within([collider, other], -sunk_depth([collider, other]), finder));
            }
        });
        survey
    }

    pub fn find_pairs(&self, id: ColliderIndex, finder: &mut Narrow, found: &mut Vec<[ColliderIndex; 2]>) {
        let collider = &self.world.colliders[id];
        let mut taken = 0;
        self.broad_phase.query(&collider.bounds, |other_id| {
            let other = &self.world.colliders[other_id];
            let is_capped = collider.is_piled() && is_peer(self.world, collider, other);
            let is_refused = (is_capped && collider.room_for(other) <= taken)
                || (other.room_for(collider) == 0 && is_peer(self.world, other, collider));
            // Of two that search, a piled one chooses its own pairs, and else the lower index finds them.
            let is_left = other.is_queued && !is_capped && {
                (other.is_piled() && is_peer(self.world, other, collider)) || other_id < id
            };
            if is_refused || is_left || !self.world.may_meet(collider, other) || self.pairs.contains([id, other_id]) {
                return;
            }
            // Only between two that will both search again can a pair wait. A sensor's is needed at a step's end too.
            let can_wait = [collider, other].iter().all(|each| each.is_crowded && !each.settings.is_sensor);
            let range = || {
                if is_capped {
                    0.0
                } else {
                    self.leeways.range_of(self.world, id) + self.leeways.range_of(self.world, other_id)
                }
            };
            if !can_wait || self.are_within([collider, other], range(), finder) {
                taken += u32::from(is_capped);
                found.push([id, other_id]);
            }
        });
    }

    /// Whether two colliders' separation is under `distance`, which may be negative.
    fn are_within(&self, colliders @ [a, b]: [&Collider; 2], distance: f32, finder: &mut Narrow) -> bool {
        let [pose_a, pose_b] = colliders.map(|collider| self.world.pose_of(collider));
        let (a, b, b_in_a) = (&a.settings.shape, &b.settings.shape, pose_a.offset_to(&pose_b));
        let margin = distance.fmax(0.0);
        if a.gap_between_boxes(b, &b_in_a) > margin {
            return false;
        }
        let (manifolds, beyond) = finder.collide(a, b, &b_in_a, margin, &mut PairCache::default());
        // With no manifold there is only a lower bound, which never shows an overlap.
        let separation = manifolds.iter().map(Manifold::least_separation).reduce(f32::fmin);
        separation.unwrap_or(beyond.fmax(0.0)) < distance
    }
}

fn sunk_depth(colliders: [&Collider; 2]) -> f32 {
    let solids = colliders.into_iter().filter(|collider| !collider.settings.shape.is_surface());
    SUNK * solids.map(|collider| collider.inner_radius).fold(f32::MAX, f32::fmin)
}
