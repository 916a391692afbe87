"""Messages to bytes and back."""

from itertools import count
from typing import Any, NoReturn

import msgpack
import msgspec

from mouserace.protocol.commands import MAX_PAINT, Command
from mouserace.protocol.events import Event
from mouserace.protocol.message import VERSION
from mouserace.rules.refusals import Reason, Refusal

MAX_COMMAND_BYTES = 576 * 1024
"""The largest maze, and a little more."""
MAX_EVENT_BYTES = 32 * 1024 * 1024

_SHORT_BYTES = 256
_MAX_CONTAINERS = 8
_NONSENSE = (ValueError, TypeError, LookupError, OverflowError, msgspec.ValidationError)

# Every message is declared once, by subclassing.
_EVENTS = {kind.type_name(): kind for kind in Event.__subclasses__()}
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
    except _NONSENSE as error:
        raise Refusal(Reason.MALFORMED) from error


def decode_event(data: bytes | str) -> Event:
    """Raises ValueError for anything but an event."""
    if isinstance(data, str):
        raise ValueError("a text frame")
    try:
        fields = msgpack.unpackb(data)
        return msgspec.convert(fields, _EVENTS[fields["type"]], builtin_types=(bytes,))
    except _NONSENSE as error:
        raise ValueError("not an event") from error


def _unpack_warily(data: bytes) -> Any:
    """Gives up early on half a megabyte of tiny objects, which would hold up every room."""
    containers = count()

    def counted(container: object) -> object:
        if next(containers) >= _MAX_CONTAINERS:
            raise ValueError("too many lists and maps")
        return container

    return msgpack.unpackb(
        data,
        list_hook=counted,
        object_hook=counted,
        ext_hook=_no_extensions,
        max_ext_len=0,  # for timestamps, which bypass the hook
        max_array_len=MAX_PAINT,
        max_map_len=32,
    )


def _no_extensions(code: int, data: bytes) -> NoReturn:
    raise ValueError("an extension type")
