"""The stage delivers a player's commands only when it settles, so until then they are on their way."""

from random import Random

import pytest
from msgspec.structs import replace

from mouserace.mazes.maze import FLOOR, Maze
from mouserace.protocol import commands as say
from mouserace.protocol.events import Welcome
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace_client.play.brush import Brush
from mouserace_client.play.player import Player
from tests.fuzz.nonsense import feed_nonsense
from tests.server.room.stage import CORRIDOR, LONG_CORRIDOR, PACE, RIGHT, Stage


class HoldingRight:
    def next_step(self, maze, square, earliest, time):
        return RIGHT, earliest


@pytest.fixture
def stage():
    return Stage()


@pytest.fixture
def ann(stage):
    return stage.join("Ann")


def drives(guest, paces=0):
    guest.stage.wait(paces * PACE / SECOND)
    return guest.player.drive(HoldingRight(), guest.stage.now)


def test_own_moves_show_before_the_server_answers_and_never_jump_back(stage, ann):
    stage.start(LONG_CORRIDOR)
    assert (drives(ann, 2), ann.square) == ([1, 2, 3], 0)
    on_their_way = list(stage.outbox)
    stage.outbox.clear()
    for confirmed, (_, step) in enumerate(on_their_way, start=1):
        ann.says(step)
        assert (ann.square, ann.player.square) == (confirmed, 3)


def test_when_the_server_refuses_a_step_the_later_ones_are_taken_again_from_its_square(stage, ann):
    stage.start(LONG_CORRIDOR)
    drives(ann, 2)
    stage.outbox.clear()
    ann.says(say.Step(1, 1, RIGHT, 99 * SECOND))
    assert (ann.square, ann.player.square) == (0, 2)


def test_after_a_drop_no_step_is_lost_or_taken_twice(stage, ann):
    stage.start(LONG_CORRIDOR)
    drives(ann, 3)
    stage.outbox.pop()
    ann.drops()  # three steps arrive, and no answer does
    drives(ann, 2)
    stage.outbox.clear()
    ann.comes_back()
    assert ann.square == ann.player.square == 6


def test_a_restarted_window_carries_on_from_the_seats_square(stage, ann):
    stage.start(LONG_CORRIDOR)
    drives(ann, 2)
    stage.settle()
    ann.player = Player(ann.player.send)
    ann.comes_back()
    assert (drives(ann), drives(ann, 1)) == ([], [4])
    stage.settle()
    assert ann.square == 4


@pytest.mark.parametrize("changes", [{"token": "another"}, {"instance": "restarted"}], ids=str)
def test_a_new_seat_or_a_restarted_room_forgets_the_old_room_and_steps(stage, ann, changes):
    stage.start(LONG_CORRIDOR)
    drives(ann, 2)
    stage.outbox.clear()
    ann.player.receive(replace(ann.heard(Welcome)[0], **changes), stage.now)
    assert (ann.player.square, ann.state, list(stage.outbox)) == (None, None, [])


def test_a_mouse_waits_for_the_start_and_in_a_pause(stage, ann):
    bob = stage.join("Bob")
    ann.says(say.SetMaze(LONG_CORRIDOR), say.Start())
    assert drives(bob, 23) == []
    assert drives(bob, 1) == [1]
    ann.says(say.Pause())
    assert drives(ann, 8) == []
    ann.says(say.Pause(False))
    assert drives(ann, 8) == [1]


def test_a_mouse_stops_at_the_granary(stage, ann):
    stage.start(Maze.filled(1, 9, FLOOR, 0, (2,)))
    assert drives(ann, 8) == [1, 2]


def test_no_step_is_stamped_after_the_time_limit(stage, ann):
    stage.start(LONG_CORRIDOR, time_limit=5, speed=2)
    stage.wait(4)
    drives(ann)
    stage.now += 2 * SECOND
    assert ann.player.drive(HoldingRight(), stage.now) == [10, 11]


def test_a_player_who_was_held_up_catches_up_five_seconds_at_most(stage, ann):
    stage.start(LONG_CORRIDOR, speed=2)
    stage.wait(1000)
    assert len(drives(ann)) == 11


def stands(guest, after_ms):
    guest.stage.now += after_ms * MILLISECOND
    guest.player.stand(guest.stage.now)
    return [command.stamp // MILLISECOND for _, command in guest.stage.outbox if type(command) is say.Stand]


def test_a_mouse_says_that_it_stands_five_times_a_second_unless_it_steps_and_at_once_at_the_limit(stage, ann):
    stage.start(LONG_CORRIDOR, time_limit=5)
    assert [stands(ann, 150), stands(ann, 50), stands(ann, 150)] == [[], [200], [200]]
    ann.player.drive(HoldingRight(), stage.now)
    assert stands(ann, 50) == [200]
    assert [stands(ann, 4550), stands(ann, 60), stands(ann, 900)][-1] == [200, 4950, 5000]


def test_the_results_take_back_steps_that_came_too_late(stage, ann):
    stage.start(CORRIDOR)
    drives(ann, 1)
    stage.outbox.clear()
    stage.end()
    assert ann.player.square == 0


def test_a_long_stroke_shows_at_once_travels_in_parts_and_is_undone_as_one(stage, ann):
    hall = Maze.filled(100, 100, FLOOR, 0, (1,))
    ann.says(say.SetMaze(hall))
    ann.paints(1, False, list(range(10_000)))
    assert (ann.mirror.maze.squares().count(FLOOR), len(stage.outbox)) == (2, 3)
    ann.says(say.Undo())
    assert ann.mirror.maze == hall


@pytest.mark.parametrize(("bots", "sends"), [(0, 30), (63, 6)])
def test_a_drag_is_sent_less_often_in_a_full_room_and_all_of_it_arrives(stage, ann, bots, sends):
    ann.says(say.SetMaze(Maze.filled(1, 99, FLOOR, 0, (1,))), *[say.AddBot("easy")] * bots)
    brush = Brush(ann.player)
    for frame in range(60):
        brush.paint(1, False, [2 + frame])
        brush.send_if_due(frame * SECOND // 60)
    assert len(stage.outbox) == sends
    brush.flush()
    stage.settle()
    assert stage.room.drawing.maze.squares().count(FLOOR) == 99 - 60


@pytest.mark.parametrize("streams", [100, pytest.param(1000, marks=pytest.mark.long)])
def test_nonsense_from_a_server_raises_value_error_or_leaves_the_player_consistent(streams):
    assert {feed_nonsense(Random(seed)) for seed in range(streams)} == {True, False}
