"""What a client says to the server."""

import re
from typing import Annotated, Literal

import msgspec

from mouserace.bots.levels import Level
from mouserace.mazes.maze import MAX_SIDE, Maze
from mouserace.mazes.pieces import PIECES
from mouserace.mazes.recipe import Recipe
from mouserace.protocol.message import Message
from mouserace.protocol.shelf import MazeName, MazeNotes, ShelfId
from mouserace.rules.classroom import ClassRules
from mouserace.rules.racers import Fur, Handicap, Hat, Team
from mouserace.rules.settings import Settings
from mouserace.text import ChatLine, Name, RoomName, Secret

MAX_PAINT = 4096

Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
Way = Annotated[int, msgspec.Meta(ge=0, le=3)]
Square = Annotated[int, msgspec.Meta(ge=0, lt=MAX_SIDE * MAX_SIDE)]


class Command(Message, frozen=True, forbid_unknown_fields=True):
    pass


class Hello(Command, frozen=True):
    version: int
    name: Name
    password: Secret = ""
    room_password: Secret = ""
    token: Secret = ""
    """From an earlier Welcome, to get that seat back."""
    bot: bool = False
    watch: bool = False
    machine: Secret = ""
    """Random, and the same each time. It is how a player is known again, and who shares a screen."""
    host_key: Secret = ""
    take_over: bool = False


class Ping(Command, frozen=True):
    sent: Count
    round_trip_ms: Annotated[int, msgspec.Meta(ge=0, le=60_000)] = 0


class Step(Command, frozen=True):
    race: Count
    seq: Count
    direction: Way
    stamp: Count


class Stand(Command, frozen=True):
    """Every step up to this stamp has been sent."""

    race: Count
    stamp: Count


class UseTrick(Command, frozen=True):
    race: Count
    facing: Way


class Ready(Command, frozen=True):
    on: bool = True


class Watch(Command, frozen=True):
    on: bool = True


class SetName(Command, frozen=True):
    name: Name


class SetLook(Command, frozen=True):
    fur: Fur | None = None
    hat: Hat | None = None


class Say(Command, frozen=True):
    text: ChatLine


class Loaded(Command, frozen=True):
    race: Count


class SawRoute(Command, frozen=True):
    """The player's own client has shown them the route of the room's maze, as after giving up."""

    edition: Count


class GiveUp(Command, frozen=True):
    pass


class Sniff(Command, frozen=True):
    pass


class AskHint(Command, frozen=True):
    on: bool = True


class SetAid(Command, frozen=True):
    seat: Count
    on: bool


class SetCat(Command, frozen=True):
    seat: Count
    on: bool


class SetTeam(Command, frozen=True):
    seat: Count
    team: Team


class BalanceTeams(Command, frozen=True):
    pass


class Configure(Command, frozen=True):
    settings: Settings
    only: list[str] | None = None
    """The fields to change, if not all. Then two quick changes cannot undo each other."""


class Start(Command, frozen=True):
    maze: Literal["same", "new"] | None = None


class Pause(Command, frozen=True):
    on: bool = True


class EndRace(Command, frozen=True):
    pass


class ToLobby(Command, frozen=True):
    pass


class AddBot(Command, frozen=True):
    level: Level


class SetHandicap(Command, frozen=True):
    seat: Count
    handicap: Handicap


class Kick(Command, frozen=True):
    seat: Count


class LetBack(Command, frozen=True):
    seat: Count


class HandOver(Command, frozen=True):
    seat: Count


class RenameRoom(Command, frozen=True):
    name: RoomName


class Lock(Command, frozen=True):
    on: bool = True


class SetPassword(Command, frozen=True):
    password: Secret


class TakeOver(Command, frozen=True):
    pass


class SetClassroom(Command, frozen=True):
    on: bool = True


class SetClassRules(Command, frozen=True):
    rules: ClassRules


class RenamePlayer(Command, frozen=True):
    seat: Count
    name: Name


class ShowMaze(Command, frozen=True):
    pass


class MakeMaze(Command, frozen=True):
    recipe: Recipe


class SetMaze(Command, frozen=True):
    maze: Maze
    notes: MazeNotes | None = None


class Paint(Command, frozen=True):
    edition: Count
    stroke: Count
    floor: bool
    squares: Annotated[list[Square], msgspec.Meta(max_length=MAX_PAINT)]
    piece: Annotated[str, msgspec.Meta(pattern=rf"^[{re.escape(''.join(PIECES))}]?\Z")] = ""
    """With `floor`: the sign to stamp, or "." to erase pieces. Plain digging leaves them."""


class Place(Command, frozen=True):
    edition: Count
    marker: Literal["start", "granary"]
    square: Square


class Undo(Command, frozen=True):
    anyone: bool = False


class Redo(Command, frozen=True):
    anyone: bool = False


class Point(Command, frozen=True):
    square: Square | None


class Browse(Command, frozen=True):
    page: Count = 0
    deleted: bool = False


class PickMaze(Command, frozen=True):
    id: ShelfId


class Shelve(Command, frozen=True):
    name: MazeName = ""


class NameMaze(Command, frozen=True):
    id: ShelfId
    name: MazeName


class DeleteMaze(Command, frozen=True):
    id: ShelfId
    on: bool = True


class Download(Command, frozen=True):
    id: ShelfId


class Dare(Command, frozen=True):
    on: bool = True
    fog: bool = False
