"""Real windows that lose their link, their host, or their life."""

from tests.support.namespaces import cable, machines
from tests.support.processes import is_alive, wait_for
from tests.support.proxy import Proxy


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


def test_a_guest_finds_the_host_in_two_clicks_and_outlasts_the_host(launch, stack):
    here, there = stack.enter_context(machines(2))
    cable(here, "10.9.0.1", there, "10.9.0.2")
    host = launch(prefix=here.command())
    guest = launch(prefix=there.command(), machine="two")
    host.fill("Your name", "Ann")
    host.click("Host a game")
    host.wait("Join at 10.9.0.1")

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
    guest.wait(phase="countdown")
    guest.press("Escape", "Return")
    guest.wait(screen="StartScreen")
    wait_for(lambda: not is_alive(server))
