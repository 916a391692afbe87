from contextlib import suppress

import msgpack
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mouserace.mazes.maze import FLOOR, MAX_GRANARIES, MAX_SIDE, Maze
from mouserace.protocol import commands, events
from mouserace.protocol.message import VERSION
from mouserace.protocol.wire import MAX_COMMAND_BYTES, decode_command, decode_events, encode, encode_events
from mouserace.rules.refusals import Refusal
from mouserace.rules.settings import Settings
from tests.fuzz.nonsense import true_events

LAST = MAX_SIDE * MAX_SIDE - 1
LARGEST_MAZE = Maze.filled(MAX_SIDE, MAX_SIDE, FLOOR, 0, tuple(range(LAST - MAX_GRANARIES, LAST)))
SMALL_MAZE = {"rows": 1, "cols": 2, "bits": b"\xc0", "start": 0, "granaries": [1]}

ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


def shaped_like(family):
    """Maps with the right names and any values."""
    return st.sampled_from(family.__subclasses__()).flatmap(
        lambda kind: st.fixed_dictionaries(
            {"type": st.just(kind.type_name())}, optional=dict.fromkeys(kind.__struct_fields__, ANYTHING)
        )
    )


@pytest.mark.parametrize(
    "command",
    [
        commands.Hello(VERSION, "鼠" * 24, *["𝄞" * 128] * 3),
        commands.Step(1, 2, 3, 2**53),
        commands.Configure(Settings(time_limit=5, fog=True)),
        commands.SetMaze(LARGEST_MAZE),
        commands.Paint(1, 1, True, [LAST] * commands.MAX_PAINT),
        commands.Point(None),
    ],
    ids=lambda command: command.type_name(),
)
def test_largest_commands_fit_and_come_back_unchanged(command):
    assert len(encode(command)) <= MAX_COMMAND_BYTES
    assert decode_command(encode(command)) == command


def test_events_are_plain_maps_and_a_move_takes_six_bytes():
    told = [events.Moves([(2, 600), (3, events.HIDDEN)]), events.Sniffed([4])]
    assert msgpack.unpackb(encode_events(told)) == [[2, 600, 3, -1], {"type": "sniffed", "squares": [4]}]
    assert decode_events(encode_events(told)) == told
    assert len(encode_events([events.Moves([(2, 600)])])) == 6


def test_an_event_that_a_later_server_adds_is_skipped():
    assert decode_events(msgpack.packb([{"type": "weather"}, [1, 2]])) == [events.Moves([(1, 2)])]


def test_json_could_carry_every_event():
    for data in true_events():
        (event,) = decode_events(data)
        assert msgspec.to_builtins(msgspec.json.decode(msgspec.json.encode(event), type=type(event))) == (
            msgspec.to_builtins(event)
        )


def test_small_maze_is_accepted():
    assert decode_command(msgpack.packb({"type": "set_maze", "maze": SMALL_MAZE})).maze.granaries == (1,)


@pytest.mark.parametrize(
    "fields",
    [
        {"type": ["ready"]},
        {"type": "hello", "version": "1", "name": "Ada"},
        {"type": "hello", "version": float(VERSION), "name": "Ada"},
        {"type": "hello", "version": VERSION, "name": "x" * 25},
        {"type": "step", "race": 1, "seq": 1, "direction": 1, "stamp": 1.0},
        {"type": "step", "race": 1, "seq": 1, "direction": 1, "stamp": -1},
        {"type": "ping", "sent": 2**64 - 1},
        {"type": "ping", "sent": msgpack.Timestamp(1)},
        {"type": "say", "text": b"bytes"},
        {"type": "configure", "settings": {"speed": 31}},
        {"type": "make_maze", "recipe": {"rows": 2**63}},
        {"type": "set_maze", "maze": SMALL_MAZE | {"bits": "wA=="}},
        {"type": "set_maze", "maze": SMALL_MAZE | {"bits": b""}},
        {"type": "set_maze", "maze": SMALL_MAZE | {"granaries": [-1]}},
        {"type": "paint", "edition": 1, "stroke": 1, "floor": True, "squares": [0] * 4097},
    ],
    ids=lambda fields: str(fields)[:60],
)
def test_wrong_values_are_malformed(fields):
    with pytest.raises(Refusal, match="malformed"):
        decode_command(msgpack.packb(fields))


@pytest.mark.parametrize("tiny", [[], {}, msgpack.ExtType(1, b""), msgpack.Timestamp(1)], ids=repr)
def test_heap_of_tiny_objects_is_given_up_on_before_it_is_unpacked(tiny):
    with pytest.raises(Refusal) as refusal:
        decode_command(msgpack.packb([tiny] * 4000)[:-1])
    assert "incomplete" not in str(refusal.value.__cause__)


@given(st.binary() | (ANYTHING | shaped_like(commands.Command)).map(msgpack.packb))
def test_any_bytes_are_a_command_or_a_refusal(data):
    with suppress(Refusal):
        assert isinstance(decode_command(data), commands.Command)


@given(st.binary() | st.text() | (ANYTHING | shaped_like(events.Event)).map(msgpack.packb))
def test_any_message_is_an_event_or_a_value_error(data):
    with suppress(ValueError):
        assert all(isinstance(event, events.Event) for event in decode_events(data))
