//! Profiles, debug lines and warnings.

use super::record::Record;
use super::solver::TactusSimdLevel;
use super::values::TactusVec3;

/// The stretch of time that a profile covers.
/// cbindgen:prefix=TACTUS_PROFILE_
pub type TactusProfileSpan = u32;
/// The last completed step. The times on the host's thread are those since the completion before it.
pub const TACTUS_PROFILE_LAST_STEP: TactusProfileSpan = 0;
/// The sum over the last whole frame. A frame ends with `tactus_update`; in a loop written by hand, at the next
/// `tactus_advance_clock` or `tactus_set_leftover` or, if the host uses neither, at `tactus_start_simulation`.
pub const TACTUS_PROFILE_LAST_FRAME: TactusProfileSpan = 1;

/// Where the time went, in wall-clock seconds, and how large the world is. Counts are as of the last completed step.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[record(grows)]
pub struct TactusProfile {
    /// The whole of the steps, on whichever threads ran them: the sum of the next five.
    #[field(unit = "s")]
    pub simulation_seconds: f64,
    /// Finding pairs and contacts, sweeping fast bodies, and sensors.
    #[field(unit = "s")]
    pub collision_seconds: f64,
    /// Solving contacts and joints.
    #[field(unit = "s")]
    pub response_seconds: f64,
    /// Moving bodies.
    #[field(unit = "s")]
    pub integration_seconds: f64,
    #[field(unit = "s")]
    pub cloth_seconds: f64,
    /// Applying writes, islands, sleep and collecting results.
    #[field(unit = "s")]
    pub other_seconds: f64,
    /// The host's thread in the kinematic phase.
    #[field(unit = "s")]
    pub kinematic_seconds: f64,
    /// The host's thread handing writes and paths to the steps.
    #[field(unit = "s")]
    pub hand_over_seconds: f64,
    /// The host's thread waiting for the steps and helping with them. In the synchronous modes, that is all of them.
    #[field(unit = "s")]
    pub wait_seconds: f64,
    /// The host's thread taking in the results.
    #[field(unit = "s")]
    pub publish_seconds: f64,
    /// About how much heap memory the solver holds, not counting shapes and snapshots.
    #[field(unit = "bytes")]
    pub memory_bytes: u64,
    /// How many steps the times are of.
    pub step_count: u32,
    /// These three count enabled dynamic bodies.
    pub awake_body_count: u32,
    pub asleep_body_count: u32,
    pub out_of_range_body_count: u32,
    /// Contact manifolds that were solved, each of up to four points.
    pub contact_count: u32,
    /// Awake groups of bodies that touch or are jointed.
    pub island_count: u32,
    /// Joints that were solved.
    pub joint_count: u32,
    /// The level in use.
    pub simd_level: TactusSimdLevel,
    /// The most threads in a step at once.
    pub thread_count: u32,
    #[field(padding)]
    pub padding: u32,
    /// The part of `simulation_seconds` in loops that threads shared. The rest is one thread's, however many there are.
    #[field(unit = "s")]
    pub parallel_seconds: f64,
    /// How many such loops there were. The threads wait for each other at the end of each.
    pub parallel_loop_count: u64,
}

/// What the debug lines show.
/// cbindgen:prefix=TACTUS_DEBUG_DRAW_
/// cbindgen:bits
pub type TactusDebugDraw = u32;
/// The wireframe of each collider, but for characters' capsules.
pub const TACTUS_DEBUG_DRAW_SHAPES: TactusDebugDraw = 1;
/// Each joint's two frames, and lines to its bodies.
pub const TACTUS_DEBUG_DRAW_JOINTS: TactusDebugDraw = 2;
/// Each contact point and its normal, whether or not the pair reports contacts. While steps are running these are the
/// points from before they started, which are kept only if they have been asked for lately.
pub const TACTUS_DEBUG_DRAW_CONTACTS: TactusDebugDraw = 4;
/// The box around each collider, along the world's axes.
pub const TACTUS_DEBUG_DRAW_BOUNDS: TactusDebugDraw = 8;
/// Each character's capsule, the normals of what it touches and any shove, even while it stands still.
pub const TACTUS_DEBUG_DRAW_CHARACTERS: TactusDebugDraw = 16;
/// The edges of each cloth.
pub const TACTUS_DEBUG_DRAW_CLOTH: TactusDebugDraw = 32;
/// All of the above.
pub const TACTUS_DEBUG_DRAW_ALL: TactusDebugDraw = 63;
/// Also draws what is asleep or out of range. A kinematic body is asleep while it stands still.
pub const TACTUS_DEBUG_DRAW_INCLUDE_ASLEEP: TactusDebugDraw = 65536;
/// Also draws static bodies.
pub const TACTUS_DEBUG_DRAW_INCLUDE_STATIC: TactusDebugDraw = 131072;

/// A coloured line.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
pub struct TactusDebugLine {
    #[field(unit = "m")]
    pub start: TactusVec3,
    #[field(unit = "m")]
    pub end: TactusVec3,
    /// 0xRRGGBBAA.
    pub color: u32,
}

/// What a line of the log is about.
/// cbindgen:prefix=TACTUS_WARNING_
pub type TactusWarningKind = u32;
/// So many colliders overlap in one place that some pairs are ignored.
pub const TACTUS_WARNING_CROWDED: TactusWarningKind = 0;
/// A body's state left the limits, so it was put back and disabled.
pub const TACTUS_WARNING_BODY_FAILED: TactusWarningKind = 1;
/// The event queue was full.
pub const TACTUS_WARNING_EVENTS_DROPPED: TactusWarningKind = 2;
/// Steps could not keep up, so the simulation ran in slow motion.
pub const TACTUS_WARNING_TIME_DROPPED: TactusWarningKind = 3;
/// Memory was refused to a step or a call that could not stop, of any solver, so it was taken from elsewhere.
pub const TACTUS_WARNING_OUT_OF_MEMORY: TactusWarningKind = 4;
