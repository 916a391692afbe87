"""Finding the one maze in somebody else's picture, which may be a screenshot with much else in it."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations, product

from msgspec.structs import replace
from PIL import Image, ImageChops

from mouserace.files.imaging import shapes
from mouserace.files.imaging.colours import (
    LINE_INK,
    Layers,
    View,
    dark_parts,
    separate,
    with_colours_as_walls,
    without_grid,
)
from mouserace.files.imaging.marks import Marked, with_marks
from mouserace.files.imaging.masks import (
    Box,
    above,
    below,
    blobs,
    count,
    flipped,
    percentile,
    row_means,
    widened,
)
from mouserace.files.imaging.signs import with_signs
from mouserace.files.imaging.walls import Walls, is_all_there_is, read_walls
from mouserace.files.questions import COLOURED_WALLS, DARK_WALLS, UnclearWall, with_gaps_as_ends
from mouserace.files.reading import Reading
from mouserace.mazes.maze import FLOOR, check_size
from mouserace.problem import Problem, translatable

_MOST_BLOBS = 8
_MOST_TRIES = 10
_BRIDGE = 5
"""Pixels between walls that count as joined, as blocks are across faint grid lines."""
_LEAST_PIXELS = 5
_FAINTEST_GRID = 20
_FILLS = 0.8
"""Walls that fill less of a box share it with something else, whose colours would hide their marks."""
_ALONE = 0.95
"""The share of all that is dark which a maze covers if nothing else is in the picture."""
_LEAST_MINOR_SQUARES = 75
_LONGEST_TICK = 9
"""Pixels by which the scale of a plot may stick out of it."""


def find_maze(picture: Image.Image, named_walls: tuple[str, ...] = ()) -> Reading:
    picture = picture.convert("L" if picture.mode in ("1", "L") else "RGB")
    grey, has_colour = picture.convert("L"), picture.mode == "RGB"
    found = None if named_walls == COLOURED_WALLS else _only_maze(View(picture, grey))
    if not found and _is_a_photograph(grey):
        raise Problem(
            translatable("This looks like a photograph. Open the maze's own picture, or a screenshot of it.")
        )
    if has_colour and (not found or (found.has_coloured_blocks and named_walls != DARK_WALLS)):
        found = _either(found, _only_maze(with_colours_as_walls(picture)))
    found = found or _only_maze(View(picture, ImageChops.invert(grey)), needs_lines=True)
    if has_colour and not found:
        found = _only_maze(with_colours_as_walls(picture, is_negative=True), needs_lines=True)
    if not found:
        raise Problem(
            translatable(
                "No maze could be read from this picture for sure. It needs plain walls on an even, upright "
                "square grid, so it cannot be round, hexagonal or tilted."
            )
        )
    check_size(found.reading.rows, found.reading.cols)
    return found.reading


def _is_a_photograph(grey: Image.Image) -> bool:
    levels = grey.histogram()
    return max(sum(levels[level : level + 5]) for level in range(256)) < grey.width * grey.height / 4


def _either(dark: Marked | None, coloured: Marked | None) -> Marked | None:
    """Coloured blocks are wall if they complete the outer wall, and a route if they would block the way."""
    if not coloured or coloured.has_coloured_blocks:
        return None
    if not dark or shapes.is_enclosed(coloured.reading) > shapes.is_enclosed(dark.reading):
        return coloured
    ends, other = with_gaps_as_ends(dark.reading), coloured.reading
    places, squares = ends.starts + ends.granaries, bytearray(other.squares)
    if len(places) == 2 and len(squares) == len(ends.squares):
        squares[places[0]] = squares[places[1]] = FLOOR
        other = replace(ends, squares=bytes(squares), doubts=())
        if other.reach(*places) > other.reach(places[0]):
            return dark
    question = UnclearWall(
        translatable("The coloured squares may be wall or floor. Add --wall colour, or --wall dark.")
    )
    question.options = {DARK_WALLS: dark.reading, COLOURED_WALLS: other}
    raise question


def _only_maze(view: View, *, needs_lines: bool = False) -> Marked | None:
    """Light blocks on dark could as well be the floor, so in a negative only lines will do."""
    dark = dark_parts(view.grey)
    patches, bounds = blobs(dark, _BRIDGE), Box(*dark.getbbox() or (0, 0, 0, 0))
    read_part = cache(partial(_read_part, view, dark, patches))
    # Reading a whole page is slow, and can find only blocks. So its parts are first searched for lines.
    is_a_page = patches and patches[0].area < _ALONE * bounds.area
    found = read_part() if needs_lines or is_a_page else None
    if not (found and found.walls.down.has_lines):
        found = None if needs_lines or not patches else _read_whole(view, dark, bounds) or read_part()
    if not found or found.has_marked_end:
        return found
    return found._replace(reading=with_signs(found.reading, found.walls, dark))


def _read_part(view: View, dark: Image.Image, patches: list[Box]) -> Marked | None:
    tried: list[Box] = []
    for is_bridged in True, False:  # The second finds a maze that stands close to its frame.
        found: list[tuple[Box, Marked]] = []
        for box in _walled_boxes(dark, (patches if is_bridged else blobs(dark))[:_MOST_BLOBS]):
            is_rival = all(not box.overlap(other) and box.area > other.area / 2 for other, _ in found)
            # A few squares may be just a letter on the page, or one room of a maze that could not be read.
            is_minor = box.area < dark.width * dark.height / 20 or any(map(box.overlap, tried))
            maze = _read_box(view, box) if is_rival and box not in tried else None
            if maze and len(maze.reading.squares) >= _LEAST_MINOR_SQUARES * is_minor:
                found.append((box, maze))
            tried.append(box)
        if len(found) > 1:
            raise Problem(translatable("The picture shows more than one maze. Crop it to one."))
        if found:
            return found[0][1]
    return None


def _walled_boxes(dark: Image.Image, patches: list[Box]) -> Iterator[Box]:
    """Largest first. Last comes all that is dark, for walls of separate tiles."""
    pairs = (one.joined(other) for one, other in combinations(patches, 2) if _may_be_halves(one, other))
    rough = sorted({*patches, *pairs}, key=lambda box: (-box.area, box))[: _MOST_TRIES - 1]
    if bounds := dark.getbbox():
        rough.append(Box(*bounds))
    seen = set()
    for box in rough:
        cuts_a_patch = any(
            box.area / 20 < box.overlap(patch) < min(box.area, patch.area) for patch in patches
        )
        walled = None if cuts_a_patch else _outer_wall(dark, box)
        if walled and walled not in seen and walled.area > box.area / 3:
            seen.add(walled)
            yield walled


def _may_be_halves(one: Box, other: Box) -> bool:
    """A route from gap to gap parts the walls in two. They interlock, or else lie side by side."""
    return one.overlap(other) > 0 or one.joined(other).area < 2 * (one.area + other.area) < 40 * other.area


def _outer_wall(mask: Image.Image, box: Box) -> Box | None:
    """The box less whatever sticks out of the maze, such as an arrow."""
    part = mask.crop(box)
    ys, xs = (_mostly_lit(row_means(each)) for each in (part, flipped(part)))
    if not (xs and ys) or min(xs[-1] - xs[0], ys[-1] - ys[0]) + 1 < _LEAST_PIXELS:
        return None
    return Box(box.left + xs[0], box.top + ys[0], box.left + xs[-1] + 1, box.top + ys[-1] + 1)


def _mostly_lit(means: bytes) -> list[int]:
    least = max(*means, 160) / 2
    return [at for at, mean in enumerate(means) if mean > least]


def _read_whole(view: View, dark: Image.Image, bounds: Box) -> Marked | None:
    """A maze with no outer wall has nothing to tell it from its surroundings, so it must stand alone."""
    whole = Box(0, 0, *dark.size)
    layers = separate(view, whole, bounds)
    walls = Box(*above(layers.ink, LINE_INK).getbbox() or bounds)
    faint = Box(*below(view.grey, percentile(view.grey, 0.99) - _FAINTEST_GRID).getbbox() or bounds)
    has_margin = all(map(int.__ne__, faint, whole, strict=False))  # On every side. Otherwise it may be floor.
    thick = below(widened(below(dark, 1), 2), 1)  # Blocks are, and the letters of a title are not.
    untitled = Box(*thick.getbbox() or bounds).grown(2, dark.size)
    crops = [(walls, walls == whole)] * (walls.area > _FILLS * bounds.area)
    crops += (faint if has_margin else whole, True), (untitled, True)
    mazes = (_read_crop(layers, crop, is_alone=is_alone) for crop, is_alone in dict.fromkeys(crops))
    return next(filter(None, mazes), None)


def _read_box(view: View, box: Box) -> Marked | None:
    # With a margin, because a mark may stand outside its gap.
    around = box.grown(max(box.width, box.height) // 12 + _LONGEST_TICK, view.grey.size)
    inner = Box(
        box.left - around.left, box.top - around.top, box.right - around.left, box.bottom - around.top
    )
    layers = separate(view, around, inner)
    exact = _outer_wall(above(layers.ink, LINE_INK), inner)
    if exact and exact.area > _FILLS * inner.area and (maze := _read_crop(layers, exact)):
        return maze
    ink = without_grid(layers.ink)
    exact = _outer_wall(above(ink, LINE_INK), inner) if ink else None
    return _read_crop(layers._replace(ink=ink), exact) if ink and exact else None


def _read_crop(layers: Layers, box: Box, *, is_alone: bool = False) -> Marked | None:
    """Halls and thick walls do not show how large a square is. Then the ends must, as a last resort."""
    ink, last_resort = layers.ink.crop(box), None
    edges = (row_means(above(each, LINE_INK)) for each in (ink, flipped(ink)))
    is_framed = all(min(max(means[:2]), max(means[-2:])) > 250 for means in edges)  # as a plot is
    for walls in read_walls(ink):
        has_lines, xs, ys = walls.down.has_lines, walls.across.bounds, walls.down.bounds
        if is_framed and not has_lines and ys[1] < (ys[3] - ys[2]) / 2:  # too thin for an outer wall
            inside = box.left + xs[1], box.top + ys[1], box.left + xs[-2], box.top + ys[-2]
            return _read_crop(layers, Box(*map(round, inside)), is_alone=True)
        maze = shapes.is_plausible(walls.reading, has_lines=has_lines) and with_marks(walls, layers, box)
        if not maze or _runs_on(ImageChops.lighter(above(layers.ink, LINE_INK), layers.paint), box, walls):
            continue
        reading, is_enclosed = maze.reading, shapes.is_enclosed(maze.reading)
        if not is_enclosed:
            may_be_open = (is_alone or is_framed) and not has_lines and not shapes.is_a_negative(reading)
            if not (may_be_open and is_all_there_is(walls._replace(reading=reading), ink)):
                continue
        if not is_enclosed or walls.down.pitch == 1:
            maze = maze._replace(reading=shapes.with_facing_gaps(reading))
        if has_lines or shapes.is_narrow(reading):
            return maze
        has_narrow_gaps = [len(gap) for gap in reading.gaps()] == [1, 1]
        if has_narrow_gaps if is_enclosed else maze.reading.starts and maze.reading.granaries:
            last_resort = last_resort or maze
    return last_resort


def _runs_on(mask: Image.Image, box: Box, walls: Walls) -> bool:
    """Whether an outer wall carries on past a corner, as it does if the box holds only part of the maze."""
    probes = []
    for each, (left, top, right, bottom), across, down in (
        (mask, box, walls.across, walls.down),
        (flipped(mask), (box.top, box.left, box.bottom, box.right), walls.down, walls.across),
    ):
        reach, middle = max(_LONGEST_TICK, int(across.pitch / 2)), int((down.bounds[1] - down.bounds[0]) / 2)
        for x, y in product((left - reach, right), (top + middle, bottom - 1 - middle)):
            probes.append(count(each.crop((x, y, x + reach, y + 1))) > reach * 0.7)
    return any(probes) and not all(probes)  # All of them are just a coloured page.
