//! What is near a character, and the questions that the mover asks of it.

use super::gaps::CAST_GAP;
use crate::api::shapes::SharedShape;
use crate::base::ColliderIndex;
use crate::geometry::{CastHit, Manifold, Narrow, OneWay, PairCache, Shape};
use crate::math::{Bounds, Offset, Pose, Quat, SLOP};
use crate::scene::characters::bearing::Bearing;
use arrayvec::ArrayVec;
use glam::Vec3;

/// Metres. What stands no higher above a surface is flush with it.
const FLUSH: f32 = 0.04 * SLOP;

pub(crate) const MAX_TOUCHES: usize = 16;
pub(crate) type Touches = ArrayVec<Touch, MAX_TOUCHES>;

/// A collider, in the mover's frame.
pub(crate) struct Obstacle {
    pub collider: ColliderIndex,
    pub shape: SharedShape,
    pub offset: Offset,
    /// How far it has come, beside the character, since the last move.
    pub travel: Vec3,
    /// It is not moving, so it stops a character that is pushed.
    pub is_still: bool,
    /// It gives way to the character, so it does not push.
    pub yields: bool,
    /// It was there before the character was put there, so it is the character that must go.
    pub was_first: bool,
    /// It is kicked rather than stepped on.
    pub is_light: bool,
    /// It is light and flies up, so it must not lift the character.
    pub is_rising: bool,
    /// It is another character, which steps aside if this one is pushed into it.
    pub gives_way: bool,
    pub bearing: Bearing,
    pub one_way: Option<OneWay>,
}

impl Obstacle {
    /// `normal` is in its own frame.
    fn holds(&self, normal: Vec3, gap: f32) -> bool {
        self.one_way.is_none_or(|one_way| one_way.holds(normal, gap))
    }

    /// What would yield still scrapes off a character that is carried into it.
    pub(super) fn pushes(&self) -> bool {
        !self.gives_way && (!self.yields || self.was_first || self.is_still && self.travel != Vec3::ZERO)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub collider: ColliderIndex,
    /// On the obstacle.
    pub point: Vec3,
    /// Out of the obstacle.
    pub normal: Vec3,
    pub gap: f32,
    pub part: u32,
    /// Index into the surroundings.
    obstacle: usize,
}

impl Touch {
    pub(super) fn with_normal(self, normal: Vec3) -> Self {
        Self { normal, ..self }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.normal.dot(other.normal) > 0.9999
    }

    /// Whether `other` is only an edge in, or under, the surface that this touches.
    fn hides(&self, other: &Self) -> bool {
        self.normal.dot(other.normal) > 0.9 && self.normal.dot(other.point - self.point) <= FLUSH
    }
}

#[derive(Default)]
pub(crate) struct Surroundings {
    obstacles: Vec<(Obstacle, Bounds)>,
    narrow: Option<Box<Narrow>>,
    /// For a survey: other characters, with the squares of their distances.
    pub neighbours: Vec<(f64, ColliderIndex)>,
}

impl Surroundings {
    pub fn clear(&mut self) {
        self.obstacles.clear();
    }

    pub fn add(&mut self, obstacle: Obstacle) {
        let bounds = obstacle.shape.bounds(&(Pose::IDENTITY * obstacle.offset));
        self.obstacles.push((obstacle, bounds));
    }

    /// Follows the last `add`, so that neither the order in which they were found nor a repeat makes a difference.
    pub fn sort(&mut self) {
        self.obstacles.sort_unstable_by_key(|(obstacle, _)| obstacle.collider);
        self.obstacles.dedup_by_key(|(obstacle, _)| obstacle.collider);
    }

    /// Measures all travel from a frame that has come by `travel`, or takes it as dealt with.
    pub fn change_frame(&mut self, travel: Option<Vec3>) {
        for (obstacle, _) in &mut self.obstacles {
            obstacle.travel -= travel.unwrap_or(obstacle.travel);
        }
    }

