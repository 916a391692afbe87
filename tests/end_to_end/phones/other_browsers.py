"""One race, by real swipes, in Debian's firefox-esr and in its WebKit (webkit2gtk-driver).

They look up names of their own accord, so this runs only where there is nothing but loopback:
unshare -n sh -c 'ip link set lo up && python -m tests.end_to_end.phones.other_browsers FOLDER'
"""

import base64
import json
import os
import socket
import sys
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from mouserace.mazes.maze import OFFSETS
from tests.support.phones import SPY, Phone
from tests.support.processes import running, server, wait_for
from tests.support.windows import display

PORT = 4444


def is_listening():
    with suppress(OSError), socket.create_connection(("127.0.0.1", PORT)):
        return True


class OtherPhone(Phone):
    """`evaluate` runs a script, and `perform` takes WebDriver's actions for one pointer."""

    def __init__(self, evaluate, perform, screenshot):
        self._evaluate, self._perform, self.screenshot = evaluate, perform, screenshot

    def ask(self, expression):
        return json.loads(self._evaluate(f"(async () => JSON.stringify(await ({expression}) ?? null))()"))

    def drag(self, *points):
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points]
        self._perform(
            [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        )

    def press_main_button(self):
        box = wait_for(lambda: self.ask("document.querySelector('button.main')?.getBoundingClientRect()"))
        self.drag((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))

    def swipe(self, direction):
        down, across = OFFSETS[direction]
        self.drag((200, 250), (200 + 40 * across, 250 + 40 * down))


def pointer(kind, actions):
    return [{"type": "pointer", "id": "finger", "parameters": {"pointerType": kind}, "actions": actions}]


@contextmanager
def firefox(url, folder):
    command = ["firefox-esr", "--headless", "--profile", folder, "--remote-debugging-port", PORT]
    with (
        running(command, HOME=folder),
        (
            wait_for(is_listening) and connect(f"ws://127.0.0.1:{PORT}/session", proxy=None, max_size=None)
        ) as link,
    ):
        numbers = count(1)

        def call(method, **params):
            link.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
            return json.loads(link.recv())["result"]

        call("session.new", capabilities={})
        tab = call("browsingContext.create", type="tab")["context"]
        call("browsingContext.setViewport", context=tab, viewport={"width": 390, "height": 740})
        call("browsingContext.navigate", context=tab, url=url, wait="complete")
        yield OtherPhone(
            lambda script: call(
                "script.evaluate", expression=script, target={"context": tab}, awaitPromise=True
            )["result"]["value"],
            lambda actions: call("input.performActions", context=tab, actions=pointer("touch", actions)),
            lambda: call("browsingContext.captureScreenshot", context=tab)["data"],
        )


@contextmanager
def webkit(url, folder):
    """Its driver has no touch, so the swipes are drags."""

    def call(path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"http://127.0.0.1:{PORT}/{path}", data, method=method)
        return json.load(build_opener(ProxyHandler({})).open(request))["value"]

    with (
        display(1280, 800) as screen,
        running(["WebKitWebDriver", f"--port={PORT}"], DISPLAY=screen, HOME=folder),
    ):
        wait_for(is_listening)
        session = f"session/{call('session', {'capabilities': {}})['sessionId']}"
        try:
            call(f"{session}/url", {"url": url})
            yield OtherPhone(
                lambda script: call(f"{session}/execute/sync", {"script": f"return {script}", "args": []}),
                lambda actions: call(f"{session}/actions", {"actions": pointer("mouse", actions)}),
                lambda: call(f"{session}/screenshot"),
            )
        finally:
            call(session, method="DELETE")


def main(pictures):
    assert [name for _, name in socket.if_nameindex() if name.startswith("e")] == [], __doc__
    for browser in (firefox, webkit):
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(MOUSERACE_DISCOVERY="off", MOUSERACE_HOME=home)
            with server() as served, browser(f"http://{served.address}/", home) as phone:
                phone.ask(f"({SPY})()")
                phone.press_main_button()
                phone.until("document.querySelector('.lobby') !== null")
                phone.press_main_button()
                phone.wait_for_phase("race")
                (pictures / f"{browser.__name__}.png").write_bytes(base64.b64decode(phone.screenshot()))
                phone.swipe_to_granary()
                results = phone.until("player.mirror.state.results")
                row = results["rows"][0]
                print(
                    f"{browser.__name__}: {row['outcome']} in {row['steps']} steps of {results['shortest']}"
                )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
