"""What must hold after every event, and what must hold once everything has arrived."""

from mouserace.rules.clock import MILLISECOND
from mouserace.rules.movement import MAX_AHEAD, MAX_DELAY
from mouserace.rules.settings import RACING
from mouserace_server.room.lanes import things_in_sight
from mouserace_server.room.state import state_of, you_of


def check_room(room, now, *, has_job, has_advanced=True):
    seats = room.seats
    if has_advanced and any(seat.is_connected and not seat.bot for seat in seats):
        assert seats.leader and seats.leader.id in seats and not seats.leader.level, "nobody runs the room"
    assert not has_advanced or room.deadline is None or room.deadline > now, "a timer that would spin"
    race = room.race
    if room.phase.name == "preparing":
        assert has_job if race is None else room.deadline, "nothing will end the preparing"
    if room.phase.name not in RACING:
        return
    if race.is_over:
        assert has_job, "nothing will bring the results"
    elif race.clock.since is not None and (room.phase.name == "countdown" or race.rules.limit):
        assert room.deadline, "a running clock with no timer"
    time, field = race.clock.read(now), race.rules.field
    for racer in race.rules.racers.values():
        assert field.maze.is_floor(racer.square), "a mouse in a wall"
        assert racer.carrying <= racer.load, "more than a mouse can carry"
        assert not (racer.entrant.cat and racer.square in field.maze.granaries), "a cat in the granary"
        if steps := len(racer.steps):
            pace = racer.gait.pace * 3 // 5 if race.settings.tricks else racer.gait.pace
            pace = pace * 64 // 100 if racer.entrant.cat else pace  # when it is hungry
            assert (steps - 1) * pace <= racer.stamp <= time + MAX_DELAY + MAX_AHEAD, "ahead of the pace"
            if race.settings.game == "race" and not (race.settings.tricks or racer.entrant.handicap):
                assert race.rules.game.shortest - field.depths.steps_from(racer.pose) <= steps
    for thing in field.things.by_id.values():
        assert all(map(field.maze.is_floor, (thing.square, *thing.path))), "a thing in a wall"


def check_player(player):
    mirror = player.mirror
    if player.square is not None and mirror.state and mirror.state.phase in RACING:
        assert player.square < mirror.maze.area, "our own mouse outside the maze"


def check_agreement(player, room, now):
    mirror, race = player.mirror, room.race
    assert mirror.state == state_of(room)
    if room.deadline and now - MILLISECOND <= room.deadline <= now:
        now = room.deadline - 1  # the server sets each timer a millisecond late
    assert mirror.you == you_of(room, room.seats[mirror.seat], now)
    is_racing = race and room.phase.name != "results"
    if is_racing and race.fog:
        known = {*race.fog.known_to(mirror.seat), race.rules.maze.start, *race.rules.maze.granaries}
        floor = {square for square in range(mirror.maze.area) if mirror.maze.is_floor(square)}
        assert floor == set(filter(race.rules.maze.is_floor, known))
        assert tuple(mirror.maze.placed().items()) == race.rules.maze.pieces_on(known)
    elif (
        race
        or room.workshop
        or (room.settings.keep_maze and not (room.settings.fog or room.drawing.is_blank))
    ):
        assert (mirror.edition, mirror.maze) == (room.drawing.edition, room.drawing.maze)
    if race and race.rules.maze is room.drawing.maze:
        squares = {seat: racer.square for seat, racer in race.rules.racers.items()}
        if is_racing and (race.fog or race.hides_rivals):
            assert mirror.squares.items() <= squares.items()
        else:
            assert mirror.squares == squares
        things = race.rules.field.things
        in_sight = things_in_sight(race.rules, race.fog if is_racing else None, mirror.seat, things.by_id)
        assert mirror.things == in_sight
        own = race.rules.racers.get(mirror.seat)
        assert player.pose == (own and own.pose)
