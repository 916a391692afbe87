"""Placing rivals, and the points that a game may work out once its race is over."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

import msgspec

from mouserace.rules.racers import Racer


class PlotResult(msgspec.Struct, frozen=True):
    corner: int
    side: int
    lost: int
    """The time that the others lost in it, on average."""
    points: int
    """For each of its makers."""


class Tally(NamedTuple):
    scores: dict[Racer, int]
    plots: list[PlotResult]


def placed[T](rivals: Iterable[T], rank: Callable[[T], tuple[int | Fraction, ...]]) -> list[tuple[int, T]]:
    """Each rival with its place, lowest `rank` first. Equals share a place, as in 1, 1, 3."""
    places: list[tuple[int, T]] = []
    for _, equals in groupby(sorted(rivals, key=rank), rank):
        place = len(places) + 1
        places += [(place, rival) for rival in equals]
    return places
