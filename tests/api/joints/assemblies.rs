//! Teleports of bodies that joints hold together.

use super::*;
use std::f32::consts::PI;

/// A chassis and then four wheels, which go along z at `speed` with the wheels rolling.
fn add_car(world: Solver, speed: f32) -> Vec<TactusBodyId> {
    let mut parts = vec![world.add_weight(cuboid(0.7, 0.25, 2.0), dvec3(0.0, 0.7, 0.0), 1000.0)];
    for (x, z) in [(-0.85, 1.3), (0.85, 1.3), (-0.85, -1.3), (0.85, -1.3)] {
        let wheel = world.add_weight(sphere(0.35), dvec3(x, 0.35, z), 20.0);
        world.join_at(TACTUS_JOINT_WHEEL, [parts[0], wheel], dvec3(x, 0.35, z), Vec3::X);
        world.set_spin(wheel, v(speed / 0.35, 0.0, 0.0));
        parts.push(wheel);
    }
    parts.iter().for_each(|&part| world.set_velocity(part, v(0.0, 0.0, speed)));
    parts
}

fn teleport_assembly(world: Solver, body: TactusBodyId, to: TactusTransform) {
    ok(tactus_teleport_assembly(world.raw, body, to));
}

/// Checks that the wheels are where they were made on the chassis, at the poses that `pose` gives.
#[track_caller]
fn assert_whole(parts: &[TactusBodyId], pose: impl Fn(TactusBodyId) -> TactusTransform) {
    for &wheel in &parts[1..] {
        let offset = local(pose(parts[0]), position_of(pose(wheel)));
        near(offset.abs().distance(dvec3(0.85, 0.35, 1.3)), 0.0, 1e-3);
    }
}

fn far_and_turned() -> TactusTransform {
    posed(dvec3(1e7, 50.0, -300.0), Quat::from_axis_angle(vec3(0.0, 0.6, 0.8), 2.0))
}

#[test]
fn a_moving_car_arrives_whole_and_drives_on_the_way_it_faces() {
    for mode in MODES {
        let world = World::in_space(mode);
        let (parts, to) = (add_car(*world, 10.0), far_and_turned());
        (0..10).for_each(|_| world.update(0.7 * H));
        teleport_assembly(*world, parts[0], to);
        assert_eq!(world.transform(parts[0]), to);
        for _ in 0..10 {
            assert_whole(&parts, |part| world.transform(part));
            assert_whole(&parts, |part| world.drawn(part));
            assert!(position_of(world.drawn(parts[0])).distance(position_of(to)) < 2.0);
            for &part in &parts {
                near(world.velocity(part).distance(rotation_of(to) * Vec3::Z * 10.0), 0.0, 0.01);
            }
            near(world.spin(parts[1]).distance(rotation_of(to) * Vec3::X * 10.0 / 0.35), 0.0, 0.01);
            world.update(0.7 * H);
        }
    }
}

#[test]
fn joint_forces_from_before_a_turn_give_no_kick() {
    for kind in [TACTUS_JOINT_BALL, TACTUS_JOINT_FIXED] {
        // A chain is pulled hard along its length until the teleport lays it along x.
        let world = space();
        let mut links = vec![world.create_body(&body_def(TACTUS_BODY_STATIC, at(0.0, 0.0, 0.0)))];
        for index in 0..10 {
            let top = DVec3::NEG_Y * index as f64;
            links.push(world.add_weight(sphere(0.2), top - DVec3::Y, 100.0));
            world.join_at(kind, [links[index], links[index + 1]], top, Vec3::Y);
        }
        for _ in 0..120 {
            world.apply_force(links[10], v(0.0, -1e5, 0.0));
            world.update(H);
        }
        teleport_assembly(*world, links[0], posed(DVec3::ZERO, Quat::from_rotation_z(FRAC_PI_2)));
        world.step(1);
        // Only the old forces could move it across its length.
        links.iter().for_each(|&link| near(world.velocity(link).y, 0.0, 1e-3));
    }
}

