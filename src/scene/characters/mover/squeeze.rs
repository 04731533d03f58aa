//! The capsule that stands for a character between a floor and a ceiling that are too near for it.

use super::recovery::CRUSHED;
use super::{Mover, Obstacle, SKIN, Surroundings, level};
use crate::api::CharacterSettings;
use crate::geometry::Shape;
use crate::math::Real;
use glam::Vec3;

/// The radius of the least capsule, as a share of the character's. Under a ceiling that is lower still, it is lost.
const LEAST: f32 = 1.0 / 16.0;
/// The cosine, with the way down, of the steepest face that is a ceiling.
const CEILING: f32 = 0.5;

/// How far walls have pushed the feet at `tip` aside, and the largest capsule that fits over them there: none if the
/// whole one does, or nearly.
pub(crate) fn fit_under_ceiling(
    whole: CharacterSettings,
    world: &mut Surroundings,
    tip: Vec3,
    was_squeezed: bool,
) -> (Vec3, Option<(CharacterSettings, Shape)>) {
    let least = LEAST * whole.radius;
    let (ball, rise) = (Shape::ball(least), whole.height - 2.0 * least);
    let mut mover = Mover::new(CharacterSettings { radius: least, height: 2.0 * least, ..whole }, &ball, world, tip);
    mover.recover();
    let aside = level(mover.tip - tip);
    let is_lost = was_squeezed && mover.touches(0.0).iter().any(|touch| touch.gap < -0.5 * least);
    let (fraction, hit) = mover.sweep_among(Vec3::Y * rise, Obstacle::pushes);
    let room = if is_lost { Some(0.0) } else { hit.filter(|hit| hit.normal.y < -CEILING).map(|_| fraction * rise) };
    let Some(room) = room else { return (aside, None) };
    let height = 2.0 * least + (room - SKIN).fmax(0.0);
    let radius = whole.radius.fmin(0.5 * height);
    let capsule = Shape::capsule(0.5 * height - radius, radius).unwrap_or(ball);
    (aside, (height < whole.height - CRUSHED).then_some((CharacterSettings { radius, height, ..whole }, capsule)))
}
