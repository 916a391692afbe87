"""A maze with its granary and mice, and the minimap for when it does not fit."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import atan2, cos, pi, sin, tau

from mouserace.mazes.maze import Maze
from mouserace_client.background import Background
from mouserace_client.window.art import farm, icons, mice
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.board.ground import ON, Ground
from mouserace_client.window.board.markings import Markings
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.canvas import Canvas
from mouserace_client.window.ui.rect import Rect

MINIMAP = 132
RIM = 4.5
OWN_SIZE = 1.15
LEAST_FIGURE = 28
"""However small the squares, a mouse is this many units long."""


@dataclass(slots=True)
class Figure:
    """A mouse as it is drawn."""

    number: int
    row: float
    col: float
    angle: float = pi
    stride: float = 0
    is_own: bool = False
    opacity: float = 1
    size: float = 1


class Board:
    """One maze on screen: its ground, what is marked on it, and a camera."""

    def __init__(self, maze: Maze, background: Background, *, is_foggy: bool = False) -> None:
        self.maze = maze
        self.ground = Ground(maze, is_foggy=is_foggy)
        self.markings = Markings(self.ground.marks, maze, background)
        self.camera = Camera(maze.rows, maze.cols)
        self._overview = Camera(maze.rows, maze.cols)

    @property
    def route_length(self) -> int | None:
        """None until the maze has been solved once."""
        return self.markings.depths.steps_from(self.maze.start) if self.markings.depths else None

    @property
    def is_solving(self) -> bool:
        return self.markings.is_behind

    def repaint(self, maze: Maze, floor: Iterable[int], wall: Iterable[int]) -> None:
        """`maze` has the change already."""
        self.maze = maze
        self.ground.floors.set_each(floor, ON)
        self.ground.floors.set_each(wall, 0)

    def light_up(self, squares: Iterable[int]) -> None:
        if self.ground.light:
            self.ground.light.set_each(squares, ON)

    def reveal(self, seen: Maze, lit: bytes | None) -> None:
        """In fog, add the floor that one player knows, and light the squares whose bits are set."""
        self.ground.floors.add_bits(seen.bits)
        if self.ground.light and lit:
            self.ground.light.add_bits(lit)

    def point(self, square: int) -> tuple[float, float]:
        return self.camera.point(*self.maze.position(square))

    def draw(
        self,
        canvas: Canvas,
        area: Rect,
        follow: list[tuple[float, float]] | None = None,
        *,
        bounce: float = 0,
    ) -> None:
        """Leaves the canvas clipped to `area`, for whatever else stands in the maze."""
        self.camera.aim(area.inset(RIM), canvas.scale, follow)
        self._draw_ground(canvas, self.camera)
        canvas.layer(self.camera.area if not self.camera.shows_all else area.inset(-12))
        size = max(LEAST_FIGURE + 4, self.camera.size * 1.45)
        for square in self.maze.granaries:
            x, y = self.point(square)
            is_main = square == self.maze.granaries[-1]
            canvas.picture(
                (farm.barn if is_main else farm.wheat,),
                x,
                y - size * 0.08,
                size if is_main else size * 0.7,
                zoom=1 + bounce,
            )

    def draw_mice(self, canvas: Canvas, figures: Sequence[Figure]) -> None:
        """Own mice go on top. Mice that share a square fan out."""
        size, area = max(LEAST_FIGURE, self.camera.size * 1.5), self.camera.area.inset(-self.camera.size)
        crowds: defaultdict[tuple[int, int], list[Figure]] = defaultdict(list)
        for figure in figures:
            spot = round(figure.row * 2), round(figure.col * 2)
            crowds[spot if figure.number else (-1, -1)].append(figure)  # a ghost takes up no room
        placed, is_shared = [], sum(figure.is_own for figure in figures) > 1
        for crowd in crowds.values():
            spread = size * min(0.55, 0.2 + 0.04 * len(crowd)) * (len(crowd) > 1)
            for place, figure in enumerate(crowd):
                x, y = self.camera.point(figure.row, figure.col)
                if area.contains(x, y):
                    turn = pi + tau * place / len(crowd)
                    placed.append((figure, x + spread * cos(turn), y + spread * sin(turn)))
        own = [each for each in placed if each[0].is_own]
        for figure, x, y in placed:
            if not figure.is_own:
                _draw_mouse(canvas, figure, x, y, size, is_numbered=figure.number > 0)
        for figure, x, y in own:
            _draw_halo(canvas, figure, x, y, size * OWN_SIZE)
        for figure, x, y in own:
            _draw_mouse(canvas, figure, x, y, size * OWN_SIZE, is_numbered=is_shared)

    def draw_bearings(self, canvas: Canvas, figures: Sequence[Figure]) -> None:
        """When only part of the maze shows: an arrow toward the granary, and the minimap."""
        if self.camera.shows_all:
            return
        area, (x, y) = self.camera.area, self.point(self.maze.granaries[-1])
        if not area.contains(x, y):
            across, down = x - area.centre[0], y - area.centre[1]
            share = min(
                (area.width / 2 - 52) / max(1, abs(across)), (area.height / 2 - 52) / max(1, abs(down))
            )
            x, y, angle = area.centre[0] + across * share, area.centre[1] + down * share, atan2(across, -down)
            canvas.picture(
                (icons.arrow, theme.WHEAT), x + 32 * sin(angle), y - 32 * cos(angle), 26, angle=angle
            )
            canvas.disc(x, y, 22, theme.PAPER)
            canvas.picture((farm.barn,), x, y, 32)
        overview = self._overview
        overview.aim(Rect(area.x + 12, area.y + 12, MINIMAP, MINIMAP), canvas.scale)
        canvas.box(overview.extent().inset(-RIM - 3), theme.PAPER, 8)
        self._draw_ground(canvas, overview)
        seen = self.camera.extent()
        left, top = overview.point(*self.camera.position_at(seen.x, seen.y))
        right, bottom = overview.point(*self.camera.position_at(seen.right, seen.bottom))
        canvas.box(Rect(left, top, right - left, bottom - top).inset(-1), theme.WHITE, 2, outline=1.5)
        for figure in sorted(figures, key=lambda figure: figure.is_own):
            x, y = overview.point(figure.row, figure.col)
            canvas.disc(x, y, 5.5 if figure.is_own else 3.5, theme.WHITE if figure.is_own else theme.INK)
            canvas.disc(x, y, 4 if figure.is_own else 2.5, theme.fur(figure.number))
        canvas.picture((farm.barn,), *overview.point(*self.maze.position(self.maze.granaries[-1])), 18)

    def _draw_ground(self, canvas: Canvas, camera: Camera) -> None:
        canvas.layer(drawing=partial(self.ground.draw, canvas, camera))
        # A rim of four strips: one outlined box would shade every pixel of the maze a second time.
        rim = camera.extent().inset(-RIM + 0.5)
        for cut in (Rect.cut_top, Rect.cut_bottom, Rect.cut_left, Rect.cut_right):
            canvas.box(cut(rim.inset(), RIM), theme.DARK_HEDGE, RIM)


def _draw_halo(canvas: Canvas, figure: Figure, x: float, y: float, size: float) -> None:
    radius = size * 0.46 * figure.size
    canvas.disc(x, y, radius + 1.5, theme.faded(theme.INK, figure.opacity), outline=3)
    canvas.disc(x, y, radius, theme.faded(theme.WHITE, 0.7 * figure.opacity))
    canvas.disc(x, y, radius, theme.faded(theme.WHEAT, figure.opacity), outline=max(2.5, size / 14))


def _draw_mouse(
    canvas: Canvas, figure: Figure, x: float, y: float, size: float, *, is_numbered: bool
) -> None:
    fur, zoom, opacity = theme.fur(figure.number), figure.size, figure.opacity
    art = mice.running_mouse, fur, int(figure.stride * 1.5 * mice.STRIDES) % mice.STRIDES
    canvas.picture(art, x, y, size, angle=figure.angle, zoom=zoom, opacity=opacity)
    if is_numbered:
        aside = size * 0.3 * zoom
        x, y = x + aside, y - aside
        canvas.picture(
            (mice.number_badge, fur, figure.number), x, y, max(15, size * 0.36), zoom=zoom, opacity=opacity
        )
