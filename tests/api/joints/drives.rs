//! Limits, motors and springs.

use super::*;
use std::f64::consts::TAU;

/// A 1 m cube of 6 kg, 1 m from a hinge at the origin, about which its inertia is 7 kg m².
fn add_door(world: &World) -> TactusJointId {
    world.join(TACTUS_JOINT_HINGE, 0, world.add_weight(cube(), DVec3::X, 6.0), about_z(DVec3::ZERO))
}

#[test]
fn motor_speeds_up_by_torque_over_inertia_and_then_holds_its_speed() {
    let world = space();
    let hinge = add_door(&world);
    world.motor(hinge, ANGULAR_X, 3.0, 14.0);
    world.step(60);
    let state = world.joint_state(hinge);
    near(state.angular_velocity.x, 2.0, 0.01);
    near(state.angles.x, 1.0, 0.01);
    near(state.torque.z, 14.0, 0.05);
    world.step(240);
    near(world.joint_state(hinge).angular_velocity.x, 3.0, 1e-3);
}

#[test]
fn motor_stops_at_each_limit_even_past_half_a_turn() {
    let world = space();
    let hinge = add_door(&world);
    world.limit(hinge, ANGULAR_X, -0.5, 4.0);
    for (speed, limit) in [(10.0, 4.0), (-10.0, -0.5)] {
        world.motor(hinge, ANGULAR_X, speed, 500.0);
        world.step(60);
        near(world.joint_state(hinge).angles.x, limit, 0.002);
    }
}

#[test]
fn slow_motor_does_not_fall_asleep() {
    let world = World::new();
    let hinge = add_door(&world);
    world.motor(hinge, ANGULAR_X, 0.01, ENDLESS);
    world.step(120);
    near(world.joint_state(hinge).angles.x, 0.02, 1e-3);
}

#[test]
fn slider_falls_along_its_axis_alone_and_rests_on_its_limit() {
    for kind in [TACTUS_JOINT_PRISMATIC, TACTUS_JOINT_CYLINDRICAL] {
        let world = World::new();
        let body = world.add_weight(cube(), DVec3::ZERO, 2.0);
        let slope = Quat::from_rotation_z(-30f32.to_radians());
        let joint = world.join(kind, 0, body, posed(DVec3::ZERO, slope));
        world.limit(joint, LINEAR_X, -ENDLESS, 3.0);
        let spin = slope * Vec3::X;
        world.set_spin(body, (spin + Vec3::Z).into());
        world.step(60);
        let state = world.joint_state(joint);
        near(state.linear_velocity.x, 0.5 * G, 0.005);
        near(state.translation.y, 0.0, 1e-3);
        near(world.spin(body).distance(spin * f32::from(kind == TACTUS_JOINT_CYLINDRICAL)), 0.0, 0.005);
        world.step(60);
        near(world.joint_state(joint).translation.x, 3.0, 1e-3);
    }
}

#[test]
fn springs_have_their_frequencies() {
    let world = space();
    let hinge = add_door(&world);
    ok(tactus_set_joint_spring(world.raw, hinge, ANGULAR_X, 0.3, 2.0, 0.0));
    near(world.period(180, || f64::from(world.joint_state(hinge).angles.x - 0.3)), 0.5, 0.002);

    let slider = world.join(TACTUS_JOINT_PRISMATIC, 0, world.add_weight(cube(), DVec3::ZERO, 2.0), at(0.0, 0.0, 0.0));
    world.change_axis(slider, LINEAR_X, |def| (def.spring_target, def.spring_stiffness) = (1.0, 50.0));
    near(world.period(300, || f64::from(world.joint_state(slider).translation.x - 1.0)), TAU / 5.0, 0.002);
    let state = world.joint_state(slider);
    near((state.translation.x - 1.0).hypot(state.linear_velocity.x / 5.0), 1.0, 0.02);
}

#[test]
fn distance_joint_is_a_rod_a_rope_or_a_spring() {
    let world = World::new();
    let body = world.add_weight(cube(), dvec3(0.0, -2.0, 0.0), 4.0);
    let def = world.joint_def_at(TACTUS_JOINT_DISTANCE, 0, body, at(0.0, 0.0, 0.0));
    let joint = world.create_joint(&TactusJointDef { frame_b: at(0.0, 0.0, 0.0), ..def });
    world.set_velocity(body, v(0.0, 5.0, 0.0));
    world.step(10);
    near(world.position(body).y, -2.0, 1e-3);

    world.limit(joint, LINEAR_X, 0.0, 3.0);
    world.set_velocity(body, v(0.0, 5.0, 0.0));
    world.step(30);
    near(world.velocity(body).y, 5.0 - 0.5 * G, 1e-3);
    world.step(90);
    near(world.joint_state(joint).translation.x, 3.0, 1e-3);

    world.change_axis(joint, LINEAR_X, |def| (def.spring_stiffness, def.spring_damping) = (400.0, 80.0));
    world.step(180);
    near(world.position(body).y, -2.0 - 4.0 * G / 400.0, 1e-3);
}

