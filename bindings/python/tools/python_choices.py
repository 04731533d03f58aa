"""What the Python package chooses for itself: its types, and which structs are records or keywords."""

# Python types, as read and as written.
TYPES = {
    "float": ("float", "float"),
    "double": ("float", "float"),
    "int32_t": ("int", "int"),
    "uint32_t": ("int", "int"),
    "uint64_t": ("int", "int"),
    "TactusFlag": ("bool", "bool"),
    "TactusVec3": ("Vec3", "Vec3Like"),
    "TactusPosition": ("Vec3", "Vec3Like"),
    "TactusQuat": ("Quat", "QuatLike"),
    "TactusTransform": ("Transform", "TransformLike"),
    "TactusBounds": ("Bounds", "Bounds"),
    "TactusBodyId": ("Body | None", "Body | None"),
    "TactusColliderId": ("Collider | None", "Collider | None"),
    "TactusJointId": ("Joint | None", "Joint | None"),
    "TactusShapeId": ("Shape", "Shape"),
}
# Arrays that are among the keywords, by the type of their items. Other arrays are named parameters.
ARRAYS = {"TactusBodyId": "IdsLike"}
# Callbacks that are among the keywords. Other callbacks are named parameters.
CALLBACKS = {"TactusQueryPredicate": "Predicate | None"}
# Queries give None in place of a record with no body, so these always have one.
ALWAYS_FILLED = {"Candidate", "ClosestPoint", "Contact", "Hit", "Overlap", "ShapeContact"}

# Structs that become frozen dataclasses.
RECORDS = [
    "BodyDef",
    "Candidate",
    "CharacterDef",
    "CharacterState",
    "ClosestPoint",
    "ClothDef",
    "ColliderDef",
    "Contact",
    "Event",
    "ExplosionHit",
    "GripDef",
    "Hit",
    "Immersion",
    "JointAxisDef",
    "JointDef",
    "JointState",
    "MassDef",
    "Overlap",
    "Profile",
    "ShapeContact",
    "ShapeInfo",
    "SolverDef",
    "TimeInfo",
    "VehicleDef",
    "VehicleState",
    "VolumeDef",
    "WheelDef",
    "WheelState",
]
# Records that the host also makes, from keywords, since they are passed in lists.
MADE_BY_HOST = ["WheelDef"]

# Structs that are filled from keywords, with the fields that are named parameters instead.
OPTIONS = {
    "BodyDef": [],
    "BoneDef": ["parent", "shape"],
    "CharacterDef": [],
    "ClothDef": [],
    "ColliderDef": ["shape"],
    "DecompositionDef": [],
    "ExplosionDef": ["position"],
    "GripDef": ["holder"],
    "JointAxisDef": [],
    "JointDef": ["kind", "body_a", "body_b"],
    "MassDef": [],
    "QueryFilter": [],
    "RagdollDef": [],
    "SolverDef": [],
    "VehicleDef": ["body"],
    "VolumeDef": [],
    "WheelDef": [],
}
