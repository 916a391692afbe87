"""How a command's rule is declared, and the permits that say who may give it."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from mouserace.protocol.commands import Command
from mouserace.protocol.events import Phase
from mouserace.rules.refusals import Reason, Refusal
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat

C = TypeVar("C", bound=Command)
Handler = Callable[[Room, Seat, C, int], None]
"""Raises a Refusal before it changes anything, or not at all."""
Permit = Callable[[Room, Seat], None]


class Rule(NamedTuple):
    handler: Handler[Any]
    permit: Permit | None
    phases: tuple[Phase, ...] | None
    changes_state: bool


class Rulebook(dict[type[Command], Rule]):
    def on(
        self,
        kind: type[C],
        permit: Permit | None = None,
        phases: tuple[Phase, ...] | None = None,
        *,
        changes_state: bool = True,
    ) -> Callable[[Handler[C]], None]:
        """By default anyone may give a command, in any phase, and everyone is sent the state afterwards."""

        def register(handler: Handler[C]) -> None:
            self[kind] = Rule(handler, permit, phases, changes_state)

        return register


def need(condition: object, reason: Reason) -> None:
    if not condition:
        raise Refusal(reason)


def any_owner(room: Room, seat: Seat) -> None:
    """Even a guest who owns a room in a classroom, so that no race is ever stuck."""
    need(seat is room.seats.owner, Reason.NOT_OWNER)


def owner(room: Room, seat: Seat) -> None:
    any_owner(room, seat)
    need(room.registry.trusts(seat), Reason.CLASSROOM)


def host(room: Room, seat: Seat) -> None:
    need(seat.host, Reason.NOT_HOST)


def editor(room: Room, seat: Seat) -> None:
    need(room.registry.trusts(seat), Reason.CLASSROOM)
    need(room.settings.guests_edit or seat is room.seats.owner, Reason.NOT_OWNER)
    need(not room.settings.fog, Reason.NOT_IN_FOG)
