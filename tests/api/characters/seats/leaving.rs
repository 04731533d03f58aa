//! Getting out.

use super::*;

fn parked(world: &World) -> (TactusBodyId, Walker) {
    world.add_floor();
    let car = add_car(world, at(0.0, 0.5, 0.0), Vec3::ZERO);
    let driver = add_driver(world, car);
    run(world, 5);
    (car, driver)
}

#[test]
fn it_stands_beside_the_door_and_meets_things_again() {
    for mode in MODES {
        let world = World::in_mode(mode);
        let (car, mut driver) = parked(&world);
        // A little in the ground, and leaning.
        let facing = Quat::from_rotation_y(1.0);
        assert!(driver.get_out(posed(dvec3(1.5, -0.7, 0.3), Quat::from_rotation_z(0.4) * facing)));
        near(driver.feet().distance(dvec3(1.5, 0.0, 0.3)), 0.0, 0.005);
        near(rotation_of(world.transform(driver.body)).dot(facing), 1.0, 1e-5);
        run(&world, 10);
        assert!(driver.is_grounded() && driver.carrier() == 0);
        near(driver.feet().distance(dvec3(1.5, 0.0, 0.3)), 0.0, 0.005);
        near(world.velocity(car).length(), 0.0, 0.01);

        driver.walk(Vec3::NEG_X * 3.0, 60.0, 0.25);
        near(driver.feet().x - world.position(car).x, 0.9 + 0.3, 0.02);
        let other = add_car(&world, at(2.0, 0.5, -4.0), Vec3::Z * 10.0);
        run(&world, 20);
        assert_eq!(driver.state().pushed_by, other);
    }
}

#[test]
fn it_flies_on_beside_a_fast_car_whoever_moves_it() {
    for (mode, fps, jitter) in every_loop() {
        for (kind, is_moved) in [(DYNAMIC, false), (DYNAMIC, true), (KINEMATIC, false), (KINEMATIC, true)] {
            let world = World::in_mode(mode);
            let def = TactusBodyDef { gravity_scale: 0.0, ..body_def(kind, at(0.0, 0.0, 0.0)) };
            let car = world.add_with(&def, &collider_def(cuboid(0.9, 0.5, 2.0)));
            if kind == DYNAMIC {
                world.set_velocity(car, v(0.0, 0.0, FAST));
            }
            let (mut driver, mut left_at) = (add_driver(&world, car), None);
            for (time, seconds) in play(fps, jitter, 0.8) {
                if time > 0.3 && left_at.is_none() {
                    assert!(driver.get_out(door()));
                    near(vector(driver.state().ground_velocity).distance(Vec3::Z * FAST), 0.0, 0.01);
                    left_at = Some(time - seconds);
                }
                if kind == KINEMATIC {
                    world.move_kinematic(car, at(0.0, 0.0, f64::from(FAST) * time));
                }
                if is_moved && left_at.is_some() {
                    driver.steer(Vec3::ZERO, seconds);
                }
                world.update(seconds);
                if let Some(left_at) = left_at {
                    let expected = position_of(door()) - DVec3::Y * (0.5 * G * (time - left_at).powi(2));
                    near(local(world.drawn(car), driver.drawn_feet()).distance(expected), 0.0, 0.01);
                }
            }
        }
    }
}

#[test]
fn one_that_a_hook_steers_is_drawn_beside_the_car_as_it_leaves() {
    for (mode, fps, jitter) in every_loop() {
        let mut world = World::in_space(mode);
        let car = add_car(&world, at(0.0, 0.0, 0.0), Vec3::Z * FAST);
        let driver = Walker::new(&world, 50.0, 0.0, 0.0);
        let body = driver.body;
        world.hook(TACTUS_HOOK_BEFORE_STEP, 0, move |solver, _| {
            _ = tactus_steer_character(solver.raw, body, v(0.1, 0.0, 0.0), 0.0);
        });
        run(&world, 5);
        driver.sit(car, seat());
        run(&world, 10);
        assert!(driver.get_out(door()));
        for (_, seconds) in play(fps, jitter, 0.3) {
            world.update(seconds);
            near(local(world.drawn(car), driver.drawn_feet()).z, door().position.z, 0.01);
        }
    }
}

