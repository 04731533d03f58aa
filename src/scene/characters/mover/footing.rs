//! What counts as ground, and where the feet are on it.

use super::surroundings::MAX_TOUCHES;
use super::{CAST_GAP, CONTACT_GAP, Mover, SKIN, Touch, deflect, level};
use crate::base::ColliderIndex;
use crate::math::{Real, SLOP};
use crate::scene::characters::bearing::Bearing;
use arrayvec::ArrayVec;
use glam::Vec3;

/// Metres by which a step may exceed the step height, so that one built at exactly that height is taken.
const STEP_TOLERANCE: f32 = SKIN;
/// How far to each side of an edge its treads are looked for, in radii. The later ones get past a bevel or a gap.
const TREAD_PROBES: [f32; 4] = [0.01, 0.15, 0.4, 1.0];
/// Metres. A slide into a crease ends this near its faces, since it backs off from each in turn.
const WEDGE_GAP: f32 = 3.0 * CONTACT_GAP;
/// The y of a normal under which a face is upright.
const UPRIGHT: f32 = 0.1;

impl Mover<'_> {
    /// The tread above `touch`, if that is on the edge or the riser of a step: walkable ground on both sides, no
    /// more than the step height apart.
    pub(super) fn tread_above(&self, touch: &Touch) -> Option<Touch> {
        let outward = level(touch.normal).try_normalize()? * self.settings.radius;
        let step_height = self.settings.step_height + STEP_TOLERANCE;
        // A contact with a riser may be anywhere along the capsule's side.
        let lowest = touch.point.y.fmin(self.tip.y + self.settings.radius) - SLOP;
        let highest = self.tip.y + step_height + SLOP;
        if touch.normal.y < -0.1 || lowest >= highest || self.world.obstacle(touch).is_light {
            return None;
        }
        let tread = |reach: f32, from: f32, depth: f32| {
            let found = self.world.probe((touch.point + outward * reach).with_y(from), depth);
            found.filter(|found| found.gap > 0.0 && self.is_walkable(found.normal))
        };
        let upper = TREAD_PROBES[..3].iter().find_map(|reach| tread(-reach, highest, highest - lowest))?;
        TREAD_PROBES.iter().find_map(|&reach| tread(reach, upper.point.y, step_height)).map(|_| upper)
    }

    /// `touch` as ground, if the capsule can stand on it. On a step's edge it has the tread's normal.
    fn as_ground(&self, touch: &Touch) -> Option<Touch> {
        if self.is_walkable(touch.normal) {
            return Some(*touch);
        }
        let (mut ground, tread) = (*touch, (touch.normal.y > 0.0).then(|| self.tread_above(touch))??);
        (ground.normal, ground.point.y) = (tread.normal, touch.point.y.fmin(tread.point.y));
        Some(ground)
    }

    /// The ground that the capsule touches; of several, the one most nearly beneath it.
    pub(super) fn find_ground(&mut self) -> Option<Touch> {
        let mut touches = self.touches(CONTACT_GAP);
        touches.sort_unstable_by(|a, b| b.normal.y.total_cmp(&a.normal.y));
        touches.iter().find_map(|touch| self.as_ground(touch)).or_else(|| self.wedge())
    }

    /// Steep faces that together hold the capsule up, as ground. Its slope is that of the crease between them.
    pub(super) fn wedge(&mut self) -> Option<Touch> {
        let mut touches = self.touches(WEDGE_GAP);
        touches.retain(|touch| !self.world.obstacle(touch).gives_way || touch.gap > -SLOP);
        let normals: ArrayVec<Vec3, MAX_TOUCHES> = touches.iter().map(|touch| touch.normal).collect();
        let normal =
            (deflect(Vec3::NEG_Y, &normals) + Vec3::Y).try_normalize().filter(|&normal| self.is_walkable(normal))?;
        touches.iter().max_by(|a, b| a.normal.y.total_cmp(&b.normal.y)).map(|touch| touch.with_normal(normal))
    }

    /// What carries the character on its ground: that itself, or what it lies on.
    pub fn bearer(&self) -> Option<ColliderIndex> {
        let ground = self.ground?;
        let bearing = self.world.obstacle(&ground).bearing;
        let depth = self.settings.step_height.fmax(self.settings.snap_distance) + self.settings.radius;
        let beneath = || self.world.probe_among(self.tip, depth, |obstacle| obstacle.bearing == Bearing::Firm);
        let firm = if bearing == Bearing::Firm { Some(ground) } else { beneath() };
        firm.or((bearing == Bearing::Slight).then_some(ground)).map(|touch| touch.collider)
    }

    /// Lowers the capsule by up to `depth` onto ground that is no lower than `lowest`. With none it stays, in the air.
    pub(super) fn settle(&mut self, depth: f32, lowest: f32) {
        let start = self.tip;
        self.ground = None;
        let Some(hit) = self.sweep(Vec3::NEG_Y * (depth + CONTACT_GAP)).1 else {
            self.tip = start;
            return;
        };
        // With a wall behind, an upright side would pass for a wedge, and lift the capsule a little in each frame.
        if hit.normal.y < UPRIGHT && self.world.obstacle(&hit).yields {
            let stop = std::mem::replace(&mut self.tip, start);
            self.settle_past(&hit, depth);
            if self.ground.is_some() {
                return;
            }
            self.tip = stop;
        }
        let is_plain = self.is_walkable(hit.normal);
        self.tip.y += (SKIN - CAST_GAP) / if is_plain { hit.normal.y.fmax(0.2) } else { 1.0 };
        let ground = if is_plain { Some(hit) } else { self.find_ground().or_else(|| self.as_ground(&hit)) };
        self.ground = ground.filter(|ground| ground.point.y >= lowest);
        if self.ground.is_none() {
            self.tip = start;
            self.settle_past(&hit, depth);
        }
    }

    /// A dynamic body that has got a little way under the capsule's side does not lift it off its ground.
    fn settle_past(&mut self, hit: &Touch, depth: f32) {
        if self.world.obstacle(hit).yields {
            let (start, travel) = (self.tip, Vec3::NEG_Y * (depth.fmin(2.0 * SLOP) + CONTACT_GAP));
            let beneath = self.sweep_among(travel, |obstacle| obstacle.collider != hit.collider).1;
            self.ground = beneath.filter(|beneath| self.is_walkable(beneath.normal));
            match self.ground {
                Some(ground) => self.back_off(&ground),
                None => self.tip = start,
            }
        }
    }

    /// How far the feet are below the tip. A capsule on a slope touches it uphill of its axis, and the feet reach
    /// down to it. `before` is the last result, which holds in the air.
    pub fn reach_of_feet(&self, before: f32) -> f32 {
        let radius = self.settings.radius;
        let to_slope = self.ground.map(|ground| {
            let cosine = (self.tip.y + radius - ground.point.y) / (radius + SKIN);
            (radius + CONTACT_GAP) / cosine.clamp(self.min_ground_y.fmax(0.5), 1.0) - radius
        });
        let limit = to_slope.unwrap_or(before);
        let below = self.world.probe(self.tip, 2.0 * limit).map_or(f32::INFINITY, |below| below.gap);
        match to_slope {
            // Over a drop the feet draw in again, with no jump.
            Some(_) if below > limit => (2.0 * limit - below).fmax(SKIN),
            _ if self.is_crushed => before,
            _ => below.fmin(limit),
        }
    }
}
