"""Messages to bytes and back, as msgpack or as JSON."""

from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import Any, NoReturn

import msgpack
import msgspec

from mouserace.protocol.commands import MAX_PAINT, Command
from mouserace.protocol.events import Event, Moves
from mouserace.protocol.message import VERSION
from mouserace.rules.refusals import Reason, Refusal

MAX_COMMAND_BYTES = 576 * 1024
"""The largest maze, and a little more."""
MAX_EVENT_BYTES = 32 * 1024 * 1024

_SHORT_BYTES = 256
_SHORT_JSON_BYTES = 4096
"""Enough for any command with text in it, where a bracket may be only a character."""
_MAX_CONTAINERS = 8
_DECODING_ERRORS = (ValueError, TypeError, LookupError, OverflowError, RecursionError)

# Every message is declared once, by subclassing.
_EVENTS = {kind.type_name(): kind for kind in Event.__subclasses__()}
_COMMANDS = {kind.type_name(): kind for kind in Command.__subclasses__()}


def to_plain(value: object) -> Any:
    """As maps, lists and scalars. Every key is a string, so that JSON could carry the same."""
    return msgspec.to_builtins(value, builtin_types=(bytes,), str_keys=True)


def from_plain[T](value: object, kind: type[T]) -> T:
    """Raises ValueError if it does not fit."""
    return msgspec.convert(value, kind, builtin_types=(bytes,), str_keys=True)


def encode(message: Command | Event) -> bytes:
    return msgpack.packb(to_plain(message))


def encode_events(events: Sequence[Event]) -> bytes:
    """Several in one message."""
    return msgpack.packb(_plain_events(events))


def encode_json(message: Command | Event) -> bytes:
    return msgspec.json.encode(message)


def encode_json_events(events: Sequence[Event]) -> bytes:
    return msgspec.json.encode(_plain_events(events))


def decode_command(data: bytes) -> Command:
    return _command_from(data, msgpack.unpackb if len(data) <= _SHORT_BYTES else _unpack_bounded, (bytes,))


def decode_json_command(data: bytes) -> Command:
    return _command_from(data, _parse_json_bounded, ())


def _plain_events(events: Sequence[Event]) -> list[Any]:
    """Moves are most of the traffic, so they go as a bare list of numbers."""
    return [list(chain(*event.squares)) if type(event) is Moves else to_plain(event) for event in events]


def _command_from(data: bytes, parse: Callable[[bytes], Any], native: tuple[type, ...]) -> Command:
    """Unless bytes are `native` to the format, they come as base64."""
    try:
        fields = parse(data)
        if fields["type"] == "hello" and fields["version"] != VERSION:
            # Looked at before the other fields, which another version may have changed.
            raise Refusal(Reason.UPDATE_CLIENT if fields["version"] < VERSION else Reason.UPDATE_SERVER)
        return msgspec.convert(fields, _COMMANDS[fields["type"]], builtin_types=native, str_keys=True)
    except _DECODING_ERRORS as error:
        raise Refusal(Reason.MALFORMED) from error


def decode_events(data: bytes | str) -> list[Event]:
    """Skips events of a type that it does not know. Raises ValueError for anything but events."""
    if isinstance(data, str):
        raise ValueError("a text frame")
    try:
        message = msgpack.unpackb(data)
        items = map(_as_map, message) if isinstance(message, list) else [message]
        return [from_plain(item, _EVENTS[item["type"]]) for item in items if item["type"] in _EVENTS]
    except _DECODING_ERRORS as error:
        raise ValueError("not an event") from error


def _as_map(item: Any) -> Any:
    """Turns the bare list that Moves travels as into a map like any other event's."""
    if isinstance(item, list):
        return {"type": "moves", "squares": list(zip(item[::2], item[1::2], strict=True))}
    return item


def _unpack_bounded(data: bytes) -> Any:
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


def _parse_json_bounded(data: bytes) -> Any:
    """As `_unpack_bounded`, but by counting before it parses."""
    if len(data) > _SHORT_JSON_BYTES and (
        data.count(b"[") + data.count(b"{") > _MAX_CONTAINERS or data.count(b",") > MAX_PAINT + 32
    ):
        raise ValueError("too many values")
    return msgspec.json.decode(data)


def _no_extensions(code: int, data: bytes) -> NoReturn:
    raise ValueError("an extension type")
