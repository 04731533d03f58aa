# Generated from bindings/api.json. Do not edit; run tests/bless.sh.
"""The keywords that make and configure things, for type checkers and editors."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from ._arrays import IdsLike
    from ._enums import Axes, BodyKind, BodyKinds, Combine, JointKind, RagdollMode, SimdLevel, Smoothing, SyncMode
    from ._filter import Predicate
    from ._values import QuatLike, TransformLike, Vec3Like


class BodyChanges(TypedDict, total=False):
    """The settings that can change after creation."""

    kind: BodyKind
    """`BodyKind.DYNAMIC` by default."""
    is_bullet: bool
    """It has no effect: every fast body is swept against all kinds of body. 0 by default."""
    is_enabled: bool
    """A disabled body neither moves nor collides, and queries miss it. 1 by default."""
    user_data: int
    """The host's own value. Events carry it. 0 by default."""
    mass: float
    """Spread over the colliders as their densities are. Or 0, for what those densities give, and 1 kg if nothing.
    In kg; from 1e-9 to 1e15; 0 by default.
    """
    gravity_scale: float
    """From -1e6 to 1e6; 1 by default."""
    linear_damping: float
    """The rate at which velocity is lost. In 1/s; from 0 to 1e6; 0 by default."""
    angular_damping: float
    """The rate at which spin is lost. In 1/s; from 0 to 1e6; 0 by default."""
    locked_linear_axes: Axes
    """The world's axes along which the body cannot move. 0 by default."""
    locked_angular_axes: Axes
    """The world's axes about which the body cannot turn. 0 by default."""
    sleep_speed: float
    """Under this the body counts as still. 0 keeps it awake, and a negative value takes the solver's. In m/s; from
    -1e5 to 1e5; -1 by default.
    """
    wake_impulse: float
    """Asleep, the body ignores weaker touches. In N s; from 0 to 1e18; 0 by default."""
    report_sleep: bool
    """Gives an event when the body sleeps or wakes. 0 by default."""
    always_simulate: bool
    """Runs the body at any distance from the observers. 0 by default."""
    smoothing: Smoothing
    """`Smoothing.INHERIT` by default."""


class BodyOptions(BodyChanges, total=False):
    """A body's settings."""

    transform: TransformLike
    """Of the body's origin. The identity by default; used only at creation."""
    linear_velocity: Vec3Like
    """Of the centre of mass. In m/s; each part from -1e5 to 1e5; (0, 0, 0) by default; used only at creation."""
    angular_velocity: Vec3Like
    """In rad/s; each part from -1e5 to 1e5; (0, 0, 0) by default; used only at creation."""
    outside_rollback: bool
    """Restoring a snapshot leaves the body as it is, with its colliders: for a level that is streamed in, say. The
    state hash leaves it out. 0 by default; used only at creation.
    """


class BoneOptions(TypedDict, total=False):
    """One bone of a skeleton. Its body has the bone's frame, and is joined to its parent at that frame's origin."""

    transform: TransformLike
    """The bone at rest, in the ragdoll's frame and not its parent's. The joint's angles are 0 there. The identity
    by default.
    """
    shape_offset: TransformLike
    """In the bone's frame. The identity by default."""
    mass: float
    """Or 0, which gives the shape the density of water. In kg; from 1e-9 to 1e15; 0 by default."""
    joint_kind: JointKind
    """A ball, a fixed joint or a hinge. From `JointKind.BALL` to `JointKind.HINGE`; `JointKind.BALL` by default."""
    joint_rotation: QuatLike
    """Turns the x axis onto the joint's, in the bone's frame: along the limb for a ball, across it for a hinge. The
    identity by default.
    """
    twist_lower: float
    """With `twist_upper`, the limits of a hinge's angle or a ball's twist. In rad; -infinity by default."""
    twist_upper: float
    """In rad; infinity by default."""
    swing_limit_y: float
    """As in `JointDef`. In rad; from 0.001 to pi; pi by default."""
    swing_limit_z: float
    """In rad; from 0.001 to pi; pi by default."""
    friction_torque: float
    """Resists each of the joint's axes, so that a limp ragdoll comes to rest. In N m; from 0 to infinity; 0 by
    default.
    """
    user_data: int
    """Given to the bone's body and joint. 0 by default."""


