"""Where cats are and will be, and how the room steers its own."""

from collections import defaultdict, deque
from collections.abc import Container
from dataclasses import dataclass

from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.field import Field
from mouserace.rules.racers import Racer
from mouserace.rules.things import Thing

CAT = "cat"
FOR_EVER = 2**53
NOTICE = 300 * MILLISECOND
"""A room's cat announces each step at least this long before it takes it."""
WAKES_AT = SECOND
SCENT_SQUARES = 90
KEENNESS = 0.85
"""How often it follows a scent. Straying now and then keeps several cats from walking in file."""
REMEMBERED = 70 * SECOND
"""As far back as a player who has dropped can have stamped a step."""


@dataclass(slots=True)
class Visit:
    """A cat's stay on one square."""

    since: int
    until: int
    player: Racer | None
    """None for a cat that the room steers."""


class Visits(defaultdict[int, deque[Visit]]):
    """By square."""

    def __init__(self) -> None:
        super().__init__(deque)

    def note(self, square: int, visit: Visit) -> Visit:
        visits = self[square]
        while visits and visits[0].until < visit.since - REMEMBERED:
            visits.popleft()
        visits.append(visit)
        return visit


class RoomCat:
    """Plans its steps ahead and keeps to them, so that a mouse's own stamps can settle a catch."""

    def __init__(self, field: Field, visits: Visits, square: int, pace: int) -> None:
        self._field = field
        self._visits = visits
        self._pace = pace
        self._thing = field.things.add(CAT, square)
        self._behind = square
        self._last = visits.note(square, Visit(0, WAKES_AT, None))

    def prowl(self, prey: Container[int]) -> None:
        field, thing, time = self._field, self._thing, self._field.time
        if self._last.until > time + NOTICE:
            return
        taken = thing.steps_taken(time)
        squares = [thing.square, *thing.path][taken:]
        first_step_at = self._last.until - (len(squares) - 1) * self._pace
        chase: list[int] = []
        if field.chance() < KEENNESS:
            chase = field.paths.route(squares[-1], prey.__contains__, SCENT_SQUARES, self._avoids)
        while self._last.until <= time + 2 * NOTICE:
            onward = chase.pop(0) if chase else self._stroll_from(squares[-1])
            self._behind, since = squares[-1], self._last.until
            self._last = self._visits.note(onward, Visit(since, since + self._pace, None))
            squares.append(onward)
        path = tuple(squares[1:])
        self._thing = field.things.put(Thing(thing.id, CAT, squares[0], path, first_step_at, self._pace))

    def _is_barred(self, square: int) -> bool:
        return square in self._field.maze.granaries or square in self._field.muddy

    def _avoids(self, square: int) -> bool:
        """It turns round only where it must, so that a mouse can read where it is going."""
        return square == self._behind or self._is_barred(square)

    def _stroll_from(self, square: int) -> int:
        ways = [near for near in self._field.paths[square] if not self._is_barred(near)]
        return self._field.pick([near for near in ways if near != self._behind] or ways or [square])
