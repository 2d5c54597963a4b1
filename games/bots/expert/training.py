"""Self-play Q(λ) on single rounds, rewarded by the change in the chance of winning the game."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from games.bots.chances import chance, cost_of_a_life, most_lives
from games.bots.expert import network
from games.bots.expert.batch.hands import Array
from games.bots.expert.batch.inputs import Positions
from games.bots.expert.batch.players import Decisions, Network, play_round, steady_turn
from games.bots.expert.batch.tables import SEATS, Tables
from games.bots.expert.learner import Learner
from games.bots.expert.options import Output
from games.engine import Rules

TABLES = 3000  # played side by side, so that the network answers them in one go
TRACE = 0.4
EXPLORING = 0.08, 0.015  # at the start and at the end
LEARNING_RATE = 1e-3, 3e-5
# Shares of the seats after the first, so that it meets more than its present style.
STEADY_SHARE, PAST_SHARE = 0.35, 0.08
PAST_VERSIONS = 10  # kept at even steps; the latest few play
SIZES = {2: 36, 3: 20, 4: 22, 5: 8, 6: 6, 7: 3, 8: 2, 9: 3}
LIVES_HELD = {1: 22, 2: 24, 3: 24, 4: 26, 5: 3, 6: 1}
RULES = Rules(free_ride=False)  # so that lives and lives held are the same


def train(
    rounds: int, seed: int, sees: type[Positions] = Positions
) -> Iterator[tuple[int, network.Weights]]:
    """Yields the rounds played and the weights so far, every few thousand rounds."""
    rng, learner = np.random.default_rng([seed, 1]), Learner(seed, sees.width)
    past: list[network.Weights] = []
    for played in range(0, rounds, TABLES):
        count, progress = min(TABLES, rounds - played), played / rounds
        if len(past) <= progress * PAST_VERSIONS:
            past.append([layer.copy() for layer in learner.average])
        pupil = Network(learner.weights, sees, rng, _between(EXPLORING, progress))
        elder = Network(past[-1 - rng.integers(min(len(past), 3))], sees)
        tables = Tables(random_lives(count, rng), rng)
        play_round(tables, [pupil, steady_turn, elder], _seating(tables, rng))
        _teach(learner, tables, pupil.log)
        learner.catch_up(_between(LEARNING_RATE, progress))
        yield played + count, learner.average


def random_lives(tables: int, rng: np.random.Generator) -> Array:
    def draw(shares: dict[int, int], *shape: int) -> Array:
        return rng.choice(
            list(shares), shape, p=np.divide([*shares.values()], sum(shares.values()))
        )

    size = draw(SIZES, tables, 1)
    lives = np.minimum(draw(LIVES_HELD, tables, len(SEATS)), np.vectorize(most_lives)(size))
    return np.where(size > SEATS, lives, 0)


def _seating(tables: Tables, rng: np.random.Generator) -> Array:
    """Every table has the pupil in at least one seat, which may be any."""
    shares = 1 - STEADY_SHARE - PAST_SHARE, STEADY_SHARE, PAST_SHARE
    seating = rng.choice(len(shares), tables.held.shape, p=shares)
    seating[np.arange(len(seating)), rng.integers(tables.size)] = 0
    return seating


def _between(ends: tuple[float, float], progress: float) -> float:
    return float(ends[0] * (ends[1] / ends[0]) ** progress)


def rewards(tables: Tables) -> Array:
    """In lives, by table and seat."""
    gained = np.zeros(tables.held.shape, np.float32)
    rows = zip(tables.held.tolist(), tables.held_after().tolist(), tables.size, strict=True)
    for at, (before, after, size) in enumerate(rows):
        changes = list(zip(before[:size], after[:size], strict=True))
        by_change = _rewards(tuple(sorted(changes)))
        gained[at, :size] = [by_change[change] for change in changes]
    return gained


@cache
def _rewards(changes: tuple[tuple[int, int], ...]) -> dict[tuple[int, int], float]:
    before, after = zip(*changes, strict=True)
    return {
        change: (chance(after, seat) - chance(before, seat)) / cost_of_a_life(before, seat)
        for seat, change in enumerate(changes)
    }


def _teach(learner: Learner, tables: Tables, log: list[Decisions]) -> None:
    targets, held = rewards(tables), (tables.lives_lost() == 0).astype(np.float32)
    for each in reversed(log):
        at, knocks = (each.rows, each.seats), each.outputs == Output.KNOCK
        learner.remember_all(each.inputs, each.outputs, targets[at])
        holds = np.full(knocks.sum(), Output.KNOCK_HOLDS)
        learner.remember_all(each.inputs[knocks], holds, held[at][knocks])
        trace = TRACE * ~each.explored
        targets[at] = trace * targets[at] + (1 - trace) * each.best
