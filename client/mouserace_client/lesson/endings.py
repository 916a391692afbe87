"""How a script's run went wrong: as its process reports that, and in words."""

import re
from typing import Annotated, Literal, Self

import msgspec

from mouserace.bots.script_file import Call, ScriptError, ScriptFile
from mouserace.problem import Problem, translatable
from mouserace.text import plain
from mouserace_client.language import _

Ending = Literal["time", "waiting", "memory", "exit"]
"""Why a process ended before its work did."""

TOO_SLOW = translatable("{file}, line {line}: still running after {seconds} s. Does a loop never end?")
_AT_A_LINE: dict[Ending, str] = {
    "time": TOO_SLOW,
    "waiting": translatable("{file}, line {line}: it kept waiting for something, and was stopped."),
    "memory": translatable("{file}, line {line}: it took over {megabytes} MB of memory."),
}
_ANYWHERE: dict[Ending, str] = {
    "time": translatable("{file}: still running after {seconds} s. Does a loop never end?"),
    "waiting": translatable("{file}: it kept waiting for something, and was stopped."),
    "memory": translatable("{file}: it took over {megabytes} MB of memory."),
    "exit": translatable("{file}: it made Python exit."),
}
MEGABYTE = 2**20
MEGABYTES = 512
"""The memory that a script's process may take."""

_Template = Annotated[str, msgspec.Meta(max_length=500)]
_BLANK = re.compile(r"\{([a-z_]+)\}")


class Failure(msgspec.Struct):
    """A Problem as plain data. Decoding checks that it can be worded, since a script could have made it."""

    template: _Template
    cure: _Template
    values: dict[str, str]
    stack: tuple[Call, ...] = ()
    squares: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        wording = f"{self.template} {self.cure}"
        if set(_BLANK.sub("", wording)) & set("{}") or set(_BLANK.findall(wording)) - self.values.keys():
            raise ValueError("the wording does not fit its values")

    @classmethod
    def of(cls, problem: Problem) -> Self:
        values = {name: sendable(str(value)) for name, value in problem.values.items()}
        if isinstance(problem, ScriptError):
            return cls(problem.template, problem.cure, values, sendable_calls(problem.stack), problem.squares)
        return cls(problem.template, problem.cure, values)

    def error(self) -> ScriptError:
        error = ScriptError(self.template, **{name: plain(value) for name, value in self.values.items()})
        error.cure, error.stack, error.squares = self.cure, self.stack, self.squares
        return error


def sendable(text: str) -> str:
    """Without lone surrogates, which a file's name may hold and UTF-8 may not."""
    return text.encode(errors="replace").decode()


def sendable_calls(stack: tuple[Call, ...]) -> tuple[Call, ...]:
    return tuple(call._replace(file=sendable(call.file)) for call in stack)


def heading_of(call: Call) -> str:
    return _("{file}, line {line}, in {function}").format(**call._asdict())


def cut_short(file: ScriptFile, ending: Ending, seconds: float, stack: tuple[Call, ...]) -> ScriptError:
    """The stack is empty if the process was too far gone to tell."""
    wording = (stack and _AT_A_LINE.get(ending)) or _ANYWHERE[ending]
    return file.error(wording, stack, seconds=f"{seconds:.3g}", megabytes=MEGABYTES)
