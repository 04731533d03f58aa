# Generated from bindings/api.json. Do not edit; run tests/bless.sh.
"""The C API as it stands, on ctypes. It checks nothing that the library does not, and raises nothing."""

import ctypes

from ._library import declare as _declare

TACTUS_OK = 0
TACTUS_ERROR_INVALID_ARGUMENT = 1
TACTUS_ERROR_INVALID_ID = 2
TACTUS_ERROR_INVALID_STATE = 3
TACTUS_ERROR_BUSY = 4
TACTUS_ERROR_BUFFER_TOO_SMALL = 5
TACTUS_ERROR_LIMIT = 6
TACTUS_ERROR_POISONED = 7
TACTUS_ERROR_OUT_OF_MEMORY = 8
TACTUS_VERSION_MAJOR = 0
TACTUS_VERSION_MINOR = 1
TACTUS_VERSION_PATCH = 0
TACTUS_AXIS_X = 1
TACTUS_AXIS_Y = 2
TACTUS_AXIS_Z = 4
TACTUS_AXIS_ALL = 7
TACTUS_SMOOTHING_INTERPOLATE = 0
TACTUS_SMOOTHING_EXTRAPOLATE = 1
TACTUS_SMOOTHING_NONE = 2
TACTUS_SMOOTHING_INHERIT = 3
TACTUS_SYNC_MODE_SYNCHRONOUS = 0
TACTUS_SYNC_MODE_ASYNCHRONOUS = 1
TACTUS_SYNC_MODE_SYNCHRONOUS_FIXED = 2
TACTUS_SIMD_LEVEL_AUTOMATIC = 0
TACTUS_SIMD_LEVEL_BASELINE = 1
TACTUS_SIMD_LEVEL_AVX2 = 2
TACTUS_SIMD_LEVEL_AVX512 = 3
TACTUS_HOOK_BEFORE_STEP = 0
TACTUS_HOOK_AFTER_STEP = 1
TACTUS_SHAPE_SPHERE = 0
TACTUS_SHAPE_CAPSULE = 1
TACTUS_SHAPE_BOX = 2
TACTUS_SHAPE_CYLINDER = 3
TACTUS_SHAPE_HULL = 4
TACTUS_SHAPE_DECOMPOSITION = 5
TACTUS_SHAPE_MESH = 6
TACTUS_SHAPE_HEIGHT_FIELD = 7
TACTUS_SHAPE_PLANE = 8
TACTUS_NO_MATERIAL = 4294967295
TACTUS_BODY_STATIC = 0
TACTUS_BODY_KINEMATIC = 1
TACTUS_BODY_DYNAMIC = 2
TACTUS_ACTIVITY_AWAKE = 0
TACTUS_ACTIVITY_ASLEEP = 1
TACTUS_ACTIVITY_OUT_OF_RANGE = 2
TACTUS_ACTIVITY_INERT = 3
TACTUS_COMBINE_DEFAULT = 0
TACTUS_COMBINE_GEOMETRIC_MEAN = 1
TACTUS_COMBINE_AVERAGE = 2
TACTUS_COMBINE_MINIMUM = 3
TACTUS_COMBINE_MULTIPLY = 4
TACTUS_COMBINE_MAXIMUM = 5
TACTUS_GROUND_STATE_IN_AIR = 0
TACTUS_GROUND_STATE_ON_GROUND = 1
TACTUS_GROUND_STATE_ON_STEEP_SLOPE = 2
TACTUS_GROUND_STATE_SEATED = 3
TACTUS_JOINT_BALL = 0
TACTUS_JOINT_FIXED = 1
TACTUS_JOINT_HINGE = 2
TACTUS_JOINT_PRISMATIC = 3
TACTUS_JOINT_CYLINDRICAL = 4
TACTUS_JOINT_DISTANCE = 5
TACTUS_JOINT_WHEEL = 6
TACTUS_JOINT_SIX_AXIS = 7
TACTUS_JOINT_AXIS_LINEAR_X = 0
TACTUS_JOINT_AXIS_LINEAR_Y = 1
TACTUS_JOINT_AXIS_LINEAR_Z = 2
TACTUS_JOINT_AXIS_ANGULAR_X = 3
TACTUS_JOINT_AXIS_ANGULAR_Y = 4
TACTUS_JOINT_AXIS_ANGULAR_Z = 5
TACTUS_RAGDOLL_LIMP = 0
TACTUS_RAGDOLL_KINEMATIC = 1
TACTUS_RAGDOLL_DRIVEN = 2
TACTUS_RAGDOLL_PINNED = 3
TACTUS_NO_BONE = 4294967295
TACTUS_EVENT_CONTACT_BEGIN = 0
TACTUS_EVENT_CONTACT_END = 1
TACTUS_EVENT_SENSOR_ENTER = 2
TACTUS_EVENT_SENSOR_EXIT = 3
TACTUS_EVENT_IMPACT = 4
TACTUS_EVENT_SLEEP = 5
TACTUS_EVENT_WAKE = 6
TACTUS_EVENT_BODY_FAILED = 7
TACTUS_EVENT_CROWDED = 8
TACTUS_EVENT_JOINT_BROKEN = 9
TACTUS_EVENT_GRIP_LOST = 10
TACTUS_EVENT_CONTACT_BROKEN = 11
TACTUS_QUERY_STATIC = 1
TACTUS_QUERY_KINEMATIC = 2
TACTUS_QUERY_DYNAMIC = 4
TACTUS_QUERY_ALL = 7
TACTUS_PROFILE_LAST_STEP = 0
TACTUS_PROFILE_LAST_FRAME = 1
TACTUS_DEBUG_DRAW_SHAPES = 1
TACTUS_DEBUG_DRAW_JOINTS = 2
TACTUS_DEBUG_DRAW_CONTACTS = 4
TACTUS_DEBUG_DRAW_BOUNDS = 8
TACTUS_DEBUG_DRAW_CHARACTERS = 16
TACTUS_DEBUG_DRAW_CLOTH = 32
TACTUS_DEBUG_DRAW_ALL = 63
TACTUS_DEBUG_DRAW_INCLUDE_ASLEEP = 65536
TACTUS_DEBUG_DRAW_INCLUDE_STATIC = 131072
TACTUS_WARNING_CROWDED = 0
TACTUS_WARNING_BODY_FAILED = 1
TACTUS_WARNING_EVENTS_DROPPED = 2
TACTUS_WARNING_TIME_DROPPED = 3
TACTUS_WARNING_OUT_OF_MEMORY = 4

TactusStatus = ctypes.c_int32
TactusSyncMode = ctypes.c_uint32
TactusSmoothing = ctypes.c_uint32
TactusFlag = ctypes.c_uint32
TactusSimdLevel = ctypes.c_uint32
TactusHookPhase = ctypes.c_uint32
TactusHookId = ctypes.c_uint64
TactusBodyId = ctypes.c_uint64
TactusShapeId = ctypes.c_uint64
TactusColliderId = ctypes.c_uint64
TactusShapeKind = ctypes.c_uint32
TactusBodyKind = ctypes.c_uint32
TactusAxes = ctypes.c_uint32
TactusActivity = ctypes.c_uint32
TactusCombine = ctypes.c_uint32
TactusGroundState = ctypes.c_uint32
TactusJointKind = ctypes.c_uint32
TactusJointId = ctypes.c_uint64
TactusJointAxis = ctypes.c_uint32
TactusRagdollMode = ctypes.c_uint32
TactusRagdollId = ctypes.c_uint64
TactusVehicleId = ctypes.c_uint64
TactusClothId = ctypes.c_uint64
TactusEventKind = ctypes.c_uint32
TactusBodyKinds = ctypes.c_uint32
TactusDebugDraw = ctypes.c_uint32
TactusWarningKind = ctypes.c_uint32
TactusProfileSpan = ctypes.c_uint32


class TactusVec3(ctypes.Structure):
    _fields_ = [
        ("x", ctypes.c_float),
        ("y", ctypes.c_float),
        ("z", ctypes.c_float),
    ]


TactusClock = ctypes.CFUNCTYPE(
    ctypes.c_double,
    ctypes.c_void_p,
)


TactusJob = ctypes.CFUNCTYPE(
    None,
    ctypes.c_void_p,
)


TactusSubmitJob = ctypes.CFUNCTYPE(
    None,
    TactusJob,
    ctypes.c_void_p,
    ctypes.c_void_p,
)


class TactusSolverDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("sync_mode", TactusSyncMode),
        ("smoothing", TactusSmoothing),
        ("max_steps_per_frame", ctypes.c_uint32),
        ("step_seconds", ctypes.c_double),
        ("budget_seconds", ctypes.c_double),
        ("missed_step_lifetime", ctypes.c_double),
        ("gravity", TactusVec3),
        ("thread_count", ctypes.c_uint32),
        ("enable_sleep", TactusFlag),
        ("enable_continuous", TactusFlag),
        ("max_frame_seconds", ctypes.c_double),
        ("time_scale", ctypes.c_double),
        ("seed", ctypes.c_uint64),
        ("steady_steps", TactusFlag),
        ("max_simd_level", TactusSimdLevel),
        ("sub_steps", ctypes.c_uint32),
        ("joint_iterations", ctypes.c_uint32),
        ("contact_margin", ctypes.c_float),
        ("allowed_penetration", ctypes.c_float),
        ("max_push_speed", ctypes.c_float),
        ("restitution_threshold", ctypes.c_float),
        ("impact_threshold", ctypes.c_float),
        ("sleep_speed", ctypes.c_float),
        ("sleep_seconds", ctypes.c_float),
        ("report_all_contacts", TactusFlag),
        ("max_events", ctypes.c_uint32),
        ("padding", ctypes.c_uint32),
        ("clock", TactusClock),
        ("clock_user_data", ctypes.c_void_p),
        ("submit_job", TactusSubmitJob),
        ("job_user_data", ctypes.c_void_p),
    ]


