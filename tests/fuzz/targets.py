"""What the fuzzer feeds its bytes to, and the sound inputs that it starts from."""

import zlib
from contextlib import suppress
from random import Random

from mouserace.files import own_text
from mouserace.files.formats import parse_maze_file
from mouserace.files.notes import Notes
from mouserace.files.solving import solve
from mouserace.mazes.recipe import Recipe
from mouserace.problem import Problem
from mouserace.protocol import commands as say
from mouserace.protocol.message import VERSION
from mouserace.protocol.wire import decode_command, decode_events, decode_json_command, encode, encode_json
from mouserace.rules.games import GAMES
from mouserace.rules.refusals import Refusal
from mouserace.rules.settings import Settings
from mouserace.storage.replay import pack_replay, unpack_replay
from mouserace_client.home.recordings import load_recording
from tests.fuzz.nonsense import feed_nonsense, true_events
from tests.server.room.stage import CORRIDOR, LONG_CORRIDOR, Stage
from tests.shared.files.samples import EVERY_PIECE, TEXTS
from tests.shared.storage.races import PINNED, played
from tests.simulation.history import History
from tests.simulation.invariants import check_room


class Puppet(Random):
    """Makes the choices that the fuzzer's bytes spell out, and random ones when those run out."""

    def __init__(self, data):
        super().__init__(0)
        self._bytes = iter(data)

    def getrandbits(self, bits):
        byte = next(self._bytes, None)
        return super().getrandbits(bits) if byte is None else byte % (1 << bits)

    def random(self):
        return self.getrandbits(8) / 256


def decoder(data):
    """Whatever passes for a command goes on to a room, in the lobby and in each game."""
    with suppress(ValueError):
        decode_events(data)
    for decode in (decode_command, decode_json_command):
        with suppress(Refusal):
            _give_to_rooms(decode(data))


def _give_to_rooms(command):
    for game in (None, *GAMES):
        stage = Stage()
        owner = stage.join("Ann", host=True)
        owner.says(say.SetMaze(LONG_CORRIDOR if game else CORRIDOR))
        if game:
            stage.start(game=game, tricks=True)
        stage.does_jobs = False  # the largest maze would take seconds
        owner.says(command)
        check_room(stage.room, stage.now, has_job=stage.room.jobs)


def room(data):
    History(Puppet(data)).run()


def player(data):
    feed_nonsense(Puppet(data))


def replay(data):
    """The bytes are the number of a format, and what a replay file holds once it is inflated."""
    with suppress(Problem):
        stored = unpack_replay(b"MOUSERACE REPLAY\n" + data[:1] + zlib.compress(data[1:]))
        load_recording(stored)


def maze_file(data):
    """Whatever opens can be saved and opened again, and solved."""
    try:
        maze, notes = opened = parse_maze_file(data)
    except Problem as problem:
        assert str(problem).isprintable()
        return
    assert parse_maze_file(own_text.write(maze, notes=notes)) == opened
    with suppress(Problem):
        solve(maze, notes)


def maze_file_seeds():
    noted = own_text.write(EVERY_PIECE, notes=Notes("迷宫", "Ann", "cheese", "snow", "yes"))
    hunt = b"mouserace 2\ngame: cheese\nS.~~.a\n.#>#..\n1.A.1G\n"
    return [noted, noted.decode().encode("utf-16"), hunt, *(text.encode() for text, _ in TEXTS.values())]


def replay_seeds():
    replays = [played(game, tricks=True, teams=2, time_limit=5) for game in GAMES]
    files = [*map(pack_replay, replays), *(path.read_bytes() for path in PINNED.glob("*.mousereplay"))]
    return [body[:1] + zlib.decompress(body[1:]) for body in (file.partition(b"\n")[2] for file in files)]


def decoder_seeds():
    commands = [
        say.Hello(VERSION, "Ann", token="token"),
        say.Step(1, 1, 1, 0),
        say.SetName("Ann"),
        say.Say("hello"),
        say.RenameRoom("barn"),
        say.SetPassword("cheese"),
        say.Configure(Settings(keep_maze=True, time_limit=60)),
        say.Configure(Settings(game="cat", tricks=True, teams=2, party=True)),
        say.UseTrick(1, 2),
        say.Stand(1, 50_000),
        say.AskHint(False),
        say.SawRoute(1),
        say.LetBack(2),
        say.Configure(Settings(fog=True), ["fog", "party"]),
        say.SetCat(1, True),
        say.SetTeam(1, 2),
        say.SetLook(3, "straw"),
        say.Start("same"),
        say.SetHandicap(1, 5),
        say.MakeMaze(Recipe(5, 5)),
        say.SetMaze(CORRIDOR),
        say.Paint(1, 1, False, [1, 2] * 150),
        say.Place(1, "start", 2),
        say.Point(1),
        say.Undo(anyone=True),
    ]
    return [*map(encode, commands), *map(encode_json, commands), *true_events()]


def choice_seeds():
    return [Random(seed).randbytes(1024) for seed in range(30)]


TARGETS = {
    "decoder": (decoder, decoder_seeds),
    "room": (room, choice_seeds),
    "player": (player, choice_seeds),
    "replay": (replay, replay_seeds),
    "maze_file": (maze_file, maze_file_seeds),
}
