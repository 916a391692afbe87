"""The plots of a Patchwork maze: where they lie, and the doors that join them into one chain."""

from functools import cache
from math import isqrt
from typing import NamedTuple

from mouserace.mazes.maze import Maze

FEWEST_PLOTS, MOST_PLOTS = 6, 16
"""Fewer would be over too soon."""


class Plot(NamedTuple):
    corner: int
    """Its top left square."""
    side: int
    way_in: int
    way_out: int
    """Both doors are in the hedge around it."""

    def squares(self, cols: int) -> list[int]:
        return [self.corner + row * cols + col for row in range(self.side) for col in range(self.side)]


class Quilt(NamedTuple):
    rows: int
    cols: int
    plots: tuple[Plot, ...]
    """In the order in which they are run."""


@cache
def quilt_with(count: int) -> Quilt:
    """The chain winds to and fro. Few plots are larger, so that the race is about as long."""
    side, across = 9 if count < 11 else 7, isqrt(count - 1) + 1
    pitch = side + 1
    rows, cols = -(-count // across) * pitch + 1, across * pitch + 1
    plots, way_in = [], cols
    for number in range(count):
        row, along = divmod(number, across)
        col = across - 1 - along if row % 2 else along
        corner, last = (row * pitch + 1) * cols + col * pitch + 1, side - 1
        is_in_at_the_top = way_in < corner + cols
        if along == across - 1:  # down, at the end of a row
            way_out = corner + side * cols + (0 if row % 2 else last)
        else:
            way_out = corner + (last * cols if is_in_at_the_top else 0) + (-1 if row % 2 else side)
        plots.append(Plot(corner, side, way_in, way_out))
        way_in = way_out
    return Quilt(rows, cols, tuple(plots))


def plots_of(maze: Maze) -> tuple[Plot, ...]:
    """None unless it has the outline of a quilt."""
    for rows, cols, plots in map(quilt_with, range(FEWEST_PLOTS, MOST_PLOTS + 1)):
        if (rows, cols, plots[0].way_in, (plots[-1].way_out,)) == (
            maze.rows,
            maze.cols,
            maze.start,
            maze.granaries,
        ):
            return plots
    return ()
