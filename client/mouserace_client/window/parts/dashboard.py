"""Beside the maze: the clock, and each of our own players' place, keys, load and trick."""

from datetime import date
from typing import NamedTuple

from mouserace.mazes.pieces import KEYS, PIECES
from mouserace.mazes.recipe import Recipe
from mouserace.protocol.events import RacerState, RaceState
from mouserace.rules.clock import SECOND
from mouserace.rules.cup import Cup
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.play.solo import maze_of_the_day
from mouserace_client.window.art import pieces
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.art.things import THINGS, TRICKS
from mouserace_client.window.parts.moments import Moments
from mouserace_client.window.parts.roster import cut_face
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui

RED_TIME = 10 * SECOND


class Locks(NamedTuple):
    """Each has a bit for each key."""

    known: int
    held: int


def describe_clock(
    ui: Ui, area: Rect, race: RaceState, cup: Cup, time: int, height: float = 92, *, recipe: Recipe | None
) -> None:
    """Cut from the top of `area`."""
    time = max(0, time)
    left = None if race.limit is None else race.limit - time
    is_double = race.doubles_at is not None and time >= race.doubles_at
    caption = wording.games()[race.settings.game].name
    if race.is_closing or is_double:
        caption = _("Hurry home!") if race.is_closing else _("Double points!")
    elif cup.races > 1:
        caption = wording.cup_race(cup.next_round, cup.races)
    elif recipe and recipe == maze_of_the_day(date.today()):
        caption = _("Maze of the day")
    rect = area.cut_top(height)
    ui.box(rect, theme.BARN if left is not None and left <= RED_TIME else theme.INK, 14)
    rect = rect.inset(UNIT, 4)
    colour = theme.WHEAT if race.is_closing or is_double else theme.CREAM
    ui.text(
        rect.cut_bottom(height * 0.26, 0), caption, round(height * 0.17), colour, bold=True, align="center"
    )
    reading = wording.race_time(time // SECOND * SECOND if left is None else left, decimals=0)
    ui.text(rect, reading, round(height * 0.58), theme.WHITE, bold=True, align="center")


def describe_own(
    ui: Ui,
    area: Rect,
    race: RaceState,
    racer: RacerState,
    moments: Moments,
    locks: Locks,
    *,
    place: int | None,
    key: str,
) -> float:
    """A card at the top of `area`, squeezed if need be. Returns its height. `key` is what uses the trick."""
    seat, has_rivals = racer.entrant.seat, len(race.racers) > 1
    has_load = racer.load > 0 and racer.role.carries in THINGS
    has_keys = "keys" in race.pieces
    heights = (
        56 * (has_rivals or racer.score is not None),
        44 * has_keys,
        36 * has_load,
        48 * race.settings.tricks,
    )
    if not any(heights):
        return 0
    squeeze = min(1, (area.height - 2 * UNIT) / sum(heights))
    card = ui.card(area.cut_top(sum(heights) * squeeze + UNIT), 4).inset(UNIT, 0)
    heading, keys, load, trick = (card.cut_top(height * squeeze, 0) for height in heights)
    if heading.height:
        _describe_place(ui, heading, racer, place if has_rivals else None, moments)
    if keys.height:
        _describe_keys(ui, keys, locks)
    if load.height:
        _describe_load(ui, load, racer, ui.pop(moments.age(ui.now, seat, "pick_up")))
    if trick.height:
        _describe_trick(ui, trick, racer, key, ui.pop(moments.age(ui.now, seat, "trick")))
    return sum(heights) * squeeze + UNIT


def _describe_place(ui: Ui, row: Rect, racer: RacerState, place: int | None, moments: Moments) -> None:
    seat = racer.entrant.seat
    cut_face(ui, row, look_of(racer.entrant, racer.role.kind))
    if racer.score is not None:
        pop = ui.pop(moments.age(ui.now, seat, "score"))
        score = row.cut_right(60).centred(60, min(40, row.height)).inset(-5 * pop)
        ui.box(score, theme.WHEAT, 20)
        ui.text(score, str(racer.score), theme.HEADING, bold=True, align="center")
    if place:
        lifted = row.moved(0, -12 * ui.pop(moments.age(ui.now, seat, "overtake")))
        size = round(row.height * 0.7)
        ui.text(lifted, wording.place(place), size, theme.BARN if place == 1 else theme.INK, bold=True)
    else:
        ui.text(row, racer.entrant.name, theme.LARGE, bold=True)


def _describe_keys(ui: Ui, row: Rect, locks: Locks) -> None:
    """A slot for each key that is known of. In fog there may be none yet."""
    keys = [key for key in KEYS if PIECES[key].gives & (locks.known | locks.held)]
    if not keys:
        ui.text(row, _("No keys yet"), theme.SMALL, theme.SOFT_INK, align="center")
        return
    for key, slot in zip(keys, row.centred(52 * len(keys), row.height).columns(len(keys), 0), strict=True):
        is_held = PIECES[key].gives & locks.held
        ui.disc(*slot.centre, row.height * 0.48, theme.SAND if is_held else theme.faded(theme.SAND, 0.4))
        ui.picture((pieces.piece if is_held else pieces.unlocked, key), *slot.centre, row.height * 0.8)


def _describe_load(ui: Ui, row: Rect, racer: RacerState, pop: float) -> None:
    slots = row.centred(min(row.width, 40 * racer.load), row.height).columns(racer.load, 0)
    for number, slot in enumerate(slots, start=1):
        zoom, opacity = 1 + pop * (number == racer.carrying), 1 if number <= racer.carrying else 0.2
        art = THINGS[racer.role.carries].draw
        ui.picture((art,), *slot.centre, min(slot.height - 4, slot.width), zoom=zoom, opacity=opacity)


def _describe_trick(ui: Ui, row: Rect, racer: RacerState, key: str, pop: float) -> None:
    slot = row.cut_left(44)
    ui.disc(*slot.centre, row.height * 0.44, theme.SAND)
    if racer.trick is None:
        ui.text(row, _("A trick is coming…") if racer.outcome == "racing" else "", theme.TINY, theme.SOFT_INK)
        return
    name, sentence = wording.tricks()[racer.trick]
    ui.picture((TRICKS[racer.trick],), *slot.centre, row.height * 0.8, zoom=1 + pop)
    if row.height > 42:
        ui.text(row.cut_bottom(22, -2), sentence, theme.TINY, theme.SOFT_INK)
    ui.key_cap(row, key)
    ui.text(row, name, theme.BODY, bold=True)
