//! The writes to bodies.

use super::cooking::accepted;
use super::*;

const KINDS: [u32; 5] =
    [TACTUS_BODY_DYNAMIC, TACTUS_BODY_KINEMATIC, TACTUS_BODY_STATIC, TACTUS_BODY_DYNAMIC, TACTUS_BODY_KINEMATIC];
/// More would only slow the checks down.
pub const MAX_BODIES: usize = 16;

fn vary(def: TactusBodyDef, dice: &mut Dice) -> TactusBodyDef {
    TactusBodyDef {
        is_enabled: 1 - dice.flag(8),
        is_bullet: dice.flag(4),
        mass: dice.size(10.0, 1e-9, 1e15) * dice.flag(2) as f32,
        gravity_scale: dice.number(1.0, 1e6) as f32 * dice.flag(2) as f32,
        linear_damping: dice.size(5.0, 1e-6, 1e6) * dice.flag(2) as f32,
        angular_damping: dice.size(5.0, 1e-6, 1e6) * dice.flag(2) as f32,
        locked_linear_axes: dice.below(8) as u32 * dice.flag(6),
        locked_angular_axes: dice.below(8) as u32 * dice.flag(6),
        sleep_speed: dice.pick(&[-1.0, -1.0, 0.0, 100.0]),
        wake_impulse: dice.pick(&[0.0, 0.0, 50.0]),
        report_sleep: dice.flag(2),
        always_simulate: dice.flag(8),
        smoothing: dice.below(4) as u32,
        ..def
    }
}

impl Run {
    pub fn create_body(&mut self, dice: &mut Dice) {
        if self.model.bodies.len() >= MAX_BODIES {
            return self.destroy_body(dice);
        }
        let (mut id, mut def) = (0, body_def(dice.pick(&KINDS), dice.pose()));
        if dice.one_in(2) {
            def = vary(def, dice);
        }
        def.outside_rollback = if self.options.has_outside { dice.flag(2) } else { 0 };
        ok(call!(self, tactus_create_body(&def, &mut id)));
        self.model.note_outside(id, def.outside_rollback == 1);
        self.model.has_locked_axes |= def.locked_linear_axes | def.locked_angular_axes != 0;
        let body = self.model.add_body(id, def.kind);
        (body.is_enabled, body.place) =
            (def.is_enabled == 1, (def.kind != TACTUS_BODY_DYNAMIC).then_some(def.transform));
        assert_eq!(self.world.transform(id), def.transform);
        self.add_collider(id, dice);
    }

    pub fn destroy_body(&mut self, dice: &mut Dice) {
        let Some(body) = self.model.any_body(dice) else { return };
        ok(call!(self, tactus_destroy_body(body.id)));
        self.model.remove_body(body.id);
    }

    pub fn set_kind(&mut self, dice: &mut Dice) {
        let (Some(body), kind) = (self.model.any_body(dice), dice.pick(&KINDS)) else { return };
        if expect(call!(self, tactus_set_body_kind(body.id, kind)), self.model.can_become(&body, kind)) {
            self.model.set_kind(body.id, kind);
        }
    }

    pub fn set_enabled(&mut self, dice: &mut Dice) {
        let Some(body) = self.model.any_body(dice) else { return };
        let is_enabled = !(body.is_enabled && dice.one_in(2));
        ok(call!(self, tactus_set_body_enabled(body.id, u32::from(is_enabled))));
        self.model.body(body.id).is_enabled = is_enabled;
    }

    pub fn set_body_def(&mut self, dice: &mut Dice) {
        let Some(body) = self.model.any_body(dice) else { return };
        let def = vary(body_def(body.kind, at(0.0, 0.0, 0.0)), dice);
        ok(call!(self, tactus_set_body_def(body.id, &def)));
        self.model.has_locked_axes |= def.locked_linear_axes | def.locked_angular_axes != 0;
        self.model.body(body.id).is_enabled = def.is_enabled == 1;
    }

