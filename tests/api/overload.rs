//! The budget, missed steps and catching up, on a clock that the tests control.

use crate::clock::assert_ledger_balances;
use crate::frame_loop::add_heap;
use crate::support::*;
use std::ffi::c_void;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Counts microseconds, and moves only when a step is charged to it.
#[derive(Default)]
struct TestClock {
    now: AtomicU64,
    step_cost: AtomicU64,
}

impl TestClock {
    fn seconds(&self) -> f64 {
        self.now.load(Relaxed) as f64 * 1e-6
    }

    fn charge(&self, seconds_a_step: f64) {
        self.step_cost.store((seconds_a_step * 1e6).round() as u64, Relaxed);
    }

    fn world(&self, change: impl FnOnce(&mut TactusSolverDef)) -> World<'_> {
        unsafe extern "C" fn read(clock: *mut c_void) -> f64 {
            unsafe { &*clock.cast::<TestClock>() }.seconds()
        }
        let mut world = World::with(|def| {
            def.clock = Some(read);
            def.clock_user_data = std::ptr::from_ref(self).cast_mut().cast();
            change(def);
        });
        world.hook(TACTUS_HOOK_BEFORE_STEP, 0, |_, _| _ = self.now.fetch_add(self.step_cost.load(Relaxed), Relaxed));
        world
    }
}

fn catch_up(world: &World, idle_seconds: f64) -> u32 {
    output(|steps| unsafe { tactus_catch_up(world.raw, idle_seconds, steps) })
}

#[test]
fn cheap_steps_all_run_and_dear_ones_run_one_a_frame() {
    let clock = TestClock::default();
    let world = clock.world(|def| (def.budget_seconds, def.missed_step_lifetime) = (0.008, 0.5));
    clock.charge(0.0002);
    (0..100).for_each(|_| world.update(0.1));
    assert_eq!((world.time().completed_steps, world.time().dropped_seconds), (600, 0.0));

    clock.charge(0.02);
    world.update(0.1);
    for _ in 0..99 {
        let before = world.time().completed_steps;
        world.update(0.1);
        assert_eq!(world.time().completed_steps, before + 1);
        assert!(world.time().missed_seconds <= 0.5 + 1e-9);
    }
    near(world.time().dropped_seconds, 99.0 * 5.0 * H - 0.5, 1e-9);
    assert_ledger_balances(world.time(), 20.0);
}

#[test]
fn steps_that_cost_twice_real_time_give_slow_motion_and_then_recovery() {
    for mode in MODES {
        let clock = TestClock::default();
        let world =
            clock.world(|def| (def.sync_mode, def.budget_seconds, def.missed_step_lifetime) = (mode, 0.01, 0.25));
        let (mut frame_seconds, mut fed, mut shown) = (H, 0.0, 0.0);
        for frame in 0..400 {
            clock.charge(if (50..200).contains(&frame) { 2.0 * H } else { 0.001 });
            let (began, before) = (clock.seconds(), world.time());
            world.update(frame_seconds);
            fed += frame_seconds;
            let time = world.time();
            assert_ledger_balances(time, fed);
            assert!(time.display_seconds >= shown);
            if frame > 300 {
                assert_eq!((time.missed_seconds, time.dropped_seconds), (0.0, before.dropped_seconds));
                near(time.display_seconds - shown, H, 0.01 * H);
            }
            shown = time.display_seconds;
            frame_seconds = (clock.seconds() - began + 0.005).max(H);
            // In asynchronous mode a step's cost is known one frame later.
            assert!(frame_seconds < 4.5 * H && (frame_seconds < 2.5 * H || frame == 51), "{frame}: {frame_seconds}");
        }
        assert!(world.time().dropped_seconds > 2.0);
    }
}

