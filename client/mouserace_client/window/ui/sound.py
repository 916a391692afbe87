"""Playing tunes."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from mouserace_client.clock import local_seconds
from mouserace_client.home.preferences import Preferences
from mouserace_client.window.ui import music, tunes
from mouserace_client.window.ui.tunes import TUNES, Tune
from mouserace_client.window.workarounds import audio

_BEAT = round(0.11 * tunes.RATE)
_LARGEST_SHARE = 0.7
_LATENCY_S = 0.2


class Sound:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._playing: list[tuple[float, float]] = []
        """When each tune will surely be over, and its peak."""

    def play(self, tune: Tune) -> None:
        values, now = self._preferences.values, local_seconds()
        if values.muted or not values.volume:
            return
        # Each tune takes a share of the range that the others leave, so that their sum never clips.
        self._playing = [(end, peak) for end, peak in self._playing if end > now]
        headroom = 1 - 2 * music.LOUDEST - sum(peak for _, peak in self._playing)
        peak, wave = _LARGEST_SHARE * headroom * (values.volume / 100) ** 2, _wave(tune)
        self._playing.append((now + len(wave) / tunes.RATE + _LATENCY_S, peak))
        audio.play(tunes.as_samples(wave, peak), tunes.RATE)


@cache
def _wave(tune: Tune) -> Sequence[float]:
    pitches, lengths = (
        [pitch for pitch, _ in TUNES[tune]],
        [round(beats * _BEAT) for _, beats in TUNES[tune]],
    )
    return tunes.mix(zip(accumulate(lengths, initial=0), lengths, pitches, strict=False))
