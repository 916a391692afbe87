"""What the screens of a room share: getting ready, and hints."""

from functools import partial
from typing import NamedTuple, get_args

from mouserace.mazes.depths import NO_ROUTE
from mouserace.protocol import commands
from mouserace.rules.settings import BETWEEN_RACES, RACING
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.play.actions import PlayerAction, Press
from mouserace_client.play.player import Player
from mouserace_client.session.hints import Hint
from mouserace_client.session.seating import Seating
from mouserace_client.session.session import Session
from mouserace_client.window.dialogs.firewall import FirewallDialog
from mouserace_client.window.dialogs.help import action_names
from mouserace_client.window.dialogs.player import PlayerDialog
from mouserace_client.window.parts.driving import Driving
from mouserace_client.window.parts.items import Item, describe_items
from mouserace_client.window.parts.scene import Scene
from mouserace_client.window.screens.routes import Routes
from mouserace_client.window.services import Services
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action, Control, Controls
from mouserace_client.window.ui.keys import shown
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Style, Ui


class RoomContext(NamedTuple):
    """What the router hands to each screen of a room."""

    session: Session
    scene: Scene
    driving: Driving
    seating: Seating
    routes: Routes
    overlays: Overlays
    controls: Controls
    services: Services


class RoomScreen(View):
    """The base of the lobby, the editor, the race and the results."""

    def __init__(self, context: RoomContext) -> None:
        self.context = context
        self.session = context.session
        self.scene = context.scene
        self.routes = context.routes
        self.overlays = context.overlays
        self.services = context.services
        self.keyboard = context.services.keyboard

    def act(self, action: PlayerAction, now: int) -> bool:
        """The first player confirms the screen's main action. For the others that means getting ready."""
        if not isinstance(action, Press) or self.session.state.phase not in BETWEEN_RACES:
            return False
        local = self.session.locals[action.player]
        if action.button == "menu":
            self.open_player(local.mirror.seat)
        elif action.button == "confirm" and action.player > 0:
            _toggle_ready(local)
        else:
            return False
        return True

    def sending(self, command: commands.Command, allowed: object = True) -> Action | None:
        return partial(self.session.send, command) if allowed else None

    def open_player(self, seat: int) -> None:
        PlayerDialog(self.overlays, self.session, self.services.preferences, seat).open()

    def advise_on_firewall(self) -> None:
        FirewallDialog(self.overlays, self.session.destination.address.port).open()

    def to_lobby(self) -> None:
        self.session.pages.leave_results()
        if self.session.may("run_the_race"):
            self.session.send(commands.ToLobby())

    def back_to_drawing(self) -> None:
        """From a test run. It ends the race only if nobody else is in it."""
        session = self.session
        if session.is_alone:
            if session.state.phase in RACING:
                session.send(commands.EndRace())
            session.send_between_races(commands.ToLobby())
        else:
            for player in session.racing:
                player.send(commands.GiveUp())
        session.pages.back_to_editor()

    def describe_ready(self, ui: Ui, rect: Rect, label: str | None = None) -> None:
        """The button that Enter presses, and beside it or over it one for each other player here."""
        session, rect = self.session, rect.inset()
        others = [(local, seat) for local in session.locals[1:] if (seat := local.mirror.me)]
        if rect.width > 300 and others:
            places = rect.cut_right(min(rect.width - 190, 150 * len(others))).columns(len(others), 4)
        else:
            places = [rect.moved(0, -(rect.height + 4) * (n + 1)) for n in range(len(others))]
        for place, (local, seat) in zip(places, others, strict=True):
            inside = ui.face(Control(place, seat.name, partial(_toggle_ready, local)), _readiness(seat.ready))
            inside, colour = inside.inset(6, 2), theme.WHITE if seat.ready else theme.INK
            key = self.keyboard.button_of(local.device) or "A"
            advice = _("Ready") if seat.ready else _("Press {key}").format(key=shown(key))
            ui.text(inside.cut_bottom(18, 0), advice, theme.TINY, colour, align="center")
            ui.text(inside, seat.name, theme.SMALL, colour, bold=True, align="center")
        ready, is_lone = session.me.ready, session.is_one_person
        label = _("Waiting…") if ready else label or (_("Play!") if is_lone else _("I'm ready"))
        ui.button(
            rect, label, partial(_toggle_ready, session.player), "Enter", _readiness(ready), theme.LARGE
        )

    def hint_items(self, *, may_sniff: bool = True) -> list[Item]:
        session, key_for, names = self.session, self.keyboard.key_for, action_names()
        items = [
            Item(
                _("Sniff"),
                session.if_may("sniff", self._sniff) if may_sniff else None,
                key_for("sniff"),
            )
        ]
        for hint in get_args(Hint):
            toggle = session.if_may("ask_for_hints", partial(session.hints.toggle, hint))
            items.append(
                Item(
                    names[hint], toggle, key_for(hint), "primary" if session.hints.wanted == hint else "plain"
                )
            )
        return items

    def describe_hints(self, ui: Ui, places: list[Rect]) -> None:
        describe_items(ui, places, self.hint_items())

    def describe_status(self, ui: Ui, area: Rect) -> None:
        """Cut from the bottom of `area`, if there is anything to say."""
        if status := wording.said(self.session.mirror.you.status, widest_name=16):
            row = area.cut_bottom(28, 6)
            ui.box(row, theme.mixed(theme.PAPER, theme.WHEAT, 0.5), 14)
            ui.text(row.inset(theme.UNIT, 0), status, theme.SMALL, bold=True, align="center")

    def status(self) -> str:
        return wording.said(self.session.mirror.you.status) or self.solving_status()

    def solving_status(self) -> str:
        board = self.scene.board
        if board and board.is_solving and self.session.hints.shown():
            return _("Working out the way…")
        return _("There is no route to the granary.") if board and board.route_length == NO_ROUTE else ""

    def _sniff(self) -> None:
        for player in self.session.racing or [self.session.player]:
            player.send(commands.Sniff())


def _toggle_ready(player: Player) -> None:
    if me := player.mirror.me:
        player.send(commands.Ready(not me.ready))


def _readiness(is_ready: bool) -> Style:
    return "go" if is_ready else "primary"
