"""Ratings by openskill's Plackett-Luce model, which takes any table size and shared places."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
# Shown on the familiar scale, where a newcomer has 1500.
START, POINTS_PER_MU = 1500, 30
CERTAIN_ENOUGH = 6.0


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def points(self) -> int:
        return round(START + (self.mu - _MODEL.mu) * POINTS_PER_MU)

    @property
    def provisional(self) -> bool:
        return self.sigma > CERTAIN_ENOUGH


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Skill(player.mu, player.sigma) for (player,) in rated]
