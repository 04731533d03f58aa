"""Rigid bodies."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from . import raw
from ._arrays import as_ids
from ._calls import call
from ._collider import Collider
from ._convert import fill
from ._enums import Activity, Axes, BodyKind, Smoothing
from ._handle import Member
from ._joint import Joint
from ._records import BodyDef, Contact, GripDef, Immersion, MassDef
from ._shape import Shape
from ._values import Bounds, QuatLike, Transform, TransformLike, Vec3, Vec3Like
from .options import BodyChanges, ColliderOptions, GripOptions, MassOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._vehicle import Vehicle


class Attachment(NamedTuple):
    """What a body follows, and where it is in that one's frame."""

    parent: Body
    offset: Transform


class Body(Member):
    """A static, kinematic or dynamic body. Every write is allowed while steps run, and shows at once."""

    __slots__ = ()

    def destroy(self) -> None:
        """Destroys it with its colliders and joints. Its children are detached in place."""
        self._call(raw.tactus_destroy_body)

    @property
    def is_valid(self) -> bool:
        """Whether it still exists, in a solver that is open."""
        return not self._solver.closed and self._get(bool, raw.tactus_is_body_valid)

    @property
    def settings(self) -> BodyDef:
        """The present settings, pose and velocity."""
        return self._get(BodyDef, raw.tactus_get_body_def)

    def configure(self, **changes: Unpack[BodyChanges]) -> None:
        """Changes the named settings."""
        self._configure(raw.tactus_get_body_def, raw.tactus_set_body_def, BodyChanges, changes)

    @property
    def immersion(self) -> Immersion:
        """How much of it is in fluids, their flow, and the gravity where it is."""
        return self._get(Immersion, raw.tactus_get_immersion)

    @property
    def kind(self) -> BodyKind:
        """A body that becomes dynamic keeps the velocity that it had in the last step, and any other stops."""
        return self._get(BodyKind, raw.tactus_get_body_kind)

    @kind.setter
    def kind(self, kind: BodyKind) -> None:
        self._call(raw.tactus_set_body_kind, kind)

    @property
    def user_data(self) -> int:
        """The host's own value, of 64 bits, which hits and events carry."""
        return self._get(int, raw.tactus_get_body_user_data)

    @user_data.setter
    def user_data(self, value: int) -> None:
        self._call(raw.tactus_set_body_user_data, value)

    @property
    def is_enabled(self) -> bool:
        """A disabled body neither moves nor collides, and queries miss it."""
        return self.settings.is_enabled

    @is_enabled.setter
    def is_enabled(self, enabled: bool) -> None:
        self._call(raw.tactus_set_body_enabled, enabled)

    @property
    def gravity_scale(self) -> float:
        """Multiplies gravity for this body."""
        return self.settings.gravity_scale

    @gravity_scale.setter
    def gravity_scale(self, scale: float) -> None:
        self._call(raw.tactus_set_gravity_scale, scale)

    @property
    def smoothing(self) -> Smoothing:
        """How it is drawn between steps."""
        return self.settings.smoothing

    @smoothing.setter
    def smoothing(self, smoothing: Smoothing) -> None:
        self._call(raw.tactus_set_body_smoothing, smoothing)

    def set_damping(self, linear: float, angular: float) -> None:
        """Sets the rates, per second, at which it loses velocity and spin."""
        self._call(raw.tactus_set_damping, linear, angular)

    @property
    def bounds(self) -> Bounds:
        """The box in the world round all its colliders."""
        return self._get(Bounds, raw.tactus_get_body_bounds)

    @property
    def activity(self) -> Activity:
        """Whether it is being simulated."""
        return self._get(Activity, raw.tactus_get_body_activity)

    def wake(self) -> None:
        """Wakes a dynamic body and all that it touches."""
        self._call(raw.tactus_wake_body)

    def sleep(self) -> None:
        """Stops a dynamic body and all that it touches, and puts them to sleep."""
        self._call(raw.tactus_sleep_body)

    def create_collider(self, shape: Shape, **options: Unpack[ColliderOptions]) -> Collider:
        """Adds a shape. A body may have many."""
        settings = fill(call(raw.tactus_collider_def_init), ColliderOptions, options, shape=shape)
        return self._get(Collider, raw.tactus_create_collider, settings)

    @property
    def colliders(self) -> list[Collider]:
        """In order of creation."""
        return self._list(Collider, raw.tactus_get_body_colliders)

    def split(self, colliders: Iterable[Collider]) -> Body:
        """Moves some of its colliders to a new dynamic body with the same pose. Every point keeps its velocity."""
        ids = as_ids(colliders, "colliders")
        return self._get(Body, raw.tactus_split_body, ids, len(ids))

    def ignore_collisions(self, other: Body, ignore: bool = True) -> None:
        """Has the two pass through each other, or meet again."""
        self._call(raw.tactus_ignore_collisions, other, ignore)

    def are_collisions_ignored(self, other: Body) -> bool:
        """Gives what `ignore_collisions` last set for the two."""
        return self._get(bool, raw.tactus_are_collisions_ignored, other)

    @property
    def joints(self) -> list[Joint]:
        """The joints that hold it."""
        return self._list(Joint, raw.tactus_get_body_joints)

    @property
    def vehicle(self) -> Vehicle | None:
        """The vehicle whose chassis it is."""
        return self._solver._vehicle_of(self)

    @property
    def contacts(self) -> list[Contact]:
        """The points of its pairs that report contacts. It is always their `body_a`."""
        return self._list(Contact, raw.tactus_get_body_contacts)

    @property
    def mass(self) -> float:
        """Kilograms. Setting 0 goes back to what the colliders' densities give."""
        return self._get(float, raw.tactus_get_mass)

    @mass.setter
    def mass(self, mass: float) -> None:
        self._call(raw.tactus_set_mass, mass)

    @property
    def mass_properties(self) -> MassDef:
        """The mass, the centre of mass and the inertia."""
        return self._get(MassDef, raw.tactus_get_mass_def)

    def set_mass_properties(self, **options: Unpack[MassOptions]) -> None:
        """Sets all of them, with defaults for those left out. They outlast any collider, until `mass` is set."""
        self._call(raw.tactus_set_mass_def, fill(call(raw.tactus_mass_def_init), MassOptions, options))

    @property
    def transform(self) -> Transform:
        """The last completed or written pose. To draw the body, use `interpolated_transform`."""
        return self._get(Transform, raw.tactus_get_transform)

    @property
    def interpolated_transform(self) -> Transform:
        """The pose at which to draw it in this frame."""
        return self._get(Transform, raw.tactus_get_interpolated_transform)

    def teleport(self, transform: TransformLike) -> None:
        """Puts it and its attachments at a pose, where they are drawn at once. Its velocity is kept."""
        self._call(raw.tactus_teleport_body, transform)

    def teleport_assembly(self, transform: TransformLike) -> None:
        """Puts it at a pose, and takes along the dynamic bodies that joints connect to it. Their velocities turn too.

        A move that would tear open a joint to the world, or to a static or kinematic body, raises `InvalidStateError`.
        """
        self._call(raw.tactus_teleport_assembly, transform)

    def shift(self, translation: Vec3Like) -> None:
        """Teleports it by `translation` and keeps its drawn motion, as a portal or a wrapping world needs."""
        self._call(raw.tactus_shift_body, translation)

    def set_position(self, position: Vec3Like, axes: Axes = Axes.ALL) -> None:
        """Teleports it along `axes` only, leaving the rest of its pose to the steps."""
        self._call(raw.tactus_set_position_axes, position, axes)

    def set_rotation(self, rotation: QuatLike) -> None:
        """Teleports it to a rotation about its origin, leaving its position to the steps."""
        self._call(raw.tactus_set_rotation, rotation)

    def move_kinematic(self, transform: TransformLike) -> None:
        """Gives a kinematic body its pose for this frame or, in a before-step hook, for the end of that step."""
        self._call(raw.tactus_move_kinematic, transform)

    def attach(self, parent: Body, offset: TransformLike = (0, 0, 0)) -> None:
        """Has this kinematic body follow `parent`, at `offset` in its frame. Calling again moves it to a new offset."""
        self._call(raw.tactus_attach_body, parent, offset)

    def detach(self) -> None:
        """Frees it from its parent. It stays kinematic, and goes on at the velocity that it had."""
        self._call(raw.tactus_detach_body)

    @property
    def attachment(self) -> Attachment | None:
        """None unless it is attached."""
        parent, offset = self._call(raw.tactus_get_attachment)
        return Attachment(Body(self._solver, parent), offset) if parent else None

    def grip(self, holder: Body, **options: Unpack[GripOptions]) -> None:
        """Has a `hand` on `holder` fetch this dynamic body and carry it. Calling again changes the grip."""
        self._call(raw.tactus_grip_body, fill(call(raw.tactus_grip_def_init), GripOptions, options, holder=holder))

    @property
    def grip_settings(self) -> GripDef | None:
        """None unless it is gripped."""
        settings = self._get(GripDef, raw.tactus_get_grip_def)
        return settings if settings.holder else None

    def drop(self) -> None:
        """Ends its grip. It leaves with the hand's velocity and spin."""
        self._call(raw.tactus_drop_body)

    def throw(self, velocity: Vec3Like, spin: Vec3Like = (0, 0, 0)) -> None:
        """Ends its grip, with `velocity` and `spin` added to the hand's."""
        self._call(raw.tactus_throw_body, velocity, spin)

    @property
    def linear_velocity(self) -> Vec3:
        """Of the centre of mass. A component that is read and written back unchanged is left to the running steps."""
        return self._get(Vec3, raw.tactus_get_linear_velocity)

    @linear_velocity.setter
    def linear_velocity(self, velocity: Vec3Like) -> None:
        self._call(raw.tactus_set_linear_velocity, velocity)

    def set_linear_velocity(self, velocity: Vec3Like, axes: Axes | None = None) -> None:
        """Sets only the components in `axes`, whatever was read. With none, it assigns to `linear_velocity`."""
        if axes is None:
            self._call(raw.tactus_set_linear_velocity, velocity)
        else:
            self._call(raw.tactus_set_linear_velocity_axes, velocity, axes)

    @property
    def angular_velocity(self) -> Vec3:
        """In rad/s about the world's axes."""
        return self._get(Vec3, raw.tactus_get_angular_velocity)

    @angular_velocity.setter
    def angular_velocity(self, velocity: Vec3Like) -> None:
        self._call(raw.tactus_set_angular_velocity, velocity)

    def set_angular_velocity(self, velocity: Vec3Like, axes: Axes | None = None) -> None:
        """Sets only the components in `axes`, whatever was read. With none, it assigns to `angular_velocity`."""
        if axes is None:
            self._call(raw.tactus_set_angular_velocity, velocity)
        else:
            self._call(raw.tactus_set_angular_velocity_axes, velocity, axes)

    def get_point_velocity(self, point: Vec3Like) -> Vec3:
        """Gives the velocity of the part of the body that is at `point` in the world."""
        return self._get(Vec3, raw.tactus_get_point_velocity, point)

    def apply_force(self, force: Vec3Like, point: Vec3Like | None = None) -> None:
        """Pushes it for this frame or, in a hook, for that step: at `point` in the world, or at its centre of mass."""
        if point is None:
            self._call(raw.tactus_apply_force, force)
        else:
            self._call(raw.tactus_apply_force_at_point, force, point)

    def apply_torque(self, torque: Vec3Like) -> None:
        """Twists it, in N m about the world's axes, for as long as a force would act."""
        self._call(raw.tactus_apply_torque, torque)

    def apply_impulse(self, impulse: Vec3Like, point: Vec3Like | None = None) -> None:
        """Strikes it once, in the next step: at `point` in the world, or at its centre of mass."""
        if point is None:
            self._call(raw.tactus_apply_impulse, impulse)
        else:
            self._call(raw.tactus_apply_impulse_at_point, impulse, point)

    def apply_angular_impulse(self, impulse: Vec3Like) -> None:
        """Gives it angular momentum once, in the next step, in N m s about the world's axes."""
        self._call(raw.tactus_apply_angular_impulse, impulse)
