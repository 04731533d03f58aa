//! What is simulated: bodies, colliders and joints, in tables by index.
//!
//! This is the lowest layer. Its methods keep the tables consistent with each other and do no more: none wakes a body
//! or looks for a pair. The stages work on the tables in place, so those are open to them.

mod audit;
mod awake;
mod body;
mod breaches;
mod collider;
mod colliders;
mod datum;
mod fitting;
pub(super) mod joints;
mod links;
mod loads;
mod moves;
mod state;
mod treads;
mod volumes;

pub(super) use body::{Body, Symmetric};
pub(super) use breaches::{Breach, Breaches};
pub(super) use collider::{Collider, MAX_PAIRS, MAX_PEERS};
pub(super) use colliders::{ColliderWalk, Colliders};
pub(super) use datum::DATUM_SPACING;
pub(super) use fitting::Fitter;
pub(super) use links::{COLOURS, Link, Links};
pub(super) use moves::Move;
pub(super) use state::State;
pub(super) use treads::{Tread, Treads};
pub(super) use volumes::{Ambience, Dip, Volumes};

use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, IndexVec, Shared, TypedIndex, shed_spare_memory};
use crate::exchange::filter::{Relations, meeting};
use crate::exchange::{Activity, BodySettings, ColliderSetup, Exemptions, Force, Motion, Settings};
use crate::geometry::Shape;
use crate::math::{NONE, Pose, Real};
use awake::AwakeBodies;
use glam::{DVec3, Vec3};
use joints::Joints;
use std::collections::BTreeSet;

#[derive(CloneInPlace, Default, Image)]
#[audited]
pub(super) struct World {
    pub settings: Settings,
    /// The length of the present step, or of the last one.
    pub seconds: f32,
    pub bodies: IndexVec<BodyIndex, Body>,
    pub states: IndexVec<BodyIndex, State>,
    /// The slight turn that the solver puts down to the give of contacts, and not to real motion.
    pub leans: IndexVec<BodyIndex, Vec3>,
    pub colliders: Colliders,
    pub joints: Joints,
    pub exemptions: Exemptions,
    /// The bodies that hands carry. `grips` keeps this.
    pub gripped: BTreeSet<BodyIndex>,
    /// The characters that are seated.
    pub seated: BTreeSet<BodyIndex>,
    pub volumes: Volumes,
    pub treads: Treads,
    /// This step's sums of forces. `Body::load` is an index into it.
    pub loads: Vec<Force>,
    pub awake: AwakeBodies,
    pub breaches: Breaches,
    has_locks: bool,
}

/// Questions.
impl World {
    /// Whether any body has had locked axes. It spares other worlds some work, and changes no result.
    pub fn has_locks(&self) -> bool {
        self.has_locks
    }

    /// False for `NONE`, which stands for the fixed world.
    #[inline]
    pub fn is_dynamic(&self, body: BodyIndex) -> bool {
        self.bodies.get(body).is_some_and(Body::is_dynamic)
    }

    #[inline]
    pub fn is_either_awake(&self, bodies: [BodyIndex; 2]) -> bool {
        bodies.iter().any(|&body| self.bodies[body].is_awake())
    }

    /// The identity for `NONE`.
    pub fn pose(&self, body: BodyIndex) -> Pose {
        self.states.get(body).map_or(Pose::IDENTITY, State::pose)
    }

    #[inline]
    pub fn pose_of(&self, collider: &Collider) -> Pose {
        collider.pose(&self.states[collider.body].pose())
    }

    /// As `Shape::pose_near`.
    #[inline]
    pub fn pose_near(&self, collider: &Collider, point: DVec3) -> Pose {
        collider.settings.shape.pose_near(self.pose_of(collider), point)
    }

