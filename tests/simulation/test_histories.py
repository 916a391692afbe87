from collections import Counter
from random import Random

import pytest

from tests.simulation.history import History

BATCH = 100


@pytest.mark.parametrize("first", range(0, 3 * BATCH, BATCH))
def test_random_histories_keep_every_invariant_and_reach_every_kind_of_race(first):
    tally = sum((History(Random(seed)).run() for seed in range(first, first + BATCH)), Counter())
    assert set(tally) >= {"in_fog", "drawn", "with_bots", "with_hints", "cups_ended", "cups_restored"}
    assert tally["late_together"]
    assert set(tally) >= {
        "finishes_in_stalls",
        "finishes_held_back",
        "came_back_to_points",
        "drawings_got_back",
    }
