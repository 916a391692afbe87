"""One player: their mirror of the room, and their own mouse, which moves before the server agrees."""

from collections import deque
from collections.abc import Callable
from typing import Protocol

from mouserace.bots.outlook import Outlook, as_things
from mouserace.mazes.maze import Direction, Maze
from mouserace.mazes.pieces import slide_of, square_of
from mouserace.protocol import commands, events
from mouserace.protocol.commands import Command, Step
from mouserace.rules.clock import FOR_EVER, SECOND, RaceClock
from mouserace.rules.movement import MAX_AHEAD, MAX_DELAY, STAND_EVERY
from mouserace.rules.things import Thing
from mouserace_client.play.mirror import Mirror
from mouserace_client.play.server_clock import ServerClock

MAX_CATCH_UP = 5 * SECOND
"""How far back a player who was held up may stamp steps. It bounds the work of one `drive`."""


class Driver(Protocol):
    """Whatever decides where a mouse goes: keys, or a bot's pilot."""

    def next_step(self, maze: Maze, pose: int, earliest: int, time: int) -> tuple[Direction, int] | None:
        """A direction and its stamp, which lies from `earliest` to `time`; or None to stay for now."""


class Player:
    """Predicts its own mouse with the server's step rule, and puts it right when the server answers."""

    def __init__(self, send: Callable[[Command], object]) -> None:
        self.send = send
        self.mirror = Mirror()
        self.clock = ServerClock()
        self.pose: int | None = None
        """Where our mouse is, counting steps that the server has yet to confirm."""
        self._welcome: tuple[str, str, int] | None = None
        self._race: int | None = None
        self._race_clock: RaceClock | None = None
        self._has_said_loaded = False
        self._unconfirmed: deque[Step] = deque()
        self._seq = self._confirmed_seq = self._free_at = 0
        self._told_until = 0
        """The race time up to which we have told the server all that our mouse did."""

    @property
    def square(self) -> int | None:
        return None if self.pose is None else square_of(self.pose)

    def receive(self, event: events.Event, now: int) -> None:
        """`now` is the local time at which the event arrived."""
        if isinstance(event, events.Welcome) and self._welcome != (event.instance, event.token, event.seat):
            self._welcome, self.mirror = (event.instance, event.token, event.seat), Mirror()
            self._begin(None)
        edition = self.mirror.edition
        self.mirror.apply(event)
        match event:
            case events.Moves():
                if answers := sum(seat == self.mirror.seat for seat, _ in event.squares):
                    self._correct(self._confirmed_seq + answers, now)
            case events.Mice():
                self._correct(event.seq, now)
            case events.Welcome():
                self.clock.restart(event.now, now)
                self._has_said_loaded, self._told_until = False, 0
                for step in self._unconfirmed:  # the server ignores those that it has had
                    self.send(step)
            case events.State() | events.Changed():
                self._follow_phase()
            case events.Shown() if event.edition != edition:
                self.pose = None
            case events.Pong():
                self.clock.measure(event.sent, event.now, now)

    def race_time(self, now: int) -> int:
        state = self.mirror.state
        return state.race.clock.read(now + self.clock.offset) if state and state.race else 0

    def is_clock_running(self, now: int) -> bool:
        state = self.mirror.state
        return bool(state and state.race and state.race.clock.is_running(now + self.clock.offset))

    def may_move(self, now: int) -> bool:
        racer = self.mirror.racer
        return racer is not None and self.is_clock_running(now) and self.race_time(now) >= racer.gait.wait

    def use_trick(self, facing: Direction) -> None:
        if (race := self.mirror.race_id) is not None:
            self.send(commands.UseTrick(race, int(facing)))

    def outlook(self, maze: Maze, pose: int, time: int) -> Outlook:
        """For a bot that drives this player."""
        mirror, me = self.mirror, self.mirror.racer
        assert me

        def look() -> list[Thing]:
            rivals = ((mirror.racers[seat], square) for seat, square in mirror.squares.items())
            return [*mirror.things.values(), *as_things(me, rivals, time)]

        unconfirmed = list(map(square_of, self._predicted()[1:])) if me.load else []
        return Outlook(maze, pose, time, me, mirror.is_foggy, look, unconfirmed)

    def drive(self, driver: Driver, now: int) -> list[int]:
        """Take every step that is due, and return the poses that they led to."""
        state, maze, racer = self.mirror.state, self.mirror.ground, self.mirror.racer
        if not (state and state.race and maze and racer and racer.outcome == "racing"):
            return []
        if self.pose is None or not self.is_clock_running(now):
            return []
        time = self.race_time(now)
        if state.race.limit is not None:
            time = min(time, state.race.limit)
        taken, gait = [], racer.gait
        self._free_at = max(self._free_at, gait.wait, time - MAX_CATCH_UP)
        while self._free_at <= time and not gait.is_home(maze, self.pose):
            if (slide := slide_of(self.pose)) is None:
                choice = driver.next_step(maze, self.pose, self._free_at, time)
            else:
                choice = Direction(slide), self._free_at
            if choice is None or (pose := gait.move(maze, self.pose, choice[0])) is None:
                break
            self._seq += 1
            step = Step(state.race.id, self._seq, int(choice[0]), choice[1])
            self.pose, self._free_at = pose, gait.free_after(step.stamp)
            self._told_until = step.stamp
            self._unconfirmed.append(step)
            self.send(step)
            taken.append(pose)
        return taken

    def stand(self, now: int) -> None:
        """After `drive`. The server must not take silence for standing still, so we say when we are."""
        race = self.mirror.state and self.mirror.state.race
        if not (race and self.mirror.is_racing):
            return
        time = min(self.race_time(now), FOR_EVER if race.limit is None else race.limit)
        has_stopped = time == race.limit or not self.is_clock_running(now)
        if time >= self._told_until + (1 if has_stopped else STAND_EVERY):
            self._told_until = time
            self.send(commands.Stand(race.id, time))

    def _follow_phase(self) -> None:
        state = self.mirror.state
        assert state
        if self.mirror.race_id != self._race:
            self._begin(self.mirror.race_id)
        if state.race and (racer := self.mirror.racer) and state.race.clock != self._race_clock:
            # Steps stamped far beyond where the clock stopped are refused, and must not hold up later ones.
            self._race_clock, stopped_at = state.race.clock, state.race.clock.at
            self._free_at = min(self._free_at, racer.gait.free_after(stopped_at + MAX_DELAY + MAX_AHEAD))
            self._told_until = max(0, min(self._told_until, stopped_at))
        if state.phase == "preparing" and state.race and not self._has_said_loaded:
            self._has_said_loaded = True
            self.send(commands.Loaded(state.race.id))
        elif state.phase == "results":  # steps that came too late will never be answered
            self._unconfirmed.clear()
            self.pose = self.mirror.pose_of(self.mirror.seat)

    def _begin(self, race: int | None) -> None:
        self._race, self.pose, self._has_said_loaded = race, None, False
        self._seq = self._confirmed_seq = self._free_at = self._told_until = 0
        self._unconfirmed.clear()

    def _correct(self, seq: int, now: int) -> None:
        """The server has handled our steps up to `seq`. Start from its pose, and take later ones again."""
        racer = self.mirror.racer
        if racer is None or self.mirror.seat not in self.mirror.squares:
            return
        self._confirmed_seq = seq
        if seq > self._seq:  # an earlier window took steps from this seat, perhaps a moment ago
            self._seq, self._free_at = seq, racer.gait.free_after(self.race_time(now))
        while self._unconfirmed and self._unconfirmed[0].seq <= seq:
            self._unconfirmed.popleft()
        self.pose = self._predicted()[-1]

    def _predicted(self) -> list[int]:
        """The server's pose for our mouse, and then where each unconfirmed step leads."""
        maze, racer, pose = self.mirror.ground, self.mirror.racer, self.mirror.pose_of(self.mirror.seat)
        if maze is None or racer is None or pose is None:
            return []
        poses, gait = [pose], racer.gait
        for step in self._unconfirmed:
            onward = None if step.stamp < gait.void_until else gait.move(maze, poses[-1], step.direction)
            poses.append(poses[-1] if onward is None else onward)
        return poses
