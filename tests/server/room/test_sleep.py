"""Phones sleep all the time. Being away takes nothing from a player, and holds nobody up."""

import pytest

from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.protocol.events import Happened, Phrase
from mouserace.rules.refusals import Refusal
from tests.server.room.stage import CORRIDOR, LONG_CORRIDOR

AN_HOUR = 3600


@pytest.fixture
def family(stage, ann, bob, cat):
    return ann, bob, cat, stage.join("Dan")


def racers(guest):
    return [racer.entrant.name for racer in guest.state.race.racers.values()]


def test_a_long_sleep_takes_no_seat_crown_setting_drawing_or_way_past_a_lock(stage, ann, bob):
    ann.says(say.SetMaze(CORRIDOR), say.SetPassword("cheese"), say.Lock(), say.SetHandicap(bob.id, 3))
    before = ann.state
    ann.drops()
    bob.drops()
    stage.wait(AN_HOUR)
    with pytest.raises(Refusal, match="room_locked"):
        stage.join("Eve", password="cheese")
    bob.comes_back()
    ann.comes_back()
    assert (ann.state, ann.mirror.maze) == (before, CORRIDOR)


def test_chat_that_was_missed_arrives_once_but_none_from_before_a_player_joined(stage, ann):
    ann.says(say.Say("a secret"))
    bob = stage.join("Bob")
    ann.says(say.Say("one"))
    bob.drops()
    ann.says(say.Say("two"))
    bob.comes_back()
    assert [said.text for said in bob.mirror.chat] == ["one", "two"]


def test_after_a_break_the_next_round_waits_for_most_phones_and_then_briefly_for_the_rest(stage, family):
    ann, bob, cat, _dan = family
    for guest in family:
        guest.drops()
    stage.wait(180)
    for guest in (bob, cat):
        guest.comes_back()
        guest.says(say.Ready())
        stage.wait(AN_HOUR / 4)
    assert (bob.state.phase, cat.mirror.you.status) == (
        "lobby",
        Phrase("waiting_for_sleepers", ("Ann", "Dan")),
    )
    ann.comes_back()
    ann.says(say.Ready())
    stage.wait(9.9)
    assert ann.state.phase == "lobby"
    stage.wait(0.1)
    assert racers(ann) == ["Ann", "Bob", "Cat", "Dan"]


def test_anybody_who_is_ready_may_start_without_the_sleepers_but_not_without_those_awake(
    stage, ann, bob, cat
):
    ann.says(say.Watch())
    bob.says(say.Ready())
    assert (bob.says(say.Start()), bob.mirror.you.status) == ("not_owner", Phrase("waiting_for", ("Cat",)))
    cat.drops()
    assert (bob.says(say.Start("new")), bob.says(say.Start())) == ("not_owner", None)


def test_a_phone_that_locks_after_ready_joins_the_round_when_it_wakes(stage, ann, bob):
    ann.says(say.SetMaze(CORRIDOR))
    bob.says(say.Ready())
    bob.drops()
    stage.wait(120)
    ann.says(say.Ready())
    stage.wait(90)
    bob.comes_back()
    bob.runs()
    assert (bob.outcome, bob.mirror.racer.place) == ("finished", 1)


def test_a_long_pause_throws_no_locked_phone_out(stage, ann, bob, cat):
    stage.start(CORRIDOR)
    ann.runs()
    ann.says(say.Pause())
    bob.drops()
    cat.drops()
    stage.wait(AN_HOUR)
    ann.says(say.Pause(False))
    stage.wait(5)
    bob.comes_back()
    assert [racer.outcome for racer in bob.mirror.racers.values()] == ["finished", "racing", "racing"]


def test_a_racer_who_is_out_is_told_so(stage, ann, bob, cat):
    stage.start(LONG_CORRIDOR)
    ann.runs()
    stage.wait(20)
    cat.runs(1)
    stage.wait(21)
    assert (bob.mirror.you.status, bob.heard(Happened)[-1].what) == (Phrase("out.retired"), "lose")


def test_somebody_who_has_gone_holds_up_one_race_for_10_s_and_then_nothing(stage, ann, bob):
    stage.start(CORRIDOR)
    ann.runs()
    bob.drops()
    stage.wait(10)
    ann.says(say.Start())
    stage.wait(3)
    ann.runs()
    stage.wait(10)
    assert [row.outcome for row in ann.state.results.rows] == ["finished", "absent"]
    ann.says(say.Ready())
    assert (racers(ann), len(ann.state.seats)) == (["Ann"], 2)


def test_a_player_who_sleeps_through_a_round_does_not_lower_their_teams_score(stage, family):
    ann, bob, cat, dan = family
    ann.configures(teams=2)
    ann.says(*(say.SetTeam(guest.id, team) for guest, team in zip(family, (1, 2, 2, 1), strict=True)))
    dan.drops()
    stage.start(CORRIDOR)
    for guest in (ann, bob, cat):
        guest.runs()
    stage.wait(10)
    assert [(team.team, team.per_head) for team in ann.state.results.teams] == [(1, 4), (2, 2.5)]


def test_a_mouse_that_is_away_cannot_be_caught_even_by_a_cat_that_sits_on_it(stage, ann, bob):
    ann.says(say.SetCat(ann.id, True))
    stage.start(recipe=Recipe(9, 9), game="cat")
    bob.follows_hints(2)
    paths = stage.room.race.rules.field.paths
    way = paths.route(ann.square, bob.square.__eq__, 100, stage.room.drawing.maze.granaries.__contains__)
    bob.drops()
    ann.walks(way)
    stage.wait(20)
    bob.comes_back()
    stage.wait(2.9)
    assert (ann.square, ann.mirror.racer.score) == (bob.square, 0)
    stage.wait(0.4)
    assert ann.heard(Happened).count(Happened(bob.id, "caught")) == 1


def test_while_the_owner_is_away_another_person_runs_the_room_and_is_told_so(stage, ann):
    stage.join("Bot", bot=True)
    bob = stage.join("Bob")
    ann.drops()
    stage.wait(4.9)
    assert bob.configures(speed=4) == "not_owner"
    stage.wait(0.1)
    assert (bob.mirror.you.status, bob.configures(speed=4)) == (Phrase("you_stand_in", ("Ann",)), None)
    refusals = map(bob.says, (say.Kick(ann.id), say.HandOver(bob.id), say.SetPassword("mine"), say.Lock()))
    assert list(refusals) == ["no_such_player", "not_owner", "not_owner", "not_owner"]
    ann.comes_back()
    assert (bob.state.leader, bob.mirror.you.status, bob.configures(speed=8)) == (ann.id, None, "not_owner")