class TactusPosition(ctypes.Structure):
    _fields_ = [
        ("x", ctypes.c_double),
        ("y", ctypes.c_double),
        ("z", ctypes.c_double),
    ]


class TactusTimeInfo(ctypes.Structure):
    _fields_ = [
        ("completed_steps", ctypes.c_uint64),
        ("simulation_seconds", ctypes.c_double),
        ("target_seconds", ctypes.c_double),
        ("display_seconds", ctypes.c_double),
        ("leftover_seconds", ctypes.c_double),
        ("missed_seconds", ctypes.c_double),
        ("dropped_seconds", ctypes.c_double),
        ("forgiven_seconds", ctypes.c_double),
        ("alpha", ctypes.c_double),
        ("running_seconds", ctypes.c_double),
    ]


TactusStepHook = ctypes.CFUNCTYPE(
    None,
    ctypes.c_void_p,
    ctypes.c_uint64,
    ctypes.c_double,
    ctypes.c_void_p,
)


class TactusQuat(ctypes.Structure):
    _fields_ = [
        ("x", ctypes.c_float),
        ("y", ctypes.c_float),
        ("z", ctypes.c_float),
        ("w", ctypes.c_float),
    ]


class TactusTransform(ctypes.Structure):
    _fields_ = [
        ("position", TactusPosition),
        ("rotation", TactusQuat),
    ]


class TactusMaterial(ctypes.Structure):
    _fields_ = [
        ("friction", ctypes.c_float),
        ("restitution", ctypes.c_float),
    ]


class TactusMeshDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("index_size", ctypes.c_uint32),
        ("vertices", ctypes.c_void_p),
        ("vertex_count", ctypes.c_size_t),
        ("vertex_stride", ctypes.c_size_t),
        ("indices", ctypes.c_void_p),
        ("triangle_count", ctypes.c_size_t),
        ("materials", ctypes.POINTER(TactusMaterial)),
        ("material_count", ctypes.c_size_t),
        ("material_indices", ctypes.POINTER(ctypes.c_uint16)),
    ]


class TactusDecompositionDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("max_piece_count", ctypes.c_uint32),
        ("resolution", ctypes.c_uint32),
        ("concavity", ctypes.c_float),
    ]


class TactusHeightFieldDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("padding", ctypes.c_uint32),
        ("column_count", ctypes.c_uint32),
        ("row_count", ctypes.c_uint32),
        ("spacing_x", ctypes.c_float),
        ("spacing_z", ctypes.c_float),
        ("heights", ctypes.POINTER(ctypes.c_float)),
        ("holes", ctypes.POINTER(ctypes.c_uint8)),
        ("materials", ctypes.POINTER(TactusMaterial)),
        ("material_count", ctypes.c_size_t),
        ("material_indices", ctypes.POINTER(ctypes.c_uint16)),
    ]


class TactusBounds(ctypes.Structure):
    _fields_ = [
        ("lower", TactusPosition),
        ("upper", TactusPosition),
    ]


class TactusShapeInfo(ctypes.Structure):
    _fields_ = [
        ("kind", TactusShapeKind),
        ("part_count", ctypes.c_uint32),
        ("bounds", TactusBounds),
        ("volume", ctypes.c_float),
        ("radius", ctypes.c_float),
        ("half_height", ctypes.c_float),
        ("half_extents", TactusVec3),
        ("column_count", ctypes.c_uint32),
        ("row_count", ctypes.c_uint32),
        ("spacing_x", ctypes.c_float),
        ("spacing_z", ctypes.c_float),
    ]


class TactusTriangle(ctypes.Structure):
    _fields_ = [
        ("a", TactusVec3),
        ("b", TactusVec3),
        ("c", TactusVec3),
        ("part", ctypes.c_uint32),
        ("material_index", ctypes.c_uint32),
    ]


class TactusSaveDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("omit_caches", TactusFlag),
        ("omitted_shapes", ctypes.POINTER(TactusShapeId)),
        ("omitted_shape_count", ctypes.c_size_t),
    ]


class TactusLoadDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("skip_caches", TactusFlag),
        ("shapes", ctypes.POINTER(TactusShapeId)),
        ("shape_count", ctypes.c_size_t),
        ("require_caches", TactusFlag),
        ("padding", ctypes.c_uint32),
    ]


class TactusBodyDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("kind", TactusBodyKind),
        ("transform", TactusTransform),
        ("linear_velocity", TactusVec3),
        ("angular_velocity", TactusVec3),
        ("is_bullet", TactusFlag),
        ("is_enabled", TactusFlag),
        ("user_data", ctypes.c_uint64),
        ("mass", ctypes.c_float),
        ("gravity_scale", ctypes.c_float),
        ("linear_damping", ctypes.c_float),
        ("angular_damping", ctypes.c_float),
        ("locked_linear_axes", TactusAxes),
        ("locked_angular_axes", TactusAxes),
        ("sleep_speed", ctypes.c_float),
        ("wake_impulse", ctypes.c_float),
        ("report_sleep", TactusFlag),
        ("always_simulate", TactusFlag),
        ("smoothing", TactusSmoothing),
        ("outside_rollback", TactusFlag),
    ]


class TactusColliderDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("padding", ctypes.c_uint32),
        ("shape", TactusShapeId),
        ("offset", TactusTransform),
        ("density", ctypes.c_float),
        ("friction", ctypes.c_float),
        ("restitution", ctypes.c_float),
        ("is_sensor", TactusFlag),
        ("report_contacts", TactusFlag),
        ("layers", ctypes.c_uint32),
        ("mask", ctypes.c_uint32),
        ("group", ctypes.c_uint32),
        ("user_data", ctypes.c_uint64),
        ("surface_velocity", TactusVec3),
        ("one_way_direction", TactusVec3),
        ("rolling_resistance", ctypes.c_float),
        ("friction_combine", TactusCombine),
        ("restitution_combine", TactusCombine),
        ("break_impulse", ctypes.c_float),
    ]


class TactusMassDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("mass", ctypes.c_float),
        ("center", TactusVec3),
        ("inertia", TactusVec3),
        ("off_diagonal_inertia", TactusVec3),
        ("padding", ctypes.c_uint32),
    ]


class TactusMatrix(ctypes.Structure):
    _fields_ = [
        ("m", ctypes.c_float * 16),
    ]


class TactusCharacterDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("padding", ctypes.c_uint32),
        ("position", TactusPosition),
        ("radius", ctypes.c_float),
        ("height", ctypes.c_float),
        ("step_height", ctypes.c_float),
        ("max_slope", ctypes.c_float),
        ("snap_distance", ctypes.c_float),
        ("up", TactusVec3),
        ("mass", ctypes.c_float),
        ("push_force", ctypes.c_float),
        ("layers", ctypes.c_uint32),
        ("mask", ctypes.c_uint32),
        ("group", ctypes.c_uint32),
        ("padding_2", ctypes.c_uint32),
        ("user_data", ctypes.c_uint64),
    ]


class TactusCharacterState(ctypes.Structure):
    _fields_ = [
        ("ground_state", TactusGroundState),
        ("is_crushed", TactusFlag),
        ("ground_body", TactusBodyId),
        ("ground_collider", TactusColliderId),
        ("ground_point", TactusPosition),
        ("ground_normal", TactusVec3),
        ("ground_velocity", TactusVec3),
        ("ground_part", ctypes.c_uint32),
        ("ground_material_index", ctypes.c_uint32),
        ("pushed_by", TactusBodyId),
        ("push_velocity", TactusVec3),
        ("climb_speed", ctypes.c_float),
    ]


class TactusHit(ctypes.Structure):
    _fields_ = [
        ("body", TactusBodyId),
        ("collider", TactusColliderId),
        ("point", TactusPosition),
        ("normal", TactusVec3),
        ("fraction", ctypes.c_float),
        ("user_data", ctypes.c_uint64),
        ("part", ctypes.c_uint32),
        ("material_index", ctypes.c_uint32),
    ]


class TactusGripDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("padding", ctypes.c_uint32),
        ("holder", TactusBodyId),
        ("hand", TactusTransform),
        ("max_force", ctypes.c_float),
        ("max_torque", ctypes.c_float),
        ("max_distance", ctypes.c_float),
        ("padding_2", ctypes.c_uint32),
    ]


class TactusJointDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("kind", TactusJointKind),
        ("body_a", TactusBodyId),
        ("body_b", TactusBodyId),
        ("frame_a", TactusTransform),
        ("frame_b", TactusTransform),
        ("swing_limit_y", ctypes.c_float),
        ("swing_limit_z", ctypes.c_float),
        ("break_force", ctypes.c_float),
        ("break_torque", ctypes.c_float),
        ("collide_connected", TactusFlag),
        ("is_enabled", TactusFlag),
        ("user_data", ctypes.c_uint64),
    ]


class TactusJointState(ctypes.Structure):
    _fields_ = [
        ("translation", TactusVec3),
        ("angles", TactusVec3),
        ("linear_velocity", TactusVec3),
        ("angular_velocity", TactusVec3),
        ("force", TactusVec3),
        ("torque", TactusVec3),
    ]


class TactusJointAxisDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("lower", ctypes.c_float),
        ("upper", ctypes.c_float),
        ("motor_speed", ctypes.c_float),
        ("max_motor_force", ctypes.c_float),
        ("spring_target", ctypes.c_float),
        ("spring_hertz", ctypes.c_float),
        ("spring_damping_ratio", ctypes.c_float),
        ("spring_stiffness", ctypes.c_float),
        ("spring_damping", ctypes.c_float),
        ("max_spring_force", ctypes.c_float),
    ]


class TactusBoneDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("parent", ctypes.c_uint32),
        ("transform", TactusTransform),
        ("shape", TactusShapeId),
        ("shape_offset", TactusTransform),
        ("mass", ctypes.c_float),
        ("joint_kind", TactusJointKind),
        ("joint_rotation", TactusQuat),
        ("twist_lower", ctypes.c_float),
        ("twist_upper", ctypes.c_float),
        ("swing_limit_y", ctypes.c_float),
        ("swing_limit_z", ctypes.c_float),
        ("friction_torque", ctypes.c_float),
        ("padding", ctypes.c_uint32),
        ("user_data", ctypes.c_uint64),
    ]


class TactusRagdollDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("mode", TactusRagdollMode),
        ("transform", TactusTransform),
        ("bones", ctypes.POINTER(TactusBoneDef)),
        ("bone_count", ctypes.c_size_t),
        ("friction", ctypes.c_float),
        ("layers", ctypes.c_uint32),
        ("mask", ctypes.c_uint32),
        ("group", ctypes.c_uint32),
        ("report_contacts", TactusFlag),
        ("drive_hertz", ctypes.c_float),
        ("drive_damping_ratio", ctypes.c_float),
        ("max_drive_torque", ctypes.c_float),
    ]


class TactusWheelDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("position", TactusVec3),
        ("radius", ctypes.c_float),
        ("width", ctypes.c_float),
        ("max_steer_angle", ctypes.c_float),
        ("travel", ctypes.c_float),
        ("droop", ctypes.c_float),
        ("spring_hertz", ctypes.c_float),
        ("damping_ratio", ctypes.c_float),
        ("anti_roll", ctypes.c_float),
        ("grip", ctypes.c_float),
        ("sliding_grip", ctypes.c_float),
        ("peak_slip", ctypes.c_float),
        ("rolling_resistance", ctypes.c_float),
        ("inertia", ctypes.c_float),
        ("drive_share", ctypes.c_float),
        ("brake_share", ctypes.c_float),
        ("has_handbrake", TactusFlag),
    ]


class TactusVehicleDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("mask", ctypes.c_uint32),
        ("body", TactusBodyId),
        ("wheels", ctypes.POINTER(TactusWheelDef)),
        ("wheel_count", ctypes.c_size_t),
        ("torque_curve", ctypes.POINTER(ctypes.c_float)),
        ("torque_curve_count", ctypes.c_size_t),
        ("gear_ratios", ctypes.POINTER(ctypes.c_float)),
        ("gear_count", ctypes.c_size_t),
        ("forward", TactusVec3),
        ("up", TactusVec3),
        ("max_torque", ctypes.c_float),
        ("idle_rpm", ctypes.c_float),
        ("max_rpm", ctypes.c_float),
        ("engine_braking", ctypes.c_float),
        ("reverse_ratio", ctypes.c_float),
        ("final_drive", ctypes.c_float),
        ("top_speed", ctypes.c_float),
        ("shift_seconds", ctypes.c_float),
        ("is_manual", TactusFlag),
        ("axle_lock", ctypes.c_float),
        ("center_lock", ctypes.c_float),
        ("brake_torque", ctypes.c_float),
        ("handbrake_torque", ctypes.c_float),
        ("steer_seconds", ctypes.c_float),
        ("has_abs", TactusFlag),
        ("has_traction_control", TactusFlag),
        ("has_steering_assist", TactusFlag),
        ("has_stability_control", TactusFlag),
        ("has_balance", TactusFlag),
        ("drag_area", ctypes.c_float),
        ("downforce_area", ctypes.c_float),
        ("padding", ctypes.c_uint32),
        ("user_data", ctypes.c_uint64),
    ]


class TactusVehicleState(ctypes.Structure):
    _fields_ = [
        ("engine_work", ctypes.c_double),
        ("speed", ctypes.c_float),
        ("engine_rpm", ctypes.c_float),
        ("gear", ctypes.c_int32),
        ("grounded_wheel_count", ctypes.c_uint32),
        ("throttle", ctypes.c_float),
        ("brake", ctypes.c_float),
        ("steering", ctypes.c_float),
        ("handbrake", ctypes.c_float),
    ]


class TactusWheelState(ctypes.Structure):
    _fields_ = [
        ("ground_body", TactusBodyId),
        ("ground_collider", TactusColliderId),
        ("point", TactusPosition),
        ("normal", TactusVec3),
        ("is_grounded", TactusFlag),
        ("material_index", ctypes.c_uint32),
        ("friction", ctypes.c_float),
        ("load", ctypes.c_float),
        ("slip_ratio", ctypes.c_float),
        ("slip_angle", ctypes.c_float),
        ("slip_speed", ctypes.c_float),
        ("skid", ctypes.c_float),
        ("spin", ctypes.c_float),
        ("steer_angle", ctypes.c_float),
        ("compression", ctypes.c_float),
    ]


class TactusClothDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("weld_distance", ctypes.c_float),
        ("transform", TactusTransform),
        ("vertices", ctypes.POINTER(TactusVec3)),
        ("indices", ctypes.POINTER(ctypes.c_uint32)),
        ("vertex_count", ctypes.c_size_t),
        ("triangle_count", ctypes.c_size_t),
        ("user_data", ctypes.c_uint64),
        ("density", ctypes.c_float),
        ("stretch_compliance", ctypes.c_float),
        ("shear_compliance", ctypes.c_float),
        ("bend_compliance", ctypes.c_float),
        ("tether_scale", ctypes.c_float),
        ("damping", ctypes.c_float),
        ("drag", ctypes.c_float),
        ("lift", ctypes.c_float),
        ("wind", TactusVec3),
        ("thickness", ctypes.c_float),
        ("friction", ctypes.c_float),
        ("self_collision_distance", ctypes.c_float),
        ("gravity_scale", ctypes.c_float),
        ("max_acceleration", ctypes.c_float),
        ("max_turn_speed", ctypes.c_float),
        ("sub_step_rate", ctypes.c_float),
        ("layers", ctypes.c_uint32),
        ("mask", ctypes.c_uint32),
        ("pushes_bodies", TactusFlag),
        ("always_simulate", TactusFlag),
        ("max_sub_step_scale", ctypes.c_float),
        ("padding", ctypes.c_uint32),
    ]


class TactusContact(ctypes.Structure):
    _fields_ = [
        ("body_a", TactusBodyId),
        ("body_b", TactusBodyId),
        ("collider_a", TactusColliderId),
        ("collider_b", TactusColliderId),
        ("user_data_a", ctypes.c_uint64),
        ("user_data_b", ctypes.c_uint64),
        ("point", TactusPosition),
        ("normal", TactusVec3),
        ("depth", ctypes.c_float),
        ("relative_velocity", TactusVec3),
        ("impulse", ctypes.c_float),
        ("friction", ctypes.c_float),
        ("restitution", ctypes.c_float),
        ("part_a", ctypes.c_uint32),
        ("part_b", ctypes.c_uint32),
        ("material_index_a", ctypes.c_uint32),
        ("material_index_b", ctypes.c_uint32),
    ]


class TactusEvent(ctypes.Structure):
    _fields_ = [
        ("kind", TactusEventKind),
        ("padding", ctypes.c_uint32),
        ("step", ctypes.c_uint64),
        ("body_a", TactusBodyId),
        ("body_b", TactusBodyId),
        ("collider_a", TactusColliderId),
        ("collider_b", TactusColliderId),
        ("user_data_a", ctypes.c_uint64),
        ("user_data_b", ctypes.c_uint64),
        ("point", TactusPosition),
        ("normal", TactusVec3),
        ("speed", ctypes.c_float),
        ("impulse", ctypes.c_float),
        ("padding_2", ctypes.c_uint32),
        ("joint", TactusJointId),
        ("force", ctypes.c_float),
        ("torque", ctypes.c_float),
        ("part_a", ctypes.c_uint32),
        ("part_b", ctypes.c_uint32),
        ("collider_user_data_a", ctypes.c_uint64),
        ("collider_user_data_b", ctypes.c_uint64),
        ("material_index_a", ctypes.c_uint32),
        ("material_index_b", ctypes.c_uint32),
    ]


class TactusVolumeDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("priority", ctypes.c_uint32),
        ("fluid_density", ctypes.c_float),
        ("drag", ctypes.c_float),
        ("linear_drag", ctypes.c_float),
        ("bobbing_damping_ratio", ctypes.c_float),
        ("current", TactusVec3),
        ("has_gravity", TactusFlag),
        ("gravity", TactusVec3),
        ("attraction", ctypes.c_float),
        ("linear_damping", ctypes.c_float),
        ("angular_damping", ctypes.c_float),
    ]


class TactusImmersion(ctypes.Structure):
    _fields_ = [
        ("fluid", TactusColliderId),
        ("center", TactusPosition),
        ("submerged_volume", ctypes.c_float),
        ("submerged_fraction", ctypes.c_float),
        ("flow", TactusVec3),
        ("gravity", TactusVec3),
    ]


class TactusCandidate(ctypes.Structure):
    _fields_ = [
        ("body", TactusBodyId),
        ("collider", TactusColliderId),
        ("user_data", ctypes.c_uint64),
        ("collider_user_data", ctypes.c_uint64),
    ]


TactusQueryPredicate = ctypes.CFUNCTYPE(
    TactusFlag,
    ctypes.POINTER(TactusCandidate),
    ctypes.c_void_p,
)


