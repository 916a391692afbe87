"""In the results: a dare's two times side by side, and the way to a dare or to the shelf."""

from collections.abc import Callable
from functools import partial

from mouserace.protocol import commands
from mouserace.protocol.shelf import Finish
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.session.session import Session
from mouserace_client.window.art import icons, mice
from mouserace_client.window.parts.items import Item
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui


def describe_duel(ui: Ui, area: Rect, session: Session, duel: tuple[Finish, Finish]) -> None:
    maker, taker = duel
    furs = {seat.name: seat.fur or seat.number for seat in session.state.seats.values()}
    sides = (
        (maker, _("{name}'s ghost").format(name=maker.name), 0),
        (taker, taker.name, furs.get(taker.name, 1)),
    )
    name_size, time_size = (theme.TITLE, theme.HUGE) if area.height > 140 else (theme.BODY, theme.TITLE)
    best = min(finish.time for finish in duel if finish.time is not None)
    for place, (finish, name, fur) in zip(area.columns(2, 12), sides, strict=True):
        has_won = finish.time == best
        ui.box(place, theme.mixed(theme.PAPER, theme.WHEAT, 0.55) if has_won else theme.SAND, 16)
        place = place.inset(12, UNIT)
        side = min(place.height, place.width * 0.36)
        x, y = place.cut_left(side).centre
        ui.picture((mice.mouse_face, theme.fur(fur)), x, y + side * 0.1, side * 0.9)
        if has_won:
            ui.picture((icons.crown,), x, y - side * 0.34, side * 0.45)
        place = place.centred(place.width, name_size * 1.6 + time_size * 1.4)
        ui.text(place.cut_top(name_size * 1.6, 0), name, name_size, bold=True, align="center")
        time = _("Not home") if finish.time is None else wording.race_time(finish.time)
        ui.text(place, time, time_size, theme.BARN if has_won else theme.INK, bold=True, align="center")


def shelf_items(session: Session, overlays: Overlays, open_dare: Callable[[str], object]) -> list[Item]:
    """A quilt or an opened maze can go on the shelf, and whoever has finished their own can dare others."""
    results, own = session.state.results, session.mirror.you.on_shelf

    def shelve() -> None:
        session.send(commands.Shelve(wording.games()["patchwork"].name if results and results.plots else ""))
        overlays.tell(_("It is in My mazes now."), seconds=3)

    if own:
        may_dare = own.finish and session.may("edit") and not session.state.cup.round
        return [Item(_("Dare a friend"), partial(open_dare, own.id), "D", "go")] if may_dare else []
    return [Item(_("Put on the shelf"), shelve)] * bool(
        results and results.code is None and not session.state.dare
    )
