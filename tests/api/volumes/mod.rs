//! Water and zones, and what the tests of them share.

mod characters;
mod drag;
mod floating;
mod props;
mod regions;
mod waking;
mod zones;

use crate::support::*;

pub const STATIC: u32 = TACTUS_BODY_STATIC;
pub const DYNAMIC: u32 = TACTUS_BODY_DYNAMIC;

pub fn vector(vector: TactusVec3) -> Vec3 {
    vec3(vector.x, vector.y, vector.z)
}

pub fn nothing() -> TactusVolumeDef {
    sized(|def, size| unsafe { tactus_volume_def_init(def, size) })
}

pub fn water() -> TactusVolumeDef {
    TactusVolumeDef { fluid_density: 1000.0, ..nothing() }
}

/// With no drag of any kind.
fn perfect_fluid() -> TactusVolumeDef {
    TactusVolumeDef { drag: 0.0, linear_drag: 0.0, bobbing_damping_ratio: 0.0, ..water() }
}

pub fn gravity_zone(gravity: TactusVec3) -> TactusVolumeDef {
    TactusVolumeDef { has_gravity: 1, gravity, ..nothing() }
}

pub fn cylinder(half_height: f32, radius: f32) -> TactusShapeId {
    output(|shape| unsafe { tactus_create_cylinder_shape(half_height, radius, shape) })
}

pub fn hull(points: &[Vec3]) -> TactusShapeId {
    output(|shape| unsafe { tactus_create_hull_shape(points.as_ptr().cast(), points.len(), shape) })
}

#[derive(Clone, Copy)]
pub struct Volume {
    world: Solver,
    pub body: TactusBodyId,
    pub sensor: TactusColliderId,
}

impl Volume {
    pub fn new(world: &Solver, kind: u32, shape: TactusShapeId, place: TactusTransform, def: &TactusVolumeDef) -> Self {
        let body = world.create_body(&body_def(kind, place));
        let sensor = world.create_collider(body, &TactusColliderDef { is_sensor: 1, ..collider_def(shape) });
        let volume = Self { world: *world, body, sensor };
        volume.set(def);
        volume
    }

    /// 1 km across and 100 m deep, with its surface at y = 0.
    pub fn lake(world: &Solver, def: &TactusVolumeDef) -> Self {
        Self::new(world, STATIC, cuboid(500.0, 50.0, 500.0), at(0.0, -50.0, 0.0), def)
    }

    pub fn set(self, def: &TactusVolumeDef) {
        ok(unsafe { tactus_set_volume_def(self.world.raw, self.sensor, def) });
    }

    fn edit_sensor(self, change: impl FnOnce(&mut TactusColliderDef)) {
        let mut def = sized(|def, size| unsafe { tactus_get_collider_def(self.world.raw, self.sensor, def, size) });
        change(&mut def);
        ok(unsafe { tactus_set_collider_def(self.world.raw, self.sensor, &def) });
    }
}

pub fn add_prop(world: &Solver, shape: TactusShapeId, density: f32, place: TactusTransform) -> TactusBodyId {
    world.add_with(&body_def(DYNAMIC, place), &TactusColliderDef { density, ..collider_def(shape) })
}

fn immersion(world: &Solver, body: TactusBodyId) -> TactusImmersion {
    sized(|immersion, size| unsafe { tactus_get_immersion(world.raw, body, immersion, size) })
}

pub fn run(world: &Solver, seconds: f64) {
    (0..(seconds / H).round() as u32).for_each(|_| world.update(H));
}

pub fn is_asleep(world: &Solver, body: TactusBodyId) -> bool {
    world.activity(body) == TACTUS_ACTIVITY_ASLEEP
}

/// Runs until the body sleeps, which it must within 20 s, and gives the seconds that it took.
#[track_caller]
pub fn settle(world: &Solver, body: TactusBodyId) -> f64 {
    let mut frames = (1..=1200).inspect(|_| world.update(H));
    let frame = frames.find(|_| is_asleep(world, body));
    f64::from(frame.unwrap_or_else(|| panic!("awake at {} m/s, {} rad/s", world.velocity(body), world.spin(body)))) * H
}
