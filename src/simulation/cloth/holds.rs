//! What holds a cloth: its carrier, its pins and its skin.

use super::carrier::Carrier;
use super::passes::for_patches;
use super::state::Cloth;
use super::surroundings::Surroundings;
use super::vertices::{FAR, Skin};
use crate::exchange::Rigging;
use crate::geometry::Route;
use crate::jobs::Team;
use crate::math::gather::Selection;
use crate::math::lanes::{BATCH, Part, Wide3, lane_of, set_lane, with_lanes};
use crate::math::{Pose, Quat, Real, SimdLevel, Vec4, WithW, rotation_vector};
use glam::Vec3;
use std::sync::Arc;

/// Metres. The limit on acceleration holds for turning too, at this distance from the axis.
const TURN_RADIUS: f32 = 0.5;

impl Cloth {
    pub(super) fn set_rigging(&mut self, rigging: Arc<Rigging>) {
        self.roots.resize(rigging.roots.len() + 1, [0.0; 8]);
        if rigging.limits.is_empty() {
            (self.targets, self.skins) = Default::default();
        }
        self.rigging = rigging;
        self.set_masses_and_tethers();
    }

    pub(super) fn set_masses_and_tethers(&mut self) {
        self.shares_for = None;
        for (index, batch) in self.vertices.iter_mut().enumerate() {
            for (lane, vertex) in (index * BATCH..(index + 1) * BATCH).enumerate() {
                let route = self.rigging.tethers.get(vertex).unwrap_or(&Route::NONE);
                batch.inverse_mass.0[lane] = self.mesh.inverse_masses.get(vertex).copied().unwrap_or(0.0);
                (batch.root_index[lane], batch.route.0[lane]) = (route.source, route.length.fmin(FAR));
                batch.tether.0[lane] = (batch.route.0[lane] * self.settings.tether_scale).fmin(FAR);
            }
        }
        for &root in &self.rigging.roots {
            self.vertices[root as usize / BATCH].inverse_mass.0[root as usize % BATCH] = 0.0;
        }
    }

    /// Takes the cloth along, rigidly, by whatever it should not feel of the carrier's step to `end`: a teleport, and
    /// turning and acceleration beyond the limits.
    pub(super) fn follow_carrier(&mut self, end: Pose, seconds: f32) {
        let Carrier { pose: was, mut start, .. } = self.carrier;
        let turn = if end.rotation == start.rotation {
            Vec3::ZERO
        } else {
            rotation_vector(end.rotation * start.rotation.conjugate())
        };
        let gain = self.settings.max_acceleration / TURN_RADIUS * seconds;
        let felt = turn.clamp_length_max(self.settings.max_turn_speed.fmin(self.carrier.turn_speed + gain) * seconds);
        let excess = turn - felt;
        self.carrier.turn_speed = felt.length() / seconds;
        self.carrier.unfelt_turn = None;
        if excess != Vec3::ZERO {
            start.rotation = (Quat::from_scaled_axis(excess) * start.rotation).normalize();
            self.carrier.unfelt_turn = Some((turn / seconds, start));
        }
        if start != was {
            self.transport(&was, &start);
        }
        let grip = match &self.rigging.roots[..] {
            [] => 0.5 * (self.bounds.min + self.bounds.max),
            roots => roots.iter().map(|&root| self.position(root)).sum::<Vec3>() / roots.len() as f32,
        };
        let grip = Pose { position: self.origin + grip.as_dvec3(), ..Pose::IDENTITY };
        let velocity = (grip.carried(&start, &end).position - grip.position).as_vec3() / seconds;
        let change = velocity - self.carrier.velocity;
        let is_felt = std::mem::replace(&mut self.carrier.has_velocity, true);
        let excess = change - change.clamp_length_max(f32::from(is_felt) * self.settings.max_acceleration * seconds);
        if excess != Vec3::ZERO {
            self.change_vertices(|position, velocity| (position, velocity + excess));
        }
        (self.carrier.pose, self.carrier.velocity) = (end, velocity);
    }

    fn transport(&mut self, from: &Pose, to: &Pose) {
        self.origin = Pose { position: self.origin, ..Pose::IDENTITY }.carried(from, to).position;
        if from.rotation != to.rotation {
            let (turn, calm) = ((to.rotation * from.rotation.conjugate()).normalize().to_mat3(), self.carrier.velocity);
            self.change_vertices(|position, velocity| (turn * position, calm + turn * (velocity - calm)));
        }
    }

