"""What players are told in each game: things, places and fog, also after a pause, a drop or lag."""

import pytest

from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.protocol.events import Sniffed, Things
from mouserace.protocol.wire import decode_events
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.games import GAMES
from mouserace.rules.settings import Settings
from tests.server.room.bot_rooms import play, room_of_bots
from tests.server.room.fog_secrets import check_keeps_secrets
from tests.server.room.lagging import played_with_lag
from tests.server.room.stage import CORRIDOR, LONG_CORRIDOR, Guest
from tests.simulation.invariants import check_agreement

every_game = pytest.mark.parametrize("game", GAMES)


def kinds(guest):
    return [thing.kind for thing in guest.mirror.things.values()]


@pytest.mark.parametrize("game", [game for game in GAMES if not GAMES[game].is_built])
def test_fog_gives_away_no_thing_out_of_sight_wherever_a_mouse_starts(
    stage, ann, bob, cat, game, monkeypatch
):
    def hear(guest, data, hear=Guest.hear):
        for event in decode_events(data) if stage.room.race else ():
            check_keeps_secrets(event, stage.room, guest.id)
        hear(guest, data)

    monkeypatch.setattr(Guest, "hear", hear)
    cat.says(say.Watch())
    ann.says(say.SetHandicap(ann.id, 4), say.SetHandicap(bob.id, 8), say.AddBot("hard"))
    stage.start(game=game, fog=True, tricks=True)
    for guest in (ann, bob, ann):
        guest.follows_hints(15)
        guest.says(say.UseTrick(1, 0))
        guest.comes_back()
    assert any(things.put for things in ann.heard(Things))
    assert stage.room.race.rules.field.things.by_id.keys() > bob.mirror.things.keys()
    for guest in (ann, bob, cat):
        check_agreement(guest.player, stage.room, stage.now)


@every_game
def test_whoever_comes_back_or_comes_late_is_told_every_thing_and_place(stage, ann, bob, game):
    stage.start(game=game, tricks=True)
    bob.drops()
    ann.follows_hints(40)
    bob.comes_back()
    for guest in (bob, stage.join("Late")):
        check_agreement(guest.player, stage.room, stage.now)
        assert guest.mirror.places.keys() == {ann.id, bob.id}


@pytest.mark.parametrize("secret", ["fog", "hide_rivals"])
@pytest.mark.parametrize(("game", "is_told"), [("race", False), ("cheese", False), ("harvest", True)])
def test_racers_get_no_places_that_would_spoil_a_secret(stage, ann, bob, secret, game, is_told):
    bob.says(say.Watch())
    stage.start(game=game, **{secret: True})
    stage.wait(1)
    assert (bool(ann.mirror.places), bob.mirror.places) == (is_told, {ann.id: 1})


def test_places_follow_the_race_once_a_second(stage, ann, bob):
    stage.start(LONG_CORRIDOR)
    bob.runs(9)
    ann.runs(10)
    assert ann.mirror.places == {bob.id: 1, ann.id: 2}
    stage.wait(1)
    assert ann.mirror.places == {ann.id: 1, bob.id: 2}


def test_in_a_small_room_places_never_lag_behind_the_scores():
    room = room_of_bots(Settings(game="harvest", time_limit=20), ("easy", "normal", "hard"), 1)
    seen = set()

    def check(race, _time):
        scores = [race.rules.racers[seat].score for seat, _place in race.places.places]
        assert scores == sorted(scores, reverse=True)
        seen.add(tuple(scores))

    play(room, check)
    assert len(seen) > 5


def test_cheese_that_you_have_gathered_is_gone_for_you_alone(stage, ann, bob):
    stage.start(game="cheese")
    ann.follows_hints()
    assert (ann.outcome, kinds(ann), kinds(bob)) == ("finished", [], ["cheese"] * 4)


def test_a_sniff_leads_to_the_next_thing_that_you_need(stage, ann):
    stage.start(LONG_CORRIDOR, game="harvest")
    ann.says(say.Sniff())
    stage.wait(2)
    assert ann.heard(Sniffed)[0].squares[-1] == max(thing.square for thing in ann.mirror.things.values())


def test_a_pause_stops_cats_grain_and_tricks(stage, ann):
    stage.start(game="cat", tricks=True)
    stage.wait(4)
    ann.says(say.Pause())
    things, trick = dict(ann.mirror.things), ann.mirror.racer.trick
    ann.says(say.UseTrick(1, 0))
    stage.wait(60)
    assert (ann.mirror.things, ann.mirror.racer.trick) == (things, trick)
    ann.says(say.Pause(False))
    stage.wait(2)
    assert ann.mirror.things != things


@pytest.mark.parametrize("game", ["harvest", "cat"])
def test_a_scored_game_ends_at_its_limit_and_nobody_is_retired(stage, ann, bob, game):
    stage.start(game=game, time_limit=50)
    ann.follows_hints(120)
    stage.wait(50)
    assert [(row.outcome, row.score > 0) for row in ann.state.results.rows] == [
        ("finished", True),
        ("finished", False),
    ]


def test_a_game_that_cannot_be_played_is_called_off_with_the_reason(ann):
    ann.configures(game="cat")
    assert ann.says(say.SetMaze(CORRIDOR), say.Start()) == "maze_too_small"
    assert ann.says(say.SetCat(ann.id, True), say.Start("new")) == "no_mice"
    assert ann.state.phase == "lobby"


@every_game
@pytest.mark.parametrize("fog", [False, True])
def test_at_150_ms_no_step_that_was_shown_is_taken_back(game, fog):
    limit = 25 if GAMES[game].is_scored else None
    settings = Settings(Recipe(13, 13), time_limit=limit, game=game, fog=fog, tricks=True)
    result, taken_back = played_with_lag(settings, 1, 150 * MILLISECOND)
    assert (result.has_made_it, taken_back) == (True, 0)


@pytest.mark.parametrize("game", ["race", "cheese"])
def test_lag_changes_no_time(game):
    near, far = (played_with_lag(Settings(game=game), 1, trip, rivals=0)[0] for trip in (0, SECOND * 3 // 20))
    assert near.time == far.time
