"""Entering scripts from this machine in the room."""

from functools import partial
from pathlib import Path

from mouserace_client.background import Background
from mouserace_client.home.preferences import Preferences
from mouserace_client.language import _, ngettext, word
from mouserace_client.lesson.entrants import Entrants
from mouserace_client.lesson.pupils import Roster, roster_of
from mouserace_client.session.local_player import Destination
from mouserace_client.window.dialogs.browser import Browser
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.widgets import Ui

LINE = 20
MOST_LINES = 6


class ScriptsDialog(Browser):
    suffixes = (".py", ".ipynb", ".zip")

    def __init__(
        self,
        overlays: Overlays,
        preferences: Preferences,
        background: Background,
        entrants: Entrants,
        to: Destination,
    ) -> None:
        super().__init__(overlays, preferences, background)
        self._entrants, self._to = entrants, to

    def describe(self, ui: Ui) -> None:
        body, footer = self.frame(ui, _("Add scripts"), 860, 600, _("Cancel"))
        ui.button(
            footer.cut_right(280),
            _("Add all in this folder"),
            partial(self.pick, self.folder),
            "Enter",
            "primary",
        )
        ui.text(footer, _("Or click one."), theme.SMALL, theme.SOFT_INK, align="right")
        note = _("Each script is kept to its own files. That stops pranks, but it is no sandbox.")
        ui.text(body.cut_top(LINE), note, theme.SMALL)
        if errors := list(self._entrants.errors.values()):
            area = body.cut_bottom(LINE * min(MOST_LINES, len(errors)))
            for error, row in ui.rows(area, "errors", errors, LINE):
                ui.text(row, word(error), theme.TINY, theme.BARN)
        self.describe_folder(ui, body, _("No scripts in this folder."))

    def pick(self, path: Path) -> None:
        self._background.in_order(partial(roster_of, [path]), partial(self._add, path), self.fail)

    def _add(self, path: Path, roster: Roster) -> None:
        if not roster.pupils:
            self.fail(roster.left_out[0])
            return
        self._entrants.add(roster, self._to)
        self.succeed(self.folder / path.name)
        self.overlays.tell(
            ngettext("Starting {count} script…", "Starting {count} scripts…", len(roster.pupils)), seconds=3
        )
