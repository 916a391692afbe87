"""The ways to add one piece of each kind to a generated maze, likeliest first. None of them makes a trap."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import islice, pairwise
from math import isqrt

from msgspec.structs import replace

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.lattice import Chance
from mouserace.mazes.maze import hops
from mouserace.mazes.paths import EVERYWHERE, Paths
from mouserace.mazes.pieces import ARROWS, BURROWS, GATES, ICE, KEYS, SQUARE_BITS, at_rest, square_of
from mouserace.mazes.recipe import Difficulty, Recipe

FEWEST_NOOKS = 12
RINK_SPOTS, RINK_LAYOUTS = 8, 30
DETOUR_PERCENT: dict[Difficulty, int] = {"easy": 25, "normal": 50, "hard": 80}
"""How far off the route a key lies, out of the maze's side."""


class Site:
    """A maze with some of its pieces, and what is known about it."""

    def __init__(self, paths: Paths, recipe: Recipe, chance: Chance) -> None:
        self.paths = paths
        self.maze = paths.maze
        self.recipe = recipe
        self.chance = chance

    def painted(self, floor: Collection[int], wall: Collection[int], pieces: dict[int, str]) -> Site:
        """Keeps the steps that are too far from the change to feel it, which saves half the time."""
        maze = self.maze.painted(floor, wall, pieces.items())
        reach = [hop * steps for hop in hops(maze.cols) for steps in range(3)]  # ice looks two squares ahead
        paths, near = Paths(maze), {square + each for square in (*floor, *pieces) for each in reach}
        paths.update({pose: onward for pose, onward in self.paths.items() if pose & SQUARE_BITS not in near})
        return Site(paths, self.recipe, self.chance)

    @cached_property
    def route(self) -> list[int]:
        """The poses after the start."""
        return self.paths.route(self.maze.start, self.paths.on(self.maze.granaries), EVERYWHERE)

    @cached_property
    def on_route(self) -> list[int]:
        return [self.maze.start, *map(square_of, self.route)]

    @cached_property
    def walls_only(self) -> Paths:
        return Paths(self.maze.without_pieces())

    @cached_property
    def steps_home(self) -> Callable[[int], int]:
        """Were there no pieces."""
        return DepthMap(self.walls_only.maze).steps_from

    @cached_property
    def steps_from_start(self) -> Callable[[int], int]:
        """Were there no pieces."""
        maze = self.walls_only.maze
        return DepthMap(replace(maze, start=maze.granaries[0], granaries=(maze.start,))).steps_from

    @cached_property
    def taken(self) -> set[int]:
        """No piece stands beside another, where it could change how that one works."""
        maze = self.maze
        return {maze.start, *maze.granaries}.union(*(maze.around(square, 1) for square in maze.placed()))

    def free(self, *, is_floor: bool) -> list[int]:
        return [s for s, each in enumerate(self.maze.squares()) if each == is_floor and s not in self.taken]

    def shuffled(self, squares: Iterable[int]) -> list[int]:
        """By `random` alone, which Python keeps the same in every version."""
        return sorted(sorted(set(squares)), key=lambda _: self.chance())


Placement = Callable[[Site, int, int], Iterator[Site]]
"""Is given which piece of its kind this is, from 0, and how many there are to be."""


