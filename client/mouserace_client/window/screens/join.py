"""The games on this network, and a field for an address."""

from functools import partial
from typing import TYPE_CHECKING

from mouserace.problem import Problem
from mouserace.protocol.events import BETWEEN_RACES, RoomListing
from mouserace.protocol.message import DEFAULT_ROOM
from mouserace_client.language import _, word
from mouserace_client.net.address import Address, parse_address
from mouserace_client.net.finder import Found, browse
from mouserace_client.window.art import farm, icons, mice
from mouserace_client.window.room.session import Destination
from mouserace_client.window.screens import fields
from mouserace_client.window.screens.scenery import draw_page
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Entry
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL
from mouserace_client.window.ui.widgets import Ui
from mouserace_client.window.view import View

if TYPE_CHECKING:
    from mouserace_client.window.app import App

_EMPTY_ROOM = RoomListing(DEFAULT_ROOM, 0, "lobby", False, False)


def describe_listing(ui: Ui, line: Rect, room: RoomListing, *, needs_password: bool) -> None:
    """Cut from the right of `line`."""
    ui.text(
        line.cut_right(104), _("Players: {count}").format(count=room.players), theme.SMALL, theme.SOFT_INK
    )
    if room.phase not in BETWEEN_RACES:
        ui.tag(line, _("racing"), theme.HEDGE)
    if room.locked or needs_password:
        ui.tag(line, _("locked") if room.locked else _("password"))
        ui.picture((icons.padlock,), *line.cut_right(20).centre, 20)


class JoinScreen(View):
    def __init__(self, app: "App", typed: str | None = None) -> None:
        super().__init__(app)
        self._typed = app.preferences.values.address if typed is None else typed
        self._found: list[Found] = []
        self._problem: Problem | None = None
        background = app.background
        self._browsing = background.on_network(
            browse(lambda found: background.post(partial(setattr, self, "_found", found)))
        )

    def leave(self) -> None:
        self._browsing.cancel()

    def fail(self, problem: Problem) -> None:
        self._problem = problem

    def describe(self, ui: Ui) -> None:
        preferences = self.app.preferences
        header, body = draw_page(ui, _("Join a game"), _("Back"), self._back, width=820, kept=360)
        fields.name_field(
            ui,
            header.cut_right(210).inset(0, 2),
            preferences.values.name,
            lambda name: preferences.change(name=name),
            "N",
        )
        ui.text(header, _("Your name"), theme.SMALL, theme.SOFT_INK, align="right")
        body.cut_bottom(24)
        typed = body.cut_bottom(136, 12)
        self._describe_found(ui, ui.card(body))
        self._describe_typed(ui, ui.card(typed))

    def _describe_found(self, ui: Ui, area: Rect) -> None:
        ui.text(area.cut_top(24), _("Games on this network"), theme.BODY, bold=True)
        rooms = [(found, room) for found in self._found for room in found.listing.rooms or [_EMPTY_ROOM]]
        if not rooms:
            x, y = area.centre
            ui.picture((mice.mouse_face, theme.fur(2)), x, y - 56, 84)
            ui.text(area.moved(0, 12), _("Looking for games…"), theme.LARGE, align="center")
            advice = _("When a friend chooses Host a game, it appears here by itself.")
            ui.text(area.moved(0, 42), advice, theme.SMALL, theme.SOFT_INK, align="center")
        for number, ((found, room), row) in enumerate(ui.rows(area, "games", rooms, 60), start=1):
            join = partial(self._join, found.address, room.name)
            line = ui.row_button(row, found.listing.name, join, str(number) if number < 10 else None)
            ui.picture((farm.barn,), *line.cut_left(44, 12).centre, 44)
            describe_listing(ui, line, room, needs_password=room.password or found.listing.password)
            where = f"{_('room {name}').format(name=room.name)} · {found.address}"
            ui.text(line.cut_bottom(28, -8), where, theme.SMALL, theme.SOFT_INK)
            ui.text(line, found.listing.name, theme.BODY, bold=True)

    def _describe_typed(self, ui: Ui, area: Rect) -> None:
        row = ui.caption(area, _("Or type the address that the host sees"), CONTROL + 4)
        button = row.cut_right(150)
        ui.field(
            row,
            "192.168.1.20",
            Entry(self._typed, partial(setattr, self, "_typed"), 300, self._join_typed),
            key="A",
        )
        ui.button(button, _("Join"), self._join_typed, "Enter", "primary")
        if self.app.is_joining:
            ui.paragraph(area, _("Connecting…"), theme.SMALL, theme.SOFT_INK)
        elif self._problem:
            ui.paragraph(area, word(self._problem), theme.SMALL, theme.BARN)

    def _join_typed(self) -> None:
        if not self._typed.strip() and self._found:
            first = self._found[0]
            self._join(first.address, (first.listing.rooms or [_EMPTY_ROOM])[0].name)
            return
        try:
            address, room = parse_address(self._typed)
        except Problem as problem:
            self._problem = problem
        else:
            self.app.preferences.change(address=self._typed.strip())
            self._join(address, room or DEFAULT_ROOM)

    def _join(self, address: Address, room: str) -> None:
        self._problem = None
        self.app.travels.join(Destination(address, room), self.fail)

    def _back(self) -> None:
        self.app.travels.cancel()
        self.app.show_start()
