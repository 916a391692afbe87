"""The settings that the lobby keeps in front."""

from collections.abc import Callable
from typing import get_args

from mouserace.rules.settings import Races, Teams
from mouserace_client.language import _
from mouserace_client.session.session import Session
from mouserace_client.session.settings import PRESET_SIDES
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

ROW = 32


def describe_race_settings(
    ui: Ui,
    area: Rect,
    session: Session,
    resize: Callable[[int, int], object],
    set_races: Callable[[Races], object],
) -> None:
    """A party cup chooses its own rounds, fog and tricks."""
    settings, size, change = session.settings.current, session.settings.size, session.settings.change
    leads = session.may("lead")
    chooses = leads and not settings.party
    sizes = dict.fromkeys([*((side, side) for side in PRESET_SIDES), size])
    sides = {(rows, cols): f"{rows}×{cols}" for rows, cols in sizes}
    ui.choice(ui.caption(area, _("Size"), ROW), sides, size, (lambda to: resize(*to)) if leads else None)
    rounds: dict[Races, str] = {races: str(races) for races in get_args(Races)}
    ui.choice(ui.caption(area, _("Rounds"), ROW), rounds, settings.races, set_races if chooses else None)
    teams: dict[Teams, str] = {count: str(count) if count else _("None") for count in get_args(Teams)}
    row = ui.caption(area, _("Teams"), ROW)
    ui.choice(row, teams, settings.teams, (lambda count: change(teams=count)) if leads else None)
    fog, tricks = area.cut_top(ROW).columns(2, 0)
    if not settings.party:
        ui.switch(fog, _("Fog"), settings.fog, (lambda on: change(fog=on)) if leads else None, "F")
        ui.switch(tricks, _("Tricks"), settings.tricks, (lambda on: change(tricks=on)) if leads else None)
