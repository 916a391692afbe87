"""How party cups come out among bots of three levels, and what lag costs a bot. All on simulated time.

python -m tests.benchmarks.party [CUPS]
"""

import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.field import Field
from mouserace.rules.games.cheese_hunt import CheeseHunt, hide_cheese
from mouserace.rules.settings import Settings
from mouserace_server.room import joining
from mouserace_server.room.commands import handle
from mouserace_server.room.jobs import Archive, Build
from mouserace_server.room.registry import RoomRegistry
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat
from tests.server.room.lagging import played_with_lag

LEVELS = ("easy", "normal", "normal", "hard")


class Played(NamedTuple):
    game: str
    winners: set[str]
    is_won_by_half_time_leader: bool
    idle_s: list[float]
    seconds: float


def play_round(room, owner):
    """Idle time is from getting home to the end of the round, and sitting after a catch."""
    now, leaders, waits = room.advanced_at, [], defaultdict(set)
    handle(room, owner, say.Start(), now)
    while room.phase != "results":
        if room.jobs:
            job = room.jobs.pop(0)
            if isinstance(job, Build):
                room.built(job, job(), now)
            elif isinstance(job, Archive):
                room.archived(job, b"", True, now)
            continue
        room.advance(now := room.deadline)
        room.news.forget()
        time = room.race.clock.read(now)
        if time >= (len(leaders) + 1) * SECOND:
            leaders.append({seat for seat, place in room.race.places.places if place == 1})
            for seat, racer in room.race.rules.racers.items():
                waits[seat].add(racer.gait.wait)
    rows, end = room.results.rows, room.race.clock.at
    winners = {row.entrant.seat for row in rows if row.place == 1}
    half_time = (rows[0].time or end) // 2 // SECOND
    return Played(
        room.results.game,
        {room.seats[seat].level for seat in winners},
        bool(winners & leaders[max(0, half_time - 1)]),
        [(end - (row.time or end)) / SECOND + 2 * len(waits[row.entrant.seat] - {0}) for row in rows],
        end / SECOND,
    )


def play_cup(seed):
    room = Room("main", RoomRegistry(), Random(seed))
    owner = joining.join(room, Seat("Watcher", watching=True), 0)
    for command in (say.Configure(Settings(party=True, auto_handicap=True)), *map(say.AddBot, LEVELS)):
        handle(room, owner, command, 0)
    rounds = [play_round(room, owner) for _ in range(room.settings.races)]
    return rounds, {room.seats[winner.seat].level for winner in room.cup.winners}


def is_nearest_first_best(seed):
    maze = generate(CheeseHunt.suited(Recipe(seed=seed)))
    tours, cheeses = hide_cheese(Field(maze, DepthMap(maze), Settings().pace, None, 0))
    return tours.nearest_first(maze.start, cheeses) == tours.best(maze.start, cheeses)[0]


def with_and_without_lag(case):
    game, seed = case
    return [played_with_lag(Settings(game=game), seed, trip * MILLISECOND) for trip in (0, 150)]


def print_cups(cups):
    later = [played for rounds, _ in cups for played in rounds[1:]]
    every = [played for rounds, _ in cups for played in rounds]
    print(f"{len(cups)} cups of {', '.join(LEVELS)}. A shared win counts for each.")
    print(f"Rounds after the first that easy wins: {fmean('easy' in each.winners for each in later):.1%}")
    won = Counter(level for _, winners in cups for level in winners)
    print(
        "Cups won:", {level: f"{won[level] / len(cups) / LEVELS.count(level):.1%} each" for level in LEVELS}
    )
    for game in (None, *sorted({each.game for each in every})):
        some = [each for each in every if game in (None, each.game)]
        idle = [seconds for each in some for seconds in each.idle_s]
        print(
            f"{game or 'All rounds':>10}: half-time leader wins {fmean(e.is_won_by_half_time_leader for e in some):.1%},"
            f" easy wins {fmean('easy' in each.winners for each in some):.1%},"
            f" idle median {median(idle):.1f} s and most {max(idle):.0f} s,"
            f" median length {median(each.seconds for each in some):.0f} s"
        )


def main(count):
    with ProcessPoolExecutor() as pool:
        print_cups(list(pool.map(play_cup, range(count))))
        share = fmean(pool.map(is_nearest_first_best, range(count)))
        print(f"Default hunts where nearest-first is best: {share:.1%}")
        for game in ("race", "cheese", "harvest", "cat"):
            pairs = list(pool.map(with_and_without_lag, [(game, seed) for seed in range(count // 5)]))
            if pairs[0][0].score is None:
                worst = max(abs(slow.time - quick.time) for quick, slow in pairs)
                print(f"{game}: times at 150 ms differ by at most {worst / MILLISECOND:.0f} ms")
            else:
                quick, slow = (fmean(row.score for row in rows) for rows in zip(*pairs, strict=True))
                print(
                    f"{game}: mean score {slow:.1f} at 150 ms, {quick:.1f} at none ({slow / quick - 1:+.1%})"
                )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
