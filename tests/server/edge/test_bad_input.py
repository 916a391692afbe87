"""Whatever one client sends to the real `mouserace serve`, the room and its other players carry on."""

import asyncio
import secrets
from random import Random

import msgpack
import pytest
from websockets.exceptions import InvalidStatus
from websockets.frames import CloseCode, Opcode

from mouserace.mazes.maze import FLOOR, MAX_SIDE, Maze
from mouserace.protocol import commands, events
from mouserace.protocol.message import VERSION
from mouserace.protocol.wire import MAX_COMMAND_BYTES, encode
from mouserace.rules.settings import Settings
from mouserace_server.edge.limits import CREDITS
from tests.server.edge.guests import Door
from tests.support.processes import server

FLOOD = 10 * CREDITS
UPGRADE = (
    b"GET /rooms/raw HTTP/1.1\r\nHost: here\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
NONSENSE = {
    "empty": b"",
    "noise": Random(1).randbytes(200),
    "long noise": Random(2).randbytes(100_000),
    "not a map": msgpack.packb([1, 2]),
    "unknown type": msgpack.packb({"type": "fly"}),
    "an event": encode(events.Sniffed([1])),
    "wrong type": msgpack.packb({"type": "ready", "on": "yes"}),
    "unknown field": msgpack.packb({"type": "ready", "seat": 1}),
    "out of range": msgpack.packb({"type": "step", "race": 1, "seq": 1, "direction": 4, "stamp": 0}),
    "long chat": msgpack.packb({"type": "say", "text": "x" * 201}),
    "deep nesting": b"\x91" * 100_000 + b"\x00",
}


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    with server(MOUSERACE_HOME=str(tmp_path_factory.mktemp("home"))) as running:
        yield running.port


@pytest.fixture
async def door(port):
    door = Door(port, room=secrets.token_hex(8))
    yield door
    door.close()


@pytest.fixture
async def owner(door):
    """Is there first, and is still served at the end."""
    owner = await door.join("Owner")
    yield owner
    await owner.catch_up()
    assert (owner.state.owner, owner.state.phase, owner.refusals) == (owner.welcome.seat, "lobby", [])


@pytest.fixture
async def eve(door, owner):
    eve = await door.join("Eve")
    await owner.until(lambda state: len(state.seats) == 2)
    return eve


async def assert_unnoticed(owner):
    already = len(owner.heard)
    await owner.catch_up()
    assert [type(event) for event in owner.heard[already:]] == [events.Said]


@pytest.mark.parametrize("kind", NONSENSE)
async def test_nonsense_is_refused_and_changes_nothing(owner, eve, kind):
    await eve.link.send(NONSENSE[kind])
    assert await eve.next(events.Refused) == events.Refused("malformed")
    await assert_unnoticed(owner)
    await eve.catch_up()


@pytest.mark.parametrize("first", [b"\xc1", encode(commands.Ready()), encode(commands.Ping(1)), "hello"])
async def test_anything_but_hello_first_ends_the_connection(door, owner, first):
    eve = await door.connect()
    await eve.link.send(first)
    assert await eve.last_words() == ["malformed"]
    await assert_unnoticed(owner)


async def test_second_hello_is_refused(owner, eve):
    assert await eve.refusal_of(commands.Hello(VERSION, "Twin")) == "malformed"
    await assert_unnoticed(owner)


async def test_text_frame_ends_the_connection(eve):
    await eve.link.send('{"type": "ready"}')
    assert await eve.last_words() == ["malformed"]


@pytest.mark.parametrize(
    ("version", "code"), [(VERSION - 1, "update_client"), (VERSION + 1, "update_server")]
)
async def test_other_version_is_told_which_side_must_update(door, version, code):
    guest = await door.connect()
    await guest.link.send(msgpack.packb({"type": "hello", "version": version, "nickname": ["changed"]}))
    assert await guest.last_words() == [code]


@pytest.mark.parametrize("pieces", [1, 7])
async def test_oversize_message_ends_the_connection(eve, pieces):
    piece = bytes(MAX_COMMAND_BYTES // pieces + 1)
    eve.send_frames(*((Opcode.CONT if n else Opcode.BINARY, piece, n == pieces - 1) for n in range(pieces)))
    await eve.last_words()
    assert eve.link.close_code == CloseCode.MESSAGE_TOO_BIG


async def test_broken_framing_ends_the_connection(eve):
    eve.send_frames((Opcode.CONT, b"from nowhere"))
    await eve.last_words()
    assert eve.link.close_code == CloseCode.PROTOCOL_ERROR


async def test_command_may_come_in_fragments(owner, eve):
    whole = encode(commands.Say("in pieces"))
    await eve.link.send([whole[:3], whole[3:9], whole[9:]])
    assert (await owner.next(events.Said)).text == "in pieces"


@pytest.mark.parametrize(
    "frames",
    [
        pytest.param([(Opcode.BINARY, encode(commands.Point(3)))] * FLOOD, id="commands"),
        pytest.param([(Opcode.BINARY, b"\xc1")] * FLOOD, id="nonsense"),
        pytest.param([(Opcode.PING, b"")] * FLOOD, id="pings"),
        pytest.param([(Opcode.PONG, b"")] * FLOOD, id="pongs"),
        pytest.param([(Opcode.BINARY, b"", False)] + [(Opcode.CONT, b"", False)] * FLOOD, id="fragments"),
    ],
)
async def test_flood_ends_the_connection(eve, frames):
    eve.send_frames(*frames)
    assert await eve.last_words() == ["flood"]


async def test_large_messages_in_a_row_are_not_a_flood(owner, eve):
    halls = [Maze.filled(MAX_SIDE, MAX_SIDE, FLOOR, 0, (granary,)) for granary in range(1, 7)]
    await eve.send(*map(commands.SetMaze, halls))
    await eve.catch_up()
    await owner.catch_up()
    assert (owner.shown.maze, eve.refusals) == (halls[-1], [])


async def test_commands_out_of_phase_are_refused(owner, eve):
    for command in (commands.Step(1, 1, 0, 0), commands.GiveUp()):
        await eve.send(command)
        assert await eve.next(events.Refused) == events.Refused("wrong_phase", command.type_name())
    await assert_unnoticed(owner)


async def test_guest_cannot_give_the_owners_or_the_hosts_commands(owner, eve):
    seat = owner.welcome.seat
    for command in (
        commands.Configure(Settings(speed=2)),
        commands.Start(),
        commands.Pause(),
        commands.EndRace(),
        commands.ToLobby(),
        commands.AddBot("easy"),
        commands.SetHandicap(seat, 3),
        commands.SetAid(seat, True),
        commands.Kick(seat),
        commands.LetBack(seat),
        commands.HandOver(eve.welcome.seat),
        commands.RenameRoom("Mine"),
        commands.Lock(),
        commands.SetPassword("mine"),
    ):
        assert await eve.refusal_of(command) == "not_owner"
    for command in (commands.TakeOver(), commands.SetClassroom()):
        assert await eve.refusal_of(command) == "not_host"
    await assert_unnoticed(owner)


@pytest.mark.parametrize("origin", ["https://pages.example", "null", "http://127.0.0.1"])
async def test_web_page_cannot_connect(door, origin):
    with pytest.raises(InvalidStatus, match="403"):
        await door.connect(origin=origin)


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        pytest.param(Random(3).randbytes(3000), b"", id="noise"),
        pytest.param(b"GET /rooms/a HTTP/1.1\r\n\r\n", b"426", id="no upgrade"),
        pytest.param(b"POST /rooms/a HTTP/1.1\r\n\r\n", b"405", id="post"),
        pytest.param(b"GET /" + b"a" * 9000 + b" HTTP/1.1\r\n\r\n", b"414", id="long path"),
        pytest.param(b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 500, b"431", id="many headers"),
        pytest.param(b"GET / HTTP/1.1\r\n" + (b"A: " + b"b" * 4000 + b"\r\n") * 9, b"", id="long headers"),
        pytest.param(UPGRADE.replace(b"AAAA", b"\xff\xfe", 1), b"400", id="key not ascii"),
        pytest.param(UPGRADE.replace(b"Host", b"Origin: \xff\r\nHost"), b"403", id="origin not ascii"),
        pytest.param(UPGRADE.replace(b": 13", b": \xff"), b"400", id="version not ascii"),
        pytest.param(UPGRADE + b"\xff" * 50, b"", id="noise behind the request"),
        pytest.param(b"GET /healthz HTTP/1.1\r\n\r\n" * 500, b"", id="pipelined pages"),
    ],
)
async def test_bad_request_ends_the_connection(door, owner, sent, status):
    assert (await door.answer_to(sent))[9:12] == status


async def test_flood_of_page_requests_is_answered(door, owner):
    for _ in range(5):
        answers = await asyncio.gather(*map(door.get, ["/metrics", "/rooms", "/healthz"] * 20))
        assert {status for status, _ in answers} == {200}
        await assert_unnoticed(owner)


async def test_names_and_chat_arrive_as_plain_text(door, owner):
    eve = await door.join("\x1b[31mE\u202eve\n")
    await eve.send(commands.Say("<b>a</b>\r\n\x07b"))
    said = await owner.next(events.Said)
    assert (said.name, said.text) == ("[31mEve", "<b>a</b> b")


@pytest.mark.parametrize(
    ("name", "room"), [(" \x00", "fine"), ("Eve", ""), ("Eve", "\x1b"), ("Eve", "r" * 33)]
)
async def test_bad_name_is_refused(door, name, room):
    assert await door.turns_away(name, room) == "bad_name"
