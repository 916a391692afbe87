"""Runs the real command line, and answers each line on standard input with what its window shows."""

import json
import sys
import threading
from functools import partial
from time import perf_counter

import pyglet

pyglet.options.shadow_window = False
pyglet.options.debug_gl = False


def report(shell):
    ui, app = shell.ui, shell.app
    session = vars(app).get("travels") and app.travels.session
    seen = {
        "screen": type(app.screen).__name__,
        "dialog": type(app.dialogs[-1]).__name__ if app.dialogs else None,
        "size": ui.pixels,
        "texts": [
            [text.text, x, ui.pixels[1] - y, text.size, text.bold]
            for layer in ui.layers
            for text, x, y in layer.texts
        ],
        "controls": [[c.label, ui.in_pixels(c.rect), c.takes_focus] for c in ui.controls.all if c.rect.width],
        "focus": (focused := ui.controls.focused()) and focused.label,
    }
    if session and session.mirror.state:
        board = session.scene.board
        seen |= {
            "phase": session.state.phase,
            "names": [seat.name for seat in session.state.seats],
            "squares": [local.player.square for local in session.locals],
            "port": session.destination.address.port,
            "hint": session.scene.hint,
            "sniffed": session.scene.sniffed,
            "has_ghost": session.scene._ghost is not None,
        }
        if board:
            maze, camera = board.maze, board.camera
            seen["maze"] = [maze.rows, maze.cols, maze.bits.hex(), maze.start, maze.granaries]
            seen["camera"] = [*camera.origin, camera.pixels]
    return seen


def watch(shell):
    from pyglet import gl

    frames, draw_frame = [], shell._draw_frame

    def timed(seconds):
        began = perf_counter()
        draw_frame(seconds)
        gl.glFinish()
        frames.append((began, perf_counter()))

    def answer(question):
        shell._bring_up_to_date()
        reply = frames[:] if question == "frames" else report(shell)
        if question == "frames":
            frames.clear()
        print(json.dumps(reply), flush=True)

    def listen():
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as questions:
            for line in questions:
                shell.app.background.post(partial(answer, line.decode().strip()))

    shell._draw_frame = timed
    threading.Thread(target=listen, daemon=True).start()


if __name__ == "__main__":
    from mouserace_client.__main__ import main

    run = pyglet.app.run

    def run_watched(interval):
        watch(sys._getframe(1).f_locals["self"])
        run(interval)

    pyglet.app.run = run_watched
    main()
