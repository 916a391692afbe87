"""Opening and saving mazes, with a file browser drawn in the window."""

import secrets
from collections.abc import Callable, Collection
from functools import partial
from os.path import expanduser, isdir, lexists  # unlike the methods of Path, these never raise
from pathlib import Path

from msgspec.structs import replace

from mouserace.files.formats import (
    READABLE_SUFFIXES,
    WORKSHEET_SUFFIX,
    WRITABLE_SUFFIXES,
    read_maze,
    write_maze,
    write_solved_maze,
)
from mouserace.files.printing.sheets import MAX_SHEETS, Paper, series
from mouserace.files.questions import NO_ANSWERS, Answers, UnclearEnd, UnclearWall
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import MIN_SIDE, SEEDS, Recipe
from mouserace.problem import Problem, translatable
from mouserace.protocol import commands
from mouserace.rules import permissions
from mouserace_client.background import Background
from mouserace_client.home.browsing import Listed, Listing, drives, list_folder
from mouserace_client.home.preferences import Preferences
from mouserace_client.home.worksheets import Printing, save_worksheets, worksheet_words
from mouserace_client.language import _, word
from mouserace_client.session.navigator import RoomNavigator
from mouserace_client.session.session import Session
from mouserace_client.window.art import farm, icons
from mouserace_client.window.dialogs.question import Answer, Question
from mouserace_client.window.dialogs.walls import WallsDialog
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Entry
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL
from mouserace_client.window.ui.widgets import Style, Ui

PATH_LENGTH = 1000
SHEET_COUNTS = (1, 2, 5, 10, 20, 30, 50, 100, MAX_SHEETS)


def open_maze(
    path: Path,
    overlays: Overlays,
    background: Background,
    navigator: RoomNavigator,
    answers: Answers = NO_ANSWERS,
) -> None:
    overlays.tell(_("Reading…"), seconds=1)
    background.compute(
        partial(read_maze, path, answers),
        partial(_use, overlays, navigator, path),
        partial(_ask_or_report, overlays, background, navigator, path),
    )


def _ask_or_report(
    overlays: Overlays, background: Background, navigator: RoomNavigator, path: Path, problem: Problem
) -> None:
    def reopen(walls: tuple[str, ...]) -> None:
        open_maze(path, overlays, background, navigator, Answers(walls=walls))

    overlays.tell(_("Reading…"), seconds=0)  # It is over.
    if isinstance(problem, UnclearEnd):
        navigator.ask_for_ends(problem.reading)
    elif isinstance(problem, UnclearWall):
        WallsDialog(overlays, problem, reopen).open()
    else:
        overlays.report(problem)


def _use(overlays: Overlays, navigator: RoomNavigator, path: Path, maze: Maze) -> None:
    overlays.tell(_("Opened {name}.").format(name=path.name), seconds=2)  # unless a refusal follows
    navigator.use_maze(maze)


class Browser(Dialog):
    suffixes: Collection[str] = READABLE_SUFFIXES

    def __init__(self, overlays: Overlays, preferences: Preferences, background: Background) -> None:
        super().__init__(overlays)
        self._preferences = preferences
        self._background = background
        remembered = preferences.values.maze_folder
        self.folder = Path(remembered) if isdir(remembered) else Path.home()
        self.problem: Problem | None = None
        self.is_busy = False
        self._entries: list[Listed] = []
        self._enter(self.folder)

    def pick(self, path: Path) -> None:
        raise NotImplementedError

    def fail(self, problem: Problem) -> None:
        self.problem, self.is_busy = problem, False

    def succeed(self, path: Path) -> None:
        self._preferences.change(maze_folder=str(path.parent))
        self.close()

    def resolve(self, typed: str) -> Path:
        """Quotes come with a path that was copied on Windows."""
        return self.folder / expanduser(typed.strip().strip('"'))

    def describe_folder(self, ui: Ui, area: Rect, if_empty: str = "") -> None:
        row = area.cut_top(CONTROL)
        up, home = row.cut_left(130), row.cut_right(130)
        ui.button(up, _("Up a folder"), partial(self._enter, self.folder.parent), "Backspace")
        ui.field(row, _("Folder or file"), Entry(str(self.folder), self._go_to, PATH_LENGTH), key="Ctrl+L")
        ui.button(home, _("Home"), partial(self._enter, Path.home()))
        if present := drives():
            row = area.cut_top(CONTROL - 6)
            for drive, place in zip(present, row.columns(max(len(present), 10), 4), strict=False):
                style: Style = "primary" if drive.drive == self.folder.drive else "plain"
                ui.button(place, drive.drive, partial(self._enter, drive), style=style)
        if self.problem:
            text = word(self.problem)
            ui.paragraph(
                area.cut_bottom(ui.height_of(text, area.width, theme.SMALL)), text, theme.SMALL, theme.BARN
            )
        ui.box(area, theme.WHITE)
        if self.is_busy:
            ui.progress(area, _("Working…"))
            return
        if not self._entries:
            ui.text(
                area, if_empty or _("No mazes in this folder."), theme.SMALL, theme.SOFT_INK, align="center"
            )
        for (is_file, path), place in ui.rows(area.inset(6), str(self.folder), self._entries, 34, columns=2):
            line = ui.row_button(place, path.name, partial(self.pick if is_file else self._enter, path))
            ui.picture((farm.barn if is_file else icons.folder,), *line.cut_left(22).centre, 22)
            ui.text(line, path.name, theme.SMALL)

    def _go_to(self, typed: str) -> None:
        path = self.resolve(typed)
        (self._enter if isdir(path) else self.pick)(path)

    def _enter(self, folder: Path) -> None:
        self._background.on_disk(partial(list_folder, folder, self.suffixes), self._take_listing, self.fail)

    def _take_listing(self, listing: Listing) -> None:
        (self.folder, self._entries), self.problem = listing, None


