//! Queries on the scene's colliders.

use super::{BodyKind, Id, Result, Scene};
use crate::math::Pose;
use glam::{DVec3, Vec3};

/// Which colliders a query sees, and where.
#[derive(Clone, Copy)]
pub(crate) struct Filter<'a> {
    /// A collider's layers must share a bit with this.
    pub mask: u32,
    /// Colliders of this group are skipped, unless it is 0.
    pub group: u32,
    /// Indexed by `BodyKind`.
    pub kinds: [bool; 3],
    pub include_sensors: bool,
    pub as_drawn: bool,
    pub ignored_bodies: &'a [Id],
}

impl Filter<'_> {
    fn takes(&self, kind: BodyKind) -> bool {
        self.kinds[kind as usize]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub collider: u32,
    pub point: DVec3,
    pub normal: Vec3,
    pub fraction: f32,
    pub part: u32,
}

impl Scene {
    /// An ignored body may have been destroyed since, as a shooter is before its shot.
    pub fn check_filter(&self, filter: &Filter) -> Result<()> {
        let foreign = filter.ignored_bodies.iter().find(|&&id| !self.bodies.issued(id));
        foreign.map_or(Ok(()), |&id| Err(self.bodies.refusal(id, &"filter.ignored_bodies")))
    }

    /// The nearest hit. A tie goes to the lower slot, so that the shape of the trees makes no difference.
    pub fn cast_ray(&self, origin: DVec3, translation: Vec3, filter: &Filter) -> Option<Hit> {
        let mut nearest: Option<Hit> = None;
        self.cast_box(origin, translation, Vec3::ZERO, filter.as_drawn, |collider| {
            let limit = nearest.map_or(1.0, |hit| hit.fraction);
            let Some(hit) = self.ray_hit(collider, origin, translation, limit, filter) else { return limit };
            if nearest.is_none_or(|best| (hit.fraction, collider) < (best.fraction, best.collider)) {
                nearest = Some(hit);
            }
            hit.fraction
        });
        nearest
    }

    fn ray_hit(&self, collider: u32, origin: DVec3, translation: Vec3, limit: f32, filter: &Filter) -> Option<Hit> {
        let pose = self.filtered_pose(collider, filter)?;
        let local_translation = pose.rotation.conjugate() * translation;
        let hit = self.shape(collider).cast_ray(pose.local_point(origin), local_translation, limit)?;
        let (point, normal) = (pose.transform_point(hit.point), pose.rotation * hit.normal);
        Some(Hit { collider, point, normal, fraction: hit.fraction, part: hit.part })
    }

    /// Where the filter sees the collider, if it does.
    pub(super) fn filtered_pose(&self, collider: u32, filter: &Filter) -> Option<Pose> {
        let (body, settings) = (self.collider_body(collider), &self.collider_def(collider).settings);
        let is_seen = settings.layers & filter.mask != 0
            && (filter.group == 0 || filter.group != settings.group)
            && (filter.include_sensors || !settings.is_sensor)
            && filter.takes(self.kind(body))
            && !filter.ignored_bodies.iter().any(|&id| id == self.bodies.id(body));
        is_seen.then(|| if filter.as_drawn { self.drawn_pose(body) } else { self.pose(body) } * settings.offset)
    }
}
