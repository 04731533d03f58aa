//! The calls on cloth.

use super::cooking::{Soup, accepted, assert_finite};
use super::model::any;
use super::*;

fn vary(def: TactusClothDef, dice: &mut Dice) -> TactusClothDef {
    TactusClothDef {
        density: dice.size(0.3, 1e-5, 1e9),
        stretch_compliance: dice.size(0.01, 1e-12, 1e12) * dice.flag(2) as f32,
        bend_compliance: dice.size(1e4, 1e-12, 1e12),
        tether_scale: dice.pick(&[1.0, 0.0, 2.0]),
        wind: dice.vector(5.0, 1e5),
        thickness: dice.size(0.02, 1e-6, 10.0),
        self_collision_distance: dice.size(0.2, 1e-6, 10.0) * dice.flag(3) as f32,
        sub_step_rate: 120.0,
        pushes_bodies: dice.flag(2),
        ..def
    }
}

/// A cloth and the number of its vertices, unless its data is refused.
pub fn make_cloth(world: Solver, dice: &mut Dice) -> Option<(TactusClothId, usize)> {
    let (Soup { points, indices }, mut id) = (Soup::new(dice, 12), 0);
    let def = TactusClothDef {
        transform: dice.pose(),
        weld_distance: dice.pick(&[1e-5, -1.0, 0.0, 0.3]),
        vertices: points.as_ptr(),
        vertex_count: points.len(),
        indices: indices.as_ptr(),
        triangle_count: indices.len() / 3,
        ..sized(|def, size| unsafe { tactus_cloth_def_init(def, size) })
    };
    accepted(unsafe { tactus_create_cloth(world.raw, &vary(def, dice), &mut id) }).then_some((id, points.len()))
}

pub fn check_cloth(world: Solver, cloth: TactusClothId, count: usize) {
    let (raw, origin) = (world.raw, p(0.0, 0.0, 0.0));
    let vertices =
        list(|items, room, count| unsafe { tactus_get_cloth_vertices(raw, cloth, origin, items, room, count) });
    assert_eq!(vertices.len(), count);
    let (mut drawn, mut normals) = (vertices.clone(), vertices.clone());
    let arrays = (drawn.as_mut_ptr(), normals.as_mut_ptr());
    ok(unsafe { tactus_get_interpolated_cloth_with_normals(raw, cloth, origin, arrays.0, arrays.1, count, &mut 0) });
    [vertices, drawn, normals].concat().into_iter().for_each(|vector| assert_finite(origin, vector));
}

impl Run {
    pub fn create_cloth(&mut self, dice: &mut Dice) {
        if self.model.cloths.len() < 3 {
            self.model.cloths.extend(make_cloth(self.world, dice));
            if self.options.prints_calls {
                eprintln!("tactus_create_cloth, leaving {:x?}", self.model.cloths);
            }
        }
    }

    pub fn change_cloth(&mut self, dice: &mut Dice) {
        let Some(index) = any(0..self.model.cloths.len(), dice) else { return };
        let (id, count) = self.model.cloths[index];
        let body = self.model.any_body(dice).filter(|_| !dice.one_in(6)).map_or(0, |body| body.id);
        let vertex = dice.below(count) as u32;
        match dice.below(10) {
            0 => {
                ok(call!(self, tactus_destroy_cloth(id)));
                self.model.cloths.remove(index);
            }
            1 => {
                let def = sized(|def, size| unsafe { tactus_get_cloth_def(self.world.raw, id, def, size) });
                accepted(call!(self, tactus_set_cloth_def(id, &vary(def, dice))));
            }
            2 => ok(call!(self, tactus_set_cloth_carrier(id, body))),
            3 => {
                let reach: Vec<f32> = (0..count).map(|_| dice.pick(&[0.0, 0.2, f32::INFINITY])).collect();
                expect(call!(self, tactus_skin_cloth(id, body, reach.as_ptr(), reach.as_ptr(), count)), body != 0);
            }
            4 | 5 => {
                let targets: Vec<_> = (0..count).map(|_| dice.vector(1.0, 1e6)).collect();
                accepted(call!(self, tactus_set_cloth_targets(id, targets.as_ptr(), count)));
            }
            6 => _ = accepted(call!(self, tactus_unpin_cloth(id, vertex))),
            7 => _ = accepted(call!(self, tactus_pin_cloth_at(id, vertex, body, dice.position(1.0, 1e6)))),
            _ => _ = accepted(call!(self, tactus_pin_cloth(id, vertex, body))),
        }
    }

    pub fn check_cloths(&self) {
        let world = self.world;
        let listed = list(|items, room, count| unsafe { tactus_get_cloths(world.raw, items, room, count) });
        assert_eq!(listed.len(), self.model.cloths.len());
        for &(cloth, count) in &self.model.cloths {
            check_cloth(world, cloth, count);
            let carrier = output(|body| unsafe { tactus_get_cloth_carrier(world.raw, cloth, body) });
            assert!(carrier == 0 || self.model.find(carrier).is_some(), "{cloth:x} is carried by {carrier:x}");
        }
    }
}
