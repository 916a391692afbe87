"""One player: their mirror of the room, and their own mouse, which moves before the server agrees."""

from collections import deque
from collections.abc import Callable
from typing import Protocol

from mouserace.mazes.maze import Direction, Maze
from mouserace.protocol import commands, events
from mouserace.protocol.commands import Command, Step
from mouserace.rules.clock import SECOND
from mouserace_client.play.mirror import Mirror
from mouserace_client.play.server_clock import ServerClock

MAX_CATCH_UP = 5 * SECOND
"""How far back a player who was held up may stamp steps. It bounds the work of one `drive`."""


class Driver(Protocol):
    """Whatever decides where a mouse goes: keys, or a bot's pilot."""

    def next_step(self, maze: Maze, square: int, earliest: int, time: int) -> tuple[Direction, int] | None:
        """A direction and its stamp, which lies from `earliest` to `time`; or None to stay for now."""


class Player:
    def __init__(self, send: Callable[[Command], object]) -> None:
        self.send = send
        self.mirror = Mirror()
        self.clock = ServerClock()
        self.square: int | None = None
        """Where our mouse is, counting steps that the server has yet to confirm."""
        self._token = ""
        self._race: int | None = None
        self._unconfirmed: deque[Step] = deque()
        self._seq = 0
        self._free_at = 0

    def receive(self, event: events.Event, now: int) -> None:
        """`now` is the local time at which the event arrived."""
        if isinstance(event, events.Welcome) and (event.token, event.seat) != (self._token, self.mirror.seat):
            self._token, self.mirror = event.token, Mirror()
            self._begin(None)
        edition = self.mirror.edition
        self.mirror.apply(event)
        match event:
            case events.Moves() if event.race == self._race:
                for seat, square, seq in event.moves:
                    if seat == self.mirror.seat and square != events.HIDDEN:
                        self._correct(square, seq, now)
            case events.Welcome():
                self.clock.restart(event.now, now)
                for step in self._unconfirmed:  # the server ignores those that it has had
                    self.send(step)
            case events.State():
                if self.mirror.race_id != self._race:
                    self._begin(self.mirror.race_id)
                if event.phase == "preparing" and event.race:
                    self.send(commands.Loaded(event.race.id))
                elif event.phase == "results":  # steps that came too late will never be answered
                    self._unconfirmed.clear()
                    self.square = self.mirror.squares.get(self.mirror.seat)
            case events.Shown() if event.edition != edition:
                self.square = None
            case events.Pong():
                self.clock.measure(event.sent, event.now, now)

    def race_time(self, now: int) -> int:
        state = self.mirror.state
        return state.race.clock.read(now + self.clock.offset) if state and state.race else 0

    def is_clock_running(self, now: int) -> bool:
        state = self.mirror.state
        return bool(state and state.race and state.race.clock.is_running(now + self.clock.offset))

    def drive(self, driver: Driver, now: int) -> list[int]:
        """Take every step that is due, and return the squares that they led to."""
        state, maze, racer = self.mirror.state, self.mirror.maze, self.mirror.racer
        if not (state and state.race and maze and racer and racer.outcome == "racing"):
            return []
        if self.square is None or not self.is_clock_running(now):
            return []
        time = self.race_time(now)
        if state.race.limit is not None:
            time = min(time, state.race.limit)
        taken = []
        self._free_at = max(self._free_at, racer.wait, time - MAX_CATCH_UP)
        while self._free_at <= time and self.square not in maze.granaries:
            choice = driver.next_step(maze, self.square, self._free_at, time)
            if choice is None or (square := maze.step(self.square, choice[0])) is None:
                break
            self._seq += 1
            step = Step(state.race.id, self._seq, int(choice[0]), choice[1])
            self.square, self._free_at = square, step.stamp + state.settings.pace
            self._unconfirmed.append(step)
            self.send(step)
            taken.append(square)
        return taken

    def paint(self, stroke: int, floor: bool, squares: list[int]) -> events.Painted | None:
        """Draw at once, and return what was drawn. The server's echo settles any clash with others."""
        maze = self.mirror.maze
        if maze is None:
            return None
        squares = [square for square in squares if square != maze.start and square not in maze.granaries]
        for first in range(0, len(squares), commands.MAX_PAINT):
            part = squares[first : first + commands.MAX_PAINT]
            self.send(commands.Paint(self.mirror.edition, stroke, floor, part))
        painted = events.Painted(
            squares if floor else [], [] if floor else squares, maze.start, maze.granaries
        )
        self.mirror.apply(painted)
        return painted

    def _begin(self, race: int | None) -> None:
        self._race, self.square, self._seq, self._free_at = race, None, 0, 0
        self._unconfirmed.clear()

    def _correct(self, square: int, seq: int, now: int) -> None:
        """Start from the server's last word, and take our later steps again."""
        maze, state = self.mirror.maze, self.mirror.state
        assert maze and state
        if seq > self._seq:  # an earlier window took steps from this seat, perhaps a moment ago
            self._seq, self._free_at = seq, self.race_time(now) + state.settings.pace
        while self._unconfirmed and self._unconfirmed[0].seq <= seq:
            self._unconfirmed.popleft()
        for step in self._unconfirmed:
            onward = maze.step(square, step.direction)
            square = square if onward is None else onward
        self.square = square
