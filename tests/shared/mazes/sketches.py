"""Mazes for tests: drawn as text, scattered at random, and as graphs for an independent solver."""

import networkx
from hypothesis import strategies as st

from mouserace.mazes.maze import Maze


def sketch(picture):
    rows = picture.split()
    marks = "".join(rows)
    granaries = [square for square, mark in enumerate(marks) if mark == "G"]
    squares = bytes(mark != "#" for mark in marks)
    maze = Maze.from_squares(len(rows), len(rows[0]), squares, marks.index("S"), granaries)
    return maze.painted(pieces=[(square, mark) for square, mark in enumerate(marks) if mark not in "SG#."])


@st.composite
def scattered_mazes(draw):
    """Anything that an editor could make: halls, loops, cut-off floor, several granaries, no route."""
    rows, cols = draw(st.integers(1, 14)), draw(st.integers(1, 14))
    rows += rows * cols == 1
    random = draw(st.randoms(use_true_random=True))
    floor_share = draw(st.sampled_from([0.6, 0.75, 0.95, 1]))
    squares = bytearray(random.random() < floor_share for _ in range(rows * cols))
    start, *granaries = random.sample(range(rows * cols), min(rows * cols, draw(st.integers(2, 4))))
    for square in (start, *granaries):
        squares[square] = 1
    return Maze.from_squares(rows, cols, squares, start, granaries)


def graph_of(maze):
    floor = {square for square, kind in enumerate(maze.squares()) if kind}
    graph = networkx.Graph()
    graph.add_nodes_from(floor)
    graph.add_edges_from((s, s + 1) for s in floor if s + 1 in floor and (s + 1) % maze.cols)
    graph.add_edges_from((s, s + maze.cols) for s in floor if s + maze.cols in floor)
    return graph


def distances_in(maze):
    return networkx.multi_source_dijkstra_path_length(graph_of(maze), maze.granaries)


@st.composite
def mazes_with_pieces(draw):
    """Pieces anywhere, so with traps, lone burrows and gates that have no key."""
    maze, random = draw(scattered_mazes()), draw(st.randoms(use_true_random=True))
    free = [s for s in range(maze.area) if maze.is_floor(s) and s not in (maze.start, *maze.granaries)]
    signs = [*"abcABCA11223*@", *"^>v<" * 2, *"~" * draw(st.sampled_from([3, 40]))]
    count = random.randint(0, min(len(free), len(signs)))
    return maze.painted(pieces=zip(random.sample(free, count), random.sample(signs, count), strict=True))
