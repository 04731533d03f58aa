//! Chains, arms, bridges and skeletons hold, whatever their links weigh.

use super::*;
use crate::props::moving;

/// The greatest of what `measure` gives after each of `steps` steps.
fn worst_over(world: &World, steps: u32, measure: impl Fn() -> f64) -> f64 {
    let after_step = |_| {
        world.step(1);
        measure()
    };
    (0..steps).map(after_step).max_by(f64::total_cmp).unwrap()
}

/// The greatest stretch, as a share of their length, of ten links and a load, let go at `angle` from the vertical.
fn loaded_chain_stretch(link_length: f64, angle: f64) -> f64 {
    let (world, mut last) = (restless(), 0);
    let (link, link_mass) = (dvec3(angle.sin(), -angle.cos(), 0.0) * link_length, 10.0 * link_length.powi(3) as f32);
    let add_link = |index: u32| {
        let (top, mass) = (link * f64::from(index), if index == 10 { 1000.0 * link_mass } else { link_mass });
        let body = world.add_weight(sphere(0.2 * link_length as f32), top + link / 2.0, mass);
        world.join(TACTUS_JOINT_BALL, std::mem::replace(&mut last, body), body, about_z(top))
    };
    let joints: Vec<_> = (0..=10).map(add_link).collect();
    worst_over(&world, 300, || joints.iter().map(|&joint| f64::from(world.gap(joint))).sum()) / (10.0 * link_length)
}

#[test]
fn chain_hanging_with_a_thousand_times_a_links_mass_stretches_under_a_thousandth() {
    for link_length in [0.5, 0.02] {
        near(loaded_chain_stretch(link_length, 0.0), 0.0, 0.001);
    }
}

#[test]
fn chain_swinging_with_a_thousand_times_a_links_mass_stretches_under_a_thousandth() {
    for link_length in [0.5, 0.02] {
        near(loaded_chain_stretch(link_length, 60f64.to_radians()), 0.0, 0.001);
    }
}

/// A level arm of 17.5 kg, whose seven hinges roll and pitch in turn. Its weight has a moment of under 100 N m about
/// any of them. Gives the hand and the hinges.
fn add_arm(world: &World, drive: impl Fn(&mut TactusJointAxisDef)) -> (TactusBodyId, [TactusJointId; 7]) {
    let links = [(4.0, 0.2), (4.0, 0.2), (3.0, 0.2), (2.7, 0.2), (1.7, 0.2), (1.8, 0.08), (0.3, 0.05)];
    let (mut last, mut start) = (0, DVec3::ZERO);
    let hinges = std::array::from_fn(|i| {
        let (mass, length) = links[i];
        let link = world.add_weight(cuboid(length as f32 / 2.0, 0.04, 0.04), start + DVec3::X * length / 2.0, mass);
        let frame = if i % 2 == 0 { posed(start, Quat::IDENTITY) } else { about_z(start) };
        let hinge = world.join(TACTUS_JOINT_HINGE, last, link, frame);
        world.change_axis(hinge, ANGULAR_X, &drive);
        (last, start) = (link, start + DVec3::X * length);
        hinge
    });
    (last, hinges)
}

fn servo(stiffness: f32, damping: f32) -> impl Fn(&mut TactusJointAxisDef) {
    move |axis| (axis.spring_stiffness, axis.spring_damping, axis.max_spring_force) = (stiffness, damping, 300.0)
}

/// How far the hand is from where it began, at worst, in the tenth second.
fn arm_droop(drive: impl Fn(&mut TactusJointAxisDef)) -> f64 {
    let world = World::new();
    let (hand, _) = add_arm(&world, drive);
    let start = world.position(hand);
    world.step(540);
    worst_over(&world, 60, || world.position(hand).distance(start))
}

#[test]
fn arm_stays_level_on_brakes_three_times_as_strong_as_it_needs() {
    near(arm_droop(|axis| axis.max_motor_force = 300.0), 0.0, 0.005);
}

