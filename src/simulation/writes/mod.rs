//! Applies the host's writes. Each changes the world, and then has the other parts follow.

mod bodies;

use super::Simulation;
use super::cloth::Surroundings;
use super::graph::waking;
use super::reports;
use super::world::joints::JointSlot;
use crate::base::{BodyIndex, ColliderIndex, memory};
use crate::exchange::{Activity, ColliderSettings, ColliderSetup, Commands, JointWrite, Resumption, Settings, Write};
use crate::jobs::Team;
use crate::math::Pose;
use glam::{DVec3, Vec3};
use std::collections::VecDeque;

impl Simulation {
    pub(super) fn apply_writes(&mut self, commands: &mut Commands) {
        /// Loading a level takes a buffer that no later frame needs. It shrinks as the tables grow.
        const LEVEL_BODIES: usize = 1024;
        let (known_bodies, mut writes) =
            (self.world.bodies.len(), VecDeque::from(std::mem::take(&mut commands.writes)));
        while let Some(write) = writes.pop_front() {
            self.apply(write, &commands.observers);
            if self.world.bodies.len() > known_bodies + LEVEL_BODIES && writes.len() <= writes.capacity() / 2 {
                writes.shrink_to_fit();
            }
        }
        commands.writes = writes.into();
        self.refilter_listed();
        reports::drop_events_of_destroyed(&self.world, &mut self.events);
        self.cloths.apply_writes(&self.world, &mut commands.cloth);
    }

    fn apply(&mut self, write: Write, observers: &[DVec3]) {
        match write {
            Write::SetSettings(settings) => self.set_settings(settings),
            Write::SetObservers { distance } => self.activities.set_observers(observers, distance),
            Write::ShiftOrigin { translation } => self.shift_origin(translation),
            Write::CreateBody { body, motion, pose, settings } => self.create_body(body, motion, pose, settings),
            Write::CopyMotion { body, source } => self.copy_motion(body, source),
            Write::DestroyBody { body } => self.destroy_body(body),
            Write::SetMotion { body, motion } => self.set_motion(body, motion),
            Write::SetBodySettings { body, settings } => self.set_body_settings(body, settings),
            Write::SetCharacter { body, build } => {
                self.world.bodies[body].set_up(build.up);
                self.shoves.set_character(body, build);
            }
            Write::SetSeated { body, is_seated } => self.set_seated(body, is_seated),
            Write::StopSlide { body } => self.shoves.stop(body),
            Write::SetMass { body, mass } => self.set_mass(body, &mass),
            Write::SetPose { body, position, axes, rotation } => {
                if axes.all() {
                    self.carriers.put_off(&mut self.world, body);
                    self.vehicles.follow_placing(body);
                }
                self.teleport(body, |was| Pose {
                    position: DVec3::select(axes, position, was.position),
                    rotation: rotation.unwrap_or(was.rotation),
                });
            }
            Write::Shift { body, translation } => {
                self.teleport(body, |was| Pose { position: was.position + translation, ..was });
            }
            Write::SetLinearVelocity { body, velocity, axes } => {
                let state = &self.world.states[body];
                let linear = Vec3::select(axes, velocity, state.linear_velocity);
                self.vehicles.follow_velocity(body, linear - state.linear_velocity);
                self.set_velocity(body, linear, state.angular_velocity);
            }
            Write::SetAngularVelocity { body, velocity, axes } => {
                let state = &self.world.states[body];
                let angular = Vec3::select(axes, velocity, state.angular_velocity);
                self.set_velocity(body, state.linear_velocity, angular);
            }
            Write::Impulse { body, linear, angular } => self.apply_impulse(body, linear, angular),
            Write::Blast { body, impulses, max_speed } => self.blast(body, impulses, max_speed),
            Write::Shove { body, velocity } => self.shoves.blast(body, velocity),
            Write::Wake { body } => self.wake(body),
            Write::Sleep { body } => {
                // Sleep spreads by contacts, and a pair that ended later would wake the body again.
                self.refilter_listed();
                self.sleep.force(&mut self.world, &mut self.collision, &mut self.activities, body);
            }
            Write::SetRests(rests) => {
                self.refilter_listed();
                self.sleep.resume(&mut self.world, &mut self.collision, &mut self.activities, &rests);
            }
            Write::ForgetDestroyed => reports::drop_events_of_destroyed(&self.world, &mut self.events),
            Write::CreateCollider { collider, body, settings } => self.create_collider(collider, body, settings),
            Write::SetCollider { collider, settings, is_reshaped } => {
                self.set_collider(collider, settings, is_reshaped)
            }
            Write::DestroyCollider { collider } => self.destroy_collider(collider),
            Write::MoveCollider { collider, body } => self.move_collider(collider, body),
            Write::Ignore { bodies, is_ignored } => self.ignore(bodies, is_ignored),
            Write::Grip { body, grip } => self.grip(body, *grip),
            Write::LetGo { body } => self.grips.let_go(&mut self.world, body),
            Write::Throw { body, holder, centre, velocities } => self.throw(body, holder, centre, velocities),
            Write::SetVolume { collider, volume } => {
                waking::occupants(&mut self.world, &mut self.collision, &mut self.activities, collider);
                self.world.volumes.set(collider, volume);
            }
            Write::Joint { joint, write } => self.apply_joint_write(JointSlot::of(joint), write),
            Write::Vehicle { vehicle, write } => {
                let chassis = self.vehicles.apply(&mut self.world, vehicle, write);
                self.wake_if_dynamic(chassis);
            }
            Write::Resume(resumption) => self.resume(*resumption),
        }
    }

