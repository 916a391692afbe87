"""Colours and labels on squares."""

from collections.abc import Iterator, Mapping

from mouserace_client.window.board.board import Board
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.canvas import Canvas
from mouserace_client.window.ui.rect import Rect

LEAST_LABEL_PIXELS = 14
"""On smaller squares no label could be read."""


def draw_tints(canvas: Canvas, board: Board, tints: Mapping[int, theme.Colour]) -> None:
    """They leave the granary in view, and enough of a piece to know it by."""
    size = board.camera.size
    for square, tint, rect in _in_view(board, tints):
        if square not in board.maze.granaries:
            margin = 0.26 if board.maze.piece_at(square).kind else 0.06
            canvas.box(rect.inset(size * margin), tint, size * 0.22)


def draw_labels(
    canvas: Canvas, board: Board, labels: Mapping[int, str], tints: Mapping[int, theme.Colour]
) -> None:
    """Each is dark or light, to suit what lies under it. Whatever is drawn next lies over them."""
    camera = board.camera
    if camera.pixels >= LEAST_LABEL_PIXELS:
        for square, label, rect in _in_view(board, labels):
            under = tints.get(square) or (theme.FLOOR if board.ground.floors[square] else theme.DARK_HEDGE)
            red, green, blue, _alpha = under
            colour = theme.INK if 3 * red + 6 * green + blue > 1200 else theme.WHITE
            width = sum(1 if character.isascii() else 1.7 for character in label)
            size = max(1, int(camera.size * min(0.56, 1.4 / width)))
            canvas.text(rect.inset(-camera.size), label, size, colour, align="center")
    canvas.layer(camera.area.inset(-12 * camera.shows_all))


def _in_view[T](board: Board, by_square: Mapping[int, T]) -> Iterator[tuple[int, T, Rect]]:
    camera, cols = board.camera, board.maze.cols
    size, (left, top), area = camera.size, camera.point(-0.5, -0.5), camera.area
    for square, value in by_square.items():
        rect = Rect(left + square % cols * size, top + square // cols * size, size, size)
        if value and rect.overlaps(area):
            yield square, value, rect