    /// Whether the two pass the pair filter, and are a pair for the steps to look after. The scene looks after the
    /// overlaps of bodies that only the host moves.
    pub fn may_meet(&self, a: &Collider, b: &Collider) -> bool {
        let (body_a, body_b) = (&self.bodies[a.body], &self.bodies[b.body]);
        let is_for_steps = match a.settings.is_sensor || b.settings.is_sensor {
            true => body_a.is_free() || body_b.is_free(),
            false => body_a.is_dynamic() || body_b.is_dynamic(),
        };
        is_for_steps && meeting(a.candidate(), b.candidate(), self).is_some()
    }

    /// Either of two bodies finds the pairs between them. A dynamic one tends to have fewer, and so does a smaller one.
    pub fn lesser_of(&self, bodies: [BodyIndex; 2]) -> BodyIndex {
        let [a, b] = bodies.map(|body| (!self.is_dynamic(body), self.states[body].radius));
        bodies[usize::from(b <= a)]
    }

    /// Whether one of two colliders has given way to the other's body. Only a dynamic body gets through.
    pub fn is_breached(&self, breaches: &Breaches, [a, b]: [ColliderIndex; 2]) -> bool {
        !breaches.is_empty()
            && [(a, b), (b, a)].into_iter().any(|(own, other)| {
                let body = self.colliders[other].body;
                breaches.contains(own, body) && self.is_dynamic(body)
            })
    }

    /// Of a part of each of two colliders.
    pub fn material_indices(&self, ids: [ColliderIndex; 2], parts: [u32; 2]) -> [Option<u16>; 2] {
        [0, 1].map(|side| self.colliders[ids[side]].settings.shape.material_index(parts[side]))
    }

    /// Whether two colliders share a point.
    pub fn overlap(&self, mut ids: [ColliderIndex; 2]) -> bool {
        // One order for all callers, so that they agree on a mere touch.
        ids.sort_unstable_by_key(|&id| std::cmp::Reverse((self.colliders[id].outer_radius.to_bits(), id)));
        let [a, b] = ids.map(|id| &self.colliders[id]);
        Shape::overlap_at([&a.settings.shape, &b.settings.shape], [self.pose_of(a), self.pose_of(b)])
    }

    /// Whether a collider may be one piece of a larger surface.
    pub fn is_piece_of_ground(&self, collider: &Collider) -> bool {
        !self.is_dynamic(collider.body) || collider.siblings != [ColliderIndex::NONE; 2]
    }

    /// m/s. Slower impacts do not bounce. What gravity adds in a step is too little, or nothing would come to rest.
    pub fn least_bounce_speed(&self) -> f32 {
        self.settings.restitution_threshold.fmax(0.75 * self.settings.gravity.length() * self.seconds).fmax(1e-3)
    }

    /// Whether a hand takes the rebound out of a blow, since its prop has met something heavier. What is lighter bounces
    /// off the prop.
    pub fn deadens(&self, [a, b]: [BodyIndex; 2]) -> bool {
        let give = |body: BodyIndex| if self.is_dynamic(body) { self.bodies[body].inverse_mass } else { 0.0 };
        !self.gripped.is_empty() && self.gripped.contains(if give(a) > give(b) { &a } else { &b })
    }

    /// The acceleration that gravity and the step's forces give a body.
    pub fn free_fall_of(&self, index: BodyIndex) -> Vec3 {
        let (body, gravity) = (&self.bodies[index], self.volumes.gravity_of(index).unwrap_or(self.settings.gravity));
        let force = self.loads.get(body.load as usize).map_or(Vec3::ZERO, |load| load.force);
        let fall = (gravity * body.settings.gravity_scale + force * body.inverse_mass) * body.freedom().0;
        if fall.length_squared().is_finite() { fall } else { Vec3::ZERO }
    }

    pub fn fitter(&self) -> Fitter {
        let body_slots = self.bodies.iter().rposition(|body| !body.is_destroyed).map_or(0, |last| last + 1);
        Fitter { body_slots, collider_slots: self.colliders.slots_in_use(), joint_slots: self.joints.slots_in_use() }
    }

