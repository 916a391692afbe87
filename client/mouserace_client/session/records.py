"""This machine's records during a stay: the ghost, who has seen a route, and storing each race."""

from collections.abc import Callable
from functools import partial

from mouserace.mazes.maze import Maze
from mouserace.protocol import commands, events
from mouserace.storage.replay import Replay
from mouserace_client.play.player import Player
from mouserace_client.play.tracks import Ghost
from mouserace_client.session.ports import Ports

STORE_WAIT_S = 2


class LocalRecords:
    """Follows the first local player's mirror, and keeps the records in step with it."""

    def __init__(self, player: Player, ports: Ports) -> None:
        self._player = player
        self._ports = ports
        self.ghost: Ghost | None = None
        self.replay: Replay | None = None
        """Of the race whose results are up."""
        self._race: int | None = None
        self._hinted_edition: int | None = None
        self._hinted_maze: Maze | None = None
        """The latest edit of the hinted maze, until it too is marked on disk."""

    def follow(self, message: list[events.Event], *, has_sniffed: bool) -> None:
        """After each message. `has_sniffed` is for any player at this machine."""
        mirror = self._player.mirror
        assert mirror.state and mirror.me
        is_new_link = isinstance(message[0], events.Welcome)  # what we last said may have been lost
        if is_new_link or mirror.race_id != self._race:
            self._begin_race()
        if mirror.state.phase in ("lobby", "preparing", "countdown"):
            self.replay = None
        if is_new_link or mirror.edition != self._hinted_edition:
            self.mark_drawing()
            self._hinted_edition = None
        results, is_raced_maze = mirror.state.results, bool(mirror.squares)
        rows = results.rows if results and is_raced_maze else []
        is_marked = any(row.hinted and row.entrant.seat == mirror.seat for row in rows)
        is_hinted = has_sniffed or is_marked or (mirror.state.hints_open and mirror.me.asked)
        if mirror.is_foggy:
            return
        if self._hinted_edition is not None:
            self._hinted_maze = mirror.maze
        elif is_hinted:
            self._hinted_edition, self._hinted_maze = mirror.edition, mirror.maze
            self.mark_drawing()

    def mark_drawing(self) -> None:
        if self._hinted_maze:
            self._ports.storage.mark_route_seen(self._hinted_maze)
        self._hinted_maze = None

    def store(self, packed: bytes, release: Callable[[], None], *, seats: set[int]) -> None:
        """Calls `release` when the race is on disk, or the disk has had long enough."""

        def stored(replay: Replay) -> None:
            self.replay = replay
            release()

        self._ports.storage.store_race(packed, seats, stored)
        self._ports.call_later(STORE_WAIT_S, release)

    def _begin_race(self) -> None:
        mirror, storage = self._player.mirror, self._ports.storage
        self._race, self.ghost, state = mirror.race_id, None, mirror.state
        if state and state.race and mirror.maze and not state.settings.fog and state.phase != "results":
            storage.has_seen_route(mirror.maze, partial(self._report_route_seen, state.race.id))
            if (racer := mirror.racer) and not state.settings.is_live:
                take = partial(self._take_ghost, state.race.id)
                storage.load_ghost(racer.entrant.name, mirror.maze, state.settings, take)

    def _report_route_seen(self, race: int, has_seen_route: bool) -> None:
        if has_seen_route:
            self._player.send(commands.SawRoute(race))

    def _take_ghost(self, race: int, ghost: Ghost | None) -> None:
        if race == self._race:
            self.ghost = ghost
