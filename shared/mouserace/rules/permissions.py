"""Who may do what in a room. The server refuses by these rules, and the window greys out by the same.

Each permission returns the reason why not, or None if the player may.
"""

from collections.abc import Callable
from typing import NamedTuple

from mouserace.rules.cup import Cup
from mouserace.rules.phases import RACING, Phase
from mouserace.rules.refusals import Reason
from mouserace.rules.settings import Settings


class Role(NamedTuple):
    """All that a permission depends on: who is asking, and in what kind of room."""

    is_owner: bool
    is_host: bool
    classroom: bool
    phase: Phase
    settings: Settings
    cup: Cup


Permission = Callable[[Role], Reason | None]


def act_freely(role: Role) -> Reason | None:
    """What a classroom keeps to its host, such as making rooms and bringing bots."""
    return Reason.CLASSROOM if role.classroom and not role.is_host else None


def run_the_server(role: Role) -> Reason | None:
    return None if role.is_host else Reason.NOT_HOST


def run_the_race(role: Role) -> Reason | None:
    """Pausing and ending. Even a guest who owns a room in a classroom may, so that no race is ever stuck."""
    return None if role.is_owner else Reason.NOT_OWNER


def lead(role: Role) -> Reason | None:
    """Changing the settings, starting races and keeping order."""
    return run_the_race(role) or act_freely(role)


def change_teams(role: Role) -> Reason | None:
    """In mid-cup nobody may just go over to the winners."""
    return Reason.NOT_OWNER if role.cup.is_under_way and not role.is_owner else None


def chat(role: Role) -> Reason | None:
    return Reason.CLASSROOM if role.classroom else None


def open_the_editor(role: Role) -> Reason | None:
    if reason := act_freely(role):
        return reason
    if not (role.settings.guests_edit or role.is_owner):
        return Reason.NOT_OWNER
    return Reason.NOT_IN_FOG if role.settings.fog else None


def edit(role: Role) -> Reason | None:
    return open_the_editor(role) or (Reason.IN_A_CUP if role.cup.is_under_way and not role.is_owner else None)


def undo_anyone(role: Role) -> Reason | None:
    return lead(role) or edit(role)


def sniff(role: Role) -> Reason | None:
    if not role.settings.hints:
        return Reason.HINTS_OFF
    return None if role.phase in RACING or role.settings.keep_maze else Reason.NO_MAZE


def ask_for_hints(role: Role) -> Reason | None:
    return Reason.NOT_IN_FOG if role.settings.hints and role.settings.fog else sniff(role)
