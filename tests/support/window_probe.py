"""Runs the real command line, and answers each line on standard input with what its window shows."""

import ctypes
import json
import sys
import threading
from functools import partial
from itertools import pairwise
from time import perf_counter

import msgspec
import pyglet

pyglet.options.shadow_window = False
pyglet.options.debug_gl = False


def report(ui, router):
    from mouserace_client.window.ui.lettering import width_of

    dialogs, session, scene = router.overlays.dialogs, router.session, router.room and router.room.scene
    seen = {
        "screen": type(router.screen).__name__,
        "dialog": type(dialogs[-1]).__name__ if dialogs else None,
        "size": list(ui.pixels),
        "texts": [
            [text.text, number, x, ui.pixels[1] - y, width_of(text.text, text.size, text.face), text.size]
            for number, layer in enumerate(ui.layers)
            for text, x, y in layer.texts
        ],
        "controls": [[c.label, ui.in_pixels(c.rect), c.takes_focus] for c in ui.controls.all if c.rect.width],
        "keys": [[c.key, c.label] for c in ui.controls.all if c.key],
        "focus": (focused := ui.controls.focused()) and focused.label,
    }
    if session:
        board = scene.board
        seen |= {
            "phase": session.state.phase,
            "names": [seat.name for seat in session.state.seats.values()],
            "squares": [local.square for local in session.locals],
            "poses": [local.pose for local in session.locals],
            "port": session.destination.address.port,
            "hint": session.hints.wanted,
            "sniffed": scene.sniffed,
            "game": session.state.race and session.state.race.settings.game,
            "round": session.state.cup.round,
            "things": [[thing.kind, thing.square] for thing in scene.things],
            "racers": [msgspec.to_builtins(local.mirror.racer) for local in session.locals],
            "seats": msgspec.to_builtins(list(session.state.seats.values())),
            "has_ghost": session.records.ghost is not None,
        }
        if board and session.mirror.maze:
            maze, camera = session.mirror.maze, board.camera
            seen["maze"] = [
                maze.rows,
                maze.cols,
                maze.bits.hex() if maze.area < 100_000 else None,
                maze.start,
                maze.granaries,
                maze.pieces,
            ]
            seen["camera"] = [*camera.origin, camera.pixels]
    return seen


def break_once(shell, method):
    """Makes one of the current screen's methods raise, as a fault in it would."""

    def faulty(*_):
        raise ZeroDivisionError("a planted fault")

    setattr(shell.router.screen, method, faulty)
    shell._redraw()
    return True


def watch(shell):
    from pyglet import gl

    frames, beats, draw_frame = [], [], shell._draw_frame

    def timed(seconds):
        began = perf_counter()
        draw_frame(seconds)
        gl.glFinish()
        room = shell.router.room
        own = room and next((figure for figure in room.scene.figures if figure.is_own), None)
        frames.append((began, perf_counter(), bool(shell.router.actions.held), own and (own.row, own.col)))

    def beat(_):
        beats.append(perf_counter())

    def answer(question):
        if question == "frames":
            reply, frames[:] = frames[:], []
        elif question == "stall":
            # The first question starts the heartbeat, and the second stops it and reports its longest gap.
            pyglet.clock.unschedule(beat) if beats else pyglet.clock.schedule_interval(beat, 0.005)
            reply, beats[:] = (
                max((b - a for a, b in pairwise(beats)), default=0),
                [] if beats else [perf_counter()],
            )
        elif question.startswith("event "):
            # Only for what xdotool cannot do with no window manager: closing, and dropping a file.
            reply = bool(shell._window.dispatch_event(*json.loads(question.removeprefix("event "))))
        elif question.startswith("break "):
            reply = break_once(shell, question.removeprefix("break "))
        else:
            shell._bring_up_to_date()
            reply = report(shell.ui, shell.router)
            if sys.platform == "win32":
                reply["has_input_method"] = bool(ctypes.windll.imm32.ImmGetContext(shell._window._hwnd))
        print(json.dumps(reply), flush=True)

    def listen():
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as questions:
            for line in questions:
                shell.background.post(partial(answer, line.decode().strip()))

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
