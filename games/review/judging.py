"""Every decision of a game, set against the advice for it."""

from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from games.engine import Action, State, View, view_for
from games.engine.scoring import THIRTY_ONE
from games.engine.steps import Step
from games.review.advice import Advice, Choice, advise_each

AT_ONCE = 32  # decisions


class Mark(StrEnum):
    BEST = "best"
    CLOSE = "close"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# In lives, not chance of winning: the network's own error is about the same share of a life
# at every score, so this is what says that a loss is clear.
CLEAR_LOSS = 0.1
LEAST_LOSS = ((Mark.BLUNDER, 0.5), (Mark.MISTAKE, 0.22), (Mark.INACCURACY, CLEAR_LOSS))


class Judgement(NamedTuple):
    view: View  # as the player had it
    move: int  # within the round, from 1
    advice: Advice
    played: Choice

    @property
    def loss(self) -> float:
        return self.advice.best.worth - self.played.worth

    @property
    def cost(self) -> float:
        """In chance of winning the game."""
        return self.advice.best.chance - self.played.chance

    @property
    def mark(self) -> Mark:
        if self.loss <= 0:
            return Mark.BEST
        if self.advice.best.value == THIRTY_ONE:  # a certain win of the round was passed up
            return Mark.BLUNDER
        return next((mark for mark, least in LEAST_LOSS if self.loss >= least), Mark.CLOSE)

    @property
    def marked(self) -> bool:
        return self.mark not in (Mark.BEST, Mark.CLOSE)

    def instead(self, action: Action) -> "Judgement":
        return self._replace(played=self.advice.choice(action))


def judge(
    steps: Iterable[Step], seats: Collection[int], known: Iterable[Advice] = ()
) -> Iterator[Judgement]:
    """`known` is the advice for each of those seats' moves, if it has been worked out before."""
    known, decisions = iter(known), _decisions(steps, seats)
    while some := list(islice(decisions, AT_ONCE)):
        advised = list(islice(known, len(some)))
        advised += advise_each([view for view, _, _ in some[len(advised) :]])
        for (view, move, action), advice in zip(some, advised, strict=True):
            yield Judgement(view, move, advice, advice.choice(action))


def _decisions(steps: Iterable[Step], seats: Collection[int]) -> Iterator[tuple[View, int, Action]]:
    before: State | None = None
    move = 0
    for step in steps:
        move = 0 if step.deck else move + 1
        if before and step.action and step.seat in seats:
            yield view_for(before, step.seat), move, step.action
        before = step.state
