"""The life of the real `mouserace serve`: starting, stopping, and what it leaves behind."""

import signal
import socket
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from mouserace.mazes.maze import MAX_SIDE
from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands
from mouserace_server.options import Options
from mouserace_server.serving import serving
from tests.server.edge.guests import Door, eventually
from tests.support.processes import mouserace, running, server

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="sends signals, and reads /proc")


def children_of(process):
    found = []
    for listing in Path(f"/proc/{process.pid}/task").glob("*/children"):
        with suppress(OSError):
            found += listing.read_text().split()
    return found


def status_of(pid):
    """The fields of /proc/PID/stat from the state on. A process that has gone reads as a zombie."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return ["Z"]


async def set_to_work(guest, process):
    """Returns the id of the worker, once it has lowered its priority and so is ready for its job."""
    await guest.send(commands.MakeMaze(Recipe(MAX_SIDE, MAX_SIDE, "wilson")))
    [worker] = await eventually(lambda: children_of(process))
    await eventually(lambda: status_of(worker)[16] != status_of(process.pid)[16])
    return worker


@on_linux
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_signal_in_mid_job_is_told_to_players_and_leaves_nothing(stop):
    with server() as served, closing(Door(served.port)) as door:
        ada, bob, shy = await door.join("Ada", "one"), await door.join("Bob", "two"), await door.connect()
        worker = await set_to_work(ada, served.process)
        served.process.send_signal(stop)
        for guest in (ada, bob, shy):
            assert await guest.last_words() == ["shutting_down"]
        await eventually(lambda: served.process.poll() is not None)
        assert (served.process.returncode, served.process.stderr.read()) == (0, "")
        assert status_of(worker)[0] == "Z"


@on_linux
async def test_worker_ends_with_a_server_that_is_killed():
    with server() as served, closing(Door(served.port)) as door:
        worker = await set_to_work(await door.join(), served.process)
        served.process.kill()
        await eventually(lambda: status_of(worker)[0] == "Z")


@on_linux
def test_serve_loads_neither_pyglet_nor_pillow():
    script = """
import sys
from mouserace_client.__main__ import main
try:
    main()
finally:
    print(*sys.modules)"""
    with running([sys.executable, "-c", script, "serve", "--host", "127.0.0.1", "--port", 0]) as process:
        assert "serving" in process.stdout.readline()
        process.terminate()
        modules = set(process.stdout.read().split())
    assert modules & {"mouserace_server", "pyglet", "PIL"} == {"mouserace_server"}


def test_busy_port_is_one_line_of_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = mouserace("serve", "--host", "127.0.0.1", "--port", port)
    assert outcome.returncode == 2
    assert outcome.stderr == f"mouserace: Port {port} is in use. Stop what uses it, or choose another.\n"


async def test_window_hosts_on_another_port_if_its_own_is_busy():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with serving(Options(host="127.0.0.1", port=port, any_port=True)) as served:
            assert served.port > port
            assert served.server.registry.addresses == (f"127.0.0.1:{served.port}",)
