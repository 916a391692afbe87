"""Runs a replay through the rules again: the proof that its results follow from what the players did."""

from collections.abc import Callable, Iterable, Iterator
from heapq import merge

from msgspec.structs import replace

from mouserace.mazes.depths import DepthMap
from mouserace.problem import Problem, translatable
from mouserace.rules.clock import SECOND
from mouserace.rules.field import TICK
from mouserace.rules.race import (
    COME_BACK,
    GO_AWAY,
    STAND,
    STEP,
    STOP,
    TICK_CODE,
    USE,
    Race,
    order_code,
    split_order_code,
)
from mouserace.rules.racers import Outcome, Racer, stamped
from mouserace.rules.refusals import Refusal
from mouserace.rules.results import Result, Results
from mouserace.rules.settings import MAX_LIMIT_S
from mouserace.storage.old_rules import OldRace, old_order
from mouserace.storage.replay import FORMAT, Replay

Watcher = Callable[[Race, int], object]
"""Is given the race and its time: at the start, and after each step, trick and tick."""

MOST_TICKS = 2 * MAX_LIMIT_S * SECOND // TICK
"""A race with no time limit has no other bound, and a small file could ask for weeks of ticks."""

_IMPOSSIBLE = translatable("This replay is impossible: its steps do not give its results.")


def rerun(replay: Replay, depths: DepthMap, watch: Watcher = lambda race, time: None) -> Results:
    """Raises a Problem unless the stored results come out."""
    rows, is_old = replay.results.rows, replay.format < FORMAT
    if replay.order.count(TICK_CODE) > MOST_TICKS:
        raise Problem(translatable("This replay is too long to open."))
    try:
        entrants = [row.entrant for row in rows]
        race = (
            OldRace(replay, depths)
            if is_old
            else Race(replay.maze, depths, replay.settings, entrants, replay.seed)
        )
    except Refusal:
        raise Problem(_IMPOSSIBLE) from None
    watch(race, 0)
    _follow(replay, old_order(replay.order) if is_old else replay.order, race, watch)
    tied: dict[tuple[int | None, int], int] = {}
    for row in rows:
        racer = race.racers[row.entrant.seat]
        racer.hinted = row.hinted
        race.stop(racer, _stop_outcome(row))
        if racer.finish is not None:  # a finish that arrived late counted later than its stamp, never sooner
            racer.finish = max(racer.finish, row.time or 0)
            # In 0.1.0, late finishes with equal times shared a place whatever their stamps.
            racer.stamp = tied.setdefault((row.time, row.place), racer.stamp)
    results = race.results(replay.results.code)
    if is_old:  # teams were placed by rounded means
        results = replace(results, teams=replay.results.teams)
    is_late = race.limit is not None and any((row.time or 0) > race.limit for row in rows)
    if is_late or _by_seat(results) != _by_seat(replay.results):
        raise Problem(_IMPOSSIBLE)
    return replay.results


def _follow(replay: Replay, order: Iterable[int], race: Race, watch: Watcher) -> None:
    by_seat = sorted(
        zip(replay.results.rows, replay.steps, strict=True), key=lambda each: each[0].entrant.seat
    )
    racers, steps = list(race.racers.values()), [stamped(logged) for _, logged in by_seat]
    stands = iter(replay.stands)
    for code in order if replay.settings.is_live else _by_stamp([logged for _, logged in by_seat]):
        index, action = split_order_code(code)
        if code == TICK_CODE and race.next_tick is not None:
            race.tick()
        elif not 0 <= index < len(racers):
            raise Problem(_IMPOSSIBLE)
        elif action == STEP:
            _step(race, racers[index], next(steps[index], (-1, 0)))
        elif action == STOP and racers[index].is_racing:
            race.stop(racers[index], _stop_outcome(by_seat[index][0]))
        elif action in (GO_AWAY, COME_BACK):
            race.set_away(racers[index], action == GO_AWAY)
        elif action == STAND:
            if not race.stand(racers[index], next(stands, 0)):
                raise Problem(_IMPOSSIBLE)
        elif action == STOP or not race.use_trick(racers[index], action - USE):
            raise Problem(_IMPOSSIBLE)
        watch(race, race.field.time if replay.settings.is_live else racers[index].stamp)
    if any(next(rest, None) for rest in steps):
        raise Problem(_IMPOSSIBLE)


def _by_stamp(steps: list[list[int]]) -> Iterator[int]:
    """An order for mice that cannot affect each other, for which a replay holds none."""

    def codes(index: int) -> Iterator[tuple[int, int]]:
        return ((stamp, order_code(index, STEP)) for stamp, _ in stamped(steps[index]))

    return (code for _, code in merge(*map(codes, range(len(steps)))))


def _step(race: Race, racer: Racer, step: tuple[int, int]) -> None:
    stamp, direction = step
    if not race.step(racer, direction, stamp, stamp):
        raise Problem(
            translatable("This replay is impossible: step {number} of {name} breaks the rules."),
            number=len(racer.steps) + 1,
            name=racer.entrant.name,
        )


def _stop_outcome(row: Result) -> Outcome:
    """The outcome to pass to `Race.stop`. Never "finished": a mouse must get home by its steps."""
    return "timed_out" if row.outcome in ("finished", "racing") else row.outcome


def _by_seat(results: Results) -> object:
    """Equals may be listed in any order, but nobody after a worse place."""
    places = [row.place for row in results.rows]
    rows = {row.entrant.seat: row for row in results.rows}
    return results.shortest, places, rows, results.game, results.tricks, results.teams, results.plots
