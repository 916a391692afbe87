"""One stay in one room, by the one or two players at this keyboard."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any

import pyglet
from msgspec.structs import replace

from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.problem import Problem
from mouserace.protocol import commands, events
from mouserace.protocol.message import VERSION
from mouserace.rules.settings import Settings
from mouserace.storage.records import Records
from mouserace.storage.replay import Replay, unpack_replay
from mouserace_client.home.tickets import Ticket
from mouserace_client.language import _
from mouserace_client.net.address import Address
from mouserace_client.net.link import NONSENSE, Dropped, Link
from mouserace_client.play.mirror import Mirror
from mouserace_client.play.player import Player
from mouserace_client.refusals import rejection
from mouserace_client.window.room.drafting import Drafting
from mouserace_client.window.room.inbox import Inbox
from mouserace_client.window.room.scene import Scene

if TYPE_CHECKING:
    from mouserace_client.window.app import App

STORE_WAIT_S = 2
ECHO_WAIT_S = 1


@dataclass(frozen=True)
class Destination:
    address: Address
    room: str
    name: str | None = None
    """None is the remembered name."""
    password: str = ""
    room_password: str = ""
    take_over: bool = False
    is_private: bool = False


@dataclass(eq=False)
class Local:
    """A player at this keyboard."""

    name: str
    player: Player
    token: str = ""
    is_down: bool = False
    link: Future[None] | None = None


class Session:
    def __init__(
        self,
        app: "App",
        destination: Destination,
        on_state: Callable[["Session"], object],
        on_end: Callable[["Session", Problem], object],
    ) -> None:
        self._app = app
        self.destination = destination
        self.room = destination.room
        self.guest_addresses: tuple[str, ...] = ()
        self._on_state = on_state
        self._on_end = on_end
        self._view = secrets.token_hex(8)
        self._inbox = Inbox()
        self._wanted: tuple[Settings, float] | None = None
        self._lost_drawing: Maze | None = None
        self.locals: list[Local] = []
        self.scene = Scene(app, self.locals)
        self.drafting = Drafting(app.background)
        self.replay: Replay | None = None
        self.is_editing = False
        self.has_left_results = False
        self.is_about_to_start = False
        self.between_races: list[commands.Command] = []
        """To be sent as soon as the room is between races."""

    @property
    def player(self) -> Player:
        return self.locals[0].player

    @property
    def mirror(self) -> Mirror:
        return self.player.mirror

    @property
    def state(self) -> events.State:
        assert self.mirror.state
        return self.mirror.state

    @property
    def me(self) -> events.SeatState:
        assert self.mirror.me
        return self.mirror.me

    @property
    def seats(self) -> set[int]:
        return {local.player.mirror.seat for local in self.locals}

    @property
    def racing(self) -> list[Player]:
        """Those at this keyboard whose mice are still running."""
        return [local.player for local in self.locals if local.player.mirror.is_racing]

    @property
    def has_chat(self) -> bool:
        return not (self.state.classroom or self.destination.is_private)

    @property
    def is_owner(self) -> bool:
        return self.state.owner == self.me.id

    @property
    def leads(self) -> bool:
        return self.is_owner and (self.me.host or not self.state.classroom)

    @property
    def may_edit(self) -> bool:
        state = self.state
        return not state.settings.fog and (self.leads or (state.settings.guests_edit and not state.classroom))

    @property
    def may_ask_for_hints(self) -> bool:
        settings = self.state.settings
        return (
            settings.hints and not settings.fog and (settings.keep_maze or self.state.phase in events.RACING)
        )

    @property
    def is_alone(self) -> bool:
        return all(seat.id in self.seats or seat.level for seat in self.state.seats)

    @property
    def is_one_person(self) -> bool:
        """Alone, and with no second player at the keyboard either."""
        return self.is_alone and len(self.locals) == 1

    @property
    def settings(self) -> Settings:
        """Ours until the server echoes them, so that two quick changes both count."""
        is_recent = self._wanted and perf_counter() < self._wanted[1]
        return self._wanted[0] if self._wanted and is_recent else self.state.settings

    def send(self, command: commands.Command) -> None:
        self.player.send(command)

    def send_from_each(self, command: commands.Command) -> None:
        for local in self.locals:
            local.player.send(command)

    def configure(self, **changes: Any) -> None:
        self._wanted = replace(self.settings, **changes), perf_counter() + ECHO_WAIT_S
        self.send(commands.Configure(self._wanted[0]))

    def setter(self, name: str) -> Callable[[object], None] | None:
        """What changes one of the settings or a part of their recipe, or None if that is not for us to do."""
        change = self.change_recipe if name in Recipe.__struct_fields__ else self.configure
        return (lambda value: change(**{name: value})) if self.leads else None

    def change_recipe(self, **changes: Any) -> None:
        if self.settings.keep_maze:
            self._app.tell(
                _("A new maze takes the place of the one on show. Undo, in the editor, brings it back.")
            )
        self.configure(recipe=replace(self.settings.recipe, **changes))

    def seat(self, name: str, token: str = "") -> None:
        """Add a player at this keyboard."""
        background, to = self._app.background, self.destination
        hello = commands.Hello(VERSION, name, to.password, to.room_password, token, view=self._view)
        local = Local(name, Player(lambda command: background.loop.call_soon_threadsafe(link.send, command)))
        link = Link(
            to.address,
            self.room,
            replace(hello, take_over=to.take_over and not self.locals),
            lambda event, now: background.post(partial(self._receive, local, event, now)),
        )
        self.locals.append(local)
        local.link = background.on_network(link.run(), failed=partial(self._fail, local))

    def unseat(self, local: Local) -> None:
        self.locals.remove(local)
        if local.link:
            local.link.cancel()

    def close(self) -> None:
        self.drafting.write()
        for local in list(self.locals):
            self.unseat(local)

    def ticket(self) -> Ticket:
        to, seats = self.destination, [(local.name, local.token) for local in self.locals]
        return Ticket(str(to.address), self.room, seats, to.is_private)

    def _fail(self, local: Local, problem: Problem) -> None:
        if self.locals[:1] == [local]:
            self._on_end(self, problem)
        elif local in self.locals:
            self.unseat(local)
            self._app.report(problem)

    def _receive(self, local: Local, event: events.Event | Dropped, now: int) -> None:
        if isinstance(event, Dropped):
            local.is_down = True
        else:
            self._inbox.put(local, event, partial(self._apply, local, event, now))

    def _apply(self, local: Local, event: events.Event, now: int) -> None:
        if local not in self.locals:
            return
        try:
            local.player.receive(event, now)
        except ValueError:
            self._fail(local, Problem(NONSENSE))
        else:
            self.scene.take(local, event)
            self._react(local, event)

    def _react(self, local: Local, event: events.Event) -> None:
        match event:
            case events.Welcome():
                self.guest_addresses = () if self.destination.address.secure else event.addresses
                if local is self.locals[0] and local.token not in ("", event.token):
                    self._begin_again()
                local.token, local.is_down, self.room = event.token, False, event.room
            case events.State():
                if local is self.locals[0]:
                    self._take_state(event)
                self._on_state(self)
            case _ if local is not self.locals[0]:
                pass
            case events.Shown():
                self.drafting.turn_to(event.maze)
            case events.Painted() if self.is_editing and self.mirror.maze:
                self.drafting.keep(self.mirror.maze)
            case events.Recorded():
                self._store(event.replay)
            case events.Refused() if event.command != commands.Step.type_name():
                self._wanted, self.is_about_to_start = None, False
                self._on_state(self)
                self._app.report(rejection(event.code))

    def _begin_again(self) -> None:
        """Our seat is gone, as after a restart of the server, and the room's maze with it."""
        self.scene.clear()
        self._lost_drawing = self.drafting.unsaved

    def _take_state(self, state: events.State) -> None:
        if self._lost_drawing and not state.settings.keep_maze:
            self.between_races.append(commands.SetMaze(self._lost_drawing))
        self._lost_drawing = None
        for second in self.locals[1:]:
            if state.owner == second.player.mirror.seat:  # the window's controls are the first player's
                second.player.send(commands.HandOver(self.me.id))
        if self._wanted and self._wanted[0] == state.settings:
            self._wanted = None
        if state.phase != "results":
            self.has_left_results, self.replay = False, None
        if state.phase in events.BETWEEN_RACES:
            while self.between_races:
                self.send(self.between_races.pop(0))
        else:
            self.is_editing &= state.race is None  # a start that is refused leaves the editors drawing
            self.is_about_to_start = False

    def _store(self, packed: bytes) -> None:
        """The results wait for the disk, so that none that was shown can be lost; but not for long."""
        release = self._inbox.hold()
        has_raced = any(local.player.mirror.racer for local in self.locals)

        def store() -> Replay:
            replay = unpack_replay(packed)
            if has_raced:
                try:
                    Records().add(replay, packed)
                except Problem as problem:
                    self._app.background.post(partial(self._app.report, problem))
            return replay

        def keep(replay: Replay) -> None:
            self.replay = replay
            release()

        self._app.background.on_disk(store, keep)
        pyglet.clock.schedule_once(lambda dt: self._app.background.post(release), STORE_WAIT_S)
