use super::*;

/// A strip 20 m wide, through points that are a z and a height.
fn strip(profile: &[(f32, f32)]) -> TactusShapeId {
    let vertices: Vec<_> = profile.iter().flat_map(|&(z, y)| [v(-10.0, y, z), v(10.0, y, z)]).collect();
    let indices: Vec<_> =
        (0..profile.len() as u32 - 1).flat_map(|at| [0, 2, 1, 1, 2, 3].map(|corner| 2 * at + corner)).collect();
    mesh(&vertices, &indices)
}

#[test]
fn it_rests_where_its_wheels_were_put_with_the_loads_of_statics() {
    for (at, model) in Model::range().into_iter().chain([Model::motorcycle(), Model::tank()]).enumerate() {
        let world = road(MODES[at % 3], 0.6);
        let car = model.launch(*world, 0.0);
        wait(&world, 2.0);
        assert!(car.is_asleep());
        under(car.position().distance(DVec3::Y * model.height()), 1e-3);
        let loads = || car.wheels().into_iter().map(|wheel| f64::from(wheel.load));
        within(loads().sum::<f64>(), f64::from(model.mass) * G, 0.002);
        let moment: f64 = loads().zip(&model.wheels).map(|(load, wheel)| load * f64::from(wheel.position.z)).sum();
        under(moment.abs(), 0.002 * f64::from(model.mass) * G);
    }
}

#[test]
fn it_bounces_at_the_frequency_that_it_is_told() {
    let (world, mut crossings) = (road(MODES[0], 0.6), vec![]);
    let model = Model::car().with_wheels(|wheel| (wheel.spring_hertz, wheel.damping_ratio) = (2.0, 0.02));
    let (car, mut was_rising) = (model.place(*world, at(0.0, 0.03, 0.0), Vec3::ZERO), false);
    run(&world, 3.0, |time| {
        crossings.extend((car.velocity().y > 0.0 && !was_rising).then_some(time));
        was_rising = car.velocity().y > 0.0;
    });
    within((crossings[4] - crossings[0]) / 4.0, 0.5, 0.02);
}

#[test]
fn a_kerb_at_55_m_s_lifts_the_body_by_little_more_than_itself() {
    for (case, model) in Model::range().into_iter().chain([Model::motorcycle()]).enumerate() {
        let (mut most, mut slowest, mut widest) = (0f64, f64::MAX, 0f64);
        // Each at another part of a step.
        for phase in 0..36 {
            let (world, z, length) =
                (road(MODES[phase % 3], 0.8), 20.0 + 0.026 * phase as f32, [200.0, 0.15, 1.0][phase / 3 % 3]);
            match phase / 9 {
                0 => world.add(
                    STATIC,
                    strip(&[(z, 0.0), (z, 0.1), (z + 2.0 * length, 0.1), (z + 2.0 * length, 0.0)]),
                    at(0.0, 0.0, 0.0),
                ),
                // Under one side only, and at an angle.
                1 => world.add(STATIC, cuboid(5.0, 0.05, length), at(4.9, 0.05, (z + length).into())),
                2 => world.add(
                    STATIC,
                    cuboid(9.0, 0.05, 0.2),
                    posed(dvec3(0.0, 0.05, z.into()), Quat::from_rotation_y(1.0)),
                ),
                _ => world.add(STATIC, cuboid(9.0, 0.05, length), at(0.0, 0.05, (z + length).into())),
            };
            let car = model.launch(*world, 55.0);
            run(&world, 2.5, |_| most = most.max(car.position().y - model.height()));
            (slowest, widest) = (slowest.min(car.speed()), widest.max(car.position().x.abs()));
            assert!(car.uprightness() > 0.97, "{case} {phase}");
        }
        under(most, 0.3);
        under(55.0 - slowest, 2.0);
        // An oblique kerb turns a two-wheeler by a few degrees.
        under(widest, if model.wheels.len() == 2 { 10.0 } else { 1.5 });
    }
}

#[test]
fn it_climbs_a_kerb_from_a_standstill_but_not_a_wall() {
    for (height, climbs) in [(0.15, true), (0.45, false)] {
        let world = road(MODES[0], 0.8);
        world.add(STATIC, cuboid(5.0, height, 50.0), at(0.0, 0.0, 51.8));
        // With nothing ahead of its wheels.
        let car = Model { half: vec3(0.5, 0.3, 0.8), ..Model::car() }.launch(*world, 0.0);
        run(&world, 8.0, |_| car.cruise(1.5, 0.0));
        assert_eq!(car.position().z > 5.0, climbs, "{}", car.position());
        under(car.position().y, 0.63 + 0.16);
    }
}

