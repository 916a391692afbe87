"""Words for the game's values, shared by the window and the command line."""

from datetime import datetime

from mouserace.bots.pilots import Level
from mouserace.mazes.codes import recipe_from_text
from mouserace.mazes.recipe import Algorithm, Difficulty, Recipe, Start
from mouserace.problem import Problem
from mouserace.rules.clock import MILLISECOND
from mouserace.rules.race import Outcome, Result, Results
from mouserace_client.language import _
from mouserace_client.play.solo import maze_of_the_day


def race_time(time: int, decimals: int = 2) -> str:
    """12.35, or 1:02.35. Rounded up, as results are."""
    unit = 10**decimals
    seconds, fraction = divmod(-(-max(0, time) * unit // (1000 * MILLISECOND)), unit)
    minutes, seconds = divmod(seconds, 60)
    whole = f"{minutes}:{seconds:02}" if minutes or not decimals else str(seconds)
    return f"{whole}.{fraction:0{decimals}}" if decimals else whole


def date(played_at: float) -> str:
    return f"{datetime.fromtimestamp(played_at):%Y-%m-%d %H:%M}"


def outcome(value: Outcome) -> str:
    return {
        "timed_out": _("Out of time"),
        "gave_up": _("Gave up"),
        "retired": _("Retired"),
        "left": _("Went home"),
        "stopped": _("Stopped"),
    }.get(value, "")


def outcome_of(result: Result) -> str:
    return outcome(result.outcome) if result.time is None else race_time(result.time)


def first_home(results: Results) -> tuple[str, str]:
    """The winner's name and time."""
    first = results.first
    return (first.entrant.name, outcome_of(first)) if first else ("", _("Nobody made it"))


def levels() -> dict[Level, str]:
    return {"easy": _("Easy"), "normal": _("Normal"), "hard": _("Hard"), "expert": _("Expert")}


def difficulties() -> dict[Difficulty, str]:
    return {"easy": _("Easy"), "normal": _("Normal"), "hard": _("Hard")}


def starts() -> dict[Start, str]:
    return {"centre": _("Centre"), "random": _("Random"), "corner": _("Corner")}


def algorithms() -> dict[Algorithm, str]:
    return {
        "depth-first": _("Winding"),
        "prim": _("Bushy"),
        "kruskal": _("Tangled"),
        "wilson": _("Wild"),
        "division": _("Chambers"),
    }


def cup_race(number: int, races: int) -> str:
    return _("Race {number} of {races}").format(number=number, races=races)


def maze_name(code: str | None, rows: int, cols: int, played_at: float) -> str:
    if code is None:
        return _("{rows}×{cols}, drawn or opened").format(rows=rows, cols=cols)
    recipe = recipe_of(code)
    if recipe == maze_of_the_day(datetime.fromtimestamp(played_at).date()):
        return _("Maze of the day")
    return " · ".join(
        [
            f"{rows}×{cols}",
            *([algorithms()[recipe.algorithm], difficulties()[recipe.difficulty]] if recipe else []),
        ]
    )


def recipe_of(code: str) -> Recipe | None:
    """None for a code from a later version."""
    try:
        return recipe_from_text(code, Recipe())
    except Problem:
        return None
