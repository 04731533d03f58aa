//! Paths, attachments and cargo.

use crate::support::*;
use std::cell::RefCell;

fn add_platform(world: &World) -> TactusBodyId {
    let def = TactusColliderDef { friction: 0.8, ..collider_def(cuboid(4.0, 0.5, 4.0)) };
    world.add_with(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, -0.5, 0.0)), &def)
}

fn add_marker(world: &World) -> TactusBodyId {
    world.add(TACTUS_BODY_KINEMATIC, sphere(0.05), at(0.0, 0.0, 0.0))
}

/// Has each step's velocity of `body` put in `seen`.
fn watch<'a>(world: &mut World<'a>, body: TactusBodyId, seen: &'a RefCell<Vec<Vec3>>) {
    world.hook(TACTUS_HOOK_AFTER_STEP, 0, move |solver, _| seen.borrow_mut().push(solver.velocity(body)));
}

/// Calls `frame(time, frame_seconds)` for `duration` seconds.
fn play(fps: f64, jitter: f64, duration: f64, mut frame: impl FnMut(f64, f64)) {
    let mut time = 0.0;
    for seconds in frames(fps, jitter).take((duration * fps) as usize) {
        time += seconds;
        frame(time, seconds);
    }
}

/// Each mode at each frame rate, with and without jitter.
fn every_loop() -> impl Iterator<Item = (u32, f64, f64)> {
    MODES.into_iter().flat_map(|mode| {
        [30.0, 45.0, 60.0, 144.0].into_iter().flat_map(move |fps| [(mode, fps, 0.0), (mode, fps, 0.2)])
    })
}

#[test]
fn every_step_sees_a_platforms_true_velocity_and_its_crate_does_not_slip() {
    for (mode, fps, jitter) in every_loop() {
        let seen = RefCell::new(Vec::new());
        let mut world = World::in_mode(mode);
        let (platform, cargo) = (add_platform(&world), world.add_crate(at(0.0, 0.5, 0.0), v(2.0, 0.0, 0.0)));
        watch(&mut world, platform, &seen);
        play(fps, jitter, 5.0, |time, seconds| {
            world.move_kinematic(platform, at(2.0 * time, -0.5, 0.0));
            world.update(seconds);
        });
        world.complete();
        seen.take().into_iter().for_each(|velocity| near(velocity.x, 2.0, 1e-4));
        near(world.position(cargo).x, 2.0 * world.time().simulation_seconds, 0.001);

        let last = world.transform(platform);
        world.step(3);
        assert_eq!((world.transform(platform), world.velocity(platform)), (last, Vec3::ZERO));
    }
}

#[test]
fn a_shuttle_is_drawn_where_the_host_put_it_and_no_step_passes_its_end() {
    let seen = RefCell::new(Vec::new());
    let mut world = World::with(|def| def.step_seconds = 0.02);
    let platform = add_marker(&world);
    watch(&mut world, platform, &seen);
    play(144.0, 0.0, 5.0, |time, seconds| {
        let pose = at(10.0 - (10.0 - 5.0 * time % 20.0).abs(), 0.0, 0.0);
        world.move_kinematic(platform, pose);
        world.update(seconds);
        assert_eq!(world.drawn(platform), pose);
    });
    let xs = seen.take().into_iter().scan(0.0, |x, velocity| {
        *x += f64::from(velocity.x) * 0.02;
        Some(*x)
    });
    near(xs.fold(0.0, f64::max), 10.0, 1e-4);
}

#[test]
fn a_stall_carries_riders_and_does_not_speed_the_lift_up() {
    for mode in MODES {
        let seen = RefCell::new(Vec::new());
        let mut world = World::in_mode(mode);
        let (lift, cargo) = (add_platform(&world), world.add_crate(at(0.0, 0.5, 0.0), v(0.0, 2.0, 0.0)));
        watch(&mut world, lift, &seen);
        let mut time = 0.0;
        for frame in 0..60 {
            let seconds = if frame == 30 { 2.0 } else { H };
            time += seconds;
            world.move_kinematic(lift, at(0.0, 2.0 * time - 0.5, 0.0));
            world.update(seconds);
            if frame > 20 {
                near(world.drawn(cargo).position.y, 2.0 * time + 0.5, 0.001);
            }
        }
        seen.take().into_iter().for_each(|velocity| near(velocity.y, 2.0, 1e-4));
    }
}

