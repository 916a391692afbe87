"""What the editor's tools do to squares. The room and the window's own prediction both go by this."""

from collections import Counter
from collections.abc import Iterable

from mouserace.mazes.maze import FLOOR, GRANARY, START, WALL, Contents, Maze
from mouserace.mazes.pieces import BURROWS, CHEESE_SPOT, MOST_CHEESES, NO_PIECE

ERASER = NO_PIECE
_MOST = dict.fromkeys(map(ord, BURROWS), 2) | {ord(CHEESE_SPOT): MOST_CHEESES}


def stroke_changes(
    maze: Maze, squares: Iterable[int], *, floor: bool, piece: str = "", burrows: str = BURROWS
) -> Contents:
    """Without a `piece` it digs or plants. Any burrow completes a pair, or begins one out of `burrows`."""
    held = {square: old for square, old in maze.contents(squares).items() if old not in (START, GRANARY)}
    if not floor:
        return {square: WALL for square, old in held.items() if old != WALL}
    if piece in ("", ERASER):
        return {square: FLOOR for square, old in held.items() if (old > GRANARY if piece else old == WALL)}
    if piece not in BURROWS:
        return within_limits(maze, {square: ord(piece) for square, old in held.items() if old != ord(piece)})
    lone, unused = ([sign for sign in burrows if maze.pieces.count(sign) == count] for count in (1, 0))
    bare = (square for square, old in held.items() if chr(old) not in BURROWS)
    return dict(zip(bare, map(ord, lone + sorted(unused * 2)), strict=False))


def within_limits(maze: Maze, changes: Contents) -> Contents:
    """Leaves out a cheese or a burrow that would be one too many."""
    counts = Counter(ord(sign) for square, sign in maze.placed().items() if square not in changes)
    kept = {}
    for square, content in changes.items():
        counts[content] += 1
        if counts[content] <= _MOST.get(content, maze.area):
            kept[square] = content
    return kept if kept == changes else within_limits(maze, kept)
