"""How the built-in bots go after what their role seeks, and keep away from what it fears."""

from collections.abc import Set
from random import Random

from mouserace.bots.outlook import Outlook
from mouserace.bots.puzzler import rest_of, seen_on_ice
from mouserace.bots.temperament import Temperament
from mouserace.mazes.bearings import open_steps
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import SIGHT, Direction
from mouserace.mazes.paths import EVERYWHERE, Paths, PoseTest
from mouserace.mazes.pieces import square_of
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
        self,
        temperament: Temperament,
        random: Random,
        depths: DepthMap | None,
        first: Outlook,
        traps: Set[int],
    ) -> None:
        self._temperament = temperament
        self._random = random
        self._depths = depths
        self._traps = traps
        self._paths = Paths(first.maze)
        self._tours: Tours | None = None
        self._origin, self._range = first.square, EXPLORED_RING
        self._seen: set[int] = set()
        self._pose: int | None = None
        self._heading: Direction | None = None
        self._aims: tuple[frozenset[int], frozenset[int]] | None = None
        self.route: list[int] = []
        """The poses ahead. Empty if it knows of no way to anything."""

    def choose(self, outlook: Outlook) -> Direction | None:
        maze, pose, things = outlook.maze, outlook.pose, outlook.look()
        if maze is not self._paths.maze:
            self._paths, self.route = Paths(maze), []
        if pose != self._pose:
            self._pose, self.route = pose, rest_of(self.route, pose)
            self._seen |= maze.around(outlook.square, SIGHT) if outlook.is_foggy else set()
        aims = self._targets(outlook, things), self._dangers(outlook, things)
        if aims != self._aims or not self.route or outlook.is_foggy:
            self._aims, self.route = aims, self._plan(outlook, *aims)
        if not self.route:
            return None
        direction = maze.way_to(pose, self.route[0])
        if self._temperament.hesitates(self._random, is_turning=direction != self._heading):
            return None
        self._heading = direction
        self._seen |= seen_on_ice(maze, pose, direction) if outlook.is_foggy else set()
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
            return frozenset([self._tours.best(outlook.pose, squares)[1]])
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
                found.update([at], danger.path[danger.steps_taken(time) :] or map(square_of, self._paths[at]))
        return barred | found.difference(maze.granaries)

    def _plan(self, outlook: Outlook, targets: frozenset[int], dangers: frozenset[int]) -> list[int]:
        square, seen = outlook.square, self._seen
        if outlook.is_foggy:
            route = self._route_to(
                targets & seen, lambda near: square_of(near) in dangers or square_of(near) not in seen
            )
            route = route or self._explore(outlook, dangers)
        else:
            route = self._route_to(targets, self._paths.on(dangers)) or self._far_targets(outlook, targets)
        if route or not dangers or square in outlook.maze.granaries or not outlook.me.role.fears:
            return route
        maze, ways = outlook.maze, self._paths[outlook.pose]
        return sorted(ways, key=lambda way: -sum(open_steps(maze, square_of(way), each) for each in dangers))[
            :1
        ]

    def _far_targets(self, outlook: Outlook, targets: frozenset[int]) -> list[int]:
        """A full load lies around the start, so a search that keeps to there cannot run out."""
        if not _must_find_all(outlook) or outlook.maze.pieces:
            return []
        area = self._paths.flood([outlook.maze.start], MEASURED_SQUARES)
        return self._route_to(targets, lambda near: near not in area)

    def _explore(self, outlook: Outlook, dangers: frozenset[int]) -> list[int]:
        maze, seen = outlook.maze, self._seen
        if outlook.me.seeks == GRANARY:
            return []

        def is_unseen(near: int) -> bool:
            return square_of(near) not in seen

        def is_barred(near: int) -> bool:
            is_far = is_unseen(near) and open_steps(maze, self._origin, square_of(near)) > self._range
            return is_far or square_of(near) in dangers or near in self._traps

        if route := self._paths.route(outlook.pose, is_unseen, SEARCHED, is_barred):
            return route
        if _must_find_all(outlook) or self._range < USUAL_RANGE:
            self._range += EXPLORED_RING
        if self.route:  # it has been everywhere, and is strolling in the hope that something turns up
            return [] if dangers.intersection(map(square_of, self.route)) else self.route
        far = self._random.choice(list(self._paths.flood([outlook.pose], 100)))
        return self._route_to({far}, self._paths.on(dangers))

    def _route_to(self, goals: Set[int], is_barred: PoseTest) -> list[int]:
        """A goal is a square or, from a tour, the very pose in which to reach one."""
        assert self._pose is not None
        paths, traps = self._paths, self._traps
        if not (goals and paths.maze.pieces):
            return paths.route(self._pose, paths.on(goals), SEARCHED if goals else 0, is_barred)
        return paths.route(
            self._pose,
            lambda near: near in goals or square_of(near) in goals,
            EVERYWHERE,
            lambda near: near in traps or is_barred(near),
        )


def _must_find_all(outlook: Outlook) -> bool:
    return outlook.me.role.needs_full_load and outlook.me.seeks != GRANARY
