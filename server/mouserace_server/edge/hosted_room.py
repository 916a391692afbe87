"""A room with its connected players, its timer and its jobs."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from mouserace.protocol import commands
from mouserace.protocol.events import Pong
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.refusals import Reason, Refusal
from mouserace_server.edge.channel import RoundTrips
from mouserace_server.edge.clock import Clock, Timer, Watchdog
from mouserace_server.edge.metrics import Metrics
from mouserace_server.edge.peer import MSGPACK, TIMED_PING, Peer
from mouserace_server.edge.scheduler import Scheduler, Turn
from mouserace_server.room import joining
from mouserace_server.room.checkpoints import pack_checkpoint
from mouserace_server.room.commands import handle
from mouserace_server.room.jobs import Build, Cancellable, Job, Work
from mouserace_server.room.phases import Racing
from mouserace_server.room.quota import Quota
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat
from mouserace_server.room.views import Audience, Viewer

SAVE_AFTER = 100 * MILLISECOND
LONGEST_BREAK = 2 * 3600 * SECOND
"""How long a room is kept while all its players are away."""
CUP_KEPT = 30 * 60 * SECOND
"""How long a room that all its players have left keeps a cup for them to come back to."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Services:
    """What the rooms of one server share."""

    clock: Clock
    work: Work
    scheduler: Scheduler
    watchdog: Watchdog
    connections: Quota
    metrics: Metrics


class HostedRoom:
    """Feeds a room, and does what it asks for. A fault in it closes this room and no other."""

    def __init__(self, room: Room, services: Services, on_close: Callable[[str], None]) -> None:
        self.room = room
        self.services = services
        self.audience = Audience(room)
        self.connected: dict[Seat, SeatConnection] = {}
        self.idle_turns: list[Turn] = []
        """The next turns of those who have been told everything. News puts them in the queue."""
        self.is_closed = False
        self.deserted_since: int | None = None
        """Set while nobody is connected."""
        self._on_close = on_close
        self._build: Cancellable | None = None
        self._timer: Timer | None = None
        self._timer_for: int | None = None
        self._save_timer: Timer | None = None
        self._saved_hash: int | None = None

    def connect(self, peer: Peer, token: str, take_seat: Callable[[], Seat]) -> None:
        """Raises a Refusal if the player is not let in."""
        try:
            seat = take_seat()
            if stale := self.connected.get(seat):
                stale.dismiss(Reason.REPLACED)
            viewer = Viewer(seat, token, peer.codec.frame_of, wants_replays=peer.codec is MSGPACK)
            self.connected[seat] = SeatConnection(self, peer, viewer)
            self.idle_turns.append(self.connected[seat].take_turn)
            self.save_soon()
        except Refusal:
            raise
        except Exception as error:
            self.fail()
            raise Refusal(Reason.ROOM_FAULT) from error
        finally:
            self.run(self.room.advance)  # after a refusal, this frees a room that was made for the player

    def run[*Arguments](self, action: Callable[[*Arguments, int], object], *arguments: *Arguments) -> None:
        """Calls `action` with the time as its last argument, then sees to the room's jobs, timer and news."""
        room, now = self.room, self.services.clock.now()
        self.services.watchdog.note_awake(now)
        if self.is_closed:
            return
        try:
            news_before = room.news.end
            if isinstance(refused := action(*arguments, now), Reason):
                self.services.metrics.refusals[refused] += 1
            if room.news.updated_at > news_before:
                self._follow_update(now)
            if self.idle_turns and room.news.end > news_before:
                turns, self.idle_turns = self.idle_turns, []
                self.services.scheduler.queue(turns)
        except Exception:
            self.fail()

    def save_soon(self) -> None:
        if self._save_timer is None and not self.is_closed:
            self._save_timer = self.services.clock.call_later(SAVE_AFTER, self._save)

    def close(self, reason: Reason, *, keeps_cup: bool = False) -> None:
        if self.is_closed:
            return
        room = self.room
        is_interrupted = (
            room.race is not None and not room.race.is_over
        )  # then even a last round is run again
        is_kept = keeps_cup and (
            self._has_points_to_keep()
            or room.drawing.is_drawn
            or (is_interrupted and room.series.has_points_at_stake)
        )
        if is_kept:
            self._save()
        elif self._saved_hash is not None:
            self.services.work.save_room(room.name, None)
        self.is_closed, now = True, self.services.clock.now()
        if reason != Reason.ROOM_FAULT and (job := room.break_off(now, is_run_again=is_kept)):
            self.services.work.archive(job, lambda _recording, _stored: None)
        # The build is cancelled too, or rooms made and left at speed would fill the workers' queue.
        for pending in filter(None, (self._timer, self._save_timer, self._build)):
            pending.cancel()
        for seat, connection in list(self.connected.items()):
            connection.dismiss(seat.removed_for or reason)
        self._on_close(room.name)

    def fail(self) -> None:
        log.exception("Room %r failed and is being closed.", self.room.name)
        self.close(Reason.ROOM_FAULT)

    def _follow_update(self, now: int) -> None:
        room, closes_at = self.room, self._closes_at(now)
        while room.jobs:  # first, or a race that the last player's leaving has ended would not be stored
            self._start(room.jobs.pop(0))
        if closes_at is not None and now >= closes_at:
            self.close(Reason.SHUTTING_DOWN)
            return
        deadline = min((due for due in (room.deadline, closes_at) if due is not None), default=None)
        if not isinstance(room.phase, Racing):  # ticks change nothing that is saved
            self.save_soon()
        if deadline != self._timer_for:
            if self._timer:
                self._timer.cancel()
            self._timer, self._timer_for = None, deadline
            if deadline is not None:
                # A millisecond late rather than a hair early, which would only mean setting it again.
                self._timer = self.services.clock.call_later(deadline - now + MILLISECOND, self._on_deadline)

    def _has_points_to_keep(self) -> bool:
        return self.room.series_after_race().has_points_at_stake

    def _closes_at(self, now: int) -> int | None:
        seats = [seat for seat in self.room.seats if seat.level is None]
        if any(seat.is_connected for seat in seats):
            self.deserted_since = None
            return None
        self.deserted_since = self.deserted_since or now
        return self.deserted_since + (LONGEST_BREAK if seats else CUP_KEPT * self._has_points_to_keep())

    def _on_deadline(self) -> None:
        self._timer_for = None
        self.run(self.room.advance)

    def _start(self, job: Job) -> None:
        room, work = self.room, self.services.work
        if isinstance(job, Build):
            self._build = work.build(job, lambda answer: self.run(room.built, job, answer))
        else:
            self._save()
            work.archive(job, lambda recording, stored: self.run(room.archived, job, recording, stored))

    def _save(self) -> None:
        if self._save_timer:
            self._save_timer.cancel()
        self._save_timer, checkpoint = None, pack_checkpoint(self.room)
        if hash(checkpoint) != self._saved_hash:
            self._saved_hash = hash(checkpoint)
            self.services.work.save_room(self.room.name, checkpoint)


