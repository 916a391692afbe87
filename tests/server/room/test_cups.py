"""Cups, head starts, hidden rivals and the room's own bots."""

import pytest

from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.rules.clock import SECOND
from tests.server.room.stage import CORRIDOR, PACE
from tests.shared.mazes.sketches import sketch


def points(guest):
    return [seat.points for seat in guest.state.seats]


def race(stage, *finishers, **settings):
    stage.start(CORRIDOR, **settings)
    for finisher in finishers:
        finisher.runs()
    stage.end()


def test_every_finisher_scores_and_points_add_up_over_a_cup(stage, ann, bob, cat):
    race(stage, ann, bob, cat, races=3)
    assert (points(ann), ann.state.round) == ([3, 2, 1], 1)
    race(stage, cat, bob)
    race(stage, bob)
    assert (points(ann), ann.state.round) == ([3, 7, 4], 3)


def test_the_podium_stands_until_the_next_cup_really_begins(stage, ann, bob):
    for _ in range(3):
        race(stage, ann, races=3)
    assert ann.says(say.SetMaze(sketch("S#G")), say.Start()) == "no_route"
    assert (points(ann), ann.state.round) == ([6, 0], 3)
    race(stage, bob)
    assert (points(ann), ann.state.round) == ([0, 2], 1)


def test_changing_the_length_of_a_cup_begins_a_new_one(stage, ann):
    race(stage, ann, races=3)
    ann.configures(speed=9)
    assert ann.state.round == 1
    ann.configures(races=5)
    assert (points(ann), ann.state.round) == ([0], 0)


@pytest.mark.parametrize(("races", "sides"), [(3, [10, 12, 14, 10]), (1, [10, 10])])
def test_mazes_grow_from_round_to_round_and_a_new_cup_starts_small(stage, ann, races, sides):
    for side in sides:
        stage.start(recipe=Recipe(10, 10), races=races, grow=True)
        assert (ann.mirror.maze.rows, ann.mirror.maze.cols) == (side, side)
        stage.end()


def test_a_head_start_makes_the_others_wait_and_sets_no_record(stage, ann, bob):
    ann.says(say.SetHeadStart(bob.id, 2))
    stage.start(CORRIDOR)
    ann.steps()
    assert (ann.square, ann.state.seats[1].head_start) == (0, 2)
    bob.runs()
    stage.wait(2 - 5 * PACE / SECOND)
    ann.runs()
    stage.wait(1)
    assert (bob.result.time, bob.result.sets_records) == (4 * PACE, False)
    assert (ann.result.time, ann.result.sets_records) == (2 * SECOND + 4 * PACE, True)


def test_those_who_wait_for_a_head_start_still_get_the_whole_time_limit(stage, ann, bob):
    ann.says(say.SetHeadStart(bob.id, 30))
    stage.start(CORRIDOR, time_limit=5)
    assert ann.state.race.limit == 35 * SECOND


def test_a_cup_can_give_the_slower_player_half_the_gap_as_a_head_start(stage, ann, bob):
    stage.start(CORRIDOR, races=3, auto_head_start=True)
    ann.runs()
    stage.wait(10 - 5 * PACE / SECOND)
    bob.runs()
    stage.wait(1)
    assert [seat.head_start for seat in ann.state.seats] == [0, 5]


def test_a_steering_aid_is_shown_to_all_and_sets_no_record(stage, ann, bob):
    bob.says(say.SetAid(bob.id, True))
    race(stage, bob)
    assert (ann.state.seats[1].aid, bob.result.sets_records) == (True, False)


def test_hidden_rivals_show_only_once_you_have_finished(stage, ann, bob, cat):
    cat.says(say.Watch())
    stage.start(CORRIDOR, hide_rivals=True)
    bob.runs(2)
    ann.comes_back()
    assert (ann.mirror.squares, cat.mirror.squares) == ({ann.id: 0}, {ann.id: 0, bob.id: 2})
    ann.runs()
    assert (ann.mirror.squares, bob.mirror.squares) == ({ann.id: 5, bob.id: 2}, {bob.id: 2})
    stage.end()
    assert bob.mirror.squares == ann.mirror.squares


def test_an_expert_bot_runs_the_perfect_race_and_sets_no_record(stage, ann):
    ann.says(say.AddBot("expert"), say.Watch())
    stage.start(recipe=Recipe(11, 11))
    stage.wait(60)
    (row,), shortest = ann.state.results.rows, ann.state.results.shortest
    assert (row.entrant.bot, row.time, row.sets_records) == (True, (shortest - 1) * PACE, False)


@pytest.mark.parametrize("fog", [False, True])
def test_bots_of_every_level_reach_the_granary(stage, ann, fog):
    ann.says(*map(say.AddBot, ("easy", "normal", "hard", "expert")), say.Watch())
    stage.start(recipe=Recipe(11, 11), fog=fog)
    stage.wait(600)
    assert [row.outcome for row in ann.state.results.rows] == ["finished"] * 4


def test_in_fog_an_expert_bot_does_not_know_the_way(stage, ann):
    ann.says(say.AddBot("expert"), say.Watch())
    stage.start(fog=True)
    stage.wait(600)
    assert ann.state.results.rows[0].time > (ann.state.results.shortest - 1) * PACE


def test_bots_are_always_ready_but_start_nothing_and_can_be_kicked(ann):
    ann.says(say.AddBot("easy"), say.SetMaze(CORRIDOR), say.Watch())
    bot = ann.state.seats[1]
    assert (ann.state.phase, bot.ready, bot.level) == ("lobby", True, "easy")
    ann.says(say.Kick(bot.id))
    assert len(ann.state.seats) == 1
