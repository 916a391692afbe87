"""How a race ends, and how its clock can stop."""

from mouserace.protocol import commands as say
from mouserace.protocol.events import Recorded
from mouserace.rules.clock import SECOND
from mouserace.storage.replay import unpack_replay
from tests.server.room.stage import CORRIDOR, LONG_CORRIDOR, PACE
from tests.shared.mazes.sketches import sketch

ONE_STEP = sketch("SG")


def placings(guest):
    return [(row.entrant.name, row.place, row.outcome) for row in guest.state.results.rows]


def test_a_finish_shows_at_once_and_the_results_come_with_the_last(stage, ann, bob):
    stage.start(ONE_STEP)
    ann.steps()
    assert [racer.outcome for racer in bob.state.race.racers.values()] == ["finished", "racing"]
    bob.steps()
    assert bob.state.phase == "results"


def test_a_finish_that_arrives_later_wins_if_it_was_stamped_earlier(stage, ann, bob):
    stage.start(ONE_STEP)
    stage.wait(1)
    ann.steps()
    stage.wait(0.2)
    bob.steps(stamp=SECOND - 1)
    stage.wait(1)
    assert placings(ann) == [("Bob", 1, "finished"), ("Ann", 2, "finished")]


def test_equal_times_share_a_place(stage, ann, bob, cat):
    stage.start(ONE_STEP)
    cat.steps(stamp=5)
    bob.steps(stamp=5)
    ann.steps(stamp=6)
    stage.wait(1)
    assert [(name, place) for name, place, _ in placings(ann)] == [("Bob", 1), ("Cat", 1), ("Ann", 3)]


def test_mice_that_run_out_of_time_rank_by_steps_still_to_go(stage, ann, bob):
    stage.start(CORRIDOR, time_limit=5)
    bob.runs(2)
    stage.wait(5)
    assert placings(ann) == [("Bob", 1, "timed_out"), ("Ann", 2, "timed_out")]
    assert (bob.result.to_go, bob.result.seconds) == (3, None)


def test_a_finish_within_the_limit_may_arrive_up_to_2_s_after_it(stage, ann, bob, cat):
    stage.start(ONE_STEP, time_limit=5)
    ann.is_silent = bob.is_silent = cat.is_silent = True
    stage.wait(6.999)
    ann.steps(stamp=5 * SECOND)
    bob.steps(stamp=5 * SECOND + 1)
    stage.now += 1000  # the timer has yet to ring
    cat.steps(stamp=5 * SECOND)
    assert placings(ann) == [("Ann", 1, "finished"), ("Bob", 2, "timed_out"), ("Cat", 2, "timed_out")]


def test_a_race_ends_when_everyone_has_given_up_or_left(stage, ann, bob):
    stage.start(CORRIDOR)
    bob.runs(1)
    bob.leaves()
    ann.says(say.GiveUp())
    stage.wait(0.25)
    assert placings(ann) == [("Bob", 1, "left"), ("Ann", 2, "gave_up")]


def test_the_owner_can_end_the_race_and_a_finish_on_its_way_still_counts(stage, ann, bob):
    stage.start(ONE_STEP)
    bob.is_silent = True
    stage.wait(1)
    ann.says(say.EndRace())
    stage.wait(0.1)
    bob.steps(stamp=SECOND - 1)
    stage.wait(0.15)
    assert placings(ann) == [("Bob", 1, "finished"), ("Ann", 2, "stopped")]


def test_until_somebody_finishes_a_mouse_may_stand_still_for_ever(stage, ann):
    stage.start(CORRIDOR)
    stage.wait(10_000)
    assert (ann.outcome, ann.mirror.racer.retires_at) == ("racing", None)


def test_after_a_finish_a_mouse_that_stands_still_for_30_s_is_warned_then_retired(stage, ann, bob):
    stage.start(ONE_STEP)
    stage.wait(100)
    ann.steps()
    stage.wait(29.999)
    assert bob.mirror.racer.retires_at is None
    stage.wait(0.001)
    assert (bob.outcome, bob.mirror.racer.retires_at) == ("racing", 140 * SECOND)
    stage.wait(10)
    assert bob.outcome == "retired"


def test_a_mouse_that_keeps_moving_is_never_cut_off(stage, ann, bob):
    stage.start(LONG_CORRIDOR)
    ann.runs()
    for _ in range(20):
        stage.wait(35)
        bob.steps()
        assert (bob.outcome, bob.mirror.racer.retires_at) == ("racing", None)


def test_being_away_is_not_standing_still(stage, ann, bob):
    stage.start(ONE_STEP)
    ann.steps()
    stage.wait(29)
    bob.drops()
    stage.wait(9)
    bob.comes_back()
    stage.wait(29)
    assert (bob.outcome, bob.mirror.racer.retires_at) == ("racing", None)


def test_a_pause_stops_the_clock_the_limit_and_the_mice(stage, ann, bob):
    stage.start(CORRIDOR, time_limit=10)
    stage.wait(1)
    ann.says(say.Pause())
    stage.wait(100)
    bob.steps(stamp=7 * SECOND)
    assert (bob.player.race_time(stage.now), bob.square, bob.state.phase) == (SECOND, 0, "race")
    ann.says(say.Pause(False))
    stage.wait(1)
    bob.runs()
    assert bob.mirror.racer.finish == SECOND + 4 * PACE


def test_a_pause_holds_the_countdown(stage, ann):
    ann.says(say.Start())
    stage.wait(1)
    ann.says(say.Pause())
    stage.wait(100)
    assert (ann.state.phase, stage.time) == ("countdown", -2 * SECOND)
    ann.says(say.Pause(False))
    stage.wait(3)
    assert (ann.state.phase, stage.time) == ("race", 0)


def test_a_paused_race_can_be_ended(stage, ann):
    stage.start(CORRIDOR)
    ann.says(say.Pause())
    stage.end()
    assert ann.state.phase == "results"


def test_a_paused_race_goes_on_when_the_room_passes_to_a_bot(stage, ann):
    bot = stage.join("Bot", bot=True)
    stage.start(CORRIDOR)
    ann.says(say.Pause())
    ann.leaves()
    stage.wait(1)
    assert bot.player.is_clock_running(stage.now)


def test_the_replay_keeps_accepted_commands_with_their_race_times(stage, ann, bob):
    stage.start(CORRIDOR)
    stage.wait(1)
    bob.says(say.Sniff(), say.Sniff(), say.Pause(), say.GiveUp())
    stage.wait(1)
    stage.end()
    deeds = unpack_replay(ann.heard(Recorded)[0].replay).actions
    assert [(deed.time, deed.seat, deed.action) for deed in deeds] == [
        (SECOND, bob.id, "sniff"),
        (SECOND, bob.id, "give_up"),
        (2 * SECOND, ann.id, "end_race"),
    ]
