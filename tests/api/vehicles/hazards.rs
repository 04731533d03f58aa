use super::*;
use crate::playground::add_character;
use crate::props::{moving, sensor};

#[test]
fn it_stops_at_a_thin_wall_at_any_speed() {
    for (case, speed) in [5.0, 14.0, 22.0, 30.0, 55.0, 83.0].into_iter().enumerate() {
        for phase in 0..6 {
            let (world, z) = (road(MODES[case % 3], 1.0), 10.0 + 0.083 * f64::from(phase));
            let pane = mesh(&[v(-20.0, 0.0, 0.0), v(20.0, 0.0, 0.0), v(0.0, 30.0, 0.0)], &[0, 1, 2]);
            world.add(STATIC, if phase % 2 == 0 { pane } else { cuboid(20.0, 20.0, 0.005) }, at(0.0, 0.0, z));
            let (car, mut farthest) = (Model::car().launch(*world, speed), 0f64);
            run(&world, 4.0, |_| farthest = farthest.max(car.position().z + 2.1 - z));
            under(farthest, 0.03);
            under(car.speed(), 0.15 * f64::from(speed));
        }
    }
}

#[test]
fn cars_that_meet_head_on_share_their_momentum() {
    for speed in [10.0, 25.0, 83.0] {
        let world = road(MODES[0], 0.0);
        let first = Model::car().launch(*world, speed);
        let second = Model { mass: 3000.0, ..Model::car() }.place(
            *world,
            posed(DVec3::Z * 15.0, Quat::from_rotation_y(std::f32::consts::PI)),
            Vec3::NEG_Z * speed,
        );
        wait(&world, 1.5);
        [first, second].into_iter().for_each(|car| within(car.velocity().z, f64::from(-speed / 3.0), 0.08));
        under(first.position().z + 4.1, second.position().z);
    }
}

#[test]
fn it_trips_a_thin_checkpoint_once_at_any_speed() {
    for speed in [20.0, 30.0, 83.0, 400.0] {
        let world = road(MODES[1], 1.0);
        world.add_with(&body_def(STATIC, at(0.0, 0.0, 12.3)), &sensor(cuboid(5.0, 5.0, 0.001)));
        Model::car().launch(*world, speed);
        wait(&world, 1.0);
        assert_eq!(crate::props::kinds(&world.events()), [TACTUS_EVENT_SENSOR_ENTER, TACTUS_EVENT_SENSOR_EXIT]);
    }
}

#[test]
fn a_wheel_that_scrapes_a_barrier_does_not_climb_it() {
    for model in [Model::car(), Model::kart(), Model::tank()] {
        for height in [0.8, 3.0] {
            let (world, turn) = (road(MODES[0], 1.0), Quat::from_rotation_y(0.05));
            world.add_with(
                &body_def(STATIC, at(2.5, 0.0, 0.0)),
                &surface(cuboid(0.2, height * model.wheels[0].radius / 0.33, 500.0), 0.1, 0.0),
            );
            let (car, mut highest) = (model.place(*world, posed(DVec3::ZERO, turn), turn * Vec3::Z * 50.0), 0f64);
            run(&world, 4.0, |_| {
                car.cruise(50.0, 0.02);
                highest = highest.max(car.position().y - model.height());
            });
            under(highest, 0.1);
            under(45.0, car.speed());
        }
    }
}

#[test]
fn it_clears_a_gap_that_is_narrower_than_a_wheel() {
    for speed in [2.0, 20.0, 83.0] {
        let world = World::new();
        [-100.0, 100.25]
            .into_iter()
            .for_each(|z| _ = world.add(STATIC, cuboid(9.0, 1.0, 100.0), at(0.0, -1.0, z + 4.0)));
        let (car, mut most) = (Model::car().launch(*world, speed), 0f64);
        run(&world, f64::from(10.0 / speed) + 1.0, |_| {
            car.cruise(speed, 0.0);
            most = most.max((car.position().y - 0.63).abs());
        });
        // How far a wheel can sink into it.
        under(most, 0.33 - (0.33f64.powi(2) - 0.125f64.powi(2)).sqrt());
        under(10.0, car.position().z);
    }
}

#[test]
fn it_drives_at_any_length_of_step_and_number_of_sub_steps() {
    for (seconds, sub_steps) in [(H, 1), (H, 2), (H, 16), (0.1, 4), (0.002, 1), (0.05, 1)] {
        for model in [Model::car(), Model::kart(), Model::motorcycle(), Model::tank()] {
            let world = World::with(|def| (def.step_seconds, def.sub_steps) = (seconds, sub_steps));
            world.add(STATIC, plane(), at(0.0, 0.0, 0.0));
            let car = model.launch(*world, 0.0);
            for (speed, steering) in [(20.0, 0.0), (20.0, 1.0), (20.0, 0.0)] {
                for _ in 0..(6.0 / seconds) as u32 {
                    car.cruise(speed, steering);
                    world.step(1);
                    assert!(car.uprightness() > 0.75, "{seconds} {sub_steps} {}", model.mass);
                }
            }
            within(car.speed(), 20.0, 0.03);
            let (start, speed) = (car.position(), car.speed());
            car.drive(0.0, 1.0, 0.0, 0.0);
            world.step((10.0 / seconds) as u32);
            within(car.position().distance(start), speed * speed / (1.2 * G), 0.05);
            assert!(car.is_asleep(), "{seconds} {sub_steps} {}", model.mass);
        }
    }
}

