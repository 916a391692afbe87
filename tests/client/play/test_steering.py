"""Keys are written "R 0-300": right, down from 0 ms to 300 ms of the race. Steps are "R0 R125"."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mouserace.mazes.maze import Direction
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace_client.play.steering import TAP, Steering
from tests.shared.mazes.sketches import scattered_mazes, sketch

LETTERS = "URDL"

HALL = sketch(" ".join(["." * 21] * 10 + ["." * 10 + "S" + "." * 10] + ["." * 21] * 9 + ["." * 20 + "G"]))
CORRIDOR = sketch("""
    ######.###
    S.........
    ####.#####
    ####.####G
""")
BENDS = sketch("""
    S..#...#.
    ##.#.#.#.
    ##...#...
    ######.##
    ######..G
""")


def run(maze, keys, *, speed=8, aid=False, frame_ms=16, wait_ms=0, paused_ms=(0, 0), until_ms=4000):
    """Play as the window does, and return each step as (direction, stamp, when it was shown)."""
    pace, (pause, resume) = SECOND // speed, paused_ms
    steering, square, free_at, steps = Steering(pace, aid=aid), maze.start, wait_ms * MILLISECOND, []

    def drive(time):
        nonlocal square, free_at
        while free_at <= time and (step := steering.next_step(maze, square, free_at, time)):
            assert free_at <= step[1] <= time
            square, free_at = maze.step(square, step[0]), step[1] + pace
            assert square is not None
            steps.append((*step, time))

    happenings = [(ms, None, None) for ms in (*range(0, until_ms, frame_ms), pause, until_ms)]
    for direction, down, up in keys:
        happenings += [(down, direction, True), (up, direction, False)]
    for ms, direction, is_down in sorted(happenings, key=lambda happening: happening[0]):
        time = (ms - max(0, min(ms, resume) - pause)) * MILLISECOND
        is_running = not pause < ms < resume
        if is_running:
            drive(time)
        if is_down:
            steering.press(direction, time, is_racing=is_running and time >= wait_ms * MILLISECOND)
        elif direction is not None:
            steering.release(direction)
        if is_running:
            drive(time)
    return steps


def typed(keys):
    spans = [(key.split()[0], *key.split()[1].rsplit("-", 1)) for key in keys.split(",")]
    return [(Direction(LETTERS.index(letter)), int(down), int(up)) for letter, down, up in spans]


def steps(maze, keys, **options):
    taken = run(maze, typed(keys), **options)
    return " ".join(f"{LETTERS[way]}{stamp // MILLISECOND}" for way, stamp, _ in taken)


def route(maze, keys, **options):
    return "".join(LETTERS[way] for way, _, _ in run(maze, typed(keys), **options))


def test_a_held_key_runs_on_the_pace_from_when_it_was_pressed():
    assert steps(HALL, "R 13-500") == "R13 R138 R263 R388"


def test_a_key_held_before_the_start_runs_from_zero():
    assert steps(HALL, "R -900-300") == "R0 R125 R250"


def test_a_tap_before_the_start_does_nothing():
    assert steps(HALL, "R -200-0, D -90-0", wait_ms=1) == ""


def test_a_step_shows_at_once_and_the_second_at_most_a_tap_after_the_press():
    shown = [time // MILLISECOND for *_, time in run(HALL, typed("R 10-400"), frame_ms=1)]
    assert shown == [10, 185, 260, 385]


@pytest.mark.parametrize("aid", [False, True])
@pytest.mark.parametrize("length", [0, 30, 80, 124, 125, 126, 170])
def test_a_tap_moves_one_square(length, aid):
    assert steps(CORRIDOR, f"R 500-{500 + length}", aid=aid) == "R500"


def test_a_tap_that_straddles_the_start_moves_one_square():
    assert steps(HALL, "R -20-150") == "R0"


@pytest.mark.parametrize(("length", "period"), [(30, 70), (60, 100), (90, 125), (140, 160), (170, 190)])
def test_each_of_a_quick_series_of_taps_moves_one_square(length, period):
    keys = ",".join(f"{letter} {n * period}-{n * period + length}" for n, letter in enumerate("RRDDLURD"))
    assert route(HALL, keys) == "RRDDLURD"


def test_taps_that_overlap_move_one_square_each_and_none_before_its_press():
    assert steps(HALL, "R 0-170, D 150-320, R 300-470") == "R0 D150 R300"


def test_hammering_a_key_does_not_leave_the_mouse_running():
    keys = ",".join(f"R {ms}-{ms + 15}" for ms in range(0, 480, 30))
    assert run(HALL, typed(keys))[-1][1] <= (450 + 500) * MILLISECOND


def test_a_tap_into_a_wall_does_not_slide_the_mouse_on_after_another_tap():
    assert route(CORRIDOR, "R 0-80, U 110-280") == "R"


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        pytest.param("R 0-2000, D 200-2000", "R0 R125 R250 R375 D500 D625", id="held"),
        pytest.param("R 0-2000, D 300-360", "R0 R125 R250 R375 D500", id="tapped"),
        pytest.param("R 0-2000, D 10-60", "R0 R125 R250 R375 D500", id="tapped long before"),
        pytest.param("R 0-2000, D 200-250, D 300-350", "R0 R125 R250 R375 D500 D625", id="tapped twice"),
        pytest.param("R 0-230, D 200-2000", "R0 R125 R250 R375 D500 D625", id="rolled with overlap"),
        pytest.param("R 0-190, D 230-2000", "R0 R125 R250 R375 D500 D625", id="rolled between beats"),
        pytest.param("R 0-230, D 290-2000", "R0 R125 R290 R415 D540 D665", id="rolled across a beat"),
        pytest.param("R 0-100, D 90-2000", "R0 R125 R250 R375 D500 D625", id="rolled from a tap"),
    ],
)
def test_a_turn_pressed_early_is_taken_at_the_next_opening(keys, expected):
    assert steps(CORRIDOR, keys) == expected


def test_a_later_turn_replaces_one_that_still_waits():
    assert route(CORRIDOR, "R 0-2000, D 100-150, U 200-250") == "RRRRRRU"


def test_a_mouse_that_has_stopped_is_not_set_off_by_a_key_into_a_wall():
    assert route(CORRIDOR, "R 0-230, D 500-2000") == "RR"


def test_an_early_turn_is_forgotten_once_every_key_is_up():
    assert route(CORRIDOR, "R 0-300, D 200-260, R 1000-3000") == "R" * 9


def test_the_later_of_two_keys_wins_wherever_it_is_open():
    assert route(sketch("S.### #..## ##... ####. G###."), "R 0-3000, D 1-3000") == "RDRDRRDD"


def test_a_tap_beside_a_held_key_changes_lane_by_one_square():
    assert steps(HALL, "R 0-600, D 240-410") == "R0 R125 D250 R375 R500"


def test_the_later_of_opposite_keys_wins_and_the_mouse_does_not_bounce():
    assert route(CORRIDOR, "R 0-3000, L 300-3000") == "RRRLLL"


def test_the_earlier_of_opposite_keys_takes_over_when_the_later_is_let_go():
    assert steps(CORRIDOR, "R 0-1200, L 200-1000") == "R0 R125 L250 L375 R1000 R1125"


def test_a_key_held_through_a_pause_loses_no_race_time():
    assert steps(HALL, "R 0-1500", paused_ms=(300, 1300)) == "R0 R125 R250 R375 R500"


def test_of_the_keys_pressed_in_a_pause_only_those_still_held_count():
    assert steps(HALL, "D 500-600, R 900-1500", paused_ms=(300, 1300)) == "R300 R425"


def test_a_clock_set_back_by_a_pause_costs_a_standing_mouse_nothing():
    steering = Steering(125_000)
    assert steering.next_step(HALL, HALL.start, 0, 380_000) is None
    steering.press(Direction.RIGHT, 300_000, is_racing=False)
    assert steering.next_step(HALL, HALL.start, 0, 310_000) == (Direction.RIGHT, 300_000)


def test_a_mouse_that_must_wait_leaves_on_time_and_saves_no_taps():
    assert steps(HALL, "D 100-200, R 500-2200", wait_ms=2000) == "R2000 R2125"


def test_a_mouse_held_up_by_fog_does_not_leap_when_it_lifts():
    steering, unknown = Steering(125_000), CORRIDOR.painted(wall=[CORRIDOR.start + 1])
    steering.press(Direction.RIGHT, 0)
    assert steering.next_step(unknown, CORRIDOR.start, 0, SECOND) is None
    assert steering.next_step(CORRIDOR, CORRIDOR.start, 0, SECOND + 16_000) == (Direction.RIGHT, SECOND)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        pytest.param("R 0-4000", "RRDDRRUURRDD", id="follows bends to the fork"),
        pytest.param("R 0-400", "RRDD", id="stops when the key is let go"),
        pytest.param("R 0-2000, R 2100-4000", "RRDDRRUURRDDRRUU", id="goes on to a dead end"),
        pytest.param("R 0-4000, D 2100-4000", "RRDDRRUURRDDDDRR", id="takes a second key at the fork"),
        pytest.param("R 0-4000, R 1300-4000", "RRDDRRUURRDDRRUU", id="takes a turn pressed early"),
        pytest.param("R 0-4000, U 200-4000", "RRDDRRUURRDD", id="ignores a wrong key at a bend"),
        pytest.param("R 0-4000, U 400-4000", "RRDDUULL", id="turns back when told"),
    ],
)
def test_the_aid(keys, expected):
    assert route(BENDS, keys, aid=True) == expected


def test_the_aid_stops_at_a_side_turning_though_the_way_ahead_is_open():
    assert route(CORRIDOR, "R 0-4000", aid=True) == "RRRR"


def test_the_aid_crosses_an_open_hall():
    assert route(HALL, "R 0-4000", aid=True) == "R" * 10


@st.composite
def key_presses(draw):
    keys, ms, free_from = [], -200, dict.fromkeys(Direction, -1000)
    for _ in range(draw(st.integers(3, 14))):
        ms += draw(st.integers(0, 60)) * 5
        direction = draw(st.sampled_from(Direction))
        if ms > free_from[direction]:
            free_from[direction] = ms + draw(st.integers(1, 34) | st.integers(1, 200)) * 5
            keys.append((direction, ms, free_from[direction]))
    return keys


few_or_many = pytest.mark.parametrize("examples", [20, pytest.param(200, marks=pytest.mark.long)])


@few_or_many
def test_frame_rate_changes_no_step_and_no_stamp(examples):
    @settings(max_examples=examples)
    @given(scattered_mazes(), key_presses(), st.sampled_from([2, 8, 30]), st.booleans(), st.integers(0, 600))
    def check(maze, keys, speed, aid, pause):
        options = {"speed": speed, "aid": aid, "paused_ms": (pause, pause + 300), "until_ms": 6000}
        runs = [run(maze, keys, frame_ms=frame_ms, **options) for frame_ms in (5, 33, 6000)]
        for one, other in pairwise(runs):
            assert [step[:2] for step in one] == [step[:2] for step in other]

    check()


@few_or_many
def test_with_no_key_down_a_mouse_moves_only_to_finish_taps(examples):
    @settings(max_examples=examples)
    @given(scattered_mazes(), key_presses(), st.booleans())
    def check(maze, keys, aid):
        spare_taps = [(direction, down * MILLISECOND) for direction, down, _ in keys]
        for way, stamp, shown in run(maze, keys, aid=aid, frame_ms=5):
            assert shown - stamp <= TAP
            if not any(down * MILLISECOND <= shown <= up * MILLISECOND for _, down, up in keys):
                taps = [
                    (direction, down) for direction, down in spare_taps if direction == way and down <= stamp
                ]
                assert taps
                spare_taps.remove(taps[-1])

    check()
