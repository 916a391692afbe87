"""Which squares each player may know in fog."""

from collections.abc import Mapping
from functools import partial, reduce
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
        self._noticed: set[tuple[int, int]] = set()
        """Each a seat, and a lasting thing that it has seen."""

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

    def sight_of(self, thing: Thing, seat: int, standing_on: int | None, is_lasting: bool) -> Thing | None:
        """As much of a thing as a player may see."""
        shows = partial(self.shows, seat, standing_on)
        if not (shows(thing.square) or (seat, thing.id) in self._noticed):
            return None
        if is_lasting:
            self._noticed.add((seat, thing.id))
        return replace(thing, path=tuple(takewhile(shows, thing.path))) if thing.path else thing

    def shows(self, seat: int, standing_on: int | None, square: int) -> bool:
        """Whether a player may see a rival that is on `square`."""
        if standing_on is None or seat not in self._racing:
            return square in self._common
        (row, col), (rival_row, rival_col) = self._maze.position(standing_on), self._maze.position(square)
        return max(abs(row - rival_row), abs(col - rival_col)) <= self._reach
