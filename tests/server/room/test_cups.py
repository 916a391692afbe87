"""Cups, handicaps, hidden rivals and the room's own bots."""

from random import Random

import pytest

from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.rules.clock import SECOND
from mouserace.rules.cup import Cup
from mouserace.rules.refusals import Refusal
from mouserace.rules.settings import Settings
from mouserace_server.room.series import new_series
from tests.server.room.stage import CORRIDOR, LONG_CORRIDOR, PACE, Guest
from tests.shared.rules.test_cup import results_of


def points(guest):
    return [guest.state.cup.points_of(seat) for seat in guest.state.seats]


def standings(guest):
    return [(each.place, each.name, each.points) for each in guest.state.cup.standings]


def race(stage, *finishers, **settings):
    stage.start(CORRIDOR, **settings)
    for finisher in finishers:
        finisher.runs()
    stage.end()


def test_every_finisher_scores_and_points_add_up_over_a_cup(stage, ann, bob, cat):
    race(stage, ann, bob, cat, races=3)
    assert (points(ann), ann.state.cup.round) == ([3, 2, 1], 1)
    race(stage, cat, bob)
    race(stage, bob)
    assert (points(ann), ann.state.cup.round) == ([3, 7, 4], 3)


def test_a_finished_cup_never_changes_and_the_next_lobby_starts_from_nothing(stage, ann, bob, cat):
    for _ in range(3):
        race(stage, bob, ann, races=3)
    podium = ann.state.cup
    assert standings(ann) == [(1, "Bob", 9), (2, "Ann", 6), (3, "Cat", 0)]
    bob.leaves()
    cat.says(say.SetName("Winner"))
    stage.join("Dan")
    ann.configures(races=5)
    assert ann.state.cup == podium
    ann.says(say.ToLobby())
    assert ann.state.cup == Cup(races=5)


def away_for_two_minutes(guest):
    guest.drops()
    guest.stage.wait(120)


@pytest.mark.parametrize("goes", [Guest.leaves, Guest.drops, away_for_two_minutes])
@pytest.mark.parametrize("is_bot", [False, True])
def test_whoever_comes_back_during_a_cup_has_their_points_even_past_a_lock(stage, ann, goes, is_bot):
    bob = stage.join("Bob", bot=is_bot)
    race(stage, bob, ann, races=3)
    ann.says(say.Lock())
    goes(bob)
    assert standings(ann) == [(1, "Bob", 2), (2, "Ann", 1)]
    back = stage.join("Bob", bot=is_bot)
    race(stage, back, ann)
    assert (back.me.number, standings(ann)) == (2, [(1, "Bob", 4), (2, "Ann", 2)])


def test_a_namesake_on_another_machine_does_not_get_the_points(stage, ann, bob):
    race(stage, bob, races=3)
    bob.leaves()
    namesake = stage.join("Bob", machine="another")
    assert (points(ann), namesake.me.number) == ([0, 0], 3)


def test_a_finisher_who_leaves_before_the_first_race_ends_keeps_its_points(stage, ann, bob):
    stage.start(CORRIDOR, races=3)
    bob.runs()
    bob.leaves()
    stage.end()
    stage.join("Bob")
    assert points(ann) == [0, 2]


def test_a_room_that_everybody_has_left_in_mid_cup_keeps_its_lock_its_password_and_its_owner(stage, ann):
    race(stage, ann, races=3)
    ann.says(say.SetPassword("cheese"), say.Lock())
    ann.leaves()
    for name, password, reason in (("Eve", "cheese", "room_locked"), ("Ann", "", "room_password")):
        with pytest.raises(Refusal, match=reason):
            stage.join(name, password=password)
    back = stage.join("Ann", password="cheese")
    assert (back.state.owner, points(back)) == (ann.id, [1])


def test_a_stranger_who_walks_in_on_a_cup_runs_it_only_until_its_owner_is_back(stage, ann):
    race(stage, ann, races=3)
    ann.leaves()
    eve = stage.join("Eve")
    assert (eve.state.leader, eve.says(say.Lock())) == (eve.id, "not_owner")
    stage.join("Ann")
    assert eve.state.leader == eve.state.owner == ann.id


def test_a_kicked_player_leaves_the_standings_and_wins_nothing_unless_they_are_let_back(stage, ann, bob, cat):
    for _ in range(2):
        race(stage, bob, ann, races=3)
    ann.says(say.Kick(bob.id))
    race(stage, cat)
    assert standings(ann) == [(1, "Ann", 4), (2, "Cat", 2)]
    assert (ann.mirror.you.cup_headline.code, cat.mirror.you.cup_headline.names) == ("you_win", ("Ann",))
    assert (ann.mirror.you.removed, cat.mirror.you.removed) == (((bob.id, "Bob"),), ())
    assert (cat.says(say.LetBack(bob.id)), ann.says(say.LetBack(bob.id))) == ("not_owner", None)
    assert (stage.join("Bob").id, standings(ann)[0], ann.mirror.you.removed) == (bob.id, (1, "Bob", 6), ())


def test_a_cup_whose_teams_were_switched_off_is_won_by_a_player(stage, ann, bob):
    race(stage, bob, ann, races=3, teams=2)
    for _ in range(2):
        race(stage, ann, teams=0)
    assert (bob.state.cup.teams, bob.mirror.you.cup_headline.names) == ((), ("Ann",))


