"""The page's words, from the window's catalogue."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import get_args

import msgspec

from mouserace.rules.classroom import MOUSE_NAMES
from mouserace.rules.cup import Award
from mouserace.rules.racers import MAX_RACERS, Outcome
from mouserace_client import language, wording
from mouserace_client.refusals import WORDING
from scripts.translate import strings_in_page

_MANY = 99_999


class Words(msgspec.Struct):
    catalogue: dict[str, str]
    """The page's own strings, where they differ from the English."""
    refusals: dict[str, str]
    phrases: dict[str, str]
    names: list[str]
    games: dict[str, tuple[str, str]]
    tricks: dict[str, tuple[str, str]]
    families: dict[str, tuple[str, str]]
    tools: dict[str, str]
    trapped: tuple[str, str]
    teams: dict[int, str]
    levels: dict[str, str]
    outcomes: dict[str, str]
    places: list[str]
    points: list[str]
    awards: dict[str, list[str]]
    """For the best at it, for anybody else, and then the two forms of how much was done."""


def _forms(word: Callable[[int], str]) -> list[str]:
    return [word(1), word(_MANY).replace(str(_MANY), "{count}")]


def _award(feat: str) -> list[str]:
    titles = [wording.award(Award(feat, 1, is_best)).name for is_best in (True, False)]
    return titles + _forms(lambda count: wording.award(Award(feat, count, True)).sentence)


@contextmanager
def speaking(spoken: str) -> Iterator[None]:
    before = language.current()
    language.choose(spoken)
    try:
        yield
    finally:
        language.choose(before)


def words_in(spoken: str) -> Words:
    with speaking(spoken):
        return Words(
            catalogue={
                text: said for text in sorted(strings_in_page()) if (said := language._(text)) != text
            },
            refusals={reason.value: language._(text) for reason, text in WORDING.items()},
            phrases=wording.phrases(),
            names=MOUSE_NAMES[spoken],
            games={"party": wording.party(), **wording.games()},
            tricks={str(trick): described for trick, described in wording.tricks().items()},
            families={str(family): described for family, described in wording.families().items()},
            tools=wording.tools(),
            trapped=wording.trapped(),
            teams=wording.teams(),
            levels={str(level): name for level, name in wording.levels().items()},
            outcomes={outcome: wording.outcome(outcome) for outcome in get_args(Outcome)},
            places=[wording.place(number) for number in range(1, MAX_RACERS + 1)],
            points=_forms(wording.points),
            awards={feat: _award(feat) for feat in wording.feats(1)},
        )
