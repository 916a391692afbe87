"""After a race: who made it, the cup's standings, and what to race next."""

from functools import partial
from time import perf_counter

from mouserace.protocol import commands
from mouserace.rules import permissions
from mouserace.rules.results import Result, Results
from mouserace_client import wording
from mouserace_client.home.preferences import Preferences
from mouserace_client.language import _
from mouserace_client.play import solo
from mouserace_client.session.session import Session
from mouserace_client.window.parts.chat import describe_chat
from mouserace_client.window.parts.invitation import describe_invitation
from mouserace_client.window.parts.placings import FEW, describe_placings
from mouserace_client.window.parts.podium import describe_podium
from mouserace_client.window.parts.scene import Scene
from mouserace_client.window.parts.scenery import draw_page
from mouserace_client.window.parts.stars import describe_stars
from mouserace_client.window.screens.room_screen import RoomScreen
from mouserace_client.window.screens.routes import Routes
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.keyboard import Keyboard
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.sound import Sound
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui


def _shortened(name: str) -> str:
    """To fit a heading. A Chinese character is about as wide as two letters."""
    most = 12 if name.isascii() else 7
    return name if len(name) <= most else f"{name[: most - 1]}…"


class ResultsScreen(RoomScreen):
    def __init__(
        self,
        session: Session,
        scene: Scene,
        routes: Routes,
        overlays: Overlays,
        keyboard: Keyboard,
        sound: Sound,
        preferences: Preferences,
    ) -> None:
        super().__init__(session, scene, routes, overlays, keyboard)
        self._opened_at = perf_counter()
        self._streak = 0
        self._shows_podium = session.state.cup.is_over
        if self._shows_podium:
            sound.play("podium")
        if (alone := self._lone_result()) and (maze := session.mirror.maze):
            size, is_clean = f"{maze.rows}x{maze.cols}", alone.time is not None and not alone.hinted
            self._streak = preferences.count_streak(session.race_key, size, is_clean_finish=is_clean)

    @property
    def _is_cup(self) -> bool:
        return self.session.state.cup.round > 0

    def update(self, now: int) -> None:
        self._shows_podium &= self._is_cup  # the owner may have begun another
        self.scene.update(now)

    def describe(self, ui: Ui) -> None:
        session, results = self.session, self.session.state.results
        assert results
        code_width = ui.width_of(results.code, theme.SMALL) + 84 if results.code else 0
        kept = 262 + code_width
        header, body = draw_page(ui, self._title(results), _("Leave"), self.routes.leave_room, kept=kept)
        if session.me.watching:
            describe_invitation(ui, body, self.session)
        self._describe_next(ui, body.cut_bottom(48, 12))
        watch = partial(self.routes.show_replay, replay) if (replay := session.records.replay) else None
        ui.button(header.cut_right(114), _("Replay"), watch, "V")
        if results.code:
            ui.button(header.cut_right(code_width), results.code, partial(self._copy, results.code), "Ctrl+C")
        ui.button(header.cut_right(124), _("Save"), self.routes.save_file, "Ctrl+S")
        if self._shows_podium:
            describe_podium(ui, body, session.state.cup, session.seats, ui.now - self._opened_at)
            return
        if len(results.rows) <= FEW and self.scene.board:
            table = body.cut_right(max(540, body.width / 2), 2 * UNIT)
            self._describe_table(ui, ui.card(table), results)
            self.scene.draw_race(ui, body, follow=False)
            ui.notice_area = table.inset(UNIT)
        else:
            self._describe_table(ui, ui.card(body, 10), results)

    def _lone_result(self) -> Result | None:
        results = self.session.state.results
        people = [row for row in results.rows if not row.entrant.bot] if results else []
        return people[0] if len(people) == 1 and people[0].entrant.seat == self.session.me.id else None

    def _title(self, results: Results) -> str:
        cup, first = self.session.state.cup, results.rows[0]
        if self._shows_podium:
            if not cup.is_over:
                return wording.cup_race(cup.round, cup.races)
            winner, *sharers = (standing.name for standing in cup.standings if standing.place == 1)
            if not cup.standings[0].points:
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
        if count <= FEW - 2 and (replay := self.session.records.replay):
            name = wording.maze_name(results.code, replay.maze.rows, replay.maze.cols, replay.played_at)
            ui.text(area.cut_top(20, 4), name, theme.BODY, bold=True, align="center")
        if (alone := self._lone_result()) and count <= 5:
            perfect = solo.perfect_time(results.shortest, self.session.state.settings.pace)
            ghost, age = self.session.records.ghost, ui.now - self._opened_at
            place, best = area.cut_top(140 if count > 1 else 240), ghost.time if ghost else None
            describe_stars(ui, place, alone, age, perfect=perfect, best=best, streak=self._streak)
        if count <= FEW and area.height - count * 44 > 130:
            describe_chat(ui, area.cut_bottom(100), self.session)
        describe_placings(ui, area, self.session.state, self.session.seats, is_cup=self._is_cup)

    def _describe_next(self, ui: Ui, footer: Rect) -> None:
        session, settings = self.session, self.session.state.settings
        is_mid_cup = session.state.cup.is_under_way
        is_lone = session.is_one_person
        ahead = _("Next race") if is_mid_cup else _("New cup") if self._is_cup else _("New maze")
        main = footer.cut_right(340 if session.locals[1:] else 290)
        if session.may(permissions.lead) and (is_lone or session.me.watching):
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
        if session.may(permissions.lead) and not self._is_cup:
            buttons.append((_("Same maze"), self.sending(commands.Start("same"), not settings.fog), "R"))
        if session.may(permissions.lead) and is_lone and not self._is_cup:
            buttons.append((_("Next, harder"), self._harder, "N"))
        elif session.may(permissions.lead) and not is_lone and not session.me.watching:
            buttons.append((ahead, self.sending(commands.Start(None if is_mid_cup else "new")), "N"))
        if self._is_cup:
            buttons.append((_("This race") if self._shows_podium else _("Standings"), self._flip, "T"))
        places = footer.cut_left(min(footer.width, 198 * len(buttons))).columns(len(buttons))
        for place, (label, action, key) in zip(places, buttons, strict=True):
            ui.button(place, label, action, key)

    def _flip(self) -> None:
        self._shows_podium, self._opened_at = not self._shows_podium, perf_counter()

    def _copy(self, code: str) -> None:
        self.routes.copy_text(code)
        self.overlays.tell(_("The maze's code is copied. Paste it under More options to race it again."))

    def _to_lobby(self) -> None:
        self.session.pages.leave_results()
        if self.session.may(permissions.run_the_race):
            self.session.send(commands.ToLobby())

    def _harder(self) -> None:
        settings = self.session.settings
        settings.change(recipe=solo.harder(settings.current.recipe))
        self.session.send(commands.Start("new"))
