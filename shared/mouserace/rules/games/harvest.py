"""Grain keeps appearing, for whoever gets there first. Score by bringing it home."""

from typing import NamedTuple

from msgspec.structs import replace

from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.rules.clock import SECOND
from mouserace.rules.field import FURTHEST_SEARCH, TICK, Field
from mouserace.rules.games.game import Game
from mouserace.rules.movement import GRACE
from mouserace.rules.racers import GRANARY, Racer
from mouserace.rules.refusals import Reason, Refusal
from mouserace.rules.things import Thing

GRAIN = "grain"
LOAD = 3
LOOPS = 25
FARM_SQUARES = 500
"""Grain grows among this many squares around the granary, and among more for a crowd."""
YARD_SQUARES = 50
"""Mice start in the granary that reaches the most squares, counting up to this many."""
FEWEST_PLOTS = 6
REGROWTH = 2 * SECOND
"""How long, on average, a grain that was taken needs to come up somewhere else."""
SPARE_TIME = 3 * SECOND


class _Taken(NamedTuple):
    """A grain that has just gone."""

    stamp: int
    arrived_at: int
    takers: list[Racer]


class Harvest(Game):
    is_scored = True
    usual_limit_s = 90

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.mice = [racer for racer in field.racers.values() if not racer.entrant.cat]
        # Of several granaries, some may be walled in.
        home = max(field.maze.granaries, key=lambda granary: len(field.paths.flood([granary], YARD_SQUARES)))
        farm = field.paths.flood([home], FARM_SQUARES + 8 * len(self.mice))
        self.plots = [square for square in farm if field.depths.steps_from(square) > 1]
        """Nearest first."""
        if len(self.plots) < FEWEST_PLOTS:
            raise Refusal(Reason.MAZE_TOO_SMALL)
        assert field.limit
        self._limit = field.limit
        self.doubles_at = field.limit * 2 // 3  # so that nobody is out of it at half time
        self._crop = min(len(self.plots) // 3, 5 + 2 * len(self.mice))
        self._grain: dict[int, Thing] = {}
        self._taken: dict[int, _Taken] = {}
        for mouse in self.mice:
            mouse.square, mouse.gait = home, replace(mouse.gait, door="open")
            mouse.seeks, mouse.load = GRAIN, LOAD + mouse.entrant.handicap // 2
        while len(self._grain) < self._crop:
            self.sow(field.pick(self.plots))

    @classmethod
    def suited(cls, recipe: Recipe) -> Recipe:
        return replace(recipe, start="centre", loops=max(LOOPS, recipe.loops))

    @classmethod
    def shaped(cls, maze: Maze) -> Maze:
        """The granary changes places with the start, so that it stands in the middle, in a yard."""
        yard = maze.around(maze.start, 1)
        return Maze(maze.rows, maze.cols, maze.painted(floor=yard).bits, maze.granaries[-1], (maze.start,))

    def arrive(self, racer: Racer) -> None:
        if racer.square in self.field.maze.granaries:
            self.award(racer, racer.carrying, racer.stamp)
            racer.feats[GRAIN] += racer.carrying
            racer.carrying = 0
        elif racer.carrying < racer.load and self._takes_grain(racer):
            racer.carrying += 1
        self.update_seeks(racer)

    def tick(self) -> None:
        field = self.field
        for _ in range(self._crop - len(self._grain)):
            if field.chance() < TICK / REGROWTH:
                square = field.pick(self.plots)
                if all(mouse.square != square for mouse in self.mice):
                    self.sow(square)

    def rank(self, racer: Racer) -> tuple[int, ...]:
        return (-racer.score,)

    def way(self, racer: Racer, most: int) -> list[int]:
        if racer.seeks == GRANARY:
            return self.field.way_home(racer.square, most)
        to_grain = self.field.paths.route(racer.square, self._grain.__contains__, FURTHEST_SEARCH)
        return to_grain[:most] or self.field.way_home(racer.square, most)

    def award(self, racer: Racer, points: int, time: int) -> None:
        racer.score += points * 2 if self.doubles_at and time >= self.doubles_at else points

    def sow(self, square: int) -> None:
        if square not in self._grain:
            self._grain[square] = self.field.things.add(GRAIN, square)

    def has_grain(self, square: int) -> bool:
        return square in self._grain

    def update_seeks(self, mouse: Racer) -> None:
        """It needs the granary when its paws are full, and when there is only just time to get there."""
        time_needed = self.field.steps_home(mouse.square) * mouse.gait.pace + SPARE_TIME
        is_late = mouse.carrying and self._limit - mouse.stamp < time_needed
        mouse.seeks = GRANARY if mouse.carrying == mouse.load or is_late else GRAIN

    def _takes_grain(self, mouse: Racer) -> bool:
        """A mouse that got there no later gets it too, if its step was only held up on the way."""
        if grain := self._grain.pop(mouse.square, None):
            self.field.things.remove(grain)
            self._taken[mouse.square] = _Taken(mouse.stamp, self.field.time, [mouse])
            return True
        taken = self._taken.get(mouse.square)
        if taken is None or mouse in taken.takers:
            return False
        if mouse.stamp > taken.stamp or self.field.time - taken.arrived_at > GRACE:
            return False
        taken.takers.append(mouse)
        return True
