"""Steady and the network, each taking a turn at many tables."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from games.bots import steady
from games.bots.expert.batch.hands import CARDS, NONE, RANK, SUIT, Array, every_hand
from games.bots.expert.batch.inputs import SHARED, Positions
from games.bots.expert.batch.tables import KNOCK, STOCK, Tables
from games.bots.expert.network import Weights, forward
from games.bots.expert.options import PATIENCE, Output
from games.engine.scoring import THIRTY_ONE

# Gives the two arguments of `Tables.play` for these rows.
Player = Callable[[Tables, Array], tuple[Array, Array]]

THRESHOLDS = np.array(list(steady.THRESHOLDS.values()))
# By how the turn starts: which card is on the pile afterwards, and which output answers.
TOPS = np.array([0, 1, 2, 3, 3, 3])
OUTPUTS = np.array([*[Output.AFTER_TURN] * 3, Output.DRAW, Output.KNOCK, Output.AFTER_TURN])


def play_round(tables: Tables, players: list[Player], seating: Array) -> None:
    """`seating` says which player has each seat of each table."""
    while len(rows := np.flatnonzero(~tables.over)):
        on_turn = seating[rows, tables.to_play[rows]]
        for number, player in enumerate(players):
            if len(own := rows[on_turn == number]):
                tables.play(own, *player(tables, own))


def steady_turn(tables: Tables, rows: Array) -> tuple[Array, Array]:
    hands, hand, top = every_hand(), tables.hand(rows), tables.top[rows]
    number, turns = hands.number(hand), tables.seen.turns[rows, tables.to_play[rows]]

    def throw(fourth: Array, choices: int) -> Array:
        four, kept = tables.keeps(rows, fourth)
        order: Array = -hands.value[kept] * len(CARDS) + RANK[four] * 4 + SUIT[four]
        return np.asarray(order[:, :choices].argmin(axis=1))

    takes = hands.gain[number, top] > hands.gain[number].sum(axis=1) / (len(CARDS) - 3)
    bar = THRESHOLDS[np.minimum(tables.size[rows], 5) - 2, np.minimum(turns, 5)]
    wants = (hands.value[number] >= bar) | (turns + 1 >= steady.ALWAYS_KNOCKS_FROM_TURN)
    knocks = wants & (tables.knocker[rows] == NONE)
    starts = np.where(knocks, KNOCK, np.where(takes, throw(top, 3), STOCK))
    return starts, throw(tables.next_card(rows), 4)


class Decisions(NamedTuple):
    rows: Array
    seats: Array
    inputs: Array
    outputs: Array
    best: Array  # the worth of the best option then
    explored: Array


@dataclass
class Network:
    """Takes its best sensible option. With a generator it also explores, and keeps a log."""

    weights: Weights
    sees: type[Positions] = Positions
    rng: np.random.Generator | None = None
    exploring: float = 0
    log: list[Decisions] = field(default_factory=list)

    def __call__(self, tables: Tables, rows: Array) -> tuple[Array, Array]:
        positions = self.sees(tables, rows)
        base = positions.shared.astype(np.float32) @ self.weights[0][:SHARED] + self.weights[1]
        starts = self._decide(positions, base, np.arange(len(rows)), drawn=False)
        throws, drawing = np.zeros_like(starts), np.flatnonzero(starts == STOCK)
        if len(drawing):
            throws[drawing] = self._decide(positions, base, drawing, drawn=True)
        return starts, throws

    def _decide(self, positions: Positions, base: Array, at: Array, drawn: bool) -> Array:
        tables, rows, each = positions.tables, positions.rows[at], np.arange(len(at))
        four, kept = tables.keeps(rows, tables.next_card(rows) if drawn else tables.top[rows])
        own = np.zeros((len(at), 4, positions.width - SHARED), np.float32)
        np.put_along_axis(own, positions.own(at, four, kept, not drawn) - SHARED, 1, axis=2)
        first = (own.reshape(4 * len(at), -1) @ self.weights[0][SHARED:]).reshape(len(at), 4, -1)
        hidden = np.maximum(first + base[at, None], 0).reshape(4 * len(at), -1)
        answers = forward(self.weights[2:], hidden)[-1].reshape(len(at), 4, -1)
        tops, outputs = (np.arange(4), np.full(4, Output.AFTER_TURN)) if drawn else (TOPS, OUTPUTS)
        legal, sound = _sensible(tables, rows, every_hand().value[kept][:, tops], drawn)
        worths = np.where(sound, answers[:, tops, outputs], -np.inf)
        best: Array = worths.argmax(axis=1)
        if self.rng is None:
            return best
        at_random = (self.rng.random(legal.shape) * legal).argmax(axis=1)
        chosen = np.where(self.rng.random(len(at)) < self.exploring, at_random, best)
        inputs = np.hstack([positions.shared[at], own[each, tops[chosen]].astype(np.uint8)])
        seats, most = positions.seat[at], worths[each, best]
        self.log.append(Decisions(rows, seats, inputs, outputs[chosen], most, chosen != best))
        return chosen


def _sensible(tables: Tables, rows: Array, values: Array, drawn: bool) -> tuple[Array, Array]:
    """Which options are legal, and which of them `options.sensible` would keep."""
    knocked, starts = tables.knocker[rows, None] != NONE, np.arange(values.shape[1])
    legal = np.ones(values.shape, bool)
    sound = ~knocked | (values == values.max(axis=1, keepdims=True))
    if not drawn:
        legal[:, KNOCK:] = np.hstack([~knocked, knocked])
        tired = ~knocked & (tables.seen.turns[rows, tables.to_play[rows], None] >= PATIENCE)
        sound = np.where(tired, starts == KNOCK, sound | (starts == STOCK))
    winning = values == THIRTY_ONE
    return legal, legal & np.where(winning.any(axis=1, keepdims=True), winning, sound)
