"""A server's life: listening, announcing, and stopping cleanly."""

import asyncio
import errno
import gc
import logging
import signal
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass
from random import SystemRandom

from msgspec.structs import replace

from mouserace.problem import Problem, translatable
from mouserace.rules.refusals import Reason
from mouserace.storage import keys
from mouserace.text import plain
from mouserace_server.edge.background import BackgroundWork
from mouserace_server.edge.clock import LoopClock
from mouserace_server.edge.connection import Connection
from mouserace_server.edge.pool import ConnectionPool
from mouserace_server.edge.saved_rooms import SavedRooms
from mouserace_server.edge.server import Server
from mouserace_server.networks import Networks
from mouserace_server.options import Options

if sys.platform != "win32":
    import resource

    import uvloop

OTHER_PORTS = 20
GOODBYE_S = 0.5


@dataclass(frozen=True)
class Serving:
    server: Server
    pool: ConnectionPool
    port: int


@asynccontextmanager
async def serving(options: Options) -> AsyncIterator[Serving]:
    name = plain(options.name or socket.gethostname().partition(".")[0])[:48]
    options = replace(options, name=name, host_key=options.host_key or _stored_host_key(options))
    work = BackgroundWork()
    server = Server(options, LoopClock(), work, SystemRandom())
    server.registry.shelf.mazes = work.shelf.load()
    pool = ConnectionPool(server, options)
    listener = await _listen(pool, options)
    bound, port = listener.sockets[0].getsockname()[:2]
    duties = [
        pool.check_connections(),
        Networks(bound, port, server.set_addresses).follow(),
        _keep_listening(listener, pool, replace(options, port=port, any_port=False)),
    ]
    if options.keeps_rooms:
        work.saved_rooms = SavedRooms(port, options.password)
        for saved in work.saved_rooms.load():
            server.restore(saved)
        duties.append(work.saved_rooms.keep_fresh())
    tasks = list(map(asyncio.create_task, duties))
    try:
        yield Serving(server, pool, port)
    finally:
        listener.close()
        server.shut_down()
        pool.dismiss_all(Reason.SHUTTING_DOWN)
        work.stop_workers()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await work.finish_storing()
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_S):
                while pool.connections:
                    await asyncio.sleep(0.01)
        for connection in list(pool.connections):
            connection.abort()


def _stored_host_key(options: Options) -> str:
    if options.classroom and not keys.is_stored("host"):
        raise Problem(
            translatable(
                "A classroom needs a host, but {path} cannot be written. "
                "Set MOUSERACE_HOME to a folder that can be, or host from the window."
            ),
            path=keys.path_of("host"),
        )
    return keys.key("host")


def run(options: Options, tend: Callable[[Serving, asyncio.Event], Awaitable[None]]) -> None:
    """Serve until a signal comes, or until `tend` sets the event that it is given."""

    async def main() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, lambda *_: loop.call_soon_threadsafe(stop.set))
        async with serving(options) as running:
            gc.freeze()  # so that collections need not walk everything imported so far
            tending = asyncio.ensure_future(tend(running, stop))
            await stop.wait()
            tending.cancel()

    logging.basicConfig(format="%(message)s")
    if sys.platform == "win32":
        asyncio.run(main())
    else:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(soft, options.max_connections + 256)
        with suppress(ValueError):  # macOS may allow less than its hard limit says
            resource.setrlimit(
                resource.RLIMIT_NOFILE,
                (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard),
            )
        uvloop.run(main())


async def _listen(pool: ConnectionPool, options: Options) -> asyncio.Server:
    last_port = min(65535, options.port + OTHER_PORTS * options.any_port)
    # With port 0, IPv4 and IPv6 would each get a port of their own.
    host = options.host or (None if options.port else "0.0.0.0")
    for port in range(options.port, last_port + 1):
        try:
            return await asyncio.get_running_loop().create_server(
                lambda: Connection(pool), host, port, backlog=1024
            )
        except (OSError, UnicodeError) as error:
            # Windows reserves ranges of ports, and calls that a matter of permission.
            is_taken = (errno.EADDRINUSE, errno.EACCES) if options.any_port else (errno.EADDRINUSE,)
            if getattr(error, "errno", None) not in is_taken:
                raise Problem(
                    translatable("Cannot listen on {host} port {port}: {cause}"),
                    host=options.host or "*",
                    port=port,
                    cause=getattr(error, "strerror", error),
                ) from error
    raise Problem(
        translatable("Port {port} is in use. Stop what uses it, or choose another."), port=options.port
    )


async def _keep_listening(listener: asyncio.Server, pool: ConnectionPool, options: Options) -> None:
    """On Windows, asyncio closes the listening socket if one guest hangs up while being accepted."""
    with ExitStack() as listeners:
        while sys.platform == "win32":
            await asyncio.sleep(1)
            if any(listening.fileno() == -1 for listening in listener.sockets):
                listener.close()
                listener = listeners.enter_context(closing(await _listen(pool, options)))
