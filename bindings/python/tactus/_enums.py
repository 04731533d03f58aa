# Generated from bindings/api.json. Do not edit; run tests/bless.sh.
"""The enums and flags."""

from enum import IntEnum, IntFlag


class Activity(IntEnum):
    """Whether a body or a cloth is being simulated."""

    AWAKE = 0
    """Moved by each step."""
    ASLEEP = 1
    """At rest, and free of cost until something wakes it. A kinematic body is asleep whenever it stands still."""
    OUT_OF_RANGE = 2
    """Too far from every observer. It keeps its pose and velocity."""
    INERT = 3
    """Static or disabled."""


class Axes(IntFlag):
    """A set of the world's axes."""

    X = 1
    Y = 2
    Z = 4
    ALL = 7


class BodyKind(IntEnum):
    """What moves a body."""

    STATIC = 0
    """Moves only by teleport."""
    KINEMATIC = 1
    """Moved by the host, by poses, by a velocity or as an attachment. It pushes dynamic bodies and is never pushed."""
    DYNAMIC = 2
    """Moved by gravity, forces and contacts."""


class BodyKinds(IntFlag):
    """The kinds of body that a query sees."""

    STATIC = 1
    KINEMATIC = 2
    DYNAMIC = 4
    ALL = 7


class Combine(IntEnum):
    """How a pair's two values become one. Where its colliders differ, the rule with the higher number holds."""

    DEFAULT = 0
    """The other collider's rule or, if it has none, the geometric mean for friction and the greater for
    restitution.
    """
    GEOMETRIC_MEAN = 1
    """The square root of the product."""
    AVERAGE = 2
    """Half the sum."""
    MINIMUM = 3
    """The lesser."""
    MULTIPLY = 4
    """The product."""
    MAXIMUM = 5
    """The greater."""


class DebugDraw(IntFlag):
    """What the debug lines show."""

    SHAPES = 1
    """The wireframe of each collider, but for characters' capsules."""
    JOINTS = 2
    """Each joint's two frames, and lines to its bodies."""
    CONTACTS = 4
    """Each contact point and its normal, whether or not the pair reports contacts. While steps are running these
    are the points from before they started, which are kept only if they have been asked for lately.
    """
    BOUNDS = 8
    """The box around each collider, along the world's axes."""
    CHARACTERS = 16
    """Each character's capsule, the normals of what it touches and any shove, even while it stands still."""
    CLOTH = 32
    """The edges of each cloth."""
    ALL = 63
    """All of the above."""
    INCLUDE_ASLEEP = 65536
    """Also draws what is asleep or out of range. A kinematic body is asleep while it stands still."""
    INCLUDE_STATIC = 131072
    """Also draws static bodies."""


class EventKind(IntEnum):
    """What an event tells of."""

    CONTACT_BEGIN = 0
    """Two colliders, one of which reports contacts, began to touch. Every begin has one end."""
    CONTACT_END = 1
    """They parted, or one was destroyed. Falling asleep is not an end."""
    SENSOR_ENTER = 2
    """Collider b entered the sensor a, at the event's `point`. Every enter has one exit."""
    SENSOR_EXIT = 3
    """It left, or one of them was destroyed."""
    IMPACT = 4
    """Two colliders, one of which reports contacts, hit each other faster than the solver's `impact_threshold`."""
    SLEEP = 5
    """Body a, which has `report_sleep`, fell asleep."""
    WAKE = 6
    """Body a, which has `report_sleep`, woke."""
    BODY_FAILED = 7
    """Body a's state left the limits. It was put back and disabled."""
    CROWDED = 8
    """So many colliders overlap in one place that some of their pairs are ignored for now. It takes one that lies
    deep in 64 others: shapes that only touch, or are only near, never cause it.
    """
    JOINT_BROKEN = 9
    """A joint bore more than its `break_force` or `break_torque`, and was disabled."""
    GRIP_LOST = 10
    """Body a, a prop, has left the grip of its holder, body b, and was neither dropped nor thrown."""
    CONTACT_BROKEN = 11
    """Collider b asked collider a for more than its `break_impulse`. The event has the fields of an impact."""


class GroundState(IntEnum):
    """What is under a character's feet."""

    IN_AIR = 0
    """The character touches nothing beneath it."""
    ON_GROUND = 1
    """It stands on a walkable surface or on the edge of a step."""
    ON_STEEP_SLOPE = 2
    """It leans on a slope that is too steep to stand on, and slides down it under gravity."""
    SEATED = 3
    """`seat_character` has fixed it to a body, which is its `ground_body`."""


class HookPhase(IntEnum):
    """When a hook runs."""

    BEFORE_STEP = 0
    """The hook sees the previous step's state, and what it writes goes to its own step."""
    AFTER_STEP = 1
    """The hook sees its own step's poses, contacts and events, and may only read."""


