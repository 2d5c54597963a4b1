"""Bots playing whole games, and how sure a share of wins is."""

from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import NormalDist

from games.engine import Action, State, View, view_for
from games.engine.steps import Step, shuffle_and_deal, shuffle_and_move

Chooser = Callable[[View, Random], Action]


def play_out(state: State, choosers: Sequence[Chooser], rng: Random) -> Iterator[Step]:
    """Every step from here to the end of the game. `choosers` run by seat."""
    while not state.over:
        seat = state.to_play
        if seat is None:
            step = shuffle_and_deal(state, rng)
        else:
            step = shuffle_and_move(state, seat, choosers[seat](view_for(state, seat), rng), rng)
        yield step
        state = step.state


Z_95 = NormalDist().inv_cdf(0.975)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval."""
    centre = wins + Z_95**2 / 2
    reach = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    scale = games + Z_95**2
    return max(0.0, (centre - reach) / scale), min(1.0, (centre + reach) / scale)
