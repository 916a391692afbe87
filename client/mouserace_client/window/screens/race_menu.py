"""What can be done during a race, apart from playing it."""

from collections.abc import Callable
from functools import partial

from mouserace.protocol import commands
from mouserace.rules.settings import RACING
from mouserace_client.language import _
from mouserace_client.window.dialogs.question import Answer, Question
from mouserace_client.window.parts.chat import has_chat
from mouserace_client.window.parts.items import Item
from mouserace_client.window.screens.room_screen import RoomScreen
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

ROW = CONTROL + 4


class MenuDialog(Dialog):
    def __init__(self, overlays: Overlays, columns: Callable[[], list[list[Item]]]) -> None:
        super().__init__(overlays)
        self._columns = columns

    def describe(self, ui: Ui) -> None:
        columns = self._columns()
        height = 140 + (ROW + UNIT) * max(map(len, columns))
        body, _footer = self.frame(ui, _("Menu"), 48 + 200 * len(columns), height, _("Back"))
        for strip, items in zip(body.columns(len(columns), 2 * UNIT), columns, strict=True):
            for label, action, key, style in items:
                ui.button(strip.cut_top(ROW), label, action and partial(self._choose, action), key, style)

    def _choose(self, action: Action) -> None:
        self.close()
        action()


class RaceMenu:
    def __init__(self, screen: RoomScreen, open_chat: Action) -> None:
        self._screen = screen
        self._session = screen.session
        self._open_chat = open_chat

    @property
    def is_paused(self) -> bool:
        race = self._session.state.race
        is_on = any(racer.outcome == "racing" for racer in self._session.mirror.racers.values())
        return race is not None and race.clock.since is None and is_on

    def columns(self) -> list[list[Item]]:
        screen, session, board = self._screen, self._session, self._screen.scene.board
        routes, has_files = screen.routes, session.is_alone and not session.mirror.settings.fog
        give_up = self._ask_to_give_up if session.racing else None
        back = Item(_("Back to drawing"), screen.back_to_drawing, "E", "primary")
        return [
            screen.hint_items(may_sniff=bool(session.racing)),
            [
                Item(_("Zoom in"), partial(board.camera.zoom, 1) if board else None, "+"),
                Item(_("Zoom out"), partial(board.camera.zoom, -1) if board else None, "-"),
                Item(_("Open"), routes.dialogs.open_file if has_files else None, "Ctrl+O"),
                Item(_("Save"), routes.dialogs.save_file if has_files else None, "Ctrl+S"),
            ],
            [
                Item(_("Chat"), self._open_chat if has_chat(session) else None, "C"),
                Item(_("Settings"), routes.dialogs.open_settings, "F2"),
                Item(_("Help"), routes.dialogs.open_help, "F1"),
                Item(_("Full screen"), screen.services.full_screen.toggle, "F11"),
            ],
            [
                *[back] * session.pages.came_from_editor,
                Item(_("Give up"), give_up, screen.keyboard.key_for("give_up")),
                self.end()._replace(key="X", style="plain"),
                Item(_("Leave"), routes.leave_room),
            ],
        ]

    def pause(self) -> Item:
        action = self._screen.sending(commands.Pause(not self.is_paused), self._may_run_the_race())
        key = self._screen.keyboard.key_for("pause")
        return Item(_("Resume"), action, key, "primary") if self.is_paused else Item(_("Pause"), action, key)

    def end(self) -> Item:
        """Once only bots are racing, End race needs no confirmation and takes the Enter key."""
        if all(each.entrant.bot or each.outcome != "racing" for each in self._session.mirror.racers.values()):
            action = self._screen.sending(commands.EndRace(), self._may_run_the_race())
            return Item(_("End race"), action, "Enter", "primary")
        return Item(_("End race"), self._ask_to_end if self._may_run_the_race() else None, "X")

    def _may_run_the_race(self) -> bool:
        return self._session.state.phase in RACING and self._session.may("run_the_race")

    def _ask_to_give_up(self) -> None:
        session = self._session

        def give_up() -> None:
            for player in session.racing:
                player.send(commands.GiveUp())
            if session.is_alone:  # or they would have to sit and watch the bots
                session.send(commands.EndRace())

        text = _("You can race again in the next one.")
        if session.giving_up_shows_the_way:
            text = _("You will be shown the way. After that, another try counts as hinted.")
        answers = [Answer(_("Give up"), give_up, "Enter", "danger")]
        Question(self._screen.overlays, _("Give up?"), text, answers).open()

    def _ask_to_end(self) -> None:
        answers = [Answer(_("End race"), partial(self._session.send, commands.EndRace()), "Enter", "danger")]
        text = _("Mice that are still running keep the places that they have now.")
        Question(self._screen.overlays, _("End the race?"), text, answers).open()
