"""How the easy, normal and hard bots explore among pieces, where a step cannot always be taken back."""

from collections.abc import Container
from random import Random

from mouserace.bots.temperament import Temperament
from mouserace.mazes.bearings import nearest_granary, open_steps
from mouserace.mazes.maze import SIGHT, Direction, Maze
from mouserace.mazes.paths import EVERYWHERE, Paths
from mouserace.mazes.pieces import keys_of, square_of

WEIGHED = 80
"""Among so many poses around it, a mouse that has its mind on the granary prefers what lies that way."""


class Puzzler:
    """It goes to the granary or a key if it has seen a way there, and otherwise to something unseen."""

    def __init__(self, temperament: Temperament, random: Random, traps: Container[int]) -> None:
        self._temperament = temperament
        self._random = random
        self._traps = traps
        self._paths: Paths | None = None
        self._seen: set[int] = set()
        self._visited: set[int] = set()
        self._wanted: set[int] = set()
        self._route: list[int] = []
        self._pose: int | None = None
        self._heading: Direction | None = None

    def choose(self, maze: Maze, pose: int) -> Direction | None:
        if self._paths is None or maze is not self._paths.maze:
            self._paths, self._route = Paths(maze), []
        if pose != self._pose or not self._route:
            self._arrive(self._paths, pose)
        if not self._route:
            return None
        direction = maze.way_to(pose, self._route[0])
        if self._temperament.hesitates(self._random, is_turning=direction != self._heading):
            return None
        self._heading = direction
        self._seen |= seen_on_ice(maze, pose, direction)
        return direction

    def _arrive(self, paths: Paths, pose: int) -> None:
        maze, seen, route = paths.maze, self._seen, rest_of(self._route, pose)
        self._pose = pose
        self._visited.add(square_of(pose))
        seen |= maze.around(square_of(pose), SIGHT)
        wanted, self._wanted = self._wanted, self._worth_a_visit(maze, pose)
        goal = square_of(route[-1]) if route else None
        if route and wanted == self._wanted and (goal in wanted or goal not in seen):
            self._route = route
            return
        self._route = paths.route(
            pose, paths.on(self._wanted), EVERYWHERE if self._wanted else 0, self._is_unknown_or_a_trap
        ) or self._toward_the_unseen(paths, pose)

    def _worth_a_visit(self, maze: Maze, pose: int) -> set[int]:
        """Of what it has seen: the granary, keys that it lacks, and gates that it has yet to open."""
        keys, squares = keys_of(pose), set(maze.granaries)
        for square in maze.placed():
            piece = maze.piece_at(square)
            if piece.gives & ~keys or (piece.needs & keys and square not in self._visited):
                squares.add(square)
        return squares & self._seen

    def _is_unknown_or_a_trap(self, pose: int) -> bool:
        return square_of(pose) not in self._seen or pose in self._traps

    def _toward_the_unseen(self, paths: Paths, pose: int) -> list[int]:
        maze, seen, is_trap = paths.maze, self._seen, self._traps.__contains__
        if self._random.random() < self._temperament.focus:
            granary, known = (
                nearest_granary(maze, square_of(pose)),
                paths.flood([pose], WEIGHED, self._is_unknown_or_a_trap),
            )
            edges = [
                (steps + open_steps(maze, square_of(near), granary), self._random.random(), near)
                for inside, steps in known.items()
                for near in paths[inside]
                if square_of(near) not in seen and not is_trap(near)
            ]
            if edges:
                return paths.route(pose, min(edges)[2].__eq__, EVERYWHERE, is_trap)
        return paths.route(pose, lambda near: square_of(near) not in seen, EVERYWHERE, is_trap)


def rest_of(route: list[int], pose: int) -> list[int]:
    """What is left of a route once a mouse has stepped or slid to `pose`. Empty if that is off it."""
    return route[route.index(pose) + 1 :] if pose in route else []


def seen_on_ice(maze: Maze, pose: int, direction: Direction) -> set[int]:
    """A bot is not asked while it slides, so it notes beforehand what it will pass."""
    passed = list(maze.glide(pose, direction))[:-1]
    return set().union(*(maze.around(square_of(each), SIGHT) for each in passed))
