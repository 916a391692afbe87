"""Words for how a script's run ended: its calls, and a process that ended before its work did."""

from mouserace.bots.script_file import Call, ScriptError, ScriptFile
from mouserace.problem import translatable
from mouserace_client.language import _
from mouserace_client.lesson.supervisor import Ending, Limits

_AT_A_LINE: dict[Ending, str] = {
    "time": translatable("{file}, line {line}: still running after {seconds} s. Does a loop never end?"),
    "memory": translatable("{file}, line {line}: it took over {megabytes} MB of memory."),
}
_ANYWHERE: dict[Ending, str] = {
    "time": translatable("{file}: still running after {seconds} s. Does a loop never end?"),
    "memory": translatable("{file}: it took over {megabytes} MB of memory."),
    "exit": translatable("{file}: it made Python exit."),
}


def heading_of(call: Call) -> str:
    return _("{file}, line {line}, in {function}").format(**call._asdict())


def cut_short(file: ScriptFile, ending: Ending, limits: Limits, stack: tuple[Call, ...]) -> ScriptError:
    """The stack is empty if the process was too far gone to tell."""
    wording = (stack and _AT_A_LINE.get(ending)) or _ANYWHERE[ending]
    return file.error(wording, stack, seconds=f"{limits.seconds:.3g}", megabytes=limits.megabytes)
