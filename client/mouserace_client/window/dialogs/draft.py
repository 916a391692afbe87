"""Looking back through the versions of an unsaved drawing."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from mouserace.files.formats import read_maze
from mouserace.mazes.maze import Maze
from mouserace_client.background import Background
from mouserace_client.home.drafts import Draft
from mouserace_client.language import _
from mouserace_client.window.art.looks import Look
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.figures import Figure, draw_figures
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.theme import CONTROL
from mouserace_client.window.ui.widgets import Ui


class DraftDialog(Dialog):
    def __init__(
        self, overlays: Overlays, background: Background, draft: Draft, carry_on: Callable[[Maze], object]
    ) -> None:
        super().__init__(overlays)
        self._background = background
        self._versions = draft.versions
        self._carry_on = carry_on
        self._board: Board | None = None
        self._age = 0
        """How many versions back the one on show is."""
        self._turn_to(1)

    def describe(self, ui: Ui) -> None:
        body, footer = self.frame(ui, _("Earlier versions"), 640, 570, _("Cancel"))
        row, age, board = body.cut_bottom(CONTROL), self._age, self._board
        earlier = partial(self._turn_to, age + 1) if age + 1 < len(self._versions) else None
        ui.button(row.cut_left(150), _("Earlier"), earlier, "Left")
        ui.button(row.cut_right(150), _("Later"), partial(self._turn_to, age - 1) if age else None, "Right")
        when = f"{datetime.fromtimestamp(self._versions[age].written_at):%Y-%m-%d %H:%M:%S}"
        ui.text(row, when, theme.SMALL, theme.SOFT_INK, align="center")
        carry_on = partial(self._choose, board.maze) if board else None
        ui.button(footer.cut_right(210), _("Continue"), carry_on, "Enter", "go")
        if board:
            board.draw(ui, body)
            draw_figures(
                ui, board.camera, [Figure(Look(0, theme.fur(1)), *board.maze.position(board.maze.start))]
            )
            ui.layer()

    def _turn_to(self, age: int) -> None:
        def show(maze: Maze) -> None:
            self._age, self._board = age, Board(maze, self._background)

        self._background.in_order(partial(read_maze, self._versions[age].path), show)

    def _choose(self, maze: Maze) -> None:
        self.close()
        self._carry_on(maze)
