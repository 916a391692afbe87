"""Saving a maze, or printing it as worksheets."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from mouserace.files.formats import (
    WORKSHEET_SUFFIX,
    WRITABLE_SUFFIXES,
    write_maze,
    write_solved_maze,
)
from mouserace.files.notes import Notes
from mouserace.files.printing.sheets import MAX_SHEETS, Paper, series
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import MIN_SIDE, SEEDS
from mouserace.problem import Problem, translatable
from mouserace.protocol import commands
from mouserace.protocol.shelf import MazeNotes
from mouserace_client.background import Background
from mouserace_client.home.preferences import Preferences
from mouserace_client.home.worksheets import Printing, save_worksheets, worksheet_words
from mouserace_client.language import _
from mouserace_client.session.session import Session
from mouserace_client.window.dialogs.browser import SavingBrowser
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL
from mouserace_client.window.ui.widgets import Ui

SHEET_COUNTS = (1, 2, 5, 10, 20, 30, 50, 100, MAX_SHEETS)


class SaveDialog(SavingBrowser):
    def __init__(
        self,
        overlays: Overlays,
        preferences: Preferences,
        background: Background,
        session: Session,
        maze: Maze,
    ) -> None:
        super().__init__(overlays, preferences, background)
        self._session, self._maze, self._origin = session, maze, session.mirror.recipe
        self._paper: Paper = "a4"
        self._sheets = 1
        self._notes = Notes(*(session.mirror.you.notes or MazeNotes()).as_written())
        self._name, self._suffix = f"maze-{maze.rows}x{maze.cols}", ".maze"
        self._wants_route = {".png": False, WORKSHEET_SUFFIX: session.is_alone}

    def describe(self, ui: Ui) -> None:
        body, footer = self.frame(ui, _("Save the maze"), 820, 580, _("Cancel"))
        row = body.cut_bottom(CONTROL)
        formats = row.cut_right(520)
        self.describe_saving(ui, row, footer, self._name, self._confirm)
        kinds = {
            ".maze": _("Text (.maze)"),
            ".dat": _("Classic (.dat)"),
            ".png": _("Picture (.png)"),
            WORKSHEET_SUFFIX: _("Print (.pdf)"),
        }
        ui.choice(formats, kinds, self._kind, self._choose_suffix)
        if self._kind in self._wants_route:
            label = _("Draw the route (a hint)") if self._kind == ".png" else _("Add answers (a hint)")
            change = self._session.if_may("ask_for_hints", self._want_route)
            ui.switch(footer.cut_right(252), label, self._has_route, change)
        if self._kind == WORKSHEET_SUFFIX:
            self._describe_printing(ui, body.cut_bottom(CONTROL))
        self.describe_folder(ui, body)

    def first_field(self) -> str:
        return _("File name")

    def _describe_printing(self, ui: Ui, row: Rect) -> None:
        papers: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}
        ui.choice(row.cut_right(200), papers, self._paper, partial(setattr, self, "_paper"))
        ui.text(row.cut_left(ui.width_of(_("Sheets"), theme.SMALL) + 2), _("Sheets"), theme.SMALL)
        ui.stepper(
            row.cut_left(150), _("Sheets"), self._sheets, SHEET_COUNTS, partial(setattr, self, "_sheets")
        )
        ui.text(row, _("This maze, then new ones of its size."), theme.SMALL, theme.SOFT_INK)

    @property
    def _kind(self) -> str:
        return self._suffix.lower()

    @property
    def _has_route(self) -> bool:
        """A player alone needs nobody to agree to a hint."""
        session = self._session
        is_allowed = session.state.hints_open and session.me.asked
        may_allow = session.is_alone and session.may("ask_for_hints")
        return self._wants_route.get(self._kind, False) and (is_allowed or may_allow)

    def _choose_suffix(self, suffix: str) -> None:
        self._suffix = suffix

    def _want_route(self, is_wanted: bool) -> None:
        self._wants_route[self._kind] = is_wanted
        if is_wanted and not self._has_route:
            self._session.send_from_each(commands.AskHint())

    def rename(self, typed: str) -> None:
        self._name, suffix = typed.strip(), Path(typed.strip()).suffix
        if suffix.lower() in (*WRITABLE_SUFFIXES, WORKSHEET_SUFFIX):
            self._name, self._suffix = self._name.removesuffix(suffix), suffix

    def _confirm(self) -> None:
        if self._name:
            self.save_as(self._name + self._suffix)
        else:
            self.fail(Problem(translatable("Type a name for the file.")))

    def write(self, path: Path) -> None:
        def saved(_nothing: None) -> None:
            if not is_printing:  # Paper cannot be opened again, so the draft stays.
                self._session.drafting.saved(self._maze)
            self._session.drafting.write()
            self.saved(path)

        is_printing = self._kind == WORKSHEET_SUFFIX
        if self._has_route and not self._session.me.asked:
            self._session.send_from_each(commands.AskHint())
        if is_printing:
            self._background.compute(self._print_job(path), saved, self.fail)
        else:
            write = partial(
                write_solved_maze if self._has_route else write_maze, self._maze, path, notes=self._notes
            )
            self._background.compute(write, saved, self.fail, squares=self._maze.area)

    def _print_job(self, path: Path) -> Callable[[], None]:
        rows, cols = (max(MIN_SIDE, side) for side in (self._maze.rows, self._maze.cols))
        like = self._origin or self._session.settings.current.recipe
        others = series(replace(like, rows=rows, cols=cols, seed=secrets.randbelow(SEEDS)), self._sheets - 1)
        printing = Printing(worksheet_words(), self._paper, self._has_route)
        return partial(save_worksheets, path, printing, others, self._maze, self._origin)
