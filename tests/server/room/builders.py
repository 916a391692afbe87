"""Rounds of Patchwork whose builders send the commands that people would, and then race as normal bots."""

from random import Random

from mouserace.mazes.maze import WALL
from mouserace.mazes.pieces import PIECES
from mouserace.mazes.quilt import Plot
from mouserace.protocol import commands as say
from mouserace.rules.settings import Settings
from mouserace_server.room.commands import handle
from tests.server.room.bot_rooms import finish_round, room_of_bots


def scribble(room, seat, plot, random):
    """Anything, anywhere near, and often over the edge of the plot."""
    maze = room.drawing.maze
    for stroke in range(12):
        first = random.choice(plot.squares(maze.cols))
        hop, length = random.choice((1, -1, maze.cols, -maze.cols)), random.randint(1, 4)
        squares = [(first + hop * each) % maze.area for each in range(length)]
        piece = random.choice(["", "", random.choice(list(PIECES))])
        yield say.Paint(room.drawing.edition, stroke, random.random() < 0.6, squares, piece)
        if random.random() < 0.2:
            yield random.choice((say.Undo(), say.Redo()))


def spite(room, seat, plot, random):
    """Keeps what makes the route longer, and at the end walls up the whole quilt."""
    maze, workshop = room.drawing.maze, room.workshop
    squares, edition = plot.squares(maze.cols), room.drawing.edition
    for stroke in range(40):
        before, (one, other) = workshop.verdict_for(seat), random.sample(squares, 2)
        maze, piece = room.drawing.maze, random.choice(["", "", *workshop.hand_of(seat)[:2]])
        yield say.Paint(edition, stroke, True, [one], piece)
        yield say.Paint(edition, stroke, False, [other])
        after = workshop.verdict_for(seat)
        if room.drawing.maze != maze and not (after.is_sound and after.phrase.count >= before.phrase.count):
            yield say.Undo()
    yield say.Paint(edition, 40, bool(WALL), list(range(maze.area)))


def built_and_raced(players, builder, seed):
    """Returns the room, at its results."""
    room, random = room_of_bots(Settings(game="patchwork"), ["normal"] * players, seed), Random(seed)
    for seat in (builders := room.seats.players()):
        seat.bot, seat.level = False, None  # or the room would build for them
    handle(room, room.seats.owner, say.Start(), 0)
    for plot in room.workshop.state().plots:
        for seat in map(room.seats.__getitem__, plot.makers):
            for command in builder(
                room, seat, Plot(plot.corner, plot.side, plot.way_in, plot.way_out), random
            ):
                handle(room, seat, command, 0)
    for seat in builders:
        seat.level = "normal"
    finish_round(room)
    return room
