"""The bots' strength, and their time to decide: python -m benchmarks.bots [--only guide]"""

import argparse
import statistics
import sys
import time
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from games.bots import BOTS
from games.bots.expert import network
from games.bots.expert.options import options_for, sensible
from games.bots.selfplay import play_out, wilson_interval
from games.engine import Action, Rules, View, new_game
from games.learning import guide

# Expert's weights in 1.0.0, with a row of zeros for each feature that has been added since.
FIRST_WEIGHTS = Path(__file__).with_name("first_expert.npz")
# The bot, its opponents, the seats, and the share of --games that it plays.
MATCHES = (
    ("novice", "steady", 2, 1),
    ("expert", "steady", 2, 1),
    ("expert", "steady", 4, 1),
    ("expert", "steady", 6, 0.15),
    ("expert", "steady", 9, 0.1),
    ("expert", "first", 2, 1),
    ("expert", "first", 4, 1),
    ("guide", "steady", 2, 1),
    ("guide", "steady", 4, 1),
)


@cache
def _first_weights() -> network.Weights:
    with np.load(FIRST_WEIGHTS, allow_pickle=False) as stored:
        return [stored[f"arr_{at}"] for at in range(len(stored.files))]


def first_expert(view: View, rng: Random) -> Action:
    options = sensible(view, options_for(view))
    worths = network.worths(_first_weights(), options, network.inputs_for(options))
    return options[worths.index(max(worths))].action


PLAYERS = {level: bot.choose for level, bot in BOTS.items()}
PLAYERS |= {"first": first_expert, "guide": guide.choose}


def match(bot: str, seats: int, games: int, against: str = "steady") -> str:
    rng, times = Random(seats), []

    def timed(view: View, rng: Random) -> Action:
        started = time.process_time()
        action = PLAYERS[bot](view, rng)
        times.append((time.process_time() - started) * 1000)
        return action

    wins, choosers = 0, [timed, *[PLAYERS[against]] * (seats - 1)]
    for _ in range(games):
        *_, last = play_out(new_game(Rules(), seats), choosers, rng)
        wins += last.state.places[0] == 1
    low, high = wilson_interval(wins, games)
    slow = statistics.quantiles(times, n=1000, method="inclusive")[-1]
    return (
        f"{bot} against {against} at {seats} seats: {wins / games:.1%} of {games:,} games "
        f"({low:.1%} to {high:.1%}; par {1 / seats:.1%}). A decision: mean "
        f"{statistics.mean(times):.2f} ms, 99.9% within {slow:.2f} ms, "
        f"slowest {max(times):.1f} ms\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--only", choices=PLAYERS, help="the matches that it is in")
    options = parser.parse_args()
    for bot, against, seats, share in MATCHES:
        if options.only in (None, bot, against):
            sys.stdout.write(match(bot, seats, max(1, round(options.games * share)), against))
            sys.stdout.flush()


if __name__ == "__main__":
    main()
