"""One player's tool and cursor: from the pointer, keys or a gamepad to edits."""

from itertools import count, pairwise

from mouserace.mazes.maze import OFFSETS, Direction
from mouserace.mazes.pieces import ARROWS, ICE
from mouserace.mazes.strokes import ERASER
from mouserace.rules.clock import MILLISECOND
from mouserace_client.clock import local_time
from mouserace_client.play.actions import Steer
from mouserace_client.session.local_player import LocalPlayer
from mouserace_client.session.session import Session
from mouserace_client.window.parts.scene import Scene

Position = tuple[int, int]
ARROW = ">"
"""The arrow's tool, whichever way it points."""
REPEAT_AFTER, REPEAT_EVERY = 300 * MILLISECOND, 80 * MILLISECOND

_PAINTS = {"dig": "", "hedge": "", "eraser": ERASER}
_DRAGGED = {*_PAINTS, ARROW, ICE}
"""Every other tool acts once for each press."""


class Tools:
    """`tool` is "dig", "hedge", "eraser", "start", "granary", "move", or a piece's sign."""

    def __init__(self, session: Session, scene: Scene, player: LocalPlayer) -> None:
        self._session = session
        self._scene = scene
        self.player = player
        self.tool = "dig"
        self.arrow = ARROW
        """The way that the next arrow points."""
        self.cursor: Position | None = None
        self.held: Direction | None = None
        self._repeats_at = 0
        self._strokes = count(local_time())  # so that no number repeats one from an earlier visit
        self._stroke: int | None = None
        self._unpainted: list[int] = []
        self._has_answered = False
        """This press placed an end of an unsettled maze, and must do nothing more."""

    @property
    def is_drawing(self) -> bool:
        return self._stroke is not None

    def choose(self, tool: str) -> None:
        """Choosing the arrow again turns it."""
        self.end_stroke()
        if tool == self.tool == ARROW:
            self.arrow = _turned(self.arrow)
        self.tool = tool

    def update(self, now: int) -> None:
        """Paints once a frame, however many times the pointer moved."""
        if not (self.is_drawing or self._holds(self.cursor)):
            self.cursor = None
        self._paint()
        self.player.brush.point(self._square(self.cursor))
        self.player.brush.send_if_due(now)

    def hold(self, steer: Steer, now: int) -> None:
        if steer.is_held:
            self.held, self._repeats_at = steer.direction, now + REPEAT_AFTER
        elif steer.direction == self.held:
            self.held = None

    def repeat(self, now: int) -> Direction | None:
        """The direction that is held, whenever it is due to move the cursor again."""
        if self.held is None or now < self._repeats_at:
            return None
        self._repeats_at = now + REPEAT_EVERY
        return self.held

    def step(self, direction: Direction, first: Position) -> bool:
        """Moves the cursor, from `first` if there is none, and paints on. False at the edge."""
        (row, col), (down, across) = self.cursor or first, OFFSETS[direction]
        has_room = self._holds(target := (row + down, col + across))
        if has_room and self.is_drawing:
            self.use_at(target)
        self.cursor = target if has_room else (row, col)
        return has_room

    def use_at(self, position: Position) -> None:
        """Begins a stroke, or carries it on."""
        origin, self.cursor = self.cursor, position
        if not self.is_drawing:
            if self._holds(position):
                self._stroke = next(self._strokes)
                self._begin(position)
        elif self.tool in _DRAGGED and not self._has_answered:
            for here, there in pairwise(line_between(origin or position, position)):
                if self.tool == ARROW:  # arrows follow the drag
                    self._paint()
                    self.arrow = ARROWS[OFFSETS.index((there[0] - here[0], there[1] - here[1]))]
                    self._mark(here)
                self._mark(there)

    def end_stroke(self) -> None:
        if self.is_drawing:
            self._paint()
            self.player.brush.flush()  # so that an undo comes after it
        self._stroke, self._has_answered = None, False

    def put_away(self) -> None:
        self.end_stroke()
        self.player.brush.point(None)
        self.player.brush.flush()

    def _begin(self, position: Position) -> None:
        mirror, square = self._session.mirror, self._square(position)
        if self._session.pages.unsettled:
            self._session.pages.place_end(position)
            self._has_answered = True
        elif square is None or mirror.maze is None or self.tool == "move":
            return
        elif self.tool in ("start", "granary"):
            self.player.brush.place("start" if self.tool == "start" else "granary", square)
        else:
            if self.tool == ARROW and (sign := mirror.maze.placed().get(square, ERASER)) in ARROWS:
                self.arrow = _turned(sign)
            self._mark(position)

    def _mark(self, position: Position) -> None:
        if (square := self._square(position)) is not None:
            self._unpainted.append(square)

    def _paint(self) -> None:
        session, maze = self._session, self._session.mirror.maze
        squares, self._unpainted = self._unpainted, []
        if squares and self._stroke is not None and maze and max(squares) < maze.area:
            piece = self.arrow if self.tool == ARROW else _PAINTS.get(self.tool, self.tool)
            painted = self.player.brush.paint(self._stroke, self.tool != "hedge", squares, piece)
            if painted and session.mirror.maze:
                self._scene.paint(painted)
                if not session.state.building:
                    session.drafting.keep(session.mirror.maze)

    def _holds(self, position: Position | None) -> bool:
        """Whether the cursor may stand there: in our plot if we have one, or else in the maze."""
        maze, plot = self._session.mirror.maze, self.player.mirror.plot
        sized = self._session.pages.unsettled or maze
        if position is None or sized is None:
            return False
        row, col = position
        if plot and maze:
            top, left = maze.position(plot.corner)
            return 0 <= row - top < plot.side and 0 <= col - left < plot.side
        return 0 <= row < sized.rows and 0 <= col < sized.cols

    def _square(self, position: Position | None) -> int | None:
        """None unless we may draw there."""
        maze = self._session.mirror.maze
        may_edit = "edit" not in self.player.mirror.you.may_not and not self._session.pages.unsettled
        return (
            position[0] * maze.cols + position[1]
            if may_edit and maze and position and self._holds(position)
            else None
        )


def _turned(arrow: str) -> str:
    return ARROWS[(ARROWS.index(arrow) + 1) % len(ARROWS)]


def line_between(start: Position, end: Position) -> list[Position]:
    """The squares of a drag. It has no diagonal steps, so that a mouse can walk it and not cross it."""
    (row, col), down, across = start, end[0] - start[0], end[1] - start[1]
    line, rows_done, cols_done = [start], 0, 0
    while (row, col) != end:
        if (2 * rows_done + 1) * abs(across) < (2 * cols_done + 1) * abs(down):
            row, rows_done = row + (1 if down > 0 else -1), rows_done + 1
        else:
            col, cols_done = col + (1 if across > 0 else -1), cols_done + 1
        line.append((row, col))
    return line
