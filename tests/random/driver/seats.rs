//! The calls that seat characters and let them out.

use super::model::any;
use super::*;

impl Run {
    pub fn seat(&mut self, dice: &mut Dice) {
        let character = any(self.model.bodies.iter().filter(|body| body.is_character), dice).cloned();
        let (Some(character), Some(carrier)) = (character, self.model.any_body(dice)) else { return };
        let (id, offset, mut has_room) = (character.id, dice.offset(), 0);
        if dice.one_in(if character.parent.is_some() { 2 } else { 8 }) {
            expect(call!(self, tactus_unseat_character(id, offset, &mut has_room)), character.parent.is_some());
            if has_room == 1 {
                self.model.body(id).parent = None;
                near((rotation_of(self.world.transform(id)) * self.up_of(id)).dot(self.up_of(id)), 1.0, 1e-4);
            }
        } else {
            let is_cycle = self.model.hangs_from(carrier.id, id);
            if expect(call!(self, tactus_seat_character(id, carrier.id, offset)), !is_cycle) {
                self.model.body(id).parent = Some((carrier.id, offset));
            }
        }
    }

    fn up_of(&self, id: TactusBodyId) -> Vec3 {
        let up = sized(|def, size| unsafe { tactus_get_character_def(self.world.raw, id, def, size) }).up;
        vec3(up.x, up.y, up.z)
    }
}
