//! Making a solver, and changing its settings.

use super::TactusSolver;
use super::afford::afford;
use super::allocator::attempt;
use super::handle::{self, frame, read_scene, read_solver, with_solver, write, write_scene};
use super::memory::{Out, read_def, slice, write_def};
use super::status::guard;
use crate::api::check::{Choice, at_most, within};
use crate::api::record::Plain;
use crate::api::*;
use crate::base::limits::*;
use crate::base::{Result, memory};
use crate::frame::{FrameLoop, Machine, ReadSeconds, Solver, State, WallClock};
use crate::jobs::{HostJobs, in_host_mode};
use crate::math::{Real, SimdLevel};
use std::ptr::with_exposed_provenance_mut;
use std::sync::Arc;

/// What is fixed at creation. `raw` has the host's callbacks, which the checked form leaves out.
pub(super) fn machine(def: &SolverDef, raw: &TactusSolverDef) -> Machine {
    // A linker takes from a static library only the objects that something refers to.
    std::hint::black_box(&super::process::ON_LOAD);
    let user_data = raw.clock_user_data.expose_provenance();
    // SAFETY: the host gives a function that any thread may call with this pointer while the solver lives.
    let read = raw.clock.map(|clock| move || in_host_mode(|| unsafe { clock(with_exposed_provenance_mut(user_data)) }));
    Machine {
        thread_count: def.thread_count as usize,
        // SAFETY: the host gives a function that its frame-loop calls may call while the solver lives.
        host_jobs: raw.submit_job.map(|submit| unsafe { HostJobs::new(submit, raw.job_user_data) }),
        simd_level: def.max_simd_level.map_or(SimdLevel::best(), |most| most.min(SimdLevel::best())),
        wall_clock: WallClock(read.map(|read| Arc::new(read) as ReadSeconds)),
    }
}

/// `handle::register`, as the end of an attempt.
pub(super) fn register(loaded_owner: Option<u16>, make: impl FnOnce(u16) -> Box<Solver>) -> Result<*mut TactusSolver> {
    memory::check();
    let solver = handle::register(loaded_owner, make)?;
    if memory::is_short() {
        handle::destroy(solver)?;
    }
    Ok(solver)
}

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_solver_def_init(def: *mut TactusSolverDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", Plain::DEFAULT) })
}

/// Makes an empty world. A NULL `def` gives the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_solver(
    def: *const TactusSolverDef,
    solver: *mut *mut TactusSolver,
) -> TactusStatus {
    guard(|| {
        // SAFETY: the pointer contract.
        let out = unsafe { Out::new(solver, "solver") };
        // SAFETY: the pointer contract.
        let raw = if def.is_null() { Plain::DEFAULT } else { unsafe { read_def(def, "def", Plain::DEFAULT) }? };
        out.check()?;
        let def = raw.checked("def")?;
        let make = |owner| Solver::new(owner, State::new(owner, &def), machine(&def, &raw));
        out.write(attempt(|| register(None, make))?)
    })
}

/// Destroys the solver and all that is in it, after waiting for steps that have begun. No other thread may be calling
/// it. A poisoned solver can be destroyed too.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_destroy_solver(solver: *mut TactusSolver) -> TactusStatus {
    guard(|| handle::destroy(solver))
}

/// Gives the present settings, with the SIMD level that is in use and without the callbacks. `size` is
/// `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_solver_def(
    solver: *const TactusSolver,
    def: *mut TactusSolverDef,
    size: usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    read_solver(solver, |solver, state| unsafe { write_def(def, size, "def", (&solver.def(state)).into()) })
}

/// Changes every setting but those that are fixed at creation, which are ignored. Start from `tactus_get_solver_def`.
/// This is a frame-loop call if it changes `sync_mode` or `step_seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_set_solver_def(solver: *mut TactusSolver, def: *const TactusSolverDef) -> TactusStatus {
    with_solver(solver, |solver| {
        solver.write(|state| {
            let current = solver.def(state);
            // SAFETY: the pointer contract.
            let def = unsafe { read_def(def, "def", (&current).into()) }?.edited(&current, "def")?;
            let _frame_loop = def.changes_frame_loop(&current).then(|| FrameLoop::enter(solver)).transpose()?;
            state.redefine(&def);
            Ok(())
        })
    })
}

/// Sets the sync mode, between any two frames. A host that writes its own loop should set the mode that it
/// follows, since the delay of interpolation depends on it. A frame-loop call.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_sync_mode(solver: *mut TactusSolver, mode: TactusSyncMode) -> TactusStatus {
    frame(solver, |frame| Choice::from_number(mode, "mode").map(|mode| frame.state().mode = mode))
}

/// Sets the length of the steps that start from now on. Setting it to each frame's time gives one variable step a
/// frame. A frame-loop call.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_step_seconds(solver: *mut TactusSolver, seconds: f64) -> TactusStatus {
    frame(solver, |frame| {
        frame.state().clock.pacing.step_seconds = within(seconds, MIN_STEP_SECONDS, MAX_STEP_SECONDS, "seconds")?;
        Ok(())
    })
}

/// Changes how often steps run, never their length. 0 pauses.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_time_scale(solver: *mut TactusSolver, scale: f64) -> TactusStatus {
    write(solver, |state| {
        within(scale, 0.0, MAX_COEFFICIENT, "scale").map(|scale| state.clock.pacing.time_scale = scale)
    })
}

/// Sets the smoothing of bodies that have none of their own.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_smoothing(solver: *mut TactusSolver, smoothing: TactusSmoothing) -> TactusStatus {
    write_scene(solver, |scene| {
        Choice::from_number(smoothing, "smoothing").map(|choice| scene.drawing.set_smoothing(choice))
    })
}

/// Gives gravity, in m/s^2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_gravity(solver: *const TactusSolver, gravity: *mut TactusVec3) -> TactusStatus {
    // SAFETY: the pointer contract.
    read_scene(solver, |scene| unsafe { Out::new(gravity, "gravity") }.write(scene.store.settings().gravity.into()))
}

/// Sets gravity, in m/s^2.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_gravity(solver: *mut TactusSolver, gravity: TactusVec3) -> TactusStatus {
    write_scene(solver, |scene| {
        let gravity = gravity.checked(MAX_GRAVITY, "gravity")?;
        scene.store.set_settings(Settings { gravity, ..*scene.store.settings() });
        Ok(())
    })
}

/// Simulates only what is within `distance` of one of `positions`, with all that it touches or is jointed to. Other
/// bodies keep their pose and velocity, cost nothing and stay visible to queries. A `count` of 0 simulates everything.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_set_observers(
    solver: *mut TactusSolver,
    positions: *const TactusPosition,
    count: usize,
    distance: f64,
) -> TactusStatus {
    write_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let positions = unsafe { slice(positions, at_most(count, MAX_OBSERVERS, "count")?, "positions") }?;
        for (index, position) in positions.iter().enumerate() {
            position.checked(format_args!("positions[{index}]"))?;
        }
        let distance = within(distance, 0.0, f64::MAX, "distance")?.fmin(4.0 * MAX_COORDINATE);
        afford(2 * size_of_val(positions))?;
        scene.store.set_observers(positions.iter().map(|position| position.unchecked()), distance);
        Ok(())
    })
}
