"""What the server hands a browser, whom it lets in, and JSON."""

import asyncio
import gzip
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from mouserace.mazes.maze import FLOOR, MAX_SIDE, Maze
from mouserace.protocol import commands, events
from mouserace.protocol.message import JSON_SUBPROTOCOL, VERSION
from mouserace.protocol.wire import decode_json_command, encode_json
from mouserace.rules.refusals import Refusal
from mouserace_client.web import page_files
from mouserace_server.edge import downloads
from mouserace_server.edge.origins import OwnNames

NAMES = OwnNames("Barn.office.example", ["maze.example.org"])


@pytest.fixture
async def site(serve):
    return await serve(page_files=page_files(), host_key="the key")


async def fetch(door, path, *headers):
    lines = [f"GET {path} HTTP/1.1", f"Host: 127.0.0.1:{door.port}", *headers, "", ""]
    head, _, body = (await door.answer_to("\r\n".join(lines).encode())).partition(b"\r\n\r\n")
    return head.decode(), body


async def page_joins(door, **hello):
    guest = await door.connect(origin=f"http://127.0.0.1:{door.port}", subprotocols=[JSON_SUBPROTOCOL])
    await guest.link.send(json.dumps({"type": "hello", "version": VERSION, "name": "Ann"} | hello))
    welcome, *others = json.loads(await guest.link.recv())
    [state] = [event for event in others if event["type"] == "state"]
    return guest.link, state["seats"][str(welcome["seat"])]


@pytest.mark.parametrize(
    ("origin", "host", "is_own"),
    [
        ("http://192.168.1.20:6423", "192.168.1.20:6423", True),
        ("http://[fe80::1]:6423", "[fe80::1]:6423", True),
        ("http://barn.local:6423", "BARN.local:6423", True),
        ("https://maze.example.org", "maze.example.org:443", True),
        ("http://192.168.1.20:8000", "192.168.1.20:6423", False),
        ("http://evil.example:6423", "evil.example:6423", False),
        ("http://barn.evil.example", "barn.evil.example", False),
        ("http://192.168.1.20.evil.example", "192.168.1.20.evil.example", False),
        ("http://evil.example", "192.168.1.20", False),
        ("http://localhost", "evil.example@localhost", False),
        ("file://localhost", "localhost", False),
        ("null", "", False),
    ],
)
def test_only_the_servers_own_page_is_its_own(origin, host, is_own):
    assert NAMES.has_page(origin, host) is is_own


async def test_the_index_has_a_strict_policy_and_the_rest_can_be_kept_for_good(site):
    head, index = await fetch(site, "/?room=barn")
    assert "default-src 'none'; script-src 'self' 'sha256-" in head
    assert "unsafe" not in head
    assert "no-cache" in head
    script = "/" + re.search(r'src="(.*?)"', index.decode())[1]
    (head, zipped), (_, plain) = await fetch(site, script, "Accept-Encoding: gzip"), await fetch(site, script)
    assert "immutable" in head
    assert gzip.decompress(zipped) == plain


async def test_nothing_but_the_pages_own_files_is_served(site):
    folder = "/" + re.search(r'src="(.*?)main.js"', (await fetch(site, "/"))[1].decode())[1]
    for name in (
        "__init__.py",
        "../__init__.py",
        "%2e%2e/address.py",
        "generated",
        "generated/wire.d.ts",
        "/etc/passwd",
    ):
        assert (await fetch(site, folder + name))[0].startswith("HTTP/1.1 404")


async def test_a_page_is_never_the_host_by_key_or_by_token(site):
    host = await site.join("Host", host_key="the key")
    assert host.state.seats[1].host
    for hello in ({"host_key": "the key", "take_over": True}, {"token": host.welcome.token}):
        assert (await page_joins(site, **hello))[1]["host"] is False


async def test_json_and_msgpack_players_share_a_race_and_only_msgpack_gets_the_replay(site):
    owner = await site.join("Bo")
    link, me = await page_joins(site)
    await owner.send(commands.SetMaze(Maze.filled(1, 2, FLOOR, 0, (1,))))
    await owner.send(commands.Start())
    await owner.until(lambda state: state.race)
    await link.send('{"type": "loaded", "race": 1}')
    await owner.send(commands.Loaded(1))
    await owner.until(lambda state: state.phase == "race")
    await link.send('{"type": "step", "race": 1, "seq": 1, "direction": 1, "stamp": 0}')
    await owner.send(commands.GiveUp())
    await owner.next(events.Recorded)
    heard = []
    while "results" not in [event["state"].get("phase") for event in heard if "state" in event]:
        heard += json.loads(await link.recv())
    assert [me["id"], 1] in heard
    assert "recorded" not in [event["type"] for event in heard if isinstance(event, dict)]


async def test_json_meets_the_limits_that_msgpack_does(site):
    for frames, code in (([b"\x80"], "malformed"), (['{"type": "ready"}'] * 200, "flood")):
        link, _ = await page_joins(site)
        for frame in frames:
            await link.send(frame)
        with pytest.raises(ConnectionClosed):
            while True:
                last = json.loads(await link.recv())
        assert (last["code"], last["final"]) == (code, True)


@pytest.mark.parametrize(
    "text",
    [
        b"[" * 4000,
        b"[" + b"[]," * 100_000 + b"0]",
        b'{"type": "point", "square": 1.0}',
        b'{"type": "point", "square": 1e999}',
        b'{"type": "say", "text": "\\ud800"}',
        b'{"type": "say", "text": "\xff"}',
        b'{"type": "ready", "more": 1}',
        b'{"type": ["ready"]}',
    ],
    ids=lambda text: text[:24],
)
def test_bad_json_is_refused(text):
    with pytest.raises(Refusal):
        decode_json_command(text)


@given(st.text(alphabet='[]{},"\\猫\U0001f401', max_size=200))
def test_any_chat_and_the_largest_maze_get_through_json(text):
    for command in (
        commands.Say(text),
        commands.SetMaze(Maze.filled(len(text) + 1, MAX_SIDE, FLOOR, 0, (1,))),
    ):
        assert decode_json_command(encode_json(command)) == command


async def test_during_a_race_files_go_out_a_slice_at_a_time_in_turn():
    class Recipient(list):
        is_open, write = True, list.append

        def finish(self):
            finished.append(self)

    finished, first, second, sender = [], Recipient(), Recipient(), downloads.Downloads(lambda: True)
    sender.send(first, bytes(3 * downloads.SLICE_BYTES))
    sender.send(second, b"small")
    assert (list(map(len, first)), second) == ([downloads.SLICE_BYTES], [])
    while len(finished) < 2:
        await asyncio.sleep(0)
    assert finished == [[bytes(downloads.SLICE_BYTES)] * 3, [b"small"]]
