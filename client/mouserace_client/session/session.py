"""One stay in one room, by the players at this machine."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from mouserace.mazes.maze import Maze
from mouserace.problem import Problem
from mouserace.protocol import commands, events
from mouserace.protocol.events import Permission
from mouserace.protocol.message import VERSION
from mouserace.protocol.shelf import MazeNotes
from mouserace.rules.refusals import Reason
from mouserace.rules.settings import BETWEEN_RACES, RACING
from mouserace_client.play.mirror import Mirror
from mouserace_client.refusals import NONSENSE, rejection
from mouserace_client.session.challenger import Challenger
from mouserace_client.session.drafting import Drafting
from mouserace_client.session.guest_watch import GuestWatch
from mouserace_client.session.hints import Hints, heads_for_granary
from mouserace_client.session.local_player import Destination, LocalPlayer
from mouserace_client.session.pages import Pages
from mouserace_client.session.ports import LinkHandlers, Ports, Ticket
from mouserace_client.session.records import Inbox, LocalRecords
from mouserace_client.session.settings import RoomSettings

Observer = Callable[[LocalPlayer, list[events.Event]], object]
"""Is given each message, once the player's mirror has all of it."""


class SessionListener(Protocol):
    def changed(self, session: Session, *, was_refused: bool) -> None: ...
    def ended(self, session: Session, problem: Problem) -> None: ...
    def report(self, problem: Problem, player: str = "") -> None: ...


