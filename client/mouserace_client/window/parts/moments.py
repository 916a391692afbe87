"""What has just happened in a race. Each moment gets a sound, and a little motion where it happened."""

from collections.abc import Iterable, Sequence, Set
from math import cos, sin, tau
from typing import NamedTuple

from mouserace.protocol.events import Happened, RaceState
from mouserace.rules.clock import COUNTDOWN, SECOND
from mouserace.rules.field import Happening
from mouserace_client import wording
from mouserace_client.clock import local_seconds
from mouserace_client.window.art.things import EFFECTS, EffectArt
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.board.figures import Figure, figure_size
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.sound import Sound
from mouserace_client.window.ui.tunes import Tune
from mouserace_client.window.ui.widgets import Ui

LAST_SECONDS = 10
RING_S, RISING_S = 0.35, 0.9
TRAPPED_S = 2.5


class _Moment(NamedTuple):
    at: float
    gain: int


class Moments:
    """One for each race."""

    def __init__(self, sound: Sound) -> None:
        self._sound = sound
        self._second: int | None = None
        self._latest: dict[tuple[int, Happening], _Moment] = {}

    def age(self, now: float, seat: int, what: Happening) -> float:
        """Seconds since that last happened to that mouse."""
        moment = self._latest.get((seat, what))
        return max(0, now - moment.at) if moment else float("inf")

    def take(self, happenings: Iterable[Happened], own: Set[int]) -> None:
        """Note and sound one message's events. `own` has the seats at this machine that are racing."""
        heard = set[Tune]()
        for each in happenings:
            self._latest[each.seat, each.what] = _Moment(local_seconds(), each.points)
            if each.seat in own or (not own and each.what == "caught"):
                heard.add(each.what)
            elif each.what == "finish":
                heard.add("rival")
        for tune in heard - {"rival", "overtake"} if heard & {"finish", "lose"} else heard:
            self._sound.play(tune)

    def draw(self, ui: Ui, camera: Camera, figures: Sequence[Figure], race: RaceState, time: int) -> None:
        size = figure_size(camera)
        for figure in figures:
            racer, (x, y) = race.racers.get(figure.seat), camera.point(figure.row, figure.col)
            if racer is None or racer.outcome != "racing":
                continue
            if time < racer.effect_ends and (effect := EFFECTS.get(racer.effect)):
                _draw_effect(ui, effect, x, y, size)
            if racer.sniff_ends is not None:
                _draw_ring(ui, x, y, size, ui.now * 1.5 % 1, theme.POND)
            _draw_ring(ui, x, y, size * 1.6, self.age(ui.now, figure.seat, "caught") / RING_S, theme.BARN)
            if figure.is_own:
                _draw_ring(ui, x, y, size, self.age(ui.now, figure.seat, "pick_up") / RING_S, theme.WHITE)
                self._draw_gain(ui, figure.seat, x, y - size)
                if (age := self.age(ui.now, figure.seat, "trapped")) < TRAPPED_S:
                    is_shared = sum(each.is_own for each in figures) > 1
                    _draw_trapped(ui, camera.extent(), y, age, figure.name * is_shared)

    def _draw_gain(self, ui: Ui, seat: int, x: float, y: float) -> None:
        if (age := self.age(ui.now, seat, "score")) < RISING_S:
            bubble = Rect(x - 28, y - 16 - 40 * age * (not ui.is_calm), 56, 32)
            ui.box(bubble, theme.HEDGE, 16)
            gain = f"+{self._latest[seat, 'score'].gain}"
            ui.text(bubble, gain, theme.HEADING, theme.WHITE, bold=True, align="center")

    def follow_clock(self, race: RaceState, time: int) -> None:
        second = time // SECOND
        if self._second is None or second > self._second:
            self._second = second
            if -COUNTDOWN <= time < SECOND:
                self._sound.play("go" if second == 0 else "count")
            elif race.limit is not None and 0 < race.limit // SECOND - second <= LAST_SECONDS and time > 0:
                self._sound.play("tick")


def _draw_ring(ui: Ui, x: float, y: float, size: float, share: float, colour: theme.Colour) -> None:
    if share < 1:
        ui.disc(x, y, size * (0.8 if ui.is_calm else 0.5 + share), theme.faded(colour, 1 - share), outline=5)


def _draw_trapped(ui: Ui, area: Rect, mouse_y: float, age: float, name: str) -> None:
    """A red flash, and the words well away from the mouse."""
    word, sentence = wording.trapped()
    if age < 1:
        ui.box(area, theme.faded(theme.BARN, 0.8 * (1 - age)), 0, outline=22)
    x, y = area.centre[0], area.y + area.height * (0.2 if mouse_y > area.centre[1] - 20 else 0.8)
    width = ui.width_of(sentence, theme.BODY) + 48
    sign = Rect(x - width / 2, y - 44, width, 88).inset(-12 * ui.pop(age))
    ui.layer()
    ui.box(sign.inset(-4), theme.WHITE, 20)
    ui.box(sign, theme.BARN, 16)
    sign = sign.inset(12, 8)
    ui.text(sign.cut_bottom(26, 0), sentence, theme.BODY, theme.WHITE, align="center")
    ui.text(sign, f"{word} {name}".strip(), theme.TITLE, theme.WHITE, bold=True, align="center")


def _draw_effect(ui: Ui, effect: EffectArt, x: float, y: float, size: float) -> None:
    if not effect.circles:
        ui.picture((effect.draw,), x - size * 0.4, y - size * 0.4, size * 0.55)
        return
    for number in range(3):
        turn = tau * (number / 3 + (0 if ui.is_calm else ui.now * 1.2))
        ui.picture(
            (effect.draw,), x + size * 0.38 * cos(turn), y + size * (0.14 * sin(turn) - 0.45), size * 0.34
        )
