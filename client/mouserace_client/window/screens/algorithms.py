"""The searches and the generators, played out step by step."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from mouserace.mazes.carving import show_carving
from mouserace.mazes.demonstration import Demonstration, show_backtracking, show_flood
from mouserace.mazes.generate import generate
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Algorithm, Recipe
from mouserace_client import wording
from mouserace_client.background import Background
from mouserace_client.language import _
from mouserace_client.window.parts.demonstrator import Demonstrator
from mouserace_client.window.parts.fields import zoom_buttons
from mouserace_client.window.parts.playback import WIDE_SPEEDS, Playback
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Ui

Topic = Literal["backtracking", "flood"] | Algorithm

STEPS_A_SECOND = 16
LONGEST_SIDE = 61
"""The largest maze that a generator is shown making. A larger one would take minutes to watch."""
LARGEST_SEARCH = 101 * 101
_SEARCHES = {"backtracking": show_backtracking, "flood": show_flood}


class _Words(NamedTuple):
    textbook: str
    in_the_game: str
    explanation: str


def _topics() -> dict[Topic, _Words]:
    kinds = wording.algorithms()
    return {
        "backtracking": _Words(
            _("Backtracking"),
            _("Any route"),
            _("Depth-first search. Head for the granary, and back out of each dead end, which stays grey."),
        ),
        "flood": _Words(
            _("Depth map"),
            _("Shortest route"),
            _("Breadth-first search. Number the squares outward from the granary, then walk downhill."),
        ),
        "depth-first": _Words(
            _("Recursive backtracker"),
            kinds["depth-first"],
            _("Tunnel on at random, and back up along the blue trail only when boxed in."),
        ),
        "prim": _Words(
            _("Prim's algorithm"),
            kinds["prim"],
            _("Join a random cell of the yellow border to the maze so far."),
        ),
        "kruskal": _Words(
            _("Kruskal's algorithm"),
            kinds["kruskal"],
            _("Take the walls in random order, and open each one whose two sides are not yet connected."),
        ),
        "wilson": _Words(
            _("Wilson's algorithm"),
            kinds["wilson"],
            _("Walk at random, rubbing out each loop, until the walk meets the maze. Then add it."),
        ),
        "division": _Words(
            _("Recursive division"),
            kinds["division"],
            _("Split a chamber by a wall with one door, and do the same to each half."),
        ),
    }


def _demonstrate(topic: Topic, recipe: Recipe, maze: Maze | None) -> Demonstration:
    if topic in ("backtracking", "flood"):
        return _SEARCHES[topic](maze or generate(recipe))
    return show_carving(replace(recipe, algorithm=topic))


class AlgorithmsScreen(View):
    def __init__(
        self,
        recipe: Recipe,
        maze: Maze | None,
        back: Action,
        overlays: Overlays,
        background: Background,
        on_route_seen: Callable[[Maze], object],
        *,
        is_route_seen: bool,
    ) -> None:
        """A search in `maze` is a hint, so it waits to be asked for unless the route has been seen."""
        self.back = back
        self._overlays, self._background, self._on_route_seen = overlays, background, on_route_seen
        # These are the textbook algorithms, which know only walls.
        rows, cols = min(recipe.rows, LONGEST_SIDE), min(recipe.cols, LONGEST_SIDE)
        self._recipe = replace(recipe, rows=rows, cols=cols, shape="plain", pieces=())
        self._maze = maze if maze and maze.area <= LARGEST_SEARCH and not maze.pieces else None
        self._search_is_a_hint = self._maze is not None and not is_route_seen
        self._playback = Playback(STEPS_A_SECOND, WIDE_SPEEDS)
        self._demonstrator: Demonstrator | None = None
        self._topic: Topic = recipe.algorithm if self._search_is_a_hint else "backtracking"
        self._turn_to(self._topic)

    def update(self, now: int) -> None:
        if self._demonstrator:
            self._playback.update(now)
            self._demonstrator.move_to(int(self._playback.position))

    def describe(self, ui: Ui) -> None:
        area = ui.whole.inset(UNIT + 2)
        side = area.cut_right(300, 12)
        foot = side.cut_bottom(CONTROL + 4)
        ui.button(foot.cut_left(130), _("Back"), self.back, "Esc")
        self._describe_count(ui, side.cut_top(72))
        self._playback.describe_speed(ui, side.cut_top(CONTROL))
        self._describe_topics(ui, ui.card(side, 10))
        self._playback.describe_timeline(ui, area.cut_bottom(CONTROL + 4), self._playback.single_steps())
        if self._demonstrator:
            zoom_buttons(ui, foot, self._demonstrator.board.camera.zoom)
            self._demonstrator.describe(ui, area, has_mouse=self._topic in _SEARCHES)
        ui.notice_area = area.inset()

    def _describe_count(self, ui: Ui, area: Rect) -> None:
        ui.box(area, theme.INK, 14)
        area = area.inset(12, UNIT)
        if self._topic in _SEARCHES:
            what = _("Squares visited")
        else:
            what = _("Walls built") if self._topic == "division" else _("Passages opened")
        if self._demonstrator and self._playback.is_over and (route := self._demonstrator.shown.route):
            what += " · " + _("Route: {steps}").format(steps=wording.steps(len(route) - 1))
        ui.text(area.cut_bottom(18, 0), what, theme.SMALL, theme.SAND, align="center")
        ui.text(
            area,
            str(self._demonstrator.tally if self._demonstrator else 0),
            theme.TITLE,
            theme.WHITE,
            bold=True,
            align="center",
        )

    def _describe_topics(self, ui: Ui, area: Rect) -> None:
        headings = {
            "backtracking": _("Finding the way (a hint)") if self._search_is_a_hint else _("Finding the way"),
            "depth-first": _("Making a maze"),
        }
        for number, (topic, words) in enumerate(_topics().items(), start=1):
            if topic in headings:
                ui.text(area.cut_top(20, 2).inset(4, 0), headings[topic], theme.SMALL, theme.SOFT_INK)
            row = area.cut_top(34, 3)
            line = ui.row_button(row, words.textbook, partial(self._turn_to, topic), str(number))
            if topic == self._topic:
                ui.box(row, theme.WHEAT, 8)
            line.cut_right(ui.text(line, words.in_the_game, theme.TINY, theme.SOFT_INK, align="right"))
            ui.text(line, words.textbook, theme.SMALL, bold=topic == self._topic)
        area.cut_top(4, 0)
        ui.paragraph(area.inset(4, 0), _topics()[self._topic].explanation, theme.SMALL)

    def _turn_to(self, topic: Topic) -> None:
        self._topic = topic
        if topic in _SEARCHES and self._maze and self._search_is_a_hint:
            self._search_is_a_hint = False
            self._on_route_seen(self._maze)
        work = partial(_demonstrate, topic, self._recipe, self._maze)
        self._background.compute(
            work, partial(self._begin, topic), squares=self._recipe.rows * self._recipe.cols
        )

    def _begin(self, topic: Topic, shown: Demonstration) -> None:
        if topic == self._topic:
            self._demonstrator = Demonstrator(shown, self._background)
            self._playback.restart(len(shown.steps))
