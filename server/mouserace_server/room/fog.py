"""Which squares each player may know in fog."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import reduce
from itertools import takewhile
from math import ceil
from operator import and_

from msgspec.structs import replace

from mouserace.mazes.maze import SIGHT, Maze
from mouserace.mazes.paths import Paths
from mouserace.mazes.pieces import square_of
from mouserace.mazes.square_set import SquareSet
from mouserace.rules.things import Thing
from mouserace_server.room.news import NewsLog, Sight

HOLD_S = 1.7
"""A player's client knows the floor this far ahead, so that a link that stalls does not stop their mouse."""
SCOUT_EVERY = 4
"""Steps."""
MOST_SCOUTED = 400
"""Squares."""


def _add_new(to: SquareSet, squares: Iterable[int]) -> list[int]:
    """Returns those that were not there."""
    new = [square for square in squares if square not in to]
    for square in new:
        to.add(square)
    return new


class Fog:
    """A racer knows what they have seen, and enough to predict by. The rest know what all racers have seen.

    A watcher's screen may be the television that the racers sit before, so it gets no margin, and no thing
    that comes and goes.
    """

    def __init__(self, maze: Maze, speed: int, starts: Mapping[int, int], news: NewsLog) -> None:
        """`starts` has each racer's square, by seat."""
        self._maze = maze
        self._news = news
        self._reach = SIGHT + ceil(speed / 4)  # a little past sight, where the lantern is about to shine
        self._known = {seat: SquareSet() for seat in starts}
        self._seen = {seat: SquareSet() for seat in starts}
        """By seat, of those who are still racing."""
        for seat, start in starts.items():
            self._learn(seat, maze.around(start, self._reach))
            _add_new(self._seen[seat], maze.around(start, SIGHT))
        self._common = reduce(and_, self._seen.values()) | SquareSet()
        self._noticed: defaultdict[int, set[int]] = defaultdict(set)
        """By seat, the lasting things that it has seen."""

    def look(self, seat: int, previous: int, square: int) -> None:
        """A mouse has stepped from `previous` to `square`."""
        around = self._maze.around
        known = self._learn(seat, around(square, self._reach) - around(previous, self._reach))
        seen = _add_new(self._seen[seat], around(square, SIGHT) - around(previous, SIGHT))
        by_all = (near for near in seen if all(near in other for other in self._seen.values()))
        for squares, to in ((known, seat), (_add_new(self._common, by_all), None)):
            if squares:
                self._news.add(Sight(squares, to), len(squares))

    def scout(self, seat: int, pose: int, paths: Paths, speed: float) -> None:
        """Tells a racer's client of the floor that its mouse could reach before it hears from us again."""
        reach = ceil(speed * HOLD_S) + SCOUT_EVERY
        ahead = (
            square_of(near) for near, steps in paths.flood([pose], MOST_SCOUTED).items() if steps <= reach
        )
        if squares := self._learn(seat, ahead):
            self._news.add(Sight(squares, seat), len(squares))

    def _learn(self, seat: int, squares: Iterable[int]) -> list[int]:
        """Returns what is new. A client cannot predict a burrow without its twin."""
        new = _add_new(self._known[seat], squares)
        return new + _add_new(self._known[seat], map(self._maze.twin, new)) if self._maze.pieces else new

    def retire(self, seat: int) -> None:
        """The others may all have seen squares that this one had not."""
        del self._seen[seat]
        if not self._seen:
            return
        first, *others = self._seen.values()
        shared = first - self._common
        for other in others:
            shared &= other
        if size := len(shared):
            self._common |= shared
            self._news.add(Sight(shared, None), size)

    def known_to(self, seat: int) -> SquareSet:
        return self._common | self._known.get(seat, SquareSet())

    def seen_by(self, seat: int) -> SquareSet:
        """What a client may show."""
        return self._common | self._seen.get(seat, SquareSet())

    def sight(self, seat: int, standing_on: int | None) -> Container[int]:
        """The squares on which a player may see rivals."""
        if standing_on is None or seat not in self._seen:
            return self._common
        return self._maze.around(standing_on, self._reach)

    def seen_of(
        self, things: Iterable[Thing], seat: int, standing_on: int | None, lasting: Container[int]
    ) -> Iterator[Thing]:
        """As much of each thing as a player may see. Those that are `lasting` stay seen."""
        sight, noticed = self.sight(seat, standing_on), self._noticed[seat]
        for thing in things if seat in self._seen else (each for each in things if each.id in lasting):
            if thing.square in sight or thing.id in noticed:
                if thing.id in lasting:
                    noticed.add(thing.id)
                path = thing.path and tuple(takewhile(sight.__contains__, thing.path))
                yield thing if path == thing.path else replace(thing, path=path)
