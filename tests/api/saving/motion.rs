//! Bodies go on as they would have, with the writes that no step had taken.

use super::readings::*;
use super::*;

fn space() -> World<'static> {
    World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS)
}

#[test]
fn a_fall_and_the_clock_go_on_from_within_a_step() {
    for mode in MODES {
        let world = World::in_mode(mode);
        let ball = world.add_crate(at(0.0, 0.0, 0.0), v(2.0, 0.0, 0.0));
        (0..10).for_each(|_| world.update(3.05 * H));
        let copy = rebuilt(*world);
        copy.update(0.5 * H);
        run(*copy, 29);
        copy.complete();
        assert_eq!(copy.time().completed_steps, 60);
        near(copy.velocity(ball).y, -G, 1e-4);
        near(copy.position(ball).x, 2.0, 1e-5);
    }
}

#[test]
fn what_is_drawn_never_goes_back() {
    for mode in MODES {
        let world = World::in_space(mode);
        let body = world.add_crate(at(0.0, 0.0, 0.0), v(1.0, 0.0, 0.0));
        frames(100.0, 0.2).take(50).for_each(|seconds| world.update(seconds));
        let (copy, mut last) = (rebuilt(*world), world.drawn(body).position.x);
        assert_eq!(copy.moved(), [body]);
        for seconds in frames(100.0, 0.2).take(20) {
            copy.update(seconds);
            assert!(std::mem::replace(&mut last, copy.drawn(body).position.x) <= last);
        }
        near(last, copy.time().display_seconds, 1e-5);
    }
}

#[test]
fn impulses_and_forces_that_wait_are_taken_once() {
    let world = space();
    let body = world.add_crate(at(0.0, 0.0, 0.0), STILL);
    world.apply_force(body, v(60.0, 0.0, 0.0));
    world.update(0.5 * H);
    world.apply_force(body, v(0.0, 120.0, 0.0));
    world.apply_impulse(body, v(0.0, 0.0, 3.0));
    let copy = rebuilt(*rebuilt(*world));
    copy.update(0.5 * H);
    run(*copy, 5);
    assert!(copy.velocity(body).abs_diff_eq(vec3(0.5, 1.0, 3.0), 1e-5), "{}", copy.velocity(body));
}

#[test]
fn a_pose_that_no_step_has_taken_is_reached_by_moving() {
    let world = space();
    let (bat, ball) = (world.add(KINEMATIC, cube(), at(0.0, 0.0, 0.0)), world.add_crate(at(1.0, 0.0, 0.0), STILL));
    run(*world, 2);
    world.move_kinematic(bat, at(H, 0.0, 0.0));
    let copy = rebuilt(*world);
    copy.update(H);
    near(copy.velocity(bat).x, 1.0, 1e-4);
    near(copy.velocity(ball).x, 1.0, 0.05);
}

#[test]
fn a_kinematic_body_keeps_its_drive_and_its_attachments() {
    let world = space();
    let [mill, arm, tip] = [(); 3].map(|()| world.add(KINEMATIC, sphere(0.1), at(0.0, 0.0, 0.0)));
    world.attach(arm, tip, at(1.0, 0.0, 0.0));
    world.attach(tip, mill, at(1.0, 0.0, 0.0));
    world.set_spin(mill, v(0.0, 0.0, std::f32::consts::PI));
    run(*world, 10);
    let copy = rebuilt(*world);
    run(*copy, 20);
    assert!(copy.position(arm).abs_diff_eq(dvec3(0.0, 2.0, 0.0), 1e-4), "{}", copy.position(arm));
    near(copy.velocity(arm).length(), 2.0 * std::f64::consts::PI, 1e-2);
}

#[test]
fn a_body_that_steps_took_past_the_limits_is_loaded() {
    let world = World::with(|def| (def.gravity, def.step_seconds) = (v(1e5, 0.0, 0.0), 1.0));
    let body = world.add_crate(at(1e9, 0.0, 0.0), STILL);
    world.step(10);
    assert!(rebuilt(*world).position(body).x > 1e9 && world.velocity(body).x > 9e5);
    world.step(1000);
    assert_eq!(rebuilt(*world).activity(body), TACTUS_ACTIVITY_INERT);
}

