//! Motion agrees with its formulas.

use crate::props::*;
use crate::support::*;

fn space() -> World<'static> {
    World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS)
}

#[test]
fn free_fall_follows_the_parabola() {
    let world = World::new();
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(3.0, 0.0, 0.0));
    world.step(120);
    near(world.velocity(body).y, -2.0 * G, 1e-3);
    // Each of the 240 sub-steps a second moves at its final speed, which adds g t h / 2.
    near(world.position(body).y, -2.0 * G, G / 240.0 + 1e-3);
    near(world.position(body).x, 6.0, 1e-4);
}

#[test]
fn bounce_height_is_the_drop_times_restitution_squared() {
    for (shape, half) in [(sphere(0.5), 0.5), (sphere(0.05), 0.05), (cube(), 0.5)] {
        for (drop, restitution) in [(1.0, 0.9), (2.0, 0.5), (3.3, 0.8), (5.0, 1.0)] {
            let world = World::new();
            world.add_floor();
            let body =
                world.add_with(&moving(at(0.0, drop + half, 0.0), v(0.0, 0.0, 0.0)), &surface(shape, 0.6, restitution));
            while world.velocity(body).y <= 0.0 {
                world.step(1);
            }
            while world.velocity(body).y > 0.0 {
                world.step(1);
            }
            let expected = drop * f64::from(restitution).powi(2);
            near(world.position(body).y - half, expected, 0.03 * expected);
            near(world.spin(body).length(), 0.0, 0.1);
        }
    }
}

#[test]
fn sliding_distance_is_speed_squared_over_twice_the_friction() {
    for heading in [0.0f32, 0.6] {
        let world = World::new();
        world.add_floor();
        let body = world.add_crate(at(0.0, 0.5, 0.0), v(6.0 * heading.cos(), 0.0, 6.0 * heading.sin()));
        world.step(120);
        let end = world.position(body);
        near(end.x.hypot(end.z), 36.0 / (2.0 * 0.6 * G), 0.03);
        near(end.z.atan2(end.x), heading.into(), 0.003);
    }
}

#[test]
fn a_sliding_ball_ends_up_rolling_at_five_sevenths_of_its_speed() {
    let world = World::new();
    world.add_floor();
    let ball = world.add_with(&moving(at(-40.0, 0.25, 0.0), v(7.0, 0.0, 0.0)), &collider_def(sphere(0.25)));
    world.step(600);
    near(world.velocity(ball).x, 5.0, 0.02);
    near(world.spin(ball).z, -20.0, 0.1);
}

#[test]
fn on_a_slope_a_ball_rolls_at_five_sevenths_and_a_box_holds_until_friction_gives() {
    for (angle, slide) in [(0.5f64, 0.0), (0.6, G * (0.6f64.sin() - 0.6 * 0.6f64.cos()))] {
        let world = sleepless();
        let tilt = Quat::from_rotation_z(-angle as f32);
        let on_slope = |y: f64, z: f64| posed(tilt.as_dquat() * dvec3(0.0, y, z), tilt);
        world.add(TACTUS_BODY_STATIC, cuboid(50.0, 0.5, 50.0), on_slope(-0.5, 0.0));
        let ball = world.add(TACTUS_BODY_DYNAMIC, sphere(0.5), on_slope(0.5, 3.0));
        let block = world.add(TACTUS_BODY_DYNAMIC, cuboid(0.5, 0.2, 0.5), on_slope(0.2, 0.0));
        world.step(120);
        near(world.velocity(ball).length(), 2.0 * G * angle.sin() * 5.0 / 7.0, 0.03);
        near(world.velocity(block).length(), 2.0 * slide, 0.01);
        near(world.position(block).distance(position_of(on_slope(0.2, 0.0))), 2.0 * slide, 0.01);
    }
}

#[test]
fn collisions_keep_momentum() {
    let (world, mut random) = (space(), Random(3));
    let shapes = [cube(), sphere(0.5), capsule(0.3, 0.3), prism(5, 0.3, 0.5)];
    let bodies: Vec<_> = (0..27u32)
        .map(|i| {
            let place = dvec3((i % 3).into(), (i / 3 % 3).into(), (i / 9).into()) * 2.0 - 2.0;
            let velocity = (random.between(-2.0, -1.0) * place).as_vec3();
            let def = TactusBodyDef {
                mass: 1.0 + i as f32,
                ..moving(posed(place, Quat::from_rotation_x(i as f32)), velocity.into())
            };
            (world.add_with(&def, &surface(shapes[i as usize % 4], 0.6, 0.5)), def.mass)
        })
        .collect();
    let momentum = || bodies.iter().map(|&(body, mass)| world.velocity(body) * mass).sum::<Vec3>();
    let energy = || bodies.iter().map(|&(body, mass)| world.velocity(body).length_squared() * mass).sum::<f32>();
    let before = (momentum(), energy());
    world.step(120);
    near(momentum().distance(before.0), 0.0, 0.01);
    assert!(energy() < 0.5 * before.1);
}

