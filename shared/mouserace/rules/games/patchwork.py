"""A race through plots that the players have built, for points: for speed, and for holding the others up."""

from statistics import fmean

from mouserace.mazes.pieces import square_of
from mouserace.mazes.quilt import plots_of
from mouserace.rules.clock import SECOND
from mouserace.rules.field import Field
from mouserace.rules.games.plain_race import PlainRace
from mouserace.rules.placing import PlotResult, Tally, placed
from mouserace.rules.racers import Racer, stamped

LONGEST_THOUGHT = 5 * SECOND
"""A mouse that stands for longer has dozed off, which is no credit to the plot."""


class Patchwork(PlainRace):
    is_built = True

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self._plots = plots_of(field.maze)
        self._plot_at = {
            square: number
            for number, plot in enumerate(self._plots, start=1)
            for square in (plot.way_in, *plot.squares(field.maze.cols))
        }

    def tally(self) -> Tally:
        """The quickest mouse and the trickiest plot each earn a point for every player."""
        racers = list(self.field.racers.values())
        lost = self._time_lost(racers)
        built = {racer.entrant.plot for racer in racers} & {plot for plot in lost if lost[plot]}
        worth = {
            plot: -(-len(racers) * (len(built) + 1 - place) // len(built))
            for place, plot in placed(built, lambda plot: (-lost[plot],))
        }
        scores = {
            racer: (len(racers) + 1 - place) * bool(racer.steps) + worth.get(racer.entrant.plot, 0)
            for place, racer in placed(racers, self.rank)
        }
        plots = [
            PlotResult(plot.corner, plot.side, lost[number], worth.get(number, 0))
            for number, plot in enumerate(self._plots, start=1)
        ]
        return Tally(scores, plots)

    def _time_lost(self, racers: list[Racer]) -> dict[int, int]:
        """By plot: how much longer than a straight run those who did not make it spent there, on average."""
        losses: dict[int, list[int]] = {number: [] for number in range(1, len(self._plots) + 1)}
        for racer in racers:
            spent, before = dict[int, int](), 0
            for pose, (stamp, _) in zip(racer.trail, stamped(racer.steps), strict=True):
                if plot := self._plot_at.get(square_of(pose)):
                    spent[plot] = spent.get(plot, 0) + min(stamp - before, LONGEST_THOUGHT)
                before = stamp
            for plot in spent.keys() - {racer.entrant.plot}:
                losses[plot].append(max(0, spent[plot] - self._plots[plot - 1].side * self.field.pace))
        return {plot: round(fmean(each)) if each else 0 for plot, each in losses.items()}
