"""The solver: its lifetime, its settings and the making of what is in it."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from . import _callbacks, raw
from ._arrays import BytesLike, as_array, as_bytes, as_ids, as_triangles, zeros
from ._batches import Batches
from ._body import Body
from ._calls import call, call_for_bytes
from ._character import Character
from ._cloth import Cloth
from ._collider import Collider
from ._convert import assign, fill, or_zero
from ._enums import JointKind, ProfileSpan, SimdLevel, Smoothing, SyncMode
from ._frame import FrameCalls
from ._joint import Joint
from ._lifetime import Lifetime
from ._queries import Queries
from ._ragdoll import Bone, Ragdoll
from ._records import Contact, Event, Profile, SolverDef, WheelDef
from ._shape import Shape
from ._snapshot import Snapshot
from ._streaming import Streaming
from ._values import Vec3, Vec3Like
from ._vehicle import Vehicle, with_arrays
from .options import (
    BodyOptions,
    CharacterOptions,
    ClothOptions,
    JointOptions,
    RagdollOptions,
    SolverChanges,
    SolverOptions,
    VehicleOptions,
)

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

_EVENTS_PER_CALL = 256


def _joint_def(kind: JointKind, body_a: Body | None, body_b: Body | None, options: JointOptions) -> object:
    settings = call(raw.tactus_joint_def_init)
    return fill(settings, JointOptions, options, kind=kind, body_a=or_zero(body_a), body_b=or_zero(body_b))


def _without_frames(options: JointOptions) -> JointOptions:
    if "frame_a" in options or "frame_b" in options:
        raise TypeError("a joint that is made from points in the world takes no `frame_a` or `frame_b`")
    return options


class Solver(FrameCalls, Queries, Batches, Streaming):
    """A world, with its clock and its threads. Any thread may call it, and no call holds the GIL."""

    __slots__ = ()

    def __init__(
        self,
        *,
        clock: Callable[[], float] | None = None,
        submit_job: Callable[[Callable[[], None]], object] | None = None,
        **options: Unpack[SolverOptions],
    ) -> None:
        """Makes an empty world.

        `clock()` gives the seconds by which the cost of steps is measured, on any thread, and must not call a solver.
        With `submit_job(job)`, such as an executor's `submit`, the library starts no thread of its own.
        """
        self._start(lambda settings: call(raw.tactus_create_solver, settings), clock, submit_job, options)

    @classmethod
    def load(
        cls,
        data: BytesLike,
        *,
        shapes: Iterable[Shape] = (),
        skip_caches: bool = False,
        require_caches: bool = False,
        thread_count: int = 0,
        max_simd_level: SimdLevel = SimdLevel.AUTOMATIC,
        clock: Callable[[], float] | None = None,
        submit_job: Callable[[Callable[[], None]], object] | None = None,
    ) -> Self:
        """Makes the world that `save` gave these bytes for. Its ids stay valid: `Body(solver, id)` wraps one.

        `shapes` has those that were left out, in any order. With `skip_caches` the world is rebuilt, as another version
        would do; `require_caches` raises rather than do that. The other keywords belong to the process, and are those
        of `Solver()`.
        """
        array, supplied = as_bytes(data), list(shapes)

        def load(settings: object) -> int:
            if not (supplied or skip_caches or require_caches):
                return int(call(raw.tactus_load_solver, array, len(array), settings))
            how = assign(call(raw.tactus_load_def_init), skip_caches=skip_caches, require_caches=require_caches)
            assign(how, shapes=as_ids(supplied, "shapes"), shape_count=len(supplied))
            return int(call(raw.tactus_load_solver_with, array, len(array), settings, how))

        solver = object.__new__(cls)
        solver._start(load, clock, submit_job, {"thread_count": thread_count, "max_simd_level": max_simd_level})
        return solver

    def _start(
        self,
        create: Callable[[object], int],
        clock: Callable[[], float] | None,
        submit_job: Callable[[Callable[[], None]], object] | None,
        options: SolverOptions,
    ) -> None:
        self._callbacks, self._failures = {}, []
        settings = fill(call(raw.tactus_solver_def_init), SolverOptions, options)
        if clock is not None:
            kept = self._callbacks["clock"] = _callbacks.Callback(self._failures, clock)
            assign(settings, clock=_callbacks.clock, clock_user_data=kept.key)
        if submit_job is not None:
            kept = self._callbacks["jobs"] = _callbacks.Callback(self._failures, submit_job)
            assign(settings, submit_job=_callbacks.submit_job, job_user_data=kept.key)
        self._lifetime = Lifetime(create(settings))
        self._lifetime.has_callbacks = bool(self._callbacks)
        weakref.finalize(self, self._lifetime.abandon).atexit = False

    def close(self) -> None:
        """Destroys the world; later calls raise `InvalidStateError`. Closing twice is allowed.

        If a call is in progress, on another thread or around a hook, the world is destroyed as that returns.
        """
        with self._running_callbacks():
            self._lifetime.close()
            self._callbacks.clear()

    @property
    def closed(self) -> bool:
        """Whether `close` has been called."""
        return bool(self._lifetime.refusal)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Solver cannot be copied or pickled; `save` and `take_snapshot` keep its state")

    @property
    def settings(self) -> SolverDef:
        """The present settings, with the SIMD level that is in use."""
        return self._get(SolverDef, raw.tactus_get_solver_def)

    def configure(self, **changes: Unpack[SolverChanges]) -> None:
        """Changes the named settings."""
        self._configure(raw.tactus_get_solver_def, raw.tactus_set_solver_def, SolverChanges, changes)

    @property
    def sync_mode(self) -> SyncMode:
        """It can change between any two frames."""
        return self.settings.sync_mode

    @sync_mode.setter
    def sync_mode(self, mode: SyncMode) -> None:
        self._frame(raw.tactus_set_sync_mode, mode)

    @property
    def step_seconds(self) -> float:
        """The length of the steps that start from now on."""
        return self.settings.step_seconds

    @step_seconds.setter
    def step_seconds(self, seconds: float) -> None:
        self._frame(raw.tactus_set_step_seconds, seconds)

    @property
    def time_scale(self) -> float:
        """Changes how often steps run, never their length. 0 pauses."""
        return self.settings.time_scale

    @time_scale.setter
    def time_scale(self, scale: float) -> None:
        self._call(raw.tactus_set_time_scale, scale)

    @property
    def smoothing(self) -> Smoothing:
        """Of bodies that have none of their own."""
        return self.settings.smoothing

    @smoothing.setter
    def smoothing(self, smoothing: Smoothing) -> None:
        self._call(raw.tactus_set_smoothing, smoothing)

    @property
    def gravity(self) -> Vec3:
        """In m/s^2."""
        return self._get(Vec3, raw.tactus_get_gravity)

    @gravity.setter
    def gravity(self, gravity: Vec3Like) -> None:
        self._call(raw.tactus_set_gravity, gravity)

    def create_body(self, shape: Shape | None = None, **options: Unpack[BodyOptions]) -> Body:
        """Makes a body. A `shape` becomes a collider with default settings; for others, use `create_collider`."""
        body = self._get(Body, raw.tactus_create_body, fill(call(raw.tactus_body_def_init), BodyOptions, options))
        if shape is not None:
            try:
                body.create_collider(shape)
            except Exception:
                body.destroy()
                raise
        return body

    def _body_of(self, collider: Collider) -> Body:
        """A body makes its colliders, so the way back from one goes through the solver, which knows both classes."""
        return self._get(Body, raw.tactus_get_collider_body, collider)

    def create_character(self, **options: Unpack[CharacterOptions]) -> Character:
        """Makes a character, whose `position` is that of its feet."""
        settings = fill(call(raw.tactus_character_def_init), CharacterOptions, options)
        return self._get(Character, raw.tactus_create_character, settings)

    def create_joint(
        self, kind: JointKind, body_a: Body | None, body_b: Body | None, **options: Unpack[JointOptions]
    ) -> Joint:
        """Joins two bodies, one of which may be None for the world. The joint is destroyed with either."""
        return self._get(Joint, raw.tactus_create_joint, _joint_def(kind, body_a, body_b, options))

    def create_joint_at(
        self,
        kind: JointKind,
        body_a: Body | None,
        body_b: Body | None,
        point: Vec3Like,
        axis: Vec3Like,
        y_axis: Vec3Like | None = None,
        **options: Unpack[JointOptions],
    ) -> Joint:
        """Joins two bodies, where they now are, at a point and an axis in the world. Each joint axis starts at 0.

        `axis` is the frames' x axis: what a hinge or a wheel turns about, or a slider slides along. Their y axis, which
        is a wheel's suspension, is as near as can be to `y_axis`, or else to body a's up.
        """
        settings = _joint_def(kind, body_a, body_b, _without_frames(options))
        if y_axis is None:
            return self._get(Joint, raw.tactus_create_joint_at, settings, point, axis)
        return self._get(Joint, raw.tactus_create_joint_with_axes, settings, point, axis, y_axis)

    def create_joint_between(
        self,
        body_a: Body | None,
        body_b: Body | None,
        point_a: Vec3Like,
        point_b: Vec3Like,
        **options: Unpack[JointOptions],
    ) -> Joint:
        """Makes a distance joint from a point on each body. Both are in the world, with the bodies where they are."""
        settings = _joint_def(JointKind.DISTANCE, body_a, body_b, _without_frames(options))
        return self._get(Joint, raw.tactus_create_joint_between, settings, point_a, point_b)

    def create_ragdoll(self, bones: Iterable[Bone], **options: Unpack[RagdollOptions]) -> Ragdoll:
        """Makes a body for each bone, and a joint to its parent. Parents come before their children."""
        structs = [bone._struct for bone in bones]
        array = (raw.TactusBoneDef * len(structs))(*structs)
        settings = fill(call(raw.tactus_ragdoll_def_init), RagdollOptions, options, bones=array, bone_count=len(array))
        return self._get(Ragdoll, raw.tactus_create_ragdoll, settings)

    def create_vehicle(
        self,
        body: Body,
        wheels: Iterable[WheelDef],
        *,
        torque_curve: ArrayLike = (),
        gear_ratios: ArrayLike = (),
        **options: Unpack[VehicleOptions],
    ) -> Vehicle:
        """Puts wheels, an engine and brakes on a dynamic body. The vehicle is destroyed with it.

        `torque_curve` has shares of `max_torque` at even steps from rest to `max_rpm`, and `gear_ratios` fall from the
        first forward gear. Left empty, they are those of a petrol car with six gears.
        """
        settings = fill(call(raw.tactus_vehicle_def_init), VehicleOptions, options, body=body)
        return self._get(Vehicle, raw.tactus_create_vehicle, with_arrays(settings, wheels, torque_curve, gear_ratios))

    def _vehicle_of(self, body: Body) -> Vehicle | None:
        return self._get(Vehicle, raw.tactus_get_body_vehicle, body)

    def create_cloth(self, vertices: ArrayLike, indices: ArrayLike, **options: Unpack[ClothOptions]) -> Cloth:
        """Makes a cloth, at rest and with no pins, from (n, 3) vertices and three indices for each triangle."""
        points, triangles = as_array(vertices, np.float32, (None, 3), "vertices"), as_triangles(indices)
        settings = fill(call(raw.tactus_cloth_def_init), ClothOptions, options, vertices=points, indices=triangles)
        assign(settings, vertex_count=len(points), triangle_count=len(triangles))
        return self._get(Cloth, raw.tactus_create_cloth, settings)

    @property
    def bodies(self) -> list[Body]:
        """Every body, those of characters and ragdolls included."""
        return self._list(Body, raw.tactus_get_bodies)

    @property
    def cloths(self) -> list[Cloth]:
        """Every cloth."""
        return self._list(Cloth, raw.tactus_get_cloths)

    @property
    def contacts(self) -> list[Contact]:
        """The points of every touching pair that reports contacts."""
        return self._list(Contact, raw.tactus_get_contacts)

    def poll_events(self) -> list[Event]:
        """Takes all events off the queue, oldest first."""
        events: list[Event] = []
        batch = zeros(raw.TactusEvent, _EVENTS_PER_CALL)
        while count := self._call(raw.tactus_poll_events, batch, batch.itemsize, len(batch)):
            events += self._read_all(Event, raw.tactus_poll_events, batch[:count])
        return events

    @property
    def dropped_event_count(self) -> int:
        """How many events have been lost, in total, because the queue was full."""
        return self._get(int, raw.tactus_get_dropped_event_count)

    def get_profile(self, span: ProfileSpan = ProfileSpan.LAST_FRAME) -> Profile:
        """Gives where the time went, and how large the world is."""
        return self._get(Profile, raw.tactus_get_profile, span)

    def take_snapshot(self) -> Snapshot:
        """Completes running steps and copies the state. Callbacks and queued events are left out."""
        with self._running_callbacks():
            return Snapshot._own(self._call(raw.tactus_take_snapshot))

    def restore_snapshot(self, snapshot: Snapshot) -> None:
        """Goes back to a snapshot of this solver. Forget the objects made since: their ids will be given out again."""
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"`snapshot` must be a Snapshot, not {snapshot!r}")
        self._frame(raw.tactus_restore_snapshot, snapshot._open_pointer())

    def save(self, *, omit_caches: bool = False, omitted_shapes: Iterable[Shape] = ()) -> bytes:
        """Completes running steps and gives the whole world, for `Solver.load`. Callbacks and events are left out.

        With `omit_caches` it is smaller, but does not go on with the same bits. `omitted_shapes` must be supplied on
        loading.
        """
        omitted = list(omitted_shapes)
        with self._running_callbacks():
            if not omitted and not omit_caches:
                return bytes(self._lifetime.run(call_for_bytes, raw.tactus_save_solver))
            how = assign(call(raw.tactus_save_def_init), omit_caches=omit_caches)
            assign(how, omitted_shapes=as_ids(omitted, "omitted_shapes"), omitted_shape_count=len(omitted))
            return bytes(self._lifetime.run(call_for_bytes, raw.tactus_save_solver_with, how))

    def get_state_hash(self) -> int:
        """Gives a hash of every pose and velocity, which is the same for solvers that were given the same calls."""
        return self._get(int, raw.tactus_get_state_hash)
