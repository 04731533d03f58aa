//! Drawn poses and the moved list.

use crate::support::*;
use std::f32::consts::PI;

fn mover(world: &World) -> TactusBodyId {
    world.add_crate(at(0.0, 0.0, 0.0), v(6.0, 0.0, 0.0))
}

fn synchronous() -> World<'static> {
    World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS)
}

#[test]
fn a_steady_body_is_drawn_at_its_true_speed() {
    for mode in MODES {
        for fps in [30.0, 37.0, 45.0, 50.0, 55.0, 59.0, 60.0, 65.0, 70.0, 75.0, 144.0, 240.0] {
            for (jitter, tolerance) in [(0.0, 0.01), (0.2, 0.05)] {
                let world = World::in_space(mode);
                let (body, mut x, mut time) = (mover(&world), 0.0, 0.0);
                for seconds in frames(fps, jitter).take(400) {
                    world.update(seconds);
                    time += seconds;
                    let speed = (world.drawn(body).position.x - x) / seconds;
                    x = world.drawn(body).position.x;
                    assert!(
                        time < 0.6 || (speed / 6.0 - 1.0).abs() < tolerance,
                        "{mode} {fps} {jitter} {time}: {speed}"
                    );
                    near(x, 6.0 * world.time().display_seconds, 1e-4);
                }
                let longest_run = if jitter == 0.0 { H.max(1.0 / fps) } else { (1.2 / fps / H).ceil() * H };
                assert!(time - world.time().display_seconds <= H + longest_run + 1e-6);
            }
        }
    }
}

#[test]
fn steadying_the_step_count_does_not_change_the_drawn_speed() {
    for mode in MODES {
        for fps in [31.0, 55.0, 59.94, 61.0, 72.0] {
            for (jitter, tolerance) in [(0.0, 0.01), (0.2, 0.05)] {
                let world = World::with(|def| (def.sync_mode, def.steady_steps) = (mode, 1));
                let (body, mut x) = (mover(&world), 0.0);
                for (frame, seconds) in frames(fps, jitter).take(600).enumerate() {
                    world.update(seconds);
                    let speed = (world.drawn(body).position.x - x) / seconds;
                    x = world.drawn(body).position.x;
                    // The delay first grows by the half step that can be held back.
                    let is_true = (speed / 6.0 - 1.0).abs() < tolerance;
                    assert!(frame < 200 || is_true, "{mode} {fps} {jitter} {frame}: {speed}");
                }
            }
        }
    }
}

#[test]
fn one_hitch_does_not_raise_the_delay() {
    let world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    (0..100).for_each(|frame| world.update(if frame == 90 { 0.1 } else { H }));
    near(world.time().target_seconds - world.time().display_seconds, 2.0 * H, 1e-6);
}

#[test]
fn timer_noise_does_not_show() {
    for world in [synchronous(), World::with(|def| def.steady_steps = 1)] {
        let (body, mut time) = (mover(&world), 0.0);
        for frame in 0..200 {
            let seconds = if frame % 2 == 0 { H - 0.0005 } else { H + 0.0005 };
            world.update(seconds);
            time += seconds;
            near(world.drawn(body).position.x, 6.0 * (time - H).max(0.0), 1e-4);
        }
    }
}

#[test]
fn a_frame_of_several_steps_blends_the_last_two() {
    let world = synchronous();
    let body = mover(&world);
    world.update(2.5 * H);
    near(world.position(body).x, 0.2, 1e-6);
    near(world.drawn(body).position.x, 0.15, 1e-6);
}

#[test]
fn smoothing_is_set_per_solver_and_per_body() {
    let world = synchronous();
    let (inheriting, own) = (mover(&world), world.add_crate(at(0.0, 5.0, 0.0), v(6.0, 0.0, 0.0)));
    world.update(2.5 * H);
    ok(tactus_set_smoothing(world.raw, TACTUS_SMOOTHING_EXTRAPOLATE));
    ok(tactus_set_body_smoothing(world.raw, own, TACTUS_SMOOTHING_NONE));
    near(world.drawn(inheriting).position.x, 0.25, 1e-6);
    assert_eq!(world.drawn(own), world.transform(own));
}

#[test]
fn extrapolation_shows_the_present_in_every_mode() {
    for mode in MODES {
        let world = World::in_space(mode);
        ok(tactus_set_smoothing(world.raw, TACTUS_SMOOTHING_EXTRAPOLATE));
        let (body, mut time) = (mover(&world), 0.0);
        for seconds in frames(45.0, 0.2).take(60) {
            world.update(seconds);
            time += seconds;
            near(world.drawn(body).position.x, 6.0 * time, if time < 0.1 { 0.6 } else { 1e-4 });
        }
    }
}

