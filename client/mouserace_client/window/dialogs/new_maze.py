"""Starting the drawing afresh, from a random maze or a blank one."""

from functools import partial

from msgspec.structs import replace

from mouserace.mazes.maze import FLOOR, WALL, Maze
from mouserace.mazes.recipe import MIN_SIDE
from mouserace.protocol import commands
from mouserace_client.language import _
from mouserace_client.session.session import Session
from mouserace_client.window.dialogs.options import describe_kinds
from mouserace_client.window.dialogs.room_dialog import RoomDialog
from mouserace_client.window.parts.fields import size_fields
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.widgets import Ui


class NewMazeDialog(RoomDialog):
    def __init__(self, overlays: Overlays, session: Session) -> None:
        super().__init__(overlays, session)
        self._recipe = session.settings.current.recipe
        if maze := session.mirror.maze:
            self._change(rows=max(MIN_SIDE, maze.rows), cols=max(MIN_SIDE, maze.cols))

    def describe(self, ui: Ui) -> None:
        recipe = self._recipe
        body, footer = self.frame(ui, _("New maze"), 680, 390, _("Cancel"))
        row = ui.caption(body, _("Size"))
        size_fields(
            ui,
            row.cut_left(220, 16),
            recipe.rows,
            recipe.cols,
            lambda rows, cols: self._change(rows=rows, cols=cols),
        )
        ui.text(row, _("Undo brings the old maze back."), theme.SMALL, theme.SOFT_INK)
        describe_kinds(
            ui,
            ui.caption(body, _("Kind of maze"), 140),
            recipe.algorithm,
            lambda kind: self._change(algorithm=kind),
        )
        floor, wall, random = footer.columns(3)
        ui.button(floor, _("All floor"), partial(self._blank, FLOOR))
        ui.button(wall, _("All wall"), partial(self._blank, WALL))
        ui.button(random, _("Random"), self._random, "Enter", "primary")

    def _change(self, **changes: object) -> None:
        self._recipe = replace(self._recipe, **changes)

    def _blank(self, kind: int) -> None:
        rows, cols = self._recipe.rows, self._recipe.cols
        self.send_and_close(commands.SetMaze(Maze.filled(rows, cols, kind, 0, (rows * cols - 1,))))

    def _random(self) -> None:
        self.send_and_close(self.session.settings.fresh_maze(self._recipe))
