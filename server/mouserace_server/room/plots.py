"""One plot of a quilt: its first maze, its hand of pieces, whether it can be run, and how a bot builds."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from random import Random

from mouserace.mazes.generate import carve
from mouserace.mazes.maze import FLOOR, WALL, Contents, Maze, hops
from mouserace.mazes.paths import EVERYWHERE, Paths
from mouserace.mazes.pieces import ARROWS, BURROWS, GATES, ICE, KEYS, Family, square_of
from mouserace.mazes.quilt import Plot, Quilt
from mouserace.mazes.recipe import Recipe
from mouserace.mazes.strokes import stroke_changes
from mouserace_server.room.verdicts import Verdict, verdict_from

ANY_ARROW = ">"
"""In a hand, an arrow that may point any way."""
ARROWS_DEALT, ICE_DEALT = 3, 6


def first_quilt(quilt: Quilt, random: Random) -> Maze:
    """Each plot is a small maze. An arrow in each door keeps what is built in one plot out of the others."""
    rows, cols, plots = quilt
    floor, doors = [], []
    for plot in plots:
        small = carve(Recipe(plot.side, plot.side, start="corner"), random.random)
        floor += [square for square, kind in zip(plot.squares(cols), small.squares(), strict=True) if kind]
    for plot in plots[1:]:
        inward = next(way for way, hop in enumerate(hops(cols)) if plot.way_in + hop in plot.squares(cols))
        doors.append((plot.way_in, ARROWS[inward]))
    bare = Maze.filled(rows, cols, WALL, plots[0].way_in, (plots[-1].way_out,))
    return bare.painted([*floor, *dict(doors)], (), doors)


def deal_hands(count: int, families: Collection[Family], random: Random) -> list[str]:
    """No two plots have the same key or the same burrow, so none can open another's gate."""
    locks = [key + gate for key, gate in zip(KEYS, GATES, strict=True) if "keys" in families]
    pairs = [burrow * 2 for burrow in BURROWS if "burrows" in families]
    specials = (locks[: (count + 1) // 2] + pairs + [""] * count)[:count]
    random.shuffle(specials)
    arrows, ice = ANY_ARROW * ARROWS_DEALT * ("arrows" in families), ICE * ICE_DEALT * ("ice" in families)
    return [special + arrows + ice * (1 if special else 2) for special in specials]


def dealt_as(sign: str) -> str:
    return ANY_ARROW if sign in ARROWS else sign


def left_in_hand(hand: str, maze: Maze, squares: Collection[int]) -> Counter[str]:
    """A count is negative if more of that piece have been placed than were dealt."""
    left = Counter(hand)
    left.subtract(dealt_as(sign) for _, sign in maze.pieces_on(squares))
    return left


def verdict_on_plot(maze: Maze, plot: Plot) -> Verdict:
    paths, inside = Paths(maze), set(plot.squares(maze.cols))
    reached = paths.flood([plot.way_in], EVERYWHERE, lambda pose: square_of(pose) not in inside)
    behind = defaultdict[int, list[int]](list)
    for pose in reached:
        for onward in paths[pose]:
            behind[onward].append(pose)
    queue = [pose for pose in behind if square_of(pose) == plot.way_out]
    steps = min((reached[pose] + 1 for way_out in queue for pose in behind[way_out]), default=None)
    for pose in queue:
        queue += behind.pop(pose, ())
    safe = set(queue)
    traps = (pose for pose in reached if pose not in safe)
    return verdict_from(maze, dict(maze.pieces_on(inside)), steps, traps)


def bot_ideas(maze: Maze, plot: Plot, hand: str, random: Random) -> Iterator[Contents]:
    """Without end: a hedge with a gap somewhere else, or a piece. Keys and burrows come with partners."""
    squares = plot.squares(maze.cols)
    held = maze.contents(squares)
    floor, walls = ([square for square in squares if held[square] == kind] for kind in (FLOOR, WALL))
    left = "".join(left_in_hand(hand, maze, squares).elements())
    while len(floor) > 1 and walls:
        one, other = random.sample(floor, 2)
        match random.choice(left) if left and random.random() < 0.4 else "":
            case "":
                yield {one: WALL, random.choice(walls): FLOOR}
            case sign if sign in KEYS + GATES and {sign.lower(), sign.upper()} <= set(left):
                yield {one: ord(sign.lower()), other: ord(sign.upper())}
            case sign:
                piece = random.choice(ARROWS) if sign == ANY_ARROW else sign
                spots = [one, other][: 1 + (sign in BURROWS)]
                yield stroke_changes(maze, spots, floor=True, piece=piece, burrows=sign)
