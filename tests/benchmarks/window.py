"""Frame times, freezes, idling and start-up of the real window, on software OpenGL at 1280 x 720."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from mouserace.files.formats import write_maze
from mouserace.mazes.generate import generate
from mouserace.mazes.recipe import Recipe
from tests.support.windows import ARROWS, display, window

BARE = """
import pyglet
window = pyglet.window.Window(1280, 720)
pyglet.text.Label("Mouserace").draw()
window.flip()
print(flush=True)
"""
OURS = """
import os, pyglet
pyglet.options.shadow_window = False
pyglet.options.debug_gl = False
pyglet.app.run = lambda interval: (print(flush=True), os._exit(0))  # reached once the first frame is up
from mouserace_client.__main__ import main
main()
"""


def start_up(home):
    def until_drawn(code):
        began = time.perf_counter()
        environment = os.environ | {"DISPLAY": screen, "MOUSERACE_HOME": str(home)}
        with subprocess.Popen(
            [sys.executable, "-c", code], stdout=subprocess.PIPE, env=environment
        ) as process:
            assert process.stdout.readline()
            return time.perf_counter() - began

    with display() as screen:
        runs = [(until_drawn(BARE), until_drawn(OURS)) for _ in range(9)]
    bare, ours = map(statistics.median, zip(*runs, strict=True))
    print(f"start screen {ours * 1000:.0f} ms, bare window {bare * 1000:.0f} ms: {ours / bare:.2f} times")


def idle(game, name):
    def cpu_seconds():
        fields = Path(f"/proc/{game.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    time.sleep(1)
    before = cpu_seconds()
    time.sleep(5)
    print(f"{name} left alone: {(cpu_seconds() - before) / 5:.1%} of a core")


def frames(game, name):
    game.ask("frames")
    for key in ARROWS * 2:
        game.xdotool("keydown", key, "sleep", 0.5, "keyup", key)
    spans = game.ask("frames")
    times = sorted((end - began) * 1000 for began, end, *_ in spans)
    median, rate = statistics.median(times), len(spans) / (spans[-1][1] - spans[0][0])
    p99 = times[len(times) * 99 // 100]
    print(f"{name}: median {median:.1f} ms, p99 {p99:.1f} ms, {rate:.0f} frames a second")
    return median


def response(game):
    """Of 20 presses from a standstill, how many have moved the mouse in the first frame drawn after them."""
    maze, prompt = game.maze(), 0
    for _ in range(20):
        time.sleep(0.4)
        way = ARROWS[maze.exits(game.look()["squares"][0])[0]]
        game.ask("frames")
        game.xdotool("sleep", 0.05, "keydown", way, "sleep", 0.08, "keyup", way)
        drawn = game.ask("frames")
        held = [place for *_, is_held, place in drawn if is_held]  # none, if a frame outlasted the press
        prompt += bool(held) and held[0] != drawn[0][3]
    print(f"presses that moved the mouse in the next frame: {prompt} of 20")


def freeze(game, name, action):
    game.ask("stall")
    action()
    time.sleep(0.3)
    print(f"  longest freeze, {name}: {game.ask('stall') * 1000:.0f} ms")


def set_size(game, side):
    game.set_options({"Rows": side, "Columns": side})


def race(game):
    game.press("Return")
    game.wait(phase="race")
    time.sleep(1)


def end_race(game):
    game.press("x", "Return")
    game.wait(screen="ResultsScreen")


def every_game_and_scenery(game):
    """From the lobby and back to it, with tricks."""
    game.click("Tricks")
    for name, scenery in (("Cheese hunt", "Corn"), ("Harvest", "Snow"), ("Cat and mice", "Cellar")):
        game.click(name)
        game.press("o")
        game.click(scenery)
        game.press("Escape")
        race(game)
        frames(game, f"{name} with tricks, {scenery}, 64 mice")
        end_race(game)
        game.press("l")
    game.click("Big screen")
    idle(game, "big screen's lobby")
    race(game)
    frames(game, "Cat and mice on the big screen, 63 mice")
    game.press("Return")
    game.wait(screen="BigResultsScreen")
    game.press("l", "F3")
    for label in ("Race", "Tricks"):
        game.click(label)


def with_pieces(game):
    """From the lobby and back to it."""
    game.click("Some")
    race(game)
    frames(game, "25 a side with pieces, 64 mice")
    end_race(game)
    game.press("l")
    game.click("None", nth=-1)


def hint(game, key):
    game.press(key)
    game.wait("Working out")
    while any("Working out" in text for text in game.texts()):
        time.sleep(0.2)


def play(folder):
    write_maze(generate(Recipe(2048, 2048, seed=11)), folder / "huge.png")
    with window(home=folder / "home") as game:
        freeze(game, "warming up", lambda: time.sleep(1.5))
        idle(game, "start screen")
        began = time.perf_counter()
        freeze(
            game,
            "hosting",
            lambda: (
                game.press("Return"),
                game.wait(screen="LobbyScreen"),
                print(f"Host to lobby: {time.perf_counter() - began:.2f} s"),
            ),
        )
        for _ in range(63):
            game.press("b", "2")
            time.sleep(0.1)
        game.wait("63 of 64")
        idle(game, "lobby of 64")
        freeze(game, "starting a race", lambda: race(game))
        response(game)
        small = frames(game, "25 a side, 64 mice")
        freeze(game, "results of 64", lambda: end_race(game))
        game.press("l")
        with_pieces(game)
        every_game_and_scenery(game)
        set_size(game, 2048)
        freeze(game, "starting a race at 2,048", lambda: race(game))
        large = [frames(game, "2,048 a side, 64 mice")]
        for key, name in (("t", "shortest path"), ("m", "heat map")):
            freeze(game, name, lambda key=key: hint(game, key))
            large.append(frames(game, f"with the {name}"))
        end_race(game)
        freeze(game, "opening the replay", lambda: (game.press("v"), game.wait("Slow")))
        freeze(game, "seeking", lambda: game.press("Right", "Right", "Left", "Right"))
        game.press("Escape", "l")
        game.click("Fog")
        race(game)
        large.append(frames(game, "in fog"))
        print(f"slowest at 2,048 over 25 a side: {max(large) / small:.2f} times")
        end_race(game)
        game.press("l")
        game.click("Fog")
        game.press("ctrl+o")
        freeze(
            game,
            "opening a 2,048 picture",
            lambda: (game.fill("Folder or file", folder / "huge.png"), game.wait("Opened")),
        )
        freeze(game, "opening the editor", lambda: (game.press("e"), game.wait("Steps to the end")))
        drag = [part for x in range(350, 900, 10) for part in ("mousemove", x, 100 + x // 2, "sleep", 0.02)]
        freeze(
            game,
            "painting at 2,048",
            lambda: (game.xdotool("mousemove", 340, 270, "mousedown", 1, *drag, "mouseup", 1), time.sleep(4)),
        )
        freeze(game, "zooming", lambda: game.press(*["plus"] * 14))


def main():
    os.environ.update(MOUSERACE_DISCOVERY="off", LANGUAGE="en", LIBGL_ALWAYS_SOFTWARE="1")
    with tempfile.TemporaryDirectory() as folder:
        start_up(Path(folder) / "home")
        play(Path(folder))


if __name__ == "__main__":
    main()
