"""What each player may see of a room, and what they have yet to be told. No news leaves by another way."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from mouserace.mazes.maze import Maze
from mouserace.protocol import events
from mouserace.protocol.commands import Paint
from mouserace.protocol.events import HIDDEN, Event, State
from mouserace.protocol.patches import changes
from mouserace.protocol.wire import encode_events
from mouserace.rules.things import Thing
from mouserace_server.room.lanes import Lane, things_in_sight
from mouserace_server.room.news import Entry, Move, Notice, Sight, ThingChange
from mouserace_server.room.phases import ShowingResults
from mouserace_server.room.room import Room
from mouserace_server.room.running import RunningRace
from mouserace_server.room.seats import Seat
from mouserace_server.room.state import state_of, you_of

_NEW = -1
"""The position of a viewer who has been told nothing."""
_NO_PLACES = events.Places([])

Pack = Callable[[Sequence[Event]], bytes]


@dataclass(slots=True, eq=False)
class Viewer:
    """What one connection knows already."""

    seat: Seat
    token: str
    pack: Pack = encode_events
    wants_replays: bool = True
    position: int = _NEW
    """In the room's news."""
    state: State | None = None
    addresses: tuple[str, ...] | None = None
    maze: tuple[int, int] | None = None
    """The edition, and the race whose fog covered it or 0."""
    recording: int = 0
    race: tuple[int, int, bool] | None = None
    """The race, the edition that its mice stood on, and whether any could be hidden."""
    rivals: dict[int, int] = field(default_factory=dict)
    """While mice can be hidden, the squares of those in sight."""
    things: dict[int, Thing] = field(default_factory=dict)
    places: events.Places | None = None
    you: events.You | None = None
    way: list[int] | None = None
    chat: int = 0
    """The id of the last line that it was sent."""


