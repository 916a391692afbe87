"""What fog lets a player learn, worked out from the steps taken and not from the room's own account."""

from math import ceil

from mouserace.mazes.maze import SIGHT
from mouserace.mazes.pieces import square_of
from mouserace.protocol import events
from mouserace.rules.clock import SECOND

LASTING = "cheese", "hole"


def check_keeps_secrets(event, room, seat_id):
    """For an event sent to one seat in a room with fog."""
    race = room.race
    if room.phase.name == "results":
        return
    match event:
        case events.State():
            assert event.settings.recipe.seed == 0
            assert event.results is None
        case events.Shown():
            area = range(event.maze.area)
            known = {square for square in area if event.known[square >> 3] & 128 >> (square & 7)}
            may_know, markers = _may_know(race, seat_id), {event.maze.start, *event.maze.granaries}
            assert known <= may_know
            assert set(filter(event.maze.is_floor, area)) <= may_know | _may_scout(race, seat_id) | markers
        case events.Changed():
            assert not event.state.get("settings", {}).get("recipe", {}).get("seed")
            assert not event.state.get("results")
        case events.Revealed():
            beyond = {*event.floor, *event.wall} - _may_know(race, seat_id)
            assert not beyond or beyond <= _may_scout(race, seat_id)
        case events.Moves() | events.Mice():
            rivals = {
                square_of(pose) for seat, pose in event.squares if seat != seat_id and pose != events.HIDDEN
            }
            assert rivals <= _in_sight(race, seat_id)
        case events.Things() if event.put:
            own, known = race.rules.racers.get(seat_id), _may_know(race, seat_id)
            in_sight = _in_sight(race, seat_id) if own and (own.is_racing or race.is_over) else set()
            for thing in event.put:
                assert {thing.square, *thing.path} <= (known if thing.kind in LASTING else in_sight)
        case events.Places():
            own = race.rules.racers.get(seat_id)
            assert not (event.places and own and own.is_racing and not race.rules.game.is_scored)
        case _:
            assert not isinstance(event, events.Painted | events.Recorded)


def _in_sight(race, seat_id):
    own = race.rules.racers.get(seat_id)
    return _near(race, own.square) if own and own.is_racing else _may_know(race, seat_id)


def _may_know(race, seat_id):
    racers = race.rules.racers
    remaining = [racer for racer in racers.values() if racer.outcome == "racing"]
    own = _seen_by(race, racers[seat_id]) if seat_id in racers else set()
    if racers.get(seat_id) in remaining:
        return own
    if not remaining:
        return set().union(*(_seen_by(race, racer) for racer in racers.values()))
    return own | set.intersection(*(_seen_by(race, racer, margin=False) for racer in remaining))


def _may_scout(race, seat_id):
    """The floor that a racer could have reached from their trail while their link stalled, and twins."""
    racer = race.rules.racers.get(seat_id)
    near = front = {*racer.trail, racer.pose} if racer else set()
    for _ in range(ceil(1.7 * SECOND / racer.gait.pace) + 4 if racer else 0):
        front = {onward for pose in front for onward in race.rules.field.paths[pose]} - near
        near = near | front
    squares = set(map(square_of, near))
    twins = map(race.rules.maze.twin, squares | _seen_by(race, racer) if racer else ())
    return squares.union(twins)


def _seen_by(race, racer, *, margin=True):
    return set().union(
        *(_near(race, square, margin=margin) for square in map(square_of, {*racer.trail, racer.pose}))
    )


def _near(race, square, *, margin=True):
    return race.rules.maze.around(square, SIGHT + margin * ceil(race.settings.speed / 4))