#[test]
fn arm_stays_level_on_servos_three_times_as_strong_as_it_needs() {
    // Each hinge gives under 1 mrad, which is under 1 mm at the hand.
    near(arm_droop(servo(1e5, 1e3)), 0.0, 0.005);
}

#[test]
fn arm_on_servos_comes_to_rest_within_a_milliradian_of_its_pose() {
    let (world, pose) = (World::new(), [0.6, -0.8, -1.1, 1.2, 0.4, -0.9, 1.5]);
    // Weight bends each by under 0.1 mrad, and the last of the way has a time constant of 0.1 s.
    let (hand, hinges) = add_arm(&world, servo(1e6, 1e5));
    for (hinge, angle) in hinges.into_iter().zip(pose) {
        world.change_axis(hinge, ANGULAR_X, |axis| axis.spring_target = angle);
    }
    world.step(300);
    for (hinge, angle) in hinges.into_iter().zip(pose) {
        near(world.joint_state(hinge).angles.x, angle.into(), 0.001);
    }
    near(worst_over(&world, 60, || world.velocity(hand).length().into()), 0.0, 0.001);
}

/// Drives a 5 kg bar along `axis` with no limit on the force, against a limit that `stop` sets at `end`.
fn assert_motor_stops(kind: u32, axis: u32, end: f64, tolerance: f64, stop: impl Fn(&World, TactusJointId)) {
    for direction in [1.0, -1.0] {
        let world = World::new();
        let bar = world.add_weight(cuboid(0.05, 0.05, 0.5), DVec3::Z * 0.5, 5.0);
        let joint = world.join(kind, 0, bar, at(0.0, 0.0, 0.0));
        stop(&world, joint);
        world.motor(joint, axis, 2.0 * direction, ENDLESS);
        let travel = || {
            let TactusJointState { translation, angles, .. } = world.joint_state(joint);
            f64::from(match axis {
                LINEAR_X => direction * translation.x,
                ANGULAR_X => direction * angles.x,
                _ => angles.y.hypot(angles.z),
            })
        };
        near(worst_over(&world, 300, travel), end, tolerance);
        near(travel(), end, tolerance);
        near(vector(world.joint_state(joint).translation).with_x(0.0).length(), 0.0, 0.005);
    }
}

#[test]
fn motor_of_unlimited_torque_stops_at_an_angular_limit() {
    let stop = |world: &World, joint| world.limit(joint, ANGULAR_X, -0.8, 0.8);
    assert_motor_stops(TACTUS_JOINT_HINGE, ANGULAR_X, 0.8, 2f64.to_radians(), stop);
}

#[test]
fn motor_of_unlimited_force_stops_at_a_linear_limit() {
    let stop = |world: &World, joint| world.limit(joint, LINEAR_X, -0.3, 0.3);
    assert_motor_stops(TACTUS_JOINT_PRISMATIC, LINEAR_X, 0.3, 0.01, stop);
}

#[test]
fn motor_of_unlimited_torque_stops_at_a_cone() {
    let stop = |world: &World, joint| {
        world.change_joint(joint, |def| (def.swing_limit_y, def.swing_limit_z) = (0.6, 0.6));
    };
    assert_motor_stops(TACTUS_JOINT_BALL, ANGULAR_Y, 0.6, 2f64.to_radians(), stop);
}

#[test]
fn damped_bridge_with_two_ball_joints_to_a_seam_comes_to_rest() {
    let (world, shape) = (World::new(), cuboid(0.125, 0.125, 0.5));
    let add_plank = |i: u32| {
        let def = body_def(TACTUS_BODY_DYNAMIC, at(0.25 * f64::from(i) + 0.125, 0.0, 0.0));
        let def = TactusBodyDef { linear_damping: 0.1, angular_damping: 0.1, ..def };
        world.add_with(&def, &TactusColliderDef { density: 20.0, ..collider_def(shape) })
    };
    let planks: Vec<_> = (0..10).map(add_plank).collect();
    for (seam, pair) in [&[0], &planks[..], &[0]].concat().windows(2).enumerate() {
        for z in [-0.5, 0.5] {
            world.join(TACTUS_JOINT_BALL, pair[0], pair[1], at(0.25 * seam as f64, 0.0, z));
        }
    }
    // In 90 s the damping leaves a hundredth of any swing.
    (0..9).for_each(|_| world.step(600));
    let fastest = || planks.iter().map(|&plank| f64::from(world.spin(plank).length())).fold(0.0, f64::max);
    near(worst_over(&world, 60, fastest), 0.0, 0.2);
}

