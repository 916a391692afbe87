"""Options for generated mazes that several commands share."""

from typing import Annotated

import typer

from mouserace.files.faults import printable
from mouserace.mazes.pieces import FAMILIES, Family
from mouserace.mazes.recipe import Recipe
from mouserace.problem import Problem, translatable

Pieces = Annotated[
    list[str] | None,
    typer.Option(
        metavar="KINDS", help=f"For generated mazes: any of {','.join(FAMILIES)}.", show_default="none"
    ),
]


def families_from(typed: list[str] | None) -> tuple[Family, ...]:
    """PowerShell hands over a list with commas as one with spaces."""
    words = " ".join(typed or []).lower().replace(",", " ").replace("，", " ").split()
    if wrong := [word for word in words if word not in FAMILIES] or (typed if not words else None):
        raise Problem(
            translatable("--pieces takes any of {kinds}, and not “{word}”."),
            kinds=",".join(FAMILIES),
            word=printable(wrong[0]),
        )
    return tuple(family for family in FAMILIES if family in words)


def check_code_allows(recipe: Recipe, **options: object) -> None:
    """A maze code decides everything, so an option that says otherwise must not be passed over."""
    for name, wanted in options.items():
        if (value := getattr(recipe, name)) != wanted:
            raise Problem(
                translatable("That maze code already sets {option}, to {value}. Leave the option out."),
                option=f"--{name}",
                value=",".join(value) or "none" if isinstance(value, tuple) else value,
            )
