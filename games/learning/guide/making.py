"""Working out the guide: each figure is the one that loses least against the review's advice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, cycle, islice
from random import Random
from typing import NamedTuple

from games.bots import expert, steady
from games.bots.facts import next_to_play
from games.bots.selfplay import play_out
from games.engine import KNOCK, PILE, STOCK, Action, Rules, View, new_game, view_for
from games.engine.scoring import THIRTY_ONE
from games.learning import guide
from games.review.advice import advise

TABLE_SIZES = (2, 2, 3, 3, 4, 4, 5, 6)
MOST_POINTS = 12
# A strong hand often does as well by waiting, but only if a knock follows later. So a rule of
# thumb counts a knock as right unless it loses more than this, in lives.
KNOCK_ALLOWANCE = 0.03

# A hand's value or a gain, and the lives saved there by acting rather than not.
Saving = tuple[float, float]


class Knock(NamedTuple):
    value: float
    gain: float  # by the pile's card
    over_playing_on: float
    over_taking: float


class _Notes:
    def __init__(self) -> None:
        self.knocks: dict[tuple[int, int, int], list[Knock]] = defaultdict(list)
        self.takes: dict[tuple[bool, int], list[Saving]] = defaultdict(list)
        self.pairs: list[Saving] = []
        self.discards: dict[tuple[int, int], list[bool]] = defaultdict(list)

    def note_turn(self, view: View) -> None:
        value, gain = guide.value_and_gain(view)
        if value + gain == THIRTY_ONE:
            return
        worth = {each.action: each.worth for each in advise(view).choices}
        if KNOCK in worth:
            leads = worth[KNOCK] - max(worth[PILE], worth[STOCK]), worth[KNOCK] - worth[PILE]
            self.knocks[guide.knock_cell(view)].append(Knock(value, gain, *leads))
        if max(worth, key=worth.__getitem__) != KNOCK:
            cell = view.knocker is not None, guide.band(guide.HANDS, value)
            self.takes[cell].append((gain, worth[PILE] - worth[STOCK]))

    def note_discard(self, view: View) -> None:
        choices = advise(view).choices
        pairs = [each for each in choices if guide.keeps_a_pair(view, each.action.card or "")]
        most = max(choices, key=lambda each: each.value)
        if pairs and most not in pairs and most.value < THIRTY_ONE:
            pair = max(pairs, key=lambda each: each.value)
            self.pairs.append((most.value - pair.value, most.worth - pair.worth))

    def knock_with(self, cell: tuple[int, int, int]) -> list[int]:
        """A range, since a very strong hand may do better by waiting for 31."""
        totals = _totals((k.value, k.over_playing_on + KNOCK_ALLOWANCE) for k in self.knocks[cell])
        ranges = [[], *map(list, combinations(range(THIRTY_ONE - 1, 1, -1), 2))]
        return max(
            (ends[::-1] for ends in ranges),
            key=lambda ends: sum(totals[value] for value in totals if guide.within(ends, value)),
        )

    def take_instead(self) -> int:
        ends = {cell: self.knock_with(cell) for cell in list(self.knocks)}
        due = (k for cell in ends for k in self.knocks[cell] if guide.within(ends[cell], k.value))
        return _least(((each.gain, -each.over_taking) for each in due), MOST_POINTS)

    def take_from(self, *, last_turn: bool) -> list[int]:
        return [_least(self.takes[last_turn, at], MOST_POINTS) for at in range(len(guide.HANDS))]

    def figures(self, rounds: int) -> guide.Figures:
        sizes, turns, cards = (range(len(each)) for each in (guide.SIZES, guide.TURNS, guide.CARDS))
        return guide.Figures(
            rounds,
            [[[self.knock_with((t, s, at)) for at in turns] for s in sizes] for t in (0, 1)],
            self.take_instead(),
            self.take_from(last_turn=False),
            self.take_from(last_turn=True),
            _least(self.pairs, MOST_POINTS),
            [[_per_cent(self.discards[shown, at]) for at in cards] for shown in range(3)],
        )


def make(rounds: int, seed: int) -> guide.Figures:
    rng, notes = Random(seed), _Notes()
    for seats in islice(cycle(TABLE_SIZES), rounds):
        offered = None
        for view, action in _a_round(seats, rng):
            if action.card:
                notes.note_discard(view)
                seen = next_to_play(view) is not None
                offered = guide.kind_of_discard(view, action.card) if seen else None
                continue
            notes.note_turn(view)
            if offered:
                notes.discards[offered].append(action == PILE)
            offered = None
    return notes.figures(rounds)


def _a_round(seats: int, rng: Random) -> Iterator[tuple[View, Action]]:
    """Between Experts and Steadies."""
    choosers = rng.choices([expert.choose, steady.choose], k=seats)
    before = new_game(Rules(), seats)
    for step in play_out(before, choosers, rng):
        if step.action:
            yield view_for(before, step.seat), step.action
        if step.state.to_play is None:
            return
        before = step.state


def _totals(savings: Iterable[Saving]) -> dict[float, float]:
    totals: dict[float, float] = defaultdict(float)
    for number, saved in savings:
        totals[number] += saved
    return totals


def _least(savings: Iterable[Saving], most: int) -> int:
    """The number from which always to act. Of two that do as well, the higher."""
    totals = _totals(savings)
    return max(
        range(most, 0, -1),
        key=lambda least: sum(saved for number, saved in totals.items() if number >= least),
    )


def _per_cent(happened: list[bool]) -> int:
    return round(100 * sum(happened) / max(1, len(happened)))
