"""Rooms: looking after this one, moving to another, and getting into one that is guarded."""

from dataclasses import replace
from functools import partial

import msgspec

from mouserace.adapters import own_addresses
from mouserace.protocol import commands
from mouserace.protocol.events import RoomListing, ServerListing
from mouserace.rules.clock import SECOND
from mouserace.rules.refusals import Reason
from mouserace.rules.settings import BETWEEN_RACES
from mouserace.text import ROOM_NAME_LENGTH, SECRET_LENGTH, folded, plain
from mouserace_client.language import _, word
from mouserace_client.refusals import rejection
from mouserace_client.session.local_player import Destination
from mouserace_client.session.navigator import RoomNavigator
from mouserace_client.session.ports import Network
from mouserace_client.session.session import Session
from mouserace_client.window.art import icons
from mouserace_client.window.dialogs.leaving import ask_if_in_a_cup
from mouserace_client.window.dialogs.room_dialog import RoomDialog
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Entry, Text
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL
from mouserace_client.window.ui.widgets import Ui

REFRESH_S = 2


class ThisRoomDialog(RoomDialog):
    def describe(self, ui: Ui) -> None:
        session, state, send = self.session, self.session.state, self.session.send
        removed = session.mirror.you.removed
        body, footer = self.frame(ui, _("This room"), 600, 420 + 104 * state.classroom + 104 * bool(removed))
        rename = Entry(state.title, lambda name: send(commands.RenameRoom(name)), ROOM_NAME_LENGTH)
        ui.field(
            ui.caption(body, _("Room name")),
            _("Room name"),
            rename if session.may("own") else None,
            shown=state.title,
            key="N",
        )
        row = ui.caption(body, _("Password"))
        remove = partial(session.set_password, "") if session.may("own") and state.password else None
        button = row.cut_right(130)
        entry = Entry("", session.set_password, SECRET_LENGTH) if session.may("own") else None
        ui.field(row, _("No password"), entry, shown="*" * 8 * state.password, is_secret=True)
        ui.button(button, _("Remove"), remove, "X")
        lock = (lambda on: send(commands.Lock(on))) if session.may("own") else None
        ui.switch(body.cut_top(CONTROL), _("Locked: nobody else can come in"), state.locked, lock)
        is_host = session.may("run_the_server")
        classroom = (lambda on: send(commands.SetClassroom(on))) if is_host else None
        ui.switch(body.cut_top(CONTROL, 2), _("Classroom"), state.classroom, classroom)
        if removed:
            self._describe_removed(ui, body.cut_bottom(104))
        body.cut_left(54, 0)
        detail = _("For the whole server: no chat. Only the host makes rooms, edits and starts.")
        ui.paragraph(body, detail, theme.TINY, theme.SOFT_INK)
        if state.classroom:
            self._describe_class_rules(ui, body)
        if is_host and not session.may("own"):
            ui.button(
                footer.cut_right(240),
                _("Take the room back"),
                partial(send, commands.TakeOver()),
                style="primary",
            )

    def _describe_removed(self, ui: Ui, area: Rect) -> None:
        ui.text(area.cut_top(22, 0), _("Removed players"), theme.SMALL, theme.SOFT_INK)
        for (seat, name), row in ui.rows(area, "removed", self.session.mirror.you.removed, CONTROL + 2):
            ui.button(row.cut_right(150), _("Let back"), partial(self.session.send, commands.LetBack(seat)))
            ui.text(row, name)

    def _describe_class_rules(self, ui: Ui, area: Rect) -> None:
        session, rules = self.session, self.session.state.class_rules

        def change(rule: str, is_on: bool) -> None:
            session.send(commands.SetClassRules(msgspec.structs.replace(rules, **{rule: is_on})))

        for rule, label in (
            ("drawing", _("Let the class draw")),
            ("bots", _("Let students' bots in")),
            ("offered_names", _("Only the game's own names")),
            ("one_seat", _("One player and one bot from each machine")),
        ):
            may_change = session.if_may("run_the_server", partial(change, rule))
            ui.switch(area.cut_top(32, 2), label, getattr(rules, rule), may_change)