#[test]
fn equal_elastic_balls_exchange_velocities() {
    let world = space();
    let [a, b] = [(0.0, 4.0), (2.03, 0.0)].map(|(x, speed)| {
        world.add_with(&moving(at(x, 0.0, 0.0), v(speed, 0.0, 0.0)), &surface(sphere(0.5), 0.0, 1.0))
    });
    world.step(60);
    near(world.velocity(a).x, 0.0, 0.01);
    near(world.velocity(b).x, 4.0, 0.01);
}

#[test]
fn a_tumbling_brick_keeps_its_angular_momentum_and_flips() {
    let world = space();
    let def = TactusBodyDef {
        mass: 3.0,
        angular_velocity: v(0.1, 5.0, 0.1),
        ..body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.0, 0.0))
    };
    let brick = world.add_with(&def, &collider_def(cuboid(0.1, 0.3, 0.6)));
    let inertia = vec3(0.09 + 0.36, 0.01 + 0.36, 0.01 + 0.09);
    let (start, mut lowest) = (inertia * world.spin(brick), 1.0f32);
    for _ in 0..600 {
        world.step(1);
        let rotation = rotation_of(world.transform(brick));
        let momentum = rotation * (inertia * (rotation.conjugate() * world.spin(brick)));
        near(momentum.distance(start) / start.length(), 0.0, 0.01);
        lowest = lowest.min((rotation * Vec3::Y).y);
    }
    assert!(lowest < -0.9, "a spin about the middle axis is unstable");
}

#[test]
fn a_slow_body_moves_as_exactly_far_from_the_origin() {
    let travel = |x: f64| {
        let world = sleepless();
        world.add_with(&body_def(TACTUS_BODY_STATIC, at(x, -0.5, x)), &surface(cuboid(5.0, 0.5, 5.0), 0.0, 0.0));
        let body = world.add_crate(at(x, 0.5, x), v(0.001, 0.0, 0.0));
        world.step(600);
        world.position(body) - dvec3(x, 0.5, x)
    };
    near(travel(0.0).x, 0.01, 1e-5);
    near(travel(1e6).distance(travel(0.0)), 0.0, 1e-6);
}

#[test]
fn fast_spin_is_not_clamped() {
    for speed in [100.0, 500.0] {
        let world = space();
        let wheel = world.add(TACTUS_BODY_DYNAMIC, cuboid(0.5, 0.5, 0.1), at(0.0, 0.0, 0.0));
        world.set_spin(wheel, v(0.0, 0.0, speed));
        world.step(60);
        near(world.spin(wheel).z, speed.into(), 1e-2);
        near(rotation_of(world.transform(wheel)).angle_between(Quat::from_rotation_z(speed)), 0.0, 0.05);
    }
}

#[test]
fn damping_is_exponential_and_gravity_can_be_scaled() {
    let world = World::new();
    let def = TactusBodyDef {
        linear_damping: 0.5,
        angular_damping: 2.0,
        gravity_scale: 0.0,
        angular_velocity: v(0.0, 9.0, 0.0),
        ..moving(at(0.0, 0.0, 0.0), v(4.0, 0.0, 0.0))
    };
    let body = world.add_with(&def, &collider_def(cube()));
    world.step(60);
    near(world.velocity(body).distance(Vec3::X * 4.0 * (-0.5f32).exp()), 0.0, 1e-3);
    near(world.spin(body).y, 9.0 * (-2.0f64).exp(), 1e-3);
}

#[test]
fn locked_axes_hold_through_a_collision_and_leave_friction_working() {
    let world = World::new();
    world.add_floor();
    let tilt = Quat::from_rotation_x(0.4);
    let def = TactusBodyDef {
        locked_linear_axes: TACTUS_AXIS_Z,
        locked_angular_axes: TACTUS_AXIS_X | TACTUS_AXIS_Y,
        ..moving(posed(dvec3(0.0, 2.0, 0.0), tilt), v(1.0, 0.0, 5.0))
    };
    let body = world.add_with(&def, &collider_def(cube()));
    world.step(180);
    near(world.position(body).z, 0.0, 1e-9);
    near((rotation_of(world.transform(body)) * Vec3::Z).z, 0.4f64.cos(), 1e-4);
    near(world.velocity(body).length(), 0.0, 0.01);
}

#[test]
fn a_body_of_offset_colliders_turns_about_its_centre_of_mass() {
    let world = space();
    let body = world.create_body(&body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.0, 0.0)));
    for x in [1.0, 3.0] {
        world.create_collider(body, &TactusColliderDef { offset: at(x, 0.0, 0.0), ..collider_def(sphere(0.5)) });
    }
    world.set_spin(body, v(0.0, 0.0, std::f32::consts::PI));
    world.step(60);
    near(world.position(body).distance(dvec3(4.0, 0.0, 0.0)), 0.0, 1e-3);
}
