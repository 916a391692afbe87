"""Things on a board. Those that walk are drawn as figures."""

from collections.abc import Iterable
from math import atan2, sin

from mouserace.mazes.maze import Maze
from mouserace.rules.things import Thing
from mouserace_client.window.art.cats import ROOM_CAT
from mouserace_client.window.art.looks import Look
from mouserace_client.window.art.things import THINGS
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.figures import Figure
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.widgets import Ui

_CAT = Look(0, ROOM_CAT, is_cat=True)
LEAST_SIZE = 19


def draw_things(ui: Ui, board: Board, things: Iterable[Thing], time: int) -> list[Figure]:
    """Returns the cats, whose next squares are marked on the floor."""
    size, area, cats = max(LEAST_SIZE, board.camera.size), board.camera.area.inset(-LEAST_SIZE), []
    for thing in things:
        if thing.kind == "cat":
            cats.append(_cat(board.maze, thing, time))
            for square in thing.path[thing.steps_taken(time) :]:
                ui.disc(*board.point(square), size * 0.13, theme.faded(theme.BARN, 0.55))
        elif (art := THINGS.get(thing.kind)) and area.contains(*(spot := board.point(thing.square))):
            pulse = 0.07 * sin(ui.now * 5 + thing.id) * (art.glows and not ui.is_calm)
            if art.glows:
                ui.disc(*spot, size * 0.85, theme.faded(theme.WHITE, 0.9), blur=5)
            ui.picture((art.draw,), *spot, size * art.size, zoom=1 + pulse)
    return cats


def _cat(maze: Maze, thing: Thing, time: int) -> Figure:
    squares, taken = (thing.square, *thing.path), thing.steps_taken(time)
    if not thing.path:
        return Figure(_CAT, *maze.position(thing.square))
    (from_row, from_col), (row, col) = (maze.position(squares[max(1, taken) + n]) for n in (-1, 0))
    done = max(0.0, min(1.0, (time - thing.at) / max(1, thing.pace) - max(0, taken - 1)))
    angle = atan2(col - from_col, from_row - row)
    return Figure(
        _CAT, from_row + (row - from_row) * done, from_col + (col - from_col) * done, angle, done / 1.5
    )
