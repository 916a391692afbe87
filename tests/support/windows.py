"""Real windows, each on an X server of its own, driven by real key presses and clicks."""

import json
import os
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
from PIL import ImageGrab

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.mazes.pieces import slide_of, square_of
from tests.support.processes import wait_for

PROBE = Path(__file__).with_name("window_probe.py")
ARROWS = ("Up", "Right", "Down", "Left")
SMALL = 640, 480
"""Quick to draw."""
WASD = ("w", "d", "s", "a")


@contextmanager
def display(width=1920, height=1080):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Debian's xvfb xdotool libgl1 libgl1-mesa-dri libfontconfig1 fonts-wqy-microhei")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        f"{width}x{height}x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def window(*arguments, home, size=None, screen=None, prefix=(), python=sys.executable, **environment):
    """`mouserace ARGUMENTS`. Fails the test if it printed a traceback."""
    with ExitStack() as stack:
        screen = screen or stack.enter_context(display())
        errors = stack.enter_context(tempfile.TemporaryFile("w+"))
        process = subprocess.Popen(
            [*prefix, python, PROBE, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            env=os.environ
            | {"DISPLAY": screen, "MOUSERACE_HOME": str(home), "HOME": str(home.parent)}
            | environment,
        )
        stack.enter_context(process)
        opened = Window(process, screen, errors)
        try:
            opened.focus()
            if size:
                opened.resize(*size)
            yield opened
        finally:
            opened.note_children()
            opened.end()
        assert "Traceback" not in opened.errors(), opened.errors()


class User:
    """What a test does at a window, real or simulated. Each has `look`, `until` and the ways to press."""

    def texts(self):
        return [text for text, *_ in self.look()["texts"]]

    def wait(self, text=None, *, seconds=40, **facts):
        """Until the window shows this text, in one label or over several, and these facts hold."""
        seen = {}

        def holds():
            seen.clear()
            seen.update(self.look())
            shown = "".join(line for line, *_ in seen["texts"]).replace(" ", "")
            return (text or "").replace(" ", "") in shown and all(seen.get(k) == v for k, v in facts.items())

        try:
            self.until(holds, seconds)
        except AssertionError as error:
            if not seen:
                raise
            summary = {key: str(seen.get(key))[:200] for key in ("screen", "dialog", *facts)}
            raise AssertionError(
                f"wanted {text!r} {facts}, saw {summary} {[t[0] for t in seen.get('texts', [])]}"
            ) from error
        return seen

    def fill(self, label, text):
        self.click(label)
        self.type(str(text))
        self.press("Return")

    def set_options(self, values, *, words=lambda text: text):
        """Fills in fields under More options, from the lobby."""
        self.click(words("More options"))
        for label, value in values.items():
            self.fill(words(label), value)
        self.click(words("Close"))
        self.wait(dialog=None)

    def click(self, label, nth=0):
        def places():
            return [box for name, box, usable in self.look()["controls"] if name == label and usable][nth:]

        left, top, right, bottom = self.until(places)[0]
        self.click_at((left + right) // 2, (top + bottom) // 2)

    def maze(self):
        rows, cols, bits, start, granaries, pieces = self.look()["maze"]
        return Maze(rows, cols, bytes.fromhex(bits), start, tuple(granaries), pieces)

    def pixel_of(self, row, col):
        x, y, size = self.look()["camera"]
        return int(x + (col + 0.5) * size), int(y + (row + 0.5) * size)

    def tap(self, key):
        """So briefly that it is one step at any speed."""
        self.press(key)

    def tap_toward_what_is_needed(self, paths, kind=None):
        """Toward the nearest thing of that kind, or of the kind that our mouse seeks, or else home."""
        seen = self.look()
        (pose,), (me,) = seen["poses"], seen["racers"]
        wanted = {at for each, at in seen["things"] if each == (kind or me["seeks"])} or paths.maze.granaries
        route = paths.route(pose, paths.on(wanted), paths.maze.area)
        self.press(ARROWS[paths.maze.way_to(pose, route[0]) if route else 0])

    def run_to_granary(self, keys=ARROWS, player=0, *, steps=None):
        """Tap along the shortest route, waiting for each step to show."""
        maze = self.maze()
        depths, pose = DepthMap(maze), self.look()["poses"][player]
        while square_of(pose) not in maze.granaries and steps != 0:
            self.tap(keys[depths.downhill(pose)])
            before, steps = pose, steps and steps - 1
            self.until(lambda: (now := self.look()["poses"][player]) != before and slide_of(now) is None)  # noqa: B023
            pose = self.look()["poses"][player]


class Window(User):
    def __init__(self, process, screen, errors):
        self.process, self.screen, self._errors = process, screen, errors
        self.children = set()

    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def note_children(self):
        """A server that this window started may outlive it."""
        for task in Path(f"/proc/{self.process.pid}/task").glob("*/children"):
            with suppress(OSError):
                self.children.update(map(int, task.read_text().split()))

    def kill(self):
        self.note_children()
        self.process.kill()
        self.process.wait()

    def end(self):
        self.kill()
        for child in self.children:
            with suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        environment = os.environ | {"DISPLAY": self.screen}
        return subprocess.run(
            command, env=environment, check=True, capture_output=True, text=True, timeout=60
        ).stdout

    def focus(self):
        self.look()
        self.id = self.xdotool("search", "--sync", "--onlyvisible", "--name", "^Mouserace$").split()[-1]
        self.xdotool("windowmove", self.id, 0, 0, "windowfocus", "--sync", self.id)

    def resize(self, width, height):
        self.xdotool("windowsize", self.id, width, height)
        self.wait(size=[width, height])

    def ask(self, question):
        with suppress(BrokenPipeError):
            os.write(self.process.stdin.fileno(), f"{question}\n".encode())
        assert select.select([self.process.stdout], [], [], 60)[0], "the window hangs"
        answer = self.process.stdout.readline()
        assert answer, f"the window has closed\n{self.errors()}"
        return json.loads(answer)

    def event(self, *event):
        self.ask(f"event {json.dumps(event)}")

    def look(self):
        return self.ask("look")

    def until(self, condition, seconds=40):
        return wait_for(condition, seconds=seconds)

    def tap(self, key):
        self.xdotool("key", "--delay", 0, key)

    def press(self, *keys):
        self.xdotool("key", "--delay", 30, *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 8, "--", text)

    def click_at(self, x, y):
        self.xdotool("mousemove", x, y, "click", 1)

    def screenshot(self, path=None):
        time.sleep(0.1)  # for the next frame to reach the X server
        picture = ImageGrab.grab((0, 0, *self.look()["size"]), xdisplay=self.screen)
        if path:
            picture.save(path)
        return picture
