"""Which squares each player may know in fog."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import reduce
from itertools import takewhile
from math import ceil
from operator import and_

from msgspec.structs import replace

from mouserace.mazes.maze import SIGHT, Maze
from mouserace.mazes.square_set import SquareSet
from mouserace.rules.things import Thing
from mouserace_server.room.news import NewsLog, Sight


class Fog:
    """A racer knows what they have seen. Everyone else knows what all remaining racers have seen."""

    def __init__(self, maze: Maze, speed: int, starts: Mapping[int, int], news: NewsLog) -> None:
        """`starts` has each racer's square, by seat."""
        self._maze = maze
        self._news = news
        self._reach = SIGHT + ceil(speed / 4)  # a little past sight, so that prediction never waits
        self._seen = {seat: SquareSet() for seat in starts}
        for seat, start in starts.items():
            for square in maze.around(start, self._reach):
                self._seen[seat].add(square)
        self._common = reduce(and_, self._seen.values()) | SquareSet()
        self._racing = dict(self._seen)
        self._noticed: defaultdict[int, set[int]] = defaultdict(set)
        """By seat, the lasting things that it has seen."""

    def look(self, seat: int, previous: int, square: int) -> None:
        """A mouse has stepped from `previous` to `square`."""
        seen, maze = self._seen[seat], self._maze
        ahead = maze.around(square, self._reach) - maze.around(previous, self._reach)
        new = [near for near in ahead if near not in seen]
        for near in new:
            seen.add(near)
        shared = [near for near in new if all(near in other for other in self._racing.values())]
        for near in shared:
            self._common.add(near)
        for squares, to in ((new, seat), (shared, None)):
            if squares:
                self._news.add(Sight(squares, to), len(squares))

    def retire(self, seat: int) -> None:
        """The others may all have seen squares that this one had not."""
        del self._racing[seat]
        if not self._racing:
            return
        first, *others = self._racing.values()
        shared = first - self._common
        for other in others:
            shared &= other
        if size := len(shared):
            self._common |= shared
            self._news.add(Sight(shared, None), size)

    def known_to(self, seat: int) -> SquareSet:
        return self._common | self._seen.get(seat, SquareSet())

    def sight(self, seat: int, standing_on: int | None) -> Container[int]:
        """The squares on which a player may see rivals and things."""
        if standing_on is None or seat not in self._racing:
            return self._common
        return self._maze.around(standing_on, self._reach)

    def seen_of(
        self, things: Iterable[Thing], seat: int, standing_on: int | None, lasting: Container[int]
    ) -> Iterator[Thing]:
        """As much of each thing as a player may see. Those that are `lasting` stay seen."""
        sight, noticed = self.sight(seat, standing_on), self._noticed[seat]
        for thing in things:
            if thing.square in sight or thing.id in noticed:
                if thing.id in lasting:
                    noticed.add(thing.id)
                path = thing.path and tuple(takewhile(sight.__contains__, thing.path))
                yield thing if path == thing.path else replace(thing, path=path)
