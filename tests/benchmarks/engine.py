"""Generating and solving, against mazelib, networkx and scipy. Every time is CPU time, from this one run."""

import gc
import time
from functools import partial
from itertools import pairwise

import networkx
import numpy
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from scipy.sparse import coo_array, csgraph

from mouserace.mazes.algorithms import ALGORITHMS
from mouserace.mazes.backtrack import any_route
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.mazes.recipe import Recipe

SIDES = (101, 1001, 2001)
TENFOLD_SIDES = (201, 635, 2001)
"""Each has ten times the squares of the one before, and all are generated in one try."""
PRESETS = (18, 25, 40)


def once(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def seconds(work):
    """The best of as many runs as fit in two seconds, up to nine."""
    times = []
    while len(times) < 9 and sum(times) < 2:
        gc.collect()
        times.append(once(work))
    return min(times)


def carved(side, algorithm="depth-first", seed=1, loops=0):
    return generate(Recipe(rows=side, cols=side, algorithm=algorithm, loops=loops, seed=seed))


def mean_seconds_to_generate(side, algorithm):
    """Over several seeds, because the length of Wilson's first walk is a matter of luck."""
    return numpy.mean([once(partial(carved, side, algorithm, seed)) for seed in range(8)])


def hall(side):
    return Maze.filled(side, side, FLOOR, 0, (side * side - 1,))


def solve(maze):
    return DepthMap(maze).route(maze.start)


def neighbouring_floor(maze):
    floor = numpy.frombuffer(maze.squares(), dtype=bool).reshape(maze.rows, maze.cols)
    squares = numpy.arange(maze.area, dtype=numpy.int32).reshape(floor.shape)
    left = squares[:, :-1][floor[:, :-1] & floor[:, 1:]]
    upper = squares[:-1][floor[:-1] & floor[1:]]
    return numpy.concatenate([left, upper]), numpy.concatenate([left + 1, upper + maze.cols])


def solve_with_scipy(maze):
    ends = neighbouring_floor(maze)
    graph = coo_array((numpy.ones(len(ends[0])), ends), shape=(maze.area, maze.area)).tocsr()
    _, onward = csgraph.dijkstra(
        graph, directed=False, unweighted=True, indices=maze.granaries[0], return_predecessors=True
    )
    route = [maze.start]
    while route[-1] != maze.granaries[0]:
        route.append(int(onward[route[-1]]))
    return route


def solve_with_networkx(maze):
    graph = networkx.Graph(zip(*(end.tolist() for end in neighbouring_floor(maze)), strict=True))
    depths = networkx.single_source_shortest_path_length(graph, maze.granaries[0])
    route = [maze.start]
    while depths[route[-1]]:
        route.append(min(graph[route[-1]], key=depths.get))
    return route


def compare_generating():
    ours, theirs = seconds(partial(carved, 1001)), seconds(BacktrackingGenerator(500, 500).generate)
    print(
        f"Generate 1001: {ours * 1e3:.0f} ms; mazelib {theirs * 1e3:.0f} ms, {theirs / ours:.0f}x (goal 100x)"
    )
    for side in PRESETS:
        times = [once(partial(carved, side, seed=seed)) * 1e3 for seed in range(200)]
        print(
            f"Default maze of {side}: median {numpy.median(times):.1f} ms, worst {max(times):.1f} ms of 200"
        )


def compare_solving():
    """The smallest first: after a huge graph the heap is in pieces, which slows networkx down."""
    print("\nDepth map and route (goal: at most 1.5x the time of scipy)")
    kinds = {
        "maze": carved,
        "hall": lambda side, seed: hall(side),
        "prim": partial(carved, algorithm="prim"),
        "loops": partial(carved, loops=10),
    }
    for side in SIDES:
        for kind, make in kinds.items():
            mazes = [make(side, seed=seed) for seed in range(8 if side == min(SIDES) else 1)]
            ours, scipy, graphs = (
                numpy.mean([seconds(partial(solver, maze)) for maze in mazes])
                for solver in (solve, solve_with_scipy, solve_with_networkx)
            )
            print(
                f"{kind:>5} {side:>4}: {ours * 1e3:7.2f} ms; networkx {graphs * 1e3:7.1f} ms, "
                f"{graphs / ours:4.1f}x faster; scipy {scipy * 1e3:7.2f} ms, {ours / scipy:.2f}x its time"
            )


def compare_sizes():
    print(f"\nTen times the squares, at sides {TENFOLD_SIDES} (goal: at most 15x the time)")

    def report(name, times):
        growth = ", ".join(f"{large / small:.1f}x" for small, large in pairwise(times))
        print(f"{name:>17}: {growth}; {times[-1] * 1e3:.0f} ms at the largest")

    for algorithm in ALGORITHMS:
        report(algorithm, [mean_seconds_to_generate(side, algorithm) for side in TENFOLD_SIDES])
    for make in (carved, hall):
        mazes = [make(side) for side in TENFOLD_SIDES]
        report(f"depth map, {make.__name__}", [seconds(partial(solve, maze)) for maze in mazes])
        # With the granary walled in the search covers the whole maze, so luck plays no part.
        sealed = [maze.painted(wall=[maze.area - 2, maze.area - 1 - maze.cols]) for maze in mazes]
        report(
            f"any path, {make.__name__}", [seconds(partial(any_route, maze, maze.start)) for maze in sealed]
        )


def main():
    compare_generating()
    compare_solving()
    compare_sizes()


if __name__ == "__main__":
    main()
