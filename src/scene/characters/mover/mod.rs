//! Moves a capsule among obstacles. It knows nothing of bodies or of time.
//!
//! It works in a frame near the character whose y is up. On the ground a move keeps its horizontal length, and the
//! height follows from the place reached. Whether a contact is ground, a step or a wall depends on the geometry there
//! and never on the move, so stairs, slopes and ledges are the same at any speed, angle and frame rate.

mod air;
mod footing;
mod gaps;
mod jostling;
mod recovery;
mod squeeze;
mod surroundings;
mod walk;

pub(super) use gaps::{CONTACT_GAP, SKIN};
pub(super) use squeeze::fit_under_ceiling;
pub(super) use surroundings::{MAX_TOUCHES, Obstacle, Surroundings, Touch, Touches};

use crate::api::CharacterSettings;
use crate::base::ColliderIndex;
use crate::geometry::Shape;
use crate::math::{Real, SLOP};
use gaps::CAST_GAP;
use glam::Vec3;

/// Metres. A shorter move is none.
const NEGLIGIBLE: f32 = 1e-3 * SKIN;
/// A move is made in strides of at most this many radii, so that it cannot skip a feature of the ground.
const STRIDE: f32 = 0.25;
const MAX_STRIDES: f32 = 512.0;
/// Changes of direction in one stride.
const MAX_DEFLECTIONS: usize = 8;

pub(super) struct Mover<'a> {
    settings: CharacterSettings,
    capsule: &'a Shape,
    world: &'a mut Surroundings,
    /// The y of the normal of the steepest ground.
    min_ground_y: f32,
    /// The lowest point of the capsule.
    pub tip: Vec3,
    pub ground: Option<Touch>,
    /// What the capsule ran into or was pushed by.
    pub hits: Touches,
    pub is_crushed: bool,
    /// Something has come so far into it, with no way to dodge, that it may have got out on the wrong side.
    pub is_overrun: bool,
    /// Something firm has pushed it sideways, so other characters must make room.
    pub is_pressed: bool,
    /// Its rise has been stopped, by a ceiling or in a pocket between an overhang and a wall.
    pub is_capped: bool,
    /// It was right in the middle of another character, and may still be.
    pub has_met_ghost: bool,
}

impl<'a> Mover<'a> {
    pub fn new(settings: CharacterSettings, capsule: &'a Shape, world: &'a mut Surroundings, tip: Vec3) -> Self {
        // A slope built at exactly the limit is walkable, whatever the rounding.
        let min_ground_y = (libm::cosf(settings.max_slope) - 1e-4).fmax(0.01);
        Self {
            settings,
            capsule,
            world,
            min_ground_y,
            tip,
            ground: None,
            hits: Touches::new(),
            is_crushed: false,
            is_overrun: false,
            is_pressed: false,
            is_capped: false,
            has_met_ghost: false,
        }
    }

    /// `advance` from the air, among obstacles that have travelled. The move is made in the frame of the first that it
    /// meets, so it lands on a rising lift as it does on still ground. Gives that one, if it has travelled, and the move
    /// as it is in the frame that was used.
    pub fn advance_in_air(&mut self, displacement: Vec3) -> (Option<ColliderIndex>, Vec3) {
        if self.world.obstacles().all(|obstacle| obstacle.travel == Vec3::ZERO) {
            self.advance(displacement, false);
            return (None, displacement);
        }
        let met = self.world.first_met(self.capsule, self.centre(), displacement).map(|met| (met.collider, met.travel));
        self.world.change_frame(met.map(|met| met.1));
        let Some((collider, travel)) = met else {
            self.tip += displacement;
            self.recover();
            if !is_rising(displacement) {
                self.settle(0.0, f32::NEG_INFINITY);
            }
            return (None, displacement);
        };
        self.tip += travel;
        self.advance(displacement - travel, false);
        ((travel != Vec3::ZERO).then_some(collider), displacement - travel)
    }

    /// Gets clear of whatever overlaps the capsule, then makes the move.
    pub fn advance(&mut self, displacement: Vec3, was_grounded: bool) {
        let pushed = self.recover();
        let is_rising = is_rising(displacement);
        let displacement =
            if was_grounded && !is_rising { displacement.with_y(displacement.y.fmin(0.0)) } else { displacement };
        let displacement = less_what_was_given(displacement, pushed);
        if !is_rising {
            self.settle(if was_grounded { self.slope_drop(pushed.length() + SLOP) } else { 0.0 }, f32::NEG_INFINITY);
        }
        let strides = (displacement.length() / (STRIDE * self.settings.radius)).ceil().fmin(MAX_STRIDES);
        for _ in 0..strides as u32 {
            let (stride, before) = (displacement / strides, self.tip);
            match self.ground {
                Some(_) if !is_rising => self.walk(stride),
                _ => self.fly(stride),
            }
            if self.tip == before {
                break;
            }
        }
        if !is_rising && strides > 0.0 && self.ground.is_none() {
            self.settle(0.0, f32::NEG_INFINITY);
        }
    }

    /// Is taken along level `travel` by something that is none of its obstacles.
    pub fn be_carried(&mut self, travel: Vec3, is_standing: bool) {
        if is_standing { self.advance(travel, true) } else { _ = self.advance_in_air(travel) }
    }

