"""Links that hold packets up, which cost a player nothing, and a server whose process stands still."""

from random import Random

import pytest

from mouserace.bots.autopilot import Autopilot
from mouserace.bots.levels import LevelPilot
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.protocol.events import Recorded
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.games import GAMES
from mouserace.rules.settings import Settings
from mouserace.storage.replay import unpack_replay
from mouserace.storage.rerun import rerun
from tests.server.room.lagging import played_with_lag
from tests.server.room.stage import LONG_CORRIDOR, PACE
from tests.shared.mazes.sketches import sketch

ONE_STEP = sketch("SG")
EARLY, LATE = 750 * MILLISECOND, 2250 * MILLISECOND
HOLD = 1500 * MILLISECOND


def placings(guest):
    replay = unpack_replay(guest.heard(Recorded)[-1].replay)
    assert rerun(replay, DepthMap(replay.maze)) == guest.state.results
    return [(row.place, row.entrant.name, row.seconds) for row in guest.state.results.rows]


def process_stalls(stage, seconds):
    stage.now += seconds * SECOND
    stage.room.recover_from_stall(stage.now - seconds * SECOND, stage.now)
    stage.settle()


def holds_of(seed):
    """One in every 2.5 s of the race, of one way or of both."""
    random, holds = Random(seed), []
    for begin in range(3 * SECOND + random.randrange(SECOND), 60 * SECOND, 2500 * MILLISECOND):
        holds += [(way, begin, begin + HOLD) for way in random.choice((["up"], ["down"], ["up", "down"]))]
    return holds


@pytest.mark.parametrize(("game", "fog"), [("race", False), ("race", True), ("cheese", False)])
@pytest.mark.parametrize("seed", range(3))
def test_holds_change_no_time_and_no_place(game, fog, seed):
    settings = Settings(Recipe(17, 17), game=game, fog=fog, races=3)
    (steady, _), (held, taken_back) = (
        played_with_lag(settings, seed, 0, level="normal", holds=holds) for holds in ((), holds_of(seed))
    )
    assert (held, taken_back) == (steady, 0)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_holds_take_back_no_shown_step_among_cats_mud_and_holes(game, seed):
    settings = Settings(Recipe(15, 15), game=game, tricks=True, time_limit=20)
    result, taken_back = played_with_lag(settings, seed, 50 * MILLISECOND, holds=holds_of(seed))
    assert (result.steps > 20, taken_back) == (True, 0)


def test_a_link_that_stalls_at_the_finish_keeps_its_win(stage, ann, bob):
    stage.start(ONE_STEP)
    stage.wait(2.25)
    bob.steps()
    stage.wait(0.75)
    ann.steps(stamp=EARLY)
    assert placings(ann) == [(1, "Ann", 0.75), (2, "Bob", 2.25)]


def test_the_closing_clock_goes_by_the_quickest_finish_in_whatever_order_they_arrive(stage, ann, bob, cat):
    stage.start(ONE_STEP, races=3)
    stage.wait(3)
    bob.steps(stamp=LATE)
    ann.steps(stamp=EARLY)
    assert cat.state.race.limit == EARLY + 12 * SECOND


def test_results_wait_for_a_silent_racer_whose_finish_may_be_on_its_way(stage, ann, bob):
    stage.start(ONE_STEP, time_limit=5)
    ann.is_silent = True
    stage.wait(6.5)
    ann.steps(stamp=5 * SECOND)
    assert placings(ann) == [(1, "Ann", 5), (2, "Bob", None)]


@pytest.mark.parametrize(("is_silent", "is_away", "waited"), [(0, 0, 0), (1, 0, 2), (0, 1, 0)])
def test_results_wait_for_nobody_else_and_for_at_most_2_s(stage, ann, bob, is_silent, is_away, waited):
    stage.start(ONE_STEP, time_limit=6)
    bob.is_silent = is_silent
    if is_away:
        bob.drops()
    stage.wait(5.99 + waited)
    assert ann.state.phase == "race"
    stage.wait(0.01)
    assert ann.state.phase == "results"


def test_steps_taken_before_hearing_of_a_pause_stand_and_gain_nothing(stage, ann, bob):
    stage.start(LONG_CORRIDOR)
    pilot = Autopilot(LevelPilot("expert", 0, DepthMap(LONG_CORRIDOR)), bob.player)
    bob.is_reading = False
    ann.says(say.Pause())
    stage.wait(1.5)
    shown = bob.player.drive(pilot, stage.now)
    bob.is_reading = True
    ann.says(say.Pause(False))
    assert bob.player.square == bob.square == len(shown) == 13
    while bob.outcome == "racing":
        stage.wait(0.05)
        bob.player.drive(pilot, stage.now)
    assert bob.mirror.racer.finish == 39 * PACE


@pytest.mark.parametrize("seconds", [3, 10, 50])
def test_a_stall_of_the_server_costs_nobody_time_or_place_even_past_the_limit(stage, ann, bob, seconds):
    stage.start(ONE_STEP, time_limit=5)
    ann.is_silent = bob.is_silent = True
    process_stalls(stage, seconds)
    bob.steps(stamp=LATE)
    stage.wait(2)
    ann.steps(stamp=EARLY)
    assert placings(ann) == [(1, "Ann", 0.75), (2, "Bob", 2.25)]


@pytest.mark.parametrize("pauses", [[True], [True, False]])
def test_a_pause_that_is_read_first_after_a_stall_does_not_make_a_finish_late(stage, ann, pauses):
    stage.start(ONE_STEP)
    process_stalls(stage, 10)
    assert ann.says(*map(say.Pause, pauses)) is None
    ann.steps(stamp=EARLY)
    assert placings(ann) == [(1, "Ann", 0.75)]


def test_the_rooms_own_bots_lose_nothing_either(stage, ann):
    ann.says(say.AddBot("expert"), say.Watch())
    stage.start(LONG_CORRIDOR)
    process_stalls(stage, 10)
    assert ann.state.results.rows[0].time == 39 * PACE


@pytest.mark.parametrize("settings", [{"fog": True}, {"game": "cat"}, {"tricks": True}], ids=str)
def test_where_nobody_can_play_on_without_the_server_the_clock_stops_for_its_stall(stage, ann, settings):
    stage.start(time_limit=5, **settings)
    stage.wait(1)
    process_stalls(stage, 10)
    assert ann.mirror.you.status.code == "get_ready"
    stage.wait(1)
    assert (ann.state.phase, stage.time, ann.mirror.you.status) == ("race", SECOND, None)
    assert stage.room.race.rules.field.time <= stage.time


def test_in_fog_a_finish_from_the_first_moment_of_a_stall_counts_at_its_stamp(stage, ann):
    stage.start(recipe=Recipe(9, 9), fog=True)
    depths = stage.room.race.rules.field.depths
    ann.runs(depths.steps_from(ann.square) - 1)
    stamp = stage.time + 10 * MILLISECOND
    process_stalls(stage, 10)
    ann.steps(depths.downhill(ann.square), stamp=stamp)
    assert placings(ann) == [(1, "Ann", stamp / SECOND)]


def test_nobody_is_retired_for_standing_still_while_the_server_is_stalled(stage, ann, bob):
    stage.start(ONE_STEP)
    ann.steps()
    process_stalls(stage, 50)
    bob.steps(stamp=LATE)
    assert placings(ann) == [(1, "Ann", 0), (2, "Bob", 2.25)]


def test_silent_players_never_stop_the_clock(stage, ann, bob):
    stage.start(game="harvest")
    ann.is_silent = bob.is_silent = True
    stage.wait(20)
    assert stage.time == 20 * SECOND
