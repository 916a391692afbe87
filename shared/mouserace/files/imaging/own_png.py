"""Our own pictures. The middle pixel of each square has an exact colour, so they can be read back."""

import io
from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import batched, pairwise
from typing import Any

from msgspec.structs import replace
from PIL import Image, ImageChops, ImageDraw, ImageOps

from mouserace.files.imaging import own_pieces
from mouserace.files.reading import Legend, Reading
from mouserace.mazes.maze import Direction, Maze, check_size
from mouserace.mazes.pieces import ICE, MAX_SIDE_WITH_PIECES
from mouserace.problem import Problem, translatable


class Ink(IntEnum):
    """A place in the palette."""

    WALL = 0
    FLOOR = 1
    START = 2
    GRANARY = 3
    ROUTE = 4
    FRAME = 5


COLOURS = {
    Ink.WALL: (47, 84, 52),
    Ink.FLOOR: (255, 255, 255),
    Ink.START: (31, 111, 196),
    Ink.GRANARY: (196, 66, 40),
    Ink.ROUTE: (242, 169, 34),
    Ink.FRAME: (35, 62, 39),
}
"""Saved files depend on these, so they never change. The reader tells them apart by brightness."""

PALETTE = bytes(channel for ink in Ink for channel in COLOURS[ink])
WHOLE_PALETTE = PALETTE + own_pieces.PALETTE
_PIECE_COLOURS = set(batched(own_pieces.PALETTE, 3, strict=True))

LEGEND = Legend(
    wall=bytes([Ink.WALL, Ink.FRAME]),
    floor=bytes([Ink.FLOOR]),
    start=bytes([Ink.START]),
    granary=bytes([Ink.GRANARY]),
)

_MOST_DRIFT = 6
"""How far saving as JPEG may move a channel of the frame's colour."""

_SAMPLE_SIDE = 500
_TELLING_COLOURS = {colour for colour in _PIECE_COLOURS if max(colour) - min(colour) > 15}
"""Those of pieces, less the near greys that any picture may have."""

_PICTURE_PIXELS = 1600
_LEAST_SCALE, _MOST_SCALE = 2, 48
_LEAST_SCALE_FOR_SHAPES = 8
_LEAST_SCALE_FOR_DETAIL = 20
_PAGE_INCHES = (7, 9.5)
"""What A4 and Letter both have inside their margins."""
_LEAST_DPI = 96

# Shapes are given in parts of a square. Each covers the middle.
_MOUSE_HEAD_AND_EARS = ((0.2, 0.32, 0.8, 0.92), (0.04, 0.08, 0.4, 0.44), (0.6, 0.08, 0.96, 0.44))
_MOUSE_EYES_AND_NOSE = ((0.34, 0.54, 0.42, 0.62), (0.58, 0.54, 0.66, 0.62), (0.44, 0.72, 0.56, 0.82))
_BARN_RIGHT_HALF = ((0.5, 0.08), (0.8, 0.24), (0.94, 0.52), (0.84, 0.52), (0.84, 0.92))
_BARN_DOOR = (0.38, 0.66, 0.62, 0.92)


def is_ours(picture: Image.Image) -> bool:
    corner = picture.crop((0, 0, 1, 1)).convert("RGB").tobytes()
    drifts = (abs(seen - ours) for seen, ours in zip(corner, COLOURS[Ink.FRAME], strict=True))
    return max(drifts) <= _MOST_DRIFT or _shows_our_pieces(picture)


def _shows_our_pieces(picture: Image.Image) -> bool:
    """A screenshot or a cutting has no frame. Read as anybody's picture, it would lose its pieces."""
    size = min(picture.width, _SAMPLE_SIDE), min(picture.height, _SAMPLE_SIDE)
    sample = picture.resize(size, Image.Resampling.NEAREST).convert("RGB")
    colours = {colour for _, colour in sample.getcolors(_SAMPLE_SIDE**2) or []}
    return {COLOURS[Ink.WALL], COLOURS[Ink.FLOOR]} <= colours and not colours.isdisjoint(_TELLING_COLOURS)


