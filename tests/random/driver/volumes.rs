//! The calls on volumes, and explosions.

use super::model::{Collider, any};
use super::*;

fn vary_volume(dice: &mut Dice) -> TactusVolumeDef {
    TactusVolumeDef {
        priority: dice.flag(3),
        fluid_density: dice.size(200.0, 1e-6, 1e9) * (1 - dice.flag(4)) as f32,
        drag: dice.size(1.0, 1e-6, 1e6) * (1 - dice.flag(8)) as f32,
        linear_drag: dice.size(1.0, 1e-6, 1e6) * (1 - dice.flag(8)) as f32,
        bobbing_damping_ratio: dice.size(0.4, 1e-6, 1e6),
        current: if dice.one_in(3) { dice.vector(2.0, 1e5) } else { v(0.0, 0.0, 0.0) },
        has_gravity: dice.flag(3),
        gravity: dice.vector(10.0, 1e5),
        attraction: dice.number(5.0, 1e5) as f32,
        linear_damping: dice.size(1.0, 1e-6, 1e6) * dice.flag(3) as f32,
        angular_damping: dice.size(1.0, 1e-6, 1e6) * dice.flag(3) as f32,
        ..sized(|def, size| unsafe { tactus_volume_def_init(def, size) })
    }
}

impl Run {
    pub fn change_volume(&mut self, dice: &mut Dice) {
        let Some(index) = any(0..self.model.colliders.len(), dice) else { return };
        let (Collider { id, shape, def, .. }, raw) = (self.model.colliders[index].clone(), self.world.raw);
        if dice.one_in(6) {
            ok(call!(self, tactus_clear_volume(id)));
            return assert_eq!(output(|has| unsafe { tactus_has_volume(raw, id, has) }), 0);
        }
        let volume = vary_volume(dice);
        let is_plane =
            || sized(|info, size| unsafe { tactus_get_shape_info(shape.id, info, size) }).kind == TACTUS_SHAPE_PLANE;
        if expect(
            call!(self, tactus_set_volume_def(id, &volume)),
            def.is_sensor == 1 && (!shape.is_surface || is_plane()),
        ) {
            assert_eq!(sized(|def, size| unsafe { tactus_get_volume_def(raw, id, def, size) }), volume);
        }
        if let Some(body) = self.model.any_body(dice) {
            let immersion = sized(|immersion, size| unsafe { tactus_get_immersion(raw, body.id, immersion, size) });
            assert!((0.0..=1.0).contains(&immersion.submerged_fraction), "{immersion:?}");
            self.digest.write_u32(immersion.submerged_volume.to_bits());
        }
    }

    pub fn explode(&mut self, dice: &mut Dice) {
        let radius = dice.size(3.0, 1e-3, 1e6);
        let def = TactusExplosionDef {
            position: dice.pose().position,
            radius,
            inner_radius: radius * dice.pick(&[0.0, 0.5, 1.0]),
            impulse_per_area: dice.number(300.0, 1e12) as f32,
            max_speed: dice.size(10.0, 1e-6, 1e5),
            cover_kinds: dice.below(8) as u32,
            ..sized(|def, size| unsafe { tactus_explosion_def_init(def, size) })
        };
        let (raw, size) = (self.world.raw, size_of::<TactusExplosionHit>());
        for hit in
            list(|hits, room, count| unsafe { tactus_get_explosion_hits(raw, &def, null(), hits, size, room, count) })
        {
            let impulse = vec3(hit.impulse.x, hit.impulse.y, hit.impulse.z).as_dvec3().length();
            assert!(impulse <= 1.001 * f64::from(hit.area) * f64::from(def.impulse_per_area.abs()), "{hit:?}");
            self.digest.write_u64(impulse.to_bits());
        }
        ok(call!(self, tactus_explode(&def, null::<TactusQueryFilter>())));
    }
}
