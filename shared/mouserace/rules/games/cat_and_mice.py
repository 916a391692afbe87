"""Harvest, with a cat for about every five mice."""

from collections.abc import Iterator

from msgspec.structs import replace

from mouserace.mazes.maze import Direction, Maze, hops
from mouserace.mazes.paths import Paths
from mouserace.rules.clock import SECOND
from mouserace.rules.field import Field
from mouserace.rules.games.chasing import CATCHER, Chasing, RoomCat
from mouserace.rules.games.harvest import FARM_SQUARES, GRAIN, Harvest
from mouserace.rules.racers import CAT, MOUSE, Racer, Role
from mouserace.rules.refusals import Reason, Refusal

MICE_TO_A_CAT = 5
PLOTS_TO_A_CAT = 20
SLOWER_PERCENT = 15
HUNGER_EVERY, HUNGER_PERCENT, MOST_HUNGER = 3 * SECOND, 12, 3
"""For each such time without a catch, up to three, a player's cat takes this much less over a step."""
SPILL_SQUARES = 30
LEAD = 3
"""A catch takes a cat toward this many points more than its mouse has."""


class CatAndMice(Chasing, Harvest):
    mouse_role = Role(fears=CAT, carries=GRAIN)

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        if not self.mice:
            raise Refusal(Reason.NO_MICE)
        lairs = self.plots[len(self.plots) * 2 // 3 :]
        players = [racer for racer in field.racers.values() if racer.entrant.cat]
        for cat in players:
            cat.square, cat.seeks = field.pick(lairs), MOUSE
            cat.gait = replace(cat.gait, door="shut", pace=_slower(cat.gait.pace))
            self.cast(cat, CATCHER)
        self._fed = {cat: (0, cat.gait.pace) for cat in players}
        """When each player's cat last caught a mouse, and its pace when fed."""
        wanted = max(1, min(round(len(self.mice) / MICE_TO_A_CAT), len(self.plots) // PLOTS_TO_A_CAT))
        self._cats = [
            RoomCat(field, self.visits, field.pick(lairs), _slower(field.pace))
            for _ in range(wanted - len(players))
        ]

    @classmethod
    def shaped(cls, maze: Maze) -> Maze:
        """A dead end is a trap, so each is opened into the passage behind it, or else filled in."""
        maze = super().shaped(maze)
        paths, floor, wall = Paths(maze), set[int](), set[int]()
        for square in paths.flood(maze.granaries, 4 * FARM_SQUARES):
            if len(paths[square]) == 1 and not floor & maze.around(square, 1):
                if (gap := next(_gaps_from(maze, square), None)) is not None:
                    floor.add(gap)
                elif square != maze.start:
                    wall.add(square)
        return maze.painted(floor, wall)

    def tick(self) -> None:
        super().tick()
        self.move_cats()
        self.quicken_hungry_cats()

    def move_cats(self) -> None:
        laden = {mouse.square for mouse in self.prey() if mouse.carrying}
        for cat in self._cats:
            cat.prowl(laden)

    def quicken_hungry_cats(self) -> None:
        """Or a player's cat would hardly ever catch mice that dodge well."""
        time = self.field.time
        for cat, (fed_at, fed_pace) in self._fed.items():
            hunger = min(MOST_HUNGER, (time - fed_at) // HUNGER_EVERY)
            pace = fed_pace * (100 - hunger * HUNGER_PERCENT) // 100
            if pace != cat.gait.pace:
                cat.change_gait(time, replace(cat.gait, pace=pace))

    def caught(self, mouse: Racer, cat: Racer | None, time: int) -> None:
        field = self.field
        around = field.paths.flood([mouse.square], SPILL_SQUARES).items()
        free = [
            s for s, steps in around if steps > 1 and not (self.has_grain(s) or s in field.maze.granaries)
        ]
        for _ in range(min(mouse.carrying, len(free))):
            self.sow(free.pop(field.pick(range(len(free)))))
        mouse.carrying = 0
        self.update_seeks(mouse)
        if cat:
            self._fed[cat] = field.time, self._fed[cat][1]
            self.reward(cat, mouse, time)

    def reward(self, cat: Racer, mouse: Racer, time: int) -> None:
        """A cat catches up with the mice that it catches, so it keeps pace with them however good they are.

        In a crowd it catches many more, so each catch closes less of the gap.
        """
        percent = max(60, 47 + 380 // (len(self.mice) + 8))  # fitted with tests/benchmarks/party.py
        gap = max(0, mouse.score + LEAD - cat.score)
        self.award(cat, gap * percent // 100)


def _slower(pace: int) -> int:
    return pace * (100 + SLOWER_PERCENT) // 100


def _gaps_from(maze: Maze, square: int) -> Iterator[int]:
    """The walls beside a square that have floor behind them."""
    row, col = maze.position(square)
    room = row > 1, col < maze.cols - 2, row < maze.rows - 2, col > 1
    for direction, hop in zip(Direction, hops(maze.cols), strict=True):
        if room[direction] and not maze.is_floor(square + hop) and maze.is_floor(square + 2 * hop):
            yield square + hop
