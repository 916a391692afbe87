import asyncio
import socket

import pytest

from mouserace_client.address import Address
from mouserace_client.net import finder
from mouserace_client.net.child_server import LOOPBACK
from tests.client.net.party import hosting


async def test_a_server_lists_its_rooms_and_whether_it_has_a_password():
    async with hosting(name="三年二班", password="cheese") as party:
        await party.join(password="cheese", room="一组")
        listing = (await finder.ask(Address(LOOPBACK, party.port))).listing
    assert (listing.name, listing.password) == ("三年二班", True)
    assert [(room.name, room.players) for room in listing.rooms] == [("一组", 1)]


@pytest.mark.parametrize(
    "answer", [b"", b"garbage\r\n", b"HTTP/1.1 200 OK\r\n\r\n<html>", b"HTTP/1.1 200 OK\r\n\r\n{}"]
)
async def test_what_is_no_mouserace_server_is_not_found(answer):
    async def reply(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(answer)
        writer.close()

    async with await asyncio.start_server(reply, LOOPBACK, 0) as other:
        assert await finder.ask(Address(*other.sockets[0].getsockname())) is None


async def test_a_silent_address_is_given_up(monkeypatch):
    monkeypatch.setattr(finder, "TIMEOUT_S", 0.1)
    with socket.create_server((LOOPBACK, 0)) as silent:
        assert await finder.ask(Address(*silent.getsockname())) is None
