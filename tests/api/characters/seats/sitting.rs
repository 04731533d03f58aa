//! Where a seated character is, and what it meets.

use super::*;

#[test]
fn it_and_what_it_holds_are_drawn_on_a_fast_rolling_car() {
    for (mode, fps, jitter) in every_loop() {
        let world = World::in_space(mode);
        let car = add_car(&world, at(0.0, 0.0, 0.0), Vec3::Z * FAST);
        world.set_spin(car, v(0.3, 0.5, 4.0));
        let driver = Walker::new(&world, 50.0, 0.0, 50.0);
        let lance = add_lance(&world, &driver);
        run(&world, 5);
        let offset = posed(position_of(seat()), Quat::from_rotation_x(-0.3));
        driver.sit(car, offset);
        for (_, seconds) in play(fps, jitter, 1.0) {
            world.update(seconds);
            assert_on(world.drawn(car), offset, world.drawn(driver.body));
            assert_on(world.transform(car), offset, world.transform(driver.body));
            assert_on(world.drawn(driver.body), at(0.8, 1.2, 0.0), world.drawn(lance));
            let moved = world.moved();
            assert_eq!(moved.contains(&driver.body), moved.contains(&car));
        }
        near(world.velocity(car).distance(Vec3::Z * FAST), 0.0, 1e-4);
    }
}

#[test]
fn one_that_a_hook_moved_is_drawn_on_a_posed_boat() {
    for mode in MODES {
        let mut world = World::in_mode(mode);
        let boat = world.add(KINEMATIC, cuboid(2.0, 0.5, 5.0), at(0.0, 0.0, 0.0));
        let sailor = Walker::new(&world, 0.0, 0.5, 0.0);
        let body = sailor.body;
        world.hook(TACTUS_HOOK_BEFORE_STEP, 0, move |solver, _| {
            _ = tactus_move_character(solver.raw, body, v(0.01, -0.1, 0.0));
        });
        run(&world, 5);
        sailor.sit(boat, seat());
        for (time, seconds) in play(144.0, 0.2, 0.5) {
            world.move_kinematic(boat, posed(DVec3::Z * 83.0 * time, Quat::from_rotation_z(time as f32)));
            world.update(seconds);
            assert_on(world.drawn(boat), seat(), world.drawn(body));
        }
    }
}

#[test]
fn a_car_crashes_and_rolls_through_crates_as_it_does_empty() {
    let crash = |mode, has_driver: bool| {
        let world = World::in_mode(mode);
        world.add_floor();
        world.add(STATIC, cuboid(9.0, 3.0, 0.5), at(0.0, 3.0, 25.0));
        let car = add_car(&world, at(0.0, 2.0, 0.0), Vec3::Z * 30.0);
        world.set_spin(car, v(0.0, 0.0, 6.0));
        let crates = (0..24).map(|n| {
            world.add_crate(at(f64::from(n % 6) * 1.1 - 3.0, 0.5, f64::from(n / 6 * 4 + 8)), v(0.0, 0.0, 0.0))
        });
        let bodies: Vec<_> = crates.chain([car]).collect();
        if has_driver {
            add_lance(&world, &add_driver(&world, car));
        }
        run(&world, 120);
        bodies.into_iter().map(|body| world.transform(body)).collect::<Vec<_>>()
    };
    for mode in MODES {
        assert_eq!(crash(mode, true), crash(mode, false));
    }
}

#[test]
fn nothing_shoves_it_and_it_stops_nothing() {
    let world = World::in_space(MODES[0]);
    let chair = world.add(STATIC, cuboid(0.3, 0.1, 0.3), at(0.0, -0.5, 0.0));
    let sitter = Walker::new(&world, 0.0, 0.0, 0.0);
    // These already have their pairs with it when it sits down.
    let rock = add_car(&world, at(0.0, 1.0, -2.35), Vec3::Z);
    run(&world, 1);
    sitter.sit(chair, at(0.0, 0.5, 0.0));
    run(&world, 300);
    assert_eq!((world.velocity(rock), sitter.feet()), (Vec3::Z, DVec3::ZERO));

    let passer = Walker::new(&world, -2.0, 0.0, 0.0);
    passer.shift(Vec3::X * 4.0);
    run(&world, 1);
    near(passer.feet().x, 2.0, 1e-4);

    let blast = sized(|def, size| unsafe { tactus_explosion_def_init(def, size) });
    ok(unsafe { tactus_explode(world.raw, &TactusExplosionDef { position: p(-1.0, 1.0, 0.0), ..blast }, null()) });
    run(&world, 5);
    assert!(vector(passer.state().push_velocity).x > 0.0);
    assert_eq!((vector(sitter.state().push_velocity), sitter.feet()), (Vec3::ZERO, DVec3::ZERO));
}

