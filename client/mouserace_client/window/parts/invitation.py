"""Tells guests how to join: a code for a phone's camera, and the address to type."""

from typing import NamedTuple
from urllib.parse import urlencode

from mouserace.protocol.message import DEFAULT_ROOM
from mouserace_client.address import parse_address
from mouserace_client.language import _
from mouserace_client.session.session import Session
from mouserace_client.window.art.qr import qr_code
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

_SELF_ASSIGNED = "169.254."
"""Windows gives such an address to every adapter that is not connected."""


class _Invitation(NamedTuple):
    url: str
    typed: str
    """The address to type, into a browser or on the Join screen."""
    note: str


def describe_invitation(ui: Ui, area: Rect, session: Session, advise: Action) -> None:
    """A card, cut from the top of `area`."""
    if session.destination.is_private:
        return
    card = area.cut_top(164, 12)
    if invitation := _begin(ui, card, session, theme.BODY):
        card = card.inset(UNIT + 2)
        ui.text(
            card.cut_bottom(28, 2), invitation.typed, theme.HEADING, theme.WHITE, bold=True, align="center"
        )
        ui.picture((qr_code, invitation.url), *card.cut_left(card.height, 12).centre, card.height)
        ui.text(card.cut_top(28, 2), _("Scan to join"), theme.LARGE, theme.WHITE, bold=True)
        if session.guest_watch.nobody_joined:
            ui.button(card.cut_bottom(CONTROL - 4, 2), _("Nobody getting in?"), advise)
            ui.paragraph(card, invitation.note, theme.TINY, theme.CREAM)
            return
        note = invitation.note or _(
            "Use the camera or a browser, or type this address. In Mouserace, choose Join a game."
        )
        ui.paragraph(card, note, theme.TINY, theme.CREAM)


def describe_big_invitation(ui: Ui, card: Rect, session: Session, advise: Action) -> None:
    if invitation := _begin(ui, card, session, theme.TITLE):
        card = card.inset(2 * UNIT)
        ui.text(card.cut_top(48), _("Scan to join"), 40, theme.WHITE, bold=True, align="center")
        ui.text(card.cut_top(24), _("with the camera or a browser"), theme.LARGE, theme.CREAM, align="center")
        if session.guest_watch.nobody_joined:
            ui.button(card.cut_bottom(CONTROL, 4).inset(64, 0), _("Nobody getting in?"), advise)
        if invitation.note:
            ui.text(card.cut_bottom(22, 0), invitation.note, theme.BODY, theme.CREAM, align="center")
        ui.text(card.cut_bottom(52), invitation.typed, 42, theme.WHITE, bold=True, align="center")
        ui.picture((qr_code, invitation.url), *card.centre, min(card.width, card.height))


def _begin(ui: Ui, card: Rect, session: Session, size: int) -> _Invitation | None:
    """Draws the card. With no network, that is all there is to say."""
    to = session.destination
    told = None if to.address.secure else session.mirror.addresses
    has_network = told is None or not all(address.startswith(_SELF_ASSIGNED) for address in told)
    ui.box(card, theme.DARK_HEDGE if has_network else theme.DARK_BARN, 16)
    if not has_network:
        advice = _("No network yet. Connect to Wi-Fi, and the address will appear here.")
        cable = _("On a cable, try {address}.").format(address=told[0]) if told else ""
        ui.paragraph(card.inset(2 * UNIT), f"{advice} {cable}", size, theme.WHITE)
        return None
    first, *others = [parse_address(address)[0] for address in told] if told else [to.address]
    url, notes = first.page_url, [_("or {addresses}").format(addresses=each.authority) for each in others[:2]]
    if session.room != DEFAULT_ROOM:
        url += f"?{urlencode({'room': session.room})}"
        notes.insert(0, _("room {name}").format(name=session.state.title))
    return _Invitation(
        url, first.page_url.removesuffix("/") if first.secure else first.authority, ", ".join(notes)
    )