class CharacterChanges(TypedDict, total=False):
    """The settings that can change after creation."""

    radius: float
    """In m; from 0.01 to 500; 0.3 by default."""
    height: float
    """From the feet to the top of the head; at least twice the radius. In m; from 0.02 to 1000; 1.8 by default."""
    step_height: float
    """The tallest step that it walks up. In m; from 0 to 1000; 0.3 by default."""
    max_slope: float
    """The steepest ground that it stands on. In rad; from 0 to pi/2; pi/4 by default."""
    snap_distance: float
    """The deepest drop that it walks down without leaving the ground. In m; from 0 to 1000; 0.3 by default."""
    up: Vec3Like
    """In the world, of any length. Zero takes the opposite of the solver's gravity at that time, or +y if there is
    none. Each part from -1e18 to 1e18; (0, 0, 0) by default.
    """
    mass: float
    """With which it weighs on a dynamic support, and trades momentum. With 0, dynamic bodies hit it as they would a
    wall. In kg; from 0 to 1e15; 70 by default.
    """
    push_force: float
    """The most with which it pushes a dynamic body. In N; from 0 to 1e15; 500 by default."""
    layers: int
    """As for a collider, as are `mask` and `group`. 1 by default."""
    mask: int
    """0xFFFFFFFF by default."""
    group: int
    """0 by default."""
    user_data: int
    """The body's. 0 by default."""


class CharacterOptions(CharacterChanges, total=False):
    """A character's settings. It is an upright capsule on a kinematic body."""

    position: Vec3Like
    """Of the feet, which is also the body's origin. In m; (0, 0, 0) by default; used only at creation."""


class ClothChanges(TypedDict, total=False):
    """The settings that can change after creation."""

    user_data: int
    """The host's own value. 0 by default."""
    density: float
    """In kg/m^2; from 1e-5 to 1e9; 0.3 by default."""
    stretch_compliance: float
    """The strain for each N/m of tension. 0 is as stiff as the sub-steps allow. In m/N; from 0 to 1e12; 0 by
    default.
    """
    shear_compliance: float
    """The radians of shear for each N/m, where two triangles form a near rectangle. In m/N; from 0 to 1e12; 0.001
    by default.
    """
    bend_compliance: float
    """One over the flexural rigidity. In 1/(N m); from 0 to 1e12; 10000 by default."""
    tether_scale: float
    """No vertex gets further from its nearest pin than this times their distance along the cloth. It is at least 1,
    and more for cloth that should stretch; or 0 for no tethers. From 0 to 1e6; 1 by default.
    """
    damping: float
    """The rate at which velocity relative to the carrier is lost. In 1/s; from 0 to 1e6; 1 by default."""
    drag: float
    """The coefficient of the air's force along its flow. With `lift`, 0 for a vacuum. From 0 to 1e6; 1 by default."""
    lift: float
    """The coefficient of the air's force across its flow. From 0 to 1e6; 0.5 by default."""
    wind: Vec3Like
    """In the world's axes. In m/s; each part from -1e5 to 1e5; (0, 0, 0) by default."""
    thickness: float
    """The distance that the cloth keeps from colliders. In m; from 0 to 10; 0.01 by default."""
    friction: float
    """A contact has the geometric mean of this and the collider's. From 0 to 1e6; 0.6 by default."""
    self_collision_distance: float
    """The distance that vertices keep from each other; the length of an edge suits. 0 for no self-collision. In m;
    from 0 to 10; 0 by default.
    """
    gravity_scale: float
    """From -1e6 to 1e6; 1 by default."""
    max_acceleration: float
    """The most of the carrier's acceleration that the cloth feels. The rest takes it along rigidly, since
    characters start and turn faster than any fabric could follow. In m/s^2; from 0 to 1e18; 50 by default.
    """
    max_turn_speed: float
    """The same for the carrier's turning. In rad/s; from 0 to 1e5; 8 by default."""
    sub_step_rate: float
    """The fewest sub-steps in a second, at any step length. Twice as many cost twice as much, and leave a quarter
    of the unwanted stretch. The cloth takes more while an edge would otherwise stretch by a tenth. In Hz; from 1 to
    1e5; 840 by default.
    """
    layers: int
    """The cloth meets a collider when each one's `layers` shares a bit with the other's `mask`. 1 by default."""
    mask: int
    """0xFFFFFFFF by default."""
    pushes_bodies: bool
    """Has contacts push back on dynamic bodies. 0 by default."""
    always_simulate: bool
    """Runs the cloth at any distance from the observers. 0 by default."""
    max_sub_step_scale: float
    """A cloth under strain takes up to this many times the sub-steps of `sub_step_rate`, and as much more time.
    With 1 its cost is steady, and a fine mesh stretches. From 1 to 64; 32 by default.
    """


