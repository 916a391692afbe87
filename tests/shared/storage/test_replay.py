import tracemalloc
import zlib
from contextlib import suppress

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from mouserace.mazes.depths import DepthMap
from mouserace.problem import Problem
from mouserace.rules.clock import SECOND
from mouserace.rules.race import USE
from mouserace.storage.replay import MAX_UNPACKED_BYTES, pack_replay, read_replay, unpack_replay
from mouserace.storage.rerun import MOST_TICKS, rerun
from tests.shared.mazes.sketches import sketch
from tests.shared.storage.races import PINNED, raced

HEADER = b"MOUSERACE REPLAY\n\x03"
RACE = raced({"Ann": 2, "Bob": 3, "Cat": None}, time_limit=5)
PACKED = pack_replay(RACE)


def packed_unchecked(**changes):
    fields = msgpack.unpackb(zlib.decompress(PACKED[len(HEADER) :])) | changes
    return HEADER + zlib.compress(msgpack.packb(fields))


def rerun_packed(data):
    replay = unpack_replay(data)
    return rerun(replay, DepthMap(replay.maze))


def with_row(index, **changes):
    rows = [replace(row, **changes) if at == index else row for at, row in enumerate(RACE.results.rows)]
    return replace(RACE, results=replace(RACE.results, rows=rows))


def with_anns_steps(change):
    return replace(RACE, steps=[change(*RACE.steps[0]), *RACE.steps[1:]])


def test_a_replay_comes_back_as_it_was_and_reruns_to_its_results():
    assert unpack_replay(PACKED) == RACE
    assert rerun_packed(PACKED) == RACE.results


def test_a_long_run_on_the_pace_takes_little_room():
    maze = sketch("S" + "." * 2000 + "G")
    assert len(pack_replay(raced({"Ann": 300}, maze=maze))) < 1000


def test_a_replay_in_format_1_still_opens():
    replay = read_replay(PINNED / "format-1.mousereplay")
    results = rerun(replay, DepthMap(replay.maze))
    assert [(row.entrant.name, row.place, row.seconds, row.outcome) for row in results.rows] == [
        ("Ann", 1, 3.375, "finished"),
        ("小鼠", 2, 7.875, "finished"),
        ("Brie", 3, 25.875, "finished"),
        ("Cat", 4, None, "gave_up"),
    ]
    assert [deed.action for deed in replay.actions] == ["sniff", "give_up"]


def pinned_rows(name):
    replay = read_replay(PINNED / f"{name}.mousereplay")
    return rerun(replay, DepthMap(replay.maze)).rows


def test_a_race_with_a_head_start_in_format_1_still_opens():
    replay = read_replay(PINNED / "format-1-head-start.mousereplay")
    first, second, *_ = rerun(replay, DepthMap(replay.maze)).rows
    waits = [replay.wait_of(row.entrant.seat) for row in (first, second)]
    assert (replay.head_starts, waits, second.time) == ({first.entrant.seat: 2}, [0, 2 * SECOND], 2_099_999)


def test_late_finishes_that_were_tied_in_format_1_stay_tied():
    assert [row.place for row in pinned_rows("format-1-late-tie")] == [1, 2, 2, 4]


@pytest.mark.parametrize(
    ("game", "seconds", "score"),
    [("race", 7.625, None), ("cheese", 8.625, None), ("harvest", None, 46), ("cat", None, 39)],
)
def test_each_game_in_format_2_still_runs_to_the_same_results(game, seconds, score):
    winner = pinned_rows(f"format-2-{game}")[0]
    assert (winner.entrant.name, winner.seconds, winner.score) == ("Tofu", seconds, score)


@pytest.mark.parametrize(
    ("name", "to_go"), [("format-2-race-holes", [1, 27]), ("format-2-cheese-holes", [5, 6, 24])]
)
def test_holes_shorten_no_way_in_format_2_as_they_did_not_then(name, to_go):
    assert [row.to_go for row in pinned_rows(name)] == to_go


@pytest.mark.parametrize(
    ("name", "scores"), [("format-2-players-cat", [10, 4, 3, 2, 2]), ("format-2-late-steps", [5, 5])]
)
def test_late_steps_and_a_players_cat_in_format_2_score_as_they_did_then(name, scores):
    assert [row.score for row in pinned_rows(name)] == scores


@pytest.mark.parametrize("game", ["race", "cheese", "harvest", "cat"])
@pytest.mark.parametrize("maze", ["", "-pieces"])
def test_each_game_in_format_3_still_runs_to_its_stored_results(game, maze):
    replay = read_replay(PINNED / f"format-3-{game}{maze}.mousereplay")
    assert (replay.format, replay.settings.game) == (3, game)
    assert rerun(replay, DepthMap(replay.maze)) == replay.results


def test_a_replay_is_written_exactly_as_format_3_was():
    pinned = (PINNED / "format-3-cat.mousereplay").read_bytes()
    written = pack_replay(unpack_replay(pinned))
    assert zlib.decompress(written[len(HEADER) :]) == zlib.decompress(pinned[len(HEADER) :])
    assert unpack_replay(packed_unchecked()) == RACE