    /// Moves the targets on by one step, in which the carrier ends at `Carrier::pose`.
    pub(super) fn aim_skin(&mut self, team: &Team, around: &Surroundings) {
        if self.rigging.limits.is_empty() {
            return;
        }
        let (seconds, level, is_new) = (around.conditions.seconds, around.conditions.level, self.skins.is_empty());
        self.skins.resize(self.vertices.len(), Skin::default());
        let start = self.carrier.unfelt_turn.map_or(self.carrier.start, |(_, turned)| turned);
        let [from, to] =
            [start, self.carrier.pose].map(|pose| (pose.rotation, (pose.position - self.origin).as_vec3()));
        let targets = &mut self.targets;
        let share = (f64::from(seconds) / targets.seconds_left.fmax(f64::from(seconds))) as f32;
        targets.seconds_left = (targets.seconds_left - f64::from(seconds)).fmax(0.0);
        for (vertex, (reached, limit)) in targets.reached.iter_mut().zip(&self.rigging.limits).enumerate() {
            let (skin, start) = (&mut self.skins[vertex / BATCH], from.0 * *reached + from.1);
            *reached = if share > 0.999 { targets.goal[vertex] } else { reached.lerp(targets.goal[vertex], share) };
            let end = to.0 * *reached + to.1;
            self.points[vertex] = end.with_w(0.0).into();
            set_lane(&mut skin.start, vertex, start);
            set_lane(&mut skin.velocity, vertex, (end - start) / seconds);
            skin.max_distance.0[vertex % BATCH] = limit.max_distance.fmin(FAR);
            skin.backstop.0[vertex % BATCH] = limit.backstop.fmin(FAR);
        }
        if self.rigging.limits.iter().any(|limit| limit.backstop < FAR) {
            self.sum_normals(team, level, |_, _, _| {});
            for (vertex, &sum) in self.normals[..self.mesh.rest.len()].iter().enumerate() {
                set_lane(
                    &mut self.skins[vertex / BATCH].normal,
                    vertex,
                    Vec4::from(sum).truncate().normalize_or_zero(),
                );
            }
        }
        if is_new {
            // The first targets may be far from the rest shape, and reaching them should give no velocity.
            with_lanes!(level, simd => for (batch, skin) in self.vertices.iter_mut().zip(&self.skins) {
                for part in Part::all(simd) {
                    let limited = skin.limit(part, part.load3(&batch.position), 0.0);
                    part.store3(&mut batch.position, limited);
                }
            });
            self.change_vertices(|position, velocity| (position, velocity));
        }
    }

    /// Gives each root the velocity that takes it to its goal in this step.
    pub(super) fn aim_roots(&mut self, around: &Surroundings) {
        let seconds = around.conditions.seconds;
        for (index, &vertex) in self.rigging.roots.iter().enumerate() {
            let (start, vertex) = (self.position(vertex), vertex as usize);
            let goal = match self.rigging.pins.get(index) {
                Some(pin) => (around.world.pose(pin.body).transform_far_point(pin.local) - self.origin).as_vec3(),
                None => {
                    let skin = &self.skins[vertex / BATCH];
                    lane_of(&skin.start, vertex) + lane_of(&skin.velocity, vertex) * seconds
                }
            };
            let velocity = (goal - start) / seconds;
            set_lane(&mut self.vertices[vertex / BATCH].velocity, vertex, velocity);
            self.roots[index] = bytemuck::cast([start.with_w(0.0).to_array(), velocity.with_w(0.0).to_array()]);
        }
    }

    pub(super) fn has_tethers(&self) -> bool {
        self.settings.tether_scale > 0.0 && !self.rigging.tethers.is_empty()
    }

    /// Tells each vertex where its tether's root goes in this step.
    pub(super) fn aim_tethers(&mut self, team: &Team, level: SimdLevel) {
        if !self.has_tethers() {
            return;
        }
        for_patches(team, &mut self.vertices, |_, batches| {
            with_lanes!(level, simd => for batch in batches.iter_mut() {
                let roots = Selection::new(&self.roots, &batch.root_index);
                for part in Part::all(simd) {
                    part.store3(&mut batch.root, Wide3::of(roots.gather(part, 0)));
                    part.store3(&mut batch.root_velocity, Wide3::of(roots.gather(part, 1)));
                }
            });
        });
    }
}
