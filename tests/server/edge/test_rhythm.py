from mouserace.rules.clock import MILLISECOND
from mouserace_server.edge.rhythm import Rhythm

ADA, BOB = 1, 2


def after(rhythm, *steps):
    """Takes steps as (seat, stamp, arrival) in milliseconds, and returns when the next is then due."""
    dues = [rhythm.next_after(seat, stamp * MILLISECOND, time * MILLISECOND) for seat, stamp, time in steps]
    return dues[-1] / MILLISECOND


def running_pair():
    rhythm = Rhythm()
    after(rhythm, (ADA, 0, 1000), (BOB, 5, 1005), (ADA, 100, 1100), (BOB, 105, 1105))
    return rhythm


def test_next_step_is_due_from_whichever_mouse_comes_round_first():
    rhythm = running_pair()
    assert after(rhythm, (ADA, 200, 1200)) == 1205
    assert after(rhythm, (BOB, 205, 1205)) == 1300


def test_pace_is_read_from_stamps_and_not_from_arrivals():
    assert after(Rhythm(), (ADA, 0, 1000), (ADA, 100, 1130)) == 1230


def test_mouse_that_has_stopped_is_waited_for_only_once():
    assert after(running_pair(), (ADA, 200, 1200), (ADA, 300, 1300)) == 1400


def test_mouse_that_has_left_is_not_waited_for():
    rhythm = running_pair()
    rhythm.forget(BOB)
    assert after(rhythm, (ADA, 200, 1200)) == 1300
