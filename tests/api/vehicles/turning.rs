use super::*;

#[test]
fn the_turning_circle_at_walking_pace_is_the_geometrys() {
    for (at, model) in [Model::car(), Model::kart(), Model::van(), Model::motorcycle()].into_iter().enumerate() {
        for (way, steering) in [(1.0, 1.0), (1.0, -0.4), (-1.0, -1.0)] {
            let world = road(MODES[at % 3], 0.6);
            let (car, [front, rear]) =
                (model.launch(*world, 0.0), [model.wheels[0], model.wheels[model.wheels.len() - 1]]);
            run(&world, 6.0, |_| car.drive(way * (0.2 * (1.4 - way * car.state().speed)).max(0.0), 0.0, steering, 0.0));
            let spin = world.spin(car.body);
            let axle = car.rotation() * vec3(0.0, -model.height() as f32, rear.position.z);
            let speed = (car.velocity() + spin.cross(axle)).dot(car.rotation() * Vec3::Z);
            let radius = (front.position.z - rear.position.z) / (steering * front.max_steer_angle).tan();
            within(speed / spin.y, radius.into(), 0.02);
        }
    }
}

#[test]
fn four_wheel_steering_halves_the_circle() {
    let world = road(MODES[0], 0.6);
    let car =
        Model::car().with_wheels(|wheel| wheel.max_steer_angle = 0.3f32.copysign(wheel.position.z)).launch(*world, 0.0);
    run(&world, 5.0, |_| car.cruise(1.4, 1.0));
    within(car.speed() / f64::from(world.spin(car.body).y), 1.35 / 0.3f64.tan(), 0.02);
}

/// The mean over a second, once the turn is steady.
fn turning_acceleration(world: &World, car: Car, speed: f32, steering: f32) -> f64 {
    run(world, 5.0, |_| car.cruise(speed, steering));
    let (mut sum, mut last) = (0.0, car.velocity());
    run(world, 1.0 + H, |_| {
        sum += std::mem::replace(&mut last, car.velocity()).cross(last.normalize()).y;
        car.cruise(speed, steering);
    });
    sum.into()
}

#[test]
fn it_corners_at_the_limit_of_friction_at_any_speed() {
    for (at, model) in
        [Model::car(), Model { mass: 40_000.0, ..Model::car() }, Model::kart(), Model::motorcycle()].iter().enumerate()
    {
        for (mode, (friction, speed)) in
            [(0.2, 15.0), (0.6, 12.0), (1.0, 12.0), (1.0, 30.0), (0.8, 83.0)].into_iter().enumerate()
        {
            let world = road(MODES[(at + mode) % 3], friction);
            let car = model.launch(*world, speed);
            within(turning_acceleration(&world, car, speed, 1.0), f64::from(friction) * G, 0.08);
            under(car.drift().abs(), 0.25);
        }
    }
}

#[test]
fn a_tall_vehicle_turns_nearly_as_hard_as_would_tip_it_and_stays_on_its_wheels() {
    for (model, half_track) in [(Model::van(), 0.85), (Model::lorry(), 1.1), (Model::car(), 0.8)] {
        for speed in [15.0, 50.0] {
            let world = road(MODES[0], 1.5);
            let car = model.launch(*world, speed);
            within(turning_acceleration(&world, car, speed, 1.0), 0.88 * G * half_track / model.height(), 0.12);
            let mut least: f32 = 1.0;
            run(&world, 12.0, |time| {
                car.cruise(speed, (0.3 * time * time).sin().signum() as f32);
                least = least.min(car.uprightness());
            });
            under(least.acos(), 0.3);
        }
    }
}

#[test]
fn with_no_aids_a_tall_vehicle_tips_over() {
    let world = road(MODES[0], 1.5);
    let car =
        Model::van().with(|def| (def.has_steering_assist, def.has_stability_control) = (0, 0)).launch(*world, 25.0);
    let mut least: f32 = 1.0;
    run(&world, 5.0, |_| {
        car.cruise(25.0, 0.5);
        least = least.min(car.uprightness());
    });
    under(least, 0.3);
}

#[test]
fn the_handbrake_swings_the_tail_round() {
    let world = road(MODES[0], 0.8);
    let (car, mut most) = (Model::car().launch(*world, 20.0), 0f32);
    car.drive(0.0, 0.0, 1.0, 1.0);
    run(&world, 2.0, |_| most = most.max(-car.drift()));
    under(1.0, most.into());
}

#[test]
fn an_anti_roll_bar_adds_the_stiffness_that_it_is_told() {
    for bar in [0.0, 1.0, 3.0] {
        let (world, model) = (road(MODES[0], 1.0), Model::car());
        let car =
            model.clone().with_wheels(|wheel| (wheel.anti_roll, wheel.spring_hertz) = (bar, 1.5)).launch(*world, 20.0);
        let (acceleration, height) = (turning_acceleration(&world, car, 20.0, 0.05), model.height());
        let stiffness = (std::f64::consts::TAU * 1.5 * 0.8).powi(2) * f64::from(1.0 + bar);
        within((car.rotation() * Vec3::X).y, acceleration * height / (stiffness - G * height), 0.05);
    }
}

#[test]
fn a_shove_at_300_km_h_dies_away_with_no_aids() {
    for model in Model::range() {
        let world = road(MODES[0], 1.0);
        let car = model.with(|def| def.has_stability_control = 0).launch(*world, 83.0);
        world.set_spin(car.body, v(0.0, 0.1, 0.0));
        run(&world, 5.0, |_| car.cruise(83.0, 0.0));
        under(world.spin(car.body).length(), 0.002);
    }
}

#[test]
fn full_lock_in_reverse_spins_nothing() {
    for model in [Model::car(), Model::van(), Model::motorcycle(), Model::tank()] {
        let world = road(MODES[0], 1.0);
        let (car, mut most) = (model.launch(*world, -15.0), 0f32);
        car.drive(-1.0, 0.0, 1.0, 0.0);
        run(&world, 6.0, |_| most = most.max((car.rotation() * Vec3::NEG_Z).angle_between(car.velocity())));
        under(most, 0.3);
        under(world.spin(car.body).y, -0.1);
        under(car.speed(), 1.03 * 90.0 * 0.82 / 3.6);
    }
}

#[test]
fn a_slide_from_the_handbrake_ends_when_it_is_let_go() {
    for model in [Model::car(), Model::kart(), Model::motorcycle()] {
        let world = road(MODES[0], 1.0);
        let car = model.launch(*world, 33.0);
        car.drive(0.0, 0.0, 1.0, 1.0);
        wait(&world, 1.0);
        under(world.spin(car.body).y, 3.0);
        car.drive(0.0, 0.0, 0.0, 0.0);
        wait(&world, 2.5);
        under(world.spin(car.body).y.abs(), 0.3);
        assert!(car.uprightness() > 0.95);
    }
}
