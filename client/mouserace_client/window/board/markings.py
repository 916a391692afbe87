"""What lies on the floor: a hint, which keeps up with the mouse, and paw prints."""

from array import array
from collections.abc import Iterable
from functools import partial
from itertools import pairwise
from typing import Protocol

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze, way_between
from mouserace.mazes.pieces import keys_of, square_of
from mouserace.problem import Problem
from mouserace_client.background import Background
from mouserace_client.session.hints import Hint
from mouserace_client.window.art.hedges import PAWS
from mouserace_client.window.board.charts import Chart, chart, route_marks

Request = tuple[Maze, Hint | None]


class Marks(Protocol):
    """A byte for each square."""

    def __getitem__(self, square: int) -> int: ...
    def __setitem__(self, square: int, value: int) -> None: ...
    def set_each(self, squares: Iterable[int], value: int) -> None: ...
    def set_all(self, values: bytes) -> None: ...


class Markings:
    def __init__(self, marks: Marks, maze: Maze, background: Background) -> None:
        self._marks = marks
        self._cols, self._area = maze.cols, maze.area
        self._background = background
        self._paws: dict[int, int] = {}
        self._route = array("i")
        self._wanted: Request | None = None
        self._shown: Request | None = None
        self._walked: list[int] | None = None
        """While a chart is being made, where the mouse has been since it was asked for."""
        self._heat_keys: int | None = None
        """The keys that the heat map is known to be right for."""
        self.depths: DepthMap | None = None

    @property
    def is_behind(self) -> bool:
        return self._wanted is not None and self._wanted != self._shown

    def show(self, request: Request | None, pose: int) -> None:
        """A maze with no hint is only solved. One chart is made at a time, and the latest request wins."""
        self._wanted = request
        if request is None and self._shown:
            self._lay(None, Chart(bytes(self._area), array("i"), None))
        elif request and request != self._shown and self._walked is None:
            self._walked = []
            work = partial(chart, *request, pose)
            self._background.compute(
                work, partial(self._charted, request), partial(self._fail, request), squares=self._area
            )

    def keep_up_with(self, pose: int) -> None:
        """The mouse whose hint this is has moved."""
        if self._walked is not None:
            self._walked.append(pose)
        if self._shown and self._shown[0].pieces:
            self._follow_among_pieces(self._shown, pose)
        elif self._route:
            self._follow(square_of(pose))

    def clear(self) -> None:
        self._paws.clear()
        self._wanted = None
        self._lay(None, Chart(bytes(self._area), array("i"), None))

    def leave_print(self, origin: int, square: int) -> None:
        self._paws[origin] = PAWS + way_between(origin, square, self._cols)
        if self._marks[origin] in (0, *range(PAWS, PAWS + 4)):
            self._marks[origin] = self._paws[origin]

    def _charted(self, request: Request, made: Chart) -> None:
        walked, self._walked = self._walked or [], None
        if self._wanted:
            self._lay(request, made)
            for pose in walked:
                self.keep_up_with(pose)

    def _fail(self, request: Request, problem: Problem) -> None:
        self._charted(request, Chart(bytes(self._area), array("i"), None))
        self._background.report(problem)

    def _lay(self, request: Request | None, made: Chart) -> None:
        self._shown, self._route, self.depths = request, made.route, made.depths
        self._heat_keys = None
        self._marks.set_all(made.marks)
        for square, paw in self._paws.items():
            self._marks[square] = self._marks[square] or paw

    def _follow_among_pieces(self, request: Request, pose: int) -> None:
        """A route may cross itself to fetch a key, so it is marked afresh. Such a maze is small."""
        (maze, hint), route, depths = request, self._route, self.depths
        if not (hint and depths) or depths.steps_from(pose) < 0:  # a trapped mouse is about to be put back
            return
        if route:
            if pose in route:
                route = route[: route.index(pose) + 1]
            elif hint == "any_path" and route[-1] in (maze.step(pose, way) for way in range(4)):
                route.append(pose)
            else:
                route = array("i", reversed(depths.route(pose)))
            self._lay(request, Chart(route_marks(maze, route[::-1]), route, depths))
        elif hint != "heat" or keys_of(pose) != self._heat_keys:
            self._lay(request, chart(maze, hint, pose, depths))
            self._heat_keys = keys_of(pose)

    def _follow(self, square: int) -> None:
        """Change only the near end of the route: it may be a million squares long."""
        assert self._shown and self.depths
        (maze, hint), route, marks = self._shown, self._route, self._marks
        if self.depths.steps_from(square) < 0:  # in a hole that is newer than the chart
            return
        link = [square]
        while not (0 < marks[link[-1]] < PAWS or link[-1] in maze.granaries):
            if hint == "any_path" and route[-1] in (maze.step(link[-1], way) for way in range(4)):
                link.append(route[-1])
            else:
                link.append(self.depths.route(link[-1], 1)[-1])
        while route and route[-1] != link[-1]:
            passed = route.pop()
            marks[passed] = self._paws.get(passed, 0)
        route[-1:] = array("i", reversed(link))
        marks.set_each(link, 0)
        for here, there in pairwise(route[-len(link) - 1 :]):
            marks[there] |= 1 << way_between(there, here, self._cols)
            marks[here] |= 1 << way_between(here, there, self._cols)
