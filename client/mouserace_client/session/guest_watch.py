"""Notices that a host has waited a while and nobody has come. A firewall is the usual cause."""

from functools import partial

from mouserace_client.session.local_player import LocalPlayer
from mouserace_client.session.ports import CallLater

WAIT_S = 45


class GuestWatch:
    """The wait starts afresh whenever the host's addresses change."""

    def __init__(self, player: LocalPlayer, call_later: CallLater) -> None:
        self._player = player
        self._call_later = call_later
        self._addresses: tuple[str, ...] | None = None
        self._has_had_a_guest = self._has_waited = False

    @property
    def nobody_joined(self) -> bool:
        return self._has_waited and not self._has_had_a_guest

    def follow_state(self) -> None:
        mirror = self._player.mirror
        seats = mirror.state.seats.values() if mirror.state else ()
        self._has_had_a_guest |= any(not (seat.host or seat.level) for seat in seats)
        if mirror.addresses != self._addresses:
            self._addresses, self._has_waited = mirror.addresses, False
            self._call_later(WAIT_S, partial(self._end_wait, mirror.addresses))

    def _end_wait(self, addresses: tuple[str, ...] | None) -> None:
        self._has_waited |= addresses is self._addresses
