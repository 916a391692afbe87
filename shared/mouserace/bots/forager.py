"""How the built-in bots go after what their role seeks, and keep away from what it fears."""

from collections.abc import Set
from random import Random

from mouserace.bots.outlook import Outlook
from mouserace.bots.temperament import Temperament
from mouserace.mazes.bearings import open_steps
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import SIGHT, Direction, way_between
from mouserace.mazes.paths import Paths, SquareTest
from mouserace.mazes.tours import MEASURED_SQUARES, Tours
from mouserace.rules.racers import GRANARY
from mouserace.rules.things import Thing

SEARCHED = 3000
"""Squares, for one route."""
EXPLORED_RING = 12
"""In fog it looks everywhere within so many squares of where it began, before it looks as far again."""
USUAL_RANGE = 2 * EXPLORED_RING
"""Where any load will do, there is no need to look further than this."""


class Forager:
    """It reads the maze as a player does: all of it, or in fog what it has seen.

    With `depths`, it works out the best order for a full load. Otherwise it goes for whatever is nearest.
    """

    def __init__(
        self, temperament: Temperament, random: Random, depths: DepthMap | None, first: Outlook
    ) -> None:
        self._temperament = temperament
        self._random = random
        self._depths = depths
        self._paths = Paths(first.maze)
        self._tours: Tours | None = None
        self._origin, self._range = first.square, EXPLORED_RING
        self._seen: set[int] = set()
        self._square: int | None = None
        self._heading: Direction | None = None
        self._aims: tuple[frozenset[int], frozenset[int]] | None = None
        self.route: list[int] = []
        """The squares ahead. Empty if it knows of no way to anything."""

    def choose(self, outlook: Outlook) -> Direction | None:
        maze, square, things = outlook.maze, outlook.square, outlook.look()
        if maze is not self._paths.maze:
            self._paths, self.route = Paths(maze), []
        if square != self._square:
            self._square, self.route = square, self.route[1:] if self.route[:1] == [square] else []
            self._seen |= maze.around(square, SIGHT) if outlook.is_foggy else set()
        aims = self._targets(outlook, things), self._dangers(outlook, things)
        if aims != self._aims or not self.route or outlook.is_foggy:
            self._aims, self.route = aims, self._plan(outlook, *aims)
        if not self.route:
            return None
        direction = way_between(square, self.route[0], maze.cols)
        if self._temperament.hesitates(self._random, is_turning=direction != self._heading):
            return None
        self._heading = direction
        return direction

    def _targets(self, outlook: Outlook, things: list[Thing]) -> frozenset[int]:
        me, granaries = outlook.me, frozenset(outlook.maze.granaries)
        kind, needs_all = me.role.carries or me.seeks, me.role.needs_full_load
        squares = frozenset(thing.square for thing in things if thing.kind == kind) - granaries
        carrying, is_homeward = me.carrying, me.seeks == GRANARY
        for square in outlook.unconfirmed:  # as a player would, it acts on what it knows is about to happen
            if square in squares and carrying < me.load:
                squares, carrying = squares - {square}, carrying + 1
            elif square in granaries and not needs_all:
                carrying, is_homeward = 0, False
        if is_homeward or 0 < me.load == carrying:
            return granaries
        if needs_all and self._depths and squares:
            self._tours = self._tours or Tours(self._paths, self._depths.steps_from)
            return frozenset([self._tours.best(outlook.square, squares)[1]])
        is_worth_going_home = not needs_all and carrying and (carrying == me.load - 1 or not squares)
        return squares | granaries if is_worth_going_home else squares

    def _dangers(self, outlook: Outlook, things: list[Thing]) -> frozenset[int]:
        """Where the dangers that it has noticed are or are about to be, and a granary that is shut."""
        maze, time, found = outlook.maze, outlook.time, set[int]()
        barred = frozenset(maze.granaries if outlook.me.gait.door == "shut" else ())
        if time < outlook.me.safe_until:
            return barred
        for danger in (thing for thing in things if thing.kind == outlook.me.role.fears):
            if open_steps(maze, outlook.square, at := danger.square_at(time)) <= self._temperament.wariness:
                found.update([at], danger.path[danger.steps_taken(time) :] or self._paths[at])
        return barred | found.difference(maze.granaries)

    def _plan(self, outlook: Outlook, targets: frozenset[int], dangers: frozenset[int]) -> list[int]:
        square, seen = outlook.square, self._seen
        if outlook.is_foggy:
            route = self._route_to(targets & seen, lambda near: near in dangers or near not in seen)
            route = route or self._explore(outlook, dangers)
        else:
            route = self._route_to(targets, dangers.__contains__) or self._far_targets(outlook, targets)
        if route or not dangers or square in outlook.maze.granaries or not outlook.me.role.fears:
            return route
        ways = self._paths[square]
        return [max(ways, key=lambda way: sum(open_steps(outlook.maze, way, danger) for danger in dangers))]

    def _far_targets(self, outlook: Outlook, targets: frozenset[int]) -> list[int]:
        """A full load lies around the start, so a search that keeps to there cannot run out."""
        if not _must_find_all(outlook):
            return []
        area = self._paths.flood([outlook.maze.start], MEASURED_SQUARES)
        return self._route_to(targets, lambda near: near not in area)

    def _explore(self, outlook: Outlook, dangers: frozenset[int]) -> list[int]:
        maze, seen = outlook.maze, self._seen
        if outlook.me.seeks == GRANARY:
            return []

        def is_barred(near: int) -> bool:
            return near in dangers or (
                near not in seen and open_steps(maze, self._origin, near) > self._range
            )

        if route := self._paths.route(outlook.square, lambda near: near not in seen, SEARCHED, is_barred):
            return route
        if _must_find_all(outlook) or self._range < USUAL_RANGE:
            self._range += EXPLORED_RING
        if self.route:  # it has been everywhere, and is strolling in the hope that something turns up
            return [] if dangers.intersection(self.route) else self.route
        far = self._random.choice(list(self._paths.flood([outlook.square], 100)))
        return self._route_to({far}, dangers.__contains__)

    def _route_to(self, goals: Set[int], is_barred: SquareTest) -> list[int]:
        assert self._square is not None
        return self._paths.route(self._square, goals.__contains__, SEARCHED, is_barred) if goals else []


def _must_find_all(outlook: Outlook) -> bool:
    return outlook.me.role.needs_full_load and outlook.me.seeks != GRANARY
