"""The cup's standings, with the first three on a podium and, at its end, the awards."""

from math import sin

from mouserace.rules.cup import Cup, Standing
from mouserace_client import wording
from mouserace_client.clock import local_seconds
from mouserace_client.language import _
from mouserace_client.window.art import farm, icons
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.board.confetti import LIFE_S, draw_confetti
from mouserace_client.window.parts.ranking import Line, Ranking, describe_teams
from mouserace_client.window.parts.roster import cut_face, draw_face
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui

CELEBRATION_S = 3 * LIFE_S
AWARDS_SHOWN = 3


def describe_podium(ui: Ui, area: Rect, cup: Cup, own: set[int], age: float) -> None:
    ranked, is_final = cup.standings, cup.is_over
    if is_final:
        _describe_awards(ui, area.cut_bottom(68, 2 * UNIT), cup, own)
    table = area.cut_right(area.width * (0.4 if len(ranked) <= 12 else 0.66), 3 * UNIT)
    describe_teams(ui, table, cup.teams)
    Ranking().describe_all(ui, table, [_line(standing, own) for standing in ranked], tallest=60)
    stage = area.centred(min(area.width, 520), min(area.height, 460))
    columns = stage.columns(3, 6)
    for order, standing in enumerate(ranked[:3]):
        if standing.points:
            risen_for = LIFE_S if ui.is_calm else age - 0.3 * (2 - order)
            _describe_step(ui, columns[(1, 0, 2)[order]], standing, risen_for, is_final)
    ui.box(Rect(stage.x - 12, stage.bottom - 8, stage.width + 24, 14), theme.HEDGE, 7)
    if is_final and age < CELEBRATION_S:
        ui.layer()
        for burst in range(5):
            x = stage.x + stage.width * (0.5, 0.15, 0.85, 0.35, 0.65)[burst]
            draw_confetti(ui, x, stage.y + 130, age - 0.9 - 0.55 * burst, reach=240, scraps=50 + burst)
    if age < (CELEBRATION_S if is_final else 1.3) and not ui.is_calm:
        ui.animate()


def _line(standing: Standing, own: set[int]) -> Line:
    notes = list(filter(None, wording.award(standing.award))) if standing.award else []
    look, is_own = look_of(standing), standing.seat in own
    return Line(standing.seat, look, standing.name, standing.place, str(standing.points), notes, is_own)


def _describe_awards(ui: Ui, row: Rect, cup: Cup, own: set[int]) -> None:
    """Shows our own players' awards, and then those of the players who were best at something."""
    ours = [standing for standing in cup.standings if standing.seat in own]
    bests = {each.award.feat: each for each in cup.standings if each.award and each.award.is_best}
    shown = [*ours, *(standing for standing in bests.values() if standing not in ours)]
    shown = shown[: max(AWARDS_SHOWN, len(ours))]
    cards = row.centred(min(row.width, 340 * len(shown)), row.height).columns(len(shown) or 1, 12)
    for standing, card in zip(shown, cards, strict=False):
        if standing.award:
            title, detail = wording.award(standing.award)
            inside = ui.card(card, UNIT)
            ui.picture((icons.trophy,), *inside.cut_right(44).centre, 44)
            cut_face(ui, inside, look_of(standing))
            ui.text(inside.cut_top(28, 0), title, theme.LARGE, theme.BARN, bold=True)
            inside.cut_right(ui.text(inside, detail, theme.SMALL, theme.SOFT_INK, align="right"))
            ui.text(inside, standing.name, theme.SMALL, bold=True)


def _describe_step(ui: Ui, column: Rect, standing: Standing, age: float, is_final: bool) -> None:
    place = standing.place
    risen = 1 - (1 - max(0, min(1, age * 2))) ** 3
    block = column.cut_bottom(column.height * (0.64 - 0.11 * place) * risen, 4)
    ui.box(block, theme.mixed(theme.MEDALS[place - 1], theme.INK, 0.18), 12)
    ui.box(block.inset(5), theme.MEDALS[place - 1], 9)
    if risen < 0.9:
        return
    ui.text(block.cut_top(72, 0).moved(0, 6), str(place), theme.HUGE, theme.WHITE, bold=True, align="center")
    ui.text(
        block.cut_top(20).inset(6, 0), wording.points(standing.points), theme.BODY, bold=True, align="center"
    )
    if place == 1:
        ui.picture((farm.wheat,), block.centre[0], block.bottom - 44, 72)
    ui.text(column.cut_bottom(28, 0), standing.name, theme.LARGE, bold=True, align="center")
    is_champion = is_final and place == 1
    hop = abs(sin(age * 6)) * 16 * (is_champion and not ui.is_calm) * max(0, 1 - age / (CELEBRATION_S - 1))
    x, y, look = column.centre[0], column.bottom - 60 - hop, look_of(standing)
    draw_face(ui, look._replace(hat="") if is_champion else look, x, y, 104)
    if is_champion:
        ui.picture((icons.crown,), x, y - 40, 54)


class PodiumDialog(Dialog):
    """For a finished cup whose results screen was lost when its server restarted."""

    def __init__(self, overlays: Overlays, cup: Cup, own_seats: set[int]) -> None:
        super().__init__(overlays)
        self._cup = cup
        self._own_seats = own_seats
        self._opened_at = local_seconds()

    def describe(self, ui: Ui) -> None:
        body, _footer = self.frame(ui, _("Standings"), 920, 580)
        describe_podium(ui, body, self._cup, self._own_seats, ui.now - self._opened_at)
