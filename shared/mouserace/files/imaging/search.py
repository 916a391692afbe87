"""Finding the one maze in somebody else's picture, which may be a screenshot with much else in it."""

from collections.abc import Iterator
from itertools import chain, combinations, product

from msgspec.structs import replace
from PIL import Image, ImageChops

from mouserace.files.imaging.colours import LINE_INK, Hue, dark_parts, separate
from mouserace.files.imaging.diagnosis import why_unreadable
from mouserace.files.imaging.masks import Box, above, blobs, count, flipped, row_means
from mouserace.files.imaging.walls import Walls, read_walls
from mouserace.files.reading import Reading
from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.maze import OFFSETS, Maze
from mouserace.problem import Problem, translatable

_MOST_BLOBS = 8
_MOST_TRIES = 10
_BRIDGE = 5
"""Pixels between walls that count as joined, as blocks are across faint grid lines."""
_LEAST_PIXELS = 5
_LEAST_MINOR_SQUARES = 75
_LONGEST_TICK = 9
"""Pixels by which the scale of a plot may stick out of it."""
_MOST_MARKS = 4
"""More than this of one colour are a dotted route."""


def find_maze(picture: Image.Image) -> Reading:
    picture = picture.convert("L" if picture.mode in ("1", "L") else "RGB")
    grey = picture.convert("L")
    for bridge in _BRIDGE, 1:  # The second finds a maze that stands close to its frame.
        if walls := _only_maze(picture, grey, bridge):
            return walls.reading
    # Light blocks on dark could as well be the floor, but light lines can only be walls.
    walls = _only_maze(picture, ImageChops.invert(grey), _BRIDGE)
    if walls and walls.down.has_lines:
        return walls.reading
    raise Problem(why_unreadable(grey))


def _only_maze(picture: Image.Image, grey: Image.Image, bridge: int) -> Walls | None:
    found: list[tuple[Box, Walls]] = []
    tried: list[Box] = []
    for box in _walled_boxes(dark_parts(grey), bridge):
        is_rival = all(not box.overlap(other) and box.area > other.area / 2 for other, _ in found)
        # A few squares may be just a letter on the page, or one room of a maze that could not be read.
        is_minor = box.area < grey.width * grey.height / 20 or any(map(box.overlap, tried))
        walls = _read_box(picture, grey, box) if is_rival else None
        if walls and len(walls.reading.squares) >= _LEAST_MINOR_SQUARES * is_minor:
            found.append((box, walls))
        tried.append(box)
    if len(found) > 1:
        raise Problem(translatable("The picture shows more than one maze. Crop it to one."))
    return found[0][1] if found else None


def _walled_boxes(dark: Image.Image, bridge: int) -> Iterator[Box]:
    """Largest first. Last comes all that is dark, for walls of separate tiles."""
    patches = blobs(dark, bridge)[:_MOST_BLOBS]
    pairs = (one.joined(other) for one, other in combinations(patches, 2) if _may_be_halves(one, other))
    rough = sorted({*patches, *pairs}, key=lambda box: (-box.area, box))[: _MOST_TRIES - 1]
    if bounds := dark.getbbox():
        rough.append(Box(*bounds))
    seen = set()
    for box in rough:
        cuts_a_patch = any(0 < box.overlap(patch) < min(box.area, patch.area) for patch in patches)
        walled = None if cuts_a_patch else _outer_wall(dark, box)
        if walled and walled not in seen and walled.area > box.area / 2:
            seen.add(walled)
            yield walled


def _may_be_halves(one: Box, other: Box) -> bool:
    """A route from gap to gap parts the walls in two. They interlock, or else lie exactly side by side."""
    is_level = [abs(mine - theirs) <= 2 * _BRIDGE for mine, theirs in zip(one, other, strict=True)]
    return one.overlap(other) > 0 or all(is_level[::2]) or all(is_level[1::2])


def _outer_wall(mask: Image.Image, box: Box) -> Box | None:
    """The box less whatever sticks out of the maze, such as an arrow."""
    part = mask.crop(box)
    ys, xs = ([at for at, mean in enumerate(row_means(each)) if mean > 127] for each in (part, flipped(part)))
    if not (xs and ys) or min(xs[-1] - xs[0], ys[-1] - ys[0]) + 1 < _LEAST_PIXELS:
        return None
    return Box(box.left + xs[0], box.top + ys[0], box.left + xs[-1] + 1, box.top + ys[-1] + 1)


