"""The real Player on a simulated machine, with its own clock, a link that can die, and a mouse to steer."""

from mouserace.bots.autopilot import Autopilot
from mouserace.mazes.maze import Direction
from mouserace.mazes.pieces import square_of
from mouserace.protocol.commands import Hello
from mouserace.protocol.events import Refused, Welcome
from mouserace.protocol.message import VERSION
from mouserace.protocol.wire import encode
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace_client.play.player import Player
from tests.simulation.host import HOST_KEY, Peer
from tests.simulation.invariants import check_player
from tests.simulation.network import Link
from tests.simulation.whims import NAMES


class Client:
    def __init__(self, number, network, host, random):
        self.player = Player(self._send)
        self.peer = None
        self.is_host, self.address = number == 0, f"address {number}"
        self.holds_steps_back = random.random() < 0.25
        self._network, self._host, self._random = network, host, random
        self._clock_error = random.randrange(-100 * SECOND, 100 * SECOND)
        self._lag_ms = random.choice((1, 30, 150))
        self._dozes = number > 0 and random.random() < 0.3
        self._is_bot = number > 0 and random.random() < 0.15
        self._name, self._token = random.choice(NAMES), ""
        self._cup_seat = None
        """The seat that this player left, with the room and the cup that it had points in."""
        self._is_welcome = False
        self._driver = self._driven_race = None

    @property
    def now(self):
        return self._network.time + self._clock_error

    @property
    def is_in(self):
        return self._is_welcome and self.peer.link.is_alive

    def connect(self):
        if self.peer and self.peer.link.is_alive:
            return
        self.peer, self._is_welcome = (
            Peer(self._host, Link(self._network, self._lag_ms, dozes=self._dozes), self),
            False,
        )
        hello = Hello(
            VERSION,
            self._name,
            token=self._token,
            bot=self._is_bot,
            machine=f"machine at {self.address}",
            host_key=HOST_KEY * self.is_host,
            take_over=self.is_host,
        )
        self.peer.send_up(encode(hello))

    def drop(self):
        """The server may notice only after the client is back."""
        self.peer.link.is_alive = False
        self._network.at(self._network.soon(2000), self.peer.hang_up, False)

    def crash(self):
        """The next window knows nothing but the token."""
        self.drop()
        self.player, self._driven_race = Player(self._send), None

    def leave(self):
        """The next window has no token, and only the same name."""
        room, seat = self._host.room, self.player.mirror.seat
        if room and seat in room.seats:
            self._name, self._cup_seat = room.seats[seat].chosen_name, (room, room.series.cup, seat)
        self.peer.link.is_alive, self._token = False, ""
        self.peer.hang_up(True)

    def hold(self):
        self.peer.link.hold(self._random.choice((["up"], ["down"], ["up", "down"])), 1500 * MILLISECOND)
        self._host.tally["holds"] += 1

    def stop_reading(self):
        self.peer.is_backed_up = True
        self._network.at(self._network.soon(2000), self.peer.drain)

    def hear(self, events):
        for event in events:
            if isinstance(event, Welcome):
                self._token, self._is_welcome = event.token, True
                self._check_points_are_back(event.seat)
            elif isinstance(event, Refused) and event.final:
                self.peer.link.is_alive = False
            self.player.receive(event, self.now)
        check_player(self.player)

    def drive(self):
        """Also while the link is down, as a window does."""
        mirror = self.player.mirror
        if mirror.racer:
            if self._driven_race != (mirror, mirror.race_id):
                self._driver, self._driven_race = Autopilot(self, self.player), (mirror, mirror.race_id)
            for pose in self.player.drive(self._driver, self.now):
                assert mirror.ground.is_floor(square_of(pose)), "our own mouse in a wall"
            self.player.stand(self.now)

    def choose(self, outlook):
        """As a pilot: one who peeks at the server's hints, and so mostly gets what it needs."""
        race = self._host.room and self._host.room.race
        is_ours = race and race.id == self._driven_race[1] and race.rules.maze.area == outlook.maze.area
        racer = is_ours and race.rules.racers.get(self.player.mirror.seat)
        if racer and racer.entrant == outlook.me.entrant and self._random.random() < 0.8:
            field, actual, racer.pose = race.rules.field, racer.pose, outlook.pose
            is_reachable = field.steps_home(racer.pose) >= 0
            way = is_reachable and race.rules.game.way(racer, 1)
            racer.pose = actual
            return (
                field.maze.way_to(outlook.pose, way[0])
                if way and way[0] in field.paths[outlook.pose]
                else None
            )
        return Direction(self._random.randrange(4))

    def trick(self, outlook):
        return Direction(self._random.randrange(4))

    def _check_points_are_back(self, seat):
        (room, cup, earlier), self._cup_seat = self._cup_seat or (None, None, None), None
        if (
            room
            and room is self._host.room
            and room.series.cup is cup
            and cup.is_under_way
            and cup.points_of(earlier)
        ):
            assert seat == earlier, "a player came back without their points"
            self._host.tally["came_back_to_points"] += 1

    def _send(self, command):
        if self._is_welcome:
            self.peer.send_up(encode(command))