class Audience:
    """Turns a room's news into one message for each player's turn, with all that they have missed."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._news = room.news
        self._state = state_of(room)
        self._state_at = _NEW
        self._patches: dict[int, tuple[State, events.Changed]] = {}
        """From earlier states to the current one, by the earlier state's id."""
        self._shared: dict[tuple[int, Pack], bytes] = {}
        """Messages that suit every viewer at that position, until there is more news."""
        self._shared_at = _NEW

    def catch_up(self, viewer: Viewer, now: int) -> bytes:
        """Empty if none of the news is for this player."""
        news, position = self._news, viewer.position
        viewer.position = news.end
        if self._shared_at != news.end:
            self._shared_at, self._shared = news.end, {}
        elif (shared := self._shared.get((position, viewer.pack))) is not None:
            return shared
        entries = None if position == _NEW else news.since(position)
        told = self._events_for(viewer, entries, now, is_updated=position < news.updated_at)
        message = viewer.pack(told) if told else b""
        if position >= news.updated_at and entries is not None and self._is_public(entries):
            self._shared[position, viewer.pack] = message
        return message

    def _is_public(self, entries: list[Entry]) -> bool:
        is_maze_public = self._room.race is not None or self._room.settings.keep_maze
        return (
            is_maze_public
            and not self._hides_mice()
            and all(type(entry) is Move or (type(entry) is Notice and entry.to is None) for entry in entries)
        )

    def _events_for(
        self, viewer: Viewer, entries: list[Entry] | None, now: int, *, is_updated: bool
    ) -> list[Event]:
        """In the order in which they apply. With no `entries`, the maze and mice are told afresh."""
        room, seat = self._room, viewer.seat
        notices = [
            entry
            for entry in entries or ()
            if type(entry) is Notice
            and entry.to in (None, seat.id)
            and entry.edition in (None, room.drawing.edition)
        ]
        if entries is None or any(map(_is_refused_paint, notices)):  # their window has already drawn it
            entries, viewer.maze, viewer.race, is_updated = [], None, None, True
        told: list[Event] = []
        if viewer.state is None:
            told.append(events.Welcome(seat.id, viewer.token, room.name, room.instance, now))
        if is_updated or notices:
            told += self._maze(viewer, notices)
            if viewer.maze is None:  # what is about a maze is no use to someone who is not shown it
                notices = [notice for notice in notices if notice.edition is None]
        if is_updated:
            told += self._update(viewer, now)
        if room.race and room.race.rules.maze is room.drawing.maze:  # results outlast edits, but mice do not
            told += self._mice(viewer, room.race, entries, is_updated=is_updated)
            told += _places(viewer, room.race) + self._way(viewer) if is_updated else ()
        else:
            notices = [notice for notice in notices if type(notice.event) is not events.Happened]
        return told + _messages([notice.event for notice in notices]) if notices else told

    def _maze(self, viewer: Viewer, notices: list[Notice]) -> list[Event]:
        room, race = self._room, self._room.race
        is_kept_in_view = room.settings.keep_maze and not room.settings.fog
        is_on_show = race or is_kept_in_view or viewer.seat.is_looking or room.phase.name == "building"
        if room.drawing.is_blank or not is_on_show:
            viewer.maze = None
            return []
        fog = race.fog if race and room.phase.name != "results" else None
        current = room.drawing.edition, race.id if race and fog else 0
        if viewer.maze == current:
            return _merged([notice.event for notice in notices if type(notice.event) is events.Painted])
        viewer.maze, maze = current, room.drawing.maze
        if fog is None:
            return [events.Shown(room.drawing.edition, maze, recipe=room.drawing.source.recipe)]
        known = fog.known_to(viewer.seat.id)
        seen_bits = fog.seen_by(viewer.seat.id).mask(b"\xff" * len(maze.bits))
        for marker in (maze.start, *maze.granaries):  # a Maze must have them on floor
            known.add(marker)
        masked = Maze(maze.rows, maze.cols, known.mask(maze.bits), maze.start, maze.granaries)
        masked = masked.painted(pieces=maze.pieces_on(known)) if maze.pieces else masked
        return [events.Shown(room.drawing.edition, masked, seen_bits)]

    def _update(self, viewer: Viewer, now: int) -> list[Event]:
        room, told = self._room, list[Event]()
        if viewer.seat.host and viewer.addresses != room.registry.addresses:
            viewer.addresses = room.registry.addresses
            told.append(events.Addresses(viewer.addresses))
        if isinstance(room.phase, ShowingResults) and viewer.wants_replays and viewer.recording != room.races:
            viewer.recording = room.races
            told.append(events.Recorded(room.phase.recording))
        old = viewer.state
        new = viewer.state = self._current_state()
        if old is None:
            told.append(new)
        elif old is not new:
            if id(old) not in self._patches:
                self._patches[id(old)] = old, changes(old, new)
            told.append(self._patches[id(old)][1])
        if (you := you_of(room, viewer.seat, now)) != viewer.you:
            viewer.you = you
            told.append(you)
        if viewer.chat != room.news.last_said:
            known, viewer.chat = max(viewer.chat, viewer.seat.chat_before), room.news.last_said
            told += [said for said in room.news.chat if said.id > known]
        return told

    def _way(self, viewer: Viewer) -> list[Event]:
        known, viewer.way = viewer.way, self._room.hints.ways.get(viewer.seat)
        return [] if viewer.way is known else [events.Way(viewer.way or [])]

    def _current_state(self) -> State:
        """The same object for as long as nothing in it changes."""
        if self._state_at != self._news.updated_at:
            self._state_at = self._news.updated_at
            if (state := state_of(self._room)) != self._state:
                self._state, self._patches = state, {}
        return self._state

    def _hides_mice(self) -> bool:
        race = self._room.race
        return bool(race and (race.fog or race.hides_rivals) and self._room.phase.name != "results")

    def _mice(
        self, viewer: Viewer, race: RunningRace, entries: list[Entry], *, is_updated: bool
    ) -> list[Event]:
        own, hides_mice = race.lanes.get(viewer.seat.id), self._hides_mice()
        current = race.id, self._room.drawing.edition, hides_mice
        if viewer.race != current:
            lanes = _in_sight(race, viewer.seat, race.lanes) if hides_mice else race.lanes.values()
            squares = {lane.seat.id: lane.racer.pose for lane in lanes}
            viewer.race, viewer.rivals = current, squares if hides_mice else {}
            viewer.things, viewer.places = self._things_for(viewer, race, race.rules.field.things.by_id), None
            things = [events.Things(list(viewer.things.values()), afresh=True)]
            return [*things, events.Mice(list(squares.items()), own.seq if own else 0)]
        moves: list[tuple[int, int]] = [entry for entry in entries if type(entry) is Move]
        changed = {entry.thing for entry in entries if type(entry) is ThingChange}
        told: list[Event] = []
        if hides_mice:
            told += _revealed(race, viewer.seat, entries)
            movers = {seat for seat, _ in moves}
            is_view_changed = is_updated or bool(told) or viewer.seat.id in movers
            moves = [move for move in moves if move[0] == viewer.seat.id]
            moves += _sightings(race, viewer, race.lanes if is_view_changed else movers)
            if race.fog and is_view_changed:
                changed.update(race.rules.field.things.by_id)
        if changed:
            told += self._changed_things(viewer, race, changed)
        return [*told, events.Moves(moves)] if moves else told

    def _things_for(self, viewer: Viewer, race: RunningRace, ids: Iterable[int]) -> dict[int, Thing]:
        return things_in_sight(race.rules, race.fog if self._hides_mice() else None, viewer.seat.id, ids)

    def _changed_things(self, viewer: Viewer, race: RunningRace, ids: set[int]) -> list[Event]:
        known, seen = viewer.things, self._things_for(viewer, race, ids)
        put = [thing for thing in seen.values() if known.get(thing.id) != thing]
        gone = [known.pop(thing_id).id for thing_id in ids - seen.keys() if thing_id in known]
        known |= seen
        return [events.Things(put, gone)] if put or gone else []


