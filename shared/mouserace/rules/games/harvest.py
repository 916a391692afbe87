"""Grain keeps appearing, for whoever gets there first. Score by bringing it home."""

from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from mouserace.mazes.pieces import square_of
from mouserace.mazes.recipe import Recipe, Shape
from mouserace.rules.clock import SECOND
from mouserace.rules.field import TICK, Field
from mouserace.rules.games.game import Game
from mouserace.rules.racers import GRANARY, Racer, Role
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

    sown_at: int
    stamp: int
    arrived_at: int
    takers: list[Racer]


class Harvest(Game):
    is_scored = True
    usual_limit_s = 90
    shape: ClassVar[Shape] = "yard"
    mouse_role = Role(carries=GRAIN)

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.mice = [racer for racer in field.racers.values() if not racer.entrant.cat]
        # Of several granaries, some may be walled in.
        home = max(field.maze.granaries, key=lambda granary: len(field.paths.flood([granary], YARD_SQUARES)))
        farm = field.paths.flood([home], FARM_SQUARES + 8 * len(self.mice))
        self.plots = list(
            dict.fromkeys(square_of(pose) for pose in farm if field.depths.steps_from(pose) > 1)
        )
        """Nearest first."""
        if len(self.plots) < FEWEST_PLOTS:
            raise Refusal(Reason.MAZE_TOO_SMALL)
        assert field.limit
        self._limit = field.limit
        self.doubles_at = field.limit * 2 // 3  # so that nobody is out of it at half time
        self._crop = min(len(self.plots) // 3, 5 + 2 * len(self.mice))
        self._grain: dict[int, tuple[Thing, int]] = {}
        """By square, each with when it was sown."""
        self._taken: dict[int, _Taken] = {}
        for mouse in self.mice:
            mouse.pose, mouse.gait = home, replace(mouse.gait, door="open")
            mouse.role, mouse.seeks, mouse.load = self.mouse_role, GRAIN, LOAD + mouse.entrant.handicap // 2
        while len(self._grain) < self._crop:
            self.sow(field.pick(self.plots))

    @classmethod
    def suited(cls, recipe: Recipe) -> Recipe:
        return replace(recipe, start="centre", loops=max(LOOPS, recipe.loops))

    def arrive(self, racer: Racer) -> None:
        if racer.square in self.field.maze.granaries:
            self.award(racer, racer.carrying, racer.stamp)
            racer.feats[GRAIN] += racer.carrying
            racer.carrying = 0
        elif racer.carrying < racer.load and self._takes_grain(racer):
            racer.carrying += 1
            self.field.announce(racer, "pick_up", 0)
        self.update_seeks(racer)

    def tick(self) -> None:
        field = self.field
        for _ in range(self._crop - len(self._grain)):
            if field.chance() < TICK / REGROWTH:
                square = field.pick(self.plots)
                if all(mouse.square != square for mouse in self.mice):
                    self.sow(square)

    def sow(self, square: int) -> None:
        if square not in self._grain:
            self._grain[square] = self.field.things.add(GRAIN, square), self.field.time

    def has_grain(self, square: int) -> bool:
        return square in self._grain

    def update_seeks(self, mouse: Racer) -> None:
        """It needs the granary when its paws are full, and when there is only just time to get there."""
        time_needed = self.field.steps_home(mouse.pose) * mouse.gait.pace + SPARE_TIME
        is_late = mouse.carrying and self._limit - mouse.stamp < time_needed
        mouse.seeks = GRANARY if mouse.carrying == mouse.load or is_late else GRAIN

    def _takes_grain(self, mouse: Racer) -> bool:
        """A mouse whose step was held up gets the grain that it found, and whoever has it keeps it too."""
        field, square = self.field, mouse.square
        if square in self._grain and field.was_there(self._grain[square][1], mouse):
            grain, sown_at = self._grain.pop(square)
            field.things.remove(grain)
            self._taken[square] = _Taken(sown_at, mouse.stamp, field.time, [mouse])
            return True
        taken = self._taken.get(square)
        if taken is None or mouse in taken.takers or not field.was_there(taken.sown_at, mouse):
            return False
        if mouse.stamp > taken.stamp or field.time - taken.arrived_at > field.max_delay:
            return False
        taken.takers.append(mouse)
        return True
