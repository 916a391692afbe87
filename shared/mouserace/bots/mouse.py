"""What a student's `steer` function is shown."""

import warnings
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from mouserace.bots.marks import Marks
from mouserace.bots.outlook import Outlook
from mouserace.mazes.bearings import nearest_granary, open_steps
from mouserace.mazes.maze import SIGHT, Direction
from mouserace.mazes.pieces import KEYS, PIECES, keys_of, square_of

_DIRECTIONS = tuple(Direction)


class Sighting(NamedTuple):
    kind: str
    position: tuple[int, int]


class Mouse:
    """Your mouse at one moment. A position is (row, column), counted from 0 at the top left."""

    def __init__(
        self,
        outlook: Outlook,
        heading: Direction,
        visits: Mapping[int, int],
        want_trick: Callable[[Direction], None],
        marks: Marks,
    ) -> None:
        maze, square, me = outlook.maze, outlook.square, outlook.me
        self._outlook = outlook
        self._want_trick = want_trick
        self._marks = marks
        self._maze = maze
        self._square = square
        self._granary = nearest_granary(maze, square)
        self._visits = visits
        self._asked_beyond_sight = False
        self.position: tuple[int, int] = maze.position(square)
        self.granary: tuple[int, int] = maze.position(self._granary)
        """Where the nearest granary is."""
        self.size: tuple[int, int] = (maze.rows, maze.cols)
        """The maze's rows and columns."""
        self.heading: Direction = heading
        """The direction of the last step, and UP before the first."""
        self.exits: list[Direction] = [
            d for d in _DIRECTIONS if me.gait.move(maze, outlook.pose, d) is not None
        ]
        """The directions with no wall, shut gate or arrow in the way."""
        self.seeks: str = me.seeks
        """What you need next: "granary", or a kind of thing."""
        self.keys: set[str] = {key for key in KEYS if PIECES[key].gives & keys_of(outlook.pose)}
        """The keys that you hold, out of "a", "b" and "c"."""
        self.carrying: int = me.carrying
        self.trick: str | None = me.trick
        """The trick that you hold, if any."""

    @cached_property
    def things(self) -> list[Sighting]:
        """What is in sight, nearest first if there were no walls."""
        maze, time = self._maze, self._outlook.time
        seen = [(thing.square_at(time), thing.kind) for thing in self._outlook.look()]
        seen.sort(key=lambda each: open_steps(maze, self._square, each[0]))
        return [Sighting(kind, maze.position(square)) for square, kind in seen]

    def use_trick(self, direction: Direction | None = None) -> None:
        """Use the trick that you hold. `direction` is which hedge to gnaw, by default the one ahead."""
        self._want_trick(self.heading if direction is None else Direction(direction))

    def visits(self, direction: Direction) -> int:
        """How many times you have been where a step that way would leave you. 0 for a wall."""
        near = self._landing(direction)
        return 0 if near is None else self._visits.get(near, 0)

    def distance(self, direction: Direction, to: tuple[int, int] | None = None) -> int:
        """The steps to the granary, or `to` a position, after trying one that way, with no more walls."""
        near = self._landing(direction)
        target = self._granary if to is None else to[0] * self._maze.cols + to[1]
        return open_steps(self._maze, self._square if near is None else near, target)

    def is_floor(self, row: int, col: int) -> bool | None:
        """True for floor, False for a wall or outside the maze, and None if it is too far away to see."""
        if not (0 <= row < self._maze.rows and 0 <= col < self._maze.cols):
            return False
        own_row, own_col = self._maze.position(self._square)
        if abs(row - own_row) > SIGHT or abs(col - own_col) > SIGHT:
            self._asked_beyond_sight = True
            return None
        return self._maze.is_floor(row * self._maze.cols + col)

    def piece(self, row: int, col: int) -> str | None:
        """The sign of the piece there, as in a maze file. None if there is none, or it is too far to see."""
        square = row * self._maze.cols + col
        return (
            self._maze.pieces[square]
            if self.is_floor(row, col) and self._maze.piece_at(square).kind
            else None
        )

    def paint(self, position: tuple[int, int], colour: str | tuple[int, int, int] | None) -> None:
        """Colour a square, for `--watch`: a name such as "red", or "#rrggbb". None wipes it."""
        if (square := self._square_to_mark(position)) is not None:
            self._marks.paint(square, colour)

    def label(self, position: tuple[int, int], text: object) -> None:
        """Write a number or a few letters on a square, for `--watch`. None wipes it."""
        if (square := self._square_to_mark(position)) is not None:
            self._marks.label(square, text)

    def clear_marks(self) -> None:
        """Wipe every colour and label."""
        self._marks.clear()

    def _landing(self, direction: Direction) -> int | None:
        """After any slide or burrow."""
        poses = list(self._maze.glide(self._outlook.pose, direction))
        return square_of(poses[-1]) if poses else None

    def _square_to_mark(self, position: tuple[int, int]) -> int | None:
        match position:
            case (int(row), int(col)) if 0 <= row < self._maze.rows and 0 <= col < self._maze.cols:
                return row * self._maze.cols + col
        warnings.warn("A mark was left out: its position is no (row, column) in this maze.", stacklevel=3)
        return None
