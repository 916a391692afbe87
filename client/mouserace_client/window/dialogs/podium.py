"""A finished cup whose results screen was lost with its server."""

from time import perf_counter

from mouserace.rules.cup import Cup
from mouserace_client.language import _
from mouserace_client.window.parts.podium import describe_podium
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.widgets import Ui


class PodiumDialog(Dialog):
    def __init__(self, overlays: Overlays, cup: Cup, own_seats: set[int]) -> None:
        super().__init__(overlays)
        self._cup = cup
        self._own_seats = own_seats
        self._opened_at = perf_counter()

    def describe(self, ui: Ui) -> None:
        body, _footer = self.frame(ui, _("Standings"), 920, 580)
        describe_podium(ui, body, self._cup, self._own_seats, ui.now - self._opened_at)