    /// Has a loaded world go on as the saved one would, whatever is written next.
    fn resume(&mut self, mut from: Resumption) {
        let Self { world, kinematics, shoves, grips, .. } = self;
        from.offsets.iter().for_each(|&(body, offset)| kinematics.resume_offset(body, offset));
        from.progress
            .breaches
            .iter()
            .for_each(|&(collider, breaker, body)| _ = world.breaches.admit((collider, breaker), body));
        shoves.resume(&from.progress.slides);
        grips.resume(world, &from.progress);
        self.refilter_listed();
        let Self { world, collision, activities, carriers, events, .. } = self;
        collision.follow_step_length(world);
        activities.resume(world, collision, &from.bodies);
        from.cargo.iter().for_each(|&cargo| carriers.resume(world, cargo));
        collision.maintain_trees();
        collision.find_pairs(&Team::solo(), world, events);
        collision.resume_pairs(world, &from, events);
        self.find_touches();
        let Self { level, world, collision, vehicles, activities, sleep, cloths, .. } = self;
        collision.finish_resuming(world);
        sleep.finish_resuming(world, &from.bodies);
        vehicles.resume(world, collision.broad_phase(), &from.progress.vehicles);
        cloths.apply_writes(world, &mut from.cloth);
        cloths.resume(
            &Surroundings::new(*level, world, collision.broad_phase(), activities.range()),
            &from.progress.cloths,
        );
        from.bodies.iter().filter(|own| own.activity == Activity::Inert).for_each(|own| self.fail(own.body));
    }

    /// Between steps: finds the contacts, and wakes whom the new ones would.
    pub(super) fn find_touches(&mut self) {
        let (Self { level, world, collision, activities, islands, cloths, events, .. }, team) = (self, &Team::solo());
        collision.find_pairs(team, world, events);
        // For their contacts, and for what a save then notes of each body and cloth.
        let pair_count = collision.pairs().active().len();
        memory::need(memory::total([(pair_count, 1024), (world.heap_bytes() + cloths.heap_bytes(), 1)]));
        collision.update_contacts(team, *level, world, islands);
        while let Some(touch) = collision.next_first_touch(world, events) {
            waking::by_touch(world, collision, activities, touch.bodies, touch.is_on_belt);
            islands.foresee_load(world, &touch);
        }
        collision.mute_contacts(world);
    }

    fn set_settings(&mut self, settings: Settings) {
        let was = std::mem::replace(&mut self.world.settings, settings);
        if was.seed != settings.seed {
            self.islands.mark_stale();
        }
        let wakes_all = was.gravity != settings.gravity || (was.enable_sleep && !settings.enable_sleep);
        let pairs_differ =
            was.contact_margin != settings.contact_margin || was.report_all_contacts != settings.report_all_contacts;
        if !wakes_all && !pairs_differ {
            return;
        }
        for index in self.world.bodies.indices() {
            let body = &self.world.bodies[index];
            if wakes_all && body.is_dynamic() && body.activity == Activity::Asleep {
                self.wake(index);
            }
            if pairs_differ {
                self.refilter(index);
                self.collision.update_bounds_of(&mut self.world, index);
            }
        }
    }

    /// Every part that keeps a place in the world from one step to the next must be listed here.
    fn shift_origin(&mut self, translation: DVec3) {
        let Self { level, world, collision, activities, cloths, grips, .. } = self;
        let digests =
            cloths.check_digests(&Surroundings::new(*level, world, collision.broad_phase(), activities.range()));
        world.shift_origin(translation);
        collision.shift_origin(world, translation);
        activities.shift_origin(world, translation);
        grips.shift_origin(translation);
        let around = Surroundings::new(*level, world, collision.broad_phase(), activities.range());
        cloths.shift_origin(&around, translation, &digests);
    }

