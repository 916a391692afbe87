"""Where a picture's rows of squares lie. Columns are found as the rows of the picture flipped."""

import cmath
import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from operator import mul
from typing import NamedTuple

from PIL import Image, ImageChops

from mouserace.files.imaging.masks import flipped, row_means, runs
from mouserace.mazes.maze import MAX_SIDE

_MOST_EDGES = 120
_LEAST_RHYTHM, _NEAR_THE_BEST = 0.6, 0.78
_THIN = 0.6
"""Walls up to this share of a corridor's width are lines."""
_THICKEST = 3
"""How many times as wide as a corridor a wall may be."""
_LEAST_PITCH = 1.9
_SOLID = 135
"""A row of pixels whose mean is over this runs along a wall."""

Edges = Sequence[tuple[int, int]]
"""The places where walls begin or end, each with how much of the picture's width does so."""


class Axis(NamedTuple):
    bounds: list[float]
    """Between the rows of squares, in pixels, with the outside of the first and the last."""
    has_lines: bool = False
    """Whether every other row is a thin line, from the first on."""

    @property
    def pitch(self) -> float:
        """The pixels from one corridor, or one block, to the next."""
        return (self.bounds[-1] - self.bounds[0]) / (len(self.bounds) - 1) * (1 + self.has_lines)

    def moved(self, pixels: int) -> Axis:
        return self._replace(bounds=[bound + pixels for bound in self.bounds])

    def square_at(self, pixel: float) -> int:
        """A pixel outside counts as in the outer wall."""
        return max(0, min(len(self.bounds) - 2, bisect(self.bounds, pixel) - 1))


def blocks(mask: Image.Image) -> Axis | None:
    """Rows of one height."""
    begins, ends = _edges(mask)
    # Grid lines between the blocks set the two kinds a little apart, so they count both singly and together.
    number = _rhythm([begins, ends, [*begins, *ends]], mask.height, _LEAST_PITCH)
    return even(mask.height, number) if number else None


def distinct(mask: Image.Image) -> Axis:
    """A row of squares for each run of like rows of pixels, as enlarging without smoothing leaves them."""
    return Axis([0, *sorted({y for edges in _edges(mask) for y, _ in edges}), mask.height])


def even(pixels: int, number: int) -> Axis:
    return Axis([pixels * row / number for row in range(number + 1)])


def corridors(mask: Image.Image) -> Axis | None:
    """Walls of one thickness and corridors of another, by turns. The outer walls may differ."""
    solid = runs(bytes(mean > _SOLID for mean in row_means(mask)))
    if len(solid) < 2 or max(solid[0][0], mask.height - solid[-1][1]) > 2:
        return None
    first, last, wall = solid[0][1], solid[-1][0], _thickness(mask)
    inner = [[edge for edge in edges if first + 1 < edge[0] < last - 1] for edges in _edges(mask)]
    number = _rhythm(inner, last - first + wall, wall + max(_LEAST_PITCH, wall / _THICKEST))
    if not number:
        return None
    pitch = (last - first + wall) / number
    bounds = [first + pitch * cell + offset for cell in range(number + 1) for offset in (-wall, 0)]
    bounds[0], bounds[-1] = max(0, bounds[0]), min(mask.height, bounds[-1])
    return Axis(bounds, has_lines=wall <= _THIN * (pitch - wall))


def _edges(mask: Image.Image) -> tuple[Edges, Edges]:
    upper, lower = mask.crop((0, 0, mask.width, mask.height - 1)), mask.crop((0, 1, *mask.size))
    begins, ends = (
        [(y, mean) for y, mean in enumerate(row_means(change), 1) if mean]
        for change in (ImageChops.subtract(lower, upper), ImageChops.subtract(upper, lower))
    )
    return begins, ends


def _rhythm(kinds: Sequence[Edges], length: float, least_pitch: float) -> int | None:
    """Into how many equal parts to divide the length, so that edges of a kind all fall alike in theirs."""
    kinds = [sorted(edges, key=lambda edge: -edge[1])[:_MOST_EDGES] for edges in kinds]
    total = sum(weight for edges in kinds for _, weight in edges)
    if not total:
        return None

    numbers = range(2, min(MAX_SIDE, int(length / least_pitch)) + 1)
    agreements = zip(*(_agreements(edges, length) for edges in kinds), strict=True)
    scores = {number: sum(each) / total for number, each in zip(numbers, agreements, strict=False)}
    # Halves and thirds of the true part agree as well as it does, so take the fewest that is near the best.
    good = max(_LEAST_RHYTHM, _NEAR_THE_BEST * max(scores.values(), default=0))
    peaks = (number for number, score in scores.items() if score >= max(good, scores.get(number + 1, 0)))
    return next(peaks, None)


def _agreements(edges: Edges, length: float) -> Iterator[float]:
    """With two parts, then three, and so on: the size of each term of the edges' Fourier series."""
    turns = [cmath.rect(1, math.tau * y / length) for y, _ in edges]
    terms = [weight * turn for (_, weight), turn in zip(edges, turns, strict=True)]
    while True:
        terms = list(map(mul, terms, turns, strict=False))
        yield abs(sum(terms))


def _thickness(mask: Image.Image) -> float:
    """Of a level wall: the mean of the common short runs down some of the columns."""
    columns = flipped(mask.resize((min(mask.width, 61), mask.height), Image.Resampling.NEAREST))
    pixels, height = columns.tobytes(), mask.height
    lengths = sorted(
        end - begin
        for top in range(0, len(pixels), height)
        for begin, end in runs(pixels[top : top + height])
        if begin > 0 and end < height
    ) or [1]
    usual = lengths[len(lengths) // 3]
    near = [length for length in lengths if abs(length - usual) <= 1]
    return sum(near) / len(near)
