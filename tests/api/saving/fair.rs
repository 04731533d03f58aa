//! A small world that has every feature. `tests/saved/v1/fair.solver` was made here.

// The gauntlet needs none of the ids.
#![allow(dead_code)]

use super::car::Model;
use super::props::{moving, sensor};
use super::support::*;

/// Each stall has a lane of its own along z.
pub struct Fair {
    pub floor: TactusBodyId,
    pub sleeper: TactusBodyId,
    pub ball: TactusBodyId,
    pub platform: TactusBodyId,
    pub lamp: TactusBodyId,
    pub cargo: TactusBodyId,
    pub door: TactusBodyId,
    pub hinge: TactusJointId,
    pub ragdoll: TactusRagdollId,
    pub walker: TactusBodyId,
    pub prop: TactusBodyId,
    pub driver: TactusBodyId,
    pub vehicle: TactusVehicleId,
    pub pool: TactusBodyId,
    pub cape: TactusClothId,
    /// Its slot has another body now.
    pub destroyed: TactusBodyId,
}

pub fn character(world: Solver, position: TactusPosition) -> TactusBodyId {
    let def = TactusCharacterDef { position, ..sized(|def, size| unsafe { tactus_character_def_init(def, size) }) };
    output(|body| unsafe { tactus_create_character(world.raw, &def, body) })
}

/// At a point in the world, about z.
pub fn joint(world: Solver, kind: u32, [body_a, body_b]: [TactusBodyId; 2], point: TactusPosition) -> TactusJointId {
    let def = TactusJointDef { kind, body_a, body_b, ..sized(|def, size| unsafe { tactus_joint_def_init(def, size) }) };
    output(|joint| unsafe { tactus_create_joint_at(world.raw, &def, point, v(0.0, 0.0, 1.0), joint) })
}

pub fn grip(world: Solver, prop: TactusBodyId, holder: TactusBodyId, hand: TactusTransform) {
    let def = TactusGripDef { holder, hand, ..sized(|def, size| unsafe { tactus_grip_def_init(def, size) }) };
    ok(unsafe { tactus_grip_body(world.raw, prop, &def) });
}

pub fn flood(world: Solver, body: TactusBodyId, shape: TactusShapeId, fluid_density: f32) -> TactusColliderId {
    let def = TactusVolumeDef { fluid_density, ..sized(|def, size| unsafe { tactus_volume_def_init(def, size) }) };
    let collider = world.create_collider(body, &sensor(shape));
    ok(unsafe { tactus_set_volume_def(world.raw, collider, &def) });
    collider
}

/// A level square of `count` by `count` vertices, 1 m wide, from the origin of `transform` along x and z.
pub fn sheet(world: Solver, count: u32, transform: TactusTransform) -> (TactusClothId, Vec<TactusVec3>) {
    let share = |index: u32| index as f32 / (count - 1) as f32;
    let vertices: Vec<_> = (0..count * count).map(|at| v(share(at % count), 0.0, share(at / count))).collect();
    let cells = (0..count * (count - 1)).filter(|at| at % count != count - 1);
    let indices: Vec<_> = cells.flat_map(|at| [0, count, 1, 1, count, count + 1].map(|corner| at + corner)).collect();
    let def = TactusClothDef {
        transform,
        vertices: vertices.as_ptr(),
        indices: indices.as_ptr(),
        vertex_count: vertices.len(),
        triangle_count: indices.len() / 3,
        ..sized(|def, size| unsafe { tactus_cloth_def_init(def, size) })
    };
    (output(|cloth| unsafe { tactus_create_cloth(world.raw, &def, cloth) }), vertices)
}

/// Two bones of 2 kg along x, 0.5 m apart. The root is kinematic, and the joint holds the other out.
pub fn arm(world: Solver, transform: TactusTransform) -> TactusRagdollId {
    let shape = sphere(0.1);
    let bones = [(TACTUS_NO_BONE, 0.0), (0, 0.5)].map(|(parent, x)| TactusBoneDef {
        parent,
        transform: at(x, 0.0, 0.0),
        shape,
        shape_offset: at(0.25, 0.0, 0.0),
        mass: 2.0,
        ..sized(|def, size| unsafe { tactus_bone_def_init(def, size) })
    });
    let def = TactusRagdollDef {
        mode: TACTUS_RAGDOLL_PINNED,
        transform,
        bones: bones.as_ptr(),
        bone_count: bones.len(),
        drive_hertz: 5.0,
        ..sized(|def, size| unsafe { tactus_ragdoll_def_init(def, size) })
    };
    output(|ragdoll| unsafe { tactus_create_ragdoll(world.raw, &def, ragdoll) })
}

