from mouserace.rules.clock import SECOND
from mouserace_client.play.actions import Steer
from mouserace_client.play.race_input import RaceInput
from tests.server.room.stage import LONG_CORRIDOR, PACE, RIGHT, Stage


def test_any_number_of_local_players_steer_their_own_mice_and_a_held_direction_counts_from_the_start():
    stage, steps = Stage(), []
    guests = [stage.join(f"Player {number}", machine="the television's") for number in range(4)]
    stage.start(LONG_CORRIDOR)
    race = RaceInput(
        [guest.player for guest in guests], [Steer(3, RIGHT)], lambda *step: steps.append(step), stage.now
    )
    for action in (Steer(1, RIGHT), Steer(1, RIGHT, is_held=False), Steer(9, RIGHT)):
        race.steer(action, stage.now)
    stage.wait(4 * PACE / SECOND)
    race.drive(stage.now)
    stage.settle()
    assert ([guest.square for guest in guests], len(steps)) == ([0, 1, 0, 5], 6)
