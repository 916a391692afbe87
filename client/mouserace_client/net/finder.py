"""Finding the servers on the LAN, and asking each what rooms it has."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import ifaddr
import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus, WebSocketException

from mouserace.protocol.events import ServerListing
from mouserace.protocol.lan import SERVICE_TYPE, is_discovery_on
from mouserace_client.net.address import Address

ASK_EVERY_S = 1.5
PATIENCE_S = 1.0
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
            link = await connect(address.rooms_url, proxy=None, open_timeout=PATIENCE_S)
            link.transport.abort()
        except InvalidStatus as page:
            return Found(address, msgspec.json.decode(page.response.body, type=ServerListing))
    return None


async def browse(on_change: Callable[[list[Found]], None]) -> None:
    """Report the servers that answer, until cancelled."""
    if not is_discovery_on():
        return
    from zeroconf import IPVersion, ServiceStateChange
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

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
                hosts = _leading_there(service.parsed_addresses(IPVersion.V4Only)[:MAX_ADDRESSES])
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
        async with AsyncZeroconf() as mdns, AsyncServiceBrowser(mdns.zeroconf, SERVICE_TYPE, [on_service]):
            await asyncio.Event().wait()
    except (OSError, RuntimeError):
        return  # no network to search
    finally:
        for follower in followers.values():
            follower.cancel()


def _leading_there(hosts: list[str]) -> list[str]:
    """Virtual adapters have the same address on every machine, so ours leads to our own server."""
    ours = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips}
    return [host for host in hosts if host not in ours] or hosts


async def _first_to_answer(addresses: list[Address]) -> Found | None:
    """A host with several adapters announces them all, and some lead nowhere from here."""
    for answer in asyncio.as_completed([ask(address) for address in addresses]):
        if server := await answer:
            return server
    return None