class TactusQueryFilter(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("mask", ctypes.c_uint32),
        ("group", ctypes.c_uint32),
        ("body_kinds", TactusBodyKinds),
        ("include_sensors", TactusFlag),
        ("use_drawn_poses", TactusFlag),
        ("ignored_bodies", ctypes.POINTER(TactusBodyId)),
        ("ignored_body_count", ctypes.c_size_t),
        ("predicate", TactusQueryPredicate),
        ("predicate_user_data", ctypes.c_void_p),
    ]


class TactusClosestPoint(ctypes.Structure):
    _fields_ = [
        ("body", TactusBodyId),
        ("collider", TactusColliderId),
        ("point", TactusPosition),
        ("normal", TactusVec3),
        ("distance", ctypes.c_float),
        ("user_data", ctypes.c_uint64),
        ("part", ctypes.c_uint32),
        ("material_index", ctypes.c_uint32),
    ]


class TactusOverlap(ctypes.Structure):
    _fields_ = [
        ("body", TactusBodyId),
        ("collider", TactusColliderId),
        ("user_data", ctypes.c_uint64),
    ]


class TactusShapeContact(ctypes.Structure):
    _fields_ = [
        ("body", TactusBodyId),
        ("collider", TactusColliderId),
        ("point", TactusPosition),
        ("normal", TactusVec3),
        ("depth", ctypes.c_float),
        ("user_data", ctypes.c_uint64),
        ("collider_user_data", ctypes.c_uint64),
        ("part", ctypes.c_uint32),
        ("material_index", ctypes.c_uint32),
    ]


class TactusExplosionDef(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("radius", ctypes.c_float),
        ("position", TactusPosition),
        ("inner_radius", ctypes.c_float),
        ("impulse_per_area", ctypes.c_float),
        ("max_speed", ctypes.c_float),
        ("cover_kinds", TactusBodyKinds),
        ("cover_mask", ctypes.c_uint32),
        ("padding", ctypes.c_uint32),
    ]


class TactusExplosionHit(ctypes.Structure):
    _fields_ = [
        ("body", TactusBodyId),
        ("user_data", ctypes.c_uint64),
        ("impulse", TactusVec3),
        ("angular_impulse", TactusVec3),
        ("area", ctypes.c_float),
        ("distance", ctypes.c_float),
    ]


TactusAllocate = ctypes.CFUNCTYPE(
    ctypes.c_void_p,
    ctypes.c_size_t,
    ctypes.c_size_t,
    ctypes.c_void_p,
)


TactusDeallocate = ctypes.CFUNCTYPE(
    None,
    ctypes.c_void_p,
    ctypes.c_size_t,
    ctypes.c_size_t,
    ctypes.c_void_p,
)


class TactusDebugLine(ctypes.Structure):
    _fields_ = [
        ("start", TactusVec3),
        ("end", TactusVec3),
        ("color", ctypes.c_uint32),
    ]


TactusLogCallback = ctypes.CFUNCTYPE(
    None,
    TactusWarningKind,
    ctypes.c_char_p,
    ctypes.c_void_p,
)


class TactusProfile(ctypes.Structure):
    _fields_ = [
        ("simulation_seconds", ctypes.c_double),
        ("collision_seconds", ctypes.c_double),
        ("response_seconds", ctypes.c_double),
        ("integration_seconds", ctypes.c_double),
        ("cloth_seconds", ctypes.c_double),
        ("other_seconds", ctypes.c_double),
        ("kinematic_seconds", ctypes.c_double),
        ("hand_over_seconds", ctypes.c_double),
        ("wait_seconds", ctypes.c_double),
        ("publish_seconds", ctypes.c_double),
        ("memory_bytes", ctypes.c_uint64),
        ("step_count", ctypes.c_uint32),
        ("awake_body_count", ctypes.c_uint32),
        ("asleep_body_count", ctypes.c_uint32),
        ("out_of_range_body_count", ctypes.c_uint32),
        ("contact_count", ctypes.c_uint32),
        ("island_count", ctypes.c_uint32),
        ("joint_count", ctypes.c_uint32),
        ("simd_level", TactusSimdLevel),
        ("thread_count", ctypes.c_uint32),
        ("padding", ctypes.c_uint32),
        ("parallel_seconds", ctypes.c_double),
        ("parallel_loop_count", ctypes.c_uint64),
    ]


TactusZoneCallback = ctypes.CFUNCTYPE(
    None,
    ctypes.c_char_p,
    ctypes.c_void_p,
)


