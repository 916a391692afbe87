"""What the window remembers from one run to the next."""

import json
import random
from contextlib import suppress
from datetime import date
from typing import Annotated, Any, Literal

import msgspec

from mouserace.bots.levels import Level
from mouserace.files.atomic import write_atomically
from mouserace.mazes.maze import MAX_SIDE
from mouserace.mazes.pieces import Family
from mouserace.mazes.recipe import MIN_SIDE
from mouserace.problem import Problem, translatable
from mouserace.rules.classroom import MOUSE_NAMES, ClassRules
from mouserace.rules.racers import Fur, Hat
from mouserace.rules.settings import MAX_LIMIT_S, MAX_SPEED, MIN_LIMIT_S, MIN_SPEED, GameName, Settings
from mouserace.storage.folders import settings_folder
from mouserace.text import NAME_LENGTH
from mouserace_client import language

Side = Annotated[int, msgspec.Meta(ge=MIN_SIDE, le=MAX_SIDE)]
Volume = Annotated[int, msgspec.Meta(ge=0, le=100)]
Name = Annotated[str, msgspec.Meta(min_length=1, max_length=NAME_LENGTH, pattern=r"\S")]


def _mouse_name() -> str:
    return random.choice(MOUSE_NAMES[language.current()])


class Values(msgspec.Struct, frozen=True):
    version: int = 1
    name: Name = msgspec.field(default_factory=_mouse_name)
    second_name: Name = "Squeak"
    more_names: list[Name] = []
    language: str | None = None
    time_limit: Annotated[int, msgspec.Meta(ge=MIN_LIMIT_S, le=MAX_LIMIT_S)] | None = None
    custom_rows: Side = 31
    custom_cols: Side = 55
    address: str = ""
    maze_folder: str = ""
    volume: Volume = 60
    muted: bool = False
    keys: dict[str, str] = {}
    streaks: dict[str, int] = {}
    streak_race: str = ""
    """The latest race that was counted, whose results a reopened window may show again."""
    music_volume: Volume = 40
    less_motion: bool = False
    looks: dict[str, tuple[Fur, Hat]] = {}
    """By the name of a player at this machine."""
    game: GameName | None = "race"
    """None is a party cup."""
    rivals: Level | None = None
    speed: Annotated[int, msgspec.Meta(ge=MIN_SPEED, le=MAX_SPEED)] = Settings().speed
    pieces: tuple[Family, ...] | Literal["some"] = ()
    """These four are for playing alone."""
    last_daily: date | None = None
    daily_streak: int = 0
    classroom: bool = False
    class_rules: ClassRules = ClassRules()


class Preferences:
    """`values` is always usable. Whatever was wrong with the file is left in `problem`, to be shown."""

    def __init__(self) -> None:
        self._path = settings_folder() / "settings.json"
        self.values = Values()
        self.problem: Problem | None = None
        try:
            stored = self._read()
            self.values = msgspec.convert(dict(filter(self._is_valid, stored.items())), Values, strict=False)
            if "name" not in stored:
                self.change(name=self.values.name)
        except (OSError, ValueError) as error:
            self._note(error)

    def change(self, **changes: object) -> None:
        """Writes only these fields, so that two windows do not undo each other. A bad file is left alone."""
        self.values = msgspec.structs.replace(self.values, **changes)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            stored = {"version": self.values.version} | self._read() | msgspec.to_builtins(changes)
            write_atomically(self._path, json.dumps(stored, indent=2).encode())
        except (OSError, ValueError) as error:
            self._note(error)

    def other_names(self) -> list[str]:
        """For the players after the first. There are enough to pass over any that are in use."""
        return [self.values.second_name, *self.values.more_names, "Whiskers", "Nibbles", *MOUSE_NAMES["en"]]

    def rename(self, player: int, old: str, new: str) -> None:
        """`player` counts from 0. A look goes with its player."""
        names = [self.values.name, *self.other_names()[:3]]
        names[player], looks = new, self.values.looks
        if player == 0:
            self.change(name=new)
        else:
            self.change(second_name=names[1], more_names=names[2:])
        if old in looks and new not in looks:
            self.change(looks=looks | {new: looks[old]})

    def count_streak(self, race: str, size: str, *, is_clean_finish: bool) -> int:
        """Returns how many finishes in a row there now are for this size of maze."""
        streaks = self.values.streaks
        if race != self.values.streak_race:
            streak = streaks.get(size, 0) + 1 if is_clean_finish else 0
            self.change(streaks=streaks | {size: streak}, streak_race=race)
        return self.values.streaks.get(size, 0)

    def days_in_a_row(self, today: date) -> int:
        """Of finishing the maze of the day. Yesterday's streak stands until today is over."""
        last = self.values.last_daily
        return self.values.daily_streak if last and (today - last).days in (0, 1) else 0

    def count_daily(self, today: date) -> None:
        if self.values.last_daily != today:
            self.change(last_daily=today, daily_streak=self.days_in_a_row(today) + 1)

    def _is_valid(self, setting: tuple[str, object]) -> bool:
        try:
            msgspec.convert(dict([setting]), Values, strict=False)
        except msgspec.ValidationError as error:
            self._note(error)
            return False
        return True

    def _read(self) -> dict[str, Any]:
        with suppress(FileNotFoundError):
            return msgspec.convert(json.loads(self._path.read_bytes() or b"{}"), dict[str, Any])
        return {}

    def _note(self, error: Exception) -> None:
        self.problem = Problem(
            translatable("Cannot use the settings in {path}: {cause}"), path=self._path, cause=error
        )
