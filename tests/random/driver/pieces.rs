//! The calls that work on batches, split bodies, have them ignore each other and grip them.

use super::bodies::MAX_BODIES;
use super::cooking::accepted;
use super::model::any;
use super::*;

impl Run {
    pub fn batch(&mut self, dice: &mut Dice) {
        let (Some(a), Some(b)) = (self.model.any_body(dice), self.model.any_body(dice)) else { return };
        let mut ids = [a.id, b.id];
        if dice.one_in(2) {
            ok(call!(self, tactus_sleep_bodies(ids.as_ptr(), 2usize)));
        } else if dice.one_in(2) && self.model.bodies.len() < MAX_BODIES {
            let defs = [a.kind, b.kind].map(|kind| body_def(kind, dice.pose()));
            let (counts, out) = ([0, 0], ids.as_mut_ptr());
            ok(call!(
                self,
                tactus_create_bodies(defs.as_ptr(), 2usize, null(), 0usize, counts.as_ptr(), out, null_mut())
            ));
            ids.into_iter().zip(defs).for_each(|(id, def)| _ = self.model.add_body(id, def.kind));
        } else if expect(call!(self, tactus_destroy_bodies(ids.as_ptr(), 2usize)), a.id != b.id) {
            ids.into_iter().for_each(|id| self.model.remove_body(id));
        }
    }

    pub fn split(&mut self, dice: &mut Dice) {
        let has_room = self.model.bodies.len() < MAX_BODIES;
        let Some(index) = any(0..self.model.colliders.len(), dice).filter(|_| has_room) else { return };
        let (collider, mut piece) = (self.model.colliders[index].clone(), 0);
        if expect(
            call!(self, tactus_split_body(collider.body, &collider.id, 1usize, &mut piece)),
            !collider.shape.is_surface,
        ) {
            self.model.note_outside(piece, self.model.outside.contains(&collider.body));
            self.model.add_body(piece, TACTUS_BODY_DYNAMIC).is_enabled =
                self.model.find(collider.body).unwrap().is_enabled;
            self.model.colliders[index].body = piece;
            assert_eq!(output(|body| unsafe { tactus_get_collider_body(self.world.raw, collider.id, body) }), piece);
        }
    }

    pub fn ignore(&mut self, dice: &mut Dice) {
        let (Some(a), Some(b)) = (self.model.any_body(dice), self.model.any_body(dice)) else { return };
        let (pair, mut was) = ([a.id.min(b.id), a.id.max(b.id)], 0);
        if expect(call!(self, tactus_are_collisions_ignored(a.id, b.id, &mut was)), a.id != b.id) {
            assert_eq!(was == 1, self.model.ignored.remove(&pair));
            ok(call!(self, tactus_ignore_collisions(a.id, b.id, 1 - was)));
            self.model.ignored.extend((was == 0).then_some(pair));
        }
    }

    pub fn grip(&mut self, dice: &mut Dice) {
        let (prop, holder) = (self.model.likely(TACTUS_BODY_DYNAMIC, dice), self.model.any_body(dice));
        let (Some(prop), Some(holder)) = (prop, holder) else { return };
        let def: TactusGripDef = sized(|def, size| unsafe { tactus_get_grip_def(self.world.raw, prop.id, def, size) });
        if def.holder != 0 && dice.one_in(2) {
            return ok(call!(self, tactus_throw_body(prop.id, dice.vector(5.0, 1e5), dice.vector(5.0, 1e5))));
        }
        let (max_force, max_torque) = (dice.size(1e4, 1e-9, 1e30), dice.size(1e3, 1e-9, 1e30));
        let def = TactusGripDef { holder: holder.id, hand: dice.offset(), max_force, max_torque, ..def };
        if accepted(call!(self, tactus_grip_body(prop.id, &def))) {
            assert!(prop.kind == TACTUS_BODY_DYNAMIC && !self.model.hangs_from(holder.id, prop.id));
            self.model.has_had_grips = true;
        }
    }
}
