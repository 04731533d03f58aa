//! The order of one cloth's step, and whether it takes one.

use super::pace::Pace;
use super::state::Cloth;
use super::surroundings::{Conditions, Surroundings};
use crate::exchange::Activity;
use crate::jobs::Team;
use crate::math::lanes::with_lanes;
use crate::math::{Bounds, Pose, Quat};
use glam::Vec3;

/// Metres. The origin moves to the middle of the cloth when it is further away than this.
const MAX_DRIFT: f32 = 1.0;

impl Cloth {
    /// Decides whether the cloth takes part in this step.
    pub fn update_activity(&mut self, around: &Surroundings) {
        let was = self.activity;
        if was == Activity::Asleep
            && (around.sleep_seconds.is_none() || self.digest_surroundings(around) != self.digest)
        {
            self.wake();
        }
        if self.activity != Activity::Asleep {
            let (centre, radius) =
                (0.5 * (self.bounds.min + self.bounds.max), 0.5 * self.bounds.min.distance(self.bounds.max));
            let centre = Pose { position: self.origin + centre.as_dvec3(), ..Pose::IDENTITY };
            let centre = centre.carried(&self.carrier.pose, &around.world.pose(self.rigging.carrier)).position;
            let is_in_range = self.settings.always_simulate || around.range.includes(centre, radius);
            self.activity = if is_in_range { Activity::Awake } else { Activity::OutOfRange };
        }
        self.is_unreported |= self.activity != was || self.activity == Activity::Awake;
    }

    pub fn step(&mut self, team: &Team, around: &Surroundings) {
        let conditions = &around.conditions;
        self.recentre();
        self.follow_carrier(around.world.pose(self.rigging.carrier), conditions.seconds);
        self.aim_skin(team, around);
        self.aim_roots(around);
        self.aim_tethers(team, conditions.level);
        self.find_obstacles(around);
        self.self_collision.find_pairs(&self.vertices, &self.mesh.rest, self.settings.self_collision_distance);
        let gravity = self.find_soaks(around);
        self.advance(team, &Conditions { gravity, ..*conditions });
        if self.pace.has_risen {
            // The energy of the stiffening would throw them.
            for body in &mut self.couplings.deflections {
                body.deaden(around.world.states[body.body].linear_velocity - self.carrier.velocity);
            }
        }
        self.forget_obstacles();
        self.measure(around);
        self.update_sleep(around);
    }

    fn recentre(&mut self) {
        let centre = 0.5 * (self.bounds.min + self.bounds.max);
        if centre.abs().max_element() > MAX_DRIFT {
            self.origin += centre.as_dvec3();
            self.change_vertices(|position, velocity| (position - centre, velocity));
        }
    }

    /// Updates the bounds. A cloth whose numbers have left their range starts again from its rest shape.
    fn measure(&mut self, around: &Surroundings) {
        self.fill_spare_lanes();
        with_lanes!(around.conditions.level, simd => for batch in &mut self.vertices {
            batch.measure(simd, around.conditions.slack);
        });
        match self.vertices.iter().try_fold(Bounds::EMPTY, |all, batch| Some(all.union(&batch.bounds?))) {
            Some(bounds) => self.bounds = bounds,
            None => {
                self.take_rest_shape(Quat::IDENTITY);
                self.points.fill([0.0; 4]);
                self.couplings.clear();
                self.pace = Pace::EASY;
            }
        }
    }

    /// Stillness is judged by distance over the whole wait, so that a vertex that trembles does not keep all awake.
    fn update_sleep(&mut self, around: &Surroundings) {
        self.still_seconds += around.conditions.seconds;
        if self.vertices.iter().any(|batch| batch.has_moved) || self.targets.seconds_left > 0.0 {
            self.vertices.iter_mut().for_each(|batch| batch.still = batch.position);
            self.still_seconds = 0.0;
        } else if let Some(seconds) = around.sleep_seconds {
            let digest = self.digest_surroundings(around);
            if std::mem::replace(&mut self.digest, digest) != digest {
                self.still_seconds = 0.0;
            } else if self.still_seconds > seconds {
                self.activity = Activity::Asleep;
                self.change_vertices(|position, _| (position, Vec3::ZERO));
            }
        }
    }
}
