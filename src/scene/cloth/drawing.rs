//! Where to draw a cloth: its shape at the shown instant, in the drawn frame of its carrier.

use super::{Cloth, Scene};
use crate::math::{NONE, Pose};
use crate::scene::Smoothing;
use glam::{Affine3A, DVec3, Vec3};

/// Buffers that a cloth keeps for reuse.
const SPARE_FRAMES: usize = 16;
/// Metres. A vertex that may stray this far from its target makes up half of the target's lag.
const LOOSE_DISTANCE: f32 = 0.5;

/// A cloth at the end of a step. It holds until the next frame, which may be many steps later.
#[derive(Clone)]
pub(super) struct Frame {
    pub step: u64,
    /// What `points` are relative to, given that the carrier is at `carrier_pose`.
    pub pose: Pose,
    pub carrier_pose: Pose,
    /// The vertices; then, if the cloth is skinned, the targets that the step reached.
    pub points: Vec<Vec3>,
}

impl Frame {
    /// What the points are relative to when the carrier is at `carrier`.
    pub fn placed(&self, carrier: &Pose) -> Pose {
        self.pose.carried(&self.carrier_pose, carrier)
    }
}

fn relative(pose: Pose, origin: DVec3) -> Affine3A {
    Affine3A::from_rotation_translation(pose.rotation, (pose.position - origin).as_vec3())
}

impl Cloth {
    pub(super) fn latest(&self) -> &Frame {
        self.frames.back().expect("a cloth always has a frame")
    }

    fn frame_at(&self, step: u64) -> &Frame {
        &self.frames[self.frames.partition_point(|frame| frame.step <= step).saturating_sub(1)]
    }

    /// Fills in the host's vertices that were welded to an earlier one, or are strays.
    fn spread(&self, values: &mut [Vec3]) {
        let mesh = &self.mesh;
        if mesh.host_of.len() < values.len() {
            for (host, &vertex) in mesh.vertex_of.iter().enumerate() {
                values[host] = values[mesh.host_of[vertex as usize] as usize];
            }
        }
    }

    /// The host draws the rest of the skin at this frame's targets, which the shown steps had not reached. Vertices make
    /// up that lag, the more the tighter they are held, and are then kept within their limits.
    fn draw_skin(&self, frames: [&Frame; 2], fraction: f32, carrier: &Affine3A, positions: &mut [Vec3]) {
        let [from, to] = frames.map(|frame| &frame.points[self.mesh.rest.len()..]);
        for (vertex, (&target, limit)) in self.targets.iter().zip(&self.limits).enumerate() {
            let reached = from.get(vertex).zip(to.get(vertex)).map_or(target, |(from, &to)| from.lerp(to, fraction));
            let lag = carrier.transform_vector3(target - reached) / (1.0 + limit.max_distance / LOOSE_DISTANCE);
            let (position, target) =
                (&mut positions[self.mesh.host_of[vertex] as usize], carrier.transform_point3(target));
            *position += lag;
            if position.distance(target) > limit.max_distance {
                *position = target + (*position - target).clamp_length_max(limit.max_distance);
            }
        }
    }

    fn finish_positions(&self, positions: &mut [Vec3]) {
        self.spread(positions);
        self.mesh.strays.iter().for_each(|&(host, offset)| positions[host as usize] += self.def.pose.rotation * offset);
    }
}

impl Scene {
    /// Lets go of the frames that drawing has passed.
    pub(in crate::scene) fn expire_cloth_frames(&mut self) {
        self.sift(
            |scene| &mut scene.cloths.moving,
            |scene, cloth| {
                let Some(record) = &mut scene.cloths.slots[cloth] else { return false };
                while record.frames.get(1).is_some_and(|next| next.step < scene.history.shown.step) {
                    record.spare_points.extend(record.frames.pop_front().map(|frame| frame.points));
                }
                record.spare_points.truncate(SPARE_FRAMES);
                record.frames.len() > 1
            },
        );
    }

