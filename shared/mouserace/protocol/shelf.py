"""The parts of messages that tell of the shelf and of dares."""

from typing import Annotated, Literal

import msgspec

from mouserace.mazes.maze import Maze
from mouserace.protocol.message import Record
from mouserace.rules.settings import GameName, Scenery
from mouserace.text import Name

MAZE_NAME_LENGTH = 40
MOST_GHOST_STEPS = 2000
CARDS_A_PAGE = 12
LARGEST_PICTURE, CORNER = 101, 31
"""Squares a side."""

ShelfId = Annotated[str, msgspec.Meta(max_length=255)]
MazeName = Annotated[str, msgspec.Meta(max_length=MAZE_NAME_LENGTH)]
Note = Annotated[str, msgspec.Meta(max_length=200)]


class MazeNotes(Record, frozen=True):
    """A maze file's notes, in their order."""

    name: Note = ""
    by: Note = ""
    game: GameName | None = None
    scenery: Scenery | None = None
    fog: Literal["yes"] | None = None

    def as_written(self) -> list[str]:
        return [note or "" for note in msgspec.structs.astuple(self)]

    @classmethod
    def as_read(cls, notes: tuple[str, ...]) -> MazeNotes:
        given = {field: note for field, note in zip(cls.__struct_fields__, notes, strict=True) if note}
        return msgspec.convert(given, cls)


class Finish(Record, frozen=True):
    name: Name
    time: int | None
    """None for a mouse that did not get home."""


class Run(Record, frozen=True):
    """A maker's way through their own maze, for a ghost to run again."""

    name: Name
    time: int
    speed: int
    pace: int
    steps: Annotated[list[int], msgspec.Meta(max_length=MOST_GHOST_STEPS)]
    """As `Racer.steps` has them."""
    poses: Annotated[list[int], msgspec.Meta(max_length=MOST_GHOST_STEPS + 1)]
    """The first, and the one after each step."""

    def __post_init__(self) -> None:
        if self.pace <= 0 or len(self.poses) != len(self.steps) + 1:
            raise ValueError("a run that nobody can have made")


class Card(Record, frozen=True):
    """A maze as the shelf shows it."""

    id: ShelfId
    notes: MazeNotes
    rows: int
    cols: int
    picture: Maze | None
    """Only a corner, if the maze is large. None for another's dare in fog."""
    is_yours: bool
    """The player may name, delete and download it."""
    best: Finish | None
    dare: Finish | None


class OnShelf(Record, frozen=True):
    """The room's maze, as it stands on one player's shelf."""

    id: ShelfId
    finish: Finish | None
    """Its maker's, which a dare needs."""


def picture_of(maze: Maze) -> Maze:
    if max(maze.rows, maze.cols) <= LARGEST_PICTURE:
        return maze
    rows, cols = min(CORNER, maze.rows), min(CORNER, maze.cols)
    squares = bytearray(maze.is_floor(row * maze.cols + col) for row in range(rows) for col in range(cols))
    squares[:2] = b"\1\1"  # a Maze must have its two ends
    return Maze.from_squares(rows, cols, squares, 0, [1])