class ClothOptions(ClothChanges, total=False):
    """A cloth's mesh and settings. The defaults are those of a light woven fabric."""

    weld_distance: float
    """Vertices this near to each other, as where a texture is cut, move as one. A negative value welds none. In m;
    from -10 to 10; 1e-5 by default; used only at creation.
    """
    transform: TransformLike
    """Places the vertices in the world. The identity by default; used only at creation."""


class ColliderOptions(TypedDict, total=False):
    """A collider's settings."""

    offset: TransformLike
    """In the body's frame. The identity by default."""
    density: float
    """A sensor weighs nothing. In kg/m^3; from 0 to 1e9; 1000 by default."""
    friction: float
    """A pair has the geometric mean of its two frictions, unless `friction_combine` says otherwise. From 0 to 1e6;
    0.6 by default.
    """
    restitution: float
    """A pair has the greater of its two, unless `restitution_combine` says otherwise. From 0 to 1; 0 by default."""
    is_sensor: bool
    """Reports what enters and leaves, and pushes nothing. 0 by default."""
    report_contacts: bool
    """Gives contact events and contact points. One collider of a pair is enough. 0 by default."""
    layers: int
    """Two colliders meet when each one's `layers` shares a bit with the other's `mask`. 1 by default."""
    mask: int
    """0xFFFFFFFF by default."""
    group: int
    """Colliders with the same group never meet, unless it is 0. 0 by default."""
    user_data: int
    """The host's own value. 0 by default."""
    surface_velocity: Vec3Like
    """In the collider's frame. Its surface runs like a belt, at the part of this that lies along it, and takes
    bodies, characters and cloth with it. In m/s; each part from -1e5 to 1e5; (0, 0, 0) by default.
    """
    one_way_direction: Vec3Like
    """In the collider's frame, of any length. Bodies and characters pass through along it and from the sides, and
    are held when they come against it. Zero is solid all round. Each part from -1e18 to 1e18; (0, 0, 0) by default.
    """
    rolling_resistance: float
    """The torque against rolling and spinning, over the load times the radius of what rolls. A pair has the greater
    of its two. From 0 to 1e6; 0 by default.
    """
    friction_combine: Combine
    """`Combine.DEFAULT` by default."""
    restitution_combine: Combine
    """`Combine.DEFAULT` by default."""
    break_impulse: float
    """The most that it gives one body in a step, along the normal. A dynamic body that asks for more goes on
    through, with a `EventKind.CONTACT_BROKEN`. In N s; from 0 to infinity; infinity by default.
    """


class DecompositionOptions(TypedDict, total=False):
    """How closely a decomposition follows its mesh."""

    max_piece_count: int
    """From 1 to 128; 16 by default."""
    resolution: int
    """Voxels along the mesh's longest side. Narrower hollows than two are filled. From 8 to 128; 48 by default."""
    concavity: float
    """The empty space that one piece may enclose, as a share of the whole mesh's hull. From 0 to 1; 0.01 by
    default.
    """


class ExplosionOptions(TypedDict, total=False):
    """An explosion. Each part of a body that faces it takes an impulse, by the area that it shows and by its
    distance.
    """

    radius: float
    """Nothing further away is struck. In m; from 0.001 to 1e6; 5 by default."""
    inner_radius: float
    """The impulse is whole up to this distance, and falls evenly from there to nothing at `radius`. In m; from 0 to
    1e6; 0 by default.
    """
    impulse_per_area: float
    """A negative one pulls. In N s/m^2; from -1e12 to 1e12; 1000 by default."""
    max_speed: float
    """The most that a body gains, however light it is. Its spin gives its rim no more than that either. In m/s;
    from 0 to 1e5; 50 by default.
    """
    cover_kinds: BodyKinds
    """The kinds of body that spare what is behind them. With none, the blast goes through everything. 0 by default."""
    cover_mask: int
    """A collider is cover only if its `layers` share a bit with this. 0xFFFFFFFF by default."""


