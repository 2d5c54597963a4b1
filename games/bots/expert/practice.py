"""One round of practice through the engine itself, for programs written against 1.0.0.

Training plays thousands at once instead: see `batch/`.
"""

from random import Random
from typing import NamedTuple

from games.bots import steady
from games.bots.chances import chance, cost_of_a_life, lives_held, most_lives
from games.bots.expert import network
from games.bots.expert.learner import Learner
from games.bots.expert.options import Option, Output
from games.bots.expert.training import LIVES_HELD, RULES, SIZES, STEADY_SHARE, TRACE
from games.engine import Action, View, discard, new_game, view_for
from games.engine.scoring import losers
from games.engine.steps import shuffle_and_deal, shuffle_and_move


class Decision(NamedTuple):
    inputs: network.Floats
    output: int
    best: float  # the worth of the best option then
    explored: bool


class Practice:
    """One round at a table of random size and lives."""

    def __init__(self, rng: Random) -> None:
        (size,) = rng.choices(list(SIZES), list(SIZES.values()))
        self.rng = rng
        lives = rng.choices(list(LIVES_HELD), list(LIVES_HELD.values()), k=size)
        self.held = tuple(min(count, most_lives(size)) for count in lives)
        self.state = shuffle_and_deal(new_game(RULES, size, self.held), rng).state
        learners = [seat for seat in range(size) if not seat or rng.random() > STEADY_SHARE]
        self.decisions: dict[int, list[Decision]] = {seat: [] for seat in learners}

    def play(self, action: Action) -> None:
        assert self.state.to_play is not None
        self.state = shuffle_and_move(self.state, self.state.to_play, action, self.rng).state

    def next_view(self) -> View | None:
        """Of the next learner to decide; None when the round is over."""
        while (seat := self.state.to_play) is not None:
            view = view_for(self.state, seat)
            if seat in self.decisions:
                return view
            self.play(steady.choose(view, self.rng))
        return None

    def take(self, option: Option, decision: Decision) -> None:
        assert self.state.to_play is not None
        self.decisions[self.state.to_play].append(decision)
        self.play(option.action)
        if option.throw:
            self.play(discard(option.throw))

    def teach(self, learner: Learner) -> None:
        after = lives_held(self.state.lives, RULES)
        for seat, decisions in self.decisions.items():
            gain = chance(after, seat) - chance(self.held, seat)
            target = gain / cost_of_a_life(self.held, seat)
            if decisions and decisions[-1].output == Output.KNOCK:
                learner.remember(decisions[-1].inputs, Output.KNOCK_HOLDS, self._held(seat))
            for decision in reversed(decisions):
                learner.remember(decision.inputs, decision.output, target)
                trace = 0 if decision.explored else TRACE
                target = trace * target + (1 - trace) * decision.best

    def _held(self, knocker: int) -> bool:
        assert self.state.round is not None
        assert self.state.round.showdown is not None
        return knocker not in losers(self.state.round.showdown.values, knocker)
