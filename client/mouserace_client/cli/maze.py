"""`mouserace maze`: making, solving and converting maze files with no window."""

import json
import os
import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from mouserace.files.notes import NO_NOTES, Notes
from mouserace.files.printing.sheets import MAX_SHEETS, Paper
from mouserace.mazes.maze import MAX_SIDE, Maze
from mouserace.mazes.recipe import MIN_SIDE, SEEDS, Algorithm, Difficulty, Recipe, Start
from mouserace.problem import Problem, translatable
from mouserace_client.cli.answers import Force, GranaryAt, StartAt, Walls, answers_from, confirm_replacing
from mouserace_client.cli.recipes import Pieces, check_code_allows, families_from

if TYPE_CHECKING:
    from mouserace.files.solving import Solution

app = typer.Typer(help="Make, solve and convert maze files.", no_args_is_help=True)

_USUAL = Recipe()
_SIDES = f"{MIN_SIDE} to {MAX_SIDE}."
_WRITABLE = "The extension picks the format: .maze or .txt (text), .png, .pdf (worksheets) or .dat (classic)."
_READABLE = "A maze in any format: text, CSV, JSON, a picture, classic .dat, micromouse or Moving AI."

_Paper = Annotated[
    Paper | None, typer.Option(case_sensitive=False, help="The paper for a PDF.", show_default="a4")
]
_Title = Annotated[str | None, typer.Option(metavar="TEXT", help="The heading of each sheet of a PDF.")]
_WithRoute = Annotated[bool, typer.Option("--route", help="Draw the shortest route on a PNG.")]


@app.command()
def new(
    rows: Annotated[int | None, typer.Option(metavar="N", help=_SIDES, show_default=str(_USUAL.rows))] = None,
    cols: Annotated[int | None, typer.Option(metavar="N", help=_SIDES, show_default=str(_USUAL.cols))] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A maze code, or any text.", show_default="random")
    ] = None,
    algorithm: Annotated[
        Algorithm | None, typer.Option(help="How to carve the passages.", show_default=_USUAL.algorithm)
    ] = None,
    loops: Annotated[
        int | None,
        typer.Option(metavar="PERCENT", help="Open this share of the walls.", show_default=str(_USUAL.loops)),
    ] = None,
    start: Annotated[
        Start | None, typer.Option(help="Where the mouse starts.", show_default=_USUAL.start)
    ] = None,
    difficulty: Annotated[
        Difficulty | None, typer.Option(help="How misleading the forks are.", show_default=_USUAL.difficulty)
    ] = None,
    pieces: Pieces = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help=_WRITABLE, show_default="standard output"),
    ] = None,
    count: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_SHEETS, help="How many different mazes, for a PDF.")
    ] = 1,
    paper: _Paper = None,
    title: _Title = None,
    route: _WithRoute = False,
    force: Force = False,
) -> None:
    """Make a maze. Its code, which makes the same maze again, goes to standard error."""
    from mouserace.files import own_text
    from mouserace.files.printing.sheets import series
    from mouserace.mazes.codes import code_of
    from mouserace.mazes.generate import generate

    recipe = _recipe(
        seed,
        rows=rows,
        cols=cols,
        algorithm=algorithm,
        loops=loops,
        start=start,
        difficulty=difficulty,
        pieces=families_from(pieces) or None,
    )
    _check_options_fit(output, route=route, for_pdf=(count > 1, paper, title))
    confirm_replacing(output, force=force)
    recipes = series(recipe, count)
    if not output:
        typer.echo(own_text.write(generate(recipe)), nl=False)
    elif _is_pdf(output):
        _print(output, paper, title, recipes)
    else:
        _save(generate(recipe), output, with_route=route)
    for each in recipes:
        typer.echo(f"Maze code: {code_of(each)}", err=True)