#[test]
fn spawns_and_teleports_do_not_streak() {
    for mode in MODES {
        let world = World::in_space(mode);
        let (old, mut last) = (mover(&world), 100.0);
        (0..10).for_each(|_| world.update(0.45 * H));
        let new = world.add_crate(at(0.0, 5.0, 0.0), v(0.0, 0.0, 0.0));
        world.teleport(new, at(100.0, 5.0, 0.0));
        world.teleport(old, at(100.0, 0.0, 0.0));
        for _ in 0..20 {
            assert_eq!(world.drawn(new).position.x, 100.0);
            let x = world.drawn(old).position.x;
            assert!((0.0..0.05).contains(&(x - std::mem::replace(&mut last, x))), "{x}");
            world.update(0.45 * H);
        }
        assert!(last > 100.5);
    }
}

#[test]
fn a_shift_keeps_the_drawn_motion_and_takes_attachments_along() {
    let world = synchronous();
    let (body, child) = (mover(&world), world.add(TACTUS_BODY_KINEMATIC, sphere(0.1), at(0.0, 0.0, 0.0)));
    world.attach(child, body, at(0.0, 2.0, 0.0));
    world.update(1.5 * H);
    ok(tactus_shift_body(world.raw, body, p(100.0, 0.0, 0.0)));
    near(world.drawn(body).position.x, 100.05, 1e-6);
    near(world.drawn(child).position.x, 100.05, 1e-6);
    near(world.position(child).x, 100.1, 1e-6);
}

#[test]
fn a_shift_while_steps_run_is_drawn_without_a_hitch() {
    let world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let body = mover(&world);
    for frame in 0..40 {
        if frame == 20 {
            ok(tactus_shift_body(world.raw, body, p(100.0, 0.0, 0.0)));
        }
        world.update(1.0 / 45.0);
        let shift = if frame >= 20 { 100.0 } else { 0.0 };
        near(world.drawn(body).position.x, shift + 6.0 * world.time().display_seconds, 1e-4);
    }
}

#[test]
fn a_spin_of_over_half_a_turn_a_step_is_drawn_the_right_way_round() {
    let world = synchronous();
    let body = world.add(TACTUS_BODY_DYNAMIC, sphere(0.5), at(0.0, 0.0, 0.0));
    world.set_spin(body, v(0.0, 1.5 * PI * 60.0, 0.0));
    world.update(1.25 * H);
    assert!(rotation_of(world.drawn(body)).angle_between(Quat::from_rotation_y(0.375 * PI)) < 0.02);
}

#[test]
fn a_body_is_drawn_turning_about_its_centre_of_mass() {
    let world = synchronous();
    let def = TactusBodyDef { angular_velocity: v(0.0, 30.0, 0.0), ..body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.0, 0.0)) };
    let body = world.add_with(&def, &TactusColliderDef { offset: at(2.0, 0.0, 0.0), ..collider_def(sphere(0.5)) });
    for _ in 0..20 {
        world.update(0.3 * H);
        near(local(world.drawn(body), dvec3(2.0, 0.0, 0.0)).distance(dvec3(2.0, 0.0, 0.0)), 0.0, 1e-4);
    }
}

#[test]
fn a_sleeping_body_is_listed_once_more_and_then_drawn_at_exactly_its_pose() {
    for mode in MODES {
        let world = World::in_mode(mode);
        let floor = world.add_floor();
        let body = world.add_crate(at(0.0, 0.5, 0.0), v(2.0, 0.0, 0.0));
        assert_eq!(world.moved(), [floor, body]);
        let mut copy = world.drawn(body);
        while world.activity(body) == TACTUS_ACTIVITY_AWAKE {
            world.update(1.0 / 144.0);
            if world.moved().contains(&body) {
                copy = world.drawn(body);
            }
            assert_eq!(copy, world.drawn(body));
            assert!(world.time().simulation_seconds < 5.0);
        }
        for _ in 0..1000 {
            world.update(1.0 / 144.0);
            assert_eq!((world.drawn(body), world.transform(body), world.moved()), (copy, copy, vec![]));
        }
    }
}

#[test]
fn matrices_are_relative_to_the_camera_and_batches_equal_single_reads() {
    let world = synchronous();
    let turn = Quat::from_rotation_z(PI / 2.0);
    let bodies = [mover(&world), world.add_crate(posed(dvec3(1e6, 0.0, 0.0), turn), v(0.06, 0.0, 0.0))];
    world.update(1.5 * H);
    let (mut transforms, mut matrices) = ([TactusTransform::default(); 2], [TactusMatrix::default(); 2]);
    ok(unsafe { tactus_get_interpolated_transforms(world.raw, bodies.as_ptr(), 2, transforms.as_mut_ptr()) });
    assert_eq!(transforms, bodies.map(|body| world.drawn(body)));
    ok(unsafe { tactus_get_transforms(world.raw, bodies.as_ptr(), 2, transforms.as_mut_ptr()) });
    assert_eq!(transforms, bodies.map(|body| world.transform(body)));
    let camera = p(1e6, 0.0, 3.0);
    ok(unsafe { tactus_get_interpolated_matrices(world.raw, bodies.as_ptr(), 2, camera, matrices.as_mut_ptr()) });
    let expected = [0.0, 1.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0005, 0.0, -3.0, 1.0];
    matrices[1].m.into_iter().zip(expected).for_each(|(entry, expected)| near(entry, expected, 1e-6));
}
