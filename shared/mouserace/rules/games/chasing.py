"""For any game with cats: where they are and will be, whom they catch, and how the room steers its own."""

from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Container, Iterator
from dataclasses import dataclass

from mouserace.mazes.pieces import at_rest, square_of
from mouserace.rules.clock import FOR_EVER, MILLISECOND, SECOND
from mouserace.rules.field import FURTHEST_SEARCH, Field
from mouserace.rules.games.game import Game
from mouserace.rules.racers import CAT, SAFE_TIME, Racer, Role
from mouserace.rules.things import Thing

CATCHER = Role(CAT)
SITTING_TIME = 2 * SECOND
ESCAPE_MARGIN = 400 * MILLISECOND
"""Leaving a square within this time of a cat's coming is an escape."""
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


class Chasing(Game, ABC):
    """Settles each catch by stamps. A mouse is judged only for as far as it has been heard from."""

    optional_role = CAT

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.visits = Visits()
        self._standing: dict[Racer, Visit] = {}
        """Where each player's cat is."""
        self._escaped_at: dict[Racer, int] = {}

    @abstractmethod
    def caught(self, mouse: Racer, cat: Racer | None, time: int) -> None:
        """What a catch does, besides making the mouse sit. `cat` is None for one of the room's."""

    def cast(self, racer: Racer, role: Role) -> None:
        """Makes a racer a cat, or a mouse again."""
        if visit := self._standing.pop(racer, None):
            visit.until = self.field.time
        racer.role = role
        if role.kind == CAT:
            self._note_cat(racer)

    def depart(self, racer: Racer, stamp: int) -> None:
        if racer.role.kind == CAT:
            self._standing[racer].until = stamp
            return
        self.stand(racer, stamp)
        is_narrow = any(stamp <= visit.since < stamp + ESCAPE_MARGIN for visit in self._threats(racer))
        if is_narrow and stamp >= max(racer.safe_until, self._escaped_at.get(racer, 0) + SAFE_TIME):
            self._escaped_at[racer] = stamp
            racer.feats["escapes"] += 1

    def arrive(self, racer: Racer) -> None:
        if racer.role.kind == CAT:
            self._note_cat(racer)
            return
        self.stand(racer, racer.stamp + 1)
        if racer.stamp >= racer.gait.wait:  # or it has been caught, and has yet to hear of it
            super().arrive(racer)

    def stand(self, racer: Racer, until: int) -> bool:
        for visit in self._threats(racer):
            cat = visit.player
            met_at = max(visit.since, racer.stamp, racer.safe_until, cat.safe_until if cat else 0)
            if met_at < until and met_at <= visit.until:
                self._catch(racer, cat, met_at)
                return True
        return False

    def way(self, racer: Racer, most: int) -> list[int]:
        if racer.role.kind != CAT:
            return super().way(racer, most)
        prey = {mouse.square for mouse in self.prey() if not mouse.entrant.is_friend_of(racer.entrant)}
        paths = self.field.paths
        return paths.route(racer.pose, paths.on(prey), FURTHEST_SEARCH, paths.on(paths.maze.granaries))[:most]

    def prey(self) -> Iterator[Racer]:
        time, racers = self.field.time, self.field.racers.values()
        return (each for each in racers if each.role.fears and each.is_racing and each.safe_until <= time)

    def _note_cat(self, cat: Racer) -> None:
        self._standing[cat] = self.visits.note(cat.square, Visit(self.field.known_from(cat), FOR_EVER, cat))

    def _threats(self, mouse: Racer) -> Iterator[Visit]:
        for visit in self.visits.get(mouse.square, ()) if mouse.role.fears else ():
            cat = visit.player
            is_harmless = cat and (not cat.is_racing or cat.entrant.is_friend_of(mouse.entrant))
            if visit.until >= mouse.stamp and not is_harmless:
                yield visit

    def _catch(self, mouse: Racer, cat: Racer | None, time: int) -> None:
        mouse.stop_until(self.field.time, "dizzy", time + SITTING_TIME)
        mouse.safe_until = time + SITTING_TIME + SAFE_TIME
        self.field.announce(mouse, "caught", 0)
        if time - self._escaped_at.pop(mouse, -FOR_EVER) < SECOND:
            mouse.feats["escapes"] -= 1
        if cat:
            cat.feats["catches"] += 1
        self.caught(mouse, cat, time)


class RoomCat:
    """Plans its steps ahead and keeps to them, so that a mouse's own stamps can settle a catch."""

    def __init__(self, field: Field, visits: Visits, pose: int, pace: int) -> None:
        square = square_of(pose)
        self._field = field
        self._visits = visits
        self._pace = pace
        self._thing = field.things.add(CAT, square)
        self._pose = pose
        """After the last step that it has planned."""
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
            chase = field.paths.route(self._pose, field.paths.on(prey), SCENT_SQUARES, self._avoids)
        while self._last.until <= time + 2 * NOTICE:
            self._pose = chase.pop(0) if chase else self._stroll()
            onward, self._behind, since = square_of(self._pose), squares[-1], self._last.until
            self._last = self._visits.note(onward, Visit(since, since + self._pace, None))
            squares.append(onward)
        path = tuple(squares[1:])
        self._thing = field.things.put(Thing(thing.id, CAT, squares[0], path, first_step_at, self._pace))

    def _is_barred(self, pose: int) -> bool:
        return (square := square_of(pose)) in self._field.maze.granaries or square in self._field.muddy

    def _avoids(self, pose: int) -> bool:
        """It turns round only where it must, so that a mouse can read where it is going."""
        return square_of(pose) == self._behind or self._is_barred(pose)

    def _stroll(self) -> int:
        """Mud and the granary stop its slide, as a wall does."""
        ways = self._ways_from(self._pose) or self._ways_from(at_rest(self._pose))
        return self._field.pick([near for near in ways if not self._avoids(near)] or ways or [self._pose])

    def _ways_from(self, pose: int) -> list[int]:
        return [near for near in self._field.paths[pose] if not self._is_barred(near)]
