"""One player's running totals. A game is added once, so reading them costs nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from games.engine import Why
from games.engine.scoring import THIRTY_ONE

# Beside the engine's reasons for losing a life: a hand that the player did not make.
STAND_IN = "stand_in"


class HandPlayed(NamedTuple):
    cards: str
    value: float
    knocked: bool
    held: bool  # it was not the lowest alone, and nobody had 31
    lives_lost: int
    why: str
    lives_left: int | None
    own: bool  # the player, not the stand-in, made its last turn


@dataclass
class Tally:
    """Stored as JSON, so every key is text."""

    games_by_size: dict[str, int] = field(default_factory=dict)
    wins_by_size: dict[str, int] = field(default_factory=dict)
    place_total: int = 0
    streak: int = 0
    best_streak: int = 0
    hands: int = 0
    thirty_ones: int = 0
    trips: int = 0
    knocks_by_value: dict[str, int] = field(default_factory=dict)
    held_by_value: dict[str, int] = field(default_factory=dict)
    lives_lost_by_why: dict[str, int] = field(default_factory=dict)
    free_rides: int = 0
    comebacks: int = 0

    @property
    def games(self) -> int:
        return sum(self.games_by_size.values())

    @property
    def wins(self) -> int:
        return sum(self.wins_by_size.values())

    @property
    def par(self) -> float:
        """The wins that an average player would have had at these tables."""
        return sum(games / int(size) for size, games in self.games_by_size.items())

    @property
    def mean_place(self) -> float:
        return self.place_total / self.games

    @property
    def par_place(self) -> float:
        seats = sum(games * int(size) for size, games in self.games_by_size.items())
        return (seats / self.games + 1) / 2

    @property
    def knocks(self) -> int:
        return sum(self.knocks_by_value.values())

    @property
    def knocks_held(self) -> int:
        return sum(self.held_by_value.values())

    @property
    def lives_lost(self) -> int:
        return sum(self.lives_lost_by_why.values())

    def add_game(self, size: int, place: int, hands: Iterable[HandPlayed]) -> None:
        won, rode = place == 1, False
        _count(self.games_by_size, size)
        _count(self.wins_by_size, size, won)
        self.place_total += place
        self._extend_streak(won=won)
        for hand in hands:
            self._add_hand(hand)
            rode = rode or hand.lives_left == 0
        self.free_rides += rode
        self.comebacks += rode and won

    def add(self, other: "Tally", times: int = 1) -> None:
        """With -1, takes it away. Streaks cannot be added, so call `count_streaks` afterwards."""
        for name, theirs in vars(other).items():
            if isinstance(theirs, dict):
                for key, amount in theirs.items():
                    _count(vars(self)[name], key, amount * times)
            else:
                vars(self)[name] += theirs * times
        for value in [value for value, knocks in self.knocks_by_value.items() if not knocks]:
            del self.knocks_by_value[value], self.held_by_value[value]
        self.lives_lost_by_why = {why: lost for why, lost in self.lives_lost_by_why.items() if lost}

    def count_streaks(self, places: Iterable[int]) -> None:
        """From every game's place, the oldest first."""
        self.streak = self.best_streak = 0
        for place in places:
            self._extend_streak(won=place == 1)

    def _extend_streak(self, *, won: bool) -> None:
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)

    def _add_hand(self, hand: HandPlayed) -> None:
        if hand.lives_lost:
            _count(self.lives_lost_by_why, Why(hand.why) if hand.own else STAND_IN, hand.lives_lost)
        if not hand.own:
            return
        self.hands += 1
        self.thirty_ones += hand.value == THIRTY_ONE
        self.trips += len({card[0] for card in hand.cards.split()}) == 1
        if hand.knocked:
            _count(self.knocks_by_value, int(hand.value))
            _count(self.held_by_value, int(hand.value), hand.held)


def _count(counts: dict[str, int], key: object, amount: int = 1) -> None:
    counts[str(key)] = counts.get(str(key), 0) + amount
