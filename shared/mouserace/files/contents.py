"""What every reader starts from: a file's bytes, and the same as lines of text."""

import io
import json
import re
from functools import cached_property

from mouserace.mazes.maze import MAX_SIDE
from mouserace.problem import Problem, translatable

MAX_LINES = MAX_SIDE**2 // 2
"""Twice what the wordiest format, with a line to a micromouse cell, needs for the largest maze."""

OPENING_CHARACTERS = 1 << 15


class Contents:
    def __init__(self, data: bytes, walls: tuple[str, ...] = ()) -> None:
        self.data = data
        self.walls = walls
        """The tokens that the user says are wall."""

    @cached_property
    def text(self) -> str:
        """Bytes that do not decode may only be in a title, so they are no cause to refuse the file."""
        encoding = json.detect_encoding(self.data)
        return io.TextIOWrapper(io.BytesIO(self.data), encoding, errors="replace").read()

    @cached_property
    def lines(self) -> list[str]:
        """Without trailing spaces, which editors add and trim unasked."""
        if self.text.count("\n") > MAX_LINES:
            raise Problem(translatable("The file has too many lines to be a maze."))
        return [line.rstrip() for line in self.text.removesuffix("\n").split("\n")]

    def opening(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Look for what gives a format away. It comes early, though maybe under a title."""
        return pattern.search(self.text, 0, OPENING_CHARACTERS)

    def line_at(self, offset: int) -> int:
        """The index in `lines` of a place in `text`."""
        return self.text.count("\n", 0, offset)

    def filled_lines(self, first: int) -> range:
        """The indexes of the lines from `first` on, less the blank ones at either end."""
        stop = len(self.lines)
        while stop > first and not self.lines[stop - 1]:
            stop -= 1
        while first < stop and not self.lines[first]:
            first += 1
        return range(first, stop)
