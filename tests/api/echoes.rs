//! Reading a velocity and writing it back while steps run.

use crate::playground::{Snapshot, state_hash};
use crate::support::*;

const SYNCHRONOUS: u32 = TACTUS_SYNC_MODE_SYNCHRONOUS;
const ASYNCHRONOUS: u32 = TACTUS_SYNC_MODE_ASYNCHRONOUS;
const RATES: [u32; 5] = [30, 45, 60, 144, 240];

/// Where a crate is after 2 s in which `control` is called in each frame, with the frame's time.
fn flight(mode: u32, fps: u32, control: impl Fn(Solver, TactusBodyId, f64)) -> DVec3 {
    let world = World::in_mode(mode);
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
    for frame in 0..2 * fps {
        control(*world, body, f64::from(frame) / f64::from(fps));
        world.update(1.0 / f64::from(fps));
    }
    world.complete();
    world.position(body)
}

fn change(world: Solver, body: TactusBodyId, change: impl FnOnce(Vec3) -> Vec3) {
    world.set_velocity(body, change(world.velocity(body)).into());
}

/// Metres that a body falls further for one missed write, in the steps of a frame.
fn one_missed_write(fps: u32) -> f64 {
    G * (H * (60.0 / f64::from(fps)).ceil()).powi(2)
}

#[test]
fn a_body_whose_x_is_changed_in_each_frame_falls_as_usual() {
    type Read = fn(Solver, TactusBodyId) -> TactusVec3;
    let reads: [Read; 3] = [
        |world, body| world.velocity(body).into(),
        |world, body| sized(|def, size| unsafe { tactus_get_body_def(world.raw, body, def, size) }).linear_velocity,
        |world, body| output(|out| unsafe { tactus_get_point_velocity(world.raw, body, p(0.0, 0.0, 0.0), out) }),
    ];
    for (fps, read) in RATES.into_iter().flat_map(|fps| reads.map(|read| (fps, read))) {
        let steer = |world: Solver, body, time: f64| {
            world.set_velocity(body, TactusVec3 { x: time.cos() as f32, ..read(world, body) });
        };
        let end = flight(ASYNCHRONOUS, fps, steer);
        near(end.y, -0.5 * G * 4.0, 0.1);
        assert_eq!(end, flight(SYNCHRONOUS, fps, steer), "{fps} fps");
    }
}

#[test]
fn a_jump_that_is_set_once_and_then_written_back_does_not_stick() {
    for fps in RATES {
        let jump = |world, body, time: f64| {
            let jumps = [0.0, 1.0, 4.0 / 3.0].iter().any(|at| (time - at).abs() < 1e-9);
            change(world, body, |velocity| vec3(2.0, if jumps { 5.0 } else { velocity.y }, velocity.z));
        };
        assert_eq!(flight(ASYNCHRONOUS, fps, jump), flight(SYNCHRONOUS, fps, jump), "{fps} fps");
    }
}

#[test]
fn a_jump_that_is_held_for_any_time_ends_when_it_is_let_go() {
    for (fps, held) in RATES.into_iter().flat_map(|fps| (1..16).map(move |frames| (fps, f64::from(frames)))) {
        let jump = |world, body, time: f64| {
            let is_held = (1.0..1.0 + (held - 0.5) / f64::from(fps)).contains(&time);
            change(world, body, |velocity| if is_held { velocity.with_y(5.0) } else { velocity });
        };
        let lost = flight(SYNCHRONOUS, fps, jump).y - flight(ASYNCHRONOUS, fps, jump).y;
        // At worst the missed write is the last, and its speed is lacking for the second that is left.
        assert!((-1e-6..G * H.max(1.0 / f64::from(fps)) * 1.5).contains(&lost), "{fps} fps, {held} frames: {lost}");
    }
}

