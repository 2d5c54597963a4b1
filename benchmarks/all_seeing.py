"""How much room is left? python -m benchmarks.all_seeing

Trains Expert's network afresh, told every hand (though not the stock), and plays it against Steady.
It is a floor for what seeing is worth: it has less training than Expert.
"""

import argparse

import numpy as np

from games.bots.expert.batch.hands import POINTS, SUIT, Array, every_hand
from games.bots.expert.batch.inputs import Positions
from games.bots.expert.batch.players import Network, Player, play_round, steady_turn
from games.bots.expert.batch.tables import SEATS, Tables
from games.bots.expert.features import WIDTH
from games.bots.expert.training import train
from games.bots.selfplay import wilson_interval
from games.engine import Rules

BAND = 32  # places for each thing seen


class SeesEveryHand(Positions):
    width = WIDTH + 8 * BAND

    def own(self, at: Array, four: Array, kept: Array, from_pile: bool) -> Array:
        hands, rows, each = every_hand(), self.rows[at], np.arange(len(at))
        numbers = hands.number(self.tables.hands[rows])
        values, rivals, mine = hands.value[numbers], self.rivals[at], hands.value[kept]
        lowest = np.where(rivals, values, BAND - 1).min(axis=1, keepdims=True)
        following = numbers[each, self.following[at], None]
        theirs = hands.value[following]
        suited = hands.suit[following] == SUIT[four]
        seen = np.broadcast_arrays(
            lowest,
            (values * rivals).max(axis=1, keepdims=True),
            np.clip(mine - lowest + BAND // 2, 0, BAND - 1),
            (rivals[:, None, :] & (values[:, None, :] < mine[:, :, None])).sum(axis=2),
            theirs,
            theirs + hands.gain[following, four],
            suited * POINTS[four],
            hands.gain[following[:, 0]].sum(axis=1, keepdims=True) // 10 % BAND,
        )
        extra = np.stack(seen, axis=2) + WIDTH + BAND * np.arange(len(seen))
        return np.concatenate([super().own(at, four, kept, from_pile), extra], axis=2)


def games_won(player: Player, seats: int, games: int, rng: np.random.Generator) -> int:
    """Whole games against Steadies, with the deal passing to the left."""
    held = np.tile((seats > SEATS) * (Rules().lives + 1), (games, 1))
    is_steady = rng.integers(seats, size=(games, 1)) != SEATS
    won = 0
    while len(held):
        tables = Tables(held, rng)
        play_round(tables, [player, steady_turn], is_steady.astype(int))
        held = tables.held_after()
        # The next dealer is the first seat still in, and plays last.
        dealer = (held > 0).argmax(axis=1)[:, None]
        order = np.argsort((SEATS - dealer - 1) % len(SEATS) + len(SEATS) * (held == 0), axis=1)
        held, is_steady = (np.take_along_axis(each, order, axis=1) for each in (held, is_steady))
        still_in, alone = (held * ~is_steady).any(axis=1), (held > 0).sum(axis=1) == 1
        won += int((still_in & alone).sum())
        held, is_steady = held[still_in & ~alone], is_steady[still_in & ~alone]
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=600_000)
    parser.add_argument("--games", type=int, default=4000)
    options = parser.parse_args()
    *_, (_, weights) = train(options.rounds, 31, SeesEveryHand)
    for seats in 2, 4:
        rng = np.random.default_rng(seats)
        won = games_won(Network(weights, SeesEveryHand), seats, options.games, rng)
        low, high = wilson_interval(won, options.games)
        print(f"{seats} seats: {won / options.games:.1%} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
