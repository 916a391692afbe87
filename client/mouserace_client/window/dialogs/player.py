"""What can be done about one player, and adding a bot."""

from functools import partial

from mouserace.protocol import commands
from mouserace.rules import permissions
from mouserace.rules.settings import MAX_HEAD_START_S
from mouserace_client import wording
from mouserace_client.home.preferences import Preferences
from mouserace_client.language import _
from mouserace_client.session.local_player import LocalPlayer
from mouserace_client.session.session import Session
from mouserace_client.window.art import mice
from mouserace_client.window.dialogs.room_dialog import RoomDialog
from mouserace_client.window.parts.fields import name_field
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.theme import CONTROL
from mouserace_client.window.ui.widgets import Ui

HEAD_STARTS = (0, 1, 2, 3, 5, 8, 10, 15, 20, MAX_HEAD_START_S)


class PlayerDialog(RoomDialog):
    def __init__(self, overlays: Overlays, session: Session, preferences: Preferences, seat: int) -> None:
        super().__init__(overlays, session)
        self._preferences = preferences
        self._seat = seat

    def update(self, now: int) -> None:
        if self._seat not in self.session.state.seats:
            self.close()

    def describe(self, ui: Ui) -> None:
        session, seat = self.session, self.session.state.seats[self._seat]
        local = next((local for local in session.locals if local.mirror.seat == seat.id), None)
        body, footer = self.frame(ui, seat.name, 560, 380 if local else 316)
        ui.picture(
            (mice.mouse_face, theme.fur(seat.number)), *body.cut_left(110, 24).cut_top(120).centre, 110
        )
        if local:
            name_field(ui, ui.caption(body, _("Your name")), seat.name, partial(self._rename, local), "N")
        head_start = (
            (lambda seconds: session.send(commands.SetHeadStart(seat.id, seconds)))
            if session.may(permissions.lead)
            else None
        )
        shown = _("{} s").format
        ui.stepper(
            ui.caption(body, _("Head start")),
            _("Head start"),
            seat.head_start,
            HEAD_STARTS,
            head_start,
            shown=shown,
        )
        sender = local or session.player
        aid = None if seat.bot else lambda on: sender.send(commands.SetAid(seat.id, on))
        ui.switch(body.cut_top(CONTROL), _("Steering aid: follows bends, stops at forks"), seat.aid, aid)
        ui.paragraph(
            body, _("Everyone sees who has help, and it sets no records."), theme.TINY, theme.SOFT_INK
        )
        if session.may(permissions.lead) and not local:
            ui.button(
                footer.cut_right(160),
                _("Remove"),
                partial(self.send_and_close, commands.Kick(seat.id)),
                "X",
                "danger",
            )
            if not seat.bot:
                ui.button(
                    footer.cut_right(180),
                    _("Make owner"),
                    partial(self.send_and_close, commands.HandOver(seat.id)),
                    "O",
                )

    def _rename(self, local: LocalPlayer, name: str) -> None:
        local.name = name
        local.send(commands.SetName(name))
        if local is self.session.player:
            self._preferences.change(name=name)
        else:
            self._preferences.change(second_name=name)


class AddBotDialog(RoomDialog):
    def describe(self, ui: Ui) -> None:
        body, _footer = self.frame(ui, _("Add a bot"), 520, 400, _("Cancel"))
        natures = (
            _("Wanders and dawdles"),
            _("Explores with care"),
            _("Maps the maze as it goes"),
            _("Knows the way, except in fog"),
        )
        for number, ((level, name), nature) in enumerate(
            zip(wording.levels().items(), natures, strict=True), start=1
        ):
            line = ui.row_button(
                body.cut_top(56, 6), name, partial(self.send_and_close, commands.AddBot(level)), str(number)
            )
            ui.picture((mice.mouse_face, theme.fur(number + 4)), *line.cut_left(44, 12).centre, 44)
            ui.text(line.cut_left(110), name, theme.BODY, bold=True)
            ui.text(line, nature, theme.SMALL, theme.SOFT_INK)
