"""The cup's standings, with the first three on a podium."""

from math import sin

from mouserace.rules.cup import Cup, Standing
from mouserace_client.language import _
from mouserace_client.window.art import farm, icons, mice
from mouserace_client.window.board.confetti import LIFE_S, draw_confetti
from mouserace_client.window.parts.placings import LINES, draw_place
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

CELEBRATION_S = 3 * LIFE_S


def describe_podium(ui: Ui, area: Rect, cup: Cup, own: set[int], age: float) -> None:
    ranked, is_final = cup.standings, cup.is_over
    is_crowded = len(ranked) > 12
    table = ui.card(area.cut_right(area.width * (0.56 if is_crowded else 0.4), 2 * theme.UNIT), 12)
    height = min(
        44, table.height / (min(LINES, (len(ranked) + 1) // 2) if is_crowded else max(1, len(ranked))) - 0.01
    )
    for standing, row in ui.rows(table, "standings", ranked, height, 1 + is_crowded):
        is_own, points = standing.seat in own, standing.points
        line = draw_place(ui, row, standing.place, standing.number, is_own=is_own, has_medal=points > 0)
        ui.text(line.cut_right(36), str(points), theme.BODY, bold=True, align="right")
        ui.text(line, standing.name, theme.SMALL, bold=is_own)
    stage = area.centred(min(area.width, 520), min(area.height, 440))
    columns = stage.columns(3, 6)
    for order, standing in enumerate(ranked[:3]):
        if standing.points:
            _describe_step(ui, columns[(1, 0, 2)[order]], standing, age - 0.3 * (2 - order), is_final)
    ui.box(Rect(stage.x - 12, stage.bottom - 8, stage.width + 24, 14), theme.HEDGE, 7)
    if is_final and age < CELEBRATION_S:
        ui.layer()
        for burst in range(5):
            x = stage.x + stage.width * (0.5, 0.15, 0.85, 0.35, 0.65)[burst]
            draw_confetti(ui, x, stage.y + 130, age - 0.9 - 0.55 * burst, reach=240, scraps=50 + burst)
    if age < (CELEBRATION_S if is_final else 1.3):
        ui.animate()


def _describe_step(ui: Ui, column: Rect, standing: Standing, age: float, is_final: bool) -> None:
    place = standing.place
    risen = 1 - (1 - max(0, min(1, age * 2))) ** 3
    block = column.cut_bottom(column.height * (0.62 - 0.12 * place) * risen, 4)
    ui.box(block, theme.mixed(theme.MEDALS[place - 1], theme.INK, 0.18), 12)
    ui.box(block.inset(5), theme.MEDALS[place - 1], 9)
    if risen < 0.9:
        return
    ui.text(block.cut_top(76, 0).moved(0, 6), str(place), theme.HUGE, theme.WHITE, bold=True, align="center")
    ui.text(
        block.cut_top(20),
        _("{points} pts").format(points=standing.points),
        theme.BODY,
        bold=True,
        align="center",
    )
    if place == 1:
        ui.picture((farm.wheat,), block.centre[0], block.bottom - 44, 72)
    ui.text(column.cut_bottom(26, 0), standing.name, theme.BODY, bold=True, align="center")
    hop = abs(sin(age * 6)) * 16 * (is_final and place == 1) * max(0, 1 - age / (CELEBRATION_S - 1))
    x, y = column.centre[0], column.bottom - 54 - hop
    ui.picture((mice.mouse_face, theme.fur(standing.number)), x, y, 112)
    if is_final and place == 1:
        ui.picture((icons.crown,), x, y - 46, 50)
