//! Settings of solvers, bodies and colliders; mass; activity.

use crate::support::*;

fn def_of(world: &World, body: TactusBodyId) -> TactusBodyDef {
    sized(|def, size| unsafe { tactus_get_body_def(world.raw, body, def, size) })
}

fn mass_of(world: &World, body: TactusBodyId) -> TactusMassDef {
    sized(|def, size| unsafe { tactus_get_mass_def(world.raw, body, def, size) })
}

fn observe(world: &World, xs: &[f64]) {
    let positions: Vec<_> = xs.iter().map(|&x| p(x, 0.0, 0.0)).collect();
    ok(unsafe { tactus_set_observers(world.raw, positions.as_ptr(), positions.len(), 100.0) });
}

#[test]
fn every_body_setting_can_be_read_and_changed() {
    let world = World::new();
    let plain = body_def(TACTUS_BODY_DYNAMIC, at(1.0, 2.0, 3.0));
    let changed = TactusBodyDef {
        kind: TACTUS_BODY_KINEMATIC,
        is_bullet: 1,
        is_enabled: 0,
        user_data: 7,
        mass: 3.0,
        gravity_scale: -2.0,
        linear_damping: 0.1,
        angular_damping: 0.2,
        locked_linear_axes: TACTUS_AXIS_Y,
        locked_angular_axes: TACTUS_AXIS_X | TACTUS_AXIS_Z,
        sleep_speed: 0.3,
        wake_impulse: 0.4,
        report_sleep: 1,
        always_simulate: 1,
        smoothing: TACTUS_SMOOTHING_NONE,
        ..plain
    };
    for (first, second) in [(plain, changed), (changed, plain)] {
        let body = world.create_body(&first);
        assert_eq!(def_of(&world, body), first);
        ok(unsafe { tactus_set_body_def(world.raw, body, &TactusBodyDef { transform: at(9.0, 9.0, 9.0), ..second }) });
        assert_eq!(def_of(&world, body), second);
    }
}

#[test]
fn a_collider_can_be_changed_after_its_shape_is_released() {
    let world = World::new();
    let (body, shape) = (world.create_body(&body_def(TACTUS_BODY_STATIC, at(0.0, 0.0, 0.0))), cube());
    let colliders = [(); 3].map(|()| world.create_collider(body, &collider_def(shape)));
    ok(tactus_release_shape(shape));
    let changed =
        TactusColliderDef { offset: at(4.0, 0.0, 0.0), friction: 0.1, layers: 6, user_data: 5, ..collider_def(shape) };
    ok(unsafe { tactus_set_collider_def(world.raw, colliders[1], &changed) });
    assert_eq!(sized(|def, size| unsafe { tactus_get_collider_def(world.raw, colliders[1], def, size) }), changed);
    assert_eq!(world.ray(p(4.0, 5.0, 0.0), v(0.0, -9.0, 0.0)).collider, colliders[1]);
    ok(tactus_destroy_collider(world.raw, colliders[0]));
    assert_eq!(
        list(|items, room, count| unsafe { tactus_get_body_colliders(world.raw, body, items, room, count) }),
        colliders[1..]
    );
    assert_eq!(output(|owner| unsafe { tactus_get_collider_body(world.raw, colliders[2], owner) }), body);
}

#[test]
fn solver_settings_can_be_read_and_changed() {
    let world = World::new();
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
    let read = || sized(|def, size| unsafe { tactus_get_solver_def(world.raw, def, size) });
    let changed =
        TactusSolverDef { gravity: v(2.0, 0.0, 0.0), step_seconds: 0.01, sub_steps: 2, max_events: 5, ..read() };
    ok(unsafe { tactus_set_solver_def(world.raw, &changed) });
    assert_eq!(format!("{:?}", read()), format!("{changed:?}"));
    world.update(0.05);
    near(world.velocity(body).x, 0.1, 1e-6);
}

