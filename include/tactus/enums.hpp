// Generated from bindings/api.json. Do not edit; run tests/bless.sh.
// The constants of tactus.h, as types.
#pragma once

#include "constants.hpp"

namespace tactus {

/// `TACTUS_OK` or a `TACTUS_ERROR_*`. A call that fails changes nothing; `tactus_last_error` says why.
enum class Status : TactusStatus {
    Ok = TACTUS_OK,
    /// A NULL pointer, an unknown enum value, or a number that is not finite or is out of range.
    InvalidArgument = TACTUS_ERROR_INVALID_ARGUMENT,
    /// An id that is 0, stale, of the wrong kind, or from another solver.
    InvalidId = TACTUS_ERROR_INVALID_ID,
    /// The call is not allowed on this object, or at this time.
    InvalidState = TACTUS_ERROR_INVALID_STATE,
    /// Another thread is in a frame-loop call on the solver.
    Busy = TACTUS_ERROR_BUSY,
    /// The list does not fit. Ask for its length by passing no buffer.
    BufferTooSmall = TACTUS_ERROR_BUFFER_TOO_SMALL,
    /// A count is past a stated limit.
    Limit = TACTUS_ERROR_LIMIT,
    /// The solver had an internal fault, and can only be destroyed.
    Poisoned = TACTUS_ERROR_POISONED,
    /// The allocator or the system refused memory that the call needs. It can be made again once there is more.
    OutOfMemory = TACTUS_ERROR_OUT_OF_MEMORY,
};

/// When a frame's steps run and complete.
enum class SyncMode : std::uint32_t {
    /// `tactus_update` returns when its steps are complete.
    Synchronous = TACTUS_SYNC_MODE_SYNCHRONOUS,
    /// `tactus_update` leaves its steps running beside the host's rendering, and a later update completes them.
    Asynchronous = TACTUS_SYNC_MODE_ASYNCHRONOUS,
    /// As synchronous, but each step is published, and followed by a kinematic phase, before the next.
    SynchronousFixed = TACTUS_SYNC_MODE_SYNCHRONOUS_FIXED,
};

/// How a body is drawn between steps.
enum class Smoothing : std::uint32_t {
    /// Draws a blend of completed steps, a steady delay behind the clock.
    Interpolate = TACTUS_SMOOTHING_INTERPOLATE,
    /// Draws the last completed state carried straight on to the clock's present: no delay, but it overshoots at
    /// impacts.
    Extrapolate = TACTUS_SMOOTHING_EXTRAPOLATE,
    /// Draws the last completed pose.
    None = TACTUS_SMOOTHING_NONE,
    /// For a body only: takes the solver's.
    Inherit = TACTUS_SMOOTHING_INHERIT,
};

/// A width of vector instructions.
enum class SimdLevel : std::uint32_t {
    /// The widest instructions that the machine has. Every level gives the same bits.
    Automatic = TACTUS_SIMD_LEVEL_AUTOMATIC,
    /// Four lanes: SSE2 or NEON.
    Baseline = TACTUS_SIMD_LEVEL_BASELINE,
    Avx2 = TACTUS_SIMD_LEVEL_AVX2,
    Avx512 = TACTUS_SIMD_LEVEL_AVX512,
};

/// When a hook runs.
enum class HookPhase : std::uint32_t {
    /// The hook sees the previous step's state, and what it writes goes to its own step.
    BeforeStep = TACTUS_HOOK_BEFORE_STEP,
    /// The hook sees its own step's poses, contacts and events, and may only read.
    AfterStep = TACTUS_HOOK_AFTER_STEP,
};

/// What a shape is. A scaled one has the kind of its source.
enum class ShapeKind : std::uint32_t {
    /// A capsule whose `half_height` is 0 is one too.
    Sphere = TACTUS_SHAPE_SPHERE,
    Capsule = TACTUS_SHAPE_CAPSULE,
    Box = TACTUS_SHAPE_BOX,
    Cylinder = TACTUS_SHAPE_CYLINDER,
    /// A decomposition that came to one piece is one too.
    Hull = TACTUS_SHAPE_HULL,
    Decomposition = TACTUS_SHAPE_DECOMPOSITION,
    Mesh = TACTUS_SHAPE_MESH,
    HeightField = TACTUS_SHAPE_HEIGHT_FIELD,
    Plane = TACTUS_SHAPE_PLANE,
};

/// What moves a body.
enum class BodyKind : std::uint32_t {
    /// Moves only by teleport.
    Static = TACTUS_BODY_STATIC,
    /// Moved by the host, by poses, by a velocity or as an attachment. It pushes dynamic bodies and is never pushed.
    Kinematic = TACTUS_BODY_KINEMATIC,
    /// Moved by gravity, forces and contacts.
    Dynamic = TACTUS_BODY_DYNAMIC,
};

/// A set of the world's axes.
enum class Axes : std::uint32_t {
    None = 0,
    X = TACTUS_AXIS_X,
    Y = TACTUS_AXIS_Y,
    Z = TACTUS_AXIS_Z,
    All = TACTUS_AXIS_ALL,
};
template <> inline constexpr bool detail::is_bits<Axes> = true;

/// Whether a body or a cloth is being simulated.
enum class Activity : std::uint32_t {
    /// Moved by each step.
    Awake = TACTUS_ACTIVITY_AWAKE,
    /// At rest, and free of cost until something wakes it. A kinematic body is asleep whenever it stands still.
    Asleep = TACTUS_ACTIVITY_ASLEEP,
    /// Too far from every observer. It keeps its pose and velocity.
    OutOfRange = TACTUS_ACTIVITY_OUT_OF_RANGE,
    /// Static or disabled.
    Inert = TACTUS_ACTIVITY_INERT,
};

/// How a pair's two values become one. Where its colliders differ, the rule with the higher number holds.
enum class Combine : std::uint32_t {
    /// The other collider's rule or, if it has none, the geometric mean for friction and the greater for restitution.
    Default = TACTUS_COMBINE_DEFAULT,
    /// The square root of the product.
    GeometricMean = TACTUS_COMBINE_GEOMETRIC_MEAN,
    /// Half the sum.
    Average = TACTUS_COMBINE_AVERAGE,
    /// The lesser.
    Minimum = TACTUS_COMBINE_MINIMUM,
    /// The product.
    Multiply = TACTUS_COMBINE_MULTIPLY,
    /// The greater.
    Maximum = TACTUS_COMBINE_MAXIMUM,
};

/// What is under a character's feet.
enum class GroundState : std::uint32_t {
    /// The character touches nothing beneath it.
    InAir = TACTUS_GROUND_STATE_IN_AIR,
    /// It stands on a walkable surface or on the edge of a step.
    OnGround = TACTUS_GROUND_STATE_ON_GROUND,
    /// It leans on a slope that is too steep to stand on, and slides down it under gravity.
    OnSteepSlope = TACTUS_GROUND_STATE_ON_STEEP_SLOPE,
    /// `tactus_seat_character` has fixed it to a body, which is its `ground_body`.
    Seated = TACTUS_GROUND_STATE_SEATED,
};

/// Which axes a joint has.
enum class JointKind : std::uint32_t {
    /// Holds the frames' origins together. Its axes are the three angular ones.
    Ball = TACTUS_JOINT_BALL,
    /// Holds the frames together. It has no axes.
    Fixed = TACTUS_JOINT_FIXED,
    /// Turns about the frames' x axis: `TACTUS_JOINT_AXIS_ANGULAR_X`.
    Hinge = TACTUS_JOINT_HINGE,
    /// Slides along frame a's x axis: `TACTUS_JOINT_AXIS_LINEAR_X`.
    Prismatic = TACTUS_JOINT_PRISMATIC,
    /// Slides along, and turns about, the frames' x axis.
    Cylindrical = TACTUS_JOINT_CYLINDRICAL,
    /// Its `TACTUS_JOINT_AXIS_LINEAR_X` is the distance between the frames' origins. It starts as a rod of the present
    /// length; other limits make it a rope, or leave room for a spring.
    Distance = TACTUS_JOINT_DISTANCE,
    /// Body a is the chassis and b the wheel. `TACTUS_JOINT_AXIS_LINEAR_Y` is the suspension, which starts with 0.25 m
    /// of travel each way; `TACTUS_JOINT_AXIS_ANGULAR_Y` is the steering, which starts locked;
    /// `TACTUS_JOINT_AXIS_ANGULAR_X` is the axle.
    Wheel = TACTUS_JOINT_WHEEL,
    /// Has all six axes, which start locked.
    SixAxis = TACTUS_JOINT_SIX_AXIS,
};

/// One of a joint's degrees of freedom.
enum class JointAxis : std::uint32_t {
    /// Frame b's origin along each axis of frame a, in metres; forces are in newtons.
    LinearX = TACTUS_JOINT_AXIS_LINEAR_X,
    LinearY = TACTUS_JOINT_AXIS_LINEAR_Y,
    LinearZ = TACTUS_JOINT_AXIS_LINEAR_Z,
    /// The twist of frame b about its x axis, in radians; forces are torques, in newton metres.
    AngularX = TACTUS_JOINT_AXIS_ANGULAR_X,
    /// The swing of frame b's x axis about frame a's y and z axes.
    AngularY = TACTUS_JOINT_AXIS_ANGULAR_Y,
    AngularZ = TACTUS_JOINT_AXIS_ANGULAR_Z,
};

/// How a ragdoll follows its pose.
enum class RagdollMode : std::uint32_t {
    /// Every bone is dynamic, and only its joint's limits and friction hold it.
    Limp = TACTUS_RAGDOLL_LIMP,
    /// Every bone is kinematic, and goes exactly where the pose puts it.
    Kinematic = TACTUS_RAGDOLL_KINEMATIC,
    /// Every bone is dynamic, and the joints pull toward the pose's angles. Nothing holds the root up.
    Driven = TACTUS_RAGDOLL_DRIVEN,
    /// As driven, but the root is kinematic: the ragdoll follows its animation, and gives when it is hit.
    Pinned = TACTUS_RAGDOLL_PINNED,
};

/// What an event tells of.
enum class EventKind : std::uint32_t {
    /// Two colliders, one of which reports contacts, began to touch. Every begin has one end.
    ContactBegin = TACTUS_EVENT_CONTACT_BEGIN,
    /// They parted, or one was destroyed. Falling asleep is not an end.
    ContactEnd = TACTUS_EVENT_CONTACT_END,
    /// Collider b entered the sensor a, at the event's `point`. Every enter has one exit.
    SensorEnter = TACTUS_EVENT_SENSOR_ENTER,
    /// It left, or one of them was destroyed.
    SensorExit = TACTUS_EVENT_SENSOR_EXIT,
    /// Two colliders, one of which reports contacts, hit each other faster than the solver's `impact_threshold`.
    Impact = TACTUS_EVENT_IMPACT,
    /// Body a, which has `report_sleep`, fell asleep.
    Sleep = TACTUS_EVENT_SLEEP,
    /// Body a, which has `report_sleep`, woke.
    Wake = TACTUS_EVENT_WAKE,
    /// Body a's state left the limits. It was put back and disabled.
    BodyFailed = TACTUS_EVENT_BODY_FAILED,
    /// So many colliders overlap in one place that some of their pairs are ignored for now. It takes one that lies deep
    /// in 64 others: shapes that only touch, or are only near, never cause it.
    Crowded = TACTUS_EVENT_CROWDED,
    /// A joint bore more than its `break_force` or `break_torque`, and was disabled.
    JointBroken = TACTUS_EVENT_JOINT_BROKEN,
    /// Body a, a prop, has left the grip of its holder, body b, and was neither dropped nor thrown.
    GripLost = TACTUS_EVENT_GRIP_LOST,
    /// Collider b asked collider a for more than its `break_impulse`. The event has the fields of an impact.
    ContactBroken = TACTUS_EVENT_CONTACT_BROKEN,
};

/// The kinds of body that a query sees.
enum class BodyKinds : std::uint32_t {
    None = 0,
    Static = TACTUS_QUERY_STATIC,
    Kinematic = TACTUS_QUERY_KINEMATIC,
    Dynamic = TACTUS_QUERY_DYNAMIC,
    All = TACTUS_QUERY_ALL,
};
template <> inline constexpr bool detail::is_bits<BodyKinds> = true;

/// What the debug lines show.
enum class DebugDraw : std::uint32_t {
    None = 0,
    /// The wireframe of each collider, but for characters' capsules.
    Shapes = TACTUS_DEBUG_DRAW_SHAPES,
    /// Each joint's two frames, and lines to its bodies.
    Joints = TACTUS_DEBUG_DRAW_JOINTS,
    /// Each contact point and its normal, whether or not the pair reports contacts. While steps are running these are
    /// the points from before they started, which are kept only if they have been asked for lately.
    Contacts = TACTUS_DEBUG_DRAW_CONTACTS,
    /// The box around each collider, along the world's axes.
    Bounds = TACTUS_DEBUG_DRAW_BOUNDS,
    /// Each character's capsule, the normals of what it touches and any shove, even while it stands still.
    Characters = TACTUS_DEBUG_DRAW_CHARACTERS,
    /// The edges of each cloth.
    Cloth = TACTUS_DEBUG_DRAW_CLOTH,
    /// All of the above.
    All = TACTUS_DEBUG_DRAW_ALL,
    /// Also draws what is asleep or out of range. A kinematic body is asleep while it stands still.
    IncludeAsleep = TACTUS_DEBUG_DRAW_INCLUDE_ASLEEP,
    /// Also draws static bodies.
    IncludeStatic = TACTUS_DEBUG_DRAW_INCLUDE_STATIC,
};
template <> inline constexpr bool detail::is_bits<DebugDraw> = true;

/// What a line of the log is about.
enum class Warning : std::uint32_t {
    /// So many colliders overlap in one place that some pairs are ignored.
    Crowded = TACTUS_WARNING_CROWDED,
    /// A body's state left the limits, so it was put back and disabled.
    BodyFailed = TACTUS_WARNING_BODY_FAILED,
    /// The event queue was full.
    EventsDropped = TACTUS_WARNING_EVENTS_DROPPED,
    /// Steps could not keep up, so the simulation ran in slow motion.
    TimeDropped = TACTUS_WARNING_TIME_DROPPED,
    /// Memory was refused to a step or a call that could not stop, of any solver, so it was taken from elsewhere.
    OutOfMemory = TACTUS_WARNING_OUT_OF_MEMORY,
};

/// The stretch of time that a profile covers.
enum class ProfileSpan : std::uint32_t {
    /// The last completed step. The times on the host's thread are those since the completion before it.
    LastStep = TACTUS_PROFILE_LAST_STEP,
    /// The sum over the last whole frame. A frame ends with `tactus_update`; in a loop written by hand, at the next
    /// `tactus_advance_clock` or `tactus_set_leftover` or, if the host uses neither, at `tactus_start_simulation`.
    LastFrame = TACTUS_PROFILE_LAST_FRAME,
};

} // namespace tactus
