"""The kinds of maze. Each function opens links of a fresh lattice until its cells form a tree.

Maze codes depend on every draw of `chance` here, and on their order: add an algorithm, never alter one.
"""

from array import array
from collections.abc import Callable

from mouserace.mazes.lattice import Chance, Lattice
from mouserace.mazes.maze import FLOOR
from mouserace.mazes.recipe import Algorithm

BORDERING = 2
"""In the notes of Prim's algorithm, a cell that is next to the maze so far."""


def carve_depth_first(lattice: Lattice, chance: Chance) -> None:
    """Tunnel on from the newest cell, and back up only when boxed in."""
    floor, two_rows = lattice.floor, 2 * lattice.stride
    uncarved = list(floor)
    # Looking the choices up by a bit mask is twice as quick as filtering them at each cell.
    choices = [
        [step for bit, step in enumerate(lattice.frame.steps) if mask >> bit & 1] for mask in range(16)
    ]
    cell = lattice.start
    uncarved[cell] = 0
    forks: list[int] = []
    while True:
        steps = choices[
            uncarved[cell - two_rows]
            + 2 * uncarved[cell + 2]
            + 4 * uncarved[cell + two_rows]
            + 8 * uncarved[cell - 2]
        ]
        if not steps:
            if not forks:
                return
            cell = forks.pop()
            continue
        step = steps[0]
        if len(steps) > 1:
            forks.append(cell)
            step = steps[int(chance() * len(steps))]
        floor[cell + step] = FLOOR
        cell += 2 * step
        uncarved[cell] = 0


def carve_prim(lattice: Lattice, chance: Chance) -> None:
    """Grow outward from the start, by a random cell of the border each time."""
    outside, joined = FLOOR, 3
    floor, steps = lattice.floor, lattice.frame.steps
    state = lattice.notes(floor)
    border = [lattice.start]
    while border:
        drawn = int(chance() * len(border))
        cell = border[drawn]
        border[drawn] = border[-1]
        border.pop()
        state[cell] = joined
        links = []
        for step in steps:
            near = cell + 2 * step
            if state[near] == joined:
                links.append(cell + step)
            elif state[near] == outside:
                state[near] = BORDERING
                border.append(near)
        if links:
            floor[links[int(chance() * len(links))]] = FLOOR


def carve_kruskal(lattice: Lattice, chance: Chance) -> None:
    """Take the links in random order, and open each one whose cells are not yet connected."""
    floor, stride = lattice.floor, lattice.stride
    links = array("i", lattice.links())
    # A cell's entry is its parent, or minus the size of its group if it leads one.
    parents = array("i", [-1]) * len(floor)
    for last in reversed(range(len(links))):
        drawn = int(chance() * (last + 1))
        link = links[drawn]
        links[drawn] = links[last]
        step = 1 if link // stride in lattice.cell_rows else stride
        larger, smaller = link - step, link + step
        while (parent := parents[larger]) >= 0:
            larger = parent
        while (parent := parents[smaller]) >= 0:
            smaller = parent
        if larger != smaller:
            if parents[larger] > parents[smaller]:
                larger, smaller = smaller, larger
            parents[larger] += parents[smaller]
            parents[smaller] = larger
            floor[link] = FLOOR


def carve_wilson(lattice: Lattice, chance: Chance) -> None:
    """Walk at random from each cell until the maze is met, and add that walk without its loops."""
    joined = 2
    floor, steps = lattice.floor, lattice.frame.steps
    state = floor.copy()
    state[lattice.start] = joined
    # Keeping only the last way out of each cell is what erases the loops.
    ways_out = lattice.notes(bytes(len(floor)))
    for first in lattice.cells():
        cell = first
        while state[cell] != joined:
            direction = int(chance() * 4)
            if state[near := cell + 2 * steps[direction]]:
                ways_out[cell] = direction
                cell = near
        cell = first
        while state[cell] != joined:
            state[cell] = joined
            step = steps[ways_out[cell]]
            floor[cell + step] = FLOOR
            cell += 2 * step


def carve_division(lattice: Lattice, chance: Chance) -> None:
    """Split each chamber in two by a wall with one door, until only corridors are left."""
    stride = lattice.stride
    chambers = lattice.chambers()
    while chambers:
        rows, cols = chambers.pop()
        if len(rows) == 1 or len(cols) == 1:
            first, last = rows[0] * stride + cols[0], rows[-1] * stride + cols[-1]
            lattice.open_line(range(first, last, 1 if len(rows) == 1 else stride))
        elif len(rows) + chance() > len(cols) + 0.5:
            cut = 1 + int(chance() * (len(rows) - 1))
            lattice.floor[(rows[cut] - 1) * stride + cols[int(chance() * len(cols))]] = FLOOR
            chambers += (rows[:cut], cols), (rows[cut:], cols)
        else:
            cut = 1 + int(chance() * (len(cols) - 1))
            lattice.floor[rows[int(chance() * len(rows))] * stride + cols[cut] - 1] = FLOOR
            chambers += (rows, cols[:cut]), (rows, cols[cut:])


ALGORITHMS: dict[Algorithm, Callable[[Lattice, Chance], None]] = {
    "depth-first": carve_depth_first,
    "prim": carve_prim,
    "kruskal": carve_kruskal,
    "wilson": carve_wilson,
    "division": carve_division,
}
"""A maze code holds the place in this table, so a new algorithm goes at the end."""
