"""A maze as corridors between forks, laid out so that following one takes a single look-up a square."""

from functools import lru_cache
from typing import Any

from mouserace.mazes.maze import Direction, Maze, hops

Turns = list[tuple[int, Any]]
"""For a mouse that has come from one side, the way on from each kind of square.

A way is a *hop*, which is what the step adds to the square, and the Turns after it. Where a corridor ends the
hop is 0, and comes with a list of the ways on, which is empty in a dead end.
"""

_GRANARY = 16
_PASSED = 32
"""The kind that a walk gives to a fork, so as to know it again."""
_WITHOUT = [bytes(kind & ~(1 << direction) for kind in range(256)) for direction in Direction]
_PREFERRED = (Direction.RIGHT, Direction.DOWN, Direction.LEFT, Direction.UP)
"""Among equally short ways. Maze codes depend on it, because generating judges a maze by its route."""


def kinds_of(maze: Maze, squares: bytes) -> bytearray:
    """For each square, a bit for each direction that leads to floor, and one for being a granary."""
    # As the bytes of one huge number, so that a shift looks next to every square at once.
    floor, row = int.from_bytes(squares, "little"), 8 * maze.cols
    up, right, down, left = floor << row, floor >> (8 - 1), floor >> (row - 2), floor << (8 + 3)
    kinds = bytearray((up | right | down | left).to_bytes(maze.area + maze.cols, "little")[: maze.area])
    for col, outward in ((0, Direction.LEFT), (maze.cols - 1, Direction.RIGHT)):
        kinds[col :: maze.cols] = kinds[col :: maze.cols].translate(_WITHOUT[outward])
    for granary in maze.granaries:
        kinds[granary] |= _GRANARY
    return kinds


@lru_cache(maxsize=16)
def first_turns(cols: int) -> Turns:
    """For a mouse that has yet to move. A granary ends a corridor as a fork does."""
    hop_for = hops(cols)
    after: dict[Direction | None, Turns] = {came: [] for came in (*Direction, None)}
    for came, turns in after.items():
        onward = [direction for direction in _PREFERRED if direction.back is not came]
        for kind in range(_PASSED):
            ways = [(hop_for[direction], after[direction]) for direction in onward if kind >> direction & 1]
            turns.append(ways[0] if len(ways) == 1 and kind < _GRANARY else (0, ways))
        turns.append((0, None))
    return after[None]


def walk(maze: Maze, squares: bytes, kinds: bytearray, depths: memoryview) -> bool:
    """Fills in the depths corridor by corridor. Returns False if some square has two ways to a granary."""
    granary, *others = maze.granaries
    if others or _must_have_loops(maze, squares):
        return False
    forks = [(granary, 0, first_turns(maze.cols)[kinds[granary]][1])]
    kinds = kinds.copy()
    depths[granary], kinds[granary] = 0, _PASSED
    while forks:
        fork, fork_depth, ways = forks.pop()
        for hop, turns in ways:
            square, depth = fork, fork_depth
            while hop:
                square += hop
                depth += 1
                depths[square] = depth
                hop, turns = turns[kinds[square]]
            if turns:
                kinds[square] = _PASSED
                forks.append((square, depth, turns))
            elif turns is None:
                return False
    return True


def _must_have_loops(maze: Maze, squares: bytes) -> bool:
    """With no loop there are fewer joins than floor squares. Counting them spares a walk that would fail."""
    floor, cols = int.from_bytes(maze.bits), maze.cols
    row_ends = int.from_bytes(squares[cols - 1 : -1 : cols]) & int.from_bytes(squares[cols::cols])
    joins = (floor & floor >> cols).bit_count() + (floor & floor >> 1).bit_count() - row_ends.bit_count()
    return joins >= floor.bit_count()