#[test]
fn an_assembly_takes_attachments_and_disabled_bodies_but_stops_at_disabled_joints() {
    let world = space();
    let [root, lamp, parked, loose] = [0.0, 1.0, 2.0, 3.0].map(|x| world.add_weight(cube(), DVec3::X * x, 1.0));
    let arm = world.create_body(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 0.0)));
    world.attach(arm, root, at(0.0, 1.0, 0.0));
    let joints = [[arm, lamp], [lamp, parked], [parked, root], [root, loose]]
        .map(|bodies| world.join_at(TACTUS_JOINT_BALL, bodies, DVec3::ZERO, Vec3::X));
    world.change_joint(joints[3], |def| def.is_enabled = 0);
    let def = sized(|def, size| unsafe { tactus_get_body_def(world.raw, parked, def, size) });
    ok(unsafe { tactus_set_body_def(world.raw, parked, &TactusBodyDef { is_enabled: 0, ..def }) });
    teleport_assembly(*world, root, at(0.0, 0.0, 9.0));
    world.step(5);
    for (body, z) in [(root, 9.0), (arm, 9.0), (lamp, 9.0), (parked, 9.0), (loose, 0.0)] {
        near(world.position(body).z, z, 1e-5);
    }
    refused(tactus_teleport_assembly(world.raw, arm, at(0.0, 0.0, 0.0)), TACTUS_ERROR_INVALID_STATE, "attached");
}

#[test]
fn an_anchored_assembly_moves_only_as_its_anchor_allows() {
    for kind in [None, Some(TACTUS_BODY_STATIC), Some(TACTUS_BODY_KINEMATIC)] {
        let world = space();
        let post = kind.map_or(0, |kind| world.create_body(&body_def(kind, at(0.0, 0.0, 0.0))));
        let [door, handle, other] = [1.0, 2.0, -1.0].map(|x| world.add_weight(cube(), DVec3::X * x, 1.0));
        world.join_at(TACTUS_JOINT_HINGE, [post, door], DVec3::ZERO, Vec3::Y);
        world.join_at(TACTUS_JOINT_HINGE, [post, other], DVec3::ZERO, Vec3::Y);
        world.join_at(TACTUS_JOINT_FIXED, [door, handle], DVec3::X, Vec3::Y);
        let before = world.bits();
        for to in [at(1.0, 0.0, 5.0), posed(DVec3::X, Quat::from_rotation_x(2.0))] {
            refused(tactus_teleport_assembly(world.raw, door, to), TACTUS_ERROR_INVALID_STATE, "anchored");
        }
        assert_eq!(world.bits(), before);

        teleport_assembly(*world, door, posed(DVec3::NEG_Z, Quat::from_rotation_y(FRAC_PI_2)));
        world.step(5);
        near(world.position(handle).distance(DVec3::NEG_Z * 2.0), 0.0, 1e-4);
        near(world.position(other).distance(DVec3::NEG_X), 0.0, 1e-6);
        if post != 0 {
            teleport_assembly(*world, post, at(0.0, 30.0, 0.0));
            (0..5).for_each(|_| world.update(H));
            near(world.position(handle).distance(dvec3(0.0, 30.0, -2.0)), 0.0, 1e-4);
            near(world.position(other).distance(dvec3(-1.0, 30.0, 0.0)), 0.0, 1e-4);
        }
    }
}

#[test]
fn no_part_is_taken_out_of_the_world() {
    let world = space();
    let (parts, before) = (add_car(*world, 0.0), world.bits());
    refused(tactus_teleport_assembly(world.raw, parts[0], at(1e9, 0.0, 0.0)), TACTUS_ERROR_INVALID_ARGUMENT, "beyond");
    assert_eq!(world.bits(), before);
}