class GripOptions(TypedDict, total=False):
    """How a hand holds a prop."""

    hand: TransformLike
    """The pose that the prop is to have, in the holder's frame. The identity by default."""
    max_force: float
    """The most with which the hand lifts the prop, fetches it and pushes it against things. In N; from 0 to
    infinity; 1000 by default.
    """
    max_torque: float
    """The most with which it turns the prop into place. In N m; from 0 to infinity; 300 by default."""
    max_distance: float
    """The grip is lost when the prop is farther from the hand than this, and has come no nearer for a quarter
    second. In m; from 0 to infinity; 1 by default.
    """


class JointAxisOptions(TypedDict, total=False):
    """The limits, the motor and the spring of one axis of a joint. The defaults leave the axis free. The units are
    those of a linear axis; an angular one has radians for metres, and newton metres for newtons.
    """

    lower: float
    """Infinite for no limit. Equal limits lock the axis there. A twist has both limits or neither: within a turn of
    0, and at most a turn apart. A swing's are within half a turn of 0. In m; -infinity by default.
    """
    upper: float
    """In m; infinity by default."""
    motor_speed: float
    """The motor drives toward this speed. At a speed of 0 it is friction. At any other it keeps the bodies awake.
    In m/s; from -1e5 to 1e5; 0 by default.
    """
    max_motor_force: float
    """In N; from 0 to infinity; 0 by default."""
    spring_target: float
    """Where the spring pulls the axis to. A twist's is within a turn of 0, and a swing's within half a turn. In m;
    from -1e6 to 1e6; 0 by default.
    """
    spring_hertz: float
    """A spring that suits itself to the two bodies' masses. In Hz; from 0 to 1e6; 0 by default."""
    spring_damping_ratio: float
    """That spring's damper. A ratio of 1 just avoids overshoot. From 0 to 1e6; 0 by default."""
    spring_stiffness: float
    """A plain spring, which adds to the one above. In N/m; from 0 to 1e18; 0 by default."""
    spring_damping: float
    """A plain damper, which adds to the one above. In N s/m; from 0 to 1e18; 0 by default."""
    max_spring_force: float
    """A stiff spring with a limited force is a servo. In N; from 0 to infinity; infinity by default."""


class JointOptions(TypedDict, total=False):
    """A joint's settings, apart from those of its axes."""

    frame_a: TransformLike
    """In body a's own frame, or in the world if there is no body. The identity by default."""
    frame_b: TransformLike
    """In body b's own frame, or in the world if there is no body. The identity by default."""
    swing_limit_y: float
    """For a ball or a six-axis joint: how far frame b's x axis may swing about frame a's y axis. With
    `swing_limit_z` it makes an elliptical cone. Pi for both is no limit. In rad; from 0.001 to pi; pi by default.
    """
    swing_limit_z: float
    """The same about frame a's z axis. In rad; from 0.001 to pi; pi by default."""
    break_force: float
    """The joint breaks in a step that asks it for more, as a mean over the step, and gives no more than this. In N;
    from 0 to infinity; infinity by default.
    """
    break_torque: float
    """The same for torque. In N m; from 0 to infinity; infinity by default."""
    collide_connected: bool
    """Lets the two bodies collide with each other. 0 by default."""
    is_enabled: bool
    """A disabled joint does nothing, and breaking disables it. 1 by default."""
    user_data: int
    """The host's own value. 0 by default."""


class MassOptions(TypedDict, total=False):
    """How a body's mass is spread, in its own frame."""

    mass: float
    """In kg; from 1e-9 to 1e15; 1 by default."""
    center: Vec3Like
    """The centre of mass. In m; each part from -1e6 to 1e6; (0, 0, 0) by default."""
    inertia: Vec3Like
    """The xx, yy and zz entries of the inertia tensor about `center`. In kg m^2; each part from 1e-18 to 1e27; (1,
    1, 1) by default.
    """
    off_diagonal_inertia: Vec3Like
    """The yz, zx and xy entries of the inertia tensor. In kg m^2; each part from -1e27 to 1e27; (0, 0, 0) by
    default.
    """


