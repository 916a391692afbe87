import asyncio
import socket
import subprocess
import sys

import msgspec
import pytest
from msgspec.structs import replace

from mouserace.problem import Problem
from mouserace.protocol import commands
from mouserace_client.net.child_server import LOOPBACK, PRIVATE, ChildServer
from mouserace_client.net.finder import ask
from tests.client.net.party import SOLO_WINDOW, Guest, holding_right, straight, until
from tests.server.edge.guests import Door
from tests.support.processes import running


@pytest.fixture
def busy_port():
    with socket.create_server((LOOPBACK, 0)) as taken:
        yield taken.getsockname()[1]


def test_a_busy_port_is_named_and_nothing_is_printed(busy_port, capfd):
    with pytest.raises(Problem, match=f"Port {busy_port} is in use"):
        ChildServer(replace(PRIVATE, port=busy_port))
    assert capfd.readouterr() == ("", "")


async def test_a_server_takes_another_port_and_tells_its_guests_when_it_is_stopped(busy_port, capfd):
    server = ChildServer(replace(PRIVATE, port=busy_port, any_port=True, password="芝士"))
    assert server.address.port != busy_port
    async with Guest(server.address.port, password="芝士") as ann:
        await asyncio.to_thread(server.stop)
        with pytest.raises(Problem, match="host has stopped"):
            await ann.running
    assert await ask(server.address) is None
    assert capfd.readouterr() == ("", "")
    server.stop()


async def test_a_server_that_is_left_running_ends_once_it_is_empty():
    server = ChildServer(PRIVATE)
    async with Guest(server.address.port):
        server.leave_running()
        await asyncio.sleep(0.6)
        assert (await ask(server.address)).listing.rooms[0].players == 1
    await until(lambda: server._process.poll() == 0)


async def test_a_server_that_is_left_running_stays_while_its_guests_sleep():
    server = ChildServer(PRIVATE)
    door = Door(server.address.port)
    ann = await door.join()
    server.leave_running()
    ann.drop()
    await asyncio.sleep(1.5)
    back = await door.join(token=ann.welcome.token)
    assert back.welcome.instance == ann.welcome.instance
    await back.link.close()
    await until(lambda: server._process.poll() == 0)


async def test_a_crash_of_the_window_does_not_end_the_race_and_leaves_no_process_behind():
    with running(SOLO_WINDOW) as window:
        async with Guest(int(window.stdout.readline())) as ann:
            ann.set_up(straight(10), speed=30)
            ann.send(commands.Ready())
            await until(lambda: ann.state.phase == "countdown")
            window.kill()
            ann.driver = holding_right(30)
            assert (await ann.results())["Ann"].outcome == "finished"
        # The server and its workers share the window's standard error, which ends with the last of them.
        assert window.communicate(timeout=20) == ("", "")


@pytest.mark.parametrize("said", [b"", msgspec.json.encode(PRIVATE) + b"\n"], ids=["nothing", "options"])
def test_a_server_whose_window_dies_while_it_starts_ends_quietly(said):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "mouserace_server"], **pipes) as server:
        try:
            server.stdout.close()
            server.stdin.write(said)
            server.stdin.close()
            assert (server.wait(20), server.stderr.read()) == (0, b"")
        finally:
            server.kill()
