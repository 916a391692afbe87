import pytest

from mouserace.protocol import commands as say
from mouserace.protocol.events import Sniffed
from mouserace.rules.clock import SECOND
from mouserace.rules.settings import Settings
from tests.server.room.stage import CORRIDOR, LONG_CORRIDOR, PACE, Stage
from tests.shared.mazes.sketches import sketch


def hinted(guest):
    return [row.entrant.name for row in guest.state.results.rows if row.hinted]


def test_after_standing_still_for_2_s_a_sniffer_alone_sees_the_next_12_squares(stage, ann, bob):
    stage.start(LONG_CORRIDOR)
    ann.runs(3)
    ann.says(say.Sniff())
    stage.wait(1.999)
    assert ann.heard(Sniffed) == []
    stage.wait(0.001)
    assert (ann.heard(Sniffed), bob.heard(Sniffed)) == ([Sniffed(list(range(4, 16)))], [])
    ann.runs()
    stage.end()
    assert (hinted(bob), ann.sets_records) == (["Ann"], False)


def test_a_step_breaks_off_a_sniff_and_leaves_no_mark(stage, ann):
    stage.start(CORRIDOR)
    ann.says(say.Sniff())
    stage.wait(1)
    ann.steps()
    stage.wait(5)
    stage.end()
    assert (ann.heard(Sniffed), hinted(ann)) == ([], [])


def test_back_dated_steps_do_not_win_back_the_time_spent_sniffing(stage, ann):
    stage.start(CORRIDOR)
    ann.says(say.Sniff())
    stage.wait(2)
    for step in range(5):
        ann.steps(stamp=step * PACE)
    assert ann.square == 0


def test_sniffing_in_the_countdown_or_in_a_pause_is_not_free(stage, ann):
    ann.says(say.SetMaze(CORRIDOR), say.Start())
    ann.says(say.Sniff())
    stage.wait(4)
    ann.says(say.Pause())
    stage.wait(10)
    assert (ann.heard(Sniffed), ann.mirror.racer.sniff_ends) == ([], 2 * SECOND)


def test_alone_the_full_hints_come_at_once(stage, ann):
    ann.says(say.AddBot("easy"))
    stage.join("Bot", bot=True)
    stage.start(LONG_CORRIDOR)
    ann.says(say.AskHint())
    assert ann.state.hints_open


def test_the_full_hints_need_more_than_half_and_mark_only_those_who_ask(stage, ann, bob, cat):
    dan = stage.join("Dan")
    stage.start(CORRIDOR)
    ann.says(say.AskHint(), say.AskHint())
    bob.says(say.AskHint())
    assert (dan.state.hints_open, dan.state.asks_needed) == (False, 1)
    assert [seat.asked for seat in dan.state.seats.values()] == [True, True, False, False]
    cat.says(say.AskHint())
    assert dan.state.hints_open
    stage.end()
    assert hinted(dan) == ["Ann", "Bob", "Cat"]


def test_asking_in_vain_leaves_no_mark(stage, ann, bob):
    stage.start(CORRIDOR)
    ann.says(say.AskHint())
    stage.end()
    assert hinted(ann) == []


@pytest.mark.parametrize("act", ["drops", "leaves", "runs"])
def test_only_people_who_are_present_and_still_racing_have_a_say(stage, ann, bob, act):
    stage.start(CORRIDOR)
    ann.says(say.AskHint())
    getattr(bob, act)()
    assert ann.state.hints_open


def test_watchers_and_bots_cannot_open_the_hints(stage, ann, bob):
    bot = stage.join("Bot", bot=True)
    bob.says(say.Watch())
    stage.start(CORRIDOR)
    bob.says(say.AskHint())
    bot.says(say.AskHint())
    assert (ann.state.hints_open, ann.state.asks_needed) == (False, 1)


def test_a_hint_seen_after_finishing_marks_the_next_race_on_that_maze(stage, ann, bob):
    stage.start(CORRIDOR)
    ann.runs()
    bob.says(say.AskHint())
    ann.says(say.AskHint())
    stage.end()
    assert hinted(ann) == ["Bob"]
    stage.start()
    assert not ann.state.hints_open
    stage.end()
    assert hinted(ann) == ["Ann", "Bob"]


