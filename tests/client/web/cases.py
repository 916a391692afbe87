"""Races played by the Python client with random keys, lag and pauses, for the page to play again."""

from collections import deque
from random import Random

import msgspec
from msgspec.structs import replace

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Direction, Maze
from mouserace.mazes.paths import Paths
from mouserace.mazes.pieces import ARROWS, FAMILIES, GATES, ICE, KEYS
from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.protocol.events import Pong
from mouserace.protocol.wire import decode_events
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.games import GAMES
from mouserace.rules.settings import Settings
from mouserace_client.play.actions import Steer
from mouserace_client.play.player import Player
from mouserace_client.play.race_input import RaceInput
from mouserace_server.room import joining
from mouserace_server.room.commands import handle
from mouserace_server.room.jobs import Archive, Build
from mouserace_server.room.registry import RoomRegistry
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat
from mouserace_server.room.views import Audience, Viewer

LENGTH = 14 * SECOND


def strewn(random):
    """A maze as an editor could make it: pieces anywhere, lone burrows, and a trap near the start."""
    while True:
        squares = bytearray(random.random() < 0.8 for _ in range(7 * 9))
        start, granary, *floor = random.sample([square for square, kind in enumerate(squares) if kind], 26)
        signs = random.sample(KEYS + GATES + ARROWS + ICE * 10 + "11223*@", len(floor))
        maze = Maze.from_squares(7, 9, squares, start, [granary]).painted(
            pieces=zip(floor, signs, strict=True)
        )
        depths, near = DepthMap(maze), Paths(maze).flood([start], 6)
        if len(depths.route(start)) > 6 and near.keys() & set(depths.traps()):
            return maze


def case(seed, pieces=None):
    """Each thing that the client was given, and when; then what it sent, its pose and its clock.

    `pieces` may be "generated" or "strewn".
    """
    random, now, lines, sent, up, down = Random(seed), SECOND, [], [], deque(), deque()
    room, player, steering, clock = Room("main", RoomRegistry(), random), Player(sent.append), None, None
    seat = joining.join(room, Seat("Ann", aid=random.random() < 0.3, cat=random.random() < 0.3), now)
    audience, viewer = Audience(room), Viewer(seat, "token", wants_replays=False)
    recipe, speed, game = Recipe(9, 13, loops=30), random.choice((3, 8, 30)), list(GAMES)[seed % len(GAMES)]
    settings = Settings(
        recipe, speed, 10, game=game, tricks=True, fog=random.random() < (0.7 if pieces else 0.3)
    )
    setting_up = [say.Configure(replace(settings, pieces=FAMILIES) if pieces else settings)]
    if pieces == "strewn":
        setting_up = [say.Configure(replace(settings, fog=False)), say.SetMaze(strewn(random))]
    for command in (*setting_up, say.AddBot("hard"), say.AddBot("easy"), say.Start()):
        _run_room(room, now)
        handle(room, seat, command, now)
    lag, skew = random.choice((1, 40, 200)) * MILLISECOND, random.randrange(100 * SECOND)

    def note(*given):
        local = now + skew
        answers = sent[:], player.pose, player.race_time(local), player.clock.round_trip_ms
        lines.append([*given, local, answers])
        up.extend((now + lag, command) for command in sent)
        sent.clear()

    while now < LENGTH:
        now += random.randrange(40 * MILLISECOND)
        _run_room(room, now)
        while up and up[0][0] <= now:
            handle(room, seat, up.popleft()[1], now)
        if random.random() < (0.2 if room.race and room.race.clock.since is None else 0.002):
            handle(room, seat, say.Pause(bool(room.race and room.race.clock.since)), now)
        if random.random() < 0.002:  # as after a dropped link
            viewer = Viewer(seat, "token", wants_replays=False)
        down.extend((now + lag, event) for event in decode_events(audience.catch_up(viewer, now) or b"\x90"))
        if random.random() < 0.05:
            down.append((now + lag, Pong(now + skew - random.randrange(2 * lag), now, [])))
        while down and down[0][0] <= now:
            player.receive(event := down.popleft()[1], now + skew)
            note("receive", event)
        if not player.mirror.racer:
            continue
        if player.mirror.state.race.clock != clock:
            clock, steering = (
                player.mirror.state.race.clock,
                RaceInput([player], [], lambda *_: None, now + skew),
            )
            note("begin", None)
        if random.random() < 0.3:
            key = Steer(0, Direction(random.randrange(4)), random.random() < 0.45)
            steering.steer(key, now + skew)
            note("hold", key[1:])
        elif random.random() < 0.03:
            steering.use_trick(player, now + skew)
            note("useTrick", None)
        else:
            steering.drive(now + skew)
            note("drive", None)
    return msgspec.json.decode(msgspec.json.encode(lines))


def _run_room(room, now):
    for job in [room.jobs.pop(0) for _ in list(room.jobs)]:
        if isinstance(job, Build):
            room.built(job, job(), now)
        elif isinstance(job, Archive):
            room.archived(job, b"", True, now)
    if room.deadline is not None and room.deadline <= now:
        room.advance(now)
