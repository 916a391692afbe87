"""The real Player on a simulated machine, with its own clock, a link that can die, and a mouse to steer."""

from itertools import count

from mouserace.bots.autopilot import Autopilot
from mouserace.mazes.maze import Direction
from mouserace.protocol.events import Refused, Welcome
from mouserace.protocol.wire import encode
from mouserace.rules.clock import SECOND
from mouserace_client.play.player import Player
from mouserace_server.room.seats import Seat
from tests.simulation.invariants import check_player
from tests.simulation.network import Link
from tests.simulation.whims import NAMES


class Client:
    def __init__(self, number, network, edge, random):
        self.player = Player(self._send)
        self.link = None
        self._number, self._network, self._edge, self._random = number, network, edge, random
        self._clock_error = random.randrange(-100 * SECOND, 100 * SECOND)
        self._lag_ms = random.choice((1, 30, 150))
        self._is_bot = number > 0 and random.random() < 0.15
        self._tokens = (f"{number}-{visit}" for visit in count())
        self._token = ""
        self._is_welcome = False
        self._driver = self._driven_race = None

    @property
    def now(self):
        return self._network.now + self._clock_error

    @property
    def is_in(self):
        return self._is_welcome and self.link.is_alive and self.player.mirror.state is not None

    def connect(self):
        if self.link and self.link.is_alive:
            return
        self.link, self._is_welcome, token = Link(self._network, self._lag_ms), False, next(self._tokens)
        name, traits = self._random.choice(NAMES), frozenset([str(self._number)])
        newcomer = Seat(name, token, bot=self._is_bot, host=self._number == 0, view=token, traits=traits)
        self.link.carry("up", self._edge.greet, self, self.link, self._token, newcomer)

    def drop(self):
        """The server may notice only after the client is back."""
        self.link.is_alive = False
        self._network.at(self._network.soon(2000), self._edge.hang_up, self.link, False)

    def crash(self):
        """The next window knows nothing but the token."""
        self.drop()
        self.player, self._driven_race = Player(self._send), None

    def leave(self):
        self.link.is_alive = False
        self._edge.hang_up(self.link, True)

    def hear(self, event):
        if isinstance(event, Welcome):
            self._token, self._is_welcome = event.token, True
        elif isinstance(event, Refused) and event.final:
            self.link.is_alive = False
        self.player.receive(event, self.now)
        check_player(self.player)

    def drive(self):
        """Also while the link is down, as a window does."""
        mirror = self.player.mirror
        if mirror.racer:
            if self._driven_race != mirror.race_id:
                self._driver, self._driven_race = Autopilot(self, mirror.state.settings.pace), mirror.race_id
            for square in self.player.drive(self._driver, self.now):
                assert mirror.maze.is_floor(square), "our own mouse in a wall"

    def choose(self, maze, square):
        """As a pilot: one who peeks at the server's depth map, and so mostly finishes."""
        race = self._edge.room.race
        if race and race.id == self._driven_race and self._random.random() < 0.8:
            return race.depths.downhill(square)
        return Direction(self._random.randrange(4))

    def _send(self, command):
        if self._is_welcome:
            self.link.carry("up", self._edge.receive, self.link, encode(command))
