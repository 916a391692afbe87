"""A player at this machine, and the way to their room."""

from dataclasses import dataclass

from mouserace.protocol.commands import Command
from mouserace_client.address import Address
from mouserace_client.play.brush import Brush
from mouserace_client.play.player import Player
from mouserace_client.session.ports import RoomLink


@dataclass(frozen=True)
class Destination:
    """A room to join, and who joins it."""

    address: Address
    room: str
    players: tuple[tuple[str, str], ...]
    """Each one's name, and their token if they have a seat there already."""
    password: str = ""
    room_password: str = ""
    take_over: bool = False
    is_private: bool = False


class LocalPlayer(Player):
    """A Player with a link of their own."""

    def __init__(self, name: str, token: str, first: Player | None = None) -> None:
        """`first` is the first player at this machine, unless this is that one."""
        super().__init__(self._send)
        self.brush = Brush(self, first)
        self.name = name
        self.token = token
        self.device: str | None = None
        """The keys or the gamepad that steers this player, once one has."""
        self.is_down = False
        self.link: RoomLink | None = None

    def _send(self, command: Command) -> None:
        if self.link:
            self.link.send(command)
