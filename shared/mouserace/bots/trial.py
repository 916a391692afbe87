"""One bot alone in a maze, by the real rules but with no clock: each beat follows the last at once."""

from collections.abc import Callable

from mouserace.bots.autopilot import Pilot
from mouserace.bots.outlook import Outlook
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.rules.race import Race
from mouserace.rules.racers import Entrant
from mouserace.rules.settings import Settings
from mouserace.rules.things import Thing

STEPS_PER_SQUARE = 20
LEAST_STEPS = 2000


class Trial:
    """Raises a Refusal if the game cannot be played in this maze."""

    def __init__(self, maze: Maze, settings: Settings, name: str) -> None:
        self.race = Race(maze, DepthMap(maze), settings, [Entrant(1, 1, name, bot=True)])
        self.racer = self.race.racers[1]
        self.time = self.beats = 0
        self.most_steps = max(LEAST_STEPS, STEPS_PER_SQUARE * maze.squares().count(FLOOR))

    def run(self, pilot: Pilot, after_choice: Callable[[], object] = lambda: None) -> None:
        """Until the mouse is home, or out of steps or race time."""
        race, racer = self.race, self.racer
        while racer.is_racing and len(racer.steps) < self.most_steps:
            time = self.time
            while (tick := race.next_tick) is not None and tick <= time:
                race.tick()
            if race.limit is not None and time > race.limit:
                break
            if time >= racer.free_at:
                direction = pilot.choose(Outlook(race.field.maze, racer.square, time, racer, look=self._look))
                self.beats += 1
                after_choice()
                if direction is not None:
                    race.step(racer, direction, time, time)
            self.time += racer.gait.pace_at(time)
        race.stop(racer, "timed_out")

    def _look(self) -> list[Thing]:
        things = self.race.field.things
        return [thing for thing in things.by_id.values() if (thing.id, 1) not in things.hidden]
