"""The host's machine: what stays awake, and what its terminal shows."""

import os
import re
import subprocess

import pytest
import zxingcpp
from PIL import Image

from tests.support.phones import Phone, browser
from tests.support.power import MACHINE, SCREEN, power_manager
from tests.support.processes import MOUSERACE, server, wait_for
from tests.support.windows import SMALL, display, window


@pytest.fixture
def power(stack, tmp_path):
    return stack.enter_context(power_manager(tmp_path))


def test_serve_keeps_the_machine_awake_until_it_stops(power):
    with server(**power.environment):
        assert list(power.held.values()) == [MACHINE]
    assert not power.held


@pytest.mark.long
def test_a_window_keeps_the_screen_on_while_it_hosts(power, tmp_path):
    with window(home=tmp_path / "one", size=SMALL, **power.environment) as game:
        game.wait(screen="StartScreen")
        assert not power.held
        game.press("Return")
        wait_for(lambda: list(power.held.values()) == [SCREEN])
        game.press("Escape")
        wait_for(lambda: not power.held)


@pytest.mark.long
def test_the_page_keeps_the_screen_on_while_it_is_in_a_room(power, served, stack):
    desktop = os.environ | power.environment | {"DISPLAY": stack.enter_context(display(800, 900))}
    with browser(headless=False, env=desktop) as opened:
        ann = Phone(opened, f"http://{served.address}")
        assert not power.held
        ann.join()
        wait_for(lambda: SCREEN in power.held.values())
        for label in ("Menu", "Leave", "Leave"):
            ann.tap(label)
        wait_for(lambda: not power.held)


def test_the_terminals_code_is_black_on_white_whatever_the_terminals_colours():
    screen, terminal = pytest.importorskip("pty").openpty()
    command = [*MOUSERACE, "serve", "--host", "127.0.0.1", "--port", "0"]
    environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "", "NO_COLOR": "1"}
    with subprocess.Popen(command, stdout=terminal, env=environment) as process:
        os.close(terminal)
        try:
            printed = ""
            while "Ctrl+C" not in printed:
                printed += os.read(screen, 65536).decode()
        finally:
            process.terminate()
    os.close(screen)
    shades = {"16": 0, "231": 255}
    rows = [re.findall(r"\x1b\[48;5;(\d+)m  ", line) for line in printed.splitlines() if "\x1b" in line]
    code = Image.frombytes("L", (len(rows),) * 2, bytes(shades[each] for row in rows for each in row))
    assert code.getpixel((0, 0)) == 255
    (read,) = zxingcpp.read_barcodes(code.resize((8 * len(rows),) * 2, Image.Resampling.NEAREST))
    assert read.text == re.search(r"http://\S+", printed)[0]
