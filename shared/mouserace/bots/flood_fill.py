"""The hard bot. Like a micromouse it floods its own map, in which whatever it has not seen is open."""

from collections.abc import Generator, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from random import Random

from mouserace.bots.trail import Trail, ways_from
from mouserace.mazes.bearings import open_steps
from mouserace.mazes.maze import FLOOR, SIGHT, Direction, Maze
from mouserace.mazes.square_set import SquareSet

FLOODED_PER_BEAT = 24
"""The mouse stands while a longer flood runs. That keeps a beat cheap, and it is what makes this bot
beatable: a flood never takes a wrong turn in a depth-first maze that was carved from the start."""
MOST_FLOODED = 20 * FLOODED_PER_BEAT
"""Where this many squares do not settle a fork, the branch that is ahead by then wins."""


class FloodFiller:
    """The search only ranks and rules out branches. `Trail` guarantees finishing, so it may stop early."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._map: _Map | None = None
        self._thinking: tuple[int, Iterator[Direction | None]] | None = None

    def choose(self, maze: Maze, square: int) -> Direction | None:
        if self._thinking is None or self._thinking[0] != square:
            self._thinking = square, self._think(maze, square)
        direction = next(self._thinking[1], None)
        if direction is not None or self._map is None:
            self._thinking = None
        return direction

    def _think(self, maze: Maze, square: int) -> Iterator[Direction | None]:
        """Yields None for each beat spent searching, and then the direction."""
        known = self._map = self._map or _Map(maze, square)
        ways = ways_from(maze, square)
        if known.trail.arrive(square, ways):
            known.look(maze, square)
        fresh = list(known.trail.fresh(ways).items())
        if len(fresh) == 1 and len(ways) <= 2:
            direction: Direction | None = fresh[0][0]
        else:
            self._random.shuffle(fresh)
            direction = yield from known.flood(maze, fresh)
        if direction is None and (direction := known.trail.way_back(ways)) is None:
            self._map = None
        yield direction


class _Map:
    def __init__(self, maze: Maze, square: int) -> None:
        self.trail = Trail(maze, square)
        self._granaries = frozenset(maze.granaries)
        self._walls = SquareSet()
        self._in_sight: set[int] = set()
        self._nearest = maze.area
        """No square that was seen is fewer steps than this from the target, were there no walls."""
        self.look(maze, square)

    def look(self, maze: Maze, square: int) -> None:
        was_in_sight, self._in_sight = self._in_sight, maze.around(square, SIGHT)
        for near in self._in_sight - was_in_sight:
            if not maze.is_floor(near):
                self._walls.add(near)
        self._nearest = min(self._nearest, open_steps(maze, square, self.trail.target) - 2 * SIGHT)

    def flood(
        self, maze: Maze, branches: list[tuple[Direction, int]]
    ) -> Generator[None, None, Direction | None]:
        """The branch with the lowest A* estimate, or None when all of them are walled in."""
        hall, walls, spent, target = (
            _hall(maze.rows, maze.cols),
            self._walls,
            self.trail.spent,
            self.trail.target,
        )
        # An entry: the steps of the whole way, the steps still to go, which branch, and the square.
        front: list[tuple[int, int, int, int]] = []
        for branch, (_, mouth) in enumerate(branches):
            to_go = open_steps(maze, mouth, self.trail.target)
            heappush(front, (to_go, to_go, branch, mouth))
        flooded: set[int] = set()
        while front:
            whole, to_go, branch, square = heappop(front)
            if square in flooded:
                continue
            if square in self._granaries or to_go < self._nearest or len(flooded) == MOST_FLOODED:
                return branches[branch][0]
            flooded.add(square)
            if len(flooded) % FLOODED_PER_BEAT == 0:
                yield None
            for direction in range(4):
                near = hall.step(square, direction)
                if near is not None and near not in walls and near not in spent and near not in flooded:
                    still = open_steps(maze, near, target)
                    heappush(front, (whole + 1 + still - to_go, still, branch, near))
        for square in flooded:
            spent.add(square)
        return None


@lru_cache(maxsize=2)
def _hall(rows: int, cols: int) -> Maze:
    """With no walls, which is what the mouse takes a maze to be until it sees them."""
    return Maze.filled(rows, cols, FLOOR, 0, (1,))
