"""Which squares each player may know in fog."""

from collections.abc import Iterable
from math import ceil

from mouserace.mazes.maze import SIGHT, Maze
from mouserace.mazes.square_set import SquareSet
from mouserace_server.room.news import NewsLog, Sight


class Fog:
    """A racer knows what they have seen. Everyone else knows what all remaining racers have seen."""

    def __init__(self, maze: Maze, speed: int, racers: Iterable[int], news: NewsLog) -> None:
        self._maze = maze
        self._news = news
        self._reach = SIGHT + ceil(speed / 4)  # a little past sight, so that prediction never waits
        self._common = SquareSet()
        for square in maze.around(maze.start, self._reach):
            self._common.add(square)
        self._seen = {seat: self._common | SquareSet() for seat in racers}
        self._racing = dict(self._seen)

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

    def shows(self, seat: int, standing_on: int | None, square: int) -> bool:
        """Whether a player may see a rival that is on `square`."""
        if standing_on is None or seat not in self._racing:
            return square in self._common
        (row, col), (rival_row, rival_col) = self._maze.position(standing_on), self._maze.position(square)
        return max(abs(row - rival_row), abs(col - rival_col)) <= self._reach