#[test]
fn an_impulse_that_is_too_great_fails_its_body_after_the_load() {
    let world = space();
    let body = world.add_crate(at(0.0, 0.0, 0.0), STILL);
    world.apply_impulse(body, v(1e18, 0.0, 0.0));
    let copy = rebuilt(*world);
    copy.step(1);
    assert_eq!(props::kinds(&copy.events()), [TACTUS_EVENT_BODY_FAILED]);
}

#[test]
fn what_is_out_of_range_waits_with_its_velocity() {
    let world = space();
    let body = world.add_crate(at(100.0, 0.0, 0.0), v(0.0, 6.0, 0.0));
    ok(unsafe { tactus_set_observers(world.raw, &p(0.0, 0.0, 0.0), 1, 10.0) });
    world.step(2);
    let copy = rebuilt(*world);
    copy.step(30);
    assert_eq!((copy.activity(body), copy.position(body)), (TACTUS_ACTIVITY_OUT_OF_RANGE, world.position(body)));
    ok(unsafe { tactus_set_observers(copy.raw, null(), 0, 10.0) });
    copy.step(10);
    near(copy.position(body).y - world.position(body).y, 1.0, 1e-5);
}

#[test]
fn a_sleeper_falls_if_its_floor_goes_before_the_save_or_after_the_load() {
    for is_before in [true, false] {
        let world = World::new();
        let (floor, stack) = (world.add_floor(), [0.5, 1.5].map(|y| world.add_crate(at(0.0, y, 0.0), STILL)));
        let car = car::Model::car().place(*world, at(10.0, 0.0, 0.0), Vec3::ZERO);
        let (cloth, _) = fair::sheet(*world, 4, at(-10.0, 0.02, 0.0));
        run(*world, 240);
        assert!(car.is_asleep() && world.activity(stack[1]) == TACTUS_ACTIVITY_ASLEEP);
        _ = is_before && tactus_destroy_body(world.raw, floor) == TACTUS_OK;
        let copy = rebuilt(*world);
        _ = tactus_destroy_body(copy.raw, floor);
        run(*copy, 30);
        for body in [stack[0], stack[1], car.body] {
            near(copy.velocity(body).y, -0.5 * G, 0.1);
        }
        assert!(cloth_vertices(*copy, cloth, p(0.0, 0.0, 0.0))[0].y < -0.2);
    }
}

#[test]
fn a_body_that_is_part_way_through_a_one_way_floor_falls_back() {
    let world = World::new();
    let floor = TactusColliderDef { one_way_direction: v(0.0, 1.0, 0.0), ..collider_def(cuboid(5.0, 0.1, 5.0)) };
    world.add_with(&body_def(STATIC, at(0.0, 0.0, 0.0)), &floor);
    // It rises by 1.3 m, so that its middle gets above the floor and its bottom does not.
    let body = world.add_crate(at(0.0, -1.0, 0.0), v(0.0, (2.0 * G * 1.3).sqrt() as f32, 0.0));
    run(*world, 32);
    let copy = rebuilt(*world);
    run(*copy, 60);
    assert!(copy.position(body).y < -3.0, "{}", copy.position(body));
}

#[test]
fn a_body_that_has_broken_a_wall_pays_for_it_once() {
    let world = space();
    let wall = TactusColliderDef { break_impulse: 1.0, ..collider_def(cuboid(0.5, 5.0, 5.0)) };
    world.add_with(&body_def(STATIC, at(0.0, 0.0, 0.0)), &wall);
    let body = world.add_crate(at(-1.2, 0.0, 0.0), v(4.0, 0.0, 0.0));
    run(*world, 10);
    assert_eq!(props::kinds(&world.events()), [TACTUS_EVENT_CONTACT_BROKEN]);
    let copy = rebuilt(*world);
    run(*copy, 60);
    near(copy.velocity(body).x, 3.0, 0.01);
    assert_eq!(copy.events(), []);
}

#[test]
fn a_chain_follows_the_link_that_was_teleported_before_the_save() {
    let world = space();
    let links = [0.0, 1.5].map(|x| world.add_crate(at(x, 0.0, 0.0), STILL));
    fair::joint(*world, TACTUS_JOINT_BALL, links, p(0.75, 0.0, 0.0));
    run(*world, 2);
    world.teleport(links[0], at(0.0, 100.0, 0.0));
    let copy = rebuilt(*world);
    copy.update(H);
    assert!(copy.position(links[1]).abs_diff_eq(dvec3(1.5, 100.0, 0.0), 1e-3));
}