def rinks(site: Site, number: int, count: int) -> Iterator[Site]:
    """A square of ice on the route, with rocks to stop at. The first cannot be crossed directly."""
    maze, reach = site.maze, 2 if min(site.maze.rows, site.maze.cols) >= 12 else 1
    spots = _rink_spots(site, reach)[:RINK_SPOTS]
    for layout in range(RINK_LAYOUTS if spots else 0):
        centre, doors = spots[layout // 2 % len(spots)]
        way_in, way_out = min(doors, key=site.steps_from_start), min(doors, key=site.steps_home)
        rink, surround = maze.around(centre, reach), maze.around(centre, reach + 1)
        # Bare floor inside the other doors, so that they are easy to stop at.
        mats = {door + hop for door in doors if door != way_out for hop in hops(maze.cols)}
        rocks = site.shuffled(rink - mats)[: 2 * reach - 1 + layout % 2]
        offer = site.painted(rink, rocks, dict.fromkeys(rink.difference(rocks, mats), ICE))
        inside = _flood_within(surround, offer.paths, way_in)
        if inside.keys() >= set(doors) and (
            number or inside[way_out] > _flood_within(surround, offer.walls_only, way_in)[way_out]
        ):
            resting = (pose for pose in inside if pose == at_rest(pose))
            if all(way_in in _flood_within(surround, offer.paths, pose) for pose in resting):
                yield offer


def _flood_within(squares: set[int], paths: Paths, pose: int) -> dict[int, int]:
    return paths.flood([pose], EVERYWHERE, lambda near: square_of(near) not in squares)


def _rink_spots(site: Site, reach: int) -> list[tuple[int, list[int]]]:
    """Each centre with its doors, those first that would shorten the route least."""
    maze, on_route, spots = site.maze, set(site.on_route), []
    first_row, first_col = maze.position(maze.start if site.recipe.shape == "plain" else maze.granaries[0])
    rows = range(reach + (first_row - reach) % 2, maze.rows - reach, 2)  # in step with the passages
    cols = range(reach + (first_col - reach) % 2, maze.cols - reach, 2)
    sides = [
        hop * (reach + 1) + along * across
        for hop, across in zip(hops(maze.cols), (1, maze.cols, 1, maze.cols), strict=True)
        for along in range(-reach, reach + 1)
    ]
    for centre in site.shuffled(row * maze.cols + col for row in rows for col in cols):
        rink = maze.around(centre, reach)
        if not rink.isdisjoint(on_route) and rink.isdisjoint(site.taken):
            surround = maze.around(centre, reach + 1)
            doors = [door for side in sides if (door := centre + side) in surround and maze.is_floor(door)]
            if site.taken.isdisjoint(set(doors) - {maze.start, *maze.granaries}):
                left = min(map(site.steps_from_start, doors)) + min(map(site.steps_home, doors))
                spots.append((-left * 8 // len(site.route), len(doors), centre, doors))
    return [spot[2:] for spot in sorted(spots, key=lambda spot: spot[:2])]


def locks(site: Site, number: int, count: int) -> Iterator[Site]:
    """Gates across every way onward, at one distance from the start, and their key off the route."""
    maze, walls, distance_of = site.maze, site.walls_only, site.steps_from_start
    earlier, whole = maze.holding(GATES), distance_of(maze.granaries[0])
    detours = walls.flood(site.on_route, EVERYWHERE)
    aim = isqrt(maze.area) * DETOUR_PERCENT[site.recipe.difficulty] // 100
    hiding_places = sorted(
        (square for square in site.shuffled(site.free(is_floor=True)) if detours.get(square)),
        key=lambda square: abs(detours[square] - aim) + aim * (len(walls[square]) > 1) // 2,
    )
    distances = range(2 + max(map(distance_of, earlier), default=0), whole - 1)
    for distance in sorted(distances, key=lambda each: abs(each - whole * (number + 1) // (count + 1))):
        nearer = {square for square in detours if distance_of(square) <= distance}
        beyond = walls.flood(maze.granaries, EVERYWHERE, nearer.__contains__).keys()
        gates = {near for square in beyond for near in walls[square]} - beyond
        # The key lies past the gates before, so that each gate leads to the next key.
        doorsteps = {near for gate in gates for near in walls[gate]} - beyond - gates
        before = walls.flood(doorsteps, EVERYWHERE, {*gates, *earlier}.__contains__).keys()
        # Mice that begin in the granary need one on their side too.
        sides = [before] if site.recipe.shape == "plain" else [before, beyond]
        keys = [key for side in sides for key in islice(filter(side.__contains__, hiding_places), 1)]
        if len(keys) == len(sides) and gates.isdisjoint(site.taken):
            yield site.painted(
                (), (), dict.fromkeys(gates, GATES[number]) | dict.fromkeys(keys, KEYS[number])
            )


def one_way_loops(site: Site, number: int, count: int) -> Iterator[Site]:
    """A gap that looks like a shortcut but points back, and an arrow on the way round to it."""
    maze, paths, steps_home, walls = site.maze, site.paths, site.steps_home, site.walls_only
    is_gate, hop_for, later = paths.on(set(maze.holding(GATES))), hops(maze.cols), []

    def offer(gap: int, early: int, late: int) -> Iterator[Site]:
        if way_round := paths.route(early, paths.on({late}), EVERYWHERE, is_gate):
            pieces = {gap: ARROWS[hop_for.index(early - gap)]} | _arrow_along(site, way_round)
            yield site.painted([gap], (), pieces)

    for gap in site.shuffled(site.free(is_floor=False)):
        if len(sides := walls[gap]) == 2 and sum(sides) == 2 * gap:
            late, early = sorted(sides, key=steps_home)
            if number or site.steps_from_start(early) + 2 + steps_home(late) < steps_home(maze.start):
                yield from offer(gap, early, late)
            else:
                later.append((gap, early, late))
    for each in later:
        yield from offer(*each)


def _arrow_along(site: Site, way: list[int]) -> dict[int, str]:
    """In a straight passage that the way passes only once."""
    squares, hop_for = [square_of(pose) for pose in way], hops(site.maze.cols)
    for at in site.shuffled(range(1, len(squares) - 2)):
        before, square, after = squares[at - 1 : at + 2]
        is_straight = after - square == square - before and len(site.walls_only[square]) == 2
        if is_straight and square not in site.taken and squares.count(square) == 1:
            return {square: ARROWS[hop_for.index(after - square)]}
    return {}


def burrows(site: Site, number: int, count: int) -> Iterator[Site]:
    """Twins in dead ends, dug if need be. The first pair is a shortcut, and the others may mislead."""
    maze, walls = site.maze, site.walls_only
    free = site.shuffled([*site.free(is_floor=True), *site.free(is_floor=False)])
    spots = [square for square in free if len(walls[square]) == 1]
    if len(spots) < FEWEST_NOOKS:  # as in a small maze with many loops
        spots += [square for square in free if len(walls[square]) > 1 and not maze.is_floor(square)]
    pairs = list(pairwise(spots))
    if not number:
        along = {square: at for at, square in enumerate(site.on_route)}
        beside = {spot: at for spot in spots for near in walls.flood([spot], 4) if (at := along.get(near))}
        saving = 6 + len(along) // 10
        pairs[:0] = sorted(
            ((one, other) for one in islice(beside, 12) for other in beside if one != other),
            key=lambda pair: abs(abs(beside[pair[0]] - beside[pair[1]]) - saving) // 3,
        )
    for pair in pairs:
        if pair[0] not in maze.around(pair[1], 2):
            yield site.painted(pair, (), dict.fromkeys(pair, BURROWS[number]))
