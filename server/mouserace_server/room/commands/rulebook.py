"""How a command's handler is declared, with who may give the command and when."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mouserace.protocol.commands import Command
from mouserace.protocol.events import Permission
from mouserace.rules.refusals import Reason, Refusal
from mouserace.rules.settings import Phase
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat

type Handler[C: Command] = Callable[[Room, Seat, C, int], None]
"""Raises a Refusal before it changes anything, or not at all."""


class Rule(NamedTuple):
    handler: Handler[Any]
    permission: Permission | None
    phases: tuple[Phase, ...] | None
    changes_state: bool


class Rulebook(dict[type[Command], Rule]):
    def on[C: Command](
        self,
        kind: type[C],
        permission: Permission | None = None,
        phases: tuple[Phase, ...] | None = None,
        *,
        changes_state: bool = True,
    ) -> Callable[[Handler[C]], None]:
        """By default anyone may give a command, in any phase, and the room advances afterwards.

        Frequent commands that seldom change the state say so, and advance the room themselves when they do.
        """

        def register(handler: Handler[C]) -> None:
            self[kind] = Rule(handler, permission, phases, changes_state)

        return register


def need(condition: object, reason: Reason) -> None:
    if not condition:
        raise Refusal(reason)
