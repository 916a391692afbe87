"""The little that the rooms of one server have in common."""

from dataclasses import dataclass, field

from mouserace.rules.refusals import Reason, Refusal
from mouserace.text import folded
from mouserace_server.room.seats import Seat

DEFAULT_SQUARES = 64_000_000
FREE_SQUARES = 40 * 40
"""A maze up to this size is outside the budget, so that huge ones cannot keep other rooms from racing."""


@dataclass
class RoomRegistry:
    classroom: bool = False
    max_squares: int = DEFAULT_SQUARES
    addresses: tuple[str, ...] = ()
    """What guests should type, likeliest first."""
    _claims: dict[str, int] = field(default_factory=dict)
    _titles: dict[str, str] = field(default_factory=dict)
    """Each room's title, folded, by its name."""

    def trusts(self, seat: Seat) -> bool:
        """Whether this player may do what a classroom keeps to the host."""
        return seat.host or not self.classroom

    def find(self, name_or_title: str) -> str | None:
        """The name of the room that answers to this."""
        wanted = folded(name_or_title)
        return next((name for name, title in self._titles.items() if wanted in (title, folded(name))), None)

    def register(self, title: str, room: str) -> None:
        if self.find(title) not in (None, room):
            raise Refusal(Reason.NAME_TAKEN)
        self._titles[room] = folded(title)

    def claim(self, room: str, squares: int) -> None:
        """Set aside memory for a room's mazes, in place of its earlier claim."""
        if squares <= FREE_SQUARES:
            squares = 0
        if sum(self._claims.values()) - self._claims.get(room, 0) + squares > self.max_squares:
            raise Refusal(Reason.MAZE_TOO_LARGE)
        self._claims[room] = squares

    def release(self, room: str) -> None:
        self._claims.pop(room, None)
        self._titles.pop(room, None)
