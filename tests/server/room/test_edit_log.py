"""The log of edits against a plain model, and at its limits."""

import tracemalloc
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

import pytest

from mouserace.mazes.maze import FLOOR, MAX_SIDE, Maze
from mouserace.rules.clock import SECOND
from mouserace.rules.refusals import Refusal
from mouserace_server.room import edit_log
from mouserace_server.room.drawing import Drawing
from mouserace_server.room.news import NewsLog
from tests.server.room.stage import paint
from tests.shared.mazes.sketches import sketch

PICTURES = ["S.#..G", "G#.S.G", ".GS##."]


@dataclass
class Sheet:
    """One maze as text, with each player's stacks. They hold changes, and for a replacement
    the other sheet with this one's squares at the time."""

    squares: list
    stacks: dict = field(default_factory=lambda: defaultdict(list))


@dataclass(eq=False)
class Change:
    stroke: int | None
    squares: dict = field(default_factory=dict)
    """What each held before and after."""
    is_spoilt: bool = False


class Model:
    """Keeps everything, and strikes a square out of the others' stacks as soon as somebody changes it."""

    def __init__(self, picture):
        self.sheet = Sheet(list(picture))
        self.sheets, self.open_strokes = [self.sheet], {}

    @property
    def maze(self):
        return sketch("".join(self.sheet.squares))

    def replace(self, seat, picture):
        self._begin(seat)
        self.sheets.append(Sheet(list(picture)))
        self._swap(seat, "undo", self.sheets[-1])

    def paint(self, seat, squares, floor, stroke):
        old, new = "#." if floor else ".#"
        if changes := {square: new for square in squares if self.sheet.squares[square] == old}:
            stack, change = self.sheet.stacks[seat, "undo"], self.open_strokes.get(seat)
            if not (stack and stack[-1] is change and change.stroke == stroke):
                self._begin(seat)
                self.open_strokes[seat] = change = Change(stroke)
                stack.append(change)
            self._set(seat, changes, change)

    def place(self, seat, letter, square):
        old = [each for each, held in enumerate(self.sheet.squares) if held == letter]
        if old != [square] and self.sheet.squares[square] in ("#", ".", letter):
            self._begin(seat)
            self.sheet.stacks[seat, "undo"].append(change := Change(None))
            self._set(seat, dict.fromkeys(old, ".") | {square: letter}, change)

    def take_back(self, seat, source, target):
        """Returns whether there was anything to take back."""
        squares, stack = self.sheet.squares, self.sheet.stacks[seat, source]
        while stack:
            if isinstance(stack[-1], tuple):
                if stack[-1][1] != squares:
                    return False
                self._swap(seat, target, stack.pop()[0])
                return True
            change = stack.pop()
            back = {square: old for square, (old, new) in change.squares.items() if squares[square] == new}
            if change.stroke is not None:
                back = {square: old for square, old in back.items() if squares[square] != old}
            elif change.is_spoilt or len(back) < len(change.squares):
                continue
            if back:
                self.sheet.stacks[seat, target].append(inverse := Change(change.stroke))
                self._set(seat, back, inverse)
                return True
        return False

    def _begin(self, seat):
        self.open_strokes.pop(seat, None)
        for sheet in self.sheets:
            sheet.stacks[seat, "redo"].clear()

    def _swap(self, seat, which, sheet):
        sheet.stacks[seat, which].append((self.sheet, list(sheet.squares)))
        self.sheet = sheet

    def _set(self, seat, squares, change):
        for square, new in squares.items():
            old, _ = change.squares.get(square, (self.sheet.squares[square], None))
            change.squares[square], self.sheet.squares[square] = (old, new), new
            for (author, _), stack in self.sheet.stacks.items():
                for other in stack:
                    if author != seat and isinstance(other, Change) and other.squares.pop(square, None):
                        other.is_spoilt = True


def drawing_of(maze, news=None):
    drawing = Drawing(news or NewsLog())
    drawing.replace(maze, None)
    return drawing


def open_field(side):
    return Maze.filled(side, side, FLOOR, 0, (1,))


def succeeds(action, *arguments):
    try:
        action(*arguments)
    except Refusal:
        return False
    return True


def earlier_mazes(drawing):
    """What the owner sees on going all the way back, oldest first."""
    mazes = [drawing.maze]
    while succeeds(drawing.step_through_history, 0, -1):
        mazes.insert(0, drawing.maze)
    return mazes


def edit_at_random(random, drawing, now, model):
    """Does one thing to both, and returns its name if the drawing did not refuse it."""
    seat, square = random.randrange(3), random.randrange(6)
    (action,) = random.choices(["paint", "place", "replace", "undo", "redo"], [8, 3, 1, 8, 5])
    if action == "paint":
        squares, floor, stroke = random.sample(range(6), 2), random.random() < 0.5, random.randrange(2)
        paint(drawing, seat, squares, floor=floor, stroke=stroke, now=now)
        model.paint(seat, squares, floor, stroke)
    elif action == "place":
        marker = random.choice(["start", "granary"])
        drawing.place(seat, marker, square, now)
        model.place(seat, marker[0].upper(), square)
    elif action == "replace":
        picture = random.choice(PICTURES)
        drawing.replace(sketch(picture), seat)
        model.replace(seat, picture)
    else:
        expected = model.take_back(seat, action, "redo" if action == "undo" else "undo")
        assert succeeds(getattr(drawing, action), seat) == expected
        return action if expected else None
    return action