@app.command()
def solve(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=_READABLE)],
    as_json: Annotated[bool, typer.Option("--json", help="Print the size, ends and steps as JSON.")] = False,
    start: StartAt = None,
    granary: GranaryAt = None,
    wall: Walls = None,
) -> None:
    """Show the shortest route. The exit status is 1 if there is none."""
    from mouserace.files import solving
    from mouserace.files.formats import read_maze_file

    maze, notes = read_maze_file(file, answers_from(start, granary, wall))
    solution = solving.solve(maze, notes)
    if as_json:
        answer = {
            "rows": maze.rows,
            "cols": maze.cols,
            "start": maze.position(maze.start),
            "goals": [maze.position(granary) for granary in maze.granaries],
            "steps": solution.steps,
        }
        typer.echo(json.dumps(answer))
    else:
        _show(maze, solution)
    if solution.steps is None:
        raise typer.Exit(1)


@app.command()
def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help=_READABLE)],
    target: Annotated[Path, typer.Argument(metavar="OUT", help=_WRITABLE)],
    start: StartAt = None,
    granary: GranaryAt = None,
    wall: Walls = None,
    paper: _Paper = None,
    title: _Title = None,
    route: _WithRoute = False,
    force: Force = False,
) -> None:
    """Save a maze in another format."""
    from mouserace.files.formats import read_maze_file

    _check_options_fit(target, route=route, for_pdf=(paper, title))
    maze, notes = read_maze_file(source, answers_from(start, granary, wall))
    if not force and os.path.exists(target) and source.samefile(target):
        raise Problem(translatable("That would replace the original. Choose another name, or add --force."))
    confirm_replacing(target, force=force)
    if _is_pdf(target):
        _print(target, paper, title, [], maze, notes)
    else:
        _save(maze, target, notes, with_route=route)


def _show(maze: Maze, solution: Solution) -> None:
    from mouserace.files.own_text import show_route

    steps, route, cheeses, traps = solution
    typer.echo(show_route(maze, route, cheeses), nl=False)
    way = "past every cheese " if cheeses else ""
    if steps is None:
        typer.echo(f"There is no route from the start {way}to the granary.")
        return
    typer.echo(f"The shortest route {way}takes {steps} {'step' if steps == 1 else 'steps'}.")
    if traps:
        row, col = maze.position(traps[0])
        typer.echo(f"It has a trap: a mouse can reach {row},{col} and have no way home.")


def _recipe(seed: str | None, **options: object) -> Recipe:
    from mouserace.mazes.codes import recipe_from_text

    chosen = {name: value for name, value in options.items() if value is not None}
    base = msgspec.structs.replace(_USUAL, seed=secrets.randbelow(SEEDS), **chosen)
    recipe = base if seed is None else recipe_from_text(seed, base)
    check_code_allows(recipe, **chosen)
    return recipe


def _is_pdf(path: Path | None) -> bool:
    return bool(path and path.suffix.lower() == ".pdf")


def _check_options_fit(path: Path | None, *, route: bool, for_pdf: tuple[object, ...]) -> None:
    if _is_pdf(path):
        return  # Its answers show the route.
    if any(for_pdf):
        raise Problem(translatable("--count, --paper and --title are for worksheets. Save to a .pdf file."))
    if route and not (path and path.suffix.lower() == ".png"):
        raise Problem(translatable("Only a .png or .pdf file can show the route."))


def _save(maze: Maze, path: Path, notes: Notes = NO_NOTES, *, with_route: bool) -> None:
    from mouserace.files.formats import write_maze, write_solved_maze

    (write_solved_maze if with_route else write_maze)(maze, path, notes=notes)


def _print(
    path: Path,
    paper: Paper | None,
    title: str | None,
    recipes: list[Recipe],
    maze: Maze | None = None,
    notes: Notes = NO_NOTES,
) -> None:
    from mouserace.files.solving import route_to_draw
    from mouserace_client.home.worksheets import Printing, save_worksheets, worksheet_words

    if maze:
        try:
            route_to_draw(maze, notes)
        except Problem:
            wording = translatable("This maze has no route to the granary, so it would make no worksheet.")
            raise Problem(wording) from None
    printing = Printing(worksheet_words(title or notes.name), paper or "a4")
    save_worksheets(path, printing, recipes, maze, notes=notes)
