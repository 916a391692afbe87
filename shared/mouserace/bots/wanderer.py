"""The easy and normal bots, which explore as a person in a hedge maze would, and stop to think."""

from random import Random

from mouserace.bots.temperament import Temperament
from mouserace.bots.trail import Trail, ways_from
from mouserace.mazes.bearings import open_steps
from mouserace.mazes.maze import SIGHT, Direction, Maze

DREAMY = Temperament(focus=0.4, dawdling=0.55, dithering=0.85)
ATTENTIVE = Temperament(focus=0.8, dawdling=0.1, dithering=0.65)


class Wanderer:
    def __init__(self, temperament: Temperament, random: Random) -> None:
        self._temperament = temperament
        self._random = random
        self._trail: Trail | None = None
        self._heading: Direction | None = None
        self._decided: tuple[int, Direction | None] | None = None

    def choose(self, maze: Maze, square: int) -> Direction | None:
        # A decision stands while the mouse hesitates, or else it would favour going straight on.
        if self._decided is None or self._decided[0] != square:
            self._decided = square, self._decide(maze, square)
        _, direction = self._decided
        if self._temperament.hesitates(self._random, is_turning=direction != self._heading):
            return None
        self._heading, self._decided = direction, None
        return direction

    def _decide(self, maze: Maze, square: int) -> Direction | None:
        trail = self._trail = self._trail or Trail(maze, square)
        ways = ways_from(maze, square)
        trail.arrive(square, ways)
        fresh = list(trail.fresh(ways))
        self._random.shuffle(fresh)
        is_fork = len(ways) > 2
        if is_fork and self._random.random() < self._temperament.focus:
            fresh.sort(key=lambda direction: open_steps(maze, ways[direction], trail.target))
        for direction in fresh:
            if not (is_fork and _ends_in_sight(maze, square, ways[direction], trail)):
                return direction
        if (back := trail.way_back(ways)) is None:
            self._trail = None
        return back


def _ends_in_sight(maze: Maze, square: int, mouth: int, trail: Trail) -> bool:
    """Whether a mouse on `square` can see that the branch at `mouth` leads nowhere new."""
    row, col = maze.position(square)
    branch = {mouth}
    pending = [mouth]
    while pending:
        inside = pending.pop()
        inside_row, inside_col = maze.position(inside)
        if inside in maze.granaries or SIGHT in (abs(inside_row - row), abs(inside_col - col)):
            return False
        for near in trail.fresh(ways_from(maze, inside)).values():
            if near not in branch:
                branch.add(near)
                pending.append(near)
    return True
