"""My mazes and dares, by touch."""

import shutil
from pathlib import Path

import pytest

from mouserace.files.formats import read_maze_file
from mouserace_server.edge.shelf_folder import ShelfFolder
from tests.support.processes import server, wait_for
from tests.support.windows import window


def draw_a_bend(guest):
    guest.tap("Draw")
    guest.wait_for_easel()
    guest.tap("New")
    guest.tap("All wall")
    guest.until("player.mirror.maze.cols === 9")
    guest.wait_for_easel()
    guest.draw(0, 8, 80, tool="Dig")
    guest.until("player.mirror.you.verdict?.count === 16")
    return guest.maze()


def test_a_maker_names_downloads_and_deletes_a_maze(phone, served):
    ann = phone(served.address).join("Ann")
    drawn = draw_a_bend(ann)
    for label in "Back", "My mazes", "Unnamed maze":
        ann.tap(label)
    ann.page.get_by_label("Name this maze").fill("../The <b>bend")
    ann.tap("Rename")
    ann.tap("../The <b>bend")
    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Download").tap()
    assert download.value.suggested_filename == "The b bend.maze"
    assert read_maze_file(Path(download.value.path())) == (drawn, ("../The <b>bend", "Ann", "", "", ""))
    ann.tap("Delete")
    ann.wait("Every maze that you draw is kept here.")
    ann.tap("Undo delete")
    ann.wait("The <b>bend")


@pytest.mark.long
def test_a_maze_drawn_on_a_phone_is_raced_from_the_shelf_after_a_restart(phone, home):
    with server() as first:
        ann = phone(first.address).join("Ann")
        drawn = draw_a_bend(ann)
        ann.page.locator(".editor .main").tap()
        ann.wait_for_phase("race")
        ann.page.wait_for_timeout(2000)
        ann.swipe_from_each_stop()
        ann.tap("Dare a friend")
        ann.tap("Dare everybody")
        ann.wait("Ann dares you")
        wait_for(lambda: ShelfFolder().load().popitem()[1].is_dare)
        ann.page.goto("about:blank")
    shutil.rmtree(home / "rooms")  # so that only the shelf can have the maze

    with server(port=first.port) as second, window("join", second.address, "--name", "Mum", home=home) as mum:
        mum.wait(screen="LobbyScreen")
        mum.click("My mazes")
        mum.wait("by Ann")
        mum.click("Use this maze")
        dad = phone(second.address).join("Dad")
        dad.wait("Ann dares you")
        mum.click("Big screen")
        dad.tap("I'm ready")
        dad.wait_for_phase("race")
        assert dad.maze() == drawn
        dad.until("Boolean(scene.drawGhost)")
        dad.swipe_from_each_stop()
        dad.wait("Ann's ghost")
        mum.wait("Ann's ghost")
        assert [side["name"] for side in dad.ask("player.mirror.you.duel")] == ["Ann", "Dad"]

        ann.page.goto(f"http://{second.address}")
        for label in "Lobby", "My mazes":  # the page takes its way back in by itself
            ann.tap(label)
        ann.page.locator(".cards").get_by_text("Dare").wait_for()
