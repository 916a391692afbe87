"""The room's maze and mice as they are drawn, kept in step with what the server says."""

from functools import partial
from math import pi
from time import perf_counter
from typing import TYPE_CHECKING

from mouserace.mazes.maze import SIGHT, Maze
from mouserace.protocol import events
from mouserace_client.play.player import Player
from mouserace_client.play.server_clock import local_time
from mouserace_client.play.tracks import Ghost, load_ghost
from mouserace_client.window.art import icons
from mouserace_client.window.board.board import Board, Figure
from mouserace_client.window.board.charts import Hint
from mouserace_client.window.board.confetti import draw_confetti
from mouserace_client.window.board.glide import Glide
from mouserace_client.window.board.ground import ON
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

if TYPE_CHECKING:
    from mouserace_client.window.app import App
    from mouserace_client.window.room.session import Local

ENTERING_S = 0.5
"""How long a mouse takes to vanish into the granary."""


class Scene:
    def __init__(self, app: "App", players: "list[Local]") -> None:
        self._app = app
        self._locals = players
        self.clear()

    def clear(self) -> None:
        self.board: Board | None = None
        self.hint: Hint | None = None
        self.sniffed: list[int] = []
        self.arrivals: dict[int, float] = {}
        """When each mouse was seen to reach the granary."""
        self._shown: tuple[int, bool] | None = None
        self._race: int | None = None
        self._glides: dict[int, Glide] = {}
        self._own_squares: dict[int, int] = {}
        self.ghost: Ghost | None = None
        self._has_asked = False
        self._drawn_at = perf_counter()

    def take(self, local: "Local", event: events.Event) -> None:
        player, is_first = local.player, local is self._locals[0]
        match event:
            case events.Moves() if event.race == self._race:
                self._take_moves(player, event)
            case events.Shown() if is_first:
                self._take_maze(event)
            case events.Painted() if is_first:
                self.paint(event)
            case events.Revealed() if (
                self.board and player.mirror.edition == self._locals[0].player.mirror.edition
            ):
                self.board.ground.floors.set_each(event.floor, ON)
                is_catching_up = player.square is None and player.race_time(local_time()) > 0
                if self.board.ground.light and (is_catching_up or not player.mirror.is_racing):
                    self.board.ground.light.set_each(event.floor + event.wall, ON)
            case events.Sniffed():
                self.sniffed = self.sniffed * (not is_first) + event.squares
            case events.State() if is_first and player.mirror.race_id != self._race:
                self._begin(player, event)

    def paint(self, painted: events.Painted) -> None:
        maze = self._locals[0].player.mirror.maze
        if self.board and maze:
            self.board.maze, self.sniffed = maze, []
            self.board.ground.floors.set_each(painted.floor, ON)
            self.board.ground.floors.set_each(painted.wall, 0)

    def step(self, player: Player, square: int) -> None:
        """One of our own mice has moved, or been put right."""
        seat, board = player.mirror.seat, self.board
        origin = self._own_squares.get(seat)
        if board is None or square == origin:
            return
        self._own_squares[seat] = square
        self._glide(board.maze, seat, square)
        if origin is not None and abs(square - origin) in (1, board.maze.cols):
            board.markings.leave_print(origin, square)
        if player is self._leader():
            board.markings.keep_up_with(square)
        if board.ground.light:
            board.ground.light.set_each(board.maze.around(square, SIGHT), ON)
        if square in self.sniffed:
            self.sniffed.remove(square)

    def show_hint(self, *, solve: bool = False) -> None:
        """With `solve`, the maze is solved even when no hint is showing."""
        mirror, leader = self._locals[0].player.mirror, self._leader()
        assert self.board and mirror.state and mirror.me
        if not mirror.me.asked and self._has_asked:
            self.hint = None
        self._has_asked = mirror.me.asked
        hint = self.hint if mirror.state.hints_open and mirror.me.asked else None
        square = leader.square if leader and leader.square is not None else self.board.maze.start
        self.board.markings.show((self.board.maze, hint) if hint or solve else None, square)

    def draw_on_show(self, ui: Ui, area: Rect, *, solve: bool = False) -> None:
        """Between races: the maze, with a mouse on its start."""
        assert self.board
        me = self._locals[0].player.mirror.me
        self.show_hint(solve=solve)
        self.board.draw(ui, area)
        self._draw_crumbs(ui, self.board)
        self.board.draw_mice(
            ui, [Figure(me.number if me else 1, *self.board.maze.position(self.board.maze.start))]
        )

    def draw_race(self, ui: Ui, area: Rect, *, follow: bool = True) -> list[Figure]:
        """Returns our own mice."""
        board = self.board
        assert board
        self.show_hint()
        figures = self._figures(ui, board.maze)
        own = [figure for figure in figures if figure.is_own]
        followed = [figure for figure in own if figure.size == 1] or own
        latest = min((ui.now - arrival for arrival in self.arrivals.values()), default=1)
        bounce = max(0.0, 1 - abs(latest - 0.3) / 0.2) * 0.3
        board.draw(ui, area, [(f.row, f.col) for f in followed] if follow else None, bounce=bounce)
        self._draw_crumbs(ui, board)
        board.draw_mice(ui, figures)
        board.draw_bearings(ui, figures)
        ui.layer()
        for seat, arrival in list(self.arrivals.items())[-4:]:
            is_own = seat in self._own_squares
            spot = board.point(self._own_squares.get(seat, board.maze.granaries[-1]))
            if area.contains(*spot):
                draw_confetti(
                    ui, *spot, ui.now - arrival, reach=220 if is_own else 70, scraps=70 if is_own else 14
                )
        return own

    def _leader(self) -> Player | None:
        """The player whose mouse a hint starts from."""
        players = (local.player for local in self._locals)
        return next((p for p in players if p.mirror.is_racing), None)

    def _take_maze(self, shown: events.Shown) -> None:
        # After a dropped link the same maze comes again, and paw prints and what was seen should stay.
        is_same = self.board and self._shown == (shown.edition, shown.fog) and self.board.maze == shown.maze
        if not is_same:
            self.board = Board(shown.maze, self._app.background, is_foggy=shown.fog)
            self._shown, self.sniffed = (shown.edition, shown.fog), []
            self._glides.clear()
            self._own_squares.clear()

    def _begin(self, player: Player, state: events.State) -> None:
        self._race, self.ghost, self.hint, self.sniffed = player.mirror.race_id, None, None, []
        for stale in (self._glides, self._own_squares, self.arrivals):
            stale.clear()
        if self.board:
            self.board.markings.clear()
            self.board.camera.reset_zoom()
        if self.board and (racer := player.mirror.racer) and not state.settings.fog:
            load = partial(load_ghost, racer.entrant.name, self.board.maze, state.settings.speed)
            self._app.background.on_disk(load, partial(self._haunt, self._race))

    def _haunt(self, race: int | None, ghost: Ghost | None) -> None:
        if race == self._race:
            self.ghost = ghost

    def _take_moves(self, player: Player, moves: events.Moves) -> None:
        if self.board is None or player.mirror.edition != self._locals[0].player.mirror.edition:
            return
        mirrors = [local.player.mirror for local in self._locals]
        for seat, square, _ in moves.moves:
            if seat == player.mirror.seat and player.square is not None:
                self.step(player, player.square)
            elif all(seat != mirror.seat for mirror in mirrors):
                # With two links, the first that can see a rival is the one to believe.
                witness = next((mirror for mirror in mirrors if seat in mirror.squares), None)
                if witness is None:
                    self._glides.pop(seat, None)
                elif witness is player.mirror and square != events.HIDDEN:
                    self._glide(self.board.maze, seat, square)

    def _glide(self, maze: Maze, seat: int, square: int) -> None:
        position = maze.position(square)
        if seat in self._glides:
            self._glides[seat].head_for(*position)
            if square in maze.granaries:
                self.arrivals.setdefault(seat, perf_counter() + 0.1)
        elif square not in maze.granaries:
            self._glides[seat] = Glide(*position)

    def _figures(self, ui: Ui, maze: Maze) -> list[Figure]:
        player = self._locals[0].player
        state = player.mirror.state
        assert state
        seconds, self._drawn_at = min(0.1, ui.now - self._drawn_at), ui.now
        eyes = (
            [maze.position(s) for s in self._own_squares.values()]
            if player.mirror.is_foggy and self._leader()
            else []
        )
        figures = []
        if self.ghost and state.phase != "results":
            time = player.race_time(local_time()) - (player.mirror.racer.wait if player.mirror.racer else 0)
            row, col, heading, _ = self.ghost.track.at(time)
            if time < self.ghost.track.end:
                figures.append(Figure(0, row, col, heading * pi / 2, row + col, opacity=0.65))
        for racer in state.race.racers if state.race else ():
            seat = racer.entrant.seat
            if (glide := self._glides.get(seat)) is None:
                continue
            glide.advance(seconds, state.settings.speed)
            is_in_sight = not eyes or any(
                max(abs(glide.row - r), abs(glide.col - c)) <= SIGHT + 0.5 for r, c in eyes
            )
            size = 1 - max(0, min(1, (ui.now - self.arrivals.get(seat, ui.now)) / ENTERING_S))
            is_own = seat in self._own_squares
            if is_own or (is_in_sight and size):
                opacity = 1 if racer.outcome in ("racing", "finished") else 0.55
                stride = glide.travelled * glide.is_moving
                figures.append(
                    Figure(
                        racer.entrant.number, glide.row, glide.col, glide.angle, stride, is_own, opacity, size
                    )
                )
        return figures

    def _draw_crumbs(self, ui: Ui, board: Board) -> None:
        for square in self.sniffed:
            if square not in board.maze.granaries:
                ui.picture((icons.crumb,), *board.point(square), max(9, board.camera.size * 0.62))
