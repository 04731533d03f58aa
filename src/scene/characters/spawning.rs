//! Spreads out characters that were put in one place, in a time that follows their number.
//!
//! Pushing them apart would take many frames, each with every pair. Instead each takes the next free place on a spiral
//! round the first: Helmut Vogel's model of a sunflower, which fills a disc evenly.

use super::Characters;
use super::mover::{Mover, SKIN, Surroundings};
use super::view::{Sight, View, blocks, solid_capsule};
use crate::api::CharacterSettings;
use crate::base::{BodyIndex, ColliderIndex};
use crate::geometry::Tree;
use crate::math::{Bounds, Pose, Real};
use crate::scene::cargo::Cargo;
use crate::scene::kinematics::Kinematics;
use crate::scene::queries::QueryTrees;
use crate::scene::store::{StatePatch, Store};
use glam::{DVec3, Vec2, Vec3};

/// The cosine and sine of the golden angle.
pub(super) const GOLDEN_TURN: Vec2 = Vec2::new(-0.737_368_9, 0.675_490_3);
/// The spiral's `n`th place is `PITCH √n` radii out. With less, neighbours would overlap.
const PITCH: f32 = 1.3;
/// A newcomer that is in so many others begins a spiral. One that is in fewer just steps aside.
const THRONG: usize = 2;
/// After so many places in a row that cannot be reached, the room is full.
const MOST_MISSES: u32 = 256;

struct Spiral {
    /// The first newcomer.
    founder: BodyIndex,
    centre: DVec3,
    /// Of the last place.
    number: u32,
    heading: Vec2,
    radius: f32,
    misses: u32,
}

/// One pass over the newcomers.
#[derive(Default)]
struct Spreading {
    spirals: Vec<Spiral>,
    /// The spiral whose surroundings are at hand, and how far out.
    surveyed: Option<(usize, f32)>,
    /// Where those that were dealt with go, and a tree of that.
    places: Vec<(BodyIndex, DVec3)>,
    taken: Tree,
}

impl Characters {
    /// Returns whether any was moved.
    pub(in crate::scene) fn spread_newcomers(
        &mut self,
        store: &mut Store,
        kinematics: &mut Kinematics,
        cargo: &Cargo,
        trees: &QueryTrees,
    ) -> bool {
        if self.placed.is_empty() || self.all.len() <= THRONG {
            return false;
        }
        let (sight, mut pass) = (Sight { store, kinematics, cargo, trees }, Spreading::default());
        let mut surroundings = std::mem::take(&mut self.surroundings);
        for &body in self.placed.iter().filter(|&&body| self.is_newcomer(sight.store, body)) {
            let feet = sight.store.pose(body).position;
            let place = self.spiral_for(sight, &mut pass, body);
            let place = place.and_then(|spiral| self.next_place(sight, &mut pass, spiral, body, &mut surroundings));
            pass.taken.insert(pass.places.len() as u32, self.room_of(body, place.unwrap_or(feet)));
            pass.taken.maintain();
            pass.places.push((body, place.unwrap_or(feet)));
        }
        surroundings.clear();
        self.surroundings = surroundings;
        for &(body, position) in pass.places.iter().filter(|_| !pass.spirals.is_empty()) {
            // It is refused only for a place that is out of the world's limits.
            _ = kinematics.teleport(store, body, &StatePatch::pose(Pose { position, ..store.pose(body) }));
        }
        !pass.spirals.is_empty()
    }

    fn is_newcomer(&self, store: &Store, body: BodyIndex) -> bool {
        self.records.get(body).is_some_and(|own| own.placed_at.is_some() && own.is_new)
            && store.is_enabled(body)
            && store.is_on_foot(body)
    }

