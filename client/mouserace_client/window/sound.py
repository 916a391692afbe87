"""Little tunes, synthesised."""

from functools import cache
from typing import Literal

import pyglet

from mouserace_client.home.preferences import Preferences

Tune = Literal["count", "go", "tick", "finish", "rival", "podium", "lose"]

_BEAT_S = 0.11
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

    def play(self, tune: Tune) -> None:
        values, delay = self._preferences.values, 0.0
        if values.muted or not values.volume:
            return
        for pitch, beats in _TUNES[tune]:
            pyglet.clock.schedule_once(_sound_note, delay, pitch, beats, (values.volume / 100) ** 2)
            delay += beats * _BEAT_S


def _sound_note(_: float, pitch: int, beats: int, volume: float) -> None:
    player = pyglet.media.Player()
    player.volume = volume
    player.queue(_note(pitch, beats))
    player.play()
    pyglet.clock.schedule_once(lambda _: player.delete(), 2)


@cache
def _note(pitch: int, beats: int) -> "pyglet.media.StaticSource":
    from pyglet.media import synthesis

    fade = synthesis.ADSREnvelope(0.005, beats * _BEAT_S, _BEAT_S / 3, 0.2)
    return pyglet.media.StaticSource(
        synthesis.Triangle((beats + 0.5) * _BEAT_S, round(440 * 2 ** (pitch / 12)), 22050, fade)
    )
