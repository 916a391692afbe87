"""The little that the rooms of one server have in common."""

from mouserace.mazes.maze import MAX_SIDE
from mouserace.rules.classroom import ClassRules
from mouserace.rules.refusals import Reason, Refusal
from mouserace.text import name_key
from mouserace_server.room.quota import Origin, Quota
from mouserace_server.room.shelf import Shelf

DEFAULT_SQUARES = 64_000_000
FREE_SQUARES = 40 * 40
"""A maze up to this size is outside the budget, so that huge ones cannot keep other rooms from racing."""
FOG_COST = 3
"""A maze in fog counts this many times, because the server remembers what each racer has seen of it."""


class RoomRegistry:
    """Room names, the budget of squares, the Classroom switch, the shelf, and the server's addresses."""

    def __init__(self, *, max_squares: int = DEFAULT_SQUARES) -> None:
        self.classroom = False
        self.class_rules = ClassRules()
        """They hold only while this is a classroom."""
        self.addresses: tuple[str, ...] = ()
        """What guests should type, likeliest first."""
        self.shelf = Shelf()
        self._squares = Quota(max_squares, assured=FOG_COST * MAX_SIDE**2)
        self._titles: dict[str, str] = {}
        """Each room's title, as a key, by its name."""

    def set_classroom(self, is_on: bool, rules: ClassRules) -> None:
        self.classroom, self.class_rules = is_on, rules

    def find(self, name_or_title: str) -> str | None:
        """The name of the room that answers to this."""
        wanted = name_key(name_or_title)
        return next((name for name, title in self._titles.items() if wanted in (title, name_key(name))), None)

    def register(self, title: str, room: str) -> None:
        if self.find(title) not in (None, room):
            raise Refusal(Reason.NAME_TAKEN)
        self._titles[room] = name_key(title)

    def check_squares(self, room: str, origin: Origin, squares: int) -> None:
        if not self._squares.allows(room, origin, squares):
            raise Refusal(Reason.MAZE_TOO_LARGE)

    def claim_squares(self, room: str, origin: Origin, squares: int) -> None:
        """Set aside memory for a room's mazes, in place of its earlier claim."""
        self.check_squares(room, origin, squares)
        self._squares.claim(room, origin, squares)

    def release(self, room: str) -> None:
        self._squares.release(room)
        self._titles.pop(room, None)


def cost_of(area: int, *, in_fog: bool = False) -> int:
    """What a maze takes from the budget of squares."""
    return 0 if area <= FREE_SQUARES else area * (FOG_COST if in_fog else 1)
