"""Characters."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import raw
from ._body import Body
from ._records import CharacterDef, CharacterState, Hit
from ._values import QuatLike, TransformLike, Vec3Like
from .options import CharacterChanges

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Character(Body):
    """A kinematic body that walks. Hits and events give it as a plain `Body`, which is equal to it."""

    __slots__ = ()

    def steer(self, velocity: Vec3Like, jump_speed: float = 0.0) -> None:
        """Has it go at `velocity` until the next call. Tactus adds gravity, and the jump if it is on the ground."""
        self._call(raw.tactus_steer_character, velocity, jump_speed)

    def move(self, displacement: Vec3Like) -> None:
        """Adds to the move that the next kinematic phase makes, and ends any steering. Include gravity in it."""
        self._call(raw.tactus_move_character, displacement)

    def turn(self, rotation: QuatLike) -> None:
        """Has the next kinematic phase turn it to `rotation`, less any tilt, and swing its attachments round."""
        self._call(raw.tactus_turn_character, rotation)

    def resize(self, radius: float, height: float) -> bool:
        """Crouches or stands up, with the feet where they are, if there is room. Gives whether there was."""
        return self._get(bool, raw.tactus_resize_character, radius, height)

    def seat(self, body: Body, offset: TransformLike = (0, 0, 0)) -> None:
        """Fixes its feet at `offset` in the frame of `body`, until it is let out. `attachment` reads the seat back."""
        self._call(raw.tactus_seat_character, body, offset)

    def unseat(self, offset: TransformLike) -> bool:
        """Lets it out at `offset` in the frame of what it sits in, if there is room. Gives whether there was."""
        return self._get(bool, raw.tactus_unseat_character, offset)

    @property
    def character_settings(self) -> CharacterDef:
        """What it has beyond its body's `settings`."""
        return self._get(CharacterDef, raw.tactus_get_character_def)

    def configure_character(self, **changes: Unpack[CharacterChanges]) -> None:
        """Changes the named settings. A new size is taken whether or not there is room."""
        self._configure(raw.tactus_get_character_def, raw.tactus_set_character_def, CharacterChanges, changes)

    @property
    def state(self) -> CharacterState:
        """What it stands on or sits in, and whether it is crushed."""
        return self._get(CharacterState, raw.tactus_get_character_state)

    @property
    def hits(self) -> list[Hit]:
        """Up to 16 surfaces that it has run into, landed on or been pushed by since the last `move`."""
        return self._list(Hit, raw.tactus_get_character_hits)