#[test]
fn the_budget_counts_after_step_hooks_as_holding_the_caller() {
    // Each reading takes a microsecond, so that the steps are seen to run beside the caller.
    unsafe extern "C" fn read(now: *mut c_void) -> f64 {
        unsafe { &*now.cast::<AtomicU64>() }.fetch_add(1, Relaxed) as f64 * 1e-6
    }
    let now = AtomicU64::new(0);
    let mut world = World::with(|def| {
        (def.sync_mode, def.budget_seconds) = (TACTUS_SYNC_MODE_ASYNCHRONOUS, 0.01);
        def.clock = Some(read);
        def.clock_user_data = std::ptr::from_ref(&now).cast_mut().cast();
    });
    add_heap(&world, 50);
    world.hook(TACTUS_HOOK_AFTER_STEP, 0, |_, _| _ = now.fetch_add(3000, Relaxed));
    for frame in 0..20 {
        world.update(6.0 * H);
        while output(|done| unsafe { tactus_is_simulation_done(world.raw, done) }) == 0 {
            std::thread::yield_now();
        }
        now.fetch_add(100_000, Relaxed);
        // Three hooks of 3 ms fit in 10 ms.
        near(world.time().running_seconds, if frame < 2 { 6.0 * H } else { 3.0 * H }, 1e-9);
    }
}

#[test]
fn a_spike_shorter_than_the_lifetime_loses_nothing_and_changes_no_bit() {
    let run = |spike_cost: f64| {
        let clock = TestClock::default();
        let world = clock.world(|def| (def.budget_seconds, def.missed_step_lifetime) = (0.008, 0.5));
        add_heap(&world, 20);
        let mut most_missed = 0.0_f64;
        for frame in 0..50 {
            clock.charge(if (10..20).contains(&frame) { spike_cost } else { 0.001 });
            world.update(2.0 * H);
            most_missed = most_missed.max(world.time().missed_seconds);
        }
        assert_eq!((world.time().completed_steps, world.time().dropped_seconds), (100, 0.0));
        (world.bits(), most_missed)
    };
    let (calm, spiked) = (run(0.001), run(0.02));
    assert!(calm.1 == 0.0 && spiked.1 > 0.1);
    assert_eq!(calm.0, spiked.0);
}

#[test]
fn with_no_lifetime_what_does_not_fit_is_dropped_at_once() {
    let world = World::new();
    world.update(2.0);
    assert_eq!((world.time().completed_steps, world.time().missed_seconds), (8, 0.0));
    near(world.time().dropped_seconds, 112.0 * H, 1e-9);
}

#[test]
fn time_over_the_frame_limit_is_reported_as_dropped() {
    let world = World::with(|def| (def.max_frame_seconds, def.missed_step_lifetime) = (0.05, 10.0));
    world.update(1.0);
    assert_eq!(world.time().completed_steps, 3);
    near(world.time().dropped_seconds, 0.95, 1e-9);
    assert_ledger_balances(world.time(), 1.0);
}

#[test]
fn catching_up_runs_the_missed_steps_that_fit_the_idle_time() {
    let clock = TestClock::default();
    let world = clock.world(|def| (def.max_steps_per_frame, def.missed_step_lifetime) = (2, 1.0));
    clock.charge(0.004);
    world.update(10.0 * H);
    assert_eq!(catch_up(&world, 0.003), 0);
    assert_eq!(catch_up(&world, 0.013), 3);
    world.set_time_scale(0.0);
    assert_eq!(catch_up(&world, 1.0), 0);
    world.set_time_scale(1.0);
    assert_eq!(catch_up(&world, 1.0), 5);
    assert_eq!((world.time().completed_steps, world.time().missed_seconds), (10, 0.0));
}

#[test]
fn a_force_given_before_catching_up_still_belongs_to_its_frame() {
    let world = World::with(|def| (def.max_steps_per_frame, def.missed_step_lifetime) = (1, 1.0));
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
    world.update(3.0 * H);
    world.apply_force(body, v(60.0, 0.0, 0.0));
    assert_eq!(catch_up(&world, 1e3), 2);
    assert_eq!(world.velocity(body).x, 0.0);
    world.update(H);
    near(world.velocity(body).x, 1.0, 1e-5);
}
