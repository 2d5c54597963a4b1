"""Is a bot with one planted flaw told that flaw first? python -m benchmarks.insights"""

import argparse
from collections.abc import Callable
from itertools import cycle, islice
from random import Random

from games.bots import expert, steady
from games.bots.selfplay import Chooser, play_out
from games.engine import (
    KNOCK,
    PILE,
    STAND,
    STOCK,
    Action,
    Rules,
    View,
    discard,
    hand_value,
    new_game,
)
from games.engine.cards import POINTS, without
from games.review import habits
from games.review.habits import Habit
from games.review.judging import judge

SIZES = (2, 3, 4)
HOW_OFTEN = 0.35  # that the flaw shows, when it has the chance

# Given the view and Expert's move. None leaves that move alone. None of them asks the review.
Flaw = Callable[[View, Action], Action | None]


def _knocks_on_little(view: View, sound: Action) -> Action | None:
    return KNOCK if KNOCK in view.legal and 15 <= hand_value(view.hand, view.rules) <= 21 else None


def _grabs_big_cards(view: View, sound: Action) -> Action | None:
    return PILE if sound == STOCK and view.knocker is None and POINTS[view.pile[-1]] >= 9 else None


def _throws_the_smallest(view: View, sound: Action) -> Action | None:
    smallest = discard(min(view.hand, key=POINTS.__getitem__))
    return smallest if smallest in view.legal else None


def _throws_the_biggest_spare(view: View, sound: Action) -> Action | None:
    if sound.card is None:
        return None
    cards = [action.card for action in view.legal if action.card]
    left = {card: hand_value(without(view.hand, card), view.rules) for card in cards}
    return discard(max(cards, key=lambda card: (left[card], POINTS[card])))


FLAWS: dict[Habit, Flaw] = {
    Habit.KNOCKS_EARLY: _knocks_on_little,
    Habit.KNOCKS_LATE: lambda view, sound: STOCK if sound == KNOCK else None,
    Habit.GRABS: _grabs_big_cards,
    Habit.OVERLOOKS: lambda view, sound: STOCK if sound == PILE and view.knocker is None else None,
    Habit.THROWS_POINTS: _throws_the_smallest,
    Habit.THROWS_BADLY: _throws_the_biggest_spare,
    Habit.LAST_TURN: lambda view, sound: STAND if STAND in view.legal else None,
}


def flawed(flaw: Flaw) -> Chooser:
    def choose(view: View, rng: Random) -> Action:
        sound = expert.choose(view, rng)
        return (rng.random() < HOW_OFTEN and flaw(view, sound)) or sound

    return choose


def told(chooser: Chooser, games: int, rng: Random) -> list[Habit]:
    played = []
    for seats in islice(cycle(SIZES), games):
        steps = play_out(new_game(Rules(), seats), [chooser, *[steady.choose] * (seats - 1)], rng)
        played.append(habits.Played(seats, habits.count(judge(steps, [0]))))
    return [each.habit for each in habits.insights(played)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--games", type=int, default=30)
    options, rng = parser.parse_args(), Random(31)
    for habit, flaw in FLAWS.items():
        runs = [told(flawed(flaw), options.games, rng) for _ in range(options.runs)]
        first, nothing = sum(run[:1] == [habit] for run in runs), runs.count([])
        print(f"{habit}: told first in {first} of {len(runs)}, nothing in {nothing}", flush=True)
    runs = [told(expert.choose, options.games, rng) for _ in range(options.runs)]
    print(f"Expert: told nothing in {runs.count([])} of {len(runs)}")


if __name__ == "__main__":
    main()