def read_ours(picture: Image.Image) -> Reading:
    colours = _colours(picture)
    if not colours or not colours <= {*COLOURS.values(), *_PIECE_COLOURS}:
        raise _retouched()
    brightnesses = Image.frombytes("RGB", (len(WHOLE_PALETTE) // 3, 1), WHOLE_PALETTE).convert("L").tobytes()
    inks = picture.convert("L").point(list(bytes.maketrans(brightnesses, bytes(range(len(brightnesses))))))
    # The frame is one square thick.
    scale = next((i for i in range(min(inks.size)) if inks.getpixel((i, i)) != Ink.FRAME), 0)
    if not scale or inks.width % scale or inks.height % scale:
        raise _retouched()
    cols, rows = inks.width // scale - 2, inks.height // scale - 2
    check_size(rows, cols)
    squares = ImageOps.crop(inks.resize((cols + 2, rows + 2), Image.Resampling.NEAREST), 1)

    # A picture that was cropped or stretched no longer has its walls and frame where the squares are.
    solid = [ink if ink in (Ink.WALL, Ink.FRAME) else Ink.FLOOR for ink in range(256)]
    redrawn = ImageOps.expand(squares, 1, fill=Ink.FRAME.value).point(solid)
    if ImageChops.difference(
        redrawn.resize(inks.size, Image.Resampling.NEAREST), inks.point(solid)
    ).getbbox():
        raise _retouched()
    reading = LEGEND.read(rows, cols, squares.tobytes())
    if colours.isdisjoint(_PIECE_COLOURS):
        return reading
    may_have_pieces = scale >= own_pieces.LEAST_SCALE and max(rows, cols) <= MAX_SIDE_WITH_PIECES
    pieces = (
        own_pieces.read_pieces(ImageOps.crop(inks, scale), squares.tobytes(), scale)
        if may_have_pieces
        else None
    )
    if not pieces:
        raise _retouched()
    return replace(reading, pieces=pieces)


def _colours(picture: Image.Image) -> set[tuple[int, ...]]:
    """Each as red, green and blue, or none at all if there are more than a palette holds."""
    pixels: list[Any] = [pixel for _, pixel in picture.getcolors() or []]
    # Converting one pixel of each spares a copy of the whole picture at four bytes to a pixel.
    swatch = picture.crop((0, 0, len(pixels), 1))
    for x, pixel in enumerate(pixels):
        swatch.putpixel((x, 0), pixel)
    channels = swatch.convert("RGB").tobytes()
    return {tuple(channels[i : i + 3]) for i in range(0, len(channels), 3)}


def _retouched() -> Problem:
    return Problem(
        translatable("This Mouserace picture has been smoothed, cropped or drawn on. Open the original.")
    )


def draw_picture(maze: Maze, route: Sequence[int]) -> bytes:
    maze = maze.without_lone_burrows()
    scale = max(_LEAST_SCALE, min(_MOST_SCALE, _PICTURE_PIXELS // (max(maze.rows, maze.cols) + 2)))
    draw = _with_shapes if scale >= _LEAST_SCALE_FOR_SHAPES else _in_blocks
    picture = ImageOps.expand(draw(maze, route, scale), scale, fill=Ink.FRAME.value)
    picture.putpalette(WHOLE_PALETTE if maze.pieces else PALETTE)
    dpi = max(_LEAST_DPI, picture.width / _PAGE_INCHES[0], picture.height / _PAGE_INCHES[1])
    file = io.BytesIO()
    picture.save(file, "PNG", dpi=(dpi, dpi), compress_level=4)
    return file.getvalue()


def _enlarged(maze: Maze, inks: bytes | bytearray, scale: int) -> Image.Image:
    squares = Image.frombytes("L", (maze.cols, maze.rows), bytes(inks))
    return squares.resize((maze.cols * scale, maze.rows * scale), Image.Resampling.NEAREST)


def _in_blocks(maze: Maze, route: Sequence[int], scale: int) -> Image.Image:
    inks = LEGEND.symbols(maze)
    floor, on_route = Ink.FLOOR.value, Ink.ROUTE.value
    for square in route:
        if inks[square] == floor:
            inks[square] = on_route
    return _enlarged(maze, inks, scale)


def _with_shapes(maze: Maze, route: Sequence[int], scale: int) -> Image.Image:
    marks = bytes.maketrans(bytes([Ink.START, Ink.GRANARY]), bytes([Ink.FLOOR, Ink.FLOOR]))
    picture = _enlarged(maze, LEGEND.symbols(maze).translate(marks), scale)
    pen = _Pen(picture, maze, scale)
    placed = maze.placed()
    ice = {square: sign for square, sign in placed.items() if sign == ICE}
    pen.pieces(own_pieces.draw_piece, ice)
    pen.route(route)
    pen.pieces(own_pieces.draw_piece, {square: placed[square] for square in placed.keys() - ice.keys()})
    pen.pieces(own_pieces.draw_middle, placed)
    pen.mouse(maze.start)
    for granary in maze.granaries:
        pen.barn(granary)
    return picture


class _Pen:
    def __init__(self, picture: Image.Image, maze: Maze, scale: int) -> None:
        self._picture = picture
        self._draw = ImageDraw.Draw(picture)
        self._maze = maze
        self._scale = scale

    def route(self, route: Sequence[int]) -> None:
        for here, there in pairwise(route):
            # It jumps between burrows. And one left over from before an edit must not cut through a wall.
            if self._maze.is_floor(here) and there in (self._maze.beside(here, way) for way in Direction):
                box = self._at(min(here, there), 0.36, 0.36) + self._at(max(here, there), 0.64, 0.64)
                self._draw.rectangle(box, Ink.ROUTE.value)

    def pieces(
        self, draw: Callable[[Image.Image, str, tuple[int, int], int], None], placed: dict[int, str]
    ) -> None:
        for square, sign in placed.items():
            draw(self._picture, sign, self._at(square, 0, 0), self._scale)

    def mouse(self, square: int) -> None:
        for part in _MOUSE_HEAD_AND_EARS:
            self._draw.ellipse(self._box(square, part), Ink.START.value)
        if self._scale >= _LEAST_SCALE_FOR_DETAIL:
            for part in _MOUSE_EYES_AND_NOSE:
                self._draw.ellipse(self._box(square, part), Ink.FLOOR.value)

    def barn(self, square: int) -> None:
        outline = [*_BARN_RIGHT_HALF, *((1 - x, y) for x, y in reversed(_BARN_RIGHT_HALF))]
        self._draw.polygon([self._at(square, *corner) for corner in outline], Ink.GRANARY.value)
        if self._scale >= _LEAST_SCALE_FOR_DETAIL:
            self._draw.rectangle(self._box(square, _BARN_DOOR), Ink.FLOOR.value)

    def _at(self, square: int, x: float, y: float) -> tuple[int, int]:
        row, col = self._maze.position(square)
        last = self._scale - 1
        return col * self._scale + round(x * last), row * self._scale + round(y * last)

    def _box(self, square: int, box: tuple[float, float, float, float]) -> tuple[int, int, int, int]:
        return self._at(square, *box[:2]) + self._at(square, *box[2:])
