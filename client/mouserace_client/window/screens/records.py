"""This machine's races, bests, wins and cups."""

from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from mouserace.problem import Problem
from mouserace.protocol import commands
from mouserace.rules.settings import Settings
from mouserace.storage.records import Best, Records, StoredRace
from mouserace.storage.replay import Replay, read_replay
from mouserace_client import wording
from mouserace_client.background import Background
from mouserace_client.language import _, word
from mouserace_client.session.navigator import RoomNavigator
from mouserace_client.window.art import hedges, icons, mice
from mouserace_client.window.art.cards import game_picture
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.parts.page import draw_page
from mouserace_client.window.parts.roster import draw_face, draw_name
from mouserace_client.window.screens.routes import Routes
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Ui

Page = Literal["races", "bests", "wins", "cups"]

MOST = 300
ROW = 68
LARGEST_THUMBNAIL = 40


class Contents(NamedTuple):
    """A field for each page."""

    races: list[StoredRace]
    bests: list[Best]
    wins: list[tuple[str, int]]
    cups: list[tuple[str, int]]


def _read() -> Contents:
    records = Records()
    return Contents(records.races(MOST), records.bests(MOST), records.wins(), records.cups_won())


def _describe_race(ui: Ui, row: Rect, race: StoredRace, offer: str, action: Action | None) -> Rect:
    """Its maze on the left and its button on the right. Returns what lies between."""
    line = ui.row_button(row, "", None)
    ui.button(line.cut_right(110, 2 * UNIT).centred(110, CONTROL), offer, action, style="primary")
    code, game = race.results.code, race.results.game
    is_drawable = game == "race" and max(race.rows, race.cols) <= LARGEST_THUMBNAIL
    recipe = wording.recipe_of(code) if code and is_drawable else None
    ui.picture(
        (hedges.thumbnail, recipe) if recipe else (game_picture, game), *line.cut_left(56, 12).centre, 56
    )
    about = line.cut_left(380).inset(0, UNIT)
    notes = [wording.games()[game].name, wording.date(race.played_at), _("{} squares/s").format(race.speed)]
    ui.text(about.cut_bottom(22, 0), " · ".join(notes), theme.SMALL, theme.SOFT_INK)
    ui.text(about, wording.maze_name(code, race.rows, race.cols, race.played_at), bold=True)
    return line


def _describe_wins(ui: Ui, area: Rect, page: Page, wins: list[tuple[str, int]]) -> None:
    for (number, (name, count)), row in ui.rows(area, page, list(enumerate(wins, start=1)), 52):
        line = ui.row_button(row, "", None)
        ui.picture((mice.mouse_face, theme.fur(number)), *line.cut_left(40, 12).centre, 40)
        ui.text(line.cut_left(220), name, bold=True)
        ui.text(line.cut_right(60), str(count), theme.LARGE, bold=True, align="right")
        bar = line.cut_left((line.width - 36) * count / wins[0][1]).inset(0, 14)
        ui.box(bar, theme.fur(number))
        if count == wins[0][1]:
            ui.picture((icons.crown if page == "wins" else icons.trophy,), *line.cut_left(28).centre, 28)


