"""The first part of a Patchwork round, in which everybody builds in a plot of the room's drawing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from mouserace.mazes.maze import Contents, pieces_in
from mouserace.mazes.pieces import BURROWS, FAMILIES
from mouserace.mazes.quilt import FEWEST_PLOTS, MOST_PLOTS, Plot, quilt_with
from mouserace.mazes.strokes import stroke_changes
from mouserace.protocol.events import BuildState, PlotState
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.settings import Settings
from mouserace_server.room.drawing import Drawing
from mouserace_server.room.plots import (
    bot_ideas,
    deal_hands,
    dealt_as,
    first_quilt,
    left_in_hand,
    verdict_on_plot,
)
from mouserace_server.room.seats import Seat
from mouserace_server.room.verdicts import Verdict

BUILDING_TIME = 60 * SECOND
LAST_STROKES = 500 * MILLISECOND
"""After the clock has run out, for strokes that are on their way."""
BUILDERS_REST, WATCHERS_REST = 6 * MILLISECOND, MILLISECOND // 3
"""For each builder."""
ROOM = 0
"""As the author of an edit, which no player can then undo."""
BOT_TURN_EVERY, HURRIED_TURN_EVERY = 150 * MILLISECOND, 10 * MILLISECOND
BOT_TURNS, BOT_IDEAS = 10, 4
"""Bots build one at a time. In a turn, one keeps the first of a few ideas that does not shorten its plot."""


@dataclass(eq=False)
class _Patch:
    plot: Plot
    squares: frozenset[int]
    hand: str
    makers: list[Seat]
    verdict: Verdict
    sound: Contents = field(default_factory=dict)
    """What it held when it last had a way through and no trap."""
    bot_turns: int = 0


class Workshop:
    """Nobody can change another's plot, and only a plot's last sound state is raced."""

    def __init__(
        self, drawing: Drawing, settings: Settings, players: list[Seat], random: Random, now: int
    ) -> None:
        quilt = quilt_with(max(FEWEST_PLOTS, min(MOST_PLOTS, len(players))))
        count, maze = len(quilt.plots), first_quilt(quilt, random)
        hands = deal_hands(
            count, settings.pieces if settings.party and settings.pieces != "some" else FAMILIES, random
        )
        # People come first, so that they share a plot with each other only when they must.
        makers = sorted(random.sample(players, len(players)), key=lambda seat: seat.bot)
        self.settings = settings
        self.ends_at = now + BUILDING_TIME
        self._drawing = drawing
        self._random = random
        self._bots_due = now
        self._patches = []
        for plot, hand, first in zip(quilt.plots, hands, random.sample(range(count), count), strict=True):
            squares, own = frozenset(plot.squares(quilt.cols)), makers[first::count]
            turns = BOT_TURNS * all(seat.bot for seat in own)  # also for a plot that is nobody's
            self._patches.append(
                _Patch(plot, squares, hand, own, verdict_on_plot(maze, plot), maze.contents(squares), turns)
            )
        self._patch_of = {seat: patch for patch in self._patches for seat in patch.makers}
        drawing.replace(maze, ROOM)
        drawing.source.plots.update(
            {seat.id: number for number, patch in enumerate(self._patches, 1) for seat in patch.makers}
        )

    def state(self) -> BuildState:
        plots = [
            PlotState(
                *patch.plot, tuple(seat.id for seat in patch.makers), patch.hand, patch.verdict.is_sound
            )
            for patch in self._patches
        ]
        return BuildState(self.ends_at, plots, self.settings)

    def rest_for(self, seat: Seat) -> int:
        """The least time between messages. Builders see their own strokes anyway, so watchers get the air."""
        return len(self._patch_of) * (BUILDERS_REST if seat in self._patch_of else WATCHERS_REST)

    def verdict_for(self, seat: Seat) -> Verdict | None:
        return patch.verdict if (patch := self._patch_of.get(seat)) else None

    def hand_of(self, seat: Seat) -> str:
        patch = self._patch_of.get(seat)
        return (
            "".join(left_in_hand(patch.hand, self._drawing.maze, patch.squares).elements()) if patch else ""
        )

    def allowed(self, seat: Seat, squares: Iterable[int], *, floor: bool, piece: str) -> Contents:
        """As much of a stroke as lies in the player's plot and their hand has pieces for."""
        if (patch := self._patch_of.get(seat)) is None:
            return {}
        maze, own = self._drawing.maze, filter(patch.squares.__contains__, squares)
        burrow = "".join(set(patch.hand) & set(BURROWS))
        changes = stroke_changes(maze, own, floor=floor, piece=piece, burrows=burrow)
        left = left_in_hand(patch.hand, maze, patch.squares - changes.keys())
        for square, sign in pieces_in(changes):
            left[dealt_as(sign)] -= 1
            if left[dealt_as(sign)] < 0:
                del changes[square]
        return changes

    def note_edit(self, seat: Seat) -> None:
        if patch := self._patch_of.get(seat):
            self._judge(patch)

    def advance(self, now: int) -> int | None:
        """Returns when it next needs attention, or None once building is over."""
        builders = [seat for seat in self._patch_of if not (seat.bot or seat.removed_for)]
        are_done = [seat.ready for seat in builders if seat.is_connected or seat.ready]
        is_done = all(are_done) and bool(are_done or not builders)  # not if every phone is asleep
        unbuilt, closes_at = (
            [patch for patch in self._patches if patch.bot_turns],
            self.ends_at + LAST_STROKES,
        )
        if unbuilt and now >= self._bots_due:
            self._bots_due = now + (HURRIED_TURN_EVERY if is_done else BOT_TURN_EVERY)
            self._build_for_bots(max(unbuilt, key=lambda patch: patch.bot_turns), now)
        if now < closes_at and (unbuilt or not is_done):
            return min(self._bots_due, closes_at) if unbuilt else closes_at
        sound = {square: content for patch in self._patches for square, content in patch.sound.items()}
        self._drawing.draw(ROOM, sound, sound, stroke=None, now=now)
        return None

    def _judge(self, patch: _Patch) -> None:
        maze = self._drawing.maze
        patch.verdict = verdict_on_plot(maze, patch.plot)
        if patch.verdict.is_sound and not -left_in_hand(patch.hand, maze, patch.squares):  # undo may overdraw
            patch.sound = maze.contents(patch.squares)

    def _build_for_bots(self, patch: _Patch, now: int) -> None:
        patch.bot_turns -= 1
        maze = self._drawing.maze
        for idea in islice(bot_ideas(maze, patch.plot, patch.hand, self._random), BOT_IDEAS):
            verdict = verdict_on_plot(maze.with_contents(idea), patch.plot)
            if verdict.is_sound and verdict.phrase.count >= patch.verdict.phrase.count:
                self._drawing.draw(ROOM, idea, idea, stroke=None, now=now)
                self._judge(patch)
                return
