//! Drops, throws and grips that are lost.

use super::*;

#[test]
fn a_thrown_prop_has_the_hands_velocity_and_the_throws_and_is_drawn_with_no_jump() {
    const SPEED: f64 = 8.0;
    for ((mode, fps, jitter), is_posed) in every_loop().flat_map(|each| [(each, true), (each, false)]) {
        let world = World::in_space(mode);
        let (holder, prop) = add_held(&world, 5.0);
        (!is_posed).then(|| world.set_velocity(holder, v(SPEED as f32, 0.0, 0.0)));
        let (mut last, case) = (HAND, (mode, fps, jitter, is_posed));
        for (time, seconds) in play(fps, jitter, 1.2) {
            is_posed.then(|| world.move_kinematic(holder, at(SPEED * time, 0.0, 0.0)));
            if time > 0.5 && holder_of(&world, prop) != 0 {
                ok(tactus_throw_body(world.raw, prop, v(0.0, 0.0, 5.0), v(0.0, 2.0, 0.0)));
                assert!(world.velocity(prop).distance(vec3(SPEED as f32, 0.0, 5.0)) < 1e-3);
            }
            world.update(seconds);
            let velocity = (position_of(world.drawn(prop)) - last) / seconds;
            // The handover from the present to the shown instant takes up to a third off the speed.
            let is_smooth = (0.65..1.1).contains(&(velocity.x / SPEED)) && (-0.01..5.5).contains(&velocity.z);
            assert!(time < 0.3 || is_smooth, "{velocity} at {time}: {case:?}");
            last = position_of(world.drawn(prop));
        }
        assert!(world.velocity(prop).distance(vec3(SPEED as f32, 0.0, 5.0)) < 1e-3);
        assert!(world.spin(prop).distance(Vec3::Y * 2.0) < 1e-3 && losses(&world).is_empty());
    }
}

#[test]
fn a_prop_that_is_dropped_in_a_swing_leaves_along_the_tangent() {
    let world = World::in_space(MODES[1]);
    let (holder, prop) = add_held(&world, 5.0);
    world.set_spin(holder, v(0.0, 6.0, 0.0));
    run(&world, 1.0);
    ok(tactus_drop_body(world.raw, prop));
    run(&world, 0.2);
    let tangent = Quat::from_rotation_y(6.0) * Vec3::NEG_Z * (6.0 * HAND.x as f32);
    assert!(world.velocity(prop).distance(tangent) < 1e-3 && world.spin(prop).distance(Vec3::Y * 6.0) < 1e-3);
    refused(tactus_drop_body(world.raw, prop), TACTUS_ERROR_INVALID_STATE, "not gripped");
}

#[test]
fn a_grip_is_lost_when_the_holder_walks_on_from_a_prop_that_is_stuck() {
    for (mode, fps, jitter) in every_loop() {
        let world = World::in_mode(mode);
        let (holder, prop) = add_held(&world, 5.0);
        world.add(TACTUS_BODY_STATIC, cuboid(0.1, 9.0, 9.0), at(2.1, 0.0, 0.0));
        let mut lost = Vec::new();
        for (time, seconds) in play(fps, jitter, 2.0) {
            world.move_kinematic(holder, at(2.0 * time, 0.0, 0.0));
            world.update(seconds);
            lost.extend(losses(&world).into_iter().map(|bodies| (bodies, time)));
        }
        // It touches after 0.5 s, is 1 m behind after 1 s, and has a quarter second to come free.
        assert!(matches!(lost[..], [(bodies, 1.23..1.4)] if bodies == [prop, holder]), "{lost:?}");
        assert!(holder_of(&world, prop) == 0 && world.position(prop).x < 1.81 && world.velocity(prop).y < -5.0);
    }
}

#[test]
fn a_prop_that_is_dropped_inside_its_holder_meets_it_again_only_once_it_is_out() {
    for mode in MODES {
        let world = World::in_space(mode);
        let (holder, prop) =
            (world.add(TACTUS_BODY_KINEMATIC, sphere(1.5), at(0.0, 0.0, 0.0)), add_prop(&world, HAND, 1.0));
        grip(&world, prop, &grip_def(holder));
        run(&world, 0.2);
        ok(tactus_drop_body(world.raw, prop));
        run(&world, 1.0);
        assert!(world.position(prop).distance(HAND) < 1e-4);
        world.teleport(prop, at(3.0, 0.0, 0.0));
        world.set_velocity(prop, v(-3.0, 0.0, 0.0));
        run(&world, 1.0);
        near(world.position(prop).x, 1.5 + HALF, 0.01);
    }
}

#[test]
fn a_grip_ends_when_either_body_can_no_longer_have_it() {
    let endings: [fn(&World, TactusBodyId, TactusBodyId); 4] = [
        |world, holder, _| world.destroy_body(holder),
        |world, holder, _| ok(tactus_set_body_enabled(world.raw, holder, 0)),
        |world, _, prop| ok(tactus_set_body_kind(world.raw, prop, TACTUS_BODY_KINEMATIC)),
        |world, holder, prop| world.attach(holder, prop, at(0.0, 0.0, 0.0)),
    ];
    for (mode, end) in MODES.into_iter().flat_map(|mode| endings.map(|end| (mode, end))) {
        let world = World::in_mode(mode);
        let (holder, prop) = add_held(&world, 5.0);
        refused(unsafe { tactus_grip_body(world.raw, prop, &grip_def(prop)) }, TACTUS_ERROR_INVALID_ARGUMENT, "cycle");
        refused(unsafe { tactus_grip_body(world.raw, holder, &grip_def(prop)) }, TACTUS_ERROR_INVALID_STATE, "dynamic");
        run(&world, 0.2);
        end(&world, holder, prop);
        assert_eq!(holder_of(&world, prop), 0);
        assert!(position_of(world.drawn(prop)).distance(HAND) < 1e-3);
        run(&world, 0.2);
        assert_eq!(losses(&world), [[prop, holder]]);
    }
}
