"""Telling the LAN about a server, over mDNS."""

import asyncio
import logging
from hashlib import sha256

from zeroconf import ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from mouserace.protocol.message import SERVICE_TYPE

log = logging.getLogger(__name__)
# It warns of every adapter that is switched off, which is nothing for the host to put right.
logging.getLogger("zeroconf").setLevel(logging.ERROR)


async def announce(addresses: list[str], port: int) -> None:
    """Until cancelled. Only where to ask is announced; the rest comes fresh from GET /rooms."""
    # The same after a restart, or guests would list it twice: a crashed server withdraws nothing.
    label = "mouserace-" + sha256(f"{sorted(addresses)} {port}".encode()).hexdigest()[:12]
    service = ServiceInfo(
        SERVICE_TYPE,
        f"{label}.{SERVICE_TYPE}",
        port,
        properties={"txtvers": "1"},  # a TXT record with no string in it is not valid
        parsed_addresses=addresses,
        server=f"{label}.local.",
    )
    try:
        async with AsyncZeroconf(interfaces=addresses) as zeroconf:
            # This name needs no probing for clashes, which would hide the server for over a second.
            await zeroconf.async_register_service(service, cooperating_responders=True)
            await asyncio.Event().wait()
    except OSError as error:
        log.warning("Cannot announce this server (%s). Guests can still type its address.", error)
