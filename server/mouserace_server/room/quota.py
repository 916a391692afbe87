"""A limit of the whole server, shared out so that no guest can take all of it."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

ADDRESS_SHARE = 3
"""An address may hold this many times what is left free, since a whole class may be behind it."""
MACHINE_SHARE = 1


class Origin(NamedTuple):
    """Where a guest comes from."""

    address: str = ""
    machine: str = ""
    """A digest of the key in their hello, if it had one."""


class Quota:
    def __init__(self, total: int, *, assured: int) -> None:
        """Anybody may hold `assured` while that much is free, whatever their share."""
        self._free = total
        self._assured = assured
        self._claims: dict[Hashable, tuple[Origin, int]] = {}
        self._held = Counter[Hashable]()

    def __len__(self) -> int:
        return len(self._claims)

    def allows(self, key: Hashable, origin: Origin, amount: int) -> bool:
        """Whether `amount` could take the place of what is claimed under `key`."""
        holder, claimed = self._claims.get(key, (origin, 0))
        if amount <= claimed:
            return True
        left = self._free + claimed - amount
        by_address = self._held[origin.address] - claimed * (holder.address == origin.address)
        by_machine = self._held[origin] - claimed * (holder == origin)
        return left >= 0 and all(
            held + amount <= self._assured or held <= share * left
            for held, share in ((by_address, ADDRESS_SHARE), (by_machine, MACHINE_SHARE))
        )

    def claim(self, key: Hashable, origin: Origin, amount: int = 1) -> None:
        """Ask `allows` first. A claim that does not grow stays with whoever made it."""
        holder, claimed = self._claims.get(key, (origin, 0))
        self.release(key)
        self._claims[key] = origin if amount > claimed else holder, amount
        self._count(*self._claims[key])

    def release(self, key: Hashable) -> None:
        if key in self._claims:
            holder, claimed = self._claims.pop(key)
            self._count(holder, -claimed)

    def holder_of(self, key: Hashable) -> Origin:
        return self._claims[key][0]

    def _count(self, origin: Origin, amount: int) -> None:
        self._free -= amount
        for holder in (origin.address, origin):
            self._held[holder] += amount
            if not self._held[holder]:
                del self._held[holder]