#[test]
fn a_constant_that_is_written_with_no_read_always_lands() {
    for fps in RATES {
        let hover = |world: Solver, body, _| world.set_velocity(body, v(0.0, 0.0, 0.0));
        let forced = |world: Solver, body, _| {
            world.velocity(body);
            ok(tactus_set_linear_velocity_axes(world.raw, body, v(0.0, 0.0, 0.0), TACTUS_AXIS_ALL));
        };
        let expected = flight(SYNCHRONOUS, fps, hover);
        assert_eq!([flight(ASYNCHRONOUS, fps, hover), flight(ASYNCHRONOUS, fps, forced)], [expected; 2]);
    }
}

#[test]
fn a_constant_that_is_written_after_a_read_is_missed_once_at_most() {
    for fps in RATES {
        let hover = |world, body, _| change(world, body, |velocity| velocity.with_y(0.0));
        let lost = flight(SYNCHRONOUS, fps, hover).y - flight(ASYNCHRONOUS, fps, hover).y;
        assert!((0.0..1.001 * one_missed_write(fps)).contains(&lost), "{fps} fps: {lost}");
    }
}

#[test]
fn a_repeated_constant_shows_at_once_and_whenever_no_step_runs() {
    let world = World::in_mode(ASYNCHRONOUS);
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
    for _ in 0..10 {
        world.update(H);
        change(*world, body, |velocity| velocity.with_y(1.0));
        assert_eq!(world.velocity(body).y, 1.0);
    }
    world.complete();
    assert_eq!(world.velocity(body).y, 1.0);
    world.update(H);
    near(world.velocity(body).y, 1.0 - G * H, 1e-6);
    world.set_velocity(body, v(0.0, 3.0, 0.0));
    assert_eq!(world.velocity(body).y, 3.0);
}

#[test]
fn a_spin_that_is_written_back_is_left_to_the_steps() {
    let world = World::in_space(ASYNCHRONOUS);
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
    for _ in 0..60 {
        ok(tactus_apply_torque(world.raw, body, v(0.0, 1.0, 0.0)));
        world.set_spin(body, world.spin(body).with_x(0.0).into());
        world.update(H);
    }
    world.complete();
    // A 1 m cube of 1 kg has an inertia of 1/6.
    near(world.spin(body).y, 6.0, 1e-3);
}

#[test]
fn only_a_read_of_that_velocity_by_that_thread_in_those_steps_counts() {
    let read_elsewhere = |world: Solver, body| {
        std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(move || world.velocity(body))));
    };
    let fall = |before: &dyn Fn(Solver, TactusBodyId), during: &dyn Fn(Solver, TactusBodyId)| {
        let world = World::new();
        let body = world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
        world.start(1);
        before(*world, body);
        world.set_velocity(body, v(1.0, 1.0, 1.0));
        world.start(1);
        during(*world, body);
        world.set_velocity(body, v(1.0, 1.0, 1.0));
        world.complete();
        1.0 - world.velocity(body).y
    };
    let (nothing, read) = (|_, _| {}, |world: Solver, body| _ = world.velocity(body));
    assert_eq!(fall(&read, &nothing), 0.0);
    assert_eq!(fall(&nothing, &read_elsewhere), 0.0);
    assert_eq!(fall(&nothing, &|world, body| _ = world.spin(body)), 0.0);
    let among_others = |world, body| {
        read_elsewhere(world, body);
        read(world, body);
        read_elsewhere(world, body);
    };
    near(fall(&nothing, &among_others), G * H, 1e-6);
}

#[test]
fn reads_do_not_reach_across_a_snapshot() {
    let world = World::in_mode(ASYNCHRONOUS);
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
    let play = |reads: bool| {
        for _ in 0..5 {
            world.update(H);
            reads.then(|| world.velocity(body));
            world.set_velocity(body, v(0.0, 0.0, 0.0));
        }
        state_hash(*world)
    };
    play(true);
    let snapshot = Snapshot::of(*world);
    let first = [false, true].map(|reads| (play(reads), snapshot.restore(*world)).0);
    assert_eq!([play(false), (snapshot.restore(*world), play(true)).1], first);
}
