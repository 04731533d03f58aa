//! What sleeps in a volume wakes when that changes.

use super::*;

#[test]
fn whatever_takes_the_water_away_wakes_what_floats_in_it() {
    let changes: [fn(&Solver, Volume); 9] = [
        |world, lake| ok(tactus_clear_volume(world.raw, lake.sensor)),
        |_, lake| lake.set(&nothing()),
        |world, lake| ok(tactus_destroy_collider(world.raw, lake.sensor)),
        |world, lake| world.destroy_body(lake.body),
        |world, lake| ok(tactus_set_body_enabled(world.raw, lake.body, 0)),
        |world, lake| world.teleport(lake.body, at(0.0, -90.0, 0.0)),
        |_, lake| lake.edit_sensor(|def| def.mask = 2),
        |_, lake| lake.edit_sensor(|def| def.shape = cube()),
        |world, _| _ = Volume::lake(world, &TactusVolumeDef { fluid_density: 1e-3, ..water() }),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let world = World::in_mode(MODES[index % 3]);
        let lake = Volume::lake(&world, &water());
        let ball = add_prop(&world, sphere(0.5), 500.0, at(0.0, 0.0, 0.0));
        settle(&world, ball);
        change(&world, lake);
        run(&world, 1.0);
        near(world.velocity(ball).y, -G, 0.5);
    }
}

#[test]
fn a_sleeper_that_the_water_no_longer_meets_sinks() {
    let world = World::new();
    Volume::lake(&world, &water());
    let ball = world.create_body(&body_def(DYNAMIC, at(0.0, 0.0, 0.0)));
    let def = TactusColliderDef { density: 500.0, ..collider_def(sphere(0.5)) };
    let collider = world.create_collider(ball, &def);
    settle(&world, ball);
    ok(unsafe { tactus_set_collider_def(world.raw, collider, &TactusColliderDef { mask: 2, ..def }) });
    world.step(60);
    near(world.velocity(ball).y, -G, 0.01);
}

#[test]
fn water_that_is_put_round_a_sleeper_lifts_it() {
    for is_moved in [false, true] {
        let world = World::new();
        world.add_floor();
        let add_pool = |x| Volume::new(&world, STATIC, cuboid(5.0, 1.0, 5.0), at(x, 1.0, 0.0), &water());
        let (far, ball) = (add_pool(50.0), add_prop(&world, sphere(0.2), 500.0, at(0.0, 0.2, 0.0)));
        settle(&world, ball);
        if is_moved {
            world.teleport(far.body, at(0.0, 1.0, 0.0))
        } else {
            _ = add_pool(0.0)
        }
        run(&world, 8.0);
        near(world.position(ball).y, 2.0, 0.002);
    }
}

#[test]
fn a_tide_lifts_a_sleeper_off_the_floor_and_leaves_it_asleep() {
    for (mode, speed) in MODES.into_iter().zip([0.02, 0.2, 1.0]) {
        let world = World::in_mode(mode);
        world.add_floor();
        let tide = Volume::new(&world, TACTUS_BODY_KINEMATIC, cuboid(9.0, 9.0, 9.0), at(0.0, -9.02, 0.0), &water());
        let raft = add_prop(&world, cuboid(1.0, 0.05, 1.0), 500.0, at(0.0, 0.05, 0.0));
        settle(&world, raft);
        for frame in 1..=480 {
            world.move_kinematic(tide.body, at(0.0, -9.02 + speed * f64::from(frame) * H, 0.0));
            world.update(H);
        }
        near(world.velocity(raft).y, speed, 0.01 * speed);
        settle(&world, raft);
        near(world.position(raft).y, 8.0 * speed - 0.02, 0.0005);
    }
}

#[test]
fn water_that_moves_onto_a_sleeper_in_one_step_and_stops_lifts_it() {
    let world = World::new();
    world.add_floor();
    let pool = Volume::new(&world, TACTUS_BODY_KINEMATIC, cuboid(5.0, 1.0, 5.0), at(0.0, -2.0, 0.0), &water());
    let ball = add_prop(&world, sphere(0.2), 500.0, at(0.0, 0.2, 0.0));
    settle(&world, ball);
    world.move_kinematic(pool.body, at(0.0, 1.0, 0.0));
    run(&world, 8.0);
    near(world.position(ball).y, 2.0, 0.002);
}

#[test]
fn a_new_current_wakes_a_sleeper_and_the_same_settings_do_not() {
    let world = World::new();
    let lake = Volume::lake(&world, &water());
    let ball = add_prop(&world, sphere(0.5), 500.0, at(0.0, 0.0, 0.0));
    settle(&world, ball);
    lake.set(&water());
    world.step(1);
    assert!(is_asleep(&world, ball));
    lake.set(&TactusVolumeDef { current: v(1.0, 0.0, 0.0), ..water() });
    run(&world, 12.0);
    near(world.velocity(ball).x, 1.0, 0.005);
}

#[test]
fn a_body_that_is_made_asleep_in_water_stays_so() {
    let world = World::new();
    Volume::lake(&world, &water());
    let ball = add_prop(&world, sphere(0.5), 500.0, at(0.0, 0.0, 0.0));
    ok(tactus_sleep_body(world.raw, ball));
    world.step(3);
    assert!(is_asleep(&world, ball));
}

#[test]
fn a_tank_on_a_dynamic_body_sleeps_with_what_floats_in_it() {
    let world = World::new();
    world.add_floor();
    let tank = Volume::new(&world, DYNAMIC, cuboid(2.0, 1.0, 2.0), at(0.0, 1.5, 0.0), &water());
    world.create_collider(
        tank.body,
        &TactusColliderDef { offset: at(0.0, -1.1, 0.0), ..collider_def(cuboid(2.0, 0.1, 2.0)) },
    );
    let ball = add_prop(&world, sphere(0.2), 500.0, at(0.0, 2.0, 0.0));
    settle(&world, ball);
    assert!(is_asleep(&world, tank.body));
    near(world.position(ball).y, 2.2, 0.002);
}
