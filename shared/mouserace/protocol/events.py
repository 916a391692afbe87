"""What the server says to a client."""

from typing import Annotated, Any, Literal

import msgspec

from mouserace.bots.levels import Level
from mouserace.mazes.maze import WALL, Contents, Maze, pieces_in
from mouserace.mazes.pieces import Family
from mouserace.mazes.recipe import Recipe
from mouserace.protocol.commands import Count, Square
from mouserace.protocol.message import DEFAULT_ROOM, Message, Record
from mouserace.protocol.shelf import Card, Finish, MazeNotes, Note, OnShelf, Run
from mouserace.rules.classroom import ClassRules, Naming
from mouserace.rules.clock import RaceClock
from mouserace.rules.cup import Cup
from mouserace.rules.field import Happening
from mouserace.rules.movement import Gait
from mouserace.rules.racers import Entrant, Fur, Handicap, Hat, Kind, Outcome, Role, Team, Trick
from mouserace.rules.results import Results
from mouserace.rules.settings import Phase, Settings
from mouserace.rules.things import Thing
from mouserace.text import ChatLine, Name, RoomName, Secret

HIDDEN = -1
"""The square of a rival that has gone out of sight."""

Code = Annotated[str, msgspec.Meta(max_length=64)]
Permission = Literal[
    "run_the_server",
    "make_rooms",
    "own",
    "lead",
    "start",
    "run_the_race",
    "change_teams",
    "chat",
    "open_the_editor",
    "edit",
    "undo_anyone",
    "sniff",
    "ask_for_hints",
]


class Phrase(Record, frozen=True, omit_defaults=True):
    """Something to say, as a code that the client's catalogue words, with what fills its gaps."""

    code: Code
    names: tuple[Name, ...] = ()
    count: int = 0
    team: Team = 0
    until: int = 0
    """A race time to count down to."""


class SeatState(Record, frozen=True):
    id: int
    number: int
    name: Name
    naming: Naming
    bot: bool
    level: Level | None
    host: bool
    ready: bool
    watching: bool
    away: bool
    handicap: Handicap
    aid: bool
    asked: bool
    team: Team
    cat: bool
    role: Kind
    """What it would be in the game that is picked."""
    fur: Fur
    hat: Hat


class RacerState(Record, frozen=True):
    entrant: Entrant
    gait: Gait
    outcome: Outcome
    finish: int | None
    place: int | None
    sniff_ends: int | None
    retires_at: int | None
    role: Role
    seeks: Kind
    score: int | None
    carrying: Annotated[int, msgspec.Meta(ge=0, le=16)]
    load: Annotated[int, msgspec.Meta(ge=0, le=16)]
    trick: Trick | None
    effect: Kind
    effect_ends: int
    safe_until: int


class RaceState(Record, frozen=True):
    id: Count
    clock: RaceClock
    limit: int | None
    is_closing: bool
    """The first mouse home has brought the limit forward."""
    doubles_at: int | None
    settings: Settings
    """Of this round, which a party cup chooses for itself."""
    racers: dict[int, RacerState]
    """By seat."""
    pieces: tuple[Family, ...] = ()
    """The kinds in its maze, which fog would hide."""


class PlotState(Record, frozen=True):
    corner: Square
    side: int
    way_in: Square
    way_out: Square
    makers: tuple[int, ...]
    """Their seats."""
    hand: str
    """The signs of the pieces that it was dealt. ">" is an arrow that may point any way."""
    is_sound: bool
    """It has a way through and no trap."""


class BuildState(Record, frozen=True):
    ends_at: int
    """On the server's clock."""
    plots: list[PlotState]
    settings: Settings
    """Of this round."""


class RoomListing(Record, frozen=True):
    name: RoomName
    players: int
    phase: Phase
    password: bool
    locked: bool
    id: RoomName = DEFAULT_ROOM
    """The name that it was made with. It answers to that too, after its owner has renamed it."""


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
    instance: Code
    """Differs once the room has been made anew, which starts its race ids and editions again."""
    now: Count


class Addresses(Event, frozen=True):
    """For a host only: what guests should type, likeliest first."""

    addresses: tuple[Code, ...]


