from collections import Counter
from random import Random

from mouserace.rules.games import GAMES
from tests.simulation.history import History

HISTORIES = 300
KINDS = (
    "in_fog",
    "with_pieces",
    "drawn",
    "with_bots",
    "with_hints",
    "with_teams",
    "with_handicaps",
    "party_rounds",
    *(f"game_{game}" for game in GAMES),
    "cheese",
    "grain",
    "tricks",
    "catches",
    "cups_ended",
    "cups_restored",
    "finishes_held_up",
    "holds",
    "long_sleeps",
    "came_back_to_points",
    "drawings_got_back",
)


def test_random_histories_keep_every_invariant_and_reach_every_kind_of_race():
    tally = sum((History(Random(seed)).run() for seed in range(HISTORIES)), Counter())
    assert [kind for kind in KINDS if not tally[kind]] == []
