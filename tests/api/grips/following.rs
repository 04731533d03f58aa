//! A prop that nothing blocks.

use super::*;

#[test]
fn a_prop_is_drawn_in_the_hand_of_a_character_that_runs_jumps_and_whirls_on_a_train() {
    for (mode, fps, jitter) in every_loop() {
        for (speed, is_posed, mass) in [(0.0, true, 60.0), (60.0, true, 0.1), (60.0, false, 20.0)] {
            let world = World::in_mode(mode);
            let train = world.add(TACTUS_BODY_KINEMATIC, cuboid(20.0, 0.5, 20.0), at(0.0, -0.5, 0.0));
            let (mut hero, prop) = (Walker::new(&world, 0.0, 0.0, 0.0), add_prop(&world, dvec3(1.0, HALF, 0.5), mass));
            world.set_velocity(prop, v(0.0, 0.0, speed));
            (!is_posed).then(|| world.set_velocity(train, v(0.0, 0.0, speed)));
            grip(&world, prop, &grip_def(hero.body));
            for (time, seconds) in play(fps, jitter, 3.0) {
                is_posed.then(|| world.move_kinematic(train, at(0.0, -0.5, f64::from(speed) * time)));
                let facing = Quat::from_rotation_y(3.0 * (5.0 * (time - 1.0).max(0.0)).sin() as f32);
                ok(tactus_turn_character(world.raw, hero.body, quat(facing)));
                hero.climb = if time > 2.0 && hero.is_grounded() { 4.0 } else { hero.climb };
                hero.steer(Vec3::X * if time > 1.5 { -6.0 } else { 2.0 }, seconds);
                world.update(seconds);
                let slip = drawn_slip(&world, hero.body, prop);
                assert!(time < 1.0 || slip < 1e-4, "{slip} at {time}: {:?}", (mode, fps, jitter, speed, is_posed));
            }
        }
    }
}

#[test]
fn a_prop_follows_an_animated_attachment_and_a_dynamic_holder_which_feels_nothing() {
    for (mode, fps, jitter) in every_loop() {
        let world = World::in_mode(mode);
        let body = world.add_crate(at(0.0, 0.0, 0.0), v(3.0, 9.0, 0.0));
        let arm = world.add(TACTUS_BODY_KINEMATIC, sphere(1.5), at(0.0, 0.0, 0.0));
        world.attach(arm, body, at(0.0, 0.0, 0.0));
        let prop = add_prop(&world, HAND, 30.0);
        grip(&world, prop, &grip_def(arm));
        for (time, seconds) in play(fps, jitter, 1.5) {
            world.attach(arm, body, posed(DVec3::ZERO, Quat::from_rotation_z(6.0 * time as f32)));
            world.update(seconds);
            assert!(drawn_slip(&world, arm, prop) < 1e-4, "{time}: {:?}", (mode, fps, jitter));
        }
        let fallen = G * world.time().simulation_seconds;
        assert!(world.velocity(body).as_dvec3().distance(dvec3(3.0, 9.0 - fallen, 0.0)) < 1e-3);
    }
}

#[test]
fn a_prop_is_fetched_from_afar_with_no_jump_or_overshoot() {
    for (mode, mass) in MODES.into_iter().flat_map(|mode| [0.01, 5.0, 80.0].map(|mass| (mode, mass))) {
        let world = World::in_mode(mode);
        let (holder, prop) = (world.add_floor(), add_prop(&world, dvec3(4.0, HALF, 0.0), mass));
        ok(tactus_set_rotation(world.raw, prop, quat(Quat::from_rotation_x(std::f32::consts::PI))));
        run(&world, 1.0);
        let mut last = position_of(world.drawn(prop));
        grip(&world, prop, &grip_def(holder));
        for (_, seconds) in play(144.0, 0.0, 4.0) {
            world.update(seconds);
            let now = position_of(world.drawn(prop));
            assert!(now.distance(last) < 15.0 * seconds && now.x > HAND.x - 0.01, "{now} after {last}: {mode} {mass}");
            last = now;
        }
        assert!(drawn_slip(&world, holder, prop) < 1e-4, "{mode} {mass}");
    }
}

#[test]
fn a_character_is_not_lifted_by_the_prop_that_it_stands_on() {
    for mode in MODES {
        let world = World::in_mode(mode);
        world.add_floor();
        let (prop, mut hero) = (add_prop(&world, DVec3::Y * HALF, 50.0), Walker::new(&world, 0.0, 2.0 * HALF, 0.0));
        run(&world, 0.2);
        grip(&world, prop, &TactusGripDef { hand: at(0.0, 0.5, 0.0), ..grip_def(hero.body) });
        for (_, seconds) in play(60.0, 0.0, 1.5) {
            hero.steer(Vec3::ZERO, seconds);
            world.update(seconds);
            assert!(hero.feet().y < 2.0 * HALF + 0.01);
        }
        assert!(hero.feet().length() < 0.01 && world.position(prop).distance(DVec3::Y * 0.5) < 0.01);
    }
}

#[test]
fn a_prop_goes_along_through_teleports_shifts_of_the_origin_and_out_of_range() {
    for mode in MODES {
        let world = World::in_mode(mode);
        let (holder, prop) = add_held(&world, 5.0);
        world.add(TACTUS_BODY_STATIC, cuboid(0.5, 9.0, 9.0), at(5.0, 0.0, 0.0));
        ok(unsafe { tactus_set_observers(world.raw, &p(0.0, 0.0, 0.0), 1, 20.0) });
        for frame in 0..40 {
            match frame {
                10 => world.teleport(holder, posed(DVec3::X * 100.0, Quat::from_rotation_y(2.0))),
                20 => ok(tactus_shift_origin(world.raw, p(-70.0, 0.0, 0.5))),
                30 => world.move_kinematic(holder, at(30.3, 0.0, 0.0)),
                _ => {}
            }
            world.update(H);
            assert!(drawn_slip(&world, holder, prop) < 1e-4, "{mode} {frame}");
        }
        assert!(world.position(prop).distance(HAND + DVec3::X * 30.3) < 1e-3);
    }
}

#[test]
fn grips_have_the_same_bits_in_every_mode_and_after_a_restore() {
    let build = |mode: u32| {
        let world = World::in_mode(mode);
        let (holder, prop) = add_held(&world, 5.0);
        world.add(TACTUS_BODY_STATIC, cube(), at(2.0, 1.0, 0.3));
        world.set_velocity(holder, v(2.0, 0.0, 0.0));
        world.set_spin(holder, v(0.0, 0.1, 0.0));
        run(&world, 0.5);
        (world, prop)
    };
    let finish = |world: &World| {
        run(world, 1.5);
        world.complete();
        world.bits()
    };
    let expected = finish(&build(MODES[0]).0);
    for (world, prop) in MODES.map(build) {
        let snapshot = output(|snapshot| unsafe { tactus_take_snapshot(world.raw, snapshot) });
        assert!(finish(&world) == expected && holder_of(&world, prop) == 0);
        ok(tactus_restore_snapshot(world.raw, snapshot));
        assert!(holder_of(&world, prop) != 0 && finish(&world) == expected);
        ok(tactus_destroy_snapshot(snapshot));
    }
}
