//! Unusual orders of calls and unusual bodies, each cut down from a random sequence that once went wrong.

use crate::support::*;

fn set_kind(world: &World, body: TactusBodyId, kind: u32) {
    ok(tactus_set_body_kind(world.raw, body, kind));
}

fn bare(world: &World, kind: u32) -> TactusBodyId {
    world.create_body(&body_def(kind, at(0.0, 0.0, 0.0)))
}

fn has_event(world: &World, kind: u32) -> bool {
    world.events().iter().any(|event| event.kind == kind)
}

#[test]
fn a_body_let_go_in_the_frame_of_its_move_starts_where_it_was_put() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let body = bare(&world, TACTUS_BODY_KINEMATIC);
    world.step(2);
    world.move_kinematic(body, at(3.0, 0.0, 0.0));
    set_kind(&world, body, TACTUS_BODY_DYNAMIC);
    world.step(1);
    near(world.position(body).x, 3.0, 1e-6);
}

#[test]
fn a_sensor_moved_onto_a_body_that_is_then_put_to_sleep_senses_it() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    ok(unsafe { tactus_set_solver_def(world.raw, &TactusSolverDef { gravity: v(0.0, 0.0, 0.0), ..solver_def() }) });
    let ball = world.add(TACTUS_BODY_DYNAMIC, sphere(0.5), at(0.0, 0.0, 0.0));
    // Their bounds overlap, but they do not.
    let collider = TactusColliderDef { is_sensor: 1, ..collider_def(sphere(0.5)) };
    let sensor = world.add_with(&body_def(TACTUS_BODY_STATIC, at(0.9, 0.9, 0.0)), &collider);
    world.step(2);
    assert!(!has_event(&world, TACTUS_EVENT_SENSOR_ENTER));
    world.teleport(sensor, at(0.5, 0.5, 0.0));
    ok(tactus_sleep_body(world.raw, ball));
    world.step(1);
    assert!(has_event(&world, TACTUS_EVENT_SENSOR_ENTER));
}

#[test]
fn a_body_pressed_along_its_locked_axis_is_not_thrown_sideways() {
    for tilt in [1e-7, 1e-5, 1e-3] {
        let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
        world.add(TACTUS_BODY_STATIC, cuboid(9.0, 9.0, 0.5), posed(DVec3::ZERO, Quat::from_rotation_y(tilt)));
        let def =
            TactusBodyDef { locked_linear_axes: TACTUS_AXIS_Z, ..body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.0, 0.9)) };
        let ball = world.add_with(&def, &collider_def(sphere(0.5)));
        world.step(10);
        assert_eq!((world.position(ball), world.activity(ball)), (dvec3(0.0, 0.0, 0.9), TACTUS_ACTIVITY_AWAKE));
    }
}

#[test]
fn the_joint_of_a_failed_body_reports_no_force() {
    let world = World::new();
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
    let def = TactusJointDef { body_b: body, ..sized(|def, size| unsafe { tactus_joint_def_init(def, size) }) };
    let joint = output(|joint| unsafe { tactus_create_joint(world.raw, &def, joint) });
    world.apply_force(body, v(1e18, 0.0, 0.0));
    world.update(H);
    assert!(has_event(&world, TACTUS_EVENT_BODY_FAILED));
    let state = sized(|state, size| unsafe { tactus_get_joint_state(world.raw, joint, state, size) });
    assert_eq!(state.force, v(0.0, 0.0, 0.0));
}

#[test]
fn a_disabled_link_still_carries_its_child_through_the_steps() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let root = world.add_crate(at(0.0, 0.0, 0.0), v(6.0, 0.0, 0.0));
    let [link, tip] = [(); 2].map(|()| bare(&world, TACTUS_BODY_KINEMATIC));
    world.attach(link, root, at(0.0, 1.0, 0.0));
    world.attach(tip, link, at(0.0, 1.0, 0.0));
    ok(tactus_set_body_enabled(world.raw, link, 0));
    world.step(10);
    near(world.velocity(tip).x, 6.0, 1e-3);
    set_kind(&world, tip, TACTUS_BODY_DYNAMIC);
    world.step(1);
    near(world.position(tip).x, 11.0 * H * 6.0, 1e-4);
}

#[test]
fn a_child_stays_on_a_link_that_is_made_static_while_steps_carry_it() {
    let world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let root = world.add_crate(at(0.0, 0.0, 0.0), v(6.0, 0.0, 0.0));
    let [link, tip] = [(); 2].map(|()| bare(&world, TACTUS_BODY_KINEMATIC));
    world.attach(link, root, at(0.0, 1.0, 0.0));
    world.attach(tip, link, at(0.0, 1.0, 0.0));
    world.step(2);
    world.start(2);
    set_kind(&world, link, TACTUS_BODY_STATIC);
    world.complete();
    world.update_kinematics();
    near(world.position(tip).distance(world.position(link) + DVec3::Y), 0.0, 1e-6);
}

#[test]
fn a_child_let_go_starts_where_its_moved_parent_put_it() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let root = world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
    let [link, tip] = [(); 2].map(|()| bare(&world, TACTUS_BODY_KINEMATIC));
    world.attach(link, root, at(0.0, 1.0, 0.0));
    world.attach(tip, link, at(0.0, 1.0, 0.0));
    world.step(2);
    world.attach(link, root, at(3.0, 1.0, 0.0));
    set_kind(&world, tip, TACTUS_BODY_DYNAMIC);
    world.step(1);
    near(world.position(tip).x, 3.0, 1e-6);
}

#[test]
fn a_body_in_a_crowd_of_static_ones_meets_no_more_than_256() {
    let (world, shape) = (World::new(), cube());
    (0..400).for_each(|_| _ = world.add(TACTUS_BODY_STATIC, shape, at(0.0, 0.0, 0.0)));
    world.add(TACTUS_BODY_DYNAMIC, shape, at(0.0, 0.0, 0.0));
    world.step(1);
    assert_eq!(crate::playground::profile(*world, TACTUS_PROFILE_LAST_STEP).contact_count, 256);
    assert!(has_event(&world, TACTUS_EVENT_CROWDED));
}

#[test]
fn a_child_shifted_and_made_static_during_steps_is_simulated_where_it_is_read() {
    let world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let (root, child) = (world.add_crate(at(0.0, 0.0, 0.0), v(6.0, 0.0, 0.0)), bare(&world, TACTUS_BODY_KINEMATIC));
    world.attach(child, root, at(0.0, 2.0, 0.0));
    world.step(2);
    world.start(2);
    ok(tactus_shift_body(world.raw, root, p(0.0, 0.0, 5.0)));
    set_kind(&world, child, TACTUS_BODY_STATIC);
    world.step(1);
    let read = world.position(child);
    set_kind(&world, child, TACTUS_BODY_DYNAMIC);
    world.step(1);
    near(world.position(child).distance(read), 0.0, 1e-6);
}
