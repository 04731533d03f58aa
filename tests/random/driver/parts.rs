//! The calls on colliders, joints and ragdolls.

use super::cooking::{self, Shape, accepted};
use super::model::{Collider, any};
use super::*;

fn vary_collider(shape: TactusShapeId, dice: &mut Dice) -> TactusColliderDef {
    TactusColliderDef {
        is_sensor: dice.flag(3),
        report_contacts: dice.flag(2),
        offset: if dice.one_in(4) { dice.offset() } else { at(0.0, 0.0, 0.0) },
        density: dice.size(100.0, 1e-9, 1e9) * (1 - dice.flag(16)) as f32,
        friction: dice.size(0.6, 1e-6, 1e6),
        restitution: dice.pick(&[0.0, 0.0, 0.5, 1.0]),
        group: dice.flag(6),
        surface_velocity: v(dice.pick(&[0.0, 0.0, 0.0, 0.0, 2.0, -1e5]), 0.0, 0.0),
        one_way_direction: v(0.0, dice.pick(&[0.0, 0.0, 0.0, 0.0, 1e-30, -1e18]), 0.0),
        rolling_resistance: dice.pick(&[0.0, 0.0, 0.05, 1e6]),
        friction_combine: dice.pick(&[0, 0, 1, 2, 3, 4, 5]),
        restitution_combine: dice.pick(&[0, 0, 1, 2, 3, 4, 5]),
        break_impulse: dice.pick(&[f32::INFINITY, f32::INFINITY, f32::INFINITY, 10.0, 0.0]),
        ..collider_def(shape)
    }
}

fn vary_joint(def: TactusJointDef, dice: &mut Dice) -> TactusJointDef {
    TactusJointDef {
        frame_a: dice.offset(),
        frame_b: dice.offset(),
        break_force: dice.pick(&[f32::INFINITY, 1e4, 10.0]),
        collide_connected: dice.flag(2),
        is_enabled: 1 - dice.flag(8),
        ..def
    }
}

impl Run {
    fn make_shape(&mut self, dice: &mut Dice) -> Option<Shape> {
        let shape = cooking::make_shape(dice, false)?;
        self.shapes.push(shape.id);
        Some(shape)
    }

    pub fn query(&mut self, dice: &mut Dice) {
        if let Some(shape) = self.make_shape(dice) {
            let digest = queries::ask(self.world, shape.id, dice);
            self.digest.write_u64(digest);
        }
    }

    pub fn add_collider(&mut self, body: TactusBodyId, dice: &mut Dice) {
        let Some(shape) = self.make_shape(dice) else { return };
        let (mut id, def) = (0, vary_collider(shape.id, dice));
        let is_allowed = self.can_hold(body, shape);
        if expect(call!(self, tactus_create_collider(body, &def, &mut id)), is_allowed) {
            self.model.colliders.push(Collider { id, body, shape, def });
        }
    }

    fn can_hold(&mut self, body: TactusBodyId, shape: Shape) -> bool {
        !(shape.is_surface && self.model.body(body).kind == TACTUS_BODY_DYNAMIC)
    }

    pub fn create_collider(&mut self, dice: &mut Dice) {
        if let Some(body) = self.model.any_body(dice).filter(|_| self.model.colliders.len() < 32) {
            self.add_collider(body.id, dice);
        }
    }

    pub fn change_collider(&mut self, dice: &mut Dice) {
        let Some(index) = any(0..self.model.colliders.len(), dice) else { return };
        let Collider { id, body, shape, .. } = self.model.colliders[index];
        let shape = dice.one_in(2).then(|| self.make_shape(dice)).flatten().unwrap_or(shape);
        let def = vary_collider(shape.id, dice);
        let is_allowed = self.can_hold(body, shape);
        if expect(call!(self, tactus_set_collider_def(id, &def)), is_allowed) {
            self.model.colliders[index] = Collider { id, body, shape, def };
        }
    }

    pub fn destroy_collider(&mut self, dice: &mut Dice) {
        let Some(index) = any(0..self.model.colliders.len(), dice) else { return };
        let id = self.model.colliders.remove(index).id;
        ok(call!(self, tactus_destroy_collider(id)));
    }

