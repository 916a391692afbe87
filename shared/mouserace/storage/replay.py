"""A race as a small file."""

import zlib
from pathlib import Path

import msgspec
from msgspec.structs import replace

from mouserace.mazes.maze import Maze
from mouserace.problem import Problem, translatable
from mouserace.rules.clock import SECOND
from mouserace.rules.cup import Standing
from mouserace.rules.results import Results
from mouserace.rules.settings import Settings
from mouserace.storage.layout import Action, StoredReplay, converted

SUFFIX = ".mousereplay"
FORMAT = 3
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
    seed: int = 0
    order: list[int] = []
    """As `Race.order` has it."""
    cup: list[Standing] = []
    """The final standings, if this race ended a cup."""
    stands: list[int] = []
    """As `Race.stands` has them."""
    format: int = FORMAT
    """That of the file, which says by what rules it was run."""
    head_starts: dict[int, int] = {}
    """In seconds, by seat. Only format 1 had any."""

    def wait_of(self, seat: int) -> int:
        """How long that mouse waited for those with a longer head start."""
        return (max(self.head_starts.values(), default=0) - self.head_starts.get(seat, 0)) * SECOND


def pack_replay(replay: Replay) -> bytes:
    stored = converted(replay, StoredReplay)
    return _SIGNATURE + bytes([replay.format]) + zlib.compress(msgspec.msgpack.encode(stored))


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
        stored = msgspec.msgpack.decode(packed, type=StoredReplay)
        replay = replace(converted(stored, Replay), format=body[0], head_starts=stored.results.head_starts())
        seats = {row.entrant.seat for row in replay.results.rows}
        is_whole = body[0] > 0 and inflater.eof and not inflater.unused_data
        if is_whole and len(seats) == len(replay.results.rows) == len(replay.steps):
            return replay
    except zlib.error, msgspec.DecodeError, ValueError:
        if len(packed) == MAX_UNPACKED_BYTES:
            raise Problem(translatable("This replay is too long to open.")) from None
    raise Problem(translatable("This replay is damaged or cut short."))


def read_replay(path: Path) -> Replay:
    try:
        with path.open("rb") as file:
            return unpack_replay(file.read(MAX_UNPACKED_BYTES))
    except OSError as error:
        raise Problem(translatable("Cannot read {path}: {cause}"), path=path, cause=error.strerror) from error
