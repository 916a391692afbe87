"""What each player may see of a room, and what they have yet to be told. Nothing leaves by another way."""

from dataclasses import dataclass, field

from mouserace.mazes.maze import WALL, Maze
from mouserace.protocol.events import (
    HIDDEN,
    Event,
    Moves,
    Pointed,
    Recorded,
    Revealed,
    SeatState,
    Shown,
    State,
)
from mouserace_server.room.fog import Fog
from mouserace_server.room.room import Room
from mouserace_server.room.running import Lane, RunningRace
from mouserace_server.room.seats import Seat

Delivery = tuple[Event, list[Seat]]


@dataclass(slots=True)
class Told:
    """What one connection knows already."""

    maze: tuple[int, int] | None = None
    """The edition, and the race whose fog covered it or 0."""
    recording: int = 0
    race: tuple[int, int, bool] | None = None
    """The race, the edition that its mice stood on, and whether they were veiled."""
    mice: dict[int, tuple[int, int]] = field(default_factory=dict)


class Audience:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._told: dict[Seat, Told] = {}
        self.everyone: list[Seat] = []
        """Whom news for all is addressed to. It is replaced when they change, never altered."""

    def news(self) -> list[Delivery]:
        """Everything since the last call, in the order in which it must arrive."""
        room, race, drawing = self._room, self._room.race, self._room.drawing
        is_eventful = room.changed or bool(room.out_of_step)
        news: list[Delivery] = []
        if is_eventful:
            self.everyone = [seat for seat in room.seats if seat.is_connected]
            kept = {seat: told for seat, told in self._told.items() if seat not in room.out_of_step}
            self._told = {seat: kept.get(seat) or Told() for seat in self.everyone}
        if is_eventful or (not drawing.is_blank and drawing.revision.changes):
            news += self._maze()
        if is_eventful:
            news += self._recording()
            news.append((state_of(room), self.everyone if room.changed else list(room.out_of_step)))
        if (
            race and race.rules.maze is drawing.revision.maze
        ):  # the results outlast edits, but the mice do not
            news += self._race(race, is_eventful)
        if room.hints.answers:
            news += [(event, [seat]) for event, seat in room.hints.answers]
            room.hints.answers.clear()
        if room.cursors:
            news.append((Pointed(list(room.cursors.items())), self.everyone))
            room.cursors.clear()
        if room.notices:
            news += [(event, [seat] if seat else self.everyone) for event, seat in room.notices]
            room.notices.clear()
        room.changed = False
        room.out_of_step.clear()
        return news

    def _maze(self) -> list[Delivery]:
        room, drawing = self._room, self._room.drawing
        if drawing.is_blank:
            return []
        changes, drawing.revision.changes = drawing.revision.changes, []
        if not (room.race or room.settings.keep_maze):
            for told in self._told.values():
                told.maze = None
            return []
        maze = drawing.revision.maze
        fog = room.race.id if room.race and room.race.fog and room.phase != "results" else 0
        current = drawing.edition, fog
        behind = [seat for seat, told in self._told.items() if told.maze != current]
        abreast = [seat for seat, told in self._told.items() if told.maze == current]
        news: list[Delivery] = [(change, abreast) for change in changes]
        if behind:
            shown = Maze.filled(maze.rows, maze.cols, WALL, maze.start, maze.granaries) if fog else maze
            news.append((Shown(drawing.edition, shown, bool(fog)), behind))
            for seat in behind:
                self._told[seat].maze = current
        return news

    def _recording(self) -> list[Delivery]:
        recording, race = self._room.recording, self._room.race
        if not (recording and race):
            return []
        behind = [seat for seat, told in self._told.items() if told.recording != race.id]
        for seat in behind:
            self._told[seat].recording = race.id
        return [(Recorded(recording), behind)] if behind else []

    def _race(self, race: RunningRace, is_eventful: bool) -> list[Delivery]:
        moves, race.moves = race.moves, []
        is_veiled = (race.fog is not None or race.settings.hide_rivals) and self._room.phase != "results"
        behind = []
        if is_eventful:
            current = race.id, self._room.drawing.edition, is_veiled
            behind = [seat for seat, told in self._told.items() if told.race != current]
            for seat in behind:
                self._told[seat].race, self._told[seat].mice = current, {}
        if is_veiled:
            return self._through_the_veil(race, {seat for seat, _, _ in moves}, behind, is_eventful)
        news: list[Delivery] = []
        if moves:
            abreast = [seat for seat in self.everyone if seat not in behind] if behind else self.everyone
            news.append((Moves(race.id, moves), abreast))
        if behind:
            mice = [(seat, lane.racer.square, lane.seq) for seat, lane in race.lanes.items()]
            news.append((Moves(race.id, mice), behind))
        return news

    def _through_the_veil(
        self, race: RunningRace, moved: set[int], behind: list[Seat], is_eventful: bool
    ) -> list[Delivery]:
        news: list[Delivery] = []
        for seat, told in self._told.items():
            squares = _fog_news(race.fog, seat, everything=seat in behind)
            if squares:
                floor = set(filter(race.rules.maze.is_floor, squares))
                news.append((Revealed(list(floor), list(squares - floor)), [seat]))
            sightings = []
            for mouse in race.lanes if is_eventful or squares or seat.id in moved else moved:
                lane = race.lanes[mouse]
                sighting = (lane.racer.square, lane.seq) if _may_see(race, seat, lane) else (HIDDEN, 0)
                if told.mice.get(mouse) != sighting:
                    told.mice[mouse] = sighting
                    sightings.append((mouse, *sighting))
            if sightings:
                news.append((Moves(race.id, sightings), [seat]))
        if race.fog:
            race.fog.clear_news()
        return news


def state_of(room: Room) -> State:
    return State(
        title=room.title,
        phase=room.phase,
        owner=room.seats.owner.id if room.seats.owner else 0,
        locked=room.locked,
        password=bool(room.password),
        classroom=room.registry.classroom,
        settings=room.settings,
        seats=[_seat_state(seat, asked=seat in room.hints.asked) for seat in room.seats],
        making_maze=room.ordered is not None,
        hints_open=room.hints.is_open,
        asks_needed=room.hints.needed,
        round=room.cup.round,
        race=room.race.state() if room.race else None,
        results=room.results,
    )


def _fog_news(fog: Fog | None, seat: Seat, *, everything: bool) -> set[int]:
    if fog is None:
        return set()
    return fog.known_to(seat.id) if everything else fog.news_for(seat.id)


def _may_see(race: RunningRace, seat: Seat, rival: Lane) -> bool:
    own = race.lanes.get(seat.id)
    if rival is own:
        return True
    if race.settings.hide_rivals and own and own.is_racing:
        return False
    return race.fog is None or race.fog.shows(seat.id, own.racer.square if own else None, rival.racer.square)


def _seat_state(seat: Seat, *, asked: bool) -> SeatState:
    return SeatState(
        id=seat.id,
        number=seat.number,
        name=seat.name,
        bot=seat.bot,
        level=seat.level,
        host=seat.host,
        ready=seat.ready,
        watching=seat.watching,
        away=seat.away_since is not None,
        head_start=seat.head_start,
        aid=seat.aid,
        asked=asked,
        points=seat.points,
    )
