//! A solver's settings.

use super::check::Choice;
use super::drawing::{Smoothing, TactusSmoothing};
use super::record::{Plain, Record};
use super::values::{TactusFlag, TactusVec3};
use crate::base::Image;
use crate::base::limits::{
    MAX_COEFFICIENT, MAX_EVENTS, MAX_GRAVITY, MAX_ITERATIONS, MAX_MARGIN, MAX_SECONDS, MAX_SPEED, MAX_STEP_SECONDS,
    MAX_STEPS_PER_CALL, MAX_THREADS, MIN_STEP_SECONDS,
};
use crate::math::SimdLevel;
use std::ffi::c_void;

/// When a frame's steps run and complete.
/// cbindgen:prefix=TACTUS_SYNC_MODE_
pub type TactusSyncMode = u32;
/// `tactus_update` returns when its steps are complete.
pub const TACTUS_SYNC_MODE_SYNCHRONOUS: TactusSyncMode = 0;
/// `tactus_update` leaves its steps running beside the host's rendering, and a later update completes them.
pub const TACTUS_SYNC_MODE_ASYNCHRONOUS: TactusSyncMode = 1;
/// As synchronous, but each step is published, and followed by a kinematic phase, before the next.
pub const TACTUS_SYNC_MODE_SYNCHRONOUS_FIXED: TactusSyncMode = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Image)]
pub(crate) enum SyncMode {
    Synchronous,
    Asynchronous,
    SynchronousFixed,
}

impl Choice for SyncMode {
    const OPTIONS: &[Self] = &[Self::Synchronous, Self::Asynchronous, Self::SynchronousFixed];
}

/// A width of vector instructions.
/// cbindgen:prefix=TACTUS_SIMD_LEVEL_
pub type TactusSimdLevel = u32;
/// The widest instructions that the machine has. Every level gives the same bits.
pub const TACTUS_SIMD_LEVEL_AUTOMATIC: TactusSimdLevel = 0;
/// Four lanes: SSE2 or NEON.
pub const TACTUS_SIMD_LEVEL_BASELINE: TactusSimdLevel = 1;
pub const TACTUS_SIMD_LEVEL_AVX2: TactusSimdLevel = 2;
pub const TACTUS_SIMD_LEVEL_AVX512: TactusSimdLevel = 3;

impl Choice for Option<SimdLevel> {
    const OPTIONS: &[Self] = &[None, Some(SimdLevel::Baseline), Some(SimdLevel::Avx2), Some(SimdLevel::Avx512)];
}

/// Reads a clock that never goes back, in seconds. Worker threads call it too. It must not call into the solver.
pub type TactusClock = Option<unsafe extern "C" fn(user_data: *mut c_void) -> f64>;

/// A piece of the library's work. Call it once, on any thread, with the `job_data` that came with it.
pub type TactusJob = extern "C" fn(job_data: *mut c_void);

/// Queues a job in the host's job system. It is called only within frame-loop calls, on the calling thread. A job may
/// run at once, in any order, late (even after the solver is destroyed) or never: the results are the same, nothing
/// leaks, and there is nothing to wait for. A job that begins in time helps until the running steps end.
pub type TactusSubmitJob = Option<unsafe extern "C" fn(job: TactusJob, job_data: *mut c_void, user_data: *mut c_void)>;

// SAFETY: a C function pointer is null, which is `None`, or the address of a function.
unsafe impl Plain for TactusClock {
    const DEFAULT: Self = None;
}

// SAFETY: as above.
unsafe impl Plain for TactusSubmitJob {
    const DEFAULT: Self = None;
}

