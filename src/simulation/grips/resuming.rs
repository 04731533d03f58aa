//! What is saved of grips and partings, and how loaded ones take that up.

use super::Grips;
use super::grip::{Grip, Left, WARY_SECONDS};
use crate::base::BodyIndex;
use crate::exchange::{Exemption, GripProgress, Progress};
use crate::simulation::world::World;

impl Grips {
    pub fn note_progress(&self, progress: &mut Progress) {
        progress.partings.clone_from(&self.partings.seconds);
        progress.grips = self.grips.iter().filter_map(|(&body, grip)| Some((body, grip.progress()?))).collect();
    }

    /// Before pairs are found.
    pub fn resume(&mut self, world: &mut World, progress: &Progress) {
        self.partings.seconds.clone_from(&progress.partings);
        progress.partings.keys().for_each(|&bodies| _ = world.exemptions.set(bodies, Exemption::Parting, true));
        for (&body, progress) in &progress.grips {
            self.grips.get_mut(&body).into_iter().for_each(|grip| grip.resume(world, body, progress));
        }
    }
}

impl Grip {
    fn progress(&self) -> Option<GripProgress> {
        let (is_in_hand, stuck_seconds) = (self.aim.is_some(), self.stuck_seconds);
        self.left.map(|left| GripProgress { poses: [left.prop, left.holder], is_in_hand, stuck_seconds })
    }

    fn resume(&mut self, world: &World, body: BodyIndex, progress: &GripProgress) {
        let (state, [prop, holder]) = (&world.states[body], progress.poses);
        let [centre, hand] =
            [prop, holder * self.setup.settings.hand].map(|pose| pose.transform_point(state.local_centre));
        self.left =
            Some(Left { prop, holder, velocity: state.linear_velocity, distance: centre.distance(hand) as f32 });
        self.stuck_seconds = progress.stuck_seconds;
        if progress.is_in_hand {
            (self.aim, self.free_seconds) = (Some(centre), WARY_SECONDS);
        }
    }
}
