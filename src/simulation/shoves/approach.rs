//! When, and where, one collider meets another in this step if nothing stops them.

use crate::geometry::{Narrow, PairCache};
use crate::math::{Pose, Real, SLOP};
use crate::simulation::world::{Collider, World};
use glam::{DVec3, Vec3};

/// Metres. Colliders this near pass a push on. With less, the give of contacts would break a train.
const NEAR: f32 = 4.0 * SLOP;

#[derive(Clone, Copy)]
pub(super) struct Approach {
    /// From the step's start. Infinite for two that are near, but do not meet.
    pub seconds: f32,
    /// On the comer.
    pub point: DVec3,
    /// Out of the comer.
    pub normal: Vec3,
}

/// A collider that is taken to start the step at `pose`, and to keep `velocity`.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub collider: &'a Collider,
    pub pose: Pose,
    pub velocity: Vec3,
}

impl Approach {
    /// A long way is swept, since the plane of a near miss would count as a hit.
    pub fn of(world: &World, narrow: &mut Narrow, comer: &Collider, target: Target) -> Option<Self> {
        let (state, pose, step) = (&world.states[comer.body], world.pose_of(comer), world.seconds);
        let ([a, b], offset) =
            ([comer, target.collider].map(|each| &each.settings.shape), pose.offset_to(&target.pose));
        let found = |seconds, point, normal| Self { seconds, point: pose.transform_point(point), normal };
        let travel = (target.velocity - state.linear_velocity) * step;
        let is_long = travel.length() > NEAR;
        // A little further, for one that speeds up on the way.
        let stretch = 1.0 + SLOP / travel.length().fmax(NEAR);
        if is_long && let Some(hit) = a.cast_shape(b, &offset, pose.rotation.conjugate() * travel * stretch, 0.0, 1.0) {
            return Some(found(hit.fraction * stretch * step, hit.point, pose.rotation * hit.normal));
        }

        let swing = state.angular_velocity.length() * world.bodies[comer.body].lever * step;
        let manifolds = narrow.collide(a, b, &offset, NEAR + swing, &mut PairCache::default()).0;
        let points =
            manifolds.iter().flat_map(|each| each.points[..each.count as usize].iter().map(move |at| (each, at)));
        let (manifold, nearest) = points.min_by(|a, b| a.1.separation.total_cmp(&b.1.separation))?;
        let (gap, point) = (nearest.separation, nearest.position - manifold.normal * (0.5 * nearest.separation));
        let met = found(f32::INFINITY, point, pose.rotation * manifold.normal);
        let turning = state.angular_velocity.cross((met.point - state.centre()).as_vec3()) * step;
        let closing = met.normal.dot(if is_long && gap > NEAR { turning } else { turning - travel });
        if gap <= closing.fmax(0.0) {
            return Some(Self { seconds: gap.fmax(0.0) / closing.fmax(f32::MIN_POSITIVE) * step, ..met });
        }
        (gap <= NEAR).then_some(met)
    }
}
