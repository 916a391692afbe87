"""The commands that use the network: serve, join, find and bot."""

import signal
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from mouserace.problem import Problem, translatable
from mouserace.protocol.message import DEFAULT_PORT, DEFAULT_ROOM, VERSION
from mouserace.rules.games import GAMES
from mouserace.rules.racers import MAX_RACERS
from mouserace.rules.settings import MAX_LIMIT_S, MAX_SPEED, MIN_LIMIT_S, MIN_SPEED, Settings
from mouserace.text import NAME_LENGTH, ROOM_NAME_LENGTH, SECRET_LENGTH, checked_name
from mouserace_client.cli.printing import AsJson, print_json, print_results, print_table
from mouserace_client.language import _, word

if TYPE_CHECKING:
    from mouserace_client.address import Address

FIND_S = 2.5
ADDRESS_HELP = "host, host:port, [v6]:port, or a ws:// or wss:// URL."

Game = StrEnum("Game", list(GAMES))  # type: ignore[misc]
Room = Annotated[str | None, typer.Option(help=f"Made if need be.  [default: {DEFAULT_ROOM}]")]
Name = Annotated[str | None, typer.Option(help="The name that others see.")]
Password = Annotated[
    str, typer.Option(envvar="MOUSERACE_PASSWORD", show_default=False, help="Of the server or of the room.")
]


def serve(
    host: Annotated[str | None, typer.Option(help="Listen here only.  [default: every interface]")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535)] = DEFAULT_PORT,
    password: Password = "",
    name: Annotated[str, typer.Option(help="What guests see in their list.  [default: this machine's]")] = "",
    classroom: Annotated[
        bool, typer.Option("--classroom", help="No chat or guests' bots; the host leads.")
    ] = False,
    public_name: Annotated[
        list[str] | None, typer.Option(help="A name by which guests open the page, as behind a proxy.")
    ] = None,
    max_connections: Annotated[int | None, typer.Option(min=1, help="[default: 4096]")] = None,
    max_rooms: Annotated[int | None, typer.Option(min=1, help="[default: 1024]")] = None,
    max_squares: Annotated[
        int | None, typer.Option(min=25, help="In all mazes.  [default: 64000000]")
    ] = None,
) -> None:
    """Run a server with no window."""
    import asyncio

    from mouserace_client.web import page_files
    from mouserace_server.options import Options
    from mouserace_server.serving import Serving, run

    async def tell(running: Serving, stop: asyncio.Event) -> None:
        registry = running.server.registry
        print(_("Mouserace is serving on port {port}. Guests can join with:").format(port=running.port))
        _print_addresses(told := registry.addresses)
        print(_("Press Ctrl+C to stop."), flush=True)
        while True:
            await asyncio.sleep(1)
            if registry.addresses != told:
                print(_("The network has changed. Guests can join with:"))
                _print_addresses(told := registry.addresses)

    _check_password(password)
    usual = Options()
    options = Options(
        host=host,
        port=port,
        name=name,
        password=password,
        classroom=classroom,
        page_files=page_files(),
        public_names=tuple(_destination(each, None)[0].host for each in public_name or ()),
        max_connections=max_connections or usual.max_connections,
        max_rooms=max_rooms or usual.max_rooms,
        max_squares=max_squares or usual.max_squares,
    )
    run(options, tell)


def join(
    address: Annotated[str, typer.Argument(metavar="ADDRESS", help=ADDRESS_HELP)],
    room: Room = None,
    name: Name = None,
    password: Password = "",
) -> None:
    """Open the window in a room's lobby."""
    server, room = _destination(address, room)
    _check_password(password)
    name = None if name is None else checked_name(name, NAME_LENGTH)

    from mouserace_client.cli.launch import launch

    launch(lambda router: router.join(server, room, name, password))


def find(as_json: AsJson = False) -> None:
    """List the servers on this network."""
    import asyncio
    from contextlib import suppress

    from mouserace_client.net.finder import Found, browse

    reports: list[list[Found]] = [[]]
    with suppress(TimeoutError):
        asyncio.run(asyncio.wait_for(browse(reports.append), FIND_S))
    servers = [(str(found.address), found.listing) for found in reports[-1]]
    if as_json:
        import msgspec

        print_json([{**msgspec.to_builtins(listing), "address": address} for address, listing in servers])
    elif not servers:
        print(_("No servers found. Check that the host is on this network, or type its address."))
    else:
        rows = [
            (
                listing.name,
                address,
                ", ".join(f"{room.name} ({room.players})" for room in listing.rooms),
                _("Yes") if listing.password or any(room.password for room in listing.rooms) else _("No"),
            )
            for address, listing in servers
        ]
        print_table(_("Games on this network"), [_("Name"), _("Address"), _("Rooms"), _("Password")], rows)


