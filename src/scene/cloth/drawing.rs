//! Where to draw a cloth: its shape at the shown instant, in the drawn frame of its carrier.

use super::record::{Cloth, Frame};
use crate::api::Smoothing;
use crate::base::memory;
use crate::math::{Mat3A, NONE, Pose, Vec3A};
use crate::scene::drawing::DrawnPoses;
use crate::scene::store::Store;
use glam::{DVec3, Vec3};

/// Metres. A vertex that may stray this far from its target makes up half of the target's lag.
const LOOSE_DISTANCE: f32 = 0.5;

/// A pose from the host's origin, in the form that is quickest for many points.
#[derive(Clone, Copy)]
struct Place {
    axes: Mat3A,
    translation: Vec3A,
}

impl Place {
    #[inline]
    fn of(&self, point: Vec3) -> Vec3A {
        self.axes * Vec3A::from(point) + self.translation
    }
}

fn relative(pose: Pose, origin: DVec3) -> Place {
    Place { axes: Mat3A::from_quat(pose.rotation), translation: Vec3A::from_dvec3(pose.position - origin) }
}

impl Cloth {
    /// Writes each of the host's vertices as the last completed step left it, on the carrier's present pose.
    pub fn positions(&self, store: &Store, origin: DVec3, positions: &mut [Vec3]) {
        let place = relative(self.latest().placed(&store.pose_or_world(self.carrier)), origin);
        for (&host, &point) in self.mesh.host_of.iter().zip(&self.latest().points) {
            positions[host as usize] = place.of(point).into();
        }
        self.finish_positions(positions);
    }

    /// The same for the cooked vertices.
    pub(in crate::scene) fn points(&self, store: &Store, origin: DVec3) -> impl Iterator<Item = Vec3> + Clone {
        let place = relative(self.latest().placed(&store.pose_or_world(self.carrier)), origin);
        self.latest().points[..self.mesh.rest.len()].iter().map(move |&point| place.of(point).into())
    }

    /// Writes where to draw each of the host's vertices.
    pub fn draw(&self, drawn: DrawnPoses, origin: DVec3, positions: &mut [Vec3]) {
        let (shown, smoothing) = drawn.shown();
        let (hosts, carrier) = (&self.mesh.host_of, drawn.pose_or_world(self.carrier));
        // Extrapolated, a cloth would stretch and pass through things.
        let steps =
            if smoothing == Smoothing::None { [u64::MAX; 2] } else { [shown.step.saturating_sub(1), shown.step] };
        let frames = steps.map(|step| self.frame_at(step));
        let [from, to] = frames.map(|frame| relative(frame.placed(&carrier), origin));
        let carried = |vertex: usize| {
            let start = from.of(frames[0].points[vertex]);
            let end = to.of(frames[1].points[vertex]);
            Vec3::from(start + (end - start) * shown.fraction as f32)
        };
        hosts.iter().enumerate().for_each(|(vertex, &host)| positions[host as usize] = carried(vertex));

        // Pins on other bodies are drawn at other instants than the carrier, and the cloth between takes up the slack.
        if !self.blends.is_empty() {
            self.draw_pins(drawn, origin, positions);
            for (vertex, blend) in self.blends.iter().enumerate().filter(|(vertex, blend)| blend[0].0 != *vertex as u32)
            {
                for &(pin, share) in blend.iter().filter(|(pin, _)| *pin != NONE) {
                    let slack = positions[hosts[pin as usize] as usize] - carried(pin as usize);
                    positions[hosts[vertex] as usize] += slack * share;
                }
            }
        }
        self.draw_skin(frames, shown.fraction as f32, &relative(carrier, origin), positions);
        self.draw_pins(drawn, origin, positions);
        self.finish_positions(positions);
    }

    fn draw_pins(&self, drawn: DrawnPoses, origin: DVec3, positions: &mut [Vec3]) {
        for pins in self.pins.chunk_by(|a, b| a.body == b.body) {
            let pose = drawn.pose_or_world(pins[0].body);
            for pin in pins {
                let host = self.mesh.host_of[pin.vertex as usize];
                positions[host as usize] = (pose.transform_far_point(pin.local) - origin).as_vec3();
            }
        }
    }

    /// Writes the unit normals of the host's vertices at `positions`, smooth across welded vertices.
    pub fn normals(&self, positions: &[Vec3], normals: &mut [Vec3]) {
        normals.fill(Vec3::ZERO);
        for face in &self.mesh.faces {
            let [a, b, c] = face.corners.map(|vertex| self.mesh.host_of[vertex as usize] as usize);
            let normal = (positions[b] - positions[a]).cross(positions[c] - positions[a]);
            [a, b, c].into_iter().for_each(|host| normals[host] += normal);
        }
        normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
        self.spread(normals);
    }

    /// Calls `line(from, to)` for each edge as it is drawn, relative to `origin`. `scratch` saves an allocation.
    pub fn for_each_drawn_edge(
        &self,
        drawn: DrawnPoses,
        origin: DVec3,
        scratch: &mut Vec<Vec3>,
        mut line: impl FnMut(Vec3, Vec3),
    ) {
        let mesh = &self.mesh;
        scratch.clear();
        memory::make_room(scratch, mesh.vertex_of.len());
        scratch.resize(mesh.vertex_of.len(), Vec3::ZERO);
        self.draw(drawn, origin, scratch);
        let point = |vertex: u32| scratch[mesh.host_of[vertex as usize] as usize];
        mesh.edges.iter().for_each(|&[from, to]| line(point(from), point(to)));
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
    fn draw_skin(&self, frames: [&Frame; 2], fraction: f32, carrier: &Place, positions: &mut [Vec3]) {
        let [from, to] = frames.map(|frame| &frame.points[self.mesh.rest.len()..]);
        for (vertex, (&target, limit)) in self.targets.iter().zip(&self.limits).enumerate() {
            let reached = from.get(vertex).zip(to.get(vertex)).map_or(target, |(from, &to)| from.lerp(to, fraction));
            let lag = carrier.axes * (target - reached) / (1.0 + limit.max_distance / LOOSE_DISTANCE);
            let (position, target) =
                (&mut positions[self.mesh.host_of[vertex] as usize], Vec3::from(carrier.of(target)));
            *position += lag;
            if position.distance(target) > limit.max_distance {
                *position = target + (*position - target).clamp_length_max(limit.max_distance);
            }
        }
    }

    fn finish_positions(&self, positions: &mut [Vec3]) {
        self.spread(positions);
        self.mesh
            .strays
            .iter()
            .for_each(|&(host, offset)| positions[host as usize] += self.def.transform.rotation * offset);
    }
}
