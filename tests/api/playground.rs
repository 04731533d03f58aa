//! A scene with some of everything, for tests of the solver as a whole.

use crate::support::*;

pub struct Playground {
    pub crates: Vec<TactusBodyId>,
    pub pusher: TactusBodyId,
    pub character: TactusBodyId,
    pub flag: TactusClothId,
    pub vehicle: TactusVehicleId,
}

impl Playground {
    /// 20 crates in the way of a pusher, a sensor behind them, a chain, a character, a flag and a parked car.
    pub fn new(world: Solver) -> Self {
        world.add_floor();
        let place =
            |index: u32| at(f64::from(index % 5) * 1.1, 0.5 + f64::from(index / 10), f64::from(index / 5 % 2) * 1.2);
        let crates = (0..20).map(|index| world.add_crate(place(index), v(0.0, 0.0, 0.0))).collect();
        let pusher = world.add(TACTUS_BODY_KINEMATIC, cuboid(0.5, 1.0, 2.0), at(-2.0, 1.0, 0.5));
        let sensor = TactusColliderDef { is_sensor: 1, ..collider_def(cuboid(1.0, 2.0, 4.0)) };
        world.add_with(&body_def(TACTUS_BODY_STATIC, at(6.5, 2.0, 0.0)), &sensor);
        add_chain(world, dvec3(0.0, 5.0, -10.0), 4);
        let flag = add_flag(world, at(-0.3, 2.6, 0.0), pusher);
        let (character, vehicle) = (add_character(world, p(2.0, 0.0, 4.0)), add_car(world, at(-20.0, 0.65, 20.0)));
        Self { crates, pusher, character, flag, vehicle }
    }
}

/// Its centre rests 0.65 m over the ground. Its handbrake is on.
pub fn add_car(world: Solver, transform: TactusTransform) -> TactusVehicleId {
    let wheels = [(0.8, 1.3), (-0.8, 1.3), (0.8, -1.3), (-0.8, -1.3)].map(|(x, z)| TactusWheelDef {
        position: v(x, -0.3, z),
        max_steer_angle: if z > 0.0 { 0.5 } else { 0.0 },
        ..sized(|def, size| unsafe { tactus_wheel_def_init(def, size) })
    });
    let def = TactusVehicleDef {
        body: world.add(TACTUS_BODY_DYNAMIC, cuboid(0.8, 0.25, 2.0), transform),
        wheels: wheels.as_ptr(),
        wheel_count: wheels.len(),
        ..sized(|def, size| unsafe { tactus_vehicle_def_init(def, size) })
    };
    let vehicle = output(|vehicle| unsafe { tactus_create_vehicle(world.raw, &def, vehicle) });
    ok(tactus_set_vehicle_input(world.raw, vehicle, 0.0, 0.0, 0.0, 1.0));
    vehicle
}

/// A level square of 6 x 6 vertices, 0.2 m apart, with its first row pinned to `pole`.
pub fn add_flag(world: Solver, transform: TactusTransform, pole: TactusBodyId) -> TactusClothId {
    let (vertices, triangles) = grid(6, |x, z| v(0.2 * z - 1.0, 0.0, 0.2 * x));
    let def = TactusClothDef {
        transform,
        vertices: vertices.as_ptr(),
        indices: triangles.as_ptr().cast(),
        vertex_count: vertices.len(),
        triangle_count: triangles.len(),
        ..sized(|def, size| unsafe { tactus_cloth_def_init(def, size) })
    };
    let cloth = output(|cloth| unsafe { tactus_create_cloth(world.raw, &def, cloth) });
    (0..6).for_each(|vertex| ok(tactus_pin_cloth(world.raw, cloth, vertex, pole)));
    cloth
}

pub fn drawn_cloth(world: Solver, cloth: TactusClothId) -> Vec<Vec3> {
    list(|items: *mut Vec3, room, count| unsafe {
        tactus_get_interpolated_cloth(world.raw, cloth, p(0.0, 0.0, 0.0), items.cast(), room, count)
    })
}

/// Balls that hang straight down from `top`, 1 m apart.
pub fn add_chain(world: Solver, top: DVec3, links: u32) -> Vec<TactusBodyId> {
    let mut def: TactusJointDef = sized(|def, size| unsafe { tactus_joint_def_init(def, size) });
    (def.kind, def.frame_a, def.frame_b) = (TACTUS_JOINT_BALL, posed(top, Quat::IDENTITY), at(0.0, 0.5, 0.0));
    let add_link = |link: u32| {
        def.body_b = world.add(TACTUS_BODY_DYNAMIC, sphere(0.2), at(top.x, top.y - 0.5 - f64::from(link), top.z));
        ok(unsafe { tactus_create_joint(world.raw, &def, null_mut()) });
        (def.body_a, def.frame_a) = (def.body_b, at(0.0, -0.5, 0.0));
        def.body_b
    };
    (0..links).map(add_link).collect()
}

pub fn add_character(world: Solver, position: TactusPosition) -> TactusBodyId {
    let def = TactusCharacterDef { position, ..sized(|def, size| unsafe { tactus_character_def_init(def, size) }) };
    output(|body| unsafe { tactus_create_character(world.raw, &def, body) })
}

/// A level mesh of `side` x `side` squares of 1 m, at y = 0.
pub fn level(side: u32) -> TactusShapeId {
    let (vertices, triangles) = grid(side + 1, |x, z| v(x - 0.5 * side as f32, 0.0, z - 0.5 * side as f32));
    output(|shape| unsafe {
        tactus_create_mesh_shape(vertices.as_ptr(), vertices.len(), triangles.as_ptr().cast(), triangles.len(), shape)
    })
}

fn grid(count: u32, place: impl Fn(f32, f32) -> TactusVec3) -> (Vec<TactusVec3>, Vec<[u32; 3]>) {
    let cells = (0..count * (count - 1)).filter(|at| at % count != count - 1);
    let triangles = cells.flat_map(|at| [[at, at + count, at + 1], [at + 1, at + count, at + count + 1]]);
    ((0..count * count).map(|at| place((at % count) as f32, (at / count) as f32)).collect(), triangles.collect())
}

/// Unit cubes that stand apart on y = 0.
pub fn add_field(world: Solver, count: u32) -> Vec<TactusBodyId> {
    let (shape, place) =
        (cube(), |index: u32| at(f64::from(index % 32) * 1.5 - 24.0, 0.5, f64::from(index / 32) * 1.5 - 24.0));
    (0..count).map(|index| world.add(TACTUS_BODY_DYNAMIC, shape, place(index))).collect()
}

pub fn state_hash(world: Solver) -> u64 {
    output(|hash| unsafe { tactus_get_state_hash(world.raw, hash) })
}

pub fn profile(world: Solver, span: u32) -> TactusProfile {
    sized(|profile, size| unsafe { tactus_get_profile(world.raw, span, profile, size) })
}

pub struct Snapshot(pub *mut TactusSnapshot);

impl Snapshot {
    pub fn of(world: Solver) -> Self {
        Self(output(|snapshot| unsafe { tactus_take_snapshot(world.raw, snapshot) }))
    }

    pub fn restore(&self, world: Solver) {
        ok(tactus_restore_snapshot(world.raw, self.0));
    }

    pub fn bytes(&self) -> usize {
        output(|bytes| unsafe { tactus_get_snapshot_size(self.0, bytes) })
    }
}

impl Drop for Snapshot {
    fn drop(&mut self) {
        ok(tactus_destroy_snapshot(self.0));
    }
}