/// How far a crate is drawn from its place on a lift that surges up and sideways, once it has settled.
fn worst_slip(world: &World, frames: impl Iterator<Item = f64>) -> f64 {
    let (lift, cargo) = (add_platform(world), world.add_crate(at(1.0, 0.5, 0.0), v(0.0, 0.0, 0.0)));
    let (mut time, mut worst) = (0.0, 0.0);
    for seconds in frames {
        time += seconds;
        let swing = 1.0 - f64::cos(2.0 * time);
        world.move_kinematic(lift, at(0.3 * swing, swing - 0.5, 0.0));
        world.update(seconds);
        if time > 0.5 {
            worst = local(world.drawn(lift), position_of(world.drawn(cargo))).distance(dvec3(1.0, 1.0, 0.0)).max(worst);
        }
    }
    worst
}

#[test]
fn a_crate_stays_on_a_lift_that_changes_speed_during_a_stall() {
    for (mode, fps, jitter) in every_loop() {
        for (stall, lifetime) in [(0.3, 0.0), (2.0, 0.0), (2.0, 0.4), (0.7, 1.0)] {
            let world = World::with(|def| (def.sync_mode, def.missed_step_lifetime) = (mode, lifetime));
            let second = || frames(fps, jitter).take(fps as usize);
            let slip = worst_slip(&world, second().chain([stall]).chain(second()));
            assert!(slip < 1e-3, "{mode} {fps} {jitter} {stall} {lifetime}: {slip}");
        }
    }
}

#[test]
fn a_crate_stops_with_a_lift_that_arrives_during_a_stall_with_the_same_bits_in_every_mode() {
    for (fps, lifetime) in [(60.0, 0.0), (144.0, 0.0), (60.0, 0.4), (144.0, 0.4)] {
        let bits = MODES.map(|mode| {
            let world = World::with(|def| (def.sync_mode, def.missed_step_lifetime) = (mode, lifetime));
            let (lift, cargo) = (add_platform(&world), world.add_crate(at(0.0, 0.5, 0.0), v(0.0, 3.0, 0.0)));
            let mut time = 0.0;
            for seconds in frames(fps, 0.0).take(61).chain([1.0]).chain(frames(fps, 0.0).take(20)) {
                time += seconds;
                world.move_kinematic(lift, at(0.0, 3.0 * f64::min(time, 1.3) - 0.5, 0.0));
                world.update(seconds);
                if time > 0.4 {
                    near(world.drawn(cargo).position.y - world.drawn(lift).position.y, 1.0, 1e-3);
                }
            }
            world.complete();
            world.bits()
        });
        assert!(bits.iter().all(|each| *each == bits[0]), "{fps} {lifetime}");
    }
}

#[test]
fn a_crate_stays_on_a_lift_while_every_frame_drops_time() {
    for mode in MODES {
        let world = World::with(|def| (def.sync_mode, def.max_steps_per_frame) = (mode, 1));
        near(worst_slip(&world, frames(60.0, 0.0).take(30).chain(frames(15.0, 0.2).take(60))), 0.0, 1e-3);
    }
}

#[test]
fn a_turntable_keeps_its_spin_through_a_stall_of_over_half_a_turn() {
    for (mode, fps, jitter) in every_loop() {
        let spins = RefCell::new(Vec::new());
        let mut world = World::in_mode(mode);
        let (table, mut time, spins) = (add_marker(&world), 0.0, &spins);
        world.hook(TACTUS_HOOK_AFTER_STEP, 0, move |solver, _| spins.borrow_mut().push(solver.spin(table)));
        for seconds in frames(fps, jitter).take(10).chain([2.0, H, H, 7.0, H, H]) {
            time += seconds;
            world.move_kinematic(table, posed(DVec3::ZERO, Quat::from_rotation_y(2.0 * time as f32)));
            world.update(seconds);
        }
        spins.take().into_iter().for_each(|spin| near(spin.distance(Vec3::Y * 2.0), 0.0, 2e-3));
    }
}

