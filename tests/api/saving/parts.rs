//! Joints, ragdolls, characters, grips, vehicles, volumes and cloth go on as they would have.

use super::fair::{arm, character, flood, grip, joint, sheet};
use super::readings::*;
use super::*;
use crate::playground::add_chain;

#[test]
fn a_motor_runs_on_and_a_broken_joint_stays_broken() {
    let world = World::new();
    let [wheel, weight] = [0.0, 5.0].map(|x| world.add_crate(at(x, 0.0, 0.0), STILL));
    let motor = joint(*world, TACTUS_JOINT_HINGE, [0, wheel], p(0.0, 0.0, 0.0));
    ok(tactus_set_joint_motor(world.raw, motor, TACTUS_JOINT_AXIS_ANGULAR_X, 2.0, 100.0));
    let hook = joint(*world, TACTUS_JOINT_FIXED, [0, weight], p(5.0, 0.0, 0.0));
    let def = TactusJointDef {
        break_force: 1e-3,
        ..sized(|def, size| unsafe { tactus_get_joint_def(world.raw, hook, def, size) })
    };
    ok(unsafe { tactus_set_joint_def(world.raw, hook, &def) });
    run(*world, 30);
    let copy = rebuilt(*world);
    run(*copy, 30);
    near(copy.spin(wheel).z, 2.0, 1e-3);
    near(copy.velocity(weight).y, -G, 1e-2);
    assert_eq!(copy.events(), []);
}

#[test]
fn a_body_keeps_the_order_of_its_joints_and_colliders() {
    let world = World::new();
    let [hub, other] = [0.0, 2.0].map(|x| world.add_crate(at(x, 0.0, 0.0), STILL));
    let joints = [(); 3].map(|()| joint(*world, TACTUS_JOINT_BALL, [hub, other], p(1.0, 0.0, 0.0)));
    ok(tactus_destroy_joint(world.raw, joints[0]));
    let late = world.create_collider(hub, &collider_def(cube()));
    ok(tactus_destroy_collider(world.raw, colliders(*world, hub)[0]));
    world.step(1);
    let later = world.create_collider(hub, &collider_def(cube()));
    let copy = rebuilt(*world);
    assert_eq!(colliders(*copy, hub), [late, later]);
    ok(tactus_destroy_joint(copy.raw, joints[2]));
    assert_eq!(
        list(|items, room, count| unsafe { tactus_get_body_joints(copy.raw, hub, items, room, count) }),
        [joints[1]]
    );
}

#[test]
fn a_ragdoll_takes_a_new_drive_as_the_original_does() {
    let world = World::new();
    let ragdoll = arm(*world, at(0.0, 0.0, 0.0));
    add_chain(*world, dvec3(5.0, 0.0, 0.0), 2);
    run(*world, 10);
    let copy = rebuilt(*world);
    ok(tactus_set_ragdoll_drive(copy.raw, ragdoll, 3.0, 1.0, 1e6));
    run(*copy, 180);
    // A ball of 2 kg and radius 0.1 m, 0.25 m out, on a spring of 3 Hz.
    let stiffness = (2.0 * 0.25 * 0.25 + 0.4 * 2.0 * 0.01) * (3.0 * std::f64::consts::TAU).powi(2);
    let forearm = rotation_of(copy.transform(copy.bodies()[1]));
    let droop = f64::from(forearm.angle_between(Quat::IDENTITY));
    near(stiffness * droop, 2.0 * G * 0.25 * droop.cos(), 0.1);
    ok(tactus_destroy_ragdoll(copy.raw, ragdoll));
    assert_eq!(copy.bodies().len(), 2);
}

#[test]
fn a_jump_goes_on_along_its_parabola() {
    for mode in MODES {
        let world = World::in_mode(mode);
        world.add_floor();
        let jumper = character(*world, p(0.0, 0.0, 0.0));
        run(*world, 2);
        ok(tactus_steer_character(world.raw, jumper, v(2.0, 0.0, 0.0), 5.0));
        run(*world, 10);
        let copy = rebuilt(*world);
        run(*copy, 20);
        assert!(copy.position(jumper).abs_diff_eq(dvec3(1.0, 2.5 - G / 8.0, 0.0), 2e-3), "{}", copy.position(jumper));
    }
}

#[test]
fn a_move_that_was_asked_for_is_made_on_the_platform_that_it_stands_on() {
    let world = World::new();
    let platform = world.add(KINEMATIC, cuboid(5.0, 0.5, 5.0), at(0.0, -0.5, 0.0));
    let rider = character(*world, p(0.0, 0.0, 0.0));
    run(*world, 2);
    ok(tactus_move_character(world.raw, rider, v(0.0, -0.01, 0.5)));
    world.move_kinematic(platform, at(0.25, -0.5, 0.0));
    let copy = rebuilt(*world);
    copy.update(H);
    assert!(copy.position(rider).abs_diff_eq(dvec3(0.25, 0.0, 0.5), 1e-3), "{}", copy.position(rider));
}

