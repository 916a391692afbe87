"""Notes as samples."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from operator import add

RATE = 22050
_ATTACK, _RELEASE = round(0.005 * RATE), round(0.055 * RATE)
"""In samples."""


def mix(notes: Iterable[tuple[int, int, int]]) -> Sequence[float]:
    """Each note is its start and length in samples, and its semitones from concert A. The peak is 1."""
    wave: list[float] = []
    for start, length, pitch in notes:
        note = _note(pitch, length)
        wave += [0.0] * (start + len(note) - len(wave))
        wave[start : start + len(note)] = map(add, wave[start : start + len(note)], note)
    peak = max(map(abs, wave))
    return array("f", [sample / peak for sample in wave])


def as_samples(wave: Sequence[float], peak: float) -> bytes:
    scale = peak * 32767
    return array("h", [int(scale * sample) for sample in wave]).tobytes()


@cache
def _note(pitch: int, length: int) -> Sequence[float]:
    """A triangle wave that starts sharply and dies away, under the start of the next note."""
    cycles_per_sample = 440 * 2 ** (pitch / 12) / RATE
    envelope = _ramp(0, 1, _ATTACK) + _ramp(1, 0.2, length - _ATTACK) + _ramp(0.2, 0, _RELEASE)
    return array(
        "f", [level * (4 * abs(n * cycles_per_sample % 1 - 0.5) - 1) for n, level in enumerate(envelope)]
    )


def _ramp(first: float, last: float, length: int) -> list[float]:
    return [first + (last - first) * n / length for n in range(length)]
