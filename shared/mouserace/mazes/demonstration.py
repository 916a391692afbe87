"""An algorithm's work, step by step, for showing."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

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
