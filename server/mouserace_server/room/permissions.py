"""Who may do what in a room. Commands are refused by these rules, and each seat is told of them."""

from functools import lru_cache
from typing import NamedTuple

from mouserace.protocol.events import Permission
from mouserace.rules.refusals import Reason, Refusal
from mouserace.rules.settings import BETWEEN_RACES, RACING, Settings
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat


class _Circumstances(NamedTuple):
    """All that a permission depends on."""

    is_owner: bool
    is_leader: bool
    is_host: bool
    is_classroom: bool
    class_draws: bool
    is_building: bool
    is_racing: bool
    is_mid_cup: bool
    waits_only_for_sleepers: bool
    settings: Settings


def refusals_for(room: Room, seat: Seat) -> dict[str, str]:
    """Each permission that the seat lacks, and why."""
    seats, race, is_racing = room.seats, room.race, room.phase.name in RACING
    is_waiting = (
        seat.ready
        and room.phase.name in BETWEEN_RACES
        and not any(other.is_connected for other in seats.not_ready())
    )
    return _refusals(
        _Circumstances(
            is_owner=seat is seats.owner,
            is_leader=seat is seats.owner or seat is seats.leader,
            is_host=seat.host,
            is_classroom=room.registry.classroom,
            class_draws=room.registry.class_rules.drawing,
            is_building=room.phase.name == "building",
            is_racing=is_racing,
            is_mid_cup=room.series.cup.is_under_way,
            waits_only_for_sleepers=is_waiting and not seat.bot,
            settings=race.settings if race and is_racing else room.settings,
        )
    )


def require(permission: Permission, room: Room, seat: Seat) -> None:
    if reason := refusals_for(room, seat).get(permission):
        raise Refusal(Reason(reason))


@lru_cache(maxsize=256)
def _refusals(it: _Circumstances) -> dict[str, str]:
    def unless(condition: bool, reason: Reason) -> Reason | None:
        return None if condition else reason

    settings = it.settings
    host_in_classroom = unless(it.is_host or not it.is_classroom, Reason.CLASSROOM)
    leader = unless(it.is_leader, Reason.NOT_OWNER)
    lead = leader or host_in_classroom
    open_the_editor = (None if it.class_draws else host_in_classroom) or unless(
        settings.guests_edit or it.is_leader, Reason.NOT_OWNER
    )
    is_maze_fixed = it.is_mid_cup or (settings.party and settings.keep_maze)
    edit = open_the_editor or unless(it.is_leader or not is_maze_fixed, Reason.IN_A_CUP)
    hints = unless(settings.hints, Reason.HINTS_OFF)
    maze_to_hint_at = unless(it.is_racing or (settings.keep_maze and not settings.fog), Reason.NO_MAZE)
    reasons: dict[Permission, Reason | None] = {
        "run_the_server": unless(it.is_host, Reason.NOT_HOST),
        "make_rooms": host_in_classroom,
        "own": unless(it.is_owner, Reason.NOT_OWNER) or host_in_classroom,
        "lead": lead,
        "start": host_in_classroom if it.waits_only_for_sleepers else lead,
        "run_the_race": leader,  # even a guest who leads in a classroom, so that no race is ever stuck
        "change_teams": leader if it.is_mid_cup else None,  # or anybody could go over to the winners
        "chat": unless(not it.is_classroom, Reason.CLASSROOM),
        "open_the_editor": open_the_editor,
        "edit": None if it.is_building else edit,
        "undo_anyone": lead or edit,
        "sniff": hints or maze_to_hint_at,
        "ask_for_hints": hints or unless(not settings.fog, Reason.NOT_IN_FOG) or maze_to_hint_at,
    }
    return {permission: reason.value for permission, reason in reasons.items() if reason}
