"""Dash, gnaw and mud. A mouse holds one at a time, and those behind get the better ones."""

from collections.abc import Callable
from typing import NamedTuple

from mouserace.mazes.depths import NO_ROUTE
from mouserace.mazes.maze import OFFSETS, Direction
from mouserace.mazes.paths import EVERYWHERE
from mouserace.mazes.pieces import GATES
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.field import Field
from mouserace.rules.racers import Entrant, Racer, Trick
from mouserace.rules.things import Thing

MUD = "mud"
FIRST_DEAL = 3 * SECOND
REST = 5 * SECOND
"""From using one trick to getting the next."""
DASH_TIME = 2 * SECOND
MUDDY_TIME = 1500 * MILLISECOND
PUDDLE_TIME = 12 * SECOND
THICKEST_HEDGE = 3

_HANDS: tuple[tuple[Trick, ...], ...] = (
    ("mud", "mud", "mud", "dash"),
    ("mud", "dash", "gnaw"),
    ("dash", "gnaw"),
)
"""What the front, the middle and the back of the field are dealt from."""


class _Puddle(NamedTuple):
    thing: Thing
    maker: Entrant
    laid_at: int


class Tricks:
    def __init__(self, field: Field, places: Callable[[], list[tuple[int, Racer]]]) -> None:
        self._field = field
        self._places = places
        self._due = dict.fromkeys(field.racers.values(), FIRST_DEAL)
        """When each mouse that has no trick gets one."""
        self._puddles: dict[int, _Puddle] = {}

    def tick(self) -> None:
        field, laid_by = self._field, self._field.time - PUDDLE_TIME
        for square in [square for square, puddle in self._puddles.items() if puddle.laid_at <= laid_by]:
            field.things.remove(self._puddles.pop(square).thing)
            field.muddy.remove(square)
        if due := [racer for racer, time in self._due.items() if time <= field.time]:
            places = {racer: place for place, racer in self._places()}
            for racer in due:
                del self._due[racer]
                behind = (places[racer] - 0.5) / len(places)
                if racer.is_racing:
                    racer.trick = field.pick(_HANDS[int(behind * len(_HANDS))])
                    field.announce(racer, "trick", 0)

    def arrive(self, racer: Racer) -> None:
        field, puddle = self._field, self._puddles.get(racer.square)
        if puddle and field.was_there(puddle.laid_at, racer) and not puddle.maker.is_friend_of(racer.entrant):
            racer.change_pace(field.time, MUD, field.known_from(racer) + MUDDY_TIME, racer.gait.pace * 5 // 2)

    def use(self, racer: Racer, facing: Direction) -> bool:
        """A trick that would do nothing here is kept."""
        time = max(self._field.time, racer.stamp)
        if time < racer.gait.wait:
            return False
        match racer.trick:
            case "dash":
                racer.change_pace(time, "dash", time + DASH_TIME, racer.gait.pace * 3 // 5)
            case "gnaw" if hedge := self._hedge_near(racer.square, facing):
                self._field.open_hole(hedge)
            case "mud" if racer.square not in (*self._puddles, *self._field.maze.granaries):
                puddle = self._field.things.add(MUD, racer.square)
                self._puddles[racer.square] = _Puddle(puddle, racer.entrant, time)
                self._field.muddy.add(racer.square)
            case _:
                return False
        racer.trick, self._due[racer] = None, time + REST
        racer.feats["tricks"] += 1
        return True

    def _hedge_near(self, square: int, facing: Direction) -> list[int]:
        """The one ahead, or else one to the side."""
        hedges = (self._hedge(square, direction) for direction in (facing, facing.right, facing.left))
        return next(filter(None, hedges), [])

    def _hedge(self, square: int, direction: Direction) -> list[int]:
        """The walls between a square and the next passage that way, if there is one within reach."""
        maze, origin, walls = self._field.maze, square, list[int]()
        (row, col), (down, across) = maze.position(square), OFFSETS[direction]
        for _ in range(THICKEST_HEDGE + 1):
            row, col = row + down, col + across
            if not (0 <= row < maze.rows and 0 <= col < maze.cols):
                break
            square = row * maze.cols + col
            if maze.is_floor(square):
                return walls if walls and self._may_join(origin, walls, square) else []
            walls.append(square)
        return []

    def _may_join(self, square: int, walls: list[int], beyond: int) -> bool:
        """A hole must not spoil a puzzle: it never touches a piece, or leads round a gate."""
        maze, paths = self._field.maze, self._field.paths
        if not maze.pieces:
            return self._field.depths.steps_from(beyond) != NO_ROUTE
        if maze.pieces_on({maze.beside(wall, way) for wall in walls for way in Direction}):
            return False
        return bool(paths.route(square, paths.on({beyond}), EVERYWHERE, paths.on(set(maze.holding(GATES)))))