#[test]
fn a_chain_of_50_000_links_goes_along() {
    let (world, mut links) = (space(), Vec::new());
    for index in 0..50_000 {
        links.push(world.create_body(&body_def(TACTUS_BODY_DYNAMIC, at(0.0, f64::from(index), 0.0))));
        if let [.., a, b] = links[..] {
            world.join_at(TACTUS_JOINT_BALL, [a, b], DVec3::Y * f64::from(index), Vec3::Y);
        }
    }
    teleport_assembly(*world, links[0], at(7.0, 0.0, 0.0));
    assert_eq!(world.position(links[49_999]), dvec3(7.0, 49_999.0, 0.0));
}

#[test]
fn wheels_follow_a_chassis_that_is_teleported_alone() {
    let moves: [fn(Solver, TactusBodyId); 6] = [
        |world, chassis| world.teleport(chassis, far_and_turned()),
        |world, chassis| ok(tactus_shift_body(world.raw, chassis, p(100.0, 0.0, 0.0))),
        |world, chassis| ok(tactus_set_position_axes(world.raw, chassis, p(0.0, 3.0, 0.0), TACTUS_AXIS_Y)),
        |world, chassis| ok(tactus_set_rotation(world.raw, chassis, quat(Quat::from_rotation_z(PI)))),
        |world, chassis| {
            teleport_assembly(world, chassis, at(50.0, 0.0, 0.0));
            world.teleport(chassis, far_and_turned());
        },
        |world, chassis| {
            world.teleport(chassis, far_and_turned());
            teleport_assembly(world, chassis, at(50.0, 0.0, 0.0));
        },
    ];
    for (mode, teleport) in MODES.into_iter().flat_map(|mode| moves.map(|teleport| (mode, teleport))) {
        let world = World::in_space(mode);
        let parts = add_car(*world, 10.0);
        parts.iter().for_each(|&part| world.set_spin(part, v(0.0, 0.0, 0.0)));
        (0..3).for_each(|_| world.update(H));
        teleport(*world, parts[0]);
        (0..4).for_each(|_| world.update(H));
        assert_whole(&parts, |part| world.transform(part));
        near(world.velocity(parts[0]).length(), 10.0, 0.4);
    }
}

#[test]
fn parts_that_are_placed_in_turn_go_where_they_are_told() {
    let moves: [fn(Solver, TactusBodyId); 2] = [
        |world, part| ok(tactus_shift_body(world.raw, part, p(100.0, 0.0, 0.0))),
        |world, part| world.teleport(part, posed(world.position(part) + DVec3::X * 100.0, Quat::IDENTITY)),
    ];
    for (mode, teleport) in MODES.into_iter().flat_map(|mode| moves.map(|teleport| (mode, teleport))) {
        let world = World::in_space(mode);
        let parts = add_car(*world, 0.0);
        world.update(H);
        for &part in &parts {
            teleport(*world, part);
            // A frame with no step may come between them.
            world.update(0.0);
        }
        (0..3).for_each(|_| world.update(H));
        assert_whole(&parts, |part| world.transform(part));
        near(world.position(parts[0]).x, 100.0, 1e-4);
    }
}

#[test]
fn nothing_follows_a_teleport_that_its_joints_allow_or_that_an_anchor_forbids() {
    let world = space();
    let [kite, weight] = [0.0, 1.0].map(|x| world.add_weight(cube(), DVec3::X * x, 1.0));
    let rope = world.join_at(TACTUS_JOINT_DISTANCE, [kite, weight], DVec3::ZERO, Vec3::X);
    world.limit(rope, LINEAR_X, 0.0, 10.0);
    world.teleport(kite, at(0.0, 9.0, 0.0));
    world.step(1);
    near(world.position(weight).distance(DVec3::X), 0.0, 1e-6);

    world.join_at(TACTUS_JOINT_FIXED, [0, weight], DVec3::X, Vec3::X);
    world.teleport(kite, at(0.0, 12.0, 0.0));
    world.step(1);
    near(world.position(weight).distance(DVec3::X), 0.0, 0.5);
}
