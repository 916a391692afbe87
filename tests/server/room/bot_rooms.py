"""A room whose own bots play with nobody connected, as fast as the processor allows."""

from random import Random

from mouserace.protocol import commands as say
from mouserace.rules.clock import SECOND
from mouserace.storage.replay import pack_replay
from mouserace_server.room import joining
from mouserace_server.room.commands import handle
from mouserace_server.room.jobs import Archive, Build
from mouserace_server.room.registry import RoomRegistry
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat

LEVELS = ("easy", "normal", "hard", "expert")
FIRST_BOT = 2
"""Its seat."""
LONGEST_RACE = 1800 * SECOND


def room_of_bots(settings, levels, seed, *commands):
    room = Room("main", RoomRegistry(), Random(seed))
    owner = joining.join(room, Seat("Watcher", watching=True), 0)
    for command in (say.Configure(settings), *map(say.AddBot, levels), *commands):
        assert handle(room, owner, command, 0) is None
    return room


def do_jobs(room, now):
    while room.jobs:
        job = room.jobs.pop(0)
        if isinstance(job, Build):
            room.built(job, job(), now)
        elif isinstance(job, Archive):
            room.archived(job, pack_replay(job.replay), True, now)


def play(room, watch=lambda race, time: None):
    """One race. Returns its results, or None if it was called off."""
    handle(room, room.seats.owner, say.Start(), 0)
    return finish_round(room, watch)


def finish_round(room, watch=lambda race, time: None):
    do_jobs(room, 0)
    while room.workshop:
        room.advance(now := room.deadline)
        do_jobs(room, now)
    while room.phase.name not in ("lobby", "results"):
        room.advance(now := room.deadline)
        room.news.forget()
        time = room.race.clock.read(now)
        assert time < LONGEST_RACE, "a bot is stuck"
        watch(room.race, time)
        do_jobs(room, now)
    return getattr(room.phase, "results", None)
