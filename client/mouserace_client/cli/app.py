"""The commands."""

import sys
from typing import Annotated

import typer

from mouserace_client.cli import bot, grade, maze, network, stored
from mouserace_client.cli.failures import INTERRUPTED, fail, no_tracebacks

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    network.serve,
    network.join,
    network.find,
    bot.bot,
    grade.grade,
    stored.replay,
    stored.records,
):
    app.command()(command)
app.add_typer(maze.app, name="maze")


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """A maze race for everyone on one network. With no command, opens the start screen."""
    if version:
        from importlib.metadata import version as version_of

        print(f"mouserace {version_of('mouserace')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from mouserace_client.cli.launch import launch

        launch()


def run() -> None:
    with no_tracebacks():
        try:
            # Left to itself on Windows, typer would rewrite any argument with a $, %, ~ or * in it.
            sys.exit(app(prog_name="mouserace", standalone_mode=False, windows_expand_args=False))
        except typer.TyperException as error:
            fail(error.format_message())
        except typer.Abort:
            sys.exit(INTERRUPTED)
