"""Each player is sent what changed, and all that they have missed in one message."""

import msgpack

from mouserace.protocol import commands as say
from mouserace.protocol.events import Mice, Shown, State
from mouserace_server.room import news
from tests.server.room.stage import CORRIDOR, LONG_CORRIDOR, PACE
from tests.shared.mazes.sketches import sketch


def test_the_whole_room_is_sent_once_and_a_finish_is_small_however_full_it_is(stage, ann, bob):
    ann.says(*[say.AddBot("easy")] * 62)
    bob.says(say.Ready())
    assert msgpack.unpackb(ann.received[-1]) == [
        {"type": "changed", "state": {"seats": {"2": {"ready": True}}}}
    ]
    stage.start(sketch("SG"))
    bob.steps()
    assert len(ann.received[-1]) < 150
    assert len(ann.heard(State)) == 1


def test_a_player_whose_turn_comes_late_gets_every_move_in_one_message(stage, ann, bob):
    stage.start(LONG_CORRIDOR)
    bob.is_reading, before = False, len(bob.received)
    ann.runs(3)
    bob.is_reading = True
    bob.says()
    assert list(map(msgpack.unpackb, bob.received[before:])) == [[[1, 1, 1, 2, 1, 3]]]


def test_a_player_who_has_missed_too_much_is_told_afresh_and_races_on(stage, ann, bob, monkeypatch):
    monkeypatch.setattr(news, "MAX_SIZE", 8)
    stage.start(LONG_CORRIDOR)
    bob.is_reading = False
    ann.runs(20)
    bob.steps(stamp=PACE)
    bob.is_reading = True
    bob.says()
    assert bob.heard(Mice)[-1] == Mice([(1, 20), (2, 1)], seq=1)
    bob.runs()
    assert bob.outcome == "finished"


def test_edits_that_were_missed_arrive_as_one_and_replaced_mazes_not_at_all(ann, bob):
    ann.says(say.SetMaze(LONG_CORRIDOR))
    for commands in (
        [say.Paint(1, 1, False, [1, 2]), say.Paint(1, 2, True, [2]), say.Place(1, "start", 1)],
        [say.Paint(1, 3, False, [30]), say.SetMaze(sketch("SG")), say.SetMaze(CORRIDOR)],
    ):
        bob.is_reading = False
        for command in commands:
            ann.says(command)
        bob.is_reading = True
        bob.says()
        assert bob.mirror.maze == ann.mirror.maze
    assert [shown.maze for shown in bob.heard(Shown)] == [LONG_CORRIDOR, CORRIDOR]
