"""A small picture of a whole maze, for the shelf."""

from PIL import Image, ImageDraw

from mouserace.mazes.maze import FLOOR, Maze
from mouserace.protocol.shelf import picture_of
from mouserace.rules.settings import Scenery
from mouserace_client.window.art import farm, mice
from mouserace_client.window.art.hedges import hedges
from mouserace_client.window.art.pieces import piece
from mouserace_client.window.ui import theme


def maze_thumbnail(side: int, maze: Maze, scenery: Scenery, has_ends: bool) -> Image.Image:
    shown = picture_of(maze)
    longest = max(shown.rows, shown.cols) + 2
    left, top = (longest - shown.cols) // 2, (longest - shown.rows) // 2
    squares = Image.new("L", (longest, longest), 255)
    walls = Image.frombytes("L", (shown.cols, shown.rows), shown.squares())
    squares.paste(walls.point(lambda kind: 255 * (kind != FLOOR)), (left, top))
    picture = hedges(squares, side // longest + 1, scenery).convert("RGB")
    picture, square = picture.resize((side, side), Image.Resampling.LANCZOS), side / longest

    def put(art: Image.Image, at: int) -> None:
        row, col = shown.position(at)
        x, y = (left + col + 0.5) * square, (top + row + 0.5) * square
        picture.paste(art, (round(x - art.width / 2), round(y - art.height / 2)), art)

    placed = shown.placed()
    arts = {sign: piece(max(4, round(square)), sign) for sign in set(placed.values())}
    for at, sign in placed.items():
        put(arts[sign], at)
    if has_ends and shown is maze:
        size = round(max(square * 1.2, side / 8))
        put(farm.barn(size), shown.granaries[0])
        put(mice.mouse_face(size, theme.fur(1)), shown.start)
    corners = Image.new("L", (side * 2, side * 2))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, side * 2 - 1, side * 2 - 1), side / 8, 255)
    picture.putalpha(corners.reduce(2))
    return picture