    /// Writes each of the host's vertices as the last completed step left it, on the carrier's present pose.
    pub fn cloth_positions(&self, cloth: u32, origin: DVec3, positions: &mut [Vec3]) {
        let record = self.cloth(cloth);
        let place = relative(record.latest().placed(&self.holder_pose(record.carrier)), origin);
        for (&host, &point) in record.mesh.host_of.iter().zip(&record.latest().points) {
            positions[host as usize] = place.transform_point3(point);
        }
        record.finish_positions(positions);
    }

    /// Writes where to draw each of the host's vertices.
    pub fn draw_cloth(&self, cloth: u32, origin: DVec3, positions: &mut [Vec3]) {
        let (record, shown) = (self.cloth(cloth), self.history.shown);
        let (hosts, carrier) = (&record.mesh.host_of, self.drawn_holder_pose(record.carrier));
        // Extrapolated, a cloth would stretch and pass through things.
        let steps =
            if self.smoothing == Smoothing::None { [u64::MAX; 2] } else { [shown.step.saturating_sub(1), shown.step] };
        let frames = steps.map(|step| record.frame_at(step));
        let [from, to] = frames.map(|frame| relative(frame.placed(&carrier), origin));
        let carried = |vertex: usize| {
            let start = from.transform_point3a(frames[0].points[vertex].into());
            let end = to.transform_point3a(frames[1].points[vertex].into());
            Vec3::from(start + (end - start) * shown.fraction as f32)
        };
        hosts.iter().enumerate().for_each(|(vertex, &host)| positions[host as usize] = carried(vertex));

        // Pins on other bodies are drawn at other instants than the carrier, and the cloth between takes up the slack.
        if !record.blends.is_empty() {
            self.draw_pins(record, origin, positions);
            for (vertex, blend) in
                record.blends.iter().enumerate().filter(|(vertex, blend)| blend[0].0 != *vertex as u32)
            {
                for &(pin, share) in blend.iter().filter(|(pin, _)| *pin != NONE) {
                    let slack = positions[hosts[pin as usize] as usize] - carried(pin as usize);
                    positions[hosts[vertex] as usize] += slack * share;
                }
            }
        }
        record.draw_skin(frames, shown.fraction as f32, &relative(carrier, origin), positions);
        self.draw_pins(record, origin, positions);
        record.finish_positions(positions);
    }

    fn drawn_holder_pose(&self, body: u32) -> Pose {
        if body == NONE { Pose::IDENTITY } else { self.drawn_pose(body) }
    }

    fn draw_pins(&self, record: &Cloth, origin: DVec3, positions: &mut [Vec3]) {
        for pins in record.pins.chunk_by(|a, b| a.body == b.body) {
            let pose = self.drawn_holder_pose(pins[0].body);
            for pin in pins {
                let host = record.mesh.host_of[pin.vertex as usize];
                positions[host as usize] = (pose.transform_far_point(pin.local) - origin).as_vec3();
            }
        }
    }

    /// Writes the unit normals of the host's vertices at `positions`, smooth across welded seams.
    pub fn cloth_normals(&self, cloth: u32, positions: &[Vec3], normals: &mut [Vec3]) {
        let record = self.cloth(cloth);
        normals.fill(Vec3::ZERO);
        for corners in &record.mesh.triangles {
            let [a, b, c] = corners.map(|vertex| record.mesh.host_of[vertex as usize] as usize);
            let normal = (positions[b] - positions[a]).cross(positions[c] - positions[a]);
            [a, b, c].into_iter().for_each(|host| normals[host] += normal);
        }
        normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
        record.spread(normals);
    }

    /// Calls `line(from, to)` for each edge as it is drawn, relative to `origin`. `scratch` saves an allocation.
    pub fn for_each_drawn_cloth_edge(
        &self,
        cloth: u32,
        origin: DVec3,
        scratch: &mut Vec<Vec3>,
        mut line: impl FnMut(Vec3, Vec3),
    ) {
        let mesh = self.cloth_mesh(cloth);
        scratch.resize(mesh.vertex_of.len(), Vec3::ZERO);
        self.draw_cloth(cloth, origin, scratch);
        let drawn = |vertex: u32| scratch[mesh.host_of[vertex as usize] as usize];
        mesh.edges.iter().for_each(|&[from, to]| line(drawn(from), drawn(to)));
    }
}
