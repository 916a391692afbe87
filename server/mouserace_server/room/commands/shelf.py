"""Commands for the shelf and for dares, and who sees which of its mazes."""

from msgspec.structs import replace

from mouserace.files import own_text
from mouserace.files.notes import Notes
from mouserace.protocol import commands as say
from mouserace.protocol.events import Browsed, Downloaded
from mouserace.protocol.message import DEFAULT_ROOM
from mouserace.protocol.shelf import CARDS_A_PAGE, Card, MazeNotes, Run, picture_of
from mouserace.rules.games import GAMES
from mouserace.rules.refusals import Reason
from mouserace.rules.settings import BETWEEN_RACES
from mouserace.text import plain
from mouserace_server.room.commands.rulebook import Rulebook, need
from mouserace_server.room.news import Notice
from mouserace_server.room.permissions import refusals_for
from mouserace_server.room.phases import ShowingResults
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat
from mouserace_server.room.shelf import HOST, LARGEST_FOR_GUESTS, Kept
from mouserace_server.room.shelving import keeper_of

ANSWER_SIZE = 1000
"""What a page or a file counts as in the room's news."""
MOST_MAKERS_NAMED = 6

rules = Rulebook()


@rules.on(say.Browse, changes_state=False)
def browse(room: Room, seat: Seat, command: say.Browse, now: int) -> None:
    found = [
        (maze_id, kept)
        for maze_id, kept in reversed(_visible(room, seat).items())
        if kept.is_deleted == command.deleted and (_may_change(seat, kept) or not kept.is_deleted)
    ]
    pages = max(1, -(-len(found) // CARDS_A_PAGE))
    page = min(command.page, pages - 1)
    cards = [_card(seat, *each) for each in found[page * CARDS_A_PAGE :][:CARDS_A_PAGE]]
    room.news.add(Notice(Browsed(cards, page, pages, command.deleted), seat.id), ANSWER_SIZE)


@rules.on(say.PickMaze, "edit", BETWEEN_RACES)
def pick_maze(room: Room, seat: Seat, command: say.PickMaze, now: int) -> None:
    kept = _visible(room, seat).get(command.id)
    need(kept and not kept.is_deleted, Reason.NOT_ON_SHELF)
    assert kept
    room.mazes.claim_squares(seat.origin, kept.maze.area)
    room.drawing.replace(kept.maze, seat.id)
    room.mazes.cancel()
    room.drawing.source.label.copies[kept.keeper] = command.id
    take_notes(room, seat, kept.notes, kept.dare)
    if seat is room.seats.leader or not room.settings.party:
        room.configure(replace(room.settings, keep_maze=True))
        room.seats.unready()


@rules.on(say.Shelve, phases=BETWEEN_RACES)
def shelve(room: Room, seat: Seat, command: say.Shelve, now: int) -> None:
    is_shown = room.race or seat.is_looking or (room.settings.keep_maze and not room.settings.fog)
    need(is_shown and not room.drawing.is_blank, Reason.NO_MAZE)
    builders = [other.name for other in room.seats if other.id in room.drawing.source.plots and not other.bot]
    room.shelving.keep(seat, plain(command.name) or None, ", ".join(builders[:MOST_MAKERS_NAMED]))
    if isinstance(room.phase, ShowingResults):
        room.shelving.follow_race(room.phase.race, room.phase.results)


@rules.on(say.NameMaze)
def name_maze(room: Room, seat: Seat, command: say.NameMaze, now: int) -> None:
    kept = _own(room, seat, command.id)
    notes = replace(kept.notes, name=plain(command.name))
    room.registry.shelf.put(command.id, replace(kept, notes=notes))
    if command.id in room.shelving.copies:
        room.drawing.source.label.notes = notes


@rules.on(say.DeleteMaze)
def delete_maze(room: Room, seat: Seat, command: say.DeleteMaze, now: int) -> None:
    room.registry.shelf.put(command.id, replace(_own(room, seat, command.id), is_deleted=command.on))


@rules.on(say.Download, changes_state=False)
def download(room: Room, seat: Seat, command: say.Download, now: int) -> None:
    kept = _own(room, seat, command.id)
    need(kept.maze.area <= LARGEST_FOR_GUESTS, Reason.MAZE_TOO_LARGE)
    text = own_text.write(kept.maze, notes=Notes(*kept.notes.as_written())).decode()
    room.news.add(Notice(Downloaded(kept.notes.name, text), seat.id), ANSWER_SIZE)


@rules.on(say.Dare, "edit", BETWEEN_RACES)
def dare(room: Room, seat: Seat, command: say.Dare, now: int) -> None:
    own, shelf = room.shelving.own_copy(seat), room.registry.shelf
    need(own and own.finish, Reason.FINISH_IT_FIRST)
    assert own
    need(not (room.settings.party or room.series.cup.is_under_way), Reason.WRONG_PHASE)
    kept = shelf.mazes[own.id]
    notes = replace(kept.notes, fog="yes" if command.fog else None) if command.on else kept.notes
    shelf.put(own.id, replace(kept, notes=notes, is_dare=command.on))
    if command.on:
        take_notes(room, seat, notes, kept.run)
        room.seats.unready()


def label_opened(room: Room, seat: Seat, notes: MazeNotes | None) -> None:
    """A maze that its maker opens from a file or a draft is still the one on their shelf."""
    notes = replace(notes, name=plain(notes.name), by=plain(notes.by)) if notes else MazeNotes()
    take_notes(room, seat, notes)
    for maze_id, kept in room.registry.shelf.mazes.items() if notes != MazeNotes() else ():
        if (kept.keeper, kept.notes, kept.maze) == (keeper_of(seat), notes, room.drawing.maze):
            room.drawing.source.label.copies[kept.keeper] = maze_id


def take_notes(room: Room, seat: Seat, notes: MazeNotes, dare: Run | None = None) -> None:
    """Notes set the room up only for whoever could do that by hand. A dare brings its own rules."""
    room.drawing.source.label.notes, settings = notes, room.settings
    if settings.party or not (dare or _leads(room, seat)):
        return
    game = notes.game or settings.game
    settings = replace(
        settings,
        game="race" if dare or GAMES[game].is_built else game,
        scenery=notes.scenery or settings.scenery,
        fog=bool(notes.fog) or (settings.fog and not dare),
    )
    room.configure(replace(settings, speed=dare.speed, tricks=False, keep_maze=True) if dare else settings)
    if settings.fog:
        room.hints.withdraw()


def _leads(room: Room, seat: Seat) -> bool:
    return "lead" not in refusals_for(room, seat)


def _visible(room: Room, seat: Seat) -> dict[str, Kept]:
    """Players see their own, and whoever leads also those of the guests in the room.

    The host sees all. So does the leader of the main room, while the host is there.
    """
    mazes, leads = room.registry.shelf.mazes, _leads(room, seat)
    is_host_here = room.name == DEFAULT_ROOM and any(each.host and each.is_connected for each in room.seats)
    if seat.host or (leads and is_host_here):
        return mazes
    keepers = set(map(keeper_of, room.seats if leads else [seat])) - {HOST}
    return {maze_id: kept for maze_id, kept in mazes.items() if kept.keeper in keepers}


def _may_change(seat: Seat, kept: Kept) -> bool:
    return seat.host or kept.keeper == seat.device


def _own(room: Room, seat: Seat, maze_id: str) -> Kept:
    kept = room.registry.shelf.mazes.get(maze_id)
    need(kept and _may_change(seat, kept), Reason.NOT_ON_SHELF)
    assert kept
    return kept


def _card(seat: Seat, maze_id: str, kept: Kept) -> Card:
    maze, dare, is_yours = kept.maze, kept.dare, _may_change(seat, kept)
    picture = None if dare and kept.notes.fog and not is_yours else picture_of(maze)
    to_beat = kept.finish if dare else None
    return Card(maze_id, kept.notes, maze.rows, maze.cols, picture, is_yours, kept.best, to_beat)
