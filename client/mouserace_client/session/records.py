"""This machine's records during a stay: the ghost, and storing each race before its results show."""

from collections.abc import Callable
from functools import partial

from mouserace.storage.replay import Replay
from mouserace_client.play.player import Player
from mouserace_client.play.tracks import Ghost, Track
from mouserace_client.session.ports import Ports

STORE_WAIT_S = 2


Delivery = Callable[[], None]


class Inbox:
    """Holds a room's messages back, in order, while a race is being stored."""

    def __init__(self) -> None:
        self._held: list[Delivery] | None = None

    def put(self, deliver: Delivery) -> None:
        if self._held is None:
            deliver()
        else:
            self._held.append(deliver)

    def hold(self) -> Callable[[], None]:
        """Everything waits until what this returns is first called."""
        held = self._held = self._held or []

        def release() -> None:
            if self._held is held:
                self._held = None
                for waiting in held:
                    self.put(waiting)

        return release


class LocalRecords:
    """Follows the first local player's mirror, and keeps the records in step with it."""

    def __init__(self, player: Player, ports: Ports) -> None:
        self._player = player
        self._ports = ports
        self.ghost: Ghost | None = None
        self.replay: Replay | None = None
        """The replay of the race whose results are on screen."""
        self._race = ""

    def follow(self, race_key: str) -> None:
        """Call this after each message."""
        mirror = self._player.mirror
        assert mirror.state
        if mirror.state.phase in ("lobby", "preparing", "countdown"):
            self.replay = None
        if race_key == self._race:
            return
        self._race, self.ghost, settings = race_key, None, mirror.settings
        if (dare := mirror.state.dare) and mirror.maze:
            self.ghost = Ghost(Track(mirror.maze.cols, dare.poses, dare.steps, dare.pace), dare.time)
        elif mirror.racer and mirror.maze and not (settings.fog or settings.is_live or mirror.state.results):
            take = partial(self._take_ghost, race_key)
            self._ports.storage.load_ghost(mirror.racer.entrant.name, mirror.maze, settings, take)

    def store(self, packed: bytes, release: Callable[[], None], *, seats: set[int]) -> None:
        """Calls `release` when the race is on disk, or the disk has had long enough."""

        def stored(replay: Replay) -> None:
            self.replay = replay
            release()

        self._ports.storage.store_race(packed, seats, stored)
        self._ports.call_later(STORE_WAIT_S, release)

    def _take_ghost(self, race: str, ghost: Ghost | None) -> None:
        if race == self._race:
            self.ghost = ghost
