//! Which touches of a pair count, if one of its colliders is one-way or has given way.
//!
//! A one-way collider holds what would be pushed along its direction. That is not enough, since what rises through a
//! floor is nearest to the top before it is out. So a pair that has overlapped in any other way is *passing*, and is
//! then held only where it is shallow. One that has come from the right side is *held*, however deep it is pressed.

use super::pair::{Inside, Pair};
use crate::base::ColliderIndex;
use crate::geometry::{Manifold, OneWay, Shape};
use crate::math::Offset;
use crate::simulation::world::{Collider, World};
use glam::Vec3;

/// What two colliders, A and B, let through.
#[derive(Clone, Copy, Default)]
pub(crate) struct Passage {
    pub one_ways: [Option<OneWay>; 2],
    /// Nothing holds.
    pub is_open: bool,
}

impl Passage {
    pub fn of(world: &World, ids: [ColliderIndex; 2]) -> Self {
        let [a, b] = ids.map(|id| &world.colliders[id]);
        let one_way = |own: &Collider, other: &Collider| {
            let thickness = if world.is_dynamic(other.body) { other.inner_radius } else { own.inner_radius };
            let one_way = own.settings.one_way(thickness)?;
            Some(OneWay { depth: one_way.depth + world.settings.allowed_penetration, ..one_way })
        };
        Self { one_ways: [one_way(a, b), one_way(b, a)], is_open: world.is_breached(&world.breaches, ids) }
    }

    /// The same for a pair that is held at any depth.
    pub fn bottomless(self) -> Self {
        Self { one_ways: self.one_ways.map(|way| way.map(|way| OneWay { depth: f32::INFINITY, ..way })), ..self }
    }

    /// The manifold is in A's frame, and `b_in_a` is B's place there.
    pub fn holds(&self, manifold: &Manifold, shapes: [&Shape; 2], b_in_a: &Offset) -> bool {
        let outward = [manifold.normal, b_in_a.rotation.conjugate() * -manifold.normal];
        let holds =
            |side: usize| self.one_ways[side].is_none_or(|way| way.holds(outward[side], manifold.least_separation()));
        !self.is_open && holds(0) && holds(1) && !self.is_pierced(manifold, shapes, b_in_a)
    }

    /// Whether the manifold is with a one-way surface that the other shape is part way through.
    fn is_pierced(&self, manifold: &Manifold, [a, b]: [&Shape; 2], b_in_a: &Offset) -> bool {
        let [of_a, of_b] = manifold.parts;
        self.one_ways[0].is_some_and(|way| a.is_pierced(&way, b, b_in_a, [of_a, of_b]))
            || self.one_ways[1].is_some_and(|way| b.is_pierced(&way, a, &b_in_a.inverse(), [of_b, of_a]))
    }

    /// How a pair now stands, by its new manifolds and B's `travel` in the step, all in A's frame, and what it then lets
    /// through.
    pub(super) fn follow(
        self,
        world: &World,
        pair: &Pair,
        manifolds: &[Manifold],
        b_in_a: &Offset,
        travel: Vec3,
    ) -> (Inside, Self) {
        let mut overlaps = manifolds.iter().filter(|manifold| manifold.least_separation() < 0.0);
        let shapes = pair.colliders.map(|id| &*world.colliders[id].settings.shape);
        // What is pressed into a thin floor can have any normal. A mesh may have another floor overhead.
        if pair.inside == Inside::Held
            && !self.is_open
            && overlaps.clone().next().is_some()
            && !shapes.iter().any(|shape| shape.is_surface())
        {
            return (Inside::Held, Self::default());
        }
        let passes = |manifold: &Manifold| {
            // A fast body can get past the middle in one step.
            let is_on_its_way =
                pair.inside == Inside::Passing || pair.inside != Inside::Held && travel.dot(manifold.normal) > 0.0;
            !(if is_on_its_way { self } else { self.bottomless() }).holds(manifold, shapes, b_in_a)
        };
        // A triangle that is only near can hide those that are overlapped.
        let is_pierced = |manifold| pair.inside == Inside::Passing && self.is_pierced(manifold, shapes, b_in_a);
        if overlaps.any(passes) || manifolds.iter().any(is_pierced) {
            return (Inside::Passing, self);
        }
        let is_held = self.one_ways.iter().any(Option::is_some)
            && manifolds.iter().any(|each| self.bottomless().holds(each, shapes, b_in_a));
        (if is_held { Inside::Held } else { Inside::No }, self.bottomless())
    }
}