@pytest.mark.parametrize("hint", [say.Sniff(), say.AskHint()], ids=repr)
@pytest.mark.parametrize(
    "afterwards",
    [
        [],
        [say.Paint(2, 1, False, [1]), say.Undo()],
        [say.SetMaze(LONG_CORRIDOR), say.SetMaze(CORRIDOR)],
        [say.Undo(), say.SetMaze(CORRIDOR)],
    ],
    ids=["nothing", "drawing", "opening it again", "undoing and opening it again"],
)
def test_a_hint_seen_in_the_lobby_marks_a_race_on_that_maze(stage, ann, hint, afterwards):
    ann.says(say.SetMaze(LONG_CORRIDOR), say.SetMaze(CORRIDOR), hint)
    ann.says(*afterwards)
    stage.start()
    stage.end()
    assert hinted(ann) == ["Ann"]


@pytest.mark.parametrize("replacement", [say.SetMaze(sketch("S.G")), say.Undo()], ids=["opened", "undone"])
def test_open_hints_and_marks_do_not_pass_to_another_maze(stage, ann, replacement):
    ann.says(say.SetMaze(LONG_CORRIDOR), say.SetMaze(CORRIDOR), say.AskHint(), replacement)
    assert not ann.state.hints_open
    stage.start()
    stage.end()
    assert hinted(ann) == []


def test_two_at_one_keyboard_share_the_mark(stage, ann):
    stage.join("Bob", machine="Ann's machine")
    stage.join("Cat")
    ann.says(say.SetMaze(CORRIDOR), say.Sniff())
    stage.start()
    stage.end()
    assert hinted(ann) == ["Ann", "Bob"]


@pytest.mark.parametrize("in_another_room", [False, True])
def test_the_mark_is_not_shed_by_coming_again_under_any_name(stage, ann, bob, in_another_room):
    bob.says(say.SetMaze(CORRIDOR), say.Sniff())
    bob.leaves()
    if in_another_room:
        records, stage = stage.routes_seen, Stage("other")
        stage.routes_seen, ann = records, stage.join("Ann")
    stage.join("Not Bob", machine="Bob's machine")
    stage.start(CORRIDOR)
    stage.end()
    assert hinted(ann) == ["Not Bob"]


def test_a_player_who_saw_the_route_elsewhere_is_marked_for_that_race_only(stage, ann, bob):
    stage.start(CORRIDOR)
    bob.says(say.SawRoute(1))
    stage.end()
    assert hinted(ann) == ["Bob"]
    stage.start(LONG_CORRIDOR)
    bob.says(say.SawRoute(1))
    stage.end()
    assert hinted(ann) == []


def test_a_sniff_with_no_route_says_so_and_leaves_no_mark(stage, ann):
    assert ann.says(say.SetMaze(sketch("S#G")), say.Sniff()) == "no_route"
    ann.says(say.Paint(1, 1, True, [1]))
    stage.start()
    stage.end()
    assert hinted(ann) == []


def test_the_way_through_a_maze_that_has_just_been_replaced_is_not_sent(ann):
    ann.says(say.SetMaze(LONG_CORRIDOR), say.Sniff())
    ann.says(say.Sniff(), say.SetMaze(CORRIDOR))
    assert len(ann.heard(Sniffed)) == 1


@pytest.mark.parametrize("hint", [say.Sniff(), say.AskHint()], ids=repr)
def test_hints_need_a_maze_on_show_and_the_owners_leave(stage, ann, hint):
    assert ann.says(hint) == "no_maze"
    stage.start(CORRIDOR, hints=False)
    assert ann.says(hint) == "hints_off"


def test_turning_hints_off_closes_them(ann):
    ann.says(say.SetMaze(CORRIDOR), say.AskHint())
    ann.configures(hints=False)
    assert not ann.state.hints_open


def test_a_sniff_is_not_sent_once_its_maze_is_no_longer_shown(ann):
    ann.says(say.SetMaze(CORRIDOR), say.Sniff())
    assert len(ann.heard(Sniffed)) == 1
    assert ann.says(say.Sniff(), say.Configure(Settings(keep_maze=False))) is None
    assert len(ann.heard(Sniffed)) == 1


def test_the_way_is_told_on_request_only_to_those_for_whom_the_hints_are_open(stage):
    ann, bob = stage.join("Ann"), stage.join("Bob")
    stage.start(LONG_CORRIDOR)
    ann.says(say.AskHint(), say.AskWay())
    assert ann.heard(Sniffed) == []
    bob.says(say.AskHint())
    ann.says(say.AskWay())
    assert ann.heard(Sniffed) == [Sniffed(list(range(1, 41)))]
