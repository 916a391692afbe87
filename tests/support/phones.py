"""Phones: a real Chromium under Playwright, steered by real touch events."""

import random
import shutil
import sys
import tempfile
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import pytest

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import OFFSETS, Maze
from mouserace.mazes.paths import Paths
from mouserace.mazes.pieces import square_of
from mouserace.mazes.quilt import Plot
from mouserace_client.play.steering import _way_on
from tests.support.processes import wait_for

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = [
    "--disable-background-networking",
    "--no-proxy-server",
    # So that it looks up no name, and reaches nothing but loopback and the tests' own networks.
    "--host-resolver-rules=MAP rebound.example 127.0.0.1, "
    "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 10.9.0.1",
]
UPRIGHT, SIDEWAYS = (390, 740), (740, 360)

# Lets a test see what the page knows, through the page's own modules.
SPY = """async () => {
  const main = document.querySelector("script[src]").src;
  const { Player } = await import(new URL("play/player.js", main));
  const { Scene } = await import(new URL("view/scene.js", main));
  const { receive } = Player.prototype;
  Player.prototype.receive = function (...all) { window.player = this; return receive.apply(this, all); };
  const { draw } = Scene.prototype;
  Scene.prototype.draw = function (...all) { window.scene = this; return draw.apply(this, all); };
  const { Board } = await import(new URL("view/board.js", main));
  const { drawView } = Board.prototype;
  Board.prototype.drawView = function (maze, ...rest) {
    Object.assign(window, { board: this, mazeOnScreen: maze });
    return drawView.call(this, maze, ...rest);
  };
}"""


@contextmanager
def browser(*prefix, options=(), **launching):
    """`prefix` is a command to run it under, such as one that enters a network namespace."""
    playwright = pytest.importorskip("playwright.sync_api", reason='needs pip install -e ".[test]"')
    if CHROMIUM is None:
        pytest.skip("needs Chromium on the PATH. On Debian: apt install chromium")
    with tempfile.TemporaryDirectory() as folder, playwright.sync_playwright() as driver:
        path = CHROMIUM
        if prefix:
            path = Path(folder) / "chromium"
            command = [*map(str, prefix), CHROMIUM]
            path.write_text(
                f"#!{sys.executable}\nimport os, sys\nos.execvp({command[0]!r}, {command} + sys.argv[1:])"
            )
            path.chmod(0o700)
        opened = driver.chromium.launch(executable_path=path, args=[*QUIET, *options], **launching)
        try:
            yield opened
        finally:
            opened.close()


def _fewest_swipes(maze, origin):
    """Each pose at which the mouse stands on its way to a granary, and the swipe to make there."""
    plans, queue = {origin: []}, [origin]
    for stop in queue:
        for swipe in maze.exits(stop):
            pose, way, plan = stop, swipe, [*plans[stop], (stop, swipe)]
            while way is not None:
                *_, pose = maze.glide(pose, way)
                if square_of(pose) in maze.granaries:
                    return plan
                way = _way_on(maze, pose, way)
            if plans.setdefault(pose, plan) is plan:
                queue.append(pose)
    raise AssertionError("no swipes lead to a granary")


def swipe_together(phones):
    """To the granary, each swiping whenever its mouse stands at a choice."""
    plans = {phone: _fewest_swipes(phone.maze(), phone.pose) for phone in phones}

    def are_all_swipes_made():
        for phone, plan in plans.items():
            if plan and phone.pose == plan[0][0]:
                phone.swipe(plan.pop(0)[1])
        return not any(plans.values())

    wait_for(are_all_swipes_made, seconds=120)


