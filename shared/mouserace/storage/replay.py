"""A race as a small file, and the proof that its results follow from its steps."""

import zlib
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.maze import Maze
from mouserace.problem import Problem, translatable
from mouserace.protocol.commands import Count
from mouserace.protocol.events import Results
from mouserace.protocol.message import Record
from mouserace.protocol.wire import MAX_EVENT_BYTES, encode
from mouserace.rules.race import GRACE, MAX_RACERS, Race, stamped
from mouserace.rules.settings import Settings

SUFFIX = ".mousereplay"
FORMAT = 1
MAX_UNPACKED_BYTES = 32 * 1024 * 1024
"""Over six million steps. It bounds the memory that a small hostile file can ask for."""
MAX_ACTIONS = 10_000

_SIGNATURE = b"MOUSERACE REPLAY\n"

Date = Annotated[float, msgspec.Meta(ge=0, le=2**34)]
"""Seconds since 1970."""
Action = Literal["sniff", "ask_hint", "give_up", "pause", "resume", "end_race"]


class LoggedAction(Record, frozen=True):
    """An accepted command other than a step."""

    time: int
    seat: int
    action: Action


class Replay(Record, frozen=True):
    id: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32}\Z")]
    played_at: Date
    maze: Maze
    settings: Settings
    results: Results
    steps: Annotated[list[list[Count]], msgspec.Meta(min_length=1, max_length=MAX_RACERS)]
    """For each row of the results, as `Racer.steps` has them."""
    deeds: Annotated[list[LoggedAction], msgspec.Meta(max_length=MAX_ACTIONS)]


def pack_replay(replay: Replay) -> bytes:
    return _SIGNATURE + bytes([FORMAT]) + zlib.compress(encode(replay))


def unpack_replay(data: bytes) -> Replay:
    if not data.startswith(_SIGNATURE):
        raise Problem(translatable("This is not a Mouserace replay."))
    body = data.removeprefix(_SIGNATURE)
    if body[:1] > bytes([FORMAT]):
        raise Problem(translatable("This replay comes from a newer Mouserace. Update to open it."))
    inflater, packed = zlib.decompressobj(), b""
    try:
        packed = inflater.decompress(body[1:], MAX_UNPACKED_BYTES)
        # Decoding by type stops at the first thing out of place, before building anything from the rest.
        replay = msgspec.msgpack.decode(packed, type=Replay)
        seats = {row.entrant.seat for row in replay.results.rows}
        is_whole = body[0] == FORMAT and inflater.eof and not inflater.unused_data
        if is_whole and len(seats) == len(replay.results.rows) == len(replay.steps):
            return replay
    except (zlib.error, msgspec.DecodeError, ValueError):
        if len(packed) == MAX_UNPACKED_BYTES:
            raise Problem(translatable("This replay is too long to open.")) from None
    raise Problem(translatable("This replay is damaged or cut short."))


def read_replay(path: Path) -> Replay:
    try:
        with path.open("rb") as file:
            return unpack_replay(file.read(MAX_EVENT_BYTES))
    except OSError as error:
        raise Problem(translatable("Cannot read {path}: {cause}"), path=path, cause=error.strerror) from error


def rerun(replay: Replay, depths: DepthMap) -> Results:
    """Put every step through the rules again. Raises a Problem unless the stored results come out."""
    rows = replay.results.rows
    race = Race(replay.maze, replay.settings, [row.entrant for row in rows])
    for row, steps in zip(rows, replay.steps, strict=True):
        racer = race.racers[row.entrant.seat]
        for number, (stamp, direction) in enumerate(stamped(steps), start=1):
            is_finish = number == len(steps) and row.time is not None
            if not race.step(racer, direction, stamp, (row.time or 0) + GRACE if is_finish else stamp):
                raise Problem(
                    translatable("This replay is impossible: step {number} of {name} breaks the rules."),
                    number=number,
                    name=row.entrant.name,
                )
        racer.hinted = row.hinted
        if racer.finish is None:
            racer.outcome = "stopped" if row.outcome in ("finished", "racing") else row.outcome
    results = Results(depths.steps_from(replay.maze.start), race.results(depths), replay.results.code)
    is_late = race.limit is not None and any((row.time or 0) > race.limit for row in rows)
    if results != replay.results or is_late or results.shortest == NO_ROUTE:
        raise Problem(translatable("This replay is impossible: its steps do not give its results."))
    return results
