"""What tells one player's mouse from another's."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from PIL.Image import Image

from mouserace.rules.racers import CAT, MOUSE, Hat
from mouserace_client.window.art import cats, mice
from mouserace_client.window.ui import theme


class Dressed(Protocol):
    """A seat, an entrant or a standing."""

    @property
    def number(self) -> int: ...
    @property
    def fur(self) -> int: ...
    @property
    def hat(self) -> Hat: ...
    @property
    def team(self) -> int: ...


class Body(NamedTuple):
    running: Callable[[int, theme.Colour, int], Image]
    face: Callable[[int, theme.Colour], Image]
    size: float
    """In mice."""
    fur: theme.Colour
    """For one that the room steers."""


BODIES = {
    MOUSE: Body(mice.running_mouse, mice.mouse_face, 1, theme.fur(0)),
    CAT: Body(cats.running_cat, cats.cat_face, 1.3, cats.ROOM_CAT),
}
"""By a racer's role, or by the kind of a thing that walks."""


class Look(NamedTuple):
    number: int
    """Gives its mark. A ghost has 0."""
    fur: theme.Colour
    hat: Hat = ""
    team: int = 0
    role: str = MOUSE

    @property
    def body(self) -> Body:
        return BODIES.get(self.role, BODIES[MOUSE])


GHOST = Look(0, theme.fur(0))


def look_of(player: Dressed, role: str = MOUSE) -> Look:
    return Look(player.number, theme.fur(player.fur or player.number), player.hat, player.team, role)