    /// The spiral that a newcomer stands in, or a new one if it is in a throng.
    fn spiral_for(&self, sight: Sight, pass: &mut Spreading, body: BodyIndex) -> Option<usize> {
        let (feet, settings) = (sight.store.pose(body).position, self.records[body].settings);
        let overlaps = self.count_overlaps(sight, pass, body, feet, THRONG);
        let covers = |spiral: &Spiral| {
            let span = (feet - spiral.centre).as_vec3();
            span.length() < spiral.radius + 2.0 * settings.radius && span.dot(settings.up).abs() < settings.height
        };
        let joined = (overlaps > 0).then(|| pass.spirals.iter().rposition(covers)).flatten();
        joined.or_else(|| {
            let spiral = Spiral { founder: body, centre: feet, number: 0, heading: Vec2::X, radius: 0.0, misses: 0 };
            (overlaps >= THRONG).then(|| (pass.spirals.len(), pass.spirals.push(spiral)).0)
        })
    }

    fn next_place(
        &self,
        sight: Sight,
        pass: &mut Spreading,
        index: usize,
        body: BodyIndex,
        surroundings: &mut Surroundings,
    ) -> Option<DVec3> {
        let (founder, own) = (&self.records[pass.spirals[index].founder], &self.records[body]);
        let view = View::new(sight, (&self.traffic, &self.pressure), founder, Default::default(), false);
        while pass.spirals[index].misses < MOST_MISSES {
            let spiral = &mut pass.spirals[index];
            (spiral.number, spiral.heading) = (spiral.number + 1, GOLDEN_TURN.rotate(spiral.heading).normalize());
            spiral.radius = spiral.radius.fmax(PITCH * own.settings.radius * (spiral.number as f32).sqrt());
            let (radius, wanted) = (spiral.radius, Vec3::new(spiral.heading.x, 0.0, spiral.heading.y) * spiral.radius);
            if pass.surveyed.is_none_or(|(surveyed, reach)| surveyed != index || reach < radius) {
                surroundings.clear();
                view.survey_if(&founder.settings, 2.0 * radius, surroundings, |other| !sight.store.is_character(other));
                pass.surveyed = Some((index, 2.0 * radius));
            }
            let reached = Mover::new(own.settings, &own.capsule, surroundings, Vec3::Y * SKIN).stride_to(wanted);
            let place = reached.map(|tip| view.frame.transform_point(tip - Vec3::Y * SKIN));
            if place.is_some_and(|place| self.count_overlaps(sight, pass, body, place, 1) == 0) {
                pass.spirals[index].misses = 0;
                return place;
            }
            let has_arrived = reached.is_some_and(|tip| (tip - wanted).with_y(0.0).length() < own.settings.radius);
            pass.spirals[index].misses += u32::from(!has_arrived);
        }
        None
    }

    /// How many others `body` would be in at `feet`, or at least `enough`. Newcomers count once they have been dealt with.
    fn count_overlaps(&self, sight: Sight, pass: &Spreading, body: BodyIndex, feet: DVec3, enough: usize) -> usize {
        let (store, own, room) = (sight.store, self.records[body].settings, self.room_of(body, feet));
        let is_in = |other: BodyIndex, place: DVec3| {
            let (CharacterSettings { radius, height, .. }, span) =
                (self.records[other].settings, (place - feet).as_vec3());
            let rise = span.dot(own.up);
            (span - own.up * rise).length() < own.radius + radius
                && (radius - height..own.height - own.radius).contains(&rise)
                && blocks(store, store.capsule_of(other), solid_capsule(store, body))
        };
        let mut count = 0;
        pass.taken.query(&room, |place| {
            let (other, place) = pass.places[place as usize];
            count += usize::from(count < enough && is_in(other, place));
        });
        if count < enough {
            sight.trees.for_each_resting_near(&room, |collider: ColliderIndex| {
                let other = store.collider_body(collider);
                let is_settled = store.is_character_capsule(collider) && !self.is_newcomer(store, other);
                count += usize::from(is_settled && is_in(other, store.pose(other).position));
            });
        }
        count
    }

    fn room_of(&self, body: BodyIndex, feet: DVec3) -> Bounds {
        let CharacterSettings { radius, height, up, .. } = self.records[body].settings;
        Bounds::around(feet + (up * (0.5 * height)).as_dvec3(), up.abs() * (0.5 * height - radius) + radius)
    }
}
