//! Holds the solver against the model.

use super::cooking::assert_finite;
use super::model::{Body, Collider};
use super::*;
use std::hash::Hash;

fn then(parent: TactusTransform, offset: TactusTransform) -> TactusTransform {
    let position = position_of(parent) + rotation_of(parent).as_dquat() * position_of(offset);
    posed(position, (rotation_of(parent) * rotation_of(offset)).normalize())
}

#[track_caller]
fn assert_near(actual: TactusTransform, expected: TactusTransform, what: &str, body: TactusBodyId) {
    let is_near = position_of(actual).distance(position_of(expected)) < 1e-3
        && rotation_of(actual).dot(rotation_of(expected)).abs() > 0.9999;
    assert!(is_near, "{what}: {body:x} is at {actual:?}, not {expected:?}");
}

fn sorted(ids: impl IntoIterator<Item = u64>) -> Vec<u64> {
    let mut ids: Vec<u64> = ids.into_iter().collect();
    ids.sort_unstable();
    ids
}

impl Run {
    /// What holds after every call.
    pub fn check(&mut self) {
        self.model.has_had_joints |= !self.model.joints.is_empty();
        self.take_events();
        let (world, model) = (self.world, &self.model);
        assert_eq!(sorted(world.bodies()), sorted(model.bodies.iter().map(|body| body.id).chain([model.ground])));
        for &body in model.destroyed.iter().rev().take(4) {
            refused(tactus_wake_body(world.raw, body), TACTUS_ERROR_INVALID_ID, "`body`");
        }
        model.bodies.iter().for_each(|body| self.check_body(body));
        for &(joint, _) in &model.joints {
            let state = sized(|state, size| unsafe { tactus_get_joint_state(world.raw, joint, state, size) });
            let vectors = [state.translation, state.angles, state.linear_velocity, state.force, state.torque];
            vectors.into_iter().for_each(|vector| assert_finite(p(0.0, 0.0, 0.0), vector));
        }
        assert!(world.moved().iter().all(|&body| body == model.ground || model.find(body).is_some()));
        let time = world.time();
        let parts = time.simulation_seconds + time.running_seconds + time.missed_seconds + time.leftover_seconds;
        near(parts, time.target_seconds, 1e-9);
        self.check_cloths();
        self.check_vehicles().hash(&mut self.digest);
        (world.bits(), output(|hash| unsafe { tactus_get_state_hash(world.raw, hash) })).hash(&mut self.digest);
    }

    fn check_body(&self, body: &Body) {
        let (world, id) = (self.world, body.id);
        let def = sized(|def, size| unsafe { tactus_get_body_def(world.raw, id, def, size) });
        assert_eq!((def.kind, def.is_enabled == 1), (body.kind, body.is_enabled), "the kind or state of {id:x}");
        for (pose, velocity) in [(def.transform, def.linear_velocity), (world.drawn(id), def.angular_velocity)] {
            assert_finite(pose.position, velocity);
            near(rotation_of(pose).length(), 1.0, 1e-3);
        }
        assert!(body.place.is_none_or(|place| place == def.transform), "{body:x?} has moved to {:?}", def.transform);
        let parent = output(|parent| unsafe { tactus_get_attachment(world.raw, id, parent, null_mut()) });
        assert_eq!(parent, body.parent.map_or(0, |parent| parent.0));
        let joints = list(|items, room, count| unsafe { tactus_get_body_joints(world.raw, id, items, room, count) });
        let expected = self.model.joints.iter().filter(|joint| joint.1.contains(&id)).map(|joint| joint.0);
        assert_eq!(sorted(joints), sorted(expected));
        world.contacts(id).iter().for_each(|contact| assert_finite(contact.point, contact.normal));
    }

    pub fn take_events(&mut self) {
        for event in self.world.events() {
            if self.options.prints_calls {
                let TactusEvent { kind, step, body_a, collider_a, collider_b, .. } = event;
                eprintln!("    event {kind} in step {step}: {body_a:x} {collider_a:x} {collider_b:x}");
            }
            (event.kind, event.step, event.impulse.to_bits()).hash(&mut self.digest);
            assert_finite(event.point, event.normal);
            if event.kind == TACTUS_EVENT_SENSOR_ENTER {
                queries::digest_of(event.point, event.normal).hash(&mut self.digest);
            }
            let (pairs, a, b) = (&mut self.model.open_pairs, event.collider_a, event.collider_b);
            match event.kind {
                TACTUS_EVENT_CONTACT_BEGIN | TACTUS_EVENT_SENSOR_ENTER => {
                    assert!(pairs.insert((event.kind, a, b)), "a second begin: {event:x?}");
                }
                TACTUS_EVENT_CONTACT_END | TACTUS_EVENT_SENSOR_EXIT => {
                    assert!(pairs.remove(&(event.kind - 1, a, b)), "an end with no begin: {event:x?}");
                }
                TACTUS_EVENT_BODY_FAILED => {
                    // Locked axes can leave a joint no way to close.
                    let is_contrary = self.model.has_locked_axes && self.model.has_had_joints;
                    assert!(self.options.is_extreme || is_contrary, "{:x} failed in an everyday scene", event.body_a);
                    let failed = self.model.bodies.iter_mut().filter(|body| body.id == event.body_a);
                    failed.for_each(|body| body.is_enabled = false);
                }
                _ => {}
            }
        }
    }

