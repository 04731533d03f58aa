//! Calls from several threads.

use crate::support::*;
use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Barrier, Mutex};
use std::thread::{self, ThreadId};

/// A clock that stops the first thread but its owner to read it, which holds a step open.
struct Gate {
    owner: ThreadId,
    is_armed: AtomicBool,
    barrier: Barrier,
}

impl Gate {
    fn new() -> Self {
        Self { owner: thread::current().id(), is_armed: AtomicBool::new(true), barrier: Barrier::new(2) }
    }

    fn world(&self) -> World<'_> {
        unsafe extern "C" fn read(gate: *mut c_void) -> f64 {
            let gate = unsafe { &*gate.cast::<Gate>() };
            if thread::current().id() != gate.owner && gate.is_armed.swap(false, SeqCst) {
                gate.barrier.wait();
                gate.barrier.wait();
            }
            0.0
        }
        World::with(|def| {
            def.clock = Some(read);
            def.clock_user_data = std::ptr::from_ref(self).cast_mut().cast();
            def.gravity = v(0.0, 0.0, 0.0);
        })
    }
}

fn is_done(solver: Solver) -> bool {
    output(|done| unsafe { tactus_is_simulation_done(solver.raw, done) }) == 1
}

fn distance(solver: Solver) -> f64 {
    solver.ray(p(0.0, 0.0, 0.0), v(100.0, 0.0, 0.0)).point.x
}

#[test]
fn rays_do_not_wait_for_a_step_that_is_held_open() {
    let gate = Gate::new();
    let world = gate.world();
    world.add_crate(at(5.0, 0.0, 0.0), v(6.0, 0.0, 0.0));
    world.start(1);
    gate.barrier.wait();
    let solver = *world;
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(move || (0..10_000).for_each(|_| near(distance(solver), 4.5, 1e-5)));
        }
    });
    assert!(!is_done(solver));
    assert_eq!(output(|steps| unsafe { tactus_catch_up(world.raw, 1.0, steps) }), 0);
    gate.barrier.wait();
    world.complete();
    assert!(is_done(solver));
    near(distance(solver), 4.6, 1e-5);
}

#[test]
fn with_an_after_step_hook_all_of_a_frames_steps_run_in_the_background() {
    let (gate, seen) = (Gate::new(), Mutex::new(Vec::new()));
    let mut world = gate.world();
    ok(tactus_set_sync_mode(world.raw, TACTUS_SYNC_MODE_ASYNCHRONOUS));
    world.add_crate(at(5.0, 0.0, 0.0), v(60.0, 0.0, 0.0));
    world.hook(TACTUS_HOOK_AFTER_STEP, 0, |solver, step| {
        seen.lock().unwrap().push((step, (distance(solver) + 0.5).round()))
    });
    world.update(4.0 * H);
    gate.barrier.wait();
    let while_held = (is_done(*world), world.time().completed_steps, seen.lock().unwrap().len());
    gate.barrier.wait();
    assert_eq!(while_held, (false, 0, 0));
    world.complete();
    assert_eq!(*seen.lock().unwrap(), [(1, 6.0), (2, 7.0), (3, 8.0), (4, 9.0)]);
}

#[test]
fn a_shift_of_the_origin_does_not_wait_for_a_step_that_is_held_open() {
    let gate = Gate::new();
    let world = gate.world();
    world.add_crate(at(5.0, 0.0, 0.0), v(6.0, 0.0, 0.0));
    world.start(1);
    gate.barrier.wait();
    let (status, while_held) = (tactus_shift_origin(world.raw, p(50.0, 0.0, 0.0)), distance(*world));
    gate.barrier.wait();
    ok(status);
    near(while_held, 54.5, 1e-4);
    world.complete();
    near(distance(*world), 54.6, 1e-4);
}

#[test]
fn while_one_thread_is_in_the_loop_others_read_and_write_but_cannot_enter_it() {
    let barrier = Barrier::new(2);
    let mut world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
    let body = world.add_crate(at(5.0, 0.0, 0.0), v(6.0, 0.0, 0.0));
    world.hook(TACTUS_HOOK_AFTER_STEP, 0, |_, _| _ = (barrier.wait(), barrier.wait()));
    let (solver, statuses) = (*world, Mutex::new([TACTUS_OK; 3]));
    thread::scope(|scope| {
        scope.spawn(|| {
            barrier.wait();
            let Solver { raw } = { solver };
            let write = tactus_teleport_body(raw, body, at(9.0, 0.0, 0.0));
            *statuses.lock().unwrap() = [tactus_update(raw, H), tactus_destroy_solver(raw), write];
            barrier.wait();
        });
        solver.update(H);
    });
    assert_eq!(*statuses.lock().unwrap(), [TACTUS_ERROR_BUSY, TACTUS_ERROR_BUSY, TACTUS_OK]);
    near(distance(solver), 8.5, 1e-5);
}

#[test]
fn readers_never_see_a_mixed_state() {
    for mode in MODES {
        let world = World::in_space(mode);
        world.add_crate(at(5.0, 0.0, 0.0), v(6.0, 0.0, 0.0));
        let (solver, is_running) = (*world, AtomicBool::new(true));
        thread::scope(|scope| {
            scope.spawn(|| {
                while is_running.load(SeqCst) {
                    let steps = (distance(solver) - 4.5) / 0.1;
                    assert!(steps > -0.01 && (steps - steps.round()).abs() < 0.01, "{steps}");
                }
            });
            (0..200).for_each(|_| solver.update(1.5 * H));
            is_running.store(false, SeqCst);
        });
    }
}

#[test]
fn a_solver_can_be_destroyed_in_mid_step() {
    let world = World::new();
    crate::frame_loop::add_heap(&world, 100);
    world.start(20);
    let raw = world.raw;
    drop(world);
    refused(tactus_update(raw, H), TACTUS_ERROR_INVALID_ARGUMENT, "destroyed");
    refused(tactus_destroy_solver(raw), TACTUS_ERROR_INVALID_ARGUMENT, "destroyed");
}
