"""Figures on a board, with their hats, marks, names and loads."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, hypot, pi, sin, tau

from mouserace.mazes.maze import Maze
from mouserace.mazes.pieces import KEYS, PIECES
from mouserace_client.play.tracks import Leap
from mouserace_client.window.art import hats, marks, mice, pieces
from mouserace_client.window.art.looks import Look
from mouserace_client.window.art.things import THINGS
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.canvas import Canvas
from mouserace_client.window.ui.rect import Rect

OWN_SIZE = 1.15
LEAST_FIGURE = 28
"""However small the squares, a mouse is this many units long."""
FEW = 3
"""A crowd on one square shows this many, and a count of the rest."""
MOST_NAMES = 12
CAMERA_LAG = 2
"""After a leap the camera comes from this many squares back, which shows the way that it went."""
ARC_DOTS = 14


@dataclass(slots=True)
class Figure:
    """A mouse as it is drawn."""

    look: Look
    row: float
    col: float
    angle: float = pi
    stride: float = 0
    is_own: bool = False
    opacity: float = 1
    size: float = 1
    name: str = ""
    seat: int = 0
    carries: str = ""
    carrying: int = 0
    keys: int = 0
    leap: Leap | None = None

    def focus(self, *, is_calm: bool) -> tuple[float, float]:
        """Where a camera that follows it should look."""
        if self.leap is None or is_calm:
            return self.row, self.col
        down, across = self.leap.row - self.row, self.leap.col - self.col
        lag = min(1, CAMERA_LAG / max(1, hypot(down, across))) * (1 - self.leap.share) ** 2
        return self.row + down * lag, self.col + across * lag

    def square_in(self, maze: Maze) -> int:
        return round(self.row) * maze.cols + round(self.col)


_Placed = tuple[Figure, float, float]


def figure_size(camera: Camera) -> float:
    return max(LEAST_FIGURE, camera.size * 1.5)


def draw_figures(
    canvas: Canvas, camera: Camera, figures: Sequence[Figure], name_size: int = theme.TINY
) -> None:
    """Own mice go on top."""
    size = figure_size(camera)
    placed, counts = _spread(camera, figures, size)
    own = [each for each in placed if each[0].is_own]
    for figure, x, y in own or placed:
        if figure.leap:
            _draw_leap(canvas, camera.point(*figure.leap[:2]), (x, y), figure.leap.share, figure.look, size)
    for figure, x, y in placed:
        if not figure.is_own:
            _draw(canvas, figure, x, y, size, is_marked=figure.look.number > 0)
    for figure, x, y in own:
        _draw_halo(canvas, figure, x, y, size * OWN_SIZE)
    for figure, x, y in own:
        _draw(canvas, figure, x, y, size * OWN_SIZE, is_marked=len(own) > 1)
    taken = [Rect(x, y, 0, 0).inset(-size * 0.35) for _, x, y in own]
    for count, x, y in counts:
        _draw_tag(canvas, camera, f"+{count}", (x + size, y + size * 0.5), name_size, taken)
    named = [
        each for each in placed if each[0].name and each[0].size == 1 and (own[1:] or not each[0].is_own)
    ]
    for figure, x, y in named if len(named) <= MOST_NAMES else ():
        _draw_tag(canvas, camera, figure.name, (x, y + size * 0.5 + name_size * 0.7), name_size, taken)


def _spread(
    camera: Camera, figures: Sequence[Figure], size: float
) -> tuple[list[_Placed], list[tuple[int, float, float]]]:
    """Mice that share a square fan out. Returns those to draw, and how many are left out where."""
    area, crowds = camera.area.inset(-camera.size), defaultdict[object, list[Figure]](list)
    for figure in figures:
        is_apart = figure.look.body.size > 1 or not figure.look.number  # a ghost takes up no room
        crowds[id(figure) if is_apart else (round(figure.row), round(figure.col))].append(figure)
    placed, counts = [], []
    for crowd in crowds.values():
        if not area.contains(*(spot := camera.point(crowd[0].row, crowd[0].col))):
            continue
        crowd.sort(key=lambda figure: not figure.is_own)
        shown = crowd[: max(FEW, sum(figure.is_own for figure in crowd))]
        if len(crowd) > len(shown):
            counts.append((len(crowd) - len(shown), *spot))
        for place, figure in enumerate(shown):
            x, y = camera.point(figure.row, figure.col)
            gaps = (abs(figure.row - o.row) + abs(figure.col - o.col) for o in shown if o is not figure)
            spread, turn = size * 0.3 * max(0, 1 - 2 * min(gaps, default=1)), pi + tau * place / len(shown)
            placed.append((figure, x + spread * cos(turn), y + spread * sin(turn)))
    return placed, counts


def _draw_tag(
    canvas: Canvas, camera: Camera, text: str, centre: tuple[float, float], size: int, taken: list[Rect]
) -> None:
    """Left out where it would cover another, or one of our own mice."""
    width, area = min(size * 8, canvas.width_of(text, size, bold=True)) + 10, camera.area
    x = max(area.x, min(area.right - width, centre[0] - width / 2))
    tag = Rect(x, min(area.bottom - size * 1.4, centre[1] - size * 0.7), width, size * 1.4)
    if not any(map(tag.overlaps, taken)):
        taken.append(tag)
        canvas.box(tag, theme.faded(theme.INK, 0.72), size)
        canvas.text(tag.inset(4, 0), text, size, theme.WHITE, bold=True, align="center")


def _draw_leap(
    canvas: Canvas,
    origin: tuple[float, float],
    end: tuple[float, float],
    share: float,
    look: Look,
    size: float,
) -> None:
    """An arc of dots leads the eye from where the mouse was, and a ring closes on where it is."""
    (from_x, from_y), (x, y) = origin, end
    for dot in range(int(share * ARC_DOTS), ARC_DOTS):
        along = dot / ARC_DOTS
        spot = from_x + (x - from_x) * along, from_y + (y - from_y) * along - size * sin(along * pi)
        canvas.disc(*spot, size * 0.13 + 2, theme.WHITE)
        canvas.disc(*spot, size * 0.13, look.fur)
    for colour, width in ((theme.WHITE, 8), (look.fur, 4)):
        canvas.disc(x, y, size * (0.5 + 1.5 * (1 - share)) + width / 2, colour, outline=width)


def _draw_halo(canvas: Canvas, figure: Figure, x: float, y: float, size: float) -> None:
    radius = size * 0.46 * figure.size
    canvas.disc(x, y, radius + 1.5, theme.faded(theme.INK, figure.opacity), outline=3)
    canvas.disc(x, y, radius, theme.faded(theme.WHITE, 0.7 * figure.opacity))
    ring = theme.TEAMS.get(figure.look.team, theme.WHEAT)
    canvas.disc(x, y, radius, theme.faded(ring, figure.opacity), outline=max(2.5, size / 14))


def _draw(canvas: Canvas, figure: Figure, x: float, y: float, size: float, *, is_marked: bool) -> None:
    look, zoom, opacity = figure.look, figure.size, figure.opacity
    if figure.leap:  # it pops up out of the ground
        zoom *= min(1, 0.5 + 2 * figure.leap.share) + 0.3 * sin(min(1, 2 * figure.leap.share) * pi)
    if look.team and not figure.is_own:
        canvas.disc(x, y, size * 0.4 * zoom, theme.faded(theme.TEAMS[look.team], 0.8 * opacity))
    stride = int(figure.stride * 1.5 * mice.STRIDES) % mice.STRIDES
    body, length = look.body.running, size * look.body.size
    canvas.picture((body, look.fur, stride), x, y, length, angle=figure.angle, zoom=zoom, opacity=opacity)
    across, down = sin(figure.angle) * size * zoom, -cos(figure.angle) * size * zoom
    load = THINGS.get(figure.carries)
    for number in range(min(figure.carrying, 4)) if load and load.shows_when_carried else ():
        back = 0.02 + 0.13 * number
        spot = x - across * back, y - down * back
        canvas.picture((THINGS[figure.carries].draw,), *spot, size * 0.4, zoom=zoom, opacity=opacity)
    held = [key for key in KEYS if PIECES[key].gives & figure.keys] if figure.keys else []
    for number, key in enumerate(held):
        spot = x + size * (0.2 * number - 0.36) * zoom, y + size * 0.3 * zoom
        canvas.picture((pieces.piece, key), *spot, max(13, size * 0.36), zoom=zoom, opacity=opacity)
    if look.hat:
        spot = x + across * 0.17, y + down * 0.17 - size * 0.16 * zoom
        canvas.picture((hats.hat, look.hat), *spot, size * 0.5, zoom=zoom, opacity=opacity)
    if is_marked:
        spot = x + size * 0.34 * zoom, y - size * 0.34 * zoom
        canvas.picture(
            (marks.mark, look.number, look.fur), *spot, max(14, size * 0.34), zoom=zoom, opacity=opacity
        )
