//! Making, changing, breaking and destroying joints.

use super::*;

fn hang(world: &World, mass: f32) -> (TactusBodyId, TactusJointId) {
    let body = world.add_weight(cube(), DVec3::NEG_Y, mass);
    (body, world.join(TACTUS_JOINT_BALL, 0, body, at(0.0, 0.0, 0.0)))
}

fn change_body(world: &World, body: TactusBodyId, change: impl FnOnce(&mut TactusBodyDef)) {
    let mut def = sized(|def, size| unsafe { tactus_get_body_def(world.raw, body, def, size) });
    change(&mut def);
    ok(unsafe { tactus_set_body_def(world.raw, body, &def) });
}

#[test]
fn overloaded_joint_breaks_once_and_can_be_mended() {
    for mode in MODES {
        let world = World::in_mode(mode);
        let [(light, holds), (heavy, breaks)] = [9.0, 11.0].map(|mass| hang(&world, mass));
        [holds, breaks].into_iter().for_each(|joint| world.change_joint(joint, |def| def.break_force = 100.0));
        (0..10).for_each(|_| world.update(3.0 * H));
        let events = world.events();
        assert_eq!(events.len(), 1);
        let TactusEvent { kind, joint, step, body_a, body_b, force, .. } = events[0];
        assert_eq!((kind, joint, step, body_a, body_b), (TACTUS_EVENT_JOINT_BROKEN, breaks, 1, 0, heavy));
        near(force, 11.0 * G, 0.1);
        assert_eq!([holds, breaks].map(|joint| world.joint_def(joint).is_enabled), [1, 0]);
        assert!(world.position(heavy).y < -1.5 && world.position(light).y > -1.001);

        world.change_joint(breaks, |def| (def.is_enabled, def.break_force) = (1, ENDLESS));
        world.step(60);
        near(world.gap(breaks), 0.0, 1e-3);
    }
}

#[test]
fn joints_go_with_their_bodies_and_wake_what_they_held() {
    let world = World::new();
    let (upper, top) = hang(&world, 1.0);
    let lower = world.add_weight(cube(), dvec3(0.0, -3.0, 0.0), 1.0);
    let middle = world.join(TACTUS_JOINT_HINGE, upper, lower, at(0.0, -2.0, 0.0));
    let joints_of =
        |body| list(|items, room, count| unsafe { tactus_get_body_joints(world.raw, body, items, room, count) });
    assert_eq!(joints_of(upper), [top, middle]);
    world.step(60);
    assert_eq!(world.activity(lower), TACTUS_ACTIVITY_ASLEEP);
    world.start(1);
    world.destroy_body(upper);
    refused(tactus_destroy_joint(world.raw, middle), TACTUS_ERROR_INVALID_ID, "no longer exists");
    assert!(joints_of(lower).is_empty());
    world.step(60);
    near(world.velocity(lower).y, -G, 1e-3);
}

#[test]
fn jointed_bodies_wake_and_sleep_together() {
    let world = World::new();
    let (upper, _) = hang(&world, 1.0);
    let lower = world.add_weight(cube(), dvec3(0.0, -3.0, 0.0), 1.0);
    world.join(TACTUS_JOINT_BALL, upper, lower, at(0.0, -2.0, 0.0));
    world.step(60);
    world.apply_impulse(lower, v(1.0, 0.0, 0.0));
    world.step(1);
    assert_eq!(world.activity(upper), TACTUS_ACTIVITY_AWAKE);
    ok(tactus_sleep_body(world.raw, lower));
    world.step(1);
    assert_eq!(world.activity(upper), TACTUS_ACTIVITY_ASLEEP);
}

