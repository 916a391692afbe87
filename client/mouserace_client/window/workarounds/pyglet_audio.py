"""Playing samples on Windows and macOS, with pyglet. Never run on either."""

import wave
from contextlib import suppress
from io import BytesIO

import pyglet
from pyglet.media import Player
from pyglet.media.codecs.wave import WaveSource


def play(samples: bytes, rate: int) -> None:
    source = WaveSource("tune.wav", _as_wave_file(samples, rate))  # type: ignore[no-untyped-call]
    with suppress(Exception):  # each driver has exceptions of its own for a device that has gone
        player = Player()
        player.queue(source)
        player.play()
        pyglet.clock.schedule_once(_delete, source.duration + 1, player)


def _as_wave_file(samples: bytes, rate: int) -> BytesIO:
    """pyglet has no public source of plain samples."""
    file = BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, rate, 0, "NONE", ""))
        writer.writeframes(samples)
    file.seek(0)
    return file


def _delete(_: float, player: Player) -> None:
    with suppress(Exception):
        player.delete()