    pub fn heap_bytes(&self) -> usize {
        let bodies = self.bodies.heap_bytes() + self.states.heap_bytes() + self.leans.heap_bytes();
        let links = self.joints.heap_bytes() + self.exemptions.heap_bytes();
        bodies + self.awake.heap_bytes() + self.colliders.heap_bytes() + links + self.volumes.heap_bytes()
    }
}

impl Relations for World {
    #[inline]
    fn holder(&self, body: BodyIndex) -> Option<BodyIndex> {
        self.bodies[body].parent()
    }

    #[inline]
    fn is_seated(&self, body: BodyIndex) -> bool {
        self.seated.contains(&body)
    }

    #[inline]
    fn are_jointed_without_contact(&self, bodies: [BodyIndex; 2]) -> bool {
        self.joints.exempts(bodies)
    }

    #[inline]
    fn are_exempt(&self, bodies: [BodyIndex; 2]) -> bool {
        self.exemptions.contains(bodies)
    }
}

/// Changes.
impl World {
    /// The body starts inert and at rest.
    pub fn add_body(&mut self, index: BodyIndex, motion: Motion, pose: Pose, settings: Shared<BodySettings>) {
        self.has_locks |= settings.has_locks();
        let mut state = State::default();
        state.place(pose);
        let vacant = || Body { is_destroyed: true, ..Body::new(Motion::Static, settings.clone()) };
        *self.bodies.grow_to(index, vacant) = Body::new(motion, settings.clone());
        *self.states.grow_to(index, || state) = state;
        *self.leans.grow_to(index, Vec3::default) = Vec3::ZERO;
    }

    /// Returns the settings that it had.
    pub fn set_body_settings(&mut self, index: BodyIndex, settings: Shared<BodySettings>) -> Shared<BodySettings> {
        self.has_locks |= settings.has_locks();
        std::mem::replace(&mut self.bodies[index].settings, settings)
    }

    pub fn add_collider(&mut self, id: ColliderIndex, index: BodyIndex, settings: ColliderSetup) {
        let body = &mut self.bodies[index];
        self.colliders.insert(id, Collider::new(index, settings), body);
        self.colliders[id].widen_extents(body, &mut self.states[index]);
    }

    /// The body's extents are left too large, which is safe. Its next change of mass measures them again.
    pub fn remove_collider(&mut self, id: ColliderIndex) {
        let body = &mut self.bodies[self.colliders[id].body];
        self.colliders.remove(id, body);
        self.breaches.forget_collider(id);
    }

    /// After a collider has got another shape or offset. The extents of a body that has many are only widened, as they
    /// are kept after a removal.
    pub fn follow_shape_of(&mut self, id: ColliderIndex) {
        const MANY: usize = 64;
        let index = self.colliders[id].body;
        if self.colliders.of(&self.bodies[index]).nth(MANY).is_none() {
            return self.measure(index);
        }
        self.colliders[id].widen_extents(&mut self.bodies[index], &mut self.states[index]);
    }

    /// Works out a body's extents from its colliders.
    pub fn measure(&mut self, index: BodyIndex) {
        let (body, state) = (&mut self.bodies[index], &mut self.states[index]);
        (state.radius, body.lever, body.thickness, body.is_round) = (0.0, 0.0, f32::INFINITY, false);
        body.half_extents = Vec3::ZERO;
        self.colliders.of(body).for_each(|(_, collider)| collider.widen_extents(body, state));
    }

    /// Moves the point that a body turns about to where its mass and its motion now put it. Returns how far that
    /// went in the body's frame, if it moved.
    pub fn update_centre(&mut self, index: BodyIndex) -> Option<Vec3> {
        let (body, state) = (&self.bodies[index], &mut self.states[index]);
        let centre = if body.is_dynamic() { body.mass_centre } else { Vec3::ZERO };
        if centre == state.local_centre {
            return None;
        }
        let shift = centre - std::mem::replace(&mut state.local_centre, centre);
        state.place(state.pose());
        // A body that has not run yet was given the velocity of its final centre of mass.
        if state.travel > 0.0 {
            state.linear_velocity = state.velocity_at(state.rotation * shift);
        }
        self.measure(index);
        self.joints.move_anchors(index, centre);
        Some(shift)
    }

