"""Commands for getting ready: who races, with what help, and under which settings."""

from mouserace.protocol import commands as say
from mouserace.protocol.events import Said
from mouserace.rules import permissions as may
from mouserace.rules.classroom import is_offered
from mouserace.rules.phases import BETWEEN_RACES
from mouserace.rules.refusals import Reason
from mouserace.text import plain
from mouserace_server.room.commands.rulebook import Rulebook, need, require
from mouserace_server.room.news import Notice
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


@rules.on(say.Ready, phases=BETWEEN_RACES)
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


@rules.on(say.Say, may.chat, changes_state=False)
def chat(room: Room, seat: Seat, command: say.Say, now: int) -> None:
    if text := plain(command.text):
        room.news.add(Notice(Said(seat.number, seat.name, text, seat.fur)))


@rules.on(say.SetLook)
def set_look(room: Room, seat: Seat, command: say.SetLook, now: int) -> None:
    seat.fur, seat.hat = command.fur, command.hat


def _own_or_led(room: Room, seat: Seat, target: int) -> Seat:
    """Players choose for themselves, and the owner for anybody."""
    if target != seat.id:
        require(may.lead, room, seat)
    return room.seats[target]


@rules.on(say.SetAid, phases=BETWEEN_RACES)
def set_aid(room: Room, seat: Seat, command: say.SetAid, now: int) -> None:
    _own_or_led(room, seat, command.seat).aid = command.on


@rules.on(say.SetCat, phases=BETWEEN_RACES)
def set_cat(room: Room, seat: Seat, command: say.SetCat, now: int) -> None:
    _own_or_led(room, seat, command.seat).cat = command.on


@rules.on(say.SetTeam, may.change_teams, BETWEEN_RACES)
def set_team(room: Room, seat: Seat, command: say.SetTeam, now: int) -> None:
    _own_or_led(room, seat, command.seat).team = command.team


@rules.on(say.BalanceTeams, may.lead, BETWEEN_RACES)
def balance(room: Room, seat: Seat, command: say.BalanceTeams, now: int) -> None:
    if room.settings.teams:
        balance_teams(room.seats.players(), room.settings.teams, room.cup, room.random)


@rules.on(say.SetHandicap, may.lead, BETWEEN_RACES)
def set_handicap(room: Room, seat: Seat, command: say.SetHandicap, now: int) -> None:
    room.seats[command.seat].handicap = command.handicap
    room.cup_handicaps.pop(command.seat, None)


@rules.on(say.AddBot, may.lead, BETWEEN_RACES)
def add_bot(room: Room, seat: Seat, command: say.AddBot, now: int) -> None:
    taken = {other.name for other in room.seats}
    name = min(BOT_NAMES.split(), key=taken.__contains__)
    bot = Seat(name, bot=True, level=command.level, ready=True)
    earlier = room.seats.left_by(bot)
    room.seats.add(earlier if earlier and earlier.level == bot.level else bot)


@rules.on(say.Configure, may.lead, BETWEEN_RACES)
def configure(room: Room, seat: Seat, command: say.Configure, now: int) -> None:
    old, new = room.settings, command.settings.settled()
    is_maze_wanted = new.keep_maze or (not new.fog and any(other.is_looking for other in room.seats))
    has_maze = room.ordered or not room.drawing.is_blank
    if (new.keep_maze and new.recipe != old.recipe) or (is_maze_wanted and not has_maze):
        room.order_maze(seat, room.fresh(new.recipe, new), new)
        room.unready()
    elif new.keep_maze and new.game != old.game and (recipe := room.recipe):
        room.order_maze(seat, recipe, new)  # each game shapes the same recipe in its own way
        room.unready()
    elif (new.recipe, new.fog) != (old.recipe, old.fog):
        # Only a check: squares are claimed when the maze is made.
        cost = cost_of(new.recipe.rows * new.recipe.cols, in_fog=new.fog)
        room.registry.check_squares(room.name, seat.origin, cost)
    room.settings = new
    if not is_maze_wanted:
        room.ordered = None
    if not (new.hints and new.keep_maze):
        room.withdraw_hints()
    if not new.auto_handicap:
        room.cup_handicaps = {}
    if new.teams and new.teams != old.teams:
        balance_teams(room.seats.players(), new.teams, room.cup, room.random)
    if (new.races, new.party) != (old.races, old.party) and not room.cup.is_over:
        room.begin_cup()


@rules.on(say.Start, may.lead, BETWEEN_RACES)
def start(room: Room, seat: Seat, command: say.Start, now: int) -> None:
    room.start(command.maze)


@rules.on(say.ToLobby, may.run_the_race, BETWEEN_RACES)
def to_lobby(room: Room, seat: Seat, command: say.ToLobby, now: int) -> None:
    if room.phase == "results":
        room.enter("lobby")
