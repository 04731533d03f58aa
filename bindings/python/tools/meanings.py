"""What the header's C types leave unsaid: which integers are enums or flags, and which fields Python takes."""

import re

# By the prefix of the constants. One that contains another comes before it.
ENUMS = {
    "ACTIVITY": ("Activity", "IntEnum", "Whether a body or a cloth is being simulated."),
    "AXIS": ("Axes", "IntFlag", "A set of the world's axes."),
    "BODY": ("BodyKind", "IntEnum", "What moves a body."),
    "DEBUG_DRAW": ("DebugDraw", "IntFlag", "What the debug lines show."),
    "EVENT": ("EventKind", "IntEnum", "What an event tells of."),
    "GROUND_STATE": ("GroundState", "IntEnum", "What is under a character's feet."),
    "HOOK": ("HookPhase", "IntEnum", "When a hook runs."),
    "JOINT_AXIS": ("JointAxis", "IntEnum", "One of a joint's degrees of freedom."),
    "JOINT": ("JointKind", "IntEnum", "Which axes a joint has."),
    "PROFILE": ("ProfileSpan", "IntEnum", "The stretch of time that a profile covers."),
    "QUERY": ("BodyKinds", "IntFlag", "The kinds of body that a query sees."),
    "RAGDOLL": ("RagdollMode", "IntEnum", "How a ragdoll follows its pose."),
    "SIMD_LEVEL": ("SimdLevel", "IntEnum", "A width of vector instructions."),
    "SMOOTHING": ("Smoothing", "IntEnum", "How a body is drawn between steps."),
    "SYNC_MODE": ("SyncMode", "IntEnum", "When a frame's steps run and complete."),
    "WARNING": ("WarningKind", "IntEnum", "What a line of the log is about."),
}
NOT_ENUMS = ("ERROR_", "NO_BONE", "OK", "VERSION_")

# Fields whose comments do not name their enum.
ENUM_FIELDS = {"locked_angular_axes": "Axes", "joint_kind": "JointKind"}
BOOLEAN_FIELD = re.compile(r"(always|collide|enable|include|is|pushes|report|steady|use)_.*")
# Arrays that are among the keywords.
ARRAY_FIELDS = {"ignored_bodies": "IdsLike"}

# Python types, as read and as written.
TYPES = {
    "float": ("float", "float"),
    "double": ("float", "float"),
    "TactusVec3": ("Vec3", "Vec3Like"),
    "TactusPosition": ("Vec3", "Vec3Like"),
    "TactusQuat": ("Quat", "QuatLike"),
    "TactusTransform": ("Transform", "TransformLike"),
    "TactusBodyId": ("Body | None", "Body | None"),
    "TactusColliderId": ("Collider | None", "Collider | None"),
    "TactusJointId": ("Joint | None", "Joint | None"),
    "TactusShapeId": ("Shape", "Shape"),
}
# Queries give None in place of a record with no body, so these always have one.
ALWAYS_FILLED = {"ClosestPoint", "Contact", "Hit", "Overlap"}

# Structs that become frozen dataclasses.
RECORDS = [
    "BodyDef",
    "CharacterDef",
    "CharacterState",
    "ClosestPoint",
    "ClothDef",
    "ColliderDef",
    "Contact",
    "Event",
    "Hit",
    "JointAxisDef",
    "JointDef",
    "JointState",
    "MassDef",
    "Overlap",
    "Profile",
    "SolverDef",
    "TimeInfo",
]

# Structs that are filled from keywords, with the fields that only creation takes.
OPTIONS = {
    "BodyDef": ["transform", "linear_velocity", "angular_velocity"],
    "BoneDef": [],
    "CharacterDef": ["position"],
    "ClothDef": ["transform", "weld_distance"],
    "ColliderDef": [],
    "DecompositionDef": [],
    "JointAxisDef": [],
    "JointDef": [],
    "MassDef": [],
    "QueryFilter": [],
    "RagdollDef": [],
    "SolverDef": ["thread_count", "max_simd_level"],
}

# Fields that are named parameters, and so not among the keywords.
PARAMETERS = {"BoneDef": ["parent", "shape"], "ColliderDef": ["shape"], "JointDef": ["kind", "body_a", "body_b"]}