    pub fn teleport(&mut self, dice: &mut Dice) {
        let Some(body) = self.model.any_body(dice) else { return };
        let (way, to, axes) = (dice.below(7), dice.pose(), 1 + dice.below(7) as u32);
        let was = self.world.transform(body.id);
        let (status, expected) = match way {
            0 => {
                let shift = dice.position(1.0, 1e9);
                let position = position_of(was) + dvec3(shift.x, shift.y, shift.z);
                (call!(self, tactus_shift_body(body.id, shift)), posed(position, rotation_of(was)))
            }
            1 => {
                let chosen = glam::BVec3::from_array([1, 2, 4].map(|bit| axes & bit != 0));
                let position = DVec3::select(chosen, position_of(to), position_of(was));
                (call!(self, tactus_set_position_axes(body.id, to.position, axes)), posed(position, rotation_of(was)))
            }
            2 => (call!(self, tactus_set_rotation(body.id, to.rotation)), posed(position_of(was), rotation_of(to))),
            3 | 4 => (call!(self, tactus_teleport_assembly(body.id, to)), to),
            _ => (call!(self, tactus_teleport_body(body.id, to)), to),
        };
        let leaves_world = way == 0 && position_of(expected).abs().max_element() > 1e9;
        // An anchor, or the world's edge, may hold an assembly back.
        let may_be_held = matches!(way, 3 | 4) && (self.options.is_extreme || !self.model.joints.is_empty());
        if (leaves_world || may_be_held) && !accepted(status) || !expect(status, body.parent.is_none()) {
            return;
        }
        if !body.is_character {
            assert_eq!(self.world.transform(body.id), expected, "a teleport does not show");
        }
        self.model.body(body.id).place = body.place.map(|_| expected);
    }

    pub fn move_kinematic(&mut self, dice: &mut Dice) {
        let Some(body) = self.model.likely(TACTUS_BODY_KINEMATIC, dice) else { return };
        let (was, nudge) = (self.world.transform(body.id), dice.position(0.1, 1.0));
        let near = (position_of(was) + dvec3(nudge.x, nudge.y, nudge.z)).clamp(DVec3::splat(-1e9), DVec3::splat(1e9));
        let to = if dice.one_in(4) { dice.pose() } else { posed(near, rotation_of(was)) };
        let is_free = body.kind == TACTUS_BODY_KINEMATIC && body.parent.is_none() && !body.is_character;
        if expect(call!(self, tactus_move_kinematic(body.id, to)), is_free) {
            self.model.body(body.id).place = Some(self.world.transform(body.id));
            assert_eq!(self.world.transform(body.id).position, to.position, "a move does not show");
        }
    }

    pub fn set_velocity(&mut self, dice: &mut Dice) {
        let Some(body) = self.model.any_body(dice) else { return };
        let (is_spin, velocity) = (dice.one_in(3), dice.vector(5.0, 1e5));
        if velocity == v(0.0, 0.0, 0.0) {
            return;
        }
        let (status, now) = if is_spin {
            (call!(self, tactus_set_angular_velocity(body.id, velocity)), self.world.spin(body.id))
        } else {
            (call!(self, tactus_set_linear_velocity(body.id, velocity)), self.world.velocity(body.id))
        };
        if expect(status, body.kind != TACTUS_BODY_STATIC && body.parent.is_none() && !body.is_character) {
            assert_eq!(velocity, now.into(), "a velocity does not show");
            self.model.body(body.id).place = None;
        }
    }

    pub fn push(&mut self, dice: &mut Dice) {
        let Some(body) = self.model.likely(TACTUS_BODY_DYNAMIC, dice) else { return };
        let load = dice.vector(10.0, 1e18);
        let status = match dice.below(4) {
            0 => call!(self, tactus_apply_force(body.id, load)),
            1 => call!(self, tactus_apply_torque(body.id, load)),
            2 => call!(self, tactus_apply_impulse(body.id, load)),
            _ => call!(self, tactus_apply_angular_impulse(body.id, load)),
        };
        expect(status, body.kind == TACTUS_BODY_DYNAMIC);
    }

