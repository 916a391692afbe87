import asyncio
import errno
import socket
from contextlib import AsyncExitStack, asynccontextmanager

import msgpack
import pytest
from websockets.asyncio.server import serve

from mouserace.problem import Problem
from mouserace.protocol import commands, events
from mouserace.protocol.message import VERSION
from mouserace.protocol.wire import decode_command, encode
from mouserace_client.address import Address
from mouserace_client.net import link
from mouserace_client.net.bot import Bot, Plan
from mouserace_client.net.child_server import LOOPBACK
from tests.client.net.party import Guest, hosting, until
from tests.server.room.stage import Stage
from tests.support.proxy import Proxy

HELLO = commands.Hello(VERSION, "Ann")
WELCOME = Stage().join("Ann").received[0]


async def why_not(address, hello=HELLO):
    with pytest.raises(Problem) as failure:
        await asyncio.wait_for(Bot(address, "main", hello, Plan()).race(), 30)
    return str(failure.value)


@asynccontextmanager
async def impostor(*messages):
    async def talk(client):
        assert isinstance(decode_command(await client.recv()), commands.Hello)
        for message in messages:
            await client.send(message)
        await client.wait_closed()

    async with serve(talk, LOOPBACK, 0) as server:
        yield Address(LOOPBACK, server.sockets[0].getsockname()[1])


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (socket.gaierror(socket.EAI_NONAME, "unknown"), "No machine is called kitchen"),
        (OSError(errno.ENETUNREACH, "unreachable"), "no way to kitchen"),
        (OSError(errno.EHOSTUNREACH, "macOS, without its permission"), "allow local network access"),
        (OSError(errno.EINVAL, "Windows, with no network"), "no way to kitchen"),
        (OSError("Multiple exceptions"), "kitchen refused"),
    ],
)
async def test_a_join_that_gets_nowhere_names_its_step(monkeypatch, error, words):
    async def fail(*_, **__):
        raise error

    monkeypatch.setattr(link, "connect", fail)
    assert words in await why_not(Address("kitchen"))


async def test_a_port_with_no_server_is_refused():
    with socket.socket() as unused:
        unused.bind((LOOPBACK, 0))
        assert "refused the connection" in await why_not(Address(*unused.getsockname()))


async def test_silence_points_to_the_firewall(monkeypatch):
    monkeypatch.setattr(link, "CONNECT_S", 0.2)
    with socket.create_server((LOOPBACK, 0)) as silent:
        assert "firewall" in await why_not(Address(*silent.getsockname()))


@pytest.mark.parametrize(("secure", "words"), [(False, "not as a Mouserace server"), (True, "secure link")])
async def test_another_kind_of_server_is_told_apart(secure, words):
    async def greet(reader, writer):
        await reader.read(4096)
        writer.write(b"220 This is the printer\r\n")
        writer.close()

    async with await asyncio.start_server(greet, LOOPBACK, 0) as printer:
        assert words in await why_not(Address(*printer.sockets[0].getsockname(), secure))


@pytest.mark.parametrize(
    ("options", "hello", "words"),
    [
        ({"password": "cheese"}, commands.Hello(VERSION, "Bo", "chalk"), "server's password"),
        ({}, commands.Hello(VERSION, "Bo", room_password="chalk"), "room's password"),
        ({"max_connections": 1}, HELLO, "server is full"),
        ({}, commands.Hello(VERSION - 1, "Bo"), "Update Mouserace on this machine"),
        ({}, commands.Hello(VERSION + 1, "Bo"), "Ask the host to update"),
    ],
)
async def test_being_turned_away_says_why(options, hello, words):
    async with hosting(**options) as party:
        await party.join(password="cheese", room_password="cheese")
        assert words in await why_not(Address(LOOPBACK, party.port), hello)


async def test_a_system_proxy_is_ignored(monkeypatch):
    async with hosting() as party:
        with socket.socket() as unused:
            unused.bind((LOOPBACK, 0))
            for scheme in ("http", "https", "ws", "socks", "all"):
                monkeypatch.setenv(f"{scheme}_proxy", f"http://{LOOPBACK}:{unused.getsockname()[1]}")
            monkeypatch.setenv("no_proxy", "")
            assert (await party.join()).state.phase == "lobby"


@pytest.mark.parametrize("greeting", [[], [WELCOME]], ids=["at once", "later"])
@pytest.mark.parametrize(
    "nonsense",
    [
        pytest.param(b"\xc1", id="garbage"),
        pytest.param("hello", id="text"),
        pytest.param(b"\x91" * 900 + b"\0", id="deep nesting"),
        pytest.param(bytes(2000), id="too large"),
        pytest.param(msgpack.packb({"type": "welcome", "seat": "one"}), id="wrong types"),
        pytest.param(encode(events.Sniffed([5])), id="impossible"),
    ],
)
async def test_a_server_that_sends_nonsense_gives_a_message(monkeypatch, greeting, nonsense):
    monkeypatch.setattr(link, "MAX_EVENT_BYTES", 1000)
    async with impostor(*greeting, nonsense) as address:
        assert await why_not(address) == link.NONSENSE


async def test_a_refusal_from_a_later_version_stays_plain():
    async with impostor(encode(events.Refused("\x1b[2Jnew", final=True))) as address:
        assert await why_not(address) == "The server refused: [2Jnew"


async def test_leaving_gives_up_the_seat_at_once_after_what_was_last_sent():
    async with hosting() as party:
        ann = await party.join()
        async with Guest(party.port, "Bo") as bo:
            await until(lambda: len(ann.state.seats) == 2)
            bo.send(commands.Say("Bye"))
        await until(lambda: len(ann.state.seats) == 1)
        assert [said.text for said in ann.all_heard(events.Said)] == ["Bye"]


async def test_a_player_who_is_kicked_does_not_come_back():
    async with hosting() as party:
        ann, bo = await party.join(), await party.join("Bo")
        ann.send(commands.Kick(bo.player.mirror.seat))
        with pytest.raises(Problem, match="removed you"):
            await bo.running
        assert not bo.drops


async def test_a_link_that_stays_down_is_given_up_with_a_message(monkeypatch):
    monkeypatch.setattr(link, "RETRY_FOR_S", 0.3)
    async with hosting() as party:
        with Proxy(party.port) as proxy:
            ann = await party.join(port=proxy.port)
        with pytest.raises(Problem, match="is lost"):
            await ann.running


async def test_everyone_is_told_each_players_ping():
    async with hosting() as party:
        with Proxy(party.port, round_trip_ms=150) as proxy:
            ann, bo = await party.join(), await party.join("Bo", port=proxy.port)
            assert await until(lambda: ann.player.mirror.pings.get(bo.player.mirror.seat)) >= 150


@pytest.mark.parametrize("was_the_rooms", [False, True])
async def test_a_password_that_the_room_no_longer_has_does_not_lock_the_next_server(was_the_rooms):
    async with AsyncExitStack() as stay:
        async with hosting(password="" if was_the_rooms else "brie") as first:
            passwords = {"password": "brie", "room_password": "brie"}
            owner = await first.join(**passwords)
            proxy = stay.enter_context(Proxy(first.port))
            bo = await stay.enter_async_context(Guest(proxy.port, "Bo", **passwords))
            owner.send(commands.SetPassword(""))
            await until(lambda: not bo.state.password)
            with proxy.black_hole():  # so that it misses the goodbye
                await first.aclose()
        async with hosting(port=first.port):
            proxy.cut()
            await until(lambda: len(bo.all_heard(events.Welcome)) == 2)
            assert not bo.state.password
