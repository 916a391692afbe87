"""Little tunes, synthesised."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from time import perf_counter
from typing import Literal

from mouserace_client.home.preferences import Preferences
from mouserace_client.window.ui import music, notes
from mouserace_client.window.workarounds import audio

Tune = Literal[
    "count",
    "go",
    "tick",
    "finish",
    "rival",
    "podium",
    "lose",
    "pick_up",
    "score",
    "caught",
    "trick",
    "overtake",
    "best",
]

_BEAT = round(0.11 * notes.RATE)
_LARGEST_SHARE = 0.7
_LATENCY_S = 0.2
_TUNES: dict[Tune, tuple[tuple[int, float], ...]] = {
    # Semitones from concert A, and beats.
    "count": ((3, 2),),
    "go": ((15, 4),),
    "tick": ((10, 1),),
    "finish": ((3, 1), (7, 1), (10, 1), (15, 4)),
    "rival": ((7, 1), (12, 2)),
    "podium": ((-2, 1), (3, 1), (7, 1), (10, 2), (7, 1), (10, 1), (15, 6)),
    "lose": ((2, 2), (-1, 2), (-5, 4)),
    "pick_up": ((19, 0.5), (24, 0.5)),
    "score": ((12, 0.5), (17, 0.5), (22, 1.5)),
    "caught": ((9, 0.5), (4, 0.5), (-3, 0.5), (-9, 2)),
    "trick": ((5, 0.4), (14, 0.4), (5, 0.4), (17, 0.8)),
    "overtake": ((8, 0.5), (20, 0.5)),
    "best": ((7, 1), (10, 1), (15, 1), (19, 1), (22, 5)),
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
        headroom = 1 - 2 * music.LOUDEST - sum(peak for _, peak in self._playing)
        peak, wave = _LARGEST_SHARE * headroom * (values.volume / 100) ** 2, _wave(tune)
        self._playing.append((now + len(wave) / notes.RATE + _LATENCY_S, peak))
        audio.play(notes.as_samples(wave, peak), notes.RATE)


@cache
def _wave(tune: Tune) -> Sequence[float]:
    pitches, lengths = (
        [pitch for pitch, _ in _TUNES[tune]],
        [round(beats * _BEAT) for _, beats in _TUNES[tune]],
    )
    return notes.mix(zip(accumulate(lengths, initial=0), lengths, pitches, strict=False))
