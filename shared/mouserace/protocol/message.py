"""What all messages have in common."""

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
