//! Moves off the ground.

use super::surroundings::MAX_TOUCHES;
use super::{MAX_DEFLECTIONS, Mover, NEGLIGIBLE, Obstacle, SKIN, deflect, level};
use arrayvec::ArrayVec;
use glam::Vec3;

/// A sine. Walls that close in on a move more gently than this stop it only once they have used up the skin.
const GLANCING: f32 = 0.01;
/// A rise that makes less than this share of its way is stopped.
const CAPPED: f32 = 0.1;

impl Mover<'_> {
    /// A long stride may land and leave the ground again any number of times.
    pub(super) fn fly(&mut self, mut stride: Vec3) {
        while let Some(rest) = self.fly_to_ground(stride).and_then(|rest| self.walk_to_edge(rest)) {
            stride = rest;
        }
    }

    /// Gives what is left to walk, if it lands. Once something is hit, the horizontal and the vertical part slide
    /// separately, so that running at a steep slope gains no height and does not slow the fall.
    fn fly_to_ground(&mut self, stride: Vec3) -> Option<Vec3> {
        self.ground = None;
        let (fraction, Some(hit)) = self.sweep(stride) else { return None };
        self.back_off(&hit);
        self.note(hit);
        let rest = stride * (1.0 - fraction);
        if rest.y > 0.0 {
            let height = self.tip.y;
            self.slide(Vec3::Y * rest.y, false);
            self.is_capped |= rest.y > SKIN && self.tip.y - height < CAPPED * rest.y;
            self.slide(level(rest), true);
            // Ground that rises faster than the jump has caught up with it.
            if self.is_walkable(hit.normal) {
                self.settle(0.0, f32::NEG_INFINITY);
            }
            return None;
        }
        self.settle(0.0, f32::NEG_INFINITY);
        if self.ground.is_some() {
            return Some(level(rest));
        }
        self.slide(level(rest), true);
        self.slide(Vec3::Y * rest.y, false);
        self.settle(0.0, f32::NEG_INFINITY);
        None
    }

    /// Slides along what is in the way; a fall ends on ground. `as_walls` stands steep surfaces upright.
    fn slide(&mut self, travel: Vec3, as_walls: bool) {
        let (mut wish, mut last_hit) = (travel, None);
        for _ in 0..MAX_DEFLECTIONS {
            if wish.length() < NEGLIGIBLE || travel.y < 0.0 && last_hit.is_some() && self.find_ground().is_some() {
                return;
            }
            let mut normals = ArrayVec::<Vec3, MAX_TOUCHES>::new();
            for touch in self.contacts_with(last_hit) {
                let is_walkable = self.is_walkable(touch.normal);
                if is_walkable && travel.y < 0.0 {
                    return;
                }
                let is_wall = as_walls && !is_walkable && touch.normal.y > -0.999;
                normals.push(if is_wall { level(touch.normal).normalize_or(touch.normal) } else { touch.normal });
                if touch.normal.dot(wish) < -1e-3 * wish.length() {
                    self.note(touch);
                }
            }
            let glances = || normals.iter().all(|normal| normal.dot(wish) > -GLANCING * wish.length());
            let way = Some(deflect(wish, &normals)).filter(|&way| way != Vec3::ZERO || !glances()).unwrap_or(wish);
            let (fraction, Some(hit)) = self.sweep(way) else { return };
            self.back_off(&hit);
            (wish, last_hit) = (wish * (1.0 - fraction), Some(hit));
        }
    }

    /// Is moved by something else. Only what `stops` it can; the rest may be moving along.
    pub(super) fn drift(&mut self, travel: Vec3, stops: impl Fn(&Obstacle) -> bool + Copy) {
        let (mut wish, mut normals) = (travel, ArrayVec::<Vec3, MAX_DEFLECTIONS>::new());
        while !normals.is_full() {
            let (fraction, Some(hit)) = self.sweep_among(deflect(wish, &normals), stops) else { return };
            self.back_off(&hit);
            self.note(hit);
            normals.push(hit.normal);
            wish *= 1.0 - fraction;
        }
    }
}
