"""What the server has told one player about their room."""

from collections import deque

from mouserace.mazes.maze import Maze
from mouserace.mazes.pieces import POSES, square_of
from mouserace.mazes.recipe import Recipe
from mouserace.protocol import events
from mouserace.protocol.events import HIDDEN, RacerState, SeatState, State
from mouserace.protocol.patches import patched
from mouserace.rules.settings import RACING, Settings
from mouserace.rules.things import HOLE, Thing

CHAT_LINES = 100
SLOW_PING_MS = 150
"""A quicker link is not worth a mention."""


class Mirror:
    """A copy of the room, as far as this player may see it. Events go in through `apply`."""

    def __init__(self) -> None:
        self.seat = 0
        self.state: State | None = None
        self.you = events.You()
        self.maze: Maze | None = None
        """In fog, squares not yet known read as wall, and so block prediction."""
        self.recipe: Recipe | None = None
        self.edition = 0
        self.known: bytes | None = None
        """In fog, a bit for each square that was known when the maze was last sent."""
        self.squares: dict[int, int] = {}
        """Where each mouse in sight stands, by seat."""
        self._poses: dict[int, int] = {}
        self.things: dict[int, Thing] = {}
        self.places: dict[int, int] = {}
        """By seat, best first. Empty while they are kept from us."""
        self.way: list[int] = []
        """With the full hints, the server's way to what our mouse needs next."""
        self._holes: set[int] = set()
        self._gnawed: tuple[Maze, Maze] | None = None
        self.cursors: dict[int, int] = {}
        self.browsed: events.Browsed | None = None
        self.pings: dict[int, int] = {}
        self.chat: deque[events.Said] = deque(maxlen=CHAT_LINES)
        self.addresses: tuple[str, ...] | None = None
        """What guests should type. Only a host is told."""

    @property
    def me(self) -> SeatState | None:
        return self.state.seats.get(self.seat) if self.state else None

    @property
    def ground(self) -> Maze | None:
        """The maze as mice find it, with any holes."""
        if self.maze is None or not self._holes:
            return self.maze
        if self._gnawed is None or self._gnawed[0] is not self.maze:
            self._gnawed = self.maze, self.maze.painted(floor=self._holes)
        return self._gnawed[1]

    @property
    def is_foggy(self) -> bool:
        return self.known is not None

    @property
    def settings(self) -> Settings:
        """Of the race that is up, or else the room's."""
        assert self.state
        return (self.state.race or self.state.building or self.state).settings

    @property
    def plot(self) -> events.PlotState | None:
        """Ours, while Patchwork is being built."""
        plots = self.state.building.plots if self.state and self.state.building else []
        return next((plot for plot in plots if self.seat in plot.makers), None)

    @property
    def racers(self) -> dict[int, RacerState]:
        return self.state.race.racers if self.state and self.state.race else {}

    @property
    def racer(self) -> RacerState | None:
        return self.racers.get(self.seat)

    @property
    def is_racing(self) -> bool:
        return (racer := self.racer) is not None and racer.outcome == "racing"

    @property
    def race_id(self) -> int | None:
        return self.state.race.id if self.state and self.state.race else None

    def apply(self, event: events.Event) -> None:
        """Raises ValueError for an event that cannot be true."""
        match event:
            case events.Moves():
                self._take_moves(event.squares)
            case events.Mice():
                self._take_moves(event.squares)
                self.squares = {seat: square_of(pose) for seat, pose in event.squares if pose != HIDDEN}
            case events.Things():
                self._take_things(event)
            case events.Places():
                if not self.racers.keys() >= dict(event.places).keys():
                    raise ValueError("a place for somebody who is not racing")
                self.places = dict(event.places)
            case events.Welcome():
                self.places, self.way = {}, []
                self.seat = event.seat
                self.squares.clear()
            case events.State():
                self._take_state(event)
            case events.Changed():
                if self.state is None:
                    raise ValueError("a change to nothing")
                self._take_state(patched(self.state, event))
            case events.You():
                self.you = event
            case events.Way():
                self._maze_with(event.squares)
                self.way = event.squares
            case events.Shown():
                self._take_maze(event)
            case events.Painted():
                maze = self._maze_with([*event.floor, *event.wall, *dict(event.pieces)])
                self.maze = maze.edited(event.floor, event.wall, event.start, event.granaries, event.pieces)
            case events.Revealed():
                self.maze = self._maze_with([*event.floor, *event.wall, *dict(event.pieces)]).painted(
                    event.floor, (), event.pieces
                )
            case events.Sniffed():
                self._maze_with(event.squares)
            case events.Pointed():
                pointed = self.cursors | dict(event.cursors)
                self.cursors = {seat: square for seat, square in pointed.items() if square is not None}
            case events.Said() if not self.chat or event.id > self.chat[-1].id:
                self.chat.append(event)
            case events.Browsed():
                self.browsed = event
            case events.Pong():
                self.pings = dict(event.pings)
            case events.Addresses():
                self.addresses = event.addresses

    def _take_moves(self, moves: list[tuple[int, int]]) -> None:
        racers, area = self.racers, self._maze_with([]).area
        for seat, pose in moves:
            if seat not in racers or not (pose == HIDDEN or (0 <= pose < POSES and square_of(pose) < area)):
                raise ValueError("a step that nobody can have taken")
            if pose == HIDDEN:
                self.squares.pop(seat, None)
            else:
                self.squares[seat], self._poses[seat] = square_of(pose), pose

    def pose_of(self, seat: int) -> int | None:
        return self._poses[seat] if seat in self.squares else None

    def _take_things(self, news: events.Things) -> None:
        self._maze_with([square for thing in news.put for square in (thing.square, *thing.path)])
        if news.afresh:
            self.things.clear()
        changed = [self.things.pop(gone) for gone in news.gone if gone in self.things] + news.put
        self.things |= {thing.id: thing for thing in news.put}
        if news.afresh or any(thing.kind == HOLE for thing in changed):
            self._holes = {thing.square for thing in self.things.values() if thing.kind == HOLE}
            self._gnawed = None

    def _clear_maze(self) -> None:
        self.squares.clear()
        self.things, self.places, self._holes = {}, {}, set()

    def _take_maze(self, shown: events.Shown) -> None:
        if shown.known is not None and len(shown.known) != len(shown.maze.bits):
            raise ValueError("fog in another size than its maze")
        if shown.edition != self.edition:
            self._clear_maze()
        elif self.maze and (self.maze.rows, self.maze.cols) != (shown.maze.rows, shown.maze.cols):
            raise ValueError("the same maze in another size")
        self.maze, self.edition, self.known = shown.maze, shown.edition, shown.known
        self.recipe = shown.recipe

    def _take_state(self, state: State) -> None:
        seats, racers = state.seats, state.race.racers if state.race else {}
        if self.seat not in seats:
            raise ValueError("a room without us")
        if [*seats, *racers] != [*(s.id for s in seats.values()), *(r.entrant.seat for r in racers.values())]:
            raise ValueError("a player under another's seat")
        if (state.race or state.phase in (*RACING, "results")) and not (racers and self.maze):
            raise ValueError("a race without mice or without a maze")
        if (state.phase == "results") != bool(state.results and state.results.rows):
            raise ValueError("results out of their phase")
        if (state.race and state.race.id) != self.race_id:
            self._clear_maze()
            self.cursors.clear()
        self.squares = {seat: square for seat, square in self.squares.items() if seat in racers}
        self.places = {seat: place for seat, place in self.places.items() if seat in racers}
        self.cursors = {s: square for s, square in self.cursors.items() if s in seats and not seats[s].away}
        self.state = state

    def _maze_with(self, squares: list[int]) -> Maze:
        if self.maze is None or not all(0 <= square < self.maze.area for square in squares):
            raise ValueError("a square outside the maze")
        return self.maze
