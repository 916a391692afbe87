import pytest
from msgspec.structs import replace

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.pieces import FAMILIES
from mouserace.mazes.recipe import Recipe
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.games import GAMES
from mouserace.rules.settings import Settings
from mouserace.storage.replay import unpack_replay
from mouserace.storage.rerun import rerun
from tests.server.room.bot_rooms import LEVELS, play, room_of_bots
from tests.server.room.lagging import played_with_lag

EVERY_KIND = Settings(Recipe(18, 18), pieces=FAMILIES)


@pytest.mark.parametrize("game", [game for game in GAMES if not GAMES[game].is_built])
@pytest.mark.parametrize("fog", [False, True])
def test_every_level_plays_every_game_among_pieces_and_the_replay_agrees(game, fog):
    limit = 40 if GAMES[game].is_scored else None
    room = room_of_bots(replace(EVERY_KIND, game=game, fog=fog, tricks=True, time_limit=limit), LEVELS, 1)
    results = play(room)
    assert room.race.state().pieces == FAMILIES
    assert all(row.has_made_it for row in results.rows if limit is None or row.place == 1)
    replay = unpack_replay(room.phase.recording)
    assert rerun(replay, DepthMap(replay.maze)) == results


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_no_slide_or_burrow_is_taken_back_on_a_slow_link_that_stalls(fog, seed):
    holds = [("down", 5 * SECOND, 6 * SECOND), ("up", 8 * SECOND, 9 * SECOND)]
    row, taken_back = played_with_lag(
        replace(EVERY_KIND, fog=fog), seed, 150 * MILLISECOND, rivals=0, holds=holds
    )
    assert (row.outcome, taken_back) == ("finished", 0)


def test_some_pieces_are_two_kinds_that_change_and_a_large_maze_has_none():
    kinds = {Settings(pieces="some").fresh_recipe(seed).pieces for seed in range(12)}
    assert (len(kinds), set(map(len, kinds))) == (6, {2})
    assert Settings(Recipe(65, 20), pieces="some").fresh_recipe(0).pieces == ()
