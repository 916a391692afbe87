"""The ends of a maze in text: letters on its squares, or notes beside it such as `start = (1, 1)`."""

import re
from collections.abc import Collection
from itertools import islice

from msgspec.structs import replace

from mouserace.files.contents import OPENING_CHARACTERS
from mouserace.files.reading import Reading
from mouserace.mazes.maze import MAX_GRANARIES

_STARTS, _GRANARIES = "SsAaPp", "GgEeBbFf"
MARKS = _STARTS + _GRANARIES

_NOTES = [
    re.compile(
        rf"\b(?:{names})\w*[\"']?\s?[:=][^\d\]}})]{{0,30}}(\d{{1,4}})[^\d\]}})]{{1,30}}(\d{{1,4}})", re.I
    )
    for names in ("start|entr", "end|goal|exit|finish|target")
]


def with_marks(reading: Reading, grid: str, symbols: Collection[str]) -> Reading:
    """`symbols` are those in the grid that are neither wall nor plain floor."""
    starts, granaries = (set(symbols) & set(letters) for letters in (_STARTS, _GRANARIES))
    if len({letter.upper() for letter in granaries}) > 1:  # One may be the exit and another an enemy.
        granaries = set()
    doubts = set(symbols) - starts - granaries
    return replace(
        reading, starts=find(starts, grid), granaries=find(granaries, grid), doubts=find(doubts, grid)
    )


def find(symbols: Collection[str], grid: str) -> tuple[int, ...]:
    """Up to one more than a maze may have granaries."""
    matches = re.finditer(f"[{re.escape(''.join(symbols))}]", grid) if symbols else ()
    return tuple(match.start() for match in islice(matches, MAX_GRANARIES + 1))


def with_noted_ends(reading: Reading, text: str) -> Reading:
    """A note may put x or the row first, and count from 0 or 1. It holds if only one of those ways fits."""
    around = text[:OPENING_CHARACTERS] + text[-OPENING_CHARACTERS:]
    notes = [(int(note[1]), int(note[2])) for pattern in _NOTES if (note := pattern.search(around))]
    if not notes or (reading.starts and reading.granaries):
        return reading
    ways = (
        [(note[first] - base, note[1 - first] - base) for note in notes]
        for first in (0, 1)
        for base in (0, 1)
    )
    fitting = {
        tuple(row * reading.cols + col for row, col in way)
        for way in ways
        if all(reading.is_floor(*position) for position in way)
    }
    if len(fitting) == 1 and len(notes) == 2:
        [(start, granary)] = fitting
        return replace(reading, starts=reading.starts or (start,), granaries=reading.granaries or (granary,))
    return replace(reading, doubts=reading.doubts + tuple(sorted(set().union(*fitting))))
