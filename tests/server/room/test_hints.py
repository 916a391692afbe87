import pytest

from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.protocol.events import Sniffed, Way
from mouserace.rules.clock import SECOND
from mouserace.rules.settings import Settings
from tests.server.room.stage import CORRIDOR, LEFT, LONG_CORRIDOR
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
    assert (dan.state.hints_open, dan.mirror.you.status.count) == (False, 1)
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
    assert (ann.state.hints_open, ann.mirror.you.status.count) == (False, 1)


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


def test_a_hint_marks_only_the_player_who_was_shown_it_and_nobody_else_at_their_machine(stage, ann):
    stage.join("Bob", machine="Ann's machine")
    ann.says(say.SetMaze(CORRIDOR), say.Sniff())
    stage.start()
    stage.end()
    assert hinted(ann) == ["Ann"]


def test_the_mark_stays_with_a_player_who_takes_another_name_leaves_and_comes_back(stage, ann, bob):
    bob.says(say.SetMaze(CORRIDOR), say.Sniff(), say.SetName("Rob"))
    bob.leaves()
    stage.join("Rob", machine="Bob's machine")
    stage.join("Bob's father", machine="Bob's machine")
    stage.start(CORRIDOR)
    stage.end()
    assert hinted(ann) == ["Rob"]


def test_a_vote_can_be_withdrawn_and_then_marks_nobody(stage, ann, bob, cat):
    stage.start(CORRIDOR)
    ann.says(say.AskHint(), say.AskHint(on=False))
    bob.says(say.AskHint())
    assert not cat.state.hints_open
    cat.says(say.AskHint())
    stage.end()
    assert (hinted(ann), ann.heard(Way)) == (["Bob", "Cat"], [])


def test_a_voter_who_is_away_when_the_hints_open_is_not_marked(stage, ann, bob, cat):
    stage.start(CORRIDOR)
    cat.says(say.AskHint())
    cat.drops()
    ann.says(say.AskHint())
    bob.says(say.AskHint())
    stage.end()
    assert hinted(ann) == ["Ann", "Bob"]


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


def test_the_way_is_told_to_those_for_whom_the_hints_are_open_and_again_when_they_stray(stage, ann, bob, cat):
    stage.start(LONG_CORRIDOR)
    ann.runs(3)
    ann.says(say.AskHint())
    assert ann.heard(Way) == []
    bob.says(say.AskHint())
    ann.runs(10)
    assert (ann.heard(Way), cat.heard(Way)) == ([Way(list(range(4, 41)))], [])
    for _ in range(12):
        ann.steps(LEFT)
        stage.wait(0.25)
    assert ann.mirror.way == list(range(2, 41))
    ann.says(say.AskHint(on=False))
    assert ann.mirror.way == []


@pytest.mark.parametrize("size", [13, 25])
def test_in_a_hunt_the_way_that_is_sent_makes_the_best_tour(stage, ann, size):
    stage.start(recipe=Recipe(size, size), game="cheese")
    ann.says(say.AskHint())
    while ann.outcome == "racing":
        ann.walks(ann.mirror.way)
        stage.wait(0.25)
    assert ann.result.steps == ann.state.results.shortest
