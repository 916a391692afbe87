"""Film a real race for the README: `python -m scripts.film`. It needs what the window tests need."""

import os
import tempfile
import threading
import time
from itertools import groupby
from pathlib import Path

from PIL import Image, ImageGrab

from mouserace.mazes.depths import DepthMap
from tests.support.windows import ARROWS, Window, window

DOCS = Path(__file__).parent.parent / "docs"
SIZE = 1000, 640
FRAME_S = 0.08


def run_like_a_person(game: Window) -> None:
    """Hold each direction, and press the next a little before the turn."""
    maze = game.maze()
    depths = DepthMap(maze)
    ways = [depths.downhill(square) for square in depths.route(maze.start)[:-1]]
    route, taken, held = depths.route(maze.start), 0, None
    for way, run in groupby(ways):
        game.xdotool("keydown", ARROWS[way], *(("keyup", held) if held else ()))
        held, taken = ARROWS[way], taken + len(list(run))
        while game.look()["squares"][0] not in route[taken:]:
            time.sleep(0.005)
    game.xdotool("keyup", held)


def main() -> None:
    os.environ.update(MOUSERACE_DISCOVERY="off", LANGUAGE="en")
    with tempfile.TemporaryDirectory() as home, window(home=Path(home) / "home", size=SIZE) as game:
        game.fill("Your name", "Pip")
        game.click("Host a game")
        game.click("18×18")
        for level in ("Easy", "Normal", "Normal", "Hard"):
            game.click("Add a bot")
            game.click(level)
        game.xdotool("mousemove", 0, 0, "key", "Return")
        game.wait(phase="countdown")
        time.sleep(1)
        racing = threading.Thread(
            target=lambda: (game.wait(phase="race"), run_like_a_person(game), time.sleep(1.2))
        )
        racing.start()
        frames, began = [], time.monotonic()
        while racing.is_alive():
            frames.append(ImageGrab.grab((0, 0, *SIZE), xdisplay=game.screen))
            time.sleep(max(0, began + len(frames) * FRAME_S - time.monotonic()))
    palette = frames[len(frames) // 2].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(DOCS / "race.gif", save_all=True, append_images=rest, duration=FRAME_S * 1000, loop=0)


if __name__ == "__main__":
    main()
