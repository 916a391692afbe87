"""What tells one player's mouse from another's."""

from typing import NamedTuple, Protocol

from mouserace.rules.racers import Hat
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


class Look(NamedTuple):
    number: int
    """Gives its mark. A ghost has 0."""
    fur: theme.Colour
    hat: Hat = ""
    team: int = 0
    is_cat: bool = False


GHOST = Look(0, theme.fur(0))


def look_of(player: Dressed, *, is_cat: bool = False) -> Look:
    return Look(player.number, theme.fur(player.fur or player.number), player.hat, player.team, is_cat)
