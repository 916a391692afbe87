"""First to the granary."""

from mouserace.rules.field import Field
from mouserace.rules.games.game import Game
from mouserace.rules.racers import Racer

LEAD_PERCENT = 18


def lead_of(racer: Racer, steps: int, percent: int) -> int:
    """How many of `steps` a handicap spares a mouse. Each of its steps takes `percent` off what is left."""
    handicap = racer.entrant.handicap
    left: int = steps * (100 - percent) ** handicap // 100**handicap
    return steps - max(1, left)


class PlainRace(Game):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        leads = {racer: lead_of(racer, self.shortest, LEAD_PERCENT) for racer in field.racers.values()}
        route = field.depths.route(field.maze.start, max(leads.values()))
        for racer, lead in leads.items():
            racer.pose = route[lead]

    def to_go(self, racer: Racer) -> int:
        return self.field.steps_home(racer.pose)
