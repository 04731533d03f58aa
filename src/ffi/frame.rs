//! The frame loop and the time ledger.

use super::TactusSolver;
use super::handle::{frame, peek, read};
use super::memory::{Out, write_sized};
use crate::api::check::{self, at_most};
use crate::api::*;
use crate::base::limits::MAX_STEPS_PER_CALL;

/// Runs a whole frame of `frame_seconds`, in the solver's sync mode. Call it once a frame.
///
/// Like every frame-loop call, it is refused inside a hook, and gives `TACTUS_ERROR_BUSY` while another thread is in
/// one.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_update(solver: *mut TactusSolver, frame_seconds: f64) -> TactusStatus {
    frame(solver, |frame| frame.update(check::seconds(frame_seconds, "frame_seconds")?))
}

/// Feeds a frame's time to the clock, and gives the number of steps to start. Those not started by the next call are
/// missed. A frame-loop call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_advance_clock(
    solver: *mut TactusSolver,
    frame_seconds: f64,
    steps_due: *mut u32,
) -> TactusStatus {
    frame(solver, |frame| {
        // SAFETY: the pointer contract.
        let out = unsafe { Out::new(steps_due, "steps_due") };
        out.check()?;
        out.write(frame.advance_clock(check::seconds(frame_seconds, "frame_seconds")?))
    })
}

/// For a host with its own accumulator, in place of `tactus_advance_clock`: says how much time will be left after
/// this frame's steps, which is less than one. Call it before `tactus_start_simulation`. A frame-loop call.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_leftover(solver: *mut TactusSolver, seconds: f64) -> TactusStatus {
    frame(solver, |frame| frame.set_leftover(check::seconds(seconds, "seconds")?))
}

/// Completes steps that are still running, stamps this frame's poses and forces, and returns while `steps` steps run.
/// The clock is extended by any that were not waiting. With 0 steps it only stamps, and never waits. With a
/// before-step hook installed, all steps but the last are completed first, one by one. Of more than 64 steps, the first
/// may be completed too, to bound the memory of their results. A frame-loop call.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_start_simulation(solver: *mut TactusSolver, steps: u32) -> TactusStatus {
    frame(solver, |frame| frame.start(at_most(steps, MAX_STEPS_PER_CALL, "steps")?))
}

/// Helps the running steps until they finish, then publishes their results. With none running it does nothing.
/// A frame-loop call.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_complete_simulation(solver: *mut TactusSolver) -> TactusStatus {
    frame(solver, |frame| frame.complete())
}

/// Gives 1 if `tactus_complete_simulation` would not have to wait. Never waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_is_simulation_done(solver: *const TactusSolver, done: *mut TactusFlag) -> TactusStatus {
    peek(solver, |solver| {
        solver.inheritance.check_frames()?;
        // SAFETY: the pointer contract.
        unsafe { Out::new(done, "done") }.write(solver.is_simulation_done().into())
    })
}

/// Runs the kinematic phase: places all that is carried by what has moved, parents first, and brings queries up to
/// date. It takes no time step, works while steps run, and changes nothing when called twice. A frame-loop call.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_update_kinematics(solver: *mut TactusSolver) -> TactusStatus {
    frame(solver, |frame| {
        frame.update_kinematics();
        Ok(())
    })
}

/// Spends up to `idle_seconds`, such as the wait for the GPU, on missed steps, outside the budget. While steps are
/// running it does nothing. Otherwise it completes, runs the missed steps that fit, and runs the kinematic phase.
/// `steps_run` may be NULL. A frame-loop call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_catch_up(
    solver: *mut TactusSolver,
    idle_seconds: f64,
    steps_run: *mut u32,
) -> TactusStatus {
    frame(solver, |frame| {
        let steps = frame.catch_up(check::seconds(idle_seconds, "idle_seconds")?)?;
        // SAFETY: the pointer contract.
        unsafe { Out::new(steps_run, "steps_run") }.write_if_wanted(steps);
        Ok(())
    })
}

/// Gives the time ledger. `size` is `sizeof *time`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_time(
    solver: *const TactusSolver,
    time: *mut TactusTimeInfo,
    size: usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    read(solver, |state| unsafe { write_sized(time, size, "time", state.times()) })
}