def test_random_edits_match_a_plain_model_reach_every_mirror_and_can_be_gone_back_through():
    tally = Counter()
    for seed in range(300):
        random, news, model = Random(seed), NewsLog(), Model(PICTURES[0])
        drawing = drawing_of(model.maze, news)
        mirrored, history, stops = drawing.maze, [drawing.maze], set()
        for turn in range(100):
            before, edition, position = drawing.maze, drawing.edition, news.end
            action = edit_at_random(random, drawing, turn * SECOND // 4, model)
            tally[action] += 1
            assert drawing.maze == model.maze, f"seed {seed}, turn {turn}"
            for painted in (notice.event for notice in news.since(position)):
                mirrored = mirrored.edited(painted.floor, painted.wall, painted.start, painted.granaries)
            if drawing.edition != edition:
                mirrored = drawing.maze
            elif drawing.maze == before:
                assert drawing.maze is before
            assert mirrored == drawing.maze
            history.append(drawing.maze)
            if action not in ("paint", None) and drawing.maze != before:
                stops.add(before)
        seen, remaining = earlier_mazes(drawing), iter(history)
        assert all(maze in remaining for maze in seen), "the owner saw a maze out of order"
        assert stops <= set(seen)
    assert min(tally.values()) > 500


@pytest.mark.parametrize("seed", range(20))
def test_with_tiny_limits_any_commands_keep_a_whole_maze_and_a_short_history(monkeypatch, seed):
    monkeypatch.setattr(edit_log, "MAX_SQUARES", 300)
    monkeypatch.setattr(edit_log, "MOST_VERSIONS", 12)
    random, drawing = Random(seed), drawing_of(sketch(PICTURES[1]))
    for now in range(1000):
        seat, square = random.randrange(4), random.randrange(6)
        with suppress(Refusal):
            match random.randrange(12):
                case 0:
                    drawing.replace(sketch(random.choice(PICTURES)), seat)
                case 1:
                    drawing.forget(seat)
                case 2 | 3:
                    drawing.step_through_history(seat, random.choice([-1, -1, 1]))
                case 4 | 5:
                    drawing.place(seat, random.choice(["start", "granary"]), square, now)
                case 6 | 7:
                    paint(drawing, seat, [square], floor=random.random() < 0.5, stroke=now // 50, now=now)
                case _:
                    random.choice([drawing.undo, drawing.redo])(seat)
        assert len(drawing.maze.granaries) in (1, 2)
    assert 1 <= len(earlier_mazes(drawing)) <= 12


def test_a_stroke_that_rests_does_not_overwrite_what_another_drew_meanwhile():
    drawing = drawing_of(sketch("S....G"))
    paint(drawing, 1, [1], floor=False, stroke=1, now=0)
    paint(drawing, 2, [2], floor=False, stroke=1, now=0)
    paint(drawing, 1, [3], floor=False, stroke=1, now=SECOND)
    drawing.undo(1)
    pictures = ["S....G", "S#...G", "S##..G", "S###.G", "S.#..G"]
    assert earlier_mazes(drawing) == [sketch(picture) for picture in pictures]


def test_own_undo_outlasts_the_few_versions_kept_of_the_largest_maze():
    drawing = drawing_of(sketch("S.G"))
    drawing.replace(open_field(MAX_SIDE), 1)
    for click in range(2, 42):
        paint(drawing, 1, [click], floor=False, stroke=click, now=0)
    for _ in range(41):
        drawing.undo(1)
    assert drawing.maze == sketch("S.G")
    assert len(earlier_mazes(drawing)) <= edit_log.FEWEST_VERSIONS


def test_a_large_maze_stops_counting_once_it_cannot_be_brought_back():
    drawing = drawing_of(sketch("S.G"))
    drawing.replace(open_field(MAX_SIDE), 1)
    drawing.replace(sketch("S.G"), 1)
    assert drawing.largest_area == MAX_SIDE**2
    for _ in range(edit_log.FEWEST_VERSIONS):
        drawing.replace(sketch("S.G"), 1)
    assert drawing.largest_area == 3


@pytest.mark.parametrize("flood", ["clicks", "one stroke", "replacements"])
def test_memory_stays_bounded_in_a_flood(monkeypatch, flood):
    monkeypatch.setattr(edit_log, "MAX_SQUARES", 2000)
    monkeypatch.setattr(edit_log, "MOST_VERSIONS", 12)
    drawing, peaks = drawing_of(open_field(100), news := NewsLog()), []
    tracemalloc.start()
    try:
        for number in range(2400):
            if flood == "replacements":
                drawing.replace(open_field(100), 1)
            squares = range(4 * number, 4 * number + 4)
            paint(drawing, 1, squares, floor=False, stroke=0 if flood == "one stroke" else number, now=0)
            news.forget()
            if number % 800 == 799:
                peaks.append(tracemalloc.get_traced_memory()[1])
    finally:
        tracemalloc.stop()
    assert peaks[-1] < 1.5 * peaks[0]
