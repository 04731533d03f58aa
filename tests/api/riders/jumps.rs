//! Characters meet everything by relative motion.

use super::*;

const FAST: DVec3 = dvec3(100.0, 0.0, 0.0);
const JUMP: f32 = 5.0;

fn height_after(flight: f64) -> f64 {
    (f64::from(JUMP) * flight - 0.5 * G * flight * flight).max(0.0)
}

/// Jumps once, at 0.3 s, and gives the seconds since it did.
fn jump_once(walker: &mut Walker, since: &mut Option<f64>, time: f64, seconds: f64) -> f64 {
    if time > 0.3 && since.is_none() {
        (walker.climb, *since) = (JUMP, Some(time - seconds));
    }
    since.map_or(0.0, |start| time - start)
}

#[test]
fn a_jump_between_two_near_walls_lands_on_its_spot_on_time_and_slows_nothing() {
    for (kind, mode, fps) in every_ride() {
        for velocity in [FAST, DVec3::Y * 8.0, dvec3(30.0, -90.0, 0.0)] {
            let world = World::in_mode(mode);
            let wagon = Wagon::new(&world, kind, DVec3::ZERO, velocity);
            [-0.4, 0.4].into_iter().for_each(|x| wagon.fit(dvec3(x, 2.0, 0.0), vec3(0.05, 2.0, 2.0)));
            let (mut walker, mut since) = (wagon.board(DVec3::ZERO), None);
            for (time, seconds) in play(fps, JITTER, 1.5) {
                let flight = jump_once(&mut walker, &mut since, time, seconds);
                walker.steer(Vec3::ZERO, seconds);
                wagon.drive(time);
                world.update(seconds);
                let (height, case) = (height_after(flight), (kind, mode, fps, velocity, time));
                assert_at(wagon.drawn(walker.body), DVec3::Y * height, 1e-3, case);
                assert!(walker.is_grounded() == (height == 0.0) || (0.0..1e-3).contains(&height), "{case:?}");
            }
            near(world.velocity(wagon.body).distance(velocity.as_vec3()), 0.0, 1e-3);
        }
    }
}

#[test]
fn a_jump_is_the_same_with_a_kinematic_phase_after_every_call() {
    for (kind, mode, fps) in every_ride().filter(|ride| ride.1 == TACTUS_SYNC_MODE_SYNCHRONOUS) {
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let world = World::in_mode(mode);
            let wagon = Wagon::new(&world, kind, DVec3::ZERO, FAST);
            [-0.4, 0.4].into_iter().for_each(|x| wagon.fit(dvec3(x, 2.0, 0.0), vec3(0.05, 2.0, 2.0)));
            let (mut walker, mut since) = (wagon.board(DVec3::ZERO), None);
            for (time, seconds) in play(fps, JITTER, 1.5) {
                let (flight, mut steps) = (jump_once(&mut walker, &mut since, time, seconds), 0);
                for call in order {
                    match call {
                        0 => walker.steer(Vec3::ZERO, seconds),
                        1 => wagon.drive(time),
                        _ => steps = world.advance(seconds),
                    }
                    world.update_kinematics();
                }
                world.step(steps);
                world.update_kinematics();
                assert_at(wagon.drawn(walker.body), DVec3::Y * height_after(flight), 1e-3, (kind, fps, order, time));
            }
        }
    }
}

#[test]
fn a_leap_to_the_next_wagon_is_as_on_the_ground_whatever_moves_the_two() {
    for ((kind, mode, fps), other) in every_ride().flat_map(|ride| KINDS.map(|other| (ride, other))) {
        let world = World::in_mode(mode);
        let wagons = [(kind, 0.0), (other, 9.0)].map(|(kind, x)| Wagon::new(&world, kind, DVec3::X * x, FAST));
        let (mut walker, mut since) = (wagons[0].board(DVec3::X * 2.0), None);
        for (time, seconds) in play(fps, JITTER, 2.0) {
            let flight = jump_once(&mut walker, &mut since, time, seconds);
            walker.steer(Vec3::X * 4.0, seconds);
            wagons.iter().for_each(|wagon| wagon.drive(time));
            world.update(seconds);
            // A posed wagon is drawn ahead of a stepped one.
            if (kind == Kind::Posed) == (other == Kind::Posed) || time > 1.8 {
                let expected = dvec3(4.0 * time - 7.0, height_after(flight), 0.0);
                assert_at(wagons[1].drawn(walker.body), expected, 1e-3, (kind, other, mode, fps, time));
            }
        }
        assert_eq!(walker.state().ground_body, wagons[1].body);
    }
}

