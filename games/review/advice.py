"""The options in one position, best first, each with its chance of winning the game."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from games.bots.chances import chance, cost_of_a_life, gain_from_31, lives_held
from games.bots.expert import SHADE, explicable, weigh
from games.bots.expert.options import Option, Output, options_for, sensible
from games.bots.facts import next_to_play
from games.engine import KNOCK, STAND, STOCK, Action, Card, Rules, State, Value, View, discard
from games.engine.scoring import THIRTY_ONE

MOST_SEATS_CHECKED = 6  # by benchmarks/review.py

Weighed = list[tuple[float, Option]]


class Choice(NamedTuple):
    action: Action
    throw: Card | None  # the best discard after taking the pile's card
    value: Value  # of the hand afterwards; for the stock, beforehand
    worth: float  # in lives: -1 is as bad as losing one for certain
    chance: float  # of winning the game

    @property
    def actions(self) -> list[Action]:
        return [self.action, *([discard(self.throw)] if self.throw else [])]


class Advice(NamedTuple):
    choices: list[Choice]  # one for each legal action
    knock_holds: float | None  # how often a knock now would; None if it is not legal

    @property
    def best(self) -> Choice:
        return self.choices[0]

    def choice(self, action: Action) -> Choice:
        return next(choice for choice in self.choices if choice.action == action)


def advise(view: View) -> Advice:
    return advise_each([view])[0]


def advise_each(views: Sequence[View]) -> list[Advice]:
    """The network is asked once, which costs far less than once for each."""
    options = [options_for(view) for view in views]
    questions = [
        each + [o._replace(output=Output.KNOCK_HOLDS) for o in each if o.action == KNOCK]
        for each in options
    ]
    answers = iter(weigh([*chain.from_iterable(questions)]) if views else ())
    return [
        _advice(view, own, _levelled(asked, islice(answers, len(asked))))
        for view, own, asked in zip(views, options, questions, strict=True)
    ]


def _levelled(options: list[Option], answers: Iterable[float]) -> list[float]:
    """Rounding differs from row to row, and must not part options that are alike."""
    first: dict[tuple[int, ...], float] = {}
    return [
        first.setdefault((option.output, *option.features), answer)
        for option, answer in zip(options, answers, strict=True)
    ]


@lru_cache(maxsize=4096)
def _stakes(held: tuple[int, ...], seat: int) -> tuple[float, float, float]:
    """The chance of winning, what a life costs of it, and what a 31 is worth in lives."""
    life = cost_of_a_life(held, seat)
    return chance(held, seat), life, gain_from_31(held, seat) / life


def _advice(view: View, options: list[Option], answers: list[float]) -> Advice:
    assert view.seat is not None
    worths = explicable(view, options, answers)
    now, life, most = _stakes(lives_held(view.lives, view.rules), view.seat)
    # The rules say exactly what a 31 is worth, and nothing can be worth more.
    weighed = [
        (most if option.value == THIRTY_ONE else min(worth, most - SHADE), option)
        for option, worth in zip(options, worths, strict=False)
    ]
    if view.knocker is not None:
        weighed = _after_a_knock(view, weighed)
    choices: dict[Action, Choice] = {}
    for worth, option in sorted(weighed, key=lambda pair: -pair[0]):
        winning = _probability(now + life * worth)
        choices.setdefault(
            option.action, Choice(option.action, option.throw, option.value, worth, winning)
        )
    holds = _probability(worths[-1]) if KNOCK in view.legal else None
    return Advice(list(choices.values()), holds)


def _after_a_knock(view: View, weighed: Weighed) -> Weighed:
    """With no turn to come, the rules settle some comparisons better than the network does."""
    if next_to_play(view) is None:  # the discard reaches nobody, so only the value counts
        ends = [(w, o.value) for w, o in weighed if o.action != STOCK]
        weighed = [
            (w if o.action == STOCK else max(w for w, value in ends if value == o.value), o)
            for w, o in weighed
        ]
    sound = sensible(view, [option for _, option in weighed])
    ceiling = max(w for w, o in weighed if o in sound) - SHADE
    weighed = [(w if o in sound else min(w, ceiling), o) for w, o in weighed]
    # A card drawn can always be thrown again, so standing never beats the stock.
    drawing = next((w for w, o in weighed if o.action == STOCK), 0)
    return [(min(w, drawing) if o.action == STAND else w, o) for w, o in weighed]


def approximate(game: State | View) -> bool:
    """Whether the game lies outside what the advice has been checked against."""
    handicap = set(game.start_lives) != {game.rules.lives}
    return game.rules != Rules() or handicap or len(game.start_lives) > MOST_SEATS_CHECKED


def _probability(estimate: float) -> float:
    return max(0.0, min(estimate, 1.0))