    /// Forgets each obstacle that `picks` accepts, if `capsule` is in it at a place that `passes` accepts.
    pub fn pass_through(
        &mut self,
        picks: impl Fn(&Obstacle) -> bool,
        passes: impl Fn(Touch) -> bool,
        capsule: &Shape,
        centre: Vec3,
    ) {
        let narrow = self.narrow.get_or_insert_default();
        self.obstacles.retain(|(obstacle, _)| {
            !picks(obstacle) || {
                let offset = obstacle.offset.inverse() * at(centre);
                let manifolds = narrow.collide(&obstacle.shape, capsule, &offset, 0.0, &mut PairCache::default()).0;
                !manifolds.iter().any(|manifold| passes(deepest(manifold, obstacle, 0)))
            }
        });
    }

    /// Whether a ray from `start` would be stopped by an obstacle that `counts`, and that it does not start in.
    pub fn is_barred(&self, start: Vec3, travel: Vec3, counts: impl Fn(&Obstacle) -> bool) -> bool {
        self.obstacles().filter(|obstacle| counts(obstacle)).any(|obstacle| {
            let inverse = obstacle.offset.inverse();
            let hit = obstacle.shape.cast_ray(inverse.transform_point(start), inverse.rotation * travel, 1.0);
            hit.is_some_and(|hit| hit.fraction > 0.0 && obstacle.holds(hit.normal, 0.0))
        })
    }

    pub(super) fn retain(&mut self, keeps: impl Fn(&Obstacle) -> bool) {
        self.obstacles.retain(|(obstacle, _)| keeps(obstacle));
    }

    pub(super) fn obstacle(&self, touch: &Touch) -> &Obstacle {
        &self.obstacles[touch.obstacle].0
    }

    pub(super) fn obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        self.obstacles.iter().map(|(obstacle, _)| obstacle)
    }

    /// The surfaces within `margin` of `capsule`, nearest first, without the seams between flush colliders.
    pub fn touches(&mut self, capsule: &Shape, centre: Vec3, margin: f32) -> Touches {
        let narrow = self.narrow.get_or_insert_default();
        let reach = capsule.bounds(&(Pose::IDENTITY * at(centre))).grown(margin);
        let mut touches = Touches::new();
        for (index, (obstacle, _)) in self.obstacles.iter().enumerate().filter(|(_, near)| near.1.overlaps(&reach)) {
            let offset = obstacle.offset.inverse() * at(centre);
            let manifolds = narrow.collide(&obstacle.shape, capsule, &offset, margin, &mut PairCache::default()).0;
            let holds = |each: &&Manifold| {
                let is_pierced = |one_way| obstacle.shape.is_pierced(&one_way, capsule, &offset, each.parts);
                obstacle.holds(each.normal, each.least_separation()) && !obstacle.one_way.is_some_and(is_pierced)
            };
            for manifold in manifolds.iter().filter(holds) {
                let touch = deepest(manifold, obstacle, index);
                let place = touches.partition_point(|nearer| nearer.gap <= touch.gap);
                if place < MAX_TOUCHES {
                    touches.truncate(MAX_TOUCHES - 1);
                    touches.insert(place, touch);
                }
            }
        }
        let mut exposed = Touches::new();
        for touch in touches {
            let hides = |nearer: &Touch| nearer.obstacle != touch.obstacle && nearer.hides(&touch);
            if !exposed.iter().any(hides) {
                exposed.push(touch);
            }
        }
        exposed
    }

    /// The first obstacle that counts in the way of `capsule`, and the share of `travel` up to it.
    pub(super) fn cast(
        &self,
        capsule: &Shape,
        centre: Vec3,
        travel: Vec3,
        counts: impl Fn(&Obstacle) -> bool,
    ) -> Option<(f32, Touch)> {
        let mut first: Option<(f32, Touch)> = None;
        for (index, near @ (obstacle, _)) in self.obstacles.iter().enumerate().filter(|(_, near)| counts(&near.0)) {
            if let Some(hit) = cast_at(near, capsule, centre, travel, first.map_or(1.0, |first| first.0)) {
                first = Some((hit.fraction, touch(obstacle, index, hit.point, hit.normal, CAST_GAP, hit.part)));
            }
        }
        first
    }

