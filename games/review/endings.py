"""Games that a resignation or the clock cut short."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from games.engine import State
from games.engine.steps import Step
from games.review.summary import chances


class Cause(StrEnum):
    RESIGNED = "resigned"
    OTHERS_RESIGNED = "others_resigned"
    TIME = "time"


class Cut(NamedTuple):
    """Where the cards stopped deciding one seat's game."""

    cause: Cause
    rounds: int  # played to their showdown before it
    chance: float  # of winning, on the lives left then


def as_played(steps: Iterable[Step]) -> list[Step]:
    """Without a last round in which nobody played, because a resignation ended the game.

    A record keeps a resignation inside a round, so one is dealt for someone who resigns at a
    showdown. Here the resignation follows that showdown instead.
    """
    *earlier, last = steps
    dealt = last.state.round
    if not (earlier and last.deck and last.state.over and dealt and not dealt.showdown):
        return [*earlier, last]
    shown = earlier[-1].state.round
    assert shown is not None
    return [*earlier, Step(last.state._replace(round=shown._replace(resigned=dealt.resigned)))]


def cut_short(steps: Sequence[Step], seat: int) -> Cut | None:
    """None if this seat played until it won or lost its last life. Takes the record's steps."""
    final = steps[-1].state
    before = State(final.rules, final.start_lives, final.start_lives, (None,) * len(final.lives))
    rounds = 0
    for state in (step.state for step in steps):
        assert state.round is not None
        if seat in state.round.resigned:
            return Cut(Cause.RESIGNED, rounds, chances(before)[seat])
        if state.stopped:
            return Cut(Cause.TIME, rounds, chances(before)[seat])
        if state.over and not state.round.showdown:
            return Cut(Cause.OTHERS_RESIGNED, rounds, chances(before)[seat])
        if state.lives[seat] is None:
            break
        if state.round.showdown:
            before, rounds = state, state.round.number
    return None
