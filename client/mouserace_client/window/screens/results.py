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
from mouserace_client.window.screens.placings import FEW, describe_placings
from mouserace_client.window.screens.podium import describe_podium
from mouserace_client.window.screens.replay import ReplayScreen
from mouserace_client.window.screens.room_screen import RoomScreen
from mouserace_client.window.screens.scenery import draw_page
from mouserace_client.window.screens.stars import describe_stars
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui

if TYPE_CHECKING:
    from mouserace_client.window.app import App
    from mouserace_client.window.room.session import Session


def _shortened(name: str) -> str:
    """To fit a heading. A Chinese character is about as wide as two letters."""
    most = 12 if name.isascii() else 7
    return name if len(name) <= most else f"{name[: most - 1]}…"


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
        code_width = ui.width_of(results.code, theme.SMALL) + 84 if results.code else 0
        kept = 262 + code_width
        header, body = draw_page(ui, self._title(results), _("Leave"), self.app.travels.leave, kept=kept)
        if session.me.watching:
            self.describe_invitation(ui, body)
        self._describe_next(ui, body.cut_bottom(48, 12))
        ui.button(header.cut_right(114), _("Replay"), self._watch if session.replay else None, "V")
        if results.code:
            ui.button(header.cut_right(code_width), results.code, partial(self._copy, results.code), "Ctrl+C")
        ui.button(header.cut_right(124), _("Save"), self.save_file, "Ctrl+S")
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
            if not self._is_cup_over:
                return wording.cup_race(state.round, state.settings.races)
            most = max(seat.points for seat in state.seats)
            winner, *sharers = (seat.name for seat in state.seats if seat.points == most)
            if not most:
                return _("Nobody made it")
            return _("The cup is shared!") if sharers else _("{name} wins!").format(name=_shortened(winner))
        if first.time is None:
            return _("Time is up!") if first.outcome == "timed_out" else _("Nobody made it")
        if len(results.rows) == 1:
            return _("You made it!") if self._lone_result() else _("Results")
        if results.rows[1].place == 1:
            return _("A dead heat!")
        return (
            _("You win!")
            if {first.entrant.seat} == self.session.seats
            else _("{name} wins!").format(name=_shortened(first.entrant.name))
        )

    def _describe_table(self, ui: Ui, area: Rect, results: Results) -> None:
        count = len(results.rows)
        if count <= FEW - 2 and (replay := self.session.replay):
            name = wording.maze_name(results.code, replay.maze.rows, replay.maze.cols, replay.played_at)
            ui.text(area.cut_top(20, 4), name, theme.BODY, bold=True, align="center")
        if (alone := self._lone_result()) and count <= 5:
            perfect = solo.perfect_time(results.shortest, self.session.state.settings.pace)
            ghost, age = self.session.scene.ghost, ui.now - self._opened_at
            place, best = area.cut_top(140 if count > 1 else 240), ghost.time if ghost else None
            describe_stars(ui, place, alone, age, perfect=perfect, best=best, streak=self._streak)
        if count <= FEW and area.height - count * 44 > 130:
            self.describe_chat(ui, area.cut_bottom(100))
        describe_placings(ui, area, self.session.state, self.session.seats, is_cup=self._is_cup)

    def _describe_next(self, ui: Ui, footer: Rect) -> None:
        session, settings = self.session, self.session.state.settings
        is_mid_cup = self._is_cup and not self._is_cup_over
        is_lone = session.is_one_person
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
            self.describe_ready(ui, main, _("Again!") if self.session.locals[1:] else _("Ready for another"))
        buttons: list[tuple[str, Action | None, str]] = [(_("Lobby"), self._to_lobby, "L")]
        if session.leads and not self._is_cup:
            buttons.append((_("Same maze"), self.sending(commands.Start("same"), not settings.fog), "R"))
        if session.leads and is_lone and not self._is_cup:
            buttons.append((_("Next, harder"), self._harder, "N"))
        elif session.leads and not is_lone and not session.me.watching:
            buttons.append((ahead, self.sending(commands.Start(None if is_mid_cup else "new")), "N"))
        if self._is_cup:
            buttons.append((_("This race") if self._shows_podium else _("Standings"), self._flip, "T"))
        places = footer.cut_left(min(footer.width, 198 * len(buttons))).columns(len(buttons))
        for place, (label, action, key) in zip(places, buttons, strict=True):
            ui.button(place, label, action, key)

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
