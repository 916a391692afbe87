"""Saving worksheets, for the window and the command line alike."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mouserace.files.formats import write_file
from mouserace.files.notes import NO_NOTES, Notes
from mouserace.files.printing.sheets import Paper, Sheet, Words, check_printable
from mouserace.files.solving import route_to_draw, shows_a_hunt
from mouserace.mazes.codes import code_of
from mouserace.mazes.generate import generate
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace_client.language import _
from mouserace_client.wording import families


class Printing(NamedTuple):
    words: Words
    """Given with the job, because a worker process does not know the player's language."""
    paper: Paper
    has_answers: bool = True


def worksheet_words(title: str | None = None) -> Words:
    title = title or _("Mouserace maze")
    return Words(
        title=title,
        task=_("Find the mouse's way to the granary."),
        name=_("Name"),
        race_it=_("To race this maze in Mouserace, type its code:"),
        answers=_("{title}: answers").format(title=title),
        legend={
            **{family: words.sentence for family, words in families().items()},
            "ice": _("On ice you slide on until something stops you."),
            "hunt": _("Fetch every cheese before you go home."),
            "cheese": _("You may fetch the cheese, or leave it."),
            "basket": _("The cat is out, so you may cross its basket."),
        },
    )


def save_worksheets(
    path: Path,
    printing: Printing,
    recipes: Sequence[Recipe],
    maze: Maze | None = None,
    origin: Recipe | None = None,
    notes: Notes = NO_NOTES,
) -> None:
    """A sheet for `maze`, if any, and one for each recipe. `maze` gets a code if `origin` makes it."""
    from mouserace.files.printing.pages import make_pdf

    for sized in (maze, *recipes):
        if sized:
            check_printable(sized.rows, sized.cols)
    mazes: list[tuple[Maze, str | None]] = [(generate(recipe), code_of(recipe)) for recipe in recipes]
    if maze:
        mazes.insert(
            0, (maze.without_lone_burrows(), code_of(origin) if origin and generate(origin) == maze else None)
        )
    sheets = [
        Sheet(
            each, code, route_to_draw(each, notes) if printing.has_answers else (), shows_a_hunt(each, notes)
        )
        for each, code in mazes
    ]
    write_file(path, make_pdf(sheets, printing.words, printing.paper))
