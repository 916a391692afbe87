"""What a room tells its players: the State that all see alike, and what it means for each seat."""

from collections.abc import Sequence

from mouserace.protocol.events import Phrase, SeatState, State, You
from mouserace.protocol.shelf import Finish, Run
from mouserace.rules.cup import Cup
from mouserace.rules.racers import CAT, MOUSE
from mouserace.rules.results import Results, TeamResult
from mouserace_server.room import phases
from mouserace_server.room.permissions import refusals_for
from mouserace_server.room.room import Room
from mouserace_server.room.running import RunningRace
from mouserace_server.room.seats import Seat
from mouserace_server.room.shelving import duel_in

MOST_NAMED = 3


def state_of(room: Room) -> State:
    seats, phase = room.seats, room.phase
    return State(
        title=room.title,
        phase=phase.name,
        owner=seats.owner.id if seats.owner else 0,
        leader=seats.leader.id if seats.leader else 0,
        locked=room.access.locked,
        password=room.access.has_password,
        classroom=room.registry.classroom,
        class_rules=room.registry.class_rules,
        settings=room.settings,
        seats={seat.id: _seat_state(room, seat) for seat in seats},
        making_maze=room.mazes.requested is not None,
        hints_open=room.hints.is_open,
        cup=room.series.cup,
        race=room.race.state() if room.race else None,
        results=phase.results if isinstance(phase, phases.ShowingResults) else None,
        building=room.workshop.state() if room.workshop else None,
        dare=_dare(room),
    )


def you_of(room: Room, seat: Seat, now: int) -> You:
    may_not, phase, cup = refusals_for(room, seat), room.phase, room.series.cup
    is_racing = isinstance(phase, phases.Countdown | phases.Racing)
    status = _race_status(room.race, seat, now) if room.race and is_racing else None
    # On a screen that several share, "You win!" would not say who.
    own = seat.id if is_racing or sum(s.device == seat.device and not s.bot for s in room.seats) == 1 else 0
    workshop = room.workshop
    verdict = workshop.verdict_for(seat) if workshop else room.drawing.verdict if seat.is_looking else None
    results = phase.results if isinstance(phase, phases.ShowingResults) else None
    duel = duel_in(results, dare, seat) if results and (dare := _dare(room)) else None
    return You(
        may_not,
        status
        or _vote_status(room, seat)
        or (_waiting_status(room, seat) if isinstance(phase, phases.BetweenRaces) else None),
        _headline(results, own, duel) if results else None,
        _cup_headline(cup, own) if cup.round else None,
        () if "lead" in may_not else tuple((kicked, ban.name) for kicked, ban in room.access.bans.items()),
        verdict.phrase if verdict else None,
        verdict.square if verdict else None,
        workshop.hand_of(seat) if workshop else "",
        notes=room.shelving.notes_for(seat, is_trusted=room.trusts(seat)),
        on_shelf=room.shelving.own_copy(seat),
        duel=duel,
    )


def _dare(room: Room) -> Run | None:
    if room.race:
        return (
            room.shelving.dare_under(room.race.settings)
            if room.race.rules.maze is room.drawing.maze
            else None
        )
    return room.shelving.dare_under(room.settings) if room.settings.keep_maze else None


def _seat_state(room: Room, seat: Seat) -> SeatState:
    settings = room.settings
    optional_role = CAT if settings.party else settings.rules.optional_role
    return SeatState(
        id=seat.id,
        number=seat.number,
        name=seat.name,
        naming=room.naming_of(seat),
        bot=seat.bot,
        level=seat.level,
        host=seat.host,
        ready=seat.ready,
        watching=seat.watching,
        away=seat.away_since is not None,
        handicap=room.series.handicaps.get(seat.id, seat.handicap),
        aid=seat.aid,
        asked=seat in room.hints.asked,
        team=seat.team,
        cat=seat.cat,
        role=(seat.cat and optional_role) or MOUSE,
        fur=seat.fur,
        hat=seat.hat,
    )


def _race_status(race: RunningRace, seat: Seat, now: int) -> Phrase | None:
    lane = race.lanes.get(seat.id)
    if race.clock.since is not None and now < race.clock.since:
        return Phrase("get_ready")
    if lane is None:
        return None if seat.watching else Phrase("not_in_this_race")
    racer = lane.racer
    if not lane.is_racing:
        return Phrase(f"out.{racer.outcome}") if racer.outcome in ("gave_up", "retired", "left") else None
    if lane.retires_at is not None:
        return Phrase("still_there", until=lane.retires_at)
    if lane.sniff_ends is not None:
        return Phrase("sniffing")
    if race.clock.read(now) < 0:
        return Phrase(f"aim.{race.settings.game}" if racer.role.kind == MOUSE else f"role.{racer.role.kind}")
    return Phrase("go_home") if 0 < racer.load == racer.carrying else None


def _vote_status(room: Room, seat: Seat) -> Phrase | None:
    hints = room.hints
    if hints.is_open:
        return None if seat in hints.asked else Phrase("hints_are_open")
    return (
        Phrase("hint_vote", _names(sorted(hints.asked, key=lambda s: s.id)), hints.needed)
        if hints.asked
        else None
    )


def _waiting_status(room: Room, seat: Seat) -> Phrase | None:
    seats = room.seats
    is_waiting = seat.ready or (seat.watching and any(other.ready and not other.bot for other in seats))
    if is_waiting and (waited_for := seats.not_ready()):
        is_anyone_awake = any(other.is_connected for other in waited_for)
        return Phrase("waiting_for" if is_anyone_awake else "waiting_for_sleepers", _names(waited_for))
    if seats.owner and seat is seats.leader and seat is not seats.owner and room.trusts(seat):
        return Phrase("you_stand_in", (seats.owner.name,))
    dare = _dare(room) if isinstance(room.phase, phases.Lobby) else None
    return Phrase("dare", (dare.name,)) if dare else None


def _names(seats: Sequence[Seat]) -> tuple[str, ...]:
    more = len(seats) - MOST_NAMED
    return (*(seat.name for seat in seats[:MOST_NAMED]), *([f"+{more}"] * (more > 0)))


def _headline(results: Results, own: int, duel: tuple[Finish, Finish] | None) -> Phrase:
    best = results.rows[0]
    if duel and len(results.rows) == 1:
        winner = min(duel, key=lambda finish: (finish.time is None, finish.time))
        return Phrase("dead_heat") if duel[0].time == duel[1].time else Phrase("wins", (winner.name,))
    if results.first is None:
        return Phrase("time_is_up" if best.outcome in ("timed_out", "finished") else "nobody_made_it")
    if results.teams[1:]:
        return _team_headline(results.teams)
    if len(results.rows) == 1:
        return Phrase("you_made_it" if best.entrant.seat == own and best.time is not None else "results")
    if results.rows[1].place == 1:
        return Phrase("dead_heat")
    return Phrase("you_win") if best.entrant.seat == own else Phrase("wins", (best.entrant.name,))


def _cup_headline(cup: Cup, own: int) -> Phrase:
    if not cup.is_over:
        return Phrase("after_round", count=cup.round)
    if not cup.winners:
        return Phrase("nobody_made_it")
    if cup.teams[1:]:
        return _team_headline(cup.teams)
    if cup.winners[1:]:
        return Phrase("cup_is_shared")
    return Phrase("you_win") if cup.winners[0].seat == own else Phrase("wins", (cup.winners[0].name,))


def _team_headline(teams: Sequence[TeamResult]) -> Phrase:
    return Phrase("dead_heat") if teams[1].place == 1 else Phrase("team_wins", team=teams[0].team)
