"""What the server says to a client."""

from typing import Annotated, Literal

import msgspec

from mouserace.bots.pilots import Level
from mouserace.mazes.maze import Maze
from mouserace.protocol.commands import Count, Square
from mouserace.protocol.message import Message, Record
from mouserace.rules.clock import RaceClock
from mouserace.rules.race import Entrant, Outcome, Result
from mouserace.rules.settings import Settings
from mouserace.text import ChatLine, Name, RoomName, Secret

HIDDEN = -1
"""The square of a rival that has gone out of sight."""

Phase = Literal["lobby", "preparing", "countdown", "race", "results"]
BETWEEN_RACES: tuple[Phase, ...] = ("lobby", "results")
RACING: tuple[Phase, ...] = ("countdown", "race")

Code = Annotated[str, msgspec.Meta(max_length=64)]


class SeatState(Record, frozen=True):
    id: int
    number: int
    name: Name
    bot: bool
    level: Level | None
    host: bool
    ready: bool
    watching: bool
    away: bool
    head_start: int
    aid: bool
    asked: bool
    points: int


class RacerState(Record, frozen=True):
    entrant: Entrant
    wait: int
    outcome: Outcome
    finish: int | None
    sniff_ends: int | None
    retires_at: int | None


class RaceState(Record, frozen=True):
    id: Count
    clock: RaceClock
    limit: int | None
    racers: list[RacerState]


class Results(Record, frozen=True):
    shortest: int
    rows: list[Result]
    code: Code | None
    """None for a maze that was drawn or opened."""


class RoomListing(Record, frozen=True):
    name: RoomName
    players: int
    phase: Phase
    password: bool
    locked: bool


class ServerListing(Record, frozen=True):
    """The answer to GET /rooms."""

    name: Code
    version: int
    password: bool
    classroom: bool
    rooms: list[RoomListing]


class Event(Message, frozen=True):
    pass


class Welcome(Event, frozen=True):
    seat: int
    token: Secret
    room: RoomName
    """The name to come back by. Unlike the room's title, it never changes."""
    now: Count
    addresses: tuple[Code, ...] = ()
    """For a host only: what guests should type, likeliest first."""


class State(Event, frozen=True):
    title: RoomName
    phase: Phase
    owner: int
    locked: bool
    password: bool
    classroom: bool
    settings: Settings
    seats: list[SeatState]
    making_maze: bool
    hints_open: bool
    asks_needed: int
    round: int
    """How many races of the cup have been run."""
    race: RaceState | None
    results: Results | None


class Shown(Event, frozen=True):
    edition: Count
    maze: Maze
    fog: bool
    """If so the maze is all wall, and Revealed fills it in."""


class Painted(Event, frozen=True):
    floor: list[Square]
    wall: list[Square]
    start: Square
    granaries: tuple[Square, ...]


class Revealed(Event, frozen=True):
    floor: list[Square]
    wall: list[Square]


class Moves(Event, frozen=True):
    race: Count
    moves: list[tuple[int, int, int]]
    """The seat, its square, and the last of its steps that the server handled."""


class Sniffed(Event, frozen=True):
    squares: list[Square]


class Pointed(Event, frozen=True):
    cursors: list[tuple[int, Square | None]]


class Said(Event, frozen=True):
    number: int
    name: Name
    text: ChatLine


class Recorded(Event, frozen=True):
    replay: bytes


class Pong(Event, frozen=True):
    sent: Count
    now: Count
    pings: list[tuple[int, int]]
    """Each seat's round trip in milliseconds."""


class Refused(Event, frozen=True):
    code: Code
    command: Code | None = None
    final: bool = False
    """The server closes the connection next, and coming straight back will not help."""
