"""Commands for getting ready: who races, with what help, and under which settings."""

from mouserace.protocol import commands as say
from mouserace.protocol.events import Said
from mouserace.rules.classroom import is_offered
from mouserace.rules.refusals import Reason
from mouserace.rules.settings import BETWEEN_RACES, DRAWING
from mouserace.text import plain
from mouserace_server.room.commands.rulebook import Rulebook, need
from mouserace_server.room.permissions import require
from mouserace_server.room.registry import cost_of
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat
from mouserace_server.room.teams import balance_teams

BOT_NAMES = (
    "Brie Gouda Feta Tofu Edam Mochi Colby Bao Cheddar Stilton Ricotta Paneer Comté Asiago Fontina "
    "Havarti Gruyère Halloumi Manchego Pecorino Quark Tilsit Roquefort Burrata Muenster Provolone "
    "Emmental Cotija Wonton Dumpling Noodle Pretzel Waffle Bagel Muffin Scone Crumpet Brioche Taco Nacho "
    "Pickle Pudding Truffle Nougat Fudge Popcorn Cracker Crouton Gnocchi Ravioli Pesto Miso Udon Soba "
    "Dango Lychee Mango Kiwi Papaya Radish Turnip Parsnip Pumpkin Chickpea "
)
"""One for each mouse that a room can hold."""

rules = Rulebook()


@rules.on(say.Ready, phases=DRAWING)
def ready(room: Room, seat: Seat, command: say.Ready, now: int) -> None:
    seat.ready = command.on


@rules.on(say.Watch, phases=BETWEEN_RACES)
def watch(room: Room, seat: Seat, command: say.Watch, now: int) -> None:
    need(seat.watching == command.on or room.seats.has_space(watching=command.on), Reason.ROOM_FULL)
    seat.watching, seat.ready = command.on, False


@rules.on(say.SetName, phases=BETWEEN_RACES)
def set_name(room: Room, seat: Seat, command: say.SetName, now: int) -> None:
    naming = room.naming_of(seat)
    need(naming != "given", Reason.NAME_FIXED)
    need(naming == "any" or is_offered(command.name), Reason.NAME_NOT_OFFERED)
    room.seats.rename(seat, command.name)


@rules.on(say.Say, "chat")
def chat(room: Room, seat: Seat, command: say.Say, now: int) -> None:
    if text := plain(command.text):
        room.news.chat.append(Said(seat.number, seat.name, text, seat.fur, room.news.last_said + 1))


@rules.on(say.SetLook)
def set_look(room: Room, seat: Seat, command: say.SetLook, now: int) -> None:
    seat.fur = seat.fur if command.fur is None else command.fur
    seat.hat = seat.hat if command.hat is None else command.hat


def _own_or_led(room: Room, seat: Seat, target: int) -> Seat:
    """Players choose for themselves, and the owner for anybody."""
    if target != seat.id:
        require("lead", room, seat)
    return room.seats[target]


@rules.on(say.SetAid, phases=BETWEEN_RACES)
def set_aid(room: Room, seat: Seat, command: say.SetAid, now: int) -> None:
    _own_or_led(room, seat, command.seat).aid = command.on


@rules.on(say.SetCat, phases=BETWEEN_RACES)
def set_cat(room: Room, seat: Seat, command: say.SetCat, now: int) -> None:
    _own_or_led(room, seat, command.seat).cat = command.on


@rules.on(say.SetTeam, "change_teams", BETWEEN_RACES)
def set_team(room: Room, seat: Seat, command: say.SetTeam, now: int) -> None:
    _own_or_led(room, seat, command.seat).team = command.team


@rules.on(say.BalanceTeams, "lead", BETWEEN_RACES)
def balance(room: Room, seat: Seat, command: say.BalanceTeams, now: int) -> None:
    if room.settings.teams:
        balance_teams(room.seats.players(), room.settings.teams, room.series.cup, room.random)


@rules.on(say.SetHandicap, "lead", BETWEEN_RACES)
def set_handicap(room: Room, seat: Seat, command: say.SetHandicap, now: int) -> None:
    room.set_handicap(room.seats[command.seat], command.handicap)


@rules.on(say.AddBot, "lead", BETWEEN_RACES)
def add_bot(room: Room, seat: Seat, command: say.AddBot, now: int) -> None:
    taken = {other.name for other in room.seats}
    name = min(BOT_NAMES.split(), key=taken.__contains__)
    bot = Seat(name, bot=True, level=command.level, ready=True)
    earlier = room.seats.left_by(bot)
    room.seats.add(earlier if earlier and earlier.level == bot.level else bot)


@rules.on(say.Configure, "lead", BETWEEN_RACES)
def configure(room: Room, seat: Seat, command: say.Configure, now: int) -> None:
    old, new, mazes = room.settings, command.settings.normalised(), room.mazes
    if command.only is not None:
        need(set(command.only) <= set(old.__struct_fields__), Reason.MALFORMED)
        new = old.changed(**{name: getattr(command.settings, name) for name in command.only})
    is_maze_wanted = new.keep_maze or any(other.is_looking for other in room.seats)
    is_another_kind = (new.recipe, new.pieces) != (old.recipe, old.pieces)
    if (new.keep_maze and is_another_kind) or (is_maze_wanted and not mazes.has_maze):
        mazes.request(seat, new)
        room.seats.unready()
    elif new.keep_maze and new.game != old.game and mazes.recipe:
        mazes.request(seat, new, mazes.recipe)  # each game shapes the same recipe in its own way
        room.seats.unready()
    elif (new.recipe, new.fog) != (old.recipe, old.fog):
        # Only a check: squares are claimed when the maze is made.
        cost = cost_of(new.recipe.rows * new.recipe.cols, in_fog=new.fog)
        room.registry.check_squares(room.name, seat.origin, cost)
    if not is_maze_wanted:
        mazes.cancel()
    if new.fog or not (new.hints and new.keep_maze):
        room.hints.withdraw()
    if new.teams and new.teams != old.teams:
        balance_teams(room.seats.players(), new.teams, room.series.cup, room.random)
    room.configure(new)


@rules.on(say.Start, "start", BETWEEN_RACES)
def start(room: Room, seat: Seat, command: say.Start, now: int) -> None:
    if command.maze:
        require("lead", room, seat)
    room.start(now, command.maze)


@rules.on(say.ToLobby, "run_the_race", BETWEEN_RACES)
def to_lobby(room: Room, seat: Seat, command: say.ToLobby, now: int) -> None:
    if room.phase.name == "results":
        room.go_to_lobby()
