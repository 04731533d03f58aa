//! The profile, and zones for the host's profiler.

use super::TactusSolver;
use super::handle::{frame, read_solver};
use super::memory::write_sized;
use crate::api::check::{Choice, choice};
use crate::api::*;
use crate::base::Error;
use crate::frame::{Solver, Span, State, Zones};
use crate::jobs::in_host_mode;
use std::ffi::{CStr, c_char, c_void};
use std::ptr::with_exposed_provenance_mut;
use std::sync::Arc;

impl TactusProfile {
    fn of(solver: &Solver, State { scene, .. }: &State, span: Span) -> Self {
        let (times, counts, scene_bytes) = (solver.timings(span), scene.counts, scene.heap_bytes());
        Self {
            simulation_seconds: times.stages.whole(),
            collision_seconds: times.stages.collision,
            response_seconds: times.stages.response,
            integration_seconds: times.stages.integration,
            cloth_seconds: times.stages.cloth,
            other_seconds: times.stages.other,
            kinematic_seconds: times.host.kinematic,
            hand_over_seconds: times.host.hand_over,
            wait_seconds: times.host.wait,
            publish_seconds: times.host.publish,
            memory_bytes: (counts.bytes + scene_bytes) as u64,
            parallel_seconds: times.stages.parallel,
            parallel_loop_count: times.stages.parallel_loops,
            step_count: times.steps,
            awake_body_count: counts.awake_bodies,
            asleep_body_count: counts.asleep_bodies,
            out_of_range_body_count: counts.out_of_range_bodies,
            contact_count: counts.contacts,
            island_count: counts.islands,
            joint_count: counts.joints,
            simd_level: Some(solver.machine.simd_level).number(),
            thread_count: solver.thread_count() as u32,
            padding: 0,
        }
    }
}

/// Gives the profile of the last step or frame. `size` is `sizeof *profile`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_profile(
    solver: *const TactusSolver,
    span: TactusProfileSpan,
    profile: *mut TactusProfile,
    size: usize,
) -> TactusStatus {
    read_solver(solver, |solver, state| {
        let span = choice(span, &[Span::LastStep, Span::LastFrame], "span")?;
        // SAFETY: the pointer contract.
        unsafe { write_sized(profile, size, "profile", TactusProfile::of(solver, state, span)) }
    })
}

/// Marks the start or the end of a stage, on the thread that runs it, which may be a worker. A thread's zones nest.
/// `name` stays valid while the library is loaded. It must not call into the solver.
pub type TactusZoneCallback = Option<unsafe extern "C" fn(name: *const c_char, user_data: *mut c_void)>;

/// Reports stages to a profiler such as Tracy; two NULL functions stop that. It completes running steps first, so the
/// callbacks that it replaces are not called after it returns. A frame-loop call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_set_zone_callbacks(
    solver: *mut TactusSolver,
    begin: TactusZoneCallback,
    end: TactusZoneCallback,
    user_data: *mut c_void,
) -> TactusStatus {
    let user_data = user_data.expose_provenance();
    frame(solver, |frame| match (begin, end) {
        (Some(begin), Some(end)) => {
            let mark = move |name: &'static CStr, begins| {
                let callback = if begins { begin } else { end };
                // SAFETY: the host gives functions that any thread may call with this pointer until they are replaced.
                in_host_mode(|| unsafe { callback(name.as_ptr(), with_exposed_provenance_mut(user_data)) });
            };
            frame.set_zones(Zones(Some(Arc::new(mark))))
        }
        (None, None) => frame.set_zones(Zones(None)),
        _ => Err(Error::argument("only one of `begin` and `end` is null")),
    })
}
