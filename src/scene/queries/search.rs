//! The queries: each takes candidates from the trees, filters them, and tests their shapes.

use super::broad_phase::BroadPhase;
use super::trees::QueryTrees;
use crate::api::QueryFilter;
use crate::base::{ColliderIndex, Id, Result, memory};
use crate::geometry::{CastHit, ContactFinder, Nearest, Shape};
use crate::math::{Bounds, Offset, Pose, Quat, Real};
use crate::scene::drawing::DrawnPoses;
use crate::scene::store::Store;
use glam::{DVec3, Vec3};

/// Which colliders a query sees, and where.
#[derive(Clone, Copy)]
pub(crate) struct Filter<'a> {
    pub settings: QueryFilter,
    pub ignored_bodies: &'a [Id],
    /// Asked last, about what the rest takes.
    pub predicate: Option<&'a dyn Fn(ColliderIndex) -> bool>,
}

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub collider: ColliderIndex,
    pub point: DVec3,
    pub normal: Vec3,
    pub fraction: f32,
    pub part: u32,
}

impl Hit {
    #[inline(always)]
    fn new(collider: ColliderIndex, pose: &Pose, hit: CastHit) -> Self {
        let (point, normal) = (pose.transform_point(hit.point), pose.rotation * hit.normal);
        Self { collider, point, normal, fraction: hit.fraction, part: hit.part }
    }
}

/// The place on a collider that is nearest to a point.
#[derive(Clone, Copy)]
pub(crate) struct ClosestPoint {
    pub collider: ColliderIndex,
    pub point: DVec3,
    pub normal: Vec3,
    /// Negative inside a solid.
    pub distance: f32,
    pub part: u32,
}

/// A point at which a shape touches a collider, or is near it.
pub(crate) struct Contact {
    pub collider: ColliderIndex,
    pub point: DVec3,
    pub normal: Vec3,
    /// Negative for a gap.
    pub depth: f32,
    pub part: u32,
}

/// All that a query reads.
#[derive(Clone, Copy)]
pub(crate) struct Queries<'a> {
    store: &'a Store,
    trees: &'a QueryTrees,
    drawn: DrawnPoses<'a>,
}

impl<'a> Queries<'a> {
    pub(in crate::scene) fn new(store: &'a Store, trees: &'a QueryTrees, drawn: DrawnPoses<'a>) -> Self {
        Self { store, trees, drawn }
    }

    /// An ignored body may have been destroyed since, as a shooter is before its shot.
    pub fn check_filter(&self, filter: &Filter) -> Result<()> {
        filter.ignored_bodies.iter().try_for_each(|&id| self.store.check_body_issued(id, "filter.ignored_bodies"))
    }

    /// The nearest hit.
    pub fn cast_ray(&self, origin: DVec3, translation: Vec3, filter: &Filter) -> Option<Hit> {
        let test = |collider, limit| self.ray_hit(collider, origin, translation, limit, filter);
        self.nearest_hit(origin, translation, Vec3::ZERO, filter, test)
    }

    /// The first hit that is found.
    pub fn cast_ray_any(&self, origin: DVec3, translation: Vec3, filter: &Filter) -> Option<Hit> {
        let mut found = None;
        self.broad_phase(filter).cast(origin, translation, Vec3::ZERO, |collider| {
            found = self.ray_hit(collider, origin, translation, 1.0, filter);
            if found.is_some() { -1.0 } else { 1.0 }
        });
        found
    }

    /// The first hit on each collider, nearest first.
    pub fn cast_ray_all(&self, origin: DVec3, translation: Vec3, filter: &Filter, hits: &mut Vec<Hit>) {
        self.broad_phase(filter).cast(origin, translation, Vec3::ZERO, |collider| {
            if let Some(hit) = self.ray_hit(collider, origin, translation, 1.0, filter) {
                memory::push(hits, hit);
            }
            1.0
        });
        hits.sort_unstable_by(|a, b| a.fraction.total_cmp(&b.fraction).then(a.collider.cmp(&b.collider)));
    }

