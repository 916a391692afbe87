"""The command that races a bot, or shows one at work."""

import secrets
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer

from mouserace.problem import Problem, translatable
from mouserace.protocol.message import VERSION
from mouserace.rules.games import GAMES
from mouserace.rules.racers import MAX_RACERS
from mouserace.rules.settings import MAX_LIMIT_S, MAX_SPEED, MIN_LIMIT_S, MIN_SPEED, Settings
from mouserace.text import NAME_LENGTH, checked_name
from mouserace_client.cli.answers import GranaryAt, StartAt, Walls, answers_from
from mouserace_client.cli.connecting import ADDRESS_HELP, Name, Password, Room, check_password
from mouserace_client.cli.printing import AsJson
from mouserace_client.cli.recipes import Pieces, check_code_allows, families_from

Game = StrEnum("Game", list(GAMES))  # type: ignore[misc]


def bot(
    address: Annotated[
        str | None, typer.Argument(metavar="[ADDRESS]", help=f"{ADDRESS_HELP} Left out: a private server.")
    ] = None,
    room: Room = None,
    name: Name = None,
    password: Password = "",
    level: Literal["easy", "normal", "hard", "expert"] = "expert",
    game: Annotated[
        Game | None,
        typer.Option(help="For a room that the bot makes.", show_default="the maze file's, or race"),
    ] = None,
    pieces: Pieces = None,
    script: Annotated[Path | None, typer.Option(help="A Python file with a steer(mouse) function.")] = None,
    players: Annotated[int, typer.Option(min=1, max=MAX_RACERS, help="Get ready once this many are in.")] = 1,
    maze: Annotated[Path | None, typer.Option(help="A maze file, for a room that the bot makes.")] = None,
    start: StartAt = None,
    granary: GranaryAt = None,
    wall: Walls = None,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="A maze code, or any text, for a room that the bot makes."),
    ] = None,
    speed: Annotated[
        int, typer.Option(min=MIN_SPEED, max=MAX_SPEED, help="Squares a second.")
    ] = Settings().speed,
    time_limit: Annotated[int | None, typer.Option(min=MIN_LIMIT_S, max=MAX_LIMIT_S, help="Seconds.")] = None,
    stay: Annotated[bool, typer.Option("--stay", help="Race again and again, until Ctrl+C.")] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Show a private run in the window, again at each save.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Join with no window, race once, and print the results."""
    from mouserace.bots.script_file import mouse_name
    from mouserace.protocol.commands import Hello
    from mouserace_client.cli import bot_runs
    from mouserace_client.lesson.courses import generated_courses, opened_course, recipe_for
    from mouserace_client.net.bot import Plan

    check_password(password)
    name = checked_name((mouse_name(script) if script else "Bot") if name is None else name, NAME_LENGTH)
    if maze and seed is not None:
        raise Problem(translatable("Give --maze or --seed, not both."))
    if maze and pieces:
        raise Problem(translatable("--pieces is for generated mazes. A maze file has its own."))
    if watch and (address or stay or players > 1):
        raise Problem(translatable("--watch shows a private run. Leave out ADDRESS, --stay and --players."))
    if address is None and players > 1:
        raise Problem(
            translatable("Nobody else can join a private server. Give an ADDRESS, or drop --players.")
        )
    course = opened_course(maze, answers_from(start, granary, wall)) if maze else None
    game_name = game.value if game else (course and course.notes.game) or "race"
    settings = Settings(speed=speed, time_limit=time_limit, game=game_name, pieces=families_from(pieces))
    if pieces and seed is not None:
        check_code_allows(recipe_for(seed, settings), pieces=settings.pieces)
    if watch:
        course = course or generated_courses(secrets.token_hex(4) if seed is None else seed, 1, settings)[0]
        bot_runs.watch(script or level, course, settings, as_json=as_json)
    else:
        wanted = course.maze if course else None if seed is None else recipe_for(seed, settings)
        plan = Plan(level, None, players, settings, wanted, stay)
        hello = Hello(VERSION, name, password, password, bot=True)
        bot_runs.race(address, room, hello, plan, script, as_json=as_json)
