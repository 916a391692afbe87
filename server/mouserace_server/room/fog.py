"""Which squares each player may know in fog."""

from collections.abc import Iterable
from math import ceil

from mouserace.mazes.maze import SIGHT, Maze


class Fog:
    def __init__(self, maze: Maze, speed: int, racers: Iterable[int]) -> None:
        self._maze = maze
        self._reach = SIGHT + ceil(speed / 4)  # a little past sight, so that prediction never waits
        self._common = maze.around(maze.start, self._reach)
        self._seen = {seat: set(self._common) for seat in racers}
        self._racing = set(self._seen)
        self._news: dict[int, set[int]] = {}
        self._common_news: set[int] = set()

    def look(self, seat: int, square: int) -> None:
        new = self._maze.around(square, self._reach) - self._seen[seat]
        self._seen[seat] |= new
        self._news.setdefault(seat, set()).update(new)
        self._share(new)

    def retire(self, seat: int) -> None:
        """From now on this player learns only what every remaining racer has seen."""
        self._racing.discard(seat)
        if self._racing:
            self._share(min((self._seen[racer] for racer in self._racing), key=len) - self._common)

    def known_to(self, seat: int) -> set[int]:
        return self._common | self._seen.get(seat, set())

    def news_for(self, seat: int) -> set[int]:
        own = self._news.get(seat, set())
        return own if seat in self._racing else own | self._common_news

    def clear_news(self) -> None:
        self._news.clear()
        self._common_news = set()

    def shows(self, seat: int, standing_on: int | None, square: int) -> bool:
        """Whether a player may see a rival that is on `square`."""
        if standing_on is None or seat not in self._racing:
            return square in self._common
        (row, col), (rival_row, rival_col) = self._maze.position(standing_on), self._maze.position(square)
        return max(abs(row - rival_row), abs(col - rival_col)) <= self._reach

    def _share(self, squares: set[int]) -> None:
        shared = squares.intersection(*(self._seen[racer] for racer in self._racing))
        self._common |= shared
        self._common_news |= shared
