"""Three, two, one: the maze dims, apart from your mouse and the granary."""

from collections.abc import Sequence
from math import pi

from mouserace.rules.clock import SECOND
from mouserace_client.language import _
from mouserace_client.window.art import icons
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.figures import Figure
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

GO_S = 0.5


def draw_countdown(ui: Ui, board: Board, own: Sequence[Figure], time: int) -> None:
    seconds, camera, is_dimmed = time / SECOND, board.camera, time < 0
    if seconds > GO_S:
        return
    area = camera.extent()
    start = camera.point(own[0].row, own[0].col) if own else board.point(board.maze.start)
    radius = max(44, camera.size * 1.9)
    if is_dimmed:
        granary = board.point(board.maze.granaries[-1])
        _dim(ui, area, sorted([start, granary]), radius, min(1, -seconds * 4))
    ui.layer()
    for place, figure in enumerate(own if is_dimmed else ()):
        x, y = camera.point(figure.row, figure.col)
        x, bob = x + (place - (len(own) - 1) / 2) * 34, abs(seconds * 2 % 1 - 0.5) * 16 * (not ui.is_calm)
        ui.picture((icons.arrow, figure.look.fur), x, y - radius * 0.55 - 12 - bob, 30, angle=pi)
    # Well away from the mouse, which is what the player should be looking at.
    x, y = area.centre[0], area.y + area.height * (0.17 if start[1] > area.y + area.height * 0.4 else 0.8)
    pop = ui.pop(seconds % 1)
    is_go = seconds >= 0
    ui.disc(x, y + 4, 56 + 16 * pop, theme.faded(theme.INK, 0.35), blur=6)
    ui.disc(x, y, 56 + 16 * pop, theme.WHITE)
    ui.disc(x, y, 50 + 16 * pop, theme.LEAF if is_go else theme.BARN)
    word = _("Go!") if is_go else str(-(time // SECOND))
    ui.text(
        Rect(x - 48, y - 48, 96, 96),
        word,
        theme.TITLE if is_go else theme.HUGE,
        theme.WHITE,
        bold=True,
        align="center",
    )


def _dim(ui: Ui, area: Rect, lit: list[tuple[float, float]], radius: float, strength: float) -> None:
    """Each spotlight is a very wide ring, kept to its own side of the area."""
    (left_x, left_y), (right_x, right_y) = lit
    rest = area.inset()
    if right_x - left_x > abs(right_y - left_y):
        first = rest.cut_left(max(0, min(area.width, (left_x + right_x) / 2 - area.x)), 0)
    else:
        lit = sorted(lit, key=lambda spot: spot[1])
        first = rest.cut_top(max(0, min(area.height, (left_y + right_y) / 2 - area.y)), 0)
    for side, (x, y) in zip((first, rest), lit, strict=True):
        reach = abs(x - side.centre[0]) + abs(y - side.centre[1]) + side.width + side.height
        ui.layer(side)
        ui.disc(x, y, radius + reach, theme.faded(theme.INK, 0.6 * strength), outline=reach, blur=18)