class RecordsScreen(View):
    def __init__(
        self, routes: Routes, navigator: RoomNavigator, background: Background, own_name: str
    ) -> None:
        self.routes = routes
        self._navigator = navigator
        self._background = background
        self._own_name = own_name
        self._page: Page = "races"
        self._contents: Contents | Problem | None = None
        background.in_order(_read, self._take_contents, self._take_contents)

    def describe(self, ui: Ui) -> None:
        header, body = draw_page(ui, _("Records"), _("Back"), self.routes.show_start, width=1040, kept=660)
        ui.button(header.cut_right(124, 2 * UNIT), _("Export…"), self.routes.dialogs.open_export)
        pages: dict[Page, str] = {
            "races": _("Latest races"),
            "bests": _("Bests"),
            "wins": _("Wins"),
            "cups": _("Cups won"),
        }
        for number, ((page, label), place) in enumerate(
            zip(pages.items(), header.cut_right(520).columns(4), strict=True), start=1
        ):
            ui.button(
                place,
                label,
                partial(self._turn_to, page),
                str(number),
                "primary" if page == self._page else "plain",
            )
        body.cut_bottom(24)
        area = ui.card(body)
        if self._page in ("bests", "wins"):
            ui.text(
                area.cut_bottom(18, 4), wording.what_counts(), theme.SMALL, theme.SOFT_INK, align="center"
            )
        if self._contents is None:
            ui.progress(area, _("Reading…"))
        elif isinstance(self._contents, Problem):
            ui.paragraph(area, word(self._contents), theme.BODY, theme.BARN)
        elif not getattr(self._contents, self._page):
            ui.picture((icons.star, False), area.centre[0], area.centre[1] - 60, 84)
            empty = (
                _("No wins yet. Race a friend or a bot.")
                if self._page in ("wins", "cups")
                else _("No races yet. Finish one, and it will be here.")
            )
            ui.text(area.moved(0, 12), empty, theme.BODY, theme.SOFT_INK, align="center")
        elif self._page == "races":
            for race, row in ui.rows(area, "races", self._contents.races, ROW):
                watch = partial(self.routes.show_replay, race.replay) if race.replay else None
                self._describe_winner(ui, _describe_race(ui, row, race, _("Replay"), watch), race)
        elif self._page == "bests":
            for (name, time, score, race), row in ui.rows(area, "bests", self._contents.bests, ROW):
                again = partial(self._race_again, race.replay) if race.replay else None
                line = _describe_race(ui, row, race, _("Race it"), again)
                ui.picture((icons.star, True), *line.cut_left(36, 6).centre, 32)
                ui.text(
                    line.cut_right(110),
                    wording.best_figure(time, score),
                    theme.LARGE,
                    bold=True,
                    align="right",
                )
                ui.text(line, name, bold=True)
        else:
            _describe_wins(ui, area, self._page, getattr(self._contents, self._page))

    def _take_contents(self, contents: Contents | Problem) -> None:
        self._contents = contents

    def _turn_to(self, page: Page) -> None:
        self._page = page

    def _describe_winner(self, ui: Ui, line: Rect, race: StoredRace) -> None:
        rows, first = race.results.rows, race.results.first
        if first is None:
            ui.text(line, _("Nobody made it"), theme.SMALL, theme.SOFT_INK)
            return
        own = next((row for row in rows if row.entrant.name == self._own_name), None)
        draw_face(ui, look_of(first.entrant), *line.cut_left(40, 8).centre, 36)
        ui.text(
            line.cut_right(96), wording.first_home(race.results)[1], theme.LARGE, bold=True, align="right"
        )
        notes = [_("Players: {count}").format(count=len(rows))] * (len(rows) > 1)
        if own and own is not first:
            notes = [_("Your place: {place}").format(place=f"{own.place}/{len(rows)}")]
        draw_name(ui, line.inset(0, 8), first.entrant.name, notes, is_own=True)

    def _race_again(self, path: Path) -> None:
        def race(replay: Replay) -> None:
            """A best score in generated mazes stands for any of that size."""
            stored, is_scored = replay.settings, replay.settings.rules.is_scored
            limit = stored.limit_s if is_scored else None
            recipe = wording.recipe_of(replay.results.code) if is_scored and replay.results.code else None
            settings = Settings(recipe or stored.recipe, stored.speed, limit, game=stored.game)
            settings = settings.changed(pieces=replay.maze.families)
            same_maze = [] if recipe else [commands.SetMaze(replay.maze)]
            self._navigator.play_alone(commands.Configure(settings), *same_maze, commands.Start())

        self._background.in_order(partial(read_replay, path), race)