#[test]
fn a_leap_off_the_side_lands_where_its_momentum_takes_it() {
    for (kind, mode, fps) in every_ride() {
        let world = World::in_mode(mode);
        world.add(TACTUS_BODY_STATIC, cuboid(100.0, 0.5, 5.0), at(0.0, -0.5, 8.0));
        let wagon = Wagon::new(&world, kind, DVec3::ZERO, DVec3::X * 20.0);
        let (mut walker, mut since, mut landed) = (wagon.board(DVec3::ZERO), None, None);
        for (time, seconds) in play(fps, JITTER, 2.0) {
            let flight = jump_once(&mut walker, &mut since, time, seconds);
            walker.steer(Vec3::Z * 4.0, seconds);
            wagon.drive(time);
            world.update(seconds);
            landed = landed.or((flight > 0.0 && walker.is_grounded()).then_some(time));
        }
        near(landed.unwrap() - since.unwrap(), 2.0 * f64::from(JUMP) / G, 1.2 / fps);
        near(walker.feet().x, 20.0 * landed.unwrap(), 0.01);
        assert_eq!(walker.drawn_feet(), walker.feet());
    }
}

#[test]
fn a_thin_wall_pushes_all_in_its_way_however_the_steps_move_it() {
    for ((_, mode, fps), is_hooked) in
        every_ride().filter(|ride| ride.0 == Kind::Posed).flat_map(|ride| [(ride, false), (ride, true)])
    {
        for speed in [2.0, 20.0, 100.0] {
            let mut world = World::in_mode(mode);
            world.add_floor();
            let wall = world.add(TACTUS_BODY_KINEMATIC, cuboid(0.02, 1.0, 15.0), at(0.0, 1.1, 0.0));
            let walkers: Vec<_> = (0..10)
                .map(|k| Walker::new(&world, 0.4 + 0.03 * speed * f64::from(k) / 2.0, 0.0, f64::from(k)))
                .collect();
            if is_hooked {
                world.hook(TACTUS_HOOK_BEFORE_STEP, 0, move |solver, step| {
                    solver.move_kinematic(wall, at(speed * H * step.saturating_sub(12) as f64, 1.1, 0.0))
                });
            }
            for (time, seconds) in play(fps, JITTER, 0.9) {
                if !is_hooked && time > 0.2 {
                    world.set_velocity(wall, v(speed as f32, 0.0, 0.0));
                }
                world.update(seconds);
                let face = world.drawn(wall).position.x;
                assert!(
                    walkers.iter().all(|walker| walker.feet().x > face + 0.31),
                    "{mode} {fps} {is_hooked} {speed} {time}"
                );
            }
        }
    }
}

#[test]
fn a_low_bridge_sweeps_a_rider_off_whether_it_stands_or_jumps() {
    for ((kind, mode, fps), jumps) in every_ride().flat_map(|ride| [(ride, false), (ride, true)]) {
        let world = World::in_mode(mode);
        world.add(TACTUS_BODY_STATIC, cuboid(0.02, 20.0, 5.0), at(60.0, 20.5, 0.0));
        let wagon = Wagon::new(&world, kind, DVec3::ZERO, FAST);
        let (mut walker, mut since) = (wagon.board(DVec3::ZERO), (!jumps).then_some(0.0));
        for (time, seconds) in play(fps, JITTER, 0.9) {
            jump_once(&mut walker, &mut since, time, seconds);
            walker.steer(Vec3::ZERO, seconds);
            wagon.drive(time);
            world.update(seconds);
        }
        world.complete();
        world.update_kinematics();
        assert!((walker.feet().x - 59.68).abs() < 0.01, "{kind:?} {mode} {fps} {jumps}: {}", walker.feet());
    }
}

