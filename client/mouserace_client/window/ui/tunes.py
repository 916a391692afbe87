"""The little tunes, which the guest page plays too, and turning notes into samples."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from operator import add
from typing import Literal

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
    "key",
    "gate",
    "locked",
    "arrow",
    "ice",
    "burrow",
    "trapped",
]

TUNES: dict[Tune, tuple[tuple[int, float], ...]] = {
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
    "key": ((15, 0.5), (19, 0.5), (22, 0.5), (27, 2)),
    "gate": ((-2, 0.6), (5, 0.6), (10, 1.5)),
    "locked": ((-14, 0.6), (-15, 1)),
    "arrow": ((10, 0.3), (15, 0.4)),
    "ice": ((31, 0.3), (29, 0.3), (27, 0.3), (26, 0.8)),
    "burrow": ((7, 0.3), (0, 0.3), (-7, 0.6), (5, 0.3), (17, 0.6)),
    "trapped": ((1, 1.5), (0, 1.5), (-1, 1.5), (-8, 4)),
}


RATE = 22050
_ATTACK, _RELEASE = round(0.005 * RATE), round(0.055 * RATE)
"""In samples."""


def mix(notes: Iterable[tuple[int, int, int]]) -> Sequence[float]:
    """Each note is its start and length in samples, and its semitones from concert A. The peak is 1."""
    wave: list[float] = []
    for start, length, pitch in notes:
        note = _note(pitch, length)
        wave += [0.0] * (start + len(note) - len(wave))
        wave[start : start + len(note)] = map(add, wave[start : start + len(note)], note, strict=False)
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
