//! Moves on the ground: a slide among walls in the horizontal plane, with the height taken from the ground.

use super::surroundings::MAX_TOUCHES;
use super::{CONTACT_GAP, MAX_DEFLECTIONS, Mover, NEGLIGIBLE, SKIN, Touch, Touches, deflect, level};
use crate::math::Real;
use arrayvec::ArrayVec;
use glam::Vec3;

/// The way on from one place.
struct Course {
    /// Horizontal.
    way: Vec3,
    /// How far the ground rises along it.
    rise: f32,
    /// The height of a tread to get onto first.
    tread: Option<f32>,
}

impl Mover<'_> {
    /// The downward part of `stride` counts only once the ground ends.
    pub(super) fn walk(&mut self, stride: Vec3) {
        self.walk_to_edge(stride).into_iter().for_each(|rest| self.fly(rest));
    }

    /// Gives what is left of `stride`, if the ground ends.
    pub(super) fn walk_to_edge(&mut self, stride: Vec3) -> Option<Vec3> {
        let (mut left, mut last_hit, mut takes_steps) = (1.0, None, true);
        for _ in 0..MAX_DEFLECTIONS {
            let Some(ground) = self.ground else { return Some(stride * left) };
            let wish = level(stride) * left;
            if wish.length() < NEGLIGIBLE {
                return None;
            }
            let touches = self.contacts_with(last_hit);
            let Course { way, rise, tread } =
                self.plot_in_crease(wish, &touches).unwrap_or_else(|| self.plot(wish, &touches, takes_steps));
            if way.length() < NEGLIGIBLE.fmax(1e-4 * wish.length()) {
                return None;
            }
            let start = self.tip;
            if let Some(tread) = tread {
                self.sweep(Vec3::Y * (tread + SKIN - self.tip.y).fmax(0.0));
            }
            let (fraction, hit) = self.sweep(way + Vec3::Y * rise);
            if let Some(hit) = &hit {
                self.back_off(hit);
            }
            let snap = self.settings.snap_distance.fmax(self.slope_drop(2.0 * way.length())) + SKIN;
            self.settle((self.tip.y - start.y).fmax(0.0) + snap, ground.point.y - snap);
            // A step with no room on it is a wall.
            if tread.is_some() && (self.ground.is_none() || fraction * way.length() < SKIN && hit.is_some()) {
                (self.tip, self.ground, takes_steps) = (start, Some(ground), false);
                continue;
            }
            (left, last_hit) = (left * (1.0 - fraction), hit.filter(|_| tread.is_none()));
        }
        None
    }

    /// The contacts, with what the last sweep hit, which they may have merged into a neighbouring surface.
    pub(super) fn contacts_with(&mut self, last_hit: Option<Touch>) -> Touches {
        let mut touches = self.touches(CONTACT_GAP);
        if let Some(hit) = last_hit.filter(|hit| !touches.iter().any(|touch| touch.is_like(hit))) {
            _ = touches.try_push(hit);
        }
        touches
    }

    /// With no ground but a wedge, the way is along its crease, or out over an edge that is a step.
    fn plot_in_crease(&mut self, wish: Vec3, touches: &[Touch]) -> Option<Course> {
        if touches.iter().any(|touch| self.is_walkable(touch.normal) || self.tread_above(touch).is_some()) {
            return None;
        }
        let gradient = self.wedge().map(|wedge| level(wedge.normal) / -wedge.normal.y)?;
        let normals: ArrayVec<Vec3, MAX_TOUCHES> = touches.iter().map(|touch| touch.normal).collect();
        let across = |normal: &Vec3| (level(*normal) + gradient * normal.y).try_normalize();
        let way = deflect(wish, &normals.iter().filter_map(across).collect::<ArrayVec<Vec3, MAX_TOUCHES>>());
        Some(Course { way, rise: gradient.dot(way), tread: None })
    }

    fn plot(&mut self, wish: Vec3, touches: &[Touch], takes_steps: bool) -> Course {
        let min_ground_y = self.min_ground_y;
        let gradients = touches.iter().filter(|touch| touch.normal.y >= min_ground_y);
        let gradients = gradients.map(|touch| level(touch.normal) / -touch.normal.y);
        let steepest = |way: Vec3| gradients.clone().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
        let gradient = steepest(wish).unwrap_or(Vec3::ZERO);
        let mut walls = ArrayVec::<Vec3, MAX_TOUCHES>::new();
        let mut steps = ArrayVec::<(Vec3, f32), MAX_TOUCHES>::new();
        for touch in touches.iter().filter(|touch| touch.normal.y < min_ground_y) {
            // Where the surface cuts the ground's plane, which makes a wall of a ceiling over a ramp.
            let across = level(touch.normal) + gradient * touch.normal.y;
            if let Some(tread) = takes_steps.then(|| self.tread_above(touch)).flatten() {
                steps.push((across, tread.point.y));
            } else if across.length() > 1e-3 {
                walls.push(across.normalize());
                if across.dot(wish) < 0.0 {
                    self.note(*touch);
                }
            }
        }
        let way = deflect(wish, &walls);
        let ahead = steps.iter().filter(|step| step.0.dot(way) < 0.0);
        let tread = ahead.map(|step| step.1).max_by(f32::total_cmp);
        let rise = steepest(way).map_or(0.0, |gradient| gradient.dot(way));
        Course { way, rise: if tread.is_some() { rise.fmax(0.0) } else { rise }, tread }
    }
}
