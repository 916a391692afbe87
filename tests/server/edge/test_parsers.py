"""Connections share a parser, so nothing that one sends may change how another is read."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from mouserace.protocol import commands
from mouserace.protocol.wire import encode
from mouserace_server.edge.connection import Connection
from mouserace_server.edge.parsers import Parsers

REQUEST = ClientProtocol(parse_uri("ws://here/rooms/main")).connect().serialize()


def connected(parsers):
    """A connection with no socket, and the commands that it has passed on."""
    connection, heard = Connection(Mock(**{"page.return_value": None}), parsers), []
    connection.connection_made(
        Mock(**{"get_extra_info.return_value": None, "is_closing.return_value": False})
    )
    connection.player = SimpleNamespace(obey=lambda command, time: heard.append(command), hung_up=Mock())
    return connection, heard


def masked(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def whole(data):
    return masked(Opcode.BINARY, data)


def in_fragments(data):
    pieces = [(Opcode.BINARY, b"", False), (Opcode.CONT, data[:5], False), (Opcode.PING, b"")]
    return b"".join(masked(*frame) for frame in [*pieces, (Opcode.CONT, data[5:])])


def with_a_needlessly_long_length(data):
    return b"\x82\xff" + len(data).to_bytes(8) + bytes(4) + data


@st.composite
def speeches(draw):
    """Commands, and their bytes cut anywhere or only between frames."""
    said = [commands.Say("." * size) for size in draw(st.lists(st.integers(1, 200), max_size=4))]
    framings = st.sampled_from([whole, whole, in_fragments, with_a_needlessly_long_length])
    parts = [REQUEST, *(draw(framings)(encode(command)) for command in said)]
    data = b"".join(parts)
    ends = [len(b"".join(parts[:count])) for count in range(1, len(parts) + 1)]
    near_ends = st.sampled_from(ends).flatmap(lambda end: st.integers(end, end + 8))
    cuts = sorted(draw(st.sets(st.integers(1, len(data)) | near_ends)) | set(ends[: draw(st.integers(0, 5))]))
    return said, [data[left:right] for left, right in zip([0, *cuts], [*cuts, len(data)], strict=True)]


@given(st.lists(speeches(), min_size=2, max_size=3), st.randoms())
def test_each_connection_is_read_right_however_the_bytes_of_all_are_cut_and_interleaved(speeches, random):
    parsers = Parsers()
    links = [connected(parsers) for _ in speeches]
    turns = [number for number, (_, pieces) in enumerate(speeches) for _ in pieces]
    random.shuffle(turns)
    to_come = [iter(pieces) for _, pieces in speeches]
    for number in turns:
        if piece := next(to_come[number]):
            links[number][0].data_received(piece)
    assert [heard for _, heard in links] == [said for said, _ in speeches]


@pytest.mark.parametrize(
    "reads",
    [
        [REQUEST, masked(Opcode.CLOSE, b"")],
        [REQUEST, masked(Opcode.TEXT, b"hello")],
        [REQUEST, b"\x82\x00"],
        [REQUEST, masked(Opcode.BINARY, b"", fin=False)],
        [REQUEST, whole(bytes(20))[:6]],
        [REQUEST + whole(bytes(20))[:6] + b"\r\n\r\n"],
    ],
    ids=["close", "text", "unmasked", "fragment", "bare header", "half a frame like the end of a request"],
)
def test_whatever_one_connection_leaves_unfinished_the_next_is_read_afresh(reads):
    parsers = Parsers()
    (eve, _), (ada, heard) = connected(parsers), connected(parsers)
    ada.data_received(REQUEST)
    parsers.lend()  # so that there is room for whatever Eve gives back
    for data in reads:
        eve.data_received(data)
    ada.data_received(whole(encode(commands.Ready())))
    assert heard == [commands.Ready()]


def test_connections_that_send_whole_frames_need_one_parser_between_them():
    parsers = Parsers()
    parsers.take_back(spare := parsers.lend())
    spare.receive_data = Mock(wraps=spare.receive_data)
    for connection, _ in [connected(parsers), connected(parsers)]:
        connection.data_received(REQUEST)
        for size in (1, 200):
            connection.data_received(whole(encode(commands.Say("." * size))))
    assert spare.receive_data.call_count == 4
