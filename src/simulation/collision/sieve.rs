//! Which manifolds of a pair become contacts: none under a character's feet, and none that a `Passage` lets through.

use super::pair::{Inside, Pair};
use super::passage::Passage;
use crate::base::BodyIndex;
use crate::geometry::{Manifold, Shape};
use crate::math::{Offset, Quat, SLOP};
use crate::simulation::world::World;
use glam::Vec3;

/// The least cosine, with the way down, of a normal of a capsule's round end.
const ROUND_END: f32 = 0.05;

pub(super) struct Sieve<'a> {
    world: &'a World,
    bodies: [BodyIndex; 2],
    /// Collider A's rotation in its body, and collider B's place in A.
    offset_a: Quat,
    b_in_a: Offset,
    shapes: [&'a Shape; 2],
    passage: Passage,
}

impl<'a> Sieve<'a> {
    /// Notes in the pair whether one collider is now inside the other. B's `travel` in the step is in A's frame.
    #[inline(never)]
    pub fn new(world: &'a World, pair: &mut Pair, manifolds: &[Manifold], b_in_a: &Offset, travel: Vec3) -> Self {
        let offset_a = world.colliders[pair.colliders[0]].settings.offset.rotation;
        let shapes = pair.colliders.map(|id| &*world.colliders[id].settings.shape);
        let mut sieve =
            Self { world, bodies: pair.bodies, offset_a, b_in_a: *b_in_a, shapes, passage: Passage::default() };
        let mut inside = Inside::No;
        if pair.is_special {
            (inside, sieve.passage) = Passage::of(world, pair.colliders).follow(world, pair, manifolds, b_in_a, travel);
        }
        pair.inside = if sieve.is_engulfed(pair, manifolds) { Inside::Engulfed } else { inside };
        sieve.passage.is_open |= pair.inside == Inside::Engulfed;
        sieve
    }

    #[inline(never)]
    pub fn keeps(&self, manifold: &Manifold) -> bool {
        let is_underfoot = |side: usize| {
            let (body, state) = (&self.world.bodies[self.bodies[side]], &self.world.states[self.bodies[side]]);
            body.up != [0; 3] && body.stands_on(state.rotation, self.normal_of(manifold) * [1.0, -1.0][side])
        };
        self.passage.holds(manifold, self.shapes, &self.b_in_a) && !is_underfoot(0) && !is_underfoot(1)
    }

    /// In the world.
    fn normal_of(&self, manifold: &Manifold) -> Vec3 {
        self.world.states[self.bodies[0]].rotation * (self.offset_a * manifold.normal)
    }

    /// If A is a character's, B is in it from the depth at which, sunk as far in the ground, it would be halfway to its
    /// middle.
    fn is_engulfed(&self, pair: &Pair, manifolds: &[Manifold]) -> bool {
        let (body, rotation) = (&self.world.bodies[self.bodies[0]], self.world.states[self.bodies[0]].rotation);
        let least = -0.5 * self.world.colliders[pair.colliders[1]].inner_radius - 0.1 * SLOP;
        let mut deep = manifolds.iter().filter(|each| each.least_separation() < least);
        body.up != [0; 3]
            && deep
                .any(|each| pair.inside == Inside::Engulfed || body.descent(rotation, self.normal_of(each)) > ROUND_END)
    }
}
