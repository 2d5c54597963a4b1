"""One round at each of many tables. Seat 0 plays first, and an empty stock ends the round."""

import numpy as np

from games.bots.expert.batch.hands import CARDS, KEPT, NONE, POINTS, SUIT, Array, every_hand
from games.engine.rules import MAX_SEATS_ONE_DECK
from games.engine.scoring import THIRTY_ONE

SEATS = np.arange(MAX_SEATS_ONE_DECK)
# How a turn begins. 0, 1 and 2 take the pile's card, and throw that card of the hand.
STOCK, KNOCK, STAND = 3, 4, 5


class Seen:
    """As `features.Rival`, by table and seat."""

    def __init__(self, tables: int) -> None:
        def zeros(*more: int) -> Array:
            return np.zeros((tables, len(SEATS), *more), np.intp)

        self.turns, self.pickups, self.quiet, self.refused = zeros(), zeros(), zeros(), zeros()
        self.threw, self.best_thrown, self.outgrown = zeros(), zeros(), zeros()
        self.suit = zeros() + NONE
        self.shunned = zeros(4).astype(bool)  # by suit
        self.known = zeros(3).astype(bool)  # by place in the hand

    def note_start(self, rows: Array, seats: Array, offered: Array, took: Array) -> None:
        at = rows, seats
        matters = (self.suit[at] == NONE) | (self.suit[at] == SUIT[offered])
        self.turns[at] += 1
        self.pickups[at] += took
        self.quiet[at] = ~took * (self.quiet[at] + 1)
        self.refused[at] = ~took * np.maximum(self.refused[at], matters * POINTS[offered])
        self.suit[at] = np.where(took, SUIT[offered], self.suit[at])

    def note_throw(self, rows: Array, seats: Array, thrown: Array) -> None:
        at, points = (rows, seats), POINTS[thrown]
        self.threw[at] = points
        self.best_thrown[at] = np.maximum(self.best_thrown[at], points)
        self.outgrown[at] = np.maximum(self.outgrown[at], points * (SUIT[thrown] == self.suit[at]))
        self.shunned[rows, seats, SUIT[thrown]] = True


class Tables:
    def __init__(self, held: Array, rng: np.random.Generator) -> None:
        """`held` is the lives by table and seat, with the empty seats last."""
        count = len(held)
        self.held, self.size = held, (held > 0).sum(axis=1)
        self.deck = rng.permuted(np.tile(CARDS, (count, 1)), axis=1)
        places = SEATS[:, None] + self.size[:, None, None] * np.arange(3)
        self.hands = self.deck[np.arange(count)[:, None, None], places]
        self.top = self.deck[np.arange(count), 3 * self.size]
        self.dealt = 3 * self.size + 1
        self.public = self.top[:, None] == CARDS  # in the pile, or taken from it
        self.to_play, self.knocker = np.zeros(count, np.intp), np.full(count, NONE)
        self.seen = Seen(count)
        self.over = (self.values() == THIRTY_ONE).any(axis=1)

    def values(self) -> Array:
        hands = every_hand()
        values: Array = hands.value[hands.number(self.hands)] * (self.held > 0)
        return values

    def hand(self, rows: Array) -> Array:
        hand: Array = self.hands[rows, self.to_play[rows]]
        return hand

    def next_card(self, rows: Array) -> Array:
        card: Array = self.deck[rows, self.dealt[rows]]
        return card

    def keeps(self, rows: Array, fourth: Array) -> tuple[Array, Array]:
        """The hand with a fourth card, and the number of the hand left by throwing each."""
        four = np.column_stack([self.hand(rows), fourth])
        return four, every_hand().number(four[:, KEPT])

    def play(self, rows: Array, starts: Array, throws: Array) -> None:
        """A whole turn. `throws` is which of four cards goes after a draw from the stock."""
        seats, took, drew = self.to_play[rows], starts < STOCK, starts == STOCK
        self.seen.note_start(rows, seats, self.top[rows], took)
        self._swap(rows[took], self.top[rows[took]], starts[took], openly=True)
        self._swap(rows[drew], self.next_card(rows[drew]), throws[drew], openly=False)
        self.dealt[rows] += drew
        self.knocker[rows] = np.where(starts == KNOCK, seats, self.knocker[rows])
        made_31 = every_hand().value[every_hand().number(self.hand(rows))] == THIRTY_ONE
        self.to_play[rows] = (seats + 1) % self.size[rows]
        came_round = self.to_play[rows] == self.knocker[rows]
        self.over[rows] = made_31 | came_round | (self.dealt[rows] == len(CARDS))

    def _swap(self, rows: Array, card: Array, place: Array, openly: bool) -> None:
        seats, four = self.to_play[rows], np.column_stack([self.hand(rows), card])
        thrown, kept = four[np.arange(len(rows)), place], place < 3
        at = rows[kept], seats[kept], place[kept]
        self.hands[at], self.seen.known[at] = card[kept], openly
        self.top[rows], self.public[rows, thrown] = thrown, True
        self.seen.note_throw(rows, seats, thrown)

    def lives_lost(self) -> Array:
        """As if every seat had two to lose."""
        seated, values = self.held > 0, self.values()
        lowest = values == np.where(seated, values, THIRTY_ONE).min(axis=1, keepdims=True)
        knocked = self.knocker[:, None] == SEATS
        alone = lowest.sum(axis=1, keepdims=True) == 1
        made_31 = (values == THIRTY_ONE).any(axis=1, keepdims=True)
        lost: Array = np.where(
            made_31, values != THIRTY_ONE, lowest * (~knocked + 2 * (knocked & alone))
        )
        return lost * seated

    def held_after(self) -> Array:
        after: Array = np.maximum(self.held - self.lives_lost(), 0)
        return np.where(after.any(axis=1, keepdims=True), after, self.held)
