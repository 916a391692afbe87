"""The room's maze and mice as they are drawn, kept in step with what the server says."""

from math import pi
from time import perf_counter

from mouserace.mazes.maze import SIGHT
from mouserace.protocol import events
from mouserace.rules.clock import SECOND
from mouserace_client.background import Background
from mouserace_client.play.player import Player
from mouserace_client.session.session import Session
from mouserace_client.window.art import icons
from mouserace_client.window.board.board import Board, Figure
from mouserace_client.window.board.charts import Hint
from mouserace_client.window.board.confetti import draw_confetti
from mouserace_client.window.board.glide import Glide
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

ENTERING_S = 0.5
"""How long a mouse takes to vanish into the granary."""


class Scene:
    """The drawn maze and mice, which animate toward the mirror. It observes every message of its session."""

    def __init__(self, session: Session, background: Background) -> None:
        self._session = session
        self._background = background
        self.board: Board | None = None
        self.hint: Hint | None = None
        self.sniffed: list[int] = []
        self._arrivals: dict[int, float] = {}
        """When each mouse was seen to reach the granary."""
        self._shown: tuple[str, int, bool] | None = None
        self._race: str | None = None
        self._glides: dict[int, Glide] = {}
        self._own_squares: dict[int, int] = {}
        self._figures: list[Figure] = []
        self._has_asked = False
        self._updated_at = 0
        self._take_maze(session.player)
        session.observers.append(self._on_message)

    @property
    def seconds_since_arrival(self) -> float:
        """Since a mouse last reached the granary."""
        return perf_counter() - max(self._arrivals.values(), default=-float("inf"))

    def update(self, now: int, *, solve: bool = False) -> None:
        """With `solve`, the maze is solved even when no hint is showing."""
        seconds, self._updated_at = min(0.1, (now - self._updated_at) / SECOND), now
        if self.board:
            self._follow_hints(self.board, solve=solve)
            self._figures = [*self._ghost_figures(now), *self._racing_figures(self.board, seconds)]

    def paint(self, painted: events.Painted) -> None:
        if self.board and (maze := self._session.mirror.maze):
            self.sniffed = []
            self.board.repaint(maze, painted.floor, painted.wall)

    def step(self, player: Player, square: int) -> None:
        """One of our own mice has moved, or been put right."""
        seat, board = player.mirror.seat, self.board
        origin = self._own_squares.get(seat)
        if board is None or square == origin:
            return
        self._own_squares[seat] = square
        self._glide(board, seat, square)
        if origin is not None and abs(square - origin) in (1, board.maze.cols):
            board.markings.leave_print(origin, square)
        if player is self._leader():
            board.markings.keep_up_with(square)
        board.light_up(board.maze.around(square, SIGHT))
        if square in self.sniffed:
            self.sniffed.remove(square)

    def draw_on_show(self, ui: Ui, area: Rect) -> None:
        """Between races: the maze, with a mouse on its start."""
        board = self.board
        assert board
        board.draw(ui, area)
        self._draw_crumbs(ui, board)
        board.draw_mice(ui, [Figure(self._session.me.number, *board.maze.position(board.maze.start))])

    def draw_race(self, ui: Ui, area: Rect, *, follow: bool = True) -> list[Figure]:
        """Returns our own mice."""
        board, figures = self.board, self._figures
        assert board
        own = [figure for figure in figures if figure.is_own]
        followed = [figure for figure in own if figure.size == 1] or own
        bounce = max(0.0, 1 - abs(self.seconds_since_arrival - 0.3) / 0.2) * 0.3
        board.draw(ui, area, [(f.row, f.col) for f in followed] if follow else None, bounce=bounce)
        self._draw_crumbs(ui, board)
        board.draw_mice(ui, figures)
        board.draw_bearings(ui, figures)
        ui.layer()
        for seat, arrival in list(self._arrivals.items())[-4:]:
            is_own = seat in self._own_squares
            spot = board.point(self._own_squares.get(seat, board.maze.granaries[-1]))
            if area.contains(*spot):
                draw_confetti(
                    ui, *spot, ui.now - arrival, reach=220 if is_own else 70, scraps=70 if is_own else 14
                )
        return own

    def _on_message(self, player: Player, message: list[events.Event]) -> None:
        session = self._session
        is_first, is_same_maze = player is session.player, player.mirror.edition == session.mirror.edition
        if is_first and session.race_key != self._race:
            self._begin_race()
        for event in message:
            match event:
                case events.Shown():
                    self._take_maze(player)
                case events.Painted() if is_first:
                    self.paint(event)
                case events.Revealed() if self.board and is_same_maze:
                    self.board.repaint(self.board.maze, event.floor, [])
                    if not player.mirror.is_racing:
                        self.board.light_up(event.floor + event.wall)
                case events.Mice() if is_same_maze:
                    self._take_moves(
                        player, [(s, player.mirror.squares.get(s)) for s in player.mirror.racers]
                    )
                case events.Moves() if is_same_maze:
                    self._take_moves(player, [*event.squares])
                case events.Sniffed():
                    self.sniffed = self.sniffed * (not is_first) + event.squares

    def _leader(self) -> Player | None:
        """The player whose mouse a hint starts from."""
        return next(iter(self._session.racing), None)

    def _follow_hints(self, board: Board, *, solve: bool) -> None:
        state, me, leader = self._session.state, self._session.me, self._leader()
        if self._has_asked and not me.asked:
            self.hint = None
        self._has_asked = me.asked
        hint = self.hint if state.hints_open and me.asked else None
        square = leader.square if leader and leader.square is not None else board.maze.start
        board.markings.show((board.maze, hint) if hint or solve else None, square)

    def _take_maze(self, player: Player) -> None:
        mirror, old = self._session.mirror, self.board
        if mirror.maze is None:
            return
        # After a dropped link the same maze comes again, and paw prints and what was seen should stay.
        shown = self._session.instance, mirror.edition, mirror.is_foggy
        is_same = old and self._shown == shown and (mirror.is_foggy or old.maze == mirror.maze)
        if player is self._session.player and not is_same:
            self.board = Board(mirror.maze, self._background, is_foggy=mirror.is_foggy)
            self._shown, self.sniffed = shown, []
            self._glides.clear()
            self._own_squares.clear()
            if old and (old.maze.rows, old.maze.cols) == (mirror.maze.rows, mirror.maze.cols):
                self.board.camera = old.camera  # so that an undo leaves the editors' zoom alone
        for local in self._session.locals:  # either link may be the first to bring the maze
            maze, known = local.mirror.maze, local.mirror.known
            if self.board and maze and known and local.mirror.edition == mirror.edition:
                is_lit = not local.mirror.is_racing or self._session.state.phase == "race"
                self.board.reveal(maze, known if is_lit else None)

    def _begin_race(self) -> None:
        self._race, self.hint, self.sniffed = self._session.race_key, None, []
        for stale in (self._glides, self._own_squares, self._arrivals):
            stale.clear()
        if self.board:
            self.board.markings.clear()
            self.board.camera.reset_zoom()

    def _take_moves(self, player: Player, moves: list[tuple[int, int | None]]) -> None:
        if self.board is None:
            return
        session = self._session
        own, mirrors = (
            {local.mirror.seat: local for local in session.locals},
            [p.mirror for p in session.locals],
        )
        for seat, square in moves:
            if local := own.get(seat):
                # Whichever link told of it, since either may be the first to tell of a new race.
                if local.square is not None and local.mirror.race_id == session.mirror.race_id:
                    self.step(local, local.square)
            else:
                # With two links, the first that can see a rival is the one to believe.
                witness = next((mirror for mirror in mirrors if seat in mirror.squares), None)
                if witness is None:
                    self._glides.pop(seat, None)
                elif witness is player.mirror and square is not None and square != events.HIDDEN:
                    self._glide(self.board, seat, square)

    def _glide(self, board: Board, seat: int, square: int) -> None:
        position, is_home = board.maze.position(square), square in board.maze.granaries
        if seat in self._glides:
            self._glides[seat].head_for(*position)
            if is_home:
                self._arrivals.setdefault(seat, perf_counter() + 0.1)
        elif not is_home:
            self._glides[seat] = Glide(*position)

    def _ghost_figures(self, now: int) -> list[Figure]:
        session, ghost = self._session, self._session.records.ghost
        racer = session.mirror.racer
        if ghost is None or racer is None or session.state.phase == "results":
            return []
        time = session.player.race_time(now) - racer.wait
        row, col, heading, _ = ghost.track.at(time)
        return (
            [Figure(0, row, col, heading * pi / 2, row + col, opacity=0.65)] if time < ghost.track.end else []
        )

    def _racing_figures(self, board: Board, seconds: float) -> list[Figure]:
        mirror, time, figures = self._session.mirror, perf_counter(), []
        eyes = list(map(board.maze.position, self._own_squares.values())) if self._leader() else []
        for seat, racer in mirror.racers.items():
            if (glide := self._glides.get(seat)) is None:
                continue
            glide.advance(seconds, SECOND / racer.pace)
            is_in_sight = not (eyes and mirror.is_foggy) or any(
                max(abs(glide.row - row), abs(glide.col - col)) <= SIGHT + 0.5 for row, col in eyes
            )
            size = 1 - max(0, min(1, (time - self._arrivals.get(seat, time)) / ENTERING_S))
            is_own = seat in self._own_squares
            if is_own or (is_in_sight and size):
                opacity = 1 if racer.outcome in ("racing", "finished") else 0.55
                number, stride = racer.entrant.number, glide.travelled * glide.is_moving
                figures.append(
                    Figure(number, glide.row, glide.col, glide.angle, stride, is_own, opacity, size)
                )
        return figures

    def _draw_crumbs(self, ui: Ui, board: Board) -> None:
        for square in self.sniffed:
            if square not in board.maze.granaries:
                ui.picture((icons.crumb,), *board.point(square), max(9, board.camera.size * 0.62))
