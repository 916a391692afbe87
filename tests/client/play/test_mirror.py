import pytest
from msgspec.structs import replace

from mouserace.protocol import events
from tests.server.room.stage import CORRIDOR, LONG_CORRIDOR, Stage


@pytest.fixture
def mirror():
    """Of the only player in race 1, on edition 1."""
    stage = Stage()
    ann = stage.join("Ann")
    stage.start(CORRIDOR)
    return ann.mirror


@pytest.mark.parametrize(
    "event",
    [
        events.Moves([(1, 6)]),
        events.Moves([(1, -2)]),
        events.Moves([(7, 1)]),
        events.Mice([(7, 1)], 0),
        events.Changed({"phase": "lunch"}),
        events.Changed({"seats": {"1": None}}),
        events.Changed({"seats": {"1": {"id": 2}}}),
        events.Changed({"seats": {"2": {"ready": True}}}),
        events.Shown(1, CORRIDOR, b""),
        events.Painted([6], [], 0, (5,)),
        events.Painted([], [], 6, (5,)),
        events.Painted([], [], 0, ()),
        events.Painted([], [0], 0, (5,)),
        events.Revealed([6], []),
        events.Sniffed([6]),
        events.Way([6]),
        events.Shown(1, LONG_CORRIDOR),
    ],
    ids=lambda event: event.type_name(),
)
def test_an_event_that_cannot_be_true_of_the_maze_or_the_mice_is_rejected(mirror, event):
    with pytest.raises(ValueError):
        mirror.apply(event)
    assert (mirror.maze, mirror.squares) == (CORRIDOR, {1: 0})


@pytest.mark.parametrize("changes", [{"seats": {}}, {"race": None}, {"phase": "results"}], ids=str)
def test_a_state_that_cannot_be_true_is_rejected(mirror, changes):
    with pytest.raises(ValueError):
        mirror.apply(replace(mirror.state, **changes))


def test_a_field_that_a_later_server_adds_is_ignored(mirror):
    before = mirror.state
    mirror.apply(events.Changed({"weather": {"rain": True}, "seats": {"1": {"boots": "red"}}}))
    assert mirror.state == before


def test_only_the_latest_100_lines_of_chat_are_kept(mirror):
    for line in range(150):
        mirror.apply(events.Said(1, "Ann", str(line), id=line))
    assert [said.text for said in mirror.chat] == [str(line) for line in range(50, 150)]


def test_chat_that_comes_again_after_a_drop_is_kept_once(mirror):
    for line in (1, 2, 1, 2, 3):
        mirror.apply(events.Said(1, "Ann", "hi", id=line))
    assert [said.id for said in mirror.chat] == [1, 2, 3]
