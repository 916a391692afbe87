"""What a file can leave open, and the answers. An end comes from the user, a mark or a gap, never a guess."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from mouserace.files.reading import Reading
from mouserace.mazes.maze import Maze
from mouserace.problem import Problem, translatable

End = Literal["start", "granary"]

_MOST_LIKELY = 6
_MISSING: dict[tuple[End, ...], str] = {
    ("start",): translatable(
        "The maze has no start. Mark it in the file, or add {options}, counting from 0."
    ),
    ("granary",): translatable(
        "The maze has no granary. Mark it in the file, or add {options}, counting from 0."
    ),
    ("start", "granary"): translatable(
        "The maze has no start and no granary. Mark them in the file, or add {options}, counting from 0."
    ),
}
_AMBIGUOUS = translatable(
    "The maze's ends are not clear: it has marks or gaps at {places}. Add {options}, counting from 0."
)


class Answers(NamedTuple):
    """They overrule the file."""

    start: tuple[int, int] | None = None
    granary: tuple[int, int] | None = None
    """Each a row and a column, from 0."""
    walls: tuple[str, ...] = ()
    """The tokens of a text grid that are wall. All others are then floor."""


NO_ANSWERS = Answers()
DARK_WALLS, COLOURED_WALLS = ("dark",), ("colour",)
"""The two answers for a picture with coloured squares."""


class UnclearEnd(Problem):
    reading: Reading
    """With no start or no granary, or neither. Its doubts are the likely places."""


class UnclearWall(Problem):
    options: dict[tuple[str, ...], Reading]
    """What each likely answer would give."""


def settle(reading: Reading, answers: Answers) -> Maze:
    if len(reading.starts) > 1:
        reading = replace(reading, starts=(), doubts=reading.starts + reading.doubts)
    reading = with_gaps_as_ends(reading)
    if answers.start:
        reading = with_end(reading, "start", answers.start)
    if answers.granary:
        if answers.granary == answers.start:
            raise Problem(translatable("The start and the granary must be different squares."))
        reading = with_end(reading, "granary", answers.granary)
    reading = with_gaps_as_ends(reading)
    if missing_ends(reading):
        raise _ask(reading)
    maze = Maze.from_squares(
        reading.rows, reading.cols, reading.squares, reading.starts[0], reading.granaries
    )
    return replace(maze, pieces=reading.pieces)


def missing_ends(reading: Reading) -> tuple[End, ...]:
    found: dict[End, tuple[int, ...]] = {"start": reading.starts, "granary": reading.granaries}
    return tuple(end for end, squares in found.items() if not squares)


def with_end(reading: Reading, end: End, position: tuple[int, int]) -> Reading:
    """The other end gives way, if it was there."""
    row, col = position
    if not reading.is_floor(row, col):
        raise Problem(
            translatable(
                "{option} {row},{col} is not a floor square of this maze, which spans 0,0 to {last}."
            ),
            option=f"--{end}",
            row=row,
            col=col,
            last=f"{reading.rows - 1},{reading.cols - 1}",
        )
    square = row * reading.cols + col
    starts, granaries, doubts = (
        tuple(each for each in marked if each != square)
        for marked in (reading.starts, reading.granaries, reading.doubts)
    )
    if end == "start":
        return replace(reading, starts=(square,), granaries=granaries, doubts=doubts)
    return replace(reading, starts=starts, granaries=(square,), doubts=doubts)


def with_gaps_as_ends(reading: Reading) -> Reading:
    """Only if there is one for each missing end. Of two, the start is in the top row, else on the left."""
    missing = missing_ends(reading)
    if not missing or reading.doubts:
        return reading
    gaps = _free_gaps(reading)
    if len(gaps) != len(missing):
        return reading
    if len(gaps) == 1:
        return replace(reading, starts=reading.starts or gaps, granaries=reading.granaries or gaps)
    first, second = ((gap < reading.cols, gap % reading.cols == 0) for gap in gaps)
    return replace(reading, starts=gaps[:1], granaries=gaps[1:]) if first > second else reading


def _free_gaps(reading: Reading) -> tuple[int, ...]:
    return tuple(gap[len(gap) // 2] for gap in reading.gaps_apart_from(reading.starts + reading.granaries))


def _ask(reading: Reading) -> UnclearEnd:
    reading.sketch()  # There is no use in asking if there is no floor to choose.
    missing, likely = missing_ends(reading), tuple(dict.fromkeys(reading.doubts + _free_gaps(reading)))
    if len(likely) > _MOST_LIKELY:
        likely = ()
    question = UnclearEnd(
        _AMBIGUOUS if likely else _MISSING[missing],
        options=" ".join(f"--{end} ROW,COL" for end in missing),
        places=" ".join("({},{})".format(*divmod(square, reading.cols)) for square in likely),
    )
    question.reading = replace(reading, doubts=likely)
    return question
