"""What only one real window shows: real keys, pixels, the desktop and its processes."""

import sys

import pytest

from mouserace.files.formats import read_maze
from mouserace.mazes.depths import DepthMap
from mouserace_client.window.ui import theme
from tests.support.desktop import drag_and_drop
from tests.support.processes import is_alive, mouserace, wait_for
from tests.support.windows import ARROWS, display


def test_a_race_is_run_by_real_keys_and_its_window_comes_back_after_a_kill(launch):
    game = launch()
    game.fill("Rows", 7)
    game.fill("Columns", 7)
    game.press("4")
    game.wait(screen="RaceScreen")
    maze = wait_for(lambda: "maze" in game.look() and game.maze())
    held = ARROWS[DepthMap(maze).downhill(maze.start)]
    game.xdotool("keydown", held)
    wait_for(lambda: game.look()["squares"] not in ([None], [maze.start]))
    game.xdotool("keyup", held)
    game.run_to_granary()
    game.wait("You made it!")
    game.kill()
    launch().wait("You made it!")


def test_the_clock_turns_red_and_a_route_is_drawn_after_giving_up_and_in_a_replay_if_asked(launch, tmp_path):
    def route_shows():
        colours = game.screenshot().crop((0, 0, 400, 400)).getcolors(2**18)
        return theme.POND[:3] in {colour for _, colour in colours}

    game = launch()
    game.fill("Time limit", 10)
    game.click("Small")
    game.wait(phase="race")
    maze = game.maze()
    assert game.screenshot().getpixel((510, 30)) == theme.BARN[:3]
    game.press("g", "Return")
    game.wait("This was the way")
    route = [game.pixel_of(*maze.position(square)) for square in DepthMap(maze).route(maze.start)[3:-3]]
    wait_for(lambda: set(map(game.screenshot().getpixel, route)) == {theme.POND[:3]})
    game.press("v")
    game.wait("Show the route (a hint)")
    assert not route_shows()
    game.press("t")
    wait_for(route_shows)
    assert mouserace("records", MOUSERACE_HOME=str(tmp_path / "one")).stdout.count("Nobody made it") == 1


def test_a_dropped_file_opens_f11_fills_the_screen_and_closing_ends_the_private_server(launch, tmp_path):
    path = tmp_path / "my 迷宫.TXT"
    path.write_text("S.#\n..G\n")
    game = launch()
    assert drag_and_drop(game, ["text/uri-list"], f"{path.as_uri()}\r\n".encode())
    game.wait("Shortest route", screen="LobbyScreen")
    assert game.maze() == read_maze(path)
    game.press("F11")
    game.wait(size=[1920, 1080])
    game.note_children()
    game.event("on_close")
    assert game.process.wait(20) == 0
    wait_for(lambda: not any(map(is_alive, game.children)))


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
