"""Drops, the clipboard, screen density and fonts, against the real programs."""

import os
import signal
import subprocess
import sys

import pytest

from mouserace.files.formats import read_maze
from tests.support.desktop import clipboard_owner, drag_and_drop, set_resources
from tests.support.windows import display

URI_LIST = "text/uri-list"


@pytest.mark.parametrize(
    ("types", "name"),
    [
        ([URI_LIST], "my 迷宫.txt"),
        (["text/plain", "UTF8_STRING", "STRING", URI_LIST], os.fsdecode(b"caf\xe9.txt")),
    ],
    ids=["one type, as from Thunar", "many types, and a name that is not UTF-8"],
)
@pytest.mark.long
def test_a_dropped_file_opens(launch, tmp_path, types, name):
    (tmp_path / name).write_text("S.#\n..G\n")
    game = launch()
    assert drag_and_drop(game, types, f"# a comment\r\n{(tmp_path / name).as_uri()}\r\n".encode())
    game.wait("Shortest route", screen="LobbyScreen")
    assert game.maze() == read_maze(tmp_path / name)


@pytest.mark.long
def test_a_drop_that_is_not_a_file_is_turned_down(launch):
    game = launch()
    assert not drag_and_drop(game, ["text/plain"], b"some words")
    for data in b"", b"http://[broken/maze.txt", b"\xff\xfe", b"file:///a%00b":
        assert not drag_and_drop(game, [URI_LIST], data)
    game.wait(screen="StartScreen")


def test_pasted_text_may_be_in_any_encoding(launch):
    game = launch()
    for data, shown in ("Zoë".encode(), "Zoë"), ("José".encode("latin-1"), "Jos\ufffd"):
        with clipboard_owner(game.screen, data):
            game.click("Your name")
            game.press("ctrl+v", "Return")
            game.wait(shown)


@pytest.mark.long
def test_a_frozen_clipboard_owner_pastes_nothing_and_works_once_it_thaws(launch):
    game = launch()
    with clipboard_owner(game.screen, b"Late") as owner:
        owner.send_signal(signal.SIGSTOP)
        game.click("Your name")
        game.press("ctrl+v")
        game.type("Typed")
        game.wait("Typed")
        owner.send_signal(signal.SIGCONT)
        game.press("ctrl+v")
        game.wait("TypedLate")


@pytest.mark.parametrize(("dpi", "scale"), [("115.2", 1.2), ("0", 1), ("big", 1)])
@pytest.mark.long
def test_the_window_opens_at_any_density(launch, stack, dpi, scale):
    screen = stack.enter_context(display())
    set_resources(screen, f"Xft.dpi: {dpi}\n")
    assert launch(screen=screen, size=None).look()["size"] == pytest.approx(
        [1280 * scale, 720 * scale], rel=0.005
    )


def test_chinese_is_shown_where_fontconfig_names_fonts_in_chinese(launch):
    # FC_LANG is what fontconfig takes from LANG=zh_CN.UTF-8, and needs no such locale to be installed.
    launch(LANGUAGE="zh_CN", FC_LANG="zh-CN").wait("创建游戏", seconds=10)


@pytest.mark.long
def test_the_wanted_face_of_a_font_collection_is_opened():
    """Micro Hei Mono is the second face in its file, as Noto Sans CJK SC is the third in a far larger one."""
    script = """
from mouserace_client.window.workarounds.options import set_options
set_options()
from mouserace_client.window.ui.lettering import load_font
from mouserace_client.window.workarounds import window
opened = window.create_window(64, 64, "")
print(load_font("WenQuanYi Micro Hei Mono", 12, False, 72).name)
"""
    with display() as screen:
        environment = os.environ | {"DISPLAY": screen}
        name = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert name.strip() == "WenQuanYi Micro Hei Mono"