#[test]
fn a_character_made_on_or_just_over_a_fast_wagon_starts_at_rest_on_it() {
    for ((kind, mode, fps), height) in every_ride().flat_map(|ride| [(ride, 0.0), (ride, 0.2)]) {
        let world = World::in_mode(mode);
        let (wagon, mut walker) = (Wagon::new(&world, kind, DVec3::ZERO, FAST), None);
        for (time, seconds) in play(fps, JITTER, 0.8) {
            if time > 0.3 {
                walker.get_or_insert_with(|| wagon.board(dvec3(1.0, height, 0.0))).steer(Vec3::ZERO, seconds);
            }
            wagon.drive(time);
            world.update(seconds);
            if let Some(walker) = &walker {
                assert_at(wagon.drawn(walker.body).with_y(0.0), DVec3::X, 1e-3, (kind, mode, fps, height, time));
            }
        }
        assert!(walker.unwrap().is_grounded());
    }
}

#[test]
fn a_shift_of_the_origin_or_of_each_body_leaves_a_rider_on_its_spot() {
    const SHIFT: DVec3 = dvec3(-1000.0, 20.0, 0.0);
    for ((kind, mode, fps), when) in every_ride().flat_map(|ride| [(ride, 0.2), (ride, 0.7)]) {
        for way in 0..3 {
            let world = World::in_mode(mode);
            let mut wagon = Wagon::new(&world, kind, DVec3::ZERO, FAST);
            let (mut walker, cargo, mut since) = (wagon.board(DVec3::ZERO), wagon.load(dvec3(2.0, 0.2, 0.0)), None);
            for (time, seconds) in play(fps, JITTER, 1.5) {
                if time > when && wagon.start == DVec3::ZERO {
                    let shift = |body| ok(tactus_shift_body(world.raw, body, SHIFT.into()));
                    match way {
                        0 => ok(tactus_shift_origin(world.raw, SHIFT.into())),
                        1 => [wagon.body, walker.body, cargo].into_iter().for_each(shift),
                        _ => [cargo, walker.body, wagon.body].into_iter().for_each(shift),
                    }
                    wagon.start = SHIFT;
                }
                let flight = jump_once(&mut walker, &mut since, time, seconds);
                walker.steer(Vec3::ZERO, seconds);
                wagon.drive(time);
                world.update(seconds);
                assert_at(
                    wagon.drawn(walker.body),
                    DVec3::Y * height_after(flight),
                    1e-3,
                    (kind, mode, fps, way, time),
                );
                assert_at(wagon.drawn(cargo), dvec3(2.0, 0.2, 0.0), 1e-3, (kind, mode, fps, way, time));
            }
        }
    }
}

#[test]
fn a_blade_that_passes_through_a_target_on_a_fast_wagon_reports_it_once() {
    for (kind, mode, fps) in every_ride() {
        let world = World::in_mode(mode);
        let wagon = Wagon::new(&world, kind, DVec3::ZERO, FAST);
        let (target, blade) =
            (wagon.load(DVec3::Y * 0.2), world.create_body(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, 9.0, 0.0))));
        world.create_collider(blade, &TactusColliderDef { is_sensor: 1, ..collider_def(sphere(0.05)) });
        for (time, seconds) in play(fps, JITTER, 1.0) {
            let side = if time < 0.5 { 1.0 } else { -1.0 };
            world.attach(blade, wagon.body, at(side, 0.2, side));
            wagon.drive(time);
            world.update(seconds);
        }
        let events: Vec<_> = world.events().iter().map(|event| (event.kind, event.body_b)).collect();
        assert_eq!(
            events,
            [TACTUS_EVENT_SENSOR_ENTER, TACTUS_EVENT_SENSOR_EXIT].map(|kind| (kind, target)),
            "{kind:?} {mode} {fps}"
        );
    }
}
