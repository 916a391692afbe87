"""A maze's walls, in any scenery, and the marks that lie on the floor between them."""

from itertools import product

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from mouserace.mazes.generate import generate
from mouserace.mazes.maze import FLOOR, Direction
from mouserace.mazes.recipe import Recipe
from mouserace.rules.settings import Scenery
from mouserace_client.window.art.painter import Painter
from mouserace_client.window.art.sceneries import PLACES
from mouserace_client.window.ui import theme

SAMPLER = ("###.", "##.#", ".#..", "#...")
"""A scrap of maze that, wrapped around, holds all sixteen ways in which four squares can meet."""

ROUTE = 0
"""Plus a bit for each direction in which the route leaves the square."""
PAWS = 16
"""Plus the direction of travel."""
CUT_OFF = 20
STAMPS = 21


def hedges(squares: Image.Image, side: int, scenery: Scenery) -> Image.Image:
    """Paint a picture of a maze, white for wall, at `side` pixels to a square. Its alpha is 0 on walls."""
    place, size = PLACES[scenery], (squares.width * side, squares.height * side)
    blur = ImageFilter.GaussianBlur(side * place.roundness)
    soft = squares.resize(size, Image.Resampling.NEAREST).filter(blur)

    def contour(level: int, sharpness: float = 1) -> Image.Image:
        return soft.point(lambda value: max(0, min(255, 128 + (value - level) * side * 0.36 * sharpness)))

    def shifted(mask: Image.Image, down: float) -> Image.Image:
        return ImageChops.offset(mask, 0, round(side * down))

    picture = Image.new("RGB", size, place.floor[:3])
    picture.paste(place.shadow[:3], mask=shifted(soft, 0.12).point(lambda value: value * 0.62))
    picture.paste(place.side[:3], mask=contour(138))
    top = ImageChops.multiply(contour(160), shifted(contour(160), -0.13))
    picture.paste(place.top[:3], mask=top)
    picture.paste(place.crest[:3], mask=ImageChops.multiply(top, shifted(contour(232, 0.6), -0.06)))
    if side >= 12:
        painter, all_over = Painter(side), Image.new("RGBA", size)
        place.texture(painter)
        texture = painter.image()
        for corner in product(range(0, size[0], side), range(0, size[1], side)):
            all_over.paste(texture, corner)
        picture.paste(all_over.convert("RGB"), mask=ImageChops.multiply(all_over.getchannel("A"), top))
    picture.putalpha(ImageChops.invert(contour(138)))
    return picture


def hedge_tiles(side: int, scenery: Scenery) -> Image.Image:
    """Sixteen tiles in a row, each from the centre of one square to the centres of three more.

    A tile's number has a bit for each of the four that is floor, highest first in reading order.
    """
    squares = Image.new("L", (5, 5))
    squares.putdata([255 * (SAMPLER[row % 4][col % 4] == "#") for row in range(5) for col in range(5)])
    sampler, tiles = hedges(squares, side, scenery), Image.new("RGBA", (16 * side, side))
    for row, col in product(range(4), repeat=2):
        meeting = [
            SAMPLER[(row + down) % 4][(col + across) % 4] for down, across in product((0, 1), repeat=2)
        ]
        number = sum(8 >> place for place, kind in enumerate(meeting) if kind == ".")
        left, top = col * side + side // 2, row * side + side // 2
        tiles.paste(sampler.crop((left, top, left + side, top + side)), (number * side, 0))
    return tiles


def stamp_tiles(side: int) -> Image.Image:
    """Every mark, in a row."""
    tiles = Image.new("RGBA", (side * STAMPS, side))
    for ways in range(1, 16):
        painter = Painter(side)
        for half, colour in ((0.19, theme.WHITE), (0.12, theme.POND)):
            painter.dot(0.5, 0.5, half, colour)
            low, high = 0.5 - half, 0.5 + half
            arms = (low, 0, high, 0.5), (0.5, low, 1, high), (low, 0.5, high, 1), (0, low, 0.5, high)
            for way, arm in enumerate(arms):
                if ways >> way & 1:
                    painter.block(*arm, colour)
        tiles.paste(painter.image(), ((ROUTE + ways) * side, 0))
    painter, print_ = Painter(side), theme.faded(theme.DARK_WHEAT, 0.62)
    for x, y in ((0.39, 0.3), (0.61, 0.78)):
        painter.dot(x, y, 0.062, print_)
        for aside, ahead in ((-0.08, -0.075), (0, -0.115), (0.08, -0.075)):
            painter.dot(x + aside, y + ahead, 0.028, print_)
    paws = painter.image()
    for direction in Direction:
        tiles.paste(paws.rotate(-90 * direction), ((PAWS + direction) * side, 0))
    tiles.paste(theme.faded(theme.DARK_BARN, 0.42), (CUT_OFF * side, 0, STAMPS * side, side))
    return tiles


def thumbnail(side: int, recipe: Recipe, scenery: Scenery = "hedge") -> Image.Image:
    maze = generate(recipe)
    longest = max(maze.rows, maze.cols) + 2
    squares = Image.new("L", (longest, longest), 255)
    walls = Image.frombytes("L", (maze.cols, maze.rows), maze.squares()).point(
        lambda kind: 255 * (kind != FLOOR)
    )
    squares.paste(walls, ((longest - maze.cols) // 2, (longest - maze.rows) // 2))
    picture = hedges(squares, side // squares.width + 1, scenery).convert("RGB")
    picture = picture.resize((side, side), Image.Resampling.LANCZOS)
    corners = Image.new("L", (side * 2, side * 2))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, side * 2 - 1, side * 2 - 1), side / 7, 255)
    picture.putalpha(corners.reduce(2))
    return picture
