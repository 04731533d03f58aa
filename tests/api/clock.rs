//! Frame times into steps, and the ledger.

use crate::support::*;

/// The steps run and the time left over after each frame.
fn run(step_seconds: f64, frames: &[f64]) -> Vec<(u64, f64)> {
    let world = World::with(|def| def.step_seconds = step_seconds);
    let frame = |&seconds: &f64| {
        let before = world.time().completed_steps;
        world.update(seconds);
        (world.time().completed_steps - before, world.time().leftover_seconds)
    };
    frames.iter().map(frame).collect()
}

fn counts(step_seconds: f64, frames: &[f64]) -> Vec<u64> {
    run(step_seconds, frames).iter().map(|frame| frame.0).collect()
}

#[track_caller]
pub fn assert_ledger_balances(time: TactusTimeInfo, fed: f64) {
    near(time.target_seconds + time.dropped_seconds, fed + time.forgiven_seconds, 1e-6);
    let parts = time.simulation_seconds + time.running_seconds + time.missed_seconds + time.leftover_seconds;
    near(parts, time.target_seconds, 1e-9);
}

#[test]
fn leftover_is_carried_to_the_next_frame() {
    for (frame, (steps, leftover)) in run(0.006, &[0.016; 3]).into_iter().zip([(2, 0.004), (3, 0.002), (3, 0.0)]) {
        assert_eq!(frame.0, steps);
        near(frame.1, leftover, 1e-12);
    }
}

#[test]
fn decimal_frame_times_add_up_to_whole_steps() {
    assert_eq!(counts(0.2, &[0.1, 0.1, 0.3, 0.3, 0.2]), [0, 1, 1, 2, 1]);
    assert_eq!(counts(0.4, &[0.1; 4]), [0, 0, 0, 1]);
}

#[test]
fn a_shortfall_under_a_microsecond_is_forgiven() {
    assert_eq!(counts(H, &[0.0333333]), [2]);
    assert_eq!(counts(H, &[0.0083333; 2]), [0, 1]);
    assert_eq!(counts(H, &[H - 2e-6]), [0]);
}

#[test]
fn an_hour_of_slightly_short_frames_runs_one_step_each() {
    let world = World::with(|def| def.thread_count = 1);
    for frame in 1..=216_000 {
        world.update(0.0166666);
        assert_eq!(world.time().completed_steps, frame);
    }
    near(world.time().forgiven_seconds, 216_000.0 * (H - 0.0166666), 1e-9);
    assert_ledger_balances(world.time(), 216_000.0 * 0.0166666);
}

#[test]
fn an_hour_at_144_fps_is_exactly_216000_steps() {
    let world = World::with(|def| def.thread_count = 1);
    (0..518_400).for_each(|_| world.update(1.0 / 144.0));
    let time = world.time();
    assert_eq!((time.completed_steps, time.leftover_seconds, time.dropped_seconds), (216_000, 0.0, 0.0));
    assert_ledger_balances(time, 3600.0);
}

#[test]
fn time_scale_changes_how_often_steps_run_and_not_their_length() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(6.0, 0.0, 0.0));
    world.set_time_scale(0.25);
    (0..8).for_each(|_| world.update(H));
    assert_eq!(world.time().completed_steps, 2);
    near(world.position(body).x, 0.2, 1e-6);
}

#[test]
fn setting_the_step_to_each_frame_gives_one_variable_step() {
    let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(6.0, 0.0, 0.0));
    let mut fed = 0.0;
    for (frame, seconds) in (1..100).zip(frames(60.0, 0.8)) {
        ok(tactus_set_step_seconds(world.raw, seconds));
        world.update(seconds);
        fed += seconds;
        assert_eq!(world.time().completed_steps, frame);
    }
    near(world.position(body).x, 6.0 * fed, 1e-4);
}

#[test]
fn steps_due_but_not_started_are_missed_and_an_excess_extends_the_clock() {
    let world = World::with(|def| def.missed_step_lifetime = 1.0);
    assert_eq!(world.advance(3.5 * H), 3);
    world.step(1);
    near(world.time().missed_seconds, 2.0 * H, 1e-12);
    assert_eq!(world.advance(0.0), 2);
    world.start(5);
    near(world.time().running_seconds, 5.0 * H, 1e-12);
    near(world.time().target_seconds, 6.5 * H, 1e-12);
    near(world.time().alpha, 0.5, 1e-9);
}

#[test]
fn steadying_gives_one_step_a_frame_through_timer_noise() {
    let world = World::with(|def| (def.steady_steps, def.thread_count) = (1, 1));
    for frame in 1..=216_000 {
        world.update(if frame % 2 == 1 { H - 0.0005 } else { H + 0.0005 });
        assert_eq!(world.time().completed_steps, frame);
    }
    near(world.time().simulation_seconds, 3600.0, 1e-9);
    assert_ledger_balances(world.time(), 3600.0);
}

#[test]
fn steadying_does_not_drift_when_the_display_is_not_quite_at_the_step_rate() {
    for fps in [59.94, 60.1] {
        let world = World::with(|def| def.steady_steps = 1);
        let (mut fed, mut uneven) = (0.0, 0);
        for seconds in frames(fps, 0.03).take(10_000) {
            let before = world.time().completed_steps;
            world.update(seconds);
            fed += seconds;
            uneven += u32::from(world.time().completed_steps != before + 1);
            near(world.time().target_seconds, fed, H / 2.0 + 1e-6);
        }
        // One uneven frame is needed for each whole step that the two rates drift apart.
        assert!(f64::from(uneven) <= (fed / H - 10_000.0).abs() + 2.0, "{uneven} uneven frames");
    }
}
