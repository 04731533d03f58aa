//! A prop that is drawn in the hand is ahead of the steps, which have yet to find the wall that it is being carried
//! into. So it is cast from where they have it to where it would be drawn, and kept on this side of what that meets.

use crate::base::{BodyIndex, ColliderIndex};
use crate::exchange::filter::{Meeting, meeting};
use crate::math::Pose;
use crate::scene::drawing::DrawnPoses;
use crate::scene::queries::QueryTrees;
use crate::scene::store::{Drive, Store};
use glam::Vec3;

/// One for each wall of a corner.
const ROUNDS: usize = 3;
/// Metres. A smaller overlap does not show.
const UNSEEN: f32 = 1e-3;

pub(super) struct Fence<'a> {
    pub store: &'a Store,
    pub trees: &'a QueryTrees,
    pub drawn: DrawnPoses<'a>,
    pub body: BodyIndex,
}

impl Fence<'_> {
    /// The shift that takes the prop, if it were drawn at `pose`, out of what is in its way.
    pub fn push_back(&self, pose: Pose) -> Vec3 {
        let mut shift = Vec3::ZERO;
        for _ in 0..ROUNDS {
            let Some(push) = self.first_push(Pose { position: pose.position + shift.as_dvec3(), ..pose }) else {
                break;
            };
            shift += push;
        }
        shift
    }

    fn first_push(&self, pose: Pose) -> Option<Vec3> {
        let (store, mut first) = (self.store, None::<(f32, ColliderIndex, Vec3)>);
        for own in store.colliders_of(self.body) {
            let ends = [store.pose(self.body), pose].map(|end| end * store.collider_def(own).settings.offset);
            let [from, to] = ends.map(|end| store.shape(own).bounds(&end));
            self.trees.for_each_near(&from.union(&to), |other| {
                if self.stops(own, other)
                    && let Some((fraction, push)) = self.cast(own, other, ends)
                    && first.is_none_or(|first| (fraction, other) < (first.0, first.1))
                {
                    first = Some((fraction, other, push));
                }
            });
        }
        first.map(|first| first.2)
    }

    /// What is lighter than the prop will be pushed aside.
    fn stops(&self, own: ColliderIndex, other: ColliderIndex) -> bool {
        let (store, obstacle) = (self.store, self.store.collider_body(other));
        meeting(store.candidate(own), store.candidate(other), store) == Some(Meeting::Contact)
            && (store.drive(obstacle) != Drive::Dynamic || store.balance(obstacle).mass > store.balance(self.body).mass)
    }

    /// In the obstacle's frame, so that it may be under way too. Gives the fraction of the hit, and the push out.
    fn cast(&self, own: ColliderIndex, other: ColliderIndex, [from, to]: [Pose; 2]) -> Option<(f32, Vec3)> {
        let (store, obstacle, shape) = (self.store, self.store.collider_body(other), self.store.shape(own));
        let offset = store.collider_def(other).settings.offset;
        let [was, now] = [store.completed_pose(obstacle), self.drawn.pose(obstacle)].map(|pose| pose * offset);
        let (was, now) =
            (store.shape(other).pose_near(was, from.position), store.shape(other).pose_near(now, to.position));
        let (start, end) = (was.offset_to(&from), now.offset_to(&to));
        let travel = end.translation - start.translation;
        let hit = match store.collider_def(other).settings.one_way(shape.inner_radius()) {
            Some(one_way) => store.shape(other).cast_one_way(&one_way, shape, (&start, travel), 0.0, 1.0),
            None => store.shape(other).cast_shape(shape, &start, travel, 0.0, 1.0),
        }?;
        // The cast does not turn.
        let [before, after] = [start, end].map(|place| shape.reach(place.rotation.conjugate() * -hit.normal));
        let depth = (hit.fraction - 1.0) * travel.dot(hit.normal) + after - before;
        (depth > UNSEEN).then(|| (hit.fraction, now.rotation * hit.normal * depth))
    }
}
