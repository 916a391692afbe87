"""Sounds the countdown, the last seconds and each finish."""

from mouserace.protocol.events import RaceState
from mouserace.rules.clock import SECOND
from mouserace_client.window.ui.sound import Sound

LAST_SECONDS = 10


class Announcer:
    def __init__(self, sound: Sound) -> None:
        self._sound = sound
        self._second: int | None = None
        self._done: set[int] | None = None

    def follow(self, race: RaceState, time: int, own: set[int]) -> None:
        second = time // SECOND
        if self._second is None or second > self._second:
            self._second = second
            if second <= 0:
                self._sound.play("go" if second == 0 else "count")
            elif race.limit is not None and 0 < race.limit // SECOND - second <= LAST_SECONDS:
                self._sound.play("tick")
        done = {seat: racer.outcome for seat, racer in race.racers.items() if racer.outcome != "racing"}
        news = {seat: done[seat] for seat in done.keys() - self._done} if self._done is not None else {}
        self._done = set(done)
        if ours := {news[seat] for seat in own & news.keys()}:
            self._sound.play("finish" if "finished" in ours else "lose")
        elif "finished" in news.values():
            self._sound.play("rival")
