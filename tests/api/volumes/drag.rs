//! How things move through a fluid.

use super::*;

#[test]
fn with_no_drag_a_sunken_body_rises_by_archimedes() {
    let world = World::new();
    Volume::lake(&world, &perfect_fluid());
    let body = add_prop(&world, cylinder(0.5, 0.3), 400.0, at(0.0, -40.0, 0.0));
    world.step(60);
    near(world.velocity(body).y, 1.5 * G, 0.01);
}

#[test]
fn a_cube_sinks_or_rises_at_its_terminal_speed() {
    for (density, drag, linear_drag) in [(3000.0, 1.0, 0.0), (1200.0, 0.0, 2.0), (1.0, 1.0, 0.0), (1.0, 2.0, 1.0)] {
        let world = World::new();
        Volume::lake(&world, &TactusVolumeDef { drag, linear_drag, ..water() });
        let body = add_prop(&world, cube(), density, at(0.0, -50.0, 0.0));
        world.step(300);
        let speed = f64::from(world.velocity(body).y.abs());
        let force = 500.0 * f64::from(drag) * speed * speed + 1000.0 * f64::from(linear_drag) * speed;
        near(force / (f64::from(density - 1000.0).abs() * G), 1.0, 0.01);
    }
}

#[test]
fn a_cube_of_many_slices_sinks_as_a_whole_one_does() {
    let world = World::new();
    Volume::lake(&world, &TactusVolumeDef { linear_drag: 0.0, ..water() });
    let body = world.create_body(&body_def(DYNAMIC, at(0.0, -5.0, 0.0)));
    for y in [-0.375, -0.125, 0.125, 0.375] {
        let slice = collider_def(cuboid(0.5, 0.125, 0.5));
        world.create_collider(body, &TactusColliderDef { density: 2000.0, offset: at(0.0, y, 0.0), ..slice });
    }
    world.step(300);
    near(-world.velocity(body).y, (2.0 * G).sqrt(), 0.01);
}

#[test]
fn a_fast_ball_slows_by_the_square_of_its_speed() {
    let world = World::in_space(MODES[0]);
    Volume::lake(&world, &TactusVolumeDef { linear_drag: 0.0, ..water() });
    let ball = add_prop(&world, sphere(0.1), 8000.0, at(0.0, 1.0, 0.0));
    world.set_velocity(ball, v(0.0, -100.0, 0.0));
    world.step(60);
    // m dv/dt = -½ ρ (⅔ π r²) v², for all but the first 0.01 s.
    let expected = 1.0 / (0.01 + 0.99 * 0.25 * 1000.0 / (8000.0 * 0.1));
    near(-world.velocity(ball).y, expected, 0.03 * expected);
}

#[test]
fn a_floating_body_takes_the_current_and_stays_awake_in_it() {
    for (mode, speed) in MODES.into_iter().zip([3.0, 0.5, 0.03]) {
        let world = World::in_mode(mode);
        let turned = posed(DVec3::Y * -50.0, Quat::from_rotation_y(std::f32::consts::FRAC_PI_2));
        Volume::new(
            &world,
            STATIC,
            cuboid(500.0, 50.0, 500.0),
            turned,
            &TactusVolumeDef { current: v(speed, 0.0, 0.0), ..water() },
        );
        let log = add_prop(&world, cuboid(1.0, 0.1, 0.3), 500.0, at(0.0, 0.0, 0.0));
        run(&world, 10.0);
        near(world.velocity(log).distance(Vec3::NEG_Z * speed), 0.0, 0.005 * f64::from(speed));
        near(immersion(&world, log).flow.z, -f64::from(speed), 1e-5);
    }
}

#[test]
fn what_a_current_pins_to_a_wall_sleeps() {
    let world = World::new();
    Volume::lake(&world, &TactusVolumeDef { current: v(0.5, 0.0, 0.0), ..water() });
    world.add(STATIC, cuboid(0.5, 5.0, 5.0), at(3.0, 0.0, 0.0));
    let raft = add_prop(&world, cuboid(1.0, 0.1, 1.0), 500.0, at(0.0, 0.0, 0.0));
    settle(&world, raft);
    near(world.position(raft).x, 1.5, 0.01);
}

#[test]
fn a_wind_over_water_drives_what_stands_out_of_it() {
    let world = World::new();
    let wind = TactusVolumeDef { fluid_density: 1.2, current: v(10.0, 0.0, 0.0), linear_drag: 0.0, ..nothing() };
    Volume::new(&world, STATIC, cuboid(500.0, 50.0, 500.0), at(0.0, 0.0, 0.0), &wind);
    Volume::lake(&world, &TactusVolumeDef { drag: 0.0, ..water() });
    let raft = add_prop(&world, cuboid(1.0, 0.1, 1.0), 100.0, at(0.0, 0.08, 0.0));
    run(&world, 10.0);
    let speed = f64::from(world.velocity(raft).x);
    near(80.0 * speed / (0.6 * 0.36 * (10.0 - speed).powi(2)), 1.0, 0.03);
}