#[test]
fn joint_follows_what_happens_to_its_support() {
    let world = World::new();
    let support = world.add(TACTUS_BODY_STATIC, sphere(0.1), at(0.0, 0.0, 0.0));
    let body = world.add_weight(cube(), DVec3::NEG_Y, 1.0);
    let joint = world.join(TACTUS_JOINT_FIXED, support, body, at(0.0, 0.0, 0.0));
    world.step(60);
    world.teleport(support, at(0.5, 0.0, 0.0));
    world.step(60);
    near(world.position(body).x, 0.5, 1e-3);

    change_body(&world, support, |def| def.is_enabled = 0);
    world.step(6);
    near(world.velocity(body).y, -0.1 * G, 1e-3);
    change_body(&world, support, |def| def.is_enabled = 1);
    world.step(60);
    near(world.gap(joint), 0.0, 1e-3);

    change_body(&world, support, |def| def.kind = TACTUS_BODY_DYNAMIC);
    world.step(60);
    near(world.velocity(body).y, -G, 0.01);
    near(world.gap(joint), 0.0, 1e-3);
}

#[test]
fn anchor_stays_in_place_when_the_centre_of_mass_moves() {
    let world = World::new();
    let (body, joint) = hang(&world, 1.0);
    world.step(5);
    world.create_collider(body, &TactusColliderDef { offset: at(0.0, -2.0, 0.0), ..collider_def(cube()) });
    world.step(30);
    near(world.gap(joint), 0.0, 1e-3);
}

#[test]
fn jointed_bodies_collide_only_on_request() {
    let world = space();
    let [a, b] = [0.0, 0.8].map(|x| world.add_crate(at(x, 0.0, 0.0), v(0.0, 0.0, 0.0)));
    let joint = world.join(TACTUS_JOINT_PRISMATIC, a, b, at(0.0, 0.0, 0.0));
    world.step(30);
    near(world.gap(joint), 0.0, 1e-5);
    world.change_joint(joint, |def| def.collide_connected = 1);
    world.step(30);
    assert!(world.gap(joint) > 0.19);
}

#[test]
fn bad_joint_arguments_are_refused_and_change_nothing() {
    let world = World::new();
    let body = world.add_weight(cube(), DVec3::X, 1.0);
    let good = world.joint_def_at(TACTUS_JOINT_HINGE, 0, body, at(0.0, 0.0, 0.0));
    let bad_defs = [
        (TactusJointDef { kind: 8, ..good }, "def.kind"),
        (TactusJointDef { body_a: body, ..good }, "must differ"),
        (TactusJointDef { frame_b: at(f64::NAN, 0.0, 0.0), ..good }, "def.frame_b"),
        (TactusJointDef { break_force: f32::NAN, ..good }, "def.break_force"),
        (TactusJointDef { swing_limit_y: 0.5, ..good }, "does not swing"),
    ];
    for (def, words) in bad_defs {
        refused(unsafe { tactus_create_joint(world.raw, &def, null_mut()) }, TACTUS_ERROR_INVALID_ARGUMENT, words);
    }
    let joint = world.create_joint(&good);
    let before = world.axis_def(joint, ANGULAR_X);
    let invalid = |status, words| refused(status, TACTUS_ERROR_INVALID_ARGUMENT, words);
    invalid(tactus_set_joint_limits(world.raw, joint, LINEAR_X, 0.0, 1.0), "`axis`");
    invalid(tactus_set_joint_limits(world.raw, joint, ANGULAR_X, 1.0, 0.0), "`lower`");
    invalid(tactus_set_joint_limits(world.raw, joint, ANGULAR_X, -4.0, 4.0), "a turn apart");
    invalid(tactus_set_joint_motor(world.raw, joint, ANGULAR_X, 1.0, -1.0), "`max_force`");
    invalid(tactus_set_joint_spring(world.raw, joint, ANGULAR_X, 0.0, f32::NAN, 1.0), "`hertz`");
    invalid(unsafe { tactus_set_joint_def(world.raw, joint, &TactusJointDef { kind: 0, ..good }) }, "new joint");
    refused(tactus_destroy_joint(world.raw, body), TACTUS_ERROR_INVALID_ID, "not the id of a joint");
    assert_eq!((world.joint_def(joint), world.axis_def(joint, ANGULAR_X)), (good, before));
}
