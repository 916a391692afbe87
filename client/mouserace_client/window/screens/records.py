"""This machine's races, best times and wins."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from mouserace.problem import Problem
from mouserace.protocol import commands
from mouserace.rules.settings import Settings
from mouserace.storage.records import Best, Records, StoredRace
from mouserace.storage.replay import Replay, read_replay
from mouserace_client import wording
from mouserace_client.language import _, word
from mouserace_client.window.art import icons
from mouserace_client.window.screens.scenery import draw_page
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui
from mouserace_client.window.view import View

if TYPE_CHECKING:
    from mouserace_client.window.app import App

Page = Literal["races", "bests", "wins"]
Contents = tuple[list[StoredRace], list[Best], list[tuple[str, int]]]

MOST = 300


def _read() -> Contents:
    records = Records()
    return records.races(MOST), records.bests(MOST), records.wins()


class RecordsScreen(View):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._page: Page = "races"
        self._contents: Contents | Problem | None = None
        keep = partial(setattr, self, "_contents")
        app.background.on_disk(_read, keep, keep)

    def describe(self, ui: Ui) -> None:
        header, body = draw_page(ui, _("Records"), _("Back"), self.app.show_start, width=940)
        pages: dict[Page, str] = {"races": _("Latest races"), "bests": _("Best times"), "wins": _("Wins")}
        for number, ((page, label), place) in enumerate(
            zip(pages.items(), header.cut_right(500).columns(3), strict=True), start=1
        ):
            ui.button(
                place,
                label,
                partial(setattr, self, "_page", page),
                str(number),
                "primary" if page == self._page else "plain",
            )
        body.cut_bottom(24)
        area = ui.card(body)
        if self._contents is None:
            ui.progress(area, _("Reading…"))
        elif isinstance(self._contents, Problem):
            ui.paragraph(area, word(self._contents), theme.BODY, theme.BARN)
        elif not self._contents[list(pages).index(self._page)]:
            ui.picture((icons.star, False), area.centre[0], area.centre[1] - 60, 84)
            empty = (
                _("No wins yet. Race a friend or a bot.")
                if self._page == "wins"
                else _("No races yet. Finish one, and it will be here.")
            )
            ui.text(area.moved(0, 12), empty, theme.BODY, theme.SOFT_INK, align="center")
        elif self._page == "races":
            for race, row in ui.rows(area, "races", self._contents[0], 44):
                first, replay = race.results.rows[0], race.replay
                line = ui.row_button(
                    row, first.entrant.name, partial(self.app.open_replay, replay) if replay else None
                )
                self._describe_race(
                    ui,
                    line,
                    race,
                    first.entrant.name,
                    wording.outcome_of(first),
                    _("Replay") if replay else "",
                )
        elif self._page == "bests":
            for (name, time, race), row in ui.rows(area, "bests", self._contents[1], 44):
                line = ui.row_button(
                    row, name, partial(self._race_again, race.replay) if race.replay else None
                )
                self._describe_race(
                    ui, line, race, name, wording.race_time(time), _("Race it") if race.replay else ""
                )
        else:
            for (name, wins), row in ui.rows(area, "wins", self._contents[2], 44):
                line = ui.row_button(row, name, None)
                ui.picture((icons.crown,), *line.cut_left(28).centre, 28)
                ui.text(line.cut_left(60, 16), str(wins), theme.LARGE, bold=True, align="right")
                ui.text(line, name)

    def _describe_race(self, ui: Ui, line: Rect, race: StoredRace, name: str, time: str, offer: str) -> None:
        ui.text(line.cut_left(140), wording.date(race.played_at), theme.SMALL, theme.SOFT_INK)
        ui.text(line.cut_left(100), f"{race.rows}×{race.cols}", theme.SMALL)
        ui.text(line.cut_left(116), _("{} squares/s").format(race.speed), theme.SMALL, theme.SOFT_INK)
        ui.text(line.cut_right(90), offer, theme.SMALL, theme.POND, align="right")
        ui.text(line.cut_right(110), time, theme.BODY, bold=True, align="right")
        ui.text(line, name)

    def _race_again(self, path: Path) -> None:
        def race(replay: Replay) -> None:
            settings = Settings(replay.settings.recipe, speed=replay.settings.speed)
            self.app.travels.play_alone(
                [commands.Configure(settings), commands.SetMaze(replay.maze), commands.Start()]
            )

        self.app.background.on_disk(partial(read_replay, path), race)
