"""The built-in bots, at each level."""

from collections import deque
from collections.abc import Container, Iterator
from itertools import islice
from random import Random
from typing import Literal, Protocol

from mouserace.bots.flood_fill import FloodFiller
from mouserace.bots.forager import Forager
from mouserace.bots.outlook import Outlook
from mouserace.bots.puzzler import Puzzler
from mouserace.bots.temperament import Temperament
from mouserace.bots.wanderer import ATTENTIVE, DREAMY, Wanderer
from mouserace.mazes.bearings import nearest_granary, open_steps
from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.maze import Direction, Maze, hops
from mouserace.mazes.pieces import square_of
from mouserace.rules.race import TRAPPED_TIME
from mouserace.rules.racers import GRANARY

Level = Literal["easy", "normal", "hard", "expert"]

_FORAGING: dict[Level, Temperament] = {
    "easy": Temperament(dawdling=0.25, dithering=0.65, wariness=2),
    "normal": Temperament(dawdling=0.1, dithering=0.5, wariness=4),
    "hard": Temperament(dawdling=0, dithering=0.35, wariness=6),
    "expert": Temperament(dawdling=0, dithering=0, wariness=6),
}
_PUZZLING: dict[Level, Temperament] = _FORAGING | {"easy": DREAMY, "normal": ATTENTIVE}
LOOK_AHEAD = 60
"""How far along its route a bot looks for a shortcut to gnaw."""
WORTH_GNAWING = 5


class Explorer(Protocol):
    """Finds the granary."""

    def choose(self, maze: Maze, pose: int, /) -> Direction | None:
        """Called once for each beat of the pace, with where the mouse really is. None hesitates."""


class Expert:
    def __init__(self, depths: DepthMap) -> None:
        self._depths = depths

    def choose(self, maze: Maze, pose: int) -> Direction | None:
        """It goes through a hole if that is shorter."""
        ahead = {}
        for direction in maze.exits(pose):
            for steps, near in enumerate(islice(_straight_on(maze, pose, direction), LOOK_AHEAD), start=1):
                if (depth := self._depths.steps_from(near)) != NO_ROUTE:
                    ahead[direction] = steps + depth
                    break
        downhill = self._depths.downhill(pose)
        return min(ahead, key=lambda direction: (ahead[direction], direction != downhill), default=None)


def explorer_for(
    level: Level, random: Random, depths: DepthMap | None, traps: Container[int] | None = None
) -> Explorer:
    """In fog there is no depth map, and the expert explores as `hard` does. `traps` come with pieces."""
    if traps is not None and not (level == "expert" and depths):
        return Puzzler(_PUZZLING[level], random, traps)
    match level:
        case "easy":
            return Wanderer(DREAMY, random)
        case "normal":
            return Wanderer(ATTENTIVE, random)
        case "expert" if depths is not None:
            return Expert(depths)
        case _:
            return FloodFiller(random)


class LevelPilot:
    """Steers one mouse or cat through one race of any game. `depths` is None in fog."""

    def __init__(self, level: Level, seed: int, depths: DepthMap | None) -> None:
        self._level, self._random = level, Random(seed)
        self._depths = depths if level == "expert" else None
        self._explorer = explorer_for(level, self._random, depths)
        self._forager: Forager | None = None
        self._tried: deque[tuple[int, int]] = deque(maxlen=100)
        """Among pieces, when it took its latest steps and where each led."""
        self._put_back = 0
        self._traps: set[int] = set()

    def choose(self, outlook: Outlook) -> Direction | None:
        maze = outlook.maze
        if not maze.pieces:
            return self._choose(outlook)
        if not isinstance(self._explorer, Puzzler | Expert):  # in fog, pieces turn up on the way
            self._explorer = explorer_for(self._level, self._random, self._depths, self._traps)
        if (put_back := outlook.me.gait.void_until) > self._put_back:
            self._put_back = put_back
            self._traps.update([pose for time, pose in self._tried if time <= put_back - TRAPPED_TIME][-1:])
        direction = self._choose(outlook)
        if direction is not None:
            self._tried.append((outlook.time, next(maze.glide(outlook.pose, direction), outlook.pose)))
        return direction

    def _choose(self, outlook: Outlook) -> Direction | None:
        if outlook.me.seeks != GRANARY and not self._forager:
            self._forager = Forager(_FORAGING[self._level], self._random, self._depths, outlook, self._traps)
        if self._forager:
            direction = self._forager.choose(outlook)
            if self._forager.route or outlook.me.gait.door != "finish":
                return direction
            self._forager = None  # the granary is beyond what it has seen, or can search
        return self._explorer.choose(outlook.maze, outlook.pose)

    def trick(self, outlook: Outlook) -> Direction | None:
        """Dash and mud are used within a few beats, and gnaw is kept for a shortcut."""
        if outlook.me.trick != "gnaw":
            return Direction.UP if self._random.random() < 0.3 else None
        maze, square = outlook.maze, outlook.square
        for direction, hop in zip(Direction, hops(maze.cols), strict=True):
            beyond = square + 2 * hop
            is_hedge = 0 <= beyond < maze.area and open_steps(maze, square, beyond) == 2
            if is_hedge and not maze.is_floor(square + hop) and self._is_shortcut(outlook, beyond):
                return direction
        return None

    def _is_shortcut(self, outlook: Outlook, beyond: int) -> bool:
        maze, square = outlook.maze, outlook.square
        if self._forager:
            return beyond in map(square_of, self._forager.route[WORTH_GNAWING:])
        if self._depths:
            return beyond in map(square_of, self._depths.route(outlook.pose, LOOK_AHEAD)[WORTH_GNAWING:])
        granary = nearest_granary(maze, square)
        return maze.is_floor(beyond) and open_steps(maze, beyond, granary) < open_steps(maze, square, granary)


def _straight_on(maze: Maze, pose: int, direction: Direction) -> Iterator[int]:
    while (near := maze.step(pose, direction)) is not None:
        yield (pose := near)