    pub fn sleep_or_wake(&mut self, dice: &mut Dice) {
        let Some(body) = self.model.likely(TACTUS_BODY_DYNAMIC, dice) else { return };
        if dice.one_in(3) {
            ok(call!(self, tactus_wake_body(body.id)));
        } else {
            expect(call!(self, tactus_sleep_body(body.id)), body.kind == TACTUS_BODY_DYNAMIC);
        }
    }

    pub fn set_mass(&mut self, dice: &mut Dice) {
        let Some(body) = self.model.any_body(dice) else { return };
        let inertia = Vec3::from_array([(); 3].map(|()| dice.size(2.0, 1e-18, 1e27))).into();
        let defaults = sized(|def, size| unsafe { tactus_mass_def_init(def, size) });
        let def =
            TactusMassDef { mass: dice.size(5.0, 1e-9, 1e15), center: dice.vector(0.5, 1e6), inertia, ..defaults };
        accepted(call!(self, tactus_set_mass_def(body.id, &def)));
    }

    pub fn attach(&mut self, dice: &mut Dice) {
        let child = self.model.likely(TACTUS_BODY_KINEMATIC, dice);
        let (Some(child), Some(parent), offset) = (child, self.model.any_body(dice), dice.offset()) else { return };
        let is_cycle = self.model.hangs_from(parent.id, child.id);
        let is_allowed = child.kind == TACTUS_BODY_KINEMATIC && !child.is_character && !is_cycle;
        if expect(call!(self, tactus_attach_body(child.id, parent.id, offset)), is_allowed) {
            let child = self.model.body(child.id);
            (child.parent, child.place) = (Some((parent.id, offset)), None);
        }
    }

    pub fn detach(&mut self, dice: &mut Dice) {
        let Some(child) = self.model.likely(TACTUS_BODY_KINEMATIC, dice) else { return };
        if expect(call!(self, tactus_detach_body(child.id)), child.parent.is_some()) {
            self.model.body(child.id).parent = None;
        }
    }

    pub fn create_character(&mut self, dice: &mut Dice) {
        if self.model.bodies.len() >= MAX_BODIES {
            return;
        }
        let (mut id, radius) = (0, dice.size(0.3, 0.01, 100.0));
        let def = TactusCharacterDef {
            position: dice.pose().position,
            radius,
            height: 2.0 * radius + dice.size(1.0, 1e-6, 100.0),
            step_height: dice.size(0.1, 1e-6, 1e3),
            mass: dice.size(70.0, 1e-9, 1e15),
            push_force: dice.size(500.0, 1e-9, 1e18),
            ..sized(|def, size| unsafe { tactus_character_def_init(def, size) })
        };
        if accepted(call!(self, tactus_create_character(&def, &mut id))) {
            self.model.add_body(id, TACTUS_BODY_KINEMATIC).is_character = true;
        }
    }

    pub fn move_character(&mut self, dice: &mut Dice) {
        let characters = self.model.bodies.iter().filter(|body| body.is_character);
        let Some(&model::Body { id, parent, .. }) = model::any(characters, dice) else { return };
        let status = match dice.below(8) {
            0 => call!(self, tactus_turn_character(id, dice.rotation())),
            1 => {
                let height = 0.5 + dice.size(1.0, 1e-6, 100.0);
                return ok(call!(self, tactus_resize_character(id, 0.25f32, height, null_mut())));
            }
            2..5 => call!(self, tactus_move_character(id, v(0.0, -3.0, 0.0))),
            5 => {
                let (velocity, jump) = (dice.vector(4.0, 1e4), dice.below(2) as f32 * dice.size(5.0, 1e-6, 1e3));
                call!(self, tactus_steer_character(id, velocity, jump))
            }
            _ => call!(self, tactus_move_character(id, dice.vector(0.5, 1e4))),
        };
        expect(status, parent.is_none());
    }
}