    /// Has a new dynamic body, which has no colliders yet, lie and move as a part of `source`.
    pub fn copy_motion(&mut self, index: BodyIndex, source: BodyIndex) {
        // Neither is still being built, so each keeps the velocity of its points when its centre of mass moves.
        self.states[source].travel = self.states[source].travel.fmax(f64::MIN_POSITIVE);
        let (was, state) = (self.states[source], &mut self.states[index]);
        (state.linear_velocity, state.angular_velocity) = (was.linear_velocity, was.angular_velocity);
        (state.local_centre, state.travel) = (was.local_centre, f64::MIN_POSITIVE);
        state.place(was.pose());
        self.bodies[index].mass_centre = was.local_centre;
    }

    /// Overrules the solver: gives an awake body new velocities, and perhaps a new `pose` of its centre of mass.
    pub fn correct_state(&mut self, index: BodyIndex, pose: Option<Pose>, [velocity, spin]: [Vec3; 2]) {
        let (body, state) = (&self.bodies[index], &mut self.states[index]);
        state.still_seconds *=
            f32::from(body.moves_less(state, velocity.length(), spin, body.sleep_speed(&self.settings)));
        if let Some(Pose { position: centre, rotation }) = pose {
            let chord = 2.0 * (rotation * state.rotation.conjugate()).xyz().length();
            state.travel += centre.distance(state.centre()) + f64::from(chord * state.radius);
            state.place(Pose { position: centre - (rotation * state.local_centre).as_dvec3(), rotation });
            self.leans[index] = Vec3::ZERO;
        }
        (state.linear_velocity, state.angular_velocity) = (velocity, spin);
        state.reach = state.top_speed() * self.seconds;
    }

    /// No odometer advances, so every pair and contact stays as good as it was.
    pub fn shift_origin(&mut self, translation: DVec3) {
        for state in self.states.iter_mut() {
            state.place(Pose { position: state.position + translation, ..state.pose() });
        }
        self.joints.shift_origin(translation);
    }

    pub fn fit_tables(&mut self, fitter: Fitter) {
        fitter.bodies(&mut self.bodies);
        fitter.bodies(&mut self.states);
        fitter.bodies(&mut self.leans);
        self.colliders.fit_tables(fitter);
        self.joints.fit_tables(fitter);
    }

    /// Between steps. It leaves the tables to `fit_tables`.
    pub fn trim(&mut self) {
        self.clear_loads();
        self.loads = Vec::new();
        self.joints.trim();
        self.exemptions.trim();
        self.volumes.trim();
        shed_spare_memory(&mut self.awake);
    }

    pub fn clear_loads(&mut self) {
        for load in self.loads.drain(..) {
            self.bodies[load.body].load = NONE;
        }
    }

    /// Adds a force to its body's sum for this step. Returns whether it should wake the body.
    pub fn add_load(&mut self, force: &Force) -> bool {
        let index = force.body;
        let body = &mut self.bodies[index];
        if !body.is_dynamic() {
            return false;
        }
        let earlier = self.loads.get(body.load as usize);
        let force = loads::cut_to_top_speed(force, earlier, body, &self.states[index], self.seconds);
        if let Some(load) = self.loads.get_mut(body.load as usize) {
            load.force += force.force;
            load.torque += force.torque;
        } else {
            body.load = self.loads.len() as u32;
            self.loads.push(force);
        }
        // A force cannot bring a body into range.
        force.wakes && body.activity != Activity::OutOfRange && (force.force, force.torque) != (Vec3::ZERO, Vec3::ZERO)
    }
}
