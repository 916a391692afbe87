"""How party cups come out among bots of three levels, what lag costs a bot, and how a cat fares.

python -m tests.benchmarks.party [CUPS]
"""

import sys
from collections import Counter, defaultdict
from math import sqrt
from statistics import fmean, median, stdev
from typing import NamedTuple

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.recipe import Recipe
from mouserace.protocol.commands import SetCat
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.field import Field
from mouserace.rules.games import GAMES
from mouserace.rules.games.cheese_hunt import CheeseHunt, hide_cheese
from mouserace.rules.settings import Settings
from tests.server.room.bot_rooms import FIRST_BOT, play, room_of_bots
from tests.server.room.lagging import played_with_lag

LEVELS = ("easy", "normal", "normal", "hard")


class Played(NamedTuple):
    game: str
    winners: set[str]
    is_won_by_half_time_leader: bool
    idle_s: list[float]
    seconds: float


def play_round(room):
    """Idle time is from getting home to the end of the round, and sitting after a catch."""
    leaders, waits = [], defaultdict(set)

    def watch(race, time):
        if time >= (len(leaders) + 1) * SECOND:
            leaders.append({seat for seat, place in race.places.places if place == 1})
            for seat, racer in race.rules.racers.items():
                waits[seat].add(racer.gait.wait)

    play(room, watch)
    rows, end = room.phase.results.rows, room.race.clock.at
    winners = {row.entrant.seat for row in rows if row.place == 1}
    half_time = (rows[0].time or end) // 2 // SECOND
    return Played(
        room.phase.results.game,
        {room.seats[seat].level for seat in winners},
        bool(winners & leaders[max(0, half_time - 1)]),
        [(end - (row.time or end)) / SECOND + 2 * len(waits[row.entrant.seat] - {0}) for row in rows],
        end / SECOND,
    )


def play_cup(seed):
    room = room_of_bots(Settings(party=True, auto_handicap=True), LEVELS, seed)
    rounds = [play_round(room) for _ in range(room.settings.races)]
    return rounds, {room.seats[winner.seat].level for winner in room.series.cup.winners}


def is_nearest_first_best(seed):
    maze = generate(CheeseHunt.suited(Recipe(seed=seed)))
    tours, cheeses = hide_cheese(Field(maze, DepthMap(maze), Settings().pace, None, 0))
    return tours.nearest_first(maze.start, cheeses) == tours.best(maze.start, cheeses)[0]


def print_lag(game, count):
    runs = [
        [played_with_lag(Settings(game=game), seed, trip * MILLISECOND) for trip in (0, 150)]
        for seed in range(count)
    ]
    pairs = [(quick, slow) for (quick, _), (slow, _) in runs]
    taken_back = sum(times for _, (_, times) in runs)
    print(f"{game}, {count} pairs: {taken_back} steps taken back, ", end="")
    if pairs[0][0].score is None:
        worst = max(abs(slow.time - quick.time) for quick, slow in pairs)
        print(f"times at 150 ms differ by at most {worst / MILLISECOND:.0f} ms")
    else:
        usual, gains = fmean(quick.score for quick, _ in pairs), [s.score - q.score for q, s in pairs]
        margin = 2 * stdev(gains) / sqrt(count)
        print(f"mean score {usual:.1f}, and {fmean(gains) / usual:+.1%} ± {margin / usual:.1%} at 150 ms")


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
        held = fmean(each.is_won_by_half_time_leader for each in some)
        print(
            f"{game or 'All rounds':>10}: half-time leader wins {held:.1%},"
            f" easy wins {fmean('easy' in each.winners for each in some):.1%},"
            f" idle median {median(idle):.1f} s and most {max(idle):.0f} s,"
            f" median length {median(each.seconds for each in some):.0f} s"
        )


def print_cats(players, level, count):
    """One of them is the cat, in default rounds."""
    cat_wins = mouse_wins = 0
    for seed in range(count):
        rows = play(room_of_bots(Settings(game="cat"), [level] * players, seed, SetCat(FIRST_BOT, True))).rows
        cat_wins += sum(row.place == 1 and row.entrant.cat for row in rows)
        mouse_wins += sum(row.place == 1 and not row.entrant.cat for row in rows) / (players - 1)
    print(f"{players} {level} bots: the cat wins {cat_wins} of {count}, a mouse {mouse_wins:.1f}")


def main(count):
    print_cups(list(map(play_cup, range(count))))
    print(f"Default hunts where nearest-first is best: {fmean(map(is_nearest_first_best, range(count))):.1%}")
    for game, rules in GAMES.items():
        if not rules.is_built:  # it is raced as a race is
            print_lag(game, count * 3 // 5 if rules.is_scored else count // 5)
    for players in (4, 8, 24):
        print_cats(players, "normal", count * 2 // 5)
    print_cats(64, "normal", count)  # wins are rare in a crowd, so it takes more rounds to count them


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
