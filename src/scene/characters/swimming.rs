//! What volumes do to a steered character: it has a zone's gravity, floats, and drifts with a current.

use super::character::Character;
use super::steering::Medium;
use super::view::Sight;
use crate::math::Real;
use crate::scene::immersion::{Sounder, Waters};
use crate::scene::store::Store;

/// kg/m³ of its capsule, whatever its mass. In water, that leaves its head out.
const DENSITY: f64 = 800.0;

impl Character {
    pub(super) fn sound(&mut self, Sight { store, kinematics, trees, .. }: Sight, sounder: &mut Sounder) {
        self.medium = Medium::default();
        if !store.has_volumes() {
            return;
        }
        let immersion = Waters { store, kinematics, trees }.immersion(self.body, sounder);
        let climate = immersion.climate;
        self.medium =
            Medium { gravity: climate.gravity, flow: climate.flow[0], rate: climate.damping[0], ..self.medium };
        let Some(fluid) = immersion.fluid.and_then(|sensor| store.volume(sensor)) else { return };
        let (lift, height) = ((immersion.mass / (DENSITY * immersion.whole)) as f32, self.settings.height);
        let under = (immersion.mass / (f64::from(fluid.def.fluid_density) * immersion.whole)) as f32;
        let (is_at_surface, rate) = (under < 0.999, fluid.def.linear_drag * lift);
        let frequency = (self.weight(store).abs() * lift / (under * height).fmax(1e-6)).sqrt();
        let share = if self.medium.rate > 0.0 { rate / (rate + self.medium.rate) } else { 1.0 };
        self.medium = Medium {
            lift,
            is_at_surface,
            flow: self.medium.flow.lerp(immersion.flow(), share),
            rate: self.medium.rate + rate,
            drag: 0.5 * fluid.def.drag * lift / height,
            bobbing: 2.0 * fluid.def.bobbing_damping_ratio * frequency * lift.fmin(1.0) * f32::from(is_at_surface),
            ..self.medium
        };
    }

    /// Whether volumes would take it off the ground.
    pub(super) fn is_lifted(&self, store: &Store) -> bool {
        (self.medium.gravity.is_some() || self.medium.lift > 0.0) && self.weight(store) * (1.0 - self.medium.lift) < 0.0
    }
}
