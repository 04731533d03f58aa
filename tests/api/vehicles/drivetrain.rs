use super::*;

const RPM: f64 = 60.0 / std::f64::consts::TAU;

#[test]
fn any_mass_pulls_away_at_the_limit_of_friction_and_reaches_its_top_speed() {
    for (at, model) in Model::range().into_iter().chain([Model::motorcycle(), Model::tank()]).enumerate() {
        let (world, mut gears) = (road(MODES[at % 3], 0.6), vec![1]);
        let car = model.launch(*world, 0.0);
        car.drive(1.0, 0.0, 0.0, 0.0);
        wait(&world, 2.0);
        within(car.speed(), 2.0 * 0.6 * G, 0.12);
        run(&world, 45.0, |_| gears.push(car.state().gear));
        gears.dedup();
        assert_eq!(gears, [1, 2, 3, 4, 5, 6]);
        within(car.speed(), 90.0, 0.01);
        within(car.state().engine_rpm, 6500.0, 0.01);
        under(car.position().x.abs(), 2.0);
    }
}

#[test]
fn a_negative_throttle_brakes_and_then_reverses() {
    let world = road(MODES[0], 0.6);
    let car = Model::car().launch(*world, 12.0);
    car.drive(-1.0, 0.0, 0.0, 0.0);
    wait(&world, 1.0);
    within(car.state().speed, 12.0 - 0.6 * G, 0.03);
    wait(&world, 10.0);
    assert_eq!(car.state().gear, -1);
    within(car.velocity().z, -90.0 * 0.82 / 3.6, 0.01);
}

#[test]
fn the_engine_gives_the_torque_of_its_curve_through_its_gears() {
    let (world, curve, gears) = (road(MODES[0], 1.0), [1.0, 0.2], [3.0, 1.5]);
    let model = Model::car().with(|def| {
        (def.max_torque, def.final_drive, def.max_rpm, def.is_manual, def.shift_seconds) = (200.0, 4.0, 6000.0, 1, 0.5);
        (def.torque_curve, def.torque_curve_count, def.gear_ratios, def.gear_count) =
            (curve.as_ptr(), 2, gears.as_ptr(), 2);
    });
    let car = model.with_wheels(|wheel| (wheel.rolling_resistance, wheel.inertia) = (0.0, 0.01)).launch(*world, 20.0);
    ok(tactus_set_vehicle_gear(world.raw, car.id, 2));
    assert_eq!(car.state().gear, 2);
    car.drive(1.0, 0.0, 0.0, 0.0);
    wait(&world, 0.45);
    within(car.speed(), 20.0, 1e-4);
    wait(&world, 0.55);
    let (before, work) = (car.speed(), car.state().engine_work);
    wait(&world, 1.0);
    let rpm = 0.5 * (before + car.speed()) / 0.33 * 6.0 * RPM;
    within(car.speed() - before, 200.0 * (1.0 - 0.8 * rpm / 6000.0) * 6.0 / 0.33 / 1500.0, 0.02);
    within(car.state().engine_work - work, 750.0 * (car.speed().powi(2) - before * before), 0.02);

    ok(tactus_set_vehicle_gear(world.raw, car.id, 0));
    let before = car.speed();
    wait(&world, 1.0);
    within(car.speed(), before, 1e-3);
    within(car.state().engine_rpm, 6000.0, 0.001);
}

#[test]
fn a_differential_passes_on_as_much_torque_as_its_lock_says() {
    for (lock, share) in [(0.0, 0.5), (0.5, 0.75), (1.0, 1.0)] {
        let world = World::new();
        for (x, friction) in [(-50.0, 0.0), (50.0, 1.0)] {
            world.add_with(&body_def(STATIC, at(x, -1.0, 0.0)), &surface(cuboid(50.0, 1.0, 500.0), friction, 0.0));
        }
        let (curve, gears) = ([1.0], [1.0]);
        let model = Model::car().with(|def| {
            (def.axle_lock, def.max_torque, def.final_drive, def.has_traction_control) = (lock, 165.0, 1.0, 0);
            (def.torque_curve, def.torque_curve_count, def.gear_ratios, def.gear_count) =
                (curve.as_ptr(), 1, gears.as_ptr(), 1);
        });
        let model = model.with_wheels(|wheel| {
            (wheel.drive_share, wheel.rolling_resistance) = (f32::from(wheel.position.z < 0.0), 0.0)
        });
        let car = model.launch(*world, 0.0);
        car.drive(1.0, 0.0, 0.0, 0.0);
        wait(&world, 2.0);
        within(car.speed(), 2.0 * share * 500.0 / 1500.0 / 1.012, 0.03);
        assert_eq!(car.wheel(2).spin > 3.0 * car.wheel(3).spin, lock < 1.0);
    }
}

#[test]
fn drag_sets_a_top_speed_and_downforce_adds_to_the_load() {
    let world = road(MODES[0], 1.0);
    let model = Model::car().with(|def| (def.drag_area, def.downforce_area, def.engine_braking) = (0.8, 3.0, 0.0));
    let car = model.with_wheels(|wheel| wheel.rolling_resistance = 0.0).launch(*world, 80.0);
    wait(&world, 5.0);
    within(car.speed(), 80.0 / (1.0 + 0.5 * 1.225 * 0.8 * 80.0 * 5.0 / 1530.0), 0.003);
    let load: f32 = car.wheels().iter().map(|wheel| wheel.load).sum();
    within(load, 1500.0 * G + 0.5 * 1.225 * 3.0 * car.speed().powi(2), 0.01);
}

#[test]
fn wheels_take_up_a_velocity_that_the_host_sets() {
    let world = road(MODES[1], 0.6);
    let car = Model::car().launch(*world, 0.0);
    wait(&world, 2.0);
    world.set_velocity(car.body, v(0.0, 0.0, 70.0));
    wait(&world, 0.2);
    within(car.speed(), 70.0, 0.002);
    within(car.wheel(0).spin, 70.0 / 0.33, 0.005);
    assert_eq!(car.state().gear, 6);
}
