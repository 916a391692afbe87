"""The room's maze and mice as they are drawn, kept in step with what the server says."""

from math import hypot, pi

from mouserace.mazes.bearings import open_steps
from mouserace.mazes.pieces import ICE, keys_of, square_of
from mouserace.protocol import events
from mouserace.rules.clock import SECOND
from mouserace.rules.things import HOLE, Thing
from mouserace_client.background import Background
from mouserace_client.clock import local_seconds
from mouserace_client.play.mirror import Mirror
from mouserace_client.play.player import Player
from mouserace_client.session.session import Session
from mouserace_client.window.art.looks import GHOST, look_of
from mouserace_client.window.art.sceneries import LANTERN
from mouserace_client.window.art.things import THINGS, scent
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.confetti import draw_confetti
from mouserace_client.window.board.figures import Figure, draw_figures
from mouserace_client.window.board.glide import Glide
from mouserace_client.window.board.things import draw_things
from mouserace_client.window.parts.touches import Touches
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.canvas import Art
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

MOST_GOALS = 7
"""On the minimap."""
ENTERING_S = 0.5
"""How long a mouse takes to vanish into the granary."""


class Scene:
    """The drawn maze and mice, which animate toward the mirror. It observes every message of its session."""

    def __init__(self, session: Session, background: Background) -> None:
        self._session = session
        self._background = background
        self.board: Board | None = None
        self.sniffed: list[int] = []
        self._arrivals: dict[int, float] = {}
        """When each mouse was seen to reach the granary."""
        self._shown: tuple[str, int, bool] | None = None
        self._race: str | None = None
        self._glides: dict[int, Glide] = {}
        self._own_poses: dict[int, int] = {}
        self.touches = Touches()
        self.figures: list[Figure] = []
        self.things: list[Thing] = []
        self._holes: set[int] = set()
        self._lanterns: list[tuple[float, float]] = []
        self._time = 0
        self._updated_at = 0
        self._take_maze(session.player)
        session.observers.append(self._on_message)

    @property
    def seconds_since_arrival(self) -> float:
        """Since a mouse last reached the granary."""
        return local_seconds() - max(self._arrivals.values(), default=-float("inf"))

    def update(self, now: int, *, solve: bool = False) -> None:
        """With `solve`, the maze is solved even when no hint is showing."""
        seconds, self._updated_at = min(0.1, (now - self._updated_at) / SECOND), now
        if self.board:
            self._time = self._session.player.race_time(now)
            self.board.ground.scenery = self._session.mirror.settings.scenery
            for seat, glide in self._glides.items():
                racer = self._session.mirror.racers.get(seat)
                glide.advance(seconds, SECOND / racer.gait.pace_at(self._time) if racer else 0)
            self._carry_lanterns(self.board)
            self._follow_things(self.board)
            self._follow_hints(self.board, solve=solve)
            self.figures = [*self._ghost_figures(), *self._racing_figures(self.board)]

    def paint(self, painted: events.Painted) -> None:
        if self.board and (maze := self._session.mirror.maze):
            self.sniffed = []
            self.board.repaint(maze, painted.floor, painted.wall)
            self.board.pieces.show(maze.placed())

    def step(self, player: Player, pose: int) -> None:
        """One of our own mice has moved, or been put right."""
        seat, board, maze = player.mirror.seat, self.board, player.mirror.maze
        origin = self._own_poses.get(seat)
        if board is None or maze is None or pose == origin:
            return
        self._own_poses[seat] = pose
        self._glide(player.mirror, seat, square_of(pose))
        racer, entered = player.mirror.racer, maze.twin(square_of(pose))
        if origin is not None and open_steps(maze, square_of(origin), entered) == 1:
            self.touches.step(maze, origin, pose)
            if racer and racer.score is None:  # a scored game would cover the floor with prints
                board.markings.leave_print(square_of(origin), entered)
        if player is self._session.hints.hinted_player:
            board.markings.keep_up_with(pose)
        for square in {entered, square_of(pose)}.intersection(self.sniffed):
            self.sniffed.remove(square)

    def draw_on_show(self, ui: Ui, area: Rect, *, has_grid: bool = False) -> None:
        """Between races: the maze, with a mouse on its start."""
        board = self.board
        assert board
        board.pieces.follow(None)
        board.draw(ui, area, has_grid=has_grid)
        self._draw_scent(ui, board)
        draw_figures(
            ui, board.camera, [Figure(look_of(self._session.me), *board.maze.position(board.maze.start))]
        )

    def draw_race(self, ui: Ui, area: Rect, *, follow: bool = True) -> list[Figure]:
        """Returns the mice that it drew."""
        board, figures = self.board, self.figures
        assert board
        own = [figure for figure in figures if figure.is_own]
        followed = [figure for figure in own if figure.size == 1] or own
        bounce = max(0.0, 1 - abs(self.seconds_since_arrival - 0.3) / 0.2) * 0.3 * (not ui.is_calm)
        board.pieces.follow(figures)
        board.draw(ui, area, [f.focus(is_calm=ui.is_calm) for f in followed if follow], bounce=bounce)
        self._draw_scent(ui, board)
        self.touches.draw_under_mice(ui, board)
        walkers = draw_things(ui, board, self.things, self._time)
        name_size = theme.BODY if self._session.me.watching else theme.TINY
        draw_figures(ui, board.camera, [*figures, *walkers], name_size)
        if any(figure.leap for figure in figures):
            ui.animate()
        if not board.camera.shows_all:
            board.draw_bearings(ui, [*figures, *walkers], self._goals(board))
        ui.layer()
        for seat, arrival in list(self._arrivals.items())[-4:]:
            is_own = seat in self._own_poses
            spot = board.point(square_of(self._own_poses.get(seat, board.maze.granaries[-1])))
            if area.contains(*spot):
                draw_confetti(
                    ui, *spot, ui.now - arrival, reach=220 if is_own else 70, scraps=70 if is_own else 14
                )
        return figures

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
                    self.board.pieces.add(dict(event.pieces))
                    if not player.mirror.is_racing:
                        self.board.light_up(event.floor + event.wall)
                case events.Mice() if is_same_maze:
                    self._take_moves(player, [(s, player.mirror.pose_of(s)) for s in player.mirror.racers])
                case events.Moves() if is_same_maze:
                    self._take_moves(player, [*event.squares])
                case events.Sniffed():
                    self.sniffed = self.sniffed * (not is_first) + event.squares

    def _follow_hints(self, board: Board, *, solve: bool) -> None:
        if shown := self._session.hints.shown():
            board.markings.show((shown.maze, shown.hint), shown.pose)
        else:
            board.markings.show((board.maze, None) if solve else None, board.maze.start)

    def _goals(self, board: Board) -> list[tuple[Art, int]]:
        """The things that our leading mouse needs, nearest first."""
        leader = self._session.hints.hinted_player
        if not (leader and leader.mirror.racer and (art := THINGS.get(seeks := leader.mirror.racer.seeks))):
            return []
        here = leader.square or 0
        sought = (thing.square for thing in leader.mirror.things.values() if thing.kind == seeks)
        nearest = sorted(sought, key=lambda square: open_steps(board.maze, here, square))
        return [((art.draw,), square) for square in nearest[:MOST_GOALS]]

    def _carry_lanterns(self, board: Board) -> None:
        seats = [player.mirror.seat for player in self._session.racing] if board.ground.night else []
        lanterns = [(glide.row, glide.col) for seat in seats if (glide := self._glides.get(seat))]
        if board.ground.night and lanterns != self._lanterns:
            board.ground.night.shine(lanterns)
        self._lanterns, board.ground.has_lanterns = lanterns, bool(lanterns)

    def _is_lit(self, row: float, col: float) -> bool:
        """In fog the server sends a little more than a lantern shows, for prediction. That stays hidden."""
        return not self._lanterns or any(hypot(row - r, col - c) <= LANTERN for r, c in self._lanterns)

    def _follow_things(self, board: Board) -> None:
        """A thing that each player picks up separately shows until every player here has it."""
        session, night = self._session, board.ground.night
        mirrors = [local.mirror for local in session.locals if local.mirror.edition == session.mirror.edition]
        things = {
            thing.id: thing for mirror in reversed(mirrors) for thing in mirror.things.values()
        }.values()
        holes = {thing.square for thing in things if thing.kind == HOLE}
        if holes != self._holes:
            board.repaint(board.maze, holes, [s for s in self._holes - holes if not board.maze.is_floor(s)])
            self._holes = holes

        def is_seen(thing: Thing) -> bool:
            if night and (art := THINGS.get(thing.kind)) and art.is_remembered:
                return night.is_remembered(thing.square)
            return self._is_lit(*board.maze.position(thing.square_at(self._time)))

        self.things = list(filter(is_seen, things) if night else things)

    def _take_maze(self, player: Player) -> None:
        mirror, old = self._session.mirror, self.board
        if mirror.maze is None:
            return
        # After a dropped link the same maze comes again, and paw prints and what was seen should stay.
        shown = self._session.instance, mirror.edition, mirror.is_foggy
        is_same = old and self._shown == shown and (mirror.is_foggy or old.maze == mirror.maze)
        if player is self._session.player and not is_same:
            self.board = Board(mirror.maze, self._background, is_foggy=mirror.is_foggy)
            self._shown, self.sniffed, self._holes, self._lanterns = shown, [], set(), []
            self._glides.clear()
            self._own_poses.clear()
            if old and (old.maze.rows, old.maze.cols) == (mirror.maze.rows, mirror.maze.cols):
                self.board.camera = old.camera  # so that an undo leaves the editors' zoom alone
        for local in self._session.locals:  # either link may be the first to bring the maze
            maze, known = local.mirror.maze, local.mirror.known
            if self.board and maze and known and local.mirror.edition == mirror.edition:
                is_lit = not local.mirror.is_racing or self._session.state.phase == "race"
                self.board.reveal(maze, known if is_lit else None)

    def _begin_race(self) -> None:
        self._race, self.sniffed, self.touches = self._session.race_key, [], Touches()
        for stale in (self._glides, self._own_poses, self._arrivals):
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
        for seat, pose in moves:
            if local := own.get(seat):
                # Whichever link told of it, since either may be the first to tell of a new race.
                if local.pose is not None and local.mirror.race_id == session.mirror.race_id:
                    self.step(local, local.pose)
            else:
                # With two links, the first that can see a rival is the one to believe.
                seen_by = next((mirror for mirror in mirrors if seat in mirror.squares), None)
                if seen_by is None:
                    self._glides.pop(seat, None)
                elif seen_by is player.mirror and pose is not None and pose != events.HIDDEN:
                    self._glide(seen_by, seat, square_of(pose))

    def _glide(self, mirror: Mirror, seat: int, square: int) -> None:
        racer, maze = mirror.racers.get(seat), mirror.maze
        assert maze
        is_home = racer is not None and racer.gait.is_home(maze, square)
        if glide := self._glides.get(seat):
            is_trapped = racer is not None and racer.effect == "trapped" and self._time < racer.effect_ends
            glide.go_to(maze, square, is_put_back=is_trapped)
            if is_home:
                self._arrivals.setdefault(seat, local_seconds() + 0.1)
        elif not is_home:
            self._glides[seat] = Glide(*maze.position(square))

    def _ghost_figures(self) -> list[Figure]:
        session, ghost = self._session, self._session.records.ghost
        if ghost is None or session.state.phase == "results":
            return []
        row, col, heading, _ = ghost.track.at(self._time)
        figure = Figure(GHOST, row, col, heading * pi / 2, row + col, opacity=0.65)
        figure.keys, figure.leap = ghost.track.keys_at(self._time), ghost.track.leap_at(self._time)
        figure.name = session.state.dare.name if session.state.dare else ""
        return [figure] if self._time < ghost.track.end and self._is_lit(row, col) else []

    def _racing_figures(self, board: Board) -> list[Figure]:
        time, figures = local_seconds(), []
        for seat, racer in self._session.mirror.racers.items():
            if (glide := self._glides.get(seat)) is None:
                continue
            size = 1 - max(0, min(1, (time - self._arrivals.get(seat, time)) / ENTERING_S))
            is_own, entrant = seat in self._own_poses, racer.entrant
            if is_own or (size and self._is_lit(glide.row, glide.col)):
                is_faint = racer.outcome not in ("racing", "finished") or 0 < self._time < racer.safe_until
                figure = Figure(look_of(entrant, racer.role.kind), glide.row, glide.col, glide.angle)
                is_running = glide.is_moving and board.pieces.signs.get(figure.square_in(board.maze)) != ICE
                figure.stride, figure.opacity = glide.travelled * is_running, 0.55 if is_faint else 1
                pose = self._own_poses.get(seat, self._session.mirror.pose_of(seat))
                figure.keys, figure.leap = keys_of(pose or 0), glide.leap
                figure.is_own, figure.size, figure.name, figure.seat = is_own, size, entrant.name, seat
                figure.carries, figure.carrying = racer.role.carries, racer.carrying
                figures.append(figure)
        return figures

    def _draw_scent(self, ui: Ui, board: Board) -> None:
        for square in self.sniffed:
            if square not in board.maze.granaries:
                ui.picture((scent,), *board.point(square), max(10, board.camera.size * 0.62))
