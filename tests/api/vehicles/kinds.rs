use super::*;

#[test]
fn a_motorcycle_leans_into_a_turn_as_far_as_balances_it() {
    for (mode, (speed, steering)) in MODES.into_iter().zip([(6.0, 0.3), (20.0, -0.05), (60.0, 1.0)]) {
        let world = road(mode, 0.9);
        let bike = Model::motorcycle().launch(*world, speed);
        run(&world, 5.0, |_| bike.cruise(speed, steering));
        let turn = bike.speed() * f64::from(world.spin(bike.body).y) / G;
        near(-(bike.rotation() * Vec3::X).y.asin(), turn.atan(), 0.07);
        run(&world, 15.0, |_| bike.drive(0.0, 1.0, 0.0, 0.0));
        assert!(bike.is_asleep() && bike.uprightness() > 0.999);
    }
}

#[test]
fn a_motorcycle_takes_a_shove_unless_it_has_no_balance() {
    for balances in [true, false] {
        let world = road(MODES[0], 0.9);
        let bike = Model::motorcycle().with(|def| def.has_balance = balances.into()).launch(*world, 0.0);
        world.set_spin(bike.body, v(0.0, 0.0, 2.0));
        wait(&world, 4.0);
        assert_eq!(bike.uprightness() > 0.9, balances);
    }
}

#[test]
fn tracks_turn_on_the_spot_and_on_the_move() {
    for (mode, friction) in MODES.into_iter().zip([0.4, 0.7, 1.0]) {
        let world = road(mode, friction);
        let tank = Model::tank().launch(*world, 0.0);
        tank.drive(0.0, 0.0, 0.5, 0.0);
        wait(&world, 4.0);
        within(world.spin(tank.body).y, 0.6, 0.03);
        under(tank.position().with_y(0.0).length(), 0.1);
        let wheels = tank.wheels();
        assert!(wheels[0].spin > 0.0 && wheels[1].spin < 0.0);
        (0..10).for_each(|at| near(wheels[at].spin, wheels[at % 2].spin.into(), 0.03));

        run(&world, 8.0, |_| tank.cruise(10.0, -1.0));
        within(world.spin(tank.body).y, -0.6 * f64::from(friction) * G / 10.0, 0.1);
        under(tank.drift().abs(), 0.3);
        run(&world, 3.0, |_| tank.cruise(10.0, 0.0));
        under(world.spin(tank.body).length(), 0.005);
    }
}

/// A car, and a trailer of `mass` on a ball joint 2.3 m behind the car's centre and 3 m ahead of the trailer's axle.
fn car_and_trailer(world: &World, mass: f32, speed: f32) -> [Car; 2] {
    let trailer = Model::new(mass, vec3(0.9, 0.3, 1.5), 0.33, -0.3, &[-0.8, 0.8], &[(-0.25, 0.0)]);
    let trailer =
        trailer.with_wheels(|wheel| wheel.drive_share = 0.0).place(**world, at(0.0, 0.0, -5.05), Vec3::Z * speed);
    let car = Model::car().launch(**world, speed);
    let def = TactusJointDef {
        kind: TACTUS_JOINT_BALL,
        body_a: car.body,
        body_b: trailer.body,
        frame_a: at(0.0, -0.2, -2.3),
        frame_b: at(0.0, -0.2, 2.75),
        ..sized(|def, size| unsafe { tactus_joint_def_init(def, size) })
    };
    output(|joint| unsafe { tactus_create_joint(world.raw, &def, joint) });
    [car, trailer]
}

#[test]
fn a_trailer_on_a_ball_joint_follows_inside_the_turn_and_sleeps_with_its_car() {
    for (mode, mass) in MODES.into_iter().zip([100.0, 800.0, 3000.0]) {
        let world = road(mode, 0.8);
        let [car, trailer] = car_and_trailer(&world, mass, 0.0);
        run(&world, 25.0, |_| car.cruise(1.5, 0.5));
        let radius = |each: Car, z: f32| {
            let spin = world.spin(each.body);
            f64::from((each.velocity() + spin.cross(each.rotation() * Vec3::Z * z)).length() / spin.y)
        };
        within(radius(trailer, -0.25), (radius(car, -1.35).powi(2) + 0.95 * 0.95 - 9.0).sqrt(), 0.01);
        run(&world, 6.0, |_| car.drive(0.0, 1.0, 0.0, 0.0));
        assert!(car.is_asleep() && trailer.is_asleep());

        let world = road(mode, 0.8);
        let [car, trailer] = car_and_trailer(&world, mass.min(800.0), 30.0);
        run(&world, 10.0, |time| car.cruise(30.0, if time < 2.0 { 0.04 * (3.0 * time).sin() as f32 } else { 0.0 }));
        under(world.spin(trailer.body).length(), 0.01);
        within(trailer.speed(), 30.0, 0.01);
    }
}

#[test]
fn a_trailer_does_not_push_its_car_round_in_a_hard_turn() {
    for mass in [450.0, 1000.0] {
        let world = road(MODES[0], 1.0);
        let ([car, trailer], mut most) = (car_and_trailer(&world, mass, 25.0), 0f32);
        car.drive(0.0, 0.0, 1.0, 0.0);
        run(&world, 4.0, |_| most = most.max(car.drift().abs()));
        under(most, 0.35);
        assert!(trailer.uprightness() > 0.95);
    }
}

#[test]
fn other_axes_drive_the_same() {
    let ends = [Quat::IDENTITY, Quat::from_rotation_x(1.0) * Quat::from_rotation_y(2.0)].map(|turn| {
        let (world, model) = (road(MODES[0], 0.8), Model::car());
        // The same box, on a body whose axes are turned.
        let body = world.add_with(
            &TactusBodyDef {
                mass: model.mass,
                ..body_def(DYNAMIC, posed(DVec3::Y * model.height(), turn.conjugate()))
            },
            &TactusColliderDef { offset: posed(DVec3::ZERO, turn), ..collider_def(cuboid(0.9, 0.3, 2.1)) },
        );
        let model = model.with(|def| (def.forward, def.up) = ((turn * Vec3::Z * 3.0).into(), (turn * Vec3::Y).into()));
        let car = model.with_wheels(|wheel| wheel.position = (turn * vector(wheel.position)).into()).fit(*world, body);
        run(&world, 5.0, |time| car.drive(0.6, 0.0, f32::from(time > 2.0), 0.0));
        car.position()
    });
    under(10.0, ends[0].x);
    under(ends[0].distance(ends[1]), 0.01);
}
