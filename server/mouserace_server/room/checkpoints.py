"""What a room needs to carry on after its server was killed: all but a race that was being run."""

from contextlib import suppress
from dataclasses import replace

import msgspec

from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.rules.refusals import Refusal
from mouserace.rules.settings import Settings
from mouserace_server.room.access import AccessControl
from mouserace_server.room.quota import Origin
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat
from mouserace_server.room.series import AnySeries
from mouserace_server.room.shelf import Label


class Checkpoint(msgspec.Struct, frozen=True):
    """Holds digests of tokens and of the password, never the secrets."""

    name: str
    title: str
    access: AccessControl
    settings: Settings
    seats: list[Seat]
    departed: list[Seat]
    last_seat: int
    owner: int | None
    series: AnySeries
    maze: Maze | None
    recipe: Recipe | None
    hinted: set[int]
    edition: int
    """Strokes that were made while the server was down still belong to it."""
    label: Label | None = None

    @property
    def has_drawing(self) -> bool:
        return self.maze is not None and self.recipe is None


def pack_checkpoint(room: Room) -> bytes:
    seats, drawing = room.seats, room.drawing
    # A race counts from when it is over, so that it is saved before its results are shown.
    series = room.series_after_race() if room.race and room.race.is_over else room.series
    is_kept = drawing.is_drawn or (room.settings.keep_maze and not drawing.is_blank)
    checkpoint = Checkpoint(
        room.name,
        room.title,
        room.access,
        room.settings,
        [
            replace(seat, ready=seat.level is not None, is_looking=False, away_since=None, chat_before=0)
            for seat in seats
        ],
        seats.departed,
        seats.last_id,
        seats.owner.id if seats.owner else None,
        series,
        drawing.maze if is_kept else None,
        drawing.recipe if is_kept else None,
        drawing.source.hinted if is_kept else set(),
        drawing.edition,
        label=drawing.source.label if is_kept else None,
    )
    return msgspec.msgpack.encode(checkpoint)


def unpack_checkpoint(data: bytes) -> Checkpoint:
    """Raises ValueError if it is damaged."""
    return msgspec.msgpack.decode(data, type=Checkpoint)


def restore(room: Room, saved: Checkpoint, now: int) -> None:
    """Into a new room. Everybody starts out away. A finished cup stays, as some may not have seen it."""
    room.retitle(saved.title)
    room.access, room.settings, room.series = saved.access, saved.settings, saved.series
    room.seats.restore(saved.seats, saved.departed, saved.last_seat, saved.owner, now)
    if saved.maze:
        with suppress(Refusal):  # a server with a smaller budget still takes the rest
            room.mazes.claim_squares(
                room.seats.owner.origin if room.seats.owner else Origin(), saved.maze.area
            )
            room.drawing.replace(saved.maze, None, saved.recipe)
            room.drawing.source.hinted.update(saved.hinted)
            room.drawing.edition = saved.edition
            if saved.label:
                label = room.drawing.source.label
                label.notes, label.copies = saved.label.notes, saved.label.copies
    room.advance(now)
