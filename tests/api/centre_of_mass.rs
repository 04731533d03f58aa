//! Moving a body's centre of mass pushes nothing, and reads say so at once.

use crate::measures::*;
use crate::props::*;
use crate::support::*;

fn point_velocity(world: &World, body: TactusBodyId, point: DVec3) -> Vec3 {
    vector(output(|velocity| unsafe { tactus_get_point_velocity(world.raw, body, point.into(), velocity) }))
}

fn weight_at(x: f64) -> TactusColliderDef {
    TactusColliderDef { offset: at(x, 0.0, 0.0), ..collider_def(cuboid(0.25, 0.25, 0.25)) }
}

/// Two cubes 2 m apart that drift and spin, and the collider of the one at +x.
fn add_dumbbell(world: &World) -> (TactusBodyId, TactusColliderId) {
    let def = TactusBodyDef { angular_velocity: v(0.0, 5.0, 0.0), ..moving(at(0.0, 0.0, 0.0), v(1.0, 2.0, 0.0)) };
    let body = world.add_with(&def, &weight_at(-1.0));
    (body, world.create_collider(body, &weight_at(1.0)))
}

fn change_collider(world: &World, collider: TactusColliderId, def: TactusColliderDef) {
    ok(unsafe { tactus_set_collider_def(world.raw, collider, &def) });
}

fn set_centre(world: &World, body: TactusBodyId, center: TactusVec3) {
    ok(unsafe { tactus_set_mass_def(world.raw, body, &TactusMassDef { center, ..mass_of(world, body) }) });
}

const CHANGES: [fn(&World, TactusBodyId, TactusColliderId); 6] = [
    |world, _, end| ok(tactus_destroy_collider(world.raw, end)),
    |world, body, _| _ = world.create_collider(body, &weight_at(3.0)),
    |world, _, end| change_collider(world, end, weight_at(2.0)),
    |world, _, end| change_collider(world, end, TactusColliderDef { density: 9000.0, ..weight_at(1.0) }),
    |world, _, end| change_collider(world, end, TactusColliderDef { is_sensor: 1, ..weight_at(1.0) }),
    |world, body, _| set_centre(world, body, v(0.5, 0.2, -0.7)),
];

#[track_caller]
fn same(actual: Vec3, expected: Vec3) {
    assert!(actual.distance(expected) < 1e-3, "{actual} is not {expected}");
}

#[test]
fn every_point_keeps_its_velocity_when_the_centre_moves() {
    for (mode, change) in MODES.into_iter().flat_map(|mode| CHANGES.map(|change| (mode, change))) {
        for steps_in_flight in [0, 1, 3] {
            let [world, unchanged] = [(); 2].map(|()| World::in_space(mode));
            let [(body, end), (twin, _)] = [&world, &unchanged].map(add_dumbbell);
            let check = || {
                for point in [centre_of(&world, body), dvec3(1.0, 2.0, 3.0)] {
                    same(point_velocity(&world, body, point), point_velocity(&unchanged, twin, point));
                }
                same(world.velocity(body), point_velocity(&unchanged, twin, centre_of(&world, body)));
                let def = sized(|def, size| unsafe { tactus_get_body_def(world.raw, body, def, size) });
                assert_eq!(def.linear_velocity, world.velocity(body).into());
            };
            for each in [&world, &unchanged] {
                each.step(10);
                each.start(steps_in_flight);
            }
            change(&world, body, end);
            check();
            world.complete();
            unchanged.complete();
            check();
            let read = world.velocity(body);
            world.step(1);
            same(world.velocity(body), read);
        }
    }
}

#[test]
fn a_body_that_no_step_has_moved_keeps_the_velocity_that_it_was_given() {
    for (change, is_disabled) in CHANGES.into_iter().flat_map(|change| [(change, false), (change, true)]) {
        let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
        let (body, end) = add_dumbbell(&world);
        if is_disabled {
            ok(tactus_set_body_enabled(world.raw, body, 0));
            world.step(3);
        }
        change(&world, body, end);
        ok(tactus_set_body_enabled(world.raw, body, 1));
        same(world.velocity(body), vec3(1.0, 2.0, 0.0));
        world.step(1);
        same(world.velocity(body), vec3(1.0, 2.0, 0.0));
    }
}

