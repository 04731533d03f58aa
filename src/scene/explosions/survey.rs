//! What an explosion does to one body: the sum, over the patches of its surface, of
//!
//! ```text
//! J = impulse_per_area × falloff(distance) × area × cos θ        along the ray, at the patch
//! ```
//!
//! Rays from a point on a face would only graze it, so a rocket that struck a crate would hardly move it. They come
//! instead from a *source*, which is the centre moved back until it is the body's own size away. Distance and cover still
//! count from the centre.

use super::cover::{Cover, solids};
use crate::api::{ExplosionDef, QueryFilter};
use crate::base::{BodyIndex, ColliderIndex};
use crate::geometry::{Exposure, Patch};
use crate::math::{Bounds, Pose, Real, SLOP};
use crate::scene::queries::{Filter, Queries};
use crate::scene::store::Store;
use glam::{DVec3, Vec3};

/// Patches along a body, or along the explosion's radius if that is less; and how many times as many a body gets if
/// part of it is hidden. With fewer, narrow cover is missed.
const PATCHES: f64 = 3.0;
const REFINEMENT: f64 = 4.0;
/// As a share of a collider's thickness: more than a patch strays from a round surface.
const SKIN: f32 = 0.02;

#[derive(Clone, Copy, Default)]
pub(crate) struct Blow {
    pub linear: Vec3,
    /// About the centre of mass.
    pub angular: Vec3,
    pub area: f32,
    pub distance: f32,
}

/// Points are relative to the explosion's centre.
pub(super) struct Target<'a> {
    def: &'a ExplosionDef,
    store: &'a Store,
    queries: Queries<'a>,
    cover: &'a Cover,
    solids: QueryFilter,
    body: BodyIndex,
    /// Those that are struck, in order of slot.
    colliders: &'a [ColliderIndex],
    source: DVec3,
    size: f64,
    distance: f32,
    /// From 1 outside the body to 0 in its middle, where the blast has no one way to push it.
    strength: f32,
}

impl<'a> Target<'a> {
    pub fn new(
        def: &'a ExplosionDef,
        (store, queries): (&'a Store, Queries<'a>),
        cover: &'a Cover,
        colliders: &'a [ColliderIndex],
    ) -> Option<Self> {
        let nearest = colliders.iter().filter_map(|&collider| {
            let (shape, pose) = (store.shape(collider), store.collider_pose(collider));
            let nearest = shape.nearest(pose.local_point(def.position), def.radius)?;
            Some((nearest.distance, pose.rotation * nearest.normal, shape.inner_radius()))
        });
        let (distance, normal, thickness) = nearest.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let bounds = colliders.iter().fold(Bounds::EMPTY, |all, &collider| {
            all.union(&store.shape(collider).bounds(&(Pose::IDENTITY * store.collider_def(collider).settings.offset)))
        });
        let size = bounds.min.distance(bounds.max).fmin(2.0 * def.radius);
        Some(Self {
            def,
            store,
            queries,
            cover,
            solids: solids(),
            body: store.collider_body(colliders[0]),
            colliders,
            source: (normal * (size - distance).fmax(0.0)).as_dvec3(),
            size: size.into(),
            distance: distance.fmax(0.0),
            strength: (1.0 + distance / thickness).clamp(0.0, 1.0),
        })
    }

    pub fn blow(&self, exposure: &mut Exposure) -> Blow {
        let grain = self.size.fmin(self.def.radius.into()) / PATCHES;
        match self.sum(exposure, grain) {
            (blow, true) if blow.area > 0.0 => self.sum(exposure, grain / REFINEMENT).0,
            (blow, _) => blow,
        }
    }

    /// Also gives whether any patch was hidden.
    fn sum(&self, exposure: &mut Exposure, grain: f64) -> (Blow, bool) {
        let Self { def, store, .. } = *self;
        let centre = store.pose(self.body).transform_point(store.balance(self.body).centre) - def.position;
        let (mut linear, mut angular, mut area, mut is_shaded) = (DVec3::ZERO, DVec3::ZERO, 0.0, false);
        for &collider in self.colliders {
            let pose = store.collider_pose(collider);
            let pose = Pose { position: pose.position - def.position, ..pose };
            let limits = [grain, def.radius.into()];
            exposure.for_each_patch(store.shape(collider), &pose, self.source, limits, &mut |part, patch| {
                let share = def.falloff(patch.centre.length() as f32);
                if share == 0.0 {
                    return;
                }
                if self.is_hidden((collider, &pose, part), &patch) {
                    return is_shaded = true;
                }
                let ray = (patch.centre - self.source).normalize_or_zero();
                let shown = patch.area * -ray.dot(patch.normal);
                let impulse = ray * (shown * f64::from(share * self.strength * def.impulse_per_area));
                (linear, angular, area) =
                    (linear + impulse, angular + (patch.centre - centre).cross(impulse), area + shown);
            });
        }
        (
            Blow { linear: linear.as_vec3(), angular: angular.as_vec3(), area: area as f32, distance: self.distance },
            is_shaded,
        )
    }

    /// By cover, or by the rest of the body.
    fn is_hidden(&self, (collider, pose, part): (ColliderIndex, &Pose, u32), patch: &Patch) -> bool {
        let Self { def, store, queries, .. } = *self;
        let shape = store.shape(collider);
        let skin = patch.normal * f64::from((SKIN * shape.inner_radius()).fmin(SLOP));
        let (above, beneath) = (patch.centre + skin, patch.centre - skin);
        let way = (self.source - above).as_vec3();
        let meets = |from: DVec3, way: Vec3, is_before: bool| {
            let counts = |other| {
                other != collider && (other < collider || !is_before) && self.colliders.binary_search(&other).is_ok()
            };
            let filter = Filter { settings: self.solids, ignored_bodies: &[], predicate: Some(&counts) };
            queries.cast_ray_any(def.position + from, way, &filter).is_some()
        };
        // Of two faces that lie in one plane and overlap, the first collider's counts.
        self.colliders.len() > 1 && (meets(above, way, false) || meets(beneath, Vec3::ZERO, true))
            || shape.hides(part, pose.local_point(above), pose.rotation.conjugate() * way)
            || self.cover.hides(queries, def.position + above, |other| store.collider_body(other) != self.body)
    }
}
