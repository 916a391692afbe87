"""What a room needs to carry on after its server was killed: all but a race that was being run."""

from contextlib import suppress
from dataclasses import replace

import msgspec

from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.rules.classroom import ClassRules
from mouserace.rules.cup import Cup
from mouserace.rules.refusals import Refusal
from mouserace.rules.settings import Settings
from mouserace_server.room.access import AccessControl
from mouserace_server.room.quota import Origin
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat


class Checkpoint(msgspec.Struct, frozen=True):
    """Holds digests of tokens and of the password, never the secrets."""

    name: str
    title: str
    classroom: bool
    access: AccessControl
    settings: Settings
    seats: list[Seat]
    departed: list[Seat]
    last_seat: int
    owner: int | None
    cup: Cup
    cup_handicaps: dict[int, int]
    maze: Maze | None
    recipe: Recipe | None
    class_rules: ClassRules = ClassRules()


def pack_checkpoint(room: Room) -> bytes:
    seats, drawing = room.seats, room.drawing
    # A race counts from when it is over, so that it is saved before its results are shown.
    cup, handicaps = room.score() if room.race and room.race.is_over else (room.cup, room.cup_handicaps)
    is_kept = room.settings.keep_maze and not drawing.is_blank
    settings = room.settings.settled() if room.settings.party else room.settings
    checkpoint = Checkpoint(
        room.name,
        room.title,
        room.registry.classroom,
        room.access,
        settings,
        [replace(seat, ready=seat.level is not None, is_looking=False, away_since=None) for seat in seats],
        seats.departed,
        seats.last_id,
        seats.owner.id if seats.owner else None,
        cup,
        handicaps,
        drawing.maze if is_kept else None,
        drawing.recipe_in(settings.rules) if is_kept else None,
        room.registry.class_rules,
    )
    return msgspec.msgpack.encode(checkpoint)


def unpack_checkpoint(data: bytes) -> Checkpoint:
    """Raises ValueError if it is damaged."""
    return msgspec.msgpack.decode(data, type=Checkpoint)


def restore(room: Room, saved: Checkpoint, now: int) -> None:
    """Into a new room. Everybody starts out away. A finished cup stays, as some may not have seen it."""
    room.registry.register(saved.title, room.name)
    room.registry.classroom |= saved.classroom
    if room.registry.class_rules == ClassRules():  # or the server was started with others
        room.registry.class_rules = saved.class_rules
    room.title, room.access, room.settings = saved.title, saved.access, saved.settings
    room.cup, room.cup_handicaps = saved.cup, saved.cup_handicaps
    for seat in saved.seats:
        seat.away_since = None if seat.level else now
        room.seats.add(seat, as_owner=True)  # which no limit refuses
    room.seats.owner = next((seat for seat in room.seats if seat.id == saved.owner), None)
    room.seats.departed, room.seats.last_id = saved.departed, saved.last_seat
    if saved.maze:
        with suppress(Refusal):  # a server with a smaller budget still takes the rest
            room.claim_squares(room.seats.owner.origin if room.seats.owner else Origin(), saved.maze.area)
            room.drawing.replace(saved.maze, None, saved.recipe, saved.settings.rules)
    room.advance(now)
