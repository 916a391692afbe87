"""A race as a small file, and the proof that its results follow from its steps."""

import zlib
from pathlib import Path

import msgspec

from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.maze import Maze
from mouserace.problem import Problem, translatable
from mouserace.rules.race import Race, Results, stamped
from mouserace.rules.settings import Settings
from mouserace.storage.layout import Action, StoredReplay, converted

SUFFIX = ".mousereplay"
FORMAT = 1
MAX_UNPACKED_BYTES = 32 * 1024 * 1024
"""Over six million steps. It bounds the memory that a small hostile file can ask for."""

_SIGNATURE = b"MOUSERACE REPLAY\n"


class LoggedAction(msgspec.Struct, frozen=True):
    """An accepted command other than a step."""

    time: int
    seat: int
    action: Action


class Replay(msgspec.Struct, frozen=True):
    id: str
    played_at: float
    maze: Maze
    settings: Settings
    results: Results
    steps: list[list[int]]
    """For each row of the results, as `Racer.steps` has them."""
    actions: list[LoggedAction]


def pack_replay(replay: Replay) -> bytes:
    stored = converted(replay, StoredReplay)
    return _SIGNATURE + bytes([FORMAT]) + zlib.compress(msgspec.msgpack.encode(stored))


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
        replay = converted(msgspec.msgpack.decode(packed, type=StoredReplay), Replay)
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
            return unpack_replay(file.read(MAX_UNPACKED_BYTES))
    except OSError as error:
        raise Problem(translatable("Cannot read {path}: {cause}"), path=path, cause=error.strerror) from error


def rerun(replay: Replay, depths: DepthMap) -> Results:
    """Put every step through the rules again. Raises a Problem unless the stored results come out."""
    rows = replay.results.rows
    race = Race(replay.maze, replay.settings, [row.entrant for row in rows])
    for row, steps in zip(rows, replay.steps, strict=True):
        racer = race.racers[row.entrant.seat]
        for number, (stamp, direction) in enumerate(stamped(steps), start=1):
            if not race.step(racer, direction, stamp, stamp):
                raise Problem(
                    translatable("This replay is impossible: step {number} of {name} breaks the rules."),
                    number=number,
                    name=row.entrant.name,
                )
        racer.hinted = row.hinted
        if racer.finish is None:
            racer.outcome = "stopped" if row.outcome in ("finished", "racing") else row.outcome
        else:  # a finish that arrived late counted later than its stamp, but never sooner
            racer.finish = max(racer.finish, row.time or 0)
    results = race.results(depths, replay.results.code)
    is_late = race.limit is not None and any((row.time or 0) > race.limit for row in rows)
    if results != replay.results or is_late or results.shortest == NO_ROUTE:
        raise Problem(translatable("This replay is impossible: its steps do not give its results."))
    return results
