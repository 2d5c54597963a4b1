"""Is the review's advice right? python -m benchmarks.review marks, calibration or knocks"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, pairwise
from random import Random

from games.bots import expert, novice, steady
from games.bots.selfplay import Chooser, play_out, wilson_interval
from games.engine import KNOCK, Rules, State, new_game, view_for
from games.engine.scoring import losers
from games.engine.steps import Step
from games.review.advice import advise
from games.review.judging import Mark, judge
from games.review.rollouts import second_opinion

SIZES = (2, 3, 4, 5, 6, 2, 4)
LEAST_IN_A_BAND = 200


def marks(wanted: int, rollouts: int, rng: Random) -> Iterator[str]:
    """Novice plays Steady, and each of its mistakes and blunders gets a second opinion."""
    seen: Counter[Mark] = Counter()
    agreed = checked = skipped = 0
    for size in cycle(SIZES):
        steps = _game([novice.choose, *[steady.choose] * (size - 1)], rng)
        deals = [at for at, step in enumerate(steps) if step.deck]
        for each in judge(steps, [0]):
            seen[each.mark] += 1
            if each.mark in (Mark.MISTAKE, Mark.BLUNDER):
                deal = deals[each.view.round_number - 1]
                moves = each.advice.best.actions, each.played.actions
                opinion = second_opinion(steps[deal : deal + each.move], moves, rollouts, rng)
                skipped += opinion is None
                checked += opinion is not None
                agreed += opinion is not None and opinion[0] > opinion[1]
        if checked >= wanted:
            break
    low, high = wilson_interval(agreed, checked)
    share = f"{agreed / checked:.1%} ({low:.1%} to {high:.1%})"
    yield f"Rollouts agree with {agreed} of {checked}: {share}"
    yield f"Left out, since no hidden hands could be found: {skipped}"
    yield _shares("Novice", seen)
    games = (_game([steady.choose] * size, rng) for size in SIZES * 10)
    yield _shares("Steady", Counter(each.mark for steps in games for each in judge(steps, [0])))


def calibration(games: int, rng: Random) -> Iterator[str]:
    """The chances assume equal players, so Expert plays Expert."""
    winning: list[tuple[float, bool]] = []
    holding: list[tuple[float, bool]] = []
    for size in islice(cycle(SIZES), games):
        steps = _game([expert.choose] * size, rng)
        for each in judge(steps, [0, 1]):
            winning.append((each.played.chance, steps[-1].state.places[each.view.seat or 0] == 1))
        holding += _knocks(steps, [0, 1])
    yield from _bands("Chance of winning", winning)
    yield from _bands("A knock holds", holding)


def knocks(games: int, rng: Random) -> Iterator[str]:
    """Expert seldom knocks on a poor hand, so the low chances need Novice's knocks."""
    sizes = islice(cycle(SIZES), games)
    played = (_game([novice.choose, *[expert.choose] * (size - 1)], rng) for size in sizes)
    yield from _bands("A knock holds", [each for steps in played for each in _knocks(steps, [0])])


def _knocks(steps: Sequence[Step], seats: Sequence[int]) -> Iterator[tuple[float, bool]]:
    ends = {step.state.round.number: step.state for step in steps if step.state.round}
    for before, step in pairwise(steps):
        if step.action == KNOCK and step.seat is not None and step.seat in seats:
            view = view_for(before.state, step.seat)
            yield advise(view).knock_holds or 0, _held(ends[view.round_number], step.seat)


def _game(choosers: Sequence[Chooser], rng: Random) -> list[Step]:
    return list(play_out(new_game(Rules(), len(choosers)), choosers, rng))


def _held(state: State, knocker: int) -> bool:
    assert state.round is not None
    assert state.round.showdown is not None
    return knocker not in losers(state.round.showdown.values, knocker)


def _shares(who: str, seen: Counter[Mark]) -> str:
    shares = ", ".join(f"{mark} {seen[mark] / seen.total():.1%}" for mark in Mark)
    return f"{who}'s {seen.total():,} decisions: {shares}"


def _bands(title: str, forecasts: Sequence[tuple[float, bool]]) -> Iterator[str]:
    bands = defaultdict(list)
    for stated, happened in forecasts:
        bands[min(9, int(stated * 10))].append((stated, happened))
    yield f"{title}: stated, happened, gap in points, cases"
    for _, band in sorted(bands.items()):
        said, did = (sum(column) / len(band) for column in zip(*band, strict=True))
        few = "" if len(band) >= LEAST_IN_A_BAND else "  (too few to judge)"
        yield f"  {said:6.1%} {did:6.1%} {100 * (did - said):+5.1f} {len(band):7,}{few}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=("marks", "calibration", "knocks"))
    parser.add_argument("--decisions", type=int, default=500)
    parser.add_argument("--rollouts", type=int, default=200)
    parser.add_argument("--games", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=31)
    options = parser.parse_args()
    rng = Random(options.seed)
    if options.check == "marks":
        lines = marks(options.decisions, options.rollouts, rng)
    else:
        lines = (knocks if options.check == "knocks" else calibration)(options.games, rng)
    sys.stdout.writelines(f"{line}\n" for line in lines)


if __name__ == "__main__":
    main()