#[test]
fn it_leaves_a_tumbling_car_upright_with_the_velocity_of_its_place() {
    for mode in MODES {
        let world = World::in_space(mode);
        let car = add_car(&world, at(0.0, 0.0, 0.0), Vec3::Z * 20.0);
        world.set_spin(car, v(0.0, 0.0, 3.0));
        let driver = add_driver(&world, car);
        run(&world, 45);
        assert!(driver.tilt() > 1.0 && driver.get_out(at(-4.0, 0.0, 0.0)));
        near(driver.tilt(), 0.0, 1e-4);
        let velocity = Vec3::Z * 20.0 + (Vec3::Z * 3.0).cross((driver.feet() - world.position(car)).as_vec3());
        run(&world, 30);
        let before = driver.feet();
        run(&world, 30);
        near(((driver.feet() - before).as_vec3() / 0.5).distance(velocity), 0.0, 0.01);
        near(driver.tilt(), 0.0, 1e-4);
    }
}

#[test]
fn with_no_room_nothing_changes() {
    let run_on = |mode, tries: bool| {
        let world = World::in_mode(mode);
        let (car, driver) = parked(&world);
        world.add(STATIC, cuboid(0.01, 2.0, 3.0), at(1.4, 2.0, 0.0));
        add_car(&world, at(0.0, 0.5, 4.2), Vec3::ZERO);
        Walker::new(&world, 0.0, 0.0, -3.0);
        run(&world, 2);
        let in_wall_and_beyond = [door(), at(2.5, -0.5, 0.3)];
        let in_ground_and_beneath = [at(-1.5, -1.0, 0.0), at(-1.5, -5.0, 0.0)];
        let in_others = [seat(), at(0.0, -0.5, 3.0), at(0.1, -0.5, -3.0)];
        for place in in_wall_and_beyond.into_iter().chain(in_ground_and_beneath).chain(in_others).filter(|_| tries) {
            assert!(!driver.get_out(place), "there is room at {place:?}");
            assert_eq!(driver.carrier(), car);
        }
        assert!(driver.get_out(at(-1.5, -0.5, 0.3)));
        run(&world, 10);
        world.bits()
    };
    for mode in MODES {
        assert_eq!(run_on(mode, true), run_on(mode, false));
    }
}

#[test]
fn it_can_be_let_out_on_the_roof_or_off_a_static_chair() {
    let world = World::new();
    let (car, driver) = parked(&world);
    assert!(driver.get_out(at(0.0, 0.5, 0.0)));
    run(&world, 10);
    assert_eq!((driver.state().ground_state, driver.state().ground_body), (TACTUS_GROUND_STATE_ON_GROUND, car));

    let chair = world.add(STATIC, cuboid(0.3, 0.2, 0.3), at(9.0, 0.2, 0.0));
    driver.sit(chair, at(0.0, 0.0, 0.0));
    run(&world, 3);
    world.teleport(chair, at(20.0, 0.2, 0.0));
    assert!(driver.get_out(at(0.0, -0.2, 0.8)));
    run(&world, 3);
    assert!(driver.is_grounded());
    near(driver.feet().distance(dvec3(20.0, 0.0, 0.8)), 0.0, 0.005);
}

#[test]
fn it_takes_any_size_while_seated_and_needs_room_for_that_to_leave() {
    let world = World::new();
    let (_, driver) = parked(&world);
    world.add(STATIC, cuboid(5.0, 0.1, 5.0), at(0.0, 1.5, 0.0));
    let resize = |height| output(|fits| unsafe { tactus_resize_character(world.raw, driver.body, 0.3, height, fits) });
    assert_eq!(resize(2.0), 1);
    assert!(!driver.get_out(door()));
    assert_eq!(resize(1.2), 1);
    assert!(driver.get_out(door()));
}
