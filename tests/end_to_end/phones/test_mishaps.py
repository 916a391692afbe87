"""Phones that sleep, reload, lose their signal or their host, and pages that are not ours."""

import shutil
from pathlib import Path

import pytest

import mouserace_client
from tests.end_to_end.phones.test_playing import race
from tests.support.processes import server
from tests.support.proxy import Proxy


@pytest.mark.long
def test_a_guest_keeps_their_mouse_through_sleep_a_lost_signal_and_a_reload(served, phone, stack):
    proxy = stack.enter_context(Proxy(served.port, round_trip_ms=60))
    ann, bo = phone(served.address).join("Ann"), phone(proxy.address).join("Bo")
    race(ann, bo)
    maze = bo.maze()
    bo.swipe(maze.exits(maze.start)[0])
    bo.sleep(True)
    ann.until("player.mirror.state.seats[2].away")
    bo.sleep(False)
    ann.until("!player.mirror.state.seats[2].away")

    with proxy.black_hole():
        bo.wait("Reconnecting")
    bo.page.get_by_text("Reconnecting").wait_for(state="hidden")

    bo.page.reload()
    bo.page.locator(".race").wait_for()
    bo.spy()
    assert bo.until("player.pose !== null") and bo.pose != maze.start
    bo.swipe_to_granary()
    assert ann.until("player.mirror.state.race.racers[2].finish")
    assert ann.ask("Object.keys(player.mirror.state.seats)") == ["1", "2"]


def test_a_second_tab_takes_the_seat_and_the_first_lets_it(served, phone):
    first = phone(served.address).join("Ann")
    second = phone(served.address, context=first.context)
    first.wait("You are playing in another tab.")
    second.wait("0 of 1 ready")
    first.sleep(True)
    first.sleep(False)
    second.tap("Harvest")
    second.wait("three at a time")
    first.tap("Join")
    second.wait("You are playing in another tab.")
    first.wait("0 of 1 ready")


@pytest.mark.long
def test_the_page_waits_for_a_host_that_restarts_and_fetches_itself_anew_after_an_update(phone, tmp_path):
    with server("--password", "brie") as first:
        ann = phone(first.address)
        ann.page.get_by_label("Password").fill("edam")
        ann.tap("Join")
        ann.wait("The server's password is missing or wrong.")
        ann.page.get_by_label("Password").fill("brie")
        ann.join("Ann")
    ann.wait("The host has stopped the server.")

    updated = shutil.copytree(Path(mouserace_client.__file__).parent, tmp_path / "new" / "mouserace_client")
    with (updated / "web" / "main.js").open("a") as script:
        script.write("window.isUpdated = true;\n")
    with server("--password", "brie", port=first.port, PYTHONPATH=str(updated.parent)):
        ann.page.wait_for_event("load")
        ann.wait("0 of 1 ready")
        assert ann.ask("window.isUpdated")


def test_a_site_that_points_its_own_name_at_the_host_gets_no_page_and_no_seat(served, phone):
    stranger = phone(None)
    assert stranger.page.goto(f"http://rebound.example:{served.port}/").status == 403
    for host in (f"rebound.example:{served.port}", served.address):
        attempt = """url => new Promise(settle => Object.assign(new WebSocket(url),
            { onopen: () => settle("in"), onerror: () => settle("out") }))"""
        assert stranger.page.evaluate(attempt, f"ws://{host}/rooms/main") == "out"
    with server("--public-name", "rebound.example") as named:
        phone(f"rebound.example:{named.port}").join()


def test_a_tap_that_is_made_on_waking_before_the_link_is_back_counts(served, phone, stack):
    proxy = stack.enter_context(Proxy(served.port))
    ann = phone(proxy.address).join()
    ann.sleep(True)
    with proxy.stalled():
        ann.sleep(False)
        ann.tap("Harvest")
        ann.tap("I'm ready")
    assert ann.until("player.mirror.state.race")["settings"]["game"] == "harvest"
