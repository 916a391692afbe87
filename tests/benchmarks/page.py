"""The guest page in Chromium with no graphics card: its size, its start, its frames, and a thumb's time.

With `crowd` as its argument it times many guests instead. Run that on the modelled Wi-Fi channel:
FOLDER/wifi python -m tests.benchmarks.page crowd
"""

import asyncio
import json
import os
import sys
import tempfile
import time
from statistics import fmean, median, quantiles

from websockets.asyncio.client import connect

from mouserace.mazes.maze import FLOOR, Maze
from mouserace.mazes.pieces import FAMILIES
from mouserace.protocol import commands, events
from mouserace.protocol.message import JSON_SUBPROTOCOL, VERSION
from mouserace.rules.settings import Settings
from mouserace_client.play.solo import perfect_time
from tests.server.edge.guests import Door, start_race
from tests.support.phones import Phone, browser
from tests.support.processes import server

SLOWER = 4
SOCKETS_TO_A_BROWSER = 6
FRAMES = """seconds => new Promise(settle => {
  const gaps = []; let last = performance.now(); const end = last + 1000 * seconds;
  const frame = now => {
    gaps.push(now - last); last = now; now < end ? requestAnimationFrame(frame) : settle(gaps);
  };
  requestAnimationFrame(frame);
})"""


def slow_down(phone, rate=SLOWER):
    phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})


def open_and_join(phone, url):
    """Returns the seconds to the lobby, the bytes on the wire, and the paths that were fetched."""
    sizes, paths = [], []
    phone.devtools.send("Network.enable")
    phone.devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    phone.devtools.on(
        "Network.requestWillBeSent", lambda event: paths.append(event["request"]["url"][len(url) :])
    )
    # The tap comes the moment that there is a button, so no time is the test's.
    phone.page.add_init_script("""new MutationObserver(() => {
      const join = document.querySelector("form .main");
      if (join && !window.hasTapped) window.hasTapped = !join.click();
      if (document.querySelector(".lobby")) window.inLobbyAt ??= performance.now();
    }).observe(document, { childList: true, subtree: true })""")
    phone.page.goto(url)
    phone.page.locator(".lobby").wait_for()
    phone.page.wait_for_timeout(300)
    return phone.ask("inLobbyAt") / 1000, sum(sizes), paths


def starting(opened, url):
    runs = []
    for _ in range(5):
        slow_down(phone := Phone(opened, None))
        runs.append(open_and_join(phone, url))
        phone.page.close()
        slow_down(again := Phone(opened, None, context=phone.context))
        cached = open_and_join(again, url)
        again.context.close()
    seconds, size = median(run[0] for run in runs), runs[0][1]
    print(
        f"To the lobby, CPU {SLOWER}× slower: {seconds:.2f} s, {size / 1000:.0f} kB, {len(runs[0][2])} files"
    )
    print(f"A second visit: {cached[0]:.2f} s, {cached[1] / 1000:.1f} kB")


def metrics(phone):
    return {each["name"]: each["value"] for each in phone.devtools.send("Performance.getMetrics")["metrics"]}


def frames(phone):
    phone.devtools.send("Performance.enable")
    for _ in range(63):
        phone.ask("player.send({type: 'add_bot', level: 'normal'})")
        time.sleep(0.05)
    phone.wait("63 of 64 ready")
    time.sleep(1)
    before = metrics(phone)
    time.sleep(4)
    drawn = {name: metrics(phone)[name] - before[name] for name in ("LayoutCount", "RecalcStyleCount")}
    print(f"A lobby of 64, left alone for 4 s: {drawn}")
    for side, game, fog, pieces in (
        (25, "race", False, ()),
        (25, "race", False, FAMILIES),
        (25, "cat", False, ()),
        (2048, "race", False, ()),
        (2048, "cat", True, ()),
    ):
        phone.configure(recipe={"rows": side, "cols": side}, game=game, fog=fog, pieces=pieces)
        phone.ask("player.send({type: 'start'})")
        phone.wait_for_phase("race")
        slow_down(phone)
        before, gaps = metrics(phone), []
        for turn in range(8):
            phone.swipe(turn % 4)
            gaps += phone.page.evaluate(FRAMES, 0.6)[1:]
        after = metrics(phone)
        slow_down(phone, 1)
        busy = (after["TaskDuration"] - before["TaskDuration"]) / (after["Timestamp"] - before["Timestamp"])
        print(
            f"{game} at {side}{', in fog' * fog}{', with pieces' * bool(pieces)}, 64 mice,"
            f" CPU {SLOWER}× slower: median {median(gaps):.1f} ms"
            f" between frames, {1000 / fmean(gaps):.0f} a second, {busy * fmean(gaps):.1f} ms of work each"
        )
        phone.ask("player.send({type: 'end_race'})")
        phone.wait_for_phase("results")