def _read_box(picture: Image.Image, grey: Image.Image, box: Box) -> Walls | None:
    # With a margin, because a mark may stand outside its gap.
    around = box.grown(max(box.width, box.height) // 12 + _LONGEST_TICK, picture.size)
    inner = Box(
        box.left - around.left, box.top - around.top, box.right - around.left, box.bottom - around.top
    )
    layers = separate(picture.crop(around), grey.crop(around), inner)
    exact = _outer_wall(above(layers.ink, LINE_INK), inner)
    walls = exact and read_walls(layers.ink.crop(exact), layers.hidden.crop(exact))
    if not (exact and walls) or _runs_on(above(layers.ink, LINE_INK), exact, walls):
        return None
    marks = {hue: _marked_squares(mask, exact, walls) for hue, mask in layers.marks.items()}
    reading = _with_marks(walls.reading, marks)
    return None if walls.down.has_lines and _is_cut_at_a_mark(reading) else walls._replace(reading=reading)


def _is_cut_at_a_mark(reading: Reading) -> bool:
    """A mark's rim can lose its colour and pass for a thin wall. That leaves the next cell out of reach."""
    for mark in reading.starts + reading.granaries:
        row, col = divmod(mark, reading.cols)
        cells = [(row + 2 * down, col + 2 * across) for down, across in OFFSETS]
        beside = [r * reading.cols + c for r, c in cells if r % 2 and c % 2 and reading.is_floor(r, c)]
        if beside:
            depths = DepthMap(
                Maze.from_squares(reading.rows, reading.cols, reading.squares, beside[0], [mark])
            )
            if NO_ROUTE in map(depths.steps_from, beside):
                return True
    return False


def _runs_on(mask: Image.Image, box: Box, walls: Walls) -> bool:
    """Whether an outer wall carries on past a corner, as it does if the box holds only part of the maze."""
    for each, (left, top, right, bottom), across, down in (
        (mask, box, walls.across, walls.down),
        (flipped(mask), (box.top, box.left, box.bottom, box.right), walls.down, walls.across),
    ):
        reach, middle = max(_LONGEST_TICK, int(across.pitch / 2)), int((down.bounds[1] - down.bounds[0]) / 2)
        for x, y in product((left - reach, right), (top + middle, bottom - 1 - middle)):
            if count(each.crop((x, y, x + reach, y + 1))) > reach * 0.7:
                return True
    return False


def _marked_squares(mask: Image.Image, box: Box, walls: Walls) -> list[int]:
    """Patches much larger than a cell are routes or decoration."""
    reading, across, down = walls
    pitch, squares = max(across.pitch, down.pitch), set()
    for patch in blobs(mask, bridge=max(1, int(pitch / 8))):
        x, y = (patch.left + patch.right) / 2 - box.left, (patch.top + patch.bottom) / 2 - box.top
        is_near = -1.5 * pitch < x < box.width + 1.5 * pitch and -1.5 * pitch < y < box.height + 1.5 * pitch
        row, col = down.square_at(y), across.square_at(x)
        if (
            is_near
            and pitch / 6 <= max(patch.width, patch.height) <= 2.5 * pitch
            and reading.is_floor(row, col)
        ):
            squares.add(row * reading.cols + col)
    return sorted(squares) if len(squares) <= _MOST_MARKS else []


def _with_marks(reading: Reading, marks: dict[Hue, list[int]]) -> Reading:
    greens, reds = marks.get("green", []), marks.get("red", [])
    starts, granaries = (tuple(squares) if len(squares) == 1 else () for squares in (greens, reds))
    others = {*reading.doubts, *greens, *reds, *marks.get("other", [])}
    # A mark's outline is part of it, and an arrow at a gap says no more than the gap does.
    hops = [down * reading.cols + across for down in (-1, 0, 1) for across in (-1, 0, 1)]
    known = {square + hop for square in chain(starts, granaries, *reading.gaps()) for hop in hops}
    doubts = sorted(others - known)
    return replace(reading, starts=starts, granaries=granaries, doubts=tuple(doubts))
