"""Playing something out in time, with pause, speed and a timeline."""

from collections.abc import Mapping, Sequence
from functools import partial

from mouserace.rules.clock import SECOND
from mouserace_client.language import _
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action, Control
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
WIDE_SPEEDS = (0.125, *SPEEDS, 32, 64)


class Playback:
    def __init__(self, rate: float, speeds: Sequence[float] = SPEEDS) -> None:
        """`rate` is how far the position moves in a second at the usual speed."""
        self.position: float = 0
        self.end = 1
        self.is_playing = False
        self._rate = rate
        self._speeds, self._speed = speeds, speeds.index(1)
        self._updated_at: int | None = None

    @property
    def is_over(self) -> bool:
        return self.position >= self.end

    def restart(self, end: int) -> None:
        self.position, self.end, self.is_playing, self._updated_at = 0, max(1, end), True, None

    def update(self, now: int) -> None:
        if self.is_playing:
            self.skip((now - (self._updated_at or now)) / SECOND * self._rate * self._speeds[self._speed])
            self.is_playing = not self.is_over
        self._updated_at = now if self.is_playing else None

    def skip(self, distance: float) -> None:
        self._seek(self.position + distance)

    def single_steps(self, stride: int = 1) -> dict[str, Action]:
        """The buttons for `describe_timeline` that pause and move one stride back or on."""

        def step(way: int) -> None:
            self.is_playing = False
            self._seek((way * self.position // stride + 1) * stride * way)

        return {_("Step back"): partial(step, -1), _("Step"): partial(step, 1)}

    def describe_timeline(self, ui: Ui, row: Rect, skips: Mapping[str, Action]) -> None:
        """`skips` has a way back and a way on, by their labels."""
        if self.is_playing:
            ui.animate()
        ui.button(
            row.cut_left(140), _("Pause") if self.is_playing else _("Play"), self._toggle, "Enter", "primary"
        )
        for (label, action), key in zip(skips.items(), ("Left", "Right"), strict=True):
            ui.button(row.cut_left(92, 4), label, action, key)
        row.cut_left(UNIT, 4)
        bar = row.inset(10, 0)
        ui.add(
            Control(
                row, "timeline", drag=lambda x, _y, _button: self._seek((x - bar.x) / bar.width * self.end)
            )
        )
        track, done = bar.centred(bar.width, 10), bar.width * self.position / self.end
        ui.box(track, theme.STRAW, 5)
        ui.box(Rect(track.x, track.y, done, track.height), theme.BARN, 5)
        ui.disc(track.x + done, track.centre[1], 11, theme.BARN)
        ui.disc(track.x + done, track.centre[1], 5, theme.WHITE)

    def describe_speed(self, ui: Ui, row: Rect) -> None:
        slower, speed, faster = row.columns(3, 4)
        ui.button(slower, _("Slow"), partial(self._change_speed, -1), "Down")
        ui.text(speed, f"{self._speeds[self._speed]}×", theme.BODY, bold=True, align="center")
        ui.button(faster, _("Fast"), partial(self._change_speed, 1), "Up")

    def _seek(self, position: float) -> None:
        self.position = max(0, min(self.end, position))

    def _toggle(self) -> None:
        self.is_playing = not self.is_playing
        if self.is_playing and self.is_over:
            self.position = 0

    def _change_speed(self, step: int) -> None:
        self._speed = max(0, min(len(self._speeds) - 1, self._speed + step))
