//! Internal faults, which no host can cause on purpose.

use super::handle::{frame, write};
use super::*;
use crate::frame::Zones;
use std::ffi::CStr;
use std::ptr::{null, null_mut};
use std::sync::Arc;

fn last_error() -> String {
    // SAFETY: the text ends in a zero.
    unsafe { CStr::from_ptr(tactus_last_error()) }.to_string_lossy().into_owned()
}

fn new_solver() -> *mut TactusSolver {
    let mut solver = null_mut();
    // SAFETY: a null definition is allowed, and the output is a local.
    assert_eq!(unsafe { tactus_create_solver(null(), &mut solver) }, TACTUS_OK);
    assert_eq!(tactus_set_sync_mode(solver, TACTUS_SYNC_MODE_ASYNCHRONOUS), TACTUS_OK);
    solver
}

/// The steps of this solver panic when they begin to solve.
fn doomed_solver() -> *mut TactusSolver {
    let (solver, caller) = (new_solver(), std::thread::current().id());
    let fail =
        move |zone: &CStr, _| assert!(zone != c"solve", "on a worker: {}", std::thread::current().id() != caller);
    assert_eq!(frame(solver, |frame| frame.set_zones(Zones(Some(Arc::new(fail))))), TACTUS_OK);
    solver
}

fn wait_for_worker(solver: *mut TactusSolver) {
    let mut done = 0;
    while done == 0 {
        // SAFETY: the output is a local.
        assert_eq!(unsafe { tactus_is_simulation_done(solver, &mut done) }, TACTUS_OK);
        std::thread::yield_now();
    }
}

/// Reads, writes and frame-loop calls must all give the first fault's message.
fn check_poisoned_and_destroy(solver: *mut TactusSolver, message: &str) {
    let mut gravity = TactusVec3::default();
    // SAFETY: the output is a local.
    assert_eq!(unsafe { tactus_get_gravity(solver, &mut gravity) }, TACTUS_ERROR_POISONED);
    assert_eq!(tactus_set_gravity(solver, gravity), TACTUS_ERROR_POISONED);
    assert_eq!(tactus_update(solver, 0.1), TACTUS_ERROR_POISONED);
    assert!(last_error().contains(message), "{}", last_error());
    assert_eq!(tactus_destroy_solver(solver), TACTUS_OK);
}

#[test]
fn a_panic_on_a_worker_poisons_its_own_solver_only() {
    let (doomed, other) = (doomed_solver(), new_solver());
    assert_eq!([doomed, other].map(|solver| tactus_update(solver, 0.05)), [TACTUS_OK; 2]);
    wait_for_worker(doomed);
    assert_eq!(tactus_complete_simulation(doomed), TACTUS_ERROR_POISONED);
    check_poisoned_and_destroy(doomed, "on a worker: true");

    assert_eq!([tactus_update(other, 0.05), tactus_complete_simulation(other)], [TACTUS_OK; 2]);
    let mut time = TactusTimeInfo::default();
    // SAFETY: the output is a local of that size.
    assert_eq!(unsafe { tactus_get_time(other, &mut time, size_of_val(&time)) }, TACTUS_OK);
    assert_eq!((time.completed_steps, tactus_destroy_solver(other)), (6, TACTUS_OK));
}

#[test]
fn a_solver_can_be_destroyed_before_its_panic_is_collected() {
    let solver = doomed_solver();
    assert_eq!(tactus_start_simulation(solver, 1), TACTUS_OK);
    wait_for_worker(solver);
    assert_eq!(tactus_destroy_solver(solver), TACTUS_OK);
}

#[test]
fn a_panic_under_the_lock_while_steps_run_blocks_no_later_call() {
    let solver = new_solver();
    assert_eq!(tactus_start_simulation(solver, 50), TACTUS_OK);
    assert_eq!(write(solver, |_| panic!("in a write")), TACTUS_ERROR_POISONED);
    check_poisoned_and_destroy(solver, "in a write");
}
