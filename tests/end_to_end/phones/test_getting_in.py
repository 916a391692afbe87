"""From the first byte to the lobby: failed downloads, a game that does not answer, rooms and passwords."""

import json

import pytest
from websockets.sync.client import connect

from mouserace.protocol.message import JSON_SUBPROTOCOL, VERSION
from tests.support.processes import server
from tests.support.proxy import Proxy


def set_password(owner, password):
    owner.page.evaluate("password => player.send({ type: 'set_password', password })", password)
    owner.until("player.mirror.state.password")


@pytest.mark.long
def test_a_failed_download_of_any_kind_is_told_of_and_tried_again(served, phone):
    phones = [phone(None) for _ in range(4)]
    for each, name in zip(phones, ("view/dom.js", "style.css", "facts.json", "sprites.webp"), strict=True):
        each.page.route(f"**/{name}", lambda route: route.abort())
        each.page.goto(f"http://{served.address}", wait_until="commit")
        each.wait("Trying again")
        each.page.unroute(f"**/{name}")
    for each in phones:
        each.join().errors.clear()


def test_words_show_before_any_other_file_and_an_old_browser_is_told_what_it_needs(served, phone):
    ann, held = phone(None), []
    ann.page.route("**/page/**", lambda route: held.append(route))
    ann.page.goto(f"http://{served.address}", wait_until="commit")
    ann.wait("Loading…")
    ann.wait("加载中…")

    old = phone(None)
    old.page.route("**/link.js", lambda route: route.fulfill(body="class {#", content_type="text/javascript"))
    old.page.goto(f"http://{served.address}")
    old.wait("The game needs iOS 15, Chrome 89 or Firefox 90")
    old.errors.clear()


@pytest.mark.long
def test_the_first_link_is_tried_until_it_gets_through(served, phone):
    with Proxy(served.port) as proxy:
        ann = phone(proxy.address)
        ann.wait("Your name")
    ann.tap("Join")
    ann.wait("Connecting…")
    ann.wait("turn off mobile data")
    ann.wait("In WeChat")
    with Proxy(served.port, port=proxy.port):
        ann.wait("0 of 1 ready")


def test_two_taps_on_join_within_a_frame_take_one_seat(served, phone):
    ann, links = phone(served.address), []
    ann.page.on("websocket", lambda link: links.append(link))
    ann.page.get_by_role("button", name="Join").evaluate("join => (join.click(), join.click())")
    ann.wait("0 of 1 ready")
    assert len(links) == 1


def test_a_guest_gets_past_two_passwords_and_a_wrong_one_into_the_room_that_they_chose(phone):
    with server("--password", "brie") as served:
        ann = phone(f"{served.address}/?room=den")
        ann.wait("room den")
        ann.page.get_by_label("Server's password").fill("brie")
        set_password(ann.join("Ann"), "edam")

        bo = phone(served.address)
        bo.tap("den")
        bo.page.get_by_label("Server's password").fill("brie")
        bo.page.get_by_label("Room's password").fill("brie")
        bo.tap("Join")
        bo.wait("The room's password is missing or wrong.")
        bo.page.get_by_label("Room's password").fill("edam")
        bo.tap("Join")
        bo.wait("0 of 2 ready")
        bo.wait("room den")
        stored = bo.ask("localStorage.mouserace")
        assert "brie" not in stored and "edam" not in stored

        bo.page.reload()
        bo.wait("0 of 2 ready")
        bo.page.goto(f"http://{served.address}")
        bo.page.get_by_label("Server's password").fill("brie")
        bo.join().wait("room main")


@pytest.mark.long
def test_no_password_that_a_page_once_gave_locks_the_next_server(phone):
    with server("--password", "brie") as first:
        ann, bo = phone(first.address), phone(None)
        ann.page.get_by_label("Server's password").fill("brie")
        set_password(ann.join("Ann"), "edam")
        bo.page.goto(f"http://{first.address}")
        bo.page.get_by_label("Server's password").fill("brie")
        bo.page.get_by_label("Room's password").fill("edam")
        bo.join("Bo").spy()
        ann.page.close()
    bo.wait("The host has stopped the server.")
    with server(port=first.port):
        bo.wait("0 of 1 ready")
        assert bo.until("player.mirror.state")["password"] is False


@pytest.mark.long
def test_every_room_is_offered(served, phone, stack):
    rooms = ["a", "b", "c", "d", "W" * 32]
    for room in rooms:
        link = stack.enter_context(connect(served.url(room), subprotocols=[JSON_SUBPROTOCOL], proxy=None))
        link.send(json.dumps({"type": "hello", "version": VERSION, "name": "Bo"}))
        link.recv()
    ann = phone(served.address, size=(320, 480))
    ann.tap(rooms[-1])
    ann.join().wait(f"room {rooms[-1]}")


@pytest.mark.long
def test_a_renamed_room_is_offered_once_and_asks_for_its_password(served, phone):
    ann = phone(served.address).join("Ann")
    ann.page.evaluate("player.send({ type: 'rename_room', name: 'Kitchen' })")
    set_password(ann, "brie")
    bo = phone(served.address)
    bo.page.get_by_label("Room's password").fill("brie")
    assert bo.page.locator(".rooms").count() == 0
    bo.join("Bo").wait("room Kitchen")
