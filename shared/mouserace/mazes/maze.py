"""A maze and the step rule. A square is one number: row * cols + col."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from enum import IntEnum
from hashlib import sha256
from itertools import chain
from typing import Self

import msgspec

from mouserace.mazes.pieces import (
    BURROWS,
    CHEESE_SPOT,
    FAMILIES,
    KEY_BITS,
    KEYS,
    KEYS_AT,
    MAX_SIDE_WITH_PIECES,
    MOST_CHEESES,
    NO_PIECE,
    PIECES,
    SLIDE_AT,
    SQUARE_BITS,
    Family,
    Piece,
)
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
"""What some squares hold: WALL, FLOOR, START, GRANARY, or the code point of a piece's sign."""
Placed = Iterable[tuple[int, str]]
"""Pieces, each as its square and its sign."""

_ANY_PIECE = re.compile(f"[^{NO_PIECE}]")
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


class Maze(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Held as it travels, a bit to a square, so that even the largest is cheap to copy, send and keep."""

    rows: int
    cols: int
    bits: bytes
    """In reading order, highest bit first; 1 is floor. Spare bits at the end are 0."""
    start: int
    granaries: tuple[int, ...]
    pieces: str = ""
    """A sign for each square, in reading order. Empty if there are no pieces."""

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
        if self.pieces:
            self._check_pieces()

    def _check_pieces(self) -> None:
        if max(self.rows, self.cols) > MAX_SIDE_WITH_PIECES:
            wording = translatable("A maze with pieces has at most {most} squares a side.")
            raise Problem(wording, most=MAX_SIDE_WITH_PIECES)
        if len(self.pieces) != self.area or not set(self.pieces) <= PIECES.keys():
            raise Problem(translatable("The maze's squares do not match its size."))
        placed = self.placed()
        if not (placed and all(map(self.is_floor, placed))) or placed.keys() & {self.start, *self.granaries}:
            raise Problem(translatable("A piece must stand on floor, and not on the start or a granary."))
        if self.pieces.count(CHEESE_SPOT) > MOST_CHEESES or max(map(self.pieces.count, BURROWS)) > 2:
            wording = translatable("A maze has at most {most} cheeses, and two burrows with each number.")
            raise Problem(wording, most=MOST_CHEESES)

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

    def piece_at(self, square: int) -> Piece:
        return PIECES[self.pieces[square] if self.pieces else NO_PIECE]

    def placed(self) -> dict[int, str]:
        """The sign of each piece, by its square."""
        return {found.start(): found[0] for found in _ANY_PIECE.finditer(self.pieces)}

    def holding(self, signs: str) -> list[int]:
        """The squares with any of these pieces."""
        return [square for square, sign in self.placed().items() if sign in signs]

    @property
    def keys(self) -> int:
        """A bit for each key that lies in the maze or that a gate wants."""
        pieces = self.pieces
        return (
            sum(PIECES[key].gives for key in KEYS if key in pieces or key.upper() in pieces) if pieces else 0
        )

    @property
    def families(self) -> tuple[Family, ...]:
        present = {PIECES[sign].family for sign in set(self.pieces)}
        return tuple(family for family in FAMILIES if family in present)

    def twin(self, square: int) -> int:
        """Where a step onto a square lands. That is the square itself, unless it is one of two burrows."""
        if not self.piece_at(square).has_twin:
            return square
        return self.pieces.find(self.pieces[square]) + self.pieces.rfind(self.pieces[square]) - square

    def beside(self, square: int, direction: int) -> int | None:
        """The next square that way, if it is floor. A mouse goes by `step`."""
        row, col = divmod(square, self.cols)
        down, across = OFFSETS[direction]
        row += down
        col += across
        near = row * self.cols + col
        is_inside = 0 <= row < self.rows and 0 <= col < self.cols
        return near if is_inside and self.bits[near >> 3] & 128 >> (near & 7) else None

    def step(self, pose: int, direction: int) -> int | None:
        """The one rule of movement: the pose that a step leads to, or None if it cannot be taken."""
        if not self.pieces and pose <= SQUARE_BITS:
            return self.beside(pose, direction)
        keys, slide = pose & KEY_BITS, direction + 1 << SLIDE_AT
        if pose >> SLIDE_AT not in (0, direction + 1):
            return None
        if (square := self._entered(pose & SQUARE_BITS, keys, direction)) is None:
            return None
        piece = self.piece_at(square)
        if piece.slides and self._entered(square, keys, direction) is not None:
            return square | keys | slide
        return (self.twin(square) if piece.has_twin else square) | keys | piece.gives << KEYS_AT

    def _entered(self, square: int, keys: int, direction: int) -> int | None:
        """The next square that way, unless a wall, an arrow or a gate bars it."""
        if (near := self.beside(square, direction)) is None:
            return None
        there = self.piece_at(near)
        is_barred = direction in (self.piece_at(square).bars, there.bars) or there.needs << KEYS_AT & ~keys
        return None if is_barred else near

    def exits(self, pose: int) -> list[Direction]:
        return [direction for direction in Direction if self.step(pose, direction) is not None]

    def way_to(self, pose: int, onward: int) -> Direction:
        """The direction of the step from one pose to the next."""
        return next(direction for direction in Direction if self.step(pose, direction) == onward)

    def glide(self, pose: int, direction: int) -> Iterator[int]:
        """The pose after a step, and after each that ice then forces."""
        while (onward := self.step(pose, direction)) is not None:
            yield (pose := onward)
            if not pose >> SLIDE_AT:
                return

    def trace(self, way: Iterable[int]) -> list[int]:
        """The squares that some steps cross, given the pose after each. A burrow adds both of its twins."""
        squares = (pose & SQUARE_BITS for pose in way)
        if not self.pieces:
            return list(squares)
        return [each for square in squares for each in dict.fromkeys((self.twin(square), square))]

    def around(self, square: int, reach: int) -> set[int]:
        """The squares at most `reach` rows and columns away."""
        row, col = self.position(square)
        left, right = max(0, col - reach), min(self.cols, col + reach + 1)
        found: set[int] = set()
        for near_row in range(max(0, row - reach), min(self.rows, row + reach + 1)):
            found.update(range(near_row * self.cols + left, near_row * self.cols + right))
        return found

    def painted(self, floor: Iterable[int] = (), wall: Iterable[int] = (), pieces: Placed = ()) -> Self:
        return self.edited(floor, wall, self.start, self.granaries, pieces)

    def edited(
        self,
        floor: Iterable[int],
        wall: Iterable[int],
        start: int,
        granaries: tuple[int, ...],
        pieces: Placed = (),
    ) -> Self:
        """Paints and moves the markers at once, so that they never stand in a wall.

        A square that is painted loses its piece, and then `pieces` are put down.
        """
        floor, wall, placed = list(floor), list(wall), self.placed()
        for square in chain(floor, wall, [start], granaries) if placed else ():
            placed.pop(square, None)
        placed.update(pieces)
        signs = [NO_PIECE] * self.area if placed else []
        for square, sign in placed.items():
            signs[square] = sign
        return type(self)(
            self.rows, self.cols, _repaint(self.bits, floor, wall), start, granaries, "".join(signs)
        )

    def without_pieces(self) -> Self:
        return msgspec.structs.replace(self, pieces="")

    def without_lone_burrows(self) -> Self:
        """They act as floor, and no file may hold one."""
        lone = [square for square in self.holding(BURROWS) if self.twin(square) == square]
        return self.painted(floor=lone) if lone else self

    def pieces_on(self, squares: Container[object]) -> tuple[tuple[int, str], ...]:
        return tuple((square, sign) for square, sign in self.placed().items() if square in squares)

    def contents(self, squares: Iterable[int]) -> Contents:
        marked = dict.fromkeys(self.granaries, GRANARY) | {self.start: START}
        marked |= {square: ord(sign) for square, sign in self.placed().items()}
        return {square: marked.get(square, FLOOR if self.is_floor(square) else WALL) for square in squares}

    def with_contents(self, contents: Contents) -> Self:
        """The result must still have one start and a granary."""
        markers = self.contents(square for square in (self.start, *self.granaries) if square not in contents)
        holding = defaultdict[int, list[int]](list)
        for square, content in (markers | contents).items():
            holding[content].append(square)
        (start,), wall = holding[START], holding.pop(WALL, [])
        return self.edited(
            chain(*holding.values()), wall, start, tuple(holding[GRANARY]), pieces_in(contents)
        )

    def fingerprint(self) -> str:
        """The same for the same maze, wherever it came from. Records are filed under it."""
        shape = f"{self.rows} {self.cols} {self.start} {sorted(self.granaries)}{self.pieces}".encode()
        return sha256(shape + self.bits).hexdigest()[:32]


def pieces_in(contents: Contents) -> tuple[tuple[int, str], ...]:
    return tuple((square, chr(content)) for square, content in contents.items() if content > GRANARY)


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
