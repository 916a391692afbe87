"""A bot that plays a room from the far end of a slow link, on simulated time."""

from collections import deque
from random import Random

from mouserace.bots.autopilot import Autopilot
from mouserace.bots.levels import LevelPilot
from mouserace.mazes.depths import DepthMap
from mouserace.protocol import commands as say
from mouserace.protocol.wire import decode_events
from mouserace.rules.clock import MILLISECOND
from mouserace_client.play.player import Player
from mouserace_server.room import joining
from mouserace_server.room.commands import handle
from mouserace_server.room.registry import RoomRegistry
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat
from mouserace_server.room.views import Audience, Viewer
from tests.server.room.bot_rooms import do_jobs

BEAT = 25 * MILLISECOND


def played_with_lag(
    settings, seed, round_trip, *, level="hard", rivals=3, is_cat=False, pilot=None, holds=()
):
    """Its result against the room's own bots, and how many times a step that it had shown was taken back.

    Each of `holds` is "up" or "down", and the times between which nothing passes that way.
    """

    def arrival(way):
        due = now + round_trip // 2
        return max([due, *(end for held, begin, end in holds if held == way and begin <= due < end)])

    room, now, up, down = Room("main", RoomRegistry(), Random(seed)), 0, deque(), deque()
    seat = joining.join(room, Seat("Far", bot=True), now)
    player, autopilot = Player(lambda command: up.append((arrival("up"), command))), None
    audience, viewer = Audience(room), Viewer(seat, "token")
    bots, taken_back = [say.AddBot(level)] * rivals, 0
    for command in (say.Configure(settings), *bots, say.SetCat(seat.id, is_cat), say.Start()):
        handle(room, seat, command, now)
    while room.phase.name != "results":
        now += BEAT
        do_jobs(room, now)
        if room.deadline is not None and room.deadline <= now:
            room.advance(now)
        if message := audience.catch_up(viewer, now):
            down.append((arrival("down"), message))
        while down and down[0][0] <= now:
            before = player.pose
            for event in decode_events(down.popleft()[1]):
                player.receive(event, now)
            taken_back += player.mirror.is_racing and before not in (None, player.pose)
        player.clock.offset = 0  # as its pings would find
        if player.mirror.racer and not autopilot:
            depths = None if settings.fog else DepthMap(player.mirror.maze)
            autopilot = Autopilot(pilot or LevelPilot(level, seed, depths), player)
        if autopilot:
            player.drive(autopilot, now)
            player.stand(now)
        while up and up[0][0] <= now:
            handle(room, seat, up.popleft()[1], now)
    return next(row for row in room.phase.results.rows if row.entrant.seat == seat.id), taken_back