def bot(
    address: Annotated[
        str | None, typer.Argument(metavar="[ADDRESS]", help=f"{ADDRESS_HELP} Left out: a private server.")
    ] = None,
    room: Room = None,
    name: Name = None,
    password: Password = "",
    level: Literal["easy", "normal", "hard", "expert"] = "expert",
    game: Annotated[Game, typer.Option(help="For a room that the bot makes.")] = Game["race"],
    script: Annotated[Path | None, typer.Option(help="A Python file with a steer(mouse) function.")] = None,
    players: Annotated[int, typer.Option(min=1, max=MAX_RACERS, help="Get ready once this many are in.")] = 1,
    maze: Annotated[Path | None, typer.Option(help="A maze file, for a room that the bot makes.")] = None,
    speed: Annotated[
        int, typer.Option(min=MIN_SPEED, max=MAX_SPEED, help="Squares a second.")
    ] = Settings().speed,
    time_limit: Annotated[int | None, typer.Option(min=MIN_LIMIT_S, max=MAX_LIMIT_S, help="Seconds.")] = None,
    as_json: AsJson = False,
) -> None:
    """Join with no window, race once, and print the results."""
    import asyncio
    from contextlib import ExitStack, redirect_stdout

    from mouserace.bots.script import load_script
    from mouserace.files.formats import read_maze
    from mouserace.mazes.depths import DepthMap
    from mouserace.protocol.commands import Hello
    from mouserace.storage.records import Records
    from mouserace.storage.replay import unpack_replay
    from mouserace_client.net.bot import Bot, Plan
    from mouserace_client.net.child_server import PRIVATE, ChildServer

    _check_password(password)
    name = checked_name("Bot" if name is None else name, NAME_LENGTH)
    opened = read_maze(maze) if maze else None
    if opened and DepthMap(opened).steps_from(opened.start) < 0:
        raise Problem(translatable("{path} has no route to the granary, so it cannot be raced."), path=maze)
    if address is None and players > 1:
        raise Problem(
            translatable("Nobody else can join a private server. Give an ADDRESS, or drop --players.")
        )
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _interrupt)
    with ExitStack() as stack:
        if as_json:
            stack.enter_context(redirect_stdout(sys.stderr))  # for what a script prints
        settings = Settings(speed=speed, time_limit=time_limit, game=game.value)
        plan = Plan(level, load_script(script) if script else None, players, settings, opened)
        if address is None:
            private = ChildServer(PRIVATE)
            stack.callback(private.stop)
            address = str(private.address)
        hello = Hello(VERSION, name, password, password, bot=True)
        racer = Bot(*_destination(address, room), hello, plan)
        results = asyncio.run(racer.race())
    try:
        if racer.recording:
            Records().add(unpack_replay(racer.recording), racer.recording)
    except Problem as problem:
        print(f"mouserace: {word(problem)}", file=sys.stderr)
    print_results(results, as_json=as_json)


def _print_addresses(addresses: tuple[str, ...]) -> None:
    """For a phone and for a window. A terminal also gets the first as a code to scan."""
    import segno

    urls = [_destination(address, None)[0].page_url for address in addresses]
    lines = [
        line
        for url, address in zip(urls, addresses, strict=True)
        for line in (url, f"mouserace join {address}")
    ]
    for line in lines or [_("No network yet. Connect to Wi-Fi, and the address will appear here.")]:
        print(f"  {line}", flush=True)
    if urls and sys.stdout.isatty():
        segno.make(urls[0], error="l", micro=False).terminal(border=2)


def _interrupt(*_: object) -> None:
    """Unlike asyncio's own handler, this also breaks into a script that never returns."""
    raise KeyboardInterrupt


def _destination(typed: str, room: str | None) -> "tuple[Address, str]":
    from mouserace_client.address import parse_address

    address, room_in_url = parse_address(typed)
    return address, checked_name((room_in_url or DEFAULT_ROOM) if room is None else room, ROOM_NAME_LENGTH)


def _check_password(password: str) -> None:
    if len(password) > SECRET_LENGTH or not password.isprintable():
        raise Problem(translatable("A password has at most {most} printable characters."), most=SECRET_LENGTH)
