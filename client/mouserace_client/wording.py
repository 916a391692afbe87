"""Words for the game's values, shared by the window and the command line."""

from datetime import datetime
from typing import NamedTuple

from mouserace.bots.levels import Level
from mouserace.mazes.codes import recipe_from_text
from mouserace.mazes.pieces import Family
from mouserace.mazes.recipe import Algorithm, Difficulty, Recipe, Start
from mouserace.problem import Problem
from mouserace.protocol.events import Phrase
from mouserace.protocol.shelf import Run
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.cup import Award
from mouserace.rules.games import GAMES
from mouserace.rules.racers import Outcome, Trick
from mouserace.rules.results import Result, Results
from mouserace.rules.settings import Scenery
from mouserace_client.language import _, ngettext
from mouserace_client.play.solo import maze_of_the_day


class Described(NamedTuple):
    name: str
    sentence: str


def games() -> dict[str, Described]:
    return {
        "race": Described(_("Race"), _("Be the first mouse to the granary.")),
        "cheese": Described(_("Cheese hunt"), _("Gather every cheese, then run to the granary.")),
        "harvest": Described(_("Harvest"), _("Pick up grain, three at a time, and bring it home.")),
        "cat": Described(_("Cat and mice"), _("Bring grain home, and keep away from the cat.")),
        "patchwork": Described(_("Patchwork"), _("Everybody builds a plot, then all race through them.")),
    }


def dare(run: Run) -> Described:
    return Described(_("Dare"), said(Phrase("dare", (run.name,))))


def party() -> Described:
    return Described(_("Party cup"), _("A mix of all the games. The fifth round counts double."))


def phrases() -> dict[str, str]:
    """For each code of a Phrase. The gaps are those of `said`."""
    return {
        **{f"aim.{game}": words.sentence for game, words in games().items()},
        "role.cat": _("You are a cat. Catch the mice!"),
        "get_ready": _("Get ready…"),
        "not_in_this_race": _("You are not in this race. You will be in the next."),
        "out.gave_up": _("You gave up. You will be in the next race."),
        "out.retired": _("Your mouse stood still for too long, and is out. You will be in the next race."),
        "out.left": _("You left this race. You will be in the next."),
        "still_there": _("Still there? Move within {seconds} s, or your mouse retires."),
        "sniffing": _("Sniffing. Stand still…"),
        "go_home": _("Now run to the granary!"),
        "hint_vote": _("{names} asked for a hint. {count} more must ask."),
        "hints_are_open": _("Hints are open to whoever asks."),
        "waiting_for": _("Waiting for {names}."),
        "waiting_for_sleepers": _("Waiting for {names} to come back."),
        "you_stand_in": _("{names} is away, so you run the room for now."),
        "time_is_up": _("Time is up!"),
        "nobody_made_it": _("Nobody made it"),
        "you_made_it": _("You made it!"),
        "results": _("Results"),
        "dead_heat": _("A dead heat!"),
        "dare": _("{names} dares you: beat the ghost!"),
        "you_win": _("You win!"),
        "wins": _("{names} wins!"),
        "team_wins": _("The {team} win!"),
        "cup_is_shared": _("The cup is shared!"),
        "after_round": _("After round {count}"),
        "route": _("Steps to the end: {count}"),
        "no_route": _("No way through"),
        "no_key": _("This gate has no key"),
        "lone_burrow": _("This burrow needs a twin"),
        "trap": _("A mouse gets stuck here"),
    }


