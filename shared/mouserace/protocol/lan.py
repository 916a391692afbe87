"""What server and client agree on for finding each other."""

import os

from mouserace.protocol.message import DEFAULT_PORT

SERVICE_TYPE = "_mouserace._tcp.local."
CHECK_ADAPTERS_EVERY_S = 2


def is_discovery_on() -> bool:
    return os.environ.get("MOUSERACE_DISCOVERY", "").strip().lower() != "off"


def typed_address(host: str, port: int) -> str:
    """The shortest way to write an address."""
    if port == DEFAULT_PORT and ":" not in host:
        return host
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
