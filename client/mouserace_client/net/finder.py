"""Finding the servers on the LAN, and asking each what rooms it has."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus, WebSocketException
from zeroconf import IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from mouserace.adapters import own_addresses
from mouserace.protocol.events import ServerListing
from mouserace.protocol.message import CHECK_ADAPTERS_EVERY_S, SERVICE_TYPE, is_discovery_on
from mouserace_client.address import Address

ASK_EVERY_S = 1.5
TIMEOUT_S = 1.0
SEARCH_S = 2 * CHECK_ADAPTERS_EVERY_S
MAX_ADDRESSES = 16


@dataclass(frozen=True)
class Found:
    address: Address
    listing: ServerListing


async def ask(address: Address) -> Found | None:
    """None if no Mouserace server answers there."""
    with suppress(OSError, WebSocketException, ValueError, msgspec.MsgspecError):
        try:
            # The listing comes as a page in place of the upgrade. urllib would need a thread for each
            # address, and could not be cancelled.
            link = await connect(address.rooms_url, proxy=None, open_timeout=TIMEOUT_S)
            link.transport.abort()
        except InvalidStatus as page:
            return Found(address, msgspec.json.decode(page.response.body, type=ServerListing))
    return None


async def browse(on_change: Callable[[list[Found]], None]) -> None:
    """Report the servers that answer, until cancelled. It starts afresh when our addresses change."""
    while is_discovery_on():
        await _browse_while_at(await asyncio.to_thread(own_addresses), on_change)
        on_change([])


async def _browse_while_at(addresses: list[str], on_change: Callable[[list[Found]], None]) -> None:
    found: dict[str, Found | None] = {}
    followers: dict[str, asyncio.Task[None]] = {}

    def report(name: str, server: Found | None) -> None:
        if found.get(name) != server:
            found[name] = server
            on_change(
                sorted(filter(None, found.values()), key=lambda each: (each.listing.name, str(each.address)))
            )

    async def follow(name: str) -> None:
        server = None
        while True:
            server = server and await ask(server.address)
            service = AsyncServiceInfo(SERVICE_TYPE, name)
            if not server and await service.async_request(mdns.zeroconf, 2000) and service.port:
                hosts = service.parsed_addresses(IPVersion.V4Only)[:MAX_ADDRESSES]
                # Virtual adapters have the same address on every machine, so ours leads to our own server.
                hosts = [host for host in hosts if host not in addresses] or hosts
                server = await _first_to_answer([Address(host, service.port) for host in hosts])
            report(name, server)
            await asyncio.sleep(ASK_EVERY_S)

    def on_service(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is not ServiceStateChange.Removed:
            followers[name] = followers.get(name) or asyncio.create_task(follow(name))
        elif name in followers:
            followers.pop(name).cancel()
            report(name, None)

    try:
        async with AsyncZeroconf() as mdns:
            while await asyncio.to_thread(own_addresses) == addresses:
                # A browser soon stops asking, and would miss a server whose announcement went unheard.
                async with AsyncServiceBrowser(mdns.zeroconf, SERVICE_TYPE, [on_service]):
                    await asyncio.sleep(SEARCH_S)
    except OSError, RuntimeError:
        await asyncio.sleep(CHECK_ADAPTERS_EVERY_S)  # there is no network to search yet
    finally:
        for follower in followers.values():
            follower.cancel()


async def _first_to_answer(addresses: list[Address]) -> Found | None:
    """A host with several adapters announces them all, and some lead nowhere from here."""
    for answer in asyncio.as_completed([ask(address) for address in addresses]):
        if server := await answer:
            return server
    return None
