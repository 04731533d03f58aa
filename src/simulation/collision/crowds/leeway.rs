//! How far each crowded collider may go before it must search for pairs again.

use crate::base::{CloneInPlace, ColliderIndex, Image, IndexVec};
use crate::math::Real;
use crate::simulation::collision::broad_phase::padding;
use crate::simulation::collision::pair::Pair;
use crate::simulation::world::{Collider, World};

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Leeways {
    /// The odometer reading at which the leeway is used up.
    due: IndexVec<ColliderIndex, f64>,
}

impl Leeways {
    pub fn make_room_for(&mut self, id: ColliderIndex) {
        self.due.grow_to(id, || 0.0);
    }

    pub fn set(&mut self, world: &World, id: ColliderIndex, leeway: f32) {
        self.due[id] = world.states[world.colliders[id].body].travel + f64::from(leeway);
    }

    pub fn left(&self, world: &World, id: ColliderIndex) -> f32 {
        (self.due[id] - world.states[world.colliders[id].body].travel) as f32
    }

    /// A crowded collider's share of the distance at which it is near another. The margin is cut to its size, or each
    /// grain in a spoonful would be near all the others.
    pub fn range_of(&self, world: &World, id: ColliderIndex) -> f32 {
        let collider = &world.colliders[id];
        let margin = (0.5 * world.settings.contact_margin).fmin(collider.outer_radius);
        margin + self.left(world, id).fmax(step_reach(world, collider))
    }

    /// Whether two crowded colliders are twice as far apart as a search would pair them at.
    pub fn is_far(&self, world: &World, pair: &Pair) -> bool {
        let slack = pair.due - pair.bodies.iter().map(|&body| world.states[body].travel).sum::<f64>();
        let renewed = |id: ColliderIndex| self.range_of(world, id) + padding(&world.colliders[id]);
        !pair.is_touching() && slack as f32 > 2.0 * (renewed(pair.colliders[0]) + renewed(pair.colliders[1]))
    }
}

/// How far a collider may go in the next step on its pairs alone. Beyond that, the sweep takes over.
pub(super) fn step_reach(world: &World, collider: &Collider) -> f32 {
    let state = &world.states[collider.body];
    state.reach.fmin(collider.stride(state.radius))
}
