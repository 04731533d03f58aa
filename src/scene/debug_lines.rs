//! Lines that show the scene as it is drawn, for a host that wants to see what the physics sees.

use super::characters::{Character, Characters};
use super::cloth::Cloths;
use super::drawing::DrawnPoses;
use super::grips::Grips;
use super::store::Store;
use super::vehicles::{Vehicle, Vehicles};
use crate::api::BodyKind;
use crate::base::{BodyIndex, ColliderIndex, JointIndex, TypedIndex, memory};
use crate::exchange::{Activity, ContactMark, Volume};
use crate::math::{Bounds, Pose, Real};
use glam::{BVec3, DVec3, Vec3};

/// 0xRRGGBBAA.
mod colour {
    pub const DYNAMIC: u32 = 0xffa6_30ff;
    pub const KINEMATIC: u32 = 0x4da6_ffff;
    pub const STATIC: u32 = 0x8c8c_8cff;
    pub const ASLEEP: u32 = 0x6b7f_a3ff;
    pub const OUT_OF_RANGE: u32 = 0x7a4f_8cff;
    pub const SENSOR: u32 = 0x3dd6_8cff;
    pub const FLUID: u32 = 0x2a6f_f0ff;
    pub const ZONE: u32 = 0xb070_ffff;
    pub const BOUNDS: u32 = 0xe6e6_66ff;
    pub const CONTACT: u32 = 0xff40_40ff;
    pub const CHARACTER: u32 = 0x40e0_e0ff;
    pub const JOINT: u32 = 0xffff_ffff;
    pub const CLOTH: u32 = 0xf28c_d9ff;
    pub const WHEEL: u32 = 0xd8f0_ffff;
    pub const BELT: u32 = 0xffe0_40ff;
    pub const ONE_WAY: u32 = 0x80ff_40ff;
    pub const AXES: [u32; 3] = [0xff00_00ff, 0x00ff_00ff, 0x0000_ffff];
}

/// Metres: the length of a normal or an axis.
const MARK_LENGTH: f32 = 0.2;

/// Metres. An arrow reaches out of its collider, unless that is larger.
const LONGEST_ARROW: f32 = 10.0;

/// What to draw, and from where.
pub(crate) struct DebugView {
    pub origin: DVec3,
    pub max_distance: f32,
    pub shapes: bool,
    pub joints: bool,
    pub contacts: bool,
    pub bounds: bool,
    pub characters: bool,
    pub cloth: bool,
    pub includes_asleep: bool,
    pub includes_static: bool,
}

impl DebugView {
    fn shows(&self, activity: Activity) -> bool {
        activity == Activity::Awake || activity != Activity::Inert && self.includes_asleep
    }
}

/// Relative to the view's origin.
pub(crate) struct DebugLine {
    pub start: Vec3,
    pub end: Vec3,
    pub colour: u32,
}

/// The buffers of a drawing, which the next one reuses.
#[derive(Default)]
pub(crate) struct Sketch {
    pub lines: Vec<DebugLine>,
    cloth_points: Vec<Vec3>,
}

struct Pen<'a> {
    view: &'a DebugView,
    lines: &'a mut Vec<DebugLine>,
}

impl Pen<'_> {
    fn relative_line(&mut self, start: Vec3, end: Vec3, colour: u32) {
        let along = end - start;
        let nearest = || start + along * (-start.dot(along) / along.length_squared().fmax(1e-20)).clamp(0.0, 1.0);
        if self.view.max_distance == f32::INFINITY || nearest().length() <= self.view.max_distance {
            memory::push(self.lines, DebugLine { start, end, colour });
        }
    }

    fn line(&mut self, start: DVec3, end: DVec3, colour: u32) {
        self.relative_line((start - self.view.origin).as_vec3(), (end - self.view.origin).as_vec3(), colour);
    }

    fn direction(&mut self, point: DVec3, direction: Vec3, colour: u32) {
        self.line(point, point + (direction * MARK_LENGTH).as_dvec3(), colour);
    }

    /// Both ends are relative.
    fn arrow(&mut self, start: Vec3, tip: Vec3, colour: u32) {
        let back = (start - tip).normalize_or(Vec3::X);
        let (across, other) = back.any_orthonormal_pair();
        self.relative_line(start, tip, colour);
        for side in [across, -across, other, -other] {
            self.relative_line(tip, tip + (back + 0.4 * side) * (0.5 * MARK_LENGTH), colour);
        }
    }

    fn bounds(&mut self, bounds: &Bounds) {
        let corner =
            |bits: u32| Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), bounds.max, bounds.min);
        for (from, axis) in (0..8).flat_map(|from| [1, 2, 4].map(|axis| (from, axis))) {
            if from & axis == 0 {
                self.relative_line(corner(from), corner(from | axis), colour::BOUNDS);
            }
        }
    }
}