#[test]
fn it_boards_a_moving_ferry_and_goes_on_with_it() {
    let (world, velocity) = (World::new(), vec3(0.0, 0.0, 3.0));
    world.add(STATIC, cuboid(9.0, 1.0, 50.0), at(0.0, -1.0, -40.0));
    let def = TactusBodyDef { kind: TACTUS_BODY_KINEMATIC, ..moving(at(0.0, -1.01, 20.0), velocity.into()) };
    world.add_with(&def, &collider_def(cuboid(9.0, 1.0, 30.0)));
    let car = Model::car().launch(*world, 12.0);
    run(&world, 6.0, |time| car.drive(0.0, f32::from(time > 1.2), 0.0, 0.0));
    under(car.velocity().distance(velocity), 1e-3);
    under(car.state().speed.abs(), 1e-3);
}

#[test]
fn a_driver_rides_along_and_gets_out() {
    for mode in MODES {
        let ends = [false, true].map(|has_driver| {
            let world = road(mode, 1.0);
            let (car, driver) = (Model::car().launch(*world, 0.0), add_character(*world, p(5.0, 0.0, -9.0)));
            if has_driver {
                ok(tactus_seat_character(world.raw, driver, car.body, at(0.8, -0.5, 1.3)));
            }
            run(&world, 5.0, |time| car.drive(1.0, 0.0, f32::from(time > 3.0), 0.0));
            run(&world, 8.0, |_| car.drive(0.0, 1.0, 0.0, 0.0));
            assert!(car.is_asleep());
            if has_driver {
                assert_eq!(
                    output(|is_out| unsafe { tactus_unseat_character(world.raw, driver, at(1.5, -0.6, 0.0), is_out) }),
                    1
                );
                wait(&world, 1.0);
                assert!(
                    local(world.transform(car.body), world.position(driver)).abs_diff_eq(dvec3(1.5, -0.63, 0.0), 0.02)
                );
            }
            car.position()
        });
        under(ends[0].distance(ends[1]), 1e-3);
    }
}

#[test]
fn a_car_that_is_set_back_on_its_wheels_drives_on() {
    let world = road(MODES[1], 1.0);
    let car = Model::car().place(*world, posed(DVec3::Y * 1.5, Quat::from_rotation_z(3.1)), Vec3::ZERO);
    run(&world, 3.0, |_| car.drive(1.0, 0.0, 0.0, 0.0));
    assert!(car.state().grounded_wheel_count == 0 && car.wheel(0).spin > 10.0 && car.wheel(0).compression < -0.05);
    car.drive(0.0, 0.0, 0.0, 0.0);
    world.teleport(car.body, at(50.0, 0.63, 0.0));
    let mut most: f64 = 0.0;
    run(&world, 2.0, |_| most = most.max((car.position().y - 0.63).abs()));
    under(most, 0.01);
    under(car.speed(), 0.01);
}

#[test]
fn a_body_with_no_collider_stands_on_its_wheels() {
    let world = road(MODES[0], 1.0);
    let car = Model::car()
        .fit(*world, world.create_body(&TactusBodyDef { mass: 500.0, ..body_def(DYNAMIC, at(0.0, 1.0, 0.0)) }));
    run(&world, 5.0, |_| car.cruise(10.0, 0.2));
    near(car.position().y, 0.63, 0.01);
    within(car.speed(), 10.0, 0.03);
}

#[test]
fn it_drives_round_a_planet_whose_gravity_the_host_gives() {
    for model in [Model::car(), Model::motorcycle(), Model::tank()] {
        let world = World::in_space(MODES[0]);
        world.add(STATIC, sphere(200.0), at(0.0, 0.0, 0.0));
        let car = model.place(*world, at(0.0, 200.0, 0.0), Vec3::ZERO);
        run(&world, 40.0, |_| {
            world.apply_force(car.body, (car.position().normalize() * (-G * f64::from(model.mass))).as_vec3().into());
            car.cruise(15.0, 0.0);
        });
        near(car.position().length(), 200.0 + model.height(), 0.03);
        under(car.position().y, -180.0);
    }
}

#[test]
fn a_vehicle_out_of_range_waits_and_goes_on_as_it_was() {
    let ends = [0.0, 3.0].map(|pause| {
        let world = road(MODES[0], 1.0);
        let observe = |x: f64| ok(unsafe { tactus_set_observers(world.raw, &p(x, 0.0, 0.0), 1, 500.0) });
        let car = Model::car().launch(*world, 10.0);
        car.drive(0.5, 0.0, 0.1, 0.0);
        world.step(60);
        observe(1e4);
        world.step((pause / H) as u32);
        observe(0.0);
        world.step(60);
        car.position()
    });
    under(ends[0].distance(ends[1]), 0.02);
}
