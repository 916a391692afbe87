"""A file browser, drawn in the window because pyglet has none."""

from collections.abc import Collection
from functools import partial
from os.path import expanduser, isdir, lexists  # unlike the methods of Path, these never raise
from pathlib import Path

from mouserace.files.formats import (
    READABLE_SUFFIXES,
)
from mouserace.problem import Problem
from mouserace_client.background import Background
from mouserace_client.home.browsing import Listed, Listing, drives, list_folder
from mouserace_client.home.preferences import Preferences
from mouserace_client.language import _, word
from mouserace_client.window.art import farm, icons
from mouserace_client.window.dialogs.question import Answer, Question
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action, Entry
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL
from mouserace_client.window.ui.widgets import Style, Ui

PATH_LENGTH = 1000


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
        self._background.in_order(partial(list_folder, folder, self.suffixes), self._take_listing, self.fail)

    def _take_listing(self, listing: Listing) -> None:
        (self.folder, self._entries), self.problem = listing, None


class SavingBrowser(Browser):
    """With a field for the file's name, which a click on a file fills in."""

    def rename(self, typed: str) -> None:
        raise NotImplementedError

    def write(self, path: Path) -> None:
        """Starts the job, which ends in `saved` or `fail`."""
        raise NotImplementedError

    def pick(self, path: Path) -> None:
        self.rename(path.name if path.parent == self.folder else str(path))

    def describe_saving(self, ui: Ui, field: Rect, footer: Rect, name: str, confirm: Action) -> None:
        """The button is cut from the right of `footer`."""
        ui.field(field, _("File name"), Entry(name, self.rename, PATH_LENGTH, confirm), key="N")
        ui.button(footer.cut_right(160), _("Save"), None if self.is_busy else confirm, "Enter", "primary")

    def save_as(self, name: str) -> None:
        """Asks first if that would replace a file."""

        def begin() -> None:
            self.problem, self.is_busy = None, True
            self.write(path)

        if lexists(path := self.resolve(name)):
            text = _("{name} already exists.").format(name=path.name)
            Question(
                self.overlays, _("Replace the file?"), text, [Answer(_("Replace"), begin, "X", "danger")]
            ).open()
        else:
            begin()

    def saved(self, path: Path) -> None:
        self.succeed(path)
        self.overlays.tell(_("Saved {name} in {folder}.").format(name=path.name, folder=path.parent))