def _places(viewer: Viewer, race: RunningRace) -> list[Event]:
    """Where places go by the way still to run, they would tell a racer what fog or hidden rivals hide."""
    would_tell = not race.rules.game.is_scored and (race.fog or race.hides_rivals)
    places = _NO_PLACES if would_tell and race.is_racing_on(viewer.seat.device) else race.places
    known, viewer.places, seat = viewer.places or _NO_PLACES, places, viewer.seat.id
    if places is known or places == known:
        return []
    has_overtaken = 0 < dict(places.places).get(seat, 0) < dict(known.places).get(seat, 0)
    return [places, *[events.Happened(seat, "overtake")] * (has_overtaken and race.lanes[seat].is_racing)]


def _is_refused_paint(notice: Notice) -> bool:
    return type(notice.event) is events.Refused and notice.event.command == Paint.type_name()


def _merged(edits: list[events.Painted]) -> list[Event]:
    signs: dict[int, str | None] = {}  # None for a wall
    for edit in edits:
        signs |= dict.fromkeys(edit.floor, "") | dict.fromkeys(edit.wall) | dict(edit.pieces)
    floor = [square for square, sign in signs.items() if sign is not None]
    wall = [square for square, sign in signs.items() if sign is None]
    pieces = tuple((square, sign) for square, sign in signs.items() if sign)
    return [events.Painted(floor, wall, last.start, last.granaries, pieces) for last in edits[-1:]]


def _messages(notices: list[Event]) -> list[Event]:
    """The latest place of each cursor, then what happened, sniffs and refusals."""
    cursors = dict(each for event in notices if type(event) is events.Pointed for each in event.cursors)
    others = [event for event in notices if not isinstance(event, events.Painted | events.Pointed)]
    return [events.Pointed(list(cursors.items())), *others] if cursors else others


def _revealed(race: RunningRace, seat: Seat, entries: list[Entry]) -> list[Event]:
    own = race.lanes.get(seat.id)
    wanted = (seat.id,) if own and own.is_racing else (seat.id, None)
    squares = {s for entry in entries if type(entry) is Sight and entry.to in wanted for s in entry.squares}
    floor = set(filter(race.rules.maze.is_floor, squares))
    return (
        [events.Revealed(list(floor), list(squares - floor), race.rules.maze.pieces_on(floor))]
        if squares
        else []
    )


def _sightings(race: RunningRace, viewer: Viewer, mice: Iterable[int]) -> list[tuple[int, int]]:
    """Those of `mice` that have moved within the viewer's sight, come into it or left it."""
    squares = dict.fromkeys(mice, HIDDEN)
    squares |= {lane.seat.id: lane.racer.pose for lane in _in_sight(race, viewer.seat, squares)}
    squares.pop(viewer.seat.id, None)
    news = [(seat, square) for seat, square in squares.items() if viewer.rivals.get(seat, HIDDEN) != square]
    viewer.rivals.update(news)
    return news


def _in_sight(race: RunningRace, seat: Seat, mice: Iterable[int]) -> list[Lane]:
    own, lanes = race.lanes.get(seat.id), [race.lanes[mouse] for mouse in mice]
    if race.hides_rivals and race.is_racing_on(seat.device):  # a second seat there would tell
        return [lane for lane in lanes if lane is own]
    if (fog := race.fog) is None:
        return lanes
    sight = fog.sight(seat.id, own.racer.square if own else None)
    return [lane for lane in lanes if lane is own or lane.racer.square in sight]
