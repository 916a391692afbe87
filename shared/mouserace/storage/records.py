"""Every race run on this machine, in SQLite, with the replays beside it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec

from mouserace.files.atomic import write_atomically
from mouserace.mazes.maze import Maze
from mouserace.problem import Problem, translatable
from mouserace.rules.results import Results
from mouserace.rules.settings import Settings
from mouserace.storage.folders import data_folder
from mouserace.storage.layout import Date, StoredResults, converted
from mouserace.storage.replay import SUFFIX, Replay

REPLAY_BYTES = 100 * 1024 * 1024
_BLOCK_BYTES = 4096

_VERSION_1 = (
    """CREATE TABLE races (
        id TEXT PRIMARY KEY, played_at REAL NOT NULL, maze TEXT NOT NULL, speed INTEGER NOT NULL,
        rows INTEGER NOT NULL, cols INTEGER NOT NULL, results BLOB NOT NULL,
        replay_bytes INTEGER NOT NULL)""",
    "CREATE INDEX races_by_date ON races (played_at, replay_bytes)",
    "CREATE INDEX races_by_maze ON races (maze, speed)",
    "CREATE INDEX races_with_replays ON races (played_at, replay_bytes) WHERE replay_bytes > 0",
    # Only finishes that set records: none by bots, and none with a hint or other help.
    """CREATE TABLE runs (
        race TEXT NOT NULL REFERENCES races, name TEXT NOT NULL, time INTEGER NOT NULL,
        won INTEGER NOT NULL)""",
    "CREATE INDEX runs_by_race ON runs (race)",
)
_VERSION_2 = (
    "CREATE TABLE routes_seen (maze TEXT NOT NULL, device TEXT NOT NULL, PRIMARY KEY (maze, device))",
)
_VERSION_3 = (
    "ALTER TABLE races RENAME COLUMN maze TO course",
    "ALTER TABLE races ADD COLUMN game TEXT NOT NULL DEFAULT 'race'",
    "ALTER TABLE runs ADD COLUMN score INTEGER NOT NULL DEFAULT 0",
    # The final standings of each cup, under its last race.
    """CREATE TABLE cups (
        race TEXT NOT NULL REFERENCES races, name TEXT NOT NULL, place INTEGER NOT NULL,
        points INTEGER NOT NULL, won INTEGER NOT NULL)""",
)
_VERSION_4 = ("DROP TABLE routes_seen",)
_MIGRATIONS = (_VERSION_1, _VERSION_2, _VERSION_3, _VERSION_4)
"""Each brings the database from the version before it."""
SCHEMA_VERSION = len(_MIGRATIONS)

_RACE = "id, played_at, rows, cols, speed, results, replay_bytes"
_RaceRow = tuple[str, Date, int, int, int, bytes, int]
_BEST_FIRST = "ORDER BY score DESC, time, played_at, id"
"""Of equal runs, the earliest holds the record."""
# The races that hold somebody's best run on a course that was raced more than once.
_RECORD_RACES = f"""
    SELECT id FROM (
        SELECT id, row_number() OVER (PARTITION BY course, speed, name {_BEST_FIRST}) AS rank
        FROM races JOIN runs ON race = id
        WHERE course IN (SELECT course FROM races GROUP BY course HAVING count(*) > 1))
    WHERE rank = 1"""


class StoredRace(NamedTuple):
    played_at: float
    rows: int
    cols: int
    speed: int
    results: Results
    replay: Path | None


class Best(NamedTuple):
    name: str
    time: int
    score: int
    """A game has either a time or a score, and the other is 0."""
    race: StoredRace


def course_of(maze: Maze, settings: Settings, *, is_generated: bool = False) -> str:
    """What records are kept for. A time belongs to one maze, and a score to a kind of maze and a length."""
    if settings.rules.is_scored:
        where = f"{maze.rows}x{maze.cols}" if is_generated else maze.fingerprint()
        course = f"{settings.game} {where} {settings.limit_s} s"
    else:
        course = maze.fingerprint() if settings.game == "race" else f"{settings.game} {maze.fingerprint()}"
    return "+".join([course, *maze.families])


class Records:
    """Each call opens the database afresh, so any thread or process may make it."""

    def __init__(self, folder: Path | None = None, *, replay_bytes: int = REPLAY_BYTES) -> None:
        self._folder = folder or data_folder()
        self._path = self._folder / "records.sqlite3"
        self._replay_bytes = replay_bytes

    def add(self, replay: Replay, packed: bytes) -> None:
        """Keep a race, unless it is here already. It is on disk when this returns."""
        maze, settings, results, rows = replay.maze, replay.settings, replay.results, replay.results.rows
        course = course_of(maze, settings, is_generated=results.code is not None)
        race = replay.id, replay.played_at, course, settings.speed, maze.rows, maze.cols
        with self._database("IMMEDIATE") as database:
            if database.execute("SELECT 1 FROM races WHERE id = ?", [replay.id]).fetchone():
                return
            stored = msgspec.json.encode(converted(results, StoredResults))
            database.execute(
                "INSERT INTO races VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [*race, stored, max(len(packed), _BLOCK_BYTES), settings.game],
            )
            for row in filter(results.sets_records, rows):
                time, is_win = row.time or 0, row.place == 1 and len(rows) > 1
                run = replay.id, row.entrant.name, time, is_win, (row.score or 0) * settings.rules.is_scored
                database.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?)", run)
            for each in replay.cup:
                is_win = each.place == 1 and each.points > 0 and len(replay.cup) > 1 and not each.bot
                standing = replay.id, each.name, each.place, each.points, is_win
                database.execute("INSERT INTO cups VALUES (?, ?, ?, ?, ?)", standing)
            # Files last, once the database has proved sound.
            self._drop_old_replays(database, keep=replay.id)
            path = self.replay_path(replay.id)
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, packed)

    def races(self, most: int = -1) -> list[StoredRace]:
        """Newest first."""
        query = f"SELECT {_RACE} FROM races ORDER BY played_at DESC LIMIT ?"
        with self._database() as database:
            return [self._stored(row) for row in database.execute(query, [most]).fetchall()]

    def bests(self, most: int = -1) -> list[Best]:
        """The best run on each course at each speed, the most often raced first."""
        courses = """SELECT course, speed FROM races WHERE id IN (SELECT race FROM runs)
            GROUP BY course, speed ORDER BY count(*) DESC, max(played_at) DESC LIMIT ?"""
        with self._database() as database:
            found = (self._best(database, *course) for course in database.execute(courses, [most]).fetchall())
            return [best for best in found if best]

    def best_of(self, name: str, course: str, speed: int, *, apart_from: str = "") -> Best | None:
        """`apart_from` is the id of a race that does not count."""
        with self._database() as database:
            return self._best(database, course, speed, name, apart_from)

    def bests_by_size(
        self, name: str, settings: Settings, *, apart_from: str = ""
    ) -> dict[tuple[int, int], tuple[int, int]]:
        """A player's best time and score in generated mazes without pieces, by rows and columns.

        They are for that game and speed and, where there is a score, that time limit.
        """
        query = """SELECT rows, cols, min(time), max(score) FROM races JOIN runs ON race = id
            WHERE name = ? AND game = ? AND speed = ? AND course LIKE ? AND course NOT LIKE '%+%' AND id != ?
            AND json_extract(CAST(results AS TEXT), '$.code') NOTNULL GROUP BY rows, cols"""
        course = f"% {settings.limit_s} s" if settings.rules.is_scored else "%"
        with self._database() as database:
            found = database.execute(
                query, [name, settings.game, settings.speed, course, apart_from]
            ).fetchall()
            return {row[:2]: row[2:] for row in msgspec.convert(found, list[tuple[int, int, int, int]])}

    def best_before(self, name: str, replay: Replay) -> tuple[int, int] | None:
        """The time and score that a player had to beat in a race: on its course, or else at its size."""
        maze, settings, is_generated = replay.maze, replay.settings, replay.results.code is not None
        course = course_of(maze, settings, is_generated=is_generated)
        if best := self.best_of(name, course, settings.speed, apart_from=replay.id):
            return best.time, best.score
        is_usual = is_generated and not maze.pieces
        by_size = self.bests_by_size(name, settings, apart_from=replay.id) if is_usual else {}
        return by_size.get((maze.rows, maze.cols))

    def wins(self) -> list[tuple[str, int]]:
        """Wins for each name, most first. A race run alone is no win."""
        return self._count_wins("runs")

    def cups_won(self) -> list[tuple[str, int]]:
        return self._count_wins("cups")

    def cup_standings(self) -> list[tuple[float, int, int, str, int]]:
        """When a cup ended and its number, with a player's place, name and points. Oldest first."""
        query = """SELECT played_at, dense_rank() OVER (ORDER BY played_at, id), place, name, points
            FROM cups JOIN races ON race = id ORDER BY played_at, id, place, name"""
        with self._database() as database:
            return msgspec.convert(database.execute(query).fetchall(), list[tuple[Date, int, int, str, int]])

    def replay_path(self, race_id: str) -> Path:
        return self._folder / "replays" / f"{race_id}{SUFFIX}"

    def _count_wins(self, table: str) -> list[tuple[str, int]]:
        query = f"SELECT name, count(*) FROM {table} WHERE won GROUP BY name ORDER BY 2 DESC, name"
        with self._database() as database:
            return [(str(name), wins) for name, wins in database.execute(query).fetchall()]

    def _best(
        self,
        database: sqlite3.Connection,
        course: str,
        speed: int,
        name: str | None = None,
        apart_from: str = "",
    ) -> Best | None:
        query = f"""SELECT name, time, score, {_RACE} FROM races JOIN runs ON race = id
            WHERE course = ? AND speed = ? AND name = coalesce(?, name) AND id != ? {_BEST_FIRST} LIMIT 1"""
        row = database.execute(query, [course, speed, name, apart_from]).fetchone()
        return row and Best(str(row[0]), *msgspec.convert(row[1:3], tuple[int, int]), self._stored(row[3:]))

    def _stored(self, row: tuple[object, ...]) -> StoredRace:
        # SQLite does not notice damage within a value.
        race_id, played_at, rows, cols, speed, results, replay_bytes = msgspec.convert(row, _RaceRow)
        path = self.replay_path(race_id)
        replay = path if replay_bytes and path.exists() else None
        stored = msgspec.json.decode(results, type=StoredResults)
        return StoredRace(played_at, rows, cols, speed, converted(stored, Results), replay)

    def _drop_old_replays(self, database: sqlite3.Connection, *, keep: str) -> None:
        (total,) = database.execute("SELECT sum(replay_bytes) FROM races WHERE replay_bytes > 0").fetchone()
        if total <= self._replay_bytes:
            return
        query = f"""SELECT id, replay_bytes FROM races
            WHERE replay_bytes > 0 AND id != ? AND id NOT IN ({_RECORD_RACES}) ORDER BY played_at"""
        for race_id, size in database.execute(query, [keep]).fetchall():
            if total <= self._replay_bytes * 0.9:  # with room to spare, so that this search is rare
                break
            self.replay_path(race_id).unlink(missing_ok=True)
            database.execute("UPDATE races SET replay_bytes = 0 WHERE id = ?", [race_id])
            total -= size

    @contextmanager
    def _database(self, mode: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
        """One transaction. Whatever goes wrong becomes a Problem and leaves the file as it was.

        Fetch at once and keep no cursor: a half-read one holds its lock for as long as the Problem lives.
        """
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with ExitStack() as stack:
                database = stack.enter_context(_connected(self._path))
                if mode == "DEFERRED" and 0 < _version(database) < SCHEMA_VERSION:
                    # Reading brings only a copy up to date, so that records in a read-only folder still open.
                    database.backup(copy := stack.enter_context(_connected(":memory:")))
                    database = copy
                self._migrate(database)
                database.execute(f"BEGIN {mode}")
                yield database
                database.execute("COMMIT")
        except (OSError, sqlite3.Error, msgspec.MsgspecError, UnicodeError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise Problem(
                translatable("Cannot use the records in {path}: {cause}"), path=self._path, cause=cause
            ) from error

    def _migrate(self, database: sqlite3.Connection) -> None:
        if 0 <= _version(database) < SCHEMA_VERSION:
            database.execute("BEGIN IMMEDIATE")
            version = _version(database)  # another process may have been first
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master").fetchall()}
            is_ours = {"races", "runs"} <= tables if version else not tables
            if is_ours and version < SCHEMA_VERSION:
                for statement in chain(*_MIGRATIONS[version:], [f"PRAGMA user_version = {SCHEMA_VERSION}"]):
                    database.execute(statement)
            database.execute("COMMIT")
        if _version(database) != SCHEMA_VERSION:
            raise Problem(
                translatable(
                    "{path} comes from a newer Mouserace or another program. Update, or move it away."
                ),
                path=self._path,
            )


def _connected(path: Path | str) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=10, isolation_level=None))


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