impl Fair {
    pub fn new(world: Solver) -> Self {
        let (floor, cube, small) = (world.add_floor(), cube(), sphere(0.125));
        let dynamic = |transform| body_def(TACTUS_BODY_DYNAMIC, transform);
        let sleeper = world.add_with(
            &TactusBodyDef { user_data: 0xC0FFEE, mass: 8.0, ..dynamic(at(0.0, 0.5, 0.0)) },
            &TactusColliderDef { friction: 0.25, report_contacts: 1, user_data: 7, ..collider_def(cube) },
        );
        let destroyed = world.add(TACTUS_BODY_DYNAMIC, small, at(0.0, 5.0, 0.0));
        world.destroy_body(destroyed);
        world.step(1);
        let ball = world.add_with(&moving(at(0.0, 50.0, -5.0), v(3.0, 0.0, 0.0)), &collider_def(small));
        let mass = TactusMassDef { mass: 4.0, ..sized(|def, size| unsafe { tactus_mass_def_init(def, size) }) };
        ok(unsafe { tactus_set_mass_def(world.raw, ball, &mass) });
        world.ignore(ball, sleeper, true);

        let platform = world.add(TACTUS_BODY_KINEMATIC, cuboid(2.0, 0.25, 2.0), at(0.0, 0.75, 10.0));
        let (cargo, lamp) = (
            world.add_crate(at(0.0, 1.5, 10.0), v(0.0, 0.0, 0.0)),
            world.add(TACTUS_BODY_KINEMATIC, small, at(0.0, 0.0, 0.0)),
        );
        world.attach(lamp, platform, at(1.5, 2.0, 0.0));

        let door = world.add(TACTUS_BODY_DYNAMIC, small, at(0.0, 2.0, 20.0));
        let hinge = joint(world, TACTUS_JOINT_HINGE, [0, door], p(0.0, 2.0, 20.0));
        ok(tactus_set_joint_motor(world.raw, hinge, TACTUS_JOINT_AXIS_ANGULAR_X, 1.5, 100.0));
        let ragdoll = arm(world, at(0.0, 2.0, 25.0));

        let (walker, prop) =
            (character(world, p(0.0, 0.0, 30.0)), world.add(TACTUS_BODY_DYNAMIC, small, at(0.0, 1.0, 31.0)));
        ok(tactus_steer_character(world.raw, walker, v(1.0, 0.0, 0.0), 0.0));
        grip(world, prop, walker, at(0.0, 1.0, 1.0));
        let (car, driver) =
            (Model::car().place(world, at(-20.0, 0.0, -20.0), Vec3::Z * 5.0), character(world, p(0.0, 0.0, 0.0)));
        ok(tactus_seat_character(world.raw, driver, car.body, at(0.0, 0.5, 0.0)));
        car.drive(0.25, 0.0, 0.125, 0.0);

        let pool = world.create_body(&body_def(TACTUS_BODY_STATIC, at(0.0, 1.0, 40.0)));
        flood(world, pool, cuboid(2.0, 1.0, 2.0), 1000.0);
        world.add_with(&TactusBodyDef { mass: 500.0, ..dynamic(at(0.0, 2.0, 40.0)) }, &collider_def(cube));

        let (cape, rest) = sheet(world, 3, at(-1.0, 4.0, 10.0));
        (0..3).for_each(|vertex| ok(tactus_pin_cloth(world.raw, cape, vertex, platform)));
        let targets: Vec<_> = rest.iter().map(|rest| v(rest.x - 1.0, 3.25, rest.z)).collect();
        ok(unsafe { tactus_skin_cloth(world.raw, cape, platform, [0.25; 9].as_ptr(), null(), 9) });
        ok(unsafe { tactus_set_cloth_targets(world.raw, cape, targets.as_ptr(), 9) });

        let vehicle = car.id;
        [cube, small].into_iter().for_each(|shape| ok(tactus_release_shape(shape)));
        Self {
            floor,
            sleeper,
            ball,
            platform,
            lamp,
            cargo,
            door,
            hinge,
            ragdoll,
            walker,
            prop,
            driver,
            vehicle,
            pool,
            cape,
            destroyed,
        }
    }

    /// It goes along x at 0.5 m/s.
    pub fn platform_at(seconds: f64) -> TactusTransform {
        at(0.5 * seconds, 0.75, 10.0)
    }
}
