"""Finding the servers on the LAN, and asking each what rooms it has."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from http.client import HTTPException
from urllib.request import ProxyHandler, build_opener

import msgspec

from mouserace.protocol.events import ServerListing
from mouserace.protocol.lan import SERVICE_TYPE, is_discovery_on
from mouserace_client.net.address import Address

ASK_EVERY_S = 1.5
PATIENCE_S = 1.0
MAX_LISTING_BYTES = 512 * 1024


@dataclass(frozen=True)
class Found:
    address: Address
    listing: ServerListing


async def ask(address: Address) -> Found | None:
    def fetch() -> Found | None:
        try:
            with build_opener(ProxyHandler({})).open(address.listing_url(), timeout=PATIENCE_S) as page:
                return Found(address, msgspec.json.decode(page.read(MAX_LISTING_BYTES), type=ServerListing))
        except (OSError, HTTPException, ValueError, msgspec.MsgspecError):
            return None

    return await asyncio.to_thread(fetch)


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
                hosts = service.parsed_addresses(IPVersion.V4Only)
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


async def _first_to_answer(addresses: list[Address]) -> Found | None:
    """A host with several adapters announces them all, and some lead nowhere from here."""
    for answer in asyncio.as_completed([ask(address) for address in addresses[:8]]):
        if server := await answer:
            return server
    return None
