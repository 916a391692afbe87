"""A whole party cup in a real window, played by real keys."""

import json

import pytest

from mouserace.mazes.paths import Paths
from mouserace.mazes.pieces import slide_of
from tests.end_to_end.windows.test_together import stored
from tests.support.processes import mouserace
from tests.support.windows import ARROWS


def tap_toward_what_is_needed(game, seen, paths):
    (pose,), (me,) = seen["poses"], seen["racers"]
    wanted = {at for kind, at in seen["things"] if kind == me["seeks"]} or set(paths.maze.granaries)
    if slide_of(pose) is None and (route := paths.route(pose, paths.on(wanted), paths.maze.area)):
        game.xdotool("key", "--delay", 40, ARROWS[paths.maze.way_to(pose, route[0])])


def play(game, until):
    paths = Paths(game.maze())
    while not until(seen := game.look()):
        tap_toward_what_is_needed(game, seen, paths)


@pytest.mark.long
def test_a_window_and_three_bots_play_a_whole_party_cup(whole_countdowns, served, join, tmp_path):
    game = join("Ann", served.address)
    game.click("Party cup")
    game.set_options({"Rows": 9, "Columns": 9, "Speed": 20, "Time limit": 5})
    for level in "123":
        game.press("b", level)
    game.wait("3 of 4 ready")
    games = []
    for number in range(1, 6):
        game.press("Return")
        if number == 4:
            game.wait(phase="building")
            game.click("Done")
        seen = game.wait(f"Round {number} of 5", phase="countdown")
        assert ("Double points" in game.texts()) == (number == 5)
        games.append(seen["game"])
        game.wait(phase="race")
        play(game, until=lambda seen: seen["phase"] == "results")
        game.wait(screen="ResultsScreen")
    assert set(games) == {"race", "cheese", "harvest", "cat", "patchwork"}
    game.wait("Play again")
    game.wait("points")

    races = stored(tmp_path / "Ann")
    assert [("score" in race["results"][0]) for race in reversed(races)] == [
        name in ("harvest", "cat", "patchwork") for name in games
    ]
    assert all(row["steps"] for race in races for row in race["results"])
    last = races[0]
    assert json.loads(mouserace("replay", last["replay"], "--json").stdout)["results"] == last["results"]
    game.press("v")
    game.wait("Play", screen="ReplayScreen")
    assert {str(row["score"]) for row in last["results"]} <= set(game.texts())
