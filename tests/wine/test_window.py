"""The window under Windows Python."""

import subprocess
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import pytest
from PIL import ImageGrab

from tests.end_to_end.windows.test_together import stored
from tests.support.phones import Phone, browser
from tests.support.processes import running, wait_for
from tests.support.windows import SMALL, WASD, window
from tests.wine.conftest import GAME, WINE


@pytest.fixture
def game(stack, screen, tmp_path):
    python = GAME / "python" / "python.exe"
    return stack.enter_context(window(home=tmp_path / "windows", screen=screen, prefix=WINE, python=python))


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True).stdout.split()


def visible(title):
    return wait_for(lambda: xdotool("search", "--onlyvisible", "--name", title), seconds=90)[-1]


def test_a_linux_window_and_a_phone_race_a_windows_host(game, stack, tmp_path):
    game.fill("Your name", "Ann")
    game.click("Host a game")
    address = f"127.0.0.1:{game.wait(screen='LobbyScreen')['port']}"
    game.set_options({"Rows": 7, "Columns": 7, "Speed": 20})
    bo = stack.enter_context(window("join", address, "--name", "Bo", home=tmp_path / "linux", size=SMALL))
    cy = Phone(stack.enter_context(browser()), f"http://{address}").join("小七")
    bo.wait("0 of 3 ready")
    bo.press("Return")
    cy.tap("I'm ready")
    game.click("I'm ready")
    game.wait(phase="race")
    game.run_to_granary(WASD)
    bo.run_to_granary()
    cy.swipe_to_granary()
    game.wait("You win!")
    bo.wait("Ann wins!")
    cy.wait("Ann wins!")
    (race,) = stored(tmp_path / "windows")
    assert [row["name"] for row in race["results"]] == ["Ann", "Bo", "小七"]
    game.click("Leave")
    game.click("Stop the server")


def test_an_input_method_is_off_except_in_a_text_field(game):
    game.wait(has_input_method=False)
    game.click("Your name")
    game.wait(has_input_method=True)
    game.press("Escape")
    game.wait(has_input_method=False)


def test_leaving_full_screen_gives_the_size_that_the_window_had(game):
    game.resize(900, 700)
    game.press("F11")
    game.wait(size=[1440, 900])
    game.click_at(3, 3)  # with no window manager, only a click gives Wine the focus back
    game.press("F11")
    game.wait(size=[900, 700])


def test_a_double_click_and_enter_host_a_game_whose_page_is_served(screen):
    def page():
        with suppress(OSError):
            return build_opener(ProxyHandler({})).open("http://127.0.0.1:6423/").read()

    with running(["wine", "start", "/wait", "/unix", GAME / "Mouserace.exe"]):
        opened = visible("^Mouserace$")
        wait_for(lambda: len(ImageGrab.grab(xdisplay=screen).getcolors(2**24)) > 2000, seconds=60)
        xdotool("windowfocus", "--sync", opened, "key", "Return")
        assert b"<title>Mouserace</title>" in wait_for(page)
        subprocess.run(["wineserver", "-k"], check=True)


def test_an_old_graphics_driver_gets_a_line_on_a_console_and_a_message_box_without_one(run):
    old = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"}
    ran = run(GAME / "mouserace-console.exe", **old)
    assert (ran.returncode, ran.stderr.count(b"\n")) == (2, 1)
    assert b"Update the graphics driver." in ran.stderr
    with running(["wine", "start", "/wait", "/unix", GAME / "Mouserace.exe"], **old) as started:
        xdotool("windowfocus", "--sync", visible("^Mouserace cannot go on$"), "key", "Return")
        started.wait(30)


def test_the_file_browser_leaves_out_hidden_files_and_reaches_another_drive(game, run, stick):
    for name in ("NTUSER.DAT", "school.maze"):
        (stick / name).write_text("S.G\n")
    hide = "import ctypes; ctypes.windll.kernel32.SetFileAttributesW('NTUSER.DAT', 6)"  # hidden and system
    run(GAME / "python" / "python.exe", "-c", hide, cwd=stick).check_returncode()
    game.press("ctrl+o")
    game.click("E:")
    game.wait("school.maze")
    assert "NTUSER.DAT" not in game.texts()
