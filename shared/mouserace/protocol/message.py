"""What all messages have in common, and how server and client find each other."""

import os
import re

import msgspec

VERSION = 3
DEFAULT_PORT = 6423
DEFAULT_ROOM = "main"
JSON_SUBPROTOCOL = "mouserace.json"


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Record(msgspec.Struct, frozen=True):
    """A part of a message. Fields that it does not know are ignored, so that a server can add some."""


class Message(Record, frozen=True, tag_field="type", tag=_snake_case):
    """A map whose `type` is the name of its class in snake case."""

    @classmethod
    def type_name(cls) -> str:
        return str(cls.__struct_config__.tag)


SERVICE_TYPE = "_mouserace._tcp.local."
CHECK_ADAPTERS_EVERY_S = 2


def is_discovery_on() -> bool:
    return os.environ.get("MOUSERACE_DISCOVERY", "").strip().lower() != "off"


def typed_address(host: str, port: int) -> str:
    """The shortest way to write an address."""
    if port == DEFAULT_PORT and ":" not in host:
        return host
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
