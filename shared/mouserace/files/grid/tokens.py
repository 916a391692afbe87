"""A grid with one character to a square, however long the tokens in its file are."""

import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from statistics import mode
from typing import NamedTuple

from mouserace.files import faults
from mouserace.problem import Problem, translatable

_MOST_SPELLINGS = 100
_FIRST_STAND_IN = 0xE000
"""Characters for private use stand for the tokens that are longer than one."""


class Grid(NamedTuple):
    rows: list[str]
    """All of one length."""
    names: dict[str, str]
    """The token that each stand-in stands for."""
    lines: Sequence[int] = ()
    """The index of each row's line, if it has one of its own."""


class Spellings(dict[Hashable, str]):
    """Gives each token a character. `1`, `1.0` and `"1"` get the same one."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}

    def __missing__(self, token: Hashable) -> str:
        if len(self) > _MOST_SPELLINGS:
            raise too_many_symbols(self.names.get(symbol, symbol) for symbol in self.values())
        name = token_name(token)
        known = (symbol for symbol, other in self.names.items() if other == name)
        symbol = self[token] = name if len(name) == 1 else next(known, chr(_FIRST_STAND_IN + len(self)))
        if symbol != name:
            self.names[symbol] = name
        return symbol

    def spell(self, rows: Iterable[Iterable[Hashable]]) -> list[str]:
        return ["".join(map(self.__getitem__, row)) for row in rows]


def token_name(token: Hashable) -> str:
    name = "" if token is None else unicodedata.normalize("NFKC", str(token)).strip().strip("'")
    with suppress(ValueError):
        name = f"{float(name):g}" if len(name) > 1 else name
    return {"true": "1", "false": "0", "": " "}.get(name.lower(), name)


def too_many_symbols(tokens: Iterable[str]) -> Problem:
    return Problem(
        translatable(
            "This is not a grid of wall and floor: it has many different values, such as {examples}."
        ),
        examples=" ".join(f"“{faults.printable(token[:12])}”" for token in list(dict.fromkeys(tokens))[:5]),
    )


def check_widths(rows: list[str], lines: Sequence[int] = ()) -> None:
    usual = mode(map(len, rows))
    for number, row in enumerate(rows):
        if len(row) != usual:
            raise Problem(
                translatable("Line {number} has {found} squares, but most have {expected}.")
                if lines
                else translatable("Row {number} has {found} squares, but most have {expected}."),
                number=(lines[number] if lines else number) + 1,
                found=len(row),
                expected=usual,
            )
