"""The addresses at which guests can reach a server. They change as the Wi-Fi comes, goes or is switched."""

import asyncio
from collections.abc import Callable
from ipaddress import ip_address

from mouserace.adapters import is_on_a_lan, lan_addresses
from mouserace.protocol.message import CHECK_ADAPTERS_EVERY_S, is_discovery_on, typed_address


class Networks:
    def __init__(self, bound: str, port: int, on_change: Callable[[tuple[str, ...]], None]) -> None:
        self._bound = bound
        self._port = port
        self._on_change = on_change
        self._adopt(self._find())

    async def follow(self) -> None:
        """Announces the server on its current addresses, until cancelled."""
        while True:
            async with asyncio.TaskGroup() as group:
                announcing = group.create_task(self._announce())
                while (hosts := await asyncio.to_thread(self._find)) == self._hosts:
                    await asyncio.sleep(CHECK_ADAPTERS_EVERY_S)
                announcing.cancel()
            self._adopt(hosts)

    def _find(self) -> list[str]:
        return lan_addresses() if ip_address(self._bound).is_unspecified else [self._bound]

    def _adopt(self, hosts: list[str]) -> None:
        self._hosts = hosts
        self._on_change(tuple(typed_address(host, self._port) for host in hosts))

    async def _announce(self) -> None:
        on_lan = list(filter(is_on_a_lan, self._hosts))
        if on_lan and is_discovery_on():
            from mouserace_server.announce import announce  # zeroconf is slow to load, and often not needed

            await announce(on_lan, self._port)