    pub fn create_joint(&mut self, dice: &mut Dice) {
        let (Some(a), Some(b)) = (self.model.any_body(dice), self.model.any_body(dice)) else { return };
        let (mut id, body_a) = (0, if dice.one_in(6) { 0 } else { a.id });
        let defaults = sized(|def, size| unsafe { tactus_joint_def_init(def, size) });
        let def = vary_joint(TactusJointDef { kind: dice.below(8) as u32, body_a, body_b: b.id, ..defaults }, dice);
        let way = dice.below(6);
        let [point_a, point_b] = [a.id, b.id].map(|body| self.world.transform(body).position);
        let [x, y] = [Vec3::X, Vec3::Y].map(|axis| (rotation_of(def.frame_a) * axis).into());
        let status = match way {
            0 => call!(self, tactus_create_joint_at(&def, point_b, x, &mut id)),
            1 => call!(self, tactus_create_joint_with_axes(&def, point_b, x, y, &mut id)),
            2 => call!(self, tactus_create_joint_between(&def, point_a, point_b, &mut id)),
            _ => call!(self, tactus_create_joint(&def, &mut id)),
        };
        // A point may be too far from a body.
        if way < 3 && self.options.is_extreme && !accepted(status) {
            return;
        }
        if expect(status, body_a != b.id && (way != 2 || def.kind == TACTUS_JOINT_DISTANCE)) {
            self.model.joints.push((id, [body_a, b.id]));
            if way < 2 && !self.options.is_extreme {
                let state = sized(|state, size| unsafe { tactus_get_joint_state(self.world.raw, id, state, size) });
                // A frame in a body is as exact as an `f32`, and the bodies may have been flung far apart.
                let arm = self.world.position(a.id).distance(self.world.position(b.id));
                for (TactusVec3 { x, y, z }, rounding) in [(state.translation, 1e-6 * arm), (state.angles, 0.0)] {
                    near(vec3(x, y, z).length(), 0.0, 1e-4 + rounding);
                }
            }
        }
    }

    pub fn change_joint(&mut self, dice: &mut Dice) {
        let Some(index) = any(0..self.model.joints.len(), dice) else { return };
        let (id, axis) = (self.model.joints[index].0, dice.below(6) as u32);
        let (number, size) = (dice.number(1.0, 1e5) as f32, dice.size(5.0, 1e-6, 1e18));
        match dice.below(5) {
            0 => {
                ok(call!(self, tactus_destroy_joint(id)));
                self.model.joints.remove(index);
            }
            1 => {
                let def = sized(|def, size| unsafe { tactus_get_joint_def(self.world.raw, id, def, size) });
                ok(call!(self, tactus_set_joint_def(id, &vary_joint(def, dice))));
            }
            2 => _ = accepted(call!(self, tactus_set_joint_limits(id, axis, number - 0.5, number + 0.5))),
            3 => _ = accepted(call!(self, tactus_set_joint_motor(id, axis, number, size))),
            _ => _ = accepted(call!(self, tactus_set_joint_spring(id, axis, number, size, dice.size(1.0, 1e-6, 1e6)))),
        }
    }

    pub fn create_ragdoll(&mut self, dice: &mut Dice) {
        let has_room = self.model.bodies.len() < bodies::MAX_BODIES;
        let Some(shape) = self.make_shape(dice).filter(|shape| has_room && !shape.is_surface) else { return };
        let bones = [TACTUS_NO_BONE, 0, dice.flag(2)].map(|parent| TactusBoneDef {
            parent,
            transform: dice.offset(),
            shape: shape.id,
            joint_kind: dice.below(3) as u32,
            ..sized(|def, size| unsafe { tactus_bone_def_init(def, size) })
        });
        let defaults = sized(|def, size| unsafe { tactus_ragdoll_def_init(def, size) });
        let (mut id, def) = (0, TactusRagdollDef { bones: bones.as_ptr(), bone_count: bones.len(), ..defaults });
        if !accepted(call!(self, tactus_create_ragdoll(&def, &mut id))) {
            return;
        }
        let raw = self.world.raw;
        let bodies = list(|items, room, count| unsafe { tactus_get_ragdoll_bodies(raw, id, items, room, count) });
        let joints = list(|items, room, count| unsafe { tactus_get_ragdoll_joints(raw, id, items, room, count) });
        bodies.iter().for_each(|&body| _ = self.model.add_body(body, TACTUS_BODY_DYNAMIC));
        let ends = |bone: usize| [bodies[bones[bone].parent as usize], bodies[bone]];
        self.model.joints.extend([1, 2].map(|bone| (joints[bone], ends(bone))));
        self.model.ragdolls.push((id, bodies));
    }

    /// The host may have done anything to the bones, so the model takes their state from the solver.
    pub fn change_ragdoll(&mut self, dice: &mut Dice) {
        let Some(index) = any(0..self.model.ragdolls.len(), dice) else { return };
        let (id, mut bones) = self.model.ragdolls[index].clone();
        bones.retain(|&bone| self.model.find(bone).is_some());
        let poses = [(); 3].map(|()| dice.pose());
        accepted(match dice.below(6) {
            0 => {
                self.model.ragdolls.remove(index);
                bones.drain(..).for_each(|bone| self.model.remove_body(bone));
                call!(self, tactus_destroy_ragdoll(id))
            }
            1 => call!(self, tactus_teleport_ragdoll(id, poses.as_ptr(), poses.len())),
            2 | 3 => call!(self, tactus_set_ragdoll_pose(id, poses.as_ptr(), poses.len())),
            _ => call!(self, tactus_set_ragdoll_mode(id, dice.below(4) as u32)),
        });
        for bone in bones {
            self.model.set_kind(bone, output(|kind| unsafe { tactus_get_body_kind(self.world.raw, bone, kind) }));
            self.model.body(bone).place = None;
        }
    }
}
