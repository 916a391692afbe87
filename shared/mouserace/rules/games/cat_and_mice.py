"""Harvest, with a cat for about every five mice."""

from collections.abc import Iterator

from msgspec.structs import replace

from mouserace.mazes.maze import Direction, Maze, hops
from mouserace.mazes.paths import Paths
from mouserace.rules.field import Field
from mouserace.rules.games.chasing import CATCHER, Chasing, RoomCat
from mouserace.rules.games.harvest import FARM_SQUARES, GRAIN, Harvest
from mouserace.rules.racers import CAT, MOUSE, Racer, Role
from mouserace.rules.refusals import Reason, Refusal

MICE_TO_A_CAT = 5
PLOTS_TO_A_CAT = 20
SLOWER_PERCENT = 15
SPILL_SQUARES = 30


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

    def move_cats(self) -> None:
        laden = {mouse.square for mouse in self.prey() if mouse.carrying}
        for cat in self._cats:
            cat.prowl(laden)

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
            self.award(cat, self.points_for_catch(cat), time)

    def points_for_catch(self, cat: Racer) -> int:
        return 2


def _slower(pace: int) -> int:
    return pace * (100 + SLOWER_PERCENT) // 100


def _gaps_from(maze: Maze, square: int) -> Iterator[int]:
    """The walls beside a square that have floor behind them."""
    row, col = maze.position(square)
    room = row > 1, col < maze.cols - 2, row < maze.rows - 2, col > 1
    for direction, hop in zip(Direction, hops(maze.cols), strict=True):
        if room[direction] and not maze.is_floor(square + hop) and maze.is_floor(square + 2 * hop):
            yield square + hop
