"""Keeps the shelf in step with a room's drawing and its races, and says what that means for each player."""

import secrets

from msgspec.structs import replace

from mouserace.protocol.events import Refused
from mouserace.protocol.shelf import MOST_GHOST_STEPS, Finish, MazeNotes, OnShelf, Run
from mouserace.rules.refusals import Refusal
from mouserace.rules.results import Results
from mouserace.rules.settings import Settings
from mouserace_server.room.drawing import Drawing
from mouserace_server.room.news import NewsLog, Notice
from mouserace_server.room.running import RunningRace
from mouserace_server.room.seats import Seat
from mouserace_server.room.shelf import HOST, Kept, Shelf


def keeper_of(seat: Seat) -> str:
    return HOST if seat.host else seat.device


class Shelving:
    def __init__(self, shelf: Shelf, drawing: Drawing, news: NewsLog) -> None:
        self._shelf = shelf
        self._drawing = drawing
        self._news = news

    @property
    def copies(self) -> dict[str, Kept]:
        """Of the room's maze as it now stands, by id."""
        drawing = self._drawing
        return {} if drawing.is_blank else self._shelf.copies_of(drawing.source.label, drawing.maze)

    def dare_under(self, settings: Settings) -> Run | None:
        """A dare holds only in a plain race at the maker's speed."""
        dare = next(filter(None, (kept.dare for kept in self.copies.values())), None)
        return dare if dare and dare.speed == settings.speed and not settings.is_live else None

    def own_copy(self, seat: Seat) -> OnShelf | None:
        own = (item for item in self.copies.items() if item[1].keeper == keeper_of(seat))
        return next((OnShelf(maze_id, kept.finish) for maze_id, kept in own), None)

    def notes_for(self, seat: Seat, *, is_trusted: bool) -> MazeNotes | None:
        """In a classroom, a maze's name must not become a way to chat."""
        if self._drawing.is_blank:
            return None
        notes = self._drawing.source.label.notes
        if is_trusted:
            return notes
        own = self.own_copy(seat)
        return self._shelf.mazes[own.id].notes if own else replace(notes, name="", by="")

    def keep(self, seat: Seat, name: str | None = None, by: str = "") -> None:
        """Brings the player's copy up to date. Raises a Refusal if there is no room for it."""
        label, maze, keeper = self._drawing.source.label, self._drawing.maze, keeper_of(seat)
        maze_id = label.copies.get(keeper, "")
        old = self._shelf.mazes.get(maze_id)
        if old is None or old.is_deleted:
            maze_id, old = secrets.token_hex(6), Kept(maze, label.notes, keeper)
        notes = replace(
            old.notes, name=old.notes.name if name is None else name, by=old.notes.by or by or seat.name
        )
        self._shelf.put(maze_id, replace(old, notes=notes) if old.maze == maze else Kept(maze, notes, keeper))
        label.copies[keeper] = maze_id
        if name is not None:
            label.notes = replace(label.notes, name=name)

    def follow_edit(self, seat: Seat) -> None:
        try:
            self.keep(seat)
        except Refusal as refusal:
            copies = self._drawing.source.label.copies
            if copies.get(keeper_of(seat)) != "":  # they are told once for each drawing
                self._news.add(Notice(Refused(refusal.reason), seat.id))
            copies[keeper_of(seat)] = ""

    def follow_race(self, race: RunningRace, results: Results) -> None:
        if race.settings.is_live or race.rules.maze != self._drawing.maze:
            return
        for maze_id, old in self.copies.items():
            kept = old
            for row in results.rows:
                lane, name = race.lanes[row.entrant.seat], row.entrant.name
                if row.time is None or row.entrant.bot:
                    continue
                if results.sets_records(row) and not (kept.best and (kept.best.time or 0) <= row.time):
                    kept = replace(kept, best=Finish(name, row.time))
                racer = lane.racer
                if keeper_of(lane.seat) == kept.keeper and len(racer.steps) <= MOST_GHOST_STEPS:
                    way = racer.steps.tolist(), [*racer.trail, racer.pose]
                    run = Run(name, row.time, race.settings.speed, racer.gait.pace, *way)
                    kept = replace(kept, run=run) if _takes_over(run, kept) else kept
            if kept is not old:
                self._shelf.put(maze_id, kept)


def duel_in(results: Results, dare: Run, seat: Seat) -> tuple[Finish, Finish] | None:
    """The maker, and the player if they took the dare, or else whoever did best."""
    takers = [row for row in results.rows if not row.entrant.bot and row.entrant.name != dare.name]
    row = min(takers, key=lambda row: row.entrant.seat != seat.id, default=None)
    return (Finish(dare.name, dare.time), Finish(row.entrant.name, row.time)) if row else None


def _takes_over(run: Run, kept: Kept) -> bool:
    """A dare's run stays as it is. Of several people at the maker's machine, the maker comes first."""
    old = kept.run
    if old is None or kept.is_dare:
        return old is None
    if old.name == run.name:
        return old.speed != run.speed or run.time < old.time
    return old.name != kept.notes.by
