"""One player's paint and cursor: shown at once, and sent no more often than a shared channel can bear."""

from typing import Literal

from msgspec.structs import replace

from mouserace.mazes.pieces import ARROWS, BURROWS, NO_PIECE
from mouserace.mazes.strokes import stroke_changes
from mouserace.protocol import commands, events
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace_client.play.player import Player

SENDS_PER_SECOND = 400
"""For the whole room, so each player's share shrinks as it fills."""
SHORTEST_WAIT = 25 * MILLISECOND


class Brush:
    def __init__(self, player: Player, viewer: Player | None = None) -> None:
        """`viewer` is the player whose mirror the window shows, if that is another."""
        self._player = player
        self._viewer = viewer or player
        self._stroke = commands.Paint(0, 0, False, [])
        self._unsent: list[int] = []
        self._unanswered: list[commands.Paint | commands.Place] = []
        self._cursor: int | None = None
        self._sent_cursor: int | None = None
        self._next_send = 0

    @property
    def has_unsent(self) -> bool:
        return bool(self._unsent) or self._cursor != self._sent_cursor

    def paint(self, stroke: int, floor: bool, squares: list[int], piece: str = "") -> events.Painted | None:
        """Returns what was drawn. The server's echo settles any clash with others."""
        mirror = self._viewer.mirror
        if (maze := mirror.maze) is None:
            return None
        if self._stroke != (begun := commands.Paint(mirror.edition, stroke, floor, [], piece)):
            self.flush()
            self._stroke = begun
        self._unsent += squares
        self._cursor = squares[-1] if squares else self._cursor
        changes = stroke_changes(
            maze, self._affordable(squares, piece), floor=floor, piece=piece, burrows=self._burrows()
        )
        mirror.apply(drawn := events.Painted.of(changes, maze))
        return drawn

    def place(self, marker: Literal["start", "granary"], square: int) -> None:
        self.flush()
        self._send(commands.Place(self._viewer.mirror.edition, marker, square))

    def point(self, square: int | None) -> None:
        self._cursor = square

    def send_if_due(self, now: int) -> None:
        state = self._player.mirror.state
        if self.has_unsent and state and now >= self._next_send:
            self._next_send = now + max(SHORTEST_WAIT, len(state.seats) * SECOND // SENDS_PER_SECOND)
            self.flush()

    def flush(self) -> None:
        for first in range(0, len(self._unsent), commands.MAX_PAINT):
            self._send(replace(self._stroke, squares=self._unsent[first : first + commands.MAX_PAINT]))
        if self._cursor != (self._unsent[-1] if self._unsent else self._sent_cursor):  # painting moves it too
            self._player.send(commands.Point(self._cursor))
        self._unsent, self._sent_cursor = [], self._cursor

    def follow(self, message: list[events.Event]) -> None:
        """Forgets what the server has answered. After a drop it sends the rest again, which is harmless."""
        if isinstance(message[0], events.Welcome):
            edits, self._unanswered = self._unanswered, []
            for edit in edits:
                if edit.edition == self._player.mirror.edition:
                    self._send(edit)
            return
        for event in message if self._unanswered else ():
            if isinstance(event, events.Painted):
                echoed = {*event.floor, *event.wall}
                self._unanswered = [left for edit in self._unanswered if (left := _without(edit, echoed))]
            elif isinstance(event, events.Shown | events.Refused):
                self._unanswered = []

    def _send(self, edit: commands.Paint | commands.Place) -> None:
        self._unanswered.append(edit)
        self._player.send(edit)

    def _affordable(self, squares: list[int], piece: str) -> list[int]:
        """While building, a piece that the hand lacks must not show even for a moment."""
        mirror = self._player.mirror
        if not mirror.plot or piece in ("", NO_PIECE):
            return squares
        return squares[: mirror.you.hand.count(">" if piece in ARROWS else piece)]

    def _burrows(self) -> str:
        plot = self._player.mirror.plot
        return "".join(set(plot.hand) & set(BURROWS)) if plot else BURROWS


def _without(
    edit: commands.Paint | commands.Place, echoed: set[int]
) -> commands.Paint | commands.Place | None:
    if isinstance(edit, commands.Place):
        return None if edit.square in echoed else edit
    left = [square for square in edit.squares if square not in echoed]
    return replace(edit, squares=left) if left else None