#[test]
fn rod_and_slider_bear_a_load_that_lands_on_a_light_foot() {
    for (kind, travel) in [(TACTUS_JOINT_DISTANCE, 0.0), (TACTUS_JOINT_PRISMATIC, 0.05)] {
        // At 10 m/s, in each twentieth of a step.
        for height in (0..20).map(|phase| 0.5 + 10.0 * H * f64::from(phase) / 20.0) {
            let world = World::new();
            world.add_floor();
            let add = |shape, y, mass| {
                let def = TactusBodyDef { mass, ..moving(at(0.0, y, 0.0), v(0.0, -10.0, 0.0)) };
                world.add_with(&def, &collider_def(shape))
            };
            let (foot, load) =
                (add(cuboid(0.1, 0.03, 0.1), height, 2.0), add(cuboid(0.2, 0.2, 0.2), height + 0.6, 20.0));
            let def = world.joint_def_at(kind, foot, load, posed(DVec3::Y * height, Quat::from_rotation_z(FRAC_PI_2)));
            if kind == TACTUS_JOINT_DISTANCE {
                world.create_joint(&TactusJointDef { frame_b: at(0.0, 0.0, 0.0), ..def });
            } else {
                world.limit(world.create_joint(&def), LINEAR_X, -travel, travel);
            }
            let give = || (world.position(foot).distance(world.position(load)) - 0.6).abs();
            near(worst_over(&world, 30, give), 0.0, f64::from(travel) + 0.07);
        }
    }
}

#[test]
fn body_put_to_sleep_on_a_joint_to_a_still_kinematic_body_stays_asleep() {
    let world = World::new();
    let support = world.add(TACTUS_BODY_KINEMATIC, cube(), at(0.0, 0.0, 0.0));
    let body = world.add(TACTUS_BODY_DYNAMIC, cube(), at(3.0, 0.0, 0.0));
    world.join(TACTUS_JOINT_PRISMATIC, support, body, at(3.0, 0.0, 0.0));
    ok(tactus_sleep_body(world.raw, body));
    world.update(H);
    assert_eq!(world.activity(body), TACTUS_ACTIVITY_ASLEEP);
}

/// A pelvis, a spine of four short bones, a neck of two, a head and two arms. Each has a parent, its joint's x and y,
/// the radius of its ball, the ball's height above the joint, and a mass.
const TORSO: [(u32, f64, f64, f32, f64, f32); 12] = [
    (TACTUS_NO_BONE, 0.0, 0.93, 0.11, 0.0, 10.0),
    (0, 0.0, 0.99, 0.07, 0.02, 3.6),
    (1, 0.0, 1.04, 0.06, 0.07, 2.5),
    (2, 0.0, 1.09, 0.1, 0.12, 6.6),
    (3, 0.0, 1.19, 0.1, 0.1, 5.2),
    (4, 0.0, 1.39, 0.055, 0.02, 1.2),
    (5, 0.0, 1.45, 0.04, 0.03, 0.5),
    (6, 0.0, 1.53, 0.085, 0.05, 3.2),
    (4, 0.16, 1.36, 0.06, -0.13, 2.2),
    (8, 0.16, 1.1, 0.05, -0.15, 1.4),
    (4, -0.16, 1.36, 0.06, -0.13, 2.2),
    (10, -0.16, 1.1, 0.05, -0.15, 1.4),
];
const HEAD: usize = 7;

