"""From keys to steps. Steps are stamped on the pace and on key times, so frame rate plays no part."""

from collections import deque
from dataclasses import dataclass

from mouserace.mazes.maze import Direction, Maze
from mouserace.mazes.pieces import square_of
from mouserace.rules.clock import MILLISECOND

TAP = 175 * MILLISECOND
"""A key let go within this time moves one square. Held longer, its next step is still stamped on the pace."""
ROLL = 100 * MILLISECOND
"""A turn pressed up to this long after a step was due still waits, while the mouse runs on to it."""
BACKLOG = 500 * MILLISECOND
"""How far taps may run ahead of the mouse before further ones are lost."""


@dataclass(eq=False)
class _Key:
    direction: Direction
    pressed_at: int
    has_stepped: bool = False
    """It has had its first step, or missed it."""


_Choice = tuple[Direction, _Key]
"""Where to go, and the key that asks for it."""


class Steering:
    """Turns presses and releases into timed steps.

    Times are on the race clock. Drive the player up to the time of a key before telling of that key.
    """

    def __init__(self, pace: int, *, aid: bool = False) -> None:
        self._pace = pace
        self._aid = aid
        self._tap = min(TAP, pace * 3 // 2)  # at high speeds, a longer wait would end in a leap
        self._held: list[_Key] = []
        """Latest first."""
        self._taps: deque[_Key] = deque()
        """Presses that have yet to move the mouse, held or not."""
        self._heading: Direction | None = None
        self.facing = Direction.DOWN
        """The way that the mouse last went or was pushed, even into a hedge."""
        self._next_step_at = 0
        """When the step after the last one is due."""
        self._has_just_stepped = False
        self._is_running = False
        """The last step came from a key that was surely held, not tapped."""
        self._idle_until = 0

    def press(self, direction: Direction, time: int, *, is_racing: bool = True) -> None:
        """A key pressed while the mouse may not move counts only if it is still held when it may."""
        self.release(direction)
        key, self.facing = _Key(direction, time), direction
        self._held.insert(0, key)
        if is_racing and len(self._taps) < max(2, BACKLOG // self._pace):
            self._taps.append(key)
        self._idle_until = min(self._idle_until, time)  # news of a pause sets the clock back

    def release(self, direction: Direction) -> None:
        self._held = [key for key in self._held if key.direction != direction]

    def next_step(self, maze: Maze, pose: int, earliest: int, time: int) -> tuple[Direction, int] | None:
        if self._has_just_stepped:  # only now is it known, since a dash or mud changes the pace
            self._next_step_at, self._has_just_stepped = earliest, False
        due = max(earliest, self._idle_until)
        if due > time:
            return None
        choice = self._by_taps(maze.exits(pose)) or self._by_held_keys(maze, pose, due)
        if choice is None:
            self._idle_until = time
            return None
        direction, key = choice
        stamp, held_from = max(due, key.pressed_at), key.pressed_at + self._tap
        is_first_step = direction == key.direction and not key.has_stepped
        if time < (stamp if is_first_step or self._is_running else max(stamp, held_from)):
            return None
        if is_first_step:
            key.has_stepped = True
            if key in self._taps:
                self._taps.remove(key)
        self._is_running = not is_first_step or (key in self._held and stamp >= held_from)
        self._heading, self._has_just_stepped = direction, True
        self.facing = self._held[0].direction if self._held and not self._aid else direction
        return direction, stamp

    def _by_taps(self, exits: list[Direction]) -> _Choice | None:
        """The oldest press that is open. One that came too early waits while the mouse runs on to it."""
        while self._taps:
            turn = self._taps[0]
            if turn.direction in exits:
                return turn.direction, turn
            is_overruled = any(later.direction != turn.direction for later in self._taps)
            is_in_stride = turn.pressed_at <= self._next_step_at + ROLL
            if self._heading in exits and self._held and is_in_stride and not is_overruled:
                return self._heading, self._held[-1]
            self._taps.popleft().has_stepped = True
        return None

    def _by_held_keys(self, maze: Maze, pose: int, due: int) -> _Choice | None:
        exits, overruled = maze.exits(pose), set()
        for key in self._held:
            # With the aid, a key that has had its first step follows the corridor, not its own direction.
            if (
                key.direction in exits
                and key.direction not in overruled
                and not (self._aid and key.has_stepped)
            ):
                return key.direction, key
            overruled.add(key.direction.back)  # or two opposite keys would bounce the mouse off a wall
        if self._aid and self._held and self._heading is not None and due == self._next_step_at:
            way = _way_on(maze, pose, self._heading)
            if way is not None:
                return way, self._held[-1]
            self._held.clear()
        return None


def _way_on(maze: Maze, pose: int, heading: Direction) -> Direction | None:
    """Where the passage leads, or None at a dead end or a choice. The open sides of a hall are no choice.

    A mouse also stops on a key or a burrow, and before a step that it could not simply take back.
    """
    exits, piece = set(maze.exits(pose)), maze.piece_at(square_of(pose))
    ways, behind = exits - {heading.back}, maze.step(pose, heading.back)
    if piece.gives or piece.has_twin:
        return None
    if len(ways) == 1:
        way = ways.pop()
    elif heading in ways and behind is not None and ways <= set(maze.exits(behind)):
        way = heading
    else:
        return None
    ahead = maze.beside(square_of(pose), way)
    return None if len(exits) > 1 and ahead is not None and maze.piece_at(ahead).is_one_way else way
