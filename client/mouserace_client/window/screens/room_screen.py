"""What the screens of a room share: hints, chat, files, and the address for guests."""

from functools import partial
from typing import TYPE_CHECKING, get_args

from mouserace.protocol import commands
from mouserace.protocol.message import DEFAULT_ROOM
from mouserace.text import CHAT_LENGTH, plain
from mouserace_client.language import _
from mouserace_client.window.board.charts import Hint
from mouserace_client.window.dialogs.files import OpenDialog, SaveDialog
from mouserace_client.window.dialogs.help import action_names
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.canvas import LINE_HEIGHT
from mouserace_client.window.ui.controls import Action, Entry
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Style, Ui
from mouserace_client.window.view import View

if TYPE_CHECKING:
    from mouserace_client.window.app import App
    from mouserace_client.window.room.session import Session


def _readiness(is_ready: bool) -> Style:
    return "go" if is_ready else "primary"


class RoomScreen(View):
    def __init__(self, app: "App", session: "Session") -> None:
        super().__init__(app)
        self.session = session

    def describe(self, ui: Ui) -> None:
        self.describe_room(ui)
        if self.session.locals and self.session.locals[0].is_down:
            self.app.tell(_("The link is down. Reconnecting…"), seconds=0.5)

    def describe_room(self, ui: Ui) -> None:
        raise NotImplementedError

    def sending(self, command: commands.Command, allowed: object = True) -> Action | None:
        return partial(self.session.send, command) if allowed else None

    def open_file(self) -> None:
        self.app.open(OpenDialog(self.app))

    def save_file(self) -> None:
        if maze := self.session.mirror.maze:
            self.app.open(SaveDialog(self.app, self.session, maze))

    def describe_ready(self, ui: Ui, rect: Rect, label: str | None = None) -> None:
        """The button that Enter presses, and beside it or over it the second player's."""
        session, rect = self.session, rect.inset()
        for local in session.locals[1:]:
            if second := local.player.mirror.me:
                place = (
                    rect.cut_right(rect.width * 0.46) if rect.width > 300 else rect.moved(0, -rect.height - 4)
                )
                action = partial(local.player.send, commands.Ready(not second.ready))
                key, style = self.app.key_for("second_ready"), _readiness(second.ready)
                ui.button(place, _("Waiting…") if second.ready else _("Me too"), action, key, style)
        ready, is_lone = session.me.ready, session.is_one_person
        label = _("Waiting…") if ready else label or (_("Race!") if is_lone else _("I'm ready"))
        ui.button(
            rect, label, self.sending(commands.Ready(not ready)), "Enter", _readiness(ready), theme.BODY
        )

    def describe_hints(self, ui: Ui, places: list[Rect], *, may_sniff: bool = True) -> None:
        session, settings = self.session, self.session.state.settings
        ui.button(
            places[0],
            _("Sniff"),
            self._sniff if settings.hints and may_sniff else None,
            self.app.key_for("sniff"),
        )
        names = action_names()
        for place, hint in zip(places[1:], get_args(Hint), strict=True):
            action = partial(self._toggle_hint, hint) if session.may_ask_for_hints else None
            ui.button(
                place,
                names[hint],
                action,
                self.app.key_for(hint),
                "primary" if session.scene.hint == hint else "plain",
            )

    def hint_status(self) -> str:
        state, board = self.session.state, self.session.scene.board
        askers = [seat.name for seat in state.seats if seat.asked]
        if askers and not state.hints_open:
            names = ", ".join(askers[:3]) + f" +{len(askers) - 3}" * (len(askers) > 3)
            return _("{names} asked for a hint. {count} more must ask.").format(
                names=names, count=state.asks_needed
            )
        if board and board.markings.is_behind and self.session.scene.hint and state.hints_open:
            return _("Working out the way…")
        if board and board.markings.depths and board.markings.depths.steps_from(board.maze.start) < 0:
            return _("There is no route to the granary.")
        return _("Hints are open to whoever asks.") if state.hints_open and not self.session.me.asked else ""

    def describe_chat(self, ui: Ui, area: Rect) -> None:
        if not self.session.has_chat:
            return
        area = area.inset()
        entry = Entry("", lambda text: self.session.send(commands.Say(text)), CHAT_LENGTH)
        ui.field(area.cut_bottom(CONTROL - 4, 4), _("Say something"), entry, key="C")
        height = theme.SMALL * LINE_HEIGHT
        for said in reversed(self.session.mirror.chat):
            lines = ui.lines_of(f"{plain(said.name)}: {plain(said.text)}", area.width - 16, theme.SMALL)
            for number, line in reversed(list(enumerate(lines))):
                if area.height < height:
                    return
                row = area.cut_bottom(height, 0)
                dot = row.cut_left(12, 4)
                if number == 0:
                    ui.disc(*dot.centre, 5, theme.fur(said.number))
                ui.text(row, line, theme.SMALL)

    def describe_invitation(self, ui: Ui, area: Rect) -> None:
        """Cut from the top of `area`. It is large for a watcher, whose screen may be on a wall."""
        session, to = self.session, self.session.destination
        if to.is_private:
            return
        first, *others = session.guest_addresses or [str(to.address)]
        banner = area.cut_top(64 if session.me.watching else 44, 12)
        ui.box(banner, theme.DARK_HEDGE, 12)
        line = banner.inset(2 * UNIT, 0)
        line.cut_left(ui.text(line, _("Join at"), theme.BODY, theme.CREAM), 12)
        size = 44 if session.me.watching else theme.HEADING
        line.cut_left(ui.text(line, first, size, theme.WHITE, bold=True), 2 * UNIT)
        notes = [_("or {addresses}").format(addresses=", ".join(others[:3]))] if others else []
        if session.room != DEFAULT_ROOM:
            notes.insert(0, _("room {name}").format(name=session.state.title))
        if session.guest_addresses and not notes and not session.me.watching:
            notes = [_("Friends choose Join a game, and find you in their list.")]
        if line.width > 60:
            ui.text(line, "   ".join(notes), theme.BODY, theme.CREAM)

    def _sniff(self) -> None:
        for player in self.session.racing or [self.session.player]:
            player.send(commands.Sniff())

    def _toggle_hint(self, hint: Hint) -> None:
        scene = self.session.scene
        scene.hint = None if scene.hint == hint else hint
        if scene.hint and not self.session.me.asked:
            self.session.send_from_each(commands.AskHint())
