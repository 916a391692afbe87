"""After a race: who made it, the cup's standings, and what to race next."""

from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

from mouserace.protocol import commands
from mouserace.protocol.events import Results
from mouserace.rules.race import Result
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.play import solo
from mouserace_client.window.art import icons
from mouserace_client.window.screens.podium import describe_podium
from mouserace_client.window.screens.replay import ReplayScreen
from mouserace_client.window.screens.room_screen import RoomScreen
from mouserace_client.window.screens.roster import draw_mark, helps
from mouserace_client.window.screens.scenery import draw_page
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui

if TYPE_CHECKING:
    from mouserace_client.window.app import App
    from mouserace_client.window.room.session import Session

FEW = 10
"""More results than this get the whole screen, in two columns."""


class ResultsScreen(RoomScreen):
    def __init__(self, app: "App", session: "Session") -> None:
        super().__init__(app, session)
        self._opened_at = perf_counter()
        self._streak = 0
        state = session.state
        self._is_cup = state.settings.races > 1 and state.round > 0
        self._is_cup_over = self._shows_podium = self._is_cup and state.round >= state.settings.races
        if self._is_cup_over:
            app.sound.play("podium")
        if (alone := self._lone_result()) and (maze := session.mirror.maze):
            size, streaks = f"{maze.rows}x{maze.cols}", app.preferences.values.streaks
            self._streak = streaks.get(size, 0) + 1 if alone.time is not None and not alone.hinted else 0
            app.preferences.change(streaks=streaks | {size: self._streak})

    def describe_room(self, ui: Ui) -> None:
        session, results = self.session, self.session.state.results
        assert results
        header, body = draw_page(ui, self._title(results), _("Leave"), self.app.travels.leave)
        if session.me.watching:
            self.describe_invitation(ui, body)
        self._describe_next(ui, body.cut_bottom(48, 12))
        ui.button(header.cut_right(130), _("Replay"), self._watch if session.replay else None, "V")
        if results.code:
            ui.button(header.cut_right(290), results.code, partial(self._copy, results.code), "Ctrl+C")
        ui.shortcut("Ctrl+S", self.save_file)
        if self._is_cup:
            label = _("This race") if self._shows_podium else _("Standings")
            ui.button(header.cut_right(140), label, self._flip, "T")
        if self._shows_podium:
            describe_podium(
                ui, body, session.state, session.seats, ui.now - self._opened_at, is_final=self._is_cup_over
            )
            return
        if len(results.rows) <= FEW and session.scene.board:
            table = body.cut_right(max(540, body.width / 2), 2 * UNIT)
            self._describe_table(ui, ui.card(table), results)
            session.scene.draw_race(ui, body, follow=False)
            self.app.notice_area = table.inset(UNIT)
        else:
            self._describe_table(ui, ui.card(body, 10), results)

    def _lone_result(self) -> Result | None:
        results = self.session.state.results
        people = [row for row in results.rows if not row.entrant.bot] if results else []
        return people[0] if len(people) == 1 and people[0].entrant.seat == self.session.me.id else None

    def _title(self, results: Results) -> str:
        state, first = self.session.state, results.rows[0]
        if self._shows_podium:
            if self._is_cup_over:
                return _("The cup is won!")
            return _("Race {number} of {races}").format(number=state.round, races=state.settings.races)
        if first.time is None:
            return _("Time is up!") if first.outcome == "timed_out" else _("Nobody made it")
        if len(results.rows) == 1:
            return _("You made it!") if self._lone_result() else _("Results")
        if results.rows[1].place == 1:
            return _("A dead heat!")
        return (
            _("You win!")
            if {first.entrant.seat} == self.session.seats
            else _("{name} wins!").format(name=first.entrant.name)
        )

    def _describe_table(self, ui: Ui, area: Rect, results: Results) -> None:
        is_few, count = len(results.rows) <= FEW, len(results.rows)
        if (alone := self._lone_result()) and count <= 6:
            self._describe_stars(ui, area.cut_top(140 if count > 1 else 240), alone, results)
        heading = area.cut_top(20, 2)
        for strip in heading.columns(1 if is_few else 2, 2 * UNIT):
            strip.cut_right(UNIT + 8 * (count > 30), 0)
            titles = [_("Points")] * self._is_cup + [_("Steps"), _("Time")]
            for title, width in zip(titles, self._column_widths(), strict=True):
                ui.text(strip.cut_right(width), title, theme.TINY, theme.SOFT_INK, align="right")
            if strip.x == heading.x:
                shortest = _("Shortest route: {steps} steps").format(steps=results.shortest)
                ui.text(strip.inset(UNIT, 0), shortest, theme.TINY, theme.SOFT_INK)
        if is_few and area.height - count * 44 > 110:
            self.describe_chat(ui, area.cut_bottom(100))
        height = min(44, area.height / (count if is_few else min(15, (count + 1) // 2)) - 0.01)
        for row, place in ui.rows(area, "results", results.rows, height, 1 if is_few else 2):
            self._describe_row(ui, place, row, results)

    def _column_widths(self) -> list[int]:
        return [58] * self._is_cup + [76, 88]

    def _describe_row(self, ui: Ui, place: Rect, row: Result, results: Results) -> None:
        seat = next((seat for seat in self.session.state.seats if seat.id == row.entrant.seat), None)
        is_ours, size = (
            row.entrant.seat in self.session.seats,
            theme.BODY if place.height > 34 else theme.SMALL,
        )
        ui.box(place, theme.faded(theme.WHEAT, 0.35) if is_ours else theme.faded(theme.SAND, 0.4), 8)
        line = place.inset(UNIT, 0)
        rank = line.cut_left(26, 4)
        if row.time is not None and row.place <= 3:
            ui.disc(
                *rank.centre,
                min(14, place.height / 2 - 1),
                (theme.WHEAT, theme.SILVER, theme.BRONZE)[row.place - 1],
            )
        ui.text(rank, str(row.place), size, bold=True, align="center")
        draw_mark(ui, line, row.entrant.number, with_face=place.height > 34)
        extra = row.steps - results.shortest
        steps = f"{row.steps} (+{extra})" if extra else str(row.steps)
        if row.time is None:
            steps = _("{steps} to go").format(steps=row.to_go)
        points = f"{seat.points if seat else ''} (+{row.points(len(results.rows))})"
        cells = [points] * self._is_cup + [steps, wording.outcome_of(row)]
        for cell, width in zip(cells, self._column_widths(), strict=True):
            is_time = cell is cells[-1] and row.time is not None
            ui.text(
                line.cut_right(width),
                cell,
                size if is_time else theme.SMALL,
                theme.INK if is_time else theme.SOFT_INK,
                bold=is_time,
                align="right",
            )
        if seat and seat.ready and not seat.bot:
            ui.picture((icons.tick,), *line.cut_right(18, 4).centre, 18)
        if notes := helps(row.entrant) + [_("hint")] * row.hinted:
            ui.tag(line, " · ".join(notes))
        ui.text(line, row.entrant.name, size, bold=is_ours)

    def _describe_stars(self, ui: Ui, area: Rect, result: Result, results: Results) -> None:
        perfect = solo.perfect_time(results.shortest, self.session.state.settings.pace)
        notes = [_("Perfect time: {time}").format(time=wording.race_time(perfect))]
        if self._streak > 1:
            notes.append(_("{count} in a row").format(count=self._streak))
        ui.text(area.cut_bottom(28), "  ·  ".join(notes), theme.BODY, theme.SOFT_INK, align="center")
        if area.height > 150:
            ui.text(
                area.cut_bottom(60, 0),
                wording.outcome_of(result),
                theme.HUGE if result.time is not None else theme.TITLE,
                bold=True,
                align="center",
            )
        size, (x, y) = min(104, area.height - 12), area.centre
        for number in range(3):
            spot, age = (
                (x + (number - 1) * size * 1.05, y + (6 if number != 1 else -6)),
                ui.now - self._opened_at - 0.2 - 0.25 * number,
            )
            ui.picture((icons.star, False), *spot, size)
            if number < solo.stars(result, perfect) and age > 0:
                ui.picture((icons.star, True), *spot, size, zoom=1 + max(0, 1 - age * 5) ** 2 * 0.7)
            if age < 0.3:
                ui.animate()

    def _describe_next(self, ui: Ui, footer: Rect) -> None:
        session, settings = self.session, self.session.state.settings
        is_mid_cup = self._is_cup and not self._is_cup_over
        is_lone = session.is_alone and len(session.locals) == 1
        ahead = _("Next race") if is_mid_cup else _("New cup") if self._is_cup else _("New maze")
        main = footer.cut_right(340 if session.locals[1:] else 290)
        if session.leads and (is_lone or session.me.watching):
            ui.button(
                main,
                ahead,
                self.sending(commands.Start(None if is_mid_cup else "new")),
                "Enter",
                "primary",
                theme.BODY,
            )
        elif not session.me.watching:
            self.describe_ready(ui, main, _("Ready for another"))
        buttons: list[tuple[str, Action | None, str]] = [(_("Lobby"), self._to_lobby, "L")]
        if session.leads and not is_mid_cup:
            buttons.append((_("Same maze"), self.sending(commands.Start("same"), not settings.fog), "R"))
        if session.leads and is_lone and not self._is_cup:
            buttons.append((_("Next, harder"), self._harder, "N"))
        elif session.leads and not is_lone and not session.me.watching:
            buttons.append((ahead, self.sending(commands.Start(None if is_mid_cup else "new")), "N"))
        for label, action, key in buttons:
            ui.button(footer.cut_left(190), label, action, key)

    def _flip(self) -> None:
        self._shows_podium, self._opened_at = not self._shows_podium, perf_counter()

    def _watch(self) -> None:
        if self.session.replay:
            self.app.show(ReplayScreen(self.app, self.session.replay, back=self))

    def _copy(self, code: str) -> None:
        self.app.window.set_clipboard_text(code)
        self.app.tell(_("The maze's code is copied. Paste it under More options to race it again."))

    def _to_lobby(self) -> None:
        self.session.has_left_results = True
        if self.session.is_owner:
            self.session.send(commands.ToLobby())

    def _harder(self) -> None:
        self.session.configure(recipe=solo.harder(self.session.settings.recipe))
        self.session.send(commands.Start("new"))
