//! The characters' part in the state hash. Their poses and velocities count with their bodies.

use super::{Character, Characters, Footing};
use crate::api::CharacterSettings;
use crate::scene::state_hash::StateHash;
use crate::scene::store::Store;
use glam::Vec3;

impl Characters {
    pub(in crate::scene) fn hash(&self, store: &Store, hash: &mut StateHash) {
        for &body in &self.all {
            let CharacterSettings {
                radius, height, step_height, max_slope, snap_distance, up, mass, push_force, ..
            } = self.records[body].settings;
            hash.add_rank(store.body_rank(body));
            hash.add_floats(&[radius, height, step_height, max_slope, snap_distance, mass, push_force]);
            hash.add_floats(&up.to_array());
            self.records[body].hash(store, hash);
        }
    }
}

impl Character {
    fn hash(&self, store: &Store, hash: &mut StateHash) {
        let normal = match self.footing {
            Footing::Air => Vec3::ZERO,
            Footing::Ground(hit) | Footing::Steep(hit) => hit.normal,
        };
        hash.add_flags(&[self.is_grounded(), self.is_crushed, store.is_seated(self.body), self.steering.is_some()]);
        hash.add_rank(self.ground.and_then(|ground| store.collider_rank(ground)));
        hash.add_vectors([normal, self.last_ground_velocity]);
        hash.add_vectors([self.displacement, self.slide.map_or(Vec3::ZERO, |slide| slide.velocity())]);
        self.steering.iter().for_each(|steering| steering.hash(hash));
        if let Some((seat, offset)) = store.attachment(self.body).filter(|_| store.is_seated(self.body)) {
            hash.add_rank(store.body_rank(seat));
            hash.add_offset(offset);
        }
    }
}
