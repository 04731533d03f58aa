//! What is saved of a cloth's motion, and how a loaded one takes that up.

use super::state::Cloth;
use super::{Cloths, Surroundings};
use crate::base::ClothIndex;
use crate::exchange::{Activity, ClothProgress};
use crate::math::lanes::{BATCH, lane_of, set_lane};
use std::collections::BTreeMap;

impl Cloths {
    pub fn progress(&mut self, around: &Surroundings) -> BTreeMap<ClothIndex, ClothProgress> {
        self.all.indices().filter_map(|index| Some((index, self.all[index].as_mut()?.progress(around)))).collect()
    }

    /// Once they are made, and all around them is as it was.
    pub fn resume(&mut self, around: &Surroundings, cloths: &BTreeMap<ClothIndex, ClothProgress>) {
        for (&index, progress) in cloths {
            self.all.get_mut(index).into_iter().flatten().for_each(|cloth| cloth.resume(around, progress));
        }
    }
}

impl Cloth {
    fn progress(&mut self, around: &Surroundings) -> ClothProgress {
        let velocity = |vertex: usize| lane_of(&self.vertices[vertex / BATCH].velocity, vertex);
        ClothProgress {
            velocities: (0..self.mesh.rest.len()).map(velocity).collect(),
            is_disturbed: self.activity != Activity::Asleep || self.digest_surroundings(around) != self.digest,
            haste: self.pace.haste(),
            carrier_velocity: self.carrier.has_velocity.then_some(self.carrier.velocity),
            turn_speed: self.carrier.turn_speed,
            ..ClothProgress::default()
        }
    }

    fn resume(&mut self, around: &Surroundings, progress: &ClothProgress) {
        for (vertex, &position) in progress.positions.iter().enumerate().take(self.mesh.rest.len()) {
            let batch = &mut self.vertices[vertex / BATCH];
            set_lane(&mut batch.position, vertex, position);
            set_lane(&mut batch.velocity, vertex, progress.velocities.get(vertex).copied().unwrap_or_default());
        }
        self.change_vertices(|position, velocity| (position, velocity));
        self.vertices.iter_mut().for_each(|batch| batch.still = batch.position);
        if self.targets.reached.len() == progress.reached_targets.len() {
            self.targets.reached.clone_from(&progress.reached_targets);
        }
        self.pace.resume(progress.haste.clamp(1.0, self.settings.max_sub_step_scale));
        (self.carrier.velocity, self.carrier.has_velocity) =
            (progress.carrier_velocity.unwrap_or_default(), progress.carrier_velocity.is_some());
        (self.carrier.turn_speed, self.carrier.start) = (progress.turn_speed, self.carrier.pose);
        (self.activity, self.is_new) = (progress.activity.unwrap_or(Activity::Awake), false);
        self.digest = self.digest_surroundings(around) ^ u64::from(progress.is_disturbed);
    }
}