class QueryOptions(TypedDict, total=False):
    """Which colliders a query sees, and where."""

    mask: int
    """A collider's `layers` must share a bit with this. 0xFFFFFFFF by default."""
    group: int
    """Colliders of this group are skipped, unless it is 0. 0 by default."""
    body_kinds: BodyKinds
    """`BodyKinds.ALL` by default."""
    include_sensors: bool
    """0 by default."""
    use_drawn_poses: bool
    """Sees drawn poses, so that a shot hits what the player saw, in place of completed and written ones. 0 by
    default.
    """
    ignored_bodies: IdsLike
    """Bodies to skip. They may have been destroyed. NULL by default."""
    predicate: Predicate | None
    """Has the last word on each collider. NULL by default."""


class RagdollOptions(TypedDict, total=False):
    """A ragdoll's settings."""

    mode: RagdollMode
    """`RagdollMode.LIMP` by default."""
    transform: TransformLike
    """Places the skeleton in the world. The identity by default."""
    friction: float
    """For every bone's collider, as are the next four; see `ColliderDef`. From 0 to 1e6; 0.6 by default."""
    layers: int
    """1 by default."""
    mask: int
    """0xFFFFFFFF by default."""
    group: int
    """A bone never collides with its parent. With a group other than 0, no bone collides with another. 0 by
    default.
    """
    report_contacts: bool
    """0 by default."""
    drive_hertz: float
    """As for `set_ragdoll_drive`, as are the next two. In Hz; from 0 to 1e6; 10 by default."""
    drive_damping_ratio: float
    """From 0 to 1e6; 1 by default."""
    max_drive_torque: float
    """In N m; from 0 to infinity; infinity by default."""


class SolverChanges(TypedDict, total=False):
    """The settings that can change after creation."""

    sync_mode: SyncMode
    """`SyncMode.SYNCHRONOUS` by default."""
    smoothing: Smoothing
    """For bodies that have none of their own. `Smoothing.INTERPOLATE` by default."""
    max_steps_per_frame: int
    """From 1 to 1e5; 8 by default."""
    step_seconds: float
    """The length of a step. In s; from 1e-5 to 10; 0.016666668 by default."""
    budget_seconds: float
    """A frame runs no more steps than, by measured cost, hold the caller this long, but at least one. 0: no limit.
    In s; from 0 to 1e9; 0 by default.
    """
    missed_step_lifetime: float
    """How long a step that did not fit in its frame waits for room. 0: it is dropped at once. In s; from 0 to 1e9;
    0 by default.
    """
    gravity: Vec3Like
    """In m/s^2; each part from -1e5 to 1e5; (0, -9.81, 0) by default."""
    enable_sleep: bool
    """1 by default."""
    enable_continuous: bool
    """Sweeps fast bodies, so that they pass through nothing. 1 by default."""
    max_frame_seconds: float
    """What a frame's time has over this is dropped. 0: no limit. In s; from 0 to 1e9; 0 by default."""
    time_scale: float
    """Simulated seconds for each second fed. 0 pauses. From 0 to 1e6; 1 by default."""
    seed: int
    """Seeds the order in which contacts and joints are solved. 0 by default."""
    steady_steps: bool
    """Keeps timer noise from giving frames of 0 and 2 steps when a frame lasts about a step. 0 by default."""
    sub_steps: int
    """Solver passes in a step. An island that needs more takes up to eight times as many. From 1 to 256; 4 by
    default.
    """
    joint_iterations: int
    """Passes in each sub-step over the joints of large lattices, such as nets, and of crowds of limp ragdolls. More
    make those stiffer. Other joints are solved exactly. From 1 to 256; 3 by default.
    """
    contact_margin: float
    """Surfaces nearer than this get contact points before they touch. In m; from 0 to 10; 0.02 by default."""
    allowed_penetration: float
    """The overlap that is left alone. In m; from 0 to 10; 0 by default."""
    max_push_speed: float
    """Overlapping bodies are pushed apart no faster than this. In m/s; from 0 to 1e5; 3 by default."""
    restitution_threshold: float
    """Slower impacts do not bounce. In m/s; from 0 to 1e5; 1 by default."""
    impact_threshold: float
    """Slower impacts are not reported. In m/s; from 0 to 1e5; 0.5 by default."""
    sleep_speed: float
    """A body none of whose points is faster counts as still. In m/s; from 0 to 1e5; 0.05 by default."""
    sleep_seconds: float
    """How long touching bodies must all be still before they sleep. In s; from 0 to 1e9; 0.5 by default."""
    report_all_contacts: bool
    """Treats every collider as if it had `report_contacts`. 0 by default."""
    max_events: int
    """The most events that the queue keeps for a host that has not emptied it for 8 frames. From 0 to 16777216;
    65536 by default.
    """


