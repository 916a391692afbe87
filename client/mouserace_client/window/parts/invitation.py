"""The banner that tells guests where to join."""

from mouserace.protocol.message import DEFAULT_ROOM
from mouserace_client.language import _
from mouserace_client.session.session import Session
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui

_SELF_ASSIGNED = "169.254."
"""Windows gives such an address to every adapter that is not connected."""


def describe_invitation(ui: Ui, area: Rect, session: Session) -> None:
    """Cut from the top of `area`. It is large for a watcher, whose screen may be on a wall."""
    to, is_watching = session.destination, session.me.watching
    if to.is_private:
        return
    told = None if to.address.secure else session.mirror.addresses
    addresses = (str(to.address),) if told is None else told
    has_network = told is None or not all(address.startswith(_SELF_ASSIGNED) for address in told)
    banner = area.cut_top(64 if is_watching else 44, 12)
    ui.box(banner, theme.DARK_HEDGE if has_network else theme.DARK_BARN, 12)
    line = banner.inset(2 * UNIT, 0)
    if not has_network:
        advice = _("No network yet. Connect to Wi-Fi, and the address will appear here.")
        cable = _("On a cable, try {address}.").format(address=addresses[0]) if addresses else ""
        ui.text(line, f"{advice} {cable}", theme.BODY, theme.WHITE)
        return
    first, *others = addresses
    line.cut_left(ui.text(line, _("Join at"), theme.BODY, theme.CREAM), 12)
    line.cut_left(
        ui.text(line, first, 44 if is_watching else theme.HEADING, theme.WHITE, bold=True), 2 * UNIT
    )
    notes = [_("or {addresses}").format(addresses=", ".join(others[:3]))] if others else []
    if session.room != DEFAULT_ROOM:
        notes.insert(0, _("room {name}").format(name=session.state.title))
    if told and not notes and not is_watching:
        notes = [_("Friends choose Join a game, and find you in their list.")]
    if line.width > 60:
        ui.text(line, "   ".join(notes), theme.BODY, theme.CREAM)