tactus_version = _declare(
    "tactus_version",
    ctypes.c_uint32,
)
tactus_last_error = _declare(
    "tactus_last_error",
    ctypes.c_char_p,
)
tactus_solver_def_init = _declare(
    "tactus_solver_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusSolverDef)),
    ("size", ctypes.c_size_t),
)
tactus_create_solver = _declare(
    "tactus_create_solver",
    TactusStatus,
    ("def", ctypes.POINTER(TactusSolverDef)),
    ("solver", ctypes.POINTER(ctypes.c_void_p)),
)
tactus_destroy_solver = _declare(
    "tactus_destroy_solver",
    TactusStatus,
    ("solver", ctypes.c_void_p),
)
tactus_get_solver_def = _declare(
    "tactus_get_solver_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("def", ctypes.POINTER(TactusSolverDef)),
    ("size", ctypes.c_size_t),
)
tactus_set_solver_def = _declare(
    "tactus_set_solver_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("def", ctypes.POINTER(TactusSolverDef)),
)
tactus_set_sync_mode = _declare(
    "tactus_set_sync_mode",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("mode", TactusSyncMode),
)
tactus_set_step_seconds = _declare(
    "tactus_set_step_seconds",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("seconds", ctypes.c_double),
)
tactus_set_time_scale = _declare(
    "tactus_set_time_scale",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("scale", ctypes.c_double),
)
tactus_set_smoothing = _declare(
    "tactus_set_smoothing",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("smoothing", TactusSmoothing),
)
tactus_get_gravity = _declare(
    "tactus_get_gravity",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("gravity", ctypes.POINTER(TactusVec3)),
)
tactus_set_gravity = _declare(
    "tactus_set_gravity",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("gravity", TactusVec3),
)
tactus_set_observers = _declare(
    "tactus_set_observers",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("positions", ctypes.POINTER(TactusPosition)),
    ("count", ctypes.c_size_t),
    ("distance", ctypes.c_double),
)
tactus_update = _declare(
    "tactus_update",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("frame_seconds", ctypes.c_double),
)
tactus_advance_clock = _declare(
    "tactus_advance_clock",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("frame_seconds", ctypes.c_double),
    ("steps_due", ctypes.POINTER(ctypes.c_uint32)),
)
tactus_set_leftover = _declare(
    "tactus_set_leftover",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("seconds", ctypes.c_double),
)
tactus_start_simulation = _declare(
    "tactus_start_simulation",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("steps", ctypes.c_uint32),
)
tactus_complete_simulation = _declare(
    "tactus_complete_simulation",
    TactusStatus,
    ("solver", ctypes.c_void_p),
)
tactus_is_simulation_done = _declare(
    "tactus_is_simulation_done",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("done", ctypes.POINTER(TactusFlag)),
)
tactus_update_kinematics = _declare(
    "tactus_update_kinematics",
    TactusStatus,
    ("solver", ctypes.c_void_p),
)
tactus_catch_up = _declare(
    "tactus_catch_up",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("idle_seconds", ctypes.c_double),
    ("steps_run", ctypes.POINTER(ctypes.c_uint32)),
)
tactus_get_time = _declare(
    "tactus_get_time",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("time", ctypes.POINTER(TactusTimeInfo)),
    ("size", ctypes.c_size_t),
)
tactus_add_hook = _declare(
    "tactus_add_hook",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("phase", TactusHookPhase),
    ("order", ctypes.c_int32),
    ("hook", TactusStepHook),
    ("user_data", ctypes.c_void_p),
    ("id", ctypes.POINTER(TactusHookId)),
)
tactus_remove_hook = _declare(
    "tactus_remove_hook",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("hook", TactusHookId),
)
tactus_seat_character = _declare(
    "tactus_seat_character",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("character", TactusBodyId),
    ("body", TactusBodyId),
    ("offset", TactusTransform),
)
tactus_unseat_character = _declare(
    "tactus_unseat_character",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("character", TactusBodyId),
    ("offset", TactusTransform),
    ("has_room", ctypes.POINTER(TactusFlag)),
)
tactus_create_sphere_shape = _declare(
    "tactus_create_sphere_shape",
    TactusStatus,
    ("radius", ctypes.c_float),
    ("shape", ctypes.POINTER(TactusShapeId)),
)
tactus_create_box_shape = _declare(
    "tactus_create_box_shape",
    TactusStatus,
    ("half_extents", TactusVec3),
    ("shape", ctypes.POINTER(TactusShapeId)),
)
tactus_create_capsule_shape = _declare(
    "tactus_create_capsule_shape",
    TactusStatus,
    ("half_height", ctypes.c_float),
    ("radius", ctypes.c_float),
    ("shape", ctypes.POINTER(TactusShapeId)),
)
tactus_create_cylinder_shape = _declare(
    "tactus_create_cylinder_shape",
    TactusStatus,
    ("half_height", ctypes.c_float),
    ("radius", ctypes.c_float),
    ("shape", ctypes.POINTER(TactusShapeId)),
)
tactus_create_plane_shape = _declare(
    "tactus_create_plane_shape",
    TactusStatus,
    ("shape", ctypes.POINTER(TactusShapeId)),
)
tactus_create_hull_shape = _declare(
    "tactus_create_hull_shape",
    TactusStatus,
    ("points", ctypes.POINTER(TactusVec3)),
    ("point_count", ctypes.c_size_t),
    ("shape", ctypes.POINTER(TactusShapeId)),
)
tactus_create_mesh_shape = _declare(
    "tactus_create_mesh_shape",
    TactusStatus,
    ("vertices", ctypes.POINTER(TactusVec3)),
    ("vertex_count", ctypes.c_size_t),
    ("indices", ctypes.POINTER(ctypes.c_uint32)),
    ("triangle_count", ctypes.c_size_t),
    ("shape", ctypes.POINTER(TactusShapeId)),
)
tactus_create_scaled_shape = _declare(
    "tactus_create_scaled_shape",
    TactusStatus,
    ("source", TactusShapeId),
    ("scale", TactusVec3),
    ("shape", ctypes.POINTER(TactusShapeId)),
)
tactus_release_shape = _declare(
    "tactus_release_shape",
    TactusStatus,
    ("shape", TactusShapeId),
)
tactus_mesh_def_init = _declare(
    "tactus_mesh_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusMeshDef)),
    ("size", ctypes.c_size_t),
)
tactus_create_mesh_shape_from_def = _declare(
    "tactus_create_mesh_shape_from_def",
    TactusStatus,
    ("def", ctypes.POINTER(TactusMeshDef)),
    ("shape", ctypes.POINTER(TactusShapeId)),
)
tactus_decomposition_def_init = _declare(
    "tactus_decomposition_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusDecompositionDef)),
    ("size", ctypes.c_size_t),
)
tactus_create_decomposition_shape = _declare(
    "tactus_create_decomposition_shape",
    TactusStatus,
    ("mesh", ctypes.POINTER(TactusMeshDef)),
    ("def", ctypes.POINTER(TactusDecompositionDef)),
    ("shape", ctypes.POINTER(TactusShapeId)),
)
tactus_height_field_def_init = _declare(
    "tactus_height_field_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusHeightFieldDef)),
    ("size", ctypes.c_size_t),
)
tactus_create_height_field_shape = _declare(
    "tactus_create_height_field_shape",
    TactusStatus,
    ("def", ctypes.POINTER(TactusHeightFieldDef)),
    ("shape", ctypes.POINTER(TactusShapeId)),
)
tactus_create_shape_from_collider = _declare(
    "tactus_create_shape_from_collider",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("collider", TactusColliderId),
    ("shape", ctypes.POINTER(TactusShapeId)),
)
tactus_get_shape_info = _declare(
    "tactus_get_shape_info",
    TactusStatus,
    ("shape", TactusShapeId),
    ("info", ctypes.POINTER(TactusShapeInfo)),
    ("size", ctypes.c_size_t),
)
tactus_get_shape_triangles = _declare(
    "tactus_get_shape_triangles",
    TactusStatus,
    ("shape", TactusShapeId),
    ("triangles", ctypes.POINTER(TactusTriangle)),
    ("triangle_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_get_shape_materials = _declare(
    "tactus_get_shape_materials",
    TactusStatus,
    ("shape", TactusShapeId),
    ("materials", ctypes.POINTER(TactusMaterial)),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_get_collider_bounds = _declare(
    "tactus_get_collider_bounds",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("collider", TactusColliderId),
    ("bounds", ctypes.POINTER(TactusBounds)),
)
tactus_get_body_bounds = _declare(
    "tactus_get_body_bounds",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("bounds", ctypes.POINTER(TactusBounds)),
)
tactus_save_shape = _declare(
    "tactus_save_shape",
    TactusStatus,
    ("shape", TactusShapeId),
    ("buffer", ctypes.c_void_p),
    ("capacity", ctypes.c_size_t),
    ("size", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_load_shape = _declare(
    "tactus_load_shape",
    TactusStatus,
    ("bytes", ctypes.c_void_p),
    ("size", ctypes.c_size_t),
    ("shape", ctypes.POINTER(TactusShapeId)),
)
tactus_save_def_init = _declare(
    "tactus_save_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusSaveDef)),
    ("size", ctypes.c_size_t),
)
tactus_save_solver = _declare(
    "tactus_save_solver",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("buffer", ctypes.c_void_p),
    ("capacity", ctypes.c_size_t),
    ("size", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_save_solver_with = _declare(
    "tactus_save_solver_with",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("def", ctypes.POINTER(TactusSaveDef)),
    ("buffer", ctypes.c_void_p),
    ("capacity", ctypes.c_size_t),
    ("size", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_load_def_init = _declare(
    "tactus_load_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusLoadDef)),
    ("size", ctypes.c_size_t),
)
tactus_load_solver = _declare(
    "tactus_load_solver",
    TactusStatus,
    ("bytes", ctypes.c_void_p),
    ("size", ctypes.c_size_t),
    ("def", ctypes.POINTER(TactusSolverDef)),
    ("solver", ctypes.POINTER(ctypes.c_void_p)),
)
tactus_load_solver_with = _declare(
    "tactus_load_solver_with",
    TactusStatus,
    ("bytes", ctypes.c_void_p),
    ("size", ctypes.c_size_t),
    ("def", ctypes.POINTER(TactusSolverDef)),
    ("load_def", ctypes.POINTER(TactusLoadDef)),
    ("solver", ctypes.POINTER(ctypes.c_void_p)),
)
tactus_body_def_init = _declare(
    "tactus_body_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusBodyDef)),
    ("size", ctypes.c_size_t),
)
tactus_create_body = _declare(
    "tactus_create_body",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("def", ctypes.POINTER(TactusBodyDef)),
    ("body", ctypes.POINTER(TactusBodyId)),
)
tactus_destroy_body = _declare(
    "tactus_destroy_body",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
)
tactus_is_body_valid = _declare(
    "tactus_is_body_valid",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("valid", ctypes.POINTER(TactusFlag)),
)
tactus_get_bodies = _declare(
    "tactus_get_bodies",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("bodies", ctypes.POINTER(TactusBodyId)),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_get_body_def = _declare(
    "tactus_get_body_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("def", ctypes.POINTER(TactusBodyDef)),
    ("size", ctypes.c_size_t),
)
tactus_set_body_def = _declare(
    "tactus_set_body_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("def", ctypes.POINTER(TactusBodyDef)),
)
tactus_get_body_kind = _declare(
    "tactus_get_body_kind",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("kind", ctypes.POINTER(TactusBodyKind)),
)
tactus_set_body_kind = _declare(
    "tactus_set_body_kind",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("kind", TactusBodyKind),
)
tactus_get_body_user_data = _declare(
    "tactus_get_body_user_data",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("user_data", ctypes.POINTER(ctypes.c_uint64)),
)
tactus_set_body_user_data = _declare(
    "tactus_set_body_user_data",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("user_data", ctypes.c_uint64),
)
tactus_set_body_enabled = _declare(
    "tactus_set_body_enabled",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("enabled", TactusFlag),
)
tactus_set_gravity_scale = _declare(
    "tactus_set_gravity_scale",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("scale", ctypes.c_float),
)
tactus_set_damping = _declare(
    "tactus_set_damping",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("linear", ctypes.c_float),
    ("angular", ctypes.c_float),
)
tactus_get_body_activity = _declare(
    "tactus_get_body_activity",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("activity", ctypes.POINTER(TactusActivity)),
)
tactus_wake_body = _declare(
    "tactus_wake_body",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
)
tactus_sleep_body = _declare(
    "tactus_sleep_body",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
)
tactus_collider_def_init = _declare(
    "tactus_collider_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusColliderDef)),
    ("size", ctypes.c_size_t),
)
tactus_create_collider = _declare(
    "tactus_create_collider",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("def", ctypes.POINTER(TactusColliderDef)),
    ("collider", ctypes.POINTER(TactusColliderId)),
)
tactus_destroy_collider = _declare(
    "tactus_destroy_collider",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("collider", TactusColliderId),
)
tactus_get_collider_def = _declare(
    "tactus_get_collider_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("collider", TactusColliderId),
    ("def", ctypes.POINTER(TactusColliderDef)),
    ("size", ctypes.c_size_t),
)
tactus_set_collider_def = _declare(
    "tactus_set_collider_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("collider", TactusColliderId),
    ("def", ctypes.POINTER(TactusColliderDef)),
)
tactus_get_collider_body = _declare(
    "tactus_get_collider_body",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("collider", TactusColliderId),
    ("body", ctypes.POINTER(TactusBodyId)),
)
tactus_get_body_colliders = _declare(
    "tactus_get_body_colliders",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("colliders", ctypes.POINTER(TactusColliderId)),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_create_bodies = _declare(
    "tactus_create_bodies",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body_defs", ctypes.POINTER(TactusBodyDef)),
    ("body_count", ctypes.c_size_t),
    ("collider_defs", ctypes.POINTER(TactusColliderDef)),
    ("collider_count", ctypes.c_size_t),
    ("collider_counts", ctypes.POINTER(ctypes.c_uint32)),
    ("bodies", ctypes.POINTER(TactusBodyId)),
    ("colliders", ctypes.POINTER(TactusColliderId)),
)
tactus_destroy_bodies = _declare(
    "tactus_destroy_bodies",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("bodies", ctypes.POINTER(TactusBodyId)),
    ("count", ctypes.c_size_t),
)
tactus_sleep_bodies = _declare(
    "tactus_sleep_bodies",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("bodies", ctypes.POINTER(TactusBodyId)),
    ("count", ctypes.c_size_t),
)
tactus_ignore_collisions = _declare(
    "tactus_ignore_collisions",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body_a", TactusBodyId),
    ("body_b", TactusBodyId),
    ("ignore", TactusFlag),
)
tactus_are_collisions_ignored = _declare(
    "tactus_are_collisions_ignored",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body_a", TactusBodyId),
    ("body_b", TactusBodyId),
    ("ignored", ctypes.POINTER(TactusFlag)),
)
tactus_get_mass = _declare(
    "tactus_get_mass",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("mass", ctypes.POINTER(ctypes.c_float)),
)
tactus_set_mass = _declare(
    "tactus_set_mass",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("mass", ctypes.c_float),
)
tactus_mass_def_init = _declare(
    "tactus_mass_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusMassDef)),
    ("size", ctypes.c_size_t),
)
tactus_get_mass_def = _declare(
    "tactus_get_mass_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("def", ctypes.POINTER(TactusMassDef)),
    ("size", ctypes.c_size_t),
)
tactus_set_mass_def = _declare(
    "tactus_set_mass_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("def", ctypes.POINTER(TactusMassDef)),
)
tactus_split_body = _declare(
    "tactus_split_body",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("colliders", ctypes.POINTER(TactusColliderId)),
    ("count", ctypes.c_size_t),
    ("piece", ctypes.POINTER(TactusBodyId)),
)
tactus_get_interpolated_transform = _declare(
    "tactus_get_interpolated_transform",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("transform", ctypes.POINTER(TactusTransform)),
)
tactus_get_interpolated_transforms = _declare(
    "tactus_get_interpolated_transforms",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("bodies", ctypes.POINTER(TactusBodyId)),
    ("count", ctypes.c_size_t),
    ("transforms", ctypes.POINTER(TactusTransform)),
)
tactus_get_interpolated_matrices = _declare(
    "tactus_get_interpolated_matrices",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("bodies", ctypes.POINTER(TactusBodyId)),
    ("count", ctypes.c_size_t),
    ("origin", TactusPosition),
    ("matrices", ctypes.POINTER(TactusMatrix)),
)
tactus_poll_moved_bodies = _declare(
    "tactus_poll_moved_bodies",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("bodies", ctypes.POINTER(TactusBodyId)),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_set_body_smoothing = _declare(
    "tactus_set_body_smoothing",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("smoothing", TactusSmoothing),
)
tactus_apply_force = _declare(
    "tactus_apply_force",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("force", TactusVec3),
)
tactus_apply_force_at_point = _declare(
    "tactus_apply_force_at_point",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("force", TactusVec3),
    ("point", TactusPosition),
)
tactus_apply_torque = _declare(
    "tactus_apply_torque",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("torque", TactusVec3),
)
tactus_apply_impulse = _declare(
    "tactus_apply_impulse",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("impulse", TactusVec3),
)
tactus_apply_impulse_at_point = _declare(
    "tactus_apply_impulse_at_point",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("impulse", TactusVec3),
    ("point", TactusPosition),
)
tactus_apply_angular_impulse = _declare(
    "tactus_apply_angular_impulse",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("impulse", TactusVec3),
)
tactus_get_transform = _declare(
    "tactus_get_transform",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("transform", ctypes.POINTER(TactusTransform)),
)
tactus_get_transforms = _declare(
    "tactus_get_transforms",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("bodies", ctypes.POINTER(TactusBodyId)),
    ("count", ctypes.c_size_t),
    ("transforms", ctypes.POINTER(TactusTransform)),
)
tactus_teleport_body = _declare(
    "tactus_teleport_body",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("transform", TactusTransform),
)
tactus_teleport_assembly = _declare(
    "tactus_teleport_assembly",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("transform", TactusTransform),
)
tactus_shift_body = _declare(
    "tactus_shift_body",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("translation", TactusPosition),
)
tactus_shift_origin = _declare(
    "tactus_shift_origin",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("translation", TactusPosition),
)
tactus_set_position_axes = _declare(
    "tactus_set_position_axes",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("position", TactusPosition),
    ("axes", TactusAxes),
)
tactus_set_rotation = _declare(
    "tactus_set_rotation",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("rotation", TactusQuat),
)
tactus_get_linear_velocity = _declare(
    "tactus_get_linear_velocity",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("velocity", ctypes.POINTER(TactusVec3)),
)
tactus_set_linear_velocity = _declare(
    "tactus_set_linear_velocity",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("velocity", TactusVec3),
)
tactus_set_linear_velocity_axes = _declare(
    "tactus_set_linear_velocity_axes",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("velocity", TactusVec3),
    ("axes", TactusAxes),
)
tactus_get_angular_velocity = _declare(
    "tactus_get_angular_velocity",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("velocity", ctypes.POINTER(TactusVec3)),
)
tactus_set_angular_velocity = _declare(
    "tactus_set_angular_velocity",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("velocity", TactusVec3),
)
tactus_set_angular_velocity_axes = _declare(
    "tactus_set_angular_velocity_axes",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("velocity", TactusVec3),
    ("axes", TactusAxes),
)
tactus_get_point_velocity = _declare(
    "tactus_get_point_velocity",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("point", TactusPosition),
    ("velocity", ctypes.POINTER(TactusVec3)),
)
tactus_character_def_init = _declare(
    "tactus_character_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusCharacterDef)),
    ("size", ctypes.c_size_t),
)
tactus_create_character = _declare(
    "tactus_create_character",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("def", ctypes.POINTER(TactusCharacterDef)),
    ("body", ctypes.POINTER(TactusBodyId)),
)
tactus_steer_character = _declare(
    "tactus_steer_character",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("character", TactusBodyId),
    ("velocity", TactusVec3),
    ("jump_speed", ctypes.c_float),
)
tactus_move_character = _declare(
    "tactus_move_character",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("character", TactusBodyId),
    ("displacement", TactusVec3),
)
tactus_turn_character = _declare(
    "tactus_turn_character",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("character", TactusBodyId),
    ("rotation", TactusQuat),
)
tactus_resize_character = _declare(
    "tactus_resize_character",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("character", TactusBodyId),
    ("radius", ctypes.c_float),
    ("height", ctypes.c_float),
    ("has_room", ctypes.POINTER(TactusFlag)),
)
tactus_get_character_def = _declare(
    "tactus_get_character_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("character", TactusBodyId),
    ("def", ctypes.POINTER(TactusCharacterDef)),
    ("size", ctypes.c_size_t),
)
tactus_set_character_def = _declare(
    "tactus_set_character_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("character", TactusBodyId),
    ("def", ctypes.POINTER(TactusCharacterDef)),
)
tactus_get_character_state = _declare(
    "tactus_get_character_state",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("character", TactusBodyId),
    ("state", ctypes.POINTER(TactusCharacterState)),
    ("size", ctypes.c_size_t),
)
tactus_get_character_hits = _declare(
    "tactus_get_character_hits",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("character", TactusBodyId),
    ("hits", ctypes.POINTER(TactusHit)),
    ("hit_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_move_kinematic = _declare(
    "tactus_move_kinematic",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("transform", TactusTransform),
)
tactus_move_kinematics = _declare(
    "tactus_move_kinematics",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("bodies", ctypes.POINTER(TactusBodyId)),
    ("transforms", ctypes.POINTER(TactusTransform)),
    ("count", ctypes.c_size_t),
)
tactus_attach_body = _declare(
    "tactus_attach_body",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("child", TactusBodyId),
    ("parent", TactusBodyId),
    ("offset", TactusTransform),
)
tactus_detach_body = _declare(
    "tactus_detach_body",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("child", TactusBodyId),
)
tactus_get_attachment = _declare(
    "tactus_get_attachment",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("child", TactusBodyId),
    ("parent", ctypes.POINTER(TactusBodyId)),
    ("offset", ctypes.POINTER(TactusTransform)),
)
tactus_grip_def_init = _declare(
    "tactus_grip_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusGripDef)),
    ("size", ctypes.c_size_t),
)
tactus_grip_body = _declare(
    "tactus_grip_body",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("def", ctypes.POINTER(TactusGripDef)),
)
tactus_get_grip_def = _declare(
    "tactus_get_grip_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("def", ctypes.POINTER(TactusGripDef)),
    ("size", ctypes.c_size_t),
)
tactus_drop_body = _declare(
    "tactus_drop_body",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
)
tactus_throw_body = _declare(
    "tactus_throw_body",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("velocity", TactusVec3),
    ("spin", TactusVec3),
)
tactus_joint_def_init = _declare(
    "tactus_joint_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusJointDef)),
    ("size", ctypes.c_size_t),
)
tactus_create_joint = _declare(
    "tactus_create_joint",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("def", ctypes.POINTER(TactusJointDef)),
    ("joint", ctypes.POINTER(TactusJointId)),
)
tactus_destroy_joint = _declare(
    "tactus_destroy_joint",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("joint", TactusJointId),
)
tactus_get_joint_def = _declare(
    "tactus_get_joint_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("joint", TactusJointId),
    ("def", ctypes.POINTER(TactusJointDef)),
    ("size", ctypes.c_size_t),
)
tactus_set_joint_def = _declare(
    "tactus_set_joint_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("joint", TactusJointId),
    ("def", ctypes.POINTER(TactusJointDef)),
)
tactus_get_joint_state = _declare(
    "tactus_get_joint_state",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("joint", TactusJointId),
    ("state", ctypes.POINTER(TactusJointState)),
    ("size", ctypes.c_size_t),
)
tactus_get_body_joints = _declare(
    "tactus_get_body_joints",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("joints", ctypes.POINTER(TactusJointId)),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_joint_axis_def_init = _declare(
    "tactus_joint_axis_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusJointAxisDef)),
    ("size", ctypes.c_size_t),
)
tactus_get_joint_axis_def = _declare(
    "tactus_get_joint_axis_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("joint", TactusJointId),
    ("axis", TactusJointAxis),
    ("def", ctypes.POINTER(TactusJointAxisDef)),
    ("size", ctypes.c_size_t),
)
tactus_set_joint_axis_def = _declare(
    "tactus_set_joint_axis_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("joint", TactusJointId),
    ("axis", TactusJointAxis),
    ("def", ctypes.POINTER(TactusJointAxisDef)),
)
tactus_set_joint_limits = _declare(
    "tactus_set_joint_limits",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("joint", TactusJointId),
    ("axis", TactusJointAxis),
    ("lower", ctypes.c_float),
    ("upper", ctypes.c_float),
)
tactus_set_joint_motor = _declare(
    "tactus_set_joint_motor",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("joint", TactusJointId),
    ("axis", TactusJointAxis),
    ("speed", ctypes.c_float),
    ("max_force", ctypes.c_float),
)
tactus_set_joint_spring = _declare(
    "tactus_set_joint_spring",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("joint", TactusJointId),
    ("axis", TactusJointAxis),
    ("target", ctypes.c_float),
    ("hertz", ctypes.c_float),
    ("damping_ratio", ctypes.c_float),
)
tactus_set_joint_target_rotation = _declare(
    "tactus_set_joint_target_rotation",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("joint", TactusJointId),
    ("rotation", TactusQuat),
)
tactus_create_joint_at = _declare(
    "tactus_create_joint_at",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("def", ctypes.POINTER(TactusJointDef)),
    ("point", TactusPosition),
    ("axis", TactusVec3),
    ("joint", ctypes.POINTER(TactusJointId)),
)
tactus_create_joint_with_axes = _declare(
    "tactus_create_joint_with_axes",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("def", ctypes.POINTER(TactusJointDef)),
    ("point", TactusPosition),
    ("x_axis", TactusVec3),
    ("y_axis", TactusVec3),
    ("joint", ctypes.POINTER(TactusJointId)),
)
tactus_create_joint_between = _declare(
    "tactus_create_joint_between",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("def", ctypes.POINTER(TactusJointDef)),
    ("point_a", TactusPosition),
    ("point_b", TactusPosition),
    ("joint", ctypes.POINTER(TactusJointId)),
)
tactus_bone_def_init = _declare(
    "tactus_bone_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusBoneDef)),
    ("size", ctypes.c_size_t),
)
tactus_ragdoll_def_init = _declare(
    "tactus_ragdoll_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusRagdollDef)),
    ("size", ctypes.c_size_t),
)
tactus_create_ragdoll = _declare(
    "tactus_create_ragdoll",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("def", ctypes.POINTER(TactusRagdollDef)),
    ("ragdoll", ctypes.POINTER(TactusRagdollId)),
)
tactus_destroy_ragdoll = _declare(
    "tactus_destroy_ragdoll",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("ragdoll", TactusRagdollId),
)
tactus_set_ragdoll_mode = _declare(
    "tactus_set_ragdoll_mode",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("ragdoll", TactusRagdollId),
    ("mode", TactusRagdollMode),
)
tactus_get_ragdoll_mode = _declare(
    "tactus_get_ragdoll_mode",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("ragdoll", TactusRagdollId),
    ("mode", ctypes.POINTER(TactusRagdollMode)),
)
tactus_set_ragdoll_drive = _declare(
    "tactus_set_ragdoll_drive",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("ragdoll", TactusRagdollId),
    ("hertz", ctypes.c_float),
    ("damping_ratio", ctypes.c_float),
    ("max_torque", ctypes.c_float),
)
tactus_get_ragdoll_drive = _declare(
    "tactus_get_ragdoll_drive",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("ragdoll", TactusRagdollId),
    ("hertz", ctypes.POINTER(ctypes.c_float)),
    ("damping_ratio", ctypes.POINTER(ctypes.c_float)),
    ("max_torque", ctypes.POINTER(ctypes.c_float)),
)
tactus_set_ragdoll_pose = _declare(
    "tactus_set_ragdoll_pose",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("ragdoll", TactusRagdollId),
    ("transforms", ctypes.POINTER(TactusTransform)),
    ("count", ctypes.c_size_t),
)
tactus_teleport_ragdoll = _declare(
    "tactus_teleport_ragdoll",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("ragdoll", TactusRagdollId),
    ("transforms", ctypes.POINTER(TactusTransform)),
    ("count", ctypes.c_size_t),
)
tactus_get_ragdoll_bodies = _declare(
    "tactus_get_ragdoll_bodies",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("ragdoll", TactusRagdollId),
    ("bodies", ctypes.POINTER(TactusBodyId)),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_get_ragdoll_joints = _declare(
    "tactus_get_ragdoll_joints",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("ragdoll", TactusRagdollId),
    ("joints", ctypes.POINTER(TactusJointId)),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_vehicle_def_init = _declare(
    "tactus_vehicle_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusVehicleDef)),
    ("size", ctypes.c_size_t),
)
tactus_create_vehicle = _declare(
    "tactus_create_vehicle",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("def", ctypes.POINTER(TactusVehicleDef)),
    ("vehicle", ctypes.POINTER(TactusVehicleId)),
)
tactus_destroy_vehicle = _declare(
    "tactus_destroy_vehicle",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("vehicle", TactusVehicleId),
)
tactus_get_vehicle_def = _declare(
    "tactus_get_vehicle_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("vehicle", TactusVehicleId),
    ("def", ctypes.POINTER(TactusVehicleDef)),
    ("size", ctypes.c_size_t),
)
tactus_set_vehicle_def = _declare(
    "tactus_set_vehicle_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("vehicle", TactusVehicleId),
    ("def", ctypes.POINTER(TactusVehicleDef)),
)
tactus_set_vehicle_input = _declare(
    "tactus_set_vehicle_input",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("vehicle", TactusVehicleId),
    ("throttle", ctypes.c_float),
    ("brake", ctypes.c_float),
    ("steering", ctypes.c_float),
    ("handbrake", ctypes.c_float),
)
tactus_set_vehicle_gear = _declare(
    "tactus_set_vehicle_gear",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("vehicle", TactusVehicleId),
    ("gear", ctypes.c_int32),
)
tactus_get_vehicle_state = _declare(
    "tactus_get_vehicle_state",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("vehicle", TactusVehicleId),
    ("state", ctypes.POINTER(TactusVehicleState)),
    ("size", ctypes.c_size_t),
)
tactus_get_body_vehicle = _declare(
    "tactus_get_body_vehicle",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("vehicle", ctypes.POINTER(TactusVehicleId)),
)
tactus_wheel_def_init = _declare(
    "tactus_wheel_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusWheelDef)),
    ("size", ctypes.c_size_t),
)
tactus_get_wheel_def = _declare(
    "tactus_get_wheel_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("vehicle", TactusVehicleId),
    ("wheel", ctypes.c_uint32),
    ("def", ctypes.POINTER(TactusWheelDef)),
    ("size", ctypes.c_size_t),
)
tactus_set_wheel_def = _declare(
    "tactus_set_wheel_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("vehicle", TactusVehicleId),
    ("wheel", ctypes.c_uint32),
    ("def", ctypes.POINTER(TactusWheelDef)),
)
tactus_get_wheel_state = _declare(
    "tactus_get_wheel_state",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("vehicle", TactusVehicleId),
    ("wheel", ctypes.c_uint32),
    ("state", ctypes.POINTER(TactusWheelState)),
    ("size", ctypes.c_size_t),
)
tactus_get_wheel_transforms = _declare(
    "tactus_get_wheel_transforms",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("vehicle", TactusVehicleId),
    ("transforms", ctypes.POINTER(TactusTransform)),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_cloth_def_init = _declare(
    "tactus_cloth_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusClothDef)),
    ("size", ctypes.c_size_t),
)
tactus_create_cloth = _declare(
    "tactus_create_cloth",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("def", ctypes.POINTER(TactusClothDef)),
    ("cloth", ctypes.POINTER(TactusClothId)),
)
tactus_destroy_cloth = _declare(
    "tactus_destroy_cloth",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
)
tactus_get_cloths = _declare(
    "tactus_get_cloths",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloths", ctypes.POINTER(TactusClothId)),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_get_cloth_def = _declare(
    "tactus_get_cloth_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
    ("def", ctypes.POINTER(TactusClothDef)),
    ("size", ctypes.c_size_t),
)
tactus_set_cloth_def = _declare(
    "tactus_set_cloth_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
    ("def", ctypes.POINTER(TactusClothDef)),
)
tactus_set_cloth_wind = _declare(
    "tactus_set_cloth_wind",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
    ("wind", TactusVec3),
)
tactus_get_cloth_activity = _declare(
    "tactus_get_cloth_activity",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
    ("activity", ctypes.POINTER(TactusActivity)),
)
tactus_wake_cloth = _declare(
    "tactus_wake_cloth",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
)
tactus_pin_cloth = _declare(
    "tactus_pin_cloth",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
    ("vertex", ctypes.c_uint32),
    ("body", TactusBodyId),
)
tactus_pin_cloth_at = _declare(
    "tactus_pin_cloth_at",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
    ("vertex", ctypes.c_uint32),
    ("body", TactusBodyId),
    ("point", TactusPosition),
)
tactus_unpin_cloth = _declare(
    "tactus_unpin_cloth",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
    ("vertex", ctypes.c_uint32),
)
tactus_set_cloth_carrier = _declare(
    "tactus_set_cloth_carrier",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
    ("body", TactusBodyId),
)
tactus_get_cloth_carrier = _declare(
    "tactus_get_cloth_carrier",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
    ("body", ctypes.POINTER(TactusBodyId)),
)
tactus_skin_cloth = _declare(
    "tactus_skin_cloth",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
    ("body", TactusBodyId),
    ("max_distances", ctypes.POINTER(ctypes.c_float)),
    ("backstops", ctypes.POINTER(ctypes.c_float)),
    ("count", ctypes.c_size_t),
)
tactus_set_cloth_targets = _declare(
    "tactus_set_cloth_targets",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
    ("targets", ctypes.POINTER(TactusVec3)),
    ("count", ctypes.c_size_t),
)
tactus_get_cloth_vertices = _declare(
    "tactus_get_cloth_vertices",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
    ("origin", TactusPosition),
    ("vertices", ctypes.POINTER(TactusVec3)),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_get_interpolated_cloth = _declare(
    "tactus_get_interpolated_cloth",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
    ("origin", TactusPosition),
    ("vertices", ctypes.POINTER(TactusVec3)),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_get_interpolated_cloth_with_normals = _declare(
    "tactus_get_interpolated_cloth_with_normals",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("cloth", TactusClothId),
    ("origin", TactusPosition),
    ("vertices", ctypes.POINTER(TactusVec3)),
    ("normals", ctypes.POINTER(TactusVec3)),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_get_contacts = _declare(
    "tactus_get_contacts",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("contacts", ctypes.POINTER(TactusContact)),
    ("contact_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_get_body_contacts = _declare(
    "tactus_get_body_contacts",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("contacts", ctypes.POINTER(TactusContact)),
    ("contact_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_poll_events = _declare(
    "tactus_poll_events",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("events", ctypes.POINTER(TactusEvent)),
    ("event_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_get_dropped_event_count = _declare(
    "tactus_get_dropped_event_count",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("count", ctypes.POINTER(ctypes.c_uint64)),
)
tactus_volume_def_init = _declare(
    "tactus_volume_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusVolumeDef)),
    ("size", ctypes.c_size_t),
)
tactus_set_volume_def = _declare(
    "tactus_set_volume_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("collider", TactusColliderId),
    ("def", ctypes.POINTER(TactusVolumeDef)),
)
tactus_get_volume_def = _declare(
    "tactus_get_volume_def",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("collider", TactusColliderId),
    ("def", ctypes.POINTER(TactusVolumeDef)),
    ("size", ctypes.c_size_t),
)
tactus_has_volume = _declare(
    "tactus_has_volume",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("collider", TactusColliderId),
    ("has_volume", ctypes.POINTER(TactusFlag)),
)
tactus_clear_volume = _declare(
    "tactus_clear_volume",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("collider", TactusColliderId),
)
tactus_get_immersion = _declare(
    "tactus_get_immersion",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("body", TactusBodyId),
    ("immersion", ctypes.POINTER(TactusImmersion)),
    ("size", ctypes.c_size_t),
)
tactus_query_filter_init = _declare(
    "tactus_query_filter_init",
    TactusStatus,
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("size", ctypes.c_size_t),
)
tactus_cast_ray = _declare(
    "tactus_cast_ray",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("origin", TactusPosition),
    ("translation", TactusVec3),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("hit", ctypes.POINTER(TactusHit)),
    ("size", ctypes.c_size_t),
)
tactus_cast_ray_any = _declare(
    "tactus_cast_ray_any",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("origin", TactusPosition),
    ("translation", TactusVec3),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("hit", ctypes.POINTER(TactusHit)),
    ("size", ctypes.c_size_t),
)
tactus_cast_ray_all = _declare(
    "tactus_cast_ray_all",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("origin", TactusPosition),
    ("translation", TactusVec3),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("hits", ctypes.POINTER(TactusHit)),
    ("hit_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_cast_rays = _declare(
    "tactus_cast_rays",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("origins", ctypes.POINTER(TactusPosition)),
    ("translations", ctypes.POINTER(TactusVec3)),
    ("count", ctypes.c_size_t),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("hits", ctypes.POINTER(TactusHit)),
    ("hit_size", ctypes.c_size_t),
)
tactus_find_closest_point = _declare(
    "tactus_find_closest_point",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("point", TactusPosition),
    ("max_distance", ctypes.c_float),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("closest", ctypes.POINTER(TactusClosestPoint)),
    ("size", ctypes.c_size_t),
)
tactus_cast_shape = _declare(
    "tactus_cast_shape",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("shape", TactusShapeId),
    ("transform", TactusTransform),
    ("translation", TactusVec3),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("hit", ctypes.POINTER(TactusHit)),
    ("size", ctypes.c_size_t),
)
tactus_cast_sphere = _declare(
    "tactus_cast_sphere",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("radius", ctypes.c_float),
    ("centre", TactusPosition),
    ("translation", TactusVec3),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("hit", ctypes.POINTER(TactusHit)),
    ("size", ctypes.c_size_t),
)
tactus_cast_capsule = _declare(
    "tactus_cast_capsule",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("half_height", ctypes.c_float),
    ("radius", ctypes.c_float),
    ("transform", TactusTransform),
    ("translation", TactusVec3),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("hit", ctypes.POINTER(TactusHit)),
    ("size", ctypes.c_size_t),
)
tactus_cast_box = _declare(
    "tactus_cast_box",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("half_extents", TactusVec3),
    ("transform", TactusTransform),
    ("translation", TactusVec3),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("hit", ctypes.POINTER(TactusHit)),
    ("size", ctypes.c_size_t),
)
tactus_overlap_shape = _declare(
    "tactus_overlap_shape",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("shape", TactusShapeId),
    ("transform", TactusTransform),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("overlaps", ctypes.POINTER(TactusOverlap)),
    ("overlap_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_overlap_sphere = _declare(
    "tactus_overlap_sphere",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("radius", ctypes.c_float),
    ("centre", TactusPosition),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("overlaps", ctypes.POINTER(TactusOverlap)),
    ("overlap_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_overlap_capsule = _declare(
    "tactus_overlap_capsule",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("half_height", ctypes.c_float),
    ("radius", ctypes.c_float),
    ("transform", TactusTransform),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("overlaps", ctypes.POINTER(TactusOverlap)),
    ("overlap_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_overlap_box = _declare(
    "tactus_overlap_box",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("half_extents", TactusVec3),
    ("transform", TactusTransform),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("overlaps", ctypes.POINTER(TactusOverlap)),
    ("overlap_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_collide_shape = _declare(
    "tactus_collide_shape",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("shape", TactusShapeId),
    ("transform", TactusTransform),
    ("margin", ctypes.c_float),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("contacts", ctypes.POINTER(TactusShapeContact)),
    ("contact_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_collide_sphere = _declare(
    "tactus_collide_sphere",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("radius", ctypes.c_float),
    ("centre", TactusPosition),
    ("margin", ctypes.c_float),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("contacts", ctypes.POINTER(TactusShapeContact)),
    ("contact_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_collide_capsule = _declare(
    "tactus_collide_capsule",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("half_height", ctypes.c_float),
    ("radius", ctypes.c_float),
    ("transform", TactusTransform),
    ("margin", ctypes.c_float),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("contacts", ctypes.POINTER(TactusShapeContact)),
    ("contact_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_collide_box = _declare(
    "tactus_collide_box",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("half_extents", TactusVec3),
    ("transform", TactusTransform),
    ("margin", ctypes.c_float),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("contacts", ctypes.POINTER(TactusShapeContact)),
    ("contact_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_explosion_def_init = _declare(
    "tactus_explosion_def_init",
    TactusStatus,
    ("def", ctypes.POINTER(TactusExplosionDef)),
    ("size", ctypes.c_size_t),
)
tactus_explode = _declare(
    "tactus_explode",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("def", ctypes.POINTER(TactusExplosionDef)),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
)
tactus_get_explosion_hits = _declare(
    "tactus_get_explosion_hits",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("def", ctypes.POINTER(TactusExplosionDef)),
    ("filter", ctypes.POINTER(TactusQueryFilter)),
    ("hits", ctypes.POINTER(TactusExplosionHit)),
    ("hit_size", ctypes.c_size_t),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_take_snapshot = _declare(
    "tactus_take_snapshot",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("snapshot", ctypes.POINTER(ctypes.c_void_p)),
)
tactus_restore_snapshot = _declare(
    "tactus_restore_snapshot",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("snapshot", ctypes.c_void_p),
)
tactus_destroy_snapshot = _declare(
    "tactus_destroy_snapshot",
    TactusStatus,
    ("snapshot", ctypes.c_void_p),
)
tactus_get_snapshot_size = _declare(
    "tactus_get_snapshot_size",
    TactusStatus,
    ("snapshot", ctypes.c_void_p),
    ("bytes", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_get_state_hash = _declare(
    "tactus_get_state_hash",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("hash", ctypes.POINTER(ctypes.c_uint64)),
)
tactus_set_allocator = _declare(
    "tactus_set_allocator",
    TactusStatus,
    ("allocate", TactusAllocate),
    ("deallocate", TactusDeallocate),
    ("user_data", ctypes.c_void_p),
)
tactus_get_debug_lines = _declare(
    "tactus_get_debug_lines",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("flags", TactusDebugDraw),
    ("origin", TactusPosition),
    ("max_distance", ctypes.c_float),
    ("lines", ctypes.POINTER(TactusDebugLine)),
    ("capacity", ctypes.c_size_t),
    ("count", ctypes.POINTER(ctypes.c_size_t)),
)
tactus_set_log_callback = _declare(
    "tactus_set_log_callback",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("callback", TactusLogCallback),
    ("user_data", ctypes.c_void_p),
)
tactus_get_profile = _declare(
    "tactus_get_profile",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("span", TactusProfileSpan),
    ("profile", ctypes.POINTER(TactusProfile)),
    ("size", ctypes.c_size_t),
)
tactus_set_zone_callbacks = _declare(
    "tactus_set_zone_callbacks",
    TactusStatus,
    ("solver", ctypes.c_void_p),
    ("begin", TactusZoneCallback),
    ("end", TactusZoneCallback),
    ("user_data", ctypes.c_void_p),
)
