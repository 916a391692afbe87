"""Finished races for tests, run through the real rules."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.recipe import Recipe
from mouserace.rules.clock import SECOND
from mouserace.rules.race import Race
from mouserace.rules.racers import Entrant
from mouserace.rules.settings import Settings
from mouserace.storage.records import Records
from mouserace.storage.replay import Replay, pack_replay, unpack_replay
from tests.server.room.bot_rooms import play, room_of_bots
from tests.shared.mazes.sketches import sketch

PINNED = Path(__file__).parent / "pinned"
"""Files as released. They are never made again, because players have files like them."""
MAZE = sketch("S.# #.G")

_numbers = count(1)


def raced(seconds, *, maze=MAZE, helped=None, hinted=False, **settings):
    """A later race each time. `seconds` has each name's time, or None for a mouse that gave up at once."""
    settings, depths, number = Settings(**settings), DepthMap(maze), next(_numbers)
    entrants = [
        Entrant(n, n, name, **(helped or {}).get(name, {})) for n, name in enumerate(seconds, start=1)
    ]
    race = Race(maze, depths, settings, entrants)
    for racer, time in zip(race.racers.values(), seconds.values(), strict=True):
        racer.hinted, racer.outcome = hinted, "racing" if time else "gave_up"
        while racer.outcome == "racing":
            stamp = time * SECOND - (depths.steps_from(racer.square) - 1) * racer.gait.pace
            assert race.step(racer, depths.downhill(racer.square), stamp, stamp)
    results = race.results()
    steps = [race.racers[row.entrant.seat].steps.tolist() for row in results.rows]
    return Replay(f"{number:032x}", 1_700_000_000.0 + number, maze, settings, results, steps, [])


def played(game, seed=1, levels=("normal", "hard"), **settings):
    """By the room's bots."""
    settings = {"recipe": Recipe(11, 11), "time_limit": 20} | settings
    room = room_of_bots(Settings(game=game, **settings), levels, seed)
    play(room)
    return unpack_replay(room.phase.recording)


def as_people(replay):
    """So that it sets records."""
    rows = [replace(row, entrant=replace(row.entrant, bot=False)) for row in replay.results.rows]
    return replace(replay, results=replace(replay.results, rows=rows))


def keep(records, *replays):
    for replay in replays:
        records.add(replay, pack_replay(replay))


def keep_together(barrier, replays):
    """In one of several processes."""
    barrier.wait()
    keep(Records(), *replays)


def multiply_the_race(database, times):
    """Fill a database that has one race with older copies of it, two to a maze."""
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(f"""
            CREATE TEMP TABLE copies AS
                WITH numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT {times})
                SELECT n, printf('f%031x', n) AS copy FROM numbers;
            INSERT INTO runs SELECT copy, name, time, won, score FROM copies, runs;
            INSERT INTO races
                SELECT copy, played_at - n, n / 2, speed, rows, cols, results, replay_bytes, game
                FROM copies, races;
        """)