@pytest.mark.parametrize(
    "change",
    [
        lambda replay: {"seed": replay.seed + 1},
        lambda replay: {"order": []},
        lambda replay: {"order": sorted(replay.order)},
        lambda replay: {"order": [*replay.order, 0]},
        lambda replay: {"order": [*replay.order, replay.order[-1]]},
        lambda replay: {"order": [1 + USE, *replay.order]},
        lambda replay: {"order": [2**40, *replay.order]},
        lambda replay: {"maze": sketch("S.G")},
    ],
    ids=["seed", "no order", "sorted", "late tick", "stopped twice", "no trick", "nobody", "tiny maze"],
)
@pytest.mark.parametrize("number", [2, 3])
def test_a_game_that_went_otherwise_than_its_replay_says_is_found_out(change, number):
    replay = read_replay(PINNED / f"format-{number}-harvest.mousereplay")
    assert rerun_packed(pack_replay(replay)) == replay.results
    with pytest.raises(Problem, match="impossible"):
        rerun_packed(pack_replay(replace(replay, **change(replay))))


@pytest.mark.parametrize(
    "change", [lambda stands: [], lambda stands: [0] * len(stands)], ids=["none", "early"]
)
def test_a_catch_of_a_mouse_that_was_not_known_to_stand_there_is_found_out(change):
    replay = read_replay(PINNED / "format-3-cat.mousereplay")
    with pytest.raises(Problem, match="impossible"):
        rerun_packed(pack_replay(replace(replay, stands=change(replay.stands))))


def test_a_small_file_cannot_ask_for_days_of_ticks():
    endless = replace(raced({"Ann": None}, tricks=True), order=[0] * (MOST_TICKS + 1))
    with pytest.raises(Problem, match="too long"):
        rerun(endless, DepthMap(endless.maze), lambda race, time: pytest.fail("it began to run"))


def test_every_truncation_is_called_damaged():
    for length in range(len(HEADER) - 1, len(PACKED)):
        with pytest.raises(Problem, match="damaged or cut short"):
            unpack_replay(PACKED[:length])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a Mouserace replay"),
        (b"S..G\n", "not a Mouserace replay"),
        (HEADER[:-1] + b"\x04anything", "newer Mouserace"),
        (HEADER[:-1] + b"\x00" + PACKED[len(HEADER) :], "damaged"),
        (PACKED + b"more", "damaged"),
        (PACKED[:-9] + bytes([PACKED[-9] ^ 1]) + PACKED[-8:], "damaged"),
        (packed_unchecked(id="../../outside"), "damaged"),
        (packed_unchecked(played_at=float("nan")), "damaged"),
        (pack_replay(replace(RACE, steps=RACE.steps[:2])), "damaged"),
        (pack_replay(with_row(1, entrant=RACE.results.rows[0].entrant)), "damaged"),
        (pack_replay(with_row(0, time=2**63)), "damaged"),
    ],
    ids=range(11),
)
def test_a_file_that_is_no_sound_replay_says_why(data, message):
    with pytest.raises(Problem, match=message):
        unpack_replay(data)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Problem, match=r"Cannot read .*gone"):
        read_replay(tmp_path / "gone")


@pytest.mark.parametrize(
    ("opening", "filler", "length", "message"),
    [
        (b"", b"\0", 3 * MAX_UNPACKED_BYTES, "too long"),
        (b"\x81\xa5steps\xdd\x01\x00\x00\x00", b"\x90", 2**24, "damaged"),
        (b"\x81\xa5steps\x91\xdd\xff\xff\xff\xff", b"\0", 100, "damaged"),
        (b"", b"\x91", 100_000, "damaged"),
    ],
    ids=["zeros", "empty lists", "a false length", "deep nesting"],
)
def test_a_small_file_cannot_claim_a_great_deal_of_memory(opening, filler, length, message):
    bomb = HEADER + zlib.compress(opening + filler * length, 1)
    tracemalloc.start()
    try:
        with pytest.raises(Problem, match=message):
            unpack_replay(bomb)
        assert tracemalloc.get_traced_memory()[1] < 2.5 * MAX_UNPACKED_BYTES
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("replay", "message"),
    [
        (with_anns_steps(lambda a, b, c: [a, b - 1, c]), "step 2 of Ann"),
        (with_anns_steps(lambda a, b, c: [a, b, c - 4]), "step 3 of Ann"),
        (with_anns_steps(lambda a, b, c: [a, b, c, c + 2]), "step 4 of Ann"),
        (with_anns_steps(lambda a, b, c: [a, b]), "do not give its results"),
        (with_row(0, time=2 * SECOND - 1), "do not give its results"),
        (with_row(1, time=6 * SECOND), "do not give its results"),
        (with_row(1, place=1), "do not give its results"),
        (with_row(2, outcome="finished"), "do not give its results"),
        (with_row(2, outcome="racing"), "do not give its results"),
        (replace(raced({"Ann": None}), maze=sketch("S#G")), "do not give its results"),
    ],
    ids=[
        "through a wall",
        "ahead of the pace",
        "on from the granary",
        "short of the granary",
        "a time before the last step",
        "a time after the limit",
        "a false place",
        "a false finish",
        "still racing",
        "no route",
    ],
)
def test_an_impossible_replay_is_found_out(replay, message):
    with pytest.raises(Problem, match=message):
        rerun_packed(pack_replay(replay))


@settings(max_examples=500)
@given(st.integers(0, len(zlib.decompress(PACKED[len(HEADER) :])) - 1), st.integers(0, 255))
def test_a_mangled_replay_is_refused_or_keeps_its_winner(place, byte):
    mangled = bytearray(zlib.decompress(PACKED[len(HEADER) :]))
    mangled[place] = byte
    with suppress(Problem):
        assert rerun_packed(HEADER + zlib.compress(mangled)).rows[0].place == 1


def test_the_file_is_a_signature_a_format_number_and_deflated_msgpack():
    fields = msgpack.unpackb(zlib.decompress(PACKED.removeprefix(HEADER)))
    assert list(fields) == ["id", "played_at", "maze", "settings", "results", "steps", "deeds"]