class SeatConnection:
    """A seat with a connection. Its commands go to the room, and its turn sends it what it has missed."""

    def __init__(self, hosted: HostedRoom, peer: Peer, viewer: Viewer) -> None:
        self._hosted = hosted
        self._services = services = hosted.services
        self._peer = peer
        self._viewer = viewer
        self._seat = viewer.seat
        self._has_missed_turn = False
        self._told_at = 0
        self._round_trips = RoundTrips()
        self.ping_ms = 0
        peer.handler = self
        services.connections.claim(self, self._seat.origin)

    def handle_command(self, command: commands.Command, now: int) -> None:
        hosted = self._hosted
        if type(command) is commands.Ping:
            # Out of turn, or the wait would pass for network delay and skew the client's clock.
            self.ping_ms = command.round_trip_ms
            pings = [(seat.id, connection.ping_ms) for seat, connection in hosted.connected.items()]
            self._peer.write(self._viewer.pack([Pong(command.sent, now, pings)]))
            return
        if type(command) is commands.Step:
            self._services.metrics.steps += 1
        elif type(command) is not commands.Stand:
            hosted.save_soon()
        hosted.run(handle, hosted.room, self._seat, command)

    def take_turn(self) -> None:
        hosted, peer = self._hosted, self._peer
        if peer.handler is not self:
            return
        if self._seat.removed_for:
            self.dismiss(self._seat.removed_for)
            return
        if peer.is_backed_up:
            self._has_missed_turn = True
            return
        now, workshop = self._services.clock.now(), hosted.room.workshop
        if workshop and (rest := self._told_at + workshop.rest_for(self._seat) - now) > 0:
            self._services.clock.call_later(rest, partial(self._services.scheduler.queue, [self.take_turn]))
            return
        self._told_at = now
        try:
            frame = hosted.audience.catch_up(self._viewer, now)
        except Exception:
            hosted.fail()
            return
        hosted.idle_turns.append(self.take_turn)
        if len(hosted.idle_turns) == len(hosted.connected):
            hosted.room.news.forget()
        if frame:
            # The host's own messages never cross the air.
            is_timed = not self._seat.host and self._services.scheduler.channel.should_ping(
                self._round_trips, now
            )
            peer.write(frame + TIMED_PING if is_timed else frame)

    def answered(self, now: int) -> None:
        self._services.scheduler.channel.answered(self._round_trips, now)

    def drained(self) -> None:
        if self._has_missed_turn:
            self._has_missed_turn = False
            self._services.scheduler.queue([self.take_turn])

    def hung_up(self, *, said_goodbye: bool) -> None:
        self._detach()
        self._hosted.save_soon()
        if self._seat.id in self._hosted.room.seats:
            self._hosted.run(joining.leave if said_goodbye else joining.drop, self._hosted.room, self._seat)

    def dismiss(self, reason: Reason) -> None:
        self._detach()
        self._peer.refuse(reason, final=True)

    def _detach(self) -> None:
        self._peer.handler = None
        del self._hosted.connected[self._seat]
        self._hosted.idle_turns = [turn for turn in self._hosted.idle_turns if turn != self.take_turn]
        self._services.connections.release(self)
