//! Callbacks around each step.

use super::TactusSolver;
use super::handle::with_solver;
use super::memory::Out;
use crate::api::check::choice;
use crate::api::*;
use crate::base::Error;
use crate::frame::Phase;
use crate::jobs::in_host_mode;
use std::ffi::c_void;
use std::ptr::{with_exposed_provenance_mut, without_provenance_mut};
use std::sync::Arc;

/// Runs once for each step, on the thread that is in the frame-loop call. The first step is step 1. It must not make
/// frame-loop calls on its solver, and must return normally: no exception or `longjmp` may leave it.
pub type TactusStepHook =
    Option<unsafe extern "C" fn(solver: *mut TactusSolver, step: u64, step_seconds: f64, user_data: *mut c_void)>;

/// Adds a hook for before or after each step. Lower `order` runs first, and equal orders run as added. `id` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_add_hook(
    solver: *mut TactusSolver,
    phase: TactusHookPhase,
    order: i32,
    hook: TactusStepHook,
    user_data: *mut c_void,
    id: *mut TactusHookId,
) -> TactusStatus {
    let (handle, user_data) = (solver.addr(), user_data.expose_provenance());
    with_solver(solver, |solver| {
        let phase = choice(phase, &[Phase::BeforeStep, Phase::AfterStep], "phase")?;
        let hook = hook.ok_or_else(|| Error::argument("`hook` is null"))?;
        let call = move |step, seconds| {
            let (solver, user_data) = (without_provenance_mut(handle), with_exposed_provenance_mut(user_data));
            // SAFETY: the host gives a function that can be called with this pointer until the hook is removed.
            in_host_mode(|| unsafe { hook(solver, step, seconds, user_data) });
        };
        let added = solver.hooks.lock().add(phase, order, Arc::new(call))?;
        // SAFETY: the pointer contract.
        unsafe { Out::new(id, "id") }.write_if_wanted(added);
        Ok(())
    })
}

/// Removes a hook, also from inside any hook. From another thread it does not wait for a call that has begun.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_remove_hook(solver: *mut TactusSolver, hook: TactusHookId) -> TactusStatus {
    with_solver(solver, |solver| solver.hooks.lock().remove(hook))
}
