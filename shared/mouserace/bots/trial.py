"""One bot alone in a maze, by the real rules but with no clock: each beat follows the last at once."""

from collections.abc import Callable, Iterator

from mouserace.bots.autopilot import Pilot
from mouserace.bots.outlook import Outlook
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import FLOOR, Direction, Maze
from mouserace.mazes.pieces import slide_of
from mouserace.rules.race import Race
from mouserace.rules.racers import Entrant
from mouserace.rules.settings import Settings
from mouserace.rules.things import Thing

STEPS_PER_SQUARE = 20
LEAST_STEPS = 2000
HESITATE = len(Direction)


class Trial:
    """Raises a Refusal if the game cannot be played in this maze."""

    def __init__(self, maze: Maze, settings: Settings, name: str) -> None:
        self.race = Race(maze, DepthMap(maze), settings, [Entrant(1, 1, name, bot=True)])
        self.racer = self.race.racers[1]
        self.time = 0
        self.choices = bytearray()
        """For each beat, a Direction or HESITATE."""
        self.most_steps = max(
            LEAST_STEPS, STEPS_PER_SQUARE * maze.squares().count(FLOOR) << maze.keys.bit_count()
        )

    def run(self, pilot: Pilot, after_choice: Callable[[], object] = lambda: None) -> None:
        """Until the mouse is home, or out of steps or race time."""
        race, racer, look = self.race, self.racer, self._look
        for time in self._beats():
            direction = pilot.choose(Outlook(race.field.maze, racer.pose, time, racer, look=look))
            self._take(HESITATE if direction is None else direction)
            after_choice()
        race.stop(racer, "timed_out")

    def follow(self, choices: bytes) -> bool:
        """Repeats another trial's choices, of which only legal steps count. False if they end too soon."""
        for _time in self._beats():
            if len(self.choices) == len(choices):
                self.race.stop(self.racer, "stopped")
                return False
            self._take(choices[len(self.choices)])
        self.race.stop(self.racer, "timed_out")
        return True

    def _beats(self) -> Iterator[int]:
        """The time of each choice."""
        race, racer = self.race, self.racer
        while racer.is_racing and len(racer.steps) < self.most_steps:
            time = self.time
            while (tick := race.next_tick) is not None and tick <= time:
                race.tick()
            if race.limit is not None and time > race.limit:
                break
            race.stand(racer, time)
            if time >= racer.free_at and (slide := slide_of(racer.pose)) is not None:
                race.step(racer, slide, time, time)
            elif time >= racer.free_at:
                yield time
            self.time += racer.gait.pace_at(time)

    def _take(self, choice: int) -> None:
        self.choices.append(choice)
        if choice < HESITATE:
            self.race.step(self.racer, choice, self.time, self.time)

    def _look(self) -> list[Thing]:
        things = self.race.field.things
        return [thing for thing in things.by_id.values() if (thing.id, 1) not in things.hidden]
