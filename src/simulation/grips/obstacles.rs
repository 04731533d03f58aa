//! What is in a prop's way, as planes. A pull that is cut down to them slides along a wall, and does not hammer on it.

use crate::base::{BodyIndex, ColliderIndex};
use crate::geometry::{Narrow, PairCache};
use crate::math::{Real, WithW};
use crate::simulation::collision::{Collision, Passage};
use crate::simulation::world::World;
use glam::Vec3;

/// Metres. A prop is pressed on what is this near. From farther off it would arrive fast enough to bounce.
const TOUCHING: f32 = 2e-3;
/// Metres. The farthest that planes are looked for.
const FARTHEST: f32 = 0.5;
/// Over the planes, which is enough for a corner of three.
const PASSES: usize = 8;

struct Plane {
    /// Toward the prop.
    normal: Vec3,
    /// The least that the prop's velocity along the normal may be.
    least_speed: f32,
    is_touching: bool,
    /// The speed that it has taken away.
    taken: f32,
}

#[derive(Default)]
pub(super) struct Obstacles {
    narrow: Option<Box<Narrow>>,
    planes: Vec<Plane>,
}

impl Obstacles {
    /// The nearest velocity to `wanted` that runs into nothing, and the part of the rest that goes into what the prop
    /// touches.
    pub fn cut(&mut self, world: &World, collision: &Collision, body: BodyIndex, wanted: Vec3) -> [Vec3; 2] {
        self.planes.clear();
        for (id, own) in world.colliders.of(&world.bodies[body]).filter(|(_, own)| !own.settings.is_sensor) {
            collision.broad_phase().query(&own.bounds.grown(FARTHEST), |other_id| {
                let other = &world.colliders[other_id];
                if !other.settings.is_sensor && world.may_meet(own, other) {
                    self.add_planes(world, [other_id, id], wanted);
                }
            });
        }
        // The order of a tree's items depends on its past, and that of the planes must not.
        self.planes.sort_unstable_by_key(|plane| plane.normal.with_w(plane.least_speed).to_array().map(f32::to_bits));
        let mut velocity = wanted;
        for _ in 0..PASSES {
            for plane in &mut self.planes {
                let change = (plane.least_speed - velocity.dot(plane.normal)).fmax(-plane.taken);
                plane.taken += change;
                velocity += plane.normal * change;
            }
        }
        let touching = self.planes.iter().filter(|plane| plane.is_touching);
        [velocity, touching.map(|plane| plane.normal * -plane.taken).sum()]
    }

    fn add_planes(&mut self, world: &World, ids: [ColliderIndex; 2], wanted: Vec3) {
        let ([other, own], passage) = (ids.map(|id| &world.colliders[id]), Passage::of(world, ids));
        let (state, pose) = (&world.states[other.body], world.pose_of(own));
        let frame = world.pose_near(other, pose.position);
        let pace = state.velocity_at((pose.position - state.centre()).as_vec3());
        let margin = (TOUCHING + 2.0 * wanted.distance(pace) * world.seconds).fmin(FARTHEST);
        let (narrow, [a, b]) = (self.narrow.get_or_insert_default(), [other, own].map(|each| &*each.settings.shape));
        let offset = frame.offset_to(&pose);
        let manifolds = narrow.collide(a, b, &offset, margin, &mut PairCache::default()).0;
        for manifold in manifolds.iter().filter(|manifold| passage.holds(manifold, [a, b], &offset)) {
            let (normal, gap) = (frame.rotation * manifold.normal, manifold.least_separation().fmax(0.0));
            let arm = (frame.transform_point(manifold.points[0].position) - state.centre()).as_vec3();
            // Half the gap in each step, so that it lands softly.
            let least_speed = state.velocity_at(arm).dot(normal) - 0.5 * gap / world.seconds;
            self.planes.push(Plane { normal, least_speed, is_touching: gap < TOUCHING, taken: 0.0 });
        }
    }
}
