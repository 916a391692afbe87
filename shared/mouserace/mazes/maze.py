"""A maze and the step rule. A square is one number: row * cols + col."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from hashlib import sha256
from itertools import chain
from typing import Self

import msgspec

from mouserace.problem import Problem, translatable

MAX_SIDE = 2048
MAX_GRANARIES = 256
SIGHT = 3
"""How many squares a mouse sees in each direction, in fog or as a bot."""

WALL = 0
FLOOR = 1
START = 2
GRANARY = 3

Contents = dict[int, int]
"""What some squares hold: WALL, FLOOR, START or GRANARY."""

_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Direction(IntEnum):
    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3

    @property
    def back(self) -> Direction:
        return Direction((self + 2) % 4)

    @property
    def left(self) -> Direction:
        return Direction((self + 3) % 4)

    @property
    def right(self) -> Direction:
        return Direction((self + 1) % 4)


OFFSETS = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""The change of row and column for each direction."""


def hops(cols: int) -> tuple[int, ...]:
    """What a step in each direction adds to a square, where rows are this long."""
    return tuple(down * cols + across for down, across in OFFSETS)


def way_between(square: int, neighbour: int, cols: int) -> Direction:
    if abs(neighbour - square) == cols:
        return Direction.DOWN if neighbour > square else Direction.UP
    return Direction.RIGHT if neighbour > square else Direction.LEFT


def check_size(rows: int, cols: int) -> None:
    """Refuse a size before anything is allocated for it."""
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise Problem(
            translatable("A maze has 1 to {most} squares a side, not {rows} × {cols}."),
            most=MAX_SIDE,
            rows=rows,
            cols=cols,
        )


class Maze(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Held as it travels, a bit to a square, so that even the largest is cheap to copy, send and keep."""

    rows: int
    cols: int
    bits: bytes
    """In reading order, highest bit first; 1 is floor. Spare bits at the end are 0."""
    start: int
    granaries: tuple[int, ...]

    def __post_init__(self) -> None:
        check_size(self.rows, self.cols)
        if len(self.bits) != (self.area + 7) // 8 or self.bits[-1] % (1 << -self.area % 8):
            raise Problem(translatable("The maze's squares do not match its size."))
        if not 1 <= len(self.granaries) <= MAX_GRANARIES:
            raise Problem(translatable("A maze needs 1 to {most} granary squares."), most=MAX_GRANARIES)
        if not all(0 <= s < self.area and self.is_floor(s) for s in (self.start, *self.granaries)):
            raise Problem(translatable("The start and the granary must stand on floor."))
        if self.start in self.granaries:
            raise Problem(translatable("The start and the granary must be different squares."))

    @classmethod
    def from_squares(
        cls, rows: int, cols: int, squares: bytes | bytearray, start: int, granaries: Iterable[int]
    ) -> Self:
        """Build from one byte to a square, each WALL or FLOOR."""
        check_size(rows, cols)
        spare = -len(squares) % 8
        bits = (int(squares.translate(_TO_DIGITS), 2) << spare).to_bytes((len(squares) + spare) // 8)
        return cls(rows, cols, bits, start, tuple(sorted(granaries)))

    @classmethod
    def filled(cls, rows: int, cols: int, kind: int, start: int, granaries: tuple[int, ...]) -> Self:
        """All WALL or all FLOOR, apart from the start and the granaries."""
        check_size(rows, cols)
        bits = bytes([255 * kind]) * ((rows * cols + 7) // 8)
        spare = range(rows * cols, len(bits) * 8)
        return cls(rows, cols, _repaint(bits, (start, *granaries), spare), start, granaries)

    @property
    def area(self) -> int:
        return self.rows * self.cols

    def squares(self) -> bytes:
        """One byte to a square, each WALL or FLOOR."""
        return unpacked(self.bits, self.area)

    def position(self, square: int) -> tuple[int, int]:
        return divmod(square, self.cols)

    def is_floor(self, square: int) -> bool:
        return self.bits[square >> 3] & (128 >> (square & 7)) != 0

    def step(self, square: int, direction: int) -> int | None:
        """The step rule: where a mouse gets to, or None if a wall or the edge is in the way."""
        row, col = divmod(square, self.cols)
        down, across = OFFSETS[direction]
        row += down
        col += across
        if 0 <= row < self.rows and 0 <= col < self.cols and self.is_floor(row * self.cols + col):
            return row * self.cols + col
        return None

    def exits(self, square: int) -> list[Direction]:
        return [direction for direction in Direction if self.step(square, direction) is not None]

    def around(self, square: int, reach: int) -> set[int]:
        """The squares at most `reach` rows and columns away."""
        row, col = self.position(square)
        left, right = max(0, col - reach), min(self.cols, col + reach + 1)
        found: set[int] = set()
        for near_row in range(max(0, row - reach), min(self.rows, row + reach + 1)):
            found.update(range(near_row * self.cols + left, near_row * self.cols + right))
        return found

    def painted(self, floor: Iterable[int] = (), wall: Iterable[int] = ()) -> Self:
        return msgspec.structs.replace(self, bits=_repaint(self.bits, floor, wall))

    def edited(
        self, floor: Iterable[int], wall: Iterable[int], start: int, granaries: tuple[int, ...]
    ) -> Self:
        """Paints and moves the markers at once, so that they never stand in a wall."""
        return type(self)(self.rows, self.cols, _repaint(self.bits, floor, wall), start, granaries)

    def contents(self, squares: Iterable[int]) -> Contents:
        markers = dict.fromkeys(self.granaries, GRANARY) | {self.start: START}
        return {square: markers.get(square, FLOOR if self.is_floor(square) else WALL) for square in squares}

    def with_contents(self, contents: Contents) -> Self:
        """The result must still have one start and a granary."""
        markers = self.contents(square for square in (self.start, *self.granaries) if square not in contents)
        holding = defaultdict[int, list[int]](list)
        for square, content in (markers | contents).items():
            holding[content].append(square)
        (start,), wall = holding[START], holding.pop(WALL, [])
        return self.edited(chain(*holding.values()), wall, start, tuple(holding[GRANARY]))

    def fingerprint(self) -> str:
        """The same for the same maze, wherever it came from. Records are filed under it."""
        shape = f"{self.rows} {self.cols} {self.start} {sorted(self.granaries)}".encode()
        return sha256(shape + self.bits).hexdigest()[:32]


def unpacked(bits: bytes, count: int) -> bytes:
    """A byte, 0 or 1, for each of the first `count` bits."""
    return f"{int.from_bytes(bits):0{len(bits) * 8}b}".encode()[:count].translate(_FROM_DIGITS)


def _repaint(bits: bytes, floor: Iterable[int], wall: Iterable[int]) -> bytes:
    changed = bytearray(bits)
    for square in floor:
        changed[square >> 3] |= 128 >> (square & 7)
    for square in wall:
        changed[square >> 3] &= ~(128 >> (square & 7))
    return bytes(changed)
