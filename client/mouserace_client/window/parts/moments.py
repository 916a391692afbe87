"""What has just happened in a race. Each moment gets a sound, and a little motion where it happened."""

from collections.abc import Iterator, Sequence
from math import cos, sin, tau
from time import perf_counter
from typing import NamedTuple

from mouserace.protocol.events import RacerState, RaceState
from mouserace.rules.clock import COUNTDOWN, SECOND
from mouserace_client.window.art import icons
from mouserace_client.window.art.things import TRICKS
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.board.figures import Figure, figure_size
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.sound import Sound
from mouserace_client.window.ui.tunes import Tune
from mouserace_client.window.ui.widgets import Ui

LAST_SECONDS = 10
RING_S, RISING_S = 0.35, 0.9


class _Moment(NamedTuple):
    at: float
    gain: int


class Moments:
    """One for each race. It finds them by comparing each state with the last."""

    def __init__(self, sound: Sound, *, has_tricks: bool) -> None:
        self.has_tricks = has_tricks
        self._sound = sound
        self._second: int | None = None
        self._racers: dict[int, RacerState] = {}
        self._places: dict[int, int] = {}
        self._latest: dict[tuple[int, Tune], _Moment] = {}

    def age(self, now: float, seat: int, kind: Tune) -> float:
        """Seconds since that last happened to that mouse."""
        moment = self._latest.get((seat, kind))
        return max(0, now - moment.at) if moment else float("inf")

    def follow(self, race: RaceState, places: dict[int, int], time: int, own: set[int]) -> None:
        self._follow_clock(race, time)
        if race.racers is self._racers and places is self._places:
            return
        heard, is_spectator = set[Tune](), own.isdisjoint(race.racers)
        for seat in race.racers.keys() & self._racers.keys():
            old, new = self._racers[seat], race.racers[seat]
            has_overtaken = places.get(seat, 0) < self._places.get(seat, 0) and seat in places
            for kind in _changes(old, new, has_overtaken=has_overtaken):
                self._latest[seat, kind] = _Moment(perf_counter(), (new.score or 0) - (old.score or 0))
                if seat in own or (is_spectator and kind == "caught"):
                    heard.add(kind)
                elif kind == "finish":
                    heard.add("rival")
        self._racers, self._places = race.racers, places
        for tune in heard - {"rival", "overtake"} if heard & {"finish", "lose"} else heard:
            self._sound.play(tune)

    def draw(self, ui: Ui, camera: Camera, figures: Sequence[Figure], time: int) -> None:
        size = figure_size(camera)
        for figure in figures:
            racer, (x, y) = self._racers.get(figure.seat), camera.point(figure.row, figure.col)
            if racer is None or racer.outcome != "racing":
                continue
            if 0 < time < racer.gait.wait:
                _draw_dizziness(ui, x, y - size * 0.45, size)
            elif racer.gait.pace_at(time) != racer.gait.pace:
                is_dash = racer.gait.pace_at(time) < racer.gait.pace
                ui.picture(
                    (TRICKS["dash" if is_dash else "mud"],), x - size * 0.4, y - size * 0.4, size * 0.55
                )
            if racer.sniff_ends is not None:
                _draw_ring(ui, x, y, size, ui.now * 1.5 % 1, theme.POND)
            _draw_ring(ui, x, y, size * 1.6, self.age(ui.now, figure.seat, "caught") / RING_S, theme.BARN)
            if figure.is_own:
                _draw_ring(ui, x, y, size, self.age(ui.now, figure.seat, "pick_up") / RING_S, theme.WHITE)
                self._draw_gain(ui, figure.seat, x, y - size)

    def _draw_gain(self, ui: Ui, seat: int, x: float, y: float) -> None:
        if (age := self.age(ui.now, seat, "score")) < RISING_S:
            bubble = Rect(x - 28, y - 16 - 40 * age * (not ui.is_calm), 56, 32)
            ui.box(bubble, theme.HEDGE, 16)
            gain = f"+{self._latest[seat, 'score'].gain}"
            ui.text(bubble, gain, theme.HEADING, theme.WHITE, bold=True, align="center")

    def _follow_clock(self, race: RaceState, time: int) -> None:
        second = time // SECOND
        if self._second is None or second > self._second:
            self._second = second
            if -COUNTDOWN <= time < SECOND:
                self._sound.play("go" if second == 0 else "count")
            elif race.limit is not None and 0 < race.limit // SECOND - second <= LAST_SECONDS and time > 0:
                self._sound.play("tick")


def _changes(old: RacerState, new: RacerState, *, has_overtaken: bool) -> Iterator[Tune]:
    if new.outcome != old.outcome:
        yield "finish" if new.outcome == "finished" else "lose"
    if new.gait.wait > old.gait.wait:
        yield "caught"
    if new.carrying > old.carrying:
        yield "pick_up"
    if (new.score or 0) > (old.score or 0):
        yield "score"
    if new.trick and not old.trick:
        yield "trick"
    if has_overtaken:
        yield "overtake"


def _draw_ring(ui: Ui, x: float, y: float, size: float, share: float, colour: theme.Colour) -> None:
    if share < 1:
        ui.disc(x, y, size * (0.8 if ui.is_calm else 0.5 + share), theme.faded(colour, 1 - share), outline=5)


def _draw_dizziness(ui: Ui, x: float, y: float, size: float) -> None:
    for number in range(3):
        turn = tau * (number / 3 + (0 if ui.is_calm else ui.now * 1.2))
        ui.picture((icons.star, True), x + size * 0.38 * cos(turn), y + size * 0.14 * sin(turn), size * 0.34)