    /// Goes toward a place in one stride, over steps and along walls. Gives where the tip ends, unless that is off the
    /// ground that it stood on.
    pub fn stride_to(&mut self, place: Vec3) -> Option<Vec3> {
        self.recover();
        self.settle(SLOP, f32::NEG_INFINITY);
        let (start, was_grounded) = (self.tip, self.ground.is_some());
        self.sweep(Vec3::Y * self.settings.step_height);
        self.drift(level(place - start), |_| true);
        let fall = if was_grounded { self.slope_drop(place.length()) + self.settings.snap_distance } else { 0.0 };
        let depth = (self.tip.y - start.y).fmax(0.0) + fall;
        self.settle(depth, f32::NEG_INFINITY);
        if !was_grounded && self.ground.is_none() {
            self.sweep(Vec3::NEG_Y * depth);
        }
        (self.ground.is_some() || !was_grounded).then_some(self.tip)
    }

    /// Whether the capsule overlaps nothing but the ground, out of which it can rise.
    pub fn has_room(&mut self) -> bool {
        let touches = self.touches(0.0);
        let sunk = touches.iter().filter(|touch| self.is_walkable(touch.normal));
        self.tip.y += sunk.map(|touch| -touch.gap / touch.normal.y).fold(0.0, f32::fmax);
        self.touches(0.0).iter().all(|touch| touch.gap > -2.0 * SKIN)
    }

    /// The slope that holds up a capsule with no ground.
    pub fn steep_slope(&mut self) -> Option<Touch> {
        let touches = self.ground.is_none().then(|| self.touches(2.0 * CONTACT_GAP))?;
        touches.into_iter().find(|touch| touch.normal.y > 0.05 && !self.is_walkable(touch.normal))
    }

    /// The sides of the yielding obstacles within `reach` that `displacement` runs into.
    pub fn yielding_ahead(&mut self, displacement: Vec3, reach: f32) -> Touches {
        if level(displacement).length() < NEGLIGIBLE || !self.world.obstacles().any(|obstacle| obstacle.yields) {
            return Touches::new();
        }
        let mut touches = self.touches(reach);
        touches.retain(|touch| {
            let is_ground = self.ground.is_some_and(|ground| ground.collider == touch.collider);
            let is_side = touch.normal.y.abs() < self.min_ground_y.fmax(0.7) && !is_ground;
            is_side && self.world.obstacle(touch).yields && level(touch.normal).dot(displacement) < 0.0
        });
        touches
    }

    /// What is within `margin` of the capsule, nearest first.
    fn touches(&mut self, margin: f32) -> Touches {
        self.world.touches(self.capsule, self.centre(), margin)
    }

    fn centre(&self) -> Vec3 {
        self.tip + Vec3::Y * (0.5 * self.settings.height)
    }

    /// Moves until something is in the way. Gives the share of `travel` that was made, and that thing.
    fn sweep(&mut self, travel: Vec3) -> (f32, Option<Touch>) {
        self.sweep_among(travel, |_| true)
    }

    fn sweep_among(&mut self, travel: Vec3, counts: impl Fn(&Obstacle) -> bool) -> (f32, Option<Touch>) {
        let hit = self.world.cast(self.capsule, self.centre(), travel, counts);
        let fraction = hit.map_or(1.0, |hit| hit.0);
        self.tip += travel * fraction;
        (fraction, hit.map(|hit| hit.1))
    }

    /// Restores the skin after a sweep: upward from ground, so that nothing creeps, and sideways from a steep
    /// slope, so that nothing climbs.
    fn back_off(&mut self, hit: &Touch) {
        let way = if self.is_walkable(hit.normal) {
            Vec3::Y / hit.normal.y.fmax(0.2)
        } else if hit.normal.y > 0.0 {
            level(hit.normal).normalize_or_zero()
        } else {
            hit.normal
        };
        self.tip += way * (SKIN - CAST_GAP);
    }

    fn note(&mut self, hit: Touch) {
        if !self.hits.iter().any(|known| known.collider == hit.collider && known.is_like(&hit)) {
            _ = self.hits.try_push(hit);
        }
    }

    fn is_walkable(&self, normal: Vec3) -> bool {
        normal.y >= self.min_ground_y
    }

    /// The most that walkable ground falls over `distance`.
    fn slope_drop(&self, distance: f32) -> f32 {
        distance * libm::tanf(self.settings.max_slope).clamp(1.0, 10.0)
    }
}

/// A push in the direction of the move is part of that move, so that fleeing a wall or jumping off a rising lift
/// gains no distance.
pub(super) fn less_what_was_given(displacement: Vec3, pushed: Vec3) -> Vec3 {
    let Some(way) = pushed.try_normalize() else { return displacement };
    displacement - way * displacement.dot(way).clamp(0.0, pushed.length())
}

fn is_rising(displacement: Vec3) -> bool {
    displacement.y > 1e-4 * displacement.length()
}

fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// The move nearest to `wish` that goes into none of the planes with these unit normals.
fn deflect(wish: Vec3, normals: &[Vec3]) -> Vec3 {
    let tolerance = -1e-5 * wish.length();
    let is_free = |way: &Vec3| normals.iter().all(|normal| normal.dot(*way) >= tolerance);
    let longest = |a: &Vec3, b: &Vec3| a.length_squared().total_cmp(&b.length_squared());
    if is_free(&wish) {
        return wish;
    }
    let along_planes = normals.iter().filter(|normal| normal.dot(wish) < 0.0);
    let along_planes = along_planes.map(|&normal| wish.reject_from_normalized(normal));
    let creases = normals.iter().enumerate().flat_map(|(index, a)| normals[..index].iter().map(|b| a.cross(*b)));
    let along_creases = creases.filter(|crease| crease.length() > 1e-3).map(|crease| wish.project_onto(crease));
    along_planes.chain(along_creases).filter(is_free).max_by(longest).unwrap_or(Vec3::ZERO)
}
