"""Self-play Q(λ) on single rounds, rewarded by the change in the chance of winning the game."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from games.bots import steady
from games.bots.chances import chance, cost_of_a_life, lives_held, most_lives
from games.bots.expert import network
from games.bots.expert.learner import Learner
from games.bots.expert.options import Option, Output, options_for, sensible
from games.engine import Action, Rules, View, discard, new_game, view_for
from games.engine.scoring import losers
from games.engine.steps import shuffle_and_deal, shuffle_and_move

TABLES = 192  # played side by side, so that the network answers them in one go
TRACE = 0.4
EXPLORING = 0.08, 0.025  # at the start and at the end
LEARNING_RATE = 1e-3, 3e-5
STEADY_SHARE = 0.3  # of seats, so that it meets more than its own style
SIZES = {2: 36, 3: 20, 4: 22, 5: 8, 6: 6, 7: 3, 8: 2, 9: 3}
LIVES_HELD = {1: 22, 2: 24, 3: 24, 4: 26, 5: 3, 6: 1}
RULES = Rules(free_ride=False)  # so that lives and lives held are the same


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


def train(rounds: int, seed: int) -> Iterator[tuple[int, network.Weights]]:
    """Yields the rounds played and the weights so far, every few dozen rounds."""
    rng, learner = Random(seed), Learner(seed)
    tables = [Practice(rng) for _ in range(TABLES)]
    played = 0
    while played < rounds:
        views = []
        for at in range(TABLES):
            while (view := tables[at].next_view()) is None:
                tables[at].teach(learner)
                tables[at], played = Practice(rng), played + 1
            views.append(view)
        progress = min(1, played / rounds)
        _decide(tables, views, learner.weights, _between(EXPLORING, progress), rng)
        learner.catch_up(_between(LEARNING_RATE, progress))
        yield played, learner.average


def _between(ends: tuple[float, float], progress: float) -> float:
    return float(ends[0] * (ends[1] / ends[0]) ** progress)


def _decide(
    tables: list[Practice], views: list[View], weights: network.Weights, explore: float, rng: Random
) -> None:
    choices = [options_for(view) for view in views]
    everything = [option for options in choices for option in options]
    inputs = network.inputs_for(everything)
    worths = network.worths(weights, everything, inputs)
    start = 0
    for table, view, options in zip(tables, views, choices, strict=True):
        rows = range(start, start + len(options))
        allowed = sensible(view, options)
        best = max((row for row in rows if everything[row] in allowed), key=worths.__getitem__)
        row = rng.choice(rows) if rng.random() < explore else best
        option = everything[row]
        table.take(option, Decision(inputs[row].copy(), option.output, worths[best], row != best))
        start = rows.stop
