"""What a simulated player might say next: mostly what fits the phase, and now and then anything."""

from msgspec.structs import replace

from mouserace.mazes.maze import FLOOR, Maze
from mouserace.mazes.pieces import FAMILIES, PIECES
from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.rules.clock import SECOND
from mouserace.rules.games import GAMES
from mouserace.rules.settings import RACING, Settings
from mouserace_client.play.brush import Brush
from tests.shared.mazes.sketches import sketch

NAMES = ("Ann", "ann", "Bob", "小鼠", "\x1b[31m", "W" * 24)
LEVELS = ("easy", "normal", "hard", "expert")
PUZZLE = sketch(".<S~~.1# ##.~~#A. 1a>.##.G")
"""With a trap."""


def any_recipe(random):
    """Some are longer than fog lets a mouse see."""
    return Recipe(5, random.choice((5, 6, 15)), start=random.choice(("centre", "corner")), difficulty="easy")


def any_settings(random, **fixed):
    def chance(share):
        return random.random() < share

    settings = Settings(
        recipe=any_recipe(random),
        speed=random.choice((4, 8, 30)),
        time_limit=random.choice((None, None, 5)),
        keep_maze=chance(0.4),
        guests_edit=chance(0.9),
        hints=chance(0.9),
        fog=chance(0.3),
        hide_rivals=chance(0.2),
        races=random.choice((1, 3, 3, 5)),
        grow=chance(0.3),
        auto_handicap=chance(0.3),
        game=random.choice(("race", "race", *GAMES)),
        tricks=chance(0.25),
        teams=random.choice((0, 0, 2, 3)),
        party=chance(0.12),
        pieces=random.choice(((), (), "some", FAMILIES)),
    )
    return replace(settings, **fixed)


class Whims:
    def __init__(self, random, player, now):
        self._random, self._player, self._now = random, player, now
        self._state, self._maze = player.mirror.state, player.mirror.maze

    def follow(self):
        fitting = (self._racing,) if self._state.phase in RACING else (self._getting_ready, self._editing)
        every = (self._racing, self._getting_ready, self._editing, self._keeping_order)
        if command := self._random.choice(fitting if self._random.random() < 0.75 else every)():
            self._player.send(command)

    def _racing(self):
        random = self._random
        match random.randrange(12):
            case 0 | 1:
                return say.Sniff()
            case 2 | 3:
                return say.AskHint(random.random() < 0.8)
            case 4:
                return say.Pause(True)
            case 5 | 6:
                return say.Pause(False)
            case 7:
                return random.choice((say.GiveUp(), say.EndRace()))
            case 8:
                stamp = max(0, self._player.race_time(self._now) + random.randrange(-SECOND, SECOND))
                race = max(0, (self._player.mirror.race_id or 1) - random.choice((0, 0, 0, 1)))
                return say.Step(race, random.randrange(40), random.randrange(4), stamp)
            case 9:
                return say.UseTrick(self._player.mirror.race_id or 0, random.randrange(4))
        return None

    def _getting_ready(self):
        random = self._random
        match random.randrange(16):
            case 0 | 1 | 2:
                return say.Ready(random.random() < 0.9)
            case 3 | 4 | 5 | 6:
                return say.Start(random.choice((None, None, "same", "new")))
            case 7:
                settings = self._state.settings
                return say.Configure(any_settings(random, races=settings.races, party=settings.party))
            case 8:
                return say.AddBot(random.choice(LEVELS))
            case 9:
                return say.Watch(random.random() < 0.5)
            case 10:
                return say.SetHandicap(self._seat(), random.randrange(9))
            case 11:
                return random.choice((say.SetAid(self._seat(), True), say.SetName(random.choice(NAMES))))
            case 12:
                return random.choice((say.Sniff(), say.AskHint()))
            case 13:
                return say.SetCat(self._seat(), random.random() < 0.7)
            case 14:
                team = say.SetTeam(self._seat(), random.randrange(5))
                return random.choice((team, say.BalanceTeams(), say.SetLook(3, "straw")))
        return say.ToLobby()

    def _editing(self):
        random = self._random
        area = self._maze.area if self._maze else 25
        match random.randrange(12):
            case 0 | 1 | 2 | 3:
                squares = [random.randrange(area) for _ in range(3)]
                brush = Brush(self._player)
                brush.paint(random.randrange(3), random.random() < 0.6, squares)
                brush.flush()
                return None
            case 4 if random.random() < 0.5:
                squares = [random.randrange(area) for _ in range(3)]
                return say.Paint(self._player.mirror.edition, 9, True, squares, random.choice(list(PIECES)))
            case 4:
                marker = random.choice(("start", "granary"))
                return say.Place(self._player.mirror.edition, marker, random.randrange(area + 1))
            case 5 | 6:
                return say.Undo(anyone=random.random() < 0.3)
            case 7:
                return say.Redo(anyone=random.random() < 0.3)
            case 8:
                return say.MakeMaze(any_recipe(random))
            case 9:
                return say.SetMaze(
                    random.choice((Maze.filled(2, random.randrange(2, 9), FLOOR, 0, (3,)), PUZZLE))
                )
            case 10:
                return say.Point(random.choice((None, area - 1)))
        return say.ShowMaze()

    def _keeping_order(self):
        random = self._random
        on = random.random() < 0.3
        return random.choice(
            (
                say.Kick(self._seat()),
                say.LetBack(random.randrange(1, 6)),
                say.HandOver(self._seat()),
                say.Lock(on),
                say.SetPassword("cheese" * on),
                say.RenameRoom(random.choice(NAMES)),
                say.TakeOver(),
                say.SetClassroom(on),
                say.Say(random.choice(NAMES)),
                say.Configure(any_settings(random)),
            )
        )

    def _seat(self):
        return self._random.choice([*self._state.seats, 99])
