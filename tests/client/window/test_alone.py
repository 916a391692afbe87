"""One window, from the start screen on."""

import json
import os
import time
from datetime import date, timedelta

import pytest

from mouserace.mazes.depths import DepthMap
from mouserace.rules.clock import SECOND
from tests.support.windows import ARROWS, WASD


def settings_of(game):
    return json.loads((game.home / "settings.json").read_text())


def race_in(game, side):
    game.fill("Rows", side)
    game.fill("Columns", side)
    game.press("4")


def test_a_race_with_a_time_limit_runs_out(launch):
    game = launch()
    game.fill("Rows", "4")
    game.wait("Type a whole number from 5 to 2048.")
    game.press("Escape")
    game.fill("Time limit", "5")
    game.click("Small")
    game.wait(phase="race")
    assert (game.maze().rows, game.maze().cols) == (18, 18)
    game.wait("Time is up!")
    assert "Out of time" in game.texts()
    assert settings_of(game)["time_limit"] == 5
    assert game.tunes == [*["count"] * 3, "go", *["tick"] * 4, "lose"]


def test_the_time_limit_for_playing_alone_reaches_neither_hosting_nor_a_party(launch):
    game = launch()
    game.fill("Time limit", "5")
    game.click("Host a game")
    game.wait(screen="LobbyScreen")
    assert game.session.state.settings.time_limit is None
    game.press("Escape")
    game.click("Party cup")
    game.wait("Each round has its own.")
    game.click("Small")
    game.wait(phase="race")
    assert game.session.mirror.settings.time_limit is None
    assert (game.session.state.race.limit or 60 * SECOND) > 5 * SECOND


def test_a_solo_race_pauses_for_help_and_leaves_a_ghost(launch):
    game = launch()
    race_in(game, 7)
    game.wait(phase="countdown")
    maze = game.maze()
    held = ARROWS[DepthMap(maze).downhill(maze.start)]
    game.key_down(held)
    game.until(lambda: game.look()["squares"] != [maze.start])
    game.key_up(held)
    assert not game.look()["has_ghost"]

    game.press("F1")
    game.wait("The clock has stopped.", dialog="HelpDialog")
    game.press("Escape")
    game.until(lambda: not {"Paused", "Get ready…"} & set(game.texts()))
    game.run_to_granary()
    game.wait("You made it!")

    game.click("Same maze")
    game.wait(phase="race", has_ghost=True)
    game.press("h")
    game.wait("Sniffing. Stand still…")
    game.wait(sniffed=DepthMap(maze).route(maze.start)[1:13])
    game.run_to_granary()
    game.wait("Your best:", screen="ResultsScreen")


def test_two_play_at_one_keyboard_with_a_key_of_their_choosing(launch):
    game = launch()
    game.press("F2")
    game.click("Up")
    game.press("i", "Escape", "Return")
    game.set_options({"Rows": 5, "Columns": 5})
    game.press("q")
    game.wait("0 of 2 ready")
    game.click("Add a player")
    game.wait("The keyboard is full.")
    game.press("q", "Return")
    game.wait(phase="race")
    game.run_to_granary(WASD, player=1)
    assert game.look()["squares"][0] == game.maze().start
    game.run_to_granary(("i", *ARROWS[1:]))
    game.wait("Squeak wins!")
    assert game.tunes.count("finish") == 2


def test_a_drawing_is_offered_again_after_a_crash(launch):
    game = launch()
    game.press("e")
    game.wait("Steps to the end")
    before = game.maze()
    game.drag(game.pixel_of(3, 3), game.pixel_of(4, 4))
    drawn = game.until(lambda: game.maze() != before and game.maze())
    game.until(lambda: list((game.home / "drafts").glob("*.maze")))
    game.kill()
    for ticket in (game.home / "seats").glob("*.json"):
        os.utime(ticket, (0, time.time() - 600))

    again = launch()
    again.click("My mazes")
    again.click("Drafts")
    again.click("Continue")
    again.wait("Try it", screen="EditorScreen")
    assert again.maze() == drawn


def test_the_language_follows_the_system_until_it_is_switched(launch, monkeypatch):
    monkeypatch.setattr("mouserace_client.language._system_language", lambda: "zh_CN")
    game = launch()
    game.wait("创建游戏")
    game.click("English")
    game.wait("Host a game")
    game.kill()
    launch().wait("Host a game")


@pytest.mark.parametrize(
    ("keys", "screen"), [("e", "EditorScreen"), ("1", "RaceScreen"), ("1 g Return", "ResultsScreen")]
)
def test_a_screen_can_still_be_drawn_while_its_window_closes(world, launch, keys, screen):
    game = launch()
    for key in keys.split():
        game.press(key)
        world.wait(1)
    game.wait(screen=screen)
    game.ask_to_close()
    world.wait(1)
    assert (game.has_exited, game.look()["screen"]) == (True, screen)


def test_tab_reaches_every_control(launch):
    game = launch()
    for label in [label for label, _, takes_focus in game.look()["controls"] if takes_focus]:
        game.press("Tab")
        game.wait(focus=label)
    game.press("shift+Tab", "Return")
    game.wait(dialog="SettingsDialog")


def test_results_that_are_reopened_after_a_kill_count_once_toward_the_streak(launch):
    game = launch()
    race_in(game, 5)
    game.wait(phase="race")
    game.run_to_granary()
    game.wait("You made it!")
    game.kill()
    launch().wait("You made it!")
    assert settings_of(game)["streaks"] == {"5x5": 1}


def test_the_start_screen_keeps_a_best_for_each_size_and_game_and_the_days_in_a_row(launch, tmp_path):
    (tmp_path / "one").mkdir()
    stored = {"last_daily": str(date.today() - timedelta(1)), "daily_streak": 4}
    (tmp_path / "one" / "settings.json").write_text(json.dumps(stored))
    game = launch()
    game.wait("4 days in a row")
    game.click("Maze of the day")
    game.wait(phase="race")
    game.run_to_granary()
    game.wait("You made it!")
    game.press("Escape")
    game.wait("5 days in a row")
    game.click("Small")
    game.wait(phase="race")
    game.run_to_granary()
    game.wait("You made it!")
    game.press("Escape")
    game.wait("Best ")
    game.click("Some")
    assert not any(text.startswith("Best ") for text in game.texts())
    game.click("None")
    game.wait("Best ")
    game.click("Harvest")
    assert not any(text.startswith("Best ") for text in game.texts())


def test_after_giving_up_each_algorithm_plays_out_with_its_count(launch):
    game = launch()
    game.press("1")
    game.wait(phase="race")
    maze = game.maze()
    game.press("Escape")
    game.click("Give up")
    game.wait(dialog="Question")
    game.press("Return")
    game.wait("This was the way")
    game.click("Algorithms")
    game.wait("Squares visited", screen="AlgorithmsScreen")
    assert "That cannot be done just now." not in game.texts()
    game.press(*["Up"] * 6)
    game.wait("Route:")
    game.click("Depth map")
    game.wait(f"Squares visited · Route: {DepthMap(maze).steps_from(maze.start)} steps {sum(maze.squares())}")
    for name in ("Recursive backtracker", "Prim's algorithm", "Kruskal's algorithm", "Wilson's algorithm"):
        game.click(name)
        game.wait("Passages opened")
    game.click("Recursive division")
    game.wait("Walls built")
    game.press("Escape")
    game.wait(screen="ResultsScreen")
