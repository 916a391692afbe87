"""Tells `Stalls` whether the server's own link is up, by asking its players whenever all are quiet."""

from itertools import pairwise

from mouserace.rules.clock import MILLISECOND
from mouserace_server.edge.peer import Peer
from mouserace_server.room.seats import Seat
from mouserace_server.room.stalls import LONGEST_STALL, SHORTEST_STALL, Stalls

PROBE_AFTER = 75 * MILLISECOND


class LinkWatch:
    """Knows every seated peer, and which of them are witnesses to the link.

    A host's own window says nothing about it, so hosts are witnesses only on a server with no guests.
    """

    def __init__(self, stalls: Stalls) -> None:
        self._stalls = stalls
        self._guests: dict[Peer, object] = {}
        """Each with its device. Two seats on one device are one witness, or it could fake a stall alone."""
        self._hosts: dict[Peer, object] = {}
        self._witnesses = self._guests

    def __len__(self) -> int:
        return len(self._guests) + len(self._hosts)

    def add(self, peer: Peer, seat: Seat) -> None:
        if seat.host:
            self._hosts[peer] = seat  # trusted, so each counts
        else:
            self._guests[peer] = seat.device

    def discard(self, peer: Peer) -> None:
        self._guests.pop(peer, None)
        self._hosts.pop(peer, None)

    def heard(self, peer: Peer, now: int) -> None:
        if peer in self._witnesses or peer in self._guests:
            self._stalls.note_heard(now)

    def check(self, now: int, *, is_racing: bool) -> None:
        """Called many times a second."""
        silence = self._stalls.silence(now)
        # Players who are dropped during a stall are still its witnesses.
        if not (is_racing and SHORTEST_STALL < silence < LONGEST_STALL):
            self._witnesses = self._guests or self._hosts
            are_several = any(one != other for one, other in pairwise(self._witnesses.values()))
            self._stalls.expect_to_hear(is_racing and are_several, now)
        if silence > PROBE_AFTER:
            for peer in self._witnesses:
                peer.probe(now)
