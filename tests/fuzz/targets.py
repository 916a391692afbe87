"""What the fuzzer feeds its bytes to, and the sound inputs that it starts from."""

from contextlib import suppress
from random import Random

from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.protocol.message import VERSION
from mouserace.protocol.wire import decode_command, decode_events, encode
from mouserace.rules.refusals import Refusal
from mouserace.rules.settings import Settings
from tests.fuzz.nonsense import feed_nonsense, true_events
from tests.server.room.stage import CORRIDOR, Stage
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
    """Whatever passes for a command goes on to a room, in the lobby and in a race."""
    with suppress(ValueError):
        decode_events(data)
    try:
        command = decode_command(data)
    except Refusal:
        return
    for is_racing in (False, True):
        stage = Stage()
        owner = stage.join("Ann", host=True)
        owner.says(say.SetMaze(CORRIDOR))
        if is_racing:
            stage.start()
        stage.does_jobs = False  # the largest maze would take seconds
        owner.says(command)
        check_room(stage.room, stage.now, has_job=stage.room.jobs)


def room(data):
    History(Puppet(data)).run()


def player(data):
    feed_nonsense(Puppet(data))


def decoder_seeds():
    commands = [
        say.Hello(VERSION, "Ann", token="token"),
        say.Step(1, 1, 1, 0),
        say.SetName("Ann"),
        say.Say("hello"),
        say.RenameRoom("barn"),
        say.SetPassword("cheese"),
        say.Configure(Settings(keep_maze=True, time_limit=60)),
        say.Start("same"),
        say.SetHeadStart(1, 5),
        say.MakeMaze(Recipe(5, 5)),
        say.SetMaze(CORRIDOR),
        say.Paint(1, 1, False, [1, 2] * 150),
        say.Place(1, "start", 2),
        say.Point(1),
        say.Undo(anyone=True),
    ]
    return [*map(encode, commands), *true_events()]


def choice_seeds():
    return [Random(seed).randbytes(1024) for seed in range(30)]


TARGETS = {
    "decoder": (decoder, decoder_seeds),
    "room": (room, choice_seeds),
    "player": (player, choice_seeds),
}
