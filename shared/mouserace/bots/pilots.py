"""What steers a bot, and which pilot each level gets."""

from random import Random
from typing import Literal, Protocol

from mouserace.bots.flood_fill import FloodFiller
from mouserace.bots.wanderer import ATTENTIVE, DREAMY, Wanderer
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Direction, Maze

Level = Literal["easy", "normal", "hard", "expert"]


class Pilot(Protocol):
    def choose(self, maze: Maze, square: int) -> Direction | None:
        """Called once for each beat of the pace, with where the mouse really is. None hesitates."""


class Expert:
    def __init__(self, depths: DepthMap) -> None:
        self._depths = depths

    def choose(self, maze: Maze, square: int) -> Direction | None:
        return self._depths.downhill(square)


def pilot_for(level: Level, seed: int, depths: DepthMap | None) -> Pilot:
    """A pilot for one race. In fog there is no depth map, and the expert explores as `hard` does."""
    match level:
        case "easy":
            return Wanderer(DREAMY, Random(seed))
        case "normal":
            return Wanderer(ATTENTIVE, Random(seed))
        case "expert" if depths is not None:
            return Expert(depths)
        case _:
            return FloodFiller(Random(seed))
