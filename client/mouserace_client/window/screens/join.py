"""The games on this network, and a field for an address."""

from concurrent.futures import Future
from functools import partial

from mouserace.problem import Problem
from mouserace.protocol.events import RoomListing
from mouserace.protocol.message import DEFAULT_ROOM
from mouserace_client.address import Address, parse_address
from mouserace_client.background import Background
from mouserace_client.home.preferences import Preferences
from mouserace_client.language import _, word
from mouserace_client.net.finder import Found, browse
from mouserace_client.session.navigator import RoomNavigator
from mouserace_client.window.art import farm, mice
from mouserace_client.window.dialogs.rooms import describe_listing
from mouserace_client.window.parts import fields
from mouserace_client.window.parts.page import draw_page
from mouserace_client.window.screens.routes import Routes
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Text
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Ui

_EMPTY_ROOM = RoomListing(DEFAULT_ROOM, 0, "lobby", False, False)


class JoinScreen(View):
    def __init__(
        self,
        routes: Routes,
        navigator: RoomNavigator,
        preferences: Preferences,
        background: Background,
        typed: str,
    ) -> None:
        self.routes = routes
        self._navigator = navigator
        self._preferences = preferences
        self._background = background
        self._typed = Text(typed)
        self._found: list[Found] = []
        self._problem: Problem | None = None
        self._browsing: Future[None] | None = None

    def enter(self) -> None:
        def take(found: list[Found]) -> None:
            self._found = found

        self._found, post = [], self._background.post
        self._browsing = self._background.on_network(browse(lambda found: post(partial(take, found))))

    def leave(self) -> None:
        if self._browsing:
            self._browsing.cancel()

    def fail(self, problem: Problem) -> None:
        self._problem = problem

    def describe(self, ui: Ui) -> None:
        preferences = self._preferences
        header, body = draw_page(ui, _("Join a game"), _("Back"), self._back, width=820, kept=360)
        fields.name_field(
            ui,
            header.cut_right(210).inset(0, 2),
            preferences.values.name,
            partial(preferences.rename, 0, preferences.values.name),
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
        ui.field(row, "192.168.1.20", self._typed.entry(300, self._join_typed))
        ui.button(button, _("Join"), self._join_typed, "Enter", "primary")
        if self._navigator.is_joining:
            ui.paragraph(area, _("Connecting…"), theme.SMALL, theme.SOFT_INK)
        elif self._problem:
            ui.paragraph(area, word(self._problem), theme.SMALL, theme.BARN)

    def _join_typed(self) -> None:
        typed = self._typed.value.strip()
        if not typed and self._found:
            first = self._found[0]
            self._join(first.address, (first.listing.rooms or [_EMPTY_ROOM])[0].name)
            return
        try:
            address, room = parse_address(typed)
        except Problem as problem:
            self._problem = problem
        else:
            self._preferences.change(address=typed)
            self._join(address, room or DEFAULT_ROOM)

    def _join(self, address: Address, room: str) -> None:
        self._problem = None
        self._navigator.join(self._navigator.destination(address, room), self.fail)

    def _back(self) -> None:
        self._navigator.cancel()
        self.routes.show_start()
