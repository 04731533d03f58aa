//! Explosions. One is first surveyed, which only reads and so can ask the host's predicate, and then set off.

mod cover;
mod survey;

pub(crate) use survey::Blow;

use super::characters::Characters;
use super::cloth::Cloths;
use super::queries::{Filter, Queries};
use super::store::Store;
use crate::api::{BodyKind, ExplosionDef, QueryFilter};
use crate::base::{BodyIndex, ClothIndex, Id, memory};
use crate::geometry::{Exposure, Shape};
use crate::math::{Pose, Real};
use cover::Cover;
use glam::Vec3;
use survey::Target;

/// m/s. Cloth is so light that any blast would give it more, and would then drag it over what holds it.
const MAX_CLOTH_SPEED: f32 = 10.0;

pub(crate) struct Explosion {
    def: ExplosionDef,
    filter: QueryFilter,
    cover: Cover,
    /// In order of slot.
    pub blows: Vec<(Id, Blow)>,
}

impl Explosion {
    /// Finds what it does to each body that `filter` takes, and that `counts`.
    pub fn survey(
        def: ExplosionDef,
        (store, queries): (&Store, Queries),
        filter: &Filter,
        counts: impl Fn(BodyIndex) -> bool,
    ) -> Self {
        let settings = QueryFilter { include_sensors: false, use_drawn_poses: false, ..filter.settings };
        let (pose, mut colliders) = (Pose { position: def.position, ..Pose::IDENTITY }, Vec::new());
        queries.overlap_shape(&Shape::ball(def.radius), &pose, &Filter { settings, ..*filter }, &mut colliders);
        colliders.retain(|&collider| store.shape(collider).has_mass() && counts(store.collider_body(collider)));
        colliders.sort_unstable_by_key(|&collider| (store.collider_body(collider), collider));
        let (cover, mut exposure) = (Cover::new(&def, (store, queries), filter.ignored_bodies), Exposure::default());
        let bodies = colliders.chunk_by(|&a, &b| store.collider_body(a) == store.collider_body(b));
        let blows = bodies.filter_map(|colliders| {
            let blow = Target::new(&def, (store, queries), &cover, colliders)?.blow(&mut exposure);
            (blow.area > 0.0).then(|| (store.body_id(store.collider_body(colliders[0])), blow))
        });
        Self { def, filter: settings, blows: memory::collect(blows), cover }
    }

    /// What it gives each vertex of each cloth that it reaches.
    pub fn gusts(&self, (store, queries): (&Store, Queries), cloths: &Cloths) -> Vec<(ClothIndex, Vec<Vec3>)> {
        let def = &self.def;
        let gust_of = |index| {
            let cloth = cloths.get(index);
            let settings = cloth.def().settings;
            if settings.layers & self.filter.mask == 0 || !self.filter.body_kinds.has(BodyKind::Dynamic) {
                return None;
            }
            let most = def.max_speed.fmin(MAX_CLOTH_SPEED);
            let speed = (def.impulse_per_area / settings.density).clamp(-most, most);
            let gust = |point: Vec3| {
                let share = def.falloff(point.length());
                let is_struck = share > 0.0 && !self.cover.hides(queries, def.position + point.as_dvec3(), |_| true);
                if is_struck { point.normalize_or_zero() * (speed * share) } else { Vec3::ZERO }
            };
            let points = cloth.points(store, def.position);
            let is_near = points.clone().any(|point| point.length() < def.radius);
            let gusts: Vec<Vec3> = is_near.then(|| memory::collect(points.map(gust)))?;
            gusts.iter().any(|&gust| gust != Vec3::ZERO).then_some((index, gusts))
        };
        cloths.indices().filter_map(gust_of).collect()
    }

    /// Another thread may have changed the bodies since the survey.
    pub fn strike(&self, store: &mut Store, characters: &mut Characters) {
        for &(body, Blow { linear, angular, .. }) in &self.blows {
            match store.find_body(body) {
                Some(body) if store.is_character(body) => characters.blast(store, body, linear, self.def.max_speed),
                Some(body) => store.blast(body, [linear, angular], self.def.max_speed),
                None => {}
            }
        }
    }
}
