"""Players in order, in as many columns as it takes. Each slides to its new line when places change."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from mouserace.protocol.events import RacerState
from mouserace.rules.results import TeamResult
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.session.session import Session
from mouserace_client.window.art import icons
from mouserace_client.window.art.looks import Look, look_of
from mouserace_client.window.parts.roster import ROOMY, cut_face, draw_name, help_notes, link_notes
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui

ROW = 44
SLIDE_RATE = 12
NARROWEST = 6.5
"""A line's width, in its heights."""


class Line(NamedTuple):
    seat: int
    look: Look
    name: str
    place: int | None = None
    figure: str = ""
    notes: Sequence[str] = ()
    is_own: bool = False
    is_ticked: bool = False
    has_medal: bool = True
    """If its place is high enough."""


class Ranking:
    def __init__(self) -> None:
        self._spots: dict[int, float] = {}
        self._drawn_at = 0.0

    def describe_all(self, ui: Ui, area: Rect, lines: Sequence[Line], tallest: float = ROW) -> None:
        """Everybody, as large as will fit."""

        def height_in(columns: int) -> float:
            rows = max(1, ceil(len(lines) / columns))
            return min(tallest, area.height / rows, area.width / columns / NARROWEST)

        columns = max(range(1, 7), key=height_in)
        height, rows = int(height_in(columns)), ceil(len(lines) / columns)
        strips = area.columns(columns, UNIT / 2)
        self._describe(ui, lines, [strips[n // rows].cut_top(height - 2, 2) for n in range(len(lines))])

    def describe_top(self, ui: Ui, area: Rect, lines: Sequence[Line]) -> None:
        """The leaders, and our own players wherever they are."""
        area, fit = area.inset(), max(0, int(area.height // ROW))
        kept = {line.seat for line in sorted(lines, key=lambda line: not line.is_own)[:fit]}
        shown = [line for line in lines if line.seat in kept]
        self._describe(ui, shown, [area.cut_top(ROW - 2, 2) for _line in shown])

    def _describe(self, ui: Ui, lines: Sequence[Line], slots: list[Rect]) -> None:
        is_still = ui.is_calm or len({slot.x for slot in slots}) > 1  # columns that all slide are a blur
        share = 1 if is_still else min(1, min(0.03, ui.now - self._drawn_at) * SLIDE_RATE)
        old, self._spots, self._drawn_at = self._spots, {}, ui.now
        has_places, has_notes = any(line.place for line in lines), any(line.notes for line in lines)
        for line, slot in zip(lines, slots, strict=True):
            behind = (old.get(line.seat, slot.y) - slot.y) * (1 - share)
            if abs(behind) < 0.7:
                behind = 0
            else:
                ui.animate()
            self._spots[line.seat] = slot.y + behind
            _draw_line(ui, slot.moved(0, behind), line, has_places=has_places, has_notes=has_notes)


def _draw_line(ui: Ui, row: Rect, line: Line, *, has_places: bool, has_notes: bool) -> None:
    share = 0.38 if has_notes and row.height > ROOMY else 0.5
    size = round(max(theme.SMALL, min(theme.TITLE, row.height * share)))
    ui.box(row, theme.mixed(theme.PAPER, theme.WHEAT, 0.45) if line.is_own else theme.WHITE, 8)
    row = row.inset(4, 0)
    if has_places:
        draw_place(ui, row, line.place, size, has_medal=line.has_medal)
    cut_face(ui, row, line.look)
    if line.is_ticked:
        ui.picture((icons.tick,), *row.cut_right(size * 1.3, 2).centre, size * 1.2)
    if line.figure:
        row.cut_right(ui.text(row.inset(4, 0), line.figure, size + 2, bold=True, align="right") + 4, 4)
    draw_name(ui, row, line.name, list(line.notes), is_own=line.is_own, size=size)


def draw_place(ui: Ui, row: Rect, place: int | None, size: int, *, has_medal: bool) -> None:
    """Cut from the left of `row`."""
    rank = row.cut_left(size * 1.7, 2)
    if place and has_medal and place <= len(theme.MEDALS):
        ui.disc(*rank.centre, min(size * 0.85, row.height / 2 - 1), theme.MEDALS[place - 1])
    ui.text(rank, str(place or ""), size, bold=True, align="center")


def racing_lines(session: Session) -> list[Line]:
    """A line for each racer, best first. When rivals are hidden, only finishers have a place."""
    places, own = session.mirror.places, session.seats

    def line_of(racer: RacerState) -> Line:
        entrant, seat = racer.entrant, racer.entrant.seat
        figure = "" if racer.score is None else str(racer.score)
        notes = link_notes(session, seat) + help_notes(entrant)
        if racer.finish is not None:
            figure = wording.race_time(racer.finish, 1)
        elif racer.outcome not in ("racing", "finished"):
            notes = [wording.outcome(racer.outcome)]
        look = look_of(entrant, racer.role.kind)
        return Line(seat, look, entrant.name, racer.place or places.get(seat), figure, notes, seat in own)

    lines = map(line_of, session.mirror.racers.values())
    return sorted(lines, key=lambda line: (line.place is None, line.place or 0))


def describe_teams(ui: Ui, area: Rect, teams: Sequence[TeamResult], height: float = 40) -> None:
    """Cut from the top of `area`, if there are any."""
    if not teams:
        return
    caption = round(height * 0.36)
    ui.text(
        area.cut_top(caption + 4, 2), _("Average for each player"), caption, theme.SOFT_INK, align="right"
    )
    for team, chip in zip(teams, area.cut_top(height).columns(len(teams)), strict=True):
        ui.box(chip, theme.TEAMS[team.team])
        chip, size = chip.inset(UNIT, 0), round(height * 0.45)
        chip.cut_right(
            ui.text(chip, f"{team.per_head:g}", size + 2, theme.WHITE, bold=True, align="right"), 4
        )
        ui.text(chip, wording.teams()[team.team], size, theme.WHITE, bold=True)
