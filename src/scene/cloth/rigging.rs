//! What follows from a cloth's pins: the tethers that keep it from stretching, and how it is drawn between its bodies.

use super::record::{Blend, Cloth};
use crate::base::{BodyIndex, TypedIndex};
use crate::exchange::Rigging;
use crate::geometry::Route;
use crate::math::NONE;

/// Blends are worked out for this many of the bodies that have pins.
const MAX_BLENDED_HOLDERS: usize = 32;

impl Cloth {
    /// Returns the place of the vertex's pin in the list, whether or not it had one.
    pub(super) fn remove_pin(&mut self, vertex: u32) -> usize {
        let place = self.pins.partition_point(|pin| pin.vertex < vertex);
        if self.pins.get(place).is_some_and(|pin| pin.vertex == vertex) {
            let body = self.pins.remove(place).body;
            self.holders.retain_mut(|holder| {
                holder.1 -= usize::from(holder.0 == body);
                holder.1 > 0
            });
        }
        place
    }

    /// The body that has most pins.
    pub(super) fn most_pinned(&self) -> BodyIndex {
        // The last of the greatest is returned, and a tie should go to the first.
        self.holders.iter().rev().max_by_key(|holder| holder.1).map_or(BodyIndex::NONE, |holder| holder.0)
    }

    /// Measures the cloth from its pins, for the simulation and for drawing.
    pub(super) fn rig(&mut self) -> Rigging {
        let limits = if self.targets.is_empty() { Vec::new() } else { self.limits.clone() };
        let held = (0..).zip(&limits).filter(|&(vertex, limit)| limit.max_distance == 0.0 && !self.is_pinned(vertex));
        let roots: Vec<u32> = self.pins.iter().map(|pin| pin.vertex).chain(held.map(|(vertex, _)| vertex)).collect();
        let tethers = if roots.is_empty() { Vec::new() } else { self.mesh.routes_to(roots.iter().copied()) };
        let others = self.holders.iter().map(|holder| holder.0).filter(|&body| body != self.carrier);
        self.blends = if others.clone().next().is_some() { self.find_blends() } else { Default::default() };
        let bodies = others.chain([self.carrier]).filter(|&body| body != BodyIndex::NONE).collect();
        Rigging { carrier: self.carrier, pins: self.pins.clone(), bodies, limits, roots, tethers }
    }

    fn find_blends(&self) -> std::sync::Arc<[Blend]> {
        let mut nearest = vec![[Route::NONE; 2]; self.mesh.rest.len()];
        for &(body, _) in self.holders.iter().take(MAX_BLENDED_HOLDERS) {
            let pinned: Vec<u32> = self.pins.iter().filter(|pin| pin.body == body).map(|pin| pin.vertex).collect();
            for (two, route) in nearest.iter_mut().zip(self.mesh.routes_to(pinned.iter().copied())) {
                if route.length < two[1].length {
                    two[1] = Route { source: pinned[route.source as usize], ..route };
                    two.sort_by(|a, b| a.length.total_cmp(&b.length));
                }
            }
        }
        let blend = |&[first, second]: &[Route; 2]| {
            let share = if second.source == NONE { 0.0 } else { first.length / (first.length + second.length) };
            [(first.source, 1.0 - share), (second.source, share)]
        };
        nearest.iter().map(blend).collect()
    }
}
