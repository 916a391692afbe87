"""A race of any game under the bare rules, with steps taken by hand."""

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import way_between
from mouserace.rules.race import Race
from mouserace.rules.racers import Entrant
from mouserace.rules.settings import Settings
from tests.shared.mazes.sketches import sketch

PACE = Settings().pace
LANE = sketch("G" + "." * 39 + "S")
"""A square's number is its steps from the granary."""


def race_in(maze, *players, seed=0, **settings):
    """Each player is a dict of what sets them apart. Returns the race, and then each racer."""
    entrants = [Entrant(n, n, f"Player {n}", **more) for n, more in enumerate(players or [{}], start=1)]
    race = Race(maze, DepthMap(maze), Settings(**settings), entrants, seed)
    return race, *race.racers.values()


def tick_until(race, time):
    while race.next_tick is not None and race.next_tick <= time:
        race.tick()


def step_to(race, racer, square, stamp=None):
    """By default as soon as it may. Returns whether the step counted."""
    stamp = max(racer.free_at, race.field.time) if stamp is None else stamp
    return race.step(racer, way_between(racer.square, square, race.maze.cols), stamp, stamp)


def walk(race, racer, goal):
    """At full pace, with no time passing for anything else."""
    for square in race.field.paths.route(racer.square, goal.__eq__, race.maze.area):
        assert step_to(race, racer, square)


def squares_of(race, kind):
    return sorted(thing.square for thing in race.field.things.by_id.values() if thing.kind == kind)