    /// The colliders that a sphere at a collider's origin overlaps.
    fn around(&self, collider: &Collider, radius: f32) -> Vec<TactusOverlap> {
        let (probe, pose) = (sphere(radius), then(self.world.transform(collider.body), collider.def.offset));
        let (filter, size) = (TactusQueryFilter { include_sensors: 1, ..query_filter() }, size_of::<TactusOverlap>());
        let found = list(|items, room, count| unsafe {
            tactus_overlap_shape(self.world.raw, probe, pose, &filter, items, size, room, count)
        });
        ok(tactus_release_shape(probe));
        found
    }

    /// After a kinematic phase, attachments are on their parents and queries see each body where it is read.
    pub fn check_places(&self) {
        if self.options.is_extreme {
            return;
        }
        for body in &self.model.bodies {
            if let Some((parent, offset)) = body.parent {
                let world = self.world;
                assert_near(world.transform(body.id), then(world.transform(parent), offset), "attached", body.id);
                assert_near(world.drawn(body.id), then(world.drawn(parent), offset), "drawn attached", body.id);
            }
        }
        for collider in self.model.colliders.iter().filter(|collider| collider.shape.is_centred) {
            let is_seen = self.around(collider, 0.01).iter().any(|overlap| overlap.collider == collider.id);
            assert_eq!(is_seen, self.model.find(collider.body).unwrap().is_enabled, "seeing {:x}", collider.id);
        }
    }

    /// Once the steps have caught up, a spherical sensor has entered what is well inside it and nothing well outside.
    pub fn check_sensors(&self) {
        let (world, model) = (self.world, &self.model);
        for sensor in model.colliders.iter().filter(|collider| collider.def.is_sensor == 1 && !self.options.is_extreme)
        {
            let Some(radius) = sensor.shape.radius else { continue };
            let [inside, near] = [radius - 0.05, radius + 0.05].map(|radius| self.around(sensor, radius));
            for other in &model.colliders {
                let has = |found: &[TactusOverlap]| found.iter().any(|overlap| overlap.collider == other.id);
                let bodies = [sensor.body, other.body].map(|body| model.find(body).unwrap());
                let can_meet = other.def.is_sensor == 0
                    && other.def.group * sensor.def.group == 0
                    && !model.ignored.contains(&[sensor.body.min(other.body), sensor.body.max(other.body)])
                    && bodies.iter().all(|body| body.is_enabled)
                    && !model.is_part_of(sensor.body, other.body)
                    && !model.is_part_of(other.body, sensor.body);
                let is_open = model.open_pairs.contains(&(TACTUS_EVENT_SENSOR_ENTER, sensor.id, other.id));
                let is_static = bodies.iter().all(|body| body.kind == TACTUS_BODY_STATIC);
                let is_slow =
                    bodies.iter().all(|body| world.velocity(body.id).length() + world.spin(body.id).length() < 0.1);
                let ids = (sensor.id, other.id);
                if bodies.iter().any(|body| world.activity(body.id) == TACTUS_ACTIVITY_OUT_OF_RANGE) {
                    continue;
                }
                // A prop may be exempt from its holder's sensors.
                let may_miss = is_static || model.has_had_grips;
                assert!(is_open || !can_meet || may_miss || !has(&inside), "no enter for {ids:x?}");
                assert!(!is_open || can_meet && (has(&near) || !is_slow), "no exit for {ids:x?}");
            }
        }
    }

    /// Checks that the steps have each body where the host reads it, and that destroying everything ends every pair.
    pub fn finish(&mut self) {
        // A cloth's push acts in the step after it.
        self.model.cloths.drain(..).for_each(|cloth| ok(tactus_destroy_cloth(self.world.raw, cloth.0)));
        self.model.bodies.iter().for_each(|body| _ = tactus_drop_body(self.world.raw, body.id));
        // The first closes a frame whose forces reach into the step after its last.
        (0..2).for_each(|_| self.settle(&mut Dice::new(&[], false)));
        let (world, raw) = (self.world, self.world.raw);
        self.model.joints.iter().for_each(|joint| ok(tactus_destroy_joint(raw, joint.0)));
        self.model.vehicles.iter().for_each(|vehicle| ok(tactus_destroy_vehicle(raw, vehicle.id)));
        let bodies: Vec<_> = self.model.bodies.iter().filter(|body| !body.is_character).map(|body| body.id).collect();
        let poses: Vec<_> = bodies.iter().map(|&body| world.transform(body)).collect();
        for &body in &bodies {
            let colliders =
                list(|items, room, count| unsafe { tactus_get_body_colliders(raw, body, items, room, count) });
            colliders.into_iter().for_each(|collider| ok(tactus_destroy_collider(raw, collider)));
            let def =
                TactusBodyDef { gravity_scale: 0.0, always_simulate: 1, ..body_def(TACTUS_BODY_DYNAMIC, poses[0]) };
            ok(unsafe { tactus_set_body_def(raw, body, &def) });
            world.set_velocity(body, v(0.0, 0.0, 0.0));
            world.set_spin(body, v(0.0, 0.0, 0.0));
        }
        self.model.bodies.iter().filter(|body| body.is_character).for_each(|body| world.destroy_body(body.id));
        world.step(1);
        for (&body, &pose) in bodies.iter().zip(&poses).filter(|_| !self.options.is_extreme) {
            assert_near(world.transform(body), pose, "let go", body);
        }
        world.bodies().into_iter().for_each(|body| world.destroy_body(body));
        self.take_events();
        assert!(self.model.open_pairs.is_empty(), "begins with no end: {:x?}", self.model.open_pairs);
    }
}
