"""Places, in a race and in a cup."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")


def placed(rivals: Iterable[T], rank: Callable[[T], tuple[int, ...]]) -> list[tuple[int, T]]:
    """Each rival with its place, lowest `rank` first. Equals share a place, as in 1, 1, 3."""
    places: list[tuple[int, T]] = []
    for _, equals in groupby(sorted(rivals, key=rank), rank):
        place = len(places) + 1
        places += [(place, rival) for rival in equals]
    return places
