from mouserace.rules.clock import RaceClock


def test_a_running_clock_goes_on_from_its_reading():
    clock = RaceClock(at=-30, since=1000)
    assert (clock.read(1050), clock.is_running(1050), clock.reaches(0)) == (20, True, 1030)


def test_a_clock_stands_until_the_time_announced_for_it():
    clock = RaceClock(at=70, since=1000)
    assert (clock.read(999), clock.is_running(999)) == (70, False)


def test_a_paused_clock_reaches_nothing():
    clock = RaceClock(at=70, since=None)
    assert (clock.read(5000), clock.is_running(5000), clock.reaches(71)) == (70, False, None)
