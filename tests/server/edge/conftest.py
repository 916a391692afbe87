import logging
from contextlib import AsyncExitStack

import pytest

from mouserace.rules.clock import MILLISECOND
from mouserace_server.options import Options
from mouserace_server.serving import serving
from tests.server.edge.guests import Door
from tests.server.edge.skipping import SkippingClock


@pytest.fixture
async def serve(monkeypatch, caplog):
    """Starts a server in this process, where constants can be shortened. Any error that it logs fails."""
    monkeypatch.setattr("mouserace_server.room.running.COUNTDOWN", 50 * MILLISECOND)
    monkeypatch.setattr("mouserace_server.edge.pool.CHECK_EVERY_S", 0.05)
    async with AsyncExitStack() as stack:

        async def start(port=0, **options):
            running = await stack.enter_async_context(
                serving(Options(host="127.0.0.1", port=port, **options))
            )
            door = Door(running.port)
            door.server, door.connections = running.server, running.pool.connections
            stack.callback(door.close)
            return door

        yield start
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def door(serve):
    return await serve()


@pytest.fixture
async def clock(monkeypatch):
    """Ask for it before the server."""
    return SkippingClock(monkeypatch)