class SolverOptions(SolverChanges, total=False):
    """A solver's settings."""

    thread_count: int
    """The most threads in a step at once, a waiting caller included. 0: chosen by the machine. From 0 to 1024; 0 by
    default; used only at creation.
    """
    max_simd_level: SimdLevel
    """`SimdLevel.AUTOMATIC` by default; used only at creation."""


class VehicleOptions(TypedDict, total=False):
    """A vehicle's settings. Only `body`, `wheels` and `wheel_count` are needed: what is left at 0 is worked out
    from the body, and again when its mass changes.
    """

    mask: int
    """Its wheels stand on what one of the body's colliders meets, if that has one of these layers. 0xFFFFFFFF by
    default.
    """
    forward: Vec3Like
    """In the body's frame, of any length. Each part from -1e6 to 1e6; (0, 0, 1) by default."""
    up: Vec3Like
    """In the body's frame, of any length. The wheels rise along it. Each part from -1e6 to 1e6; (0, 1, 0) by
    default.
    """
    max_torque: float
    """The engine's. Or 0, for what gives 9.81 m/s^2 in first gear. In N m; from 0 to 1e18; 0 by default."""
    idle_rpm: float
    """In 1/min; from 0 to 1e6; 900 by default."""
    max_rpm: float
    """In 1/min; from 1 to 1e6; 6500 by default."""
    engine_braking: float
    """The share of `max_torque` with which the engine holds back at `max_rpm`, with no throttle. From 0 to 100; 0.1
    by default.
    """
    reverse_ratio: float
    """Or 0, for that of first gear. From 0.001 to 1000; 0 by default."""
    final_drive: float
    """Multiplies each gear's ratio. Or 0, for what gives `top_speed`. From 0.001 to 10000; 0 by default."""
    top_speed: float
    """At `max_rpm` in the last gear, unless `final_drive` is given. In m/s; from 0.01 to 1e5; 90 by default."""
    shift_seconds: float
    """For which a change to a higher gear cuts the drive. In s; from 0 to 100; 0.15 by default."""
    is_manual: bool
    """Only `set_vehicle_gear` changes gear. 0 by default."""
    axle_lock: float
    """The share of an axle's torque that its differential can move to the slower wheel: 0 is open, and 1 is locked.
    From 0 to 1; 0.25 by default.
    """
    center_lock: float
    """The same between the driven wheels at the front and those at the rear. From 0 to 1; 0.25 by default."""
    brake_torque: float
    """Of each wheel's brake. Or 0, for brakes that follow each wheel's load, and give 2 g where there is the grip.
    In N m; from 0 to 1e18; 0 by default.
    """
    handbrake_torque: float
    """On each wheel that has it. Or 0, for one that locks them, and holds all the wheels once the vehicle has
    stopped. In N m; from 0 to 1e18; 0 by default.
    """
    steer_seconds: float
    """That the steering takes from straight to full. In s; from 0 to 100; 0.15 by default."""
    has_abs: bool
    """Eases each brake before its wheel locks, or the vehicle tips onto its nose. 1 by default."""
    has_traction_control: bool
    """Eases each wheel's drive before it spins, or the vehicle rears. 1 by default."""
    has_steering_assist: bool
    """Steers no further than the tyres can use, or than would tip the vehicle over. 1 by default."""
    has_stability_control: bool
    """Brakes a spin or a roll that the steering did not ask for. It allows a handbrake turn. 1 by default."""
    has_balance: bool
    """If its wheels are in one line, it keeps upright and leans into turns. 1 by default."""
    drag_area: float
    """Its drag coefficient times its frontal area, in air of 1.225 kg/m^3. In m^2; from 0 to 1e15; 0 by default."""
    downforce_area: float
    """The same for the force that presses it down. In m^2; from 0 to 1e15; 0 by default."""
    user_data: int
    """The host's own value. 0 by default."""


