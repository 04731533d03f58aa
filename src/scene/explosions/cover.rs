//! What stands between an explosion and a point.

use crate::api::record::Plain;
use crate::api::{ExplosionDef, QueryFilter, TactusQueryFilter};
use crate::base::{ColliderIndex, Id, memory};
use crate::math::SLOP;
use crate::scene::queries::{Filter, Queries};
use crate::scene::store::Store;
use glam::DVec3;

/// Metres that the eye keeps from cover. An explosion is often put just where a ray met a wall or the ground, which would
/// otherwise hide everything.
const CLEARANCE: f32 = 2.0 * SLOP;
/// Metres. Nearer than this to a triangle, only rounding says which side a point is on.
const ON_SURFACE: f32 = 0.2 * SLOP;
/// As many surfaces as meet in a corner.
const MOST_SHIFTS: usize = 3;

pub(super) struct Cover {
    /// None if there is no cover.
    settings: Option<QueryFilter>,
    ignored_bodies: Vec<Id>,
    /// Where lines of sight start.
    eye: DVec3,
}

/// A filter for the solid colliders of every kind and layer.
pub(super) fn solids() -> QueryFilter {
    TactusQueryFilter::DEFAULT.checked("filter").expect("the defaults are valid")
}

impl Cover {
    pub fn new(def: &ExplosionDef, (store, queries): (&Store, Queries), ignored_bodies: &[Id]) -> Self {
        let settings = QueryFilter { mask: def.cover_mask, body_kinds: def.cover_kinds, ..solids() };
        let mut cover = Self { settings: None, ignored_bodies: memory::copy(ignored_bodies), eye: def.position };
        if def.cover_kinds.is_empty() {
            return cover;
        }
        cover.settings = Some(settings);
        for _ in 0..MOST_SHIFTS {
            let filter = Filter { settings, ignored_bodies, predicate: None };
            let Some(near) = queries.closest_point(cover.eye, 0.9 * CLEARANCE, &filter) else { break };
            let front = store.shape(near.collider).front_of(near.part).filter(|_| near.distance < ON_SURFACE);
            let normal = front.map_or(near.normal, |front| store.collider_pose(near.collider).rotation * front);
            cover.eye = near.point + (normal * CLEARANCE).as_dvec3();
        }
        cover
    }

    /// Whether a collider that `counts` is in the way.
    pub fn hides(&self, queries: Queries, point: DVec3, counts: impl Fn(ColliderIndex) -> bool) -> bool {
        self.settings.is_some_and(|settings| {
            let filter = Filter { settings, ignored_bodies: &self.ignored_bodies, predicate: Some(&counts) };
            queries.cast_ray_any(self.eye, (point - self.eye).as_vec3(), &filter).is_some()
        })
    }
}
