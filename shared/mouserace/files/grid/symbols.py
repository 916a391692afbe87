"""Which symbols of a grid are wall, which are floor, and which are marks."""

from msgspec.structs import replace

from mouserace.files.faults import printable
from mouserace.files.grid.marks import MARKS, Notes, find, ways_to_fit, with_marks, with_noted_ends
from mouserace.files.grid.tokens import Grid, token_name, too_many_symbols
from mouserace.files.questions import UnclearWall
from mouserace.files.reading import Reading
from mouserace.mazes.maze import FLOOR, WALL
from mouserace.problem import Problem, translatable

_WALLS = "#█▓■⬛%Xx*"
_FLOORS = " .-·□⬜\xa0\u3000"
_LINES = set("#+-|")
_MOST_KINDS = 8
_MOST_NAMED_KINDS = 40
_MOST_LONE_MARKS = 4
_MOSTLY_JOINED = 0.75
_SCANT = 3 / 8


def read_grid(grid: Grid, named_walls: tuple[str, ...], notes: Notes) -> Reading:
    return with_noted_ends(_SymbolReader(grid, named_walls, notes).read(), notes)


def _may_be_obstacles(walled: Reading, field: Reading) -> bool:
    """Whether a scant floor, unlike a maze's passages, could as well be the obstacles of an open field."""
    squares, cols, ends = walled.squares, walled.cols, field.starts[:1] + field.granaries[:1]
    if len(ends) < 2 or squares.count(FLOOR) > len(squares) * _SCANT:
        return False
    corners = (at for at in range(len(squares) - cols) if (at + 1) % cols)
    is_thick = any(len({*squares[at : at + 2], *squares[at + cols : at + cols + 2]}) == 1 for at in corners)
    return is_thick and field.reach(*ends) == field.reach(ends[0])


