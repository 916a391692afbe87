"""Commands for a race, and hints, which also work on a maze that is on show."""

from mouserace.protocol import commands as say
from mouserace.rules.refusals import Reason, Refusal
from mouserace.rules.settings import BETWEEN_RACES, RACING
from mouserace_server.room.commands.rulebook import Rulebook, need
from mouserace_server.room.phases import Loading
from mouserace_server.room.room import Room
from mouserace_server.room.running import RunningRace
from mouserace_server.room.seats import Seat

rules = Rulebook()


def _race(room: Room) -> RunningRace:
    if room.race is None or room.race.is_over:
        raise Refusal(Reason.WRONG_PHASE)
    return room.race


@rules.on(say.Loaded, changes_state=False)
def loaded(room: Room, seat: Seat, command: say.Loaded, now: int) -> None:
    if isinstance(room.phase, Loading) and seat in room.phase.waiting_for and command.race == room.races:
        room.phase.waiting_for.remove(seat)
        room.advance(now)


@rules.on(say.SawRoute)
def saw_route(room: Room, seat: Seat, command: say.SawRoute, now: int) -> None:
    if command.edition == room.drawing.edition and not room.drawing.is_blank:
        room.drawing.source.hinted.add(seat.id)


@rules.on(say.Step, changes_state=False)
def step(room: Room, seat: Seat, command: say.Step, now: int) -> None:
    race = room.race
    if race and race.id == command.race and not race.is_over:
        if race.step(seat, command, now):
            room.advance(now)
    else:  # one that was still on its way when its race ended is nobody's mistake
        need(1 <= command.race <= room.races, Reason.WRONG_PHASE)


@rules.on(say.Stand, changes_state=False)
def stand(room: Room, seat: Seat, command: say.Stand, now: int) -> None:
    race = room.race
    if race and race.id == command.race and not race.is_over and race.stand(seat, command.stamp, now):
        room.advance(now)


@rules.on(say.UseTrick, changes_state=False)
def use_trick(room: Room, seat: Seat, command: say.UseTrick, now: int) -> None:
    """One that comes too late, or would do nothing, is nobody's mistake."""
    race = room.race
    if not (race and race.id == command.race and race.clock.is_running(now)):
        return
    if (lane := race.lanes.get(seat.id)) and race.rules.use_trick(lane.racer, command.facing):
        room.advance(now)


@rules.on(say.GiveUp, phases=RACING)
def give_up(room: Room, seat: Seat, command: say.GiveUp, now: int) -> None:
    race = _race(room)
    race.stop(race.lane_of(seat), "gave_up")
    race.log(seat, "give_up", now)


@rules.on(say.Pause, "run_the_race", RACING)
def pause(room: Room, seat: Seat, command: say.Pause, now: int) -> None:
    race = _race(room)
    race.log(seat, "pause" if command.on else "resume", now)
    (race.pause if command.on else race.resume)(now)


@rules.on(say.EndRace, "run_the_race", RACING)
def end_race(room: Room, seat: Seat, command: say.EndRace, now: int) -> None:
    race = _race(room)
    race.log(seat, "end_race", now)
    race.end_soon(now)


@rules.on(say.Sniff, "sniff", (*BETWEEN_RACES, *RACING))
def sniff(room: Room, seat: Seat, command: say.Sniff, now: int) -> None:
    if room.phase.name in RACING:
        _race(room).sniff(seat, now)
    else:
        need(not room.drawing.is_blank, Reason.NO_MAZE)
        room.hints.sniffers.add(seat)


@rules.on(say.AskHint, "ask_for_hints", (*BETWEEN_RACES, *RACING))
def ask_hint(room: Room, seat: Seat, command: say.AskHint, now: int) -> None:
    need(not room.drawing.is_blank, Reason.NO_MAZE)
    if room.phase.name in RACING and command.on and seat not in room.hints.asked:
        _race(room).log(seat, "ask_hint", now)
    room.hints.vote(seat, command.on)
