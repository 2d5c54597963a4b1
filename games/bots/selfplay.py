"""Bots playing on by themselves, with no database and no pauses."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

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
