//! What volumes do to a cloth. It has the gravity of the zone that its middle is in. Fluids and damping act on each
//! vertex by itself.

use super::state::Cloth;
use super::surroundings::Surroundings;
use super::vertices::Soak;
use crate::base::ColliderIndex;
use crate::exchange::{Climate, PlacedVolume, Volume};
use crate::math::lanes::{BATCH, lane_of, set_lane};
use glam::{DVec3, Vec3};

/// kg/m³, as of most fibres. So cloth sinks slowly in water.
const FIBRE_DENSITY: f32 = 1250.0;
/// The share of its area that a cloth shows to a flow, whichever way it lies. With more it moves in water as if set in
/// jelly, and with less it sinks like a stone.
const SHOWN_AREA: f32 = 0.25;

impl Cloth {
    /// `sensors` must be listed. Their volumes are in order of rank.
    pub(super) fn volumes<'a>(
        sensors: &'a [ColliderIndex],
        around: &'a Surroundings,
        origin: DVec3,
    ) -> impl Iterator<Item = PlacedVolume<'a>> + Clone {
        sensors.iter().filter_map(move |&sensor| {
            let collider = &around.world.colliders[sensor];
            around.world.volumes.place(sensor, &collider.settings, &around.world.states[collider.body], origin)
        })
    }

    /// After the colliders are listed: finds the vertices that are in volumes, and gives the cloth's gravity.
    pub(super) fn find_soaks(&mut self, around: &Surroundings) -> Vec3 {
        self.soaks.clear();
        if self.sensors.is_empty() {
            return around.conditions.gravity;
        }
        let middle = 0.5 * (self.bounds.min + self.bounds.max);
        let volumes = Self::volumes(&self.sensors, around, self.origin + middle.as_dvec3());
        let gravity = Climate::of(volumes.clone()).gravity.unwrap_or(around.conditions.gravity);
        let lift = gravity * -self.settings.gravity_scale;
        for vertex in 0..self.mesh.rest.len() {
            let point = self.position(vertex as u32) - middle;
            let first = |has: fn(&Volume) -> bool| {
                let found = volumes.clone().find(|each| has(each.volume) && each.contains(point));
                found.map(|each| (each.volume.def, each.flow() + each.spin.cross(point)))
            };
            if let Some((def, flow)) = first(Volume::is_fluid) {
                let share = def.fluid_density / FIBRE_DENSITY;
                let drag = 0.5 * def.fluid_density * def.drag * SHOWN_AREA / self.settings.density;
                self.soaks.push(Soak { vertex, flow, lift: lift * share, rate: def.linear_drag * share, drag });
            }
            if let Some((def, flow)) = first(Volume::damps) {
                self.soaks.push(Soak { vertex, flow, lift: Vec3::ZERO, rate: def.linear_damping, drag: 0.0 });
            }
        }
        gravity
    }

    /// Begins a round of `seconds`, with the vertices settled. The drag is implicit: for a speed `s` through the flow
    /// before it, that after it solves `u + (rate + drag u) u seconds = s`.
    pub(super) fn soak(&mut self, seconds: f32) {
        for &Soak { vertex, flow, lift, rate, drag } in &self.soaks {
            let batch = &mut self.vertices[vertex / BATCH];
            if batch.inverse_mass.0[vertex % BATCH] > 0.0 {
                let (relative, linear) =
                    (lane_of(&batch.velocity, vertex) + lift * seconds - flow, 1.0 + rate * seconds);
                let kept = 2.0 / (linear + (linear * linear + 4.0 * drag * seconds * relative.length()).sqrt());
                set_lane(&mut batch.velocity, vertex, flow + relative * kept);
            }
        }
    }
}
