"""An algorithm's work, step by step, for showing. The searches are those that give the game its hints."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, SupportsIndex

from mouserace.mazes.backtrack import any_route
from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.frame import Frame
from mouserace.mazes.maze import Maze

Shade = Literal["wall", "floor", "active", "waiting", "spent", "flooded"]
"""`active` is the trail, walk or chamber in hand, `waiting` is still to do, and `spent` was backed out of."""


class Step(NamedTuple):
    changes: dict[int, Shade]
    """By square."""
    head: int | None
    """The square that the algorithm is at, if it has one."""
    tally: int
    """So far: the squares that a search has visited, or the passages that a generator has made."""


@dataclass
class Demonstration:
    maze: Maze
    """The one that is searched, or that comes out."""
    before: bytes
    """WALL or FLOOR for each square, before the first step."""
    steps: list[Step] = field(default_factory=list)
    route: list[int] = field(default_factory=list)
    """What a search found."""
    depths: dict[int, int] = field(default_factory=dict)
    """For the squares that were flooded."""

    def add(self, changes: dict[int, Shade], head: int | None = None, *, counts: bool = False) -> None:
        self.steps.append(Step(changes, head, counts + (self.steps[-1].tally if self.steps else 0)))


def show_backtracking(maze: Maze) -> Demonstration:
    shown, frame = Demonstration(maze, maze.squares()), Frame(maze.rows, maze.cols)

    class Trail(list[int]):
        def append(self, spot: int) -> None:
            super().append(spot)
            [square] = frame.squares([spot])
            shown.add({square: "active"}, square, counts=True)

        def pop(self, index: SupportsIndex = -1) -> int:
            spot = super().pop(index)
            left, *back = frame.squares([spot, *self[-1:]])
            shown.add({left: "spent"}, back[0] if back else left)
            return spot

    shown.route = any_route(maze, maze.start, Trail)
    return shown


def show_flood(maze: Maze) -> Demonstration:
    """A depth map is its own log: the flood reached the squares in the order of their depths."""
    shown, depths = Demonstration(maze, maze.squares()), DepthMap(maze)
    shown.depths = {square: depth for square, depth in enumerate(depths.by_square()) if depth != NO_ROUTE}
    for square in sorted(shown.depths, key=shown.depths.__getitem__):
        shown.add({square: "flooded"}, counts=True)
    shown.route = depths.route(maze.start)
    for square in shown.route:
        shown.add({square: "active"}, square)
    return shown
