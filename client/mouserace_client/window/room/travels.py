"""Getting into and out of rooms: solo, hosting, joining, and coming back after a crash."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pyglet

from mouserace.mazes.maze import Maze
from mouserace.problem import Problem
from mouserace.protocol import commands
from mouserace.protocol.events import BETWEEN_RACES
from mouserace.protocol.message import DEFAULT_ROOM
from mouserace.rules.refusals import Reason
from mouserace.rules.settings import Settings
from mouserace_client.home.tickets import Ticket
from mouserace_client.language import _
from mouserace_client.net.address import parse_address
from mouserace_client.net.child_server import PRIVATE, ChildServer, open_to_guests
from mouserace_client.net.finder import Found, ask
from mouserace_client.refusals import Rejection
from mouserace_client.window.background import OnProblem
from mouserace_client.window.dialogs.question import Answer, Question
from mouserace_client.window.dialogs.rooms import AdmissionDialog
from mouserace_client.window.room.session import Destination, Session
from mouserace_client.window.screens.editor import EditorScreen
from mouserace_client.window.screens.lobby import LobbyScreen
from mouserace_client.window.screens.race import RaceScreen
from mouserace_client.window.screens.results import ResultsScreen
from mouserace_client.window.screens.room_screen import RoomScreen

if TYPE_CHECKING:
    from mouserace_client.window.app import App

RENEW_TICKET_S = 5


class Travels:
    def __init__(self, app: "App") -> None:
        self._app = app
        self.session: Session | None = None
        self._pending: tuple[Session, OnProblem] | None = None
        """A room that we are on our way into. Until we are in, we keep the seat that we have."""
        self._server: ChildServer | None = None
        self._is_starting_server = False
        self._ticket: Ticket | None = None
        pyglet.clock.schedule_interval(lambda _: self._keep_ticket(renew=True), RENEW_TICKET_S)

    @property
    def is_joining(self) -> bool:
        return self._is_starting_server or self._pending is not None

    @property
    def is_hosting_guests(self) -> bool:
        return bool(self._server and self.session and not self.session.is_alone)

    def play_alone(
        self,
        opening: Sequence[commands.Command],
        *,
        is_editing: bool = False,
        draft: tuple[Path, Maze] | None = None,
    ) -> None:
        """On a server that the LAN cannot reach. `opening` is sent on arrival."""

        def prepare(session: Session) -> None:
            session.is_editing = is_editing
            if draft:
                session.drafting.continue_from(*draft)

        self._start_server(None, opening, prepare)

    def host(self) -> None:
        values = self._app.preferences.values
        name = _("{name}'s game").format(name=values.name)
        self._start_server(name, [commands.Configure(Settings(time_limit=values.time_limit))])

    def join(
        self, destination: Destination, failed: OnProblem, seats: Sequence[tuple[str, str]] = ()
    ) -> Session:
        if self._pending:
            self._pending[0].close()
        session = Session(self._app, destination, self._on_state, self._on_end)
        self._pending = session, failed
        for name, token in seats or [(destination.name or self._app.preferences.values.name, "")]:
            session.seat(name, token)
        return session

    def switch_room(self, room: str, password: str, failed: OnProblem) -> None:
        assert self.session
        destination = replace(self.session.destination, room=room, room_password=password, take_over=False)
        self.join(destination, failed, [(local.name, "") for local in self.session.locals])

    def resume(self, ticket: Ticket, failed: OnProblem) -> None:
        address = parse_address(ticket.address)[0]
        destination = Destination(address, ticket.room, is_private=ticket.is_private)
        self.join(destination, failed, ticket.seats)

    def cancel(self) -> None:
        if self._pending:
            self._pending[0].close()
            self._pending = None

    def leave(self, then: Callable[[], object] | None = None) -> None:
        """A host with guests is asked first what should become of them."""
        session, server = self.session, self._server

        def go(*, stop: bool) -> None:
            if server and stop:
                self._app.background.on_disk(server.stop)
                self._server = None
            self.end_session()
            self._app.show_start()
            if then:
                then()

        def decide(found: Found | None) -> None:
            if (
                session is not self.session
                or not session
                or any(d.outlasts_screens for d in self._app.dialogs)
            ):
                return
            if found and session.is_alone and len(found.listing.rooms) <= 1:
                go(stop=True)
                return
            answers = [
                Answer(_("Leave it running"), partial(go, stop=False), "Enter", "primary"),
                Answer(_("Stop the server"), partial(go, stop=True), "X", "danger"),
            ]
            text = _("Guests are still here. The server can stay up until the last of them has gone.")
            question = Question(self._app, _("Stop the server?"), text, answers)
            question.outlasts_screens = True
            self._app.open(question)

        if session and server and not session.destination.is_private and not session.locals[0].is_down:
            self._app.background.on_network(ask(server.address), decide)
        else:
            go(stop=True)

    def end_session(self) -> None:
        self.cancel()
        if self.session:
            self.session.close()
        if self._server:
            self._server.leave_running()
        self.session = self._server = self._ticket = None
        self._app.background.on_disk(self._app.wallet.discard)

    def follow_the_room(self) -> None:
        """Show the screen for the room's phase."""
        session, screen = self.session, self._app.screen
        if session is None:
            return
        phase = session.state.phase
        wanted: type[RoomScreen] = EditorScreen if session.is_editing else LobbyScreen
        if phase not in BETWEEN_RACES or (isinstance(screen, RaceScreen) and screen.is_lingering()):
            wanted = RaceScreen
        elif not isinstance(screen, RoomScreen):
            return  # a replay may be watched until the next race
        elif phase == "results" and not session.has_left_results:
            wanted = ResultsScreen
        if not isinstance(screen, wanted) or screen.session is not session:
            self._app.show(wanted(self._app, session))

    def _start_server(
        self,
        name: str | None,
        opening: Sequence[commands.Command],
        prepare: Callable[[Session], object] | None = None,
    ) -> None:
        """One with no name is private."""

        def started(server: ChildServer) -> None:
            self._is_starting_server, self._server = False, server
            destination = Destination(server.address, DEFAULT_ROOM, is_private=name is None)
            session = self.join(destination, failed)
            session.between_races += opening
            session.is_about_to_start = commands.Start() in opening
            if prepare:
                prepare(session)

        def failed(problem: Problem) -> None:
            self._is_starting_server = False
            self.end_session()
            self._app.report(problem)

        if not self.is_joining:
            self._is_starting_server = True
            options = PRIVATE if name is None else open_to_guests(name)
            self._app.background.on_disk(partial(ChildServer, options), started, failed)

    def _on_state(self, session: Session) -> None:
        if self._pending and session is self._pending[0] and session.mirror.state:
            if session.is_about_to_start:
                return  # or the lobby would flash by
            if self.session:
                self.session.close()
            self.session, self._pending = session, None
            self._app.show(LobbyScreen(self._app, session))
        self._keep_ticket()

    def _on_end(self, session: Session, problem: Problem) -> None:
        if self._pending and session is self._pending[0]:
            failed = self._pending[1]
            self.cancel()
            if isinstance(problem, Rejection) and problem.code in AdmissionDialog.REASONS:
                self._app.open(AdmissionDialog(self._app, session.destination, Reason(problem.code)))
            else:
                failed(problem)
        elif session is self.session:
            self.end_session()
            self._app.show_start()
            self._app.report(problem, lasting=True)

    def _keep_ticket(self, *, renew: bool = False) -> None:
        if self.session and (renew or self.session.ticket() != self._ticket):
            self._ticket = self.session.ticket()
            self._app.background.on_disk(partial(self._app.wallet.keep, self._ticket))