#[test]
fn a_standing_character_moves_only_if_something_has_changed_near_it() {
    let world = World::new();
    world.add_floor();
    let ledge = world.add(STATIC, cube(), at(20.0, 0.5, 0.0));
    let [calm, crowded, stranded] =
        [p(0.0, 0.0, 0.0), p(10.0, 0.0, 0.0), p(20.0, 1.0, 0.0)].map(|at| character(*world, at));
    ok(tactus_steer_character(world.raw, stranded, STILL, 0.0));
    run(*world, 60);
    world.add(STATIC, cube(), at(9.3, 0.5, 0.0));
    world.teleport(ledge, at(40.0, 0.5, 0.0));
    let copy = rebuilt(*world);
    run(*copy, 60);
    assert_eq!(copy.position(calm), world.position(calm));
    near(copy.position(crowded).x, 10.1, 0.01);
    near(copy.position(stranded).y, 0.0, 0.01);
}

#[test]
fn a_character_that_was_shoved_slides_as_far() {
    let world = World::new();
    world.add_floor();
    let victim = character(*world, p(0.0, 0.0, 0.0));
    let ram = TactusBodyDef { mass: 70.0, gravity_scale: 0.0, ..props::moving(at(-1.0, 1.0, 0.0), v(8.0, 0.0, 0.0)) };
    world.add_with(&ram, &collider_def(sphere(0.3)));
    run(*world, 10);
    let copy = rebuilt(*world);
    [*world, *copy].into_iter().for_each(|each| run(each, 60));
    assert!(world.position(victim).x > 1.0);
    near(copy.position(victim).x, world.position(victim).x, 0.02);
}

#[test]
fn a_prop_stays_in_its_hand_and_goes_with_a_teleport() {
    let world = World::new();
    let (holder, prop) = (world.add(KINEMATIC, cube(), at(0.0, 0.0, 0.0)), world.add_crate(at(0.5, 0.0, 0.0), STILL));
    grip(*world, prop, holder, at(0.5, 0.0, 0.0));
    run(*world, 30);
    world.teleport(holder, at(0.0, 0.0, 50.0));
    let copy = rebuilt(*world);
    run(*copy, 2);
    assert!(copy.position(prop).abs_diff_eq(dvec3(0.5, 0.0, 50.0), 1e-3), "{}", copy.position(prop));

    ok(tactus_drop_body(copy.raw, prop));
    let copy = rebuilt(*copy);
    run(*copy, 12);
    assert!(copy.velocity(prop).abs_diff_eq(vec3(0.0, -0.2 * G as f32, 0.0), 1e-3), "its holder pushes it out");
}

#[test]
fn a_car_drives_on_in_its_gear_and_its_turn() {
    let world = World::new();
    world.add(STATIC, props::plane(), at(0.0, 0.0, 0.0));
    let car = car::Model::car().launch(*world, 20.0);
    car.drive(0.6, 0.0, 0.1, 0.0);
    run(*world, 120);
    let copy = rebuilt(*world);
    let twin = car::Car { world: *copy, ..car };
    [*world, *copy].into_iter().for_each(|each| run(each, 120));
    assert!(car.state().gear > 1 && car.position().x > 10.0);
    assert_eq!(twin.state().gear, car.state().gear);
    near(twin.position().distance(car.position()), 0.0, 0.01);
}

#[test]
fn the_newer_of_two_volumes_still_wins() {
    let world = World::new();
    let [first, second] = [(); 2].map(|()| world.create_body(&body_def(STATIC, at(0.0, -5.0, 0.0))));
    flood(*world, second, cuboid(5.0, 5.0, 5.0), 1000.0);
    flood(*world, first, cuboid(5.0, 5.0, 5.0), 4.0);
    let float = world.add(DYNAMIC, cuboid(1.0, 0.5, 1.0), at(0.0, 0.0, 0.0));
    ok(tactus_set_mass(world.raw, float, 4.0));
    let copy = rebuilt(*world);
    run(*copy, 600);
    // It displaces 1 m³ with a quarter of its height.
    near(copy.position(float).y, 0.25, 0.01);
}

#[test]
fn a_cloth_keeps_its_swing() {
    let world = World::new();
    let (cloth, _) = sheet(*world, 6, at(0.0, 0.0, 0.0));
    (0..6).for_each(|vertex| ok(tactus_pin_cloth(world.raw, cloth, vertex, 0)));
    run(*world, 20);
    let copy = rebuilt(*world);
    let before = cloth_vertices(*world, cloth, p(0.0, 0.0, 0.0));
    let [expected, found] = [*world, *copy].map(|each| {
        run(each, 10);
        cloth_vertices(each, cloth, p(0.0, 0.0, 0.0))
    });
    assert!(expected[35].distance(before[35]) > 0.1);
    expected.iter().zip(found).for_each(|(expected, found)| near(found.distance(*expected), 0.0, 1e-3));
}

#[test]
fn the_whole_fair_goes_on_as_the_original_does() {
    for mode in MODES {
        let (world, fair) = busy_fair(mode);
        let copy = rebuilt(*world);
        for (frame, each) in (60..120).flat_map(|frame| [(frame, *world), (frame, *copy)]) {
            each.move_kinematic(fair.platform, Fair::platform_at(f64::from(frame) * H));
            each.update(if frame == 60 { 0.5 * H } else { H });
        }
        [*world, *copy].into_iter().for_each(Solver::complete);
        world.bodies().into_iter().for_each(|body| near(copy.position(body).distance(world.position(body)), 0.0, 1e-3));
        let [expected, found] = [*world, *copy].map(|each| cloth_vertices(each, fair.cape, p(0.0, 0.0, 0.0)));
        expected.iter().zip(found).for_each(|(expected, found)| near(found.distance(*expected), 0.0, 1e-3));
    }
}
