"""Every decision of a game, set against the advice for it."""

from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from games.engine import Action, State, View, view_for
from games.engine.scoring import THIRTY_ONE
from games.engine.steps import Step
from games.review.advice import Advice, Choice, advise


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
    before: State | None = None
    known = iter(known)
    move = 0
    for step in steps:
        move = 0 if step.deck else move + 1
        if before and step.action and step.seat in seats:
            view = view_for(before, step.seat)
            advice = next(known, None) or advise(view)
            yield Judgement(view, move, advice, advice.choice(step.action))
        before = step.state
