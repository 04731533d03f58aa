//! Finds what one collider touches at the instant of an impact.

use super::members::Member;
use super::rules::{is_underfoot, may_strike, touch_distance};
use super::search::Search;
use crate::base::ColliderIndex;
use crate::geometry::{Manifold, Narrow, PairCache};
use crate::math::Pose;
use crate::simulation::collision::{Ground, hides};
use crate::simulation::world::Collider;
use glam::{DVec3, Vec3};

/// Only so many manifolds are tested for seams.
const MAX_GROUNDS: usize = 32;

/// Where the bodies are at the time of an impact.
#[derive(Clone, Copy)]
pub(super) struct Instant<'a> {
    pub search: Search<'a>,
    pub members: &'a [Member],
    pub time: f32,
}

impl Instant<'_> {
    /// As `Shape::pose_near`.
    fn pose_near(self, id: ColliderIndex, point: DVec3) -> Pose {
        let (world, collider) = (self.search.world, &self.search.world.colliders[id]);
        if collider.is_plane() {
            let track = self.search.flight(collider.body).path.track(collider, &world.states[collider.body], point);
            return Pose { position: point, ..Pose::IDENTITY } * track.place_at(self.time);
        }
        let member = self.members.iter().find(|member| member.body == collider.body);
        let on_flight = || self.search.flight(collider.body).pose_at(&world.bodies[collider.body], self.time);
        let centre = member.map_or_else(on_flight, |member| member.pose);
        centre * collider.offset_from_centre(world.states[collider.body].local_centre)
    }
}

#[derive(Default)]
pub(super) struct Manifolds {
    /// In world axes and from the body's centre of mass, each with the other collider.
    pub found: Vec<(ColliderIndex, Manifold)>,
    narrow: Narrow,
    near: Vec<ColliderIndex>,
    grounds: Vec<Ground<usize>>,
}

impl Manifolds {
    /// Finds those of a collider whose body's centre of mass is at `centre`, but for those with gathered members.
    pub fn find(&mut self, instant: Instant, id: ColliderIndex, centre: Pose) {
        let (world, collider) = (instant.search.world, &instant.search.world.colliders[id]);
        let pose = centre * collider.offset_from_centre(world.states[collider.body].local_centre);
        let bounds = collider.settings.shape.bounds(&pose).grown(touch_distance(world, [collider; 2]));
        let is_known = |body| instant.members.iter().any(|member| member.body == body && member.is_gathered);
        let is_wanted = |other: &Collider| may_strike(world, collider, other) && !is_known(other.body);
        instant.search.list_near(collider, (bounds, Vec3::ZERO), [instant.time; 2], is_wanted, &mut self.near);
        self.found.clear();
        for &other_id in &self.near {
            let other = &world.colliders[other_id];
            let (frame, margin) =
                (instant.pose_near(other_id, pose.position), touch_distance(world, [other, collider]));
            let (offset, origin) = (frame.offset_to(&pose), (pose.position - centre.position).as_vec3());
            let [a, b] = [other, collider].map(|collider| &*collider.settings.shape);
            let (manifolds, passage) = (
                self.narrow.collide(a, b, &offset, margin, &mut PairCache::default()).0,
                instant.search.passage([other_id, id]),
            );
            for mut manifold in manifolds.iter().copied().filter(|manifold| passage.holds(manifold, [a, b], &offset)) {
                manifold.normal = frame.rotation * manifold.normal;
                for point in &mut manifold.points {
                    point.position = origin + frame.rotation * (point.position - offset.translation);
                }
                if !is_underfoot(world, instant.search.collision, [other_id, id], manifold.normal) {
                    self.found.push((other_id, manifold));
                }
            }
        }
        self.drop_hidden(instant, pose.position);
    }

    /// Drops the manifolds at the seams of flush colliders, around `place`.
    fn drop_hidden(&mut self, instant: Instant, place: DVec3) {
        let (Self { found, grounds, .. }, world) = (self, instant.search.world);
        if found.len() < 2 {
            return;
        }
        // Of two that hide each other equally, the first goes, so the nearer must come last.
        found.sort_unstable_by(|a, b| b.1.least_separation().total_cmp(&a.1.least_separation()).then(a.0.cmp(&b.0)));
        grounds.clear();
        let pieces = found.iter().enumerate().filter(|(_, found)| world.is_piece_of_ground(&world.colliders[found.0]));
        grounds.extend(pieces.take(MAX_GROUNDS).map(|(contact, &(piece, Manifold { normal, count, parts, .. }))| {
            let pose = instant.pose_near(piece, place);
            Ground { contact, piece, part: parts[0], pose, normal, points: count, is_muted: false }
        }));
        for index in 0..grounds.len() {
            if grounds.iter().any(|cover| !cover.is_muted && hides(&world.colliders, cover, &grounds[index])) {
                grounds[index].is_muted = true;
                found[grounds[index].contact].1.count = 0;
            }
        }
    }
}
