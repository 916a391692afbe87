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
from ipaddress import ip_address

import ifaddr
from msgspec.structs import replace

from mouserace.problem import Problem, translatable
from mouserace.protocol.lan import is_discovery_on, typed_address
from mouserace.storage.keys import key
from mouserace.text import plain
from mouserace_server.edge.connection import Connection
from mouserace_server.edge.server import Server
from mouserace_server.options import Options

OTHER_PORTS = 20
GOODBYE_S = 0.5

_VIRTUAL_ADAPTERS = ("docker", "br-", "virbr", "vmnet", "vbox", "utun", "vmware", "virtualbox", "hyper-v")


@dataclass(frozen=True)
class Serving:
    server: Server
    port: int


@asynccontextmanager
async def serving(options: Options) -> AsyncIterator[Serving]:
    options = replace(options, name=plain(options.name or socket.gethostname().partition(".")[0])[:48])
    server = Server(options, key("host"))
    listener = await _listen(server, options)
    bound, port = listener.sockets[0].getsockname()[:2]
    hosts = _lan_addresses() if ip_address(bound).is_unspecified else [bound]
    server.registry.addresses = tuple(typed_address(host, port) for host in hosts or ["127.0.0.1"])
    listening = _keep_listening(listener, server, replace(options, port=port, any_port=False))
    tasks = [asyncio.create_task(server.keep_watch()), asyncio.create_task(listening)]
    on_lan = [host for host in hosts if ip_address(host).version == 4 and not ip_address(host).is_loopback]
    if on_lan and is_discovery_on():
        from mouserace_server.announce import announce  # zeroconf is slow to load, and often not needed

        tasks.append(asyncio.create_task(announce(on_lan, port)))
    try:
        yield Serving(server, port)
    finally:
        listener.close()
        server.shut_down()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_S):
                while server.connections:
                    await asyncio.sleep(0.01)
        for connection in list(server.connections):
            connection.abort()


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
        import resource

        import uvloop

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(soft, options.max_connections + 256)
        with suppress(ValueError):  # macOS may allow less than its hard limit says
            resource.setrlimit(
                resource.RLIMIT_NOFILE,
                (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard),
            )
        uvloop.run(main())


async def _listen(server: Server, options: Options) -> asyncio.Server:
    last_port = min(65535, options.port + OTHER_PORTS * options.any_port)
    # With port 0, IPv4 and IPv6 would each get a port of their own.
    host = options.host or (None if options.port else "0.0.0.0")
    for port in range(options.port, last_port + 1):
        try:
            return await asyncio.get_running_loop().create_server(
                lambda: Connection(server, server.parsers), host, port, backlog=1024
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


async def _keep_listening(listener: asyncio.Server, server: Server, options: Options) -> None:
    """On Windows, asyncio closes the listening socket if one guest hangs up while being accepted."""
    with ExitStack() as listeners:
        while sys.platform == "win32":
            await asyncio.sleep(1)
            if any(listening.fileno() == -1 for listening in listener.sockets):
                listener.close()
                listener = listeners.enter_context(closing(await _listen(server, options)))


def _lan_addresses() -> list[str]:
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), ip_address(ip.ip).is_link_local, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip_address(ip.ip).is_loopback
    ]
    return [address for *_, address in sorted(found, key=lambda entry: entry[:2])]
