"""Puts pieces into a generated maze, so that they matter and trap nobody.

Maze codes depend on every number here and in `placements`.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from math import isqrt

from mouserace.mazes import placements
from mouserace.mazes.lattice import Chance
from mouserace.mazes.maze import Maze
from mouserace.mazes.paths import Paths
from mouserace.mazes.pieces import KEYS, Family, keys_of
from mouserace.mazes.placements import Placement, Site
from mouserace.mazes.recipe import Recipe

SIDE_PER_KEY, SIDE_PER_PIECE = 20, 14
"""For so many squares of its side, a maze gets one more key, and one more of each other kind."""
MOST_MAZES = 8
MOST_TRIES = 6
"""For one piece."""
KEPT_PERCENT = 80
"""Of the route's length. A piece that opens a greater shortcut would make a hard maze easy."""


def furnish(new_maze: Callable[[], Maze], recipe: Recipe, chance: Chance) -> Maze:
    """The first maze with room for every kind, and whose route they change."""
    tried = []
    for _ in range(MOST_MAZES):
        tried.append(site := _furnished(new_maze(), recipe, chance))
        if site.maze.families == recipe.pieces and not _is_pointless(site):
            return site.maze
    return max(tried, key=lambda site: len(site.maze.families)).maze


def _is_pointless(site: Site) -> bool:
    return len(site.route) == site.steps_home(site.maze.start)


def _furnished(maze: Maze, recipe: Recipe, chance: Chance) -> Site:
    """Ice and keys come first. Until arrows come, every way runs both ways, so no gate shuts a mouse in."""
    site, side = Site(Paths(maze), recipe, chance), isqrt(maze.area)
    count, least = max(1, round(side / SIDE_PER_PIECE)), len(site.route) * KEPT_PERCENT // 100
    plans: list[tuple[Family, int, Placement]] = [
        ("ice", count, placements.rinks),
        ("keys", min(len(KEYS), 1 + side // SIDE_PER_KEY), placements.locks),
        ("arrows", count + 1, placements.one_way_loops),
        ("burrows", count, placements.burrows),
    ]
    for family, wanted, placement in plans:
        for number in range(wanted if family in recipe.pieces else 0):
            site = _best(site, placement(site, number, wanted), least)
    return site


def _best(site: Site, offers: Iterator[Site], least: int) -> Site:
    least = min(len(site.route), max(least, len(site.route) * KEPT_PERCENT // 100))

    def shortfall(offer: Site) -> tuple[bool, bool, int]:
        route, maze = offer.route, offer.maze
        return _is_pointless(offer), keys_of(route[-1]) != maze.keys, max(0, least - len(route))

    tried = []
    for offer in islice(offers, MOST_TRIES):
        if offer.route:
            tried.append(offer)
            if not any(shortfall(offer)):
                break
    best = min(tried, key=shortfall, default=site)
    # Better one piece fewer than a last one that undoes the others.
    return site if _is_pointless(best) and not _is_pointless(site) else best
