"""Ratings by openskill's Bradley-Terry model: a win, tie or loss against each opponent."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryPart

from games.engine.rules import MAX_SEATS

# Chosen by benchmarks/ratings.py. The usual window compares only neighbours in the finishing
# order, so at a large table two who tie would move differently.
_MODEL = BradleyTerryPart(window_size=MAX_SEATS - 1)
# Shown on the familiar scale, where a newcomer has 1500.
START, POINTS_PER_MU = 1500, 30
CERTAIN_ENOUGH = 6.0
LISTED_FROM = 5  # rated games, on the leaderboard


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
