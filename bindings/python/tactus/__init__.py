"""3D physics with the frame loop built in. Start from `Solver`.

Units are metres, seconds, kilograms and radians. Axes are right-handed, and y is up by default.
"""

from . import options, raw
from ._arrays import DEBUG_LINE_DTYPE, HIT_DTYPE, TRANSFORM_DTYPE, TRIANGLE_DTYPE, ids
from ._body import Attachment, Body
from ._character import Character
from ._cloth import Cloth
from ._collider import Collider
from ._enums import (
    Activity,
    Axes,
    BodyKind,
    BodyKinds,
    Combine,
    DebugDraw,
    EventKind,
    GroundState,
    HookPhase,
    JointAxis,
    JointKind,
    ProfileSpan,
    RagdollMode,
    ShapeKind,
    SimdLevel,
    Smoothing,
    SyncMode,
    WarningKind,
)
from ._errors import (
    BusyError,
    Error,
    InvalidArgumentError,
    InvalidIdError,
    InvalidStateError,
    LimitError,
    OutOfMemoryError,
    PoisonedError,
)
from ._frame import Hook
from ._joint import Joint
from ._process import set_allocator, version
from ._ragdoll import Bone, Ragdoll, RagdollDrive
from ._records import (
    BodyDef,
    Candidate,
    CharacterDef,
    CharacterState,
    ClosestPoint,
    ClothDef,
    ColliderDef,
    Contact,
    Event,
    ExplosionHit,
    GripDef,
    Hit,
    Immersion,
    JointAxisDef,
    JointDef,
    JointState,
    MassDef,
    Overlap,
    Profile,
    ShapeContact,
    ShapeInfo,
    SolverDef,
    TimeInfo,
    VehicleDef,
    VehicleState,
    VolumeDef,
    WheelDef,
    WheelState,
)
from ._shape import NO_MATERIAL, Material, Shape
from ._snapshot import Snapshot
from ._solver import Solver
from ._values import Bounds, Quat, QuatLike, Transform, TransformLike, Vec3, Vec3Like
from ._vehicle import Vehicle

__all__ = [
    "Activity",
    "Attachment",
    "Axes",
    "Body",
    "BodyDef",
    "BodyKind",
    "BodyKinds",
    "Bone",
    "Bounds",
    "BusyError",
    "Candidate",
    "Character",
    "CharacterDef",
    "CharacterState",
    "ClosestPoint",
    "Cloth",
    "ClothDef",
    "Collider",
    "Combine",
    "ColliderDef",
    "Contact",
    "DEBUG_LINE_DTYPE",
    "DebugDraw",
    "Error",
    "Event",
    "EventKind",
    "ExplosionHit",
    "GripDef",
    "GroundState",
    "HIT_DTYPE",
    "Hit",
    "Hook",
    "HookPhase",
    "Immersion",
    "InvalidArgumentError",
    "InvalidIdError",
    "InvalidStateError",
    "Joint",
    "JointAxis",
    "JointAxisDef",
    "JointDef",
    "JointKind",
    "JointState",
    "LimitError",
    "MassDef",
    "Material",
    "NO_MATERIAL",
    "OutOfMemoryError",
    "Overlap",
    "PoisonedError",
    "Profile",
    "ProfileSpan",
    "Quat",
    "QuatLike",
    "Ragdoll",
    "RagdollDrive",
    "RagdollMode",
    "Shape",
    "ShapeContact",
    "ShapeInfo",
    "ShapeKind",
    "SimdLevel",
    "Smoothing",
    "Snapshot",
    "Solver",
    "SolverDef",
    "SyncMode",
    "TRANSFORM_DTYPE",
    "TRIANGLE_DTYPE",
    "TimeInfo",
    "Transform",
    "TransformLike",
    "Vec3",
    "Vec3Like",
    "Vehicle",
    "VehicleDef",
    "VehicleState",
    "VolumeDef",
    "WarningKind",
    "WheelDef",
    "WheelState",
    "ids",
    "options",
    "raw",
    "set_allocator",
    "version",
]

__version__ = ".".join(map(str, version()))

# Tracebacks then name each exception as it is imported.
for _public in map(globals().get, __all__):
    if isinstance(_public, type) and issubclass(_public, Exception):
        _public.__module__ = __name__
