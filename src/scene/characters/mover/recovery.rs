//! Getting out of the way of what has moved into the capsule, or was there when it arrived.

use super::{CAST_GAP, CONTACT_GAP, Mover, Obstacle, SKIN, STRIDE, Touch, level};
use crate::math::{Real, SLOP};
use glam::Vec3;

/// A narrower gap is restored to `SKIN`. It is less than a sweep leaves, so that recovery never undoes a move.
const LEAST_GAP: f32 = 0.5 * CAST_GAP;
/// Metres of overlap with no way out that count as being crushed.
pub(super) const CRUSHED: f32 = 2.0 * SLOP;
const ROUNDS: usize = 6;
const PASSES: usize = 8;

impl Mover<'_> {
    /// Gives how far the capsule was pushed.
    pub(super) fn recover(&mut self) -> Vec3 {
        let (start, from_ghosts) = (self.tip, self.leave_ghosts());
        self.dodge();
        self.leave_firm_things();
        self.is_pressed |= level(self.tip - start).length() > LEAST_GAP;
        if !self.is_pressed {
            self.jostle(from_ghosts);
        }
        self.tip - start
    }

    fn leave_firm_things(&mut self) {
        for round in 0..=ROUNDS {
            let mut touches = self.touches(CONTACT_GAP);
            touches.retain(|touch| self.world.obstacle(touch).pushes() || self.is_walkable(touch.normal));
            let gap = touches.first().map_or(SKIN, |deepest| deepest.gap);
            self.is_crushed = gap < -CRUSHED;
            if gap >= LEAST_GAP || round == ROUNDS {
                break;
            }
            touches.iter().filter(|touch| touch.gap < 0.0).for_each(|touch| self.note(*touch));
            // The last plane has its way, so a squeezed capsule stays out of the ground and of what stands still.
            touches.sort_unstable_by_key(|touch| {
                let obstacle = self.world.obstacle(touch);
                (self.is_walkable(touch.normal), obstacle.is_still, !obstacle.yields)
            });
            // Out of a wall it goes even into what would yield, or that could work it through a little at a time.
            let is_in_wall = touches.iter().any(|touch| {
                let obstacle = self.world.obstacle(touch);
                touch.gap < LEAST_GAP && obstacle.is_still && !obstacle.yields && !self.is_walkable(touch.normal)
            });
            self.drift(self.way_out(&touches), |obstacle| obstacle.is_still && !(is_in_wall && obstacle.yields));
        }
    }

    /// Keeps the capsule ahead of obstacles that came so fast that their overlap would point the wrong way.
    fn dodge(&mut self) {
        let mut push = Vec3::ZERO;
        let stride = STRIDE * self.settings.radius;
        let is_fast = |obstacle: &Obstacle| obstacle.travel.length() > stride;
        for fast in self.world.obstacles().filter(|obstacle| is_fast(obstacle) && obstacle.pushes()) {
            let start = self.centre() + fast.travel;
            let hit = self.world.cast(self.capsule, start, -fast.travel, |other| other.collider == fast.collider);
            if let Some((fraction, hit)) = hit {
                // Stopping just short leaves an overlap, which is reported and resolved like any other.
                let depth = hit.normal.dot(fast.travel) * (1.0 - fraction) - SLOP;
                push += self.escape(hit.normal) * (depth - hit.normal.dot(push)).fmax(0.0);
            }
        }
        let goal = self.tip + push;
        self.drift(push, |obstacle| obstacle.is_still && !is_fast(obstacle));
        self.is_overrun |= (goal - self.tip).dot(push.normalize_or_zero()) > stride;
    }

    /// Each touch is taken for a plane, though it may be of something small or round. So a way along a crease between
    /// them is cut short, and the next round looks again.
    fn way_out(&self, touches: &[Touch]) -> Vec3 {
        let mut way = Vec3::ZERO;
        for touch in (0..PASSES).flat_map(|_| touches) {
            let gap = touch.gap + touch.normal.dot(way);
            if gap < LEAST_GAP {
                way += self.escape(touch.normal) * (SKIN - gap);
            }
        }
        let escapes = touches.iter().map(|touch| self.escape(touch.normal).length() * (SKIN - touch.gap));
        way.clamp_length_max(escapes.fold(self.settings.radius, f32::fmax))
    }

    /// The move that gains a metre from a surface. Ground lifts, so that nothing creeps down a slope.
    fn escape(&self, normal: Vec3) -> Vec3 {
        if self.is_walkable(normal) && normal.y > 0.2 { Vec3::Y / normal.y } else { normal }
    }
}