#[test]
fn rays_hit_it_and_sensors_see_it_even_those_of_its_car() {
    for mode in MODES {
        let world = World::in_space(mode);
        let car = add_car(&world, at(0.0, 0.0, 0.0), Vec3::Z * FAST);
        let sensor = |shape, offset| TactusColliderDef { is_sensor: 1, offset, ..collider_def(shape) };
        world.create_collider(car, &sensor(cube(), at(0.0, 1.0, 0.0)));
        // A thin beam that only the head is high enough for.
        let gate =
            world.add_with(&body_def(STATIC, at(0.0, 1.3, 20.0)), &sensor(cuboid(5.0, 0.05, 0.05), at(0.0, 0.0, 0.0)));
        let driver = add_driver(&world, car);
        run(&world, 30);
        let events = world.events().into_iter().filter(|event| event.body_b == driver.body);
        let events: Vec<_> = events.map(|event| (event.kind, event.body_a)).collect();
        let (enter, exit) = (TACTUS_EVENT_SENSOR_ENTER, TACTUS_EVENT_SENSOR_EXIT);
        assert_eq!(events, [(enter, car), (enter, gate), (exit, gate)]);
        let hit = world.ray((driver.feet() + dvec3(5.0, 1.0, 0.0)).into(), v(-10.0, 0.0, 0.0));
        assert_eq!(hit.body, driver.body);
        near(hit.point.x, 0.4 + 0.3, 1e-3);
    }
}

#[test]
fn it_says_where_it_sits_and_refuses_to_walk() {
    let world = World::in_space(MODES[0]);
    let car = add_car(&world, at(0.0, 0.0, 0.0), Vec3::Z * 10.0);
    let driver = Walker::new(&world, 9.0, 0.0, 0.0);
    let (raw, body) = (world.raw, driver.body);
    refused(unsafe { tactus_unseat_character(raw, body, door(), null_mut()) }, BAD_STATE, "not seated");
    refused(tactus_seat_character(raw, car, body, seat()), BAD_STATE, "no character");
    // What was asked for before is dropped.
    driver.shift(Vec3::X);
    ok(tactus_steer_character(raw, body, v(3.0, 0.0, 0.0), 5.0));
    driver.sit(car, seat());
    run(&world, 5);
    let (state, mut offset) = (driver.state(), door());
    assert_eq!((state.ground_state, state.ground_body), (TACTUS_GROUND_STATE_SEATED, car));
    assert_eq!(vector(state.ground_velocity), Vec3::Z * 10.0);
    assert_eq!(output(|parent| unsafe { tactus_get_attachment(raw, body, parent, &mut offset) }), car);
    assert_on(world.transform(car), offset, world.transform(body));
    assert_on(world.transform(car), seat(), world.transform(body));
    let calls: [&dyn Fn() -> TactusStatus; 7] = [
        &|| tactus_steer_character(raw, body, v(1.0, 0.0, 0.0), 0.0),
        &|| tactus_move_character(raw, body, v(1.0, 0.0, 0.0)),
        &|| tactus_turn_character(raw, body, quat(Quat::IDENTITY)),
        &|| tactus_teleport_body(raw, body, door()),
        &|| tactus_teleport_assembly(raw, body, door()),
        &|| tactus_shift_body(raw, body, p(1.0, 0.0, 0.0)),
        &|| tactus_attach_body(raw, body, car, door()),
    ];
    calls.iter().for_each(|call| refused(call(), BAD_STATE, "is seated"));
}

#[test]
fn a_parked_car_sleeps_with_its_driver() {
    let world = World::new();
    world.add_floor();
    let car = add_car(&world, at(0.0, 0.5, 0.0), Vec3::ZERO);
    let driver = add_driver(&world, car);
    for _ in 0..120 {
        driver.sit(car, seat());
        world.update(H);
    }
    assert_eq!(world.activity(car), TACTUS_ACTIVITY_ASLEEP);
}
