//! What a step does for characters: their pushes stop at walking speed.

use super::Simulation;
use crate::exchange::Force;

impl Simulation {
    /// The part of `force` that, after the step's earlier forces, takes its point of action to its top speed.
    pub(super) fn cut_to_top_speed(&self, force: &Force) -> Force {
        let Some(top_speed) = force.top_speed else { return *force };
        let (body, state) = (&self.bodies[force.body as usize], &self.states[force.body as usize]);
        let Some(direction) = force.force.try_normalize() else { return *force };
        let lever = force.torque / force.force.length();
        let (inverse_mass, inverse_inertia) = body.world_inverse_mass(state.rotation);
        let gain = |load: &Force| {
            (direction.dot(load.force * inverse_mass) + lever.dot(inverse_inertia.matrix() * load.torque))
                * self.seconds
        };
        let earlier = self.loads.get(body.load as usize).map_or(0.0, gain);
        let speed = direction.dot(state.linear_velocity) + lever.dot(state.angular_velocity) + earlier;
        let part = ((top_speed - speed) / gain(force).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        Force { force: force.force * part, torque: force.torque * part, ..*force }
    }
}
