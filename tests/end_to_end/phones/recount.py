"""A cup's places and points, worked out again from its stored replays with none of the game's own scoring."""

from collections import Counter, defaultdict, deque
from fractions import Fraction
from itertools import accumulate
from statistics import mean

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.pieces import square_of
from mouserace.storage.rerun import rerun


def steps_to_go(maze, pose, cheeses):
    """Breadth first, over a pose and the cheeses that are still wanted."""
    queue, seen = deque([(pose, cheeses, 0)]), set()
    while True:
        pose, cheeses, steps = queue.popleft()
        if not cheeses and square_of(pose) in maze.granaries:
            return steps
        for near in (maze.step(pose, way) for way in maze.exits(pose)):
            if (state := (near, cheeses - {square_of(near)})) not in seen:
                seen.add(state)
                queue.append((*state, steps + 1))


def ranked(figures):
    """Places by name, lowest figure first."""
    return {name: 1 + sum(other < own for other in figures.values()) for name, own in figures.items()}


def _what_the_file_leaves_to_the_rules(replay):
    """The maze with its holes, and by seat each mouse's first pose and the cheeses that it had to find."""
    races, beginnings = [], {}

    def watch(race, time):
        things = race.field.things
        for seat, racer in race.racers.items() if not races else ():
            cheeses = (thing for thing in things.by_id.values() if thing.kind == "cheese")
            wanted = frozenset(thing.square for thing in cheeses if (thing.id, seat) not in things.hidden)
            beginnings[seat] = racer.pose, wanted
        races[:] = [race]

    rerun(replay, DepthMap(replay.maze), watch)
    return races[0].field.maze, beginnings


def recount_round(replay):
    """Places and points by name. Scores are taken as stored, since grain grows by the game's own chance."""
    (maze, beginnings), figures, made_it = _what_the_file_leaves_to_the_rules(replay), {}, set()
    for row, steps in zip(replay.results.rows, replay.steps, strict=True):
        name, (start, cheeses) = row.entrant.name, beginnings[row.entrant.seat]
        if row.score is not None and not replay.results.plots:
            figures[name] = -row.score
        else:
            trail = list(accumulate((step % 4 for step in steps), maze.step, initial=start))
            to_go = steps_to_go(maze, trail[-1], cheeses - set(map(square_of, trail)))
            figures[name] = -(row.score or 0), to_go, 0 if to_go else sum(step // 4 for step in steps)
        if row.score or (row.score is None and not to_go):
            made_it.add(name)
    places, points = ranked(figures), {}
    for row in replay.results.rows:
        name = row.entrant.name
        has_tried = made_it and row.steps and row.outcome == "timed_out"
        points[name] = (len(places) - places[name]) * bool(name in made_it or has_tried) + (name in made_it)
    return places, points


def recount_party_cup(replays):
    """The place, name and points of each player, and the place of each team."""
    totals, team_totals = Counter(), Counter()
    for number, replay in enumerate(replays, start=1):
        by_team, worth = defaultdict(list), 2 if number == 5 else 1
        points = recount_round(replay)[1]
        for row in replay.results.rows:
            totals[row.entrant.name] += worth * points[row.entrant.name]
            if row.entrant.team:
                by_team[row.entrant.team].append(Fraction(worth * points[row.entrant.name]))
        team_totals.update({team: mean(each) for team, each in by_team.items()})
    places = ranked({name: -points for name, points in totals.items()})
    lines = sorted([places[name], name, str(points)] for name, points in totals.items())
    return lines, ranked({team: -points for team, points in team_totals.items()})
