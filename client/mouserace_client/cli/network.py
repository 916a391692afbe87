"""The commands that use the network: serve, join and find."""

import sys
from typing import Annotated

import typer

from mouserace.protocol.message import DEFAULT_PORT
from mouserace.rules.classroom import ClassRules
from mouserace.text import NAME_LENGTH, checked_name
from mouserace_client.cli.connecting import ADDRESS_HELP, Name, Password, Room, check_password, destination
from mouserace_client.cli.printing import AsJson, print_json, print_table
from mouserace_client.language import _

FIND_S = 2.5


def serve(
    host: Annotated[str | None, typer.Option(help="Listen here only.  [default: every interface]")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535)] = DEFAULT_PORT,
    password: Password = "",
    name: Annotated[str, typer.Option(help="What guests see in their list.  [default: this machine's]")] = "",
    classroom: Annotated[
        bool, typer.Option("--classroom", help="No chat or guests' bots; the host leads.")
    ] = False,
    class_bots: Annotated[
        bool, typer.Option("--class-bots", help="A classroom takes students' bots.")
    ] = False,
    class_names: Annotated[
        bool, typer.Option("--class-names", help="A classroom takes only the game's own names.")
    ] = False,
    class_seats: Annotated[
        bool, typer.Option("--class-seats", help="A classroom takes one player and one bot a machine.")
    ] = False,
    class_drawing: Annotated[
        bool, typer.Option("--class-drawing", help="A classroom lets students use the editor.")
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

    from wakepy import keep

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

    check_password(password)
    usual, class_rules = Options(), ClassRules(class_bots, class_names, class_seats, class_drawing)
    options = Options(
        host=host,
        port=port,
        name=name,
        password=password,
        classroom=classroom or class_rules != ClassRules(),
        class_rules=class_rules,
        page_files=page_files(),
        public_names=tuple(destination(each, None)[0].host for each in public_name or ()),
        max_connections=max_connections or usual.max_connections,
        max_rooms=max_rooms or usual.max_rooms,
        max_squares=max_squares or usual.max_squares,
    )
    with keep.running(on_fail="pass"):
        run(options, tell)


def join(
    address: Annotated[str, typer.Argument(metavar="ADDRESS", help=ADDRESS_HELP)],
    room: Room = None,
    name: Name = None,
    password: Password = "",
) -> None:
    """Open the window in a room's lobby."""
    server, room = destination(address, room)
    check_password(password)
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


def _print_addresses(addresses: tuple[str, ...]) -> None:
    """For a phone and for a window. A terminal also gets the first as a code to scan."""
    urls = [destination(address, None)[0].page_url for address in addresses]
    lines = [
        line
        for url, address in zip(urls, addresses, strict=True)
        for line in (url, f"mouserace join {address}")
    ]
    for line in lines or [_("No network yet. Connect to Wi-Fi, and the address will appear here.")]:
        print(f"  {line}", flush=True)
    if urls and sys.stdout.isatty():
        _print_qr_code(urls[0])


def _print_qr_code(url: str) -> None:
    """In black and white. segno's own is in the terminal's colours, and so inverted on a light background."""
    import segno
    from rich.console import Console
    from rich.text import Text

    console = Console(no_color=False)
    for row in segno.make(url, error="l", micro=False).matrix_iter(border=2):
        modules = (("  ", "on #000000" if is_dark else "on #ffffff") for is_dark in row)
        console.print(Text.assemble(*modules), soft_wrap=True)
