"""Finishes that arrive late, through the player's doing or the server's."""

import pytest

from mouserace.bots.autopilot import Autopilot
from mouserace.bots.levels import LevelPilot
from mouserace.mazes.depths import DepthMap
from mouserace.protocol import commands as say
from mouserace.protocol.events import Recorded
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.storage.replay import unpack_replay
from mouserace.storage.rerun import rerun
from tests.server.room.stage import LONG_CORRIDOR, PACE
from tests.shared.mazes.sketches import sketch

ONE_STEP = sketch("SG")
EARLY, LATE = 750 * MILLISECOND, 2250 * MILLISECOND


def placings(guest):
    replay = unpack_replay(guest.heard(Recorded)[-1].replay)
    assert rerun(replay, DepthMap(replay.maze)) == guest.state.results
    return [(row.place, row.entrant.name, row.seconds) for row in guest.state.results.rows]


def process_stalls(stage, seconds):
    """No timer rings meanwhile, and afterwards they ring before anything is read."""
    stalls = stage.room.registry.stalls
    stalls.note_awake(stage.now)
    stage.now += seconds * SECOND
    stalls.note_awake(stage.now)
    stage.room.advance(stage.now)


def link_stalls(stage, seconds):
    stalls = stage.room.registry.stalls
    stalls.expect_to_hear(True, stage.now)
    stage.wait(seconds)
    stalls.note_heard(stage.now)
    stalls.expect_to_hear(False, stage.now)


@pytest.mark.parametrize("stalls", [process_stalls, link_stalls])
@pytest.mark.parametrize("seconds", [3, 10, 50])
def test_a_stall_of_the_server_costs_nobody_time_or_place_even_past_the_limit(
    stage, ann, bob, stalls, seconds
):
    stage.start(ONE_STEP, time_limit=5)
    stalls(stage, seconds)
    bob.steps(stamp=LATE)
    stage.wait(2)
    ann.steps(stamp=EARLY)
    assert placings(ann) == [(1, "Ann", 0.75), (2, "Bob", 2.25)]


@pytest.mark.parametrize("stalls", [process_stalls, link_stalls])
@pytest.mark.parametrize("pauses", [[True], [True, False]])
def test_a_pause_that_is_read_first_after_a_stall_does_not_make_a_finish_late(stage, ann, stalls, pauses):
    stage.start(ONE_STEP)
    stalls(stage, 3)
    assert ann.says(*map(say.Pause, pauses)) is None
    ann.steps(stamp=EARLY)
    assert placings(ann) == [(1, "Ann", 0.75)]


def test_late_finishes_that_arrive_together_keep_the_order_of_their_stamps(stage, ann, bob, cat):
    stage.start(ONE_STEP)
    stage.wait(3)
    for guest, stamp in ((bob, LATE), (cat, LATE), (ann, EARLY)):
        guest.steps(stamp=stamp)
        stage.wait(0.01)
    assert placings(ann) == [(1, "Ann", 2.75), (2, "Bob", 2.75), (2, "Cat", 2.75)]


def test_holding_steps_back_gains_nothing(stage, ann, bob):
    stage.start(ONE_STEP)
    stage.wait(2.25)
    bob.steps()
    stage.wait(0.75)
    ann.steps(stamp=EARLY)
    assert placings(ann) == [(1, "Bob", 2.25), (2, "Ann", 2.75)]


@pytest.mark.parametrize(("before", "after", "counted"), [(4, 0, 3.75), (0, 3, 5.75)])
def test_a_stall_does_not_excuse_holding_back_before_it_or_long_after(stage, ann, before, after, counted):
    stage.start(ONE_STEP)
    stage.wait(before)
    process_stalls(stage, 3)
    stage.wait(after)
    ann.steps(stamp=0)
    assert ann.result.seconds == counted


def test_the_rooms_own_bots_lose_nothing_either(stage, ann):
    ann.says(say.AddBot("expert"), say.Watch())
    stage.start(LONG_CORRIDOR)
    process_stalls(stage, 10)
    stage.settle()
    assert ann.state.results.rows[0].time == 39 * PACE


def test_in_fog_where_nobody_can_run_on_the_clock_stops_for_the_stall(stage, ann):
    ann.says(say.AddBot("expert"))
    stage.start(fog=True, time_limit=5)
    pilot = Autopilot(LevelPilot("expert", 0, stage.room.race.rules.field.depths), ann.player)
    stage.now += 10 * SECOND
    assert len(ann.player.drive(pilot, stage.now)) > 5
    stage.now -= 10 * SECOND
    process_stalls(stage, 10)
    stage.wait(6)
    stage.settle()
    assert (ann.state.phase, stage.time) == ("race", SECOND // 2)
    assert len(stage.room.race.lanes[2].racer.steps) <= 5
    for _ in range(16):
        stage.wait(PACE / SECOND)
        ann.player.drive(pilot, stage.now)
        stage.settle()
    steps = len(stage.room.race.lanes[ann.id].racer.steps)
    assert (steps, ann.player.square) == (pytest.approx(stage.time / PACE, abs=1), ann.square)


@pytest.mark.parametrize("stalls", [process_stalls, link_stalls])
def test_in_fog_a_finish_from_the_first_moment_of_a_stall_counts_at_its_stamp(stage, ann, stalls):
    stage.start(fog=True)
    depths = stage.room.race.rules.field.depths
    ann.runs(depths.steps_from(ann.square) - 1)
    stamp = stage.time + 10 * MILLISECOND
    stalls(stage, 10)
    ann.steps(depths.downhill(ann.square), stamp=stamp)
    assert placings(ann) == [(1, "Ann", stamp / SECOND)]


@pytest.mark.parametrize("stalls", [process_stalls, link_stalls])
def test_cats_and_the_clock_stand_still_through_a_stall(stage, ann, stalls):
    stage.start(game="cat", time_limit=5)
    stalls(stage, 10)
    stage.wait(1)
    assert (ann.state.phase, stage.time) == ("race", SECOND // 2)
    assert stage.room.race.rules.field.time <= stage.time


def test_nobody_is_retired_for_standing_still_while_the_link_is_stalled(stage, ann, bob):
    stage.start(ONE_STEP)
    ann.steps()
    link_stalls(stage, 50)
    bob.steps(stamp=LATE)
    assert placings(ann) == [(1, "Ann", 0), (2, "Bob", 2.25)]


def test_the_owner_can_end_a_race_though_the_link_stays_down(stage, ann, bob):
    stage.start(ONE_STEP)
    stage.room.registry.stalls.expect_to_hear(True, stage.now)
    ann.says(say.EndRace())
    stage.wait(5.5)
    assert ann.state.phase == "results"