#[test]
fn later_writes_build_on_the_velocity_of_the_new_centre() {
    type Write = (fn(&World, TactusBodyId), fn(Vec3) -> Vec3);
    let writes: [Write; 4] = [
        (
            |world, body| ok(tactus_set_linear_velocity_axes(world.raw, body, v(7.0, 0.0, 0.0), TACTUS_AXIS_X)),
            |was| was.with_x(7.0),
        ),
        (|world, body| world.set_spin(body, v(0.0, 0.0, 0.0)), |was| was),
        (|world, body| world.teleport(body, at(5.0, 0.0, 0.0)), |was| was),
        // The cube that is left weighs 125 kg.
        (|world, body| world.apply_impulse(body, v(0.0, 125.0, 0.0)), |was| was + Vec3::Y),
    ];
    for (write, expected) in writes {
        let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
        let (body, end) = add_dumbbell(&world);
        world.step(10);
        ok(tactus_destroy_collider(world.raw, end));
        let was = world.velocity(body);
        near(was.distance(vec3(1.0, 2.0, 0.0)), 5.0, 1e-3);
        write(&world, body);
        world.step(1);
        same(world.velocity(body), expected(was));
    }
}

#[test]
fn a_swung_prop_that_is_let_go_has_the_velocity_of_its_centre() {
    for (mode, steps_in_flight) in MODES.into_iter().flat_map(|mode| [(mode, 0), (mode, 2)]) {
        let world = World::in_space(mode);
        let body = world.add_with(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 0.0)), &weight_at(2.0));
        world.set_spin(body, v(0.0, 3.0, 0.0));
        let swing = || (3.0 * Vec3::Y).cross(centre_of(&world, body).as_vec3());
        world.step(10);
        world.start(steps_in_flight);
        ok(tactus_set_body_kind(world.raw, body, TACTUS_BODY_DYNAMIC));
        same(world.velocity(body), swing());
        world.complete();
        let released = swing();
        same(world.velocity(body), released);
        world.step(1);
        same(world.velocity(body), released);
    }
}

fn write_anything(world: &World, body: TactusBodyId, end: TactusColliderId, random: &mut Random) {
    let [x, y, z] = [(); 3].map(|()| random.between(-2.0, 2.0) as f32);
    let axes = 1 + random.below(7) as u32;
    match random.below(10) {
        0 | 1 => change_collider(world, end, weight_at(x.into())),
        2 => set_centre(world, body, v(x, y, z)),
        3 => ok(tactus_set_mass(world.raw, body, 0.0)),
        4 => ok(tactus_set_linear_velocity_axes(world.raw, body, v(x, y, z), axes)),
        5 => ok(tactus_set_angular_velocity_axes(world.raw, body, v(x, y, z), axes)),
        6 => ok(tactus_set_rotation(world.raw, body, quat(Quat::from_scaled_axis(vec3(x, y, z))))),
        7 => ok(tactus_shift_body(world.raw, body, vec3(x, y, z).as_dvec3().into())),
        8 => ok(tactus_set_body_kind(world.raw, body, TACTUS_BODY_DYNAMIC)),
        _ => {
            ok(tactus_set_body_kind(world.raw, body, TACTUS_BODY_KINEMATIC));
            world.set_spin(body, v(x, y, z));
        }
    }
}

#[test]
fn after_any_writes_the_velocity_that_is_read_is_the_one_that_the_next_step_keeps() {
    for seed in 0..90 {
        let (world, mut random) = (World::in_space(MODES[seed % 3]), Random(seed as u64));
        let (body, end) = add_dumbbell(&world);
        for _ in 0..10 {
            world.start(random.below(3) as u32);
            (0..random.below(8)).for_each(|_| write_anything(&world, body, end, &mut random));
            world.complete();
            let read = world.velocity(body);
            world.step(1);
            assert!(world.velocity(body).distance(read) < 1e-3, "seed {seed}: {read}, then {}", world.velocity(body));
        }
    }
}