#[test]
fn pinned_torso_with_a_spine_of_short_bones_returns_to_its_pose_after_a_tap() {
    let world = World::new();
    let bones = TORSO.map(|(parent, x, y, radius, rise, mass)| TactusBoneDef {
        parent,
        transform: at(x, y, 0.0),
        shape: sphere(radius),
        shape_offset: at(0.0, rise, 0.0),
        mass,
        joint_rotation: quat(Quat::from_rotation_z(FRAC_PI_2)),
        twist_lower: -0.4,
        twist_upper: 0.4,
        swing_limit_y: 0.5,
        swing_limit_z: 0.5,
        ..sized(|def, size| unsafe { tactus_bone_def_init(def, size) })
    });
    let def = TactusRagdollDef {
        mode: TACTUS_RAGDOLL_PINNED,
        bones: bones.as_ptr(),
        bone_count: bones.len(),
        group: 1,
        ..sized(|def, size| unsafe { tactus_ragdoll_def_init(def, size) })
    };
    let ragdoll = output(|ragdoll| unsafe { tactus_create_ragdoll(world.raw, &def, ragdoll) });
    let head =
        list(|ids, room, count| unsafe { tactus_get_ragdoll_bodies(world.raw, ragdoll, ids, room, count) })[HEAD];
    let pose = bones.map(|bone| bone.transform);
    world.apply_impulse(head, v(0.0, 0.0, 1.0));
    for frame in 0..600 {
        ok(unsafe { tactus_set_ragdoll_pose(world.raw, ragdoll, pose.as_ptr(), pose.len()) });
        world.update(H);
        if frame >= 480 {
            near(world.position(head).distance(position_of(pose[HEAD])), 0.0, 0.02);
        }
    }
}

/// Thirty point masses of 1 kg on rods of 0.1 m, level, with a last one of `load`.
fn add_rods(world: &World, load: f32) -> (Vec<TactusBodyId>, Vec<TactusJointId>) {
    let (shape, mut last) = (sphere(0.025), 0);
    let add = |index: u32| {
        let body = world.add_weight(shape, DVec3::X * 0.1 * f64::from(index), if index == 31 { load } else { 1.0 });
        let def =
            world.joint_def_at(TACTUS_JOINT_DISTANCE, std::mem::replace(&mut last, body), body, at(0.0, 0.0, 0.0));
        (body, world.create_joint(&TactusJointDef { frame_a: at(0.0, 0.0, 0.0), frame_b: at(0.0, 0.0, 0.0), ..def }))
    };
    (1..=31).map(add).unzip()
}

#[test]
fn rope_of_rods_survives_its_whip_and_gains_no_energy() {
    for load in [1.0, 1000.0] {
        let world = restless();
        let (bodies, joints) = add_rods(&world, load);
        let fall = G * f64::from(load + 15.0) * 3.1;
        for _ in 0..300 {
            world.step(1);
            joints.iter().for_each(|&joint| near(world.joint_state(joint).translation.x, 0.1, 0.001));
            assert!(world.total_energy(&bodies) < 0.01 * fall);
        }
    }
}

#[test]
fn wrecking_ball_keeps_nine_tenths_of_its_swing_for_ten_seconds() {
    let world = restless();
    let (bodies, _) = add_rods(&world, 1000.0);
    world.step(600);
    near(world.total_energy(&bodies) / (G * 1015.0 * 3.1), 0.0, 0.1);
}

#[test]
fn hub_with_two_thousand_spokes_hangs_from_one_joint_by_their_whole_weight() {
    let (world, shape) = (World::new(), sphere(0.01));
    let hub = world.add_weight(shape, DVec3::ZERO, 0.01);
    let weld = world.join(TACTUS_JOINT_FIXED, 0, hub, at(0.0, 0.0, 0.0));
    for spoke in 0..2000 {
        let top = dvec3(f64::from(spoke).sin(), 0.0, f64::from(spoke).cos());
        world.join(TACTUS_JOINT_BALL, hub, world.add_weight(shape, top - DVec3::Y, 1.0), about_z(top));
    }
    world.step(3);
    near(world.joint_state(weld).force.y, 2000.01 * G, 2.0);
    near(world.gap(weld), 0.0, 1e-5);
}
