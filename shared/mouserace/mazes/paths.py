"""Searches that stay near where they begin, and so cost the same in a maze of any size."""

from collections.abc import Callable, Iterable

from mouserace.mazes.maze import Maze

SquareTest = Callable[[int], bool]


def _never(square: int) -> bool:
    return False


class Paths(dict[int, tuple[int, ...]]):
    """Gives each square's open neighbours, which it works out the first time that they are wanted."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze

    def __missing__(self, square: int) -> tuple[int, ...]:
        steps = (self.maze.step(square, direction) for direction in range(4))
        found = self[square] = tuple(near for near in steps if near is not None)
        return found

    def flood(self, origins: Iterable[int], most: int, is_barred: SquareTest = _never) -> dict[int, int]:
        """About the `most` nearest squares, nearest first, each with its steps from the nearest origin."""
        steps = dict.fromkeys(origins, 0)
        queue = list(steps)
        for square in queue:
            if len(queue) >= most:
                break
            for near in self[square]:
                if near not in steps and not is_barred(near):
                    steps[near] = steps[square] + 1
                    queue.append(near)
        return steps

    def route(self, origin: int, is_goal: SquareTest, most: int, is_barred: SquareTest = _never) -> list[int]:
        """The squares after `origin` on the way to the nearest goal. Empty if none is among the `most`."""
        came_from, queue = {origin: origin}, [origin]
        for square in queue:
            if len(queue) >= most:
                break
            for near in self[square]:
                if near in came_from or is_barred(near):
                    continue
                came_from[near] = square
                if is_goal(near):
                    route = [near]
                    while came_from[route[-1]] != origin:
                        route.append(came_from[route[-1]])
                    return route[::-1]
                queue.append(near)
        return []