/// A solver's settings.
#[repr(C)]
#[derive(Clone, Copy, Debug, Record)]
#[record(saved, checked = SolverDef, pacing = Pacing, settings = Settings)]
pub struct TactusSolverDef {
    #[field(size)]
    pub size: u32,
    #[field(as = SyncMode, affects = frame_loop)]
    pub sync_mode: TactusSyncMode,
    /// For bodies that have none of their own.
    #[field(as = Smoothing)]
    pub smoothing: TactusSmoothing,
    #[field(default = 8, range = 1..=MAX_STEPS_PER_CALL, in = pacing)]
    pub max_steps_per_frame: u32,
    /// The length of a step.
    #[field(unit = "s", default = 1.0 / 60.0, range = MIN_STEP_SECONDS..=MAX_STEP_SECONDS)]
    #[field(in = pacing, affects = frame_loop)]
    pub step_seconds: f64,
    /// A frame runs no more steps than, by measured cost, hold the caller this long, but at least one. 0: no limit.
    #[field(unit = "s", range = 0.0..=MAX_SECONDS, in = pacing)]
    pub budget_seconds: f64,
    /// How long a step that did not fit in its frame waits for room. 0: it is dropped at once.
    #[field(unit = "s", range = 0.0..=MAX_SECONDS, in = pacing)]
    pub missed_step_lifetime: f64,
    #[field(unit = "m/s^2", default = TactusVec3 { x: 0.0, y: -9.81, z: 0.0 })]
    #[field(range = -MAX_GRAVITY..=MAX_GRAVITY, in = settings)]
    pub gravity: TactusVec3,
    /// The most threads in a step at once, a waiting caller included. 0: chosen by the machine.
    #[field(count = 0..=MAX_THREADS, fixed)]
    pub thread_count: u32,
    #[field(default = 1, in = settings)]
    pub enable_sleep: TactusFlag,
    /// Sweeps fast bodies, so that they pass through nothing.
    #[field(default = 1, in = settings)]
    pub enable_continuous: TactusFlag,
    /// What a frame's time has over this is dropped. 0: no limit.
    #[field(unit = "s", range = 0.0..=MAX_SECONDS, in = pacing)]
    pub max_frame_seconds: f64,
    /// Simulated seconds for each second fed. 0 pauses.
    #[field(default = 1.0, range = 0.0..=MAX_COEFFICIENT, in = pacing)]
    pub time_scale: f64,
    /// Seeds the order in which contacts and joints are solved.
    #[field(in = settings)]
    pub seed: u64,
    /// Keeps timer noise from giving frames of 0 and 2 steps when a frame lasts about a step.
    #[field(in = pacing)]
    pub steady_steps: TactusFlag,
    #[field(as = Option<SimdLevel>, fixed)]
    pub max_simd_level: TactusSimdLevel,
    /// Solver passes in a step. An island that needs more takes up to eight times as many.
    #[field(default = 4, range = 1..=MAX_ITERATIONS, in = settings)]
    pub sub_steps: u32,
    /// Passes in each sub-step over the joints of large lattices, such as nets, and of crowds of limp ragdolls. More
    /// make those stiffer. Other joints are solved exactly.
    #[field(default = 3, range = 1..=MAX_ITERATIONS, in = settings)]
    pub joint_iterations: u32,
    /// Surfaces nearer than this get contact points before they touch.
    #[field(unit = "m", default = 0.02, range = 0.0..=MAX_MARGIN, in = settings)]
    pub contact_margin: f32,
    /// The overlap that is left alone.
    #[field(unit = "m", range = 0.0..=MAX_MARGIN, in = settings)]
    pub allowed_penetration: f32,
    /// Overlapping bodies are pushed apart no faster than this.
    #[field(unit = "m/s", default = 3.0, range = 0.0..=MAX_SPEED, in = settings)]
    pub max_push_speed: f32,
    /// Slower impacts do not bounce.
    #[field(unit = "m/s", default = 1.0, range = 0.0..=MAX_SPEED, in = settings)]
    pub restitution_threshold: f32,
    /// Slower impacts are not reported.
    #[field(unit = "m/s", default = 0.5, range = 0.0..=MAX_SPEED, in = settings)]
    pub impact_threshold: f32,
    /// A body none of whose points is faster counts as still.
    #[field(unit = "m/s", default = 0.05, range = 0.0..=MAX_SPEED, in = settings)]
    pub sleep_speed: f32,
    /// How long touching bodies must all be still before they sleep.
    #[field(unit = "s", default = 0.5, range = 0.0..=MAX_SECONDS, in = settings)]
    pub sleep_seconds: f32,
    /// Treats every collider as if it had `report_contacts`.
    #[field(in = settings)]
    pub report_all_contacts: TactusFlag,
    /// The most events that the queue keeps for a host that has not emptied it for 8 frames.
    #[field(default = 65_536, count = 0..=MAX_EVENTS)]
    pub max_events: u32,
    #[field(padding)]
    pub padding: u32,
    /// Measures the cost of steps for the budget and for `tactus_catch_up`. NULL: the system's clock.
    #[field(borrowed, fixed)]
    pub clock: TactusClock,
    #[field(borrowed, fixed)]
    pub clock_user_data: *mut c_void,
    /// Runs steps on the host's threads, in which case the library starts none. NULL: the library's own pool.
    #[field(borrowed, fixed)]
    pub submit_job: TactusSubmitJob,
    #[field(borrowed, fixed)]
    pub job_user_data: *mut c_void,
}

impl Copy for Pacing {}
impl Copy for Settings {}

impl Default for Settings {
    fn default() -> Self {
        TactusSolverDef::DEFAULT.checked("def").expect("the defaults are valid").settings
    }
}