class JointAxis(IntEnum):
    """One of a joint's degrees of freedom."""

    LINEAR_X = 0
    """Frame b's origin along each axis of frame a, in metres; forces are in newtons."""
    LINEAR_Y = 1
    LINEAR_Z = 2
    ANGULAR_X = 3
    """The twist of frame b about its x axis, in radians; forces are torques, in newton metres."""
    ANGULAR_Y = 4
    """The swing of frame b's x axis about frame a's y and z axes."""
    ANGULAR_Z = 5


class JointKind(IntEnum):
    """Which axes a joint has."""

    BALL = 0
    """Holds the frames' origins together. Its axes are the three angular ones."""
    FIXED = 1
    """Holds the frames together. It has no axes."""
    HINGE = 2
    """Turns about the frames' x axis: `JointAxis.ANGULAR_X`."""
    PRISMATIC = 3
    """Slides along frame a's x axis: `JointAxis.LINEAR_X`."""
    CYLINDRICAL = 4
    """Slides along, and turns about, the frames' x axis."""
    DISTANCE = 5
    """Its `JointAxis.LINEAR_X` is the distance between the frames' origins. It starts as a rod of the present
    length; other limits make it a rope, or leave room for a spring.
    """
    WHEEL = 6
    """Body a is the chassis and b the wheel. `JointAxis.LINEAR_Y` is the suspension, which starts with 0.25 m of
    travel each way; `JointAxis.ANGULAR_Y` is the steering, which starts locked; `JointAxis.ANGULAR_X` is the axle.
    """
    SIX_AXIS = 7
    """Has all six axes, which start locked."""


class ProfileSpan(IntEnum):
    """The stretch of time that a profile covers."""

    LAST_STEP = 0
    """The last completed step. The times on the host's thread are those since the completion before it."""
    LAST_FRAME = 1
    """The sum over the last whole frame. A frame ends with `update`; in a loop written by hand, at the next
    `advance_clock` or `set_leftover` or, if the host uses neither, at `start_simulation`.
    """


class RagdollMode(IntEnum):
    """How a ragdoll follows its pose."""

    LIMP = 0
    """Every bone is dynamic, and only its joint's limits and friction hold it."""
    KINEMATIC = 1
    """Every bone is kinematic, and goes exactly where the pose puts it."""
    DRIVEN = 2
    """Every bone is dynamic, and the joints pull toward the pose's angles. Nothing holds the root up."""
    PINNED = 3
    """As driven, but the root is kinematic: the ragdoll follows its animation, and gives when it is hit."""


class ShapeKind(IntEnum):
    """What a shape is. A scaled one has the kind of its source."""

    SPHERE = 0
    """A capsule whose `half_height` is 0 is one too."""
    CAPSULE = 1
    BOX = 2
    CYLINDER = 3
    HULL = 4
    """A decomposition that came to one piece is one too."""
    DECOMPOSITION = 5
    MESH = 6
    HEIGHT_FIELD = 7
    PLANE = 8


class SimdLevel(IntEnum):
    """A width of vector instructions."""

    AUTOMATIC = 0
    """The widest instructions that the machine has. Every level gives the same bits."""
    BASELINE = 1
    """Four lanes: SSE2 or NEON."""
    AVX2 = 2
    AVX512 = 3


class Smoothing(IntEnum):
    """How a body is drawn between steps."""

    INTERPOLATE = 0
    """Draws a blend of completed steps, a steady delay behind the clock."""
    EXTRAPOLATE = 1
    """Draws the last completed state carried straight on to the clock's present: no delay, but it overshoots at
    impacts.
    """
    NONE = 2
    """Draws the last completed pose."""
    INHERIT = 3
    """For a body only: takes the solver's."""


class SyncMode(IntEnum):
    """When a frame's steps run and complete."""

    SYNCHRONOUS = 0
    """`update` returns when its steps are complete."""
    ASYNCHRONOUS = 1
    """`update` leaves its steps running beside the host's rendering, and a later update completes them."""
    SYNCHRONOUS_FIXED = 2
    """As synchronous, but each step is published, and followed by a kinematic phase, before the next."""


class WarningKind(IntEnum):
    """What a line of the log is about."""

    CROWDED = 0
    """So many colliders overlap in one place that some pairs are ignored."""
    BODY_FAILED = 1
    """A body's state left the limits, so it was put back and disabled."""
    EVENTS_DROPPED = 2
    """The event queue was full."""
    TIME_DROPPED = 3
    """Steps could not keep up, so the simulation ran in slow motion."""
    OUT_OF_MEMORY = 4
    """Memory was refused to a step or a call that could not stop, of any solver, so it was taken from elsewhere."""
