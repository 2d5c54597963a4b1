"""Finding puzzles: Expert plays Steadies, and a position is kept if its answer is beyond doubt."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from games.bots import expert, steady
from games.bots.chances import cost_of_a_life, lives_held
from games.bots.selfplay import play_out
from games.display.words.advice import can_explain
from games.engine import KNOCK, Rules, View, new_game, view_for
from games.engine.scoring import THIRTY_ONE
from games.engine.steps import Step
from games.learning.puzzles.collection import Puzzle, Theme
from games.review.advice import Advice, advise
from games.review.rollouts import second_opinion

SIZES = (2, 3, 4, 2, 3, 4, 5)
# In lives. The answer's lead over the next best move: clear, yet not so great as to be obvious.
LEAST_LEAD, MOST_LEAD = 0.13, 0.5
# Its lead over every other move in a quick look, and then in a fresh and longer one.
LOOKS = ((60, 0.03), (300, 0.1))


def make(count: int, seed: int) -> Iterator[Puzzle]:
    rng = Random(seed)
    return (_find(theme, rng) for theme in islice(cycle(Theme), count))


def _find(theme: Theme, rng: Random) -> Puzzle:
    while True:
        steps = _a_round(rng)
        turns = [at for at, step in enumerate(steps) if step.state.to_play == 0]
        for at in rng.sample(turns, len(turns)):
            view = view_for(steps[at].state, 0)
            advice = advise(view)
            if _suits(theme, view, advice) and _rollouts_agree(steps[: at + 1], advice, rng):
                return _puzzle(theme, steps[: at + 1], advice, rng)


def _a_round(rng: Random) -> list[Step]:
    """Up to its showdown or a new stock, which a puzzle has no way to record."""
    seats = rng.choice(SIZES)
    lives = tuple(rng.choice((1, 2, 3, 3)) for _ in range(seats))
    choosers = [expert.choose, *[steady.choose] * (seats - 1)]
    steps = []
    for step in play_out(new_game(Rules(), seats)._replace(lives=lives), choosers, rng):
        if step.state.to_play is None or step.new_stock:
            break
        steps.append(step)
    return steps


def _theme(view: View, advice: Advice) -> Theme:
    if view.draw:
        return Theme.THROW
    if view.knocker is not None:
        return Theme.LAST
    return Theme.KNOCK if KNOCK in (each.action for each in advice.choices[:2]) else Theme.TAKE


def _lead(advice: Advice) -> float:
    return advice.best.worth - advice.choices[1].worth


def _suits(theme: Theme, view: View, advice: Advice) -> bool:
    if _theme(view, advice) is not theme or advice.best.value == THIRTY_ONE:
        return False
    return LEAST_LEAD <= _lead(advice) <= MOST_LEAD and all(
        can_explain(view, advice, other) for other in advice.choices[1:]
    )


def _rollouts_agree(steps: Sequence[Step], advice: Advice, rng: Random) -> bool:
    state = steps[-1].state
    life = cost_of_a_life(lives_held(state.lives, state.rules), 0)
    for rollouts, lead in LOOKS:
        chances = second_opinion(steps, [each.actions for each in advice.choices], rollouts, rng)
        if chances is None or chances[0] - max(chances[1:]) < lead * life:
            return False
    return True


def _puzzle(theme: Theme, steps: Sequence[Step], advice: Advice, rng: Random) -> Puzzle:
    """Its difficulty is a guess: greater for a narrow lead, and if Steady would miss it."""
    state, best = steps[-1].state, advice.best.action
    assert state.round is not None
    missed = steady.choose(view_for(state, 0), rng) != best
    narrowness = (MOST_LEAD - _lead(advice)) / (MOST_LEAD - LEAST_LEAD)
    return Puzzle(
        theme,
        difficulty=10 * round(90 + 60 * narrowness + 35 * missed),
        lives=[lives or 0 for lives in state.lives],
        dealer=state.round.dealer,
        deck=" ".join(steps[0].deck),
        moves=[str(step.action) for step in steps[1:]],
        best=str(best),
    )
