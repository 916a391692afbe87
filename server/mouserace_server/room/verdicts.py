"""What the editor says of a drawing: how long its route is, or what is wrong with it and where."""

from collections.abc import Iterable
from typing import NamedTuple

from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.maze import Maze
from mouserace.mazes.pieces import square_of
from mouserace.protocol.events import Phrase


class Verdict(NamedTuple):
    phrase: Phrase
    square: int | None = None
    """Where the trouble is."""

    @property
    def is_sound(self) -> bool:
        return self.phrase.code == "route"


def verdict_on(maze: Maze, depths: DepthMap) -> Verdict:
    steps = depths.steps_from(maze.start)
    return verdict_from(maze, maze.placed(), None if steps == NO_ROUTE else steps, depths.traps())


def verdict_from(maze: Maze, pieces: dict[int, str], steps: int | None, traps: Iterable[int]) -> Verdict:
    """A missing key or twin comes first, since it is often why there is no route."""
    for square, sign in pieces.items():
        if maze.piece_at(square).needs and sign.lower() not in pieces.values():
            return Verdict(Phrase("no_key"), square)
        if maze.piece_at(square).has_twin and maze.twin(square) == square:
            return Verdict(Phrase("lone_burrow"), square)
    if steps is None:
        return Verdict(Phrase("no_route"))
    trap = next(map(square_of, traps), None)
    return Verdict(Phrase("route", count=steps)) if trap is None else Verdict(Phrase("trap"), trap)
