"""Getting into and out of rooms: solo, hosting, joining, and coming back after a crash."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from mouserace.files.reading import Reading
from mouserace.mazes.maze import Maze
from mouserace.problem import Problem
from mouserace.protocol import commands
from mouserace.protocol.events import ServerListing
from mouserace.protocol.message import DEFAULT_ROOM
from mouserace.protocol.shelf import MazeNotes
from mouserace.rules.refusals import Reason
from mouserace.rules.settings import BETWEEN_RACES
from mouserace_client.address import Address, parse_address
from mouserace_client.refusals import Rejection, rejection
from mouserace_client.session.local_player import Destination
from mouserace_client.session.ports import Hosting, OnProblem, Ports, Ticket
from mouserace_client.session.session import Session

RENEW_TICKET_S = 5
_ADMISSION = Reason.SERVER_PASSWORD, Reason.ROOM_PASSWORD, Reason.ROOM_LOCKED, Reason.KICKED


class NavigatorListener(Protocol):
    def entered(self, session: Session) -> None: ...

    def lost_room(self, problem: Problem) -> None:
        """We were kicked, the server stopped, or the link is lost for good."""

    def kept_out(self, destination: Destination, reason: Reason) -> None:
        """Joining was refused for a password, a lock or a ban."""

    def report(self, problem: Problem, player: str = "") -> None: ...


@dataclass
class _PendingJoin:
    """A room that we are on our way into. Until we are in, we keep the seat that we have."""

    session: Session
    failed: OnProblem
    opening: Sequence[commands.Command] = ()
    """The commands that set up a new room, which are sent on arrival."""
    is_starting_race: bool = False
    on_arrival: Callable[[Session], object] | None = None


class RoomNavigator:
    """Holds the session of the room that we are in, if any, and the server that we started for it."""

    def __init__(self, ports: Ports, listener: NavigatorListener, player_name: Callable[[], str]) -> None:
        self.session: Session | None = None
        self._ports = ports
        self._listener = listener
        self._player_name = player_name
        self._pending: _PendingJoin | None = None
        self._own_server: Address | None = None
        self._is_starting_server = False
        self._ticket: Ticket | None = None
        self._renew_ticket()

    @property
    def is_joining(self) -> bool:
        return self._is_starting_server or self._pending is not None

    @property
    def is_hosting(self) -> bool:
        """Whether we are in a room of a server that we started for guests."""
        to = self.session and self.session.destination
        return bool(to and to.address == self._own_server and not to.is_private)

    def destination(self, address: Address, room: str) -> Destination:
        return Destination(address, room, ((self._player_name(), ""),))

    def play_alone(self, *opening: commands.Command) -> None:
        self._start_server(None, opening)

    def draw_alone(self, *opening: commands.Command) -> None:
        self._start_server(None, opening, lambda session: session.pages.open_editor())

    def browse_alone(self, *opening: commands.Command) -> None:
        self._start_server(None, opening, lambda session: session.pages.open_shelf(came_for_it=True))

    def host(self, hosting: Hosting, *opening: commands.Command) -> None:
        self._start_server(hosting, opening)

    def use_maze(self, maze: Maze, notes: MazeNotes | None = None) -> None:
        """Open a maze in the room that we are in, or else in a new private one."""
        if self.session:
            self.session.pages.ask_for_ends(None)
            self.session.use_maze(maze, notes)
        else:
            self.cancel()
            self.play_alone(commands.SetMaze(maze, notes))

    def ask_for_ends(self, reading: Reading) -> None:
        """Open the editor to place a maze's missing ends, in a private room if we are in none."""
        session = self.session
        if not session:
            self.cancel()
            self._start_server(None, (), lambda session: session.pages.ask_for_ends(reading))
            return
        is_racing = session.state.phase not in BETWEEN_RACES
        reason = (
            Reason.WRONG_PHASE
            if is_racing and not session.is_alone
            else session.mirror.you.may_not.get("edit")
        )
        if reason:
            self.report(rejection(reason))
            return
        if is_racing:
            session.send(commands.EndRace())
            session.send_between_races(commands.ToLobby())
        session.pages.ask_for_ends(reading)

    def join(self, destination: Destination, failed: OnProblem) -> None:
        self.cancel()
        self._pending = _PendingJoin(Session(destination, self._ports, self), failed)

    def switch_room(self, room: str, password: str) -> None:
        assert self.session
        players = tuple((local.name, "") for local in self.session.locals)
        there = replace(self.session.destination, room=room, players=players, room_password=password)
        self.join(replace(there, take_over=False), self._listener.report)

    def resume(self, ticket: Ticket, failed: OnProblem) -> None:
        address = parse_address(ticket.address)[0]
        self.join(
            Destination(address, ticket.room, tuple(ticket.seats), is_private=ticket.is_private), failed
        )

    def cancel(self) -> None:
        if self._pending:
            self._pending.session.close()
            self._pending = None

    def look_for_guests(self, done: Callable[[bool], object]) -> None:
        """Tells whether anyone else would lose their game if our server stopped."""
        session = self.session

        def answer(listing: ServerListing | None) -> None:
            if session and session is self.session:
                done(not (listing and session.is_alone and len(listing.rooms) <= 1))

        if session and self._own_server and not (session.destination.is_private or session.player.is_down):
            self._ports.network.list_rooms(self._own_server, answer)
        else:
            done(False)

    def leave(self, *, stop_server: bool) -> None:
        self.cancel()
        if self.session:
            self.session.close()
        self._ports.network.release_server(stop=stop_server)
        self.session = self._own_server = self._ticket = None
        self._ports.storage.discard_ticket()

    def changed(self, session: Session, *, was_refused: bool) -> None:
        pending = self._pending
        if pending and session is pending.session:
            opening, pending.opening = pending.opening, ()
            session.send_between_races(*opening)
            if pending.is_starting_race and session.state.phase in BETWEEN_RACES and not was_refused:
                return  # wait for the race to start, or the lobby would show for a moment
            if self.session:
                self.session.close()
            self.session, self._pending = session, None
            if pending.on_arrival:
                pending.on_arrival(session)
            self._listener.entered(session)
        if session is self.session and session.ticket() != self._ticket:
            self._keep_ticket(session)

    def ended(self, session: Session, problem: Problem) -> None:
        if self._pending and session is self._pending.session:
            failed = self._pending.failed
            self.cancel()
            if isinstance(problem, Rejection) and problem.code in _ADMISSION:
                self._listener.kept_out(session.destination, Reason(problem.code))
            else:
                failed(problem)
        elif session is self.session:
            self.leave(stop_server=False)
            self._listener.lost_room(problem)

    def report(self, problem: Problem, player: str = "") -> None:
        self._listener.report(problem, player)

    def _start_server(
        self,
        hosting: Hosting | None,
        opening: Sequence[commands.Command],
        on_arrival: Callable[[Session], object] | None = None,
    ) -> None:
        def started(address: Address) -> None:
            self._is_starting_server, self._own_server = False, address
            destination = replace(self.destination(address, DEFAULT_ROOM), is_private=not hosting)
            # A server that carries on with its rooms may have ours, with somebody else in it already.
            session = Session(replace(destination, take_over=True), self._ports, self)
            self._pending = _PendingJoin(session, failed, opening, commands.Start() in opening, on_arrival)

        def failed(problem: Problem) -> None:
            self._is_starting_server = False
            self.leave(stop_server=False)
            self._listener.report(problem)

        if not self.is_joining:
            self._is_starting_server = True
            self._ports.network.start_server(hosting, started, failed)

    def _keep_ticket(self, session: Session) -> None:
        self._ticket = session.ticket()
        self._ports.storage.keep_ticket(self._ticket)

    def _renew_ticket(self) -> None:
        self._ports.call_later(RENEW_TICKET_S, self._renew_ticket)
        if self.session:
            self._keep_ticket(self.session)