#[test]
fn at_83_m_s_it_holds_a_straight_line_over_seams() {
    for (case, model) in Model::range().into_iter().chain([Model::motorcycle()]).enumerate() {
        for (mode, heading) in [0.0, 0.3, std::f32::consts::FRAC_PI_4].into_iter().enumerate() {
            let (world, turn) = (World::in_mode(MODES[mode]), Quat::from_rotation_y(heading));
            if (case + mode) % 2 == 0 {
                world.add(STATIC, ground(110, 1.6, |_, _| 0.0), at(0.0, 0.0, 0.0));
            } else {
                let tile = cuboid(4.0, 0.5, 4.0);
                let places = (0..44 * 44).map(|at| [at / 44, at % 44].map(|cell| 8.0 * f64::from(cell - 22) - 3.2));
                places.for_each(|[x, z]| _ = world.add(STATIC, tile, at(x, -0.5, z)));
            }
            let way = turn * Vec3::Z;
            let (car, mut most) = (model.place(*world, posed((way * -165.0).as_dvec3(), turn), way * 83.0), 0f64);
            run(&world, 4.0, |_| {
                car.cruise(83.0, 0.0);
                most = most.max((car.position().y - model.height()).abs());
            });
            under(car.position().dot((turn * Vec3::X).as_dvec3()).abs(), 0.05);
            under(most, 0.005);
            within(car.speed(), 83.0, 0.01);
        }
    }
}

#[test]
fn a_ramp_of_10_degrees_costs_little_speed() {
    let slope = 10f32.to_radians();
    for model in Model::range().into_iter().chain([Model::motorcycle()]) {
        for speed in [15.0, 55.0, 83.0] {
            let mut slowest = f64::MAX;
            for phase in 0..12 {
                let (world, z) = (World::in_mode(MODES[phase % 3]), 6.0 + 0.115 * phase as f32);
                if phase % 2 == 0 {
                    world.add(
                        STATIC,
                        strip(&[(-20.0, 0.0), (z, 0.0), (z + 200.0, 200.0 * slope.tan())]),
                        at(0.0, 0.0, 0.0),
                    );
                } else {
                    let tilt = Quat::from_rotation_x(-slope);
                    world.add_floor();
                    world.add(
                        STATIC,
                        cuboid(9.0, 1.0, 100.0),
                        posed((Vec3::Z * z + tilt * vec3(0.0, -1.0, 99.0)).as_dvec3(), tilt),
                    );
                }
                let car = model.launch(*world, speed);
                wait(&world, 1.0);
                // With what it has spent on climbing given back.
                slowest = slowest.min((car.speed().powi(2) + 2.0 * G * (car.position().y - model.height())).sqrt());
                assert!(car.uprightness() > 0.9);
            }
            within(slowest, speed.into(), 0.05);
        }
    }
}

#[test]
fn it_lands_a_fall_of_5_m_on_its_stops_and_settles() {
    for model in Model::range() {
        let world = World::new();
        world.add(STATIC, ground(4, 5.0, |_, _| 0.0), at(0.0, 0.0, 0.0));
        let (car, mut rebound) = (model.place(*world, at(0.0, 5.0, 0.0), Vec3::ZERO), 0f64);
        run(&world, 5.0, |time| {
            rebound = if time > 1.05 { rebound.max(car.position().y - model.height()) } else { 0.0 }
        });
        under(rebound, 0.5);
        assert!(car.is_asleep());
        near(car.position().y, model.height(), 0.005);
    }
}

#[test]
fn it_drives_round_a_loop() {
    let (world, turn) = (World::new(), |at: u8| f32::from(at) / 64.0 * std::f32::consts::PI);
    let mut profile = vec![(-20.0, 0.0)];
    profile.extend((0..=80).map(|at| (10.0 + 12.0 * turn(at).sin(), 12.0 * (1.0 - turn(at).cos()))));
    world.add(STATIC, strip(&profile), at(0.0, 0.0, 0.0));
    let (car, mut top) = (Model::car().launch(*world, 30.0), (0.0, 0.0));
    run(&world, 2.2, |_| top = if car.position().y > top.0 { (car.position().y, car.speed()) } else { top });
    near(top.0, 24.0 - 0.63, 0.15);
    within(top.1, (900.0 - 2.0 * G * (top.0 - 0.63)).sqrt(), 0.12);
}
