"""Things on a board. Those that walk are drawn as figures."""

from collections.abc import Iterable
from math import atan2, sin

from mouserace.mazes.maze import Maze
from mouserace.rules.things import Thing
from mouserace_client.window.art.looks import BODIES, Look
from mouserace_client.window.art.things import THINGS
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.figures import Figure
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.widgets import Ui

LEAST_SIZE = 19


def draw_things(ui: Ui, board: Board, things: Iterable[Thing], time: int) -> list[Figure]:
    """Returns those that walk, whose next squares are marked on the floor."""
    size, area, walkers = max(LEAST_SIZE, board.camera.size), board.camera.area.inset(-LEAST_SIZE), []
    for thing in things:
        if thing.kind in BODIES:
            walkers.append(_walker(board.maze, thing, time))
            for square in thing.path[thing.steps_taken(time) :]:
                ui.disc(*board.point(square), size * 0.13, theme.faded(theme.BARN, 0.55))
        elif (art := THINGS.get(thing.kind)) and area.contains(*(spot := board.point(thing.square))):
            pulse = 0.07 * sin(ui.now * 5 + thing.id) * (art.glows and not ui.is_calm)
            if art.glows:
                ui.disc(*spot, size * 0.85, theme.faded(theme.WHITE, 0.9), blur=5)
            ui.picture((art.draw,), *spot, size * art.size, zoom=1 + pulse)
    return walkers


def _walker(maze: Maze, thing: Thing, time: int) -> Figure:
    look = Look(0, BODIES[thing.kind].fur, role=thing.kind)
    squares, taken = (thing.square, *thing.path), thing.steps_taken(time)
    if not thing.path:
        return Figure(look, *maze.position(thing.square))
    (from_row, from_col), (row, col) = (maze.position(squares[max(1, taken) + n]) for n in (-1, 0))
    done = max(0.0, min(1.0, (time - thing.at) / max(1, thing.pace) - max(0, taken - 1)))
    if abs(row - from_row) + abs(col - from_col) > 1:  # down a burrow
        return Figure(look, *((from_row, from_col) if done < 0.5 else (row, col)), size=abs(2 * done - 1))
    angle = atan2(col - from_col, from_row - row)
    return Figure(
        look, from_row + (row - from_row) * done, from_col + (col - from_col) * done, angle, done / 1.5
    )