def said(phrase: Phrase | None, time: int = 0, *, widest_name: int = 48) -> str:
    """`time` is the race's. A Chinese character is as wide as two letters."""
    if phrase is None:
        return ""
    most = (widest_name // (1 if name.isascii() else 2) for name in phrase.names)
    names = (n if len(n) <= fit else f"{n[: fit - 1]}…" for n, fit in zip(phrase.names, most, strict=True))
    seconds, team = max(0, -((time - phrase.until) // SECOND)), teams().get(phrase.team)
    template = phrases().get(phrase.code, "")
    return template.format(names=", ".join(names), count=phrase.count, team=team, seconds=seconds)


def headline(phrase: Phrase | None) -> str:
    return said(phrase, widest_name=14)


def tricks() -> dict[Trick, Described]:
    return {
        "dash": Described(_("Dash"), _("A burst of speed")),
        "gnaw": Described(_("Gnaw"), _("Opens the hedge ahead")),
        "mud": Described(_("Mud"), _("Slows whoever follows")),
    }


def families() -> dict[Family, Described]:
    return {
        "keys": Described(_("Keys"), _("A key opens the gates with its shape.")),
        "arrows": Described(_("Arrows"), _("You cannot go against an arrow.")),
        "ice": Described(_("Ice"), _("You slide on, and cannot turn.")),
        "burrows": Described(_("Burrows"), _("Go down one, and come up at its twin.")),
    }


def tools() -> dict[str, str]:
    """The editor's. A stamp goes by its piece's kind."""
    return {
        "dig": _("Dig"),
        "hedge": _("Hedge"),
        "eraser": _("Eraser"),
        "start": _("Start"),
        "granary": _("Granary"),
        "move": _("Move"),
        "undo": _("Undo"),
        "redo": _("Redo"),
        "try": _("Try it"),
        "done": _("Done"),
        "more": _("More"),
        "key": _("Key"),
        "gate": _("Gate"),
        "arrow": _("Arrow"),
        "ice": _("Ice"),
        "burrow": _("Burrow"),
        "cheese": _("Cheese"),
        "basket": _("Basket"),
    }


def trapped() -> Described:
    return Described(_("Trapped!"), _("No way home from there. Back to the start."))


def sceneries() -> dict[Scenery, str]:
    return {"hedge": _("Hedge"), "cornfield": _("Corn"), "snow": _("Snow"), "cellar": _("Cellar")}


def teams() -> dict[int, str]:
    return {1: _("Apples"), 2: _("Berries"), 3: _("Pears"), 4: _("Plums")}


def feats(count: int) -> dict[str, tuple[str, str, str]]:
    """For each: the award for the best at it, the award for anybody else, and how much was done."""
    return {
        "comeback": (
            _("Best comeback"),
            _("Climber"),
            ngettext("up {count} place", "up {count} places", count),
        ),
        "escapes": (
            _("Most escapes"),
            _("Slippery"),
            ngettext("{count} escape", "{count} escapes", count),
        ),
        "cheese": (_("Most cheese"), _("Cheese lover"), ngettext("{count} cheese", "{count} cheeses", count)),
        "grain": (_("Most grain"), _("Farmhand"), ngettext("{count} grain", "{count} grains", count)),
        "catches": (_("Best cat"), _("Pouncer"), ngettext("{count} catch", "{count} catches", count)),
        "tricks": (_("Most tricks"), _("Trickster"), ngettext("{count} trick", "{count} tricks", count)),
        "steps": (_("Busiest paws"), _("Busy paws"), steps(count)),
    }


def award(given: Award) -> Described:
    if not (words := given.count and feats(given.count).get(given.feat)):
        return Described(_("Good sport"), "")
    best, good, done = words
    return Described(best if given.is_best else good, done)


def steps(count: int) -> str:
    return ngettext("{count} step", "{count} steps", count)


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def place(number: int) -> str:
    """1st, 2nd, 11th."""
    last_digit = 0 if number % 100 in (11, 12, 13) else number % 10
    return {1: _("{}st"), 2: _("{}nd"), 3: _("{}rd")}.get(last_digit, _("{}th")).format(number)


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
        "left": _("Left the race"),
        "stopped": _("Stopped"),
        "absent": _("Away"),
    }.get(value, "")


def outcome_of(result: Result) -> str:
    if result.score is not None:
        return str(result.score)
    return outcome(result.outcome) if result.time is None else race_time(result.time)


def best_figure(time: int, score: int) -> str:
    return points(score) if score else race_time(time)


def measure_of(results: Results) -> str:
    return _("Score") if GAMES[results.game].is_scored or results.plots else _("Time")


def summary_of(results: Results) -> str:
    if GAMES[results.game].is_scored or results.plots:
        return games()[results.game].name
    return _("Shortest route: {steps}").format(steps=steps(results.shortest))


def first_home(results: Results) -> tuple[str, str]:
    """The winner's name, and their time or score."""
    first = results.first
    if first is None:
        return "", _("Nobody made it")
    return first.entrant.name, best_figure(first.time or 0, first.score or 0)


def what_counts() -> str:
    return _("Bests and wins leave out bots, and rounds with a hint, tricks, a handicap or the steering aid.")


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
    return _("Round {number} of {races}").format(number=number, races=races)


def maze_name(code: str | None, rows: int, cols: int, played_at: float) -> str:
    if code is None:
        return " · ".join([f"{rows}×{cols}", _("Home-made maze")])
    recipe = recipe_of(code)
    if recipe and recipe.seed == maze_of_the_day(datetime.fromtimestamp(played_at).date()).seed:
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
