"""Lets a pilot run a maze, with no room around it."""

from mouserace.bots.outlook import Outlook
from mouserace.rules.movement import Gait
from mouserace.rules.racers import Entrant, Racer
from mouserace.rules.settings import Settings


def outlook_from(maze, square, things=(), **status):
    me = Racer(Entrant(1, 1, "Ann"), square, Gait(Settings().pace), **status)
    return Outlook(maze, square, 0, me, look=lambda: list(things))


class AsExplorer:
    """Lets `run` steer with a pilot."""

    def __init__(self, pilot):
        self._pilot = pilot

    def choose(self, maze, square):
        return self._pilot.choose(outlook_from(maze, square))


def run(pilot, maze, shown=None, is_taken=lambda: True):
    """The pilot's choice at each beat until it reaches a granary. `shown` is its view from a square."""
    square, choices = maze.start, []
    while square not in maze.granaries:
        assert len(choices) < 200 * maze.area, "the mouse is lost"
        choices.append(pilot.choose(shown(square) if shown else maze, square))
        if choices[-1] is not None and is_taken():
            square = maze.step(square, choices[-1])
            assert square is not None, "the mouse ran into a wall"
    return choices