class Phone:
    """`errors` collects whatever the page throws, or is refused by its own security policy."""

    def __init__(self, opened, url, *, size=UPRIGHT, context=None, **options):
        usual = {"has_touch": True, "is_mobile": True, "device_scale_factor": 2, "locale": "en-US"}
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = context or opened.new_context(viewport=viewport, **usual | options)
        self.page = self.context.new_page()
        self.page.set_default_timeout(40_000)
        self.devtools = self.context.new_cdp_session(self.page)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.page.on(
            "console", lambda said: "Content Security" in said.text and self.errors.append(said.text)
        )
        if url:
            self.page.goto(url)
            self.spy()

    def spy(self):
        self.page.evaluate(SPY)

    def join(self, name=None):
        if name:
            self.page.get_by_label("Your name").fill(name)
        self.tap("Join")
        self.page.locator(".lobby, .race, .results, .building").wait_for()
        return self

    def tap(self, label):
        self.page.get_by_role("button", name=label, exact=True).last.tap()

    def offers(self, label):
        return self.page.get_by_role("button", name=label, exact=True).count() > 0

    def give_up(self):
        for label in ("Menu", "Give up", "Give up"):
            self.tap(label)

    def configure(self, **changes):
        """Also what the page has no control for."""
        send = "settings => player.send({ type: 'configure', settings, only: Object.keys(settings) })"
        self.page.evaluate(send, changes)

    def say(self, text):
        self.page.get_by_label("Say something").fill(text)
        self.page.keyboard.press("Enter")

    def wait(self, text):
        self.page.get_by_text(text).first.wait_for()

    def ask(self, expression):
        return self.page.evaluate(f"() => {expression}")

    def until(self, expression):
        """Not Playwright's own waiting, which the page's security policy forbids."""
        return wait_for(lambda: self.ask(f"window.player && ({expression})"), seconds=60)

    def wait_for_phase(self, phase):
        self.until(f"player.mirror.state.phase === '{phase}'")

    @property
    def pose(self):
        return self.ask("player.pose")

    def maze(self, which="player.mirror.maze"):
        """Or "mazeOnScreen", which has the strokes that the server has yet to echo."""
        rows, cols, bits, start, granaries, pieces = self.ask(
            f"(m => [m.rows, m.cols, [...m.floor.bytes], m.start, m.granaries, [...m.pieces]])({which})"
        )
        return Maze(rows, cols, bytes(bits), start, tuple(granaries)).painted(pieces=pieces)

    def touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    def point_of(self, square):
        """Where it is on the screen."""
        return self.ask(
            f"""(({{ left, top, width }}) => board.point(mazeOnScreen.position({square})).map(
              (pixel, axis) => [left, top][axis] + pixel * width / board.canvas.width
            ))(board.canvas.getBoundingClientRect())"""
        )

    def wait_for_easel(self):
        """Until the room's maze is drawn at its full size, so that a finger can find its squares."""
        self.until(
            """window.board?.canvas.closest(".editor") && board.canvas.isConnected && board.view.width > 1
              && mazeOnScreen.cols === player.mirror.maze.cols"""
        )

    def draw(self, *squares, tool=None):
        """One stroke, which jumps from each square to the next as a quick finger does."""
        if tool and not self.page.get_by_role("button", name=tool, exact=True, pressed=True).count():
            self.tap(tool)
        for number, square in enumerate(squares):
            self.touch("Move" if number else "Start", self.point_of(square))
        self.touch("End")

    def plot(self):
        """Once it is on the screen."""
        self.page.locator(".building .tools").wait_for()
        self.wait_for_easel()
        return self.plot_of(self.ask("player.mirror.seat"))

    def plot_of(self, seat):
        (own,) = (plot for plot in self.ask("player.mirror.state.building.plots") if seat in plot["makers"])
        return Plot(*(own[field] for field in Plot._fields))

    def build_nothing(self):
        """Just after a start. If the round begins with building, this phone holds nobody up."""
        self.until("!['lobby', 'results'].includes(player.mirror.state.phase)")
        if self.ask("player.mirror.state.building"):
            self.tap("Done")

    def swipe(self, direction, *, length=40):
        """From low on the screen, where a thumb rests."""
        size, (down, across) = self.page.viewport_size, OFFSETS[direction]
        x, y = size["width"] * 0.5, size["height"] * 0.8
        self.touch("Start", (x, y))
        self.touch("Move", (x + across * length, y + down * length))
        self.touch("End")

    def swipe_to_granary(self):
        """One swipe to set off, and one on the straight before each fork. Returns how many it took."""
        maze = self.maze()
        route = DepthMap(maze).route(self.pose)
        ways = [maze.way_to(here, there) for here, there in pairwise(route)]
        forks = [0, *(n for n in range(1, len(ways)) if len(maze.exits(route[n])) > 2)]
        for before, fork in pairwise([-1, *forks]):
            straight = fork
            while straight > before + 1 and straight > 1 and ways[straight - 2] == ways[fork - 1]:
                straight -= 1
            self.until(f"{route[straight : fork + 1]}.includes(player.pose)")
            self.swipe(ways[fork])
        self.until("player.mirror.racer.outcome === 'finished'")
        return len(forks)

    def swipe_from_each_stop(self):
        """To the granary, and never early, so that it fails if a run does not stop at a choice."""
        for pose, way in _fewest_swipes(self.maze(), self.pose):
            self.until(f"player.pose === {pose}")
            self.swipe(way)
        self.until("player.mirror.racer.outcome === 'finished'")

    def play_a_little(self):
        """Uses any trick, and swipes toward what the mouse needs. Returns whether the race is still on."""
        phase, pose, racer, things, trick_button = self.ask(
            """[player.mirror.state.phase, player.pose, player.mirror.racer,
              [...player.mirror.things.values()],
              document.querySelector(".trick.on")?.getBoundingClientRect().toJSON()]"""
        )
        if phase == "race" and racer["outcome"] == "racing":
            if trick_button:
                self.touch("Start", (trick_button["x"] + 30, trick_button["y"] + 30))
                self.touch("End")
            maze = self.maze()
            wanted = {thing["square"] for thing in things if thing["kind"] == racer["seeks"]}
            paths = Paths(maze)
            route = paths.route(pose, paths.on(wanted or maze.granaries), maze.area)
            self.swipe(maze.way_to(pose, route[0]) if route else random.randrange(4))
        return phase == "race"

    def sleep(self, is_asleep):
        """A locked phone hides its page and freezes it. A headless page is never hidden by itself."""
        if not is_asleep:
            self.devtools.send("Page.setWebLifecycleState", {"state": "active"})
        self.page.evaluate(
            """hidden => {
              Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_asleep,
        )
        if is_asleep:
            self.devtools.send("Page.setWebLifecycleState", {"state": "frozen"})

    def lines(self):
        """The place, name and figure of each line of the results or the standings."""
        return self.ask(
            """[...document.querySelectorAll(".results .line:has(.place)")].map(line => [
              Number(line.querySelector(".place").textContent),
              line.querySelector(".clip").textContent,
              line.querySelector(".figure").firstChild.textContent,
            ])"""
        )
