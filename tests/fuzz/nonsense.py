"""Events that are well typed but cannot be true: real ones, reordered and with values changed."""

from functools import cache

import msgpack

from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.protocol.events import Pong
from mouserace.protocol.wire import decode_events, encode
from mouserace.rules.clock import SECOND
from mouserace_client.play.player import Player
from tests.server.room.stage import CORRIDOR, Stage

ODD_NUMBERS = (-(2**63), -(2**53), -2, -1, 0, 1, 2, 3, 5, 6, 48, 49, 2**22 - 1, 2**53, 2**64 - 1)
ODD_WORDS = ("", "lobby", "preparing", "race", "results", "racing", "finished", "hole", "shut")


@cache
def true_events():
    stage = Stage()
    ann, bob = stage.join("Ann"), stage.join("Bob")
    ann.hear(encode(Pong(stage.now, stage.now, [(1, 0)])))
    bob.says(say.SetMaze(CORRIDOR), say.Point(1), say.Say("hi"), say.Sniff())
    bob.says(say.Place(1, "start", 1))
    for settings in ({}, {"fog": True, "time_limit": 5, "recipe": Recipe(7, 7)}):
        stage.start(**settings)
        ann.runs(2)
        bob.runs(1)
        ann.comes_back()
        stage.end()
    for game in ("cheese", "cat"):
        stage.start(game=game, fog=False, tricks=True, teams=2, time_limit=5)
        ann.says(say.AskHint())
        bob.says(say.AskHint())
        ann.follows_hints(4)
        stage.wait(2.5)
        ann.says(say.UseTrick(stage.room.races, 0))
        stage.end()
    return [encode(event) for message in ann.received for event in decode_events(message)]


def feed_nonsense(random):
    """Returns whether the player noticed. Anything else that it raises, then or later, is a fault."""
    stream = list(true_events())
    for _ in range(random.randint(1, 3)):
        place = random.randrange(len(stream))
        match random.randrange(4):
            case 0:
                del stream[place]
            case 1:
                stream.insert(place, random.choice(stream))
            case _:
                stream[place] = msgpack.packb(_changed(msgpack.unpackb(stream[place]), random))
    player, now = Player(encode), 1000 * SECOND
    for data in stream:
        now += SECOND // 4
        try:
            for event in decode_events(data):
                player.receive(event, now)
        except ValueError:
            return True
        player.drive(_Stubborn(), now)
        player.stand(now)
        _check_consistent(player)
    return False


class _Stubborn:
    """Never finishes and never rests, and so runs for as long as the player lets it."""

    def next_step(self, maze, square, earliest, time):
        ways = [way for way in maze.exits(square) if maze.step(square, way) not in maze.granaries]
        return (ways[0], earliest) if ways else None


def _changed(value, random):
    if isinstance(value, dict | list) and value and random.random() < 0.9:
        places = [key for key in value if key != "type"] if isinstance(value, dict) else range(len(value))
        place = random.choice(places)
        value[place] = _changed(value[place], random)
        return value
    match value:
        case bool():
            return not value
        case int() | None:
            return random.choice(ODD_NUMBERS)
        case str():
            return random.choice(ODD_WORDS)
        case list():
            return value * random.choice((0, 2))
    return None


def _check_consistent(player):
    mirror = player.mirror
    race = mirror.state and mirror.state.race
    things = [square for thing in mirror.things.values() for square in (thing.square, *thing.path)]
    own = [] if player.square is None else [player.square]
    assert all(0 <= square < mirror.maze.area for square in [*mirror.squares.values(), *own, *things])
    assert set(mirror.places) <= set(race.racers if race else [])
    assert set(mirror.squares) <= set(race.racers if race else [])
    assert mirror.state is None or mirror.me
