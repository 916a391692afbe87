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

_NUMBER = r"[^-+*/\d\]})]{,30}(\d{1,4})"
"""No arithmetic: `(rows - 1, cols - 1)` is not the place 1, 1."""
_NOTES = [
    re.compile(rf"\b(?:{names})\w*[\"']?\s?[:=]{_NUMBER}(?!\d){_NUMBER}", re.IGNORECASE)
    for names in ("start|entr|source|src", "end|goal|exit|finish|target|dest")
]

Notes = list[tuple[int, int]]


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


def noted_ends(text: str) -> Notes:
    """The start and then the granary, as far as they are noted."""
    around = text[:OPENING_CHARACTERS] + text[-OPENING_CHARACTERS:]
    return [(int(note[1]), int(note[2])) for pattern in _NOTES if (note := pattern.search(around))]


def ways_to_fit(notes: Notes, reading: Reading) -> set[tuple[int, ...]]:
    """The squares that the notes may mean: with the row or x first, and counting from 0 or 1."""
    ways = (
        [(note[first] - base, note[1 - first] - base) for note in notes]
        for first in (0, 1)
        for base in (0, 1)
    )
    return {
        tuple(row * reading.cols + col for row, col in way)
        for way in ways
        if all(reading.is_floor(*position) for position in way)
    }


def with_noted_ends(reading: Reading, notes: Notes) -> Reading:
    """They hold if they fit in only one way. If they fit in none, the gaps must not pass for the ends."""
    if not notes or (reading.starts and reading.granaries):
        return reading
    fitting = ways_to_fit(notes, reading)
    if len(fitting) == 1 and len(notes) == 2:
        [(start, granary)] = fitting
        return replace(reading, starts=reading.starts or (start,), granaries=reading.granaries or (granary,))
    likely = set().union(*(reading.gaps() if len(notes) == 2 and not fitting else fitting))
    return replace(reading, doubts=reading.doubts + tuple(sorted(likely)))
