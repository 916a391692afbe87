"""Words for the game's values, shared by the window and the command line."""

from datetime import datetime

from mouserace.bots.pilots import Level
from mouserace.mazes.recipe import Algorithm, Difficulty, Start
from mouserace.rules.clock import MILLISECOND
from mouserace.rules.race import Outcome, Result
from mouserace_client.language import _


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
