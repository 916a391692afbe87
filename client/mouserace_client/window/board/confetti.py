"""A burst of chaff and petals. Each scrap's flight is a function of time, so nothing is stored."""

from math import cos, sin, tau
from random import Random

from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

LIFE_S = 1.8


def draw_confetti(ui: Ui, x: float, y: float, age: float, *, reach: float = 160, scraps: int = 44) -> None:
    if ui.is_calm or not 0 <= age < LIFE_S:
        return
    random, flown = Random(scraps), 1 - (1 - age / LIFE_S) ** 4
    for scrap in range(scraps):
        angle, distance, spin = (
            random.uniform(0, tau),
            random.uniform(0.25, 1) * reach * flown,
            random.uniform(-9, 9),
        )
        place = Rect(
            x + cos(angle) * distance,
            y + sin(angle) * distance + reach * (0.22 * age * age - 0.4 * flown),
            10,
            6,
        )
        colour = theme.WHEAT if scrap % 3 else theme.fur(scrap // 3 + 1)
        ui.box(place, theme.faded(colour, min(1, (LIFE_S - age) * 2)), 2, angle=spin * age)
    ui.animate()