class Session:
    """Routes each link's messages. The first local player speaks for the window; the others only race."""

    def __init__(self, destination: Destination, ports: Ports, listener: SessionListener) -> None:
        self.destination = destination
        self.room = destination.room
        self.observers: list[Observer] = []
        self._ports = ports
        self._listener = listener
        self._inbox = Inbox()
        self._queued: list[commands.Command] = []
        self.instance = ""
        self.is_closed = False
        first, *self._waiting = destination.players
        self.player = LocalPlayer(*first)
        self.locals = [self.player]
        self.pages = Pages(self.player)
        self.settings = RoomSettings(self.player, ports.call_later)
        self.records = LocalRecords(self.player, ports)
        self.challenger = Challenger(self.player, self.pages)
        self.hints = Hints(self.locals)
        self.drafting = Drafting(ports)
        self.guest_watch = GuestWatch(self.player, ports.call_later)
        self._connect(self.player, take_over=destination.take_over)

    @property
    def mirror(self) -> Mirror:
        return self.player.mirror

    @property
    def state(self) -> events.State:
        assert self.mirror.state
        return self.mirror.state

    @property
    def me(self) -> events.SeatState:
        return self.state.seats[self.mirror.seat]

    @property
    def seats(self) -> set[int]:
        return {local.mirror.seat for local in self.locals}

    @property
    def racing(self) -> list[LocalPlayer]:
        """Those at this machine whose mice are still running."""
        return [local for local in self.locals if local.mirror.is_racing]

    @property
    def is_alone(self) -> bool:
        return all(seat.id in self.seats or seat.level for seat in self.state.seats.values())

    @property
    def is_one_person(self) -> bool:
        """Alone, and with no second player at this machine either."""
        return self.is_alone and len(self.locals) == 1

    @property
    def giving_up_shows_the_way(self) -> bool:
        """True for one person in a single race, once there is nothing left to gather."""
        settings = self.mirror.settings
        is_single_race = settings.races == 1 and not settings.rules.is_scored
        return self.is_one_person and is_single_race and heads_for_granary(self.mirror)

    @property
    def is_in_a_cup(self) -> bool:
        """Whether anyone here has raced, or is racing, in a cup that is not over."""
        cup = self.state.cup
        racers = {*self.mirror.racers, *(standing.seat for standing in cup.standings)}
        return cup.races > 1 and not cup.is_over and not racers.isdisjoint(self.seats)

    @property
    def race_key(self) -> str:
        """Tells the current race from every other, on any server."""
        return f"{self.instance}/{self.mirror.race_id}"

    def may(self, permission: Permission) -> bool:
        return permission not in self.mirror.you.may_not

    def if_may[T](self, permission: Permission, action: T) -> T | None:
        """For a control, which is greyed out if it has no action."""
        return action if self.may(permission) else None

    def send(self, command: commands.Command) -> None:
        self.player.send(command)

    def send_from_each(self, command: commands.Command) -> None:
        for local in self.locals:
            local.send(command)

    def send_between_races(self, *queued: commands.Command) -> None:
        """Now, or as soon as the room is between races."""
        self._queued += queued
        if self.mirror.state and self.state.phase in BETWEEN_RACES:
            while self._queued:
                self.send(self._queued.pop(0))

    def use_maze(self, maze: Maze, notes: MazeNotes | None = None) -> None:
        """Make it the room's maze. If we are racing alone, end that race first."""
        if self.state.phase in RACING and self.is_alone:
            self.send(commands.EndRace())
            self.send_between_races(commands.ToLobby(), commands.SetMaze(maze, notes))
        else:
            self.pages.leave_results()
            self.pages.close_shelf()
            self.send(commands.SetMaze(maze, notes))

    def set_password(self, password: str) -> None:
        self.send(commands.SetPassword(password))
        self.destination = replace(self.destination, room_password=password)  # for a second player

    def add_player(self, name: str, token: str = "") -> None:
        self.locals.append(LocalPlayer(name, token, self.player))
        self._connect(self.locals[-1])

    def remove_player(self, local: LocalPlayer) -> None:
        if local in self.locals:
            self.locals.remove(local)
        if local.link:
            local.link.close()

    def close(self) -> None:
        """The players and their mirrors stay, because a screen may be drawn once more."""
        self.drafting.write()
        self.is_closed = True
        for local in self.locals:
            if local.link:
                local.link.close()

    def ticket(self) -> Ticket:
        to, seats = self.destination, [(local.name, local.token) for local in self.locals]
        return Ticket(str(to.address), self.room, seats, to.is_private)

    def _connect(self, local: LocalPlayer, *, take_over: bool = False) -> None:
        to = self.destination
        hello = commands.Hello(
            VERSION, local.name, to.password, to.room_password, local.token, take_over=take_over
        )
        handlers = LinkHandlers(
            on_events=lambda message, now: self._inbox.put(partial(self._receive, local, message, now)),
            on_drop=partial(self._note_drop, local),
            on_failure=partial(self._fail, local),
        )
        local.link = self._ports.network.connect(to.address, self.room, hello, local.clock, handlers)

    def _note_drop(self, local: LocalPlayer) -> None:
        local.is_down = True

    def _fail(self, local: LocalPlayer, problem: Problem) -> None:
        if self.is_closed or local not in self.locals:
            return
        if local is self.player:
            self._listener.ended(self, problem)
        else:
            self.remove_player(local)
            self._listener.report(problem, local.name)

    def _receive(self, local: LocalPlayer, message: list[events.Event], now: int) -> None:
        """Results wait for the disk, so that none that was shown can be lost."""
        recorded = next((event for event in message if isinstance(event, events.Recorded)), None)
        if recorded is None or local is not self.player:
            self._apply(local, message, now)
            return
        seats = {event.seat for event in message if isinstance(event, events.Welcome)}  # in a reopened window
        release = self._inbox.hold()
        self._inbox.put(partial(self._apply, local, message, now))
        self.records.store(recorded.replay, release, seats=self.seats | seats)

    def _apply(self, local: LocalPlayer, message: list[events.Event], now: int) -> None:
        if self.is_closed or local not in self.locals or not message:
            return
        try:
            for event in message:
                local.receive(event, now)
        except ValueError:
            self._fail(local, Problem(NONSENSE))
            return
        refusals = [e for e in message if isinstance(e, events.Refused) and _is_shown_to_player(e)]
        if isinstance(welcome := message[0], events.Welcome):
            self._take_welcome(local, welcome)
        if local is self.player:
            self._update_from_message(message, was_refused=bool(refusals))
        local.brush.follow(message)
        self._listener.changed(self, was_refused=bool(refusals))
        for observer in self.observers:
            observer(local, message)
        for refusal in refusals:
            self._listener.report(rejection(refusal.code), "" if local is self.player else local.name)

    def _take_welcome(self, local: LocalPlayer, welcome: events.Welcome) -> None:
        local.token, local.is_down = welcome.token, False
        if local is not self.player:
            return
        is_new_instance = self.instance not in ("", welcome.instance)
        self.room, self.instance = welcome.room, welcome.instance
        if is_new_instance and self.drafting.unsaved and not self.state.settings.keep_maze:
            self._queued.append(commands.SetMaze(self.drafting.unsaved))  # the server lost it in a restart
        self.settings.forget_changes()
        self.pages.ask_for_maze()
        # The others join after the first player, who thus owns a new room and is the only one refused.
        while self._waiting:
            self.add_player(*self._waiting.pop(0))

    def _update_from_message(self, message: list[events.Event], *, was_refused: bool) -> None:
        for event in message:
            if isinstance(event, events.Shown):
                self.drafting.switch_to(event.maze)
            elif isinstance(event, events.Painted) and self.pages.current == "editor" and self.mirror.maze:
                self.drafting.keep(self.mirror.maze)
        if was_refused:
            self.settings.forget_changes()
        self.records.follow(self.race_key)
        self.hints.follow(self.race_key)
        self.settings.follow_state()
        self.pages.follow_state()
        self.guest_watch.follow_state()
        self.challenger.follow_state()
        self.send_between_races()
        for other in self.locals[1:]:
            if self.state.owner == other.mirror.seat and any(isinstance(e, events.Changed) for e in message):
                other.send(commands.HandOver(self.me.id))  # the window's controls are the first player's


def _is_shown_to_player(refusal: events.Refused) -> bool:
    """Not for a step, which is simply corrected, nor for a pause or an ending that came too late."""
    is_late = refusal.code == Reason.WRONG_PHASE and refusal.command in ("pause", "end_race", "give_up")
    return refusal.command != "step" and not is_late