#[test]
fn mass_adds_up_over_colliders_and_can_be_given() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let body = world.create_body(&body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.0, 0.0)));
    for (x, density, is_sensor) in [(0.0, 3.0, 0), (4.0, 1.0, 0), (9.0, 50.0, 1)] {
        world.create_collider(
            body,
            &TactusColliderDef { offset: at(x, 0.0, 0.0), density, is_sensor, ..collider_def(cube()) },
        );
    }
    let mass = mass_of(&world, body);
    assert_eq!((mass.mass, mass.center), (4.0, v(1.0, 0.0, 0.0)));
    near(mass.inertia.x, 4.0 / 6.0, 1e-6);
    near(mass.inertia.y, 4.0 / 6.0 + 3.0 * 1.0 + 1.0 * 9.0, 1e-5);
    world.apply_impulse(body, v(4.0, 0.0, 0.0));

    ok(tactus_set_mass(world.raw, body, 8.0));
    near(mass_of(&world, body).inertia.x, 8.0 / 6.0, 1e-6);
    world.apply_impulse(body, v(8.0, 0.0, 0.0));

    let given = TactusMassDef { mass: 2.0, off_diagonal_inertia: v(0.1, 0.2, 0.3), ..mass };
    ok(unsafe { tactus_set_mass_def(world.raw, body, &given) });
    world.create_collider(body, &collider_def(cube()));
    assert_eq!(mass_of(&world, body), given);
    world.apply_impulse(body, v(2.0, 0.0, 0.0));
    world.step(1);
    near(world.velocity(body).x, 3.0, 1e-5);
}

#[test]
fn a_body_changes_kind_where_it_is() {
    let world = World::new();
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(6.0, 0.0, 0.0));
    for kind in [TACTUS_BODY_STATIC, TACTUS_BODY_KINEMATIC] {
        world.step(5);
        let pose = world.transform(body);
        ok(tactus_set_body_kind(world.raw, body, kind));
        world.step(5);
        assert_eq!((world.transform(body), world.velocity(body)), (pose, Vec3::ZERO));
        ok(tactus_set_body_kind(world.raw, body, TACTUS_BODY_DYNAMIC));
        world.step(1);
        near(world.velocity(body).y, -G * H, 1e-6);
    }
}

#[test]
fn sleeping_and_waking_show_at_once() {
    let world = World::new();
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(6.0, 0.0, 0.0));
    world.start(1);
    ok(tactus_sleep_body(world.raw, body));
    for _ in 0..3 {
        assert_eq!((world.activity(body), world.velocity(body)), (TACTUS_ACTIVITY_ASLEEP, Vec3::ZERO));
        world.step(1);
    }
    near(world.position(body).x, 0.1, 1e-6);
    ok(tactus_wake_body(world.raw, body));
    assert_eq!(world.activity(body), TACTUS_ACTIVITY_AWAKE);
}

#[test]
fn a_body_out_of_range_keeps_its_state_while_its_floor_is_unloaded() {
    let world = World::new();
    let add_floor = || world.add(TACTUS_BODY_STATIC, cuboid(50.0, 0.5, 50.0), at(500.0, -0.5, 0.0));
    let (floor, far) = (add_floor(), world.add_crate(at(500.0, 0.5, 0.0), v(3.0, 0.0, 0.0)));
    let watched = [50.0, 950.0].map(|x| world.add_crate(at(x, 0.0, 0.0), v(0.0, 0.0, 0.0)));
    observe(&world, &[0.0, 1000.0]);
    world.step(1);
    let (pose, velocity) = (world.transform(far), world.velocity(far));
    assert_eq!(world.activity(far), TACTUS_ACTIVITY_OUT_OF_RANGE);
    watched.into_iter().for_each(|body| near(world.velocity(body).y, -G * H, 1e-6));
    near(velocity.x, 3.0, 0.1);

    world.destroy_body(floor);
    (0..600).for_each(|_| world.update(H));
    assert_eq!((world.transform(far), world.drawn(far), world.velocity(far)), (pose, pose, velocity));
    assert_eq!(world.ray(p(500.0, 5.0, 0.0), v(0.0, -9.0, 0.0)).body, far);

    add_floor();
    observe(&world, &[450.0]);
    world.update(H);
    assert_eq!(world.activity(far), TACTUS_ACTIVITY_AWAKE);
    near(world.position(far).distance(position_of(pose)), 3.0 * H, 0.005);
}

#[test]
fn one_body_in_range_keeps_all_that_it_touches_running() {
    let world = World::with(|def| def.enable_sleep = 0);
    world.add(TACTUS_BODY_STATIC, cuboid(20.0, 0.5, 5.0), at(100.0, -0.5, 0.0));
    let row: Vec<_> = (98..=104).map(|x| world.add_crate(at(x.into(), 0.5, 0.0), v(0.0, 0.0, 0.0))).collect();
    world.step(2);
    observe(&world, &[0.0]);
    world.step(60);
    row.into_iter().for_each(|body| assert_eq!(world.activity(body), TACTUS_ACTIVITY_AWAKE));
}