def test_during_a_cup_a_guest_may_look_but_only_the_owner_changes_the_maze(stage, ann, bob):
    stage.start(recipe=Recipe(7, 7), races=3)
    stage.end()
    ann.says(say.ToLobby(), say.Ready())
    before, maze = ann.state, stage.room.drawing.maze
    assert (bob.says(say.ShowMaze()), bob.mirror.maze, ann.state) == (None, maze, before)
    edits = say.Place(1, "granary", 1), say.Paint(1, 1, True, [1]), say.SetMaze(CORRIDOR), say.Undo()
    assert {bob.says(edit) for edit in (*edits, say.MakeMaze(Recipe()))} == {"in_a_cup"}
    bob.says(say.Ready())
    assert ann.mirror.maze != maze
    stage.end()
    assert (ann.says(say.SetMaze(CORRIDOR)), bob.mirror.maze) == (None, CORRIDOR)


@pytest.mark.parametrize("ending", ["finished", "abandoned"])
def test_handicaps_that_a_cup_gave_end_with_it(stage, ann, bob, cat, ending):
    ann.says(say.SetHandicap(cat.id, 1))
    for _ in range(3 if ending == "finished" else 1):
        stage.start(CORRIDOR, races=3, auto_handicap=True)
        ann.runs()
        stage.wait(10)
        bob.runs()
        stage.end()
        assert (bob.me.handicap > 0) == ann.state.cup.is_under_way
    stage.start(CORRIDOR, races=1)
    stage.wait(1)
    bob.runs()
    stage.end()
    assert (bob.sets_records, cat.me.handicap) == (True, 1)


def test_changing_the_length_of_a_cup_begins_a_new_one(stage, ann):
    race(stage, ann, races=3)
    ann.configures(speed=9)
    assert ann.state.cup.round == 1
    ann.configures(races=5)
    assert (points(ann), ann.state.cup.round) == ([0], 0)


@pytest.mark.parametrize(("races", "sides"), [(3, [10, 12, 14, 10]), (1, [10, 10])])
def test_mazes_grow_from_round_to_round_and_a_new_cup_starts_small(stage, ann, races, sides):
    for side in sides:
        stage.start(recipe=Recipe(10, 10), races=races, grow=True)
        assert (ann.mirror.maze.rows, ann.mirror.maze.cols) == (side, side)
        stage.end()


def test_a_handicap_is_shown_to_all_makes_nobody_wait_and_sets_no_record(stage, ann, bob):
    ann.says(say.SetHandicap(bob.id, 2))
    stage.start(LONG_CORRIDOR)
    assert (ann.state.seats[bob.id].handicap, ann.square, bob.square) == (2, 0, 14)
    assert bob.mirror.racer.gait.pace < ann.mirror.racer.gait.pace
    ann.runs()
    bob.runs()
    assert (ann.result.time, ann.sets_records, bob.sets_records) == (39 * PACE, True, False)


def test_a_cup_can_give_the_slower_player_a_handicap_by_how_much_slower(stage, ann, bob):
    stage.start(LONG_CORRIDOR, races=3, auto_handicap=True)
    ann.runs()
    bob.runs()
    assert [seat.handicap for seat in ann.state.seats.values()] == [0, 5]


def test_in_a_cup_the_first_mouse_home_starts_a_closing_clock(stage, ann, bob, cat):
    stage.start(CORRIDOR, races=3)
    bob.runs(1)
    ann.runs()
    assert (bob.state.race.is_closing, bob.state.race.limit) == (True, 5 * PACE + 12 * SECOND)
    stage.wait(13)
    assert (bob.outcome, points(ann)) == ("timed_out", [3, 1, 0])


def test_a_single_race_has_no_closing_clock(stage, ann, bob):
    stage.start(CORRIDOR)
    ann.runs()
    assert (bob.state.race.is_closing, bob.state.race.limit) == (False, None)


def test_a_steering_aid_is_shown_to_all_and_sets_no_record(stage, ann, bob):
    bob.says(say.SetAid(bob.id, True))
    race(stage, bob)
    assert (ann.state.seats[bob.id].aid, bob.sets_records) == (True, False)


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


@pytest.mark.parametrize("is_watching", [True, False], ids=["watching", "finished"])
def test_a_second_seat_on_a_racers_machine_does_not_see_hidden_rivals(stage, ann, bob, is_watching):
    spy = stage.join("Spy", machine="Ann's machine", watching=is_watching)
    stage.start(CORRIDOR, hide_rivals=True)
    if not is_watching:
        spy.runs()
    bob.runs(2)
    assert bob.id not in spy.mirror.squares
    ann.runs()
    assert spy.mirror.squares[bob.id] == 2


def test_an_expert_bot_runs_the_perfect_race_and_sets_no_record(stage, ann):
    ann.says(say.AddBot("expert"), say.Watch())
    stage.start(recipe=Recipe(11, 11))
    stage.wait(60)
    (row,), shortest = ann.state.results.rows, ann.state.results.shortest
    assert (row.entrant.bot, row.time, ann.state.results.sets_records(row)) == (
        True,
        (shortest - 1) * PACE,
        False,
    )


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
    bot = ann.state.seats[2]
    assert (ann.state.phase, bot.ready, bot.level) == ("lobby", True, "easy")
    ann.says(say.Kick(bot.id))
    assert len(ann.state.seats) == 1


@pytest.mark.parametrize(("party", "total"), [(False, 5), (True, 6)])
def test_only_a_party_cups_last_round_is_for_double_points(party, total):
    settings = Settings(races=5, party=party)
    series = new_series(settings, Random(0))
    for _ in range(5):
        series = series.after(settings, results_of(1), 0)
    assert series.cup.points_of(1) == total