    fn create_collider(&mut self, id: ColliderIndex, body: BodyIndex, settings: ColliderSetup) {
        self.census.add();
        self.world.add_collider(id, body, settings);
        self.vehicles.follow_colliders(body);
        if self.world.bodies[body].settings.is_enabled {
            self.wake_if_dynamic(body);
            self.collision.add_collider(&mut self.world, id);
        }
    }

    /// Waking takes time for each of a body's colliders, and a body that is not dynamic has no rest to lose.
    fn wake_if_dynamic(&mut self, body: BodyIndex) {
        if self.world.is_dynamic(body) {
            self.wake(body);
        }
    }

    fn set_collider(&mut self, id: ColliderIndex, settings: ColliderSetup, is_reshaped: bool) {
        let (was, body) = (&self.world.colliders[id].settings, self.world.colliders[id].body);
        // A plane is always its pairs' A.
        let changes_role = was.is_sensor != settings.is_sensor || was.shape.is_plane() != settings.shape.is_plane();
        // Any change may end a rest, but for one to what is reported.
        if is_reshaped || **was != (ColliderSettings { report_contacts: was.report_contacts, ..*settings }) {
            waking::neighbours(&mut self.world, &mut self.collision, &mut self.activities, id);
            self.wake_if_dynamic(body);
        }
        let Self { world, collision, activities, events, .. } = self;
        if changes_role {
            collision.remove_pairs_of(world, id, |end| events.push(end));
        }
        let met_nothing = world.colliders[id].meets_nothing();
        world.colliders.set_settings(id, settings);
        if is_reshaped {
            world.follow_shape_of(id);
            self.vehicles.follow_colliders(body);
        }
        if is_reshaped || met_nothing {
            collision.follow_settings_of(world, id);
        }
        waking::refilter_collider(world, collision, activities, id, events);
    }

    fn destroy_collider(&mut self, id: ColliderIndex) {
        let body = self.world.colliders[id].body;
        if self.collision.is_touching(id) || self.world.volumes.ambiences.contains_key(&body) {
            self.wake_if_dynamic(body);
        }
        let Self { world, collision, activities, .. } = self;
        waking::neighbours(world, collision, activities, id);
        // No end is reported for a collider that was destroyed.
        collision.remove_collider(world, id, |_| {});
        world.remove_collider(id);
        self.vehicles.follow_colliders(body);
        self.census.remove();
    }

    fn move_collider(&mut self, id: ColliderIndex, body: BodyIndex) {
        self.wake_if_dynamic(self.world.colliders[id].body);
        self.vehicles.follow_colliders(self.world.colliders[id].body);
        let Self { world, collision, activities, events, .. } = self;
        let settings = world.colliders[id].settings.clone();
        waking::neighbours(world, collision, activities, id);
        collision.remove_collider(world, id, |end| events.push(end));
        world.remove_collider(id);
        world.add_collider(id, body, settings);
        if world.bodies[body].settings.is_enabled {
            collision.add_collider(world, id);
        }
    }

    fn apply_joint_write(&mut self, id: JointSlot, write: JointWrite) {
        let world = &mut self.world;
        match write {
            JointWrite::Create { bodies } => {
                self.census.add();
                return world.joints.create(id, bodies, &world.bodies);
            }
            JointWrite::Enable(is_enabled) => return self.switch_joint(id, is_enabled),
            JointWrite::Destroy => {
                self.census.remove();
                self.switch_joint(id, false);
                return self.world.joints.destroy(id, &self.world.bodies);
            }
            JointWrite::SetFrame { side, frame } => world.joints.set_frame(id, side, frame, &world.states),
            JointWrite::SetAxis { axis, rule } => world.joints.set_axis(id, axis, rule),
            JointWrite::SetSettings(settings) => {
                if world.joints.set_settings(id, settings) {
                    self.refilter_ends(id);
                }
            }
        }
        if self.world.joints.list[id].is_enabled {
            self.wake_ends(id);
        }
    }

    /// Within a step.
    pub(super) fn enable_joint(&mut self, id: JointSlot, is_enabled: bool) {
        self.switch_joint(id, is_enabled);
        self.refilter_listed();
    }

    fn switch_joint(&mut self, id: JointSlot, is_enabled: bool) {
        if self.world.joints.list[id].is_enabled == is_enabled {
            return;
        }
        if self.world.joints.toggle(id) {
            self.refilter_ends(id);
        }
        self.wake_ends(id);
        self.world.joints.review_activity(id, &self.world.bodies);
    }

    fn refilter_ends(&mut self, id: JointSlot) {
        self.unfiltered.insert(self.world.lesser_of(self.world.joints.list[id].bodies));
    }

    fn wake_ends(&mut self, id: JointSlot) {
        for body in self.world.joints.list[id].bodies {
            self.wake_if_dynamic(body);
        }
    }
}
