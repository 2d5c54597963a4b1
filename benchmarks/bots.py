"""The bots' strength against Steady, and Expert's time to decide: python -m benchmarks.bots"""

import argparse
import statistics
import sys
import time
from random import Random

from games.bots import BOTS, steady
from games.bots.selfplay import play_out, wilson_interval
from games.engine import Action, Rules, View, new_game

# The bot, the seats, and the share of --games that it plays.
MATCHES = (
    ("novice", 2, 1),
    ("expert", 2, 1),
    ("expert", 4, 1),
    ("expert", 6, 0.15),
    ("expert", 9, 0.1),
)


def match(bot: str, seats: int, games: int) -> str:
    rng, times = Random(seats), []

    def timed(view: View, rng: Random) -> Action:
        started = time.process_time()
        action = BOTS[bot].choose(view, rng)
        times.append((time.process_time() - started) * 1000)
        return action

    wins = 0
    for _ in range(games):
        *_, last = play_out(new_game(Rules(), seats), [timed, *[steady.choose] * (seats - 1)], rng)
        wins += last.state.places[0] == 1
    low, high = wilson_interval(wins, games)
    slow = statistics.quantiles(times, n=1000, method="inclusive")[-1]
    return (
        f"{bot} at {seats} seats: {wins / games:.1%} of {games:,} games ({low:.1%} to {high:.1%}; "
        f"par {1 / seats:.1%}). A decision: mean {statistics.mean(times):.2f} ms, "
        f"99.9% within {slow:.2f} ms, slowest {max(times):.1f} ms\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000)
    games = parser.parse_args().games
    for bot, seats, share in MATCHES:
        sys.stdout.write(match(bot, seats, max(1, round(games * share))))
        sys.stdout.flush()


if __name__ == "__main__":
    main()