class OpenDialog(Browser):
    def __init__(
        self, overlays: Overlays, preferences: Preferences, background: Background, navigator: RoomNavigator
    ) -> None:
        super().__init__(overlays, preferences, background)
        self._navigator = navigator

    def describe(self, ui: Ui) -> None:
        body, footer = self.frame(ui, _("Open a maze"), 820, 580, _("Cancel"))
        ui.text(footer, _("Or drop a file on the window."), theme.SMALL, theme.SOFT_INK, align="right")
        self.describe_folder(ui, body)

    def pick(self, path: Path) -> None:
        self.problem, self.is_busy = None, True
        self._background.compute(
            partial(read_maze, path), partial(self._take, path), partial(self._refuse, path)
        )

    def _take(self, path: Path, maze: Maze) -> None:
        if self in self.overlays.dialogs:  # or it was cancelled meanwhile
            _use(self.overlays, self._navigator, path, maze)
            self.succeed(path)

    def _refuse(self, path: Path, problem: Problem) -> None:
        if self in self.overlays.dialogs and isinstance(problem, UnclearEnd | UnclearWall):
            self.succeed(path)
            _ask_or_report(self.overlays, self._background, self._navigator, path, problem)
        else:
            self.fail(problem)


class SaveDialog(Browser):
    def __init__(
        self,
        overlays: Overlays,
        preferences: Preferences,
        background: Background,
        session: Session,
        maze: Maze,
        origin: Recipe | None = None,
    ) -> None:
        """`origin` is what the maze was made from, if it was, and gives a worksheet its code."""
        super().__init__(overlays, preferences, background)
        self._session, self._maze, self._origin = session, maze, origin
        self._paper: Paper = "a4"
        self._sheets = 1
        self._name, self._suffix = f"maze-{maze.rows}x{maze.cols}", ".maze"
        self._wants_route = {".png": False, WORKSHEET_SUFFIX: session.is_alone}

    def describe(self, ui: Ui) -> None:
        body, footer = self.frame(ui, _("Save the maze"), 820, 580, _("Cancel"))
        row = body.cut_bottom(CONTROL)
        formats = row.cut_right(520)
        ui.field(row, _("File name"), Entry(self._name, self._rename, PATH_LENGTH, self._confirm), key="N")
        kinds = {
            ".maze": _("Text (.maze)"),
            ".dat": _("Classic (.dat)"),
            ".png": _("Picture (.png)"),
            WORKSHEET_SUFFIX: _("Print (.pdf)"),
        }
        ui.choice(formats, kinds, self._kind, self._choose_suffix)
        save = footer.cut_right(160)
        if self._kind in self._wants_route:
            label = _("Draw the route (a hint)") if self._kind == ".png" else _("Add answers (a hint)")
            change = self._session.if_may(permissions.ask_for_hints, self._want_route)
            ui.switch(footer.cut_right(252), label, self._has_route, change)
        if self._kind == WORKSHEET_SUFFIX:
            self._describe_printing(ui, body.cut_bottom(CONTROL))
        ui.button(save, _("Save"), None if self.is_busy else self._confirm, "Enter", "primary")
        self.describe_folder(ui, body)

    def pick(self, path: Path) -> None:
        self._rename(path.name if path.parent == self.folder else str(path))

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
        may_allow = session.is_alone and session.may(permissions.ask_for_hints)
        return self._wants_route.get(self._kind, False) and (is_allowed or may_allow)

    def _choose_suffix(self, suffix: str) -> None:
        self._suffix = suffix

    def _want_route(self, is_wanted: bool) -> None:
        self._wants_route[self._kind] = is_wanted
        if is_wanted and not self._has_route:
            self._session.send_from_each(commands.AskHint())

    def _rename(self, typed: str) -> None:
        self._name, suffix = typed.strip(), Path(typed.strip()).suffix
        if suffix.lower() in (*WRITABLE_SUFFIXES, WORKSHEET_SUFFIX):
            self._name, self._suffix = self._name.removesuffix(suffix), suffix

    def _confirm(self) -> None:
        path = self.resolve(self._name + self._suffix)
        if not self._name:
            self.fail(Problem(translatable("Type a name for the file.")))
        elif lexists(path):
            text = _("{name} already exists.").format(name=path.name)
            answers = [Answer(_("Replace"), partial(self._write, path), "X", "danger")]
            Question(self.overlays, _("Replace the file?"), text, answers).open()
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        def saved(_nothing: None) -> None:
            if not is_printing:  # Paper cannot be opened again, so the draft stays.
                self._session.drafting.saved(self._maze)
            self._session.save_work()
            self.succeed(path)
            self.overlays.tell(_("Saved {name} in {folder}.").format(name=path.name, folder=path.parent))

        self.problem, self.is_busy, is_printing = None, True, self._kind == WORKSHEET_SUFFIX
        if self._has_route and not self._session.me.asked:
            self._session.send_from_each(commands.AskHint())
        if is_printing:
            self._background.compute(self._print_job(path), saved, self.fail)
        else:
            write = partial(write_solved_maze if self._has_route else write_maze, self._maze, path)
            self._background.compute(write, saved, self.fail, squares=self._maze.area)

    def _print_job(self, path: Path) -> Callable[[], None]:
        rows, cols = (max(MIN_SIDE, side) for side in (self._maze.rows, self._maze.cols))
        like = self._origin or self._session.settings.current.recipe
        others = series(replace(like, rows=rows, cols=cols, seed=secrets.randbelow(SEEDS)), self._sheets - 1)
        printing = Printing(worksheet_words(), self._paper, self._has_route)
        return partial(save_worksheets, path, printing, others, self._maze, self._origin)