    /// The first collider that `shape` meets as it moves from `start`.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        start: &Pose,
        translation: Vec3,
        filter: &Filter,
        finder: &mut ContactFinder,
    ) -> Option<Hit> {
        let Bounds { min, max } = shape.bounds(&Pose { position: DVec3::ZERO, ..*start });
        let centre = start.position + (0.5 * (min + max)).as_dvec3();
        self.nearest_hit(centre, translation, 0.5 * (max - min), filter, |collider, limit| {
            let (pose, other) = (self.filtered_pose(collider, filter)?, self.store.shape(collider));
            let [pose, start] = Shape::poses_near([other, shape], [pose, *start]);
            let travel = pose.rotation.conjugate() * translation;
            let hit = finder.cast(other, shape, &pose.offset_to(&start), travel, limit)?;
            Some(Hit::new(collider, &pose, hit))
        })
    }

    /// The colliders that `shape` overlaps at `pose`, in order of slot.
    pub fn overlap_shape(&self, shape: &Shape, pose: &Pose, filter: &Filter, colliders: &mut Vec<ColliderIndex>) {
        self.broad_phase(filter).for_each_near(&shape.bounds(pose), |collider| {
            let overlaps = |own: Pose| Shape::overlap_at([self.store.shape(collider), shape], [own, *pose]);
            if self.filtered_pose(collider, filter).is_some_and(overlaps) {
                memory::push(colliders, collider);
            }
        });
        colliders.sort_unstable();
    }

    /// The contacts of `shape` at `pose` with all that is within `margin`, deepest first.
    pub fn collide_shape(
        &self,
        shape: &Shape,
        pose: &Pose,
        margin: f32,
        filter: &Filter,
        finder: &mut ContactFinder,
        contacts: &mut Vec<Contact>,
    ) {
        self.broad_phase(filter).for_each_near(&shape.bounds(pose).grown(margin), |collider| {
            let Some(own) = self.filtered_pose(collider, filter) else { return };
            let [own, pose] = Shape::poses_near([self.store.shape(collider), shape], [own, *pose]);
            let found = finder.find(self.store.shape(collider), shape, &own.offset_to(&pose), margin);
            memory::make_room(contacts, found.len());
            contacts.extend(found.iter().map(|contact| Contact {
                collider,
                point: own.transform_point(contact.point),
                normal: own.rotation * contact.normal,
                depth: -contact.separation,
                part: contact.parts[0],
            }));
        });
        // Every tie is broken, so that the shape of the trees makes no difference.
        let rest = |contact: &Contact| {
            let (point, normal) = (contact.point.to_array(), contact.normal.to_array());
            (contact.collider, contact.part, point.map(f64::to_bits), normal.map(f32::to_bits))
        };
        contacts.sort_unstable_by(|a, b| b.depth.total_cmp(&a.depth).then_with(|| rest(a).cmp(&rest(b))));
    }

    /// Of several solids that hold `point`, it takes the one in which that is deepest.
    pub fn closest_point(&self, point: DVec3, max_distance: f32, filter: &Filter) -> Option<ClosestPoint> {
        let mut closest: Option<ClosestPoint> = None;
        let radius = |closest: Option<ClosestPoint>| closest.map_or(max_distance, |best| best.distance.fmax(0.0));
        self.broad_phase(filter).nearest(point, max_distance, |collider| {
            let shape = self.store.shape(collider);
            if let Some(pose) = self.filtered_pose(collider, filter).map(|pose| shape.pose_near(pose, point))
                && let Some(nearest) = shape.nearest(pose.local_point(point), radius(closest))
                && closest.is_none_or(|best| (nearest.distance, collider) < (best.distance, best.collider))
            {
                let Nearest { point, normal, distance, part } = nearest;
                let (point, normal) = (pose.transform_point(point), pose.rotation * normal);
                closest = Some(ClosestPoint { collider, point, normal, distance, part });
            }
            radius(closest)
        });
        closest
    }

    /// `test` takes a collider and the fraction to beat. A tie goes to the lower slot, so that the shape of the trees
    /// makes no difference.
    #[inline]
    fn nearest_hit(
        &self,
        origin: DVec3,
        translation: Vec3,
        half_extents: Vec3,
        filter: &Filter,
        mut test: impl FnMut(ColliderIndex, f32) -> Option<Hit>,
    ) -> Option<Hit> {
        let mut nearest: Option<Hit> = None;
        self.broad_phase(filter).cast(origin, translation, half_extents, |collider| {
            let limit = nearest.map_or(1.0, |hit| hit.fraction);
            let Some(hit) = test(collider, limit) else { return limit };
            if nearest.is_none_or(|best| (hit.fraction, collider) < (best.fraction, best.collider)) {
                nearest = Some(hit);
            }
            hit.fraction
        });
        nearest
    }

    #[inline(always)]
    fn ray_hit(
        &self,
        collider: ColliderIndex,
        origin: DVec3,
        translation: Vec3,
        limit: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        let (pose, shape) = (self.filtered_pose(collider, filter)?, self.store.shape(collider));
        let pose = shape.pose_near(pose, origin);
        let (mut start, mut travel) = ((origin - pose.position).as_vec3(), translation);
        // Most of a level is not turned, and the ray would wait for these rotations.
        let is_turned = pose.rotation != Quat::IDENTITY;
        if is_turned {
            (start, travel) = (pose.rotation.conjugate() * start, pose.rotation.conjugate() * travel);
        }
        let hit = shape.cast_ray(start, travel, limit)?;
        let CastHit { fraction, point, normal, part } = hit;
        Some(if is_turned {
            Hit::new(collider, &pose, hit)
        } else {
            Hit { collider, point: pose.position + point.as_dvec3(), normal, fraction, part }
        })
    }

    fn broad_phase(&self, filter: &Filter) -> BroadPhase<'a> {
        BroadPhase::new(self.trees, filter.settings.use_drawn_poses.then(|| self.drawn.slack()))
    }

    /// Where the filter sees the collider, if it does.
    #[inline(always)]
    fn filtered_pose(&self, collider: ColliderIndex, filter: &Filter) -> Option<Pose> {
        self.store.prefetch(collider, self.trees.body_of(collider));
        let (body, settings) = (self.store.collider_body(collider), &self.store.collider_def(collider).settings);
        let QueryFilter { mask, group, body_kinds, include_sensors, use_drawn_poses } = filter.settings;
        let is_seen = settings.layers & mask != 0
            && (group == 0 || group != settings.group)
            && (include_sensors || !settings.is_sensor)
            && body_kinds.has(self.store.kind(body))
            && !filter.ignored_bodies.iter().any(|&id| id == self.store.body_id(body))
            && filter.predicate.is_none_or(|predicate| predicate(collider));
        if !is_seen {
            return None;
        }
        let pose = if use_drawn_poses { self.drawn.pose(body) } else { self.store.pose(body) };
        Some(if settings.offset == Offset::IDENTITY { pose } else { pose * settings.offset })
    }
}
