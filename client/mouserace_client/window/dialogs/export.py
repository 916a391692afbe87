"""Saving this machine's results or cups as a CSV file."""

from functools import partial
from pathlib import Path
from typing import Literal

from mouserace.storage.records import Records
from mouserace.storage.spreadsheets import export_cups, export_results
from mouserace_client.background import Background
from mouserace_client.home.preferences import Preferences
from mouserace_client.language import _
from mouserace_client.window.dialogs.browser import SavingBrowser
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.theme import CONTROL
from mouserace_client.window.ui.widgets import Ui

Table = Literal["results", "cups"]


class ExportDialog(SavingBrowser):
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
        self.describe_saving(ui, row, footer, self._name, lambda: self.save_as(self._name))
        self.describe_folder(ui, body, _("No spreadsheets in this folder."))

    @property
    def _name(self) -> str:
        return self._typed or f"mouserace-{self._table}.csv"

    def _choose(self, table: Table) -> None:
        self._table = table

    def rename(self, typed: str) -> None:
        if typed != self._name:
            name = typed.strip().strip('"')
            self._typed = name if not name or name.lower().endswith(".csv") else f"{name}.csv"

    def write(self, path: Path) -> None:
        export = export_results if self._table == "results" else export_cups
        self._background.in_order(partial(export, Records(), path), lambda _: self.saved(path), self.fail)