#[test]
fn steadying_the_step_count_does_not_change_a_platforms_velocity() {
    for mode in MODES {
        for (fps, jitter) in [(30.0, 0.2), (55.0, 0.0), (59.94, 0.2), (65.0, 0.0)] {
            let seen = RefCell::new(Vec::new());
            let mut world = World::with(|def| (def.sync_mode, def.steady_steps) = (mode, 1));
            let platform = add_marker(&world);
            watch(&mut world, platform, &seen);
            play(fps, jitter, 3.0, |time, seconds| {
                world.move_kinematic(platform, at(2.0 * time, 0.0, 0.0));
                world.update(seconds);
            });
            // The solver's first frame also takes up the half step by which poses are put off.
            seen.take()[3..].iter().for_each(|velocity| near(velocity.x, 2.0, 1e-4));
        }
    }
}

#[test]
fn a_teleport_gives_a_moving_platform_no_extra_velocity() {
    let seen = RefCell::new(Vec::new());
    let mut world = World::in_mode(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let platform = add_marker(&world);
    watch(&mut world, platform, &seen);
    for frame in 1..100 {
        if frame == 50 {
            ok(tactus_shift_body(world.raw, platform, p(100.0, 0.0, 0.0)));
        }
        world.move_kinematic(platform, at(f64::from(frame) / 72.0 + if frame >= 50 { 100.0 } else { 0.0 }, 0.0, 0.0));
        world.update(1.0 / 144.0);
    }
    seen.take().into_iter().for_each(|velocity| near(velocity.x, 2.0, 1e-3));
}

#[test]
fn a_body_moved_by_a_hook_or_by_its_velocity_is_drawn_interpolated() {
    for mode in MODES {
        let mut world = World::in_mode(mode);
        let (hooked, child, driven) = (add_marker(&world), add_marker(&world), add_marker(&world));
        world.attach(child, hooked, at(0.0, 1.0, 0.0));
        world.set_velocity(driven, v(3.0, 0.0, 0.0));
        world.hook(TACTUS_HOOK_BEFORE_STEP, 0, move |solver, step| {
            solver.move_kinematic(hooked, at(3.0 * H * step as f64, 0.0, 0.0))
        });
        play(144.0, 0.2, 1.0, |time, seconds| {
            world.update(seconds);
            for body in [hooked, child, driven].into_iter().filter(|_| time > 0.1) {
                near(world.drawn(body).position.x, 3.0 * world.time().display_seconds, 1e-5);
                near(world.velocity(body).x, 3.0, 1e-4);
            }
        });
    }
}

#[test]
fn a_chain_on_a_lift_keeps_its_offsets_in_any_order_of_creation() {
    for (mode, fps, jitter) in every_loop() {
        for is_reversed in [false, true] {
            let world = World::in_mode(mode);
            let mut chain = [(); 3].map(|()| add_marker(&world));
            if is_reversed {
                chain.reverse();
            }
            let [lift, rider, blade] = chain;
            world.attach(blade, rider, at(1.0, 1.2, 0.0));
            world.attach(rider, lift, at(0.0, 0.5, 0.0));
            play(fps, jitter, 0.5, |time, seconds| {
                world.attach(blade, rider, at(1.0 + time, 1.2, 0.0));
                world.move_kinematic(lift, at(0.0, 3.0 * time, 0.0));
                world.update(seconds);
                near(position_of(world.drawn(blade)).distance(dvec3(1.0 + time, 3.0 * time + 1.7, 0.0)), 0.0, 1e-5);
                near(world.ray(p(1.0 + time, 9.0, 0.0), v(0.0, -9.0, 0.0)).point.y, 3.0 * time + 1.75, 1e-4);
            });
            near(world.velocity(blade).distance(vec3(1.0, 3.0, 0.0)), 0.0, 1e-3);
        }
    }
}

#[test]
fn a_child_does_not_trail_a_fast_turning_dynamic_parent() {
    for mode in MODES {
        let world = World::in_space(mode);
        let (parent, child) = (world.add_crate(at(0.0, 0.0, 0.0), v(6.0, 0.0, 0.0)), add_marker(&world));
        world.set_spin(parent, v(0.0, 30_f32.to_radians() * 60.0, 0.0));
        world.attach(child, parent, at(2.0, 0.0, 0.0));
        play(144.0, 0.2, 0.5, |_, seconds| {
            world.update(seconds);
            near(local(world.drawn(parent), position_of(world.drawn(child))).distance(2.0 * DVec3::X), 0.0, 1e-4);
            near(local(world.transform(parent), world.position(child)).distance(2.0 * DVec3::X), 0.0, 1e-4);
            assert_eq!(world.ray((world.position(child) + DVec3::Y).into(), v(0.0, -1.0, 0.0)).body, child);
            assert!(world.moved().contains(&child) || world.time().completed_steps == 0);
        });
    }
}

#[test]
fn the_phase_changes_no_clock_and_nothing_when_called_twice() {
    let world = World::new();
    let (parent, child, falling) =
        (add_marker(&world), add_marker(&world), world.add_crate(at(9.0, 0.0, 0.0), v(0.0, 0.0, 0.0)));
    world.attach(child, parent, at(0.0, 1.0, 0.0));
    world.start(2);
    world.move_kinematic(parent, at(1.0, 0.0, 0.0));
    let before = (world.time(), world.transform(falling));
    for _ in 0..2 {
        world.update_kinematics();
        assert_eq!(world.transform(child), at(1.0, 1.0, 0.0));
        assert_eq!((world.time(), world.transform(falling)), before);
    }
}

#[test]
fn a_long_chain_follows_its_root_and_cannot_be_closed_into_a_cycle() {
    let world = World::new();
    let chain: Vec<_> = (0..500).map(|_| add_marker(&world)).collect();
    chain.windows(2).for_each(|link| world.attach(link[1], link[0], at(1.0, 0.0, 0.0)));
    for parent in [chain[0], chain[499]] {
        refused(
            tactus_attach_body(world.raw, chain[0], parent, at(0.0, 0.0, 0.0)),
            TACTUS_ERROR_INVALID_ARGUMENT,
            "cycle",
        );
    }
    refused(tactus_move_kinematic(world.raw, chain[1], at(0.0, 0.0, 0.0)), TACTUS_ERROR_INVALID_STATE, "attached");
    ok(unsafe { tactus_move_kinematics(world.raw, chain.as_ptr(), &at(0.0, 2.0, 0.0), 1) });
    world.update(H);
    assert_eq!(world.drawn(chain[499]), at(499.0, 2.0, 0.0));
}

#[test]
fn a_detached_body_keeps_its_velocity_and_an_orphan_stays_in_place() {
    for mode in MODES {
        for is_parent_dynamic in [false, true] {
            let world = World::in_space(mode);
            let parent = if is_parent_dynamic {
                world.add_crate(at(0.0, 0.0, 0.0), v(6.0, 0.0, 0.0))
            } else {
                add_marker(&world)
            };
            let (thrown, orphan) = (add_marker(&world), add_marker(&world));
            world.attach(thrown, parent, at(0.0, 2.0, 0.0));
            world.attach(orphan, parent, at(0.0, 4.0, 0.0));
            play(45.0, 0.0, 0.3, |time, seconds| {
                if !is_parent_dynamic {
                    world.move_kinematic(parent, at(6.0 * time, 0.0, 0.0));
                }
                world.update(seconds);
            });
            let left_at = world.transform(orphan);
            ok(tactus_detach_body(world.raw, thrown));
            ok(tactus_set_body_kind(world.raw, thrown, TACTUS_BODY_DYNAMIC));
            world.destroy_body(parent);
            (0..10).for_each(|_| world.update(H));
            near(world.velocity(thrown).distance(vec3(6.0, 0.0, 0.0)), 0.0, 1e-3);
            assert_eq!((world.drawn(orphan), world.velocity(orphan)), (left_at, Vec3::ZERO));
            assert_eq!(output(|parent| unsafe { tactus_get_attachment(world.raw, orphan, parent, null_mut()) }), 0);
        }
    }
}

#[test]
fn a_stack_is_drawn_on_a_lift_that_starts_from_sleep_and_sways_and_turns() {
    for (mode, fps, jitter) in every_loop() {
        let world = World::in_mode(mode);
        let lift = add_platform(&world);
        let crates = [0.5, 1.5].map(|y| world.add_crate(at(1.0, y, 0.0), v(0.0, 0.0, 0.0)));
        play(fps, jitter, 1.5, |_, seconds| world.update(seconds));
        assert_eq!(world.activity(crates[0]), TACTUS_ACTIVITY_ASLEEP);
        let resting = crates.map(|body| local(world.drawn(lift), world.position(body)));
        world.moved();
        play(fps, jitter, 3.0, |time, seconds| {
            let swing = 1.0 - (1.5 * time).cos();
            world.move_kinematic(
                lift,
                posed(dvec3(0.3 * swing, swing - 0.5, 0.0), Quat::from_rotation_y(0.3 * swing as f32)),
            );
            world.update(seconds);
            assert_eq!(world.moved().len(), 3);
            for ((body, resting), tolerance) in crates.into_iter().zip(resting).zip([0.001, 0.002]) {
                near(local(world.drawn(lift), position_of(world.drawn(body))).y, resting.y, tolerance);
            }
        });
    }
}

#[test]
fn a_crate_stays_on_a_lift_that_falls_away_at_over_half_of_gravity() {
    for (mode, fps, jitter) in
        MODES.into_iter().flat_map(|mode| [(mode, 30.0, 0.0), (mode, 30.0, 0.2), (mode, 45.0, 0.2)])
    {
        let world = World::in_mode(mode);
        let lift = world.add(TACTUS_BODY_KINEMATIC, cuboid(2.0, 0.5, 2.0), at(0.0, 0.0, 0.0));
        let (cargo, mut time) = (world.add_crate(at(0.0, 1.0, 0.0), v(0.0, 0.0, 0.0)), 0.0);
        for seconds in frames(fps, jitter).take(8 * fps as usize) {
            time += seconds;
            world.move_kinematic(lift, at(0.0, 1.6 * (1.0 - (2.0 * time).cos()), 0.0));
            world.update(seconds);
            if time > 0.5 {
                near(world.drawn(cargo).position.y - world.drawn(lift).position.y, 1.0, 1e-3);
            }
        }
    }
}

#[test]
fn a_crate_stays_on_a_brisk_lift_and_on_the_end_of_a_seesaw() {
    // Each accelerates the crate downward at up to 6.4 to 7 m/s².
    let motions: [fn(f64) -> TactusTransform; 2] = [
        |time| at(0.0, 7.0 / 9.0 * (1.0 - (3.0 * time).cos()) - 0.5, 0.0),
        |time| posed(DVec3::Y * -0.5, Quat::from_rotation_z(0.4 / 3.0 * (1.0 - (4.0 * time as f32).cos()))),
    ];
    for (mode, fps, jitter) in every_loop() {
        for (which, motion) in motions.iter().enumerate() {
            let world = World::in_mode(mode);
            let lift = add_platform(&world);
            let cargo = world.add(TACTUS_BODY_DYNAMIC, cuboid(0.4, 0.1, 0.4), at(3.0, 0.1, 0.0));
            play(fps, jitter, 4.0, |time, seconds| {
                world.move_kinematic(lift, motion(time));
                world.update(seconds);
                let gap = local(world.drawn(lift), position_of(world.drawn(cargo))).y - 0.6;
                assert!(time < 0.5 || gap.abs() < 1e-3, "{mode} {fps} {jitter} {which} at {time}: {gap}");
            });
        }
    }
}

#[test]
fn a_crate_lands_on_a_lift_and_leaves_it_without_a_pop() {
    for mode in MODES {
        let world = World::in_mode(mode);
        let (lift, cargo) = (add_platform(&world), world.add_crate(at(0.0, 1.5, 0.0), v(0.0, 2.0, 0.0)));
        let (mut y, mut has_jumped) = (1.5, false);
        play(240.0, 0.0, 2.0, |time, seconds| {
            if time > 1.5 && !std::mem::replace(&mut has_jumped, true) {
                near(y, 2.0 * (time - seconds) + 0.5, 0.001);
                world.apply_impulse(cargo, v(0.0, 3.0, 0.0));
            }
            world.move_kinematic(lift, at(0.0, 2.0 * time - 0.5, 0.0));
            world.update(seconds);
            // The crate is never faster than 5 m/s. A pop of one step's lag would read as 8 m/s more.
            let speed =
                (world.drawn(cargo).position.y - std::mem::replace(&mut y, world.drawn(cargo).position.y)) / seconds;
            assert!(speed.abs() < 5.5, "{time}: {speed}");
        });
    }
}

#[test]
fn an_attachment_stays_on_a_posed_parent_that_is_given_a_velocity_between_steps() {
    let world = World::new();
    let [parent, child] = [0.0, 2.0].map(|y| world.add(TACTUS_BODY_KINEMATIC, cube(), at(0.0, y, 0.0)));
    world.attach(child, parent, at(0.0, 2.0, 0.0));
    for frame in 1..=10 {
        world.move_kinematic(parent, at(0.1 * f64::from(frame), 0.0, 0.0));
        world.update(0.01 * 1.15);
    }
    world.set_velocity(parent, v(0.1 / 0.0115, 0.0, 0.0));
    world.update_kinematics();
    near(world.position(child).distance(world.position(parent) + DVec3::Y * 2.0), 0.0, 1e-6);
}

#[test]
fn a_body_that_is_handed_on_within_a_frame_goes_with_its_new_parent_alone() {
    let world = World::new();
    let [giver, taker] = [-2.0, 2.0].map(|z| world.add_crate(at(0.0, 0.0, z), v(30.0, 0.0, 0.0)));
    let gift = world.add(TACTUS_BODY_KINEMATIC, sphere(0.1), at(0.0, 0.0, 0.0));
    world.set_velocity(gift, v(30.0, 0.0, 0.0));
    world.step(2);
    world.attach(gift, giver, at(0.0, 0.0, 1.0));
    ok(tactus_detach_body(world.raw, gift));
    world.attach(gift, taker, at(0.0, 0.0, -1.0));
    (0..10).for_each(|_| world.update(H));
    // Once it is let go, it is read where the steps have it.
    ok(tactus_detach_body(world.raw, gift));
    near(world.position(gift).distance(world.position(taker) - DVec3::Z), 0.0, 1e-4);
}

#[test]
fn what_is_let_go_below_a_disabled_carrier_that_has_moved_stays_where_it_is() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let [carrier, tool] = [(); 2].map(|()| add_marker(&world));
    let rider = crate::playground::add_character(*world, p(0.0, 0.0, 0.0));
    ok(tactus_seat_character(world.raw, rider, carrier, at(0.0, 1.0, 0.0)));
    world.attach(tool, rider, at(0.0, 3.0, 0.0));
    world.step(3);
    ok(tactus_set_body_enabled(world.raw, carrier, 0));
    world.step(3);
    world.move_kinematic(carrier, at(0.1, 0.0, 0.0));
    world.step(3);
    ok(tactus_set_body_kind(world.raw, tool, TACTUS_BODY_DYNAMIC));
    world.set_velocity(tool, v(0.0, 0.0, 0.0));
    world.step(1);
    near(world.position(tool).distance(dvec3(0.1, 4.0, 0.0)), 0.0, 1e-6);
}
