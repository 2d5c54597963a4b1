"""What a game's judgements add up to."""

import math
from collections.abc import Iterable, Sequence

from games.bots.chances import chance, lives_held
from games.engine import State
from games.engine.steps import Step
from games.review.judging import Judgement

# The loss, in lives, at which a decision scores 37 out of 100.
ACCURACY_SCALE = 0.15


def accuracy(judgements: Sequence[Judgement]) -> float | None:
    """From 0 to 100: the mean score of the decisions."""
    scores = [100 * math.exp(-each.loss / ACCURACY_SCALE) for each in judgements]
    return sum(scores) / len(scores) if scores else None


def costliest(judgements: Sequence[Judgement], most: int = 3) -> list[Judgement]:
    marked = (each for each in judgements if each.marked)
    return sorted(marked, key=lambda each: each.cost, reverse=True)[:most]


def chances(state: State) -> list[float]:
    """By seat, from the lives alone. Those who share a win share its chance."""
    if state.over:
        return [(place == 1) / state.places.count(1) for place in state.places]
    held = lives_held(state.lives, state.rules)
    return [chance(held, seat) for seat in range(len(held))]


def chances_by_round(steps: Iterable[Step]) -> list[list[float]]:
    """At the start, then after each round."""
    ends = {step.state.round.number: step.state for step in steps if step.state.round}
    first = ends[1]
    start = State(first.rules, first.start_lives, first.start_lives, (None,) * len(first.lives))
    return [chances(state) for state in (start, *ends.values())]


def luck(by_round: Sequence[Sequence[float]], seat: int, judgements: Sequence[Judgement]) -> float:
    """The change in this seat's chance that its own decisions do not explain.

    That is the cards, and whatever the other players gave away.
    """
    return by_round[-1][seat] - by_round[0][seat] + sum(each.cost for each in judgements)
