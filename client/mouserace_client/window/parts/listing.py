"""A room's line in a list of rooms."""

from mouserace.protocol.events import RoomListing
from mouserace.rules.settings import BETWEEN_RACES
from mouserace_client.language import _
from mouserace_client.window.art import icons
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui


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
