"""One real window, from the start screen on."""

import json
import os
import sys
import time
from datetime import date, timedelta

import pytest

from mouserace.files.formats import read_maze
from mouserace.mazes.depths import DepthMap
from mouserace_client.window.ui import theme
from tests.support.processes import is_alive, mouserace, wait_for
from tests.support.windows import ARROWS, WASD, display


def test_the_clock_turns_red_and_runs_out(launch, tmp_path):
    game = launch()
    game.fill("Rows", "4")
    game.wait("Type a whole number from 5 to 2048.")
    game.press("Escape")
    game.fill("Time limit", "5")
    game.click("Small")
    game.wait(phase="race")
    assert (game.maze().rows, game.maze().cols) == (18, 18)
    assert game.screenshot().getpixel((510, 30)) == theme.BARN[:3]
    game.wait("Time is up!")
    assert "Out of time" in game.texts()
    assert json.loads((tmp_path / "one" / "settings.json").read_text())["time_limit"] == 5


def test_a_solo_race_by_keyboard_pauses_for_help_and_leaves_a_ghost(launch):
    game = launch()
    game.fill("Rows", 7)
    game.fill("Columns", 7)
    game.press("4")
    game.wait(phase="countdown")
    maze = game.maze()
    held = ARROWS[DepthMap(maze).downhill(maze.start)]
    game.xdotool("keydown", held)
    wait_for(lambda: game.look()["squares"] != [maze.start])
    game.xdotool("keyup", held)
    assert not game.look()["has_ghost"]

    game.press("F1")
    game.wait("The clock has stopped.", dialog="HelpDialog")
    game.press("Escape")
    wait_for(lambda: not {"Paused", "Get ready…"} & set(game.texts()))
    game.run_to_granary()
    game.wait("You made it!")

    game.click("Same maze")
    game.wait(phase="race", has_ghost=True)
    game.press("h")
    route = DepthMap(maze).route(maze.start)
    game.wait(sniffed=route[1:13])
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
    game.press("q", "Return")
    game.wait(phase="race")
    game.run_to_granary(WASD, player=1)
    assert game.look()["squares"][0] == game.maze().start
    game.run_to_granary(("i", *ARROWS[1:]))
    game.wait("Squeak wins!")


def test_a_drawing_is_offered_again_after_a_crash(launch, tmp_path):
    game = launch()
    game.press("e")
    game.wait(" steps")
    before = game.maze()
    game.xdotool("mousemove", 0, 0)
    game.press("Left", "space")
    wait_for(lambda: game.maze() != before)
    drawn = game.maze()
    wait_for(lambda: list((tmp_path / "one" / "drafts").glob("*.maze")))
    game.end()
    for ticket in (tmp_path / "one" / "seats").glob("*.json"):
        os.utime(ticket, (0, time.time() - 600))

    again = launch()
    again.wait("You have an unsaved drawing")
    again.click("Continue")
    again.wait("Whole maze", screen="EditorScreen")
    assert again.maze() == drawn


def test_the_language_follows_the_system_until_it_is_switched(launch):
    game = launch(LANGUAGE="zh_CN")
    game.wait("创建游戏")
    game.click("English")
    game.wait("Host a game")
    game.end()
    launch(LANGUAGE="zh_CN").wait("Host a game")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_there_is_one_helpful_line():
    run = mouserace(DISPLAY="", WAYLAND_DISPLAY="")
    assert run.returncode == 2
    assert len(run.stderr.splitlines()) == 1
    assert "no display" in run.stderr or "OpenGL" in run.stderr


def test_with_an_old_opengl_there_is_one_helpful_line():
    with display() as screen:
        run = mouserace(DISPLAY=screen, MESA_GL_VERSION_OVERRIDE="2.1")
    assert run.returncode == 2
    (line,) = run.stderr.splitlines()
    assert "OpenGL 3.3" in line


def test_a_dropped_file_opens_and_closing_the_window_ends_its_private_server(launch, tmp_path):
    (tmp_path / "迷宫.TXT").write_text("S.#\n..G\n")
    game = launch()
    game.event("on_file_drop", 0, 0, [str(tmp_path / "迷宫.TXT")])
    game.wait("Shortest route", screen="LobbyScreen")
    assert game.maze() == read_maze(tmp_path / "迷宫.TXT")
    game.note_children()
    game.event("on_close")
    assert game.process.wait(20) == 0
    wait_for(lambda: not any(map(is_alive, game.children)))


def test_tab_reaches_every_control_and_f11_fills_the_screen(launch):
    game = launch()
    labels = [label for label, _, takes_focus in game.look()["controls"] if takes_focus]
    for label in labels:
        game.press("Tab")
        game.wait(focus=label)
    game.press("shift+Tab", "Return")
    game.wait(dialog="SettingsDialog")
    game.press("F11")
    game.wait(size=[1920, 1080])


def test_a_replay_hides_the_route_until_it_is_asked_for_and_asking_counts_in_any_later_room(launch, tmp_path):
    def race_today():
        game.click("Maze of the day")
        game.wait(phase="countdown")
        game.press("x", "Return")
        game.wait(screen="ResultsScreen")
        return "hint" in game.texts()

    def route_shows():
        return theme.POND[:3] in {
            colour for _, colour in game.screenshot().crop((0, 0, 400, 400)).getcolors(2**18)
        }

    game, marks = launch(), []
    for asks in (False, True):
        marks.append(race_today())
        game.press("v")
        game.wait("Show the route (a hint)")
        assert not route_shows()
        if asks:
            game.press("t")
            wait_for(route_shows)
        game.press("Escape", "Escape")
    assert [*marks, race_today()] == [False, False, True]
    listed = mouserace("records", MOUSERACE_HOME=str(tmp_path / "one")).stdout
    assert listed.count("Nobody made it") == 3


def test_results_that_are_reopened_after_a_kill_count_once_toward_the_streak(launch, tmp_path):
    game = launch()
    game.fill("Rows", 5)
    game.fill("Columns", 5)
    game.press("4")
    game.wait(phase="race")
    game.run_to_granary()
    game.wait("You made it!")
    game.kill()
    launch().wait("You made it!")
    assert json.loads((tmp_path / "one" / "settings.json").read_text())["streaks"] == {"5x5": 1}


def test_giving_up_shows_the_way_and_offers_the_same_maze_again(launch):
    game = launch()
    game.click("Small")
    game.wait(phase="countdown")
    maze = game.maze()
    game.press("g", "Return")
    game.wait("This was the way")
    route = [game.pixel_of(*maze.position(square)) for square in DepthMap(maze).route(maze.start)[3:-3]]
    wait_for(lambda: set(map(game.screenshot().getpixel, route)) == {theme.POND[:3]})
    game.click("Try again")
    game.wait(phase="countdown")
    assert game.maze() == maze


def test_the_start_screen_keeps_a_best_for_each_size_and_game_and_the_days_in_a_row(launch, tmp_path):
    (tmp_path / "one").mkdir()
    stored = {"last_daily": str(date.today() - timedelta(1)), "daily_streak": 4}
    (tmp_path / "one" / "settings.json").write_text(json.dumps(stored))
    game = launch()
    game.wait("4 days in a row")
    game.fill("Rows", 29)
    game.fill("Columns", 29)
    game.click("Maze of the day")
    game.wait(phase="race")
    game.run_to_granary()
    game.wait("You made it!")
    game.press("Escape")
    game.wait("5 days in a row")
    game.wait("Best ")
    game.click("Harvest")
    wait_for(lambda: not any(text.startswith("Best ") for text in game.texts()))
