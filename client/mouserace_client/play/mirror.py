"""What the server has told one player about their room."""

from collections import deque

from msgspec.structs import replace

from mouserace.mazes.maze import Maze
from mouserace.protocol import events
from mouserace.protocol.events import HIDDEN, RacerState, SeatState, State

CHAT_LINES = 100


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

    @property
    def me(self) -> SeatState | None:
        return next((seat for seat in self.state.seats if seat.id == self.seat), None) if self.state else None

    @property
    def racer(self) -> RacerState | None:
        racers = self.state.race.racers if self.state and self.state.race else []
        return next((racer for racer in racers if racer.entrant.seat == self.seat), None)

    @property
    def race_id(self) -> int | None:
        return self.state.race.id if self.state and self.state.race else None

    def apply(self, event: events.Event) -> None:
        """Raises ValueError for an event that cannot be true."""
        match event:
            case events.Moves() if event.race == self.race_id:
                for seat, square, _ in event.moves:
                    if square == HIDDEN:
                        self.squares.pop(seat, None)
                    else:
                        self._maze_with([square])
                        self.squares[seat] = square
            case events.Welcome():
                self.seat = event.seat
                self.squares.clear()
            case events.State():
                self._take_state(event)
            case events.Shown():
                self.maze, self.edition, self.is_foggy = event.maze, event.edition, event.fog
                self.squares = {seat: s for seat, s in self.squares.items() if s < event.maze.area}
            case events.Painted():
                maze = self._maze_with(event.floor + event.wall).painted(floor=event.floor)
                self.maze = replace(maze, start=event.start, granaries=event.granaries).painted(
                    wall=event.wall
                )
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

    def _take_state(self, state: State) -> None:
        seats = {seat.id for seat in state.seats}
        if self.seat not in seats or state.owner not in seats:
            raise ValueError("a room without us, or without its owner")
        if state.phase in (*events.RACING, "results") and not (state.race and self.maze):
            raise ValueError("a race without a maze")
        if (state.phase == "results") != bool(state.results and state.results.rows):
            raise ValueError("results out of their phase")
        if (state.race and state.race.id) != self.race_id:
            self.squares.clear()
            self.cursors.clear()
        self.state = state

    def _maze_with(self, squares: list[int]) -> Maze:
        if self.maze is None or not all(0 <= square < self.maze.area for square in squares):
            raise ValueError("a square outside the maze")
        return self.maze