class _SymbolReader:
    """A grid's symbols, sorted by how many squares each covers."""

    def __init__(self, grid: Grid, named_walls: tuple[str, ...], notes: Notes) -> None:
        self._grid, self._named_walls, self._notes = grid, named_walls, notes
        self._text = text = "".join(grid.rows)
        symbols = set(text)
        if len(symbols - set(MARKS)) > (_MOST_NAMED_KINDS if named_walls else _MOST_KINDS):
            raise too_many_symbols(map(self._name, dict.fromkeys(text[:1000].replace(" ", ""))))
        self._counts = {symbol: text.count(symbol) for symbol in symbols}
        ranked = sorted(symbols, key=lambda s: (-self._counts[s], s not in "#" + _FLOORS, s))
        # P may be path and B block. Only G can cover much of a maze and still be a mark, as in our own files.
        many = max(4, len(text) // 10)
        self._letters = {s for s in symbols if s in MARKS and (s == "G" or self._counts[s] <= many)}
        self._ground = [symbol for symbol in ranked if symbol not in self._letters]

    def read(self) -> Reading:
        if self._named_walls:
            return self._reading(set(map(self._symbol, self._named_walls)))
        walls = self._walls()
        reading = self._reading(walls)
        unknown = [s for s in self._others(walls) if not (self._is_pacman(walls) and s == "o")]
        is_open = not (reading.starts and reading.granaries)
        lone = [s for s in unknown if self._counts[s] == 1 and self._name(s).isprintable()]
        if unknown and not (is_open and unknown == lone and len(lone) <= _MOST_LONE_MARKS):
            raise self._wall_or_floor(walls, [s for s in unknown if s not in lone] or unknown)
        return reading

    def _walls(self) -> set[str]:
        ground = self._ground
        if {"|", "-"} <= set(ground) and ("+" in ground or "#" not in ground):
            return _LINES & set(ground)
        main = ground[:2]
        unsure = [symbol for symbol in main if symbol not in _FLOORS]
        known = [symbol for symbol in unsure if symbol in _WALLS]
        if len(unsure) == 1 < len(main) or len(known) == 1:
            return set(known or unsure)
        rare = [symbol for symbol in ground if symbol in _WALLS]
        if len(main) < 2 or (rare and not unsure):  # It is all floor, or nearly.
            return set(rare[:1])
        if wall := self._likelier_wall(*main):
            return {wall}
        if "#" in main and min(self._counts[symbol] for symbol in main) == 1:
            return {"#"}
        raise self._ask(
            [{symbol} for symbol in sorted(main)],
            translatable("Either “{first}” or “{second}” could be the wall. Say which with --wall."),
            first=printable(self._name(min(main))),
            second=printable(self._name(max(main))),
        )

    def _likelier_wall(self, one: str, other: str) -> str | None:
        """The one that leaves the noted ends on floor, or else closes the border round a connected floor."""
        readings = {wall: self._reading({wall}) for wall in (one, other)}
        fitting = [wall for wall, each in readings.items() if self._notes and ways_to_fit(self._notes, each)]
        if len(fitting) == 1:
            return fitting[0]
        for wall, floor in (one, other), (other, one):
            if self._closes_border(wall, floor):
                if len(self._ground) == 2 and _may_be_obstacles(readings[wall], readings[floor]):
                    return None
                joined = readings[wall].joined_share()
                least = 1 if wall == "0" else _MOSTLY_JOINED  # 0 is more often floor.
                is_open_field = joined < least and joined < readings[floor].joined_share()
                return None if is_open_field else wall
        return None

    def _closes_border(self, symbol: str, other: str) -> bool:
        rows, opening = self._grid.rows, {other, *self._letters}
        border = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows[1:-1])
        corners = {rows[0][0], rows[0][-1], rows[-1][0], rows[-1][-1]}
        gaps = sum(map(border.count, opening))
        is_wall = min(len(rows), len(rows[0])) > 2 and border.count(symbol) > len(border) / 2
        return is_wall and gaps <= max(2, len(border) // 10) and not corners & opening

    def _others(self, walls: set[str]) -> list[str]:
        """Those that are neither wall, nor floor, nor the letter of an end."""
        floor, *rest = [symbol for symbol in self._ground if symbol not in walls] or [" "]
        return [symbol for symbol in rest if not (symbol in _FLOORS and floor in _FLOORS)]

    def _is_pacman(self, walls: set[str]) -> bool:
        return walls == {"%"} and {".", " "} <= self._counts.keys()

    def _reading(self, walls: set[str]) -> Reading:
        text, rows = self._text, self._grid.rows
        kinds = {ord(symbol): WALL if symbol in walls else FLOOR for symbol in self._counts}
        reading = Reading(len(rows), len(rows[0]), text.translate(kinds).encode())
        lone = {symbol for symbol in self._others(walls) if self._counts[symbol] <= _MOST_LONE_MARKS}
        reading = with_marks(reading, text, self._letters - walls | lone)
        if self._is_pacman(walls) and ("P" in self._letters or not reading.granaries):
            food = find(".", text)  # G is a ghost there.
            granaries, doubts = (food, ()) if len(food) == 1 else ((), food)
            return replace(reading, granaries=granaries, doubts=doubts)
        return reading

    def _wall_or_floor(self, walls: set[str], unknown: list[str]) -> UnclearWall:
        symbol, lines = unknown[0], self._grid.lines
        row, col = divmod(self._text.index(symbol), len(self._grid.rows[0]))
        return self._ask(
            [walls, walls | set(unknown)],
            translatable(
                "Line {row}, column {column}: “{token}” may be wall or floor. Name each wall with --wall."
            )
            if lines
            else translatable(
                "Row {row}, column {column}: “{token}” may be wall or floor. Name each wall with --wall."
            ),
            row=(lines[row] if lines else row) + 1,
            column=col + 1,
            token=printable(self._name(symbol)),
        )

    def _ask(self, options: list[set[str]], template: str, **values: object) -> UnclearWall:
        question = UnclearWall(template, **values)
        question.options = {tuple(sorted(map(self._name, walls))): self._reading(walls) for walls in options}
        return question

    def _name(self, symbol: str) -> str:
        return self._grid.names.get(symbol, symbol)

    def _symbol(self, name: str) -> str:
        for symbol in self._counts:
            if self._name(symbol) in (name, token_name(name)):
                return symbol
        raise Problem(translatable("The maze has no “{token}” to take for wall."), token=printable(name))