#[test]
fn ball_joint_keeps_to_its_cone_and_its_twist() {
    for (push, swing) in [(v(0.0, 0.0, -5.0), vec3(0.0, 0.3, 0.0)), (v(0.0, 5.0, 0.0), vec3(0.0, 0.0, 0.8))] {
        let world = World::with(|def| def.gravity = push);
        let body = world.add_weight(cube(), DVec3::X, 1.0);
        let def = world.joint_def_at(TACTUS_JOINT_BALL, 0, body, at(0.0, 0.0, 0.0));
        let joint = world.create_joint(&TactusJointDef { swing_limit_y: 0.3, swing_limit_z: 0.8, ..def });
        world.step(60);
        near(vector(world.joint_state(joint).angles).distance(swing), 0.0, 0.005);
        world.limit(joint, ANGULAR_X, -0.2, 0.4);
        world.motor(joint, ANGULAR_X, 2.0, 1.0);
        for _ in 0..60 {
            world.step(1);
            let angles = world.joint_state(joint).angles;
            assert!((angles.y / 0.3).hypot(angles.z / 0.8) < 1.01);
        }
        near(world.joint_state(joint).angles.x, 0.4, 0.005);
    }
}

#[test]
fn six_axis_joint_springs_to_any_pose() {
    let world = space();
    let body = world.add_weight(cuboid(0.2, 0.4, 0.6), DVec3::ZERO, 5.0);
    let joint = world.join(TACTUS_JOINT_SIX_AXIS, 0, body, at(0.0, 0.0, 0.0));
    let (place, rotation) = (vec3(0.5, -1.0, 0.25), Quat::from_scaled_axis(vec3(1.5, -0.9, 1.2)));
    for axis in 0..6 {
        world.limit(joint, axis, -ENDLESS, ENDLESS);
        ok(tactus_set_joint_spring(world.raw, joint, axis, place[axis as usize % 3], 3.0, 1.0));
    }
    ok(tactus_set_joint_target_rotation(world.raw, joint, quat(rotation)));
    world.step(180);
    near(world.position(body).distance(place.as_dvec3()), 0.0, 1e-3);
    near((rotation_of(world.transform(body)) * rotation.conjugate()).xyz().length(), 0.0, 1e-3);
}

#[test]
fn car_sags_drives_and_steers_as_the_formulas_say() {
    let world = World::new();
    world.add_floor();
    let chassis = world.add_weight(cuboid(0.7, 0.2, 1.5), dvec3(0.0, 0.6, 0.0), 800.0);
    let wheels = [(-0.8, 1.25), (0.8, 1.25), (-0.8, -1.25), (0.8, -1.25)].map(|(x, z)| {
        let def = TactusBodyDef { mass: 20.0, ..body_def(TACTUS_BODY_DYNAMIC, at(x, 0.4, z)) };
        let wheel = world.add_with(&def, &TactusColliderDef { friction: 2.0, ..collider_def(sphere(0.4)) });
        let joint = world.join(TACTUS_JOINT_WHEEL, chassis, wheel, at(x, 0.4, z));
        world.change_axis(joint, LINEAR_Y, |def| (def.spring_stiffness, def.spring_damping) = (30_000.0, 4000.0));
        joint
    });
    world.step(90);
    near(world.joint_state(wheels[0]).translation.y, 200.0 * G / 30_000.0, 0.002);
    wheels[2..].iter().for_each(|&wheel| world.motor(wheel, ANGULAR_X, 10.0, 600.0));
    world.step(180);
    near(world.velocity(chassis).z, 4.0, 0.04);
    wheels[..2].iter().for_each(|&wheel| world.limit(wheel, ANGULAR_Y, 0.15, 0.15));
    wheels[2..].iter().for_each(|&wheel| world.motor(wheel, ANGULAR_X, 10.0, 60.0));
    world.step(120);
    let curvature = world.spin(chassis).y / world.velocity(chassis).length();
    near(curvature, 0.15f64.tan() / 2.5, 0.006);
}
