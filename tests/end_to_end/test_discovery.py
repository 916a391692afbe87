"""Discovery is on only inside the namespaces that these tests make."""

import json
import sys
import time
from contextlib import contextmanager
from queue import Queue
from threading import Thread

import pytest

from mouserace.storage.folders import data_folder
from tests.client.net.party import SOLO_WINDOW
from tests.support.namespaces import cable, machines
from tests.support.processes import MOUSERACE, running, wait_for

BROWSER = """
import asyncio, json
from mouserace_client.net.finder import browse

def show(servers):
    print(json.dumps([[s.listing.name, [r.players for r in s.listing.rooms]] for s in servers]), flush=True)

asyncio.run(browse(show))
"""
TXT_READER = """
from zeroconf import ServiceBrowser, Zeroconf
from mouserace.protocol.message import SERVICE_TYPE

def show(zeroconf, service_type, name, state_change):
    print(zeroconf.get_service_info(service_type, name).text, flush=True)

ServiceBrowser(Zeroconf(), SERVICE_TYPE, [show]).join()
"""


@pytest.fixture
def lan():
    """A host at 10.0.0.1 and a guest, with no default route."""
    with machines(2) as (host, guest):
        cable(host, "10.0.0.1", guest, "10.0.0.2")
        yield host, guest


@contextmanager
def serving(machine, *options, discovery="on"):
    with running(machine.command(*MOUSERACE, "serve", *options, discovery=discovery)) as server:
        assert server.stdout.readline(), server.stderr.read()
        yield server
        server.terminate()
        assert server.communicate(timeout=20)[1] == ""


def found_by(machine, **how):
    finished = machine.mouserace("find", "--json", **how)
    assert (finished.returncode, finished.stderr) == (0, "")
    return [(server["name"], server["address"]) for server in json.loads(finished.stdout)]


@pytest.mark.long
def test_a_host_with_many_adapters_is_found_at_the_address_that_works():
    with machines(3) as (host, guest, elsewhere):
        for number in range(1, 8):
            dead_end = cable(host, f"10.0.{number}.1", elsewhere, f"10.0.{number}.2")
        host.ip(f"link set {dead_end} down")
        guest.ip(f"route add 10.0.0.0/16 via 10.1.0.9 dev {cable(guest, '10.1.0.2', elsewhere, '10.1.0.9')}")
        for machine in (host, guest):  # as virtual machine software does, alike on every machine
            machine.ip("address add 10.2.0.1/24 dev lo")
        cable(host, "10.9.0.1", guest, "10.9.0.2")
        with serving(host, "--name", "三年二班"), serving(guest, "--name", "Ours"):
            (ours, _), theirs = found_by(guest)
    assert (ours, theirs) == ("Ours", ("三年二班", "10.9.0.1"))


def test_find_shows_rooms_and_passwords_as_plain_text_and_leaves_out_servers_that_hide(lan):
    host, guest = lan
    joining = ["bot", "127.0.0.1:7000", "--room", "[red]A", "--password", "cheese", "--players", 2]
    with (
        serving(host, "--port", 7000, "--name", "[b]Attic\x1b[0m", "--password", "cheese"),
        running(host.command(*MOUSERACE, *joining)),
        serving(host, "--port", 7001, "--name", "Hidden", discovery="off"),
    ):
        table = guest.mouserace("find").stdout
        assert found_by(guest, discovery="off") == []
    rows = [line.split() for line in table.splitlines() if "10.0.0.1" in line]
    assert rows == [["[b]Attic[0m", "10.0.0.1:7000", "[red]A", "(1)", "Yes"]]


@pytest.mark.long
def test_servers_on_loopback_are_neither_announced_nor_reachable(lan):
    host, guest = lan
    with serving(host, "--host", "127.0.0.1"), running(host.command(*SOLO_WINDOW)) as solo:
        joined = guest.mouserace("bot", f"10.0.0.1:{int(solo.stdout.readline())}")
        assert "refused the connection" in joined.stderr
        with running(host.command("ss", "--udp", "--all", "--no-header")) as mdns_sockets:
            assert mdns_sockets.communicate() == ("", "")


@contextmanager
def browsing(machine):
    """Yields a function that waits for the list to be as expected."""
    with running(machine.command(sys.executable, "-c", BROWSER)) as browser:
        lists = Queue()
        Thread(target=lambda: [lists.put(json.loads(line)) for line in browser.stdout], daemon=True).start()

        def wait_to_see(expected):
            while (servers := lists.get(timeout=30)) != expected:
                assert len(servers) <= 1

        yield wait_to_see


@pytest.mark.long
def test_a_host_and_a_list_that_began_with_no_network_follow_it_as_it_comes_and_changes():
    with machines(2) as (host, guest), serving(host, "--name", "Attic") as server, browsing(guest) as see:

        def wait_for_line(words):
            assert any(words in line for line in server.stdout)

        wait_for_line("No network yet")
        time.sleep(1)  # for the list to start looking too
        for network in ("10.0.0", "10.7.0"):
            adapter = cable(host, f"{network}.1", guest, f"{network}.2")
            wait_for_line(f"mouserace join {network}.1")
            see([["Attic", []]])
            assert found_by(guest) == [("Attic", f"{network}.1")]
            host.ip(f"link delete {adapter}")
            wait_for_line("No network yet")
            see([])


@pytest.mark.long
def test_the_announcement_has_a_valid_txt_record(lan):
    host, guest = lan
    with serving(host), running(guest.command(sys.executable, "-c", TXT_READER)) as reader:
        assert reader.stdout.readline() == "b'\\ttxtvers=1'\n"


@pytest.mark.long
def test_the_list_follows_servers_as_they_come_fill_crash_restart_and_go(lan):
    host, guest = lan
    with browsing(guest) as wait_to_see:
        with serving(host, "--name", "Attic") as crashing:
            wait_to_see([["Attic", []]])
            with running(guest.command(*MOUSERACE, "bot", "10.0.0.1", "--players", 2)):
                wait_to_see([["Attic", [1]]])
                wait_for(lambda: list(data_folder().glob("rooms/*/*.room")))
            crashing.kill()
            wait_to_see([])
        with serving(host, "--name", "Attic"):
            wait_to_see([["Attic", [1]]])  # the seat waits for its bot
            assert found_by(guest) == [("Attic", "10.0.0.1")]
        wait_to_see([])


@pytest.mark.long
def test_a_typed_ipv6_address_reaches_the_host():
    with machines(2) as (host, guest):
        adapter = cable(host, "10.0.0.1", guest, "10.0.0.2")
        host.ip(f"address add fe80::1/64 dev {adapter} nodad")
        guest.ip(f"address add fe80::2/64 dev {adapter} nodad")
        with serving(host, "--password", "cheese", discovery="off"):
            assert "password is missing" in guest.mouserace("bot", f"[fe80::1%{adapter}]:6423").stderr


@pytest.mark.long
def test_a_machine_with_no_network_finds_nothing_and_says_why_it_cannot_join():
    with machines(1) as (alone,):
        assert "No servers found" in alone.mouserace("find").stdout
        assert "There is no way to 10.0.0.1" in alone.mouserace("bot", "10.0.0.1").stderr