class RoomsDialog(RoomDialog):
    def __init__(
        self, overlays: Overlays, session: Session, navigator: RoomNavigator, network: Network
    ) -> None:
        super().__init__(overlays, session)
        self._navigator = navigator
        self._network = network
        self._rooms: list[RoomListing] = []
        self._next_refresh = 0
        self._name, self._password = Text(), Text()

    def update(self, now: int) -> None:
        if now >= self._next_refresh:
            self._next_refresh = now + REFRESH_S * SECOND
            self._network.list_rooms(self.session.destination.address, self._take_listing)

    def describe(self, ui: Ui) -> None:
        session = self.session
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
        if session.may("make_rooms"):
            row = ui.caption(making, _("Make a new room"))
            button = row.cut_right(140)
            name, password = row.columns(2)
            ui.field(name, _("Room name"), self._name.entry(ROOM_NAME_LENGTH, self._make), key="N")
            ui.field(
                password, _("No password"), self._password.entry(SECRET_LENGTH, self._make), is_secret=True
            )
            ui.button(button, _("Make"), self._make, "Enter", "primary")

    def _take_listing(self, listing: ServerListing | None) -> None:
        if listing:
            self._rooms = listing.rooms

    def _make(self) -> None:
        name = plain(self._name.value)
        if not name or any(folded(name) == folded(room.name) for room in self._rooms):
            self.overlays.report(rejection(Reason.NAME_TAKEN if name else Reason.BAD_NAME))
        else:
            self._go(name, self._password.value)

    def _go(self, room: str, password: str) -> None:
        ask_if_in_a_cup(self.session, self.overlays, partial(self._navigator.switch_room, room, password))


class AdmissionDialog(Dialog):
    """Asks for a password, and offers the server's host a way past a room's guards."""

    def __init__(
        self, overlays: Overlays, navigator: RoomNavigator, destination: Destination, reason: Reason
    ) -> None:
        super().__init__(overlays)
        self._navigator = navigator
        self._destination = destination
        self._reason = reason
        self._needs_password = reason in (Reason.SERVER_PASSWORD, Reason.ROOM_PASSWORD)
        self._password = Text()
        self._is_own_server = destination.address.host in ("localhost", *own_addresses())

    def describe(self, ui: Ui) -> None:
        title = _("Password") if self._needs_password else _("Cannot join")
        body, footer = self.frame(ui, title, 600, 274, _("Cancel"))
        where = f"{_('room {name}').format(name=self._destination.room)} · {self._destination.address}"
        ui.text(body.cut_top(20, 4), where, theme.SMALL, theme.SOFT_INK)
        if self._needs_password:
            entry = self._password.entry(SECRET_LENGTH, self._try_password)
            ui.field(body.cut_bottom(CONTROL + 4), _("Password"), entry, is_secret=True)
            ui.button(footer.cut_right(150), _("Join"), self._try_password, "Enter", "primary")
        ui.paragraph(body, word(rejection(self._reason)))
        if self._reason != Reason.SERVER_PASSWORD and self._is_own_server:
            take_over = partial(self._join, replace(self._destination, take_over=True))
            ui.button(footer.cut_right(220), _("Take the room back"), take_over)

    def first_field(self) -> str | None:
        return _("Password") if self._needs_password else None

    def _try_password(self) -> None:
        if self._reason == Reason.SERVER_PASSWORD:
            # `join --password` gave the wrong one for both, and it would lock a room that is new.
            self._join(replace(self._destination, password=self._password.value, room_password=""))
        else:
            self._join(replace(self._destination, room_password=self._password.value))

    def _join(self, destination: Destination) -> None:
        self.close()
        self._navigator.join(destination, self.overlays.report)


def describe_listing(ui: Ui, line: Rect, room: RoomListing, *, needs_password: bool) -> None:
    """A room's players, phase and lock, cut from the right of its line in a list."""
    ui.text(
        line.cut_right(104), _("Players: {count}").format(count=room.players), theme.SMALL, theme.SOFT_INK
    )
    if room.phase not in BETWEEN_RACES:
        ui.tag(line, _("racing"), theme.HEDGE)
    if room.locked or needs_password:
        ui.tag(line, _("locked") if room.locked else _("password"))
        ui.picture((icons.padlock,), *line.cut_right(20).centre, 20)
