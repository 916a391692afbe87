"""Quiet music for the lobby and the race. It is played a bar at a time, so it can stop or change at any."""

from collections.abc import Callable
from functools import lru_cache
from threading import Thread
from typing import Literal, NamedTuple

import pyglet

from mouserace.rules.settings import Phase
from mouserace_client.home.preferences import Preferences
from mouserace_client.window.ui import tunes
from mouserace_client.window.workarounds import audio

Piece = Literal["lobby", "race"]
LOUDEST = 0.12
"""Of the whole range. A bar's last note rings on under the next, so music can take twice this."""
BEATS = 8
_PIECES: dict[Phase | None, Piece] = {"lobby": "lobby", "results": "lobby", "race": "race"}
"""The countdown is silent, and so is the start screen."""


class _Score(NamedTuple):
    beat_s: float
    bars: list[str]
    """Each is its bass note, and then a note or a rest for each beat, in semitones from concert A."""


_SCORES: dict[Piece, _Score] = {
    "lobby": _Score(
        0.27,
        [
            "-21  7 . 10 . 12 10 7 .",
            "-24  3 . 7 . 5 3 0 .",
            "-28  0 . 3 5 8 . 7 5",
            "-26  5 . . -2 2 . 5 .",
            "-21  7 . 10 . 15 . 12 10",
            "-24  12 . 7 . 3 5 7 .",
            "-26  5 7 5 2 -2 . 2 .",
            "-21  3 . . . . . . .",
        ],
    ),
    "race": _Score(
        0.18,
        [
            "-21  3 . 3 7 10 . 7 .",
            "-21  12 10 7 . 10 . . .",
            "-28  8 . 8 12 15 . 12 .",
            "-26  10 8 7 5 2 . . .",
            "-24  0 . 3 7 12 . 7 .",
            "-28  8 7 5 . 8 . 12 .",
            "-26  10 . 5 . 2 5 8 5",
            "-21  7 . 3 . 3 . . .",
        ],
    ),
}


class Music:
    """It keeps time by pyglet's clock, so that it costs an idle screen no frames."""

    def __init__(self, preferences: Preferences, phase: Callable[[], Phase | None]) -> None:
        """`phase` gives that of the room that we are in."""
        self._preferences = preferences
        self._phase = phase
        self._is_playing = False
        self._piece: Piece | None = None
        self._bar = 0

    def update(self) -> None:
        if not self._is_playing:
            self._play_bar(0)

    def _play_bar(self, _: float) -> None:
        values = self._preferences.values
        piece = None if values.muted or not values.music_volume else _PIECES.get(self._phase())
        self._bar = self._bar + 1 if piece == self._piece else 0
        self._piece, self._is_playing = piece, piece is not None
        if piece:
            score = _SCORES[piece]
            pyglet.clock.schedule_once(self._play_bar, BEATS * score.beat_s)
            if self._bar:  # the first is a rest, in which the next is made
                audio.play(_bar(piece, (self._bar - 1) % len(score.bars), values.music_volume), tunes.RATE)
            following = piece, self._bar % len(score.bars), values.music_volume
            Thread(target=_bar, args=following, daemon=True).start()


@lru_cache(maxsize=16)
def _bar(piece: Piece, number: int, volume: int) -> bytes:
    score = _SCORES[piece]
    beat, (bass, *tune) = round(score.beat_s * tunes.RATE), score.bars[number].split()
    played = [(n * beat, beat, int(pitch)) for n, pitch in enumerate(tune) if pitch != "."]
    played += [(n * beat, beat, int(bass) + 7 * (n % 4 == 2)) for n in range(0, BEATS, 2)]
    return tunes.as_samples(tunes.mix(played), LOUDEST * volume / 100)
