"""What a changed client cannot do."""

import pytest

from mouserace.protocol import commands as say
from mouserace.protocol.events import Moves
from mouserace.rules.clock import MILLISECOND, SECOND
from tests.server.room.stage import CORRIDOR, DOWN, LEFT, PACE, RIGHT, UP
from tests.shared.mazes.sketches import sketch


@pytest.mark.parametrize("direction", [UP, RIGHT, LEFT])
def test_a_mouse_cannot_walk_through_a_wall_or_off_the_edge(stage, ann, direction):
    stage.start(sketch("S#G ..."))
    ann.steps(direction)
    assert ann.heard(Moves)[-1].squares == [(ann.id, 0)]
    ann.steps(DOWN)
    assert ann.square == 3


def test_a_mouse_cannot_beat_the_pace(stage, ann):
    stage.start(CORRIDOR)
    stage.wait(1)
    ann.steps(stamp=0)
    ann.steps(stamp=PACE - 1)
    assert ann.square == 1
    ann.steps(stamp=PACE)
    assert ann.square == 2


def test_a_mouse_cannot_move_before_the_start(stage, ann):
    ann.says(say.SetMaze(CORRIDOR), say.Start())
    stage.wait(2.899)
    ann.steps(stamp=0)
    assert ann.square == 0


def test_a_stamp_may_be_at_most_100_ms_ahead_of_the_server(stage, ann):
    stage.start(CORRIDOR)
    ann.steps(stamp=100 * MILLISECOND + 1)
    assert ann.square == 0
    ann.steps(stamp=100 * MILLISECOND)
    assert ann.square == 1


@pytest.mark.parametrize(("arrival", "counted"), [(0.5, 0.5), (5.5, 0.5), (5.51, 0.51), (9, 4)])
def test_a_finish_counts_at_its_stamp_if_it_arrives_within_5_s(stage, ann, arrival, counted):
    stage.start(CORRIDOR)
    stage.wait(arrival)
    for step in range(5):
        ann.steps(stamp=step * PACE)
    assert ann.mirror.racer.finish == round(counted * SECOND)


def test_steps_held_up_by_a_stall_cost_nothing(stage, ann):
    stage.start(sketch("S" + "." * 19 + "G"))
    stage.wait(2)
    for step in range(16):
        ann.steps(stamp=step * PACE)
    ann.runs()
    assert ann.mirror.racer.finish == 19 * PACE


def test_a_step_moves_only_the_mouse_of_the_seat_that_sent_it(stage, ann, bob, cat):
    cat.says(say.Watch())
    stage.start(CORRIDOR)
    bob.steps()
    assert cat.steps() == "not_racing"
    assert ann.mirror.squares == {ann.id: 0, bob.id: 1}


def test_a_repeated_step_is_ignored(stage, ann):
    stage.start(CORRIDOR)
    stage.wait(1)
    assert (ann.says(say.Step(1, 1, RIGHT, 0), say.Step(1, 1, RIGHT, PACE)), ann.square) == (None, 1)


def test_a_step_that_overtakes_those_being_sent_again_does_not_cancel_them(stage, ann):
    stage.start(CORRIDOR)
    stage.wait(1)
    first, second = say.Step(1, 1, RIGHT, 0), say.Step(1, 2, RIGHT, PACE)
    assert (ann.says(second, first, second), ann.square) == (None, 2)


def test_a_step_from_a_race_that_is_over_is_ignored_without_field_error(stage, ann, bob):
    stage.start(CORRIDOR)
    stage.end()
    late = say.Step(1, 1, RIGHT, 0)
    assert (ann.says(late), ann.square) == (None, 0)
    bob.says(say.Watch())
    stage.start()
    assert (ann.says(late), bob.says(late), ann.square) == (None, None, 0)


def test_a_mouse_cannot_run_on_after_giving_up(stage, ann, bob):
    stage.start(CORRIDOR)
    bob.says(say.GiveUp())
    bob.steps()
    assert (bob.square, bob.says(say.GiveUp())) == (0, "not_racing")
