"""What the screens of a room share: getting ready, and hints."""

from functools import partial
from typing import get_args

from mouserace.mazes.depths import NO_ROUTE
from mouserace.protocol import commands
from mouserace.rules import permissions
from mouserace.rules.phases import BETWEEN_RACES
from mouserace_client.language import _
from mouserace_client.play.actions import PlayerAction, Press
from mouserace_client.play.player import Player
from mouserace_client.session.session import Session
from mouserace_client.window.board.charts import Hint
from mouserace_client.window.dialogs.help import action_names
from mouserace_client.window.parts.scene import Scene
from mouserace_client.window.screens.routes import Routes
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.keyboard import Keyboard
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Style, Ui


class RoomScreen(View):
    """The base of the lobby, the editor, the race and the results."""

    def __init__(
        self, session: Session, scene: Scene, routes: Routes, overlays: Overlays, keyboard: Keyboard
    ) -> None:
        self.session = session
        self.scene = scene
        self.routes = routes
        self.overlays = overlays
        self.keyboard = keyboard

    def act(self, action: PlayerAction, now: int) -> bool:
        """The first player confirms whatever has the focus. For the others it can only mean getting ready."""
        is_ready_button = isinstance(action, Press) and action.button == "confirm" and action.player > 0
        if is_ready_button and self.session.state.phase in BETWEEN_RACES:
            _toggle_ready(self.session.locals[action.player])
        return is_ready_button

    def sending(self, command: commands.Command, allowed: object = True) -> Action | None:
        return partial(self.session.send, command) if allowed else None

    def describe_ready(self, ui: Ui, rect: Rect, label: str | None = None) -> None:
        """The button that Enter presses, and beside it or over it the second player's."""
        session, rect = self.session, rect.inset()
        for local in session.locals[1:]:
            if second := local.mirror.me:
                place = (
                    rect.cut_right(rect.width * 0.46) if rect.width > 300 else rect.moved(0, -rect.height - 4)
                )
                text = _("Waiting…") if second.ready else _("Me too")
                key, style = self.keyboard.key_for("second_ready"), _readiness(second.ready)
                ui.button(place, text, partial(_toggle_ready, local), key, style)
        ready, is_lone = session.me.ready, session.is_one_person
        label = _("Waiting…") if ready else label or (_("Race!") if is_lone else _("I'm ready"))
        ui.button(rect, label, partial(_toggle_ready, session.player), "Enter", _readiness(ready), theme.BODY)

    def describe_hints(self, ui: Ui, places: list[Rect], *, may_sniff: bool = True) -> None:
        session, key_for, names = self.session, self.keyboard.key_for, action_names()
        sniff = session.if_may(permissions.sniff, self._sniff) if may_sniff else None
        ui.button(places[0], _("Sniff"), sniff, key_for("sniff"))
        for place, hint in zip(places[1:], get_args(Hint), strict=True):
            toggle = session.if_may(permissions.ask_for_hints, partial(self._toggle_hint, hint))
            ui.button(
                place, names[hint], toggle, key_for(hint), "primary" if self.scene.hint == hint else "plain"
            )

    def hint_status(self) -> str:
        state, board = self.session.state, self.scene.board
        askers = [seat.name for seat in state.seats.values() if seat.asked]
        if askers and not state.hints_open:
            names = ", ".join(askers[:3]) + f" +{len(askers) - 3}" * (len(askers) > 3)
            return _("{names} asked for a hint. {count} more must ask.").format(
                names=names, count=state.asks_needed
            )
        if board and board.is_solving and self.scene.hint and state.hints_open:
            return _("Working out the way…")
        if board and board.route_length == NO_ROUTE:
            return _("There is no route to the granary.")
        return _("Hints are open to whoever asks.") if state.hints_open and not self.session.me.asked else ""

    def _sniff(self) -> None:
        for player in self.session.racing or [self.session.player]:
            player.send(commands.Sniff())

    def _toggle_hint(self, hint: Hint) -> None:
        self.scene.hint = None if self.scene.hint == hint else hint
        if self.scene.hint and not self.session.me.asked:
            self.session.send_from_each(commands.AskHint())


def _toggle_ready(player: Player) -> None:
    if me := player.mirror.me:
        player.send(commands.Ready(not me.ready))


def _readiness(is_ready: bool) -> Style:
    return "go" if is_ready else "primary"
