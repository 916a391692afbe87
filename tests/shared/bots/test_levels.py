"""The built-in bots in every game, in a real room."""

from random import Random

import pytest

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.rules.games import GAMES
from mouserace.rules.settings import Settings
from mouserace.storage.replay import unpack_replay
from mouserace.storage.rerun import rerun
from tests.server.room.bot_rooms import FIRST_BOT, LEVELS, play, room_of_bots
from tests.shared.mazes.sketches import sketch

SMALL = Recipe(13, 13)


def play_and_rerun(settings, seed, *commands, levels=LEVELS):
    room = room_of_bots(settings, levels, seed, *commands)
    if results := play(room):
        replay = unpack_replay(room.phase.recording)
        assert rerun(replay, DepthMap(replay.maze)) == results
    return results


def scattered(random):
    rows, cols = random.randint(1, 12), random.randint(3, 12)
    share = random.choice((0.65, 0.8, 1))
    start, *granaries = random.sample(range(rows * cols), random.randint(2, 3))
    floor = [square for square in range(rows * cols) if random.random() < share]
    return Maze.filled(rows, cols, 0, start, tuple(granaries)).painted(floor)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("tricks", [False, True])
def test_every_level_gets_home_or_scores_and_uses_its_tricks(game, fog, tricks):
    limit = 30 if GAMES[game].is_scored else None
    results = play_and_rerun(Settings(SMALL, time_limit=limit, game=game, fog=fog, tricks=tricks), 1)
    assert all(row.has_made_it for row in results.rows)
    assert any(row.feats.get("tricks") for row in results.rows) == tricks


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("fog", [False, True])
def test_every_level_catches_mice_as_a_cat(level, fog):
    settings = Settings(SMALL, time_limit=40, game="cat", fog=fog)
    results = play_and_rerun(settings, 1, say.SetCat(FIRST_BOT, True), levels=(level, "easy", "easy"))
    assert [row.score > 0 for row in results.rows if row.entrant.cat] == [True]


@pytest.mark.parametrize("game", [game for game in GAMES if not GAMES[game].is_built])
def test_in_any_drawn_maze_a_game_is_refused_or_played_to_its_end_and_reruns(game):
    outcomes = set()
    for seed in range(25):
        random = Random(seed)
        limit = 8 if GAMES[game].is_scored else None
        settings = Settings(time_limit=limit, game=game, tricks=random.random() < 0.5, teams=2)
        helped = say.SetHandicap(FIRST_BOT + random.randrange(4), random.randrange(9))
        cat = say.SetCat(FIRST_BOT + random.randrange(4), random.random() < 0.5)
        results = play_and_rerun(settings, seed, say.SetMaze(scattered(random)), helped, cat)
        outcomes |= {row.outcome for row in results.rows} if results else {"refused"}
    assert outcomes == {"finished", "refused"}


def test_a_bot_finds_cheese_at_both_ends_of_a_corridor_that_opens_into_a_great_hall():
    side, length = 120, 440
    cols = 2 * length + side
    hall = [row * cols + col for row in range(side) for col in range(2 * length, cols)]
    maze = Maze.filled(side, cols, 0, length, (length + cols,)).painted([*range(2 * length), *hall])
    results = play_and_rerun(Settings(game="cheese", speed=30), 1, say.SetMaze(maze), levels=["expert"])
    assert results.rows[0].steps == results.shortest


@pytest.mark.parametrize("maze", [Maze.filled(9, 9, FLOOR, 0, (40,)), sketch("S.......G........")])
def test_a_better_bot_harvests_more(maze):
    settings = Settings(time_limit=30, game="harvest")
    easy, expert = (play_and_rerun(settings, 1, say.SetMaze(maze), levels=[x]) for x in ("easy", "expert"))
    assert 0 < easy.rows[0].score < expert.rows[0].score


def test_64_bots_play_cat_and_mice_and_their_replay_reruns():
    settings = Settings(time_limit=10, game="cat", tricks=True, teams=4)
    results = play_and_rerun(settings, 1, levels=LEVELS * 16)
    assert (len(results.rows), len(results.teams), results.first.score > 0) == (64, 4, True)
