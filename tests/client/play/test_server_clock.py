from random import Random

import pytest

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Direction
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.movement import MAX_AHEAD
from mouserace.rules.race import Race
from mouserace.rules.racers import Entrant
from mouserace.rules.settings import Settings
from mouserace_client.play.server_clock import ServerClock
from mouserace_client.play.steering import Steering
from tests.shared.mazes.sketches import sketch

OFFSET = 777 * SECOND


def ping(clock, sent, there_ms, back_ms):
    arrival = sent + there_ms * MILLISECOND
    clock.measure(sent, arrival + OFFSET, arrival + back_ms * MILLISECOND)


def test_the_quickest_ping_sets_the_clock():
    clock = ServerClock()
    for number, ways in enumerate([(90, 20), (10, 10), (2000, 10), (10, 2000)]):
        ping(clock, number * SECOND, *ways)
    assert clock.offset == OFFSET


def test_before_any_pong_the_clock_is_never_ahead_and_an_earlier_server_is_forgotten():
    clock = ServerClock()
    ping(clock, 0, 1, 1)
    clock.restart(server_time=5 * SECOND, received=SECOND + 75 * MILLISECOND)
    assert clock.offset == 4 * SECOND - 75 * MILLISECOND
    assert clock.round_trip_ms == 0


def test_a_first_ping_that_stalled_does_not_get_steps_refused():
    clock = ServerClock()
    ping(clock, 0, 2000, 0)
    assert clock.offset - OFFSET < MAX_AHEAD


def test_the_ping_on_show_ignores_one_spike_and_follows_a_lasting_change():
    clock, shown = ServerClock(), []
    for one_way_ms in (10, 10, 500, 10, 10, 75, 75):
        ping(clock, 0, one_way_ms, one_way_ms)
        shown.append(clock.round_trip_ms)
    assert shown == [20, 20, 20, 20, 20, 20, 150]


@pytest.mark.parametrize("one_way_ms", [(0, 0), (65, 85)])
@pytest.mark.parametrize("rate", [0.999, 1, 1.001])
def test_a_clock_a_thousandth_off_changes_nothing_in_a_race_of_17_minutes(rate, one_way_ms):
    maze, settings, random = sketch("S" + "." * 2046 + "G"), Settings(speed=2), Random(0)
    race = Race(maze, DepthMap(maze), settings, [Entrant(1, 1, "Ann")])
    racer, clock, steering = race.racers[1], ServerClock(), Steering(settings.pace)

    def delay():
        return round(random.uniform(*one_way_ms) * MILLISECOND)

    def local(time):
        return round(time * rate) + OFFSET

    steering.press(Direction.RIGHT, -SECOND, is_racing=False)
    for now in range(-3 * SECOND, 1030 * SECOND, 50 * MILLISECOND):
        if now % SECOND == 0:
            there = now + delay()
            clock.measure(local(now), there, local(there + delay()))
        time = local(now) + clock.offset
        assert abs(time - now) <= 20 * MILLISECOND
        if racer.finish is None and (step := steering.next_step(maze, racer.square, racer.free_at, time)):
            assert race.step(racer, *step, now + delay())
    assert racer.finish == 2046 * settings.pace