def thumb(phone):
    ratios = []
    for _ in range(5):
        phone.ask("player.send({type: 'start'})")
        phone.wait_for_phase("race")
        phone.swipe_to_granary()
        results = phone.until("player.mirror.state.results")
        ratios.append(results["rows"][0]["time"] / perfect_time(results["shortest"], Settings().pace))
    print(f"One swipe at each fork, over the perfect time: {', '.join(f'{ratio:.3f}' for ratio in ratios)}")


async def guest(port, paths, room):
    """Fetches what a browser does, as many at a time, and joins."""
    sockets = asyncio.Semaphore(SOCKETS_TO_A_BROWSER)

    async def fetch(path):
        async with sockets:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            padding = f"User-Agent: {'x' * 330}\r\n"  # as long as a browser's other headers
            writer.write(
                f"GET /{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n{padding}\r\n".encode()
            )
            assert (await reader.read()).startswith(b"HTTP/1.1 200")
            writer.close()

    await fetch(paths[0])
    await asyncio.gather(*map(fetch, paths[1:]))
    url = f"ws://127.0.0.1:{port}/rooms/{room}"
    link = await connect(url, proxy=None, subprotocols=[JSON_SUBPROTOCOL], max_queue=None)
    await link.send(json.dumps({"type": "hello", "version": VERSION, "name": "Guest"}))
    assert json.loads(await link.recv())[0]["type"] == "welcome"
    return link


async def crowd(port, paths):
    began = time.perf_counter()
    links = await asyncio.gather(*(guest(port, paths, "thirty") for _ in range(30)))
    print(f"30 guests fetch the page and join: {time.perf_counter() - began:.1f} s")
    await asyncio.gather(*(link.close() for link in links))
    door, seq = Door(port, "race"), 0
    mover, rival = await door.join("Ann"), await door.join("Bo")
    await mover.send(
        commands.Configure(Settings(speed=30)), commands.SetMaze(Maze.filled(1, 2000, FLOOR, 0, (1999,)))
    )
    await start_race(mover, rival)

    async def delays_until(task):
        nonlocal seq
        delays = []
        while not task.done():
            seq, sent = seq + 1, time.perf_counter()
            await mover.send(commands.Step(1, seq, 1, seq * Settings(speed=30).pace))
            await rival.next(events.Moves)
            delays.append(1000 * (time.perf_counter() - sent))
            await mover.next(events.Moves)
            await asyncio.sleep(0.04)
        task.result()
        return f"{median(delays):.1f} ms, p99 {quantiles(delays, n=100)[-1]:.1f} ms"

    print("A rival's move:", await delays_until(asyncio.ensure_future(asyncio.sleep(5))))
    began, arriving = time.perf_counter(), asyncio.gather(*(guest(port, paths, "other") for _ in range(64)))
    print(
        "While 64 fetch the page:",
        await delays_until(arriving),
        f"({time.perf_counter() - began:.0f} s for all)",
    )


def main(part="browser"):
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(MOUSERACE_DISCOVERY="off", MOUSERACE_HOME=home)
        with server() as served:
            url = f"http://{served.address}/"
            with browser() as opened:
                if part == "crowd":
                    paths = open_and_join(Phone(opened, None), url)[2]
                else:
                    starting(opened, url)
                    frames(Phone(opened, f"{url}?room=frames").join())
                    thumb(Phone(opened, f"{url}?room=thumb").join())
            if part == "crowd":
                asyncio.run(crowd(served.port, paths))


if __name__ == "__main__":
    main(*sys.argv[1:])