class State(Event, frozen=True):
    """The whole room but its maze and squares. It is sent once, and Changed keeps it up to date."""

    title: RoomName
    phase: Phase
    owner: int
    leader: int
    """Who runs the room: its owner or, while they are away or gone, somebody else."""
    locked: bool
    password: bool
    classroom: bool
    class_rules: ClassRules
    settings: Settings
    seats: dict[int, SeatState]
    """By id."""
    making_maze: bool
    hints_open: bool
    cup: Cup
    race: RaceState | None
    results: Results | None
    building: BuildState | None = None
    dare: Run | None = None


class Changed(Event, frozen=True):
    state: dict[str, Any]
    """A patch to the State: see `patches`."""


class You(Event, frozen=True):
    """What the room means for this one seat. It is sent again whenever any of it changes."""

    may_not: dict[Code, Code] = msgspec.field(default_factory=dict)
    """Each Permission that the seat lacks, with the refusal that it would get."""
    status: Phrase | None = None
    headline: Phrase | None = None
    cup_headline: Phrase | None = None
    removed: tuple[tuple[int, Name], ...] = ()
    """For whoever leads: the seats and names of those who could be let back."""
    verdict: Phrase | None = None
    """For whoever is drawing: the length of the route, or what is wrong."""
    trouble: Square | None = None
    """Where that is."""
    hand: str = ""
    """While building, the pieces that are left."""
    notes: MazeNotes | None = None
    """Of the room's maze."""
    on_shelf: OnShelf | None = None
    duel: tuple[Finish, Finish] | None = None
    """In the results of a dare: its maker, and who took it."""


class Shown(Event, frozen=True):
    edition: Count
    maze: Maze
    known: bytes | None = None
    """In fog, a bit for each square that the player knows. The others read as wall until Revealed."""
    recipe: Recipe | None = None
    """What it was made from, though it may have been drawn on since. Never in fog."""


class Painted(Event, frozen=True, omit_defaults=True):
    floor: list[Square]
    wall: list[Square]
    start: Square
    granaries: tuple[Square, ...]
    pieces: tuple[tuple[Square, str], ...] = ()
    """On squares of `floor`, each with its sign. The others are bare."""

    @classmethod
    def of(cls, contents: Contents, maze: Maze) -> Painted:
        """`maze` gives the start and the granaries."""
        floor = [square for square, content in contents.items() if content != WALL]
        wall = [square for square, content in contents.items() if content == WALL]
        return cls(floor, wall, maze.start, maze.granaries, pieces_in(contents))


class Revealed(Event, frozen=True, omit_defaults=True):
    floor: list[Square]
    wall: list[Square]
    pieces: tuple[tuple[Square, str], ...] = ()


class Mice(Event, frozen=True):
    """Where every mouse in sight stands, from which Moves carries on."""

    squares: list[tuple[int, int]]
    """Each a seat and its pose."""
    seq: Count
    """How many of the player's own steps the server has handled."""


class Moves(Event, frozen=True):
    squares: list[tuple[int, int]]
    """Each a seat and its new pose. One for the player's own seat answers their next step."""


class Things(Event, frozen=True, omit_defaults=True):
    """Things that have come into sight or changed, and the ids of those that are gone."""

    put: list[Thing] = msgspec.field(default_factory=list)
    gone: list[int] = msgspec.field(default_factory=list)
    afresh: bool = False
    """Forget all others."""


class Places(Event, frozen=True):
    places: list[tuple[int, int]]
    """Each a seat and its place, best first. Empty where they would give too much away."""


class Sniffed(Event, frozen=True):
    squares: list[Square]


class Way(Event, frozen=True):
    """For a racer who has the full hints. It holds until the next, and an empty one withdraws it."""

    squares: list[Square]


class Happened(Event, frozen=True, omit_defaults=True):
    seat: int
    what: Happening
    points: int = 0


class Pointed(Event, frozen=True):
    cursors: list[tuple[int, Square | None]]


class Said(Event, frozen=True):
    number: int
    name: Name
    text: ChatLine
    fur: Fur = 0
    id: int = 0
    """Counts up. After a drop, lines may come again."""


class Browsed(Event, frozen=True):
    cards: list[Card]
    page: int
    pages: int
    deleted: bool


class Downloaded(Event, frozen=True):
    name: Note
    text: str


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
