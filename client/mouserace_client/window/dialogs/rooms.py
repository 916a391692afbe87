"""Rooms: looking after this one, moving to another, and getting into one that is guarded."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import ifaddr

from mouserace.problem import Problem
from mouserace.protocol import commands
from mouserace.protocol.events import RoomListing
from mouserace.rules.refusals import Reason
from mouserace.text import ROOM_NAME_LENGTH, SECRET_LENGTH, folded, plain
from mouserace_client.language import _, word
from mouserace_client.net.finder import Found, ask
from mouserace_client.refusals import rejection
from mouserace_client.window.screens.join import describe_listing
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Entry
from mouserace_client.window.ui.theme import CONTROL
from mouserace_client.window.ui.widgets import Ui
from mouserace_client.window.view import Dialog, RoomDialog

if TYPE_CHECKING:
    from mouserace_client.window.app import App
    from mouserace_client.window.room.session import Destination, Session

REFRESH_S = 2


class ThisRoomDialog(RoomDialog):
    def describe(self, ui: Ui) -> None:
        session, state, send = self.session, self.session.state, self.session.send
        body, footer = self.frame(ui, _("This room"), 560, 430)
        rename = Entry(state.title, lambda name: send(commands.RenameRoom(name)), ROOM_NAME_LENGTH)
        ui.field(
            ui.caption(body, _("Room name")),
            _("Room name"),
            rename if session.leads else None,
            shown=state.title,
            key="N",
        )
        row = ui.caption(body, _("Password"))
        remove = partial(self._set_password, "") if session.leads and state.password else None
        button = row.cut_right(130)
        entry = Entry("", self._set_password, SECRET_LENGTH) if session.leads else None
        ui.field(row, _("No password"), entry, shown="*" * 8 * state.password, key="P", is_secret=True)
        ui.button(button, _("Remove"), remove, "X")
        lock = (lambda on: send(commands.Lock(on))) if session.leads else None
        ui.switch(body.cut_top(CONTROL), _("Locked: nobody else can come in"), state.locked, lock)
        classroom = (lambda on: send(commands.SetClassroom(on))) if session.me.host else None
        ui.switch(body.cut_top(CONTROL, 2), _("Classroom"), state.classroom, classroom)
        body.cut_left(54, 0)
        detail = _(
            "For the whole server: no chat and no guests' bots. Only the host makes rooms, edits and starts."
        )
        ui.paragraph(body, detail, theme.TINY, theme.SOFT_INK)
        if session.me.host and not session.is_owner:
            ui.button(
                footer.cut_right(240),
                _("Take the room back"),
                partial(send, commands.TakeOver()),
                "T",
                "primary",
            )

    def _set_password(self, password: str) -> None:
        self.session.send(commands.SetPassword(password))
        # So that a second player at this keyboard can still come in.
        self.session.destination = replace(self.session.destination, room_password=password)


class RoomsDialog(RoomDialog):
    def __init__(self, app: "App", session: "Session") -> None:
        super().__init__(app, session)
        self._rooms: list[RoomListing] = []
        self._asked_at = -float("inf")
        self._name = self._password = ""

    def describe(self, ui: Ui) -> None:
        session = self.session
        if ui.now - self._asked_at > REFRESH_S:
            self._asked_at = ui.now
            self.app.background.on_network(ask(session.destination.address), self._take_listing)
        ui.animate(REFRESH_S)
        body, _footer = self.frame(ui, _("Rooms"), 680, 540)
        making = body.cut_bottom(56)
        for number, (room, row) in enumerate(ui.rows(body, "rooms", self._rooms, 46), start=1):
            is_here = room.name == session.state.title
            line = ui.row_button(
                row,
                room.name,
                None if is_here else partial(self._go, room.name, ""),
                None if is_here or number > 9 else str(number),
            )
            line.cut_right(24 * is_here, 0)
            describe_listing(ui, line, room, needs_password=room.password)
            if is_here:
                ui.tag(line, _("you are here"), theme.POND)
            ui.text(line, room.name, bold=is_here)
        if session.me.host or not session.state.classroom:
            row = ui.caption(making, _("Make a new room"))
            button = row.cut_right(140)
            name, password = row.columns(2)
            ui.field(
                name,
                _("Room name"),
                Entry(self._name, partial(setattr, self, "_name"), ROOM_NAME_LENGTH, self._make),
                key="N",
            )
            entry = Entry(self._password, partial(setattr, self, "_password"), SECRET_LENGTH, self._make)
            ui.field(password, _("No password"), entry, is_secret=True)
            ui.button(button, _("Make"), self._make, "Enter", "primary")

    def _take_listing(self, found: Found | None) -> None:
        if found:
            self._rooms = found.listing.rooms

    def _make(self) -> None:
        name = plain(self._name)
        if not name or any(folded(name) == folded(room.name) for room in self._rooms):
            self.app.report(rejection(Reason.NAME_TAKEN if name else Reason.BAD_NAME))
        else:
            self._go(name, self._password)

    def _go(self, room: str, password: str) -> None:
        self.app.travels.switch_room(room, password, self.app.report)


class AdmissionDialog(Dialog):
    """Asks for a password, and offers the server's host a way past a room's guards."""

    REASONS = Reason.SERVER_PASSWORD, Reason.ROOM_PASSWORD, Reason.ROOM_LOCKED, Reason.KICKED

    def __init__(self, app: "App", destination: "Destination", reason: Reason) -> None:
        super().__init__(app)
        self._destination = destination
        self._field = {Reason.SERVER_PASSWORD: "password", Reason.ROOM_PASSWORD: "room_password"}.get(reason)
        self._problem: Problem = rejection(reason)
        self._password = ""
        own = {
            ip.ip if isinstance(ip.ip, str) else ip.ip[0]
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
        }
        self._is_own_server = destination.address.host in {"localhost", *own}

    def describe(self, ui: Ui) -> None:
        body, footer = self.frame(
            ui, _("Password") if self._field else _("Cannot join"), 600, 250, _("Cancel")
        )
        if self._field:
            entry = Entry(self._password, partial(setattr, self, "_password"), SECRET_LENGTH, self._join)
            ui.field(body.cut_bottom(CONTROL + 4), _("Password"), entry, key="P", is_secret=True)
            ui.button(footer.cut_right(150), _("Join"), self._join, "Enter", "primary")
        ui.paragraph(body, word(self._problem))
        if self._field != "password" and self._is_own_server:
            ui.button(footer.cut_right(220), _("Take the room back"), partial(self._go, take_over=True), "T")

    def first_field(self) -> str | None:
        return _("Password") if self._field else None

    def _join(self) -> None:
        self._go(**{self._field or "password": self._password})

    def _go(self, **changes: Any) -> None:
        self.close()
        self.app.travels.join(replace(self._destination, **changes), self.app.report)
