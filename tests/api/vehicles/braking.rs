use super::*;

/// From the first step with the brake on, to a standstill.
fn stopping_distance(world: &World, car: Car, brake: f32) -> f64 {
    let start = car.position();
    car.drive(0.0, brake, 0.0, 0.0);
    run(world, 60.0, |_| assert!(car.uprightness() > 0.97));
    assert!(car.is_asleep());
    under(car.position().x.abs(), 0.05);
    car.position().z - start.z
}

#[test]
fn with_abs_it_stops_as_short_as_friction_allows() {
    for (at, model) in Model::range().into_iter().chain([Model::motorcycle(), Model::tank()]).enumerate() {
        for (mode, (friction, speed)) in [(0.2, 10.0), (0.6, 30.0), (0.9, 83.0)].into_iter().enumerate() {
            let world = road(MODES[(at + mode) % 3], friction);
            let distance = stopping_distance(&world, model.launch(*world, speed), 1.0);
            within(distance, f64::from(speed * speed / friction) / (2.0 * G), 0.03);
        }
    }
}

#[test]
fn without_abs_the_wheels_lock_and_slide() {
    let world = road(MODES[0], 0.8);
    let car = Model::car().with(|def| def.has_abs = 0).launch(*world, 30.0);
    car.drive(0.0, 1.0, 0.0, 0.0);
    wait(&world, 1.0);
    for wheel in car.wheels() {
        assert_eq!((wheel.spin, wheel.slip_ratio, wheel.skid), (0.0, -1.0, 1.0));
    }
    within(30.0 - car.speed(), 0.85 * 0.8 * G, 0.02);
}

#[test]
fn a_brake_gives_the_torque_that_it_is_told() {
    let world = road(MODES[0], 1.0);
    let model = Model::car().with(|def| (def.brake_torque, def.engine_braking) = (800.0, 0.0));
    let car = model.with_wheels(|wheel| (wheel.rolling_resistance, wheel.inertia) = (0.0, 1.0)).launch(*world, 20.0);
    let (force, mass) = (4.0 * 400.0 / 0.33, 1500.0 + 4.0 / 0.33f64.powi(2));
    within(stopping_distance(&world, car, 0.5), 400.0 * mass / (2.0 * force), 0.01);
}

#[test]
fn braking_moves_load_to_the_front() {
    let (world, model) = (road(MODES[0], 0.6), Model::car());
    let car = model.launch(*world, 40.0);
    car.drive(0.0, 1.0, 0.0, 0.0);
    wait(&world, 3.0);
    let front = car.wheel(0).load + car.wheel(1).load;
    within(front, 1500.0 * G * (0.5 + 0.6 * model.height() / 2.7), 0.02);
}

#[test]
fn braking_in_a_fast_bend_or_with_one_side_on_ice_spins_nothing() {
    for model in Model::range() {
        let world = road(MODES[1], 1.0);
        let car = model.launch(*world, 60.0);
        run(&world, 2.0, |_| car.cruise(60.0, 1.0));
        car.drive(0.0, 1.0, 1.0, 0.0);
        let mut most: f32 = 0.0;
        run(&world, 20.0, |_| most = if car.speed() > 15.0 { most.max(car.drift().abs()) } else { most });
        under(most, 0.25);
        assert!(car.speed() < 0.01 && car.uprightness() > 0.99);

        let world = World::new();
        for (x, friction) in [(-50.0, 0.15), (50.0, 1.0)] {
            world.add_with(&body_def(STATIC, at(x, -1.0, 0.0)), &surface(cuboid(50.0, 1.0, 500.0), friction, 0.0));
        }
        let car = model.launch(*world, 30.0);
        car.drive(0.0, 1.0, 0.0, 0.0);
        wait(&world, 20.0);
        under((car.rotation() * Vec3::Z).angle_between(Vec3::Z), 0.35);
    }
}
