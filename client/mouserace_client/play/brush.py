"""One player's paint and cursor: shown at once, and sent no more often than a shared channel can bear."""

from mouserace.protocol import commands, events
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace_client.play.player import Player

SENDS_PER_SECOND = 300
"""For the whole room, so each player's share shrinks as it fills."""
SHORTEST_WAIT = 25 * MILLISECOND


class Brush:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._stroke = (0, 0, False)
        """The edition, the stroke's number, and whether it paints floor."""
        self._unsent: list[int] = []
        self._cursor: int | None = None
        self._sent_cursor: int | None = None
        self._next_send = 0

    @property
    def has_unsent(self) -> bool:
        return bool(self._unsent) or self._cursor != self._sent_cursor

    def paint(self, stroke: int, floor: bool, squares: list[int]) -> events.Painted | None:
        """Returns what was drawn. The server's echo settles any clash with others."""
        mirror = self._player.mirror
        if (maze := mirror.maze) is None:
            return None
        if self._stroke != (mirror.edition, stroke, floor):
            self.flush()
            self._stroke = mirror.edition, stroke, floor
        squares = [square for square in squares if square != maze.start and square not in maze.granaries]
        self._unsent += squares
        drawn = events.Painted(squares if floor else [], [] if floor else squares, maze.start, maze.granaries)
        mirror.apply(drawn)
        return drawn

    def point(self, square: int | None) -> None:
        self._cursor = square

    def send_if_due(self, now: int) -> None:
        state = self._player.mirror.state
        if self.has_unsent and state and now >= self._next_send:
            self._next_send = now + max(SHORTEST_WAIT, len(state.seats) * SECOND // SENDS_PER_SECOND)
            self.flush()

    def flush(self) -> None:
        for first in range(0, len(self._unsent), commands.MAX_PAINT):
            self._player.send(commands.Paint(*self._stroke, self._unsent[first : first + commands.MAX_PAINT]))
        if self._cursor != self._sent_cursor:
            self._player.send(commands.Point(self._cursor))
        self._unsent, self._sent_cursor = [], self._cursor
