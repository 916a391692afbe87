"""Saving this machine's results or cups as a CSV file."""

from functools import partial
from os.path import lexists
from pathlib import Path
from typing import Literal

from mouserace.storage.records import Records
from mouserace.storage.spreadsheets import export_cups, export_results
from mouserace_client.background import Background
from mouserace_client.home.preferences import Preferences
from mouserace_client.language import _
from mouserace_client.window.dialogs.files import PATH_LENGTH, Browser
from mouserace_client.window.dialogs.question import Answer, Question
from mouserace_client.window.ui.controls import Entry
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.theme import CONTROL
from mouserace_client.window.ui.widgets import Ui

Table = Literal["results", "cups"]


class ExportDialog(Browser):
    suffixes = (".csv",)

    def __init__(self, overlays: Overlays, preferences: Preferences, background: Background) -> None:
        super().__init__(overlays, preferences, background)
        self._table: Table = "results"
        self._typed = ""

    def describe(self, ui: Ui) -> None:
        body, footer = self.frame(ui, _("Export for a spreadsheet"), 820, 580, _("Cancel"))
        row = body.cut_bottom(CONTROL)
        tables: dict[Table, str] = {"results": _("Every result"), "cups": _("Cup standings")}
        ui.choice(row.cut_right(340), tables, self._table, self._choose)
        ui.field(row, _("File name"), Entry(self._name, self._rename, PATH_LENGTH, self._confirm), key="N")
        ui.button(
            footer.cut_right(160), _("Save"), None if self.is_busy else self._confirm, "Enter", "primary"
        )
        self.describe_folder(ui, body, _("No spreadsheets in this folder."))

    def pick(self, path: Path) -> None:
        self._rename(path.name if path.parent == self.folder else str(path))

    @property
    def _name(self) -> str:
        return self._typed or f"mouserace-{self._table}.csv"

    def _choose(self, table: Table) -> None:
        self._table = table

    def _rename(self, typed: str) -> None:
        if typed != self._name:
            name = typed.strip().strip('"')
            self._typed = name if not name or name.lower().endswith(".csv") else f"{name}.csv"

    def _confirm(self) -> None:
        if lexists(path := self.resolve(self._name)):
            answers = [Answer(_("Replace"), partial(self._write, path), "R", "danger")]
            text = _("{name} already exists.").format(name=path.name)
            Question(self.overlays, _("Replace the file?"), text, answers).open()
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        def saved(_nothing: None) -> None:
            self.succeed(path)
            self.overlays.tell(_("Saved {name} in {folder}.").format(name=path.name, folder=path.parent))

        self.problem, self.is_busy = None, True
        export = export_results if self._table == "results" else export_cups
        self._background.on_disk(partial(export, Records(), path), saved, self.fail)
