"""Which keys or gamepad steers which of the players at this machine, and how another joins."""

from collections.abc import Callable, Sequence

from mouserace.mazes.maze import Direction
from mouserace.rules.settings import BETWEEN_RACES
from mouserace_client.play.actions import KEY_SETS, PlayerAction, Press, Signal, Steer
from mouserace_client.session.session import Session

MAX_LOCAL_PLAYERS = 4


class Seating:
    """A lone player is steered by any device. A button on one that is nobody's adds a player."""

    def __init__(self, names: Callable[[], Sequence[str]], on_join: Callable[[str, str], object]) -> None:
        """`names` are for the players after the first. `on_join` is given a name and its device."""
        self._names = names
        self._on_join = on_join
        self._last_used: str | None = None

    def note_use(self, device: str | None) -> None:
        """Remembers the device that was used last, for `enter`. None is the pointer."""
        self._last_used = device

    def enter(self, session: Session) -> None:
        """The first player keeps the device that they came in with."""
        session.player.device = self._last_used

    def action_for(self, signal: Signal, session: Session | None, *, may_join: bool) -> PlayerAction | None:
        """None if the device steers nobody, or has only just been given a player."""
        player = 0 if session is None else self._player_for(signal, session, may_join)
        if player is None:
            return None
        if isinstance(signal.input, Direction):
            return Steer(player, signal.input, signal.is_held)
        return Press(player, signal.input)

    def join_on_free_keys(self, session: Session) -> bool:
        """Returns whether a set of keys was free. Gamepads join by themselves."""
        taken = {session.player.device or KEY_SETS[0], *(local.device for local in session.locals)}
        if free := [device for device in KEY_SETS if device not in taken]:
            self._join(session, free[-1])
        return bool(free)

    def _join(self, session: Session, device: str) -> None:
        if len(session.locals) < MAX_LOCAL_PLAYERS:
            session.player.device = session.player.device or KEY_SETS[0]
            taken = {local.name for local in session.locals}
            name = next(name for name in self._names() if name not in taken)
            session.add_player(name)
            session.locals[-1].device = device
            self._on_join(name, device)

    def _player_for(self, signal: Signal, session: Session, may_join: bool) -> int | None:
        device, devices = signal.device, [local.device for local in session.locals]
        if device in devices:
            return devices.index(device)
        is_joining = may_join and signal.input == "confirm" and session.state.phase in BETWEEN_RACES
        free = [n for n, other in enumerate(devices) if other is None and (n or device != KEY_SETS[1])]
        if free:
            session.locals[free[0]].device = device
            if not is_joining:
                return free[0]
            self._on_join(session.locals[free[0]].name, device)
        elif is_joining:
            self._join(session, device)
        elif len(devices) == 1:
            return 0
        return None
