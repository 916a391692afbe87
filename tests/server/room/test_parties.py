"""Party cups and teams."""

from collections import Counter
from random import Random

import pytest

from mouserace.mazes.codes import recipe_from_text
from mouserace.mazes.generate import generate
from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.rules.games import GAMES
from mouserace.rules.settings import Settings
from mouserace.storage.replay import unpack_replay
from mouserace_server.room.checkpoints import pack_checkpoint, restore, unpack_checkpoint
from mouserace_server.room.registry import RoomRegistry
from mouserace_server.room.room import Room
from mouserace_server.room.series import PARTY_NUMBERS, PartySeries
from tests.server.room.bot_rooms import play, room_of_bots
from tests.server.room.stage import CORRIDOR, LONG_CORRIDOR
from tests.shared.mazes.sketches import sketch

PARTY = Settings(Recipe(9, 9), time_limit=10, party=True, auto_handicap=True)


def teams(guest):
    return [seat.team for seat in guest.state.seats.values()]


@pytest.mark.parametrize("number", range(PARTY_NUMBERS))
def test_every_party_has_every_game_some_fog_some_tricks_and_changes_of_scenery(number):
    rounds = [PartySeries(5, rounds=(None,) * round, number=number).next_round(PARTY) for round in range(5)]
    assert {each.game for each in rounds} == set(GAMES)
    assert {each.fog for each in rounds} == {each.tricks for each in rounds} == {False, True}
    assert len({each.scenery for each in rounds}) == 4


def test_a_party_cup_ends_with_awards_no_handicaps_and_its_standings_in_the_last_replay():
    room, stored = room_of_bots(PARTY, ("easy", "hard"), 1), []
    for _ in range(5):
        play(room)
        stored.append(len(unpack_replay(room.phase.recording).cup))
    assert (stored, room.series.cup.is_over, room.series.handicaps) == ([0, 0, 0, 0, 2], True, {})
    assert all(standing.award for standing in room.series.cup.standings)
    assert room.settings == PARTY.normalised()


def test_a_server_that_is_restarted_in_mid_round_plays_that_round_again():
    room, saved = room_of_bots(PARTY, ("easy", "hard"), 1), []
    play(room)
    before = room.series.cup, room.series.handicaps
    game = play(room, lambda race, time: saved or saved.append(pack_checkpoint(room))).game
    again = Room("main", RoomRegistry(), Random(2))
    restore(again, unpack_checkpoint(saved[0]), 0)
    assert (again.series.cup, again.series.handicaps, again.settings) == (*before, PARTY.normalised())
    assert (play(again).game, again.series.cup.round) == (game, 2)


def test_a_party_goes_on_though_everybody_wants_to_be_the_cat(stage, ann):
    ann.says(say.SetCat(ann.id, True))
    for _ in range(5):
        stage.start(party=True, recipe=Recipe(9, 9))
        stage.end()
    assert ann.state.cup.is_over


def test_teams_are_filled_evenly_and_a_latecomer_joins_the_smallest_after_the_race(stage, ann, bob, cat):
    stage.start(teams=2)
    dan = stage.join("Dan")
    assert dan.me.team == 0
    stage.end()
    assert Counter(teams(ann)) == {1: 2, 2: 2}


def test_a_watcher_is_given_no_team_and_keeps_none_that_the_room_has_not(stage, ann, bob):
    ann.configures(teams=2)
    bob.says(say.Watch())
    assert stage.join("Dan", watching=True).me.team == 0 < bob.me.team
    ann.configures(teams=0)
    assert teams(ann) == [0, 0, 0]


def test_balancing_puts_the_strongest_with_the_weakest(ann):
    ann.says(say.Watch(), *map(say.AddBot, ("easy", "normal", "hard", "expert")))
    ann.configures(teams=2)
    ann.says(say.SetTeam(2, 2), say.BalanceTeams())
    assert teams(ann)[1:] == [1, 2, 2, 1]


def test_in_mid_cup_only_the_owner_moves_players_between_teams(stage, ann, bob):
    stage.start(teams=2, races=3)
    stage.end()
    assert bob.says(say.SetTeam(bob.id, ann.me.team)) == "not_owner"
    ann.says(say.SetTeam(bob.id, ann.me.team))
    assert bob.me.team == ann.me.team


@pytest.mark.parametrize("number", range(4))
def test_a_party_brings_in_one_kind_of_piece_a_round_and_each_code_makes_its_maze_again(number):
    room, kinds = room_of_bots(Settings(party=True), ("hard",), number), []
    for _ in range(5):
        code, dealt = play(room).code, room.race.settings.pieces
        kinds.append(set(room.drawing.maze.families if code else dealt))
        if code:  # a quilt has none
            assert generate(recipe := recipe_from_text(code, Recipe())) == room.drawing.maze
            assert recipe.is_basic or all(game.completed(recipe) == recipe for game in GAMES.values())
    assert list(map(len, kinds)) == [0, 1, 2, 3, 4]
    assert kinds == sorted(kinds)


def test_a_partys_round_leaves_the_owners_settings_alone(stage, ann):
    ann.says(say.Configure(PARTY))
    chosen, played = ann.state.settings, set()
    for _ in range(5):
        ann.says(say.Start())
        played.add(ann.mirror.settings.game)
        assert ann.state.settings == chosen
        stage.end()
    assert played == set(GAMES)


def test_two_changes_made_from_one_stale_state_both_count(stage, ann):
    ann.says(
        say.Configure(Settings(fog=True), only=["fog"]), say.Configure(Settings(tricks=True), ["tricks"])
    )
    ann.says(say.SetLook(fur=3), say.SetLook(hat="straw"))
    assert (ann.state.settings, ann.me.fur, ann.me.hat) == (Settings(fog=True, tricks=True), 3, "straw")
    assert ann.says(say.Configure(Settings(), only=["colour"])) == "malformed"


def test_picking_a_party_drops_a_time_limit_and_a_drawing_that_were_meant_for_a_race(stage, ann, bob):
    ann.configures(time_limit=10)
    bob.says(say.SetMaze(CORRIDOR))
    ann.says(say.Configure(Settings(party=True), only=["party"]))
    assert ann.state.settings == Settings(party=True, auto_handicap=True).normalised()
    ann.says(say.Configure(Settings(game="cat"), only=["party", "game"]))
    assert ann.state.settings == Settings(game="cat")


def test_a_guests_drawing_does_not_become_a_partys_maze_and_theirs_cannot_spoil_the_owners(stage, ann, bob):
    ann.says(say.Configure(PARTY))
    assert (bob.says(say.SetMaze(CORRIDOR)), bob.mirror.maze, ann.state.settings.keep_maze) == (
        None,
        CORRIDOR,
        False,
    )
    ann.configures(keep_maze=True)
    assert bob.says(say.SetMaze(LONG_CORRIDOR)) == "in_a_cup"


def test_a_party_whose_owner_chose_too_tiny_a_maze_goes_on_in_fresh_ones(stage, ann):
    ann.says(say.Configure(PARTY), say.SetMaze(sketch("S.G")))
    refusals = []
    for _ in range(5):
        refusals.append(ann.says(say.Start()))
        stage.end()
    assert (list(filter(None, refusals)), ann.state.cup.is_over) == (["maze_too_small"], True)