    /// The obstacle that `capsule` meets first, if it moves by `travel` while they all make theirs.
    pub(super) fn first_met(&self, capsule: &Shape, centre: Vec3, travel: Vec3) -> Option<&Obstacle> {
        let meetings = self.obstacles.iter().filter_map(|near @ (obstacle, _)| {
            let (start, travel) = (centre + obstacle.travel, travel - obstacle.travel);
            Some((cast_at(near, capsule, start, travel, 1.0)?.fraction, obstacle))
        });
        meetings.min_by(|a, b| a.0.total_cmp(&b.0)).map(|meeting| meeting.1)
    }

    /// The first surface within `depth` under `origin`, with its distance as the gap: 0 if `origin` is in a solid.
    pub(super) fn probe(&self, origin: Vec3, depth: f32) -> Option<Touch> {
        self.probe_among(origin, depth, |_| true)
    }

    pub(super) fn probe_among(&self, origin: Vec3, depth: f32, counts: impl Fn(&Obstacle) -> bool) -> Option<Touch> {
        let travel = Vec3::NEG_Y * depth;
        let reach = Bounds { min: origin + travel, max: origin };
        let near = self.obstacles.iter().enumerate().filter(|(_, near)| near.1.overlaps(&reach) && counts(&near.0));
        let hits = near.filter_map(|(index, (obstacle, _))| {
            let inverse = obstacle.offset.inverse();
            let hit = obstacle.shape.cast_ray(inverse.transform_point(origin), inverse.rotation * travel, 1.0)?;
            let holds = obstacle.holds(hit.normal, if hit.fraction > 0.0 { 0.0 } else { f32::MIN });
            holds.then(|| touch(obstacle, index, hit.point, hit.normal, hit.fraction * depth, hit.part))
        });
        hits.min_by(|a, b| a.gap.total_cmp(&b.gap))
    }
}

#[inline]
fn cast_at(
    (obstacle, bounds): &(Obstacle, Bounds),
    capsule: &Shape,
    centre: Vec3,
    travel: Vec3,
    limit: f32,
) -> Option<CastHit> {
    let reach = || capsule.bounds(&(Pose::IDENTITY * at(centre))).grown(2.0 * CAST_GAP).swept(travel);
    if travel == Vec3::ZERO || !bounds.overlaps(&reach()) {
        return None;
    }
    let inverse = obstacle.offset.inverse();
    let (start, travel) = (&(inverse * at(centre)), inverse.rotation * travel);
    match &obstacle.one_way {
        None => obstacle.shape.cast_shape(capsule, start, travel, CAST_GAP, limit),
        Some(one_way) => obstacle.shape.cast_one_way(one_way, capsule, (start, travel), CAST_GAP, limit),
    }
}

fn at(translation: Vec3) -> Offset {
    Offset { translation, rotation: Quat::IDENTITY }
}

/// `point` and `normal` are in the obstacle's frame.
fn touch(obstacle: &Obstacle, index: usize, point: Vec3, normal: Vec3, gap: f32, part: u32) -> Touch {
    let (point, normal) = (obstacle.offset.transform_point(point), obstacle.offset.rotation * normal);
    Touch { collider: obstacle.collider, point, normal, gap, part, obstacle: index }
}

fn deepest(manifold: &Manifold, obstacle: &Obstacle, index: usize) -> Touch {
    let points = manifold.points[..manifold.count as usize].iter();
    let point = points.min_by(|a, b| a.separation.total_cmp(&b.separation)).unwrap_or(&manifold.points[0]);
    let on_surface = point.position - manifold.normal * (0.5 * point.separation);
    touch(obstacle, index, on_surface, manifold.normal, point.separation, manifold.parts[0])
}
