"""An algorithm's demonstration on a board, at any step of it."""

from math import pi

from mouserace.mazes.demonstration import Demonstration, Shade
from mouserace.mazes.maze import FLOOR, way_between
from mouserace_client.background import Background
from mouserace_client.window.art.looks import Look
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.figures import Figure, draw_figures
from mouserace_client.window.board.ground import ON
from mouserace_client.window.board.tints import draw_labels, draw_tints
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

_TINTS: dict[Shade, theme.Colour] = {
    "active": theme.mixed(theme.POND, theme.WHITE, 0.45),
    "waiting": theme.WHEAT,
    "spent": theme.mixed(theme.SOFT_INK, theme.MEDALS[1], 0.7),
}


class Demonstrator:
    def __init__(self, shown: Demonstration, background: Background) -> None:
        self.shown = shown
        self.board = Board(shown.maze, background)
        self._deepest = max(shown.depths.values(), default=0) + 1
        self._rewind()

    def _rewind(self) -> None:
        self.board.ground.floors.set_all(self.shown.before.replace(bytes([FLOOR]), bytes([ON])))
        self._tints: dict[int, theme.Colour] = {}
        self._labels: dict[int, str] = {}
        self._head: int | None = None
        self._latest, self._angle = self.shown.maze.start, pi
        self._taken = self.tally = 0

    def move_to(self, taken: int) -> None:
        """Show the state after `taken` steps."""
        if taken < self._taken:
            self._rewind()
        for step in self.shown.steps[self._taken : taken]:
            for square, shade in step.changes.items():
                self._shade(square, shade)
            if step.head is not None and self._head is not None:
                self._angle = way_between(self._head, step.head, self.shown.maze.cols) * pi / 2
            self._head, self.tally = step.head, step.tally
        self._taken = taken

    def describe(self, ui: Ui, area: Rect, *, has_mouse: bool) -> None:
        board, camera = self.board, self.board.camera
        ui.backdrop = board.backdrop
        place = board.maze.position(self._latest if self._head is None else self._head)
        board.draw(ui, area, None if camera.shows_all else [place])
        draw_tints(ui, board, self._tints)
        draw_labels(ui, board, self._labels, self._tints)
        if self._head is not None and has_mouse:
            draw_figures(
                ui, camera, [Figure(Look(1, theme.fur(1)), *place, self._angle, sum(place), is_own=True)]
            )
        elif self._head is not None and self._taken < len(self.shown.steps):
            ui.disc(*camera.point(*place), max(4, camera.size * 0.36), theme.WHITE)
            ui.disc(*camera.point(*place), max(3, camera.size * 0.28), theme.BARN)
        ui.layer()
        ui.add(Control(area, scroll=camera.zoom))

    def _shade(self, square: int, shade: Shade) -> None:
        self._latest = square
        self.board.ground.floors[square] = 0 if shade in ("wall", "waiting") else ON
        if shade == "flooded":
            depth = self.shown.depths[square]
            self._tints[square] = theme.mixed(theme.WHEAT, theme.BARN, 0.7 * depth / self._deepest)
            self._labels[square] = str(depth)
        elif shade in _TINTS:
            self._tints[square] = _TINTS[shade]
        else:
            self._tints.pop(square, None)
