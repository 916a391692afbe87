"""The options that say where to connect, and as whom."""

from typing import TYPE_CHECKING, Annotated

import typer

from mouserace.problem import Problem, translatable
from mouserace.protocol.message import DEFAULT_ROOM
from mouserace.text import ROOM_NAME_LENGTH, SECRET_LENGTH, checked_name

if TYPE_CHECKING:
    from mouserace_client.address import Address

ADDRESS_HELP = "host, host:port, [v6]:port, or a ws:// or wss:// URL."

Room = Annotated[str | None, typer.Option(help=f"Made if need be.  [default: {DEFAULT_ROOM}]")]
Name = Annotated[str | None, typer.Option(help="The name that others see.")]
Password = Annotated[
    str, typer.Option(envvar="MOUSERACE_PASSWORD", show_default=False, help="Of the server or of the room.")
]


def destination(typed: str, room: str | None) -> tuple[Address, str]:
    from mouserace_client.address import parse_address

    address, room_in_url = parse_address(typed)
    return address, checked_name((room_in_url or DEFAULT_ROOM) if room is None else room, ROOM_NAME_LENGTH)


def check_password(password: str) -> None:
    if len(password) > SECRET_LENGTH or not password.isprintable():
        raise Problem(translatable("A password has at most {most} printable characters."), most=SECRET_LENGTH)
