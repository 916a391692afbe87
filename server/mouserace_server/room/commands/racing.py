"""Commands for a race, and hints, which also work on a maze that is on show."""

from mouserace.protocol import commands as say
from mouserace.protocol.events import BETWEEN_RACES, RACING
from mouserace.rules.refusals import Reason, Refusal
from mouserace_server.room.commands.rulebook import Rulebook, any_owner, need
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
    if seat in room.loading and command.race == room.races:
        room.loading.remove(seat)
        room.advance(now)


@rules.on(say.Step, changes_state=False)
def step(room: Room, seat: Seat, command: say.Step, now: int) -> None:
    race = room.race
    if race and race.id == command.race and not race.is_over:
        race.step(seat, command, now)
    else:  # one that was still on its way when its race ended is nobody's mistake
        need(1 <= command.race <= room.races, Reason.WRONG_PHASE)


@rules.on(say.GiveUp, phases=RACING)
def give_up(room: Room, seat: Seat, command: say.GiveUp, now: int) -> None:
    race = _race(room)
    race.stop(race.lane_of(seat), "gave_up")
    race.note(seat, "give_up", now)


@rules.on(say.Pause, any_owner, RACING)
def pause(room: Room, seat: Seat, command: say.Pause, now: int) -> None:
    race = _race(room)
    race.note(seat, "pause" if command.on else "resume", now)
    (race.pause if command.on else race.resume)(now)


@rules.on(say.EndRace, any_owner, RACING)
def end_race(room: Room, seat: Seat, command: say.EndRace, now: int) -> None:
    race = _race(room)
    race.note(seat, "end_race", now)
    race.close_soon(now)


@rules.on(say.Sniff, phases=(*BETWEEN_RACES, *RACING))
def sniff(room: Room, seat: Seat, command: say.Sniff, now: int) -> None:
    need(room.settings.hints, Reason.HINTS_OFF)
    if room.phase in RACING:
        _race(room).sniff(seat, now)
    else:
        need(room.is_maze_on_show, Reason.NO_MAZE)
        room.hints.sniffers.add(seat)


@rules.on(say.AskHint, phases=(*BETWEEN_RACES, *RACING))
def ask_hint(room: Room, seat: Seat, command: say.AskHint, now: int) -> None:
    need(room.settings.hints, Reason.HINTS_OFF)
    need(not room.settings.fog, Reason.NOT_IN_FOG)
    if room.phase not in RACING:
        need(room.is_maze_on_show, Reason.NO_MAZE)
    elif seat not in room.hints.asked:
        _race(room).note(seat, "ask_hint", now)
    room.hints.asked.add(seat)
