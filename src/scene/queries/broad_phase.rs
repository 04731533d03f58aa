//! The colliders that a query may hit, at their poses or as they are drawn.
//!
//! The trees hold only the poses. To find what is drawn, a search is widened by the most that most colliders are drawn
//! off their pose, and the *strays* that are farther off are found in a tree of their own.

use super::trees::QueryTrees;
use crate::base::{ColliderIndex, TypedIndex};
use crate::math::Bounds;
use crate::scene::drawing::Slack;
use glam::{DVec3, Vec3};

/// Each search visits a collider once at most.
pub(super) struct BroadPhase<'a> {
    trees: &'a QueryTrees,
    margin: f32,
    /// None if there are no strays.
    slack: Option<&'a Slack>,
}

impl<'a> BroadPhase<'a> {
    /// With `slack`, it searches what is drawn.
    pub fn new(trees: &'a QueryTrees, slack: Option<&'a Slack>) -> Self {
        let margin = slack.map_or(0.0, |slack| slack.margin);
        Self { trees, margin, slack: slack.filter(|slack| slack.strays.len() > 0) }
    }

    pub fn for_each_near(&self, bounds: &Bounds, mut visit: impl FnMut(ColliderIndex)) {
        if let Some(slack) = self.slack {
            slack.strays.query(bounds, |item| self.live_stray(item).into_iter().for_each(&mut visit));
        }
        self.trees.for_each_near(&bounds.grown(self.margin), |collider| {
            if !self.is_stray(collider) {
                visit(collider);
            }
        });
    }

    /// `visit` gives the radius within which to go on searching.
    pub fn nearest(&self, point: DVec3, mut radius: f32, mut visit: impl FnMut(ColliderIndex) -> f32) {
        if let Some(slack) = self.slack {
            slack.strays.nearest(point, radius, |item| {
                radius = self.live_stray(item).map_or(radius, &mut visit);
                radius
            });
        }
        self.trees.nearest(point, radius + self.margin, |collider| {
            if !self.is_stray(collider) {
                radius = visit(collider);
            }
            radius + self.margin
        });
    }

    /// Casts a box. `visit` gives the fraction up to which to go on searching, or a negative one to stop.
    pub fn cast(
        &self,
        origin: DVec3,
        translation: Vec3,
        half_extents: Vec3,
        mut visit: impl FnMut(ColliderIndex) -> f32,
    ) {
        let mut limit = 1.0;
        if let Some(slack) = self.slack {
            slack.strays.cast(origin, translation, half_extents, limit, |item| {
                limit = self.live_stray(item).map_or(limit, &mut visit);
                limit
            });
        }
        self.trees.cast(origin, translation, half_extents + self.margin, limit, |collider| {
            if !self.is_stray(collider) {
                limit = visit(collider);
            }
            limit
        });
    }

    fn live_stray(&self, item: u32) -> Option<ColliderIndex> {
        Some(ColliderIndex::from_raw(item)).filter(|&collider| self.trees.has(collider))
    }

    fn is_stray(&self, collider: ColliderIndex) -> bool {
        self.slack.is_some_and(|slack| slack.is_stray(collider))
    }
}
