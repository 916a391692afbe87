"""Real windows that lose their link, their host, or their life."""

import pytest

from mouserace.files.formats import read_maze
from tests.shared.storage.races import PINNED
from tests.support.namespaces import cable, machines
from tests.support.processes import is_alive, wait_for
from tests.support.proxy import Proxy
from tests.support.windows import SMALL, window


@pytest.mark.long
def test_a_window_keeps_its_mouse_through_a_cut_link_and_a_crash(served, join, launch, stack):
    proxy = stack.enter_context(Proxy(served.port, round_trip_ms=60))
    game = join("Ann", proxy.address)
    game.press("Return")
    game.wait(phase="race")
    game.run_to_granary(steps=2)
    with proxy.black_hole():
        game.run_to_granary(steps=3)
        squares = game.look()["squares"]
        proxy.cut()
        game.wait("Reconnecting")
    wait_for(lambda: not any("Reconnecting" in text for text in game.texts()))

    neighbour = launch(machine="Ann")
    neighbour.wait("Host a game")
    assert game.look()["squares"] == squares
    neighbour.end()

    game.kill()
    launch(machine="Ann").wait(screen="RaceScreen", squares=squares, names=["Ann"])


@pytest.mark.long
def test_a_guest_finds_the_host_in_two_clicks_and_outlasts_the_host(launch, stack):
    here, there = stack.enter_context(machines(2))
    cable(here, "10.9.0.1", there, "10.9.0.2")
    host = launch(prefix=here.command())
    guest = launch(prefix=there.command(), machine="two")
    host.fill("Your name", "Ann")
    host.click("Host a game")
    host.wait("10.9.0.1:6423")

    guest.click("Join a game")
    guest.click("Ann's game")
    guest.wait("0 of 2 ready")

    host.note_children()
    (server,) = host.children
    host.click("Leave")
    host.click("Leave it running")
    host.wait(screen="StartScreen")
    host.kill()
    guest.wait("0 of 1 ready")
    guest.press("Return")
    guest.wait(phase="race")
    guest.press("Escape")
    guest.click("Leave")
    guest.press("Return")
    guest.wait(screen="StartScreen")
    wait_for(lambda: not is_alive(server))


@pytest.mark.parametrize(
    ("method", "screen"),
    [pytest.param("take_key", "EditorScreen", marks=pytest.mark.long), ("describe", "FaultScreen")],
)
def test_a_fault_in_the_window_keeps_the_seat_and_the_draft_and_names_its_log(
    served, tmp_path, method, screen
):
    home = tmp_path / "Ann"
    with (
        pytest.raises(AssertionError, match="a planted fault"),  # its traceback is on the terminal too
        window("join", served.address, "--name", "Ann", home=home, size=SMALL) as game,
    ):
        game.wait(screen="LobbyScreen")
        game.press("e")
        game.wait("Steps to the end")
        before = game.maze()
        game.click("Ice")
        game.click_at(*game.pixel_of(3, 3))
        drawn = wait_for(lambda: game.maze() != before and game.maze())
        game.ask(f"break {method}")
        game.press("z")
        game.wait(str(home / "faults.log"), screen=screen, names=["Ann"])
        wait_for(lambda: [read_maze(draft) for draft in home.glob("drafts/*.maze")] == [drawn])
        if screen == "FaultScreen":
            game.click("Carry on")
        game.wait("Try it", screen="EditorScreen")
        has_carried_on = game.maze() == drawn
    assert has_carried_on
    assert "a planted fault" in (home / "faults.log").read_text()


def test_a_host_and_a_guest_who_were_there_before_the_network_find_each_other_even_after_a_replay(
    launch, stack
):
    here, there = stack.enter_context(machines(2))
    host, guest = launch(prefix=here.command()), launch(prefix=there.command(), machine="two")
    host.fill("Your name", "Ann")
    host.click("Host a game")
    host.wait("No network yet.")
    guest.click("Join a game")
    guest.event("on_file_drop", 0, 0, [str(PINNED / "format-1.mousereplay")])
    guest.wait("Slow")
    guest.press("Escape")
    cable(here, "10.9.0.1", there, "10.9.0.2")
    host.wait("10.9.0.1:6423")
    guest.click("Ann's game")
    guest.wait("0 of 2 ready")


@pytest.mark.long
def test_in_a_home_that_cannot_be_written_the_window_still_hosts_its_classroom(launch, tmp_path):
    (tmp_path / "one").write_text("a file in the way")
    game = launch()
    game.click("Host a game")
    game.click("This room")
    game.click("Classroom")
    game.press("Escape")
    game.wait("Classroom", dialog=None)
    game.press("Return")
    game.wait(phase="race")
