"""The editor's tools and cursors: from the pointer and the arrow keys to edits."""

from itertools import count
from typing import Literal

from mouserace.mazes.maze import OFFSETS, Direction, Maze
from mouserace.protocol import commands
from mouserace.protocol.events import SeatState
from mouserace_client.clock import local_time
from mouserace_client.session.session import Session
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.parts.scene import Scene
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

Position = tuple[int, int]
Tool = Literal["paint", "start", "granary", "pan"]


class Tools:
    def __init__(self, session: Session, scene: Scene) -> None:
        self._session = session
        self._scene = scene
        self.tool: Tool = "paint"
        self.cursor: Position | None = None
        self._strokes = count(local_time())  # so that no number repeats one from an earlier visit
        self._stroke: tuple[int, bool] | None = None
        """Its number, and whether it paints floor."""
        self._unpainted: list[int] = []
        self._has_answered = False
        """This press placed an end of an unsettled maze, and must do nothing more."""

    def choose(self, tool: Tool) -> None:
        self.tool = tool

    def update(self, now: int) -> None:
        """Paints once a frame, however many times the pointer moved."""
        if reading := self._session.pages.unsettled:
            row, col = self.cursor or (-1, -1)
            self.cursor = (row, col) if 0 <= row < reading.rows and 0 <= col < reading.cols else None
            return
        maze = self._session.mirror.maze
        square = _square(maze, self.cursor) if maze and self.cursor else None
        if square is None and not self._stroke:
            self.cursor = None
        self._paint()
        self._session.brush.point(square)
        self._session.brush.send_if_due(now)

    def step(self, maze: Maze, direction: Direction) -> Position:
        """Moves the cursor one square, and paints on if a stroke is under way."""
        (row, col), (down, across) = self.cursor or maze.position(maze.start), OFFSETS[direction]
        target = max(0, min(maze.rows - 1, row + down)), max(0, min(maze.cols - 1, col + across))
        if self._stroke:
            self.use_at(target)
        self.cursor = target
        return target

    def use_at(self, position: Position) -> None:
        """Begins a stroke, or carries it on."""
        session, maze = self._session, self._session.mirror.maze
        origin, self.cursor = self.cursor, position
        if session.pages.unsettled or self._has_answered:
            if not self._has_answered:
                session.pages.place_end(position)
            self._has_answered = True
            return
        if maze is None or not session.may("edit") or session.player.is_down:
            return
        square = _square(maze, position)
        if self._stroke and self.tool == "paint":
            line = (_square(maze, each) for each in line_between(origin or position, position)[1:])
            self._unpainted += [each for each in line if each is not None]
        elif square is not None and not self._stroke:
            self._stroke = next(self._strokes), not maze.is_floor(square)
            if self.tool == "paint":
                self._unpainted.append(square)
            elif self.tool != "pan":
                session.send(commands.Place(session.mirror.edition, self.tool, square))

    def end_stroke(self) -> None:
        if self._stroke:
            self._paint()
            self._session.brush.flush()  # so that an undo comes after it
        self._stroke, self._has_answered = None, False

    def put_away(self) -> None:
        self.end_stroke()
        self._session.brush.point(None)
        self._session.brush.flush()

    def _paint(self) -> None:
        session, maze = self._session, self._session.mirror.maze
        squares, self._unpainted = self._unpainted, []
        if squares and self._stroke and maze and max(squares) < maze.area:
            painted = session.brush.paint(*self._stroke, squares)
            if painted and session.mirror.maze:
                self._scene.paint(painted)
                session.drafting.keep(session.mirror.maze)


def _square(maze: Maze, position: Position) -> int | None:
    row, col = position
    return row * maze.cols + col if 0 <= row < maze.rows and 0 <= col < maze.cols else None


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


def draw_cursor(ui: Ui, camera: Camera, seat: SeatState, position: Position, *, is_named: bool) -> None:
    size, (x, y) = max(8, camera.size) + 4, camera.point(*position)
    outline = Rect(x - size / 2, y - size / 2, size, size)
    ui.box(outline.inset(-1.5), theme.INK, 6, outline=5)
    ui.box(outline, look_of(seat).fur, 5, outline=2.5)
    if is_named:
        width, area = min(130, ui.width_of(seat.name, theme.TINY) + 14), camera.area
        label = Rect(min(x + size / 2, area.right - width), min(y + size / 2, area.bottom - 20), width, 20)
        ui.box(label, look_of(seat).fur, 8)
        ui.text(label.inset(6, 0), seat.name, theme.TINY, align="center")
