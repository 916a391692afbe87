"""A maze with its granary, and the minimap for when it does not fit."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import atan2, cos, sin

from mouserace.mazes.maze import Maze
from mouserace_client.background import Background
from mouserace_client.window.art import farm, icons, pieces
from mouserace_client.window.art.sceneries import PLACES
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.board.figures import LEAST_FIGURE, Figure
from mouserace_client.window.board.ground import ON, Ground
from mouserace_client.window.board.markings import Markings
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.canvas import Art, Canvas
from mouserace_client.window.ui.rect import Rect

MINIMAP = 132
RIM = 4.5
LEAST_KEY = 20
LEAST_GRID = 9
"""Smaller squares get no grid."""


class Board:
    """One maze on screen: its ground, what is marked on it, and a camera."""

    def __init__(self, maze: Maze, background: Background, *, is_foggy: bool = False) -> None:
        self.maze = maze
        self.ground = Ground(maze, is_foggy=is_foggy)
        self.pieces = self.ground.pieces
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
        if self.ground.night:
            self.ground.night.remember(squares)

    def reveal(self, seen: Maze, lit: bytes | None) -> None:
        """In fog, add the floor that one player knows, and light the squares whose bits are set."""
        self.ground.floors.add_bits(seen.bits, ON)
        self.pieces.add(seen.placed())
        if self.ground.night and lit:
            self.ground.night.remember_bits(lit)

    @property
    def backdrop(self) -> theme.Colour:
        return theme.DUSK if self.ground.night else PLACES[self.ground.scenery].backdrop

    def point(self, square: int) -> tuple[float, float]:
        return self.camera.point(*self.maze.position(square))

    def keys_in_sight(self) -> list[tuple[Art, int]]:
        """Those still to be taken, each as its picture and its square."""
        night, signs = self.ground.night, self.pieces.signs
        seen = (square for square in self.pieces.loose_keys if not night or night.is_remembered(square))
        return [((pieces.piece, signs[square]), square) for square in seen]

    def draw(
        self,
        canvas: Canvas,
        area: Rect,
        follow: list[tuple[float, float]] | None = None,
        *,
        bounce: float = 0,
        has_grid: bool = False,
    ) -> None:
        """Leaves the canvas clipped to `area`, for whatever else stands in the maze."""
        self.camera.aim(area.inset(RIM), canvas.scale, follow)
        self._draw_ground(canvas, self.camera)
        canvas.layer(self.camera.area if not self.camera.shows_all else area.inset(-12))
        if has_grid:
            self._draw_grid(canvas, self.camera)
        self._draw_goals(canvas, self.camera, bounce)

    def draw_close_up(self, canvas: Canvas, camera: Camera) -> None:
        """Through a camera that has closed in. Leaves the canvas clipped to its area."""
        self._draw_ground(canvas, camera)
        canvas.layer(camera.area)
        self._draw_grid(canvas, camera)
        self._draw_goals(canvas, camera)

    def _draw_grid(self, canvas: Canvas, camera: Camera) -> None:
        if camera.size < LEAST_GRID:
            return
        seen, colour, width = camera.extent(), theme.faded(theme.NIGHT, 0.24), 1 / canvas.scale
        (top, left), (bottom, right) = (
            camera.square_at(seen.x, seen.y),
            camera.square_at(seen.right, seen.bottom),
        )
        rows = range(max(0, top), min(self.maze.rows, bottom + 1) + 1)
        cols = range(max(0, left), min(self.maze.cols, right + 1) + 1)
        x, y = camera.point(rows[0] - 0.5, cols[0] - 0.5)
        for line in range(len(rows)):
            canvas.box(Rect(x, y + line * camera.size, (len(cols) - 1) * camera.size, width), colour, 0)
        for line in range(len(cols)):
            canvas.box(Rect(x + line * camera.size, y, width, (len(rows) - 1) * camera.size), colour, 0)

    def _draw_goals(self, canvas: Canvas, camera: Camera, bounce: float = 0) -> None:
        for art, square in self.keys_in_sight():
            spot, size = camera.point(*self.maze.position(square)), max(LEAST_KEY, camera.size * 1.15)
            canvas.disc(*spot, size * 0.62, theme.faded(theme.WHITE, 0.9), blur=5)
            canvas.picture(art, *spot, size)
        size = max(LEAST_FIGURE + 4, camera.size * 1.45)
        for square in self.maze.granaries:
            x, y = camera.point(*self.maze.position(square))
            is_main = square == self.maze.granaries[-1]
            canvas.picture(
                (farm.barn if is_main else farm.wheat,),
                x,
                y - size * 0.08,
                size if is_main else size * 0.7,
                zoom=1 + bounce,
            )

    def draw_bearings(
        self, canvas: Canvas, figures: Sequence[Figure], goals: Sequence[tuple[Art, int]] = ()
    ) -> None:
        """When only part of the maze shows: the minimap, and an arrow to the first goal or the granary."""
        if self.camera.shows_all:
            return
        goals = [*goals, ((farm.barn,), self.maze.granaries[-1])]
        area, (x, y) = self.camera.area, self.point(goals[0][1])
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
            canvas.picture(goals[0][0], x, y, 32)
        overview, corner = self._overview, Rect(area.x + 12, area.y + 12, MINIMAP, MINIMAP)
        own = (self.camera.point(figure.row, figure.col) for figure in figures if figure.is_own)
        if any(corner.inset(-60).contains(*spot) for spot in own):  # it must not hide the mouse
            corner = corner.moved(area.width - MINIMAP - 24, 0)
        overview.aim(corner, canvas.scale)
        canvas.box(overview.extent().inset(-RIM - 3), theme.PAPER, 8)
        self._draw_ground(canvas, overview)
        seen = self.camera.extent()
        left, top = overview.point(*self.camera.position_at(seen.x, seen.y))
        right, bottom = overview.point(*self.camera.position_at(seen.right, seen.bottom))
        canvas.box(Rect(left, top, right - left, bottom - top).inset(-1), theme.WHITE, 2, outline=1.5)
        for figure in sorted(figures, key=lambda figure: figure.is_own):
            x, y = overview.point(figure.row, figure.col)
            canvas.disc(x, y, 5.5 if figure.is_own else 3.5, theme.WHITE if figure.is_own else theme.INK)
            canvas.disc(x, y, 4 if figure.is_own else 2.5, figure.look.fur)
        for art, square in (*self.keys_in_sight(), *goals):
            canvas.picture(art, *overview.point(*self.maze.position(square)), 18)

    def _draw_ground(self, canvas: Canvas, camera: Camera) -> None:
        canvas.layer(drawing=partial(self.ground.draw, canvas, camera))
        # A rim of four strips: one outlined box would shade every pixel of the maze a second time.
        rim = camera.extent().inset(-RIM + 0.5)
        for cut in (Rect.cut_top, Rect.cut_bottom, Rect.cut_left, Rect.cut_right):
            canvas.box(
                cut(rim.inset(), RIM),
                theme.NIGHT if self.ground.night else PLACES[self.ground.scenery].side,
                RIM,
            )
