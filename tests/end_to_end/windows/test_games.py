"""The games in a real window, played by real keys."""

import json

from mouserace.mazes.maze import way_between
from mouserace.mazes.paths import Paths
from tests.end_to_end.windows.test_together import stored
from tests.support.processes import mouserace, wait_for
from tests.support.windows import ARROWS


def tap_toward_what_is_needed(game, seen, paths):
    (square,), (me,) = seen["squares"], seen["racers"]
    wanted = {at for kind, at in seen["things"] if kind == me["seeks"]} or set(paths.maze.granaries)
    if route := paths.route(square, wanted.__contains__, paths.maze.area):
        game.xdotool("key", "--delay", 40, ARROWS[way_between(square, route[0], paths.maze.cols)])


def play(game, until):
    paths = Paths(game.maze())
    while not until(seen := game.look()):
        tap_toward_what_is_needed(game, seen, paths)


def test_a_window_and_three_bots_play_a_whole_party_cup(served, join, tmp_path):
    game = join("Ann", served.address)
    game.click("Party cup")
    game.set_options({"Rows": 9, "Columns": 9, "Speed": 20, "Time limit": 5})
    for level in "123":
        game.press("b", level)
    game.wait("3 of 4 ready")
    games = []
    for number in range(1, 6):
        game.press("Return")
        seen = game.wait(f"Round {number} of 5", phase="countdown")
        assert ("Double points" in game.texts()) == (number == 5)
        games.append(seen["game"])
        game.wait(phase="race")
        play(game, until=lambda seen: seen["phase"] == "results")
        game.wait(screen="ResultsScreen")
    assert set(games) == {"race", "cheese", "harvest", "cat"}
    game.wait("Play again")
    game.wait("points")

    races = stored(tmp_path / "Ann")
    assert [("score" in race["results"][0]) for race in reversed(races)] == [
        name in ("harvest", "cat") for name in games
    ]
    assert all(row["steps"] for race in races for row in race["results"])
    last = races[0]
    assert json.loads(mouserace("replay", last["replay"], "--json").stdout)["results"] == last["results"]
    game.press("v")
    game.wait("Play", screen="ReplayScreen")
    assert {str(row["score"]) for row in last["results"]} <= set(game.texts())


def test_a_child_picks_a_slow_hunt_with_easy_rivals_and_a_hint_leads_to_cheese(launch):
    game = launch()
    for label in ("Cheese hunt", "Easy", "Slow", "Small"):
        game.click(label)
    seen = game.wait(phase="race", game="cheese")
    assert [seat["level"] for seat in seen["seats"]] == [None, "easy", "easy", "easy"]
    assert seen["racers"][0]["gait"]["pace"] == 250_000
    game.press("h")
    way, maze = wait_for(lambda: game.look()["sniffed"]), game.maze()
    floods = [Paths(maze).flood([square], maze.area) for _, square in seen["things"]]
    assert any(flood[way[-1]] == flood[maze.start] - len(way) for flood in floods)


def test_a_trick_is_shown_and_used_with_one_key(served, join):
    game = join("Ann", served.address)
    game.click("Tricks")
    game.press("Return")
    game.wait(phase="race")
    game.wait("Space")
    trick = game.look()["racers"][0]["trick"]
    game.wait(trick.capitalize())
    for key in ARROWS:  # gnawing needs a hedge with a passage behind it
        game.press(key, "space")
    game.wait("A trick is coming…")


def test_a_colour_and_a_hat_are_seen_by_all_and_remembered(served, join):
    ann, bo = join("Ann", served.address), join("Bo", served.address)

    def look_of_ann():
        return next(
            ((seat["fur"], seat["hat"]) for seat in bo.look()["seats"] if seat["name"] == "Ann"), None
        )

    ann.press("n")
    ann.click("colour 5")
    wait_for(lambda: look_of_ann() == (5, ""))
    ann.click("hat wizard")
    wait_for(lambda: look_of_ann() == (5, "wizard"))
    ann.press("Escape", "Escape")
    bo.wait(names=["Bo"])
    join("Ann", served.address)
    wait_for(lambda: look_of_ann() == (5, "wizard"))


def test_the_big_screen_shows_its_controls_only_while_the_pointer_moves(launch):
    game = launch()
    game.press("Return")
    game.wait(screen="LobbyScreen")
    game.press("F3")
    game.wait("Scan to join", screen="BigLobbyScreen", controls=[])
    game.xdotool("mousemove", 300, 100)
    game.click("Set up")
    game.click("Harvest")
    game.click("Big screen")
    game.wait("Harvest", screen="BigLobbyScreen", controls=[])