/// All that the lines show.
pub(crate) struct Sketcher<'a> {
    pub(super) store: &'a Store,
    pub(super) drawn: DrawnPoses<'a>,
    pub(super) characters: &'a Characters,
    pub(super) grips: &'a Grips,
    pub(super) vehicles: &'a Vehicles,
    pub(super) cloths: &'a Cloths,
}

impl Sketcher<'_> {
    /// Replaces the lines by all but those of contacts, which the scene does not have.
    pub fn sketch(&self, view: &DebugView, sketch: &mut Sketch) {
        sketch.lines.clear();
        let pen = &mut Pen { view, lines: &mut sketch.lines };
        if view.shapes || view.bounds {
            let bodies = self.store.bodies().filter(|&body| self.is_in_view(body, view));
            bodies.for_each(|body| self.sketch_body(body, pen));
        }
        if view.joints {
            self.store.joints().for_each(|joint| self.sketch_joint(joint, pen));
            self.grips
                .hands()
                .for_each(|(body, holder, hand)| self.sketch_grip(body, self.drawn.pose(holder) * hand, pen));
        }
        for &body in self.characters.all().iter().filter(|_| view.characters) {
            self.sketch_character(body, self.characters.get(body), pen);
        }
        let cloths = self.cloths.indices().map(|cloth| self.cloths.get(cloth));
        for cloth in cloths.filter(|cloth| view.cloth && view.shows(cloth.activity(self.store))) {
            let line = |start, end| pen.relative_line(start, end, colour::CLOTH);
            cloth.for_each_drawn_edge(self.drawn, view.origin, &mut sketch.cloth_points, line);
        }
    }

    pub fn sketch_contacts(&self, view: &DebugView, marks: &[ContactMark], sketch: &mut Sketch) {
        let mut pen = Pen { view, lines: &mut sketch.lines };
        for marks in marks.chunk_by(|first, second| first.bodies == second.bodies) {
            let bodies = marks[0].bodies;
            let is_shown = bodies.iter().any(|&body| view.shows(self.store.activity(body)));
            if is_shown && bodies.iter().all(|&body| self.store.is_body_alive(body)) {
                let pose = self.drawn.pose(bodies[0]);
                for mark in marks {
                    pen.direction(pose.transform_point(mark.point), pose.rotation * mark.normal, colour::CONTACT);
                }
            }
        }
    }

    fn is_in_view(&self, body: BodyIndex, view: &DebugView) -> bool {
        if self.store.kind(body) == BodyKind::Static {
            view.includes_static && self.store.is_enabled(body)
        } else {
            view.shows(self.store.activity(body))
        }
    }

    fn sketch_body(&self, body: BodyIndex, pen: &mut Pen) {
        let drawn = self.drawn.pose(body);
        if let Some(vehicle) = self.vehicles.of_body(body).filter(|_| pen.view.shapes) {
            self.sketch_wheels(vehicle, drawn, pen);
        }
        for collider in self.store.colliders_of(body) {
            if pen.view.shapes && !self.store.is_character_capsule(collider) {
                self.sketch_shape(collider, drawn, self.colour_of(collider), pen);
            }
            if let Some(volume) = self.volume_of(collider).filter(|_| pen.view.shapes) {
                let pose = drawn * self.store.collider_def(collider).settings.offset;
                let gravity = volume.def.gravity * f32::from(volume.def.has_gravity);
                for arrow in [volume.def.current, gravity].into_iter().filter(|&arrow| arrow != Vec3::ZERO) {
                    pen.direction(pose.position, pose.rotation * arrow, self.colour_of(collider));
                }
            }
            if pen.view.bounds && !self.store.shape(collider).is_plane() {
                pen.bounds(&self.store.shape(collider).bounds(&self.relative_pose(collider, drawn, pen.view)));
            }
        }
    }

    /// Each as its rim and one spoke, a line to its place at rest, and the normal of its ground.
    fn sketch_wheels(&self, vehicle: &Vehicle, body: Pose, pen: &mut Pen) {
        const SIDES: u8 = 16;
        let [forward, side, up] = vehicle.setup().axes();
        for (wheel, pose) in vehicle.drawn_wheels(self.drawn).enumerate() {
            let tyre = vehicle.tyre(wheel);
            let rim = |corner: u8| {
                let (sine, cosine) = libm::sincosf(std::f32::consts::TAU * f32::from(corner) / f32::from(SIDES));
                pose.transform_point((forward * cosine + up * sine) * tyre.radius)
            };
            (0..SIDES).for_each(|corner| pen.line(rim(corner), rim(corner + 1), colour::WHEEL));
            pen.line(pose.position, rim(0), colour::WHEEL);
            pen.line(pose.position, body.transform_point(vehicle.setup().wheels[wheel].position), colour::JOINT);
            if let Some(normal) = vehicle.normal(wheel) {
                let arm = tyre.support((pose.rotation * side).into(), (-normal).into());
                pen.direction(pose.position + arm.as_dvec3(), normal, colour::CONTACT);
            }
        }
    }

    fn sketch_joint(&self, joint: JointIndex, pen: &mut Pen) {
        let def = self.store.joint(joint);
        if !def.is_enabled
            || !def.bodies.iter().any(|&body| body != BodyIndex::NONE && pen.view.shows(self.store.activity(body)))
        {
            return;
        }
        let frames = self.store.world_frames(def, |body| self.drawn.pose(body));
        pen.line(frames[0].position, frames[1].position, colour::JOINT);
        for (body, frame) in def.bodies.into_iter().zip(frames) {
            if body != BodyIndex::NONE {
                pen.line(self.drawn.pose(body).position, frame.position, colour::JOINT);
            }
            for (axis, colour) in Vec3::AXES.into_iter().zip(colour::AXES) {
                pen.direction(frame.position, frame.rotation * axis, colour);
            }
        }
    }

    fn sketch_grip(&self, body: BodyIndex, hand: Pose, pen: &mut Pen) {
        pen.line(hand.position, self.drawn.pose(body).position, colour::JOINT);
        for (axis, colour) in Vec3::AXES.into_iter().zip(colour::AXES) {
            pen.direction(hand.position, hand.rotation * axis, colour);
        }
    }

    fn sketch_character(&self, body: BodyIndex, character: &Character, pen: &mut Pen) {
        if !self.store.is_enabled(body) {
            return;
        }
        let drawn = self.drawn.pose(body);
        self.sketch_shape(self.store.capsule_of(body), drawn, colour::CHARACTER, pen);
        let shift = drawn.position - self.store.pose(body).position;
        if let Some(slide) = character.slide {
            pen.direction(drawn.position, slide.velocity(), colour::CONTACT);
        }
        for hit in &character.hits {
            pen.direction(hit.point + shift, hit.normal, colour::CHARACTER);
        }
    }

    fn sketch_shape(&self, collider: ColliderIndex, body_pose: Pose, colour: u32, pen: &mut Pen) {
        let shape = self.store.shape(collider);
        let pose = shape.outline_pose(self.relative_pose(collider, body_pose, pen.view));
        if pose.position.length() as f32 - shape.outer_radius() <= pen.view.max_distance {
            let place = |point| pose.transform_point(point).as_vec3();
            shape.outline(&mut |start, end| pen.relative_line(place(start), place(end), colour));
            let settings = &self.store.collider_def(collider).settings;
            for (way, colour) in
                [(settings.surface_velocity, colour::BELT), (settings.one_way_direction, colour::ONE_WAY)]
            {
                let Some(way) = way.try_normalize() else { continue };
                let tip = way * (shape.box_reach(way).clamp(0.0, LONGEST_ARROW) + 2.0 * MARK_LENGTH);
                pen.arrow(place(Vec3::ZERO), place(tip), colour);
            }
        }
    }

    fn relative_pose(&self, collider: ColliderIndex, body_pose: Pose, view: &DebugView) -> Pose {
        Pose { position: body_pose.position - view.origin, ..body_pose }
            * self.store.collider_def(collider).settings.offset
    }

    fn volume_of(&self, collider: ColliderIndex) -> Option<&Volume> {
        self.store.volume(collider).filter(|_| self.store.is_sensor(collider))
    }

    fn colour_of(&self, collider: ColliderIndex) -> u32 {
        if let Some(volume) = self.volume_of(collider) {
            return if volume.is_fluid() { colour::FLUID } else { colour::ZONE };
        }
        let body = self.store.collider_body(collider);
        match (self.store.kind(body), self.store.activity(body)) {
            _ if self.store.collider_def(collider).settings.is_sensor => colour::SENSOR,
            (BodyKind::Static, _) => colour::STATIC,
            (BodyKind::Kinematic, _) => colour::KINEMATIC,
            (_, Activity::Asleep) => colour::ASLEEP,
            (_, Activity::OutOfRange) => colour::OUT_OF_RANGE,
            _ => colour::DYNAMIC,
        }
    }
}
