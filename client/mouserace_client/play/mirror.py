"""What the server has told one player about their room."""

from collections import deque

from mouserace.mazes.maze import Maze
from mouserace.protocol import events
from mouserace.protocol.events import HIDDEN, RacerState, SeatState, State
from mouserace.rules.edits import edited

CHAT_LINES = 100
_LAST_SEQ = 2**53


class Mirror:
    def __init__(self) -> None:
        self.seat = 0
        self.state: State | None = None
        self.maze: Maze | None = None
        """In fog, squares not yet known read as wall, and so block prediction."""
        self.edition = 0
        self.is_foggy = False
        self.squares: dict[int, int] = {}
        """Where each mouse in sight stands, by seat."""
        self.cursors: dict[int, int] = {}
        self.pings: dict[int, int] = {}
        self.chat: deque[events.Said] = deque(maxlen=CHAT_LINES)
        self._racers: dict[int, RacerState] = {}

    @property
    def me(self) -> SeatState | None:
        return next((seat for seat in self.state.seats if seat.id == self.seat), None) if self.state else None

    @property
    def racer(self) -> RacerState | None:
        return self._racers.get(self.seat)

    @property
    def is_racing(self) -> bool:
        return (racer := self.racer) is not None and racer.outcome == "racing"

    @property
    def race_id(self) -> int | None:
        return self.state.race.id if self.state and self.state.race else None

    def apply(self, event: events.Event) -> None:
        """Raises ValueError for an event that cannot be true."""
        match event:
            case events.Moves() if event.race == self.race_id:
                for move in event.moves:
                    self._take_move(*move)
            case events.Welcome():
                self.seat = event.seat
                self.squares.clear()
            case events.State():
                self._take_state(event)
            case events.Shown():
                self._take_maze(event)
            case events.Painted():
                maze = self._maze_with(event.floor + event.wall)
                self.maze = edited(maze, event.floor, event.wall, event.start, event.granaries)
            case events.Revealed():
                self.maze = self._maze_with(event.floor + event.wall).painted(floor=event.floor)
            case events.Sniffed():
                self._maze_with(event.squares)
            case events.Pointed():
                pointed = self.cursors | dict(event.cursors)
                self.cursors = {seat: square for seat, square in pointed.items() if square is not None}
            case events.Said():
                self.chat.append(event)
            case events.Pong():
                self.pings = dict(event.pings)

    def _take_move(self, seat: int, square: int, seq: int) -> None:
        if seat not in self._racers or not 0 <= seq <= _LAST_SEQ:
            raise ValueError("a step that nobody can have taken")
        if square == HIDDEN:
            self.squares.pop(seat, None)
        else:
            self._maze_with([square])
            self.squares[seat] = square

    def _take_maze(self, shown: events.Shown) -> None:
        if shown.edition != self.edition:
            self.squares.clear()
        elif self.maze and (self.maze.rows, self.maze.cols) != (shown.maze.rows, shown.maze.cols):
            raise ValueError("the same maze in another size")
        self.maze, self.edition, self.is_foggy = shown.maze, shown.edition, shown.fog

    def _take_state(self, state: State) -> None:
        seats = {seat.id for seat in state.seats}
        if self.seat not in seats or state.owner not in seats:
            raise ValueError("a room without us, or without its owner")
        racers = {racer.entrant.seat: racer for racer in state.race.racers} if state.race else {}
        if (state.race or state.phase in (*events.RACING, "results")) and not (racers and self.maze):
            raise ValueError("a race without mice or without a maze")
        if (state.phase == "results") != bool(state.results and state.results.rows):
            raise ValueError("results out of their phase")
        if (state.race and state.race.id) != self.race_id:
            self.squares.clear()
            self.cursors.clear()
        self.squares = {seat: square for seat, square in self.squares.items() if seat in racers}
        present = {seat.id for seat in state.seats if not seat.away}
        self.cursors = {seat: square for seat, square in self.cursors.items() if seat in present}
        self.state, self._racers = state, racers

    def _maze_with(self, squares: list[int]) -> Maze:
        if self.maze is None or not all(0 <= square < self.maze.area for square in squares):
            raise ValueError("a square outside the maze")
        return self.maze
