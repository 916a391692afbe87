"""Puts pieces into a generated maze, so that they matter and trap nobody.

Each kind is placed in a way that leaves a way back from everywhere. Maze codes depend on every number here.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import isqrt

from msgspec.structs import replace

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.lattice import Chance
from mouserace.mazes.maze import Direction, Maze, hops
from mouserace.mazes.paths import EVERYWHERE, Paths
from mouserace.mazes.pieces import ARROWS, BURROWS, GATES, ICE, KEYS, Family, keys_of, square_of
from mouserace.mazes.recipe import Difficulty, Recipe

SIDE_PER_KEY, SIDE_PER_PIECE = 20, 14
"""A maze has one key, and one rink or pair of burrows, and another for each so many squares of its side."""
MOST_TRIES = 12
"""For one piece, of those that trap nobody."""
KEPT_PERCENT = 80
"""Of the route's length. A piece that opens a greater shortcut would make a hard maze easy."""
RINK_LAYOUTS = 80
DETOUR_PERCENT: dict[Difficulty, int] = {"easy": 25, "normal": 50, "hard": 80}
"""How far off the route a key lies, out of the maze's side."""


def furnish(maze: Maze, recipe: Recipe, chance: Chance) -> Maze:
    """Ice and keys come first. Among them every way still runs both ways, so no gate can shut a mouse in."""
    site, side = _Site(maze, recipe, chance), isqrt(maze.area)
    count = max(1, (side + SIDE_PER_PIECE // 2) // SIDE_PER_PIECE)
    plans: list[tuple[Family, int, Callable[[int, int], Iterator[Maze]]]] = [
        ("ice", count, site.rinks),
        ("keys", min(len(KEYS), 1 + side // SIDE_PER_KEY), site.locks),
        ("arrows", count + 1, site.one_way_loops),
        ("burrows", count, site.burrows),
    ]
    for family, wanted, offers in plans:
        for number in range(wanted if family in recipe.pieces else 0):
            site.take_the_best(offers(number, wanted))
    return site.maze


def _route_through(paths: Paths) -> list[int]:
    return paths.route(paths.maze.start, paths.on(paths.maze.granaries), EVERYWHERE)


class _Site:
    """The maze so far. For each kind, a method offers it with piece `number` of `count` added."""

    def __init__(self, maze: Maze, recipe: Recipe, chance: Chance) -> None:
        self._recipe = recipe
        self._chance = chance
        self._paths = Paths(maze)
        self._route = _route_through(self._paths)
        self._plain_steps = len(self._route)
        self._cell = maze.position(maze.start if recipe.shape == "plain" else maze.granaries[0])
        """Passages run along every second row and column from here."""

    @property
    def maze(self) -> Maze:
        return self._paths.maze

    def take_the_best(self, offers: Iterator[Maze]) -> None:
        judged = []
        for maze in islice(offers, MOST_TRIES):
            if route := _route_through(paths := Paths(maze)):
                judged.append((self._shortfall(maze, route), paths, route))
                if not any(judged[-1][0]):
                    break
        if judged:
            _, self._paths, self._route = min(judged, key=lambda each: each[0])

    def _shortfall(self, maze: Maze, route: list[int]) -> tuple[bool, bool, int]:
        least = max(self._plain_steps, len(self._route)) * KEPT_PERCENT // 100
        return (
            len(route) == DepthMap(maze.without_pieces()).steps_from(maze.start),
            keys_of(route[-1]) != maze.keys,
            max(0, min(least, len(self._route)) - len(route)),
        )

    def rinks(self, number: int, count: int) -> Iterator[Maze]:
        """A square of ice on the route, with a few rocks to stop at."""
        maze = self.maze
        reach = 2 if min(maze.rows, maze.cols) >= 12 else 1
        centres = [
            square for square in self._shuffled(self._squares_of_route()) if self._fits_rink(square, reach)
        ]
        for layout in range(RINK_LAYOUTS if centres else 0):
            centre = centres[layout % len(centres)]
            rink, surround = maze.around(centre, reach), maze.around(centre, reach + 1)
            rocks = self._shuffled(rink)[: 2 * reach - 1 + layout % 2]
            offer = maze.painted(rink, rocks, [(square, ICE) for square in rink.difference(rocks)])
            doors = [
                square
                for square in sorted(surround - rink)
                if maze.is_floor(square) and any(maze.beside(square, way) in rink for way in Direction)
            ]
            if _has_every_way(Paths(offer), doors, surround):
                yield offer

    def _fits_rink(self, centre: int, reach: int) -> bool:
        maze = self.maze
        (row, col), (cell_row, cell_col) = maze.position(centre), self._cell
        return (
            (row - cell_row) % 2 == (col - cell_col) % 2 == 0
            and len(rink := maze.around(centre, reach)) == (2 * reach + 1) ** 2
            and rink.isdisjoint((maze.start, *maze.granaries))
            and not maze.pieces_on(maze.around(centre, reach + 2))
        )

    def locks(self, number: int, count: int) -> Iterator[Maze]:
        """Gates across every way onward, at one distance from the start, and their key off the route."""
        maze, walls = self.maze, Paths(self.maze.without_pieces())
        distances = walls.flood([maze.start], EVERYWHERE)
        whole, earlier = distances[maze.granaries[0]], maze.holding(GATES)
        nearest = 2 + max((distances[gate] for gate in earlier), default=0)
        aim, taken = whole * (number + 1) // (count + 1), self._taken()
        for distance in sorted(range(nearest, whole - 1), key=lambda each: abs(each - aim)):
            nearer = {square for square, steps in distances.items() if steps <= distance}
            beyond = walls.flood(maze.granaries, EVERYWHERE, nearer.__contains__)
            gates = {near for square in beyond for near in walls[square]} - beyond.keys()
            if not gates & taken:
                yield from self._keyed(number, gates, beyond.keys(), taken)

    def _keyed(self, number: int, gates: set[int], beyond: Iterable[int], taken: set[int]) -> Iterator[Maze]:
        maze, walls = self.maze, Paths(self.maze.without_pieces())
        detours = walls.flood(self._squares_of_route(), EVERYWHERE)
        is_shut = {*gates, *maze.holding(GATES)}.__contains__
        # The key lies past the last gate, so that each gate leads to the next key.
        before = walls.flood(
            [s for gate in gates for s in walls[gate] if s not in beyond], EVERYWHERE, is_shut
        )
        aim = isqrt(maze.area) * DETOUR_PERCENT[self._recipe.difficulty] // 100

        def hiding_place(squares: Iterable[int]) -> list[int]:
            free = [
                square for square in self._shuffled(squares) if square not in taken and not is_shut(square)
            ]
            return sorted(free, key=lambda s: abs(detours[s] - aim) + aim * (len(walls[s]) > 1) // 2)[:1]

        if keys := hiding_place(before):
            if self._recipe.shape != "plain":  # mice that begin in the granary need one on their side too
                keys += hiding_place(beyond)
            pieces = dict.fromkeys(gates, GATES[number]) | dict.fromkeys(keys, KEYS[number])
            yield maze.painted(pieces=pieces.items())

    def one_way_loops(self, number: int, count: int) -> Iterator[Maze]:
        """A gap that looks like a shortcut but points back, and an arrow on the way round to it."""
        maze, taken, plain = self.maze, self._taken(), self.maze.without_pieces()
        to_go = DepthMap(plain).steps_from
        come = DepthMap(replace(plain, start=maze.granaries[0], granaries=(maze.start,))).steps_from
        gaps = [gap for gap in self._shuffled(self._walls_with_floor_beside(2)) if gap not in taken]
        links = [
            (gap, way, early, late)
            for gap in gaps
            for way in Direction
            if (early := maze.beside(gap, way)) is not None
            and (late := maze.beside(gap, way.back)) is not None
            and to_go(late) < to_go(early) - 2
        ]
        links.sort(key=lambda link: come(link[2]) + 2 + to_go(link[3]) >= to_go(maze.start))
        is_gate, paths = self._paths.on(set(maze.holding(GATES))), self._paths
        for gap, way, early, late in links:
            way_round = [early, *paths.route(early, paths.on({late}), EVERYWHERE, is_gate)]
            if len(way_round) > 1:
                yield maze.painted([gap], (), [(gap, ARROWS[way]), *self._arrow_along(way_round, taken)])

    def _arrow_along(self, way_round: list[int], taken: set[int]) -> list[tuple[int, str]]:
        """In a straight passage that the way passes only once."""
        maze, squares = self.maze, [square_of(pose) for pose in way_round]
        hop_for = hops(maze.cols)
        for at in self._shuffled(range(2, len(squares) - 2)):
            before, square, after = squares[at - 1 : at + 2]
            is_straight = after - square == square - before and len(maze.exits(square)) == 2
            if is_straight and square not in taken and squares.count(square) == 1:
                return [(square, ARROWS[hop_for.index(after - square)])]
        return []

    def burrows(self, number: int, count: int) -> Iterator[Maze]:
        """Twins in dead ends, dug if need be. The first pair is a shortcut, and the others may mislead."""
        maze, taken, route = self.maze, self._taken(), self._squares_of_route()
        niches = [wall for wall in self._walls_with_floor_beside(1) if wall not in taken]
        ends = [
            s for s in range(maze.area) if maze.is_floor(s) and s not in taken and len(maze.exits(s)) == 1
        ]
        spots = self._shuffled([*niches, *ends])
        if number:
            pairs: Iterable[tuple[int, int]] = zip(spots[::2], spots[1::2], strict=False)
        else:
            walls, to_go = Paths(maze.without_pieces()), {s: len(route) - at for at, s in enumerate(route)}
            along = {
                spot: to_go[found[0]]
                for spot in spots
                if (found := [square for square in walls.flood([spot], 4) if square in to_go])
            }
            aim = 6 + len(route) // 10
            pairs = sorted(
                ((a, b) for a in islice(along, 12) for b in along if along[a] > along[b]),
                key=lambda pair: abs(along[pair[0]] - along[pair[1]] - aim) // 3,
            )
        for pair in pairs:
            if pair[0] not in maze.around(pair[1], 2):
                yield maze.painted(pair, (), [(square, BURROWS[number]) for square in pair])

    def _walls_with_floor_beside(self, sides: int) -> list[int]:
        maze = self.maze
        floor_beside = [0] * maze.area
        squares = maze.squares()
        for square in range(maze.area):
            if not squares[square]:
                floor_beside[square] = sum(maze.beside(square, way) is not None for way in range(4))
        return [square for square, found in enumerate(floor_beside) if found == sides]

    def _squares_of_route(self) -> list[int]:
        return [self.maze.start, *map(square_of, self._route)]

    def _taken(self) -> set[int]:
        """No piece stands beside another, where it could change how that one works."""
        maze = self.maze
        return {maze.start, *maze.granaries}.union(*(maze.around(square, 1) for square in maze.placed()))

    def _shuffled(self, squares: Iterable[int]) -> list[int]:
        """By `random` alone, which Python keeps the same in every version."""
        return sorted(sorted(set(squares)), key=lambda _: self._chance())


def _has_every_way(paths: Paths, doors: list[int], within: set[int]) -> bool:
    """Whether a mouse can get from each door of a rink to every other, wherever it slides meanwhile."""

    def reached(pose: int) -> set[int]:
        return set(paths.flood([pose], EVERYWHERE, lambda near: square_of(near) not in within))

    inside = reached(doors[0])
    return inside.issuperset(doors) and all(
        doors[0] in reached(pose) for pose in inside if pose == square_of(pose)
    )
