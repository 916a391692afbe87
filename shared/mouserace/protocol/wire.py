"""Messages to bytes and back."""

from functools import reduce
from itertools import count
from operator import or_
from typing import Any, cast

import msgpack
import msgspec

from mouserace.protocol.commands import MAX_PAINT, Command
from mouserace.protocol.events import Event
from mouserace.protocol.message import VERSION
from mouserace.protocol.refusals import Reason, Refusal

MAX_COMMAND_BYTES = 576 * 1024
"""The largest maze, and a little more."""
MAX_EVENT_BYTES = 32 * 1024 * 1024

_SHORT_BYTES = 256
_MAX_CONTAINERS = 8

# Every message is declared once, by subclassing.
_ANY_EVENT: Any = reduce(or_, Event.__subclasses__())
_COMMANDS = {kind.type_name(): kind for kind in Command.__subclasses__()}


def encode(message: msgspec.Struct) -> bytes:
    return msgpack.packb(msgspec.to_builtins(message, builtin_types=(bytes,)))


def decode_command(data: bytes) -> Command:
    try:
        fields = msgpack.unpackb(data) if len(data) <= _SHORT_BYTES else _unpack_warily(data)
        if fields["type"] == "hello" and fields["version"] != VERSION:
            # Looked at before the other fields, which another version may have changed.
            raise Refusal(Reason.UPDATE_CLIENT if fields["version"] < VERSION else Reason.UPDATE_SERVER)
        return msgspec.convert(fields, _COMMANDS[fields["type"]], builtin_types=(bytes,))
    except (ValueError, TypeError, KeyError, IndexError) as error:
        raise Refusal(Reason.MALFORMED) from error


def decode_event(data: bytes | str) -> Event:
    """Raises ValueError for anything but an event."""
    if isinstance(data, str):
        raise ValueError("a text frame")
    return cast(Event, msgspec.convert(msgpack.unpackb(data), _ANY_EVENT, builtin_types=(bytes,)))


def _unpack_warily(data: bytes) -> Any:
    """Gives up early on half a megabyte of tiny lists, which would hold up every room."""
    containers = count()

    def counted(container: object) -> object:
        if next(containers) >= _MAX_CONTAINERS:
            raise ValueError("too many lists and maps")
        return container

    return msgpack.unpackb(
        data, list_hook=counted, object_hook=counted, max_array_len=MAX_PAINT, max_map_len=32
    )
