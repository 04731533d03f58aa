// The constants of tactus.h, as types.
#pragma once

#include "../tactus.h"

#include <cstdint>
#include <type_traits>

namespace tactus {

inline constexpr std::uint32_t no_bone = TACTUS_NO_BONE;

/// The version of these headers, in the form of `version()`.
inline constexpr std::uint32_t header_version =
    TACTUS_VERSION_MAJOR << 16 | TACTUS_VERSION_MINOR << 8 | TACTUS_VERSION_PATCH;

enum class Status : TactusStatus {
    Ok = TACTUS_OK,
    InvalidArgument = TACTUS_ERROR_INVALID_ARGUMENT,
    InvalidId = TACTUS_ERROR_INVALID_ID,
    InvalidState = TACTUS_ERROR_INVALID_STATE,
    Busy = TACTUS_ERROR_BUSY,
    BufferTooSmall = TACTUS_ERROR_BUFFER_TOO_SMALL,
    Limit = TACTUS_ERROR_LIMIT,
    Poisoned = TACTUS_ERROR_POISONED,
};

enum class Activity : std::uint32_t {
    Awake = TACTUS_ACTIVITY_AWAKE,
    Asleep = TACTUS_ACTIVITY_ASLEEP,
    OutOfRange = TACTUS_ACTIVITY_OUT_OF_RANGE,
    Inert = TACTUS_ACTIVITY_INERT,
};

enum class BodyKind : std::uint32_t {
    Static = TACTUS_BODY_STATIC,
    Kinematic = TACTUS_BODY_KINEMATIC,
    Dynamic = TACTUS_BODY_DYNAMIC,
};

enum class EventKind : std::uint32_t {
    ContactBegin = TACTUS_EVENT_CONTACT_BEGIN,
    ContactEnd = TACTUS_EVENT_CONTACT_END,
    SensorEnter = TACTUS_EVENT_SENSOR_ENTER,
    SensorExit = TACTUS_EVENT_SENSOR_EXIT,
    Impact = TACTUS_EVENT_IMPACT,
    Sleep = TACTUS_EVENT_SLEEP,
    Wake = TACTUS_EVENT_WAKE,
    BodyFailed = TACTUS_EVENT_BODY_FAILED,
    Crowded = TACTUS_EVENT_CROWDED,
    JointBroken = TACTUS_EVENT_JOINT_BROKEN,
};

enum class GroundState : std::uint32_t {
    InAir = TACTUS_GROUND_STATE_IN_AIR,
    OnGround = TACTUS_GROUND_STATE_ON_GROUND,
    OnSteepSlope = TACTUS_GROUND_STATE_ON_STEEP_SLOPE,
};

enum class HookPhase : std::uint32_t {
    BeforeStep = TACTUS_HOOK_BEFORE_STEP,
    AfterStep = TACTUS_HOOK_AFTER_STEP,
};

enum class JointAxis : std::uint32_t {
    LinearX = TACTUS_JOINT_AXIS_LINEAR_X,
    LinearY = TACTUS_JOINT_AXIS_LINEAR_Y,
    LinearZ = TACTUS_JOINT_AXIS_LINEAR_Z,
    AngularX = TACTUS_JOINT_AXIS_ANGULAR_X,
    AngularY = TACTUS_JOINT_AXIS_ANGULAR_Y,
    AngularZ = TACTUS_JOINT_AXIS_ANGULAR_Z,
};

enum class JointKind : std::uint32_t {
    Ball = TACTUS_JOINT_BALL,
    Fixed = TACTUS_JOINT_FIXED,
    Hinge = TACTUS_JOINT_HINGE,
    Prismatic = TACTUS_JOINT_PRISMATIC,
    Cylindrical = TACTUS_JOINT_CYLINDRICAL,
    Distance = TACTUS_JOINT_DISTANCE,
    Wheel = TACTUS_JOINT_WHEEL,
    SixAxis = TACTUS_JOINT_SIX_AXIS,
};

enum class ProfileSpan : std::uint32_t {
    LastStep = TACTUS_PROFILE_LAST_STEP,
    LastFrame = TACTUS_PROFILE_LAST_FRAME,
};

enum class RagdollMode : std::uint32_t {
    Limp = TACTUS_RAGDOLL_LIMP,
    Kinematic = TACTUS_RAGDOLL_KINEMATIC,
    Driven = TACTUS_RAGDOLL_DRIVEN,
    Pinned = TACTUS_RAGDOLL_PINNED,
};

enum class SimdLevel : std::uint32_t {
    Automatic = TACTUS_SIMD_LEVEL_AUTOMATIC,
    Baseline = TACTUS_SIMD_LEVEL_BASELINE,
    Avx2 = TACTUS_SIMD_LEVEL_AVX2,
    Avx512 = TACTUS_SIMD_LEVEL_AVX512,
};

enum class Smoothing : std::uint32_t {
    Interpolate = TACTUS_SMOOTHING_INTERPOLATE,
    Extrapolate = TACTUS_SMOOTHING_EXTRAPOLATE,
    None = TACTUS_SMOOTHING_NONE,
    Inherit = TACTUS_SMOOTHING_INHERIT,
};

enum class SyncMode : std::uint32_t {
    Synchronous = TACTUS_SYNC_MODE_SYNCHRONOUS,
    Asynchronous = TACTUS_SYNC_MODE_ASYNCHRONOUS,
    SynchronousFixed = TACTUS_SYNC_MODE_SYNCHRONOUS_FIXED,
};

enum class Warning : std::uint32_t {
    Crowded = TACTUS_WARNING_CROWDED,
    BodyFailed = TACTUS_WARNING_BODY_FAILED,
    EventsDropped = TACTUS_WARNING_EVENTS_DROPPED,
    TimeDropped = TACTUS_WARNING_TIME_DROPPED,
};

/// Bits.
enum class Axes : std::uint32_t {
    None = 0,
    X = TACTUS_AXIS_X,
    Y = TACTUS_AXIS_Y,
    Z = TACTUS_AXIS_Z,
    All = TACTUS_AXIS_ALL,
};

/// Bits.
enum class BodyKinds : std::uint32_t {
    None = 0,
    Static = TACTUS_QUERY_STATIC,
    Kinematic = TACTUS_QUERY_KINEMATIC,
    Dynamic = TACTUS_QUERY_DYNAMIC,
    All = TACTUS_QUERY_ALL,
};

/// Bits.
enum class DebugDraw : std::uint32_t {
    None = 0,
    Shapes = TACTUS_DEBUG_DRAW_SHAPES,
    Joints = TACTUS_DEBUG_DRAW_JOINTS,
    Contacts = TACTUS_DEBUG_DRAW_CONTACTS,
    Bounds = TACTUS_DEBUG_DRAW_BOUNDS,
    Characters = TACTUS_DEBUG_DRAW_CHARACTERS,
    Cloth = TACTUS_DEBUG_DRAW_CLOTH,
    All = TACTUS_DEBUG_DRAW_ALL,
    IncludeAsleep = TACTUS_DEBUG_DRAW_INCLUDE_ASLEEP,
    IncludeStatic = TACTUS_DEBUG_DRAW_INCLUDE_STATIC,
};

namespace detail {
template <class E>
using IfBits =
    std::enable_if_t<std::is_same_v<E, Axes> || std::is_same_v<E, BodyKinds> || std::is_same_v<E, DebugDraw>>;
}

template <class E, class = detail::IfBits<E>> constexpr E operator|(E a, E b) {
    return static_cast<E>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}
template <class E, class = detail::IfBits<E>> constexpr E operator&(E a, E b) {
    return static_cast<E>(static_cast<std::uint32_t>(a) & static_cast<std::uint32_t>(b));
}
template <class E, class = detail::IfBits<E>> constexpr E operator^(E a, E b) {
    return static_cast<E>(static_cast<std::uint32_t>(a) ^ static_cast<std::uint32_t>(b));
}
/// For clearing bits with `&`. By itself it has bits that the library refuses.
template <class E, class = detail::IfBits<E>> constexpr E operator~(E a) {
    return static_cast<E>(~static_cast<std::uint32_t>(a));
}
template <class E, class = detail::IfBits<E>> constexpr E &operator|=(E &a, E b) { return a = a | b; }
template <class E, class = detail::IfBits<E>> constexpr E &operator&=(E &a, E b) { return a = a & b; }
template <class E, class = detail::IfBits<E>> constexpr E &operator^=(E &a, E b) { return a = a ^ b; }

} // namespace tactus
