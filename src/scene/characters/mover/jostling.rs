//! Stepping out of other characters, which give way too.

use super::{CONTACT_GAP, Mover, Obstacle, SKIN, Touches, level};
use crate::base::TypedIndex;
use crate::math::{Real, SLOP};
use glam::{Vec2, Vec3};

/// Metres. Characters that overlap by less have room enough.
const SNUG: f32 = 0.4 * SLOP;
/// The share of each overlap that a character takes among several. With less a crowd spreads slowly, and with more it
/// trembles.
const SHARE: f32 = 0.8;
/// In radii. Two that are nearer have no side of each other that a contact could be trusted to find.
const ONE_PLACE: f32 = 0.5;

impl Mover<'_> {
    /// Forgets those that it is right in the middle of, and gives the way out of them.
    pub(super) fn leave_ghosts(&mut self) -> Vec3 {
        let (centre, radius, height) = (self.centre(), self.settings.radius, self.settings.height);
        let span = |obstacle: &Obstacle| centre - obstacle.offset.translation;
        let is_ghost = |obstacle: &Obstacle| {
            let span = span(obstacle);
            obstacle.gives_way && level(span).length() < ONE_PLACE * radius && span.y.abs() < 0.5 * height
        };
        let ghost = self.world.obstacles().find(|obstacle| is_ghost(obstacle));
        let Some(ghost) = ghost else { return Vec3::ZERO };
        // Any heading will do for one place, if it differs from one neighbour to the next.
        let [x, z] = [1.0, 7.0].map(|rate| (ghost.collider.raw() % 4096) as f32 * 0.618_034 * rate % 1.0 - 0.5);
        let heading = Vec2::new(x, z).normalize();
        let way = level(span(ghost)).try_normalize().unwrap_or(Vec3::new(heading.x, 0.0, heading.y));
        let travel = way * (radius + ghost.shape.inner_radius() + SKIN - level(span(ghost)).length());
        self.world.retain(|obstacle| !is_ghost(obstacle));
        self.has_met_ghost = true;
        travel
    }

    /// Steps aside from the characters that it is in, and by `from_ghosts`, as far as anything firm lets it.
    pub(super) fn jostle(&mut self, from_ghosts: Vec3) {
        let touches = self.jostled_by(0.0);
        let share = if touches.len() > 1 { SHARE } else { 1.0 };
        let escapes =
            touches.iter().map(|touch| level(touch.normal) / level(touch.normal).length_squared() * (SKIN - touch.gap));
        let travel =
            (escapes.sum::<Vec3>() * share + from_ghosts).clamp_length_max(2.0 * self.settings.radius + CONTACT_GAP);
        touches.iter().for_each(|touch| self.note(*touch));
        if travel != Vec3::ZERO {
            self.drift(travel, |obstacle| !obstacle.gives_way);
        }
    }

    /// The characters that it is in, and that give way to it.
    pub fn jostled(&mut self) -> Touches {
        self.jostled_by(if self.is_pressed { 0.0 } else { SNUG })
    }

    fn jostled_by(&mut self, depth: f32) -> Touches {
        let centre = self.centre();
        let reach = |other: &Obstacle| self.settings.radius + other.shape.inner_radius();
        let is_near = |other: &Obstacle| level(other.offset.translation - centre).length() < reach(other);
        if !self.world.obstacles().any(|other| other.gives_way && is_near(other)) {
            return Touches::new();
        }
        let mut touches = self.touches(0.0);
        touches.retain(|touch| {
            self.world.obstacle(touch).gives_way
                && touch.gap < -depth
                && touch.normal.y.abs() < self.min_ground_y.fmax(0.7)
        });
        touches
    }
}