class VolumeOptions(TypedDict, total=False):
    """What a sensor does to the things in it. It can be a fluid, have its own gravity, and damp; by default it does
    none of these. Vectors are in the sensor's frame.
    """

    priority: int
    """Where volumes overlap, the fluid, the gravity and the damping each come from the one of highest priority that
    has it. Of equals, the newest wins. 0 by default.
    """
    fluid_density: float
    """1000 for water, 1.2 for air, or 0 for no fluid. In kg/m^3; from 0 to 1e9; 0 by default."""
    drag: float
    """The coefficient of the fluid's drag that grows with the square of speed, for a cube that goes face first.
    From 0 to 1e6; 1 by default.
    """
    linear_drag: float
    """The fluid's drag that grows with speed: the rate at which a floating body takes the fluid's motion. In 1/s;
    from 0 to 1e6; 1 by default.
    """
    bobbing_damping_ratio: float
    """Of bobbing and rocking at the fluid's surface. With 1, a body comes up with no overshoot. From 0 to 1e6; 0.4
    by default.
    """
    current: Vec3Like
    """What drag and damping draw towards, on top of the sensor's own motion. In m/s; each part from -1e5 to 1e5;
    (0, 0, 0) by default.
    """
    has_gravity: bool
    """`gravity` and `attraction` together take the place of the solver's gravity. 0 by default."""
    gravity: Vec3Like
    """In m/s^2; each part from -1e5 to 1e5; (0, 0, 0) by default."""
    attraction: float
    """Gravity towards the sensor's origin, as on a small planet. It is the same at any distance. In m/s^2; from
    -1e5 to 1e5; 0 by default.
    """
    linear_damping: float
    """Added to a body's own, as is `angular_damping`. In 1/s; from 0 to 1e6; 0 by default."""
    angular_damping: float
    """In 1/s; from 0 to 1e6; 0 by default."""


class WheelOptions(TypedDict, total=False):
    """One wheel of a vehicle, with its suspension, tyre and brake. What is left at 0 is worked out from the body."""

    position: Vec3Like
    """Its centre when the vehicle rests on level ground, in the body's frame. In m; each part from -1000 to 1000;
    (0, 0, 0) by default.
    """
    radius: float
    """In m; from 0.001 to 1000; 0.35 by default."""
    width: float
    """Or 0, for 0.6 of the radius. The tread is rounded across it. In m; from 0.001 to 1000; 0 by default."""
    max_steer_angle: float
    """Of its axle at full steering; the inner wheel turns a little more, and the outer less. Negative for a rear
    wheel. In rad; from -1.5 to 1.5; 0 by default.
    """
    travel: float
    """How far it can rise from rest to the bump stop. Or 0, to suit its radius and the room beneath the body. In m;
    from 0.001 to 1000; 0 by default.
    """
    droop: float
    """How far it can drop from rest. Or 0, for as far as its spring reaches. In m; from 0.001 to 1000; 0 by
    default.
    """
    spring_hertz: float
    """At which its share of the body bounces on its spring. Or 0, to suit the travel and the body's height. In Hz;
    from 0.1 to 100; 0 by default.
    """
    damping_ratio: float
    """Of that bounce: 1 just stops it. From 0 to 100; 0.5 by default."""
    anti_roll: float
    """What a bar to the wheel across from it adds to their stiffness in roll: 1 doubles it. From 0 to 100; 1 by
    default.
    """
    grip: float
    """Multiplies the friction of the ground. From 0 to 100; 1 by default."""
    sliding_grip: float
    """The share of its grip that it keeps in a skid. From 0 to 1; 0.85 by default."""
    peak_slip: float
    """The slip ratio, or the slip angle, at which it grips most, at its resting load and a friction of 1. Or 0, for
    0.1 ahead of the centre of mass and 0.065 behind, which is stable at any speed. From 0.001 to 1; 0 by default.
    """
    rolling_resistance: float
    """The force against rolling, over the load. The ground's `rolling_resistance` holds where that is greater. From
    0 to 100; 0.012 by default.
    """
    inertia: float
    """About its axle. Or 0, which makes the vehicle 2% harder to speed up. In kg m^2; from 1e-18 to 1e27; 0 by
    default.
    """
    drive_share: float
    """Its part of the engine's torque, against the other wheels'. With 0 it rolls freely. From 0 to 100; 1 by
    default.
    """
    brake_share: float
    """Multiplies the torque of its brake. From 0 to 100; 1 by default."""
    has_handbrake: bool
    """If no wheel has it, those that do not steer have. 0 by default."""
