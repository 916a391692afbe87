"""Little tunes, synthesised."""

from array import array
from collections.abc import Sequence
from functools import cache
from time import perf_counter
from typing import Literal

from mouserace_client.home.preferences import Preferences
from mouserace_client.window.workarounds import audio

Tune = Literal["count", "go", "tick", "finish", "rival", "podium", "lose"]

_RATE = 22050
_BEAT, _ATTACK, _RELEASE = (round(seconds * _RATE) for seconds in (0.11, 0.005, 0.055))
"""In samples."""
_LARGEST_SHARE = 0.7
_LATENCY_S = 0.2
_TUNES: dict[Tune, tuple[tuple[int, int], ...]] = {
    # Semitones from concert A, and beats.
    "count": ((3, 2),),
    "go": ((15, 4),),
    "tick": ((10, 1),),
    "finish": ((3, 1), (7, 1), (10, 1), (15, 4)),
    "rival": ((7, 1), (12, 2)),
    "podium": ((-2, 1), (3, 1), (7, 1), (10, 2), (7, 1), (10, 1), (15, 6)),
    "lose": ((2, 2), (-1, 2), (-5, 4)),
}


class Sound:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._playing: list[tuple[float, float]] = []
        """When each tune will surely be over, and its peak."""

    def play(self, tune: Tune) -> None:
        values, now = self._preferences.values, perf_counter()
        if values.muted or not values.volume:
            return
        # Each tune takes a share of the range that the others leave, so that their sum never clips.
        self._playing = [(end, peak) for end, peak in self._playing if end > now]
        headroom = 1 - sum(peak for _, peak in self._playing)
        peak, wave = _LARGEST_SHARE * headroom * (values.volume / 100) ** 2, _wave(tune)
        self._playing.append((now + len(wave) / _RATE + _LATENCY_S, peak))
        scale = peak * 32767
        audio.play(array("h", [int(scale * sample) for sample in wave]).tobytes(), _RATE)


@cache
def _wave(tune: Tune) -> Sequence[float]:
    """The whole tune, with a peak of 1. Each note fades out under the start of the next."""
    wave = [0.0] * (sum(beats for _, beats in _TUNES[tune]) * _BEAT + _RELEASE)
    start = 0
    for pitch, beats in _TUNES[tune]:
        for index, sample in enumerate(_note(pitch, beats), start):
            wave[index] += sample
        start += beats * _BEAT
    peak = max(map(abs, wave))
    return array("f", [sample / peak for sample in wave])


def _note(pitch: int, beats: int) -> list[float]:
    """A triangle wave that starts sharply and dies away."""
    cycles_per_sample = 440 * 2 ** (pitch / 12) / _RATE
    envelope = _ramp(0, 1, _ATTACK) + _ramp(1, 0.2, beats * _BEAT - _ATTACK) + _ramp(0.2, 0, _RELEASE)
    return [level * (4 * abs(n * cycles_per_sample % 1 - 0.5) - 1) for n, level in enumerate(envelope)]


def _ramp(first: float, last: float, length: int) -> list[float]:
    return [first + (last - first) * n / length for n in range(length)]
